//! The GTP engine, as a controller sees it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{self, Stdio};

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin;
use hexcgt::{Budget, Colour, Region};
use tempfile::TempDir;

const RECORD: &str = "(;FF[4]GM[11]SZ[3];B[b1];W[swap-pieces];B[b2])";

/// The replies to `input`, in a folder that holds a record.
fn replies(input: impl Into<Vec<u8>>) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("A game.sgf"), RECORD).unwrap();
    fs::write(folder.path().join("bad.sgf"), "(;SZ[2]\n;B[c3])").unwrap();
    let encoded = b"(;CA[SJIS]SZ[2];B[a1]C[\x95\\];W[pass];B[b2];W[resign])";
    fs::write(folder.path().join("sjis.game"), encoded).unwrap();
    let mut command = Command::new(cargo_bin!("hexcgt"));
    command.arg("gtp").current_dir(&folder).write_stdin(input);
    let ended = command.assert().success().stderr("");
    let output = String::from_utf8(ended.get_output().stdout.clone()).unwrap();
    let replies = output.split_terminator("\n\n");
    replies.map(|reply| reply.trim_end().into()).collect()
}

/// Each line is a command, `→` and its reply, in which `…` stands for any ending.
fn transcript(lines: &str) {
    let turns = Vec::from_iter(
        lines
            .trim()
            .lines()
            .map(|line| line.split_once('→').unwrap()),
    );
    let input = String::from_iter(turns.iter().flat_map(|turn| [turn.0, "\r\n"]));
    let turns = Vec::from_iter(turns.iter().filter(|turn| !turn.1.is_empty()));
    let replies = replies(input);
    assert_eq!(replies.len(), turns.len(), "{replies:?}");
    for ((command, wanted), reply) in turns.into_iter().zip(replies) {
        let wanted = wanted.trim().replace("\\n", "\n");
        match wanted.strip_suffix('…') {
            Some(start) => assert!(reply.starts_with(start), "{command}: {reply}"),
            None => assert_eq!(reply, wanted, "{command}"),
        }
    }
}

