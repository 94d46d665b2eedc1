//! `audit`, on right formulas and on each kind of wrong one.

use crate::harness::*;

/// A student's formula: our clauses without the header, less those whose annotation has `dropped`.
fn formula(flags: &str, dropped: &[&str]) -> String {
    let text = run(&format!("sudolab encode --rules-only --annotate {flags}"))
        .exits(0)
        .out;
    let lines: Vec<&str> = text
        .lines()
        .skip_while(|line| !line.starts_with("p cnf"))
        .skip(1)
        .collect();
    lines
        .chunks(2)
        .filter(|pair| !dropped.iter().any(|words| pair[0].contains(words)))
        .map(|pair| format!("{}\n", pair[1]))
        .collect()
}

pub fn with_header(clauses: &str) -> String {
    let numbers = || {
        clauses
            .split_whitespace()
            .map(|word| word.parse::<i32>().unwrap().abs())
    };
    format!(
        "p cnf {} {}\n{clauses}",
        numbers().max().unwrap(),
        numbers().filter(|&it| it == 0).count()
    )
}

#[track_caller]
fn verdict(flags: &str, formula: &str, expected: &str) -> Run {
    let run = feed(
        &format!("sudolab audit - --timeout 100s {flags}"),
        with_header(formula),
    );
    assert_eq!(run.out.lines().next(), Some(expected), "{run:#?}");
    run.exits(i32::from(expected != "equivalent"))
}

#[test]
fn right_formulas_are_proved_equivalent() {
    for flags in [
        "--encoding minimal",
        "--encoding efficient --numbering rcd",
        "",
        "--encoding triad",
        "--encoding minimal --amo sequential",
        "--amo product --numbering rcd",
    ] {
        verdict(
            "",
            &formula(&format!("--size 9 {flags}"), &[]),
            "equivalent",
        );
    }
    for amo in ["ladder", "binary", "commander", "bimander"] {
        verdict(
            "",
            &formula(&format!("--size 4 --amo {amo}"), &[]),
            "equivalent",
        );
    }
    // The side and the numbering show through auxiliaries, wherever those are numbered.
    verdict("", &formula("--size 6 --amo sequential", &[]), "equivalent");
    verdict(
        "",
        &format!(
            "-111 5 0\n-5 -112 0\n{}",
            formula("--size 4 --numbering rcd", &[])
        ),
        "equivalent",
    );
    // The dual of the minimal encoding, and rules that follow from the others.
    verdict(
        "",
        &formula("--size 9", &["are not both", "is 1 or 2"]),
        "equivalent",
    );
    verdict(
        "",
        &formula(
            "--size 9 --encoding minimal",
            &["(row 2)", "(row 5)", "(column 8)"],
        ),
        "equivalent",
    );
}

#[test]
fn a_missing_rule_is_shown_broken() {
    verdict("", &formula("--size 9", &["box"]), "too-weak")
        .mentions("repeats")
        .mentions("(");
    verdict(
        "",
        &formula("--size 9 --encoding minimal", &["r5c5 is 1 or"]),
        "too-weak",
    )
    .mentions("no digit in r5c5");
    verdict("", &formula("--size 4", &["not both"]), "too-weak");
    verdict("--rules diagonal", &formula("--size 9", &[]), "too-weak").mentions("diagonal repeats");
}

#[test]
fn a_wrong_clause_is_blamed() {
    verdict(
        "",
        &format!("-1 -729 0\n{}", formula("--size 9", &[])),
        "too-strict",
    )
    .mentions("line 2: -1 -729 0    (r1c1 is not 1, or r9c9 is not 9)");
    let hidden = verdict(
        "",
        &format!(
            "-1 5000 0\n-5000 -5001 0\n5001 -729 0\n{}",
            formula("--size 9 --amo sequential", &[])
        ),
        "too-strict",
    );
    assert_eq!(hidden.out.matches("\n  line ").count(), 3);
    verdict(
        "",
        &format!("1 0 -1 0\n{}", formula("--size 4", &[])),
        "too-strict",
    );
    verdict(
        "",
        &formula("--size 6 --rules anti-king", &[]),
        "too-strict",
    );
}

