//! Reviews of games as a table, JSON, SGF or a page.
//!
//! ```
//! use hexcgt::format::games;
//! use hexcgt::format::review::Reviewed;
//! use hexcgt::{Budget, Review};
//!
//! let (found, budget) = (games::read("3x3 a1 b2", None).remove(0)?, Budget::default());
//! let mut review = Review::new(&found.game, &budget)?;
//! review.run(&budget)?;
//! let reviewed = Reviewed::new("a short game", found, &review, None);
//! assert_eq!(reviewed.json()[0]["verdict"], "blunder");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod sgf;
mod summary;
mod table;
pub(super) mod words;

use serde_json::{Value, json};

pub use self::summary::{Entry, Summary};
pub use super::draw::review::page;
use super::games::Found;
use crate::{JudgedMove, Judgement, Review, Stopped};

/// What a review has found. It keeps none of the review's tables.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewed {
    /// What reports call the game, such as its file.
    pub name: String,
    /// The game.
    pub found: Found,
    /// Each move with its verdict.
    pub moves: Vec<JudgedMove>,
    /// The limit that ended the review.
    pub stopped: Option<Stopped>,
}

impl Reviewed {
    /// What `review` knows now of the game that was `found`.
    pub fn new(
        name: impl Into<String>,
        found: Found,
        review: &Review,
        stopped: Option<Stopped>,
    ) -> Self {
        Self {
            name: name.into(),
            found,
            moves: review.moves(),
            stopped,
        }
    }

    /// The moves that are proved to be blunders.
    pub fn blunders(&self) -> impl Iterator<Item = &JudgedMove> {
        (self.moves.iter()).filter(|judged| judged.verdict == Judgement::Blunder)
    }

    /// The verdict on one of its moves, as a sentence or two.
    pub fn comment(&self, judged: &JudgedMove) -> String {
        words::comment(&self.moves, judged, words::name)
    }

    /// Sentences on where knowledge stops, and what was found.
    pub fn findings(&self) -> Vec<String> {
        words::findings(self)
    }

    /// An object for each move.
    pub fn json(&self) -> Vec<Value> {
        let object = |judged: &JudgedMove| {
            let mut object = json!({
                "number": judged.number,
                "player": judged.player.to_string(),
                "move": judged.ply.to_string(),
                "verdict": judged.verdict.to_string(),
            });
            if let Some(better) = judged.better() {
                object["better"] = better.to_string().into();
                object["line"] = judged.line.iter().map(ToString::to_string).collect();
            }
            object
        };
        self.moves.iter().map(object).collect()
    }
}
