//! Whatever states a rule is applied, or travels with its puzzle, wherever it stands and however it is spelled.
//!
//! These are examples, each of which has its exact outcome.

mod properties;

use crate::formats::text::{ReadOptions, Reader};
use crate::puzzle::{Puzzle, Variant};
use crate::solve::sets;

/// What became of one puzzle of a text.
#[derive(Clone, Debug, PartialEq)]
enum Outcome {
    Plain,
    Applied(Vec<Variant>),
    /// It carries a leftover, which names these variants.
    LeftOver(Vec<Variant>),
    Refused,
}
use Outcome::{Applied, LeftOver, Plain, Refused};

/// Reads a text, in which `GRID`, `ARRAY` and `LINE` each stand for a puzzle in that format.
fn outcomes(text: &str) -> Vec<Outcome> {
    let text = text
        .replace("GRID", "1 . . .\n. . 1 .\n. 1 . .\n. . . 1")
        .replace(
            "ARRAY",
            "[[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]",
        )
        .replace("LINE", &format!("{:.<81}", "123456789"));
    let outcome = |puzzle: Puzzle| match (puzzle.leftovers(), puzzle.rules().variants()) {
        (Some(unread), _) => LeftOver(unread.variants.clone()),
        (None, []) => Plain,
        (None, variants) => Applied(variants.to_vec()),
    };
    Reader::new(text.as_bytes(), ReadOptions::default())
        .map(|puzzle| puzzle.map_or(Refused, outcome))
        .collect()
}

#[track_caller]
fn assert_each(texts: &[&str], expected: &[Outcome]) {
    for text in texts {
        assert_eq!(outcomes(text), expected, "{text}");
    }
}

#[test]
fn titles_ids_and_ratings_are_passed_over() {
    assert_each(
        &[
            "Stephen King: puzzle 3\nRegion: Europe\nFill ratio: 0.37\nBox: 1\n0 = empty\nMode: x\nGRID",
            "Level: hard, diagonal symmetry\nSudoku X-wing practice\ndiagonal: no\nGRID",
            "Author: A. Killer\nrules: classic\nbox: 2x2\nGRID\nEnjoy!",
            r#"{"grid": ARRAY, "gameId": "a7", "variant": "standard", "techniques": {"skyscraper": 2}, "rules_version": 2}"#,
            r#"{"grid": ARRAY, "pages": 3, "tags": ["easy"], "verified": true, "thermos": [], "isDiagonal": false}"#,
            r#"{"grid": ARRAY, "solution": ARRAY, "meta": {"rating": 2.5}, "cages": null, "boxWidth": 2}"#,
            "# Sudoku X-Chain practice\n# pattern: diagonal\nRules: Normal sudoku rules apply.\nGRID",
            r#"{"grid": ARRAY, "size": [4, 4], "tags": ["2020"], "box": [2, 2], "regions": []}"#,
            "board = ARRAY\nbox_row = 0\ndigits = [1, 2, 3, 4]",
            "Sudoku 9 x 9\n9 x 9 Sudoku\nLINE",
            r#"{"grid": ARRAY, "x": 1, "hyper": false}"#,
            "id,puzzle,author,diagonal\n7,LINE,A. Killer,0",
            "LINE id=7 diagonal=false ED=11.4/1.2/1.2",
            "board = ARRAY\nfor row in board:",
            "p = {'grid': ARRAY, 'diagonal': False}",
            "board = ARRAY\nexpected_grid = ARRAY",
            "const p = {solution: ARRAY, grid: ARRAY};",
            "S = 2;\nstart = [|1,_,_,_|_,_,1,_|_,1,_,_|_,_,_,1|];",
        ],
        &[Plain],
    );
}

#[test]
fn the_documented_keys_state_rules() {
    assert_each(
        &[
            "Author: Bob, rules: diagonal\nGRID",
            "Sudoku X\nDiagonal = yes\nGRID",
            "diagonal,TRUE\nGRID",
            "b = ARRAY; diagonal = True",
            "p = {'rules': ['diagonal'], 'grid': ARRAY}",
            r#"{"grid": ARRAY, "variant": "Sudoku X"}"#,
            r#"{"grid": ARRAY, "options": {"diagonal": true}}"#,
            "puzzle,diagonal\nLINE,1",
            "LINE rules=diagonal",
        ],
        &[Applied(vec![Variant::Diagonal])],
    );
    assert_each(
        &[
            "rules = diagonal anti-king\nGRID",
            "id=1 diagonal=true antiKing=true\nGRID",
            r#"{"grid": ARRAY, "rules": ["anti_king", "Diagonal"]}"#,
        ],
        &[Applied(vec![Variant::Diagonal, Variant::AntiKing])],
    );
}

