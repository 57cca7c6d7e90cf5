//! The questions that the page asks about boards. Each is an expression of the language, so it means what it does there.

use hexcgt::format::value;
use hexcgt::lang::{Data, Printed, Session};
use hexcgt::{Colour, Error, Kind, Region, Role, Stopped};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::host::{Call, Limits};
use crate::picture::Picture;
use crate::subject::{Subject, Unanswered, evaluate, items, owner};

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Template,
    Minimal,
    Proof,
    Winner,
    Winning,
    Value,
    Dead,
    CapturedRed,
    CapturedBlue,
    Inferior,
    Compare,
    Reason,
    Witness,
    Escapes,
    Ladder,
    MinimalEscape,
    EscapeProof,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// In words.
    text: String,
    /// As the program prints it.
    listing: String,
    /// The cells that it names.
    cells: Vec<String>,
    pictures: Vec<Picture>,
    notes: Vec<String>,
    /// The verdict, if it is a yes or a no.
    holds: Option<bool>,
    is_decided: bool,
    /// Whether more time might decide it.
    needs_time: bool,
}

/// The questions that suit a board, the first being the one that most people have in mind.
#[wasm_bindgen]
pub fn questions(board: &str) -> Result<Vec<Ts<Question>>> {
    use Question::*;
    let region: Region = board.parse()?;
    let cells = [Dead, CapturedRed, CapturedBlue, Inferior];
    // The value of an open region is slow to find, and long.
    let all = match (region.kind(), owner(&region)) {
        (Kind::Whole, _) => [&[Winner, Winning, Value], &cells[..]].concat(),
        (Kind::Open, None) => [&cells[..], &[Value]].concat(),
        (Kind::Open, _) => [&[Template, Minimal], &cells[..], &[Value]].concat(),
        (Kind::Enclosed, _) | (_, None) => [&[Value], &cells[..]].concat(),
        (Kind::Walled, _) => [&[Template, Minimal, Value], &cells[..]].concat(),
    };
    all.iter().map(|question| Ok(question.into_ts()?)).collect()
}

struct Asker {
    session: Session,
    answer: Answer,
}

type Asked<T> = std::result::Result<T, Unanswered>;

impl Asker {
    fn ask(&mut self, expression: &str) -> Asked<Printed> {
        let printed = evaluate(&mut self.session, expression)?;
        self.answer.notes.extend(printed.notes.iter().cloned());
        self.answer.notes.dedup();
        Ok(printed)
    }

    fn truth(&mut self, claim: &str) -> Asked<bool> {
        Ok(self.ask(claim)?.data == Data::Truth(true))
    }

    fn verdict(&mut self, claim: &str) -> Asked<bool> {
        let holds = self.truth(claim)?;
        self.answer.holds = Some(holds);
        Ok(holds)
    }

    /// Marks the cells of the answer, and lists them.
    fn cells(&mut self, expression: &str) -> Asked<String> {
        let printed = self.ask(expression)?;
        let name = |item: &Data| {
            if let Data::Cell(cell) = item {
                Some(cell.to_string())
            } else {
                None
            }
        };
        self.answer.cells = items(&printed.data).into_iter().filter_map(name).collect();
        Ok(if self.answer.cells.is_empty() {
            "None.".into()
        } else {
            self.answer.cells.join(", ")
        })
    }

    fn listing(&mut self, expression: &str) -> Asked<String> {
        self.answer.listing = self.ask(expression)?.plain;
        Ok(String::new())
    }

    fn pictures(&mut self, expression: &str) -> Asked<Printed> {
        let printed = self.ask(expression)?;
        for item in items(&printed.data) {
            if let Data::Region(text) = item {
                self.answer.pictures.push(Picture::of(&text.parse()?));
            }
        }
        Ok(printed)
    }

