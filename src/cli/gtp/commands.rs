//! The table of commands, and the settings that they change.

use std::time::{Duration, Instant};

use hexcgt::format::{Ink, picture};
use hexcgt::lang::Settings;
use hexcgt::{Budget, Colour, Engine};

use super::analyses::{self, for_scripts, list, pairs};
use super::choice::{Allowance, choose};
use super::clock::Clocks;
use super::game::Game;
use super::request::{LONGEST_LINE, Request, colour, colour_name, count, seconds};
use super::{Answer, connections, parameters, refuse};

const USUAL_SIZE: usize = 11;
const USUAL_MOVE_TIME: Duration = Duration::from_secs(3);

pub struct Player {
    game: Game,
    budget: Budget,
    move_time: Option<Duration>,
    analysis_time: Option<Duration>,
    work: Option<u64>,
    clocks: Clocks,
    pub has_quit: bool,
}

type Action = fn(&mut Player, &Request) -> Answer;

/// Each command as it is written, with its optional arguments in brackets, and `…` after one that may be repeated.
const COMMANDS: &[(&str, Action)] = &[
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("hexcgt".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command NAME", |_, request| {
        Ok(find(&request.arguments[0].to_lowercase())
            .is_some()
            .to_string())
    }),
    ("list_commands", |_, _| {
        Ok(Vec::from_iter(COMMANDS.iter().map(|(usage, _)| name_in(usage))).join("\n"))
    }),
    ("quit", |player, _| {
        player.has_quit = true;
        done(())
    }),
    ("gogui-interrupt", |_, _| done(())),
    (
        "boardsize COLUMNS [ROWS]",
        |player, Request { arguments, .. }| {
            player.start(
                count(&arguments[arguments.len() - 1])?,
                count(&arguments[0])?,
            )
        },
    ),
    ("clear_board", |player, _| {
        let board = player.game.engine.board();
        player.start(board.rows(), board.columns())
    }),
    ("loadsgf FILE [MOVES]", |player, request| {
        let moves = request
            .arguments
            .get(1)
            .map_or(Ok(usize::MAX), |word| count(word))?;
        let limits = player.interruptible(request);
        done(
            player
                .game
                .load(&request.arguments[0], moves, &player.budget, &limits)?,
        )
    }),
    ("play COLOUR MOVE", |player, Request { arguments, .. }| {
        done(player.game.play(colour(&arguments[0])?, &arguments[1])?)
    }),
    ("play-game [MOVE]…", |player, request| {
        player.game.replay(&request.arguments, &player.budget)?;
        player.clocks = player.clocks.restarted();
        done(())
    }),
    ("hexcgt-set-board CELLS…", |player, request| {
        done(player.game.set_up(&request.arguments.concat())?)
    }),
    ("undo", |player, _| done(player.game.undo()?)),
    ("showboard", |player, _| {
        Ok(format!(
            "\n{}",
            picture::write(&player.game.engine.region(), Ink::Plain)
        ))
    }),
    ("all_legal_moves [COLOUR]", |player, request| {
        player.ask(request, |engine, _, _| Ok(list(engine.region().empty())))
    }),
    ("final_score", |player, _| {
        let scores = [(Colour::Red, "B+"), (Colour::Blue, "W+")];
        let won = scores
            .iter()
            .find(|(colour, _)| player.game.engine.has_won(*colour));
        Ok(won.map_or("cannot score", |(_, score)| score).into())
    }),
    ("genmove [COLOUR]", Player::make_move),
    ("reg_genmove [COLOUR]", Player::suggest),
    ("time_left [COLOUR] [SECONDS] [STONES]", Player::time_left),
    (
        "time_settings SECONDS PERIOD STONES",
        |player, Request { arguments, .. }| {
            player.clocks = Clocks::new(
                seconds(&arguments[0])?,
                seconds(&arguments[1])?,
                stones(&arguments[2])?,
            );
            done(())
        },
    ),
    ("hexgui-analyze_commands", |_, _| Ok(analyses::MENU.into())),
    ("hexcgt-winner [COLOUR]", |player, request| {
        player.ask(request, analyses::winner)
    }),
    ("hexcgt-moves [COLOUR]", |player, request| {
        player.ask(request, analyses::moves)
    }),
    ("hexcgt-mustplay [COLOUR]", |player, request| {
        player.ask(request, |engine, mover, budget| {
            Ok(list(engine.mustplay(mover, budget)?))
        })
    }),
    ("hexcgt-part-value CELL", |player, request| {
        let cell = request.arguments[0].parse()?;
        analyses::part_value(&player.game.engine, cell, &player.limits(request))
    }),
    ("compute-fillin [COLOUR]", |player, request| {
        player.ask(request, |engine, mover, _| {
            Ok(pairs(analyses::filled(engine, mover)))
        })
    }),
    ("compute-inferior [COLOUR]", |player, request| {
        player.ask(request, |engine, mover, _| {
            Ok(pairs(analyses::inferior(engine, mover)))
        })
    }),
    ("vc-build [COLOUR]", |player, request| {
        player.ask(request, analyses::ruled_out).map(pairs)
    }),
    ("compute-reversible [COLOUR]", |player, request| {
        player.ask(request, |engine, mover, _| {
            Ok(pairs(analyses::reversible(engine, mover)))
        })
    }),
    ("vc-get-mustplay [COLOUR]", |player, request| {
        player.ask(request, analyses::mustplay).map(pairs)
    }),
    ("vc-between-cells-full COLOUR FROM TO", |player, request| {
        let (owner, budget) = (player.mover(request)?, player.limits(request));
        connections::between(&player.game.engine, owner, &request.arguments[1..], &budget)
    }),
    ("vc-connected-to-full COLOUR FROM", |player, request| {
        let (owner, budget) = (player.mover(request)?, player.limits(request));
        connections::connected_to(&player.game.engine, owner, &request.arguments[1], &budget)
    }),
    ("dfpn-get-pv [COLOUR]", |player, request| {
        player.ask(request, analyses::main_line)
    }),
    ("dfs-get-pv [COLOUR]", |player, request| {
        player.ask(request, analyses::main_line)
    }),
    ("dfpn-solve-state [COLOUR]", Player::solve),
    ("dfs-solve-state [COLOUR]", Player::solve),
    ("dfpn-solver-find-winning [COLOUR]", Player::find_winning),
    ("dfs-solver-find-winning [COLOUR]", Player::find_winning),
    ("dfpn-clear-tt", Player::forget),
    ("dfs-clear-tt", Player::forget),
    ("param_hexcgt [NAME] [VALUE]", Player::own_parameter),
];

