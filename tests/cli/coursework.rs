//! Marking a class, and running a student's formula.

use serde_json::Value;

use crate::audit::with_header;
use crate::harness::*;

const CLASS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/coursework");

fn in_class(command: &str) -> Run {
    run(&format!("cd {CLASS}; {command}"))
}

/// The textbook's formula without a header, with each variable put through a function of row, column and digit from 0.
fn renumbered(flags: &str, side: i32, number: impl Fn([i32; 3]) -> i32) -> String {
    let renumber = |word: &str| {
        let lit = word.parse::<i32>().unwrap();
        let index = lit.abs() - 1;
        if lit == 0 {
            "0\n".into()
        } else {
            format!(
                "{} ",
                lit.signum() * number([index / side / side, index / side % side, index % side])
            )
        }
    };
    run(&format!("sudolab encode {flags} | grep '^[-0-9]'"))
        .out
        .split_whitespace()
        .map(renumber)
        .collect()
}

fn row(flags: &str, formula: &str) -> String {
    let row: Value = serde_json::from_str(
        &feed(
            &format!("sudolab audit - --json --timeout 100s {flags}"),
            with_header(formula),
        )
        .out,
    )
    .unwrap();
    ["verdict", "numbering", "rules", "givens"]
        .map(|key| row[key].as_str().unwrap_or("-").to_string())
        .join(", ")
}

