//! `glue` and `split` as scripts use them.

use super::*;

fn error(script: &str) -> String {
    Run::new(script).diagnostic().message
}

#[test]
fn a_gluing_that_makes_no_sense_is_refused_with_the_reason() {
    let three_of = |names: [&str; 3]| names.map(|name| format!("[a, {name}]")).join(", ");
    for (pieces, reason) in [
        ("[a, 1, 2], [1, 2]", "`a` is not one of the outcomes"),
        ("[top, 1, 2], [1, 3]", "no piece has a terminal named 3"),
        ("[{bot | top}, 1, 2], [1, 2]", "not passable"),
        ("[ziggurat, 1, 2], [1, 2]", "open"),
        (
            "[walled(ziggurat), 1, 2, 3], [1, 2]",
            "2 terminals, but 3 names",
        ),
        ("[a + b, 1, 2, 3], [1, 2]", "no terminals to glue"),
        ("top, [1, 2]", "expected a piece"),
        (
            &format!("{}, [1, 2, 3]", three_of(["1, 2, 3"; 3])),
            "in the plane",
        ),
    ] {
        let error = error(&format!("glue({pieces})"));
        assert!(error.contains(reason), "{pieces}: {error}");
    }
}

#[test]
fn a_value_from_between_two_edges_glues_only_where_its_order_holds() {
    let strip = r#"let P = <hexboard size="3x3" edges="top bottom left" contents="B c1 c3 R c2"/>"#;
    let glued =
        |kept| format!("{strip}\nglue([value(P), 1, 2, 3], {kept}) == glue([P, 1, 2, 3], {kept})");
    assert_eq!(output(&glued("[1, 3]")), "true");
    assert!(error(&glued("[1, 2]")).contains("links which are worthless"));
}

#[test]
fn the_report_of_a_split_names_parts_and_winning_moves() {
    let report =
        output(r#"split(<hexboard size="4x4" contents="R d1 b2 a3 c4 B a1 b1 c1 a2 b3 b4 d4"/>)"#);
    for line in [
        "B: 1 cell between b2, bottom: {⊤ | ⊥}",
        "glue([A, top, bottom, b2], [B, b2, bottom], [top, bottom]) = {⊤ | ⊥}",
        "Red to move wins with c2.",
    ] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn the_parts_of_an_open_region_keep_their_own_outcomes_and_do_not_glue() {
    let split = r#"split(<hexboard size="1x3" edges="none" contents="R b1"/>)"#;
    let report = output(split);
    assert!(
        report.contains("t_23_34 in A: Red joins a0–@1, @1–@2"),
        "{report}"
    );
    assert!(
        report.contains("t_23_34 in B: Red joins d0–d1, d1–c2"),
        "{report}"
    );
    assert!(error(&format!("for V in {split} do glue([V, 1], [1]) end")).contains("open"));
}

#[test]
fn an_edge_from_a_list_of_terminals_is_the_name_that_is_typed() {
    holds(
        r#"for edge in terminals(walled(<hexboard size="1x1" edges="bottom"/>)) do
        assert glue([top, 1, edge], [top, 2, bottom], [1, 2]) == top
    end"#,
    );
}
