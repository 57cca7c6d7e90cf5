//! `:play`: the user takes one side of a game against the solver.

use std::ops::ControlFlow;

use hexcgt::format::{Ink, picture};
use hexcgt::lang::{PlaySession, RunError, Session, Source};
use hexcgt::{Budget, Cancel, Error, Move, Role, Stopped};

use super::editor::Editor;
use crate::cli::report::interrupted;
use crate::cli::report::progress::Progress;
use crate::cli::streams::{errors, output};

const COMMANDS: &str = "Type a move, or hint, undo, swap (to change sides) or quit.";

/// What follows `:play`, if `text` is that command.
pub fn claim(text: &str) -> Option<&str> {
    let rest = text.trim_start().strip_prefix(":play")?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest.trim_start())
}

/// Plays the game of `claim` until the user leaves it.
pub fn run(
    claim: &str,
    session: &mut Session,
    editor: &mut Editor,
    cancel: &Cancel,
) -> rustyline::Result<()> {
    cancel.reset();
    let play = match session.play_session(Source::new("<input>", claim)) {
        Ok(play) => play,
        Err(error) => {
            match error {
                RunError::BadInput(diagnostic) => errors::in_script(&diagnostic),
                RunError::Interrupted => interrupted(),
            };
            return Ok(());
        }
    };
    let settings = &session.settings;
    let progress = Progress::watching(&settings.budget);
    let mut game = Match::new(play, settings.ink);
    output::result(game.introduction());
    while let Some(line) = editor.read_line(&format!("{}> ", game.user))? {
        cancel.reset();
        let budget = settings.for_one_question();
        progress.start("the solver is thinking".into(), &budget);
        let answer = game.obey(&line, &budget);
        progress.clear();
        match answer {
            ControlFlow::Break(()) => break,
            ControlFlow::Continue(Ok(text)) => output::result(text),
            ControlFlow::Continue(Err(message)) => _ = errors::plain(&message),
        }
    }
    Ok(())
}

#[derive(Clone)]
struct Match {
    play: PlaySession,
    user: Role,
    ink: Ink,
    /// The winner, once no move can change it.
    result: Option<Role>,
    /// For each turn of the user's so far, the moves before it and the side that the user had.
    turns: Vec<(usize, Role)>,
}

impl Match {
    fn new(play: PlaySession, ink: Ink) -> Match {
        Match {
            user: play.mover,
            play,
            ink,
            result: None,
            turns: Vec::new(),
        }
    }

    fn introduction(&self) -> String {
        let mut rules = self.play.rules();
        if self.play.is_comparison() {
            rules += &format!(
                " Write a move as `red c3` or `c3 in {}`.",
                self.play.names()[0]
            );
        }
        let boards = self.boards();
        format!("{rules}\n{boards}\nYou are {}. {COMMANDS}", self.user)
    }

    /// The answer to one line of input. After an error the game is as it was before.
    fn obey(&mut self, line: &str, budget: &Budget) -> ControlFlow<(), Result<String, String>> {
        let before = self.clone();
        let answer = match line.trim().trim_start_matches(':') {
            "quit" | "exit" => return ControlFlow::Break(()),
            "" | "help" | "?" => Ok(self.introduction()),
            "undo" => self.undo(),
            _ if self.result.is_some() => Err("the game is over: type undo or quit".into()),
            "hint" => self.play.hint(budget).map_err(stopped),
            "swap" => self.turn(None, budget).map_err(stopped),
            text => match self.play.read_move(text) {
                Ok(stone) => self.turn(Some(stone), budget).map_err(stopped),
                Err(message) => Err(format!("{message}; `help` shows the rules and commands")),
            },
        };
        if answer.is_err() {
            *self = before;
        }
        ControlFlow::Continue(answer)
    }

    fn undo(&mut self) -> Result<String, String> {
        let (moves, user) = self.turns.pop().ok_or("there is nothing to undo")?;
        self.play.played.truncate(moves);
        (self.play.mover, self.user, self.result) = (user, user, None);
        Ok(self.boards())
    }

    /// The user plays `stone`, or else changes sides. Then the solver moves.
    fn turn(&mut self, stone: Option<Move>, budget: &Budget) -> hexcgt::Result<String> {
        self.turns.push((self.play.played.len(), self.user));
        let mut lines = Vec::new();
        match stone {
            Some(stone) => self.play.play(stone),
            None => {
                self.user = !self.user;
                lines.push(format!("You are {}.", self.user));
            }
        }
        self.result = self.play.duel.result(&self.play.played, budget)?;
        if self.result.is_none()
            && let Some(reply) = self.play.solver_move(budget)?
        {
            lines.push(format!("The solver plays {}.", self.play.describe(reply)));
            self.play.play(reply);
            self.result = self.play.duel.result(&self.play.played, budget)?;
        }
        // Ctrl-C takes the move back, however short the search was.
        budget.check()?;
        lines.push(self.boards());
        lines.extend(self.result.map(|winner| {
            let who = if winner == self.user {
                "You win"
            } else {
                "The solver wins"
            };
            format!("{who} as {winner}, however the rest is filled. Type undo or quit.")
        }));
        Ok(lines.join("\n"))
    }

