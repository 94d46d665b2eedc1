//! Decides what the words in a puzzle's file say about its rules.
//!
//! Beside its cells, a file may have titles, comments and *keys* with values, as in
//! `rules = diagonal`. A *claim* is one thing that such a text says about the rules. A *variant* is
//! a rule for the whole grid that a name alone states, such as `diagonal` or `anti-knight`.
//!
//! Only two kinds of key state variants: `rules` or a synonym with a list of them, and a variant's
//! name with true or false. These are the *documented* keys (see `docs/formats.md`). A text that
//! describes the boxes is checked against the puzzle. Any other text is a *leftover*, and is never
//! applied. It is only searched for signs that it *may* be a rule.
//!
//! A puzzle with such a leftover is still answered if it has exactly one solution without it, as a
//! further rule could only remove solutions. Otherwise the user is asked to state the rule. So a
//! false alarm costs little, whereas a rule that is missed gives a wrong answer in silence.
//!
//! | text | claim |
//! |---|---|
//! | `rules = diagonal` | `Variants`, which is applied |
//! | `antiKnight: false` | `NotVariant` |
//! | `box = 2x3` | `Boxes`, which must agree with the puzzle's |
//! | `layout: AABBAABBCCDDCCDD` | `Regions`, which makes the reading fail |
//! | `Killer no. 7` | `Name`, a leftover |
//! | `shaded: [[0, 1]]` | `Unknown`, a leftover |
//! | `Rating: 2.5` | none |
//!
//! The lists of words here are spelt as [`Words`] gives them: in lower case, and without a final
//! `s`. So "boxes" is `boxe`.

use super::rule_names::{Named, called, mentioned_in};
use super::words::Words;
use crate::formats::text::read::cells::map::holds_a_map;
use crate::puzzle::{Cell, Variant, parse_box};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A documented key states these variants. `rules = classic` states none.
    Variants(Vec<Variant>),
    /// A documented key says that this variant does not hold.
    NotVariant(Variant),
    /// A key gives the height of a box, its width, or both. A grid without boxes counts as having
    /// boxes one cell high, which are its rows.
    Boxes {
        height: Option<usize>,
        width: Option<usize>,
    },
    /// The text gives irregular regions, which would replace the boxes, in a form that we cannot
    /// read. One such form is a *map*, which labels each cell with its region.
    Regions,
    /// A leftover uses the name of a rule. It may be a rule unless the puzzle has that one already.
    Name(Named),
    /// A leftover lists cells, or holds a drawing or rules in prose. It may be a rule, whichever
    /// rules the puzzle has already.
    Unknown,
}

/// Keys whose value is a list of variants, or else rules in prose.
const RULES: &[&str] = &["rule", "ruleset", "variant", "constraint", "instruction"];
/// Words of keys that give the size of a box.
const BOXES: &[&str] = &["box", "boxe", "block", "subgrid", "sub", "region"];
/// Words of keys that hold a solution.
pub const SOLUTIONS: &[&str] = &["solution", "solved", "answer", "output", "expected"];
/// Words of other keys whose numbers do not stand for cells, as in `size: [9, 9]`.
const NOT_CELLS: &[&str] = &[
    "id", "size", "shape", "rating", "score", "tag", "digit", "time", "version",
];
/// Words of keys whose values are never searched, as they may use a rule's name by chance:
/// `author: Killer` and `technique: Skyscraper` state no rule.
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
/// Puzzle sites such as f-puzzles share a puzzle as compressed JSON inside a link. The compressed
/// text starts with these characters. The small letter tells them from digits of a large grid.
pub const PACKED: &str = "N4Ig";

impl Claim {
    pub fn is_leftover(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Unknown)
    }

    /// Weakens this claim for a place where keys are not applied, such as a comment or a line after
    /// the first puzzle. A variant that was stated is then only named, and one that was denied is
    /// dropped.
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
    /// The value is true.
    On,
    /// The value is false, or empty.
    Off,
    /// The key is a heading, and its value is on the lines below.
    Below,
    Text(&'a str),
}

