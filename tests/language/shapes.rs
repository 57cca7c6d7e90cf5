//! The functions on shapes.

use super::{Run, holds};

#[test]
fn stones_count_and_edges_do_not() {
    let script = r#"
        let P = <hexboard size="3x3" visible="-b2" contents="R a2 B b1"/>
        assert holes(P) == [[b2]] and gaps(P, 6) == [b2] and sliding(P, hole) == [[b2]]
        assert can_add(P, b2) and not can_add(P, zz999) and not can_remove(P, b2)
        assert holes(<hexboard size="2x3" visible="-b1"/>) == []
        assert profile(P, zz999) == "000000""#;
    holds(script);
}

#[test]
fn cells_off_the_largest_board_can_be_passed_on() {
    let script = r#"
        let P = <hexboard size="64x64"/>
        assert count(gaps(P)) == 258 and count(slides(P, a1)) == 256
        for Gap in gaps(P, 1) do
          assert profile(P, Gap) == "000001" and not can_add(P, Gap)
        end"#;
    holds(script);
}

#[test]
fn bad_arguments_are_explained() {
    for (script, words) in [
        ("polyhexes(0)", "from 1 to 12"),
        ("polyhexes(13)", "from 1 to 12"),
        ("polyhexes(99999999999999999999999)", "from 1 to 12"),
        ("polyhexes(1/2)", "whole numbers"),
        ("polyhexes(3, hole)", "`holefree`, `biconnected`"),
        ("polyhexes(3, holefre)", "did you mean `holefree`"),
        ("gaps(II, 7)", "from 1 to 6"),
        ("slides(II, z9)", "z9 is not in the region"),
        ("shape(3)", "expected a region"),
        (
            "for C in gaps(II) do play(II, red, C) end",
            "not in the region",
        ),
    ] {
        let error = Run::new(script).diagnostic();
        assert!(error.to_string().contains(words), "{error}");
    }
}
