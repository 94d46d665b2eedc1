//! What a key, a column or a line of prose says about the rules.

use super::vocabulary::{
    BOXES, FACTS, KINDS, Named, OPAQUE, PUZZLES, RULE_KEYS, RULE_LISTS, SHAPES, TITLES, Words,
};
use crate::puzzle::{Cell, Variant, parse_box};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// An id, a rating, an author, a plain title.
    Harmless,
    /// It states these rules, so each must be honoured, or the puzzle refused. None is classic Sudoku.
    Rules(Vec<Named>),
    /// It states the size of a box, so it must be true of the puzzle.
    Boxes { height: Option<usize>, width: Option<usize> },
    /// It says that these rules do not hold.
    Denies(Vec<Named>),
    /// Prose that names these rules. It may or may not mean them, so it is reported.
    Mentions(Vec<Named>),
    /// Nothing is known of it, so it is reported.
    Unknown,
}

const NO: [&str; 9] = ["", "false", "no", "n", "none", "null", "nil", "off", "0"];
const YES: [&str; 5] = ["true", "yes", "y", "on", "1"];

impl Statement {
    fn unreadable_rule() -> Self {
        Self::Rules(vec![Named::Other])
    }

    pub fn is_binding(&self) -> bool {
        matches!(self, Self::Rules(_) | Self::Boxes { .. })
    }

