//! Links that hold a puzzle. They are unpacked, and never fetched.
//!
//! ```text
//! https://www.f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSS...
//! Monday's https://sudokupad.app/fpuzzlesN4IgzglgXgpiBcBOANCA5gJwgEwQbT2...
//! https://sudokumaker.app/?puzzle=N4IgZg9gTgtghgFwGoFMoGcCWEB2IBcIAjAHQ...
//! https://sigh.github.io/Interactive-Sudoku-Solver/?q=.~R1C2_6~R1C8_1...
//! ```
//!
//! The *payload*, from `N4I` on, is the puzzle's JSON as `lz_string` packs it, or else an `iss`
//! string. A *short link* has only an id, by which a server finds the puzzle.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::lz_string::{Fault, unpack};
use super::one_line;
use super::{foreign, fpuzzles, iss, sudokumaker};
use crate::formats::text::lines::Line;
use crate::formats::text::read::beside::claim::PACKED;
use crate::formats::text::read::cells::field::SHORTEST_PUZZLE;
use crate::formats::text::read::cells::json_text::{MAX_PUZZLE_BYTES, refuse_repeated_keys};
use crate::formats::text::read::cells::row::{Kind, classify};
use crate::formats::text::read::cells::split::{separates_cells, uncommented};
use crate::formats::text::read::cells::symbol::Symbol;
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Entry, Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Fpuzzles, Format::Sudokumaker, Format::Iss],
    layout: Layout::Grid,
    starts,
    read: Read::Line(read),
};

const SITES: [&str; 4] = [
    "sudokumaker.app",
    "f-puzzles.com",
    "sudokupad.app",
    "crackingthecryptic.com",
];

/// A link's payload of at most this length is only an id, which points to a puzzle on a server.
const LONGEST_ID: usize = 24;

/// The host, if the text is a link. A link to a known site may lack its `https://`.
fn host_of(text: &str) -> Option<&str> {
    let text = text.trim().trim_matches(['<', '>', '"', '\'']);
    let has_scheme = |scheme: &&str| {
        text.get(..scheme.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    let scheme = ["https://", "http://"].into_iter().find(has_scheme);
    let (host, _) = text[scheme.map_or(0, str::len)..].split_once(['/', '?'])?;
    (scheme.is_some() || is_known(host)).then_some(host)
}

/// Whether a host is one of the known sites, or a subdomain of one.
fn is_known(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    SITES.iter().any(|site| {
        host.strip_suffix(site)
            .is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
    })
}

/// Whether a text is a link of any kind.
pub fn is_link(text: &str) -> bool {
    host_of(text).is_some()
}

/// Whether a line has a link with a whole puzzle in it.
pub fn has_payload(text: &str) -> bool {
    payload(text).is_some()
}

#[derive(Clone, Copy)]
enum Packing {
    LzString,
    /// A string of Interactive Sudoku Solver is not packed at all.
    Iss,
}

struct Payload<'a> {
    /// The words before the link.
    before: &'a str,
    /// The packed puzzle, still escaped, with all that follows it on the line.
    packed: &'a str,
    packing: Packing,
}

fn payload(text: &str) -> Option<Payload<'_>> {
    let bare = text.trim().trim_matches(['"', '\'']);
    if bare.starts_with(PACKED) && bare.len() > LONGEST_ID {
        return Some(Payload {
            before: "",
            packed: bare,
            packing: Packing::LzString,
        });
    }
    let is_on_a_known_site = host_of(text).is_some_and(is_known);
    let is_part_of_link =
        |character: char| !character.is_whitespace() && !"(<,;\"".contains(character);
    if let Some((start, packed)) = text.split_once("?q=").or_else(|| text.split_once("&q="))
        && start
            .to_ascii_lowercase()
            .contains("/interactive-sudoku-solver")
    {
        return Some(Payload {
            before: start.trim_end_matches(is_part_of_link),
            packed,
            packing: Packing::Iss,
        });
    }
    for marker in [
        "?puzzle=", "&puzzle=", "?load=", "&load=", "fpuzzles", "fpuz",
    ] {
        for (at, _) in text.match_indices(marker) {
            let (start, packed) = text.split_at(at + marker.len());
            // On a known site, a payload that starts wrongly is taken too, to be reported as damaged.
            // But the `zles` after `fpuz` is only the rest of the longer marker.
            let is_damaged =
                is_on_a_known_site && packed.len() > LONGEST_ID && !packed.starts_with("zles");
            if packed.starts_with(PACKED) || is_damaged {
                return Some(Payload {
                    before: start.trim_end_matches(is_part_of_link),
                    packed,
                    packing: Packing::LzString,
                });
            }
        }
    }
    None
}

