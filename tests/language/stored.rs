//! Values as bytes, which is how Python pickles them.

use hexcgt::Budget;
use hexcgt::lang::{Handle, Session, Source, Unreadable};
use xxhash_rust::xxh3::xxh3_64;

use super::{Run, with_budget};

const FORMAT_1: &str = include_str!("stored/format-1.txt");
const FORMAT_2: &str = include_str!("stored/format-2.txt");
const FORMAT_3: &str = include_str!("stored/format-3.txt");

/// A script and the bytes that were stored for its value. Users hold such bytes, so they never change.
fn samples() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    [FORMAT_1, FORMAT_2, FORMAT_3]
        .into_iter()
        .flat_map(samples_in)
}

fn samples_in(file: &'static str) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let lines = Vec::from_iter(file.lines());
    let samples = lines.chunks(3).map(|sample| {
        let byte = |at| u8::from_str_radix(&sample[1][at..at + 2], 16).unwrap();
        (
            sample[0],
            (0..sample[1].len()).step_by(2).map(byte).collect(),
        )
    });
    Vec::from_iter(samples).into_iter()
}

fn run(session: &mut Session, script: &str) -> Run {
    Run::of(session, Source::new("test", script))
}

fn last_answer(session: &mut Session, script: &str) -> Handle {
    run(session, script).succeeded();
    session.handle("_").unwrap().unwrap().0
}

/// `copy` must print as `original` does, legend and all, and stand for the same.
fn assert_same(session: &mut Session, original: Handle, copy: Handle, script: &str) {
    assert_eq!(
        (copy.kind(), copy.region()),
        (original.kind(), original.region()),
        "{script}"
    );
    let is_game = original.kind() == "a game";
    session.bind("Original", original).unwrap();
    session.bind("Copy", copy).unwrap();
    for question in ["#", "mover(#)"] {
        let mut answer = |name| {
            let output = run(session, &question.replace('#', name)).output();
            output.replace(name, "#")
        };
        assert_eq!(answer("Copy"), answer("Original"), "{script}");
    }
    if is_game {
        run(session, "assert identical(Copy, Original)").assert_all_hold();
    }
}

/// The bytes after `change`, with a checksum that hides it.
fn forged(stored: &[u8], change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut bytes = stored[..stored.len() - 8].to_vec();
    change(&mut bytes);
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

#[test]
fn values_stored_in_each_format_still_open() {
    for (script, stored) in samples() {
        let mut session = Session::default();
        let original = last_answer(&mut session, script);
        assert_same(
            &mut session,
            original,
            Handle::from_bytes(&stored).unwrap(),
            script,
        );
    }
}

#[test]
fn values_are_stored_in_format_3() {
    for (script, stored) in samples_in(FORMAT_3) {
        let bytes = last_answer(&mut Session::default(), script)
            .to_bytes()
            .unwrap();
        let hex = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
        assert!(bytes == stored, "{script}\n{hex}");
    }
}

#[test]
fn a_stored_position_keeps_its_moves() {
    let (script, stored) = samples_in(FORMAT_3).next().unwrap();
    let mut session = Session::default();
    session
        .bind("Copy", Handle::from_bytes(&stored).unwrap())
        .unwrap();
    let claim = format!("assert link(Copy) == link({script}) and count(moves(Copy)) == 5");
    run(&mut session, &claim).assert_all_hold();
}

#[test]
fn whatever_is_stored_opens_again() {
    let mut session = Session::default();
    let regions = "[open_regions(6, 3, 1, 2), enclosed_regions(6, 4, 1, 3)]";
    for list in last_answer(&mut session, regions).items().unwrap() {
        for region in list.items().unwrap() {
            session.bind("P", region).unwrap();
            for script in [
                "[P, walled(P), turn(P), mirror(walled(P)), cut(walled(P), empty(P))]",
                "[value(P), outcomes(P), dual(value(P)), value(walled(P)) + {1 | 0}]",
                "split(P)",
                "split(walled(P))",
            ] {
                for original in last_answer(&mut session, script).items().unwrap() {
                    let copy = Handle::from_bytes(&original.to_bytes().unwrap()).expect(script);
                    assert_same(&mut session, original, copy, script);
                }
            }
        }
    }
}

#[test]
fn a_newer_format_is_told_from_damage() {
    let (_, mut stored) = samples().next().unwrap();
    let newer = Handle::from_bytes(&forged(&stored, |bytes| bytes[0] = 200));
    assert_eq!(newer.err(), Some(Unreadable::Newer(200)));
    stored[0] = 200;
    for damaged in [&stored[..], &stored[..20], &[]] {
        assert_eq!(Handle::from_bytes(damaged).err(), Some(Unreadable::Damaged));
    }
}

/// The fuzzer found positions, outcomes and places out of range, and a count that took for ever.
#[test]
fn parts_that_do_not_fit_are_refused_or_harmless() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for (_, stored) in samples() {
        for at in (1..stored.len() - 8).step_by(3) {
            let bytes = forged(&stored, |bytes| bytes[at] ^= 1 << rng.u8(..8));
            let Ok(value) = Handle::from_bytes(&bytes) else {
                refused += 1;
                continue;
            };
            let budget = Budget::default().with_work(Budget::ONE_SECOND / 1000);
            let mut session = Session::new(with_budget(budget));
            session.bind("X", value).unwrap();
            run(&mut session, "X; X <= X; dual(X)");
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_game_that_lists_an_outcome_twice_can_be_added() {
    let mut session = Session::default();
    let stored = last_answer(&mut session, "tree({a | b})")
        .to_bytes()
        .unwrap();
    let name = stored.iter().position(|&byte| byte == b'b').unwrap();
    let twice = Handle::from_bytes(&forged(&stored, |bytes| bytes[name] = b'a'));
    session.bind("X", twice.unwrap()).unwrap();
    run(&mut session, "assert X + X == {a | a} + {a | a}").assert_all_hold();
}
