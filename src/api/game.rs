//! Games as users hold them.

use std::sync::Arc;

use super::Outcomes;
use super::scale::Scale;
use crate::budget::{Budget, Stopped};
use crate::error::{Error, Result};
use crate::game::{Arena, Atom, Calculator, Dag, Form, Forms, Node, Poset, Store};

/// A game over a poset: an atom, or `{L | R}` with options for both players.
///
/// A game never changes and refers to nothing outside itself, so clones are cheap and threads may share it.
///
/// ```
/// use hexcgt::{Atom, Budget, Game, Poset};
///
/// let top = Game::atom(Atom::Top, &Poset::default())?;
/// let game = Game::new(&[top.clone()], &[top])?;
/// assert_eq!(game.value(&Budget::default())?.as_atom(), Some(&Atom::Top));
/// # Ok::<(), hexcgt::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) dag: Arc<Dag>,
    pub(super) outcomes: Arc<Outcomes>,
    pub(super) is_canonical: bool,
}

impl Game {
    /// The game that has ended in `atom`. A name must be one of `poset`.
    pub fn atom(atom: Atom, poset: &Poset) -> Result<Game> {
        Ok(Outcomes::declared(vec![atom], poset)?.into_atom())
    }

    /// The game `{left | right}`, as it is written.
    pub fn new(left: &[Game], right: &[Game]) -> Result<Game> {
        if left.is_empty() || right.is_empty() {
            return Err(Error::NoOptions);
        }
        let budget = Budget::default();
        let options: Vec<&Game> = left.iter().chain(right).collect();
        let (scale, numbers) = Scale::of_games(&options, &budget)?;
        let mut forms = Forms::default();
        let copy =
            |(option, numbers): (&&Game, &Vec<_>)| forms.copy(&option.dag, |atom| numbers[atom]);
        let mut roots: Vec<usize> = options.iter().zip(&numbers).map(copy).collect();
        let right = roots.split_off(left.len());
        forms.add(Form::of_options([roots, right]));
        scale.game(&forms.finish(), false, &budget)
    }

    /// The canonical form: the one simplest game that is equivalent to this.
    pub fn value(&self, budget: &Budget) -> Result<Game> {
        if self.is_canonical {
            return Ok(self.clone());
        }
        let (scale, numbers) = Scale::of_games(&[self], budget)?;
        let arena = Arena::new();
        let mut games = Store::new(&arena, scale.order(), budget).calculator(budget);
        let nodes = games.import(&self.dag, &numbers[0], Calculator::simplified)?;
        scale.game(&games.export(nodes[nodes.len() - 1])?, true, budget)
    }

    /// The number of distinct positions in this tree, atoms included.
    pub fn nodes(&self) -> usize {
        self.dag.0.len()
    }

    /// The longest run of moves in this tree.
    pub fn depth(&self) -> usize {
        self.dag.depths().pop().unwrap_or(0)
    }

    /// The outcome, if the game is an atom.
    pub fn as_atom(&self) -> Option<&Atom> {
        (self.nodes() == 1).then(|| &self.outcomes.atoms()[0])
    }

    /// Whether this is written as `other` is. That tells equal trees only if both name their outcomes alike.
    pub(crate) fn reads_as(&self, other: &Game) -> bool {
        self.outcomes.atoms() == other.outcomes.atoms() && self.dag == other.dag
    }

    /// The distinct positions, options before their parents, in an order that only their structure decides.
    ///
    /// The game itself is the last. An atom's number is its place in [`Game::outcomes`].
    pub fn forms(&self) -> &[Form] {
        &self.dag.0
    }

    /// The outcomes that occur in the game.
    pub fn outcomes(&self) -> &Outcomes {
        &self.outcomes
    }

    /// Whether `G ⊲ G` in every position.
    pub fn passable(&self, budget: &Budget) -> Result<bool> {
        Ok(self.impasse(budget)?.is_none())
    }

    /// A shallowest position `G` in which `G ⊲ G` fails, unless the game is passable.
    pub fn impasse(&self, budget: &Budget) -> Result<Option<Game>> {
        self.exception(budget, |games, position| games.can_pass(position))
    }

    /// Whether `Gᴿ ≤ G ≤ Gᴸ` in every position.
    pub fn monotone(&self, budget: &Budget) -> Result<bool> {
        let harmful = self.exception(budget, |games, position| games.moves_help(position))?;
        Ok(harmful.is_none())
    }

    /// The first position of which `holds` is false.
    fn exception(
        &self,
        budget: &Budget,
        holds: impl Fn(&mut Calculator, &Node) -> Result<bool, Stopped>,
    ) -> Result<Option<Game>> {
        let (scale, numbers) = Scale::of_games(&[self], budget)?;
        let arena = Arena::new();
        let mut games = Store::new(&arena, scale.order(), budget).calculator(budget);
        for position in games.import(&self.dag, &numbers[0], Calculator::unsimplified)? {
            if !scale.verdict(holds(&mut games, position)?)? {
                return Ok(Some(scale.game(&games.export(position)?, false, budget)?));
            }
        }
        Ok(None)
    }

    /// Whether the two trees are the same, with options as sets.
    pub fn identical(&self, other: &Game, budget: &Budget) -> Result<bool> {
        let (scale, numbers) = match Scale::of_games(&[self, other], budget) {
            // A dual keeps its names, and their order has no bearing on the tree.
            Err(Error::OppositeOrders) => return Ok(self.reads_as(other)),
            common => common?,
        };
        let mut forms = Forms::default();
        let mine = forms.copy(&self.dag, |atom| numbers[0][atom]);
        scale.verdict(mine == forms.copy(&other.dag, |atom| numbers[1][atom]))
    }
}
