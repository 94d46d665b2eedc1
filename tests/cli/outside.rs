//! Outside solvers by name and by path, with arguments, and their output as they print it.

use crate::harness::*;

/// A directory with `w.cnf`, its one `model` without a closing 0, and a solver that runs this script.
fn with_solver(name: &str, script: &str) -> Dir {
    let dir = Dir::new();
    let literal = |index: usize| {
        let is_true = usize::from(SOLUTION.as_bytes()[index / 9] - b'1') == index % 9;
        format!("{}{} ", if is_true { "" } else { "-" }, index + 1)
    };
    dir.write("model", String::from_iter((0..729).map(literal)));
    dir.write(
        name,
        format!("#!/bin/sh\necho \"$@\" > arguments\n{script}\n"),
    );
    dir.run(&format!(
        "chmod +x {name}; sudolab encode @wikipedia -o w.cnf"
    ))
    .exits(0);
    dir
}

const ANSWER: &str = "echo s SATISFIABLE; echo v $(cat model) 0";

#[test]
fn a_known_solver_is_known_by_its_file_name() {
    let dir = with_solver(
        "minisat",
        "echo SAT > $2; echo $(cat model) 0 >> $2; exit 10",
    );
    dir.run("sudolab solve @wikipedia -e sat:backend=$PWD/minisat")
        .exits(0);
    let dir = with_solver(
        "cryptominisat5",
        &format!("echo 'c propagations : 28K (1.2M props/s)'; {ANSWER}"),
    );
    for name in ["cryptominisat5", "cryptominisat"] {
        let found = dir.run(&format!(
            "PATH=$PWD:$PATH sudolab solve @wikipedia --stats -e sat:backend={name}"
        ));
        found.exits(0).complains("propagations 28000");
    }
}

#[test]
fn any_other_word_is_a_program() {
    let dir = with_solver("cadical2", ANSWER);
    dir.run("PATH=$PWD:$PATH sudolab solve @wikipedia -e sat:backend=cadical2")
        .exits(0);
    dir.run("sudolab solve @wikipedia -e sat:backend=cadical2")
        .exits(2)
        .complains("did you mean \"cadical\"");
    dir.run("sudolab solve @wikipedia -e sat:backend=qqqq")
        .exits(2)
        .complains("cannot run qqqq");
}

#[test]
fn a_seed_and_arguments_are_passed_and_kept() {
    let dir = with_solver("cadical", ANSWER);
    let engine = "sat:backend=./cadical,seed=7,args=--plain --x=1";
    dir.run(&format!("sudolab compare @wikipedia -e '{engine}' --out r"))
        .exits(0);
    assert!(
        dir.read("arguments")
            .starts_with("--seed=7 --plain --x=1 /")
    );
    assert!(
        dir.read("r/results.jsonl")
            .contains(&format!("\"engine\":\"{engine}\",\"status\":\"solved\""))
    );
    dir.run("sudolab solve @wikipedia -e sat:seed=1")
        .exits(2)
        .complains("outside solver");
    dir.run("sudolab solve @wikipedia -e sat:backend=./other,seed=1")
        .exits(2)
        .complains("with args");
}

#[test]
fn a_model_without_its_closing_zero_must_have_every_variable() {
    for (part, decoded, solved) in [
        ("cat model", 0, 0),
        ("head -c 3000 model | sed 's/ [^ ]*$//'", 2, 1),
    ] {
        let dir = with_solver("s", &format!("echo s SATISFIABLE; echo v $({part})"));
        dir.run("./s | sudolab decode --cnf w.cnf").exits(decoded);
        dir.run("./s | sudolab decode").exits(decoded);
        dir.run("sudolab solve @wikipedia -e sat:backend=./s")
            .exits(solved);
    }
}

#[test]
fn a_verdict_without_a_model_names_the_flag() {
    let script =
        "echo version 4; echo s SATISFIABLE; test $1 = -model && echo v $(cat model) 0; exit 10";
    let dir = with_solver("glucose-simp", script);
    dir.run("./glucose-simp w.cnf | tail -1 | sudolab decode --cnf w.cnf")
        .exits(2)
        .complains("no model")
        .complains("-model");
    dir.run("sudolab solve @wikipedia -e sat:backend=./glucose-simp")
        .exits(0);
}

#[test]
fn a_result_file_is_held_to_the_limit() {
    // A file with a hole takes no room on the disk.
    let dir = with_solver(
        "minisat",
        "dd if=/dev/null of=$2 bs=1048576 seek=300; exit 10",
    );
    dir.run("sudolab solve @wikipedia -e sat:backend=./minisat")
        .exits(1)
        .complains("256 MiB, the limit");
}

#[test]
fn built_in_back_ends_are_engines_in_every_command() {
    for command in ["solve", "count", "compare", "trace"] {
        run(&format!("sudolab {command} @small-easy -e dpll:encoding=minimal && sudolab {command} @small-easy -e varisat")).exits(0);
    }
    run("sudolab solve @wikipedia -e dpl")
        .exits(2)
        .complains("did you mean \"dpll\"");
}

#[test]
#[ignore = "needs Debian's SAT solvers"]
fn real_solvers_work_by_path_and_take_a_seed() {
    for name in ["minisat", "cadical", "cryptominisat5", "picosat", "z3"] {
        let engine = format!("sat:backend=$(command -v {name}),seed=5");
        run(&format!("sudolab solve @inkala-2012 --stats -e {engine}"))
            .exits(0)
            .complains("propagations");
        run(&format!("sudolab solve @wikipedia --stats -e {engine}"))
            .exits(0)
            .complains("conflicts 0");
        for seed in [0, (1 << 31) - 1, 1 << 32, u64::MAX] {
            run(&format!(
                "sudolab solve @inkala-2012 -e sat:backend={name},seed={seed}"
            ))
            .exits(0);
        }
        run(&format!(
            "sudolab count @small-several -e {engine},reduce=singles"
        ))
        .exits(0)
        .prints("2\n");
        run(&format!(
            "sudolab count @small-easy -e {engine},reduce=singles"
        ))
        .exits(0)
        .prints("1\n");
    }
    run("sudolab encode @wikipedia -o w.cnf; z3 -dimacs -st w.cnf | sudolab decode --cnf w.cnf --to line")
        .prints(&format!("{SOLUTION}\n"));
}
