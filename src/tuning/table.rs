//! Every technique that can be switched off, and every value that was tuned.

use std::fmt;
use std::str::FromStr;

use super::Budget;

macro_rules! techniques {
    ($($(#[doc = $doc:literal])+ $variant:ident = $name:literal,)*) => {
        /// A shortcut or a search that can be switched off. Without any, the definitions remain.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[doc = $doc])+ $variant,)*
        }

        impl Technique {
            /// All of them, each search before the shortcuts within it.
            pub const ALL: &[Technique] = &[$(Self::$variant),*];

            /// Its name, as `--without` takes it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// What it does, and what its counter counts.
            pub fn summary(self) -> &'static str {
                [$(concat!($($doc),+)),*][self as usize].trim_start()
            }
        }
    };
}

techniques! {
    /// Proof-number search, for who wins. It counts the positions that it evaluates.
    ProofSearch = "proof-search",
    /// Virtual connections, by H-search. It counts the builds.
    Connections = "connections",
    /// Starting from the connections of the position before. It counts the builds that do.
    Inheritance = "inheritance",
    /// Filling an area that lies between two groups. It counts the areas.
    Pockets = "pockets",
    /// Solving independent ways between the terminals apart. It counts the splits.
    ParallelParts = "parallel-parts",
    /// Connections for Blue round a terminal that is on no wall. It counts the questions.
    Rays = "rays",
    /// Keeping the connections that the search proves. It counts them.
    Lemmas = "lemmas",
    /// Starting H-search from a library of edge templates and ladders. It counts the matches.
    Seeds = "seeds",
    /// Ordering moves by electric current. It counts the positions.
    Resistance = "resistance",
    /// Ranking moves and costs by a learned network. It counts the positions.
    Guide = "guide",
    /// Solving one of two moves that a half turn swaps. It counts the boards.
    Symmetry = "symmetry",
    /// Looking for a template near its terminals first, and trying rivals to it. It counts the patterns.
    NearFirst = "near-first",
    /// Listing edge templates by the cells that a carrier still wants. It counts the placings of the stones.
    Wants = "wants",
    /// Refuting a pivot by the goal that either of its two cells connects. It counts the questions.
    PivotGoal = "pivot-goal",
    /// Taking the winner of a position in a game from that of its neighbour. It counts the positions.
    ImpliedWinners = "implied-winners",
    /// Building a value from reduced positions. It counts the positions.
    ValueSearch = "value-search",
    /// Examining all cells of a small position at once, in vector lanes. It counts the positions.
    Lanes = "lanes",
    /// Taking it as known that a move does its player no harm. It counts the positions.
    HelpfulMoves = "helpful-moves",
    /// Freeing the games that a value no longer needs, when memory is full. It counts the collections.
    Collection = "collection",
    /// Guessing a value from the best moves, and showing that the others are gift horses. It counts the guesses.
    GuessAndVerify = "guess-and-verify",
    /// Comparing a region with a game without its value. It counts such comparisons, also those that verify a guess.
    Bounds = "bounds",
    /// Keeping one set of bounds for small positions that are isomorphic. It counts the moves to them.
    Isomorphs = "isomorphs",
    /// Taking a bound from the position after a move of the opponent's. It counts the bounds.
    WorsePositions = "worse-positions",
    /// Asking the prover to compare a position with an atom. It counts the questions.
    Oracle = "oracle",
    /// Asking the prover for the value of a region that has two outcomes. It counts the regions.
    TwoOutcomes = "two-outcomes",
    /// Comparing two regions without their values. It counts the pairs of positions.
    ComparisonGame = "comparison-game",
    /// Playing that game only round the differences. It counts the turns.
    Patches = "patches",
    /// Looking for a context in which the prover tells two regions apart. It counts the turns.
    Refutations = "refutations",
    /// Adding the values of independent parts. It counts the splits.
    Parts = "parts",
    /// Filling dead and captured cells. It counts those that the prover fills.
    FillIn = "fill-in",
    /// Leaving out dominated and reversible moves. It counts those that the prover leaves out.
    InferiorMoves = "inferior-moves",
    /// Finding dead cells by the induced paths through them. It counts the cells.
    InducedPaths = "induced-paths",
    /// Refuting comparisons of games by monotone tests of their outcomes. It counts the stores that do.
    Signatures = "signatures",
    /// Knowing a position by a digest, in the searches that could keep it whole. It counts those searches.
    Digests = "digests",
}

