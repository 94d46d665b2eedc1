//! What a key, or a line of words, has to do with the rules.
//!
//! The reader does not try to understand English. Only the documented keys state a rule: `rules = diagonal`,
//! `antiKnight: true`, and the size of a box. All else is left over, and the one question asked of it is
//! whether it *may* be a rule.

use super::map::holds_a_map;
use super::rule_names::{Named, called, mentioned_in};
use super::words::Words;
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

pub fn is_opaque(key: &Words) -> bool {
    key.has_any(OPAQUE) || key.has_any(SOLUTIONS)
}

/// False if the text, as a key or as a line, can make no claim. It is a quick test for long lists.
pub fn may_make_a_claim(text: &str) -> bool {
    text.contains(char::is_alphabetic) && {
        let words = Words::of(text);
        words.has_any(RULE_LISTS)
            || words.has_any(BOXES)
            || !mentioned_in(&words).is_empty()
            || shows_a_rule(text)
    }
}

/// The claims of a text that has no keys, such as a title.
pub fn of_words(text: &str) -> Vec<Claim> {
    let names = mentioned_in(&Words::of(text)).into_iter().map(Claim::Name);
    names.chain(shows_a_rule(text).then_some(Claim::Unknown)).collect()
}

/// A text may show a rule without naming it: by cells, as in `r1c1 < r1c2`, or by a link to a packed puzzle.
fn shows_a_rule(text: &str) -> bool {
    let is_a_cell = |word: &str| {
        word.contains(['c', 'C']) && word.starts_with(['r', 'R']) && word.parse::<Cell>().is_ok()
    };
    text.contains("N4I") || text.split(|character: char| !character.is_alphanumeric()).any(is_a_cell)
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
    // In a `.sdk` file, a capital says what kind of comment it is: `#DSudoku X` is a description.
    let after_letter = comment.strip_prefix('#').and_then(|rest| rest.strip_prefix(['C', 'D']));
    let claims = [of_line(comment), after_letter.map(of_line).unwrap_or_default()].concat();
    let claims = claims.into_iter().flat_map(Claim::left_over);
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
        let is = |switch: &[&str]| switch.iter().any(|word| value.eq_ignore_ascii_case(word));
        let words = Words::of(key);
        let name = words.joined();
        if let Some(Named::Variant(variant)) = called(&name)
            && Words::of(variant.into()).joined() == name
            && (is(&ON) || is(&OFF))
        {
            claims.push(if is(&ON) { Claim::Variants(vec![variant]) } else { Claim::NotVariant(variant) });
        } else if let Some(stated) = box_size(&words, value).or_else(|| variant_list(&name, value)) {
            claims.push(stated);
        } else if is(&OFF) && (!key.contains(' ') || called(&name).is_some()) {
            // `thermos: []` says that there are none.
        } else if is_opaque(&words) {
            left_over.extend([key, " "]);
        } else {
            claims.extend(of_unknown_key(&words, value));
            // `x: 1` is a coordinate, and no switch.
            left_over.extend([key, " ", if is(&ON) && key.len() > 1 { "true" } else { value }, " "]);
        }
    }
    claims.extend(of_words(&left_over));
    claims
}

/// `rules = diagonal, anti-knight`.
fn variant_list(key: &str, value: &str) -> Option<Claim> {
    const CLASSIC: &[&str] = &["classic", "standard", "normal", "regular", "plain", "none", "sudoku", "rule"];
    if !RULE_LISTS.contains(&key) {
        return None;
    }
    let mut stated = Vec::new();
    // f-puzzles' `diagonal+` and `diagonal-` are one diagonal each, so a name must end in a letter.
    for name in value.split([',', '[', ']', '"', '\'']).map(str::trim).filter(|name| !name.is_empty()) {
        let words = Words::of(name);
        match called(&words.joined()).filter(|_| name.ends_with(char::is_alphabetic)) {
            Some(Named::Variant(variant)) => stated.push(variant),
            _ if name.contains(char::is_alphabetic) && words.are_all(CLASSIC) => {}
            _ => return None,
        }
    }
    Some(Claim::Variants(stated))
}

/// `box = 2x3`, `boxWidth: 3` or `block_size = 3`. Alone, `Box: 1` may only number the puzzle.
fn box_size(key: &Words, value: &str) -> Option<Claim> {
    const HEIGHT: &[&str] = &["height", "h", "row"];
    const WIDTH: &[&str] = &["width", "w", "col", "column"];
    const SIZE: &[&str] = &["size", "shape", "grid", "dim", "dimension"];
    if !key.has_any(BOXES) || !key.are_all(&[BOXES, HEIGHT, WIDTH, SIZE].concat()) {
        return None;
    }
    let both = parse_box(&value.trim_matches(['[', ']', '(', ')']).replace(',', "x"));
    let (height, width) = if let Some((height, width)) = both {
        (Some(height), Some(width))
    } else if value == "none" {
        (Some(1), None)
    } else {
        let size = Some(value.parse().ok().filter(|_| !key.are_all(BOXES))?);
        (size.filter(|_| !key.has_any(WIDTH)), size.filter(|_| !key.has_any(HEIGHT)))
    };
    Some(Claim::Boxes { height, width })
}

fn of_unknown_key(key: &Words, value: &str) -> Option<Claim> {
    let is_for_regions = key.has_any(&["region", "jigsaw"]) && !key.has_any(&["extra", "sum"]);
    let is_rules_text = key.has_any(RULE_LISTS) && value.parse::<f64>().is_err();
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
