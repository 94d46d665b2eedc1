//! Whatever states a rule is honoured or reported, wherever it stands and however it is spelled.

use proptest::prelude::*;
use proptest::sample::select;

use crate::puzzle::{Puzzle, Variant};
use crate::testing::{classic_puzzles, seeded};
use crate::text::{Form, ReadOptions, Reader};

/// A key, its value as JSON, and the variant that the two state, if it is one that a word can.
const RULES: &[(&str, &str, Option<Variant>)] = &[
    ("rules", r#"["diagonal"]"#, Some(Variant::Diagonal)),
    ("rule", r#""anti-knight""#, Some(Variant::AntiKnight)),
    ("variant", r#""Windoku""#, Some(Variant::Windoku)),
    ("constraints", r#"["anti_king"]"#, Some(Variant::AntiKing)),
    ("extra rules", r#""diagonals""#, Some(Variant::Diagonal)),
    ("diagonal", "true", Some(Variant::Diagonal)),
    ("is diagonal", "1", Some(Variant::Diagonal)),
    ("anti knight", r#""yes""#, Some(Variant::AntiKnight)),
    ("type", r#""hyper""#, Some(Variant::Windoku)),
    ("type", r#""killer""#, None),
    ("variant", r#""something new""#, None),
    ("constraints", r#"[{"kind": "new", "cells": ["r1c1", "r1c2"]}]"#, None),
    ("thermos", r#"[["r1c1", "r1c2"]]"#, None),
    ("killer cages", r#"[{"sum": 3, "cells": [[0, 0], [0, 1]]}]"#, None),
    ("arrows", "[[1, 2, 3]]", None),
    ("non consecutive", "true", Some(Variant::NonConsecutive)),
    ("disjoint groups", "true", Some(Variant::DisjointGroups)),
    ("anti queen", "true", None),
    ("odd cells", r#""r1c1 r2c2""#, None),
    ("region map", r#""AABBAABBCCDDCCDD""#, None),
];

/// `killer_cages`, `killer-cages`, `KILLER CAGES` or `killerCages`.
fn spelled(key: &str, style: usize) -> String {
    match (style, key.split_once(' ')) {
        (0, _) => key.replace(' ', "_"),
        (1, _) => key.replace(' ', "-"),
        (2, Some((first, second))) => format!("{first}{}{}", second[..1].to_uppercase(), &second[1..]),
        _ => key.to_uppercase(),
    }
}

/// The puzzle with the key in it, in every form and at every place that could hold one.
fn texts_with(puzzle: &Puzzle, key: &str, value: &str) -> Vec<String> {
    let (line, bare) = (puzzle.to_text(Form::Line), value.replace(['"', '[', ']'], ""));
    let rows = format!("{:?}", Vec::from_iter(puzzle.givens().values().chunks(9))).replace("], ", "],\n");
    let line = line.trim_end();
    let mut texts = vec![
        format!("{{\"puzzle\": \"{line}\", \"{key}\": {value}}}"),
        format!("{{\n\"{key}\": {value},\n\"grid\": {rows}\n}}"),
        format!("[{{\"board\": {rows},\n\"options\": {{\"{key}\": {value}}}}}]"),
        format!("data = {{'grid': {rows},\n'{key}': {}}}", value.replace('"', "'")),
        format!("puzzle,{key}\n{line},\"{bare}\""),
        format!("{line} {key}={value}"),
        format!("{line} # {key}: {bare}"),
    ];
    let forms = [Form::Line, Form::Grid, Form::Rows, Form::Pretty, Form::Csv, Form::Jsonl, Form::Toml];
    for text in forms.map(|form| puzzle.to_text(form)).into_iter().chain([format!("board = {rows}\n")]) {
        for stated in [
            format!("{key} = {value}"),
            format!("{key}: {bare}"),
            format!("# {key}: {bare}"),
            format!("{key}:\n{bare}"),
        ] {
            texts.extend([
                format!("{stated}\n{text}"),
                format!("{text}{stated}\n"),
                format!("{text}\n{stated}"),
            ]);
        }
    }
    texts
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_stated_rule_is_honoured_or_reported(puzzle in classic_puzzles(), (key, value, variant) in select(RULES), style in 0..4_usize) {
        for text in texts_with(&puzzle, &spelled(key, style), value) {
            let mut notes = 0;
            let read = Vec::from_iter(Reader::new(text.as_bytes(), ReadOptions::default()).on_note(|_| notes += 1));
            let is_honoured = matches!((&read[..], variant), ([Ok(found)], Some(variant))
                if found.rules().variants() == [variant] && found.givens() == puzzle.givens());
            prop_assert!(is_honoured || notes > 0 || read.iter().any(Result::is_err), "{}", text);
        }
    }

    /// Every line but the first of a list may take the fast path.
    #[test]
    fn a_line_of_a_list_reads_as_it_does_alone(
        puzzle in classic_puzzles(),
        separator in select(&[",", ";", " ", "\t", ":", "|", ", "][..]),
        before in select(&["", "7", "id7", "3.5"][..]),
        after in proptest::collection::vec(select(&["12", "2.5", "easy", "diagonal", "rules=windoku", "#x", "", "+", "-", "="][..]), 0..3),
    ) {
        let line = puzzle.to_text(Form::Line);
        let beside = |field: &&str| match *field {
            "+" => "123456789".repeat(9),
            "-" => "111222333".repeat(3) + &"444555666".repeat(3) + &"777888999".repeat(3),
            "=" => line.trim_end().into(),
            field => field.into(),
        };
        let fields = [before, line.trim_end()].into_iter().filter(|field| !field.is_empty()).map(String::from);
        let row = Vec::from_iter(fields.chain(after.iter().map(beside))).join(separator) + "\n";
        let read = |text: &str, skipped| {
            let mut notes = 0;
            let reader = Reader::new(text.as_bytes(), ReadOptions::default()).on_note(|_| notes += 1);
            (Vec::from_iter(reader.skip(skipped).map(Result::ok)), notes)
        };
        prop_assert_eq!(read(&format!("{line}{line}{row}"), 2), read(&row, 0), "{}", row);
    }
}

/// The variants of each puzzle of a text, with `None` for an error; and how many notes it gave.
fn outcome(text: &str) -> (Vec<Option<Vec<Variant>>>, usize) {
    let text = text
        .replace("GRID", "1 . . .\n. . 1 .\n. 1 . .\n. . . 1")
        .replace("ARRAY", "[[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]");
    let mut notes = 0;
    let reader = Reader::new(text.as_bytes(), ReadOptions::default()).on_note(|_| notes += 1);
    (reader.map(|puzzle| Some(puzzle.ok()?.rules().variants().to_vec())).collect(), notes)
}

#[test]
fn words_that_state_no_rule_are_silent() {
    for text in [
        "Rules: Fill the grid so every row, column and box contains 1-9\nGRID",
        "Stephen King: puzzle 3\nRegion: Europe\nFill ratio: 0.37\nBox: 1\n0 = empty\nGRID",
        "Level: hard, diagonal symmetry\nSudoku X-wing practice\ndiagonal: no\nGRID",
        r#"{"grid": ARRAY, "gameId": "a7", "variant": "easy", "techniques": {"skyscraper": 2}, "rules_version": 2}"#,
        "board = ARRAY\nfor row in board:",
        "p = {'grid': ARRAY, 'diagonal': False}",
        "board = ARRAY\nexpected_grid = ARRAY",
        "const p = {solution: ARRAY, grid: ARRAY};",
        "S = 2;\nstart = [|1,_,_,_|_,_,1,_|_,1,_,_|_,_,_,1|];",
    ] {
        assert_eq!(outcome(text), (vec![Some(vec![])], 0), "{text}");
    }
}

#[test]
fn a_rule_is_applied_only_as_it_is_stated() {
    for text in [
        "Author: Bob, rules: diagonal\nGRID",
        "b = ARRAY; diagonal = True",
        r#"{"grid": ARRAY, "isX": true}"#,
    ] {
        assert_eq!(outcome(text), (vec![Some(vec![Variant::Diagonal])], 0), "{text}");
    }
    assert_eq!(outcome("id=1 diagonal=true antiking=true\nGRID").0[0].as_ref().map(Vec::len), Some(2));
    for text in [
        "rules: no diagonal\nGRID",
        "rules: without windoku\nGRID",
        "Non-diagonal: true\nGRID",
        "diagonal: true\nGRID\ndiagonal: false\nGRID",
        r#"{"grid": ARRAY, "positiveDiagonal": true}"#,
        r#"{"grid": ARRAY, "even": [0]}"#,
        "b = np.array(ARRAY).T",
        "const p = {grid: ARRAY, thermos: [[0, 1]]};",
        "p = Sudoku(grid=ARRAY, cages=[(3, [0, 1])])",
        "m = matrix(c(1,0,0,0, 0,0,1,0, 0,1,0,0, 0,0,0,1), 4, 4)",
        "[Puzzle]\nGRID\n[State]\nGRID\nrules = diagonal",
    ] {
        assert_eq!(outcome(text).0.last(), Some(&None), "{text}");
    }
}

#[test]
fn what_may_be_a_rule_is_noted() {
    for text in [
        "Level 3: Anti-Knight\nGRID",
        "Diagonal Sudoku (rotational symmetry)\nGRID",
        "Even Sudoku\nGRID",
        "board = ARRAY\nboxes = [set() for _ in range(9)]\nbox = r // 3\nfor row in board:",
        r#"{"grid": ARRAY, "level": "killer"}"#,
        r#"{"grid": ARRAY, "no_adjacent": true}"#,
        r#"{"grid": ARRAY, "side_clues": [1, 2]}"#,
        "p = {'name': 'Sudoku X', 'grid': ARRAY}",
    ] {
        assert_eq!(outcome(text), (vec![Some(vec![])], 1), "{text}");
    }
}

#[test]
fn no_puzzle_is_taken_for_a_saved_state() {
    for text in [
        "[Puzzle 1]\nGRID\n[Puzzle 2 (unique solution)]\nGRID",
        "[Puzzle]\nGRID\n[Solution]\nGRID\n\nGRID",
        "a = ARRAY\nto_be_solved = ARRAY",
    ] {
        assert_eq!(outcome(text), (vec![Some(vec![]); 2], 0), "{text}");
    }
}
