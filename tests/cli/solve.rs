//! `solve`, `count` and `check`.

use std::io::{BufRead, BufReader, Write};

use crate::harness::*;

#[test]
fn baekjoon_input_gets_baekjoon_output_from_every_engine() {
    for engine in ["auto", "singles", "naive", "mrv", "dlx", "fast", "sat"] {
        feed(&format!("sudolab solve -e {engine}"), as_rows(PUZZLE))
            .exits(0)
            .prints(&as_rows(SOLUTION));
    }
}

#[test]
fn grids_are_set_apart_by_an_empty_line() {
    let rows = as_rows(PUZZLE);
    let solved = as_rows(SOLUTION);
    feed("sudolab solve", format!("{rows}{rows}"))
        .exits(0)
        .prints(&format!("{solved}\n{solved}"));
    feed("sudolab solve --to line", rows).prints(&format!("{SOLUTION}\n"));
    feed("sudolab solve --to grid", PUZZLE).prints(&solved);
}

#[test]
fn a_bad_line_keeps_its_place_and_the_rest_are_solved() {
    let zeros = PUZZLE.replace('.', "0");
    let lines = [
        "# a comment",
        PUZZLE,
        &PUZZLE[..80],
        &PUZZLE.replacen('7', "z", 1),
        "hello",
        &zeros,
    ];
    Dir::new()
        .write("batch.txt", lines.join("\r\n"))
        .run("sudolab solve batch.txt")
        .exits(2)
        .prints(&format!(
            "{SOLUTION}\ninvalid\ninvalid\ninvalid\n{SOLUTION}\n"
        ))
        .complains("batch.txt:3:81: found 80 cells, expected 81")
        .complains("batch.txt:4:5: found \"z\" in r1c5")
        .complains("batch.txt:5:1: found \"hello\"");
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    run("sudolab solve nowhere.txt @wikipedia")
        .exits(2)
        .prints(&format!("{SOLUTION}\n"))
        .complains("cannot read nowhere.txt");
    run("sudolab solve")
        .exits(2)
        .prints("")
        .complains("found no puzzle");
    run("sudolab solve @hrad")
        .exits(2)
        .complains("did you mean \"hard\"");
}

#[test]
fn clashing_givens_are_unsolvable_and_named() {
    let clash = format!("{:.<81}", "11");
    for engine in ["auto", "singles", "naive", "sat"] {
        feed(&format!("sudolab solve -e {engine}"), &clash)
            .exits(1)
            .prints("unsolvable\n")
            .complains("r1c1 and r1c2");
    }
    feed("sudolab count", &clash).exits(0).prints("0\n");
    feed("sudolab check", &clash)
        .exits(1)
        .prints("row 1 repeats 1 at r1c1 and r1c2; box 1 repeats 1 at r1c1 and r1c2\n");
}

#[test]
fn the_gravest_outcome_is_the_exit_code() {
    let clash = format!("{:.<81}\n", "11");
    feed("sudolab solve -e singles - @inkala-2012", &clash)
        .exits(3)
        .prints("unsolvable\ngave-up\n");
    feed(
        "sudolab solve -e singles - @inkala-2012",
        format!("{clash}?\n"),
    )
    .exits(2);
}

#[test]
fn singles_shows_how_far_it_got() {
    run("sudolab solve -e singles:hidden=true @inkala-escargot")
        .exits(3)
        .prints("gave-up\n")
        .complains("filling 1 of 58 blanks")
        .complains("\n0 4 1 0 0 0 0 0 7\n");
}

#[test]
fn counts_stop_at_the_limit() {
    let empty = ".".repeat(81);
    feed("sudolab count", format!("{PUZZLE}\n{empty}\n"))
        .exits(0)
        .prints("1\n1000+\n");
    feed("sudolab count --limit 2", &empty).prints("2+\n");
    feed("sudolab count --max-steps 60", &empty)
        .exits(3)
        .prints("gave-up\n");
    feed("sudolab count --limit 0", &empty).exits(2);
}

#[test]
fn smallest_needs_no_naive_search() {
    let smallest =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642\n";
    feed("sudolab solve --smallest", "0".repeat(81))
        .exits(0)
        .prints(smallest);
    run("sudolab solve --smallest --max-steps 1000 @wikipedia-anti-backtracking")
        .exits(0)
        .mentions("987654321246");
}

