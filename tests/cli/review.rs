//! `review`.

use hexcgt::format::{hexworld, sgf};
use serde_json::json;

use crate::program::{among, piped, run};

/// Red's a1 loses, Blue throws the win away, and then resigns.
const GAME: &str = "3x3 a1 c3 b2 resign";

/// No machine solves the start of it, and Red has a chain of bridges at its end.
const LARGE: &str = "19x19 j10 a1 k8 a2 l6 a3 m4 a4 n2 a5 i12 a6 h14 a7 g16 b1 f18";

#[test]
fn a_list_needs_no_quotes_and_gets_an_object_for_each_move() {
    let json = run(&["review", "--json", "--size=3", "a1", "c3", "b2", "resign"]);
    assert_eq!(json.code, 0, "{}", json.err);
    assert_eq!(
        json.field("verdict"),
        json!(["blunder", "blunder", "winning", "lost"])
    );
    let second = json!({ "number": 2, "player": "blue", "move": "c3", "verdict": "blunder", "better": "b2", "line": ["b2"] });
    assert_eq!(json.objects()[1], second);
    assert_eq!(piped(&["review", "--json", "-"], GAME).out, json.out);
}

#[test]
fn the_table_says_where_knowledge_stops() {
    let small = run(&["review", GAME]).out;
    assert!(
        small.contains("   2  blue    c3      blunder  b2 wins\n"),
        "{small}"
    );
    assert!(small.ends_with("Every move is judged.\n2 blunders: 1 (a1), 2 (c3).\n"));
    let large = run(&["review", "--timeout=0.3", LARGE]);
    assert!(
        large.code == 0 && large.out.contains("Unknown: 1 to "),
        "{}",
        large.out
    );
}

#[test]
fn sgf_has_the_game_as_its_main_line_and_a_variation_for_each_blunder() {
    let record = r"(;PB[a\]b\\]PW[c]SZ[3];B[a1];W[c3];B[b2];W[resign])";
    let text = run(&["review", "--format=sgf", record]).out;
    assert!(
        text.contains(r"PB[a\]b\\]") && text.contains("C[Move 2, White c3: a blunder; b2 wins.]"),
        "{text}"
    );
    let line = |variation: &[usize]| {
        let game = sgf::read(&text)
            .unwrap()
            .replayed(None, variation)
            .unwrap()
            .game;
        hexworld::write_game(&game).unwrap()
    };
    assert!(line(&[]).ends_with(",a1c3b2:rw") && line(&[1, 2]).ends_with(",a1b2"));
}

#[test]
fn a_folder_gets_a_summary_and_a_bad_game_stops_no_other() {
    let files = [
        (
            "games/a.sgf",
            "(;SZ[2];B[b1])(;SZ[2];B[a1];W[a1])(;SZ[2];B[a1])",
        ),
        ("games/b/c.txt", GAME),
        ("games/notes.md", "not a game"),
    ];
    let table = among(&files, &["review", "games"]);
    assert!(table.code == 2 && table.err.contains("move 2: a1 is not empty"));
    assert!(
        table.out.contains("3 games reviewed, and 1 not read."),
        "{}",
        table.out
    );
    assert!(table.out.contains("3 blunders in 2 games (67%)"));
    let objects = among(&files, &["review", "--json", "games"]).objects();
    assert_eq!(objects[2]["error"], "move 2: a1 is not empty");
    assert_eq!(objects.last().unwrap()["blunders"], json!([1, 2]));
}

#[test]
fn a_mistake_is_told_before_any_search() {
    let files = [("g.txt", LARGE)];
    for (arguments, words) in [
        (&["g.txt", "-o", "g.txt"][..], "this run reads it"),
        (&["g.txt", "-o", "g.png"], "cannot tell the format"),
        (&["g.txt", "-o", "no/g.sgf"], "a folder that exists"),
        (&["g.txt", "--size=7"], "is on 19x19, not on 7x7"),
        (&["g.txt", "--json", "--format=sgf"], "different things"),
        (&["h.sgf"], "cannot read h.sgf"),
        (&["a5", "a5"], "move 2: a5 is not empty"),
    ] {
        let run = among(&files, &[&["review"], arguments].concat());
        assert!(
            run.code == 2 && run.err.contains(words) && run.out.is_empty(),
            "{}",
            run.err
        );
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let mut command = Command::new(assert_cmd::cargo::cargo_bin!("hexcgt"));
    let games = format!("{GAME}\n{LARGE}");
    command.args(["review", "--timeout=600", &games]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    // The row of the first game shows that the run is under way.
    assert!(lines.nth(1).unwrap().contains("#1"));
    let signal = Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status();
    assert!(signal.unwrap().success());
    assert!(lines.last().unwrap().contains("2 blunders in 1 game"));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_limit_on_work_gives_the_same_verdicts_each_time() {
    let review = |threads| {
        run(&[
            "review",
            "--work=300000",
            threads,
            "9x9 a1 b2 e5 a2 f3 a3 d7",
        ])
        .out
    };
    let first = review("--threads=1");
    assert!(first.contains("Unknown: 1 to "), "{first}");
    assert_eq!(review("--threads=2"), first);
}
