//! A strategy as a page to play on, with the written proof below it.
//!
//! The cases are an ordinary nested list, and the script follows that list by its `data-` attributes.
//! So no text of the user's ever stands in a script.

use super::{Article, Paragraph, unproved, warning};
use crate::format::draw::scene::{Rgb, Scene, Style};
use crate::format::draw::svg::escaped;
use crate::format::draw::{Part, board, svg};
use crate::format::report::connections::unlinked;
use crate::format::report::strategy;
use crate::format::report::strategy::{Entry, describe_move, describe_reason};
use crate::format::{counted, join};
use crate::{Budget, Cell, Colour, Move, Plan, Reason, Region, Result, Strategy};

/// A page shows one line of play at a time, so it can hold far more cases than an article.
const MOST_CASES: usize = 2000;

pub fn document(remarks: &[String], parts: &[Part], budget: &Budget) -> Result<String> {
    let (mut sections, mut left_out, mut unplayable) = (String::new(), 0, 0);
    for &part in parts {
        let strategy = (part.duel).strategy(part.played, part.mover, MOST_CASES, budget)?;
        sections += &section(part, &strategy)?;
        let (unopened, article) = (strategy.plan.unopened(), Article::by_threats(part, budget)?);
        left_out += article
            .as_ref()
            .map_or(unproved(&strategy.plan), |article| article.left_out);
        if let Some(Article { paragraphs, .. }) = article {
            unplayable += unopened;
            let paragraphs: String = paragraphs.iter().map(paragraph).collect();
            sections += &format!("<article>\n{paragraphs}</article>\n");
        }
    }
    let limit = (unplayable > 0).then(|| {
        let cases = counted(unplayable, "case");
        format!("The game to play on this page is not complete: it stops early in {cases}.")
    });
    let remarks = limit
        .iter()
        .chain(remarks)
        .map(|line| Paragraph::saying(line));
    let opening = warning(left_out).into_iter().chain(remarks);
    Ok(crate::format::draw::document(
        "A Hex strategy to play against",
        include_str!("page.css"),
        &(opening.map(|one| paragraph(&one)).collect::<String>() + &sections),
        include_str!("page.js"),
    ))
}

fn paragraph(paragraph: &Paragraph) -> String {
    let lead = (paragraph.lead.iter()).map(|lead| format!("<strong>{}</strong> ", escaped(lead)));
    let image = |(_, region): &(_, Region)| svg::image(&board::scene(region).scaled(0.75), "");
    format!(
        "<div class=\"step\" style=\"--depth: {}\">\n<p>{}{}</p>\n{}</div>\n",
        paragraph.depth,
        lead.collect::<String>(),
        escaped(&unlinked(&paragraph.text)),
        paragraph.diagrams.iter().map(image).collect::<String>()
    )
}

fn section(part: Part, strategy: &Strategy) -> Result<String> {
    let page = Page { part, strategy };
    let outline = strategy::outline(part.duel, part.played, strategy, part.names);
    let played = [part.played, strategy.opening.as_slice()].concat();
    let regions = part.duel.after(&played)?;
    let figure = |(board, region)| page.figure(board, region, &played);
    let figures: String = regions.iter().enumerate().map(figure).collect();
    let copy = |&cell| [(0, cell), (1, part.duel.shifted(cell, 0, 1))];
    let copied = pairs(strategy.copied.iter().map(copy));
    let (winner, loser) = (strategy.winner, !strategy.winner);
    let (verdict, copying) = (outline.verdict, outline.copying.unwrap_or_default());
    Ok(format!(
        r#"<section data-winner="{winner}" data-loser="{loser}" data-copied="{copied}">
<h2>{title}</h2>
<p>{verdict}</p>
<div class="boards">
{figures}</div>
<p role="status"></p>
<p><button class="undo">Undo</button> <button class="reset">Reset</button></p>
<ol class="history"></ol>
<details{hidden}>
<summary>All cases</summary>
<div class="strategy"{plan}>{cases}</div>
<p>{copying}</p>
</details>
</section>
"#,
        title = escaped(&part.title(winner)),
        hidden = if outline.entries.is_empty() {
            " hidden"
        } else {
            ""
        },
        verdict = escaped(&verdict),
        copying = escaped(&copying),
        plan = page.plan(&strategy.plan),
        cases = page.list(&outline.entries),
    ))
}

