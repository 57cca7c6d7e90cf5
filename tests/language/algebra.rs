//! Sums, maps, duals and lists of values.

use super::mistakes::assert_errors;
use super::*;

/// Three terminals round one empty cell, which joins them all.
const FORK: &str =
    r#"<hexboard size="3x3" edges="none" visible="-a1 c3" contents="R b1 c2 a3 B c1 b3 a2"/>"#;
/// A ring of empty cells round a hole that is too large to be sheltered.
const RING: &str = r#"<hexboard size="5x5" edges="none" visible="-area(b2,b4,d4,d2)" contents="B a1--d1 a2--a5 b5--e5 e3 e4"/>"#;

#[test]
fn printed_sums_and_duals_read_back() {
    let setting = format!(
        "let P = {FORK}; let Q = <hexboard size=\"1x2\" edges=\"none\"/>\n\
         poset x < y, x_y < y; let G = {{y | x}}\n"
    );
    for expression in [
        "{a | bot} + {top | b}",
        "{1/2 | -3} + {2 | 0} + a",
        "{y | x_y} + {y | x} + G",
        "P + Q",
        "dual(P + G)",
        "dual(G)",
        "dual(value(Q))",
    ] {
        let text = output(&format!("{setting}{expression}"));
        holds(&format!(
            "{setting}let Before = {expression}\n{text}\nassert identical(_, Before)"
        ));
    }
}

#[test]
fn plus_is_arithmetic_until_a_game_comes() {
    assert_eq!(output("1 + 2 - 1/2"), "5/2");
    holds("assert 1 + 2 + a == 3 + a and 3 + a < 4 + a and not a + 1 + 2 <= a + 2 + 1");
}

#[test]
fn regions_are_added_and_mapped_by_their_values() {
    holds(&format!(
        "let P = {FORK}
         assert P + P == value(P) + value(P) and P + P == {{top | bot}} + {{top | bot}}
         assert bot < P + P and P + a < top + a
         let Either = [[bot + bot, bot], [top + bot, top], [bot + top, top], [top + top, top]]
         assert map(P + P, Either) == top and map(P, [[top, 1], [bot, 0]]) == {{1 | 0}}
         assert values(outcomes(P), 5) == [top, bot, {{top | bot}}]
         assert dual(value(P)) == {{top | bot}} and dual(value(P)) == dual(P)"
    ));
}

#[test]
fn a_no_about_a_doubtful_part_stays_undecided() {
    let run = Run::new(&format!(
        "let R = {RING}; let S = play(R, red, e1, e2)
         assert R + a <= S + a
         assert S + a <= R + a
         assert dual(value(S)) <= dual(value(R))
         assert dual(value(R)) <= dual(value(S))"
    ));
    assert_eq!(
        run.succeeded().verdicts(),
        ["holds", "undecided", "holds", "undecided"]
    );
}

#[test]
fn a_dual_reverses_a_declared_order() {
    holds(
        "poset x < y; let G = dual({y | x})
         assert dual(y) < dual(x) and identical(G, {x | y}) and not identical(G, {y | x})
         poset y < x
         assert G == {x | y}",
    );
    assert_eq!(output("[dual(2), dual({3 | 1/2})]"), "[-2, {-1/2 | -3}]");
    assert_eq!(output("dual(tree({{top | top} | a}))"), "{a | {⊥ | ⊥}}");
}

#[test]
fn a_list_of_values_obeys_the_budget() {
    let settings = with_budget(Budget::default().with_work(20_000));
    let run = Run::with(settings, "assert count(values(0..4, 3)) > 0");
    assert_eq!(run.succeeded().verdicts(), ["undecided"]);
}

#[test]
fn bad_sums_and_duals() {
    let open = r#"let Q = <hexboard size="1x1" edges="none"/>; dual(value(Q)) <= Q"#;
    assert_errors(&[
        [
            "a + {top | {bot | top}}",
            "{top | {bot | top}}",
            "the position {⊥ | ⊤} cannot pass",
            "G <| G",
        ],
        ["a + red", "red", "a number, a game or a region", ""],
        ["a + b - 1", "a + b - 1", "no negative", "dual"],
        [
            "a + b <= a + b + c",
            "a + b <= a + b + c",
            "equally many parts",
            "map",
        ],
        ["a + b <= a", "a + b <= a", "not one of the outcomes", "a_b"],
        [
            "poset x < y; dual(x) <= y",
            "dual(x) <= y",
            "opposite order",
            "reversed poset",
        ],
        [open, "dual(value(Q)) <= Q", "not matched", "value(dual(P))"],
    ]);
}

#[test]
fn bad_tables() {
    for [script, message, help] in [
        [
            "map(a, [[a, 1], [top, 0]])",
            "a ≤ ⊤, but their images are 1 and 0",
            "lesser",
        ],
        [
            "map(a + b, [[a, b, a], [top, b, c]])",
            "(a, b) ≤ (⊤, b)",
            "lesser",
        ],
        ["map({a | b}, [[a, 1]])", "no row for b", "one row"],
        ["map(a + b, [])", "no row for (a, b)", "one row"],
        ["map(a, [[a, 1], [a, 1]])", "two rows for a", "one row"],
    ] {
        assert_errors(&[[script, script, message, help]]);
    }
    assert_errors(&[
        ["map(a, [a, 1])", "[a, 1]", "row 1", "[[a, ⊤]"],
        [
            "map(a, [[a, {1 | 0}]])",
            "[[a, {1 | 0}]]",
            "expected an outcome",
            "atom",
        ],
    ]);
}

#[test]
fn bad_lists_of_values() {
    assert_errors(&[
        [
            "values([a, {a | b}], 1)",
            "[a, {a | b}]",
            "expected an outcome",
            "atom",
        ],
        ["values([a], -1)", "-1", "not a depth", "whole number"],
        [
            "values([a, 1], 1)",
            "values([a, 1], 1)",
            "no order between",
            "",
        ],
        [
            "values(0..4, 9)",
            "values(0..4, 9)",
            "depth 3, which has 233",
            "ask for depth 3",
        ],
    ]);
}