#[test]
fn each_submission_gets_its_known_marks() {
    for line in std::fs::read_to_string(format!("{CLASS}/expected.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let [file, puzzle, rules, givens, numbering, _] = Vec::from_iter(line.split('\t'))[..]
        else {
            panic!("{line}")
        };
        let flag = if puzzle == "-" {
            String::new()
        } else {
            format!("--puzzle {puzzle}")
        };
        let passes =
            rules == "equivalent" && ["exact", "-"].contains(&givens) && numbering != "zero-based";
        let marked = in_class(&format!(
            "sudolab audit {file} {flag} --json --timeout 100s"
        ))
        .exits(i32::from(!passes));
        let row: Value = serde_json::from_str(&marked.out).unwrap();
        assert_eq!(
            ["file", "rules", "givens", "numbering"].map(|key| row[key].as_str().unwrap_or("-")),
            [file, rules, givens, numbering]
        );
        assert_eq!(
            (&row["passes"], row["verdict"] == "equivalent"),
            (&passes.into(), passes)
        );
        assert_eq!(
            row["feedback"].as_str().unwrap().contains("Next: "),
            !passes,
            "{row}"
        );
    }
}

#[test]
fn the_first_word_is_the_mark() {
    for (file, mark) in [
        ("forgot-givens", "too-weak\n"),
        ("no-boxes", "too-weak\n"),
        ("solution-only", "too-weak\n"),
        ("diagonals", "too-strict\n"),
        ("blanks-as-givens", "too-strict\n"),
        ("zero-based", "malformed\n"),
    ] {
        let marked = in_class(&format!(
            "sudolab audit {file}-4x4.cnf --puzzle puzzle-4x4.txt"
        ));
        assert!(
            marked.exits(1).mentions("Next: ").out.starts_with(mark),
            "{file}"
        );
    }
    in_class("sudolab audit last-row-unread-6x6.cnf --puzzle puzzle-6x6.txt")
        .mentions("no unit clause: r6c");
    in_class("sudolab audit correct-4x4.cnf")
        .exits(0)
        .mentions("leave a model");
    in_class("sudolab audit zero-based-4x4.cnf")
        .exits(1)
        .mentions("variables start at 0");
    run("sudolab encode @wikipedia | sudolab audit - --strict --timeout 100s")
        .exits(0)
        .mentions("the givens are exact");
}

#[test]
fn other_numberings_are_worked_out_or_owned_up_to() {
    let by_digit = renumbered("@small-stuck", 6, |[r, c, d]| 36 * d + 6 * c + r + 1);
    assert_eq!(
        row("--puzzle @small-stuck", &by_digit),
        "equivalent, 36d0 + 6c0 + r0 + 1, equivalent, exact"
    );
    let from_one = renumbered("--rules-only --size 4", 4, |[r, c, d]| {
        16 * (r + 1) + 4 * (c + 1) + d + 1
    });
    assert_eq!(
        row("", &from_one),
        "equivalent, 16r0 + 4c0 + d0 + 21, equivalent, -"
    );
    let transposed = renumbered("@small-easy", 4, |[r, c, d]| 16 * c + 4 * r + d + 1);
    assert_eq!(
        row("--puzzle @small-easy", &transposed),
        "equivalent, column-major, equivalent, exact"
    );
    assert_eq!(
        row("--puzzle @small-easy --strict", &transposed),
        "too-weak, dense, equivalent, wrong"
    );
    assert!(
        row(
            "--puzzle @small-easy --strict --numbering column-major",
            &transposed
        )
        .starts_with("equivalent")
    );
    // Column-major, or boxes the wrong way round?
    assert_eq!(
        row(
            "",
            &renumbered("--rules-only --size 6", 6, |[r, c, d]| 36 * c
                + 6 * r
                + d
                + 1)
        ),
        "undecided, -, undecided, -"
    );
    let wrong_boxes = renumbered("@small-stuck --box 3x2", 6, |[r, c, d]| {
        36 * r + 6 * c + d + 1
    });
    assert!(row("--puzzle @small-stuck", &wrong_boxes).ends_with("dense, too-weak, exact"));
    let spread = renumbered("--rules-only --size 4", 4, |[r, c, d]| {
        300 * r + 17 * c + 3 * d + 5
    });
    assert_eq!(
        row("", &spread),
        "equivalent, 300r0 + 17c0 + 3d0 + 5, equivalent, -"
    );
    // Past the cells' variables come the auxiliaries, which keep their numbers.
    let by_digit = |[r, c, d]: [i32; 3]| {
        if r < 4 {
            16 * d + 4 * r + c + 1
        } else {
            16 * r + 4 * c + d + 1
        }
    };
    let hidden = renumbered(
        "--rules-only --size 4 --encoding minimal --amo sequential",
        4,
        by_digit,
    );
    assert_eq!(row("", &hidden), "equivalent, digit-major, equivalent, -");

    let scrambled = renumbered("--rules-only --size 4", 4, |[r, c, d]| {
        (16 * r + 4 * c + d + 1).pow(3) % 101
    });
    feed("sudolab audit - --size 4", with_header(&scrambled))
        .exits(3)
        .mentions("undecided\nIt cannot be told")
        .mentions("--numbering");
    feed(
        "sudolab audit - --numbering '300r0 + 17*c0 + 3d + 2'",
        with_header(&spread),
    )
    .exits(0);
    feed("sudolab audit - --size 9 --numbering 16r+4c+d", &spread)
        .exits(2)
        .complains("does not keep");
}

#[test]
fn a_formula_for_another_side_fails() {
    let nine = renumbered("--rules-only --size 9", 9, |[r, c, d]| {
        100 * r + 10 * c + d + 111
    });
    for puzzle in ["@small-easy", "@small-stuck"] {
        feed(
            &format!("sudolab audit - --puzzle {puzzle}"),
            with_header(&nine),
        )
        .exits(1)
        .mentions("those of a 9×9");
    }
}

#[test]
fn a_unit_clause_is_a_rule_only_if_the_rules_imply_it() {
    let dir = Dir::new();
    dir.write(
        "odd.toml",
        "givens = '1...............'\nconstraints = [{ kind = 'odd', cells = 'r2c2' }]",
    );
    let odd = dir.path("odd.toml").display().to_string();
    let exported = renumbered(&odd, 4, |[r, c, d]| 16 * r + 4 * c + d + 1);
    assert_eq!(
        row(
            &format!("--puzzle {odd}"),
            &(exported.clone() + "-2 0\n-5 0\n")
        ),
        "equivalent, dense, equivalent, exact"
    );
    assert_eq!(
        row(&format!("--puzzle {odd}"), &(exported + "-64 0\n")),
        "too-strict, dense, equivalent, wrong"
    );
    let solution =
        run("sudolab solve @small-killer --to line | sudolab encode --givens-only | grep '^[0-9]'")
            .out;
    assert!(row("--puzzle @small-killer", &solution).ends_with("too-weak, wrong"));
}

#[test]
fn a_broken_submission_costs_only_its_own_row() {
    let dir = Dir::new();
    dir.run(&format!("mkdir -p in/bo; cp {CLASS}/correct-4x4.cnf in/bo/a.CNF; cp {CLASS}/no-boxes-4x4.cnf 'in/x,=1.cnf'; echo hello > in/junk.cnf; : > in/notes.txt; mkfifo in/pipe.cnf"));
    let command = format!("sudolab audit in --puzzle {CLASS}/puzzle-4x4.txt --timeout 100s");
    let marked = dir
        .run(&format!("{command} --csv"))
        .exits(2)
        .complains("in/notes.txt, in/pipe.cnf");
    let rows = Vec::from_iter(
        csv::Reader::from_reader(marked.out.as_bytes())
            .records()
            .map(|row| Vec::from_iter(row.unwrap().iter().take(7)).join(" ")),
    );
    assert_eq!(
        rows,
        [
            "in/bo/a.CNF  equivalent dense equivalent exact true",
            "in/junk.cnf  invalid    false",
            "in/x,'=1.cnf  too-weak dense too-weak exact false"
        ]
    );
    dir.run(&command)
        .mentions("\nin/junk.cnf: ")
        .mentions("a.CNF: The rules and the givens are right.");

    let encoders = "--encoder 'sudolab encode' --encoder 'sudolab encode @small-easy' --encoder false --encoder 'sleep 100' --encoder ./absent";
    dir.write("two", ".413.3..4.31..4.\n1..4.4..4..1.1..\n");
    let marked = dir
        .run(&format!(
            "sudolab audit {encoders} --puzzle two --timeout 2s --json"
        ))
        .out;
    let rows = marked
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .map(|row| {
            if row["passes"] == true {
                "passes".into()
            } else {
                row["givens"]
                    .as_str()
                    .or(row["verdict"].as_str())
                    .unwrap()
                    .to_string()
            }
        });
    assert_eq!(
        Vec::from_iter(rows).join(" "),
        "passes passes passes wrong crashed crashed gave-up gave-up invalid invalid"
    );
}

#[test]
fn several_files_have_one_target() {
    let dir = Dir::new();
    dir.run("mkdir in; sudolab encode @small-easy -o in/four.cnf; sudolab encode @wikipedia -o in/nine.cnf")
        .exits(0);
    dir.run("sudolab encode @wikipedia --box none -o in/latin.cnf")
        .exits(0);
    let verdicts = |flags| {
        dir.run(&format!(
            "sudolab audit in --csv {flags} | cut -d, -f3 | xargs"
        ))
    };
    verdicts("")
        .prints("verdict too-weak too-weak equivalent\n")
        .complains("9×9");
    verdicts("--size 4").mentions("verdict equivalent too-");
    dir.run("sudolab encode @small-killer -o a.cnf; sudolab encode @small-killer --sum adder | sudolab audit a.cnf - --csv")
        .exits(0)
        .mentions(",passes,feedback,variables,clauses,propagation\n");
}

#[test]
fn a_signal_keeps_the_rows_that_were_done() {
    for form in ["--csv", "--json", ""] {
        let dir = Dir::new();
        dir.write("slow", "echo > started; exec sleep 100");
        let encoders = "--encoder 'sudolab encode' --encoder 'sh slow'";
        let child = dir.spawn(&format!(
            "exec sudolab audit {encoders} --puzzle @small-easy --timeout 100s {form}"
        ));
        dir.run("until test -e started; do sleep 0.01; done");
        signal(&child, "TERM");
        let marked = finish(child)
            .exits(130)
            .mentions("The rules and the givens are right");
        assert!(!marked.out.contains("slow"), "{marked:#?}");
    }
}

#[test]
fn a_reference_adds_its_rule() {
    let dir = Dir::new();
    // r1c1 or r4c4 is 1: once by way of auxiliaries, and once plainly.
    dir.write("reference", "900 901 0\n-900 111 0\n-901 441 0\n");
    let flag = format!("--reference {}", dir.path("reference").display());
    let rules = renumbered("--rules-only --size 4", 4, |[r, c, d]| {
        16 * r + 4 * c + d + 1
    });
    for (own, verdict) in [
        ("1 61 0", "equivalent"),
        ("", "too-weak"),
        ("1 61 0 -1 -61 0", "too-strict"),
        ("1 61 5 0", "too-weak"),
    ] {
        assert_eq!(
            row(&flag, &format!("{rules}{own}\n")),
            format!("{verdict}, dense, {verdict}, -")
        );
    }
    // With its auxiliaries at 1 and 2, it could be dense too.
    dir.write("reference", "1 2 0\n-1 111 0\n-2 441 0\n");
    feed(&format!("sudolab audit - {flag}"), &rules)
        .exits(2)
        .complains("say --reference-numbering");
    assert!(
        row(&format!("{flag} --reference-numbering rcd"), &rules).starts_with("too-weak, dense")
    );
}

#[test]
fn a_students_formula_runs_beside_ours_and_is_checked() {
    let own = "sat:cnf=digit-major-4x4.cnf";
    in_class(&format!(
        "sudolab count @small-easy @small-open -e {own},backend=cdcl"
    ))
    .exits(0)
    .prints("1\n18\n");
    in_class(&format!("sudolab trace @small-easy -e {own},backend=dpll"))
        .exits(0)
        .mentions("\"line ")
        .mentions("and checked");
    in_class("sudolab propagate @small-easy --cnf digit-major-4x4.cnf")
        .exits(0)
        .mentions("solved 1 of 1");
    in_class(&format!(
        "sudolab compare @small -e sat -e {own} --timeout 100s"
    ))
    .exits(0)
    .mentions("is for side 4, and the puzzle has side 6");

    in_class("echo ................ | sudolab count -e sat:cnf=forgot-givens-4x4.cnf")
        .prints("288\n");
    in_class("sudolab count @small-killer -e sat:cnf=forgot-givens-4x4.cnf")
        .exits(1)
        .complains("is wrong: the model's grid is no solution");
    for command in [
        "solve @small-easy -e sat:cnf=correct-4x4.cnf",
        "propagate @small-easy --cnf correct-4x4.cnf",
    ] {
        in_class(&format!("sudolab {command}"))
            .exits(1)
            .complains("rejects a solution");
    }
    in_class("sudolab compare @small-easy -e sat:cnf=correct-4x4.cnf --timeout 100s").exits(1);
    for engine in [
        "sat:cnf=absent",
        "sat:cnf=zero-based-4x4.cnf",
        "sat:cnf=correct-4x4.cnf,reduce=singles",
        "cdcl:branch=mom",
    ] {
        in_class(&format!("sudolab solve @small-easy -e {engine}")).exits(2);
    }
}

#[test]
fn every_branching_rule_counts_alike() {
    for rule in ["first-free", "mom", "dlis", "jeroslow-wang"] {
        run(&format!(
            "sudolab count @small @small-killer -e dpll:branch={rule},amo=sequential"
        ))
        .prints(&run("sudolab count @small @small-killer").out);
    }
}
