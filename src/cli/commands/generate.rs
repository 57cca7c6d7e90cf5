//! `generate`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use hexcgt::format::{hexboard, hexworld, sgf};
use hexcgt::lang::Settings;
use hexcgt::{
    Cell, Colour, Difficulty, Error, Generated, Generator, Product, Recipe, Result, Side, Solution,
};
use serde_json::json;

use crate::cli::report::progress::Progress;
use crate::cli::report::{note, watch};
use crate::cli::streams::status::Status;
use crate::cli::streams::{errors, output};

#[derive(Args)]
pub struct Request {
    /// What to make
    #[arg(value_enum, ignore_case = true, default_value = "open")]
    kind: Kind,
    /// How many to make, all different
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The same seed gives the same output on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The empty cells [default: 8; in a puzzle, the rest of the board]
    #[arg(long, value_name = "N")]
    empty: Option<usize>,
    /// The blue stones, not counting a ring [default: 2; in a puzzle, as in a game]
    #[arg(long, value_name = "N")]
    obstacles: Option<usize>,
    /// The red stones [default: 3; in a puzzle, a sixth of the board]
    #[arg(long, value_name = "N")]
    goals: Option<usize>,
    /// The board, as in 7 or 5x8 [default: cut to fit; for a puzzle, 6x6]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Grow the region along this edge
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = side())]
    edge: Option<Side>,
    /// The cell that stays empty [default: the middle of the edge or the board; in a puzzle, any]
    #[arg(long, value_name = "CELL")]
    start: Option<Cell>,
    /// How to write each one; sgf and link are for puzzles
    #[arg(long, value_enum, ignore_case = true, default_value = "script")]
    format: Form,
    #[command(flatten)]
    difficulty: DifficultyOptions,
}

#[derive(Args)]
struct DifficultyOptions {
    /// Put at least N obstacles next to each goal
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        help_heading = "Difficulty"
    )]
    guards: usize,
    /// Keep the goals at least N steps apart
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        help_heading = "Difficulty"
    )]
    spacing: usize,
    /// Put no stone within N steps of the start
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        help_heading = "Difficulty"
    )]
    clear: usize,
    /// The obstacles for each goal, such as 1.5
    #[arg(long, value_name = "X", value_parser = ratio, conflicts_with = "obstacles", help_heading = "Difficulty")]
    ratio: Option<f64>,
    /// The player to move [default: blue if red has more stones, else red]
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = colour(), help_heading = "Puzzles")]
    mover: Option<Colour>,
    /// Each player is at least N stones short of a chain [default: 2]
    #[arg(long, value_name = "N", help_heading = "Puzzles")]
    distance: Option<usize>,
    /// At least N moves are not refuted by virtual connections alone
    #[arg(long, value_name = "N", help_heading = "Puzzles")]
    mustplay: Option<usize>,
    /// The solution is not the engine's first guess
    #[arg(long, help_heading = "Puzzles")]
    surprising: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Regions with an empty cell next to the outside
    Open,
    /// Regions in a ring of stones, with the goals as terminals
    Enclosed,
    /// Whole boards that exactly one move wins
    #[value(alias = "puzzles")]
    Puzzle,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Form {
    Script,
    Tag,
    Sgf,
    Link,
}

pub fn run(request: &Request, is_json: bool, settings: &Settings) -> Status {
    if let Some(option) = request.misplaced_option() {
        return errors::with_help(
            &format!("{option} is only for puzzles"),
            "leave it out, or write `hexcgt generate puzzle`",
        );
    }
    let progress = watch(&settings.budget);
    let made = request.recipe().and_then(|recipe| {
        let mut generator = Generator::new(&recipe, request.seed)?;
        let mut has_warned = false;
        for number in 1..=request.count {
            let budget = settings.for_one_question();
            progress.start(format!("number {number} of {}", request.count), &budget);
            let generated = generator.generate(&budget)?;
            progress.clear();
            let text = request.written(&generated, number, is_json)?;
            output::result(&text);
            if !has_warned
                && let Some(caution) =
                    hexboard::caution(&text).or_else(|| sgf::caution(&text).map(String::from))
            {
                note(caution);
                has_warned = true;
            }
        }
        Ok(())
    });
    made.map_or_else(|error| failure(&error, &progress), |()| Status::Success)
}

pub fn failure(error: &Error, progress: &Progress) -> Status {
    progress.clear();
    if error.is_undecided() {
        output::remark(format_args!("undecided: {error}"));
        return Status::Undecided;
    }
    match error.help() {
        Some(help) => errors::with_help(&error.to_string(), &help),
        None => errors::plain(&error.to_string()),
    }
}