    /// Both of two binding statements.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Rules(first), Self::Rules(second)) => Self::Rules([first, second].concat()),
            (Self::Boxes { height, width }, Self::Boxes { height: high, width: wide }) => {
                Self::Boxes { height: height.or(high), width: width.or(wide) }
            }
            _ => Self::unreadable_rule(),
        }
    }

    pub fn of_prose(text: &str) -> Self {
        Some(Words::of(text).mentioned())
            .filter(|named| !named.is_empty())
            .map_or(Self::Harmless, Self::Mentions)
    }

    /// A comment may have been put out of force, so at most it is reported.
    pub fn of_comment(text: &str) -> Self {
        match (Self::of_line(text.trim_start_matches(['#', '/', '%', ' '])), Self::of_prose(text)) {
            (Self::Harmless | Self::Denies(_), _) => Self::Harmless,
            (Self::Rules(named), Self::Harmless) if named.is_empty() => Self::Harmless,
            (Self::Rules(_), Self::Harmless) => Self::Unknown,
            (_, prose) => prose,
        }
    }

    /// A key whose value is not at hand.
    pub fn of_heading(key: &str) -> Self {
        Self::of_key(key, "[")
    }

    /// The value is as the text has it, quotes, brackets and all.
    pub fn of_key(key: &str, value: &str) -> Self {
        let key = Words::of(key);
        let bare = value
            .trim_matches(|character: char| character.is_whitespace() || "\"'[]{}();,.".contains(character));
        let is = |words: &[&str]| words.iter().any(|word| bare.eq_ignore_ascii_case(word));
        let is_no =
            is(&NO) && !value.trim_end().ends_with(['[', '{']) && !(bare == "0" && value.contains('['));
        let is_computed = value.contains(" for ") && value.contains(" in ");
        let is_structure = !is_computed
            && (value.contains(['[', '{'])
                || bare.split(' ').any(|word| word.len() >= 16)
                || bare.matches(char::is_numeric).count() > 8
                || value.matches('(').count() > 1
                || cells_named(value) > 0);
        let is_figure = bare.parse::<f64>().is_ok() && !is_structure;
        let is_fact =
            key.has_any(FACTS) || key.has_any(&["clue", "given", "hint", "blank", "row", "col", "column"]);
        let is_x = key.has_any(&["x"])
            && key.are_all(&["i", "x"])
            && (is(&YES[..4]) || (key.has_any(&["i"]) && is(&YES)));
        if key.are_all(&[]) || (is_figure && key.has_any(&["num", "number", "count", "id", "version"])) {
            Self::of_prose(value)
        } else if let Some(boxes) = Self::of_box_key(&key, bare) {
            boxes
        } else if is_x {
            Self::Rules(vec![Named::Variant(Variant::Diagonal)])
        } else if !key.mentioned().is_empty()
            || (key.has_any(RULE_KEYS) && (is_structure || is_no || is(&YES)))
            || (key.has_any(SHAPES) && is_structure)
        {
            match key.listed() {
                named if is_no => Self::Denies(named.unwrap_or_default()),
                Some(named) if is(&YES) => Self::Rules(named),
                _ => Self::unreadable_rule(),
            }
        } else if key.has_any(RULE_LISTS) || (key.has_any(KINDS) && !key.has_any(&["id"])) {
            let value = Words::of(bare);
            match value.listed() {
                _ if is(&["x"]) => Self::Rules(vec![Named::Variant(Variant::Diagonal)]),
                Some(named) if !bare.is_empty() => Self::Rules(named),
                _ if is_no || value.are_classic_rules() => Self::Harmless,
                _ if (key.has_any(RULE_LISTS) && !is_figure) || !value.mentioned().is_empty() => {
                    Self::unreadable_rule()
                }
                _ => Self::Unknown,
            }
        } else if key.has_any(OPAQUE) {
            Self::Harmless
        } else if key.has_any(TITLES)
            || key.are_all(&[FACTS, &["i", "ha", "puzzle"]].concat()) && key.has_any(FACTS)
            || key.has_any(&["solution", "answer"])
            // One word of `star_cells` or `no_adjacent` is not enough.
            || (is_fact && !is_structure && !is(&YES[..4]))
            || (key.has_any(&["id", "uuid", "hash", "date", "time", "created", "updated", "published"]) && !value.contains(['[', '{']))
        {
            Self::of_prose(value)
        } else {
            Self::Unknown
        }
    }

    /// `box = 2x3`, `boxWidth: 3`, `block_size = 3`.
    fn of_box_key(key: &Words, value: &str) -> Option<Self> {
        const HEIGHT: [&str; 3] = ["height", "h", "row"];
        const WIDTH: [&str; 4] = ["width", "w", "col", "column"];
        let words = [BOXES, &HEIGHT, &WIDTH, &["size", "shape", "grid", "dim", "dimension"]].concat();
        (key.has_any(BOXES) && key.are_all(&words)).then_some(())?;
        let (height, width) = match (parse_box(&value.replace(',', "x")), value.parse().ok()) {
            (Some((height, width)), _) => (Some(height), Some(width)),
            _ if value.eq_ignore_ascii_case("none") => return Some(Self::Rules(vec![Named::NoBoxes])),
            // Alone, `Box: 1` may only number the puzzle.
            (_, Some(_)) if key.are_all(BOXES) => return None,
            (_, size @ Some(_)) => {
                (size.filter(|_| !key.has_any(&WIDTH)), size.filter(|_| !key.has_any(&HEIGHT)))
            }
            _ if key.has_any(&["box"]) && value.starts_with(char::is_numeric) => {
                return Some(Self::unreadable_rule());
            }
            _ => return None,
        };
        Some(Self::Boxes { height, width })
    }

    /// A title, a note, or `key = value`.
    pub fn of_line(line: &str) -> Self {
        // A link to f-puzzles may hold rules that the grid beside it does not show.
        if super::link::payload(line).is_some() {
            return Self::Unknown;
        }
        let text =
            line.trim_matches(|character: char| character.is_whitespace() || "*_>-,;".contains(character));
        let of_pair = |(key, value, is_assignment): (&str, &str, bool)| match Self::of_key(key, value) {
            // A heading, with what it states on the lines below.
            _ if value.trim().is_empty() && Self::of_heading(key).is_binding() => Self::of_heading(key),
            Self::Unknown if value.trim().is_empty() && Words::of(key).has_any(PUZZLES) => Self::Harmless,
            Self::Unknown if !is_assignment => Self::of_prose(text),
            statement => statement,
        };
        let whole = key_and_value(text).map(of_pair);
        let settings = text.split([' ', '\t', ';', '&', '?']).filter_map(|piece| piece.split_once('='));
        let settings = settings.map(|(key, value)| Self::of_key(key, value)).filter(Self::is_binding);
        // `Author: Bob, rules: diagonal`
        let tails =
            text.match_indices([',', ';', '|', '(', '\t']).take(16).map(|(at, _)| text[at + 1..].trim());
        let mut later = tails.filter(|tail| tail.contains([':', '='])).filter_map(key_and_value).map(of_pair);
        let is_comparison = |cells| {
            cells > 0
                && text.replace("<>", "").contains(['<', '>', '+', '≠', '='])
                && (cells > 1 || !text.contains('='))
        };
        match whole {
            Some(statement) if statement.is_binding() => statement,
            _ if let Some(setting) = settings.reduce(Self::and).or_else(|| later.find(Self::is_binding)) => {
                setting
            }
            _ => match (whole.unwrap_or_else(|| Self::of_prose(text)), cells_named(text)) {
                (Self::Mentions(_), 1..) => Self::unreadable_rule(),
                (_, cells) if is_comparison(cells) => Self::unreadable_rule(),
                (_, 1..) => Self::Unknown,
                (statement, _) => statement,
            },
        }
    }
}

/// Splits `key = value`, `key: value`, a sheet's `key,value`, or a section's `[key]`. The flag is for `=`.
pub fn key_and_value(text: &str) -> Option<(&str, &str, bool)> {
    const MOST_WORDS_IN_KEY: usize = 5;
    if let Some(section) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return Some((section, "", false));
    }
    let at = text.find(['=', ':', ',', ';', '\t'])?;
    let (key, separator, value) = (&text[..at], &text[at..=at], &text[at + 1..]);
    let words = Words::of(key);
    // "Killer Sudoku: no. 5" and "Killer, by Anon" are titles, and so is a link.
    let is_title = match separator {
        "=" => false,
        ":" => value.starts_with("//") || (words.has_any(&["sudoku"]) && !words.mentioned().is_empty()),
        _ => value.starts_with(' '),
    };
    (!is_title && (1..=MOST_WORDS_IN_KEY).contains(&words.iter().count())).then_some((
        key,
        value,
        separator == "=",
    ))
}

fn cells_named(text: &str) -> usize {
    text.split(|character: char| !character.is_alphanumeric())
        .filter(|word| word.parse::<Cell>().is_ok())
        .count()
}
