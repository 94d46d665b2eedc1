//! What a key, or a line of words, has to do with the rules.
//!
//! Only the documented keys state a rule: `rules = diagonal` and `antiKnight: true`. All else is left over,
//! and the one question asked of it is whether it *may* be a rule. A wrong "yes" costs little, as a puzzle
//! with one solution is answered anyway. A wrong "no" loses the rule.
//!
//! The lists of words here are spelt as [`Words`] gives them, without a final `s`.

use super::map::holds_a_map;
use super::rule_names::{Named, called, mentioned_in};
use super::words::Words;
use crate::puzzle::{Cell, Variant, parse_box};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A documented key states these variants. `rules = classic` states none.
    Variants(Vec<Variant>),
    /// A documented key says that this variant does not hold.
    NotVariant(Variant),
    /// A key gives the size of a box. A Latin square's boxes are one cell high.
    Boxes {
        height: Option<usize>,
        width: Option<usize>,
    },
    /// A key holds regions, which would replace the boxes, in a form that we cannot read.
    Regions,
    /// A leftover uses the name of a rule. It may be a rule unless the puzzle has that one already.
    Name(Named),
    /// A leftover may be a rule whatever the puzzle has: it holds cells, a drawing, or the text of rules.
    Unknown,
}

/// Keys whose value is a list of variants, or else the text of rules.
const RULES: &[&str] = &["rule", "ruleset", "variant", "constraint", "instruction"];
/// Words of keys that give the size of a box.
const BOXES: &[&str] = &["box", "boxe", "block", "subgrid", "sub", "region"];
/// Words of keys that hold a solution.
pub const SOLUTIONS: &[&str] = &["solution", "solved", "answer", "output", "expected"];
/// Words of other keys whose numbers are no cells.
const FIGURES: &[&str] = &[
    "id", "size", "shape", "rating", "score", "tag", "digit", "time", "version",
];
/// Words of keys whose values are never searched: an author may be a Killer, and a technique a Skyscraper.
const OPAQUE: &[&str] = &[
    "author",
    "setter",
    "copyright",
    "symmetry",
    "pattern",
    "technique",
    "generator",
    "reason",
];
/// How every JSON object starts once it is packed into a link.
pub const PACKED: &str = "N4I";

impl Claim {
    pub fn is_leftover(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Unknown)
    }

    /// For a key that stands where it states nothing, as in a comment or below its puzzle.
    pub fn left_over(self) -> Vec<Self> {
        match self {
            Self::Variants(variants) => variants
                .into_iter()
                .map(Named::Variant)
                .map(Self::Name)
                .collect(),
            Self::NotVariant(_) => Vec::new(),
            other => vec![other],
        }
    }
}

/// A key's value.
#[derive(Clone, Copy, PartialEq)]
enum Value<'a> {
    On,
    /// False, or empty.
    Off,
    /// The key is a heading, and its value is on the lines below.
    Below,
    Text(&'a str),
}

impl<'a> Value<'a> {
    fn of(text: &'a str) -> Self {
        let text = text.trim_matches(|character: char| {
            character.is_whitespace() || "\"',;".contains(character)
        });
        let is = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        if is(&["true", "yes", "y", "on", "1"]) {
            Self::On
        } else if is(&[
            "false", "no", "n", "off", "0", "null", "nil", "", "[]", "{}",
        ]) {
            Self::Off
        } else {
            Self::Text(text)
        }
    }
}

pub fn is_opaque(key: &str) -> bool {
    Words::of(key).has_any(OPAQUE)
}

/// False if the text, as a key or as a line, can make no claim. It is a quick test for long lists.
pub fn may_make_a_claim(text: &str) -> bool {
    text.contains(char::is_alphabetic) && {
        let words = Words::of(text);
        words.has_any(RULES)
            || words.has_any(BOXES)
            || !mentioned_in(&words).is_empty()
            || shows_a_rule(text)
    }
}

/// The claims of a text that has no keys, such as a title.
pub fn of_words(text: &str) -> Vec<Claim> {
    let names = mentioned_in(&Words::of(text)).into_iter().map(Claim::Name);
    names
        .chain(shows_a_rule(text).then_some(Claim::Unknown))
        .collect()
}