impl Request {
    fn misplaced_option(&self) -> Option<&'static str> {
        let given = [
            ("--mover", self.difficulty.mover.is_some()),
            ("--distance", self.difficulty.distance.is_some()),
            ("--mustplay", self.difficulty.mustplay.is_some()),
            ("--surprising", self.difficulty.surprising),
            ("--format sgf", self.format == Form::Sgf),
            ("--format link", self.format == Form::Link),
        ];
        let is_misplaced = |&(_, is_given): &(_, bool)| is_given && self.kind != Kind::Puzzle;
        given.into_iter().find(is_misplaced).map(|(name, _)| name)
    }

    fn recipe(&self) -> Result<Recipe> {
        let difficulty = &self.difficulty;
        let mut recipe = Recipe {
            product: match self.kind {
                Kind::Open => Product::Open,
                Kind::Enclosed => Product::Enclosed,
                Kind::Puzzle => Product::Puzzle(Difficulty {
                    mover: difficulty.mover,
                    distance: difficulty
                        .distance
                        .unwrap_or(Difficulty::default().distance),
                    mustplay: difficulty.mustplay.unwrap_or_default(),
                    surprising: difficulty.surprising,
                }),
            },
            empty: self.empty,
            obstacles: self.obstacles,
            goals: self.goals,
            size: self.size,
            edge: self.edge,
            start: self.start,
            guards: difficulty.guards,
            spacing: difficulty.spacing,
            clear: difficulty.clear,
        };
        if let Some(ratio) = difficulty.ratio {
            recipe.set_ratio(ratio)?;
        }
        Ok(recipe)
    }

    fn written(&self, generated: &Generated, number: u32, is_json: bool) -> Result<String> {
        let region = &generated.region;
        let mover = generated.solution.map(|solution| solution.mover);
        match self.format {
            _ if is_json => self.object(generated, number),
            Form::Script => Ok(script(generated, number)),
            Form::Tag => Ok(hexboard::write(region)),
            Form::Sgf => sgf::write_with_mover(region, mover),
            Form::Link => hexworld::write_with_mover(region, mover),
        }
    }

    fn object(&self, generated: &Generated, number: u32) -> Result<String> {
        let region = &generated.region;
        let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>();
        let mut object = json!({
            "number": number,
            "seed": self.seed,
            "region": hexboard::write(region),
            "start": generated.start.to_string(),
            "empty": names(&region.empty()),
            "obstacles": names(&generated.obstacles),
            "goals": names(&region.stones(Colour::Red)),
        });
        if let Some(Solution { mover, cell }) = generated.solution {
            object["mover"] = mover.to_string().into();
            object["solution"] = cell.to_string().into();
            object["sgf"] = sgf::write_with_mover(region, Some(mover))?.into();
            object["link"] = hexworld::write_with_mover(region, Some(mover))?.into();
        }
        Ok(object.to_string())
    }
}

/// A picture and a claim about it, so that `check` has something to confirm.
fn script(generated: &Generated, number: u32) -> String {
    let (name, region) = (format!("P{number}"), &generated.region);
    let claim = match generated.solution {
        Some(Solution { mover, cell }) => format!("winning_moves({name}, {mover}) == [{cell}]"),
        None => {
            let chamber = format!("chamber({name}, {name}.s)");
            let [empty, goals] = [region.empty(), region.stones(Colour::Red)].map(|of| of.len());
            format!(
                "count(empty({chamber})) == {empty} and count(stones({chamber}, red)) == {goals}"
            )
        }
    };
    let gap = if number == 1 { "" } else { "\n" };
    format!("{gap}let {name} = {region}\nassert {claim}")
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let [rows, columns] = [rows, columns].map(|part| part.trim().parse().ok());
    rows.zip(columns).ok_or("give a size such as 7 or 5x8")
}

fn ratio(text: &str) -> Result<f64, &'static str> {
    let ratio = text.parse().ok();
    (ratio.filter(|ratio: &f64| ratio.is_finite() && *ratio >= 0.0))
        .ok_or("give a number such as 2 or 0.5")
}

fn side() -> impl TypedValueParser<Value = Side> {
    one_of(["top", "right", "bottom", "left"], Side::ALL)
}

fn colour() -> impl TypedValueParser<Value = Colour> {
    one_of(["red", "blue"], [Colour::Red, Colour::Blue])
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    names: [&'static str; N],
    values: [T; N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(move |given| {
        let place = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(&given));
        place
            .map(|place| values[place])
            .ok_or("there is no such value")
    })
}
