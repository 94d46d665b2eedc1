//! `grade`, and the data sets of `generate`.

use crate::harness::*;

#[test]
fn every_puzzle_keeps_its_place_among_the_grades() {
    let puzzles = format!(
        "{PUZZLE}\n{:.<81}\n{:.<81}\n{:.<80}\n{SOLUTION}\n",
        11, 1, 1
    );
    feed("sudolab grade", puzzles)
        .exits(2)
        .prints("naked-singles\nunsolvable\nseveral\ninvalid\nnaked-singles\n");
    run("sudolab grade @norvig-impossible")
        .exits(1)
        .prints("unsolvable\n");
    run("sudolab grade @inkala-2012 --timeout 0s")
        .exits(3)
        .prints("gave-up\n");
}

#[test]
fn a_puzzle_that_takes_long_to_refute_is_unsolvable() {
    // Nine even terms cannot make an odd sum, which no deduction sees.
    feed("sudolab grade", include_str!("../fixtures/parity.json"))
        .exits(1)
        .prints("unsolvable\n");
}

#[test]
fn exactly_the_puzzles_with_several_solutions_are_labelled_so() {
    let dir = Dir::new();
    dir.run("sudolab generate -n 100 --seed 1 --fill 45 --to csv > set.csv")
        .exits(0);
    let counts = dir.run("sudolab count set.csv --limit 2 -e sat").out;
    let has_several = Vec::from_iter(counts.lines().map(|count| count == "2+"));
    let set = dir.read("set.csv");
    assert_eq!(
        Vec::from_iter(
            set.lines()
                .skip(1)
                .map(|row| row.ends_with(",several,,false"))
        ),
        has_several
    );
    assert!(has_several.contains(&true) && has_several.contains(&false));

    run("sudolab generate --seed 1 --fill 70 --grade several | sudolab count --limit 2")
        .prints("2+\n");
    run("sudolab generate --seed 1 --fill 45 --grade hidden-singles | sudolab grade")
        .prints("hidden-singles\n");
    run("sudolab generate --seed 1 --size 4 --fill 10 --grade search")
        .exits(3)
        .prints("");
    run("sudolab generate --seed 1 --grade several")
        .exits(2)
        .complains("--fill");
    dir.run("sudolab compare @small-several -e mrv --out out")
        .exits(0);
    assert!(
        dir.read("out/results.jsonl")
            .contains(r#""grade":"several""#)
    );
}

#[test]
fn a_data_set_has_true_labels_and_reads_back() {
    let dir = Dir::new();
    for grade in [
        "naked-singles",
        "hidden-singles",
        "locked",
        "matching",
        "probing",
    ] {
        dir.run(&format!(
            "sudolab generate -n 2 --seed 1 --grade {grade} --to csv > set.csv"
        ))
        .exits(0);
        let solutions = dir.run("sudolab solve set.csv --to line").exits(0);
        let rows = Vec::from_iter(
            dir.read("set.csv")
                .lines()
                .map(|row| Vec::from_iter(row.split(',').skip(1).take(2)).join(",")),
        );
        let expected = solutions
            .out
            .lines()
            .map(|solution| format!("{solution},{grade}"));
        assert_eq!(
            (rows, &solutions.err[..]),
            (
                ["solution,grade".into()]
                    .into_iter()
                    .chain(expected)
                    .collect(),
                ""
            )
        );
        dir.run("sudolab grade set.csv")
            .prints(&format!("{grade}\n{grade}\n"));
    }
    run("sudolab generate --rules diagonal --to csv")
        .exits(2)
        .complains("cannot carry");
    dir.run("sudolab generate -n 3 --seed 2 --rules diagonal --to jsonl > set")
        .exits(0);
    let graded = dir.run("sudolab grade set").exits(0);
    assert_eq!((graded.out.lines().count(), &graded.err[..]), (3, ""));
    for (line, grade) in dir.read("set").lines().zip(graded.out.lines()) {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        assert!(
            line["rules"][0] == "diagonal"
                && line["grade"] == grade
                && line["solution"].is_string(),
            "{line}"
        );
    }
}

#[test]
fn a_grade_that_never_comes_is_not_awaited_for_ever() {
    run("sudolab generate --size 4 --grade search --seed 1")
        .exits(3)
        .complains("100 draws gave no such puzzle");
    run("sudolab generate --size 4 --grade search --seed 1 --timeout 100ms")
        .exits(3)
        .complains("made 0 of 1");
}

#[test]
fn even_givens_differ_by_at_most_one_between_units() {
    let grid = run("sudolab generate --size 12 --fill 45 --even --seed 1 --to grid")
        .exits(0)
        .out;
    let mut counts = [[0; 12]; 3];
    for (cell, _) in grid
        .split_whitespace()
        .enumerate()
        .filter(|&(_, digit)| digit != "0")
    {
        let row = cell / 12;
        let column = cell % 12;
        [row, column, row / 3 * 3 + column / 4]
            .into_iter()
            .zip(&mut counts)
            .for_each(|(unit, counts)| counts[unit] += 1);
    }
    assert!(
        counts.iter().all(|counts| counts.iter().sum::<u32>() == 65
            && counts.iter().all(|count| (5..=6).contains(count))),
        "{counts:?}"
    );
    run("sudolab compare -e dlx --sweep-size 6 --sweep-even --sweep-count 1 --out out >/dev/null; ls out")
        .mentions("sweep-fill-6-even.svg");
}

#[test]
#[ignore = "needs the public sets"]
fn the_public_sets_have_their_known_grades() {
    let up_to = |set: &str, levels: &[&str]| {
        let grades = run(&format!("sudolab grade $DATA/data/classic/{set}.txt"))
            .exits(0)
            .out;
        Vec::from_iter((1..=levels.len()).map(|level| {
            grades
                .lines()
                .filter(|grade| levels[..level].contains(grade))
                .count()
        }))
    };
    let levels = [
        "naked-singles",
        "hidden-singles",
        "locked",
        "matching",
        "probing",
    ];
    assert_eq!(up_to("norvig10k", &levels[..2]), [114, 4_579]);
    let counts = up_to("17-clue", &levels);
    assert_eq!([counts[1], counts[2], counts[4]], [21_905, 37_375, 49_158]);
}