    /// The comparison that is worth a reason: one that fails, if any does.
    fn telling_comparison(&mut self) -> Asked<&'static str> {
        Ok(if self.truth("P <= Q")? && !self.truth("Q <= P")? {
            "Q <= P"
        } else {
            "P <= Q"
        })
    }

    /// `claim` says that the `pattern` works at all.
    fn minimality(&mut self, claim: &str, pattern: &str, failure: &str) -> Asked<String> {
        Ok(if self.verdict(&format!("minimal({pattern})"))? {
            "Yes. It needs every cell and stone.".into()
        } else if self.truth(claim)? {
            let spare = self.cells(&format!("spare({pattern})"))?;
            format!("No. It can spare any one of {spare}.")
        } else {
            format!("No, as it {failure}.")
        })
    }

    fn value(&mut self, region: &Region, call: &Call) -> Asked<String> {
        self.listing("value(P)")?;
        if region.kind() == Kind::Whole {
            return Ok(match self.answer.listing.as_str() {
                "⊤" => "Red wins, whoever starts.",
                "⊥" => "Blue wins, whoever starts.",
                _ => "Whoever starts wins.",
            }
            .into());
        }
        let found = self.session.handle("_").and_then(|found| found.ok());
        let game = found.as_ref().and_then(|found| found.0.game());
        let words = value::describe(game.ok_or("this is no game")?, &call.budget());
        // The symbols stand without words, unless a little more time would bring those.
        self.answer.needs_time = words == Err(Error::Stopped(Stopped::Time));
        Ok(words.unwrap_or_default().join(" "))
    }

    fn words(&mut self, question: Question, subject: &Subject, call: &Call) -> Asked<String> {
        let (region, mover) = (subject.region()?, subject.mover());
        let colour = owner(&region).unwrap_or(Colour::Red);
        let (owner, opponent) = (Role::Player(colour), Role::Player(!colour));
        let connects = format!("connects(P, {colour})");
        Ok(match question {
            Question::Template if self.verdict(&connects)? => {
                let names = Vec::from_iter(region.known_templates().iter().map(|known| known.names[0]));
                self.answer.notes.extend((!names.is_empty()).then(|| format!("Known as: {}", names.join(" + "))));
                format!("Yes. {owner} connects although {opponent} moves first.")
            }
            Question::Template => format!("No. {opponent}, moving first, stops {owner}."),
            Question::Minimal => self.minimality(&connects, &format!("P, {colour}"), "does not connect")?,
            Question::Proof => self.listing(&format!("why({})", subject.own_claim()?))?,
            Question::Winner => {
                let winner = if self.truth(&subject.own_claim()?)? { mover } else { !mover };
                format!("{} wins, with {} to move.", Role::Player(winner), Role::Player(mover))
            }
            Question::Winning => self.cells(&format!("winning_moves(P, {mover})"))?,
            Question::Value => self.value(&region, call)?,
            Question::Dead => self.cells("dead(P)")?,
            Question::CapturedRed => self.cells("captured(P, red)")?,
            Question::CapturedBlue => self.cells("captured(P, blue)")?,
            Question::Inferior => self.cells(&format!("inferior(P, {mover})"))?,
            Question::Compare => match self.ask("compare(P, Q)")?.plain.as_str() {
                "=" => "P = Q. They are equally good for Red, whatever lies outside.",
                "<" => "P < Q. Q is at least as good for Red whatever lies outside, and not the other way round.",
                ">" => "P > Q. P is at least as good for Red whatever lies outside, and not the other way round.",
                _ => "P || Q. Neither is always at least as good for Red as the other.",
            }
            .into(),
            Question::Reason => {
                let [forth, back] = [self.ask("why(P <= Q)")?.plain, self.ask("why(Q <= P)")?.plain];
                self.answer.listing = format!("{forth}\n\n{back}");
                String::new()
            }
            Question::Witness => match self.telling_comparison()? {
                claim if self.truth(claim)? => "There is none, as the two are equal.".into(),
                claim => {
                    let printed = self.pictures(&format!("witness({claim})"))?;
                    let is_red = items(&printed.data).contains(&&Data::Colour(Colour::Red));
                    let (mover, won, lost) = (if is_red { "Red" } else { "Blue" }, &claim[..1], &claim[5..]);
                    format!("With {mover} to move, Red wins the first board, which holds {won}, and loses the second, which holds {lost}.")
                }
            },
            Question::Escapes if self.verdict("escapes(P)")? => "Yes. The ladder connects at every distance.".into(),
            Question::Escapes => "No. There is a distance at which the ladder fails.".into(),
            Question::Ladder => {
                let row = region.spots().filter(|(_, spot)| spot.label.as_deref() == Some("+")).count();
                let ladder = format!("ladder(P, {row}, {})", subject.distance.unwrap_or(0));
                self.pictures(&ladder)?;
                if self.verdict(&format!("connects({ladder})"))? { "It connects." } else { "It fails." }.into()
            }
            Question::MinimalEscape => self.minimality("escapes(P)", "escapes(P)", "is no escape")?,
            Question::EscapeProof => self.listing("why(escapes(P))")?,
        })
    }
}

#[wasm_bindgen]
pub fn ask(
    question: Ts<Question>,
    subject: Ts<Subject>,
    limits: Ts<Limits>,
    #[wasm_bindgen(unchecked_param_type = "Report")] report: Function,
) -> Result<Ts<Answer>> {
    let (call, subject) = (Call::new(limits.to_rust()?, report), subject.to_rust()?);
    let mut asker = Asker {
        session: subject.session(&call)?,
        answer: Answer::default(),
    };
    let answer = match asker.words(question.to_rust()?, &subject, &call) {
        Ok(text) => Answer {
            text,
            is_decided: !asker.answer.needs_time,
            ..asker.answer
        },
        Err(Unanswered::Refused(failure)) => return Err(failure),
        Err(Unanswered::Undecided(reason)) => Answer {
            text: format!("Undecided: {}.", reason.message),
            cells: reason
                .moves
                .iter()
                .flat_map(|moves| &moves.settled.winning)
                .map(ToString::to_string)
                .collect(),
            needs_time: reason.limit == Some(Stopped::Time),
            holds: None,
            ..asker.answer
        },
    };
    Ok(answer.into_ts()?)
}