    fn boards(&self) -> String {
        let regions = self.play.duel.after(&self.play.played).unwrap_or_default();
        let named = Vec::from_iter(self.play.names().into_iter().zip(&regions));
        picture::write_beside(&named, self.ink)
    }
}

fn stopped(error: Error) -> String {
    let cure = match error {
        Error::Stopped(Stopped::Time) => " (quit and raise it with :timeout)",
        _ => "",
    };
    format!("{error}{cure}; the game is as it was")
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMPARISON: &str = r#"<hexboard size="1x2" edges="none" contents="B a1"/> <= <hexboard size="1x2" edges="none"/>"#;

    fn game(claim: &str) -> Match {
        let play = Session::default().play_session(Source::new("test", claim));
        Match::new(play.unwrap(), Ink::Plain)
    }

    fn answer(game: &mut Match, line: &str) -> Result<String, String> {
        let answer = game.obey(line, &Budget::default());
        answer.continue_value().unwrap()
    }

    /// Takes each hint until the game ends.
    fn follow_hints(game: &mut Match) -> Option<Role> {
        while let Ok(hint) = answer(game, "hint") {
            let stone = hint.rsplit("Try ").next().unwrap().replace(" wins.", "");
            answer(game, &stone).unwrap();
        }
        game.result
    }

    #[test]
    fn the_side_with_a_strategy_wins_whether_the_user_or_the_solver_takes_it() {
        for (claim, winner) in [
            ("connects(ziggurat)", "Red"),
            ("play(ziggurat, blue, a3)", "Blue"),
            (r#"winner(<hexboard size="3x3"/>, blue)"#, "Blue"),
            ("II >= play(II, red, a2, b2)", "Truthifier"),
            ("bridge >= play(bridge, red, empty(bridge))", "Falsifier"),
        ] {
            let (mut first, mut second) = (game(claim), game(claim));
            answer(&mut second, "swap").unwrap();
            assert_ne!(first.user, second.user);
            for game in [&mut first, &mut second] {
                assert_eq!(follow_hints(game).unwrap().to_string(), winner, "{claim}");
            }
        }
    }

    #[test]
    fn undo_takes_back_a_move_with_its_reply_or_a_change_of_sides() {
        let mut game = game("connects(II)");
        let start = game.introduction();
        for turn in ["a2", "swap"] {
            assert!(
                answer(&mut game, turn)
                    .unwrap()
                    .contains("The solver plays")
            );
            answer(&mut game, "undo").unwrap();
            assert_eq!(game.introduction(), start);
        }
        assert!(answer(&mut game, "undo").unwrap_err().contains("nothing"));
        assert!(answer(&mut game, "a2").unwrap().contains("The solver wins"));
        assert!(answer(&mut game, "b2").unwrap_err().contains("over"));
        assert!(game.obey(":quit", &Budget::default()).is_break());
    }

    #[test]
    fn a_bad_move_is_explained_and_changes_nothing() {
        let mut game = game(COMPARISON);
        for (line, message) in [
            ("b1", "put red before it for P, or blue for Q"),
            ("red a1", "a1 is not empty in P"),
            ("blue b1 in P", "Falsifier is to move"),
            ("z9", "z9 is not in P, and z9 is not in Q"),
            ("⊤", "is not a cell"),
            ("a1 b1", "is not a move"),
        ] {
            let error = answer(&mut game, line).unwrap_err();
            assert!(error.contains(message), "{error}");
            assert!(game.play.played.is_empty());
        }
        for line in ["a1", "Q a1", "blue a1", "Blue a1 in Q"] {
            assert_eq!(game.play.read_move(line).unwrap().board, 1);
        }
    }

    #[test]
    fn an_interrupted_reply_takes_the_move_back() {
        let (mut game, cancel) = (game("connects(V_1_a)"), Cancel::default());
        let stone = game.play.duel.legal_moves(&[], game.user)[0];
        cancel.cancel();
        let answer = game.obey(
            &stone.cell.to_string(),
            &Budget::default().with_cancel(cancel),
        );
        let error = answer.continue_value().unwrap().unwrap_err();
        assert!(error.contains("interrupted"), "{error}");
        assert!(game.play.played.is_empty() && game.turns.is_empty());
    }
}
