//! The examples and the manual are true.

use std::fmt::Write;

use hexcgt::lang::{functions, topics};

use super::*;

fn in_the_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn every_claim_of_the_example_scripts_holds() {
    let paths = fs::read_dir(in_the_repository("examples"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "cgt"))
        .collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        Run::of(&mut Session::default(), Source::read(script).unwrap()).assert_all_hold();
    }
}

#[test]
fn the_scripts_in_the_manual_print_what_they_say() {
    let manual = fs::read_dir(in_the_repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect::<String>();
    let scripts: Vec<_> = manual
        .split("```")
        .filter_map(|block| block.strip_prefix("cgt"))
        .collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let promised: Vec<_> = script
            .lines()
            .filter_map(|line| Some(line.split_once("# prints ")?.1))
            .collect();
        let run = Run::new(script).succeeded();
        assert_eq!(run.output(), promised.join("\n"));
        assert!(
            run.verdicts().iter().all(|verdict| verdict == "holds"),
            "{script}"
        );
    }
}

#[test]
fn every_function_has_an_example_that_prints_what_it_says() {
    for function in functions() {
        let call = format!("{}(", function.name);
        assert!(
            function.signature.starts_with(&call) && function.example.contains(&call),
            "{call}"
        );
        assert_eq!(output(function.example), function.prints, "{call}");
        assert_eq!(
            functions()
                .filter(|other| other.name == function.name)
                .count(),
            1,
            "{call}"
        );
    }
}

fn reference() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Functions\n\n\
         <!-- Made from src/lang/functions/ by: UPDATE_DOCS=1 cargo test --test language reference -->\n\n\
         `P` is a region, `G` and `H` are games, and `X` and `Y` are either. In the REPL, `:help NAME` shows the same text.\n",
    );
    for topic in topics() {
        writeln!(page, "\n## {}", topic.title)?;
        for function in topic.functions {
            let text = format!("{} {}", function.summary, function.details);
            writeln!(
                page,
                "\n### `{}`\n\n{}\n",
                function.signature,
                text.trim_end()
            )?;
            writeln!(
                page,
                "```\n{}\n# prints {}\n```",
                function.example,
                function.prints.replace('\n', "\n#        ")
            )?;
        }
    }
    Ok(page)
}

#[test]
fn the_reference_is_the_table_of_functions() {
    let (path, reference) = (in_the_repository("docs/functions.md"), reference().unwrap());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &reference).unwrap();
    }
    let page = fs::read_to_string(path).unwrap();
    assert!(
        page.lines().eq(reference.lines()),
        "run: UPDATE_DOCS=1 cargo test --test language reference"
    );
}