#[test]
fn any_other_mention_of_a_variant_is_left_over() {
    assert_each(
        &[
            "Sudoku X\nGRID",
            "Sudoku X,,,\n1,,,\n,,1,\n,1,,\n,,,1",
            "Sudoku, diagonal\nGRID",
            "Sudoku, by Bob\nLINE diagonal",
            "Sudoku X: 0\nGRID",
            "LINE\nSudoku X",
            "Note for the solution: both diagonals hold 1-9\nGRID",
            r#"{"sudoku_x": ARRAY}"#,
            r#"{"grid": ARRAY, "title": "Sudoku X", "rules": ["falling-diagonal"]}"#,
            "#DSudoku X\nGRID",
            "Diagonalsudoku\nGRID",
            "givens = '1...............' # diagonal",
            ":0000:x:LINE::: diagonal",
            "Sudoku X rating: 0\nGRID",
            "Title: Sudoku X: no. 5\nGRID",
            "Diagonal Sudoku (rotational symmetry)\nGRID",
            "# rules: diagonal\nGRID",
            "rules: no diagonal\nGRID",
            "GRID\n\nrules = diagonal",
            "GRID\nBoth diagonals hold every digit.",
            "[Puzzle]\nGRID\n[State]\n# Sudoku X",
            r#"{"grid": ARRAY, "isX": true}"#,
            r#"{"grid": ARRAY, "type": "diagonal"}"#,
            "p = {'name': 'Sudoku X', 'grid': ARRAY}",
            "https://example.org/SudokuX.htm?bd=LINE",
            "# Sudoku X\ngivens = '1...............'",
        ],
        &[LeftOver(vec![Variant::Diagonal])],
    );
}

#[test]
fn whatever_else_may_be_a_rule_is_left_over() {
    assert_each(
        &[
            "Rules: fill the grid so every row, column and box contains 1-9\nGRID",
            "Rules:\nSomething new.\nGRID",
            "Even Sudoku\nGRID",
            "Rules\nSomething new.\nGRID",
            "# symmetric about the diagonal\nGRID",
            "sums = {(0, 2): 3}\nboard = ARRAY",
            "board = ARRAY\ncages = [(10, 0)]",
            r#"{"grid": ARRAY, "rules": {"magic": true}}"#,
            r#"{"grid": ARRAY, "odd": {"row": 1, "col": 3}}"#,
            r#"{"grid": ARRAY, "sums": {"A1": 3}}"#,
            r#"{"grid": ARRAY, "groups": {"a": "0,1,2"}}"#,
            "puzzle,shaded\nLINE,\"0,1,2\"",
            "puzzle;shaded\nLINE;0,1,2",
            "puzzle,shaded\nLINE,(4)",
            r#"{"grid": ARRAY, "expected_sums": [{"cells": [1, 2]}]}"#,
            r#"{"grid": ARRAY, "instructions": "Grey cells are odd"}"#,
            "Sudoku: X-Sums\nGRID",
            "Font type: irregular\nGRID",
            "GRID\nr1c2 < r1c3",
            "board = ARRAY\nthermos = [\n  [0, 1],\n]",
            "const p = {grid: ARRAY, shaded: [[0, 1]]};",
            "p = Sudoku(grid=ARRAY, cages=[(3, [0, 1])])",
            r#"{"grid": ARRAY, "level": "killer"}"#,
            r#"{"grid": ARRAY, "no_adjacent": true}"#,
            r#"{"grid": ARRAY, "positiveDiagonal": true}"#,
            r#"{"grid": ARRAY, "even": [0]}"#,
            r#"{"grid": ARRAY, "shaded": ["A1", "B2"]}"#,
            r#"{"grid": ARRAY, "constrains": [{"kind": "odd"}]}"#,
            r#"{"grid": ARRAY, "rules": ["Each row holds 1 to 4."]}"#,
            r#"{"grid": ARRAY, "constraints": {"new": 3}}"#,
        ],
        &[LeftOver(vec![])],
    );
}

#[test]
fn a_list_of_cells_is_left_over_in_any_row_of_a_table() {
    assert_each(
        &[
            "puzzle,shaded\nLINE,\nLINE,\"0,1,2\"\nLINE,\n",
            "puzzle;shaded\nLINE;\nLINE;0,1,2\nLINE;\n",
        ],
        &[Plain, LeftOver(vec![]), Plain],
    );
}

