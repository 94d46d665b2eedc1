//! `encode`, and what outside solvers make of its files.

use crate::harness::*;

#[test]
fn the_textbook_formulas_have_their_published_sizes() {
    for (encoding, clauses) in [("minimal", 8_829), ("efficient", 11_745), ("extended", 11_988)] {
        let command = format!("sudolab encode --encoding {encoding}");
        let cnf = feed(&command, ".".repeat(81)).exits(0).mentions(&format!("\np cnf 729 {clauses}\n")).out;
        assert_eq!(cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).count(), clauses);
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
    dir.run("sudolab encode @wikipedia --max-clauses 12017 -o f.cnf").exits(2).complains("--max-clauses");
    assert!(!dir.path("f.cnf").exists());
    dir.run("sudolab encode @wikipedia --max-clauses 12018 -o f.cnf").exits(0).prints("");
    assert!(dir.read("f.cnf").ends_with("\n729 0\n"));
}

#[test]
#[ignore = "needs minisat and cadical"]
fn outside_solvers_accept_every_formula_without_a_warning() {
    let dir = Dir::new();
    dir.write("clash", format!("{:.<81}", "11"));
    for (puzzle, verdict) in
        [("@wikipedia", 10), ("@inkala-2012", 10), ("@norvig-impossible", 20), ("clash", 20)]
    {
        for encoding in ["minimal", "efficient", "extended"] {
            for reduce in ["none", "givens", "singles"] {
                dir.run(&format!("sudolab encode {puzzle} --encoding {encoding} --reduce {reduce} -o f.cnf"))
                    .exits(0);
                for solver in ["minisat", "cadical --strict"] {
                    let run = dir.run(&format!("{solver} f.cnf 2>&1 ")).exits(verdict);
                    // minisat says this one of its own floating point, whatever the file.
                    let said = run.out.to_lowercase().replace("warning: for repeatability", "");
                    assert!(!said.contains("warning") && !said.contains("error"), "{}", run.out);
                }
            }
        }
    }
}
