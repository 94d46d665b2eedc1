//! Constraints, through every command.

use crate::harness::*;
use crate::public_sets::table;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
const SOLUTION: &str = "1234341221434321";

/// A 4×4 with one of each primitive, and one solution.
fn small() -> Dir {
    let dir = Dir::new();
    dir.write(
        "p.toml",
        r#"givens = "................"
constraints = [
  { kind = "thermometer", cells = "r1c1 r1c2 r1c3" },
  { kind = "even", cells = "r1c4" },
  { kind = "arrow", cells = "r2c1 r3c1 r3c2" },
  { kind = "skyscraper", count = 2, cells = "r4c3-r1c3" },
  { kind = "ratio", cells = "r4c3 r4c4" },
  { kind = "difference", cells = "r4c2 r4c3" },
]"#,
    );
    dir
}

#[test]
fn engines_take_constraints_or_say_that_they_cannot() {
    let dir = small();
    for engine in ["auto", "mrv", "sat", "dpll:pair=order,sum=adder"] {
        dir.run(&format!("sudolab solve p.toml --all --to line -e {engine}"))
            .exits(0)
            .prints(&format!("{SOLUTION}\n"));
    }
    for engine in ["singles", "naive", "dlx"] {
        dir.run(&format!("sudolab solve p.toml -e {engine}"))
            .exits(2)
            .complains("cannot take the thermometer from r1c1 to r1c3");
    }
    dir.run("echo 2134341212434321 | sudolab check p.toml -").exits(1).prints(
        "the thermometer from r1c1 to r1c3 is broken by r1c1=2 and r1c2=1: the digits rise from the bulb\n",
    );
}

#[test]
fn formulas_name_their_constraints_and_carry_them() {
    let dir = small();
    dir.run("sudolab encode p.toml --annotate")
        .mentions(
            "c the thermometer from r1c1 to r1c3: if r1c1 is 2, then r1c2 is 3 or r1c2 is 4\n",
        )
        .mentions("c the even mark at r1c4: r1c4 is not 3\n");
    dir.run("sudolab encode p.toml --summary --pair order --sum adder")
        .mentions("\nskyscraper ")
        .mentions("at most\" means");
    dir.run("sudolab encode p.toml --sum diagram --reduce singles | sudolab solve --to line")
        .mentions(SOLUTION);
    dir.run("sudolab propagate p.toml")
        .mentions("solved 1 of 1");
    dir.run("sudolab prove p.toml --out-dir proof")
        .exits(0)
        .mentions("no second solution");
    dir.run("sudolab trace p.toml")
        .mentions("r1c1 is not 4: the thermometer from r1c1 to r1c3 rules it out");
    dir.run("sudolab explain p.toml --cell r1c3")
        .mentions("the thermometer from r1c1 to r1c3");
}

#[test]
fn an_audit_holds_a_formula_to_each_constraint() {
    let dir = small();
    let whole = dir.read("p.toml");
    let rows = Vec::from_iter(whole.lines().filter(|line| line.contains("kind")));
    for (row, name) in rows
        .iter()
        .zip(["thermometer", "even mark", "arrow", "skyscraper"])
    {
        dir.write(
            "one.toml",
            format!("givens = \"................\"\nconstraints = [{row}]"),
        );
        dir.run(
            "sudolab encode --rules-only --size 4 -o plain.cnf; sudolab encode one.toml -o one.cnf",
        )
        .exits(0);
        dir.run("sudolab audit one.cnf --puzzle one.toml")
            .exits(0)
            .mentions("equivalent");
        dir.run("sudolab audit plain.cnf --puzzle one.toml")
            .exits(1)
            .mentions("too-weak")
            .mentions(name);
        dir.run("echo ................ | sudolab audit one.cnf --puzzle -")
            .exits(1)
            .mentions("too-strict");
    }
}

