//! Whole boards. A cell is `row * columns + column`, counted from zero, so a1 is 0.

use hexcgt::{Budget, Cell, Colour, Engine, Place, Side};

use crate::limits::{HexcgtLimits, budget};
use crate::status::{Failure, HexcgtStatus, bad_input, guarded, null};

/// A whole board, and the tables that last between calls. A cell is `row * columns + column`, from zero.
///
/// Several threads may ask at once, as long as none changes the board.
pub struct HexcgtEngine(Engine);

/// What is on a cell. Red, who is Black in SGF and GTP, joins top to bottom.
#[repr(C)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum HexcgtStone {
    HexcgtEmpty = 0,
    HexcgtRed = 1,
    HexcgtBlue = 2,
}

/// What `hexcgt_inferior` says of a cell.
#[repr(C)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum HexcgtMark {
    /// A stone, or a move that is worth searching.
    HexcgtUnmarked = 0,
    HexcgtCapturedByRed = 1,
    HexcgtCapturedByBlue = 2,
    HexcgtDead = 3,
    HexcgtDominated = 4,
}

/// Who wins, and how.
#[repr(C)]
pub struct HexcgtVerdict {
    /// HEXCGT_RED or HEXCGT_BLUE.
    pub winner: u8,
    /// A cell that wins if the winner is to move, and else -1.
    pub winning_move: i32,
}

/// Who wins, and what the proof took.
#[repr(C)]
pub struct HexcgtProof {
    /// HEXCGT_RED or HEXCGT_BLUE.
    pub winner: u8,
    /// The moves in the main line.
    pub line_length: usize,
    /// The positions that were evaluated for the verdict.
    pub positions: u64,
}

/// The edges, which may stand for a cell at the end of a connection.
#[repr(C)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum HexcgtEdge {
    HexcgtTop = -1,
    HexcgtRight = -2,
    HexcgtBottom = -3,
    HexcgtLeft = -4,
}

/// How two places are joined.
#[repr(C)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum HexcgtLink {
    /// No connection was found. There may still be one.
    HexcgtUnlinked = 0,
    /// The owner joins them moving first.
    HexcgtSemi = 1,
    /// The owner joins them moving second.
    HexcgtFull = 2,
}

const STONES: [(u8, Option<Colour>); 3] = [
    (HexcgtStone::HexcgtEmpty as u8, None),
    (HexcgtStone::HexcgtRed as u8, Some(Colour::Red)),
    (HexcgtStone::HexcgtBlue as u8, Some(Colour::Blue)),
];

fn stone(code: u8) -> Result<Option<Colour>, Failure> {
    let found = STONES.iter().find(|stone| stone.0 == code);
    found
        .map(|stone| stone.1)
        .ok_or_else(|| bad_input(format_args!("{code} is not a stone")))
}

fn colour(code: u8) -> Result<Colour, Failure> {
    stone(code)?.ok_or_else(|| bad_input("a player is HEXCGT_RED or HEXCGT_BLUE"))
}

unsafe fn held<'a>(engine: *const HexcgtEngine) -> Result<&'a Engine, Failure> {
    Ok(&unsafe { engine.as_ref() }.ok_or_else(|| null("engine"))?.0)
}

unsafe fn held_mut<'a>(engine: *mut HexcgtEngine) -> Result<&'a mut Engine, Failure> {
    Ok(&mut unsafe { engine.as_mut() }.ok_or_else(|| null("engine"))?.0)
}

fn cell_at(engine: &Engine, number: i32) -> Result<Cell, Failure> {
    let (columns, cells) = (
        engine.board().columns() as i32,
        engine.stones().len() as i32,
    );
    match (0..cells).contains(&number) {
        true => Ok(Cell::new(
            (number % columns) as i16,
            (number / columns) as i16,
        )),
        false => Err(bad_input(format_args!(
            "{number} is not a cell from 0 to {}",
            cells - 1
        ))),
    }
}