fn done((): ()) -> Answer {
    Ok(String::new())
}

fn stones(word: &str) -> Answer<u32> {
    Ok(count(word)?.try_into().unwrap_or(u32::MAX))
}

fn unknown_parameter(name: &str, known: &[&str]) -> Answer {
    refuse(format!(
        "unknown parameter `{name}`; there are {}",
        known.join(", ")
    ))
}

fn name_in(usage: &str) -> &str {
    usage.split_once(' ').map_or(usage, |(name, _)| name)
}

fn find(name: &str) -> Option<(&'static str, Action)> {
    let listed = COMMANDS.iter().find(|(usage, _)| name_in(usage) == name);
    let foreign: (_, Action) = ("param_… [NAME] [VALUE]", Player::foreign_parameter);
    listed.copied().or(parameters::of(name).map(|_| foreign))
}

impl Player {
    pub fn new(settings: &Settings) -> Answer<Player> {
        Ok(Player {
            game: Game::new(USUAL_SIZE, USUAL_SIZE, &settings.budget)?,
            budget: settings.budget.clone(),
            move_time: settings.timeout,
            analysis_time: settings.timeout,
            work: settings.work,
            clocks: Clocks::default(),
            has_quit: false,
        })
    }

    pub fn answer(&mut self, request: &Request) -> Answer {
        if request.is_too_long {
            return refuse(format!("this line is longer than {LONGEST_LINE} bytes"));
        }
        let Some((usage, action)) = find(&request.name) else {
            return refuse("unknown command");
        };
        let listed = usage.matches(' ').count();
        let fewest = listed - usage.matches('[').count();
        let most = if usage.ends_with('…') {
            usize::MAX
        } else {
            listed
        };
        if !(fewest..=most).contains(&request.arguments.len()) {
            return refuse(format!("wrong number of arguments; write `{usage}`"));
        }
        action(self, request)
    }

    fn start(&mut self, rows: usize, columns: usize) -> Answer {
        self.game.start(rows, columns, &self.budget)?;
        self.clocks = self.clocks.restarted();
        done(())
    }

    fn mover(&self, request: &Request) -> Answer<Colour> {
        (request.arguments.first()).map_or(Ok(self.game.mover), |word| colour(word))
    }