#[test]
fn a_game_with_analyses() {
    transcript(
        r"
        7 NAME # who is it           → =7 hexcgt
        protocol_version             → = 2
        known_command genmove        → = true
        known_command komi           → = false
        # a comment →
        boardsize 3 2                → =
        all_legal_moves              → = a1 b1 c1 a2 b2 c2
        dfpn-solve-state white       → = black
        boardsize 3                  → =
        play B A1                    → =
        showboard                    → = \nboard {…
        param_dfpn use_guifx 1       → =
        dfpn-solve-state w           → = white
        dfpn-solver-find-winning w   → = b2
        hexcgt-winner                → = white wins with b2
        hexcgt-mustplay w            → = b2
        hexcgt-part-value c3         → = <top | bot>\ncells: b1 c1 a2 b2 c2 a3 b3 c3\nterminals: top bottom
        reg_genmove w                → = b2
        time_left w 600 0            → =
        time_left                    → = Black: inf, White: 600
        genmove w                    → = b2
        dfpn-solver-find-winning b   → =
        play w a2                    → =
        final_score                  → = cannot score
        play w c2                    → =
        final_score                  → = W+
        genmove b                    → = resign
        undo                         → =
        compute-fillin               → = b1 f…
        quit                         → =
        name →",
    );
}

#[test]
fn swaps_records_and_refusals() {
    transcript(
        r#"
        loadsgf "A game.sgf" 1       → =
        play w swap-sides            → =
        play w swap-pieces           → ? illegal move…
        undo                         → =
        play w swap-pieces           → =
        play b pass                  → =
        play w resign                → =
        undo                         → =
        all_legal_moves b            → = a1 b1 c1 b2 c2 a3 b3 c3
        loadsgf "A game.sgf" 2       → =
        all_legal_moves              → = a1 b1 c1 c2 a3 b3 c3
        loadsgf sjis.game 2          → =
        all_legal_moves              → = b1 a2
        loadsgf sjis.game            → =
        undo                         → =
        all_legal_moves              → = b1 a2 b2
        loadsgf "A game.sgf" 99      → =
        play b b2                    → ? illegal move: b2 is occupied
        play b d1                    → ? …
        play green a1                → ? `green` is not a colour…
        play b                       → ? wrong number of arguments; write `play COLOUR MOVE`
        boardsize 0                  → ? …
        boardsize 99999999999 9999999999 → ? …
        loadsgf bad.sgf              → ? cannot load file: line 2…
        loadsgf .                    → ? cannot load file…
        param_hexcgt move_time nan   → ? …
        12                           → ?12 unknown command
        dfpn-clear-tt                → =
        all_legal_moves              → = a1 b1 c1 c2 a3 b3 c3
        undo                         → =
        all_legal_moves              → = a1 b1 c1 b2 c2 a3 b3 c3
        undo                         → =
        undo                         → ? cannot undo…"#,
    );
}

#[test]
fn the_colour_after_a_swap_of_pieces_tells_whether_the_stone_moved() {
    transcript(
        r"
        boardsize 3                  → =
        play b a2                    → =
        play w swap-pieces           → =
        all_legal_moves              → = a1 b1 c1 b2 c2 a3 b3 c3
        dfpn-solve-state w           → = black
        dfpn-solve-state b           → = white
        play b b1                    → ? illegal move: b1 is occupied
        play w b1                    → =
        all_legal_moves              → = a1 c1 b2 c2 a3 b3 c3
        undo                         → =
        play b c3                    → =
        all_legal_moves w            → = a1 c1 a2 b2 c2 a3 b3
        undo                         → =
        undo                         → =
        play w swap                  → =
        all_legal_moves              → = a1 c1 a2 b2 c2 a3 b3 c3
        boardsize 3 2                → =
        play b c1                    → =
        play w swap                  → ? illegal move…
        play w swap-pieces           → =
        play w a1                    → =
        all_legal_moves              → = b1 a2 b2 c2",
    );
}

#[test]
fn slips_are_refused_in_the_terms_of_the_protocol() {
    transcript(
        r"
        param_dfpn timelimt 1        → ? unknown parameter `timelimt`…
        param_dfpn max_time 1        → ? unknown parameter…
        param_dfpn timelimit         → ? give the parameter's value too
        param_dfnp timelimit 1       → ? unknown command
        param_game allow_swap 1      → =
        param_solver_vc max_ors 4    → =
        boardsize 99 2               → ? a board cannot have 99 columns and 2 rows…
        boardsize 3 2                → =
        play b a3                    → ? a3 is not on this 3x2 board…
        hexcgt-part-value a3         → ? a3 is not on this 3x2 board…",
    );
}

#[test]
fn a_won_game_is_finished_by_a_short_way() {
    transcript(
        r"
        boardsize 5                  → =
        play b c1                    → =
        play b c2                    → =
        play b c3                    → =
        genmove b                    → = b4
        genmove b                    → = a5
        final_score                  → = B+
        clear_board                  → =
        play w a3                    → =
        play w b3                    → =
        play w c3                    → =
        play w d3                    → =
        param_hexcgt move_time 0     → =
        genmove w                    → = e2
        boardsize 1                  → =
        genmove b                    → = a1
        genmove b                    → = pass
        undo                         → =
        final_score                  → = B+",
    );
}

#[test]
fn what_is_stopped_is_undecided_and_a_move_is_still_made() {
    transcript(
        r"
        dfpn-solve-state b           → ? undecided: interrupted
        # interrupt →
        hexcgt-moves b               → = undecided: interrupted\nproved to win: none; proved to lose: none; unknown: all …
        # interrupt →
        param_hexcgt move_time 1e9   → =
        genmove b                    → = …
        # interrupt →
        param_dfpn timelimit 0.02    → =
        param_mohex max_time 0       → =
        param_hexcgt                 → = \n[string] move_time 0\n[string] analysis_time 0.02\n[string] work 0
        dfpn-solver-find-winning w   → = empty
        dfpn-solve-state w           → = empty
        dfs-solve-state w            → = empty
        hexcgt-winner w              → = undecided: the time limit was reached
        genmove w                    → = …
        undo                         → =
        undo                         → =
        boardsize 2                  → =
        dfpn-clear-tt                → =
        param_dfpn timelimit 0       → =
        hexcgt-moves b               → = proved to win: b1 a2; proved to lose: a1 b2; unknown: none
        dfpn-solver-find-winning b   → = b1 a2",
    );
}

#[test]
fn every_analysis_in_the_menu_answers() {
    let menu = replies("hexgui-analyze_commands").concat();
    let command = |line: &str| {
        line.split('/')
            .nth(2)
            .unwrap()
            .replace("%m", "white")
            .replace("%p", "b3")
    };
    let commands = Vec::from_iter(menu.lines().map(command));
    let replies = replies(format!("boardsize 4\nplay b c2\n{}", commands.join("\n")));
    assert_eq!(replies.len(), commands.len() + 2);
    assert!(
        replies.iter().all(|reply| reply.starts_with('=')),
        "{replies:?}"
    );
}

#[test]
fn the_engine_wins_a_won_game_against_itself() {
    let replies = replies(format!(
        "boardsize 4\nplay b a1\n{}final_score",
        "genmove\n".repeat(15)
    ));
    assert_eq!(replies.last().unwrap(), "= W+");
}

#[test]
fn odd_bytes_and_endless_lines_are_refused() {
    let input = [
        &b"\xef\xbb\xbfname\n\xff\x00\n"[..],
        &[b'x'; 200_000],
        b"\nna\x01me",
    ]
    .concat();
    let too_long = "? this line is longer than 65536 bytes";
    assert_eq!(
        replies(input),
        ["= hexcgt", "? unknown command", too_long, "= hexcgt"]
    );
}

#[test]
fn a_closed_pipe_ends_the_engine_quietly() {
    let mut command = process::Command::new(cargo_bin!("hexcgt"));
    command
        .arg("gtp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut engine = command.stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
    writeln!(input, "name").unwrap();
    assert_eq!(
        BufReader::new(output).lines().next().unwrap().unwrap(),
        "= hexcgt"
    );
    // A process that another test is starting may hold the pipe open for a moment.
    while writeln!(input, "name").is_ok() {}
    let ended = engine.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn the_part_at_a_cell_is_the_one_that_split_gives() {
    let (mut random, budget) = (fastrand::Rng::with_seed(3), Budget::default());
    let mut parts = 0;
    for _ in 0..30 {
        let empty = Region::whole(5, 5).unwrap();
        let mut cells = empty.cells();
        random.shuffle(&mut cells);
        let region = empty.play(Colour::Red, &cells[..6]).unwrap();
        let region = region.play(Colour::Blue, &cells[6..12]).unwrap();
        let split = region.split(&budget).unwrap();
        for cell in &cells[11..16] {
            let wanted = (split.parts.iter()).find(|part| part.region.empty().contains(cell));
            let found = region.part_at(*cell, &budget).unwrap();
            parts += usize::from(found.is_some());
            assert_eq!(format!("{:?}", found.as_ref()), format!("{wanted:?}"));
        }
    }
    assert!(parts > 10, "{parts}");
}

#[test]
fn a_board_or_a_game_takes_one_line() {
    transcript(
        r"
        boardsize 3 2                → =
        hexcgt-set-board b.W/..b     → =
        all_legal_moves              → = b1 a2 b2
        undo                         → ? cannot undo…
        hexcgt-set-board ... ..      → ? the board has 6 cells, but 5 were given
        hexcgt-set-board ... ..r     → ? `r` is not a cell…
        play-game a1 b1 A1           → ? illegal move: a1 is occupied, at move 3
        all_legal_moves              → = b1 a2 b2
        boardsize 2                  → =
        play-game b1 swap-pieces a1  → =
        all_legal_moves              → = b1 b2
        hexcgt-winner                → = white wins with…
        play-game                    → =
        all_legal_moves              → = a1 b1 a2 b2
        ",
    );
}

#[test]
fn connections_lines_and_reversible_moves_have_benzenes_forms() {
    transcript(
        r"
        boardsize 5                        → =
        play-game c2                       → =
        vc-between-cells-full b c2 north   → = \nblack c2 north full or [ c1 d1 ] [ ]
        vc-between-cells-full b c2 c3      → = \nblack c2 c3 full or [ ] [ ]
        vc-between-cells-full w west east  → =
        vc-between-cells-full b c2 west    → ? the left edge cannot be a terminal…
        vc-connected-to-full b c2          → = north …
        boardsize 3                        → =
        play-game a1                       → =
        dfpn-get-pv w                      → = b2 …
        boardsize 2                        → =
        compute-reversible b               → = a1 iv[a2] b2 iv[b1]
        ",
    );
}

#[test]
fn clocks_and_work_limit_the_engine() {
    transcript(
        r"
        time_settings 300 0 0        → =
        clear_board                  → =
        time_left                    → = Black: 300, White: 300
        time_settings 0 1 0          → =
        time_left b                  → = inf
        time_settings 1 x 0          → ? `x` is not a number of seconds…
        param_hexcgt work 100000     → =
        dfpn-solve-state b           → = empty
        dfpn-get-pv b                → =
        hexcgt-winner                → = undecided: the work limit was reached
        ",
    );
    let game = format!(
        "boardsize 8\nparam_hexcgt work 200000\n{}",
        "genmove\n".repeat(12)
    );
    assert_eq!(replies(game.clone()), replies(game));
}

#[test]
fn each_statement_gets_its_own_work_on_any_number_of_threads() {
    let script = r#"assert winner(<hexboard size="11x11"/>, red) == red
        assert winner(<hexboard size="5x5"/>, red) == red"#;
    for threads in ["1", "2", "3"] {
        let mut command = Command::new(cargo_bin!("hexcgt"));
        command.args(["check", "-", "--work", "300000", "--threads", threads]);
        let ended = command.write_stdin(script).assert().code(3);
        let output = String::from_utf8_lossy(&ended.get_output().stdout);
        assert_eq!(
            output.matches("raise it with --work").count(),
            1,
            "{output}"
        );
    }
}
