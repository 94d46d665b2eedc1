//! A puzzle reads the same however it is written, and a fault in it is named and placed.

mod round_trip;

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules, Shape, Variant};
use crate::solve::generate::random_source;
use crate::testing::{modern_puzzles, seeded};

const LINE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn written(grid: &Grid, style: Style) -> String {
    let mut bytes = Vec::new();
    write_grid(&mut bytes, grid, style);
    String::from_utf8(bytes).unwrap()
}

/// Each puzzle as a line in its own alphabet, and each error as its message.
fn read_with(options: ReadOptions, text: impl AsRef<[u8]>) -> Vec<String> {
    let mut items = Vec::new();
    for item in Reader::new(text.as_ref(), options).entries() {
        items.push(match item {
            Ok(entry) => as_line(entry.puzzle.givens(), entry.style),
            Err(error) => error.to_string(),
        });
    }
    items
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    read_with(ReadOptions::default(), text)
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, part: &str) {
    let found = read(text);
    assert!(found.len() == 1 && found[0].contains(part), "{found:?}");
}

/// The rows of a one-line 9×9, with this blank and this between the cells.
fn rows_of(line: &str, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = line
        .chars()
        .map(|cell| cell.to_string().replace('.', blank))
        .collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

/// A one-line 9×9 as a drawing, with `bar` between its boxes and the line `divider` between its bands.
fn framed(line: &str, blank: &str, bar: &str, divider: &str) -> String {
    let with_bars = |row: &String| [&row[..5], &row[6..11], &row[12..]].join(bar);
    let rows: Vec<String> = rows_of(line, blank, " ").iter().map(with_bars).collect();
    let bands: Vec<String> = rows.chunks(3).map(|band| band.join("\n")).collect();
    bands.join(&format!("\n{divider}\n"))
}

/// Puts a label before each row. `label` is given the row's number, from 1.
fn labelled(rows: &[String], label: fn(usize) -> String) -> String {
    let mut text = String::new();
    for (number, row) in (1..).zip(rows) {
        text += &format!("{}{row}\n", label(number));
    }
    text
}

/// The givens of a one-line 9×9 as unit clauses, in the `rcd` numbering.
fn unit_clauses(line: &str) -> String {
    let mut text = String::new();
    for (index, digit) in line.char_indices() {
        if digit != '.' {
            text += &format!("{}{}{digit} 0\n", index / 9 + 1, index % 9 + 1);
        }
    }
    text
}

/// One puzzle, as people write it.
fn spellings(line: &str) -> Vec<String> {
    let grid = |blank, between| rows_of(line, blank, between).join("\n");
    let sheet = rows_of(line, "", ",");
    let mut texts = vec![
        line.replace('.', "0"),
        format!("1\n{line}"),
        format!("49153\n\n{line} # a comment"),
        format!("0000183b305c {line}  1.2"),
        format!("{line}:1:{SOLVED}"),
        format!("id,solution,puzzle\n7,\"{SOLVED}\",\"{line}\""),
        format!("My puzzle\n=========\n{line};ED=11.4/1.2/1.2"),
        grid(".", "").replace('\n', " "),
        grid("0", ",").replace('\n', ","),
        format!("Grid 01\n{}", grid("0", "")),
        format!("[Puzzle]\n#A somebody\n{}", grid(".", "")),
        format!("9 9\n{}", grid("0", " ")),
        format!("3\n1\n{}", grid("-1", "\t").replace('\n', "\t\n")),
        grid("0", " ").replace('\n', "\n\n"),
        framed(line, ".", " | ", "------+-------+------"),
        framed(line, "0", " | ", "- - - - - - - - - - -"),
        framed(line, "-", "|", "-----+-----+-----"),
        framed(line, "_", " │ ", "──────┼───────┼──────"),
        framed(line, ".", "  ", ""),
        framed(line, ".", "", "---------").replace(' ', ""),
        framed(line, ".", "!", "---!---!---").replace(' ', ""),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            labelled(&rows_of(line, ".", " "), |i| format!(
                "{} ",
                char::from(b'@' + i as u8)
            ))
        ),
        format!("sep=;\nMy puzzle;;;;;;;;\n{}", grid("", ";")),
        format!(
            ",A,B,C,D,E,F,G,H,I\n{}",
            labelled(&sheet, |i| format!("{i},"))
        ),
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            labelled(&sheet, |i| format!("{},", i - 1))
        ),
        format!(
            "row,c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}",
            labelled(&sheet, |i| format!("Row {i},"))
        ),
        format!("A,B,C,D,E,F,G,H,I\n{}", grid("", ",")),
        format!(
            ",,2,3,4,5,6,7,8,9\n{}",
            labelled(&sheet, |i| format!("{i},"))
        ),
        format!("```\n{line}\n```"),
        format!("```toml\ngivens = '{line}'\n```"),
        format!(
            ",,,,,,,,,\n{},,,,,,,,,\n",
            labelled(&rows_of(line, "0", ","), |_| ",".into())
        ),
        format!("\"{}\"", grid("", "\",\"").replace('\n', "\"\n\"")),
        format!("[[{}]]", grid("null", ", ").replace('\n', "],\n [")),
        format!("[[\"{}\"]]", grid(".", "\",\"").replace('\n', "\"],[\"")),
        format!("[\"{}\"]", grid(".", "").replace('\n', "\",\"")),
        format!("{{\"board\": [{}]}}", grid("0", ",").replace('\n', ",")),
        format!(
            "{{\n\"note\": \"a, ]\",\n\"grid\": [[{}],\n],\n}}",
            grid("0", ",").replace('\n', "],\n[")
        ),
        format!("{{\"question\": \"{line}\", \"answer\": \"{SOLVED}\"}}"),
        format!("{{\"puzzle\": 7, \"grid\": \"{line}\"}}"),
        format!(
            "{{\"puzzleId\": \"a1234567890123456\", \"initialGrid\": \"{line}\", \"currentGrid\": \"{SOLVED}\"}}"
        ),
        format!("puzzle,note\n{line},\"first try,\n\nwas \"\"slow\"\"\""),
        format!("note;puzzle\n\"first try\nwas slow\";{line}"),
        framed(line, " ", "|", "-----+-----+-----")
            .lines()
            .map(|row| format!("|{row}|\n"))
            .collect(),
        format!("[\n  \"{line}\"\n]"),
        format!("[[{}]]", grid("0", " ").replace('\n', "]\n [")),
        format!("[{}]", grid("0", ", ").replace('\n', "]\n[")),
        format!(
            "# a variant file\ngivens = \"\"\"\n{}\n\"\"\"",
            grid(".", "")
        ),
        unit_clauses(line),
    ];
    for blank in ["0", ".", "_", "*", "x", "X", "-"] {
        texts.extend([
            grid(blank, ""),
            grid(blank, " "),
            grid(blank, ","),
            line.replace('.', blank),
        ]);
    }
    texts.extend([
        grid("-1", " "),
        grid("", ","),
        grid("", "\t"),
        grid(" ", ";"),
    ]);
    texts
}

