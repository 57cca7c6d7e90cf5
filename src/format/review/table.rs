//! A review as a table.

use anstyle::{AnsiColor, Style};

use super::{Reviewed, words};
use crate::format::Ink;
use crate::{JudgedMove, Judgement};

impl Reviewed {
    /// A title, a row for each move, and where knowledge stops.
    pub fn table(&self, ink: Ink) -> String {
        let widths = self.moves.iter().map(|judged| judged.ply.to_string().len());
        let width = widths.fold("move".len(), usize::max);
        let row = |judged: &JudgedMove| {
            let JudgedMove {
                number,
                player,
                ply,
                verdict,
                ..
            } = judged;
            let style = match (ink, verdict) {
                (Ink::Plain, _) | (_, Judgement::Winning | Judgement::Lost) => Style::new(),
                (_, Judgement::Blunder) => AnsiColor::Red.on_default().bold(),
                (_, Judgement::Unknown) => Style::new().dimmed(),
            };
            let remark = words::remark(&self.moves, judged, words::name).unwrap_or_default();
            let row = format!("{number:>4}  {player:6}  {ply:width$}  {verdict:7}  {remark}");
            format!("{style}{}{style:#}", row.trim_end())
        };
        let mut lines = vec![words::title(self), String::new()];
        if !self.moves.is_empty() {
            lines.push(format!(" no.  player  {:width$}  verdict", "move"));
            lines.extend(self.moves.iter().map(row).chain([String::new()]));
        }
        lines.extend(words::findings(self));
        lines.join("\n")
    }
}
