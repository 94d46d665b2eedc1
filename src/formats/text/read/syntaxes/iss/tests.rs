use serde_json::{Value, json};

use crate::formats::text::{Form, Format, ReadOptions, Reader};
use crate::puzzle::{Puzzle, Variant};
use crate::{Count, Solver};

fn refusal(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().to_string()
}

/// The first constraint of a string, as the variant file would state it.
fn first_constraint(text: &str) -> Value {
    let puzzle: Puzzle = text.parse().unwrap();
    let line: Value = serde_json::from_str(&puzzle.to_text(Form::Jsonl)).unwrap();
    line["constraints"][0].clone()
}

#[test]
fn items_have_their_cells_in_the_right_order() {
    for (text, kind, cells) in [
        (".GreaterThan~R1C2~R1C1", "less-than", "r1c1 r1c2"),
        (".PillArrow~2~R1C2~R1C1~R2C1", "arrow", "r1c1 r1c2 r2c1"),
        (".Quad~R2C3~1~1", "quadruple", "r2c3 r2c4 r3c3 r3c4"),
        (".LittleKiller~5~R8C1", "little-killer", "r8c1 r9c2"),
        (".LittleKiller~5~R1C2", "little-killer", "r1c2 r2c1"),
        (".LittleKiller~5~R2C9", "little-killer", "r2c9 r1c8"),
        (".LittleKiller~5~R9C8", "little-killer", "r9c8 r8c9"),
        (".Shape~4x4.XSum~C2~~6", "x-sum", "r4c2 r3c2 r2c2 r1c2"),
        (
            ".Shape~16x16.Thermo~RaCg~R9Cf",
            "thermometer",
            "r10c16 r9c15",
        ),
        (".Cage~0~R1C1~R1C2", "sumless-cage", "r1c1 r1c2"),
        (".~R1C2_6_7", "pencil-marks", "r1c2"),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let constraint = &puzzle.rules().constraints()[0];
        assert_eq!(constraint.kind().name(), kind);
        assert_eq!(
            constraint.cells(),
            crate::Cell::parse_list(cells).unwrap(),
            "{text}"
        );
    }
    assert_eq!(first_constraint(".Shape~6x6.Whisper~R1C1~R1C2")["gap"], 5);
    assert_eq!(
        first_constraint(".Sum~3_=_2_-1~R1C1~R1C2")["weights"],
        json!([2, -1])
    );
}

/// The counts are those of Interactive Sudoku Solver itself.
#[test]
fn counts_agree_with_the_solver_whose_format_it_is() {
    for (items, count) in [
        ("NoBoxes", 576),
        ("Windoku", 168),
        ("DisjointSets", 168),
        ("Jigsaw~0001021122132333", 0),
        ("NoBoxes.Jigsaw~0001021122132333", 24),
        ("Diagonal~1.Thermo~R1C1~R2C2~R3C3", 8),
        ("Diagonal~-1.SameValues~2~R1C4~R3C2", 0),
        ("NumberedRoom~R2~1~3", 24),
        ("Sandwich~2~C3", 48),
        ("Skyscraper~R1~3~", 72),
        ("EqualSum~R1C1~R1C2~-~R3C3", 24),
        ("Pair~-_H~_a~R1C1~R2C3~~R3C3~R4C4", 216),
        ("Binary~-_H~~R1C1~R2C3.~R1C1_1", 72),
        ("Modular~2~R1C1~R1C2~R2C3", 96),
        ("Lockout~2~R1C1~R2C2~R3C3", 24),
        ("Indexing~C~R1C2~R2C2.Thermo~R1C3~R1C2", 42),
        ("V~R1C1~R1C2", 96),
        ("ContainAtLeast~1_1~R1C2~R2C3~R3C3~R3C2", 72),
        ("And.Arrow~R1C1~R2C2~R3C3.End", 36),
        (
            "NoBoxes.StrictXV.V~R1C1~R1C2.V~R2C1~R2C2.V~R3C1~R3C2.V~R4C1~R4C2.V~R1C3~R1C4.V~R2C3~R2C4.V~R3C3~R3C4.V~R4C3~R4C4",
            32,
        ),
    ] {
        let puzzle: Puzzle = format!(".Shape~4x4.{items}").parse().unwrap();
        let found = Solver::default().count(&puzzle, 1_000).unwrap();
        assert_eq!(found, Count::Exactly(count), "{items}");
    }
}