#[test]
fn every_spelling_reads_as_the_same_puzzle_however_it_is_saved() {
    // Empty rows, at the edge and inside, are what most often trips a reader.
    let with_empty_rows = format!("{0}{1}{0}{2}", ".".repeat(9), &LINE[9..36], &LINE[45..]);
    for line in [LINE, &with_empty_rows] {
        for text in spellings(line) {
            let utf16: Vec<u8> = format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect();
            let saves = [
                format!("{text}\n"),
                format!("\u{feff}\n{text}\n\n"),
                text.replace('\n', "\r\n"),
                text.replace('\n', "\r"),
            ];
            for bytes in saves.map(String::into_bytes).into_iter().chain([utf16]) {
                assert_eq!(read(bytes), [line], "\n{text}");
            }
        }
    }
}

#[test]
fn a_frame_places_the_digits_beside_a_blank_column() {
    for blank_columns in [&[7][..], &[0], &[8], &[2, 3], &[0, 4, 8]] {
        let mut line = String::new();
        for (index, digit) in SOLVED.char_indices() {
            let is_blank = blank_columns.contains(&(index % 9));
            line.push(if is_blank { '.' } else { digit });
        }
        let rows = framed(&line, " ", "|", "-----+-----+-----");
        let closed: String = rows.lines().map(|row| format!("|{row}|\n")).collect();
        assert_eq!(read(closed), [line]);
    }
}