macro_rules! values {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $default:expr, $range:expr;)*) => {
        /// Which techniques are on, and the values at which the searches change their ways. No answer depends on it.
        ///
        /// ```
        /// use hexcgt::{Budget, Technique, Tuning};
        ///
        /// let tuning = Tuning::default().without(Technique::Pockets).with_value("epsilon", "0.3")?;
        /// let budget = Budget::default().with_tuning(tuning);
        /// # Ok::<(), hexcgt::TuningError>(())
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        pub struct Tuning {
            /// A bit for each technique that is on.
            techniques: u64,
            $($(#[doc = $doc])+ pub(crate) $name: $type,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { techniques: (1 << Technique::ALL.len()) - 1, $($name: $default,)* }
            }
        }

        impl Tuning {
            /// The switches and values as bytes, which differ if they do.
            pub(crate) fn bytes(&self) -> Vec<u8> {
                [&self.techniques.to_le_bytes()[..], $(&self.$name.to_le_bytes()),*].concat()
            }

            /// The name of each value, what it is now, and what it does.
            pub fn values(&self) -> Vec<(&'static str, String, &'static str)> {
                vec![$((stringify!($name), self.$name.to_string(), concat!($($doc),+).trim_start())),*]
            }

            /// Sets the value that has this name.
            pub fn with_value(mut self, name: &str, value: &str) -> Result<Self, TuningError> {
                match name.replace('-', "_").as_str() {
                    $(stringify!($name) => self.$name = read(name, value, $range)?,)*
                    _ => return Err(TuningError::NoSuchValue(name.into())),
                }
                Ok(self)
            }
        }
    };
}

