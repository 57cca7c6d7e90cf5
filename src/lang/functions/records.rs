//! Game records, and the text of a region for other programs.

use super::{Call, Evaluated, Function, Topic, Value};
use crate::format::{Position, Replayed, hexboard, hexworld, sgf};
use crate::lang::eval::{Argument, List};
use crate::lang::source::Fault;
use crate::{Colour, GameRecord, JudgedMove, Region, Result, Review};

pub const TOPIC: Topic = Topic {
    title: "Game records",
    functions: &[
        Function {
            name: "hexworld",
            signature: "hexworld(link, [n])",
            summary: "The whole board at the cursor of a HexWorld link, or after n of its moves.",
            details: "The link is only parsed, never opened. The part after `#` is enough. A whole link also stands for its board with no call round it. Swaps, passes and resigning count as moves, and so do those past the cursor of a link in quotes.",
            example: r#"stones(hexworld("https://hexworld.org/board/#5c1,a2:sc3"), blue)"#,
            prints: "[b1]",
            arity: 1..=2,
            run: from_link,
        },
        Function {
            name: "moves",
            signature: "moves(P)",
            summary: "The moves that led to a position from an SGF file or a HexWorld link.",
            details: "Each is the cell as it was played, or one of the strings `\"swap-pieces\"`, `\"swap-sides\"`, `\"pass\"`, `\"resign\"` and `\"forfeit\"`. Set-up stones are no moves. Only the position as it was read knows them.",
            example: "moves(https://hexworld.org/board/#5c1,a2:sc3)",
            prints: r#"[a2, "swap-pieces", c3]"#,
            arity: 1..=1,
            run: |call| {
                let moves = game(&call[0])?.moves().map(|(_, ply)| ply.into());
                Ok(Value::List(List::flat(moves)))
            },
        },
        Function {
            name: "review",
            signature: "review(P, [first])",
            summary: "The verdict on each move that led to a position from a record, from move `first` on.",
            details: "Each item is `[number, player, move, verdict]`. The verdict is `\"winning\"`, `\"blunder\"` or `\"lost\"`, and a blunder has a fifth item, a move that wins. It is undecided unless all those moves are judged, so on a large board give `first`. `hexcgt review` tells as much as it finds in its time.",
            example: "review(https://hexworld.org/board/#2c1,a1a2b1, 2)",
            prints: r#"[[2, blue, a2, "winning"], [3, red, b1, "lost"]]"#,
            arity: 1..=2,
            run: review,
        },
        Function {
            name: "mover",
            signature: "mover(P)",
            summary: "The colour that moves next in a position from an SGF file or a HexWorld link.",
            details: "Only the position as it was read knows this. A region that is made from it, such as by `play`, does not.",
            example: "mover(https://hexworld.org/board/#5c1,c3)",
            prints: "blue",
            arity: 1..=1,
            run: mover,
        },
        Function {
            name: "numbered",
            signature: "numbered(P, [colour, cell…])",
            summary: "P with move numbers as labels, which every picture shows.",
            details: "Alone, P is a position as it was read from an SGF file or a HexWorld link, and its swaps and passes count as moves. With a colour and cells, P is any region: they are played in turn, starting with that colour, and numbered from 1.",
            example: r#"hexboard(numbered(<hexboard size="2x2"/>, blue, a2, b1))"#,
            prints: r#"<hexboard size="2x2" contents="R 2:b1 B 1:a2" added="b1 a2"/>"#,
            arity: 1..=usize::MAX,
            run: numbered,
        },
        Function {
            name: "sgf",
            signature: "sgf(P, [mover])",
            summary: "A whole board as SGF text, with its moves if it knows them.",
            details: "Otherwise, or for another mover than its own, the stones are set-up stones. It says who is to move if that is given, or if `mover(P)` knows it. Labels are kept, and shading is not.",
            example: r#"sgf(<hexboard size="2x3" contents="R b1"/>, blue)"#,
            prints: "(;FF[4]GM[11]CA[UTF-8]SZ[3:2];AB[b1]PL[W])",
            arity: 1..=2,
            run: |call| {
                written(call, sgf::write_with_mover, |replayed| {
                    Ok(sgf::write_replayed(replayed))
                })
            },
        },
        Function {
            name: "link",
            signature: "link(P, [mover])",
            summary: "A whole board as a HexWorld link.",
            details: "It has the moves of P in their order, if P knows them, has no set-up stones, and keeps its mover. Otherwise the stones become moves row by row, with passes where a colour has fewer or the mover needs one. Labels and shading are left out.",
            example: r#"link(<hexboard size="3x3" contents="R b1 b2"/>)"#,
            prints: "https://hexworld.org/board/#3c1,b1:pb2",
            arity: 1..=2,
            run: |call| {
                written(call, hexworld::write_with_mover, |replayed| {
                    hexworld::write_game(&replayed.game)
                })
            },
        },
        Function {
            name: "hexboard",
            signature: "hexboard(P)",
            summary: "A region as a `<hexboard …/>` tag, which reads back as the same region.",
            details: "",
            example: "hexboard(https://hexworld.org/board/#3x2c1,b1)",
            prints: r#"<hexboard size="2x3" contents="R b1"/>"#,
            arity: 1..=1,
            run: |call| {
                let region = call[0].region()?;
                call.ask(|_| region.check_no_wires("a `<hexboard>` tag"))?;
                Ok(Value::Text(hexboard::write(region).into()))
            },
        },
        Function {
            name: "whole",
            signature: "whole(P, [terminal, terminal])",
            summary: "A template as a whole board, which Red wins moving second exactly if the template connects.",
            details: "Blue fills the outside, but for red chains from the two terminals to the top and bottom edges. Blue is to move. The terminals are as for `connects`. The board is square, and may be larger than the diagram, which shifts the coordinates.",
            example: "let B = whole(ziggurat)\nwinner(B, mover(B))",
            prints: "red",
            arity: 1..=3,
            run: whole,
        },
    ],
};

