//! What a key, or a line of words, has to do with the rules.
//!
//! The reader does not try to understand English. Only the documented keys state a rule: `rules = diagonal`,
//! `antiKnight: true`, and the size of a box. All else is left over, and the one question asked of it is
//! whether it *may* be a rule.

use super::map::holds_a_map;
use super::rule_names::{Named, called, has_only_words, has_word, mentioned_in, words_of};
use crate::puzzle::{Cell, Variant, parse_box};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A documented key states these variants. `rules = classic` states none.
    Variants(Vec<Variant>),
    /// A documented key switches this variant off.
    NotVariant(Variant),
    /// A key gives the size of a box. A Latin square's boxes are one cell high.
    Boxes { height: Option<usize>, width: Option<usize> },
    /// A key holds regions, which would replace the boxes, in a form that we cannot read.
    Regions,
    /// A leftover uses the name of a rule. It may be a rule unless the puzzle has that one already.
    Name(Named),
    /// A leftover may be a rule whatever the puzzle has: it holds cells, a drawing, or the text of rules.
    Unknown,
}

/// Keys whose value is a list of variants.
const RULE_LISTS: &[&str] = &["rule", "ruleset", "variant", "constraint"];
/// Words of keys that give the size of a box.
const BOXES: &[&str] = &["box", "boxe", "block", "subgrid", "sub", "region"];
/// Words of keys that hold a solution.
pub const SOLUTIONS: &[&str] = &["solution", "solved", "answer", "output", "expected"];
/// Words of keys whose values are never searched: an author may be a Killer, and a technique a Skyscraper.
const OPAQUE: &[&str] = &["author", "setter", "copyright", "symmetry", "technique", "generator", "reason"];
const ON: [&str; 5] = ["true", "yes", "y", "on", "1"];
const OFF: [&str; 11] = ["false", "no", "n", "off", "0", "none", "null", "nil", "", "[]", "{}"];

impl Claim {
    pub fn is_leftover(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Unknown)
    }

    /// For a key that stands where it states nothing, as in a comment or below its puzzle.
    pub fn left_over(self) -> Vec<Self> {
        match self {
            Self::Variants(variants) => variants.into_iter().map(Named::Variant).map(Self::Name).collect(),
            Self::NotVariant(_) => Vec::new(),
            other => vec![other],
        }
    }
}

pub fn is_opaque(key: &str) -> bool {
    has_word(key, OPAQUE) || has_word(key, SOLUTIONS)
}

/// False if the text, as a key or as a line, can make no claim. It is a quick test for long lists.
pub fn may_make_a_claim(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && (has_word(text, &[RULE_LISTS, BOXES].concat()) || !of_words(text).is_empty())
}

/// The claims of a text that has no keys, such as a title.
pub fn of_words(text: &str) -> Vec<Claim> {
    let mut claims: Vec<Claim> = mentioned_in(text).into_iter().map(Claim::Name).collect();
    let mut words = text.split(|character: char| !character.is_alphanumeric());
    // A link to a packed puzzle may hold rules that the grid beside it does not show.
    if words.any(|word| word.parse::<Cell>().is_ok() || word.contains("N4I")) {
        claims.push(Claim::Unknown);
    }
    claims
}

/// The claims of a key and its value. The value is as the text has it, brackets and all.
pub fn of_key(key: &str, value: &str) -> Vec<Claim> {
    of_pairs([(key, value)])
}

/// The claims of a line, which may hold a title, `key = value`, or several of those.
pub fn of_line(line: &str) -> Vec<Claim> {
    let pairs = pairs_in(line);
    if pairs.is_empty() {
        return of_words(line);
    }
    // A key at the end of a line is a heading, whose value is on the lines below.
    of_pairs(pairs.into_iter().map(|(key, value)| (key, if value.trim().is_empty() { "..." } else { value })))
}

/// A comment may have been put out of force, so it is never more than a leftover.
pub fn of_comment(comment: &str) -> Vec<Claim> {
    let claims = of_line(comment).into_iter().flat_map(Claim::left_over);
    claims.map(|claim| if claim == Claim::Regions { Claim::Unknown } else { claim }).collect()
}

/// The claims of a leftover that an earlier run wrote out under the key `unread`. It is known to have some.
pub fn of_unread(leftover: &str) -> Vec<Claim> {
    let claims = of_comment(leftover);
    if claims.is_empty() { vec![Claim::Unknown] } else { claims }
}

