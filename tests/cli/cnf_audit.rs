//! `cnf audit`, on one formula and on a class.

use serde_json::Value;

use crate::harness::*;

/// Exactly one of a, b and c, which have the numbers 2, 4 and 6. Variable 1 is an auxiliary.
const REFERENCE: &str = "c var 2 a\nc var 4 b\nc var 6 c\nc var 1 first\nc p show 2 4 6 0\n\
                         p cnf 6 5\n2 4 6 0\n-2 -4 0\n-2 1 0\n-4 1 0\n-1 -6 0\n";
const RIGHT: &str = "p cnf 6 4\n2 4 6 0\n-2 -4 0\n-2 -6 0\n-4 -6 0\n";

fn with_reference() -> Dir {
    let dir = Dir::new();
    dir.write("reference.cnf", REFERENCE);
    dir
}

#[track_caller]
fn verdict(formula: &str, expected: &str) -> Run {
    let run = with_reference().feed("sudolab cnf audit - --reference reference.cnf", formula);
    assert_eq!(run.out.lines().next(), Some(expected), "{run:#?}");
    run.exits(i32::from(expected != "equivalent"))
}

#[test]
fn the_evidence_has_the_reference_s_names_and_each_file_s_lines() {
    verdict(RIGHT, "equivalent").mentions("on the variables 2,4,6.");
    verdict("p cnf 6 3\n2 4 6 0\n-2 -4 0\n-2 -6 0\n", "too-weak")
        .mentions("True: b c.")
        .mentions("line 10: -4 1 0    (¬b, or first)")
        .mentions("line 11: -1 -6 0");
    let strict = RIGHT.replace("6 4", "6 6") + "-2 1 0\n-1 4 0\n";
    verdict(&strict, "too-strict")
        .mentions("True: a.")
        .mentions("line 6: -2 1 0    (¬a, or aux1)");
}

#[test]
fn a_student_s_comments_are_not_trusted() {
    let weak = "c p show 2 0\nc var 4 mine\np cnf 6 3\n2 4 6 0\n-2 -4 0\n-2 -6 0\n";
    verdict(weak, "too-weak").mentions("True: b c.");
    verdict(&format!("c p show x 0\n{RIGHT}"), "equivalent");
}

#[test]
fn weaker_propagation_is_shown_and_costs_no_marks() {
    let padded = RIGHT.replace("6 4\n2 4 6 0", "9 5\n2 4 6 9 0\n2 4 6 -9 0");
    verdict(&padded, "equivalent")
        .mentions("from ¬b ¬c, unit propagation derives a in the reference");
}

#[test]
fn a_malformed_file_is_still_marked() {
    verdict(&RIGHT.replace("6 4", "6 9"), "malformed").mentions("The clauses alone are equivalent");
    let dir = Dir::new();
    dir.write("two.cnf", "p cnf 3 2\n1 2 3 0\n-1 -2 0\n");
    dir.feed(
        "sudolab cnf audit - --reference two.cnf",
        "p cnf 3 2\n0 1 2 0\n-0 -1 0\n",
    )
    .exits(1)
    .mentions("variables start at 0")
    .mentions("The clauses alone are equivalent");
}

#[test]
fn a_class_gets_a_row_each() {
    let dir = with_reference();
    dir.run("mkdir in");
    dir.write("in/a.cnf", RIGHT)
        .write("in/b.cnf", "hello")
        .write("in/c.cnf", "p cnf 6 1\n2 4 6 0\n");
    let command = "sudolab cnf audit in --reference reference.cnf";
    dir.run(command)
        .exits(2)
        .mentions("in/a.cnf: It has the reference's models.");
    dir.run(&format!("{command} --csv | cut -d, -f3,7 | xargs"))
        .prints("verdict,passes equivalent,true invalid,false too-weak,false\n");
    let out = dir.run(&format!("{command} --json")).out;
    let first: Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
    assert_eq!(first["propagation"], "no-gap-found");
    assert_eq!(first["clauses"], 4);
}

#[test]
fn encoders_read_the_input() {
    let dir = Dir::new();
    dir.write("graph", "p edge 3 2\ne 1 2\ne 2 3\n");
    dir.run("sudolab cnf make colouring 3 graph > reference.cnf");
    let encoders = "--encoder 'sudolab cnf make colouring 3 --amo ladder' --encoder false";
    dir.run(&format!(
        "sudolab cnf audit {encoders} --input graph --reference reference.cnf --csv | cut -d, -f3 | xargs"
    ))
    .prints("verdict equivalent crashed\n");
}

#[test]
fn without_time_nothing_is_claimed() {
    with_reference()
        .feed(
            "sudolab cnf audit - --reference reference.cnf --timeout 0s --json",
            RIGHT,
        )
        .exits(3)
        .mentions(r#""passes":null"#)
        .mentions("--timeout");
}

#[test]
fn a_failure_points_to_show_if_nothing_says_what_is_shown() {
    let dir = Dir::new();
    dir.run("sudolab cnf make queens 5 --amo sequential | grep -v ^c > bare.cnf");
    let command =
        "sudolab cnf make queens 5 --amo ladder | sudolab cnf audit - --reference bare.cnf";
    dir.run(command)
        .exits(1)
        .mentions("leave them out with --show");
    dir.run(&format!("{command} --show 1-25")).exits(0);
}

#[test]
fn a_reference_that_cannot_serve_is_refused() {
    let dir = with_reference();
    dir.write("zero.cnf", "p cnf 2 1\n0 1 0\n")
        .write("empty.cnf", "");
    for (flags, complaint) in [
        ("--reference zero.cnf", "variables start at 0"),
        ("--reference empty.cnf", "found no clause"),
        (
            "--reference reference.cnf --show 3,70",
            "no shown variable in any clause",
        ),
        ("--reference absent.cnf", "cannot read"),
        ("--reference -", "only once"),
        ("--reference reference.cnf --show 4-2", "rising range"),
    ] {
        dir.feed(&format!("sudolab cnf audit - {flags}"), RIGHT)
            .exits(2)
            .complains(complaint);
    }
}