impl<'a> Value<'a> {
    fn of(text: &'a str) -> Self {
        const ON: &[&str] = &["true", "yes", "y", "on", "1"];
        const OFF: &[&str] = &[
            "false", "no", "n", "off", "0", "null", "nil", "", "[]", "{}",
        ];
        let text = text.trim_matches(|character: char| {
            character.is_whitespace() || "\"',;".contains(character)
        });
        let is_among = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        if is_among(ON) {
            Self::On
        } else if is_among(OFF) {
            Self::Off
        } else {
            Self::Text(text)
        }
    }
}

/// Whether a key's value is never searched for rules.
pub fn is_opaque(key: &str) -> bool {
    Words::of(key).has_any(OPAQUE)
}

/// A quick test, so that a file of many puzzles need not have each line searched in full.
///
/// It looks for the words of keys, the names of rules, cells such as `r1c1`, and links. It misses a
/// value that makes a claim by its form alone, for which there is [`has_form_of_a_rule`].
pub fn may_make_a_claim(text: &str) -> bool {
    if !text.contains(char::is_alphabetic) {
        return false;
    }
    let words = Words::of(text);
    words.has_any(RULES)
        || words.has_any(BOXES)
        || !mentioned_in(&words).is_empty()
        || shows_a_rule(text)
}

/// Whether a value may make a claim under any key, as `[[0, 1]]` and `0,1,2` do.
pub fn has_form_of_a_rule(value: &str) -> bool {
    value.starts_with('[') || holds_cells(value) || holds_a_map(value)
}

/// The claims of a text that has no keys, such as a title.
pub fn of_words(text: &str) -> Vec<Claim> {
    let names = mentioned_in(&Words::of(text));
    let mut claims: Vec<Claim> = names.into_iter().map(Claim::Name).collect();
    if shows_a_rule(text) {
        claims.push(Claim::Unknown);
    }
    claims
}

/// A text may show a rule without naming it: by cells, as in `r1c1 < r1c2`, or by a link that holds
/// a puzzle.
fn shows_a_rule(text: &str) -> bool {
    let is_a_cell = |word: &str| {
        word.starts_with(['r', 'R'])
            && word.len() <= "r255c255".len()
            && word.parse::<Cell>().is_ok()
    };
    let mut words = text.split(|character: char| !character.is_alphanumeric());
    text.contains(PACKED) || words.any(is_a_cell)
}

/// The claims of a key and its value. The value is as the text has it, brackets and all.
pub fn of_key(key: &str, value: &str) -> Vec<Claim> {
    of_pairs(&[(key, Value::of(value))])
}

/// The claims of a line, which may hold a title, `key = value`, or several of those.
pub fn of_line(line: &str) -> Vec<Claim> {
    // A spreadsheet fills out a title's row with empty fields, as in `Sudoku X,,,`.
    let line = line.trim_end_matches([',', ';', '\t', ' ']);
    if holds_a_map(line) {
        return vec![Claim::Regions];
    }
    let mut pairs = Vec::new();
    for (key, text) in pairs_in(line) {
        let is_heading = text.trim().is_empty();
        let value = if is_heading {
            Value::Below
        } else {
            Value::of(text)
        };
        pairs.push((key, value));
    }
    if !pairs.is_empty() {
        of_pairs(&pairs)
    } else if RULES.contains(&Words::of(line).joined().as_str()) {
        // `Rules` is a heading even without its colon.
        of_pairs(&[(line, Value::Below)])
    } else {
        of_words(line)
    }
}

/// The claims of a comment. A key may have been commented out to switch it off, so here it never
/// states a variant.
pub fn of_comment(comment: &str) -> Vec<Claim> {
    let mut claims = of_line(comment);
    // In the `.sdk` format, a capital after the `#` gives the kind of comment: `#DSudoku X` is the
    // description "Sudoku X".
    if let Some(text) = comment.strip_prefix("#C").or(comment.strip_prefix("#D")) {
        claims.extend(of_line(text));
    }
    let mut leftovers = Vec::new();
    for claim in claims {
        match claim {
            Claim::Regions => leftovers.push(Claim::Unknown),
            other => leftovers.extend(other.left_over()),
        }
    }
    leftovers
}

