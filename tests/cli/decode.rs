//! `decode`, and outside solvers as back ends.

use crate::harness::*;

/// The model of the solution, in the dense numbering.
fn literals() -> Vec<String> {
    let lit = |var: usize| {
        if usize::from(SOLUTION.as_bytes()[var / 9] - b'1') == var % 9 {
            format!("{}", var + 1)
        } else {
            format!("-{}", var + 1)
        }
    };
    (0..729).map(lit).collect()
}

#[test]
fn every_dialect_decodes() {
    let dir = Dir::new();
    let all = literals();
    dir.run("sudolab encode @wikipedia -o f.cnf").exits(0);
    let v_lines: String = all
        .chunks(10)
        .map(|chunk| format!("v {}\n", chunk.join(" ")))
        .collect();
    let positive: Vec<&str> = all
        .iter()
        .map(String::as_str)
        .filter(|lit| !lit.starts_with('-'))
        .collect();
    for model in [
        format!("SAT\r\n{} 0\r\n", all.join(" ")),
        format!("c banner\ns SATISFIABLE\n{v_lines}v 0\nc exit 10\n"),
        format!("[{}]", all.join(", ")),
        format!(
            "Memory used : 5.00 MB\ns SATISFIABLE\n{v_lines}(:sat-decisions 1\n :total-time 0.00)\n"
        ),
        format!(
            "====[ Problem Statistics ]====\n| 100 | 20 |\nSATISFIABLE\nSAT\n{} 0\n",
            all.join(" ")
        ),
        positive.join("\n"),
        positive.join(" 0\n"),
    ] {
        dir.feed("sudolab decode --cnf f.cnf", &model)
            .exits(0)
            .prints(&as_rows(SOLUTION));
        dir.feed("sudolab decode --to line", &model)
            .exits(0)
            .prints(&format!("{SOLUTION}\n"))
            .complains("givens went unchecked");
    }
    for (verdict, code, word) in [
        ("UNSAT", 1, "invalid\n"),
        ("s UNSATISFIABLE", 1, "invalid\n"),
        ("INDET", 3, "gave-up\n"),
        ("c UNKNOWN", 3, "gave-up\n"),
    ] {
        dir.feed("sudolab decode --cnf f.cnf", verdict)
            .exits(code)
            .prints(word);
    }
}

#[test]
fn a_remark_is_passed_over_only_beside_a_whole_answer() {
    for remark in [
        "Solved by simplification",
        "Solved by unit propagation",
        "3 clauses were enough",
    ] {
        feed(
            "sudolab decode",
            format!("c glucose\n{remark}\n\ns UNSATISFIABLE\n"),
        )
        .exits(1)
        .prints("unsolvable\n")
        .complains("without --cnf, that went unchecked");
    }
    let all = literals().join(" ");
    feed("sudolab decode", format!("model\n{all}"))
        .exits(2)
        .complains("found \"model\"");
    feed("sudolab decode", format!("SAT\n{all} oops 0"))
        .exits(2)
        .complains("found \"oops\"");
    feed(
        "sudolab decode",
        "====[ Problem Statistics ]====\nSATISFIABLE\n",
    )
    .exits(2)
    .complains("MiniSat's log");
}

#[test]
fn unsatisfiable_is_checked_against_the_formula() {
    let dir = Dir::new();
    let decode = |make: &str| {
        dir.run(&format!("{make} > f.cnf")).exits(0);
        dir.feed("sudolab decode --cnf f.cnf", "s UNSATISFIABLE")
            .exits(1)
    };
    for satisfiable in [
        "sudolab encode @wikipedia --reduce singles",
        "sudolab encode @inkala-2012 --encoding binary",
        "sudolab encode @wikipedia | grep -v ^c",
        "sudolab encode @norvig-impossible --givens-only",
        "sudolab solve @small-several | sudolab encode @small-several --exclude -",
        // varisat cannot solve this formula in time, but it can solve the puzzle.
        "sudolab generate --seed 1 --size 25 --fill 55 | sudolab encode --encoding minimal --amo binary",
        "echo 99999999 0",
    ] {
        decode(satisfiable)
            .prints("invalid\n")
            .complains("calls a satisfiable formula unsatisfiable");
    }
    for unsatisfiable in [
        "sudolab encode @norvig-impossible",
        "sudolab encode @norvig-impossible | grep -v ^c",
        "sudolab solve @wikipedia | sudolab encode @wikipedia --exclude -",
    ] {
        decode(unsatisfiable)
            .prints("unsolvable\n")
            .complains("varisat agrees");
    }
}

