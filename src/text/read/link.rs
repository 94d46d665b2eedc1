//! Links that hold an f-puzzles puzzle. They are unpacked, and never fetched.

use percent_encoding::percent_decode_str;

use super::context::Context;
use super::fpuzzles;
use super::json::MAX_PUZZLE_BYTES;
use super::lz_string::{Fault, unpack};
use super::one_line;
use super::row::uncommented;
use super::upcoming::Upcoming;
use crate::text::lines::Line;
use crate::text::{Entry, ReadError};

const SITES: [&str; 3] = ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com"];

/// The host of a link, and the rest of it. One to a known site may lack its `https://`.
fn split(text: &str) -> Option<(&str, &str)> {
    let text = text.trim().trim_matches(['<', '>', '"', '\'']);
    let has_scheme =
        |scheme: &&str| text.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    let scheme = ["https://", "http://"].into_iter().find(has_scheme);
    let text = &text[scheme.map_or(0, str::len)..];
    let (host, rest) = text.split_at(text.find(['/', '?'])?);
    (scheme.is_some() || is_known(host)).then_some((host, rest))
}

fn is_known(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    SITES
        .iter()
        .any(|site| host.strip_suffix(site).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.')))
}

/// Whether a text is a link of any kind.
pub fn is_link(text: &str) -> bool {
    split(text).is_some()
}

/// What a link names, still escaped.
enum Target<'a> {
    Fpuzzles(&'a str),
    OtherFormat(&'static str),
    Elsewhere,
}

fn target<'a>(host: &str, rest: &'a str) -> Target<'a> {
    let up_to_the_next = |text: &'a str| text.split(['&', '?', '#']).next().unwrap_or_default();
    let setting = |name: &str| {
        rest.split(['?', '&']).skip(1).find_map(|setting| setting.strip_prefix(name)).map(up_to_the_next)
    };
    let id = setting("puzzleid=")
        .unwrap_or_else(|| up_to_the_next(rest.trim_start_matches('/').trim_start_matches("sudoku/")));
    match (setting("load="), id.strip_prefix("fpuzzles").or_else(|| id.strip_prefix("fpuz"))) {
        // Every packed object starts so, whatever site has the link.
        (Some(packed), _) | (_, Some(packed)) if is_known(host) || packed.starts_with("N4I") => {
            Target::Fpuzzles(packed)
        }
        _ => match ["scl", "ctc", "scf"].into_iter().find(|prefix| id.starts_with(prefix) && id.len() > 24) {
            Some(prefix) if is_known(host) => Target::OtherFormat(prefix),
            _ => Target::Elsewhere,
        },
    }
}

/// A link that holds no puzzle is only a title, if a puzzle in some other format follows it.
pub fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let Some((host, rest)) = split(upcoming.text) else { return Ok(false) };
    if matches!(target(host, rest), Target::Fpuzzles(_)) {
        return Ok(true);
    } else if !is_known(host) && one_line::starts(upcoming)? {
        return Ok(false);
    }
    for offset in 1..64 {
        match upcoming.lines.peek(offset)?.map(|line| uncommented(&line.text).trim()) {
            Some("") => {}
            Some(next) => return Ok(is_link(next)),
            None => break,
        }
    }
    // Below the last puzzle, it is a credit.
    Ok(upcoming.is_at_start() || upcoming.context.is_in_links)
}

pub fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    context.is_in_links = true;
    let read = json_in(uncommented(&line.text)).and_then(|json| fpuzzles::read(&json, line.number, context));
    read.map_err(|error| error.moved_to(line.number, 1))
}

fn json_in(link: &str) -> Result<serde_json::Value, ReadError> {
    const WAY_ROUND: &str = "open it in a browser, and export it as an f-puzzles link or as f-puzzles JSON";
    let packed = match split(link).map_or(Target::Elsewhere, |(host, rest)| target(host, rest)) {
        Target::Fpuzzles(packed) => percent_decode_str(packed).decode_utf8_lossy().replace(' ', "+"),
        Target::OtherFormat(prefix) => {
            return Err(ReadError::new(format!(
                "found a link in SudokuPad's {prefix} format, which is not supported, as it holds only a drawing; ask for an f-puzzles link"
            )));
        }
        Target::Elsewhere => {
            return Err(ReadError::new(format!(
                "found a short link, which holds no puzzle and would need the network; {WAY_ROUND}"
            )));
        }
    };
    let text = unpack(&packed, MAX_PUZZLE_BYTES).map_err(|fault| {
        ReadError::new(match fault {
            Fault::Cut => "the link is cut short; copy all of it, on one line".into(),
            Fault::Damaged => "the link is damaged, or cut short; copy it again".into(),
            Fault::Foreign(character) => {
                format!("the link is damaged or cut short: {character:?} has no place in it")
            }
            Fault::TooLarge => {
                format!("the link unpacks to more than {} MiB, the limit", MAX_PUZZLE_BYTES >> 20)
            }
        })
    })?;
    serde_json::from_str(&text)
        .map_err(|_| ReadError::new("the link is damaged: it unpacks to no f-puzzles JSON"))
}
