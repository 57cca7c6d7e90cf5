//! The search for edge templates finds what trying every carrier finds.

use std::collections::BTreeSet;

use hexcgt::{Board, Cell, Colour, Region, Side, Spot, Template};

use crate::BUDGET;

/// The empty cells as seen from the stone, or those of the mirror image if they come first.
fn outline(template: &Region) -> BTreeSet<(i16, i16)> {
    let stone = template.stones(Colour::Red)[0];
    let steps = template
        .empty()
        .into_iter()
        .map(|cell| (cell.x - stone.x, cell.y - stone.y));
    let mirrored: BTreeSet<_> = steps.clone().map(|(x, y)| (-x - y, y)).collect();
    mirrored.min(steps.collect())
}

fn found(row: usize, cells: usize) -> Vec<BTreeSet<(i16, i16)>> {
    let templates = Region::edge_templates(row, cells, &BUDGET).unwrap();
    for template in &templates {
        assert!(
            template.minimal(Colour::Red, &[], &BUDGET).unwrap(),
            "{template}"
        );
    }
    templates.iter().map(outline).collect()
}

fn named(name: &str) -> BTreeSet<(i16, i16)> {
    outline(&Template::named(name).unwrap().region())
}

#[test]
fn the_known_templates_of_the_first_rows_are_found() {
    assert_eq!(found(1, 4), [BTreeSet::new()]);
    assert_eq!(found(2, 8), [named("II")]);
    assert_eq!(found(3, 7), []);
    assert_eq!(found(3, 10), [named("ziggurat"), named("III_1_b")]);
}

#[test]
fn no_other_carrier_near_the_stone_is_a_template() {
    let (board, stone) = (Board::new(4, 5, [Side::Bottom]).unwrap(), Cell::new(3, 1));
    let near: Vec<Cell> = board
        .cells()
        .filter(|cell| cell.x + cell.y >= 3 && *cell != stone)
        .collect();
    let mut plain = BTreeSet::new();
    for chosen in 0..1 << near.len() {
        let cells = (0..near.len()).filter(|place| chosen >> place & 1 == 1);
        let spots = cells.map(|place| (near[place], Spot::default()));
        let region = Region::new(board, spots.chain([(stone, Some(Colour::Red).into())])).unwrap();
        if region.empty().len() <= 11
            && region.touches(Side::Bottom)
            && region.minimal(Colour::Red, &[], &BUDGET).unwrap()
        {
            plain.insert(outline(&region));
        }
    }
    assert_eq!(plain, BTreeSet::from_iter(found(3, 11)));
}
