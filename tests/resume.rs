//! Resumed and shared checks, against full runs.

use std::fs::{self, File};
use std::process::{Command, Output};
use std::sync::Arc;

use assert_cmd::cargo::cargo_bin;
use hexcgt::lang::{Claim, Earlier, Event, Session, Settings, Share, Source, json};
use serde_json::Value;
use tempfile::TempDir;

#[derive(Default)]
struct Run {
    claims: Vec<Claim>,
    /// The statements that were evaluated.
    started: Vec<String>,
    is_wrong: bool,
}

impl Run {
    fn of(script: &str, report: &str, share: Share) -> Run {
        let mut run = Run::default();
        let mut session = Session::new(Settings {
            print: false,
            resume: Some(Arc::new(Earlier::read(report.as_bytes()).unwrap())),
            share,
            ..Settings::default()
        });
        let ended = session.run(Source::new("script", script), &mut |event| match event {
            Event::Claim(claim) => run.claims.push(claim),
            Event::Started { what, .. } => run.started.push(what),
            _ => {}
        });
        run.is_wrong = ended.is_err();
        run
    }

    fn full(script: &str) -> Run {
        Run::of(script, "", Share::All)
    }

    fn resume(&self, script: &str) -> Run {
        Run::of(script, &self.rows().join("\n"), Share::All)
    }

    fn rows(&self) -> Vec<String> {
        let row = |claim| json::claim(claim).to_string();
        self.claims.iter().map(row).collect()
    }

    fn resumed(&self) -> Vec<bool> {
        self.claims.iter().map(|claim| claim.resumed).collect()
    }

    /// The rows without what differs from run to run.
    fn findings(&self) -> Vec<Value> {
        let (seconds, resumed) = (0.0, false);
        let row = |claim: &Claim| {
            json::claim(&Claim {
                seconds,
                resumed,
                ..claim.clone()
            })
        };
        self.claims.iter().map(row).collect()
    }
}

#[test]
fn a_claim_runs_again_just_when_an_input_changes() {
    // Each script is run with the first word for its `@`, and resumed with the second.
    for (script, before, after, resumed) in [
        ("assert 1 < @; assert 1 < 2", "3", "0", &[false, true][..]),
        (
            "@ assert 1 < 2",
            "",
            "\n\nlet X = 1; assert true;",
            &[false, true],
        ),
        (
            "let X = @; let Y = [X]; assert 1 in Y; let X = 1; assert X == 1",
            "1",
            "2",
            &[false, true],
        ),
        (
            "let X = @; let f(Y) = X; let g(X) = X; assert f(0) == 1; assert g(1) == 1",
            "1",
            "2",
            &[false, true],
        ),
        ("@; assert _ == 1", "1", "2", &[false]),
        (
            "for n in @ do assert n < 3 end",
            "1..2",
            "[3, 2, 1]",
            &[false, true, true],
        ),
        (
            "for L in [@] do assert 1 in L end",
            "[1], [2]",
            "[2], [1]",
            &[false, false],
        ),
        (
            "let S = 0; for n in 1..@ do let S = S + n end; assert S == 3",
            "2",
            "3",
            &[false],
        ),
        (
            "poset @; poset x < y; assert a <= b; assert x <= y",
            "a < b",
            "b < a",
            &[false, true],
        ),
        (
            "@ assert connects(ziggurat)",
            "",
            "let ziggurat = II;",
            &[false],
        ),
    ] {
        let edited = script.replace('@', after);
        let run = Run::full(&script.replace('@', before)).resume(&edited);
        assert!(!run.is_wrong, "{edited}");
        assert_eq!(run.resumed(), resumed, "{edited}");
        assert_eq!(run.findings(), Run::full(&edited).findings(), "{edited}");
    }
}

fn statement(random: &mut fastrand::Rng) -> String {
    let [x, y] = [(); 2].map(|()| random.choice(["X", "Y", "Z"]).unwrap());
    let n = random.u8(1..4);
    match random.u8(..9) {
        0 => format!("let {x} = {n}"),
        1 => format!("let {x} = f({y}) - {n}"),
        2 => format!("let f({x}) = f({x}) + {y}"),
        3 => format!("poset {}", ["a < b", "b < a", "a, b"][usize::from(n - 1)]),
        4 => format!("for {x} in 1..{n} do {} end", statement(random)),
        5 => "assert a <= b".into(),
        _ => format!("assert f({x}) <= {y}"),
    }
}

#[test]
fn random_edits_cuts_and_shares_give_the_rows_of_a_full_run() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut skipped = 0;
    for _ in 0..100 {
        let mut lines = vec!["poset a < b; let X = 1; let Y = 2; let Z = 3; let f(X) = X".into()];
        lines.extend((0..12).map(|_| statement(&mut random)));
        let report = Run::full(&lines.join("\n")).rows().join("\n");
        let report = &report[..random.usize(report.len() / 2..=report.len())];
        lines[random.usize(1..13)] = statement(&mut random);
        lines.swap(random.usize(1..13), random.usize(1..13));

        let script = lines.join("\n");
        let (full, run) = (Run::full(&script), Run::of(&script, report, Share::All));
        assert!(!full.is_wrong && !run.is_wrong, "{script}");
        assert_eq!(run.findings(), full.findings(), "{script}");
        skipped += run.claims.iter().filter(|claim| claim.resumed).count();
        assert!(!run.resume(&script).resumed().contains(&false), "{script}");

        let mut merged = Run::default();
        for index in 0..3 {
            let share = Share::Every { index, of: 3 };
            merged.claims.extend(Run::of(&script, report, share).claims);
        }
        merged.claims.sort_by_key(|claim| claim.number);
        assert_eq!(merged.findings(), full.findings(), "{script}");
    }
    assert!(skipped > 100, "{skipped}");
}

