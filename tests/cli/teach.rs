//! `explain`, `prove` and `trace`.

use serde_json::Value;

use crate::harness::*;

const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

fn explain(puzzle: &str, flags: &str) -> Value {
    serde_json::from_str(
        &feed(&format!("sudolab explain --json {flags}"), puzzle)
            .exits(0)
            .out,
    )
    .unwrap()
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item.as_str().unwrap())
        .collect()
}

/// A 9×9 line with these changes, each as `r1c2=3`. 0 clears a cell.
fn with(line: &str, givens: &[&str]) -> String {
    let mut cells = line.as_bytes().to_vec();
    for given in givens.iter().map(|given| given.as_bytes()) {
        cells[usize::from(9 * (given[1] - b'1') + given[3] - b'1')] = given[5];
    }
    String::from_utf8(cells).unwrap()
}

fn count(line: &str) -> String {
    feed("sudolab count -e sat --limit 2", line)
        .out
        .trim()
        .into()
}

#[test]
fn a_conflict_is_unsolvable_and_minimal() {
    for puzzle in [
        IMPOSSIBLE,
        &with(PUZZLE, &["r1c3=1"]),
        &with(PUZZLE, &["r1c3=5"]),
    ] {
        let explanation = explain(puzzle, "");
        let conflict = strings(&explanation["conflict"]);
        let empty = ".".repeat(81);
        assert_eq!(
            [
                &explanation["verdict"],
                &count(&with(&empty, &conflict)).into(),
                &with(puzzle, &conflict).into()
            ],
            ["unsolvable", "0", puzzle]
        );
        for dropped in 0..conflict.len() {
            assert_ne!(
                count(&with(
                    &empty,
                    &[&conflict[..dropped], &conflict[dropped + 1..]].concat()
                )),
                "0"
            );
        }
    }
}

#[test]
fn a_conflict_says_under_which_rules_it_is_minimal() {
    feed("sudolab explain", IMPOSSIBLE).mentions("the others can be completed.\n");
    // Two givens clash by a knight's move, and either alone breaks the puzzle's other constraints.
    feed("sudolab explain", include_str!("../fixtures/conflict.json"))
        .mentions("can be completed if the variants, cages and constraints that are not named below are set aside.\n")
        .mentions("needs each of:\n  the anti-knight rule\n");
    let even_one =
        r#"{"puzzle": "11..............", "constraints": [{"kind": "even", "cells": "r1c1"}]}"#;
    feed("sudolab explain", even_one)
        .mentions("if the variants, cages and constraints are set aside.\n");
}

#[test]
fn the_suggested_givens_make_a_puzzle_unique() {
    let puzzle = format!("{:.<81}", &PUZZLE[..50]);
    let explanation = explain(&puzzle, "");
    let solutions = strings(&explanation["solutions"]);
    assert!(explanation["verdict"] == "several" && solutions[0] != solutions[1]);
    let settled = with(&puzzle, &strings(&explanation["add"]));
    assert_eq!(count(&settled), "1");
    feed("sudolab solve", settled).mentions(solutions[0]);
}

#[test]
fn exactly_the_redundant_givens_are_listed() {
    let explanation = explain(PUZZLE, "");
    for (at, digit) in PUZZLE.match_indices(|cell| cell != '.') {
        let cell = format!("r{}c{}", at / 9 + 1, at % 9 + 1);
        let is_listed =
            strings(&explanation["redundant"]).contains(&format!("{cell}={digit}").as_str());
        assert_eq!(
            is_listed,
            count(&with(PUZZLE, &[&format!("{cell}=0")])) == "1",
            "{cell}"
        );
    }
}

#[test]
fn a_cells_givens_force_its_digit() {
    for (cell, at) in [("r4c7", 33), ("r1c3", 2), ("r9c1", 72)] {
        let about = explain(PUZZLE, &format!("--cell {cell}"))["cell"].clone();
        let digit = u64::from(SOLUTION.as_bytes()[at] - b'0');
        assert!(about["by"] == "singles" && about["digits"][0] == digit);
        let only_those = with(&".".repeat(81), &strings(&about["givens"]));
        for other in (1..=9).filter(|&other| other != digit) {
            assert_eq!(
                count(&with(&only_those, &[&format!("{cell}={other}")])),
                "0"
            );
        }
    }
    run("sudolab explain @inkala-2012 --cell r1c2")
        .mentions("r1c2 is 1")
        .mentions("takes search");
    run("sudolab explain @small-several --cell r1c2").mentions("not forced");
    run("sudolab explain @small-several --cell r5c1").exits(2);
}

