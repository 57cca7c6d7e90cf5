//! How a value comes about, and how it is played.

use crate::algebra::common_poset::CommonPoset;
use crate::algebra::{Game, Outcomes};
use crate::budget::Stopped;
use crate::error::Result;
use crate::game::{Arena, Calculator, Form, Outcome, Rule, StoredGame};
use crate::grid::{Cell, ColdSort, Colour};
use crate::region::Region;
use crate::solve::{Line, Position, values_of};
use crate::tuning::Budget;

/// The options of a value are followed this many moves deep.
const MOST_MOVES_TOLD: usize = 3;
/// Below the top, a position with more options than this is not gone into.
const MOST_OPTIONS_TOLD: usize = 4;

/// The top level of a simplification. All its games use one name for each outcome.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The region, unless a game was explained.
    pub region: Option<Region>,
    /// The canonical form.
    pub value: Game,
    /// The options that the simplifier starts from, Red's first, each in canonical form already.
    pub choices: Vec<Choice>,
    /// What it does with them, in order.
    pub steps: Vec<Step>,
    /// The options of the value. Each is followed by its own options, if they are few and near the top.
    pub plays: Vec<Play>,
}

/// The value of one or more moves.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The player.
    pub colour: Colour,
    /// In a region, the moves that lead to this value.
    pub cells: Vec<Cell>,
    /// The value.
    pub value: Game,
}

/// One use of a rule of simplification.
#[derive(Clone, Debug)]
pub struct Step {
    /// The player whose option it is.
    pub colour: Colour,
    /// The option.
    pub option: Game,
    /// What becomes of it.
    pub rule: Rule<Game>,
}

/// An option within a value, and how to reach it.
#[derive(Clone, Debug)]
pub struct Play {
    /// 0 for an option of the value, 1 for an option of such an option, and so on.
    pub depth: usize,
    /// The player whose option it is.
    pub colour: Colour,
    /// In a region, the player's move. An option that came through a reversal goes on with the players in turn.
    pub line: Vec<Cell>,
    /// The option.
    pub value: Game,
}

pub(crate) fn explain_game(game: &Game, budget: &Budget) -> Result<Explanation> {
    let (poset, numbers) = CommonPoset::of_games(&[game], budget)?;
    let arena = Arena::new();
    let mut games = budget.calculator(&arena, poset.order());
    let nodes = games.import(&game.dag, &numbers[0], Calculator::simplified)?;
    let mut named = Named {
        games,
        outcomes: &game.outcomes,
        numbers: &numbers[0],
    };
    let value = nodes[nodes.len() - 1];

    let (mut choices, mut log) = (Vec::new(), Vec::new());
    if let Some(Form::Options(sides)) = game.forms().last() {
        let sides = sides
            .each_ref()
            .map(|side| Vec::from_iter(side.iter().map(|&option| nodes[option])));
        for (colour, side) in Colour::BOTH.into_iter().zip(&sides) {
            for (index, option) in side.iter().enumerate() {
                if !side[..index].contains(option) {
                    choices.push(Choice {
                        colour,
                        cells: Vec::new(),
                        value: named.game(option)?,
                    });
                }
            }
        }
        named
            .games
            .simplified_aloud(sides, &mut |player, option, rule| {
                log.push((player, option, rule))
            })?;
    }
    let mut steps = Vec::new();
    for (player, option, rule) in log {
        steps.push(Step {
            colour: Colour::BOTH[player as usize],
            option: named.game(option)?,
            rule: match rule {
                Rule::Dominated(rival) => Rule::Dominated(named.game(rival)?),
                Rule::Reversible(reply) => Rule::Reversible(named.game(reply)?),
                Rule::Passing => Rule::Passing,
            },
        });
    }
    let mut plays = Vec::new();
    for (depth, colour, line, option) in told(value, &[], 0, &mut |_, _, _, _| Ok(Vec::new()))? {
        plays.push(Play {
            depth,
            colour,
            line,
            value: named.game(option)?,
        });
    }
    Ok(Explanation {
        region: None,
        value: named.game(value)?,
        choices,
        steps,
        plays,
    })
}

