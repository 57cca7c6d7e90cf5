//! Links in scripts, and the text of a region for other programs.

use super::{Run, folder, holds, output};

#[test]
fn a_bare_link_is_a_region_and_ends_where_its_moves_do() {
    holds(
        "let P = https://hexworld.org/board/#3c1,b2:s,a1 # a comment
        assert P == hexworld(\"3,:pb2\") and stones(P, blue) == [b2] and mover(P) == red
        assert winner(https://hexworld.org/board/#3c1,b2,blue) == red
        assert winner(hexworld.org/board/#3c1, blue) == blue
        assert stones(play(https://hexworld.org/board/#3,,a1, red, c3), red) == [c3]
        let E = https://hexworld.org/board/#5x4c1,
        assert e4 in empty(E); assert hexworld(E) == E",
    );
}

#[test]
fn a_mistake_in_a_link_is_pointed_at() {
    let script = "let P = https://hexworld.org/board/#3,a1d1";
    assert_eq!(&script[Run::new(script).diagnostic().span], "d1");
    let quoted = Run::new("hexworld(\"#3,a1d1\")").diagnostic();
    assert_eq!(quoted.label.as_deref(), Some("at `d1`"));
    let other = Run::new("https://example.org/game/1").diagnostic();
    assert!(other.message.contains("not a link to HexWorld"));
}

#[test]
fn the_writers_keep_the_mover_that_is_known_or_given() {
    let script = "let P = hexworld(\"#2,a1b1:p\"); link(P); link(P, red); link(play(P, red, a2))";
    let links = ["a1b1:p", "a1b1", "a1b1a2"]
        .map(|moves| format!("https://hexworld.org/board/#2c1,{moves}"));
    assert_eq!(output(script), links.join("\n"));
    assert!(output("sgf(whole(bridge))").ends_with("PL[W])"));
}

#[test]
fn a_position_keeps_its_moves_and_is_written_with_them() {
    holds(
        r#"let L = "https://hexworld.org/board/#3c1,a2:sc3:p,b2:rw"; let P = hexworld(L)
        assert moves(P) == [a2, "swap-pieces", c3, "pass"]
        assert moves(hexworld(L, 6))[6] == "resign" and moves(hexworld(L, 0)) == []
        assert moves(hexworld(P, 1)) == [a2] and mover(hexworld(P, 1)) == blue
        assert link(hexworld(L, 6)) == "https://hexworld.org/board/#3c1,a2:sc3:pb2:rw"
        assert link(P, blue) == "https://hexworld.org/board/#3c1,c3b1:p"
        assert link(play(P, red, [])) == "https://hexworld.org/board/#3c1,c3b1""#,
    );
    let text = output("sgf(hexworld(\"3x2,a2:sb3\"))");
    assert!(
        text.contains("SZ[3:2]") && text.ends_with(";B[a2];W[swap-pieces];B[b3])"),
        "{text}"
    );
}

#[test]
fn refusals_give_their_reasons() {
    for (script, words) in [
        ("sgf(ziggurat)", "only whole boards"),
        ("mover(ziggurat)", "who is to move"),
        ("moves(ziggurat)", "does not know its moves"),
        ("hexworld(\"3,a1\", 2)", "ends with move 1"),
        ("hexworld(hexworld(\"3,a1\"), 2)", "no move 2"),
        ("review(hexworld(\"3,a1\"), 0)", "no move 0"),
        (
            "whole(<hexboard size=\"1x5\" edges=\"none\" contents=\"R a1 c1 e1\"/>)",
            "more terminals",
        ),
        (
            "whole(<hexboard size=\"5x5\" edges=\"bottom\" contents=\"R c3\"/>)",
            "no chains",
        ),
    ] {
        let message = Run::new(script).diagnostic().message;
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn load_takes_a_move_number_and_variations() {
    let game = "\u{feff}(;GM[11]SZ[3]\r\n;B[a1](;W[b2];B[c3])(;W[c1]))";
    let files = [
        ("game.SGF", game),
        ("two.hsgf", "(;SZ[2];W[aa])(;SZ[3])"),
        ("bad.sgf", "(;SZ[2]\n;B[c1])"),
    ];
    let folder = folder("records", &files);
    let load = |name: &str, rest: &str| format!("load(\"{}\"{rest})", folder.join(name).display());
    for (rest, expected) in [
        ("", "[[a1, c3], [b2], blue]"),
        (", 0", "[[], [], red]"),
        (", [2]", "[[a1], [c1], red]"),
        (", 1, [2]", "[[a1], [], blue]"),
    ] {
        let script = format!(
            "let P = {}; [stones(P, red), stones(P, blue), mover(P)]",
            load("game.SGF", rest)
        );
        assert_eq!(output(&script), expected);
    }
    assert_eq!(output(&format!("count({})", load("two.hsgf", ""))), "2");
    let mistake = Run::new(&load("bad.sgf", "")).diagnostic();
    assert!(mistake.file.ends_with("bad.sgf") && mistake.line() == 2);
    let negative = Run::new(&load("game.SGF", ", -1")).diagnostic();
    assert_eq!(negative.message, "-1 is not a move number");
}