#[test]
#[ignore = "needs rate"]
fn an_independent_checker_verifies_the_proofs() {
    let dir = Dir::new();
    dir.write("clash", format!("{:.<81}", 11));
    for puzzle in [
        "@norvig-impossible",
        "@wikipedia",
        "clash",
        "@wikipedia --reduce singles",
        "@small-stuck --encoding binary",
        "@inkala-2012 --encoding minimal",
    ] {
        dir.run(&format!(
            "sudolab prove {puzzle} --out-dir p && rate p/formula.cnf p/proof.drat"
        ))
        .exits(0)
        .mentions("s VERIFIED");
    }
    dir.run(
        "sudolab encode @inkala-2012 --encoding minimal -o sat.cnf && rate sat.cnf p/proof.drat",
    )
    .exits(1)
    .mentions("s NOT VERIFIED");
}

#[test]
fn an_ambiguous_puzzle_has_nothing_to_prove() {
    let dir = Dir::new();
    dir.run("sudolab prove @small-several --out-dir p")
        .exits(1)
        .complains("nothing to prove");
    assert!(!dir.path("p").exists());
}

#[test]
fn a_trace_has_the_steps_that_the_untraced_engine_counts() {
    for (puzzle, engine, step, counter) in [
        ("@wikipedia", "naive", " guess r", "nodes"),
        ("@wikipedia", "singles", " = ", "nodes"),
        ("@inkala-escargot", "mrv", " guess r", "guesses"),
        (
            "@inkala-escargot",
            "sat:backend=dpll",
            "conflict:",
            "conflicts",
        ),
        ("@inkala-2012", "sat", "learn:", "conflicts"),
    ] {
        let trace = run(&format!(
            "sudolab trace {puzzle} -e {engine} --limit 100000"
        ))
        .exits(0)
        .mentions("and checked")
        .out;
        let stats = run(&format!("sudolab solve {puzzle} -e {engine} --stats"))
            .err
            .replace('\n', ",");
        assert!(
            stats.contains(&format!("{counter} {},", trace.matches(step).count())),
            "{engine}: {stats}"
        );
    }
    run("sudolab trace @wikipedia-anti-backtracking -e naive --limit 30")
        .exits(0)
        .mentions("\n  30 ")
        .mentions("cut after 30 steps");
    run("sudolab trace @wikipedia -e fast")
        .exits(2)
        .complains("cannot be traced");
}

#[test]
fn learned_clauses_are_true_of_the_solution() {
    let solution = run("sudolab solve @inkala-2012").out;
    let holds = |fact: &str| {
        solution.as_bytes()
            [usize::from(9 * (fact.as_bytes()[1] - b'1') + fact.as_bytes()[3] - b'1')]
            == fact.as_bytes()[8]
    };
    let trace = run("sudolab trace @inkala-2012 -e varisat").out;
    let implications: Vec<_> = trace
        .lines()
        .filter_map(|line| line.split_once("learn: if ")?.1.split_once(", then "))
        .collect();
    assert!(implications.len() > 10);
    for (premises, conclusions) in implications {
        assert!(
            !premises.split(" and ").all(holds) || conclusions.split(" or ").any(holds),
            "{premises} {conclusions}"
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_player_steps_and_scrubs_in_a_browser() {
    let dir = Dir::new();
    dir.write("<img src=x>", PUZZLE)
        .run("sudolab trace '<img src=x>' -e naive -e dpll --limit 60 --html page.html")
        .exits(0);
    let probe = "const key = key => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        const all = selector => [...document.querySelectorAll(selector)], at = () => +all('#scrubber')[0].value;
        const seen = [];
        key('ArrowRight'); all('#forward')[0].click(); all('#back')[0].click();
        seen.push(at(), all('.text')[0].textContent, all('.clause')[1].textContent.startsWith('clause: '));
        key('End');
        seen.push(at(), all('.text').map(text => text.textContent.slice(0, 18)), all('section')[1].querySelectorAll('.digit').length);
        key(' ');
        return [...seen, at(), all('#play')[0].textContent, document.images.length, document.documentElement.scrollWidth <= innerWidth];";
    assert_eq!(
        dir.in_browser("page.html", probe),
        r#"[1,"guess r1c3 = 1",true,61,["cut after 60 steps","solved in 51 steps"],51,0,"Pause",0,true]"#
    );
}
