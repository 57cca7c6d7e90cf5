//! The options that choose the techniques and report on them.

use crate::program::{Run, piped, run};

#[test]
fn plain_gives_the_same_answers_without_the_shortcuts() {
    let small = "value(<hexboard size=\"2x2\" edges=\"bottom\"/>)";
    let plain = run(&["eval", "--plain", small]);
    assert_eq!((plain.code, plain.out), (0, run(&["eval", small]).out));

    // Red has bridges from edge to edge, but there are 62 empty cells to try.
    let bridged = "winner(<hexboard size=\"5x13\" contents=\"R h2 g3 g4\"/>, blue)";
    assert_eq!(run(&["eval", bridged]).out, "red\n");
    assert_eq!(run(&["eval", "--plain", "--timeout=0.2", bridged]).code, 3);
}

const WINNER: &str = "winner(<hexboard size=\"6x6\"/>, red)";

/// The first number in the row of `--stats` that has this name.
fn counter(run: &Run, name: &str) -> Option<f64> {
    let row = run.err.lines().find_map(|line| line.strip_prefix(name))?;
    row.split_whitespace().next()?.parse().ok()
}

#[test]
fn stats_count_the_techniques_that_are_on() {
    let all = run(&["eval", "--stats", WINNER]);
    for name in ["positions", "table hits", "peak memory", "resistance"] {
        assert!(counter(&all, name) > Some(0.0), "{name} in {}", all.err);
    }
    let fewer = run(&[
        "eval",
        "--stats",
        "--memory=200M",
        "--without=pockets,resistance",
        "--tune=epsilon=0.4",
        WINNER,
    ]);
    assert!(counter(&fewer, "positions") > Some(0.0));
    assert_eq!(counter(&fewer, "resistance"), None);
    assert_eq!([all.out, fewer.out], ["red\n"; 2]);
    assert_eq!(run(&["eval", WINNER]).err, "");
}

#[test]
fn every_command_that_searches_has_stats() {
    for (arguments, input) in [
        (&["check", "-"][..], "assert connects(IV_1_a)"),
        (&["draw", "why(connects(IV_1_a))"], ""),
        (&["generate", "puzzle", "--size=5"], ""),
        (&["gtp"], "boardsize 4\ngenmove b\nquit\n"),
    ] {
        let run = piped(&[arguments, &["--stats"]].concat(), input);
        assert!(
            counter(&run, "positions") > Some(0.0),
            "{arguments:?}: {}",
            run.err
        );
    }
}

#[test]
fn the_log_shows_the_choice_of_method() {
    let script = "value(<hexboard size=\"2x2\" edges=\"bottom\"/>)";
    let logged = run(&["eval", "--log", script]);
    assert!(logged.err.starts_with("log: "), "{}", logged.err);
    assert_eq!(logged.out, run(&["eval", script]).out);
}

#[test]
fn a_wrong_technique_or_value_gets_a_cure() {
    for (option, cure) in [
        ("--without=fill-in,pokets", "'pockets'"),
        ("--tune=epsilom=1", "'epsilon'"),
        ("--tune=epsilon", "epsilon=0.3"),
        ("--tune=doubt=9", "from 0 to 8"),
    ] {
        let run = run(&["eval", option, "1"]);
        assert!(run.code == 2 && run.err.contains(cure), "{}", run.err);
    }
}

#[test]
fn one_cheap_value_does_not_commit_a_comparison_to_the_other() {
    let script = r#"let P = <hexboard size="7x8" edges="none" visible="area(c1,f1,f2,h2,h3,d7,a7,a3)"
            contents="R a5 2:a6 3:b2 c1 c7 1:d7 4:f1 f2 g4 5:h3 B a3 a4 a7 b7 d1 e1 e6 f5 g2 h2"/>
        compare(play(play(P, red, d5, d6), blue, b4, c2, c4, c5, c6, e3, e4, g3), P)"#;
    assert_eq!(run(&["eval", "--work=200000000", script]).out, "<\n");
}
