//! Regions from the files of other programs.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::{Call, Evaluated, Function, Topic, Value};
use crate::Region;
use crate::format::{SyntaxError, counted, hdg, sgf, wiki_page};
use crate::lang::eval::List;
use crate::lang::source::{Fault, File, has_ending, lookalikes, zero_bytes};

pub const TOPIC: Topic = Topic {
    title: "Files",
    functions: &[Function {
        name: "load",
        signature: "load(file, [number], [variation])",
        summary: "The position in a game record, or the list of diagrams in a file of templates or a saved wiki page.",
        details: "The ending tells the format: `.sgf` or `.hsgf` for a record, `.hdg` for HexProver's templates, and `.wiki`, `.txt`, `.html` or `.xml` for a page. A `.txt` file may hold records instead. The number picks one diagram, counted from 1, or the position after so many moves. The variation is a list of the branches to take at the forks, counted from 1. A file of several games gives a list. A bad diagram or game keeps its place in the list, and whatever uses it is undecided. The path is relative to the script.",
        example: r#"[count(load("examples/templates.hdg")), connects(load("examples/templates.hdg", 2))]"#,
        prints: "[3, true]",
        arity: 1..=3,
        run: load,
    }],
};

/// A few bytes can describe a large board, so the size of a file does not bound its diagrams.
pub const MOST_CELLS: usize = 1_000_000;

type Reader = fn(&Call, &Arc<File>) -> Evaluated<Value>;

const READERS: &[(&[&str], Reader)] = &[
    (&["sgf", "hsgf"], record),
    (&["hdg"], templates),
    (
        &["wiki", "wikitext", "mediawiki", "html", "htm", "xml"],
        page,
    ),
    (&["txt"], |call, file| {
        match sgf::holds_games(file.text.as_bytes()) {
            true => record(call, file),
            false => page(call, file),
        }
    }),
];

fn load(call: &Call) -> Evaluated<Value> {
    let Value::Text(name) = &call[0].value else {
        let fault = call[0].mismatch("the name of a file");
        return Err(fault
            .help("write it in quotes: `load(\"game.sgf\")`")
            .into());
    };
    let fits = |endings: &[&str]| endings.iter().any(|ending| has_ending(name, ending));
    let Some((_, reader)) = READERS.iter().find(|(endings, _)| fits(endings)) else {
        return Err(unknown_ending(call, name).into());
    };
    let script = &call.evaluator.task.file;
    let file = script.load(name).map_err(|error| {
        let path = script.folder.join(&**name);
        let message = format!("cannot read {}: {error}", path.display());
        let is_missing = error.kind() == std::io::ErrorKind::NotFound;
        Fault::new(call[0].span, message)
            .maybe_help(is_missing.then_some("a path is relative to the script that holds it"))
    })?;
    reader(call, &Arc::new(file))
}

fn unknown_ending(call: &Call, name: &str) -> Fault {
    let endings: Vec<&str> = READERS.iter().flat_map(|row| row.0).copied().collect();
    let help = match has_ending(name, "cgt") {
        true => format!("a script is run with `include \"{name}\"`"),
        false => format!("the endings are .{}", endings.join(", .")),
    };
    let message = format!("the ending of `{name}` does not tell its format");
    Fault::new(call[0].span, message).help(help)
}

/// The mistake at its place in the loaded file.
fn in_file(call: &Call, file: &Arc<File>, error: SyntaxError) -> Fault {
    let script = &call.evaluator.task.file;
    let caller = format!("loaded at {}:{}", script.name, script.line(call.span));
    Fault::in_diagram(0, error).in_body(file, caller)
}

/// The position of an SGF file, or a list with one for each game if it has several.
fn record(call: &Call, file: &Arc<File>) -> Evaluated<Value> {
    let (moves, variation) = super::records::moment(call, file.text.len())?;
    let position = |game: Result<sgf::Record, _>| Ok(game?.replayed(moves, &variation)?.into());
    let games = sgf::games(&file.text).map(position).map(Ok);
    let positions = items(call, file, "game", "split the file", games)?;
    Ok(match &positions[..] {
        [] => position(sgf::read(&file.text)).map_err(|error| in_file(call, file, error))?,
        [only] => only.clone(),
        _ => Value::List(List::flat(positions)),
    })
}

