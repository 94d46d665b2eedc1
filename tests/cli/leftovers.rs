//! A file that may state a rule which was not read is answered only if that rule could not change the answer.

use crate::harness::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/misreads");

/// `x` is titled "Sudoku X", and has one solution with its diagonals and many without.
fn sudoku_x() -> Dir {
    let dir = Dir::new();
    dir.write(
        "x",
        std::fs::read(format!("{FIXTURES}/variant-title.txt")).unwrap(),
    );
    dir
}

#[test]
fn every_command_that_gives_an_answer_or_a_formula_refuses() {
    let dir = sudoku_x();
    dir.run("sudolab solve x --as-read > answer").exits(0);
    for command in [
        "solve x",
        "solve x -e sat",
        "solve x -e local",
        "solve x --all --limit 3",
        "solve x --smallest",
        "count x",
        "grade x",
        "check x answer",
        "propagate x",
        "audit --encoder 'sudolab encode' --puzzle x",
        "encode x",
        "encode x --summary",
        "encode x --out-dir formulas",
        "prove x --out-dir proof",
    ] {
        let refused = dir.run(&format!("sudolab {command}")).exits(2);
        assert!(
            ["", "invalid\n"].contains(&refused.out.as_str()),
            "{command}: {refused:?}"
        );
        refused
            .complains("\"Sudoku X\"")
            .complains("--rules diagonal")
            .complains("--as-read");
    }
    assert_eq!(
        dir.run("sudolab count x --rules diagonal")
            .exits(0)
            .prints("1\n")
            .err,
        ""
    );
    assert_eq!(
        dir.run("sudolab count x --as-read")
            .exits(0)
            .prints("1000+\n")
            .err,
        ""
    );
}

#[test]
fn one_solution_is_answered_in_silence_unless_it_fails_a_check() {
    for command in [
        "solve",
        "solve -e naive",
        "solve --all",
        "solve --smallest",
        "solve --to csv | tail -1 | cut -d, -f2",
    ] {
        let solved = feed(&format!("sudolab {command}"), format!("Killer\n{PUZZLE}\n"));
        assert_eq!(solved.exits(0).prints(&format!("{SOLUTION}\n")).err, "");
    }
    feed("sudolab count", format!("Killer\n{PUZZLE}"))
        .exits(0)
        .prints("1\n");
    feed("sudolab count --limit 1", format!("Killer\n{PUZZLE}"))
        .exits(0)
        .prints("1+\n");
    feed("sudolab encode", format!("Killer\n{PUZZLE}"))
        .exits(0)
        .prints(&feed("sudolab encode", PUZZLE).out);

    let other: String = SOLUTION.chars().rev().collect();
    for (text, cause) in [
        (
            format!("Anti-knight\n{PUZZLE}"),
            "breaks the anti-knight rule",
        ),
        (
            format!("Killer\n{}", PUZZLE.replacen('.', "1", 1)),
            "has no solution",
        ),
        (
            format!(r#"{{"puzzle": "{PUZZLE}", "thermos": [[0, 1]], "solution": "{other}"}}"#),
            "its file stores",
        ),
        (
            format!("puzzle,solution,type\n{PUZZLE},{other},killer"),
            "its file stores",
        ),
    ] {
        feed("sudolab solve", &text)
            .exits(2)
            .prints("invalid\n")
            .complains(cause);
        feed("sudolab convert --to toml | sudolab solve", &text)
            .exits(2)
            .complains(cause);
        feed("sudolab convert --to jsonl | sudolab solve", &text)
            .exits(2)
            .complains(cause);
    }
}

#[test]
fn a_long_list_is_held_to_its_heading() {
    let list = format!("Sudoku X\n{}", format!("{PUZZLE}\n").repeat(500));
    feed("sudolab solve", list)
        .exits(2)
        .prints(&"invalid\n".repeat(500));
}

#[test]
fn a_budget_that_runs_out_first_is_giving_up() {
    let dir = Dir::new();
    dir.run("(echo Killer; sudolab convert inkala-2012 --to line) > p");
    dir.run("sudolab solve p --max-steps 1")
        .exits(3)
        .prints("gave-up\n")
        .complains("--as-read");
}

#[test]
fn the_commands_for_drafts_go_on_and_show_the_leftover() {
    let dir = sudoku_x();
    dir.run("sudolab explain x")
        .exits(0)
        .mentions("Several solutions")
        .mentions("\"Sudoku X\"");
    dir.run("sudolab explain x --cell r1c1")
        .exits(0)
        .mentions("\"Sudoku X\"");
    dir.run("sudolab explain x --json")
        .exits(0)
        .mentions(r#""unread":["Sudoku X"]"#);
    dir.run("sudolab compare x -e mrv -e sat --timeout 1h")
        .exits(0)
        .complains("\"Sudoku X\"");
    dir.run("sudolab trace x -e cdcl")
        .exits(0)
        .complains("\"Sudoku X\"");
}

#[test]
fn convert_carries_the_leftover_or_refuses() {
    let dir = sudoku_x();
    for form in ["line", "grid", "rows", "pretty", "csv"] {
        dir.run(&format!("sudolab convert x --to {form}"))
            .exits(2)
            .prints("")
            .complains("--as-read");
        dir.run(&format!(
            "sudolab convert x --to {form} --as-read | sudolab count"
        ))
        .prints("1000+\n");
    }
    for form in ["jsonl", "toml"] {
        dir.run(&format!("sudolab convert x --to {form} > y"))
            .exits(0);
        dir.run("sudolab count y")
            .exits(2)
            .complains("\"Sudoku X\"");
        dir.run("sudolab count y --rules diagonal")
            .exits(0)
            .prints("1\n");
        dir.run(&format!("sudolab convert y --to {form}"))
            .prints(&dir.read("y"));
        dir.run(&format!(
            "sudolab convert x --to {form} --as-read | sudolab count"
        ))
        .prints("1000+\n");
    }
    dir.run("sudolab convert x --to svg")
        .exits(0)
        .mentions("Sudoku X");
    dir.run("sudolab solve x --to csv")
        .exits(2)
        .prints("puzzle,solution,status\n,,invalid\n");
}

#[test]
fn a_leftover_stays_text() {
    let title = "Killer \"\"\" \\ <b> \u{1b}[2J\u{7f}";
    for form in ["jsonl", "toml"] {
        let text = format!("{title}\n{}", as_rows(&".".repeat(81)));
        let refused = feed(
            &format!("sudolab convert --to {form} | sudolab solve"),
            text,
        )
        .exits(2);
        assert!(
            !refused
                .complains("Killer")
                .complains("several")
                .err
                .contains('\u{1b}')
        );
    }
    let drawn = feed("sudolab convert --to svg", format!("{title}\n{PUZZLE}")).exits(0);
    assert!(!drawn.out.contains("<b>") && !drawn.out.contains('\u{1b}'));
}