#[test]
fn a_dot_does_not_lift_anti_consecutive_as_it_does_strict_kropki() {
    let strict: Puzzle = ".StrictKropki.BlackDot~R1C1~R1C2".parse().unwrap();
    assert_eq!(
        strict.rules().variants(),
        [Variant::NonConsecutive, Variant::NegativeRatio]
    );
    assert_eq!(strict.rules().constraints().len(), 1);
    let one_beside_two = |rule| {
        let puzzle: Puzzle = format!(".{rule}.BlackDot~R1C1~R1C2").parse().unwrap();
        puzzle
            .rules()
            .constraints()
            .iter()
            .all(|constraint| match constraint.kind() {
                crate::ConstraintKind::Pairs { allowed } => allowed
                    .iter()
                    .any(|pair| pair.map(|digit| digit.get()) == [1, 2]),
                _ => true,
            })
    };
    assert!(one_beside_two("StrictKropki"));
    assert!(!one_beside_two("AntiConsecutive"));
}

#[test]
fn lines_and_links_read_alike() {
    let puzzle: Puzzle = ".AntiKing.~R1C2_6.Thermo~R1C1~R2C1".parse().unwrap();
    let site = "https://sigh.github.io/Interactive-Sudoku-Solver/";
    let link = format!("{site}?q=.AntiKing.%7ER1C2_6.Thermo~R1C1~R2C1&mode=all");
    for text in [
        "# Mine\r\n.AntiKing\r\n.~R1C2_6\r\n\r\n.Thermo~R1C1\r\n  ~R2C1\r\n",
        &link,
        r#"{"puzzle": ".AntiKing.~R1C2_6.Thermo~R1C1~R2C1"}"#,
        &format!("Monday {link}"),
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap(), puzzle, "{text}");
    }
    let labelled = format!("{site}?q=.Pair~_~_a(b)~R1C1~R1C2.AntiKing");
    assert_eq!(
        labelled.parse::<Puzzle>().unwrap().rules().variants(),
        [Variant::AntiKing]
    );
    let list = format!("{link}\n{site}?q=.~R1C1_1\n");
    let read: Result<Vec<Puzzle>, _> =
        Reader::new(list.as_bytes(), ReadOptions::default()).collect();
    assert_eq!(
        read.unwrap(),
        [puzzle, format!("{:.<81}", 1).parse().unwrap()]
    );
}

#[test]
fn a_list_of_strings_is_never_run_together_unasked() {
    let text = ".AntiKing.~R1C1_1\n.AntiKnight.~R1C2_2";
    assert!(refusal(text).contains("one puzzle or several"));
    let one = Reader::new(text.as_bytes(), ReadOptions::default().format(Format::Iss)).only();
    assert_eq!(one.unwrap().puzzle().rules().variants().len(), 2);
    assert!(refusal(".~R1C1_1\n.~R1C1_2").contains("two givens"));
    assert!(refusal(".413.3..4.31..4.\n.AntiKing").contains("below a puzzle"));
}

#[test]
fn what_cannot_be_stated_is_refused_by_name() {
    for (text, expected) in [
        (".GlobalEntropy\n.~R1C1_1", "GlobalEntropy"),
        (".Or.Thermo~R1C1~R1C2.End", "\"Or\""),
        (".Modular~4~R1C1~R1C2", "Modular~4"),
        (".SameValues~2~R1C1~R1C2~R5C5~R5C6", "SameValues"),
        (".Renban~R1C1~R1C2~R1C1", "Renban"),
        (".Thermo~R1C1~R1C2~LOOP", "LOOP"),
        (".NoBoxes.DisjointSets", "DisjointSets"),
        (".XSum~R4~0~2", "at least 1"),
        (".RegionSize~6", "RegionSize"),
        (".Shape~6x8", "Shape~6x8"),
        (".Shape~9x9~0-8", "Shape~9x9~0-8"),
        (".Shape~9x9~~Raw", "Raw"),
        (".Shape~4x4.~R5C1_1", "R5C1"),
        (".~R1C1_0", "a digit from 1 to 9"),
        (".WhiteDot~R1C1~R2C2", "share an edge"),
        (".Quad~R9C9~1", "outside"),
        (".Jigsaw~0011", "Jigsaw"),
    ] {
        assert!(
            refusal(text).contains(expected),
            "{text}: {}",
            refusal(text)
        );
    }
}