/// Recognises a link that is meant as a puzzle, even if it cannot be read.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let text = upcoming.text;
    let is_foreign = || foreign::of_word(text).is_some();
    let is_cells = |word: &str| {
        word.len() >= SHORTEST_PUZZLE
            && word
                .chars()
                .all(|character| Symbol::of_char(character).is_numeric())
    };
    match (host_of(text), payload(text)) {
        (Some(_), Some(_)) => Ok(true),
        (None, None) => Ok(is_foreign()),
        // The payload stands alone, or among words.
        (None, Some(_)) if text.split(separates_cells).any(is_cells) => Ok(false),
        (None, Some(_)) => Ok(upcoming.seen.is_in_links || !is_credit(upcoming)?),
        // The link has no payload. Another site's may have the cells themselves in its address.
        (Some(host), None) if !is_foreign() && !is_known(host) && one_line::starts(upcoming)? => {
            Ok(false)
        }
        (Some(_), None) => Ok(!is_credit(upcoming)?),
    }
}

/// A link that holds no puzzle, or has words before it, is only a credit if it is beside a puzzle in
/// some other format.
fn is_credit(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    const MOST_LINES_AHEAD: usize = 64;
    for offset in 1..MOST_LINES_AHEAD {
        let Some(next) = upcoming.lines.peek(offset)? else {
            break;
        };
        if is_link(&next.text) || has_payload(&next.text) {
            return Ok(false);
        }
        let may_be_row = matches!(classify(next), Kind::Row(_) | Kind::Doubtful(_));
        if may_be_row || next.text.trim_start().starts_with(['[', '{']) {
            return Ok(true);
        }
    }
    Ok(!upcoming.is_at_start() && !upcoming.seen.is_in_links)
}

fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    context.seen.is_in_links = true;
    let locate = |error: ReadError| error.moved_to(line.number, 1);
    let text = uncommented(&line.text);
    let payload = payload(text).ok_or_else(|| locate(no_payload(text)))?;
    let entry = match payload.packing {
        Packing::LzString => read_packed(payload.packed, line.number, context),
        Packing::Iss => read_iss(payload.packed, line.number, context),
    };
    let mut entry = entry.map_err(locate)?;

    let name = payload
        .before
        .trim_matches(|character: char| !character.is_alphanumeric());
    if entry.title.is_none() && !name.is_empty() {
        entry.title = Some(Box::new(name.into()));
    }
    Ok(entry)
}

fn read_packed(packed: &str, line: u64, context: &mut Context) -> Result<Entry, ReadError> {
    let value = to_json(packed)?;
    let options = context.assembler.options();
    if sudokumaker::is_sudokumaker(&value) {
        options.check_format(Format::Sudokumaker)?;
        sudokumaker::read(&value, line, options, &mut context.remarks)
    } else {
        options.check_format(Format::Fpuzzles)?;
        fpuzzles::read(&value, line, options, &mut context.remarks)
    }
}

fn read_iss(query: &str, line: u64, context: &mut Context) -> Result<Entry, ReadError> {
    context.assembler.options().check_format(Format::Iss)?;
    // The string ends at the next parameter, or at a mark around the link. A label may hold a bracket.
    let escaped = query.split(['&', '#', '"', '>']).next().unwrap_or_default();
    let escaped = escaped.trim_end().trim_end_matches(')');
    let escaped = escaped.replace('+', " ");
    iss::read(
        &percent_decode_str(&escaped).decode_utf8_lossy(),
        line,
        context,
    )
}

fn no_payload(link: &str) -> ReadError {
    match foreign::of_word(link.trim()) {
        Some(format) => foreign::refusal(format),
        None => ReadError::new(
            "found a short link, which holds no puzzle and would need the network; open it in a browser, and export it as an f-puzzles link or as f-puzzles JSON",
        ),
    }
}

fn to_json(packed: &str) -> Result<Value, ReadError> {
    // A plus sign may have become a space, and lz-string's alphabet for addresses has a dash for the slash.
    let packed = percent_decode_str(packed)
        .decode_utf8_lossy()
        .replace(' ', "+")
        .replace('-', "/");
    let json = unpack(&packed, MAX_PUZZLE_BYTES).map_err(|fault| match fault {
        Fault::Cut => ReadError::new("the link is cut short; copy all of it, on one line"),
        Fault::Damaged => ReadError::new("the link is damaged, or cut short; copy it again"),
        Fault::TooLarge => ReadError::new(format!(
            "the link unpacks to more than {} MiB, the limit",
            MAX_PUZZLE_BYTES >> 20
        )),
    })?;
    let value = serde_json::from_str(&json)
        .map_err(|_| ReadError::new("the link is damaged: it unpacks to no JSON"))?;
    refuse_repeated_keys(&json)?;
    match foreign::of_json(&value) {
        Some(format) => Err(foreign::refusal(format)),
        None => Ok(value),
    }
}
