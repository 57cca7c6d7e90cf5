//! HexProver's files, and the terminals that they bring.

use hexcgt::format::hdg;
use hexcgt::{Budget, Colour, Error};

use super::*;

fn diagram(text: &str) -> Region {
    hdg::read(text).expect(text).remove(0)
}

fn terminals(region: &Region) -> Vec<String> {
    let terminals = region.terminals().unwrap();
    terminals.iter().map(ToString::to_string).collect()
}

#[test]
fn rows_are_placed_by_how_their_symbols_interleave() {
    let expected = region(
        r#"<hexboard size="3x4" edges="bottom" visible="c1 d1 b2 d2 a3--d3"
            contents="R ↑:c1 d2" terminals="c1, bottom"/>"#,
    );
    for text in [
        "     A   .\n   .   X   O\n .   .   .   .\n---------------\n",
        "  A .\r\n . X O ; a remark\r\n. . . .\r\n---",
        "\u{feff}\n    A  .\n  .   X  O\n.   .   .   .\n - - -",
    ] {
        assert_eq!(diagram(text), expected, "{text}");
    }
}

#[test]
fn all_stones_of_a_letter_are_one_terminal_with_their_edge() {
    let wired = diagram(" A   X   A\n   .   .\n  -------");
    assert_eq!(terminals(&wired), ["a1 c1", "bottom"]);
    assert!(wired.has_wires());
    assert_eq!(
        wired.connects(Colour::Red, &[], &Budget::default()),
        Ok(true)
    );
    let refusal = wired.check_no_wires("SGF").unwrap_err();
    assert!(matches!(refusal, Error::Wired { .. }), "{refusal}");
    assert!(!wired.without(&[cell("a1")]).unwrap().has_wires());

    let at_edges = diagram("---\n. .\n . A\n  V .\n   . V\n   ---");
    assert_eq!(terminals(&at_edges), ["top b2", "bottom a3 b4"]);
    assert_eq!(region(&at_edges.to_string()), at_edges);

    let one_group = diagram("A O A\n . .\n ---");
    assert_eq!(terminals(&one_group), ["a1 c1", "bottom"]);
    assert!(!one_group.has_wires());
}

#[test]
fn a_plain_stone_is_no_terminal() {
    let between_edges = diagram("---\n. .\n O .\n ---");
    assert_eq!(terminals(&between_edges), ["top", "bottom"]);
    assert_eq!(region(&between_edges.to_string()), between_edges);
}

#[test]
fn a_diagram_is_named_by_the_nearest_comment() {
    let file = "A V\n\nA V\n; below\n\n; Credits\n\n; A heading:\n\nA V\n; (thanks)\n\nA V\n\
                ; between\n; more\nA V\n\nA V ; beside";
    let names: Vec<String> = hdg::entries(file).into_iter().map(|it| it.name).collect();
    assert_eq!(
        names.join("|"),
        "diagram 1|below|A heading|A heading (2)|between|beside"
    );
}

#[test]
fn mistakes_are_refused_at_their_place_in_the_file() {
    for (text, place, words) in [
        (" A\n. o\n---", "o", "not a cell"),
        (" A\n.\t.\n---", "\t", "tab"),
        (" A\nO .\n V\n---\n.", "-", "not a cell"),
        ("A .\nO .\n---", "O", "not in line"),
        (" A\n. .   O\n---", "O", "gap"),
        (" A\n. .", "A", "no `V`"),
        ("---", "---", "no cells"),
        ("X X\n---", "X X", "no cells"),
    ] {
        let file = format!("; good\nA . V\n\n{text}\n");
        let error = hdg::read(&file).expect_err(text);
        assert_eq!(&file[error.span.clone()], place, "{error:?}");
        assert!(
            error.span.start > 13 && error.message.contains(words),
            "{error:?}"
        );
    }
    assert!(hdg::read(&format!("A {}V", ". ".repeat(70))).is_err());
}

#[test]
fn the_terminals_attribute_is_checked() {
    let tag = |rest| format!(r#"<hexboard size="2x3" contents="R a1 c1" {rest}/>"#);
    assert_refused(&tag("terminals='a1 b1, top'"), "a1 b1, top", "no red stone");
    assert_refused(&tag("terminals='a1 c1, a1'"), "a1 c1, a1", "twice");
    assert_refused(&tag("terminals='a1, left'"), "a1, left", "left edge");
    assert_refused(&tag("terminals='top bottom'"), "bottom", "one edge");
    assert_refused(&tag("terminals='a1, ,top'"), " ", "some stones");
    assert_refused(&tag("terminals='a1' played='c1'"), "c1", "leave `played`");
}