#[test]
fn a_stray_quote_swallows_no_puzzle() {
    assert_eq!(
        read(format!("{LINE},\"an open quote\n{LINE}\n{LINE},5\" tall")),
        [LINE; 3]
    );
    assert_eq!(
        read(format!(
            "{LINE},\"5 stars\n{LINE},hard\n{LINE},12\"\n{LINE}"
        )),
        [LINE; 4]
    );
    assert_eq!(
        read(format!("{LINE}\n{LINE}\n{LINE},\"two\nlines\"\n{LINE}")),
        [LINE; 4]
    );
}

#[test]
fn several_puzzles_read_in_order() {
    for between in ["\n", "\n\n", "\n=========\n", "\nGrid 02\n"] {
        for (blank, gap) in [(".", ""), ("0", " "), ("", ",")] {
            let grids = [LINE, SOLVED, LINE].map(|line| rows_of(line, blank, gap).join("\n"));
            assert_eq!(
                read(grids.join(between)),
                [LINE, SOLVED, LINE],
                "{between:?} {gap:?}"
            );
        }
    }
    assert_eq!(
        read(format!("Puzzle 1\n{LINE}\nPuzzle 2\n{SOLVED}")),
        [LINE, SOLVED]
    );
    assert_eq!(
        read(format!("[\"{LINE}\", {{\"puzzle\": \"{SOLVED}\"}}]")),
        [LINE, SOLVED]
    );
    let broken_line = read(format!(
        "{{\"puzzle\":\"{LINE}\"}}\n{{\"puzz\n{{\"puzzle\":\"{SOLVED}\"}}"
    ));
    assert!(
        broken_line[0] == LINE && broken_line[1].starts_with("line 2") && broken_line[2] == SOLVED
    );
}

#[test]
fn rows_and_grids_never_borrow() {
    for (blank, between) in [("0", " "), (".", ""), ("0", ",")] {
        for damaged in [0, 4, 8] {
            let mut rows = rows_of(LINE, blank, between);
            rows[damaged] = rows[damaged][1 + between.len()..].into();
            rows[7] += &format!("{between}1");
            assert_refused(rows.join("\n"), &format!("line {}", damaged.min(7) + 1));
        }
    }
    let rows = rows_of(LINE, "0", " ");
    let found = read(format!("{}\n\n{}", rows[..8].join("\n"), rows.join("\n")));
    assert_eq!(
        found,
        [
            "line 1, column 1: found 8 rows of 9 cells, expected 9 rows",
            LINE
        ]
    );
    assert_refused(format!("{}\n{}", rows[3], rows.join("\n")), "found 10 rows");
    assert_refused(
        rows_of(&LINE[..72], "", ",").join("\n"),
        "8 rows of 9 cells",
    );
    assert_refused(format!("{},{SOLVED}", &LINE[..40]), "found 40 cells");
    assert_refused(format!("{LINE} {LINE}"), "a second puzzle");
}

#[test]
fn a_slip_is_placed() {
    let mut rows = rows_of(LINE, "0", " ");
    rows[2] = rows[2].replace('9', "O");
    assert_refused(
        rows.join("\n"),
        "line 3, column 3: found \"O\" in r3c2; expected a digit 1-9 or a blank",
    );
    rows[2] = rows[2].replace('O', "10");
    assert_refused(
        rows.join("\n"),
        "line 3, column 3: found 10 in r3c2, which is out of range",
    );
    assert_refused(
        rows_of(LINE, "", ",").join("\n").replacen('9', "#REF!", 1),
        "line 2, column 7: found \"#REF!\" in r2c5",
    );
    assert_refused(
        "givens = \"\"\"\n12..\n..5.\n....\n....\n\"\"\"",
        "line 3, column 3: found 5 in r2c3",
    );
}