#[test]
fn check_pairs_puzzles_with_solutions() {
    let dir = Dir::new();
    dir.write("puzzles", format!("{PUZZLE}\n{PUZZLE}\n"));
    let relabelled = SOLUTION
        .replace('5', "x")
        .replace('3', "5")
        .replace('x', "3");
    dir.feed(
        "sudolab check puzzles -",
        format!("{SOLUTION}\n{relabelled}\n"),
    )
    .exits(1)
    .mentions("ok\nr1c1 is given as 5, but holds 3;");
    dir.feed("sudolab check puzzles -", format!("gave-up\n{SOLUTION}"))
        .exits(1)
        .prints("no solution is given\nok\n");
    dir.feed("sudolab check puzzles -", SOLUTION)
        .exits(2)
        .complains("has no solution for");
    dir.feed("sudolab check puzzles -", [SOLUTION; 3].join("\n"))
        .exits(2)
        .complains("has no puzzle for");
}

#[test]
fn threads_change_no_answer() {
    let dir = Dir::new();
    let ambiguous = dir
        .run("cat; for i in $(seq 40); do sudolab solve @medium; done | sed 's/[1-4]/./g'")
        .out;
    dir.write("puzzles", ambiguous);
    let alone = dir.run("sudolab solve puzzles --stats").exits(0).out;
    assert_eq!(alone.lines().count(), 1200);
    for command in [
        "sudolab solve puzzles --threads 1",
        "sudolab solve puzzles --threads 5",
        "cat puzzles | sudolab solve",
    ] {
        dir.run(command).exits(0).prints(&alone);
    }
}

#[test]
fn a_puzzle_down_an_open_pipe_is_answered() {
    for (puzzle, solution) in [
        (format!("{PUZZLE}\n"), format!("{SOLUTION}\n")),
        (as_rows(PUZZLE), as_rows(SOLUTION)),
    ] {
        let dir = Dir::new();
        let mut child = dir.spawn("exec sudolab solve");
        let mut answers = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap)
            .filter(|line| !line.is_empty());
        for _ in 0..2 {
            child
                .stdin
                .as_ref()
                .unwrap()
                .write_all(puzzle.as_bytes())
                .unwrap();
            solution
                .lines()
                .for_each(|line| assert_eq!(answers.next().unwrap(), line));
        }
        finish(child).exits(0);
    }
}

#[test]
fn ctrl_c_keeps_the_answers_found() {
    for engine in ["naive", "mrv", "dlx", "fast", "sat"] {
        let dir = Dir::new();
        dir.write("puzzles", format!("{PUZZLE}\n{}\n", ".".repeat(81)));
        let mut child = dir.spawn(&format!(
            "exec sudolab count puzzles --limit 999999999999 -e {engine}"
        ));
        let mut answers = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        assert_eq!(answers.next().unwrap(), "1");
        signal(&child, "INT");
        assert!(answers.all(|line| line == "gave-up"));
        finish(child).exits(130);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let quiet =
        run(&format!("yes {PUZZLE} | sudolab solve | head -1")).prints(&format!("{SOLUTION}\n"));
    assert_eq!(quiet.err, "");
    assert_eq!(run("sudolab encode @wikipedia | head -1").err, "");
}

#[test]
fn every_form_of_answer_passes_check() {
    let dir = Dir::new();
    dir.write("sixteen", format!("{:.<256}", "0123456789abcdef"))
        .write(
            "six.toml",
            format!("box = '3x2'\nrules = ['diagonal']\ngivens = '{:.<36}'", 1),
        );
    for puzzle in ["@classics", "sixteen", "six.toml"] {
        for form in ["line", "grid", "pretty", "jsonl"] {
            dir.run(&format!(
                "sudolab solve {puzzle} --to {form} | sudolab check {puzzle} -"
            ))
            .exits(0)
            .mentions("ok\n");
        }
    }
    dir.run("sudolab solve sixteen")
        .mentions("0123456789abcdef");
    dir.run("sudolab solve six.toml --to pretty")
        .mentions("+------+------+------+\n|[1] ");
}

#[test]
fn an_engine_says_what_it_cannot_take() {
    let killer = "givens = '................'\ncages = [{ sum = 3, cells = 'r1c1 r1c2' }]";
    feed("sudolab count -e mrv", killer).exits(0).prints("48\n");
    feed("sudolab count -e dlx", killer)
        .exits(2)
        .prints("invalid\n")
        .complains("dlx cannot take the cage of sum 3 at r1c1");
    run("sudolab solve @wikipedia -e fast --rules diagonal")
        .exits(2)
        .complains("fast takes only classic 9×9");
}
