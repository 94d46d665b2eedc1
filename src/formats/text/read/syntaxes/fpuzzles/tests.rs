//! What the keys of an f-puzzles puzzle become, and how links to one are unpacked.

use serde_json::{Value, json};

use crate::formats::text::read::syntaxes::lz_string::ALPHABET;
use crate::{Count, Form, Format, Puzzle, ReadOptions, Reader, Solver, Variant};

/// An empty grid with these keys, and these cells.
fn file(side: usize, mut keys: Value, cells: &[(usize, usize, Value)]) -> String {
    keys["size"] = json!(side);
    keys["grid"] = json!(vec![vec![json!({}); side]; side]);
    for (row, column, cell) in cells {
        keys["grid"][row - 1][column - 1] = cell.clone();
    }
    keys.to_string()
}

/// The puzzle as it was read, and what was not.
fn read(text: &str) -> (Result<Puzzle, String>, Vec<String>) {
    match text.parse::<Puzzle>() {
        Ok(puzzle) => (Ok(puzzle.as_read()), puzzle.unread().to_vec()),
        Err(error) => (Err(error.to_string()), Vec::new()),
    }
}

/// The rows of the variant file's `constraints`, run together.
fn constraints(side: usize, keys: Value) -> String {
    let text = read(&file(side, keys, &[])).0.unwrap().to_text(Form::Toml);
    let rows = text
        .lines()
        .filter_map(|line| line.strip_prefix("  { ")?.strip_suffix(" },"));
    Vec::from_iter(rows).join("; ").replace('"', "")
}

#[test]
fn clues_become_the_constraints_that_they_state() {
    for (keys, expected) in [
        (
            json!({"sandwichsum": [{"cell": "R0C3", "value": "0"}, {"cell": "R1C0"}]}),
            "kind = sandwich, sum = 0, cells = r1c3-r6c3",
        ),
        (
            json!({"xsum": [{"cell": "R2C7", "value": 9}]}),
            "kind = x-sum, sum = 9, cells = r2c6-r2c1",
        ),
        (
            json!({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "5", "cells": ["R1C2", "R2C1"]}]}),
            "kind = little-killer, sum = 5, cells = r1c2 r2c1",
        ),
        (
            json!({"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R2C3", "R3C3"], ["R1C1"]]}]}),
            "kind = arrow, bulb = 2, cells = r1c1 r1c2 r2c3 r3c3",
        ),
        (
            json!({"whispers": [{"lines": [["R1C1", "R1C2"]]}, {"lines": [["R2C1", "R2C2"]], "value": "2"}]}),
            "kind = whisper, gap = 3, cells = r1c1 r1c2; kind = whisper, gap = 2, cells = r2c1 r2c2",
        ),
        (
            json!({"killercage": [
                {"cells": ["R1C1", "R1C2"], "value": "3"}, {"cells": ["R1C2", "R1C3"], "value": "5"},
                {"cells": ["R3C1"], "value": "4"}, {"cells": ["R3C1", "R4C2"], "value": "0"}
            ]}),
            "sum = 4, cells = r3c1; kind = overlapping-cage, sum = 3, cells = r1c1 r1c2; \
             kind = overlapping-cage, sum = 5, cells = r1c2 r1c3; kind = sumless-cage, cells = r3c1 r4c2",
        ),
        (
            json!({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}),
            "kind = maximum, cells = r1c1 r1c2",
        ),
    ] {
        assert_eq!(constraints(6, keys), expected);
    }
    let flags =
        json!({"diagonal+": true, "diagonal-": true, "antiking": false, "negative": ["xv"]});
    assert_eq!(
        read(&file(6, flags, &[])).0.unwrap().rules().variants(),
        [Variant::Diagonal, Variant::NegativeXv]
    );
}

#[test]
fn a_player_s_entries_are_no_givens() {
    let cells = [
        (1, 1, json!({"value": 2, "given": true})),
        (1, 2, json!({"value": 3, "centerPencilMarks": [1]})),
    ];
    let text = file(4, json!({"title": "It's # a \"classic\""}), &cells);
    let expected: Puzzle = "2...............".parse().unwrap();
    assert_eq!(read(&text), (Ok(expected), vec![]));
}