fn from_link(call: &Call) -> Evaluated<Value> {
    let moves = call
        .arguments
        .get(1)
        .map(|moves| moves.count("a move number"))
        .transpose()?;
    let Value::Text(link) = &call[0].value else {
        call[0]
            .region()
            .map_err(|_| call[0].mismatch("a link in quotes"))?;
        let Some(moves) = moves else {
            return Ok(call[0].value.clone());
        };
        let game = game(&call[0])?;
        let then = game
            .after(moves)
            .ok_or_else(|| past_the_end(&call[1], moves, game))?;
        return Ok(Replayed::from(then).into());
    };
    let position = hexworld::replayed_to(link, moves).map_err(|error| {
        let place = &link[error.span];
        let mut fault = Fault::new(call[0].span, error.message).maybe_help(error.help);
        fault.label = (!place.is_empty()).then(|| format!("at `{place}`"));
        fault
    })?;
    Ok(position.into())
}

fn game<'a>(position: &'a Argument) -> Result<&'a GameRecord, Fault> {
    position.region()?;
    let game = match &position.value {
        Value::Region(position) => position.game.as_ref(),
        _ => None,
    };
    game.ok_or_else(|| {
        Fault::new(position.span, "this region does not know its moves")
            .help("only a position as it was read from an SGF file or a link does; for the moves that win a board, write `winning_moves(P, red)`")
    })
}

fn past_the_end(number: &Argument, wanted: usize, game: &GameRecord) -> Fault {
    let last = game.count();
    Fault::new(
        number.span,
        format!("there is no move {wanted}: this position comes after move {last}"),
    )
}

