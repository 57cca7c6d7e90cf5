//! Functions that a script defines.

use std::time::Duration;

use super::*;

const TEMPLATE: &str = "let is_template(P) = connects(P) and minimal(P)\n";

fn only(name: &str) -> Settings {
    Settings {
        only: Some(name.into()),
        ..Settings::default()
    }
}

#[test]
fn a_body_is_any_expression_of_its_parameters() {
    holds(&format!(
        "{TEMPLATE}
        let switch(G) = {{a, b | G}}
        let between(X, G, Y) = X <= G and G <= Y
        let twice(G) = switch(switch(G))
        let reaches(X) = joined(X, bottom)
        assert identical(twice(c), {{a, b | {{a, b | c}}}})
        assert between(bot, switch(a), top) and not between(top, switch(a), bot)
        assert switch(a) != switch(bot)
        assert is_template(ziggurat) and not is_template(play(II, blue, empty(II)))
        assert forces(ziggurat, reaches(c1))
        for f in [switch, twice] do assert f(a) <= top end"
    ));
}

#[test]
fn a_body_keeps_the_bindings_and_the_poset_of_its_definition() {
    holds(
        "let N = 1; let X = 5
        let add(X) = X + N
        let N = 100
        assert add(2) == 3 and X == 5
        for K in 1..3 do let add(X) = add(X) + K end
        assert add(0) == 7
        poset bot < x < y < top
        let ordered(_) = x <= y
        poset bot < y < x < top
        assert ordered(0) and not x <= y",
    );
}

#[test]
fn mistakes_in_definitions_and_calls_are_explained() {
    for [script, place, words] in [
        ["let f(G) = {a | f(G)}", "f", "no recursion"],
        ["let f(G) = g(G); let g(G) = G", "g", "unknown function"],
        ["let f(G) = true or H", "H", "unknown name"],
        ["let f(G, G) = G", "G", "two parameters"],
        ["let f(a) = a", "a", "is an atom"],
        ["let f1(G) = G", "f1", "is a cell"],
        ["let value(G) = G", "value", "built-in"],
        ["let f(F) = F(F)", "F", "is a parameter"],
        ["let f() = a", ")", "expected a name"],
        ["let f(G, H) = G; f(a)", "f(a)", "write `f(G, H)`"],
        ["let f(G) = G; true or f()", "f()", "1 argument, not 0"],
        ["let switch(G) = G; swich(a)", "swich", "`switch(G)`"],
        ["let G = a; G(b)", "G", "is a game, so it cannot be called"],
        ["let f(G) = G; f <= a", "f", "found a function"],
    ] {
        let error = Run::new(script).diagnostic();
        assert_eq!(&script[error.span.clone()], place, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_error_in_a_body_points_at_its_own_file_and_names_the_call() {
    let library = "# Sizes of régions\n\nlet size(P) = count(cells(P))";
    let files = [("lib.cgt", library), ("main.cgt", "include \"lib.cgt\"")];
    let main = Source::read(folder("definitions", &files).join("main.cgt")).unwrap();
    let mut session = Session::default();
    Run::of(&mut session, main).succeeded();
    let mut run = |name, text| Run::of(&mut session, Source::new(name, text));
    run("first", "let outer(X) = size(X) + count(X)").succeeded();

    let error = run("second", "\nassert outer(a) == 1").diagnostic();
    assert!(error.file.ends_with("lib.cgt"), "{error}");
    assert_eq!((error.line(), &error.text[error.span.clone()]), (3, "P"));
    assert_eq!(error.label.unwrap(), "in the call `outer(a)` at second:2");
    let error = run("third", "outer(II)").diagnostic();
    assert_eq!((&*error.file, &error.text[error.span]), ("first", "X"));
    let error = run("fourth", "outer(cells(a))").diagnostic();
    assert_eq!((&*error.file, error.label), ("fourth", None));

    assert_eq!(
        run("fifth", "size").output(),
        "let size(P) = count(cells(P))"
    );
    assert!(session.names().contains(&"outer".to_owned()));
}

#[test]
fn undecided_passes_through_calls() {
    let script = format!(
        "let hard(P) = value(P) == top
        let either(X) = hard({HUGE}) or X
        assert not hard({HUGE})
        assert either(true)
        assert either(false)
        for G in [value({HUGE})] do let late(X) = X end
        assert late(true)"
    );
    let settings = Settings {
        timeout: Some(Duration::from_millis(50)),
        ..Settings::default()
    };
    let verdicts = Run::with(settings, &script).succeeded().verdicts();
    assert_eq!(verdicts, ["undecided", "holds", "undecided", "undecided"]);
}

#[test]
fn calls_that_double_at_each_level_obey_the_time_limit() {
    for body in ["f(f(X))", "f(X) or f(X)"] {
        let script =
            format!("let f(X) = X; for n in 1..80 do let f(X) = {body} end; assert f(false)");
        let settings = Settings {
            timeout: Some(Duration::from_millis(50)),
            ..Settings::default()
        };
        let run = Run::with(settings, &script).succeeded();
        assert_eq!(run.verdicts(), ["undecided"]);
    }
}

#[test]
fn long_chains_of_calls_run_or_are_refused() {
    let chain = |length| {
        format!(
            "let f(N) = N; for n in 1..{length} do let f(N) = f(N) + 1 end
            assert \"chain\" f(0) == {length}"
        )
    };
    holds(&chain(5000));
    Run::with(only("chain"), &chain(5000)).assert_all_hold();
    let error = Run::new(&chain(30_000)).diagnostic();
    assert!(error.message.contains("nested more than"), "{error}");
}

#[test]
fn a_chosen_claim_gets_the_bindings_that_its_functions_need() {
    let script = "let G = value({a | a}); let Unused = cells(a)
        let f(H) = G <= H; let broken(H) = Unknown; let g = f
        for X in [a, top] do assert \"chosen\" g(X) end";
    Run::with(only("chosen"), script).assert_all_hold();
}

#[test]
fn why_and_failures_look_into_the_body() {
    let inside = output("let ok(P) = connects(P); why(ok(II), a2)");
    assert_eq!(inside, output("why(connects(II), a2)"));
    let text = output(&format!("{TEMPLATE}why(is_template(II))"));
    let start = "`is_template(II)` is true.\n\
        `is_template(II)` stands for `connects(P) and minimal(P)`, where P is `II`.\n\
        `connects(P)` is true.";
    assert!(
        text.starts_with(start) && text.contains("`minimal(P)` is true."),
        "{text}"
    );

    let run = Run::new(&format!("{TEMPLATE}assert is_template(play(II, blue, a2))")).succeeded();
    let notes = run.claims()[0].notes.join("\n");
    assert!(
        notes.contains("`connects(P)` is false") && notes.contains("Blue"),
        "{notes}"
    );
}
