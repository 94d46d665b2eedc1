//! Links that hold an f-puzzles puzzle. They are unpacked, and never fetched.

use percent_encoding::percent_decode_str;

use super::claim::PACKED;
use super::context::Context;
use super::json_text::{MAX_PUZZLE_BYTES, refuse_repeated_keys};
use super::lz_string::{Fault, unpack};
use super::one_line;
use super::row::{Kind, classify, separates_cells, uncommented};
use super::symbol::Symbol;
use super::syntax::{Read, Syntax};
use super::upcoming::Upcoming;
use super::{foreign, fpuzzles};
use crate::formats::text::lines::Line;
use crate::formats::text::{Entry, Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Fpuzzles],
    layout: Layout::Grid,
    starts,
    read: Read::Line(read),
};

const SITES: [&str; 3] = ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com"];

/// The host of a link, and the rest of it. One to a known site may lack its `https://`.
fn split(text: &str) -> Option<(&str, &str)> {
    let text = text.trim().trim_matches(['<', '>', '"', '\'']);
    let has_scheme = |scheme: &&str| {
        text.get(..scheme.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    let scheme = ["https://", "http://"].into_iter().find(has_scheme);
    let text = &text[scheme.map_or(0, str::len)..];
    let (host, rest) = text.split_at(text.find(['/', '?'])?);
    (scheme.is_some() || is_known(host)).then_some((host, rest))
}

fn is_known(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    SITES.iter().any(|site| {
        host.strip_suffix(site)
            .is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
    })
}

/// Whether a text is a link of any kind.
pub fn is_link(text: &str) -> bool {
    split(text).is_some()
}

/// What stands before the link, and the packed puzzle, still escaped, with all that follows it.
fn payload(text: &str) -> Option<(&str, &str)> {
    let bare = text.trim().trim_matches(['"', '\'']);
    if bare.starts_with(PACKED) && bare.len() > 24 {
        return Some(("", bare));
    }
    let is_on_a_known_site = split(text).is_some_and(|(host, _)| is_known(host));
    let after = |marker: &'static str| {
        text.match_indices(marker)
            .map(move |(at, _)| text.split_at(at + marker.len()))
    };
    let (before, packed) = ["?load=", "&load=", "fpuzzles", "fpuz"]
        .into_iter()
        .flat_map(after)
        .find(|(_, packed)| {
            packed.starts_with(PACKED)
                || (is_on_a_known_site && packed.len() > 24 && !packed.starts_with("zles"))
        })?;
    Some((
        before.trim_end_matches(|character: char| {
            !character.is_whitespace() && !"(<,;\"".contains(character)
        }),
        packed,
    ))
}

/// A link that holds no puzzle, or has words before it, is only a credit if it is beside a puzzle in some
/// other format.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let is_cells = |word: &str| {
        word.len() >= 16
            && word
                .chars()
                .all(|character| Symbol::of_char(character).is_numeric())
    };
    match (split(upcoming.text), payload(upcoming.text)) {
        (Some(_), Some(_)) => return Ok(true),
        (None, None) => return Ok(foreign::of_word(upcoming.text).is_some()),
        (Some(_), None) if foreign::of_word(upcoming.text).is_some() => {}
        (None, Some(_)) if upcoming.text.split(separates_cells).any(is_cells) => return Ok(false),
        (None, Some(_)) if upcoming.context.is_in_links => return Ok(true),
        (Some((host, _)), None) if !is_known(host) && one_line::starts(upcoming)? => {
            return Ok(false);
        }
        _ => {}
    }
    for offset in 1..64 {
        let Some(next) = upcoming.lines.peek(offset)? else {
            break;
        };
        if is_link(&next.text) || payload(&next.text).is_some() {
            return Ok(true);
        } else if matches!(classify(next), Kind::Row(_) | Kind::Doubtful(_))
            || next.text.trim_start().starts_with(['[', '{'])
        {
            return Ok(false);
        }
    }
    Ok(upcoming.is_at_start() || upcoming.context.is_in_links)
}

fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    context.is_in_links = true;
    let text = uncommented(&line.text);
    let read = json_in(text).and_then(|json| {
        let value = serde_json::from_str(&json)
            .map_err(|_| ReadError::new("the link is damaged: it unpacks to no f-puzzles JSON"))?;
        refuse_repeated_keys(&json)?;
        if let Some(format) = foreign::of_json(&value) {
            return Err(foreign::refusal(format));
        }
        fpuzzles::read(&value, line.number, context)
    });
    let entry = read.map_err(|error| error.moved_to(line.number, 1))?;
    let beside = payload(text)
        .map(|(before, _)| before.trim_matches(|character: char| !character.is_alphanumeric()));
    Ok(Entry {
        title: entry.title.or(beside
            .filter(|title| !title.is_empty())
            .map(|title| Box::new(title.into()))),
        ..entry
    })
}

fn json_in(link: &str) -> Result<String, ReadError> {
    let Some((_, packed)) = payload(link) else {
        return Err(foreign::of_word(link.trim()).map_or_else(
            || {
                ReadError::new(
                    "found a short link, which holds no puzzle and would need the network; \
                 open it in a browser, and export it as an f-puzzles link or as f-puzzles JSON",
                )
            },
            foreign::refusal,
        ));
    };
    // A plus sign may have become a space, and lz-string's alphabet for addresses has a dash for the slash.
    let packed = percent_decode_str(packed)
        .decode_utf8_lossy()
        .replace(' ', "+")
        .replace('-', "/");
    unpack(&packed, MAX_PUZZLE_BYTES).map_err(|fault| {
        ReadError::new(match fault {
            Fault::Cut => "the link is cut short; copy all of it, on one line".into(),
            Fault::Damaged => "the link is damaged, or cut short; copy it again".into(),
            Fault::TooLarge => {
                format!(
                    "the link unpacks to more than {} MiB, the limit",
                    MAX_PUZZLE_BYTES >> 20
                )
            }
        })
    })
}