/// Splits `id=7 diagonal=true`, `Author: Bob, rules: diagonal` or a spreadsheet's `diagonal,true`.
pub fn pairs_in(line: &str) -> Vec<(&str, &str)> {
    let mut pieces = line.split(['=', ':']).peekable();
    let mut key = pieces.next().unwrap_or_default();
    if pieces.peek().is_none() {
        return line
            .split_once([',', ';', '\t'])
            .filter(|(_, value)| !value.starts_with(' '))
            .into_iter()
            .collect();
    }
    let mut pairs = Vec::new();
    while let Some(piece) = pieces.next() {
        // Between two signs stand one key's value and then the next key.
        let boundary = piece.rfind([',', ';', '|', '\t', '&', '?']).or(piece.trim_end().rfind(' '));
        let boundary = boundary.filter(|_| pieces.peek().is_some()).unwrap_or(piece.len());
        let (value, next_key) = piece.split_at(boundary);
        pairs.push((key, value));
        key = next_key;
    }
    pairs
}

fn of_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut left_over = String::new();
    for (key, value) in pairs {
        let key = key.trim_matches(|character: char| !character.is_alphanumeric());
        let value =
            value.trim_matches(|character: char| character.is_whitespace() || "\"',;".contains(character));
        let is = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
        let names_a_rule = called(&words_of(key)).is_some();
        if let Some(stated) = box_size(key, value).or_else(|| variants(key, value, is(&ON), is(&OFF))) {
            claims.push(stated);
        } else if is(&OFF) && (names_a_rule || !key.contains(' ')) {
            // `thermos: []` says that there are none.
        } else if is_opaque(key) {
            left_over.extend([key, " - "]);
        } else {
            claims.extend(of_unknown_key(key, value));
            left_over.extend([key, " ", if is(&ON) { "true" } else { value }, " "]);
        }
    }
    claims.extend(of_words(&left_over));
    claims
}

/// `rules = diagonal, anti-knight`, or a variant's own name as a switch.
fn variants(key: &str, value: &str, is_on: bool, is_off: bool) -> Option<Claim> {
    const CLASSIC: &[&str] = &["classic", "standard", "normal", "regular", "plain", "none", "sudoku", "rule"];
    let key = words_of(key);
    if let Some(Named::Variant(variant)) = called(&key).filter(|_| is_on || is_off) {
        return Some(if is_on { Claim::Variants(vec![variant]) } else { Claim::NotVariant(variant) });
    }
    if !RULE_LISTS.contains(&key.concat().as_str()) || value == "..." || is_on {
        return None;
    }
    let mut stated = Vec::new();
    // f-puzzles' `diagonal+` and `diagonal-` are one diagonal each, so a name must end in a letter.
    for name in value.split([',', '[', ']', '"', '\'']).map(str::trim).filter(|name| !name.is_empty()) {
        match called(&words_of(name)).filter(|_| name.ends_with(char::is_alphabetic)) {
            Some(Named::Variant(variant)) => stated.push(variant),
            _ if name.contains(char::is_alphabetic) && has_only_words(name, CLASSIC) => {}
            _ => return None,
        }
    }
    Some(Claim::Variants(stated))
}

/// `box = 2x3`, `boxWidth: 3` or `block_size = 3`. Alone, `Box: 1` may only number the puzzle.
fn box_size(key: &str, value: &str) -> Option<Claim> {
    const HEIGHT: &[&str] = &["height", "h", "row"];
    const WIDTH: &[&str] = &["width", "w", "col", "column"];
    const SIZE: &[&str] = &["size", "shape", "grid", "dim", "dimension"];
    if !has_word(key, BOXES) || !has_only_words(key, &[BOXES, HEIGHT, WIDTH, SIZE].concat()) {
        return None;
    }
    let both = parse_box(&value.trim_matches(['[', ']', '(', ')']).replace(',', "x"));
    let (height, width) = if let Some((height, width)) = both {
        (Some(height), Some(width))
    } else if value == "none" {
        (Some(1), None)
    } else {
        let size = Some(value.parse().ok().filter(|_| !has_only_words(key, BOXES))?);
        (size.filter(|_| !has_word(key, WIDTH)), size.filter(|_| !has_word(key, HEIGHT)))
    };
    Some(Claim::Boxes { height, width })
}

fn of_unknown_key(key: &str, value: &str) -> Option<Claim> {
    let is_for_regions = has_word(key, &["region", "jigsaw"]) && !has_word(key, &["extra", "sum"]);
    let is_rules_text = has_word(key, RULE_LISTS) && value.parse::<f64>().is_err();
    if holds_a_map(value) || (is_for_regions && holds_cells(value)) {
        Some(Claim::Regions)
    } else {
        (is_rules_text || holds_cells(value)).then_some(Claim::Unknown)
    }
}

/// A list of objects or of lists, or of anything that could number a cell: `[4, 7]` or `["D7", "D8"]`.
fn holds_cells(value: &str) -> bool {
    let Some(items) = value.strip_prefix(['[', '(']) else { return false };
    let first = items.split([',', ']', ')']).next().unwrap_or_default().trim().trim_matches(['"', '\'']);
    let number = first.strip_prefix(char::is_alphabetic).unwrap_or(first);
    items.is_empty()
        || first.starts_with(['[', '{', '('])
        || number.parse::<u16>().is_ok()
        || first.parse::<Cell>().is_ok()
}
