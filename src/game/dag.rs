//! Games outside any store: each distinct position once, in an order that only their structure decides.

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;

/// One position of a game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// The number of an outcome.
    Atom(usize),
    /// The numbers of the positions that are its left options, and of those that are its right options.
    Options([Vec<usize>; 2]),
}

impl Form {
    pub(crate) fn options(&self) -> impl Iterator<Item = usize> {
        let sides = match self {
            Self::Atom(_) => &[][..],
            Self::Options(sides) => sides,
        };
        sides.iter().flatten().copied()
    }

    fn renumber(&mut self, atom: impl Fn(usize) -> usize, position: &[usize]) {
        match self {
            Self::Atom(outcome) => *outcome = atom(*outcome),
            Self::Options(sides) => {
                let options = sides.iter_mut().flatten();
                options.for_each(|option| *option = position[*option]);
                *self = Self::of_options(std::mem::take(sides));
            }
        }
    }

    /// The first left options. They sort as the whole form does, with no list to fetch.
    fn beginning(&self) -> [usize; 2] {
        match self {
            Self::Atom(_) => [0; 2],
            Self::Options([left, _]) => {
                [0, 1].map(|index| left.get(index).map_or(0, |place| place + 1))
            }
        }
    }

    /// Options are sets.
    pub(crate) fn of_options(mut sides: [Vec<usize>; 2]) -> Form {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        Self::Options(sides)
    }
}

/// The positions of one game, options first and the game itself last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dag(pub Vec<Form>);

impl Dag {
    /// The longest run of moves from each position.
    pub fn depths(&self) -> Vec<usize> {
        let mut depths: Vec<usize> = Vec::with_capacity(self.0.len());
        for form in &self.0 {
            depths.push(
                form.options()
                    .map(|option| depths[option] + 1)
                    .max()
                    .unwrap_or(0),
            );
        }
        depths
    }

    /// About the memory of one copy.
    pub fn bytes(&self) -> usize {
        let bytes =
            |form: &Form| 2 * size_of::<Form>() + size_of::<usize>() * form.options().count();
        self.0.iter().map(bytes).sum()
    }

    pub fn outcomes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(|form| match form {
            Form::Atom(outcome) => Some(*outcome),
            Form::Options(_) => None,
        })
    }

    /// The same game with its outcomes renumbered one to one, and its positions sorted by depth and then by options.
    pub fn sorted(mut self, atom: impl Fn(usize) -> usize) -> Dag {
        let depths = self.depths();
        let mut by_depth: Vec<usize> = (0..self.0.len()).collect();
        by_depth.sort_by_key(|&old| depths[old]);
        let mut position = vec![0; self.0.len()];
        let mut forms = Vec::with_capacity(self.0.len());
        for layer in by_depth.chunk_by(|&one, &other| depths[one] == depths[other]) {
            let mut order = Vec::with_capacity(layer.len());
            for &old in layer {
                self.0[old].renumber(&atom, &position);
                order.push((self.0[old].beginning(), old));
            }
            order.sort_unstable_by(|one, other| {
                let whole = |old: usize| (&self.0[old], old);
                (one.0.cmp(&other.0)).then_with(|| whole(one.1).cmp(&whole(other.1)))
            });
            for (_, old) in order {
                position[old] = forms.len();
                forms.push(std::mem::replace(&mut self.0[old], Form::Atom(0)));
            }
        }
        Dag(forms)
    }
}

/// Gathers positions, so that equal trees get one number.
#[derive(Default)]
pub(crate) struct Forms(IndexSet<Form, DefaultHashBuilder>);

impl Forms {
    pub fn add(&mut self, form: Form) -> usize {
        self.0.insert_full(form).0
    }

    /// Adds a whole game with its outcomes renumbered, and gives the number of its root.
    pub fn copy(&mut self, game: &Dag, atom: impl Fn(usize) -> usize) -> usize {
        let mut position = Vec::with_capacity(game.0.len());
        for mut form in game.0.iter().cloned() {
            form.renumber(&atom, &position);
            position.push(self.add(form));
        }
        position[game.0.len() - 1]
    }

    /// The game whose root was added last. Every position must follow from it.
    pub fn finish(self) -> Dag {
        Dag(self.0.into_iter().collect())
    }
}