#[test]
fn what_would_replace_a_rule_is_refused() {
    assert_each(
        &[
            r#"{"grid": ARRAY, "layout": "AAABCABBCCDBCDDD"}"#,
            r#"{"grid": ARRAY, "jigsaw": [["r1c1", "r1c2"], ["r2c1"]]}"#,
            r#"{"grid": ARRAY, "boxWidth": 4}"#,
            "box: none\nGRID",
            "Regions: 111222333\nGRID",
            "GRID\nbox = 1x4",
            "GRID\n\nAAAB\nCABB\nCCDB\nCDDD",
            "https://example.org/jigsaw?bd=LINE",
            "b = np.array(ARRAY).T",
            "m = matrix(c(1,0,0,0, 0,0,1,0, 0,1,0,0, 0,0,0,1), 4, 4)",
        ],
        &[Refused],
    );
}

#[test]
fn a_heading_bears_on_every_puzzle_below_it() {
    let named = LeftOver(vec![Variant::Diagonal]);
    let applied = Applied(vec![Variant::Diagonal]);
    assert_each(
        &[
            "Sudoku X\nLINE\nLINE\nLINE",
            "# Sudoku X\nGRID\n\nGRID\n\nGRID",
        ],
        &[named.clone(), named.clone(), named.clone()],
    );
    assert_each(
        &[
            "rules = diagonal\nGRID\n\nGRID",
            "diagonal: true\nGRID\ndiagonal: true\nGRID",
        ],
        &[applied.clone(), applied.clone()],
    );
    assert_each(
        &["diagonal: true\nGRID\ndiagonal: false\nGRID"],
        &[applied, Refused],
    );
    assert_each(
        &["Sudoku X\nPuzzle 1\nGRID\n\nPuzzle 2\nGRID"],
        &[named.clone(), named.clone()],
    );
    // Under a title of its own, a puzzle must still be unique, but need not keep the rule.
    assert_each(
        &["Sudoku X\nGRID\n\nPuzzle 2\nGRID"],
        &[named.clone(), LeftOver(vec![])],
    );
    assert_each(
        &["LINE\nLINE\n# Sudoku X\nLINE\nLINE"],
        &[Plain, Plain, named.clone(), named.clone()],
    );
    assert_each(
        &["Classic\nGRID\n\nSudoku X\nGRID"],
        &[Plain, named.clone()],
    );
    assert_each(
        &[
            "LINE\nLINE diagonal\nLINE",
            "[ARRAY, {\"grid\": ARRAY, \"title\": \"Sudoku X\"}, ARRAY]",
        ],
        &[Plain, named, Plain],
    );
}

#[test]
fn a_leftover_below_several_puzzles_is_an_error_as_it_comes_too_late() {
    assert_each(
        &["LINE\nLINE\nLINE\n# These are Sudoku X"],
        &[Plain, Plain, Plain, Refused],
    );
    assert_each(
        &["[Puzzle]\nGRID\n[State]\nGRID\nrules = diagonal"],
        &[Plain, Refused],
    );
}

#[test]
fn a_long_line_makes_few_remarks() {
    let text = format!(
        "{}\n1...............",
        "Killer r1c1 box=2x2 ".repeat(20_000)
    );
    assert_eq!(text.parse::<Puzzle>().unwrap().unread().len(), 1);
}

#[test]
fn no_puzzle_is_taken_for_a_saved_state() {
    assert_each(
        &[
            "[Puzzle 1]\nGRID\n[Puzzle 2 (unique solution)]\nGRID",
            "[Puzzle]\nGRID\n[Solution]\nGRID\n\nGRID",
            "a = ARRAY\nto_be_solved = ARRAY",
        ],
        &[Plain, Plain],
    );
}

#[test]
fn no_built_in_puzzle_has_a_leftover() {
    for set in sets::SETS {
        let puzzles = sets::puzzles(set.name).unwrap();
        assert!(!puzzles.is_empty(), "{}", set.name);
        for puzzle in puzzles.iter() {
            assert!(puzzle.unread().is_empty(), "{}", set.name);
        }
    }
}

#[test]
fn a_line_cut_by_the_buffer_is_read_whole_and_a_failing_source_is_reported() {
    struct Failing;
    impl std::io::Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("the disk failed"))
        }
    }
    let line = format!("{:.<81}", "123456789");
    let puzzle: Puzzle = line.parse().unwrap();
    for ending in ["\n", "\r\n"] {
        let text = format!("{line}{ending}").repeat(3000);
        let source = std::io::Read::chain(text.as_bytes(), Failing);
        let mut reader = Reader::new(source, ReadOptions::default());
        for number in 1..=3000 {
            let entry = reader.next_entry().unwrap().unwrap();
            assert_eq!((entry.line(), entry.puzzle()), (number, &puzzle));
        }
        let error = reader.next_entry().unwrap().unwrap_err();
        assert!(error.to_string().contains("the disk failed"), "{error}");
    }
}