#[test]
fn regions_may_be_boxes_rows_or_missing() {
    let count = |region: &dyn Fn(usize, usize) -> Value| {
        let mut cells = Vec::new();
        for row in 0..4 {
            for column in 0..4 {
                cells.push((row + 1, column + 1, json!({"region": region(row, column)})));
            }
        }
        let puzzle = read(&file(4, json!({}), &cells)).0.unwrap();
        assert_eq!(puzzle.to_text(Form::Toml).parse().as_ref(), Ok(&puzzle));
        let solutions = Solver::default().count(&puzzle, 1000).unwrap();
        (solutions, puzzle.rules().shape().boxes())
    };
    assert_eq!(
        count(&|row, column| json!(7 - row / 2 - column / 2 * 2)),
        (Count::Exactly(288), Some((2, 2)))
    );
    assert_eq!(count(&|row, _| json!(row)), (Count::Exactly(576), None));
    assert_eq!(count(&|_, _| json!(-1)), (Count::Exactly(576), None));
    assert_eq!(count(&|_, _| Value::Null), (Count::Exactly(576), None));
    // One box of a 4×4 forces the others.
    assert_eq!(
        count(&|row, column| json!((row < 2 && column < 2).then_some(0))),
        (Count::Exactly(288), None)
    );
}

#[test]
fn what_is_not_understood_is_named() {
    for (keys, expected) in [
        (
            json!({"renban": [{"lines": [["R1C1"]], "loop": true}]}),
            "unknown key \"loop\" in renban 1",
        ),
        (
            json!({"odd": [{"cell": "R5C1"}]}),
            "in \"cell\" of odd 1: R5C1 is outside a 4×4 grid",
        ),
        (
            json!({"skyscraper": [{"cell": "R0C0", "value": "1"}]}),
            "expected a place just outside",
        ),
        (
            json!({"thermometer": [{"cells": ["R1C1"]}]}),
            "expected a list of lines",
        ),
        (
            json!({"ratio": [{"cells": ["R1C1"]}]}),
            "needs 2 cells, not 1",
        ),
        (json!({"antiking": "yes"}), "expected true or false"),
    ] {
        let error = read(&file(4, keys, &[])).0.unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn what_may_be_a_rule_s_only_record_is_left_over() {
    let line = json!([["R1C1", "R1C2"]]);
    let other = json!([["R3C1", "R3C2"]]);
    for (keys, cell, quoted) in [
        (
            json!({"renban": [{"lines": line}], "line": [{"lines": other, "fromConstraint": "Renban"}]}),
            json!({}),
            "R3C1",
        ),
        (
            json!({"cage": [{"cells": ["R1C1"], "value": "DR3"}]}),
            json!({}),
            "DR3",
        ),
        (
            json!({"killercage": [{"cells": ["R1C1"], "value": "<9"}]}),
            json!({}),
            "<9",
        ),
        (
            json!({"sandwichsum": [{"cell": "R0C1", "value": "?"}]}),
            json!({}),
            "sandwichsum",
        ),
        (json!({"ruleset": "Hm."}), json!({}), "Hm."),
        (json!({"title": "Killer"}), json!({}), "Killer"),
        (json!({"antikinght": true}), json!({}), "antikinght"),
        (json!({"negative": ["sum"]}), json!({}), "sum"),
        (json!({}), json!({"c": "#FF0000"}), "#FF0000"),
        (json!({}), json!({"highlightArray": ["#FF0000"]}), "#FF0000"),
        (json!({}), json!({"parity": 2}), "parity"),
    ] {
        let (puzzle, unread) = read(&file(4, keys, &[(1, 1, cell)]));
        assert!(
            puzzle.is_ok() && unread.len() == 1 && unread[0].contains(quoted),
            "{puzzle:?} {unread:?}"
        );
    }
}

#[test]
fn what_is_no_rule_is_passed_over() {
    let blank = "................".parse::<Puzzle>().unwrap();
    for keys in [
        json!({"fogofwar": ["R1C1"], "highlightConflicts": true, "ruleset": " ", "somethingNew": []}),
        json!({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "0"}]}),
        json!({"xsum": [{"cell": "R0C3", "value": "0"}], "skyscraper": [{"cell": "R0C3", "value": 0}]}),
    ] {
        let cells = [(1, 1, json!({"c": null, "highlightArray": []}))];
        assert_eq!(read(&file(4, keys, &cells)), (Ok(blank.clone()), vec![]));
    }
    let line = json!([["R1C1", "R1C2"]]);
    let pictured = json!({"title": "Renban", "renban": [{"lines": line}], "line": [{"lines": line, "fromConstraint": "Renban"}]});
    let (puzzle, unread) = read(&file(4, pictured, &[]));
    assert_eq!(puzzle.unwrap().rules().constraints().len(), 1);
    assert_eq!(unread, [""; 0]);
}