#[test]
fn cages_are_marked_against_a_puzzle() {
    let dir = Dir::new();
    let killer = |sum| {
        format!(
            "givens = '................'\ncages = [{{ sum = {sum}, cells = 'r1c1 r2c1' }}, {{ sum = 7, cells = 'r3c3 r3c4 r4c4' }}]"
        )
    };
    dir.write("five.toml", killer(5))
        .write("six.toml", killer(6));
    let against = format!("--puzzle {}", dir.path("five.toml").display());
    let of = |name| formula(&dir.path(name).display().to_string(), &[]);
    verdict(&against, &of("five.toml"), "equivalent");
    verdict(&against, &of("six.toml"), "too-weak")
        .mentions("sums to 6, not 5")
        .mentions("rejects this valid grid");
}

#[test]
fn without_time_nothing_is_claimed() {
    feed(
        "sudolab audit - --timeout 0s",
        with_header(&formula("--size 9 --amo sequential", &[])),
    )
    .exits(3)
    .mentions("undecided\n")
    .mentions("Not settled");
}

#[test]
fn undecided_is_not_written_as_failed() {
    let marked = |form| {
        run(&format!(
            "sudolab encode @wikipedia | sudolab audit - --timeout 0s {form}"
        ))
        .exits(3)
    };
    marked("--json")
        .mentions(r#""verdict":"undecided""#)
        .mentions(r#""passes":null"#);
    marked("--csv")
        .mentions(",undecided,dense,undecided,exact,,")
        .mentions("--timeout");
}

#[test]
fn an_export_is_marked_against_its_own_puzzle() {
    for flags in [
        "@small-killer",
        "@small-easy --box none",
        "--rules-only --size 4 --rules diagonal",
    ] {
        run(&format!(
            "sudolab encode {flags} | sudolab audit - --strict"
        ))
        .exits(0);
    }
    run("sudolab encode --rules-only --size 4 --box none | sudolab audit -")
        .exits(1)
        .mentions("too-weak");
    // What the header says of the clauses is not believed.
    run("sudolab encode @small-easy | sed 's/^1 2 3 4 0/1 2 3 0/' | sudolab audit -")
        .exits(1)
        .mentions("too-strict");
}

#[test]
fn a_reduced_export_has_only_the_right_models() {
    for reduce in ["givens", "singles"] {
        let command = format!("sudolab encode @wikipedia --reduce {reduce} | sudolab audit -");
        run(&command)
            .exits(1)
            .mentions("too-weak\n")
            .mentions("models are right")
            .mentions("--models-only");
        run(&format!("{command} --models-only"))
            .exits(0)
            .mentions("equivalent\n");
        run(&format!("{command} --models-only --puzzle @inkala-2012")).exits(1);
    }
    run("sudolab encode @wikipedia --encoding binary | sudolab audit -")
        .exits(2)
        .complains("binary");
}

#[test]
fn what_a_solver_would_refuse_is_malformed_and_still_marked() {
    let clauses = formula("--size 4", &[]);
    let right = with_header(&clauses);
    let utf16: Vec<u8> = format!("\u{feff}{right}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let flawed: [(Vec<u8>, &str); 14] = [
        (clauses.clone().into(), "lacks the header, p cnf 64 448"),
        (
            right.replace("cnf 64", "cnf 16").into(),
            "the header says 16 variables",
        ),
        (right.replace("64 448", "64 450").into(), "450 clauses"),
        (right.replace("64 448", "64").into(), "expected a header"),
        (
            format!("{clauses}p cnf 64 448\n").into(),
            "before the clauses",
        ),
        (format!("{right}p cnf 0 0\n").into(), "a second header"),
        (format!("{right}%\n0\n").into(), "found a %"),
        (
            format!("Reading the puzzle\n{right}").into(),
            "on line 1, found \"Reading\"",
        ),
        (
            right.replacen(" 0\n5 6", " 05 6", 1).into(),
            "05 may be a closing 0",
        ),
        (right.replacen(" 0\n-1", " 0-1", 1).into(), "\"0-1\""),
        (right.replace(" 0\n", "\n").into(), "without its closing 0"),
        (right.replacen("\n1 2", "\n+1 2", 1).into(), "'+'"),
        (right.replace('\n', "\r").into(), "end in CR"),
        (utf16, "UTF-16"),
    ];
    for (text, flaw) in flawed {
        let marked = feed("sudolab audit -", text)
            .exits(1)
            .mentions(flaw)
            .mentions("The rules alone are equivalent");
        assert!(marked.out.starts_with("malformed\n"), "{marked:#?}");
    }
    for text in [
        right.replace('\n', "\r\n"),
        right.replace("cnf 64", "cnf 99"),
        right.replacen(" 0\n", " 0 c r1c1\n", 1),
    ] {
        feed("sudolab audit -", text).exits(0);
    }
    let dir = Dir::new();
    dir.run("sudolab encode @small-easy | grep '^[-0-9]' > bare.cnf");
    dir.run("sudolab audit --encoder 'cat bare.cnf' --puzzle @small-easy --csv")
        .exits(1)
        .mentions(",malformed,dense,equivalent,exact,false,");
}

#[test]
fn eight_queens_is_no_sudoku() {
    let rows = (0..8).map(|row| {
        String::from_iter((1..=8).map(|column| format!("{} ", 8 * row + column))) + "0\n"
    });
    let pairs = (0..64).flat_map(|a| (0..a).map(move |b| (a, b)));
    let attacks = |&(a, b): &(i32, i32)| {
        a / 8 == b / 8 || a % 8 == b % 8 || a / 8 - b / 8 == (a % 8 - b % 8).abs()
    };
    let queens = String::from_iter(
        rows.chain(
            pairs
                .filter(attacks)
                .map(|(a, b)| format!("-{} -{} 0\n", a + 1, b + 1)),
        ),
    );
    feed("sudolab audit -", with_header(&queens))
        .exits(2)
        .complains("no Sudoku formula");
    verdict("--puzzle @wikipedia", &queens, "too-weak").mentions("no Sudoku formula");
}

#[test]
fn an_endless_input_is_refused() {
    run("yes '1 0 2 0 3 0 4 0' | sudolab audit -")
        .exits(2)
        .complains("10 million clauses, the limit");
    run("yes 'c' | tr '\\n' ' ' | sudolab audit -")
        .exits(2)
        .complains("128 MiB, the limit");
    run("yes | sudolab audit -")
        .exits(2)
        .complains("expected a literal");
}

#[test]
fn an_export_s_comments_neither_spoil_nor_save_a_formula() {
    let dir = Dir::new();
    dir.run("sudolab encode wikipedia | grep ^c > comments; sudolab encode wikipedia --numbering rcd | grep -v ^c > body");
    for comments in [
        "cat comments",
        "head -20 comments",
        "sed 's/map r1c1.*/map r1c1 what/' comments",
    ] {
        let marked = dir
            .run(&format!(
                "({comments}; cat body) | sudolab audit - --puzzle wikipedia"
            ))
            .exits(0);
        assert!(
            marked.out.starts_with("equivalent"),
            "{comments}: {marked:?}"
        );
    }
    let reduced = "sudolab encode wikipedia --reduce givens | sudolab audit - --puzzle wikipedia --models-only";
    run(reduced).exits(0);
    run(&format!("{reduced} --strict")).exits(1);
    run("sudolab audit --encoder 'echo hello' --puzzle wikipedia")
        .exits(2)
        .mentions("invalid");
}