/// What the script calls a cell.
fn key(board: usize, cell: Cell) -> String {
    format!("{board}:{cell}")
}

fn keys(moves: &[Move]) -> String {
    join(moves.iter().map(|stone| key(stone.board, stone.cell)), " ")
}

fn pairs(pairs: impl Iterator<Item = [(usize, Cell); 2]>) -> String {
    join(pairs.flatten().map(|(board, cell)| key(board, cell)), " ")
}

struct Page<'a> {
    part: Part<'a>,
    strategy: &'a Strategy,
}

impl Page<'_> {
    fn figure(&self, board: usize, region: &Region, played: &[Move]) -> String {
        let Part { duel, names, .. } = self.part;
        let attacks = duel.legal_moves(played, !self.strategy.winner);
        let here = attacks.into_iter().filter(|attack| attack.board == board);
        let buttons: String = here.map(|attack| self.button(region, attack)).collect();
        let caption = match duel.regions() {
            [_] => String::new(),
            _ => format!("<figcaption>{}</figcaption>", escaped(names[board])),
        };
        let image = svg::image(&board::scene(region), &buttons);
        format!("<figure>\n{image}{caption}</figure>\n")
    }

    /// A cell that can be clicked. It holds both stones, and the style sheet shows at most one.
    fn button(&self, region: &Region, attack: Move) -> String {
        let Move { board, cell, .. } = attack;
        let label = region.spot(cell).and_then(|spot| spot.drawn_label());
        let stone = |colour: Colour| {
            let mut scene = Scene::default();
            board::contents(&mut scene, cell, Some(colour), label);
            svg::elements(&scene)
        };
        let words = |colour| {
            let stone = Move { colour, ..attack };
            escaped(&describe_move(self.part.duel, stone, self.part.names))
        };
        let mut target = Scene::default();
        let outline = Style::line(Rgb::BLACK, 0.0).filled(Rgb::WHITE);
        target.path(board::hexagon(cell), outline);
        format!(
            "<g data-cell=\"{}\" role=\"button\" aria-label=\"{}\" data-reply=\"{}\">\n\
             {}<g class=\"attack\">{}</g><g class=\"reply\">{}</g></g>\n",
            key(board, cell),
            words(attack.colour),
            words(!attack.colour),
            svg::elements(&target),
            stone(attack.colour),
            stone(!attack.colour)
        )
    }

    /// The attributes that tell the script how a branch ends.
    fn plan(&self, plan: &Plan) -> String {
        let Plan::Plain(reason) = plan else {
            return String::new();
        };
        let Part { duel, names, .. } = self.part;
        let words = describe_reason(duel, self.strategy.winner, reason, names);
        let mut attributes = format!(" data-reason=\"{}\"", escaped(&words));
        if let Reason::Pairs(cells) = reason {
            let cells = cells.iter().map(|pair| pair.map(|cell| (0, cell)));
            attributes += &format!(" data-pairs=\"{}\"", pairs(cells));
        }
        attributes
    }

    /// The list of the first entry and its siblings, each with the deeper entries that follow it.
    fn list(&self, entries: &[Entry]) -> String {
        let Some(first) = entries.first() else {
            return String::new();
        };
        let item = |branch: &[Entry]| {
            let Entry { case, text, .. } = &branch[0];
            format!(
                "<li data-attacks=\"{}\" data-reply=\"{}\"{}>{}{}</li>\n",
                keys(&case.attacks),
                keys(case.reply.as_slice()),
                self.plan(&case.plan),
                escaped(text),
                self.list(&branch[1..])
            )
        };
        let branches = entries.chunk_by(|_, next| next.depth > first.depth);
        format!("<ul>\n{}</ul>", branches.map(item).collect::<String>())
    }
}
