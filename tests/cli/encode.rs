//! `encode`, and what outside solvers make of its files.

use crate::harness::*;

#[test]
fn the_textbook_formulas_have_their_published_sizes() {
    for (encoding, clauses) in [
        ("minimal", 8_829),
        ("efficient", 11_745),
        ("extended", 11_988),
    ] {
        let command = format!("sudolab encode --encoding {encoding}");
        let cnf = feed(&command, ".".repeat(81))
            .exits(0)
            .mentions(&format!("\np cnf 729 {clauses}\n"))
            .out;
        assert_eq!(
            cnf.lines()
                .filter(|line| !line.starts_with(['c', 'p']))
                .count(),
            clauses
        );
        // r1c1 = 5 and r9c9 = 9 are the first and the last of 30 givens.
        feed(&command, PUZZLE)
            .mentions(&format!("p cnf 729 {}\n", clauses + 30))
            .mentions("\n5 0\n")
            .mentions("\n729 0\n");
    }
}

#[test]
fn a_formula_past_the_limit_is_refused_and_leaves_no_file() {
    let dir = Dir::new();
    dir.run("sudolab encode @wikipedia --max-clauses 12017 -o f.cnf")
        .exits(2)
        .complains("--max-clauses");
    assert!(!dir.path("f.cnf").exists());
    dir.run("sudolab encode @wikipedia --max-clauses 12018 -o f.cnf")
        .exits(0)
        .prints("");
    assert!(dir.read("f.cnf").ends_with("\n729 0\n"));
}

#[test]
#[ignore = "needs minisat and cadical"]
fn outside_solvers_accept_every_formula_without_a_warning() {
    let dir = Dir::new();
    dir.write("clash", format!("{:.<81}", "11"));
    for (puzzle, verdict) in [
        ("@wikipedia", 10),
        ("@inkala-2012", 10),
        ("@norvig-impossible", 20),
        ("clash", 20),
    ] {
        for encoding in ["minimal", "efficient", "extended"] {
            for reduce in ["none", "givens", "singles"] {
                dir.run(&format!(
                    "sudolab encode {puzzle} --encoding {encoding} --reduce {reduce} -o f.cnf"
                ))
                .exits(0);
                for solver in ["minisat", "cadical --strict"] {
                    let run = dir.run(&format!("{solver} f.cnf 2>&1 ")).exits(verdict);
                    // minisat says this one of its own floating point, whatever the file.
                    let said = run
                        .out
                        .to_lowercase()
                        .replace("warning: for repeatability", "");
                    assert!(
                        !said.contains("warning") && !said.contains("error"),
                        "{}",
                        run.out
                    );
                }
            }
        }
    }
}

#[test]
fn annotations_explain_each_clause() {
    let run = run("sudolab encode --rules-only --size 4 --numbering rcd --annotate").exits(0);
    let clauses = run
        .out
        .split_once("p cnf 444 448\n")
        .unwrap()
        .1
        .lines()
        .collect::<Vec<_>>();
    assert!(
        clauses.len() == 2 * 448 && clauses.iter().step_by(2).all(|line| line.starts_with("c "))
    );
    run.mentions("c r1c1 is not both 1 and 2\n-111 -112 0\n")
        .mentions("c r1c1 and r2c2 are not both 3 (box 1)\n-113 -223 0\n");
    let triads = feed(
        "sudolab encode --annotate --encoding triad --amo sequential",
        PUZZLE,
    );
    triads
        .mentions("if r1c1 is 1, then 1 is in box 1's part of row 1")
        .mentions("r1c1 has at most one digit: if r1c1 is 1, then helper 730 is true");
}

#[test]
fn the_summary_adds_up_to_the_header() {
    let summary = run("sudolab encode @wikipedia --amo product --summary | tr -s ' '").exits(0);
    summary
        .mentions("a cell has at most one digit 486 1944\n")
        .mentions("the givens 0 30\n")
        .mentions("total 2673 8130\n");
    run("sudolab encode @wikipedia --amo product").mentions("\np cnf 2673 8130\n");
}

