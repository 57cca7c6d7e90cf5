//! Cutting a region apart and gluing its parts' values gives the region's own value.

use std::cmp::Ordering::Equal;

use fastrand::Rng;
use hexcgt::{
    Atom, Board, Colour, Error, Game, Kind, Operand, Place, Poset, Region, Side, Spot, compare,
    glue,
};

use crate::samples::for_each_layout;
use crate::samples::layouts::Layout;
use crate::{BUDGET, Clue, decided, for_each_seed};

fn plain_value(region: &Region) -> Game {
    region.value(&BUDGET.clone().with_plain(true)).unwrap()
}

for_each_layout!(the_parts_make_the_whole);
fn the_parts_make_the_whole(layout: Layout) {
    for_each_seed(12, |rng| {
        let region = layout.region(rng, layout.small()).region();
        let (_clue, split) = (Clue(&region), region.split(&BUDGET).unwrap());
        assert_eq!(split.value.to_string(), plain_value(&region).to_string());
        let mut cells: Vec<_> = split
            .parts
            .iter()
            .flat_map(|part| part.region.empty())
            .collect();
        cells.sort();
        assert_eq!(cells, split.filled.empty());
    });
}

#[test]
fn gluing_the_values_of_a_split_gives_the_value() {
    let nothing = Game::atom(Atom::Bottom, &Poset::default()).unwrap();
    let mut with_several_parts = 0;
    for_each_seed(60, |rng| {
        let mut region = chambers(rng, 7, Side::ALL.to_vec());
        if rng.bool() {
            let stones = region.stones(Colour::Red);
            let marked = rng.choice(stones).map(|cell| {
                let label = Some("↑".into());
                (
                    cell,
                    Spot {
                        label,
                        ..Some(Colour::Red).into()
                    },
                )
            });
            let spots = region.spots().map(|(cell, spot)| (cell, spot.clone()));
            region = Region::new(region.board(), spots.chain(marked))
                .unwrap()
                .walled();
        }
        let (_clue, split) = (Clue(&region), region.split(&BUDGET).unwrap());
        let terminals = split.terminals.as_ref().unwrap();

        with_several_parts += usize::from(split.parts.len() > 1);
        for by_value in [true, false] {
            let mut pieces: Vec<(Operand, &[Place])> = Vec::new();
            for part in &split.parts {
                let piece = if by_value {
                    (&part.value).into()
                } else {
                    (&part.region).into()
                };
                pieces.push((piece, &part.junctions));
            }
            pieces.extend(
                terminals
                    .chunks(1)
                    .map(|terminal| ((&nothing).into(), terminal)),
            );
            match glue(&pieces, terminals, &BUDGET) {
                // A terminal of a walled region may lie inside it.
                Err(Error::NotPlanar) => {}
                glued => {
                    let value = region.value(&BUDGET).unwrap();
                    assert_eq!(
                        compare(&glued.unwrap(), &value, &BUDGET).unwrap(),
                        Some(Equal)
                    );
                }
            }
        }
    });
    assert!(with_several_parts > 20, "{with_several_parts}");
}

#[test]
fn the_parts_of_an_open_region_make_the_whole() {
    let mut with_several_parts = 0;
    for_each_seed(40, |rng| {
        let edges = crate::generate::any_edges(rng);
        let mut region = chambers(rng, 5, edges);
        while region.empty().len() > 6 {
            let cell = rng.choice(region.empty()).unwrap();
            region = region.play(crate::generate::colour(rng), &[cell]).unwrap();
        }
        let (_clue, split) = (Clue(&region), region.split(&BUDGET).unwrap());
        with_several_parts += usize::from(split.parts.len() > 1);
        assert_eq!(split.value.to_string(), plain_value(&region).to_string());
    });
    assert!(with_several_parts > 20, "{with_several_parts}");
}

fn enclosed(rng: &mut Rng) -> Region {
    let regions = std::iter::repeat_with(|| Layout::ThreeTerminals.region(rng, 5).region());
    let is_wanted = |region: &Region| {
        region.kind() == Kind::Enclosed && region.terminals().is_some_and(|all| all.len() == 3)
    };
    { regions }.find(is_wanted).unwrap()
}