#[test]
fn a_text_with_two_meanings_names_both_and_the_setting() {
    let sixteen = "1..4..1..3..4..3\n".repeat(16);
    assert_refused(&sixteen, "`size=4` or `size=16`");
    assert_eq!(
        read_with(ReadOptions::default().size(4), &sixteen).len(),
        16
    );
    assert_eq!(
        read_with(ReadOptions::default().size(16), &sixteen),
        [sixteen.replace('\n', "")]
    );
    assert_eq!(read(sixteen.repeat(2)).len(), 32);
    assert_eq!(read(sixteen.replacen('4', "5", 1)).len(), 1);

    let zeros = format!("{:0<256}", "1F");
    let from_zero = ReadOptions::default().alphabet("0-F").unwrap();
    assert_refused(&zeros, "`alphabet=0-F` or `alphabet=1-9A-G`");
    assert_eq!(read_with(from_zero, &zeros), [zeros]);
    assert_eq!(read(format!("{:0<256}", "1g")), [format!("{:.<256}", "1g")]);
    assert_eq!(read(format!("{:.<256}", "0F")), [format!("{:.<256}", "0F")]);
    assert_refused(
        format!("{:.<256}", "AB"),
        "`alphabet=A-P` or `alphabet=1-9A-G`",
    );

    assert_refused(
        "111 0\n259 0\n",
        "`size=9` `numbering=rcd` or `size=9` `numbering=dense`",
    );
    assert_refused(
        format!(
            ",,,,,,,,,\n{}",
            labelled(&rows_of(LINE, "", ","), |_| ",".into())
        ),
        "`size=10` or `size=9`",
    );
    assert_refused(
        format!("3 2\n{}", "0 0 0 0 0 1\n".repeat(6)),
        "`boxes=3x2` or `boxes=2x3`",
    );
}

#[test]
fn an_option_may_not_contradict_the_text() {
    let rows = rows_of(LINE, "0", " ").join("\n");
    let drawing = framed(LINE, ".", "|", "-+-");
    let variant_file = format!("box = \"2x3\"\ngivens = \"{:.<36}\"", 1);
    let options = ReadOptions::default;
    for (options, text, expected) in [
        (options().size(16), rows.as_str(), "contradicts `size=16`"),
        (options().boxes(2, 3), LINE, "contradicts `boxes=2x3`"),
        (options().no_boxes(), &drawing, "contradicts `boxes=none`"),
        (options().boxes(3, 2), &variant_file, "contradicts"),
    ] {
        let found = read_with(options, text);
        assert!(found[0].contains(expected), "{found:?}");
    }
}

#[test]
fn other_forms_are_refused_by_name() {
    assert_refused("2 679 6789 1 46789 5 469 9 3\n".repeat(9), "pencil marks");
    assert_refused("<?xml version=\"1.0\"?>", "XML");
    assert_refused(
        format!("{}\nA = 3", "AAB|BBC|DEF\n".repeat(9)),
        "killer cages",
    );
    assert_refused(b"PK\x03\x04\x14\0", "zip");
    let pack = |json: &str| lz_str::compress_to_encoded_uri_component(json);
    let lisudoku =
        r#"{"gridSize": 9, "fixedNumbers": [{"position": {"row": 0, "col": 1}, "value": 9}]}"#;
    let pad = r#"{"id": "a", "cells": [[{}, {"value": 8}]], "regions": []}"#;
    for (text, name) in [
        (lisudoku.into(), "lisudoku"),
        (
            format!("https://lisudoku.xyz/solver?import={}", pack(lisudoku)),
            "lisudoku",
        ),
        (pad.into(), "scl"),
        (format!("scl{}", pack(pad)), "scl"),
        (
            format!("https://sudokupad.app/?puzzleid=ctc{}", pack(pad)),
            "ctc",
        ),
        (
            "https://swaroopg92.github.io/penpa-edit/#m=solve&p=bdE5DsMgEAXQ3qdAU1Pw".into(),
            "Penpa",
        ),
        (
            "https://puzz.link/p?sudoku/9/9/53h7j6h195j98j6g8i6i34h8g3h17i2i6".into(),
            "puzz.link",
        ),
    ] {
        assert_refused(text, name);
    }
    assert_refused("p cnf 3 1\n1 2 0\n", "no given");
}

