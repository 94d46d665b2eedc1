use serde_json::{Value, json};

use crate::check;
use crate::formats::text::{Format, ReadOptions, Reader};
use crate::puzzle::{Grid, Puzzle, Variant};

/// An empty 4×4 with boxes, and these elements.
fn file_with(elements: &[Value]) -> Value {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = [&[json!({"type": 0})], elements, &[boxes]].concat();
    let cells = vec![json!({}); 16];
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": cells, "constraints": constraints}})
}

fn read(file: &Value) -> Puzzle {
    file.to_string().parse().unwrap()
}

fn refusal(file: &Value) -> String {
    file.to_string().parse::<Puzzle>().unwrap_err().to_string()
}

#[test]
fn each_element_reads_as_its_twin_in_another_format() {
    let line = json!([[0, 1, 6]]);
    for (element, items) in [
        (json!({"type": 10}), "Diagonal~-1"),
        (json!({"type": 11}), "Diagonal~1"),
        (json!({"type": 12}), "AntiKing"),
        (json!({"type": 13}), "AntiKnight"),
        (json!({"type": 14}), "DisjointSets"),
        (json!({"type": 15}), "AntiConsecutive"),
        (json!({"type": 13, "disabled": true}), "And.End"),
        (
            json!({"type": 200, "clues": [{"edge": 1}]}),
            "WhiteDot~R1C1~R1C2",
        ),
        (
            json!({"type": 201, "clues": [{"edge": 5, "value": 2}]}),
            "BlackDot~R1C2~R2C2",
        ),
        (
            json!({"type": 202, "clues": [{"edge": 11, "value": 5}], "negative": [5, 10]}),
            "V~R2C3~R2C4.StrictXV",
        ),
        (
            json!({"type": 300, "slow": false, "thermometers": line}),
            "Thermo~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 301, "cages": [{"cells": [0, 4], "value": 3}]}),
            "Cage~3~R1C1~R2C1",
        ),
        (
            json!({"type": 301, "cages": [{"cells": [0, 4], "value": 0}]}),
            "Cage~0~R1C1~R2C1",
        ),
        (
            json!({"type": 302, "groups": [[0, 6, 15]]}),
            "SameValues~3~R1C1~R2C3~R4C4",
        ),
        (
            json!({"type": 303, "clues": [{"corner": 7, "digits": [1]}]}),
            "Quad~R1C2~1",
        ),
        (json!({"type": 400, "lines": line}), "Renban~R1C1~R1C2~R2C3"),
        (
            json!({"type": 401, "lines": line, "minDifference": 3}),
            "Whisper~3~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 402, "lines": line}),
            "Palindrome~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 403, "lines": line}),
            "Between~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 404, "lines": line}),
            "RegionSumLine~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 405, "lines": line}),
            "Sum~0_=_1_-2_1~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 406, "lines": line, "groups": [18, 4, 8]}),
            "Modular~3~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 406, "lines": [[0, 1]], "groups": [10, 20]}),
            "Modular~2~R1C1~R1C2",
        ),
        (
            json!({"type": 407, "lines": line}),
            "Lockout~2~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 6]]}]}),
            "PillArrow~2~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 409, "lines": line}),
            "DoubleArrow~R1C1~R1C2~R2C3",
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]}),
            "LittleKiller~5~R1C2",
        ),
        (
            json!({"type": 501, "clues": [{"outerCell": 6, "value": 0}, {"outerCell": 1}]}),
            "Sandwich~0~R1",
        ),
        (
            json!({"type": 502, "clues": [{"outerCell": 11, "value": 6}]}),
            "XSum~R1~~6",
        ),
        (
            json!({"type": 503, "clues": [{"outerCell": 32, "value": 2}]}),
            "Skyscraper~C2~~2",
        ),
        (
            json!({"type": 504, "clues": [{"outerCell": 2, "value": 3}]}),
            "NumberedRoom~C2~3~",
        ),
        (json!({"type": 600, "cells": [1]}), "Indexing~R~R1C2"),
        (json!({"type": 601, "cells": [1]}), "Indexing~C~R1C2"),
    ] {
        let twin: Puzzle = format!(".Shape~4x4.{items}").parse().unwrap();
        assert_eq!(read(&file_with(&[element])), twin, "{items}");
    }
}

#[test]
fn marks_in_cells_have_their_kinds() {
    for (number, kind) in [
        (100, "even"),
        (101, "odd"),
        (102, "maximum"),
        (103, "minimum"),
        (305, "extra-region"),
    ] {
        let puzzle = read(&file_with(&[json!({"type": number, "cells": [6]})]));
        assert_eq!(puzzle.rules().constraints()[0].kind().name(), kind);
    }
}

/// Whether this grid keeps the elements:
///
/// ```text
/// 1 2 3 4
/// 3 4 1 2
/// 2 1 4 3
/// 4 3 2 1
/// ```
fn holds(elements: &[Value]) -> bool {
    let grid: Grid = "1234341221434321".parse().unwrap();
    check(&read(&file_with(elements)), &grid).is_ok()
}

