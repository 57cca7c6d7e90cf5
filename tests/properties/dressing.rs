//! A template as a whole board.

use hexcgt::{Colour, Error, Region, Side, Template, Terminal};

use super::{BUDGET, for_each_seed, generate};

#[test]
fn red_wins_the_whole_board_exactly_if_the_template_connects() {
    let mut verdicts = [0, 0];
    for_each_seed(300, |rng| {
        let (size, edges) = (rng.usize(3..=12), generate::any_edges(rng));
        let mut sketch = generate::patch(rng, size, &edges);
        for stone in sketch.cells.values_mut() {
            *stone = rng.bool().then(|| generate::stone(rng)).flatten();
            *stone = stone.or((rng.u8(..5) == 0).then_some(Colour::Red));
        }
        let region = sketch.region();
        let mut stones = region.stones(Colour::Red);
        rng.shuffle(&mut stones);
        let mut terminals: Vec<Terminal> = stones
            .chunks(rng.usize(1..=2))
            .map(|cells| cells.to_vec().into())
            .collect();
        let edges = [Side::Top, Side::Bottom]
            .into_iter()
            .filter(|&side| region.touches(side));
        terminals.extend(edges.map(Terminal::from));
        terminals.extend(
            region
                .empty()
                .into_iter()
                .filter(|_| rng.u8(..4) == 0)
                .map(Terminal::from),
        );
        let region = match stones.get(..2).filter(|_| rng.u8(..4) == 0) {
            Some(wire) => {
                terminals.push(wire[1].into());
                region.walled_with(&[wire.to_vec().into()]).unwrap()
            }
            None => region,
        };
        rng.shuffle(&mut terminals);
        terminals.truncate(rng.choice([0, 2, 2, 2, 3]).unwrap());
        let dress = if rng.bool() {
            Region::as_whole_board
        } else {
            Region::as_square_board
        };
        match dress(&region, &terminals) {
            Ok(board) => {
                let connects = region.connects(Colour::Red, &terminals, &BUDGET).unwrap();
                let winner = board.winner(Colour::Blue, &BUDGET).unwrap();
                assert_eq!(
                    winner == Colour::Red,
                    connects,
                    "{region}\n{terminals:?}\n{board}"
                );
                assert_eq!(board.empty().len(), region.empty().len());
                verdicts[usize::from(connects)] += 1;
            }
            Err(Error::CannotWrite { .. } | Error::TooFewTerminals(_)) => {}
            Err(error) => panic!("{error} in {region}"),
        }
    });
    assert!(verdicts.iter().all(|&count| count > 25), "{verdicts:?}");
}

#[test]
fn the_board_of_a_template_is_lost_with_any_cell_less() {
    for name in ["bridge", "II", "ziggurat"] {
        let template = Template::named(name).unwrap().region();
        let board = template.as_whole_board(&[]).unwrap();
        assert_eq!(board.winner(Colour::Blue, &BUDGET), Ok(Colour::Red));
        for cell in board.empty() {
            let less = board.play(Colour::Blue, &[cell]).unwrap();
            assert_eq!(less.winner(Colour::Blue, &BUDGET), Ok(Colour::Blue));
        }
    }
}