#[test]
fn a_cell_may_state_its_parity() {
    let cells = [
        (1, 1, json!({"parity": "Even"})),
        (2, 1, json!({"parity": "odd"})),
    ];
    let keys = json!({"even": [{"cell": "R1C1"}]});
    assert_eq!(
        read(&file(4, json!({}), &cells[..1])),
        read(&file(4, keys, &[]))
    );
    let (puzzle, _) = read(&file(4, json!({}), &cells));
    assert_eq!(puzzle.unwrap().rules().constraints().len(), 2);
}

/// The start of a payload that unpacks to 4.5 million spaces. The `lz-str` crate takes many seconds to
/// pack so many, so we write the codes ourselves: one space, and then each time the newest phrase,
/// which is one space longer than the last.
fn packed_spaces() -> String {
    let mut bits = Vec::new();
    let mut write = |number: usize, width: u32| {
        bits.extend((0..width).map(|place| (number >> place) & 1));
    };
    write(0, 2);
    write(b' '.into(), 8);
    for phrase in 4..3004_usize {
        write(phrase, phrase.ilog2() + 1);
    }
    let mut packed = String::new();
    for sextet in bits.chunks_exact(6) {
        let index = sextet.iter().fold(0, |number, bit| 2 * number + bit);
        packed += &ALPHABET[index..=index];
    }
    packed
}

#[test]
fn links_are_unpacked_however_they_were_copied() {
    let text = file(
        4,
        json!({"title": "é ~ ÿ?>", "thermometer": [{"lines": [["R1C1", "R1C2", "R1C3"]]}]}),
        &[],
    );
    let (expected, _) = read(&text);
    let packed = lz_str::compress_to_base64(&text);
    assert!(
        expected.is_ok() && packed.contains('+') && packed.contains('/'),
        "{packed}"
    );
    let escaped = packed
        .replace('+', "%2B")
        .replace('/', "%2f")
        .replace('=', "%3D");
    for link in [
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("f-puzzles.com/?load={}&solve\r\n", packed.replace('+', " ")),
        format!("<https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1>"),
        format!(
            "https://beta.sudokupad.app/fpuz{}",
            packed.trim_end_matches('=')
        ),
        format!("see https://www.f-puzzles.com/?load={packed}. It is a nice one"),
        format!("- [Mine](https://sudokupad.app/fpuzzles{escaped})"),
        format!("fpuzzles{packed}"),
        packed.clone(),
        format!("# mine\nhttps://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{escaped}"),
    ] {
        assert_eq!(read(&link).0, expected, "{link}");
        let stated = Reader::new(
            link.as_bytes(),
            ReadOptions::default().format(Format::Fpuzzles),
        )
        .only();
        assert_eq!(stated.ok().map(|entry| entry.puzzle), expected.clone().ok());
    }
    let bomb = packed_spaces();
    for (link, cause) in [
        (
            format!("https://f-puzzles.com/?load={}", &packed[..60]),
            "cut short",
        ),
        (
            format!("https://f-puzzles.com/?load={bomb}"),
            "more than 4 MiB",
        ),
        (
            "https://sudokupad.app/ab12cd34".into(),
            "would need the network",
        ),
        (
            "https://tinyurl.com/ab12cd34".into(),
            "would need the network",
        ),
        (format!("https://sudokupad.app/scl{packed}"), "scl format"),
    ] {
        let error = read(&link).0.unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let list = ["", "- ", "2. ", "Name\t", "7,"]
        .map(|before| format!("{before}https://f-puzzles.com/?load={packed}\n"));
    let list = list.concat();
    let reader = Reader::new(list.as_bytes(), ReadOptions::default());
    assert_eq!(reader.flatten().count(), 5);
    let (puzzle, unread) = read(&format!(
        "Source: https://f-puzzles.com/?load={packed}\n1...\n....\n....\n...."
    ));
    assert!(puzzle.is_ok() && unread[0].starts_with("Source"));
    let (repeated, _) = read(&text.replacen('{', "{\"thermometer\": [],", 1));
    assert!(repeated.unwrap_err().contains("\"thermometer\" twice"));
    // Above or below a grid, a short link is only a credit.
    let credited = "https://sudokupad.app/ab12cd34\n1...\n....\n....\n....\nhttps://example.com/a";
    assert!(read(credited).0.is_ok());
}