/// A text may show a rule without naming it: by cells, as in `r1c1 < r1c2`, or by a link to a packed puzzle.
fn shows_a_rule(text: &str) -> bool {
    let is_a_cell = |word: &str| {
        word.starts_with(['r', 'R']) && word.len() <= 8 && word.parse::<Cell>().is_ok()
    };
    text.contains(PACKED)
        || text
            .split(|character: char| !character.is_alphanumeric())
            .any(is_a_cell)
}

/// The claims of a key and its value. The value is as the text has it, brackets and all.
pub fn of_key(key: &str, value: &str) -> Vec<Claim> {
    of_pairs([(key, Value::of(value))])
}

/// The claims of a line, which may hold a title, `key = value`, or several of those.
pub fn of_line(line: &str) -> Vec<Claim> {
    // A spreadsheet fills out a title's row with empty fields.
    let line = line.trim_end_matches([',', ';', '\t', ' ']);
    if holds_a_map(line) {
        return vec![Claim::Regions];
    }
    let pairs = pairs_in(line);
    if pairs.is_empty() && !RULES.contains(&Words::of(line).joined().as_str()) {
        return of_words(line);
    }
    let pairs = if pairs.is_empty() {
        vec![(line, "")]
    } else {
        pairs
    };
    let value_of = |text| {
        if str::trim(text).is_empty() {
            Value::Below
        } else {
            Value::of(text)
        }
    };
    of_pairs(pairs.into_iter().map(|(key, text)| (key, value_of(text))))
}

/// A comment may have been put out of force, so it is never more than a leftover.
pub fn of_comment(comment: &str) -> Vec<Claim> {
    // In a `.sdk` file, a capital says what kind of comment it is: `#DSudoku X` is a description.
    let after_capital = comment
        .strip_prefix('#')
        .and_then(|rest| rest.strip_prefix(['C', 'D']));
    let claims = [Some(comment), after_capital]
        .into_iter()
        .flatten()
        .flat_map(of_line);
    claims
        .flat_map(Claim::left_over)
        .map(|claim| {
            if claim == Claim::Regions {
                Claim::Unknown
            } else {
                claim
            }
        })
        .collect()
}

/// The claims of a leftover that an earlier run wrote out under the key `unread`. It is known to have some.
pub fn of_unread(leftover: &str) -> Vec<Claim> {
    let mut claims = of_comment(leftover);
    claims.retain(Claim::is_leftover);
    if claims.is_empty() {
        vec![Claim::Unknown]
    } else {
        claims
    }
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
        let boundary = piece
            .rfind([',', ';', '|', '\t', '&', '?'])
            .or(piece.trim_end().rfind(' '));
        let boundary = boundary
            .filter(|_| pieces.peek().is_some())
            .unwrap_or(piece.len());
        let (value, next_key) = piece.split_at(boundary);
        pairs.push((key, value));
        key = next_key;
    }
    pairs
}

fn of_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, Value<'a>)>) -> Vec<Claim> {
    let mut claims = Vec::new();
    // What is left over is searched as one text, as a name may run from a value into the next key.
    let mut left_over = String::new();
    for (key, value) in pairs {
        let key = key.trim_matches(|character: char| !character.is_alphanumeric());
        let words = Words::of(key);
        if let Some(claim) = stated_by(&words, value) {
            claims.push(claim);
            continue;
        }
        match value {
            // `thermos: []` says that there are none, but `Sudoku X rating: 0` says nothing of the X.
            Value::Off | Value::Text("none" | "None") if !key.contains(' ') => {}
            Value::Text(text) if !words.has_any(OPAQUE) => {
                claims.extend(of_unknown_key(&words, text));
                left_over.extend([key, " ", text, " "]);
            }
            // Some words name a rule only as a switch, as in `isX: true`. But `x: 1` is a coordinate.
            Value::On if key.len() > 1 => left_over.extend([key, " true "]),
            _ => {
                let opens_rules =
                    value == Value::Below && (words.has_any(RULES) || words.has_any(&["region"]));
                claims.extend(opens_rules.then_some(Claim::Unknown));
                left_over.extend([key, " "]);
            }
        }
    }
    claims.extend(of_words(&left_over));
    claims
}