fn templates(call: &Call, file: &Arc<File>) -> Evaluated<Value> {
    let entries = hdg::entries(&file.text);
    let read = |index: usize, _: &dyn Fn() -> bool| Some(entries.get(index)?.region(&file.text));
    diagrams(call, file, entries.len(), read)
}

fn page(call: &Call, file: &Arc<File>) -> Evaluated<Value> {
    let page = wiki_page::Page::new(&file.text);
    if page.count() == 0 {
        let message = format!("{} has no `<hexboard>` or `<hex>` tag", file.name);
        let help = "save the page's wikitext or its edit page, since the page as it is shown has only pictures";
        let help = zero_bytes(&file.text).unwrap_or(help);
        return Err(Fault::new(call[0].span, message).help(help).into());
    }
    diagrams(call, file, page.count(), |index, goes_on| {
        page.region_while(index, goes_on)
    })
}

/// All `count` diagrams of a file, or the one that the call asks for.
fn diagrams(
    call: &Call,
    file: &Arc<File>,
    count: usize,
    read: impl Fn(usize, &dyn Fn() -> bool) -> Option<Result<Region, SyntaxError>>,
) -> Evaluated<Value> {
    let read =
        |index| (call.evaluator).read_within_limits(call.span, |goes_on| read(index, goes_on));
    let located = |error| in_file(call, file, error);
    let holds = format!("{} has {}", file.name, counted(count, "diagram"));
    if let Some(extra) = call.arguments.get(2) {
        return Err(Fault::new(extra.span, "only a game record has variations").into());
    }
    if let Some(number) = call.arguments.get(1) {
        let index = (number.integer("`load`")? - 1_u8).to_usize();
        let missing = || Fault::new(number.span, holds).help("diagrams are counted from 1");
        let region = index.map(read).transpose()?.flatten().ok_or_else(missing)?;
        return Ok(region.map_err(located)?.into());
    }
    if count == 0 {
        return Err(Fault::new(call[0].span, holds).into());
    }
    let regions = (0..).map_while(|index| read(index).transpose());
    let regions = regions.map(|region| Ok(region?.map(Value::from)));
    let cure = "load one at a time, by its number";
    Ok(Value::List(List::flat(items(
        call, file, "diagram", cure, regions,
    )?)))
}

/// All diagrams or games of a file. A bad one keeps its place, unless none is good.
fn items(
    call: &Call,
    file: &Arc<File>,
    noun: &str,
    if_too_many: &str,
    read: impl Iterator<Item = Evaluated<Result<Value, SyntaxError>>>,
) -> Evaluated<Vec<Value>> {
    let (mut items, mut size, mut first_error) = (Vec::new(), 0, None);
    for (item, number) in read.zip(1_usize..) {
        let item = item?;
        call.ask(|budget| Ok(budget.check()?))?;
        let item = item.unwrap_or_else(|error| {
            let (name, line) = (&file.name, file.line(&error.span));
            let mut why = format!("{noun} {number} cannot be read: {name}:{line}: {error}");
            let help = lookalikes::help(&file.text, &error.span, error.help.clone());
            why.extend(help.iter().flat_map(|help| ["; ", help]));
            first_error.get_or_insert(error);
            Value::Unreadable(why.into())
        });
        size += match &item {
            Value::Region(position) => {
                let changes = position
                    .game
                    .as_ref()
                    .map_or(0, |game| game.changes().len());
                position.region.spots().count().max(changes)
            }
            _ => 1,
        };
        if size > MOST_CELLS {
            let message = format!(
                "the {noun}s of {} have more than {MOST_CELLS} cells in all",
                file.name
            );
            return Err(Fault::new(call[0].span, message).help(if_too_many).into());
        }
        items.push(item);
    }
    let is_bad = |item: &Value| matches!(item, Value::Unreadable(_));
    match first_error.filter(|_| items.iter().all(is_bad)) {
        Some(error) => Err(in_file(call, file, error).into()),
        None => Ok(items),
    }
}