#[test]
fn a_line_of_729_has_pencil_marks() {
    let marks = format!("....5....1.3...0.9{}", "123456789".repeat(79));
    let expected = format!(
        r#"{{"puzzle": "{:.<81}", "constraints": [{{"kind": "pencil-marks", "digits": [1, 3, 9], "cells": "r1c2"}}]}}"#,
        5
    );
    let read = Reader::new(
        format!("{marks}\r\nsecond,{marks} # hard\n").as_bytes(),
        ReadOptions::default(),
    )
    .collect::<Vec<_>>();
    assert_eq!(read, [expected.parse::<Puzzle>(), expected.parse()]);
    assert!(read[0].is_ok());
}

#[test]
fn faults_in_rules_are_named() {
    let file = |keys: &str| format!("givens = \"1...............\"\n{keys}");
    assert_refused(
        file("cage = []"),
        "line 2, column 1: in the variant file: unknown key `cage`",
    );
    assert_refused(file("rules = [\"diagnal\"]"), "did you mean \"diagonal\"");
    assert_refused(
        file("regions = \"AAAAABBBCCCCDDDD\""),
        "uneven regions: the region at r1c1 has 5 cells, expected 4",
    );
    assert_refused(
        file("cages = [{sum=3, cells=\"r1c1 r1c2\"}, {sum=3, cells=\"r1c2\"}]"),
        "cages 1 and 2 overlap at r1c2",
    );
    assert_refused(
        file("cages = [{sum=3, cells=[[0, 0], [0, 1]]}]"),
        "cells must be named in one string",
    );
    assert_refused(
        file("cages = [{sum=3, cells=\"r1c1 r1c1\"}]"),
        "the cage of sum 3 at r1c1 lists r1c1 twice",
    );
    assert_refused(
        file("cages = [{sum=3, cells=\"r1c5\"}]"),
        "r1c5, which is outside a 4×4 grid",
    );
    for (constraint, expected) in [
        (
            r#"kind = "thermo", cells = "r1c1""#,
            "line 3, column 1: in constraint 1: unknown kind of constraint \"thermo\" (did",
        ),
        (
            r#"kind = "renban", cells = "r1c1", sum = 3"#,
            "unknown key of renban \"sum\"",
        ),
        (
            r#"kind = "whisper", cells = "r1c1 r1c2""#,
            "missing key `gap`",
        ),
        (
            r#"kind = "renban", cells = "r1c1-r1c3 r1c3-r2c3""#,
            "r1c3 twice in a row",
        ),
        (
            r#"kind = "pairs", allowed = [[0, 1]], cells = "r1c1 r1c2""#,
            "expected a digit",
        ),
        (r#"kind = "odd""#, "expected the key cells"),
        (
            r#"kind = "odd", cells = "r1c1-r2c3""#,
            "no row, column or diagonal joins",
        ),
        (
            r#"kind = "odd", cells = "r1c5""#,
            "the odd mark at r1c5 has r1c5, which is outside",
        ),
        (
            r#"kind = "sandwich", sum = 2, cells = "r1c1-r1c3""#,
            "needs a whole row or column",
        ),
        (
            r#"kind = "x-sum", sum = 2, cells = "r1c1-r4c4""#,
            "needs a whole row or column",
        ),
        (
            r#"kind = "little-killer", sum = 2, cells = "r1c1-r3c3""#,
            "needs a diagonal from edge to edge",
        ),
        (
            r#"kind = "all-different", cells = "r1c1-r1c4 r2c1""#,
            "has 5 cells, but there are only 4",
        ),
        (
            r#"kind = "pencil-marks", digits = [5], cells = "r1c1""#,
            "has the digit 5",
        ),
        (
            r#"kind = "linear", weights = [2], sum = 3, cells = "r1c1 r1c2""#,
            "has 1 for 2",
        ),
        (
            r#"kind = "arrow", cells = "r1c1""#,
            "no cells after its bulb",
        ),
        (
            r#"kind = "region", cells = "r1c1""#,
            "is for a grid with no boxes",
        ),
    ] {
        assert_refused(
            file(&format!("constraints = [\n{{ {constraint} }}]")),
            expected,
        );
    }
    assert_refused("991 0\n992 0\n", "r9c9 is given twice, as 1 and as 2");
}

#[test]
fn endless_input_is_refused_at_its_limit() {
    let first_error = |source: Box<dyn std::io::Read + Send>| {
        Reader::new(source, ReadOptions::default())
            .next()
            .unwrap()
            .unwrap_err()
            .to_string()
    };
    let endless = |start: &'static str, byte| {
        Box::new(std::io::Read::chain(
            start.as_bytes(),
            std::io::repeat(byte),
        ))
    };
    assert!(first_error(endless("", b'1')).contains("1 MiB"));
    assert!(first_error(endless("[[1,", b' ')).contains("64 MiB"));
    assert!(first_error(endless("givens = \"\"\"\n", b'\n')).contains("64 MiB"));
    assert_refused(format!("{}\n", "0 ".repeat(300)).repeat(300), "limit");
    assert_refused(format!("{}\n", "17 ".repeat(256)).repeat(256), "limit");
    assert_refused("10000000000 0\n", "limit of 2147483647");
}

