//! `cnf propagate`, `cnf trace` and `trace --json`.

use serde_json::{Value, json};

use crate::harness::{Dir, Run, SOLUTION, feed, run};

/// The exercise of lesson 18.
const EXERCISE: &str = "p cnf 10 8\n-1 4 0\n-2 5 0\n-3 6 0\n-3 -5 -6 7 0\n-7 8 0\n-4 -7 9 0\n-8 -9 10 0\n-8 -9 -10 0\n";
const WEATHER: &str = "c var 1 rain\nc var 70 wet(a,b)\n-1 70 0\n-70 -1 900 0\n";

fn parsed(run: Run) -> Value {
    serde_json::from_str(&run.exits(0).out).unwrap()
}

fn first<'a>(trace: &'a Value, kind: &str) -> &'a Value {
    let mut steps = trace["steps"].as_array().unwrap().iter();
    steps.find(|step| step["kind"] == kind).unwrap()
}

#[test]
fn propagate_names_each_forced_literal_and_its_line() {
    let expected = "   1  assume rain
   2   wet(a,b) is forced by line 3: ¬rain ∨ wet(a,b)
   3   x900 is forced by line 4: ¬wet(a,b) ∨ ¬rain ∨ x900
no conflict: 2 literals forced, and every clause is true
";
    for assumption in ["1", "rain"] {
        let command = format!("sudolab cnf propagate --assume {assumption}");
        feed(&command, WEATHER).exits(0).prints(expected);
    }
    feed("sudolab cnf propagate --assume '-900,wet(a,b),1'", WEATHER)
        .exits(0)
        .mentions("conflict: rain cannot be assumed, as ¬rain is forced by line 4")
        .mentions("no model has all the assumptions");
    feed("sudolab cnf propagate --assume 2", "1 0\n-1 2 0\n-2 -1 0")
        .exits(0)
        .mentions("the formula has no model");
}

#[test]
fn the_json_has_the_files_numbers_beside_the_names() {
    let trace = parsed(feed("sudolab cnf propagate --assume 1 --json", WEATHER));
    let expected = json!({
        "step": 2,
        "kind": "forced",
        "text": "wet(a,b) is forced by line 3: ¬rain ∨ wet(a,b)",
        "level": 1,
        "literal": 70,
        "name": "wet(a,b)",
        "clause": {"number": 1, "line": 3, "learned": null, "literals": [-1, 70], "names": ["¬rain", "wet(a,b)"]},
        "derived": null,
        "watches": [{"clause": 2, "from": -1, "to": 900, "other": -70}],
    });
    assert_eq!(trace["steps"][2], expected);
    assert_eq!(trace["conclusion"]["ending"], "fixpoint");
    assert_eq!(trace["conclusion"]["literals"], json!([1, 70, 900]));
}

#[test]
fn propagation_is_not_cut_unless_a_limit_is_given() {
    let chain = String::from_iter((1..3000).map(|var| format!("-{var} {} 0\n", var + 1)));
    feed("sudolab cnf propagate --assume 1", &chain).mentions("2999 literals forced");
    feed("sudolab cnf propagate --assume 1 --limit 5", &chain)
        .mentions("cut after 5 steps; --limit shows more");
}

#[test]
fn the_trace_of_lesson_18_learns_the_clause_that_its_exercise_accepts() {
    for engine in ["", "-e cdcl"] {
        let command = format!("sudolab cnf trace {engine} --decide 1,2,3 --json");
        let trace = parsed(feed(&command, EXERCISE));
        let learned = first(&trace, "learn")["clause"]["literals"].to_string();
        let answer = learned.trim_matches(['[', ']']);
        run(&format!("sudolab learn 18 --answer {answer}"))
            .exits(0)
            .mentions("jumps back to level 1");
        assert_eq!(first(&trace, "backjump")["level"], 1);
        assert_eq!(trace["conclusion"]["ending"], "satisfiable");
    }
}

#[test]
fn only_plain_cdcl_shortens_the_first_uip_clause_and_it_says_why() {
    let formula = "-1 2 0\n-4 5 0\n-1 -5 6 0\n-2 -5 7 0\n-6 -7 0\n";
    feed("sudolab cnf trace --decide 1,3,4", formula)
        .mentions("add learned clause 1: ¬x5 ∨ ¬x1 ∨ ¬x2\n");
    feed("sudolab cnf trace --decide 1,3,4 -e cdcl", formula)
        .mentions("shorten: take out ¬x2, as x2 follows from x1")
        .mentions("add learned clause 1: ¬x5 ∨ ¬x1\n");
}

#[test]
fn a_decision_that_has_a_value_is_passed_over_aloud() {
    for engine in ["cdcl", "dpll"] {
        feed(
            &format!("sudolab cnf trace -e {engine} --decide 1,-4,2"),
            EXERCISE,
        )
        .mentions("decide x2; ¬x4 is passed over, as it is false already");
    }
}

#[test]
fn only_giving_up_is_a_failure() {
    let pigeons = "sudolab cnf make pigeonhole";
    run(&format!("{pigeons} 2 | sudolab cnf trace -e dpll"))
        .exits(0)
        .mentions("unsatisfiable, after");
    run(&format!(
        "{pigeons} 12 | sudolab cnf trace --limit 200000 --timeout 1ms --json"
    ))
    .exits(3)
    .mentions(r#""ending":"gave-up","reason":"time""#);
}

#[test]
fn bad_input_is_refused() {
    let dir = Dir::new();
    dir.write("f.cnf", EXERCISE);
    for (words, complaint) in [
        ("propagate --assume 11", "has no variable 11"),
        ("propagate --assume 1,0", "is no literal"),
        ("trace --decide rain", "is no literal"),
        ("trace -e varisat", "try cdcl or dpll"),
        ("trace -e mrv", "try cdcl or dpll"),
        ("trace -e cdcl:amo=native", "no meaning for a formula"),
        ("trace --html ./f.cnf", "would overwrite the formula"),
    ] {
        dir.run(&format!("sudolab cnf {words} f.cnf"))
            .exits(2)
            .prints("")
            .complains(complaint);
    }
}

#[test]
fn a_page_holds_only_some_clauses_of_a_large_formula() {
    let dir = Dir::new();
    let clauses = String::from_iter((1..10_000).map(|var| format!("-{var} {} 0\n", var + 1)));
    dir.feed(
        "sudolab cnf propagate --assume 9999 --html page.html",
        clauses,
    )
    .exits(0);
    let page = dir.read("page.html");
    assert_eq!(page.matches(r#""watched":"#).count(), 2000 + 1);
    assert!(page.contains(r#""line":9999"#));
}

#[test]
fn the_trace_of_a_puzzle_is_a_line_of_json_for_each_engine() {
    let out = run("sudolab trace @wikipedia -e mrv -e cdcl --json")
        .exits(0)
        .out;
    assert_eq!(out.lines().count(), 2);
    for line in out.lines() {
        let trace: Value = serde_json::from_str(line).unwrap();
        assert_eq!(trace["frames"][1]["kind"], "forced");
        assert_eq!(trace["conclusion"]["ending"], "solved");
        let rows = trace["conclusion"]["grid"].to_string();
        assert_eq!(rows.replace(['[', ']', ','], ""), SOLUTION);
    }
}
