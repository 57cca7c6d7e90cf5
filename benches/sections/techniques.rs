//! Each technique on and off, as calls of the library, on work where it matters.

use hexcgt::Error::Stopped;
use hexcgt::{Budget, Cell, Colour, Region, Side, Technique, Template, leq};

use crate::Result;
use crate::inputs::claims::Claim;
use crate::inputs::regions::{self, Rim};
use crate::inputs::{boards, claims, endgames, templates};
use crate::measure::table::{self, ratio_or_bound, time_or_more};
use crate::measure::{Bench, Sampling};

/// It gives its answers as text, so that those with and without a technique can be compared.
type Work = Box<dyn Fn(&Budget) -> hexcgt::Result<String>>;

fn winners(claims: Vec<Claim>) -> Work {
    Box::new(move |budget| {
        let answer = |claim: &Claim| {
            Ok(format!(
                "{:?}",
                claim.question.answer(&claim.region, budget)?
            ))
        };
        claims.iter().map(answer).collect()
    })
}

fn connections(templates: Vec<Region>) -> Work {
    Box::new(move |budget| {
        let answer =
            |template: &Region| Ok(template.connects(Colour::Red, &[], budget)?.to_string());
        templates.iter().map(answer).collect()
    })
}

fn values(regions: Vec<Region>) -> Work {
    Box::new(move |budget| {
        let size = |region: &Region| {
            let value = region.value(budget)?;
            Ok(format!(
                "{} nodes and depth {}, ",
                value.nodes(),
                value.depth()
            ))
        };
        regions.iter().map(size).collect()
    })
}

/// Compares the positions after two red moves, both ways round.
fn comparison(tag: &str, moves: [&str; 2]) -> Result<Work> {
    let region: Region = tag.parse()?;
    let after = |cell: &str| -> Result<Region> { Ok(region.play(Colour::Red, &[cell.parse()?])?) };
    let (one, other) = (after(moves[0])?, after(moves[1])?);
    Ok(Box::new(move |budget| {
        Ok(format!(
            "{} {}",
            leq(&one, &other, budget)?,
            leq(&other, &one, budget)?
        ))
    }))
}