#[test]
fn skipped_claims_do_not_pay_for_their_bindings_but_unused_ones_are_checked() {
    let script = "let X = 1; let f(N) = X; let Y = 2; let Z = 3; assert f(0) == 1";
    let first = Run::full(script);
    let second = first.resume(&format!("{script}; assert Z == 3"));
    assert_eq!(second.started, ["let Z = 3", "Z == 3", "let Y = 2"]);
    assert!(
        first
            .resume(&format!("let W = value(red); {script}"))
            .is_wrong
    );
    let share = Share::Numbers([1].into());
    let other = Run::of(&format!("{script}; assert Z == 3"), "", share);
    assert_eq!(other.started, ["let Z = 3", "Z == 3"]);
}

struct Folder(TempDir);

impl Folder {
    fn with(script: &str) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("a.cgt", script);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, options: &str) -> Command {
        let mut command = Command::new(cargo_bin!("hexcgt"));
        command.args(["check", "--json", "a.cgt"]);
        command.args(options.split(' ')).current_dir(&self.0);
        command
    }

    /// The exit status, and which claims were skipped.
    fn check(&self, options: &str) -> (i32, Vec<bool>) {
        let Output { status, stdout, .. } = self.command(options).output().unwrap();
        let is_resumed = |row| serde_json::from_str::<Value>(row).unwrap()["resumed"] == true;
        let rows = String::from_utf8(stdout).unwrap();
        (
            status.code().unwrap(),
            rows.lines().map(is_resumed).collect(),
        )
    }
}

#[test]
fn a_kept_report_survives_a_cut_a_partial_run_and_a_mistake() {
    let folder = Folder::with("include \"b\"\nassert \"one\" X == 1\nassert 2 < 1");
    folder.write("b", "let X = 1");
    assert_eq!(folder.check("--report r"), (1, vec![false, false]));
    let report = folder.read("r");
    folder.write("r", &report[..report.len() - 9]);
    assert_eq!(folder.check("--resume r"), (1, vec![true, false]));
    assert_eq!(folder.check("--report r"), (1, vec![true, false]));
    assert_eq!(folder.read("r").lines().count(), 2);
    assert_eq!(folder.check("--report r --only one"), (0, vec![true]));
    folder.write("b", "let X = (");
    assert_eq!(folder.check("--report r"), (2, vec![]));
    folder.write("b", "let X = 2");
    assert_eq!(folder.check("--resume r"), (1, vec![false, true]));
    assert_eq!(folder.check("--resume r --plain"), (1, vec![false, false]));
}

#[test]
fn what_was_undecided_is_tried_again() {
    let hopeless = "nodes(<hexboard size=\"6x6\" edges=\"none\"/>) > 0";
    let unsure = format!("let X = {hopeless}; let Y = X or true; assert Y; assert true");
    for script in [unsure, format!("assert {hopeless}; assert true")] {
        let folder = Folder::with(&script);
        assert_eq!(folder.check("--report r --timeout 0.05").0, 3);
        assert_eq!(
            folder.check("--resume r --timeout 0.06"),
            (3, vec![false, true])
        );
    }
}

#[test]
fn a_wrong_or_emptied_report_is_named() {
    let folder = Folder::with("assert true");
    for options in [
        "--resume absent",
        "--resume a.cgt",
        "--report a.cgt",
        "--report .",
    ] {
        assert_eq!(folder.check(options), (2, vec![]), "{options}");
    }
    assert_eq!(folder.read("a.cgt"), "assert true");
    let emptied = File::create(folder.0.path().join("r")).unwrap();
    let output = folder
        .command("--resume r")
        .stdout(emptied)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the shell emptied r"));
    assert_eq!(folder.check("--resume r"), (0, vec![true]));
}

#[test]
fn a_changed_file_runs_the_claims_that_load_it() {
    let folder = Folder::with(
        r#"let Name = "x.sgf"; let P = load(Name); let open(File) = load(File)
        assert a1 in empty(P)
        for File in ["x.sgf", "y.sgf"] do assert a1 in empty(load(File)) end
        assert a1 in empty(open("y.sgf"))"#,
    );
    folder.write("x.sgf", "(;SZ[2];B[b1])");
    folder.write("y.sgf", "(;SZ[2];B[b2])");
    assert_eq!(folder.check("--report r"), (0, vec![false; 4]));
    assert_eq!(
        folder.check("--resume r"),
        (0, vec![true, true, true, false])
    );
    folder.write("x.sgf", "(;SZ[2];B[a1])");
    assert_eq!(
        folder.check("--resume r"),
        (1, vec![false, false, true, false])
    );
}
