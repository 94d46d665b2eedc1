//! `check` keeps each answer with its own puzzle, whatever else the answers' file holds.

use crate::harness::*;

/// Checks four puzzles against lines that are `1` to `4` for their solutions, `2!` for the second with two
/// digits swapped, `?` for a grid that belongs to none, and otherwise themselves.
#[track_caller]
fn assert_marks(lines: &[&str], expected: &str, code: i32) {
    for form in ["line", "grid"] {
        let dir = Dir::new();
        let solved = dir
            .run("sudolab generate -n 4 --seed 1 | tee p | sudolab solve")
            .exits(0)
            .out;
        let solutions: Vec<&str> = solved.lines().collect();
        let layout = |line: &str| {
            if form == "line" {
                line.into()
            } else {
                as_rows(line)
            }
        };
        let text = |line: &&str| match line.trim_end_matches('!').parse::<usize>() {
            Ok(number) if line.ends_with('!') => {
                let right = solutions[number - 1];
                layout(&format!("{}{}{}", &right[1..2], &right[..1], &right[2..]))
            }
            Ok(number) => layout(solutions[number - 1]),
            Err(_) if *line == "?" => layout(SOLUTION),
            Err(_) => line.to_string(),
        };
        let answers: String = lines.iter().map(|line| text(line) + "\n").collect();
        let checked = dir.feed("sudolab check p -", answers);
        let word = |mark| {
            if ["ok", "invalid"].contains(&mark) {
                mark
            } else {
                "wrong"
            }
        };
        let marks: Vec<&str> = checked.out.lines().map(word).collect();
        assert_eq!(
            (marks.join(" ").as_str(), checked.code),
            (expected, code),
            "{form} {checked:?}"
        );
    }
}

#[test]
fn a_line_that_stands_for_an_answer_shifts_no_other() {
    assert_marks(&["I cannot.", "2", "3", "4"], "invalid ok ok ok", 2);
    assert_marks(&["", "2", "3", "4"], "invalid ok ok ok", 2);
    assert_marks(&["1", "", "3", "4"], "ok invalid ok ok", 2);
    assert_marks(&["1", "2", "3", ""], "ok ok ok invalid", 2);
    assert_marks(&["No.", "# none", "3!", "4"], "invalid invalid wrong ok", 2);
    assert_marks(&["I cannot.", "?", "3", "4"], "invalid wrong ok ok", 2);
    assert_marks(&["gave-up", "2", "3", "4"], "wrong ok ok ok", 1);
}

#[test]
fn nor_does_an_answer_that_is_left_out_or_given_twice() {
    assert_marks(&["2", "3", "4"], "invalid ok ok ok", 2);
    assert_marks(&["2", "3", "4", "4"], "invalid ok ok ok", 2);
    assert_marks(
        &["I cannot.", "2", "3", "4", "Hope this helps!"],
        "invalid ok ok ok",
        2,
    );
    assert_marks(&["1", "2", "4", "Done."], "ok ok invalid ok", 2);
    assert_marks(&["1", "4"], "ok invalid invalid ok", 2);
    assert_marks(&["1", "1", "2", "3", "4"], "ok ok ok ok", 2);
}

#[test]
fn a_title_is_no_answer_and_a_wrong_order_is_wrong() {
    assert_marks(
        &["My answers", "", "1", "2", "", "3", "4", ""],
        "ok ok ok ok",
        0,
    );
    assert_marks(&["My answers", "1!", "2", "?", "4"], "wrong ok wrong ok", 1);
    assert_marks(&["2", "1", "3", "4"], "wrong wrong ok ok", 1);
}
