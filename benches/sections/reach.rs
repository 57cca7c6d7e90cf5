//! The largest values and comparisons: regions grow until the median of three takes longer than the cap.

use hexcgt::Region;
use hexcgt::format::hexboard;

use crate::Result;
use crate::inputs::regions::{self, Rim};
use crate::measure::process::Status;
use crate::measure::{Bench, Binary, table};

/// Each kind of region, with a size whose value takes well under a second.
const RIMS: [(Rim, usize); 6] = [
    (Rim::Enclosed(3), 18),
    (Rim::Enclosed(4), 13),
    (Rim::Enclosed(5), 11),
    (Rim::Edge, 9),
    (Rim::Corner, 9),
    (Rim::Open, 8),
];

/// A larger region would not stay compact on the board of the seeded ones.
const MOST_CELLS: usize = 120;

#[derive(Clone, Copy, Debug)]
enum Question {
    Value,
    Comparison,
}

impl Question {
    fn script(self, region: &Region) -> Result<String> {
        let tag = hexboard::write(region);
        Ok(match self {
            Self::Value => format!("nodes({tag})"),
            Self::Comparison => {
                let [one, other] = regions::middle(region).ok_or("no two cells touch")?;
                format!("let P = {tag}; compare(play(P, red, {one}), play(P, red, {other}))")
            }
        })
    }

    /// The time of a comparison grows slowly and unevenly, so its sizes are further apart.
    fn size_after(self, cells: usize) -> usize {
        match self {
            Self::Value => cells + 1,
            Self::Comparison => cells + (cells / 6).max(2),
        }
    }
}

pub fn run(bench: &Bench) -> Result<()> {
    let cap = bench.options.cap(60.0).as_secs_f64();
    let limits = [cap.min(1.0), cap];
    let heads = ["Value", "Comparison"].map(|question| {
        limits.map(|seconds| match seconds {
            1.0 => format!("{question}, in a second"),
            60.0 => format!("{question}, in a minute"),
            _ => format!("{question}, in {seconds} s"),
        })
    });
    for binary in bench.binaries() {
        let mut head = vec![match binary {
            Binary::Ours => "Region",
            Binary::Other => "Region, with the other binary",
        }];
        head.extend(heads.iter().flatten().map(String::as_str));
        table::head(&head);
        for (rim, first) in RIMS {
            let mut row = vec![rim.name()];
            for question in [Question::Value, Question::Comparison] {
                let mut medians = Vec::new();
                let sizes =
                    std::iter::successors(Some(first), |&last| Some(question.size_after(last)));
                let sizes = sizes.take_while(|&cells| cells <= MOST_CELLS);
                for cells in sizes.take(bench.options.count(MOST_CELLS)) {
                    let regions = regions::seeded(3, rim, cells)?;
                    let seconds = median(cap, &mut |case, cap| {
                        time(bench, binary, &question.script(&regions[case])?, cap)
                    })?;
                    medians.push((cells, seconds));
                    if seconds > cap {
                        break;
                    }
                }
                row.extend(limits.map(|limit| reach(&medians, limit)));
            }
            table::row(&row);
        }
    }
    Ok(())
}

/// The seconds on one thread, which are infinite if there is no answer within `cap`.
fn time(bench: &Bench, binary: Binary, script: &str, cap: f64) -> Result<f64> {
    let timeout = format!("--timeout={cap:.3}");
    let run = bench.run(binary, &["eval", "--threads=1", &timeout, script])?;
    Ok(match run.status {
        Status::Answered => run.seconds,
        _ => f64::INFINITY,
    })
}

/// The median time of three cases. It lies between those of the first two, so the third is run only as far as it matters.
fn median(cap: f64, time: &mut dyn FnMut(usize, f64) -> Result<f64>) -> Result<f64> {
    let [one, other] = [time(0, cap)?, time(1, cap)?];
    let (least, most) = (one.min(other), one.max(other));
    if least > cap {
        return Ok(least);
    }
    Ok(time(2, most.min(cap))?.clamp(least, most))
}

/// The last size before the first whose median is over `limit`.
fn reach(medians: &[(usize, f64)], limit: f64) -> String {
    let within = medians.iter().take_while(|size| size.1 <= limit).count();
    let more = if within == medians.len() {
        " or more"
    } else {
        ""
    };
    match medians[..within].last() {
        Some(&(cells, seconds)) => format!("{cells}{more} ({})", table::time(seconds)),
        None => format!("under {}", medians[0].0),
    }
}