/// The claim of a documented key, or of one that gives the size of a box.
fn stated_by(key: &Words, value: Value) -> Option<Claim> {
    let name = key.joined();
    match (called(&name), value) {
        (Some(Named::Variant(variant)), Value::On | Value::Off)
            if Words::of(variant.into()).joined() == name =>
        {
            Some(if value == Value::On {
                Claim::Variants(vec![variant])
            } else {
                Claim::NotVariant(variant)
            })
        }
        (_, Value::Text(list)) if RULES.contains(&name.as_str()) => {
            variants_in(list).map(Claim::Variants)
        }
        (_, Value::Text(size)) => box_size(key, size),
        _ => None,
    }
}

/// The variants of a list that holds nothing else, such as `diagonal, anti-knight` or `classic`.
fn variants_in(list: &str) -> Option<Vec<Variant>> {
    const NO_VARIANT: &[&str] = &[
        "classic", "standard", "normal", "regular", "none", "sudoku", "rule", "apply", "and",
    ];
    let variant = |name: &str| match called(&Words::of(name).joined()) {
        Some(Named::Variant(variant)) => Some(variant),
        _ => None,
    };
    let mut variants = Vec::new();
    for item in list
        .split([',', ';', '.', '[', ']', '"', '\''])
        .map(str::trim)
        .filter(|item| !item.is_empty())
    {
        // f-puzzles' `diagonal+` and `diagonal-` are one diagonal each.
        if !item.ends_with(char::is_alphabetic) {
            return None;
        }
        match variant(item) {
            Some(whole) => variants.push(whole),
            None => {
                for name in item
                    .split([' ', '+'])
                    .filter(|name| !Words::of(name).are_all(NO_VARIANT))
                {
                    variants.push(variant(name)?);
                }
            }
        }
    }
    Some(variants)
}

/// `box = 2x3`, `boxWidth: 3` or `block_size = 3`. Alone, `Box: 7` may only number the puzzle.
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
    } else if value == "none" && key.has_any(&["box", "boxe"]) {
        (Some(1), None)
    } else {
        let size = Some(value.parse().ok().filter(|_| !key.are_all(BOXES))?);
        (
            size.filter(|_| !key.has_any(WIDTH)),
            size.filter(|_| !key.has_any(HEIGHT)),
        )
    };
    Some(Claim::Boxes { height, width })
}

fn of_unknown_key(key: &Words, value: &str) -> Option<Claim> {
    let is_for_regions = key.has_any(&["region", "jigsaw"]) && !key.has_any(&["extra", "sum"]);
    let is_rules_text = key.has_any(RULES) && value.parse::<f64>().is_err();
    let has_objects = value.starts_with('[') && value.contains('{');
    let has_cells = holds_cells(value) && !key.has_any(SOLUTIONS) && !key.has_any(FIGURES);
    if holds_a_map(value)
        || (is_for_regions && value.matches(char::is_numeric).count() > 3 && !key.has_any(FIGURES))
    {
        Some(Claim::Regions)
    } else {
        (is_rules_text || has_objects || has_cells).then_some(Claim::Unknown)
    }
}

/// Whether a value could list cells: `[[0, 1]]`, `[4, 7]`, `0,1,2`, `["D7", "D8"]`, `{"A1": 3}` or `{"col": 3, "row": 1}`.
fn holds_cells(value: &str) -> bool {
    let is_a_cell = |item: &str| {
        let item = item.trim().trim_matches(['"', '\'']);
        let number = item.strip_prefix(char::is_alphabetic).unwrap_or(item);
        number.parse::<u16>().is_ok()
            || item.parse::<Cell>().is_ok()
            || ["row", "col", "column"].contains(&item)
    };
    match value.strip_prefix(['[', '(', '{']).map(str::trim_start) {
        // A bracket that ends the line opens a list on the lines below.
        Some(items) => {
            items.is_empty()
                || items.starts_with(['[', '('])
                || items.split([',', ':', ']', ')']).take(1).all(is_a_cell)
        }
        None => value.split(',').count() > 2 && value.split(',').all(is_a_cell),
    }
}