fn workload(technique: Technique) -> Result<(String, Work)> {
    use Technique::*;
    let enclosed = |terminals, cells| -> Result<_> {
        let rim = Rim::Enclosed(terminals);
        Ok((
            format!("3 values with {}", rim.title(cells)),
            values(regions::seeded(3, rim, cells)?),
        ))
    };
    let (title, work): (&str, Work) = match technique {
        ValueSearch => return enclosed(3, 12),
        GuessAndVerify | Bounds | Isomorphs | WorsePositions => return enclosed(3, 18),
        Oracle => {
            let tag = r#"<hexboard size="6x8" edges="none" visible="-a1 h6" contents="B b1--h1--h5 g6--a6--a2 R c1--g1 b6--f6 a3"/>"#;
            (
                "a value with 3 terminals, 24 cells",
                values(vec![tag.parse()?]),
            )
        }
        Signatures | Lanes => return enclosed(4, 14),
        HelpfulMoves => return enclosed(5, 16),
        Digests => {
            let region = regions::seeded(1, Rim::Enclosed(3), 12)?.remove(0);
            let work = move |budget: &Budget| Ok(region.tree(budget)?.nodes().to_string());
            ("the tree of 12 cells with 3 terminals", Box::new(work))
        }
        ProofSearch => {
            let template = Template::named("IV_1_a").ok_or("no template")?.region();
            let work =
                move |budget: &Budget| Ok(template.connects(Colour::Red, &[], budget)?.to_string());
            ("IV-1-a", Box::new(work))
        }
        PivotGoal => {
            let tag = r#"<hexboard size="5x9" edges="bottom" visible="area(a5,i5,i3,h1,e1)-f1" contents="R e1"/>"#;
            let (region, stone, pivot): (Region, _, _) =
                (tag.parse()?, "e1".parse()?, "g1".parse()?);
            let work = move |budget: &Budget| Ok(region.pivots(stone, pivot, budget)?.to_string());
            ("a fifth-row pivot", Box::new(work))
        }
        Symmetry => {
            let work = |budget: &Budget| {
                Ok(format!(
                    "{:?}",
                    Region::whole(6, 6)?.winning_moves(Colour::Red, budget)?
                ))
            };
            ("all 6x6 openings", Box::new(work))
        }
        TwoOutcomes => (
            "the value of the empty 7x7 board",
            values(vec![Region::whole(7, 7)?]),
        ),
        ComparisonGame => (
            "two moves in an open 4x4",
            comparison(r#"<hexboard size="4x4" edges="none"/>"#, ["b2", "c2"])?,
        ),
        Patches => (
            "corner clipping among 43 empty cells",
            comparison(
                r#"<hexboard size="7x7" edges="none" contents="B c2--d2--d4--c5"/>"#,
                ["c3", "c4"],
            )?,
        ),
        Refutations => (
            "two moves in an open 5x5",
            comparison(r#"<hexboard size="5x5" edges="none"/>"#, ["c3", "d4"])?,
        ),
        Parts => (
            "the values of five 13x13 endgames",
            values(endgames::all()?),
        ),
        InducedPaths => {
            let board: Region = r#"<hexboard size="6x6" contents="R b2 c2 B d4 e3"/>"#.parse()?;
            (
                "the dead cells of a 6x6 board",
                Box::new(move |budget| Ok(format!("{:?}", board.dead(budget)?))),
            )
        }
        NearFirst => {
            let board: Region = r#"<hexboard size="11x11" contents="R f8 B e5 h7"/>"#.parse()?;
            let ends = ["f8".parse::<Cell>()?.into(), Side::Bottom.into()];
            let work = move |budget: &Budget| {
                Ok(board.template(ends.clone(), budget)?.is_some().to_string())
            };
            (
                "the template of a stone on the fourth row of 11x11",
                Box::new(work),
            )
        }
        ImpliedWinners => {
            let game = hexcgt::format::hexworld::replayed("7,a2d4c4d2f3e2b3c5a6b4a4b2")?.game;
            let work = move |budget: &Budget| {
                let mut review = hexcgt::Review::new(&game, budget)?;
                review.run(budget)?;
                Ok(review
                    .moves()
                    .iter()
                    .map(|one| one.verdict.to_string())
                    .collect())
            };
            ("the review of a 7x7 game", Box::new(work))
        }
        Wants => {
            let work =
                |budget: &Budget| Ok(Region::edge_templates(3, 8, budget)?.len().to_string());
            ("the third-row templates of up to 8 cells", Box::new(work))
        }
        Rays => (
            "40 seeded templates that must join all their stones",
            connections(templates::unmarked_templates()?[..40].to_vec()),
        ),
        Pockets | ParallelParts | Lemmas | Seeds | Guide => (
            "10 seeded 11x11 boards",
            winners(boards::close(10, 11, 32..=38)?),
        ),
        _ => ("9 seeded boards of 7x7 to 9x9", winners(boards::small(3)?)),
    };
    Ok((title.into(), work))
}

/// The answer, unless the cap stopped it, and the seconds.
fn timed(bench: &Bench, work: &Work, budget: &Budget) -> Result<(Option<String>, f64)> {
    let mut answer = None;
    let seconds = bench.time(Sampling::LEAST, &mut || {
        answer = match work(&budget.clone().with_timeout(bench.options.cap(3.0))) {
            Err(Stopped(_)) => None,
            answer => Some(answer?),
        };
        Ok(())
    })?;
    Ok((answer, seconds))
}

pub fn run(bench: &Bench) -> Result<()> {
    table::head(&[
        "Technique",
        "Work",
        "Uses",
        "With",
        "Without",
        "Without / with",
    ]);
    let mut rows = Vec::new();
    for &technique in Technique::ALL {
        if technique == Technique::Collection {
            continue;
        }
        rows.push((technique, workload(technique)?));
        // The guide was trained on neither of these.
        if technique == Technique::Guide {
            rows.push((
                technique,
                (
                    "VI-1-a".into(),
                    winners(claims::hard()?.drain(..1).collect()),
                ),
            ));
            rows.push((
                technique,
                (
                    "10 seeded 13x13 boards".into(),
                    winners(boards::close(10, 13, 50..=60)?),
                ),
            ));
        }
    }
    for (technique, (title, work)) in rows {
        let budget = bench.budget();
        let lesser = bench
            .budget()
            .with_tuning(budget.tuning().clone().without(technique));
        let (with, without) = (timed(bench, &work, &budget)?, timed(bench, &work, &lesser)?);
        if with.0.is_some() && without.0.is_some() && with.0 != without.0 {
            bench.fault(format!(
                "{title}: {:?}, but without {technique} {:?}",
                with.0, without.0
            ));
        }
        // Counting costs time, so it has a run of its own. One that is stopped has still counted.
        let counting = budget.with_stats().with_timeout(bench.options.cap(3.0));
        let _ = work(&counting);
        let uses = counting.stats().map_or(0, |stats| stats.uses(technique));
        let [with, without] = [with, without].map(|(answer, seconds)| (seconds, answer.is_none()));
        table::row(&[
            format!("`{technique}`"),
            title,
            uses.to_string(),
            time_or_more(with.0, with.1),
            time_or_more(without.0, without.1),
            ratio_or_bound(without, with),
        ]);
    }
    collection(bench)
}

/// It saves memory and not time, so its measure is the least limit under which a value is found.
fn collection(bench: &Bench) -> Result<()> {
    let with = bench.budget();
    let tuning = with.tuning().clone().without(Technique::Collection);
    let budgets = [with, bench.budget().with_tuning(tuning)];
    table::head(&["Least memory", "With `collection`", "Without"]);
    for (terminals, cells) in [(3, 18), (4, 14)] {
        let (rim, mut totals) = (Rim::Enclosed(terminals), [0, 0]);
        for region in regions::seeded(3, rim, cells)? {
            for (total, budget) in totals.iter_mut().zip(&budgets) {
                let mut memory = 16 << 10;
                while let Err(Stopped(_)) = region.value(&budget.clone().with_memory(memory)) {
                    memory += memory / 16;
                }
                *total += memory;
            }
        }
        let [with, without] = totals.map(|bytes| format!("{} KB", bytes >> 10));
        let title = format!("3 values with {}, in total", rim.title(cells));
        table::row(&[title, with, without]);
    }
    Ok(())
}