fn review(call: &Call) -> Evaluated<Value> {
    let game = game(&call[0])?;
    let first = call
        .arguments
        .get(1)
        .map(|first| first.count("a move number"))
        .transpose()?;
    if let Some(first) = first.filter(|first| !(1..=game.count()).contains(first)) {
        return Err(past_the_end(&call[1], first, game)
            .help("moves are counted from 1")
            .into());
    }
    let first = first.unwrap_or(1);
    let moves = call.ask(|budget| {
        let mut review = Review::new(game, budget)?.without_lines();
        review.focus(first..=game.count());
        review.run(budget).map(|()| review.moves())
    })?;
    let item = |judged: &JudgedMove| {
        let verdict = Value::Text(judged.verdict.to_string().into());
        let items = [
            judged.number.into(),
            Value::Colour(judged.player),
            judged.ply.into(),
            verdict,
        ];
        Value::List(List::flat(
            items.into_iter().chain(judged.better().map(Value::Cell)),
        ))
    };
    let items = List::new(moves[first - 1..].iter().map(item).collect());
    Ok(Value::List(items.map_err(|limit| {
        Fault::new(call.span, limit.to_string())
    })?))
}

fn mover(call: &Call) -> Evaluated<Value> {
    call[0].region()?;
    let mover = call[0].value.mover().ok_or_else(|| {
        Fault::new(call[0].span, "this region does not say who is to move")
            .help("only a position from an SGF file, a HexWorld link or `whole` does")
    })?;
    Ok(Value::Colour(mover))
}

fn numbered(call: &Call) -> Evaluated<Value> {
    let mut region = call[0].region()?.clone();
    let (mut moves, mut mover) = (Vec::new(), call[0].value.mover());
    if let [_, first, line @ ..] = &call.arguments[..] {
        let mut colour = first.colour()?;
        for argument in line {
            for cell in argument.cells()? {
                let played = region.play(colour, &[cell]);
                region = played.map_err(|error| Fault::from_error(argument.span, &error))?;
                moves.push(Some(cell));
                colour = !colour;
            }
        }
        mover = mover.map(|_| colour);
    } else {
        let help = "only a position as it was read from a record does; or give them: `numbered(P, red, c3, b4)`";
        moves = game(&call[0])
            .map_err(|fault| fault.help(help))?
            .cells_of_moves();
    }
    let region = call.ask(|_| region.numbered(&moves))?;
    Ok(match mover {
        Some(mover) => Position { region, mover }.into(),
        None => region.into(),
    })
}

fn written(
    call: &Call,
    write: fn(&Region, Option<Colour>) -> Result<String>,
    with_moves: fn(&Replayed) -> Result<String>,
) -> Evaluated<Value> {
    let region = call[0].region()?;
    let given = call.arguments.get(1).map(Argument::colour).transpose()?;
    let mover = given.or(call[0].value.mover());
    let replayed = match &call[0].value {
        Value::Region(position) if position.mover == mover => position.replayed(),
        _ => None,
    };
    let text = call.ask(|_| {
        replayed
            .as_ref()
            .map_or_else(|| write(region, mover), with_moves)
    })?;
    Ok(Value::Text(text.into()))
}

fn whole(call: &Call) -> Evaluated<Value> {
    let terminals = crate::lang::eval::terminals(&call.arguments[1..])?;
    let template = call[0].unambiguous_template(&terminals)?;
    let region = call.ask(|_| template.as_square_board(&terminals))?;
    let mover = Colour::Blue;
    Ok(Position { region, mover }.into())
}

/// The move number and the variation that follow the file's name in `call`. Either may be left out.
pub fn moment(call: &Call, most_forks: usize) -> Evaluated<(Option<usize>, Vec<usize>)> {
    let choices = &call.arguments[1..];
    let (moves, variation) = match choices {
        [only] if only.value.as_list().is_some() => (None, Some(only)),
        _ => (choices.first(), choices.get(1)),
    };
    let moves = moves
        .map(|moves| moves.count("a move number"))
        .transpose()?;
    let mut path = Vec::new();
    if let Some(variation) = variation {
        for choice in variation.list()?.iter().take(most_forks) {
            path.push(variation.item(choice).count("a variation")?);
        }
    }
    Ok((moves, path))
}
