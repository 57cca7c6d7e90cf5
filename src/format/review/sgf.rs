//! A review as SGF.

use super::{Reviewed, words};
use crate::format::sgf::{Annotation, annotated, node, property};
use crate::{Colour, JudgedMove, Judgement, Ply};

/// As the programs that read SGF show the stones.
fn name(colour: Colour) -> &'static str {
    ["Black", "White"][colour as usize]
}

impl Reviewed {
    /// The game with a comment on each move, and the main line as a variation in place of each blunder.
    pub fn sgf(&self) -> String {
        let details = self.found.details.iter();
        let mut first = String::from_iter(details.map(|(name, value)| property(name, [value])));
        first += &property("C", [words::findings(self).join("\n")]);
        annotated(&self.found.game, &(first + "\n"), "", |place| {
            let judged = &self.moves[place];
            let comment = property("C", [words::comment(&self.moves, judged, name)]);
            let bad_move = property("BM", (judged.verdict == Judgement::Blunder).then_some(2));
            let label = property("LB", judged.better().map(|cell| format!("{cell}:!")));
            Annotation {
                properties: format!("{bad_move}{label}{comment}\n"),
                variation: variation(judged),
            }
        })
    }
}

fn variation(judged: &JudgedMove) -> Option<String> {
    let (better, winner) = (judged.better()?, judged.player);
    let comment = format!(
        "{} wins with {better}, in place of {}.",
        name(winner),
        judged.ply
    );
    let colours = [winner, !winner].into_iter().cycle();
    let mut nodes = Vec::from_iter(
        colours
            .zip(&judged.line)
            .map(|(colour, &cell)| node(colour, Ply::Place(cell))),
    );
    nodes[0] += &property("C", [comment]);
    Some(nodes.concat())
}
