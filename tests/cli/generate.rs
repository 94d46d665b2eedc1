//! `generate`.

use crate::harness::*;

fn givens_in(json: &str) -> String {
    serde_json::from_str::<serde_json::Value>(json).unwrap()["puzzle"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn puzzles_are_unique_and_need_every_given() {
    for flags in [
        "",
        "--size 6 --rules diagonal",
        "--rules anti-knight",
        "--size 5",
        "--size 8 --box 4x2",
    ] {
        let made = run(&format!(
            "sudolab generate -n 3 --seed 5 {flags} --to jsonl"
        ))
        .exits(0)
        .out;
        let puzzles: String = made.lines().map(|line| givens_in(line) + "\n").collect();
        feed(&format!("sudolab count -e dlx {flags}"), &puzzles).prints("1\n1\n1\n");
        let first = puzzles.lines().next().unwrap();
        let thinner: Vec<String> = first
            .match_indices(|cell| cell != '.')
            .map(|(at, _)| format!("{}.{}\n", &first[..at], &first[at + 1..]))
            .collect();
        feed(
            &format!("sudolab count -e dlx --limit 2 {flags}"),
            thinner.concat(),
        )
        .prints(&"2+\n".repeat(thinner.len()));
    }
}

#[test]
fn the_seed_decides() {
    let with = |flags: &str| run(&format!("sudolab generate {flags}")).exits(0).out;
    assert!(
        with("--seed 1 -n 3").starts_with(&with("--seed 1 -n 2"))
            && with("--seed 1") != with("--seed 2")
    );
    let unseeded = run("sudolab generate");
    assert_eq!(with(unseeded.err.trim()), unseeded.out);
}

#[test]
fn threads_change_nothing() {
    for flags in [
        "-n 200",
        "-n 70 --to csv",
        "-n 9 --size 6 --to grid",
        "-n 5 --grade locked --to jsonl",
        "-n 0",
        "-n 3 --size 6 --with arrow,x --givens 2",
        "-n 20 --size 4 --distinct",
    ] {
        let on = |threads| {
            run(&format!(
                "sudolab generate --seed 8 {flags} --threads {threads}"
            ))
            .exits(0)
            .out
        };
        assert!(on(1) == on(2) && on(1) == on(9), "{flags}");
    }
}

#[test]
fn every_thread_stops_at_the_limit_or_when_nobody_reads() {
    let endless = "sudolab generate --seed 1 -n 18446744073709551615 --threads 3";
    for flags in ["--to line", "--to csv", "--fill 30 --to csv"] {
        let stopped = run(&format!("{endless} {flags} --timeout 0.5")).exits(3);
        let made = stopped.out.lines().filter(|line| line.len() >= 81).count();
        assert!(
            made > 0
                && run(&format!("sudolab generate --seed 1 -n {made} {flags}")).out == stopped.out
        );
        stopped.complains(&format!("made {made} of"));
    }
    assert_eq!(
        run(&format!("{endless} | head -2"))
            .exits(0)
            .out
            .lines()
            .count(),
        2
    );
}

#[test]
fn symmetry_holds() {
    let line = run("sudolab generate --seed 1 --symmetry rotate180").out;
    let pattern = || line.trim().chars().map(|cell| cell == '.');
    assert!(pattern().eq(pattern().rev()));
}

#[test]
fn filled_grids_are_solvable_at_any_size() {
    for (side, rules) in [
        (25, ""),
        (35, ""),
        (17, ""),
        (25, "--rules diagonal,anti-king"),
        (36, "--rules anti-knight"),
        (16, "--rules windoku"),
    ] {
        let puzzle = run(&format!(
            "sudolab generate --seed 3 --size {side} --fill 80 --to toml {rules}"
        ))
        .exits(0)
        .out;
        let givens = puzzle.split("\"\"\"").nth(1).unwrap();
        assert_eq!(
            givens
                .split_whitespace()
                .filter(|&cell| cell != "0")
                .count(),
            (side * side * 8 + 5) / 10
        );
        feed("sudolab solve", puzzle).exits(0);
    }
    run("sudolab generate --size 25")
        .exits(2)
        .complains("--fill");
    run("sudolab generate --size 4 --rules anti-king")
        .exits(2)
        .complains("no grid");
}

#[test]
fn a_data_set_has_each_puzzle_s_effort_and_reads_back() {
    let dir = Dir::new();
    for form in ["csv", "jsonl"] {
        dir.run(&format!(
            "sudolab generate -n 3 --seed 1 --grade probing --to {form} > {form}"
        ))
        .exits(0);
        let graded = dir.run(&format!("sudolab grade --effort {form}")).exits(0);
        assert_eq!((graded.out.lines().count(), &graded.err[..]), (3, ""));
        for (row, line) in dir.read("csv").lines().skip(1).zip(graded.out.lines()) {
            assert!(
                row.ends_with(&format!(",{},true", line.replace(' ', ","))),
                "{row}"
            );
        }
    }
    assert!(dir.read("jsonl").contains(r#","unique":true}"#));
}

#[test]
fn clues_are_written_in_a_form_that_keeps_them() {
    let generate = "sudolab generate --seed 2 --size 6 --with cage,thermometer";
    for form in ["", "--to toml", "--to link"] {
        run(&format!("{generate} {form} | sudolab count")).prints("1\n");
    }
    run(&format!("{generate} --to line"))
        .exits(2)
        .prints("")
        .complains("cannot carry");
    run("sudolab generate --with thermo")
        .exits(2)
        .complains("thermometer");
}

#[test]
fn what_was_made_is_kept_when_the_classes_run_out() {
    let stopped = run("sudolab generate --seed 1 --size 4 --fill 100 -n 3 --distinct").exits(3);
    assert_eq!(stopped.out.lines().count(), 2);
    stopped.complains("made 2 of 3");
}

#[test]
fn digits_that_begin_like_a_link_are_no_leftover() {
    let made = run("sudolab generate --seed 47 --size 25 --fill 90 -n 20 --to jsonl").out;
    let line = made.lines().find(|line| line.contains("N4I")).unwrap();
    feed("sudolab convert --to line", line).exits(0);
}