fn place_at(engine: &Engine, number: i32) -> Result<Place, Failure> {
    use HexcgtEdge::*;
    let edges = [HexcgtTop, HexcgtRight, HexcgtBottom, HexcgtLeft].map(|edge| edge as i32);
    match edges.iter().position(|&edge| edge == number) {
        Some(side) => Ok(Place::Edge(Side::ALL[side])),
        None => cell_at(engine, number).map(Place::Cell),
    }
}

fn number_of(engine: &Engine, cell: Cell) -> Result<i32, Failure> {
    Ok(engine.board().place_of(cell)? as i32)
}

fn required<T>(pointer: *mut T, name: &str) -> Result<(), Failure> {
    if pointer.is_null() {
        Err(null(name))
    } else {
        Ok(())
    }
}

fn check_array<T>(engine: &Engine, array: *const T, count: usize) -> Result<(), Failure> {
    let wanted = engine.board().rows() * engine.board().columns();
    if count != wanted {
        return Err(hexcgt::Error::CellCount {
            given: count,
            wanted,
        }
        .into());
    }
    if array.is_null() {
        Err(null("cells"))
    } else {
        Ok(())
    }
}

/// Asks `question`, and writes to each cell that it lists the code of its list, and zero to all others.
unsafe fn mark<const LISTS: usize>(
    engine: *const HexcgtEngine,
    (cells, count): (*mut u8, usize),
    question: impl FnOnce(&Engine) -> Result<[(u8, Vec<Cell>); LISTS], Failure>,
) -> HexcgtStatus {
    guarded(|| {
        let engine = unsafe { held(engine) }?;
        check_array(engine, cells, count)?;
        let lists = question(engine)?;
        unsafe { cells.write_bytes(HexcgtMark::HexcgtUnmarked as u8, count) };
        let marks = unsafe { std::slice::from_raw_parts_mut(cells, count) };
        for (code, list) in lists {
            for cell in list {
                marks[engine.board().place_of(cell)?] = code;
            }
        }
        Ok(())
    })
}

/// Makes an engine with an empty board. Its tables take at most `memory` bytes, or with zero half the machine's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_engine_new(
    rows: usize,
    columns: usize,
    memory: usize,
    engine: *mut *mut HexcgtEngine,
) -> HexcgtStatus {
    guarded(|| {
        required(engine, "engine")?;
        let budget = match memory {
            0 => Budget::default(),
            bytes => Budget::default().with_memory(bytes),
        };
        let made = Box::new(HexcgtEngine(Engine::new(rows, columns, &budget)?));
        unsafe { engine.write(Box::into_raw(made)) };
        Ok(())
    })
}

/// Makes an engine with the same board and moves, which shares the tables. Each may be changed and freed by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_engine_clone(
    engine: *const HexcgtEngine,
    clone: *mut *mut HexcgtEngine,
) -> HexcgtStatus {
    guarded(|| {
        required(clone, "clone")?;
        let made = Box::new(HexcgtEngine(unsafe { held(engine) }?.clone()));
        unsafe { clone.write(Box::into_raw(made)) };
        Ok(())
    })
}

/// Frees an engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_engine_free(engine: *mut HexcgtEngine) {
    if !engine.is_null() {
        drop(unsafe { Box::from_raw(engine) });
    }
}

/// Replaces the board with `cells`, which holds a HexcgtStone for each of its `count` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_set_board(
    engine: *mut HexcgtEngine,
    cells: *const u8,
    count: usize,
) -> HexcgtStatus {
    guarded(|| {
        let engine = unsafe { held_mut(engine) }?;
        check_array(engine, cells, count)?;
        let codes = unsafe { std::slice::from_raw_parts(cells, count) };
        let stones = codes.iter().map(|&code| stone(code));
        Ok(engine.set_board(&stones.collect::<Result<Vec<_>, _>>()?)?)
    })
}

/// Puts a stone of `player` on an empty cell. The colours need not alternate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_play(
    engine: *mut HexcgtEngine,
    player: u8,
    cell: i32,
) -> HexcgtStatus {
    guarded(|| {
        let engine = unsafe { held_mut(engine) }?;
        Ok(engine.play(colour(player)?, cell_at(engine, cell)?)?)
    })
}

