//! Turning, mirroring and renumbering regions.

use super::*;

/// Red's one move joins the two stones, and the edge is out of reach.
const PAIR: &str = "let P = walled(board {\n R . R\n  B B B\n =======\n})\n";

#[test]
fn renumbering_changes_what_the_letters_mean() {
    holds(&format!(
        "{PAIR}
        assert terminals(P) == [[a1], [c1], bottom] and P == {{c | ⊥}}
        assert bottom in terminals(P) and not top in terminals(P)
        for Q in [renumber(P, 3, 1, 2), renumber(P, bottom, a1, [c1]), renumber(P, [3, 1, 2])] do
          assert terminals(Q) == [bottom, [a1], [c1]] and Q == {{a | ⊥}}
          assert play(Q, red, b1) == a and turn(Q) == {{a | ⊥}} and mirror(Q) == {{a | ⊥}}
          assert renumber(Q, terminals(P)) == P
          assert renumber(value(P), terminals(Q)) == {{a | ⊥}}
          assert terminals(value(Q)) == terminals(Q)
        end"
    ));
}

#[test]
fn a_renumbered_region_reads_back() {
    let printed = output(&format!("{PAIR}play(renumber(P, 3, 1, 2), red, b1)"));
    assert!(printed.starts_with("renumber(walled(board {"), "{printed}");
    let (region, _) = printed.split_once("\n#").unwrap();
    assert_eq!(
        output(&format!("terminals({region})")),
        "[bottom, [a1], [c1]]"
    );
}

#[test]
fn numbers_on_stones_follow_their_terminals() {
    let script = "let P = walled(board {\n 1 . 2\n  B 3 B\n})\nlet Q = renumber(P, 2, 3, 1)\n";
    holds(&format!(
        "{script}assert [Q.1, Q.2, Q.3] == [P.2, P.3, P.1]
        for n in -6..6 do
          let T = turn(mirror(P), n)
          assert terminals(T) == [[T.1], [T.2], [T.3]] and value(T) == value(P)
        end"
    ));
    assert!(output(&format!("{script}Q")).starts_with("walled("));
}

#[test]
fn a_template_stays_one_and_its_arrow_follows() {
    holds("assert minimal(mirror(ziggurat)) and minimal(turn(ziggurat))");
    let stone = r#"<hexboard size="1x1" edges="none" contents="R ↗:a1"/>"#;
    for (call, arrow) in [("turn", '↙'), ("mirror", '↖')] {
        assert!(output(&format!("{call}({stone})")).contains(arrow));
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    for (call, reason) in [
        (
            "turn(ziggurat, 1)",
            "the bottom edge would not run as a red",
        ),
        ("turn(ziggurat, 1/2)", "a turn needs whole numbers"),
        (r#"mirror(<hexboard size="2x2"/>)"#, "edges of both colours"),
        (
            r#"mirror(<hexboard size="64" edges="none"/>)"#,
            "127 columns",
        ),
        ("terminals(ziggurat)", "this region is open"),
        ("renumber(P, 1, 2)", "each terminal once"),
        ("renumber(P, 1, a1, 3)", "each terminal once"),
        ("renumber(P, 0, 1, 2)", "no terminal of this region is `0`"),
        (
            "renumber(P, b1, 2, 3)",
            "no terminal of this region is `b1`",
        ),
        ("renumber({a | b}, 2, 3, 1)", "`map`"),
    ] {
        let error = Run::new(&format!("{PAIR}{call}")).diagnostic().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