#[test]
fn drawn_boxes_and_options_make_the_rules() {
    let tall = Shape::with_boxes(3, 2).unwrap();
    let drawing = draw(
        &Grid::blank(tall),
        tall,
        Style::plain(Layout::Grid),
        false,
        &|_| Mark::Plain,
    );
    let options = ReadOptions::default().variant(Variant::Diagonal);
    let entry = Reader::new(drawing.as_bytes(), options).only().unwrap();
    let expected = Rules::builder(tall).variant(Variant::Diagonal).build();
    assert_eq!(entry.puzzle.rules(), &expected.unwrap());
}

#[test]
fn a_bad_puzzle_is_never_dropped_nor_takes_others_with_it() {
    let assert_one_lost = |text: String| {
        let found = read(&text);
        assert!(
            found.len() == 2
                && found.iter().filter(|&item| item == LINE).count() == 1
                && found.iter().any(|item| item.starts_with("line ")),
            "{text}\n{found:?}"
        );
    };
    for blank in ["O", "□", "+"] {
        assert_one_lost(format!(
            "{}\n\n{}",
            rows_of(LINE, ".", "").join("\n"),
            rows_of(LINE, blank, " ").join("\n")
        ));
        assert_one_lost(format!("{}\n{LINE}", LINE.replace('.', blank)));
    }
    assert_one_lost(format!("{}\n{LINE}", &LINE[..20]));
    assert_one_lost(format!("Puzzle 1: {}\nPuzzle 2: {LINE}", &LINE[..30]));
    assert_one_lost(format!("unsolvable\n{LINE}"));
    assert_one_lost(format!("5.3007E+80,{SOLVED}\n{LINE},{SOLVED}"));
    assert_one_lost(format!("puzzle,solution\n,{SOLVED}\n{LINE},{SOLVED}"));
    assert_one_lost(format!("{{\"puzzle\":\"53..\n{{\"puzzle\":\"{LINE}\"}}"));
    assert_refused(
        format!("{{\"puzzle\":\"{LINE}\",\"rules\":[\"diagnal\"]}}"),
        "did you mean \"diagonal\"",
    );
    assert_refused("p cnf 999 30\n168 0\n956 0\n", "promises 30 givens");
    assert_eq!(
        read(format!("2024-01-15\n{}", rows_of(LINE, ".", "").join("\n"))),
        [LINE]
    );
    assert_eq!(
        read(format!("Puzzle 001\n{}", rows_of(LINE, ".", "").join("\n"))),
        [LINE]
    );
}

#[test]
fn what_fuzzing_found() {
    assert_refused("-(,-(\n-]", "found no puzzle");
}

#[test]
fn the_docs_list_every_rule() {
    use strum::VariantArray;
    let page = include_str!("../../../docs/constraints.md");
    let first_columns = String::from_iter(page.lines().filter_map(|row| row.split('|').nth(1)));
    let kinds = crate::puzzle::KindName::VARIANTS
        .iter()
        .map(ToString::to_string);
    for name in kinds.chain(Variant::VARIANTS.iter().map(ToString::to_string)) {
        assert!(first_columns.contains(&format!("`{name}`")), "{name}");
    }
}