pub(crate) fn explain_region(region: &Region, budget: &Budget) -> Result<Explanation> {
    let position = Position::new(region, budget);
    let (moves, lines, dags) = position.explore(budget, |explorer| {
        let value = explorer.valuer.value_after(&[])?;
        let (mut moves, mut sides) = (Vec::new(), [Vec::new(), Vec::new()]);
        for colour in Colour::BOTH {
            for (cell, option) in explorer.moves(&[], colour)? {
                moves.push((colour, cell));
                sides[colour as usize].push(option);
            }
        }
        let plays = told(value, &[], 0, &mut |start, value, mover, option| {
            explorer.line_to(start, value, mover, option)
        })?;
        let games = explorer.valuer.games();
        let start = if moves.is_empty() {
            value
        } else {
            games.unsimplified(sides.clone())?
        };
        let nodes = [start]
            .into_iter()
            .chain(sides.concat())
            .chain(plays.iter().map(|play| play.3));
        let dags = nodes
            .map(|node| games.export(node))
            .collect::<Result<Vec<_>, _>>()?;
        let lines = plays
            .into_iter()
            .map(|(depth, colour, line, _)| (depth, colour, line));
        Ok((moves, Vec::from_iter(lines), dags))
    })?;
    let mut games = values_of(&position, dags, budget)?;

    // The steps are taken again in a store of their own, so that their order does not depend on threads.
    let start = Game {
        is_canonical: false,
        ..games.remove(0)
    };
    let mut explanation = explain_game(&start, budget)?;
    let mut games = games.into_iter();
    for ((colour, cell), value) in moves.into_iter().zip(&mut games) {
        let fits = |choice: &&mut Choice| choice.colour == colour && choice.value.reads_as(&value);
        if let Some(choice) = explanation.choices.iter_mut().find(fits) {
            choice.cells.push(cell);
        }
    }
    explanation
        .choices
        .cold_sort_by_key(|choice| (choice.colour as usize, choice.cells.first().copied()));
    let play = |((depth, colour, line), value)| Play {
        depth,
        colour,
        line,
        value,
    };
    explanation.plays = lines.into_iter().zip(games).map(play).collect();
    explanation.region = Some(region.clone());
    Ok(explanation)
}

/// A store whose games come out with the names of the game that went in.
struct Named<'a, 's> {
    games: Calculator<'s>,
    outcomes: &'a Outcomes,
    numbers: &'a [Outcome],
}

impl Named<'_, '_> {
    fn game(&mut self, value: &StoredGame) -> Result<Game, Stopped> {
        Ok(self
            .outcomes
            .value(&self.games.export(value)?, self.numbers))
    }
}

/// A [`Play`] within a store.
type Told<'s> = (usize, Colour, Vec<Cell>, &'s StoredGame<'s>);

/// The options of `value` that are worth telling, each before its own. `start` is the line that led to `value`.
fn told<'s>(
    value: &'s StoredGame<'s>,
    start: &Line,
    depth: usize,
    line_to: &mut impl FnMut(
        &Line,
        &'s StoredGame<'s>,
        Colour,
        &'s StoredGame<'s>,
    ) -> Result<Vec<(Colour, Cell)>, Stopped>,
) -> Result<Vec<Told<'s>>, Stopped> {
    let sides = Colour::BOTH.map(|colour| value.options(colour.player()));
    let mut plays = Vec::new();
    if depth == MOST_MOVES_TOLD || depth > 0 && sides[0].len() + sides[1].len() > MOST_OPTIONS_TOLD
    {
        return Ok(plays);
    }
    for (colour, options) in Colour::BOTH.into_iter().zip(sides) {
        let mut found = Vec::new();
        for &option in options {
            let line = line_to(start, value, colour, option)?;
            found.push((
                Vec::from_iter(line.iter().map(|played| played.1)),
                line,
                option,
            ));
        }
        found.cold_sort_by(|one, other| one.0.cmp(&other.0));
        for (cells, line, option) in found {
            plays.push((depth, colour, cells, option));
            plays.extend(told(option, &[start, &line].concat(), depth + 1, line_to)?);
        }
    }
    Ok(plays)
}
