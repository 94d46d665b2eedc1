use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;
use strum::VariantArray;

use crate::formats::text::{Entry, Form, ReadOptions, Reader, Writer};
use crate::puzzle::{Cell, ConstraintKind as Kind, Grid, KindName, Puzzle, Rules, Shape, Variant};
use crate::testing::random_constraint;
use crate::{Solver, check};

fn convert(puzzle: &Puzzle, form: Form) -> Result<String, String> {
    let mut out = Vec::new();
    let written = Writer::new(form).convert(&mut out, &puzzle.into());
    written.map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

fn read_back(puzzle: &Puzzle) -> Puzzle {
    let read: Puzzle = convert(puzzle, Form::Fpuzzles).unwrap().parse().unwrap();
    assert_eq!(
        convert(puzzle, Form::Link)
            .unwrap()
            .parse::<Puzzle>()
            .unwrap(),
        read
    );
    assert_eq!(read.unread(), [""; 0], "{puzzle}");
    read
}

fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    Solver::default().solutions(puzzle, 1_000).unwrap()
}

#[test]
fn every_kind_reads_back_with_the_same_solutions_or_is_refused() {
    let lost = [
        KindName::Product,
        KindName::Pairs,
        KindName::Table,
        KindName::Linear,
    ];
    let latin = Shape::latin(4).unwrap();
    let grids = solutions(&Puzzle::empty(Rules::new(latin)));
    assert_eq!(grids.len(), 576);
    let mut random = ChaCha8Rng::seed_from_u64(27);
    for &name in KindName::VARIANTS {
        for round in 0..12 {
            let is_latin = name == KindName::Region || round % 4 == 0;
            let shape = if is_latin {
                latin
            } else {
                Shape::new(4).unwrap()
            };
            let (kind, cells) = random_constraint(name, 4, &mut random);
            let rules = Rules::builder(shape)
                .constraint(kind.clone(), cells)
                .build();
            let puzzle = Puzzle::empty(rules.unwrap());
            if lost.contains(&name) {
                let refusal = convert(&puzzle, Form::Link).unwrap_err();
                assert!(refusal.contains(&kind.to_string()), "{refusal}");
                assert!(
                    !puzzle
                        .to_text(Form::Link)
                        .parse::<Puzzle>()
                        .unwrap()
                        .unread()
                        .is_empty()
                );
                continue;
            }
            let read = read_back(&puzzle);
            for grid in &grids {
                assert_eq!(
                    check(&read, grid).is_ok(),
                    check(&puzzle, grid).is_ok(),
                    "{puzzle}"
                );
            }
        }
    }
}

#[test]
fn shapes_variants_and_givens_read_back() {
    for text in [
        "{\"puzzle\": \"1..............4\", \"regions\": \"AAABCABBCCBDCDDD\"}".into(),
        format!(r#"{{"puzzle": "{:.<36}", "box": "3x2"}}"#, 6),
        format!(r#"{{"puzzle": "{:.<36}", "box": "none"}}"#, 6),
        format!("{:.<49}", 7),
        format!("{:.<144}", "1C"),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(read_back(&puzzle), puzzle);
    }
    for &variant in Variant::VARIANTS {
        let puzzle: Puzzle = format!("rules = {variant}\n{:.<81}", 5).parse().unwrap();
        let read = read_back(&puzzle);
        if variant == Variant::Windoku {
            let have_same_peers = |cell| read.rules().peers(cell) == puzzle.rules().peers(cell);
            assert!(Cell::all(9).all(have_same_peers));
        } else {
            assert_eq!(read, puzzle);
        }
    }
}

#[test]
fn a_value_that_would_read_back_as_another_is_refused() {
    for kind in [
        Kind::Lockout { gap: 1 },
        Kind::OverlappingCage { sum: 0 },
        Kind::XSum { sum: 0 },
        Kind::Skyscraper { count: 0 },
        Kind::PencilMarks { digits: Vec::new() },
    ] {
        let row = Cell::parse_list("r1c1-r1c4").unwrap();
        let rules = Rules::builder(Shape::new(4).unwrap()).constraint(kind, row);
        let refusal = convert(&Puzzle::empty(rules.build().unwrap()), Form::Fpuzzles);
        assert!(refusal.unwrap_err().contains("cannot carry"));
    }
}

#[test]
fn a_player_gets_a_picture_the_rules_and_the_solution() {
    let puzzle: Puzzle = ".Shape~4x4.~R1C1_2.Renban~R1C1~R1C2".parse().unwrap();
    let solution: Grid = "2134341212434321".parse().unwrap();
    let mut out = Vec::new();
    Writer::new(Form::Fpuzzles)
        .answer(&mut out, &puzzle.into(), &solution)
        .unwrap();
    let file: Value = serde_json::from_slice(&out).unwrap();
    assert_eq!(file["line"][0]["lines"], file["renban"][0]["lines"]);
    assert_eq!(file["line"][0]["lines"][0][1], "R1C2");
    assert!(
        file["ruleset"]
            .as_str()
            .unwrap()
            .contains("Pink renban lines")
    );
    assert_eq!(file["solution"][2], 3);
    assert!(file["grid"][0][2].get("value").is_none());
}

#[test]
fn a_leftover_is_carried_and_a_sentence_without_its_clue_is_one() {
    let text = "Sudoku X\n1...............";
    let entry: Entry = Reader::new(text.as_bytes(), ReadOptions::default())
        .only()
        .unwrap();
    let read: Puzzle = convert(entry.puzzle(), Form::Link)
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(read.unread(), ["ruleset: Sudoku X"]);

    let puzzle: Puzzle = ".Shape~4x4.AntiKnight".parse().unwrap();
    let edited = puzzle
        .to_text(Form::Fpuzzles)
        .replace("\"antiknight\":true,", "");
    assert!(edited.parse::<Puzzle>().unwrap().unread()[0].contains("Anti-knight"));
}