#[test]
fn an_export_reads_back_as_its_puzzle() {
    for flags in [
        "--reduce singles",
        "--givens-only",
        "--givens-only --numbering rcd",
        "--encoding binary",
    ] {
        run(&format!(
            "sudolab encode @wikipedia {flags} | sudolab solve --to jsonl"
        ))
        .exits(0)
        .mentions(PUZZLE);
    }
    run("sudolab encode @wikipedia --givens-only --numbering rcd")
        .mentions("p cnf 999 30\n115 0\n123 0\n");
}

#[test]
fn combinations_without_a_meaning_are_refused() {
    for flags in [
        "--encoding binary --amo ladder",
        "--reduce givens --numbering rcd",
        "--encoding binary --numbering rcd",
        "--rules-only --reduce singles",
    ] {
        run(&format!("sudolab encode @wikipedia {flags}"))
            .exits(2)
            .prints("");
    }
    run(&format!("sudolab encode @inkala-2012 --exclude {SOLUTION}"))
        .exits(2)
        .complains("no solution of the puzzle");
}

#[test]
fn a_set_gets_a_file_for_each_puzzle() {
    let dir = Dir::new();
    dir.run("sudolab encode @classics")
        .exits(2)
        .complains("a second puzzle");
    dir.run("sudolab encode @classics --out-dir out && ls out/*.cnf | wc -l")
        .prints("5\n");
    assert_eq!(
        dir.read("out/000002.cnf"),
        run("sudolab encode @wikipedia").out
    );
    dir.run("sudolab encode @easy --out-dir out")
        .exits(2)
        .complains("already holds");
}

#[test]
fn extra_clauses_restrict_the_solutions() {
    let dir = Dir::new();
    // r1c1 is 1, through an auxiliary; and r1c2 is not 2.
    dir.write("empty", ".".repeat(16)).write(
        "extra.cnf",
        "p cnf 9 9\n9000000 0 -9000000\t1 1 0\n-6 0\n%\n0\n",
    );
    for engine in ["auto", "sat:amo=ladder", "sat:reduce=singles,backend=dpll"] {
        dir.run(&format!(
            "sudolab count empty --extra-cnf extra.cnf -e {engine}"
        ))
        .exits(0)
        .prints("48\n")
        .complains("warning: the header says");
    }
    dir.feed(
        "sudolab count --extra-cnf extra.cnf",
        format!("{:.<16}\n{:.<16}", 1, 2),
    )
    .prints("48\n0\n");
    dir.run("sudolab count empty --extra-cnf extra.cnf -e dlx")
        .exits(2);
    dir.write("rcd.cnf", "111 0\n122 0\n133 0\n213 0\n231 0\n");
    assert_eq!(
        dir.run("sudolab count empty --extra-cnf rcd.cnf --numbering rcd")
            .prints("4\n")
            .err,
        ""
    );
    dir.run("sudolab count empty --extra-cnf rcd.cnf --numbering dense")
        .exits(2)
        .complains("names a cell");
    dir.run("sudolab solve empty --extra-cnf rcd.cnf --all")
        .exits(2)
        .prints("invalid\n");
    dir.run("sudolab count empty --extra-cnf rcd.cnf")
        .exits(2)
        .prints("invalid\n")
        .complains("--numbering rcd");
}

#[test]
fn propagation_gains_with_the_encoding() {
    let solved = |flags: &str| -> usize {
        let out = run(&format!("sudolab propagate @medium {flags}"))
            .exits(0)
            .out;
        out.lines()
            .last()
            .unwrap()
            .strip_prefix("solved ")
            .unwrap()
            .strip_suffix(" of 30")
            .unwrap()
            .parse()
            .unwrap()
    };
    let by_singles = run("sudolab solve @medium -e singles:hidden=true")
        .out
        .lines()
        .filter(|line| line.len() == 81)
        .count();
    assert_eq!(
        [solved(""), solved("--amo commander --reduce givens")],
        [by_singles; 2]
    );
    assert!(
        solved("--encoding minimal") < by_singles
            && by_singles < solved("--encoding triad")
            && solved("--probe") == 30
    );
    run("sudolab propagate @wikipedia")
        .mentions("|[5][3] 4 |")
        .mentions("solved 1 of 1\n");
}