/// The claims of a text under the key `unread`. When sudolab converts a file, it saves there each
/// leftover that may be a rule. So the text makes a claim even if none is found now.
pub fn of_unread(leftover: &str) -> Vec<Claim> {
    let mut claims = of_comment(leftover);
    claims.retain(Claim::is_leftover);
    if claims.is_empty() {
        vec![Claim::Unknown]
    } else {
        claims
    }
}

/// The keys and values of `id=7 diagonal=true`, of `Author: Bob, rules: diagonal`, or of a
/// spreadsheet's `diagonal,true`.
pub fn pairs_in(line: &str) -> Vec<(&str, &str)> {
    let Some((mut key, mut rest)) = line.split_once(['=', ':']) else {
        return match line.split_once([',', ';', '\t']) {
            // A space after the comma shows that the line is prose.
            Some((key, value)) if !value.starts_with(' ') => vec![(key, value)],
            _ => Vec::new(),
        };
    };
    let mut pairs = Vec::new();
    // Between one `=` or `:` and the next stand a value and then the following key.
    while let Some((between, after)) = rest.split_once(['=', ':']) {
        let last_separator = between.rfind([',', ';', '|', '\t', '&', '?']);
        let last_space = between.trim_end().rfind(' ');
        let boundary = last_separator.or(last_space).unwrap_or(between.len());
        let (value, next_key) = between.split_at(boundary);
        pairs.push((key, value));
        key = next_key;
        rest = after;
    }
    pairs.push((key, rest));
    pairs
}

