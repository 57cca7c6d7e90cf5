//! Both solvers on the same claims, one question at a time.

use hexcgt::Colour;
use hexcgt::format::hexboard;

use super::benzene::Benzene;
use super::claims::{Claim, Claims};
use super::question::{Answer, Question};
use super::table::{self, ratio, time};
use crate::support::{Result, typical};

pub struct Race {
    title: &'static str,
    laps: Vec<Lap>,
    /// The claims that Benzene could not be asked, each with the reason.
    left_out: Vec<String>,
    /// The seconds of one process that checks all the claims, those left out too.
    process: f64,
}

/// The seconds that each solver took for one question.
struct Lap {
    name: String,
    answer: Answer,
    benzene: f64,
    hexcgt: f64,
}

impl Race {
    pub fn run(title: &'static str, claims: &Claims, benzene: &mut Benzene) -> Result<Self> {
        eprintln!("timing {title}");
        let mut race = Self {
            title,
            laps: Vec::new(),
            left_out: Vec::new(),
            process: 0.0,
        };
        for claim in claims.read()? {
            race.add(claim, benzene)?;
        }
        let process = typical(&mut claims.check(&["--threads", "1"]))?;
        if !process.succeeded {
            return Err(format!("`hexcgt check` fails on {title}:\n{}", process.output).into());
        }
        race.process = process.seconds;
        Ok(race)
    }

    fn add(&mut self, claim: Claim, benzene: &mut Benzene) -> Result<()> {
        let Claim {
            name,
            question,
            region,
        } = claim;
        let mut leave_out = |reason: &str| {
            self.left_out.push(format!("{name} ({reason})"));
            Ok(())
        };
        let position = match question {
            Question::Connects => match region.as_whole_board(&[]) {
                Ok(position) => position,
                Err(hexcgt::Error::CannotWrite { reason, .. }) => return leave_out(reason),
                Err(error) => return Err(error.into()),
            },
            _ => region.clone(),
        };
        let Some(engine) = benzene.engine_for(&position)? else {
            return leave_out("too wide for the builds given");
        };
        let theirs = engine.ask(question, &position, None)?;
        let ours = question.ask(&region, None)?;
        if !ours.answer.is_confirmed_by(&theirs.answer) {
            let (ours, theirs, tag) = (ours.answer, theirs.answer, hexboard::write(&position));
            return Err(
                format!("{name}: hexcgt says {ours:?}, Benzene {theirs:?} on {tag}").into(),
            );
        }
        self.laps.push(Lap {
            name,
            answer: ours.answer,
            benzene: theirs.seconds,
            hexcgt: ours.seconds,
        });
        Ok(())
    }

    fn lost_laps(&self) -> impl Iterator<Item = &Lap> {
        self.laps.iter().filter(|lap| lap.benzene < lap.hexcgt)
    }

    fn print_row(&self) {
        let benzene = self.laps.iter().map(|lap| lap.benzene).sum();
        let hexcgt = self.laps.iter().map(|lap| lap.hexcgt).sum();
        table::row(&[
            self.title.into(),
            self.laps.len().to_string(),
            time(benzene),
            time(hexcgt),
            ratio(benzene, hexcgt),
            time(self.process),
            ratio(benzene, self.process),
            self.lost_laps().count().to_string(),
        ]);
    }

    fn print_notes(&self) {
        let title = self.title;
        if self.laps.len() > 1 {
            let is_red = |lap: &&Lap| lap.answer == Answer::Winner(Colour::Red);
            let (red, all) = (self.laps.iter().filter(is_red).count(), self.laps.len());
            println!("- {title}: Red wins {red} of {all}.");
        }
        for lap in self.lost_laps() {
            let (name, theirs, ours) = (&lap.name, time(lap.benzene), time(lap.hexcgt));
            println!("- {title}: Benzene is ahead on {name}, {theirs} against {ours}.");
        }
        for claim in &self.left_out {
            println!("- {title}: only the process includes {claim}.");
        }
    }
}

pub fn report(races: &[Race]) {
    if races.is_empty() {
        return;
    }
    table::head(&[
        "Claims",
        "Questions",
        "Benzene",
        "hexcgt",
        "Ratio",
        "hexcgt as a process",
        "Ratio",
        "Benzene ahead on",
    ]);
    let with_laps = races.iter().filter(|race| !race.laps.is_empty());
    with_laps.for_each(Race::print_row);
    println!();
    races.iter().for_each(Race::print_notes);
}