#[test]
fn an_unsatisfiable_that_is_too_hard_to_check_says_so() {
    // Eleven pigeons in ten holes, where pigeon p in hole h is the variable 10p + h.
    let mut formula = String::new();
    for pigeon in 0..11 {
        formula.extend((1..=10).map(|hole| format!("{} ", 10 * pigeon + hole)));
        formula += "0\n";
        for other in 0..pigeon {
            formula.extend(
                (1..=10).map(|hole| format!("-{} -{} 0\n", 10 * pigeon + hole, 10 * other + hole)),
            );
        }
    }
    Dir::new()
        .write("f.cnf", formula)
        .feed("sudolab decode --cnf f.cnf", "UNSAT")
        .exits(1)
        .prints("unsolvable\n")
        .complains("unchecked");
}

#[test]
fn endless_lines_are_refused() {
    for line in ["1", "''", "c", "y", "'v 0'", "'s SATISFIABLE'"] {
        run(&format!("yes {line} | sudolab decode"))
            .exits(2)
            .complains("million lines");
    }
}

#[test]
fn an_endless_line_is_refused() {
    run("sudolab decode /dev/zero")
        .exits(2)
        .complains("256 MiB, the limit");
}

#[test]
fn a_model_that_does_not_fit_is_named() {
    let dir = Dir::new();
    let all = literals();
    dir.run("sudolab encode @inkala-2012 -o other.cnf && sudolab encode @inkala-2012 --reduce givens -o reduced.cnf").exits(0);
    feed("sudolab decode", format!("SAT\n{}", all[..700].join(" ")))
        .exits(2)
        .complains("cut short");
    feed("sudolab decode", all[..700].join(" "))
        .exits(2)
        .complains("cut short");
    for cnf in ["other.cnf", "reduced.cnf"] {
        dir.feed(&format!("sudolab decode --cnf {cnf}"), all.join(" "))
            .exits(2)
            .complains("belongs to another formula");
    }
    feed(
        "sudolab decode",
        (0..81)
            .map(|cell| format!("{} ", 9 * cell + 1))
            .collect::<String>(),
    )
    .exits(1)
    .complains("row 1 repeats 1");
    feed("sudolab decode", "1 -1")
        .exits(2)
        .complains("both 1 and -1");
    feed("sudolab decode", "1 2000000000")
        .exits(2)
        .complains("limit");
    feed("sudolab decode", "").exits(2).complains("no verdict");
}

#[test]
fn a_format_1_export_still_decodes() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
    run(&format!(
        "sudolab decode {fixtures}/format-1.model --cnf {fixtures}/format-1.cnf --to line"
    ))
    .exits(0)
    .prints("1324241342313142\n");
    feed("sudolab solve", "c sudolab cnf format 2\np cnf 0 0\n")
        .exits(2)
        .complains("upgrade");
}

fn with_program(script: &str) -> Dir {
    let dir = Dir::new();
    dir.write("source", format!("#!/bin/sh\n{script}\n"))
        .run("cp source 'my solver' && chmod +x 'my solver' && mkdir tmp")
        .exits(0);
    dir
}

const SOLVE: &str = "TMPDIR=$PWD/tmp exec sudolab solve @wikipedia -e 'sat:backend=./my solver'";

#[test]
fn a_program_is_believed_only_when_it_is_right() {
    with_program(&format!(
        "echo s SATISFIABLE; echo v {} 0; exit 10",
        literals().join(" ")
    ))
    .run(SOLVE)
    .exits(0)
    .mentions(SOLUTION);
    for (script, complaint) in [
        (
            "echo s SATISFIABLE; echo v 1 2 3 0; exit 10",
            "its model breaks clause",
        ),
        (
            "echo s UNSATISFIABLE; exit 20",
            "calls a satisfiable formula unsatisfiable",
        ),
        ("echo oops >&2; kill -SEGV $$", "oops"),
        ("true", "no verdict"),
    ] {
        with_program(script)
            .run(SOLVE)
            .exits(1)
            .prints("invalid\n")
            .complains(complaint);
    }
    run("sudolab solve @wikipedia -e sat:backend=./absent")
        .exits(2)
        .complains("cannot run ./absent");
    run("sudolab solve @wikipedia -e sat:backend=cadicle")
        .exits(2)
        .complains("did you mean \"cadical\"");
    with_program("true")
        .run(&format!("{SOLVE} --max-steps 5"))
        .exits(2)
        .complains("--max-steps");
}