/// The claims of keys with their values. A key either makes a claim that `stated_by` knows, or is
/// searched as a leftover.
fn of_pairs(pairs: &[(&str, Value)]) -> Vec<Claim> {
    let mut claims = Vec::new();
    // What is left over is searched as one text, as a rule's name may have been cut in two. In
    // `Title: Sudoku X: hard`, "Sudoku" is a value and "X" is the next key.
    let mut left_over = String::new();
    for &(key, value) in pairs {
        let key = key.trim_matches(|character: char| !character.is_alphanumeric());
        let words = Words::of(key);
        if let Some(claim) = stated_by(&words, value) {
            claims.push(claim);
            continue;
        }
        match value {
            // `thermos: []` says that there is no such rule, so it is dropped. A key with a space
            // may start with a title, as in `Sudoku X rating: 0`, so it is still searched.
            Value::Off | Value::Text("none" | "None") if !key.contains(' ') => {}
            Value::Text(text) if !words.has_any(OPAQUE) => {
                claims.extend(of_unknown_key(&words, text));
                left_over.extend([key, " ", text, " "]);
            }
            // Some words name a rule only when "true" follows, as in `isX: true`. But a key of one
            // letter, as in `x: 1`, is a coordinate.
            Value::On if key.len() > 1 => left_over.extend([key, " true "]),
            _ => {
                let opens_rules =
                    value == Value::Below && (words.has_any(RULES) || words.has_any(&["region"]));
                if opens_rules {
                    claims.push(Claim::Unknown);
                }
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
    match value {
        Value::On => Some(Claim::Variants(vec![variant_with_own_name(&name)?])),
        Value::Off => Some(Claim::NotVariant(variant_with_own_name(&name)?)),
        Value::Text(list) if RULES.contains(&name.as_str()) => {
            variants_in(list).map(Claim::Variants)
        }
        Value::Text(size) => box_size(key, size),
        Value::Below => None,
    }
}

/// The variant that goes by this name, with its words run together.
fn variant_called(name: &str) -> Option<Variant> {
    match called(name) {
        Some(Named::Variant(variant)) => Some(variant),
        _ => None,
    }
}

/// Only a variant's own name is a documented key: `windoku` is one, but its synonym `hyper` is not.
fn variant_with_own_name(name: &str) -> Option<Variant> {
    variant_called(name).filter(|&variant| Words::of(variant.into()).joined() == name)
}

/// The variants of a list that holds nothing else, such as `diagonal, anti-knight` or `classic`.
fn variants_in(list: &str) -> Option<Vec<Variant>> {
    const NO_VARIANT: &[&str] = &[
        "classic", "standard", "normal", "regular", "none", "sudoku", "rule", "apply", "and",
    ];
    let variant = |name: &str| variant_called(&Words::of(name).joined());
    let items = list
        .split([',', ';', '.', '[', ']', '"', '\''])
        .map(str::trim);
    let mut variants = Vec::new();
    for item in items.filter(|item| !item.is_empty()) {
        // The site f-puzzles writes `diagonal+` and `diagonal-` for one diagonal each. They must
        // not be read as `diagonal`, which means both.
        if !item.ends_with(char::is_alphabetic) {
            return None;
        }
        // An item is one name, such as `anti knight`, or several, such as `diagonal + windoku`.
        if let Some(whole) = variant(item) {
            variants.push(whole);
            continue;
        }
        for name in item.split([' ', '+']) {
            if !Words::of(name).are_all(NO_VARIANT) {
                variants.push(variant(name)?);
            }
        }
    }
    Some(variants)
}

/// The claim of `box = 2x3`, `boxWidth: 3` or `block_size = 3`.
fn box_size(key: &Words, value: &str) -> Option<Claim> {
    const HEIGHT: &[&str] = &["height", "h", "row"];
    const WIDTH: &[&str] = &["width", "w", "col", "column"];
    const SIZE: &[&str] = &["size", "shape", "grid", "dim", "dimension"];
    if !key.has_any(BOXES) || !key.are_all(&[BOXES, HEIGHT, WIDTH, SIZE].concat()) {
        return None;
    }
    if let Some((height, width)) =
        parse_box(&value.trim_matches(['[', ']', '(', ')']).replace(',', "x"))
    {
        return Some(Claim::Boxes {
            height: Some(height),
            width: Some(width),
        });
    }
    if value == "none" && key.has_any(&["box", "boxe"]) {
        return Some(Claim::Boxes {
            height: Some(1),
            width: None,
        });
    }
    // With no word such as "size", `Box: 7` may only number the puzzle.
    if key.are_all(BOXES) {
        return None;
    }
    let size = value.parse().ok()?;
    Some(Claim::Boxes {
        height: (!key.has_any(WIDTH)).then_some(size),
        width: (!key.has_any(HEIGHT)).then_some(size),
    })
}

/// What an undocumented key claims by the form of its value.
fn of_unknown_key(key: &Words, value: &str) -> Option<Claim> {
    let is_for_regions = key.has_any(&["region", "jigsaw"]) && !key.has_any(&["extra", "sum"]);
    // A few digits may be a count or a size, as in `regions: 9`. More are taken for a list.
    let has_many_figures = value.matches(char::is_numeric).count() > 3;
    let lists_regions = is_for_regions && has_many_figures && !key.has_any(NOT_CELLS);
    if lists_regions || holds_a_map(value) {
        return Some(Claim::Regions);
    }
    let is_rules_text = key.has_any(RULES) && value.parse::<f64>().is_err();
    let has_objects = value.starts_with('[') && value.contains('{');
    let has_cells = holds_cells(value) && !key.has_any(SOLUTIONS) && !key.has_any(NOT_CELLS);
    (is_rules_text || has_objects || has_cells).then_some(Claim::Unknown)
}

/// Whether a value could list cells: `[[0, 1]]`, `[4, 7]`, `0,1,2`, `["D7", "D8"]`, `{"A1": 3}` or
/// `{"col": 3, "row": 1}`.
fn holds_cells(value: &str) -> bool {
    let is_a_cell = |item: &str| {
        let item = item.trim().trim_matches(['"', '\'']);
        let number = item.strip_prefix(char::is_alphabetic).unwrap_or(item);
        number.parse::<u16>().is_ok()
            || item.parse::<Cell>().is_ok()
            || ["row", "col", "column"].contains(&item)
    };
    match value.strip_prefix(['[', '(', '{']).map(str::trim_start) {
        Some(items) => {
            // A bracket that ends the line opens a list on the lines below.
            let goes_on_below = items.is_empty();
            let is_nested = items.starts_with(['[', '(']);
            let first = items.split([',', ':', ']', ')']).next().unwrap_or_default();
            goes_on_below || is_nested || is_a_cell(first)
        }
        None => value.split(',').count() > 2 && value.split(',').all(is_a_cell),
    }
}