#[test]
fn a_conflict_names_its_constraints() {
    let dir = small();
    dir.write(
        "wrong.toml",
        dir.read("p.toml")
            .replace("................", "3..............."),
    );
    dir.run("sudolab explain wrong.toml")
        .mentions("r1c1=3\nThe conflict needs each of:\n");
    // Taking the dot away must not leave its cells to the negative rule.
    let keys = r#""rules": ["non-consecutive"], "constraints": [{"kind": "difference", "cells": "r1c1 r1c2"}, {"kind": "odd", "cells": "r1c2"}]"#;
    feed(
        "sudolab explain --json",
        format!(r#"{{"puzzle": "1{:.<80}", {keys}}}"#, ""),
    )
    .mentions(
        r#""constraints":["the difference of 1 between r1c1 and r1c2","the odd mark at r1c2"]"#,
    );
}

#[test]
fn the_modern_set_is_unique_drawn_and_compared() {
    let dir = Dir::new();
    dir.run("sudolab count @modern")
        .exits(0)
        .prints(&"1\n".repeat(16));
    dir.run("sudolab convert @modern --to svg")
        .exits(2)
        .complains("svg holds only one puzzle");
    dir.run("sudolab convert @modern-between --to svg")
        .prints(include_str!("../../docs/constraints/between.svg"));
    dir.run("sudolab compare @modern-arrow @modern-sandwich -e mrv -e sat -e dlx --shuffles 2 --out out")
        .exits(0);
    assert_eq!(
        dir.read("out/results.jsonl")
            .matches(r#""status":"solved""#)
            .count(),
        12
    );
    assert!(dir.read("out/report.html").contains("sandwich sums"));
}

#[test]
fn puzzles_are_made_under_rules_for_the_whole_grid() {
    for rules in [
        "non-consecutive",
        "disjoint-groups,rising-diagonal",
        "negative-xv",
        "negative-ratio",
        "non-consecutive,anti-king,anti-knight",
    ] {
        run(&format!(
            "sudolab generate --seed 1 --rules {rules} --to jsonl | sudolab count"
        ))
        .exits(0)
        .prints("1\n");
    }
    run("sudolab generate --seed 1 --size 25 --fill 100 --rules non-consecutive --to jsonl | sudolab check")
        .prints("ok\n");
}

#[test]
fn a_link_may_stand_for_a_file() {
    let json = r#"{"size":2,"grid":[[{},{}],[{},{}]],"ruleset":"!","odd":[{"cell":"R1C2"}]}"#;
    let link = format!(
        "https://sudokupad.app/fpuzzles{}",
        lz_str::compress_to_base64(json)
    );
    assert_eq!(
        run(&format!("sudolab solve '{link}'"))
            .exits(0)
            .prints("2 1\n1 2\n")
            .err,
        ""
    );
    run("sudolab solve https://sudokupad.app/abc123")
        .exits(2)
        .complains("would need the network");
}

#[test]
fn stored_files_with_constraints_open() {
    let every_kind = run(&format!(
        "sudolab convert {FIXTURES}/every-kind.toml --to jsonl"
    ))
    .exits(0)
    .out;
    assert_eq!(
        every_kind,
        std::fs::read_to_string(format!("{FIXTURES}/every-kind.jsonl")).unwrap()
    );
    let stored = format!("{FIXTURES}/format-1-constraints");
    run(&format!(
        "sudolab decode {stored}.model --cnf {stored}.cnf --to line"
    ))
    .exits(0)
    .prints(&format!("{SOLUTION}\n"));
    let dir = small();
    dir.run(&format!("sudolab report {stored}.jsonl --out out"))
        .exits(0);
    assert!(dir.read("out/report.html").contains("skyscrapers"));
}

/// The few that take longer are left to the benchmarks.
#[test]
#[ignore = "needs the public sets"]
fn public_modern_puzzles_have_their_answers() {
    let mut finished = 0;
    for row in &table("data/modern/expected.tsv", '\t')[1..] {
        let file = format!("$DATA/data/modern/{}", row[0]);
        let is_unique = row[1] == "1";
        let solution = &row[2];
        feed(&format!("sudolab check {file} - --as-read"), solution).exits(0);
        for engine in ["auto", "sat"] {
            let count = run(&format!(
                "sudolab count {file} --limit 2 -e {engine} --max-steps 5000"
            ));
            if count.out == "gave-up\n" {
                continue;
            }
            finished += 1;
            if is_unique {
                assert_eq!(count.prints("1\n").err, "");
            } else {
                // Each of these has a rule that is only drawn, or only written in words.
                count
                    .exits(2)
                    .complains("several solutions")
                    .complains("--as-read");
            }
        }
    }
    assert!(finished > 400, "{finished}");
}
