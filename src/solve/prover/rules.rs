//! What stays fixed during a search, and what follows from it for any position.

use std::sync::{Arc, Mutex, OnceLock};

use super::journal::Journal;
use super::lemmas::{Learned, Lemmas};
use super::plans::Ways;
use super::search::{Solved, Unsolved};
use super::state::State;
use super::symmetry::Symmetry;
use super::trace::Trace;
use crate::budget::{Progress, Stopped, lock};
use crate::grid::{Cell, Colour};
use crate::region::Task;
use crate::tuning::{Budget, Technique};

pub(super) struct Rules<'a> {
    pub task: &'a Task,
    /// The stones that the search starts with.
    pub stones: &'a [(Colour, Cell)],
    /// The caller's choice of the moves to try first in that position.
    pub order: &'a [Cell],
    /// A digest of the goal. It is part of every key, so that one table can serve any goals.
    pub goal_key: u128,
    /// How Red and Blue may win.
    pub ways: [Ways; 2],
    /// Whether there are just two terminals, and Red's goal is to join them.
    pub is_one_link: bool,
    /// What the prover has learned before. With none, the search uses no lemmas.
    learned: Option<&'a Mutex<Option<Arc<Learned>>>>,
    /// They are made once the search has lasted long enough to pay for them.
    lemmas: OnceLock<Option<Lemmas>>,
    symmetry: OnceLock<Option<Symmetry>>,
    pub trace: Option<&'a Trace>,
    pub journal: Option<&'a Journal>,
    /// There is one if there is a journal.
    pub progress: Option<&'a Progress>,
}

impl<'a> Rules<'a> {
    pub fn new(
        task: &'a Task,
        stones: &'a [(Colour, Cell)],
        learned: Option<&'a Mutex<Option<Arc<Learned>>>>,
    ) -> Self {
        let blue = task.blue.as_ref().map(|(_, goal)| goal.ways());
        let ways = [task.formula.ways(), blue.unwrap_or_default()];
        Self {
            task,
            stones,
            order: &[],
            goal_key: task.formula.digest(),
            is_one_link: task.red.ports == 2 && ways[0] == [[[0, 1]]],
            ways,
            learned,
            lemmas: OnceLock::new(),
            symmetry: OnceLock::new(),
            trace: None,
            journal: None,
            progress: None,
        }
    }

    pub fn traced(self, trace: Option<&'a Trace>) -> Self {
        Self { trace, ..self }
    }

    /// The rules of a search that knows only the lemmas before `horizon`, learns none, and has keys of its own by `salt`.
    pub fn up_to(mut self, horizon: u32, salt: u64, budget: &Budget) -> Self {
        let learned = self.learned.and_then(|learned| lock(learned).clone());
        let lemmas = learned
            .filter(|_| horizon > 0)
            .map(|learned| Lemmas::up_to(learned, horizon, budget));
        self.lemmas = OnceLock::from(lemmas);
        self.goal_key ^= Self::salted(salt);
        self
    }

    pub fn salted(salt: u64) -> u128 {
        u128::from(salt) << 64
    }

    /// The winner, if no further move can matter.
    pub fn finished<const W: usize>(&self, state: &State<W>) -> Option<Colour> {
        let is_met_if_all = |colour| {
            let rows = state.red().rows_if_all(colour);
            self.task.formula.is_met(&|one, other| rows[one].has(other))
        };
        if is_met_if_all(Colour::Blue) {
            Some(Colour::Red)
        } else {
            (!is_met_if_all(Colour::Red)).then_some(Colour::Blue)
        }
    }

    /// Sets the lemmas up, and says whether there now are some for the first time.
    pub fn start_lemmas(&self, budget: &Budget) -> bool {
        if self.lemmas.get().is_some() {
            return false;
        }
        let learned = self
            .learned
            .filter(|_| budget.uses(Technique::Lemmas) || budget.uses(Technique::Seeds));
        self.lemmas
            .get_or_init(|| {
                Lemmas::new(
                    self.task,
                    self.stones,
                    learned?,
                    self.trace.is_some(),
                    budget,
                )
            })
            .is_some()
    }

    #[inline]
    pub fn lemmas(&self) -> Option<&Lemmas> {
        self.lemmas.get()?.as_ref()
    }

    /// It changes whenever there are more lemmas.
    pub fn lemma_count(&self) -> u32 {
        self.lemmas().map_or(0, Lemmas::count)
    }

    fn symmetry(&self, budget: &Budget) -> Option<&Symmetry> {
        let find = || {
            Symmetry::of(self.task, self.stones)
                .filter(|_| self.is_one_link && budget.uses(Technique::Symmetry))
        };
        self.symmetry.get_or_init(find).as_ref()
    }

    /// The key and the entry of the image of a solved position, if the search may meet it.
    pub fn image<const W: usize>(
        &self,
        key: u128,
        state: &State<W>,
        solved: Solved<W>,
        budget: &Budget,
    ) -> Result<Option<(u128, Solved<W>)>, Stopped> {
        let is_dear = solved.work >= budget.tuning().work_for_an_image;
        let Some(symmetry) = is_dear.then(|| self.symmetry(budget)).flatten() else {
            return Ok(None);
        };
        let (image, numbers) = symmetry.image(state);
        let image = image ^ self.goal_key;
        if !self.trace.map_or(Ok(true), |trace| {
            trace.image(key, image, &numbers, self.journal)
        })? {
            return Ok(None);
        }
        budget.count(Technique::Symmetry, 1);
        let carrier = solved.carrier.map(|cell| numbers[cell]).collect();
        Ok(Some((image, Solved { carrier, ..solved })))
    }

    /// In a large position that is its own image, leaves out one of each two moves that are each other's.
    pub fn drop_twins<const W: usize>(
        &self,
        state: &State<W>,
        entry: &mut Unsolved<W>,
        budget: &Budget,
    ) {
        if state.cells().len() >= budget.tuning().fewest_cells_for_twins
            && let Some(twins) = self
                .symmetry(budget)
                .and_then(|symmetry| symmetry.twins(state, entry.moves))
        {
            // The refutation of such a move is an image too, which no carrier has kept track of.
            (entry.moves, entry.carrier) = (entry.moves - twins, state.cells());
        }
    }
}