    fn interruptible(&self, request: &Request) -> Budget {
        let budget = self.budget.clone().with_cancel(request.cancel.clone());
        if self.work.is_some() {
            budget.repeatable()
        } else {
            budget
        }
    }

    fn limits(&self, request: &Request) -> Budget {
        let (time, work) = (self.analysis_time, self.work);
        Allowance { time, work }.part(10, &self.interruptible(request))
    }

    fn ask<T>(
        &mut self,
        request: &Request,
        question: fn(&Engine, Colour, &Budget) -> Answer<T>,
    ) -> Answer<T> {
        let (mover, budget) = (self.mover(request)?, self.limits(request));
        self.game
            .study(mover, |engine| question(engine, mover, &budget))
    }

    fn solve(&mut self, request: &Request) -> Answer {
        self.ask(request, |engine, mover, budget| {
            for_scripts(
                engine
                    .winner(mover, budget)
                    .map(|winner| colour_name(winner).into()),
            )
        })
    }

    fn find_winning(&mut self, request: &Request) -> Answer {
        self.ask(request, |engine, mover, budget| {
            for_scripts(engine.winning_moves(mover, budget).map(list))
        })
    }

    fn forget(&mut self, _: &Request) -> Answer {
        self.game.engine.forget(&self.budget);
        done(())
    }

    fn suggest(&mut self, request: &Request) -> Answer {
        let (mover, budget) = (self.mover(request)?, self.interruptible(request));
        let usual = self.work.is_none().then_some(USUAL_MOVE_TIME);
        let times = [self.move_time.or(usual), self.clocks.share(mover)];
        let (time, work) = (times.into_iter().flatten().min(), self.work);
        self.game.study(mover, |engine| {
            if engine.has_won(!mover) {
                return Ok("resign".into());
            }
            let cell = choose(engine, mover, Allowance { time, work }, &budget)?;
            Ok(cell.map_or("pass".into(), |cell| cell.to_string()))
        })
    }

    fn make_move(&mut self, request: &Request) -> Answer {
        let (mover, start) = (self.mover(request)?, Instant::now());
        let chosen = self.suggest(request)?;
        self.game.play(mover, &chosen)?;
        self.clocks.spend(mover, start.elapsed());
        Ok(chosen)
    }

    fn time_left(&mut self, request: &Request) -> Answer {
        let shown = [Colour::Red, Colour::Blue]
            .map(|colour| self.clocks.left(colour))
            .map(|left| left.map_or("inf".into(), |left| left.as_secs().to_string()));
        match &request.arguments[..] {
            [] => Ok(format!("Black: {}, White: {}", shown[0], shown[1])),
            [whose] => Ok(shown[colour(whose)? as usize].clone()),
            [whose, left, rest @ ..] => {
                let stones = rest.first().map_or(Ok(0), |word| stones(word))?;
                self.clocks.set(colour(whose)?, seconds(left)?, stones);
                done(())
            }
        }
    }

    fn set(&mut self, name: &str, value: &str) -> Answer {
        let time = || seconds(value).map(|time| Some(time).filter(|time| !time.is_zero()));
        match name {
            "move_time" => self.move_time = Some(seconds(value)?),
            "analysis_time" => self.analysis_time = time()?,
            "work" => self.work = Some(count(value)? as u64).filter(|&work| work > 0),
            _ => return unknown_parameter(name, &["move_time", "analysis_time", "work"]),
        }
        done(())
    }

    fn own_parameter(&mut self, request: &Request) -> Answer {
        match &request.arguments[..] {
            [] => Ok(format!(
                "\n[string] move_time {}\n[string] analysis_time {}\n[string] work {}",
                self.move_time.unwrap_or(USUAL_MOVE_TIME).as_secs_f64(),
                self.analysis_time.unwrap_or_default().as_secs_f64(),
                self.work.unwrap_or_default(),
            )),
            [name, value] => self.set(&name.to_lowercase(), value),
            _ => refuse("give the parameter's value too"),
        }
    }

    /// Of Benzene's parameters, only the time limits carry over.
    fn foreign_parameter(&mut self, request: &Request) -> Answer {
        let (name, value) = match &request.arguments[..] {
            [] => return done(()),
            [name, value] => (name.to_lowercase(), value),
            _ => return refuse("give the parameter's value too"),
        };
        let known = parameters::of(&request.name).unwrap_or_default();
        match name.as_str() {
            name if !known.contains(&name) => unknown_parameter(name, &known),
            "timelimit" => self.set("analysis_time", value),
            "max_time" => self.set("move_time", value),
            _ => done(()),
        }
    }
}
