//! Properties of the reader, over random puzzles.
//!
//! A reader that refused every text would never lose a rule. So each property also says which texts
//! must be read, and as what.

use proptest::prelude::*;
use proptest::sample::select;

use crate::formats::text::{Form, ReadOptions, Reader};
use crate::puzzle::{Puzzle, Variant};
use crate::testing::{classic_puzzles, seeded};

#[derive(Clone, Copy, Debug)]
enum KeyKind {
    /// The key is documented, and states this variant.
    Documented(Variant),
    Undocumented,
    /// The key's value is a fault in some texts, so it is sure to be read only in a comment.
    Troublesome,
}
use KeyKind::{Documented, Troublesome, Undocumented};

/// Keys that may state a rule, each with its value as JSON.
const KEYS: &[(&str, &str, KeyKind)] = &[
    ("rules", r#"["diagonal"]"#, Documented(Variant::Diagonal)),
    ("rule", r#""anti-knight""#, Documented(Variant::AntiKnight)),
    ("variant", r#""Windoku""#, Documented(Variant::Windoku)),
    (
        "constraints",
        r#"["anti_king"]"#,
        Documented(Variant::AntiKing),
    ),
    ("diagonal", "true", Documented(Variant::Diagonal)),
    ("anti knight", r#""yes""#, Documented(Variant::AntiKnight)),
    (
        "non consecutive",
        "true",
        Documented(Variant::NonConsecutive),
    ),
    (
        "disjoint groups",
        "true",
        Documented(Variant::DisjointGroups),
    ),
    ("extra rules", r#""diagonals""#, Undocumented),
    ("is diagonal", "1", Undocumented),
    ("type", r#""hyper""#, Undocumented),
    ("type", r#""killer""#, Undocumented),
    ("variant", r#""something new""#, Undocumented),
    ("thermos", r#"[["r1c1", "r1c2"]]"#, Undocumented),
    (
        "killer cages",
        r#"[{"sum": 3, "cells": [[0, 0], [0, 1]]}]"#,
        Undocumented,
    ),
    ("anti queen", "true", Undocumented),
    ("odd cells", r#""r1c1 r2c2""#, Undocumented),
    // The key is our own, but the kind is unknown.
    (
        "constraints",
        r#"[{"kind": "new", "cells": ["r1c1", "r1c2"]}]"#,
        Troublesome,
    ),
    // Without their brackets, the numbers look like a damaged row.
    ("arrows", "[[1, 2, 3]]", Troublesome),
    // Regions would replace the boxes.
    ("region map", r#""AABBAABBCCDDCCDD""#, Troublesome),
];

/// Where a key stands in a text.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// It is within the puzzle's own text or above it, where a documented key is applied.
    WithPuzzle,
    /// It is below the puzzle, or its value is on the next line.
    Apart,
    InComment,
    /// The text is taken for a variant file, which refuses all but its own keys.
    InVariantFile,
}

/// The one thing that a reader may do with a key.
enum Duty {
    Apply(Variant),
    LeaveOver,
    /// It may refuse the text, but must not drop the key.
    NotDrop,
}

fn duty(kind: KeyKind, place: Place) -> Duty {
    match (kind, place) {
        (_, Place::InComment) => Duty::LeaveOver,
        (Troublesome, _) | (_, Place::InVariantFile) => Duty::NotDrop,
        (Documented(variant), Place::WithPuzzle) => Duty::Apply(variant),
        (Documented(_), Place::Apart) | (Undocumented, _) => Duty::LeaveOver,
    }
}

/// `killer_cages`, `killer-cages`, `killerCages` and `KILLER CAGES`.
fn spellings(key: &str) -> [String; 4] {
    let camel_case = match key.split_once(' ') {
        Some((first, second)) => format!("{first}{}{}", second[..1].to_uppercase(), &second[1..]),
        None => key.into(),
    };
    [
        key.replace(' ', "_"),
        key.replace(' ', "-"),
        camel_case,
        key.to_uppercase(),
    ]
}

fn as_line(puzzle: &Puzzle) -> String {
    puzzle.to_text(Form::Line).trim_end().into()
}

/// The givens as an array with a row on each line.
fn as_array(puzzle: &Puzzle) -> String {
    let rows = Vec::from_iter(puzzle.givens().values().chunks(9));
    format!("{rows:?}").replace("], ", "],\n")
}

fn without_json_marks(value: &str) -> String {
    value.replace(['"', '[', ']'], "")
}

/// The puzzle with the key in its own text, in each format that has room for one.
fn texts_with_key_inside(puzzle: &Puzzle, key: &str, value: &str) -> Vec<(String, Place)> {
    let line = as_line(puzzle);
    let array = as_array(puzzle);
    let bare = without_json_marks(value);
    let in_python = value.replace('"', "'");
    let with_puzzle = [
        format!("{{\"puzzle\": \"{line}\", \"{key}\": {value}}}"),
        format!("{{\n\"{key}\": {value},\n\"grid\": {array}\n}}"),
        format!("[{{\"board\": {array},\n\"options\": {{\"{key}\": {value}}}}}]"),
        format!("data = {{'grid': {array},\n'{key}': {in_python}}}"),
        format!("puzzle,{key}\n{line},\"{bare}\""),
        format!("{line} {key}={value}"),
    ];
    let mut texts = Vec::from(with_puzzle.map(|text| (text, Place::WithPuzzle)));
    texts.push((format!("{line} # {key}: {bare}"), Place::InComment));
    texts
}

/// The puzzle in every form, with the key on a line of its own above or below it.
fn texts_with_key_outside(puzzle: &Puzzle, key: &str, value: &str) -> Vec<(String, Place)> {
    use Form::{Csv, Grid, Jsonl, Line, Pretty, Rows, Toml};
    use Place::{Apart, InComment, InVariantFile, WithPuzzle};

    let mut bodies = vec![format!("board = {}\n", as_array(puzzle))];
    for form in [Line, Grid, Rows, Pretty, Csv, Jsonl, Toml] {
        bodies.push(puzzle.to_text(form));
    }
    let variant_file = puzzle.to_text(Toml);
    let bare = without_json_marks(value);

    let mut texts = Vec::new();
    for body in bodies {
        let is_variant_file = body == variant_file;
        let below = if is_variant_file {
            InVariantFile
        } else {
            Apart
        };
        // A variant file may also open with `rules = [...]`.
        let assigned_above = if is_variant_file || key == "rules" {
            InVariantFile
        } else {
            WithPuzzle
        };
        for (statement, place_above, place_below) in [
            (format!("{key} = {value}"), assigned_above, below),
            (format!("{key}: {bare}"), WithPuzzle, below),
            (format!("{key}:\n{bare}"), Apart, below),
            (format!("# {key}: {bare}"), InComment, InComment),
        ] {
            texts.push((format!("{statement}\n{body}"), place_above));
            texts.push((format!("{body}{statement}\n"), place_below));
            texts.push((format!("{body}\n{statement}"), place_below));
        }
    }
    texts
}

/// Each puzzle of a text, with `None` in the place of each error.
fn read(text: &str) -> Vec<Option<Puzzle>> {
    Reader::new(text.as_bytes(), ReadOptions::default())
        .map(Result::ok)
        .collect()
}

/// Checks what is read from a text that holds this puzzle and a key.
fn check_duty(text: &str, puzzle: &Puzzle, duty: Duty) -> Result<(), TestCaseError> {
    // A line beside the puzzle may be an error of its own, so only the puzzles are counted.
    let puzzles = Vec::from_iter(read(text).into_iter().flatten());
    if puzzles.is_empty() && matches!(duty, Duty::NotDrop) {
        return Ok(());
    }
    prop_assert_eq!(puzzles.len(), 1, "{}", text);
    prop_assert_eq!(puzzles[0].givens(), puzzle.givens(), "{}", text);

    let variants = puzzles[0].rules().variants();
    let has_leftover = !puzzles[0].unread().is_empty();
    let is_done = match duty {
        Duty::Apply(variant) => variants == [variant] && !has_leftover,
        Duty::LeaveOver => variants.is_empty() && has_leftover,
        Duty::NotDrop => !variants.is_empty() || has_leftover,
    };
    prop_assert!(is_done, "{}", text);
    Ok(())
}

/// What may follow a puzzle on its line.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    Text(&'static str),
    Comment,
    FullGrid,
    Map,
    SecondPuzzle,
}

const FIELDS: &[Field] = &[
    Field::Text(""),
    Field::Text("12"),
    Field::Text("2.5"),
    Field::Text("easy"),
    Field::Text("diagonal"),
    Field::Text("rules=windoku"),
    Field::Text("rules:new"),
    Field::Text("r1c1"),
    Field::Comment,
    Field::FullGrid,
    Field::Map,
    Field::SecondPuzzle,
];

impl Field {
    fn text(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Text(text) => text.into(),
            Self::Comment => "#x".into(),
            Self::FullGrid => "123456789".repeat(9),
            Self::Map => ["111222333", "444555666", "777888999"]
                .map(|row| row.repeat(3))
                .concat(),
            Self::SecondPuzzle => as_line(puzzle),
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_stated_rule_is_applied_or_left_over(
        puzzle in classic_puzzles(),
        (key, value, kind) in select(KEYS),
        spelling in 0..4_usize,
    ) {
        let key = &spellings(key)[spelling];
        let mut texts = texts_with_key_inside(&puzzle, key, value);
        texts.extend(texts_with_key_outside(&puzzle, key, value));
        for (text, place) in texts {
            check_duty(&text, &puzzle, duty(kind, place))?;
        }
    }

    /// A line alone takes the general path, but the third line of a list may take the fast path.
    #[test]
    fn a_line_of_a_list_reads_as_it_does_alone(
        puzzle in classic_puzzles(),
        separator in select(&[",", ";", " ", "\t", ":", "|", ", "][..]),
        id in select(&[None, Some("7"), Some("id7"), Some("3.5")][..]),
        after in proptest::collection::vec(select(FIELDS), 0..3),
    ) {
        let line = as_line(&puzzle);
        let mut fields = Vec::from_iter(id.map(String::from));
        fields.push(line.clone());
        fields.extend(after.iter().map(|field| field.text(&puzzle)));
        let row = fields.join(separator) + "\n";

        let alone = read(&row);
        prop_assert_eq!(alone.len(), 1, "{}", row);
        let givens = alone[0].as_ref().map(Puzzle::givens);
        let has_fault = after.contains(&Field::Map) || after.contains(&Field::SecondPuzzle);
        if !has_fault {
            prop_assert_eq!(givens, Some(puzzle.givens()), "{}", row);
        } else if !after.contains(&Field::Comment) {
            prop_assert_eq!(givens, None, "{}", row);
        }

        let expected = [Some(puzzle.clone()), Some(puzzle.clone()), alone[0].clone()];
        prop_assert_eq!(read(&format!("{line}\n{line}\n{row}")), expected, "{}", row);
    }
}