#[test]
fn a_value_glues_as_its_region_does_or_is_refused() {
    let mut verdicts = [0, 0];
    for_each_seed(60, |rng| {
        let regions = [enclosed(rng), enclosed(rng)];
        let values = regions
            .each_ref()
            .map(|region| region.value(&BUDGET).unwrap());
        let mut names = [[1, 2, 3], [2, 3, 4]];
        names.iter_mut().for_each(|names| rng.shuffle(names));
        let kept = &[1, 4, 2][..rng.usize(2..=3)];
        let glued = |pieces: [Operand; 2]| {
            glue(
                &[(pieces[0], &names[0]), (pieces[1], &names[1])],
                kept,
                &BUDGET,
            )
        };
        let by_regions = glued(regions.each_ref().map(Operand::from)).unwrap();
        let by_values = glued(values.each_ref().map(Operand::from));
        verdicts[usize::from(by_values.is_ok())] += 1;
        if !matches!(by_values, Err(Error::ValueAtEdges(_)))
            && let Some(by_values) = decided(by_values)
        {
            assert_eq!(
                by_values.to_string(),
                by_regions.to_string(),
                "{}{}",
                regions[0],
                regions[1]
            );
        }
    });
    assert!(verdicts[1] > 20, "{verdicts:?}");
}

/// A square that rows and columns of stones divide.
fn chambers(rng: &mut Rng, size: usize, edges: Vec<Side>) -> Region {
    let board = Board::new(size, size, edges).unwrap();
    let spots = board.cells().map(|cell| {
        let is_wall = [cell.x, cell.y].iter().any(|line| [3, 6].contains(line));
        let stone = (is_wall || rng.u8(..6) == 0).then(|| crate::generate::colour(rng));
        (cell, stone.into())
    });
    Region::new(board, spots).unwrap()
}

#[test]
fn a_split_board_has_the_winner_and_the_moves_of_its_template() {
    let mut close = 0;
    for_each_seed(25, |rng| {
        let board = chambers(rng, 10, Side::ALL.to_vec());
        let (_clue, split) = (Clue(&board), board.split(&BUDGET).unwrap());
        let edges = [Side::Top.into(), Side::Bottom.into()];
        // `forces` asks the prover alone.
        let holds = |board: &Region| {
            board
                .forces(Colour::Red, &hexcgt::Goal::Joined(edges.to_vec()), &BUDGET)
                .unwrap()
        };
        assert_eq!(split.value.as_atom() == Some(&Atom::Top), holds(&board));
        if split.value.as_atom().is_none() {
            close += 1;
            let mut winning = board.empty();
            winning.retain(|&cell| holds(&board.play(Colour::Red, &[cell]).unwrap()));
            assert!(winning.contains(&split.best_moves.unwrap()[0].unwrap()));
            assert_eq!(board.winning_moves(Colour::Red, &BUDGET).unwrap(), winning);
        }
    });
    assert!(close > 2, "{close}");
}

/// A cell given to Blue leaves a template that the first player wins, or breaks it.
#[test]
fn templates_side_by_side_connect_as_their_values_say() {
    let template = hexcgt::Template::named("IV_1_d").unwrap().region();
    let (rows, width) = (template.board().rows(), template.board().columns() + 1);
    for_each_seed(6, |rng| {
        let (mut spots, mut stones, mut broken) = (Vec::new(), Vec::new(), 0);
        for place in 0..3 {
            let spoilt = rng.choice(template.empty()).filter(|_| rng.bool());
            broken += usize::from(spoilt.is_some());
            let piece = template.play(Colour::Blue, spoilt.as_slice()).unwrap();
            let shifted =
                |cell: hexcgt::Cell| hexcgt::Cell::new(cell.x + (place * width) as i16, cell.y);
            spots.extend(
                piece
                    .spots()
                    .map(|(cell, spot)| (shifted(cell), spot.clone())),
            );
            stones.push(shifted(piece.stones(Colour::Red)[0]));
        }
        let row = Region::new(Board::new(rows, 3 * width, [Side::Bottom]).unwrap(), spots).unwrap();
        let (_clue, budget) = (
            Clue(&row),
            BUDGET.clone().with_work(5 * hexcgt::Budget::ONE_SECOND),
        );
        assert_eq!(
            row.connects(Colour::Red, &[], &budget).unwrap(),
            broken == 0
        );
        let top = Game::atom(Atom::Top, &Poset::default()).unwrap();
        assert_eq!(
            hexcgt::leq(&top, &row.walled(), &budget).unwrap(),
            broken == 0
        );
        // Blue can stop only one of two stones that each need a move.
        let to_the_edge =
            |&stone: &hexcgt::Cell| hexcgt::Goal::Joined(vec![stone.into(), Side::Bottom.into()]);
        let any = hexcgt::Goal::Any(stones.iter().map(to_the_edge).collect());
        assert!(row.forces(Colour::Red, &any, &budget).unwrap());
    });
}