#[test]
fn lines_that_share_a_cell_are_one_line() {
    let renban = |lines| json!({"type": 400, "lines": lines});
    assert!(holds(&[renban(json!([[0, 4], [0, 1]]))]));
    assert!(!holds(&[renban(json!([[0, 4]])), renban(json!([[0, 1]]))]));

    // The loop has 2 + 4 in one box, and 3 + 1 + 2 in the next.
    let region_sum = |line, by_region: bool| json!({"type": 404, "lines": [line], "singleRegionTotals": by_region});
    assert!(holds(&[region_sum(json!([1, 2, 7, 6, 5, 1]), false)]));
    assert!(!holds(&[region_sum(json!([1, 2, 7, 6, 5]), false)]));
    assert!(holds(&[region_sum(json!([1, 2, 7, 6, 5]), true)]));
}

#[test]
fn a_ban_is_lifted_only_where_the_editor_lifts_it() {
    // The grid has a difference of 3 on these four edges, and on no other.
    let edges = [10, 13, 14, 18].map(|edge| json!({"edge": edge, "value": 4}));
    let ban = json!({"type": 200, "clues": [], "negative": [3]});
    let dots = |overrides: bool| json!({"type": 201, "clues": edges, "overrideNegativeDifferences": overrides});
    assert!(holds(&[dots(false)]));
    assert!(holds(&[ban.clone(), dots(true)]));
    assert!(!holds(&[ban, dots(false)]));

    let white = json!({"type": 200, "clues": [{"edge": 1}], "negative": [1], "overrideNegativeRatios": true});
    let black = json!({"type": 201, "clues": [{"edge": 2}], "negative": [2], "overrideNegativeDifferences": true});
    let kropki = read(&file_with(&[white, black]));
    assert_eq!(
        kropki.rules().variants(),
        [Variant::NonConsecutive, Variant::NegativeRatio]
    );
    assert_eq!(kropki.rules().constraints().len(), 2);
}

#[test]
fn only_given_cells_are_clues_in_json_or_in_a_link() {
    let mut file = file_with(&[]);
    file["puzzle"]["cells"][0] = json!({"given": true, "value": 3});
    file["puzzle"]["cells"][1] = json!({"value": 2, "candidates": 6});
    let expected: Puzzle = "3...............".parse().unwrap();
    let packed = lz_str::compress_to_encoded_uri_component(&file.to_string());
    for text in [
        format!("{file:#}"),
        format!("https://sudokumaker.app/?puzzle={packed}"),
        packed,
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap(), expected);
        let read_as =
            |format| Reader::new(text.as_bytes(), ReadOptions::default().format(format)).only();
        assert_eq!(read_as(Format::Sudokumaker).unwrap().puzzle(), &expected);
        assert!(read_as(Format::Fpuzzles).is_err());
    }

    file["puzzle"]["constraints"] = json!([{"type": 0}]);
    assert_eq!(read(&file).rules().shape().boxes(), None);
}

#[test]
fn drawings_and_prose_are_leftovers() {
    let drawing = json!({"type": 2001, "name": "Doubled", "cages": [{"cells": [0], "value": "2"}]});
    let mut file = file_with(&[drawing, json!({"type": 13, "solverIgnored": true})]);
    file["puzzle"]["comment"] = "Corners are odd.".into();
    let puzzle = read(&file);
    assert_eq!(puzzle.unread().len(), 3);
    assert!(puzzle.rules().variants().is_empty());
}

#[test]
fn what_cannot_be_stated_is_refused_by_name() {
    for (element, expected) in [
        (
            json!({"type": 1000, "definition": {"name": "Ten lines"}}),
            "Ten lines",
        ),
        (json!({"type": 16, "groups": [6, 24]}), "Global entropy"),
        (json!({"type": 306, "cells": [0]}), "Counting circles"),
        (json!({"type": 777}), "777"),
        (
            json!({"type": 1, "regions": vec![0; 16]}),
            "second set of regions",
        ),
        (
            json!({"type": 400, "lines": [[0, 1]], "repeats": true}),
            "repeats",
        ),
        (json!({"type": 400, "lines": [[0, 16]]}), "inside the 4×4"),
        (
            json!({"type": 200, "clues": [{"edge": 0}]}),
            "inside the 4×4",
        ),
        (
            json!({"type": 406, "lines": [[0, 1]], "groups": [2, 4]}),
            "each digit once",
        ),
        (
            json!({"type": 406, "lines": [[0, 1]], "groups": [30, 0]}),
            "each digit once",
        ),
        (
            json!({"type": 502, "clues": [{"outerCell": 2, "diagonal": 1, "value": 3}]}),
            "diagonal",
        ),
    ] {
        let refusal = refusal(&file_with(&[element]));
        assert!(refusal.contains(expected), "{refusal}");
    }
    let mut file = file_with(&[]);
    for (key, value, expected) in [
        ("type", json!("custom"), "the digits 1 to 9"),
        ("maxDigit", json!(4), "rows and columns"),
        ("minDigit", json!(0), "the digits 0 to 4"),
        ("width", json!(8), "8 wide"),
    ] {
        file["puzzle"][key] = value;
        assert!(refusal(&file).contains(expected), "{}", refusal(&file));
    }
}

#[test]
fn whatever_may_hold_a_rule_is_a_leftover() {
    let mut with_a_stray_key = file_with(&[]);
    with_a_stray_key["constraints"] = json!([{"type": 13}]);
    let drawing = json!({"type": 2000, "lines": [[{"x": 1, "y": 1}]], "symbols": []});
    for file in [with_a_stray_key, file_with(&[drawing])] {
        assert_eq!(read(&file).unread().len(), 1, "{file}");
    }
    let blank_drawing = json!({"type": 2000, "lines": []});
    assert!(read(&file_with(&[blank_drawing])).unread().is_empty());
}
