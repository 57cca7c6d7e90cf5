//! `hexcgt draw`.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin;
use tempfile::TempDir;

use super::*;

fn draw_in(folder: &TempDir, arguments: &[&str]) -> Assert {
    let mut command = Command::new(cargo_bin!("hexcgt"));
    command
        .current_dir(folder)
        .arg("draw")
        .args(arguments)
        .assert()
}

#[test]
fn the_format_comes_from_the_option_or_else_from_the_ending() {
    let folder = TempDir::new().unwrap();
    for (options, format) in [
        (&["b.svg"][..], Format::Svg),
        (&["b.TEX"], Format::Tikz),
        (&["b.wiki"], Format::Wiki),
        (&["b.svg", "--format", "wiki"], Format::Wiki),
    ] {
        draw_in(&folder, &[&["bridge", "-o"], options].concat())
            .success()
            .stdout("");
        let saved = fs::read_to_string(folder.path().join(options[0])).unwrap();
        assert_eq!(saved, drawn("bridge", format));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn standard_output_holds_the_last_expression_and_nothing_else() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("p.cgt"), "let P = bridge; 1; ziggurat").unwrap();
    for (arguments, code, expression) in [
        (&["-f", "p.cgt"][..], 0, "ziggurat"),
        (&["-f", "p.cgt", "2; P"], 0, "bridge"),
        (&["--json", "assert top <= bot; bridge"], 1, "bridge"),
    ] {
        draw_in(&folder, arguments)
            .code(code)
            .stdout(drawn(expression, Format::Svg));
    }
}

#[test]
fn a_drawing_that_is_not_made_leaves_the_old_file() {
    let folder = TempDir::new().unwrap();
    let old = folder.path().join("old.svg");
    fs::write(&old, "old").unwrap();
    let hopeless = "value(<hexboard size=\"6x6\" edges=\"none\"/>)";
    for (script, file, code, message) in [
        ("", "old.svg", 2, "nothing to draw"),
        ("let P = bridge", "old.svg", 2, "nothing to draw"),
        ("red", "old.svg", 2, "found a colour"),
        ("why(connects(bridge))", "new.sgf", 2, "choose html"),
        ("bridge", "new.png", 2, "cannot tell the format"),
        ("bridge", "no/new.svg", 2, "cannot write no/new.svg"),
        (hopeless, "old.svg", 3, "undecided"),
    ] {
        let limit: &[&str] = if code == 3 {
            &["--timeout", "0.05"]
        } else {
            &[]
        };
        let run = draw_in(&folder, &[&[script, "-o", file], limit].concat())
            .code(code)
            .stdout("");
        let errors = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(errors.contains(message), "{errors}");
    }
    assert_eq!(fs::read_to_string(old).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_whole_board_goes_to_a_record_or_a_link_and_a_refusal_keeps_the_old_file() {
    let folder = TempDir::new().unwrap();
    let link = "https://hexworld.org/board/#3c1,b2";
    draw_in(&folder, &[link, "--format", "link"]).stdout(format!("{link}\n"));
    draw_in(&folder, &[link, "-o", "b.SGF"]).success();
    draw_in(&folder, &["bridge", "-o", "b.SGF"]).code(2);
    let saved = fs::read_to_string(folder.path().join("b.SGF")).unwrap();
    assert!(saved.ends_with("SZ[3];B[b2])\n"), "{saved}");
}

#[test]
fn a_file_that_the_run_read_is_never_written() {
    let folder = TempDir::new().unwrap();
    let at = |name| folder.path().join(name);
    let files = [
        ("g.sgf", "(;SZ[3];B[b2]C[years of notes])"),
        ("z.cgt", "ziggurat"),
        ("p.cgt", "let P = load(\"g.sgf\")"),
    ];
    for (name, text) in files {
        fs::write(at(name), text).unwrap();
    }
    fs::hard_link(at("g.sgf"), at("hard.sgf")).unwrap();
    let mut runs = vec![
        vec!["load(\"g.sgf\")", "-o", "g.sgf"],
        vec!["load(\"g.sgf\")", "-o", "./hard.sgf"],
        vec!["-f", "p.cgt", "P", "-o", "g.sgf"],
        vec!["include \"p.cgt\"; P", "-o", "g.sgf"],
        vec!["include \"p.cgt\"; P", "-o", "p.cgt", "--format", "svg"],
        vec!["-f", "z.cgt", "-o", "z.cgt", "--format", "svg"],
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("g.sgf", at("soft.sgf")).unwrap();
    if cfg!(unix) {
        runs.push(vec!["load(\"soft.sgf\")", "-o", "g.sgf"]);
        runs.push(vec!["load(\"g.sgf\")", "-o", "soft.sgf"]);
    }
    for arguments in runs {
        let run = draw_in(&folder, &arguments).code(2);
        let errors = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(errors.contains("this run reads it"), "{errors}");
    }
    let mut piped = std::process::Command::new(cargo_bin!("hexcgt"));
    piped
        .args(["draw", "-", "--format", "svg", "-o"])
        .arg(at("z.cgt"));
    let script = fs::File::open(at("z.cgt")).unwrap();
    assert_eq!(piped.stdin(script).output().unwrap().status.code(), Some(2));
    for (name, text) in files {
        assert_eq!(fs::read_to_string(at(name)).unwrap(), text);
    }
}