values! {
    /// The work that a search does alone before other threads join it, as most end sooner than a thread starts.
    /// With 0, all threads start together, which tests need.
    head_start: u64 = Budget::ONE_SECOND / 500, 0..=u64::MAX;

    /// The power of a move's chance by which its proof number is divided, before it is tried.
    untried_bias: f32 = 0.7, 0.0..=8.0;
    /// The same after it is tried.
    tried_bias: f32 = 0.2, 0.0..=8.0;
    /// The power of a move's chance by which its disproof number is multiplied, before it is tried.
    untried_share: f32 = 0.8, 0.0..=8.0;
    /// The power of the chance of a verdict by which its cost is divided.
    doubt: f32 = 0.5, 0.0..=8.0;
    /// How much dearer a move looks for each thread that is at it.
    visitor_penalty: f32 = 1.0, 0.0..=1e3;
    /// A search sets up lemmas and the library once the cubes of its positions' sizes add up to this.
    effort_before_lemmas: u64 = 700_000, 0..=u64::MAX;
    /// After a move has taken this many positions, its parent is evaluated again with the new lemmas.
    work_before_reevaluating: u32 = 30, 0..=u32::MAX;
    /// A position that took this many is also stored under the key of its image.
    work_for_an_image: u32 = 8, 0..=u32::MAX;
    /// In a smaller position, a small carrier is worth more than leaving out the images of moves.
    fewest_cells_for_twins: usize = 45, 0..=usize::MAX;
    /// The 1 + ε trick: a move is kept at until it looks this much dearer than the next best.
    epsilon: f32 = 0.3, 0.0..=1e3;
    /// The weight of the mover's own current, against the opponent's.
    own_current: f32 = 0.7, 0.0..=1e3;
    /// The largest carrier of a connection from a group. Those from the terminals mostly do the work of longer ones.
    largest_group_carrier: usize = 10, 0..=usize::MAX;

    /// The work that a review first gives to a position.
    first_turn_of_review: u64 = Budget::ONE_SECOND / 200, 1..=u64::MAX;
    /// How many times as much work a review gives to an open position as to the open one before it.
    review_falloff: f32 = 10.0, 1.0..=1e6;

    /// How many lemmas are kept of each degree of difficulty, for each player.
    lemmas_per_tier: usize = 1024, 0..=1 << 20;
    /// H-search finds a connection with a smaller carrier by itself.
    smallest_lemma: usize = 5, 1..=usize::MAX;
    /// A lemma is a degree more difficult for each so many doublings of its work.
    tier_bits: usize = 4, 1..=32;

    /// With more ports, values are so large that verifying a guess costs more than trying every move.
    most_ports_to_guess: usize = 3, 0..=usize::MAX;
    /// With fewer cells, every move is tried.
    fewest_cells_to_guess: usize = 11, 1..=usize::MAX;
    /// Positions this small, with three ports, are met with so many games that their values are cheaper than their bounds.
    most_cells_to_evaluate: usize = 9, 0..=usize::MAX;
    /// In positions this small, sharing bounds with isomorphic ones gains more than carriers do.
    most_cells_up_to_isomorphism: usize = 12, 0..=32;
    /// On fewer cells, a comparison with an atom ends before the prover has found its connections.
    fewest_cells_to_prove: usize = 21, 0..=usize::MAX;
    /// A position with more vertices does not fit one word, and is played out until it does.
    most_small_vertices: usize = 64, 0..=64;
    /// A smaller position is played out sooner than a split is found.
    fewest_cells_to_split: usize = 14, 0..=usize::MAX;
    /// The most ports of a part that is split off. With 0 it grows with the position.
    most_ports_of_part: usize = 0, 0..=64;

    /// A position with fewer empty cells is searched sooner than it is cut and glued.
    fewest_cells_to_cut: usize = 25, 0..=usize::MAX;
    /// The work of the first turn, where a search takes turns with the parts.
    first_turn_with_parts: u64 = Budget::ONE_SECOND / 200, 1..=u64::MAX;
    /// The work of the first turn in a comparison of regions.
    first_turn_of_comparison: u64 = Budget::ONE_SECOND / 2000, 1..=u64::MAX;
    /// The work that a comparison of regions gets before their values are tried, if each takes about a sixth of a second.
    /// It grows and shrinks with their size.
    work_before_values: u64 = Budget::ONE_SECOND / 20, 0..=u64::MAX;
}

impl Tuning {
    /// Switches `technique` off.
    #[must_use]
    pub fn without(mut self, technique: Technique) -> Self {
        self.techniques &= !(1 << technique as u32);
        self
    }

    /// Whether `technique` is on.
    #[inline(always)]
    pub fn uses(&self, technique: Technique) -> bool {
        self.techniques >> technique as u32 & 1 == 1
    }

    pub(crate) fn with(mut self, technique: Technique) -> Self {
        self.techniques |= 1 << technique as u32;
        self
    }

    pub(super) fn with_plain(self, is_plain: bool) -> Self {
        let techniques = match (is_plain, self.is_plain()) {
            (true, _) => 0,
            (false, true) => Self::default().techniques,
            (false, false) => self.techniques,
        };
        Self { techniques, ..self }
    }

    pub(super) fn is_plain(&self) -> bool {
        self.techniques == 0
    }
}

/// A name or a value that the table does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum TuningError {
    #[error("no technique is called `{0}`")]
    NoSuchTechnique(String),
    #[error("no tuning value is called `{0}`")]
    NoSuchValue(String),
    #[error("`{name}` takes a number from {least} to {most}")]
    OutOfRange {
        name: String,
        least: String,
        most: String,
    },
}

fn read<T: FromStr + PartialOrd + ToString>(
    name: &str,
    text: &str,
    range: std::ops::RangeInclusive<T>,
) -> Result<T, TuningError> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| TuningError::OutOfRange {
        name: name.into(),
        least: range.start().to_string(),
        most: range.end().to_string(),
    })
}

impl FromStr for Technique {
    type Err = TuningError;

    fn from_str(name: &str) -> Result<Self, TuningError> {
        let found = Self::ALL.iter().find(|technique| technique.name() == name);
        found
            .copied()
            .ok_or_else(|| TuningError::NoSuchTechnique(name.into()))
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