/// Takes back the last `hexcgt_play` since the board was set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_undo(engine: *mut HexcgtEngine) -> HexcgtStatus {
    guarded(|| Ok(unsafe { held_mut(engine) }?.undo().map(drop)?))
}

/// Makes searches of this position try the `count` cells of `moves` first, until the board changes. It changes no verdict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_set_order(
    engine: *mut HexcgtEngine,
    moves: *const i32,
    count: usize,
) -> HexcgtStatus {
    guarded(|| {
        let engine = unsafe { held_mut(engine) }?;
        if count > 0 {
            required(moves.cast_mut(), "moves")?;
        }
        let cells = (0..count).map(|index| cell_at(engine, unsafe { moves.add(index).read() }));
        Ok(engine.set_order(&cells.collect::<Result<Vec<_>, _>>()?)?)
    })
}

/// Writes a HexcgtMark for each cell. It makes no search.
///
/// All dead and captured cells may be filled together, the dead ones in any way. If a move then wins, an unmarked one does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_inferior(
    engine: *const HexcgtEngine,
    mover: u8,
    cells: *mut u8,
    count: usize,
) -> HexcgtStatus {
    let question = |engine: &Engine| {
        let inferior = engine.inferior(colour(mover)?);
        let [by_red, by_blue] = inferior.captured;
        Ok([
            (HexcgtMark::HexcgtCapturedByRed as u8, by_red),
            (HexcgtMark::HexcgtCapturedByBlue as u8, by_blue),
            (HexcgtMark::HexcgtDead as u8, inferior.dead),
            (HexcgtMark::HexcgtDominated as u8, inferior.dominated),
        ])
    };
    unsafe { mark(engine, (cells, count), question) }
}

/// Gives the reason for each cell that `hexcgt_inferior` marks HEXCGT_DOMINATED. It makes no search.
///
/// `reversers` gets the reply that leaves the stone dead, or else `dominators` gets a move that is at least as good.
/// All other of their `count` cells get -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_inferior_moves(
    engine: *const HexcgtEngine,
    mover: u8,
    dominators: *mut i32,
    reversers: *mut i32,
    count: usize,
) -> HexcgtStatus {
    guarded(|| {
        let (engine, mover, arrays) = (
            unsafe { held(engine) }?,
            colour(mover)?,
            [dominators, reversers],
        );
        arrays
            .iter()
            .try_for_each(|&array| check_array(engine, array, count))?;
        for array in arrays {
            (0..count).for_each(|place| unsafe { array.add(place).write(-1) });
        }
        for found in engine.inferior_moves(mover) {
            let (place, by) = (
                engine.board().place_of(found.cell)?,
                number_of(engine, found.by)?,
            );
            unsafe {
                arrays[usize::from(found.is_reversible)]
                    .add(place)
                    .write(by)
            };
        }
        Ok(())
    })
}

/// Finds the best virtual connection of `owner` between two places, and writes 1 for the cells of its carrier.
///
/// A place is a HexcgtEdge, a stone of `owner`, or an empty cell, which counts as one. `link` gets a HexcgtLink.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_connection(
    engine: *const HexcgtEngine,
    owner: u8,
    from: i32,
    to: i32,
    limits: *const HexcgtLimits,
    link: *mut u8,
    carrier: *mut u8,
    count: usize,
) -> HexcgtStatus {
    let question = |engine: &Engine| {
        required(link, "link")?;
        let (from, to) = (place_at(engine, from)?, place_at(engine, to)?);
        let found = engine.connections(colour(owner)?, from, to, &unsafe { budget(limits) }?)?;
        let (kind, cells) = match found.into_iter().next() {
            Some(best) if best.is_full => (HexcgtLink::HexcgtFull, best.carrier),
            Some(best) => (HexcgtLink::HexcgtSemi, best.carrier),
            None => (HexcgtLink::HexcgtUnlinked, Vec::new()),
        };
        unsafe { link.write(kind as u8) };
        Ok([(1, cells)])
    };
    unsafe { mark(engine, (carrier, count), question) }
}

