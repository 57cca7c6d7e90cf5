//! From lines of input to commands and their arguments.

use std::io::{BufRead, Read};
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use hexcgt::{Cancel, Colour};

use super::{Answer, refuse};

pub const LONGEST_LINE: usize = 1 << 16;

#[derive(Default)]
pub struct Request {
    /// The number that the reply repeats, or nothing.
    pub id: String,
    /// The command, in lower case.
    pub name: String,
    pub arguments: Vec<String>,
    pub is_too_long: bool,
    pub cancel: Cancel,
}

/// Sends each command on, and cancels the last one at `# interrupt`. Input that fails has ended.
pub fn forward(mut input: impl BufRead, requests: &SyncSender<Request>) -> Option<()> {
    let mut running = Cancel::default();
    loop {
        let mut bytes = Vec::new();
        let mut start = input.by_ref().take(LONGEST_LINE as u64);
        if start.read_until(b'\n', &mut bytes).ok()? == 0 {
            return Some(());
        }
        let is_cut = bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n').ok()?;
        }
        let line = String::from_utf8_lossy(&bytes);
        let (mut words, comment) = words(&line);
        if words.is_empty() {
            if comment.is_some_and(|text| text.trim().eq_ignore_ascii_case("interrupt")) {
                running.cancel();
            }
            continue;
        }
        let has_id = words[0].bytes().all(|byte| byte.is_ascii_digit());
        let mut words = words.drain(..);
        let request = Request {
            id: has_id.then(|| words.next()).flatten().unwrap_or_default(),
            name: words.next().unwrap_or_default().to_lowercase(),
            arguments: words.collect(),
            is_too_long: is_cut && comment.is_none(),
            cancel: Cancel::default(),
        };
        running = request.cancel.clone();
        requests.send(request).ok()?;
    }
}

/// The words of a line, and its comment. Quotation marks keep a file's name in one piece.
fn words(line: &str) -> (Vec<String>, Option<&str>) {
    let (mut words, mut word) = (Vec::new(), String::new());
    let (mut is_quoted, mut comment) = (false, None);
    for (at, letter) in line.char_indices() {
        match letter {
            '"' => is_quoted = !is_quoted,
            '#' if !is_quoted => {
                comment = Some(&line[at + 1..]);
                break;
            }
            _ if letter.is_whitespace() && !is_quoted => words.push(std::mem::take(&mut word)),
            _ if letter.is_control() || letter == '\u{feff}' => {}
            _ => word.push(letter),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    (words, comment)
}

pub fn colour(word: &str) -> Answer<Colour> {
    match word.to_lowercase().as_str() {
        "b" | "black" | "red" => Ok(Colour::Red),
        "w" | "white" | "blue" => Ok(Colour::Blue),
        _ => refuse(format!("`{word}` is not a colour; write black or white")),
    }
}

pub fn colour_name(colour: Colour) -> &'static str {
    ["black", "white"][colour as usize]
}

pub fn count(word: &str) -> Answer<usize> {
    (word.parse()).or_else(|_| refuse(format!("`{word}` is not a whole number, such as 11")))
}

pub fn seconds(word: &str) -> Answer<Duration> {
    match word.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => refuse(format!("`{word}` is not a number of seconds, such as 2.5")),
    }
}