#[test]
fn a_time_out_or_ctrl_c_ends_the_child_and_removes_its_files() {
    for is_interrupted in [false, true] {
        let dir = with_program("sleep 600 & echo $! > pid; wait");
        let child = dir.spawn(&format!(
            "{SOLVE} --timeout {}",
            if is_interrupted { "600s" } else { "1s" }
        ));
        dir.run("for i in $(seq 600); do test -s pid && exit; sleep 0.05; done; false")
            .exits(0);
        if is_interrupted {
            signal(&child, "INT");
        }
        finish(child)
            .exits(if is_interrupted { 130 } else { 3 })
            .prints("gave-up\n");
        dir.run("ls tmp; for i in $(seq 100); do ps -o stat= -p $(cat pid) | grep -qv Z || exit 0; sleep 0.05; done; false").exits(0).prints("");
    }
}

#[test]
#[ignore = "needs minisat, cadical, cryptominisat and picosat"]
fn outside_solvers_work_as_back_ends() {
    let expected = run("sudolab solve @inkala-2012").out;
    for backend in ["minisat", "cadical", "cryptominisat", "picosat"] {
        let engine = format!("-e sat:encoding=minimal,backend={backend}");
        run(&format!("sudolab solve @inkala-2012 {engine} --stats"))
            .exits(0)
            .prints(&expected)
            .complains("conflicts ");
        run(&format!(
            "sudolab count @norvig-impossible @wikipedia -e sat:reduce=singles,backend={backend}"
        ))
        .exits(0)
        .prints("0\n1\n");
        feed(&format!("sudolab count {engine}"), "1234341.........").prints("4\n");
    }
}

#[test]
#[ignore = "needs minisat and cadical"]
fn the_round_trip_works_for_every_kind_of_formula() {
    let dir = Dir::new();
    dir.run("sudolab encode @wikipedia | cadical | sudolab decode")
        .exits(0)
        .prints(&as_rows(SOLUTION));
    dir.run(
        "sudolab encode @wikipedia --numbering rcd --amo ladder | cadical | sudolab decode --numbering rcd",
    )
    .prints(&as_rows(SOLUTION));
    for flags in [
        "--reduce singles",
        "--reduce givens --encoding binary",
        "--encoding triad --amo product --numbering rcd --annotate",
    ] {
        dir.run(&format!("sudolab encode @wikipedia {flags} -o f.cnf; minisat f.cnf model >log; sudolab decode model --cnf f.cnf")).exits(0).prints(&as_rows(SOLUTION));
        dir.run(&format!(
            "sudolab encode @wikipedia {flags} --exclude {SOLUTION} | cadical --strict"
        ))
        .exits(20);
    }
    dir.run("sudolab solve @norvig-hard1 | sudolab encode @norvig-hard1 --exclude - | cadical")
        .exits(10);
}

#[test]
fn boxes_the_wrong_way_round_are_not_taken_for_another_numbering() {
    let dir = Dir::new();
    dir.write(
        "rules.cnf",
        &run("sudolab encode --rules-only --size 6 --box 3x2 | grep '^[-0-9p]'").out,
    );
    let grid = b"654321432165216543563412341256125634";
    let is_true = |var: usize| usize::from(grid[var / 6] - b'1') == var % 6;
    let model = (0..216).map(|var| format!("{}{} ", if is_true(var) { "" } else { "-" }, var + 1));
    let model = String::from_iter(model) + "0";
    let decode = format!("sudolab decode --cnf {}", dir.path("rules.cnf").display());
    feed(&decode, &model).exits(1).complains("box");
    feed(&format!("{decode} --box 3x2"), &model)
        .exits(0)
        .mentions("6 5 4 3 2 1");
}
