//! The answers that other people's solvers give on public sets.

use sha2::{Digest, Sha256};

use crate::harness::*;

const COMPLETE_ENGINES: [&str; 7] = [
    "fast",
    "mrv",
    "dlx",
    "sat",
    "sat:encoding=minimal",
    "sat:encoding=efficient,reduce=givens",
    "sat:reduce=singles",
];

fn digest(text: &str) -> String {
    Sha256::digest(text)[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub fn table(path: &str, separator: char) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(data(path)).unwrap();
    text.lines()
        .map(|line| line.split(separator).map(String::from).collect())
        .collect()
}

#[test]
#[ignore = "needs the public sets"]
fn classic_sets_have_their_digests() {
    for (set, expected) in [
        ("17-clue", "76cb808d41d47abe"),
        ("top1465", "7eac397659b821c0"),
        ("hardest-11plus", "12838589d9b0432a"),
        ("hardest-375", "6e7910b72a0d7e5a"),
        ("top95", "a5b1e1f613d3dacd"),
        ("norvig10k", "07628e1927c6d373"),
        ("euler96", "67a40d9b81ee6ac6"),
    ] {
        assert_eq!(
            digest(
                &run(&format!(
                    "sudolab solve $DATA/data/classic/{set}.txt --to line"
                ))
                .exits(0)
                .out
            ),
            expected,
            "{set}"
        );
    }
    run("sudolab count $DATA/data/classic/several-solutions.txt --limit 2")
        .prints(&"2+\n".repeat(10_000));
}

#[test]
#[ignore = "needs the public sets"]
fn complete_engines_agree_on_top95_and_the_counts() {
    let counts: String = table("data/classic/counted.txt", ':')
        .iter()
        .map(|row| format!("{}\n", row[1]))
        .collect();
    let mut solutions = String::new();
    for engine in COMPLETE_ENGINES {
        solutions = run(&format!(
            "sudolab solve $DATA/data/classic/top95.txt -e {engine}"
        ))
        .out;
        assert_eq!(digest(&solutions), "a5b1e1f613d3dacd", "{engine}");
        run(&format!(
            "sudolab count $DATA/data/classic/counted.txt -e {engine}"
        ))
        .exits(0)
        .prints(&counts);
    }
    for (command, expected) in [
        ("count $DATA/data/classic/counted.txt", counts),
        ("solve $DATA/data/classic/top95.txt", solutions),
    ] {
        let naive = run(&format!("sudolab {command} -e naive --max-steps 200000")).out;
        let finished: Vec<_> = naive
            .lines()
            .zip(expected.lines())
            .filter(|&(found, _)| found != "gave-up")
            .collect();
        assert!(
            finished.len() > 10 && finished.iter().all(|(found, expected)| found == expected),
            "{naive}"
        );
    }
}

#[test]
#[ignore = "needs the public sets"]
fn singles_solve_their_known_share() {
    for (engine, expected) in [("singles", 114), ("singles:hidden=true", 4_579)] {
        let answers = run(&format!(
            "sudolab solve $DATA/data/classic/norvig10k.txt -e {engine}"
        ))
        .out;
        assert_eq!(
            answers.lines().filter(|line| line.len() == 81).count(),
            expected
        );
    }
}

#[test]
#[ignore = "needs the public sets"]
fn cases_on_which_other_tools_went_wrong() {
    for row in &table("cases.tsv", '\t')[1..] {
        let [_, puzzle, count, smallest] = &row[..] else {
            panic!("{row:?}")
        };
        for engine in ["auto", "dlx", "sat"] {
            feed(&format!("sudolab count --limit 300 -e {engine}"), puzzle)
                .exits(0)
                .prints(&format!("{count}\n"));
            let solved = feed(&format!("sudolab solve --smallest -e {engine}"), puzzle)
                .exits(i32::from(count == "0"));
            assert!(solved.out.starts_with(smallest), "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs the public sets"]
fn real_files_read_as_listed() {
    for row in &table("formats/expected.tsv", '\t')[1..] {
        let read = run(&format!(
            "sudolab solve $DATA/formats/{} --to jsonl --max-steps 0",
            row[0]
        ));
        match row[1].as_str() {
            "read" => {
                assert_ne!(read.code, 2, "{}", read.err);
                let first: sudolab::Puzzle = read.out.lines().next().unwrap().parse().unwrap();
                let character = |cell: &str| {
                    char::from_digit(cell.parse().unwrap(), 36)
                        .unwrap()
                        .to_ascii_uppercase()
                };
                let cells: String = first
                    .givens()
                    .to_string()
                    .split_whitespace()
                    .map(character)
                    .collect();
                assert_eq!(cells.replace('0', "."), row[2], "{}", row[0]);
            }
            "read or refuse" if row[0].ends_with(".dzn") => {
                drop(read.exits(0).mentions("..D.2...5A1....FE21F"))
            }
            "read or refuse" if row[0].starts_with("pencilmark") => drop(
                read.exits(3)
                    .mentions(r#"{"kind":"pencil-marks","digits":[3,4,5,6],"cells":"r1c3"}"#),
            ),
            "read or refuse" => drop(read.exits(2).complains("not supported")),
            _ => drop(read.exits(2).complains("audit")),
        }
    }
}

#[test]
#[ignore = "needs the public sets"]
fn variants_have_their_solutions() {
    for row in table("data/variants/expected.tsv", '\t') {
        for engine in ["auto", "sat"] {
            run(&format!(
                "sudolab solve $DATA/data/variants/{} --to line -e {engine}",
                row[0]
            ))
            .exits(0)
            .prints(&format!("{}\n", row[1]));
        }
    }
}

#[test]
#[ignore = "needs the public sets"]
fn large_grids_are_solved_and_read_back() {
    let files = "$(ls $DATA/data/large/*/*.txt $DATA/data/large/16x16.txt | grep -v table12-1)";
    let each = format!("for f in {files}; do sudolab solve $f | sudolab check $f - || exit; done");
    run(&each).exits(0).prints(&"ok\n".repeat(73 + 20 + 100));
    // This one file was cut off in the middle of a number, which left a second 13 in its row.
    run("sudolab solve $DATA/data/large/tables/table12-1.txt")
        .exits(1)
        .complains("row 142 repeats 13 at r142c96 and r142c100");
}

#[test]
#[ignore = "needs the public sets"]
fn propagation_reproduces_lynce_and_ouaknine() {
    for (flags, solved) in [
        ("--encoding minimal", 0),
        ("", 21_905),
        ("--probe", 49_158),
        ("--encoding triad", 37_375),
    ] {
        run(&format!(
            "sudolab propagate $DATA/data/classic/17-clue.txt {flags} | tail -1"
        ))
        .prints(&format!("solved {solved} of 49158\n"));
    }
}

#[test]
#[ignore = "needs the public sets"]
fn a_real_course_file_is_equivalent() {
    run("sudolab audit $DATA/formats/vu_rules_4x4.cnf")
        .exits(0)
        .mentions("equivalent\nRead as 4×4 in the rcd numbering");
}