/// Writes 1 for the cells outside which virtual connections prove that any move loses, and 0 for the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_mustplay(
    engine: *const HexcgtEngine,
    mover: u8,
    limits: *const HexcgtLimits,
    cells: *mut u8,
    count: usize,
) -> HexcgtStatus {
    let question = |engine: &Engine| {
        Ok([(
            1,
            engine.mustplay(colour(mover)?, &unsafe { budget(limits) }?)?,
        )])
    };
    unsafe { mark(engine, (cells, count), question) }
}

/// Writes 1 for each move that wins, and 0 for the other cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_winning_moves(
    engine: *const HexcgtEngine,
    mover: u8,
    limits: *const HexcgtLimits,
    cells: *mut u8,
    count: usize,
) -> HexcgtStatus {
    let question = |engine: &Engine| {
        Ok([(
            1,
            engine.winning_moves(colour(mover)?, &unsafe { budget(limits) }?)?,
        )])
    };
    unsafe { mark(engine, (cells, count), question) }
}

/// Writes 1 for each move that is proved to win, 2 for each that is proved to lose, 3 for the unknown, and 0 for stones.
///
/// It writes them after HEXCGT_UNDECIDED too. After HEXCGT_OK no move is unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_settle_moves(
    engine: *const HexcgtEngine,
    mover: u8,
    limits: *const HexcgtLimits,
    cells: *mut u8,
    count: usize,
) -> HexcgtStatus {
    let mut stopped = None;
    let question = |engine: &Engine| {
        let moves = engine.settle_moves(colour(mover)?, &unsafe { budget(limits) }?);
        stopped = moves.stopped;
        Ok([(1, moves.winning), (2, moves.losing), (3, moves.unknown)])
    };
    match (unsafe { mark(engine, (cells, count), question) }, stopped) {
        (HexcgtStatus::HexcgtOk, Some(limit)) => guarded(|| Err(hexcgt::Error::from(limit).into())),
        (status, _) => status,
    }
}

/// Finds the winner. After HEXCGT_UNDECIDED, a new call goes on from what this one found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_solve(
    engine: *const HexcgtEngine,
    mover: u8,
    limits: *const HexcgtLimits,
    verdict: *mut HexcgtVerdict,
) -> HexcgtStatus {
    guarded(|| {
        required(verdict, "verdict")?;
        let engine = unsafe { held(engine) }?;
        let solved = engine.solve(colour(mover)?, &unsafe { budget(limits) }?)?;
        let found = HexcgtVerdict {
            winner: STONES[1 + solved.winner as usize].0,
            winning_move: solved
                .winning_move
                .map_or(Ok(-1), |cell| number_of(engine, cell))?,
        };
        unsafe { verdict.write(found) };
        Ok(())
    })
}

/// Finds the winner, and writes 1 in `carrier` for the cells that the winner needs. Both arrays have `count` cells.
///
/// `line` gets the main line: moves in turn, up to the winner's chain unless a limit comes after the verdict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_prove(
    engine: *const HexcgtEngine,
    mover: u8,
    limits: *const HexcgtLimits,
    proof: *mut HexcgtProof,
    carrier: *mut u8,
    line: *mut i32,
    count: usize,
) -> HexcgtStatus {
    let question = |engine: &Engine| {
        required(proof, "proof")?;
        required(line, "line")?;
        let found = engine.prove(colour(mover)?, &unsafe { budget(limits) }?)?;
        for (index, &cell) in found.main_line.iter().enumerate() {
            unsafe { line.add(index).write(number_of(engine, cell)?) };
        }
        let summary = HexcgtProof {
            winner: STONES[1 + found.winner as usize].0,
            line_length: found.main_line.len(),
            positions: found.positions,
        };
        unsafe { proof.write(summary) };
        Ok([(1, found.carrier)])
    };
    unsafe { mark(engine, (carrier, count), question) }
}
