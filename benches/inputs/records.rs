//! The positions of recorded games.

use std::path::PathBuf;

use hexcgt::GameRecord;
use hexcgt::format::sgf;
use walkdir::WalkDir;

use super::claims::Claim;
use crate::Result;
use crate::measure::question::Question;

pub struct Game {
    pub name: String,
    pub record: GameRecord,
    /// Who wins after each stone of the main line, the last first.
    pub positions: Vec<Claim>,
}

/// The first game of each `.sgf` file under `folders`. One that cannot be read is named and left out.
pub fn games(folders: &[PathBuf]) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for folder in folders {
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|ending| ending == "sgf") {
                let name = path
                    .strip_prefix(folder.parent().unwrap_or(folder))?
                    .with_extension("");
                match game(name.display().to_string(), &super::read(&path)?) {
                    Ok(game) => games.push(game),
                    Err(error) => eprintln!("left out: {}: {error}", path.display()),
                }
            }
        }
    }
    Ok(games)
}

fn game(name: String, text: &str) -> Result<Game> {
    let record = sgf::read(text)?;
    let mut positions = Vec::new();
    for moves in record.stone_moves().into_iter().rev() {
        let position = record.position(Some(moves), &[])?;
        let question = Question::Winner(position.mover);
        positions.push(Claim::open(
            format!("{name} after {moves}"),
            question,
            position.region,
        ));
    }
    let record = record.replayed(None, &[])?.game;
    Ok(Game {
        name,
        record,
        positions,
    })
}
