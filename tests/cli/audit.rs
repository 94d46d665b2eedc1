//! `audit`, on right formulas and on each kind of wrong one.

use crate::harness::*;

/// A student's formula: our clauses without the header, less those whose annotation has `dropped`.
fn formula(flags: &str, dropped: &[&str]) -> String {
    let text = run(&format!("sudolab encode --rules-only --annotate {flags}")).exits(0).out;
    let lines: Vec<&str> = text.lines().skip_while(|line| !line.starts_with("p cnf")).skip(1).collect();
    lines
        .chunks(2)
        .filter(|pair| !dropped.iter().any(|words| pair[0].contains(words)))
        .map(|pair| format!("{}\n", pair[1]))
        .collect()
}

#[track_caller]
fn verdict(flags: &str, formula: &str, expected: &str) -> Run {
    let run = feed(&format!("sudolab audit - --timeout 100s {flags}"), formula);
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
        verdict("", &formula(&format!("--size 9 {flags}"), &[]), "equivalent");
    }
    for amo in ["ladder", "binary", "commander", "bimander"] {
        verdict("", &formula(&format!("--size 4 --amo {amo}"), &[]), "equivalent");
    }
    // The side and the numbering show through auxiliaries, wherever those are numbered.
    verdict("", &formula("--size 6 --amo sequential", &[]), "equivalent");
    verdict("", &format!("-111 5 0\n-5 -112 0\n{}", formula("--size 4 --numbering rcd", &[])), "equivalent");
    // The dual of the minimal encoding, and rules that follow from the others.
    verdict("", &formula("--size 9", &["are not both", "is 1 or 2"]), "equivalent");
    verdict("", &formula("--size 9 --encoding minimal", &["(row 2)", "(row 5)", "(column 8)"]), "equivalent");
}

#[test]
fn a_missing_rule_is_shown_broken() {
    verdict("", &formula("--size 9", &["box"]), "too-weak").mentions("repeats").mentions("(");
    verdict("", &formula("--size 9 --encoding minimal", &["r5c5 is 1 or"]), "too-weak")
        .mentions("no digit in r5c5");
    verdict("", &formula("--size 4", &["not both"]), "too-weak");
    verdict("--rules diagonal", &formula("--size 9", &[]), "too-weak").mentions("diagonal repeats");
}

#[test]
fn a_wrong_clause_is_blamed() {
    verdict("", &format!("-1 -729 0\n{}", formula("--size 9", &[])), "too-strict")
        .mentions("line 1: -1 -729 0    (r1c1 is not 1, or r9c9 is not 9)");
    let hidden = verdict(
        "",
        &format!("-1 5000 0\n-5000 -5001 0\n5001 -729 0\n{}", formula("--size 9 --amo sequential", &[])),
        "too-strict",
    );
    assert_eq!(hidden.out.matches("\n  line ").count(), 3);
    verdict("", &format!("1 0 -1 0\n{}", formula("--size 4", &[])), "too-strict");
    verdict("", &formula("--size 6 --rules anti-king", &[]), "too-strict");
}

#[test]
fn cages_are_marked_against_a_puzzle() {
    let dir = Dir::new();
    let killer = |sum| {
        format!(
            "givens = '................'\ncages = [{{ sum = {sum}, cells = 'r1c1 r2c1' }}, {{ sum = 7, cells = 'r3c3 r3c4 r4c4' }}]"
        )
    };
    dir.write("five.toml", killer(5)).write("six.toml", killer(6));
    let against = format!("--puzzle {}", dir.path("five.toml").display());
    let of = |name| formula(&dir.path(name).display().to_string(), &[]);
    verdict(&against, &of("five.toml"), "equivalent");
    verdict(&against, &of("six.toml"), "too-weak")
        .mentions("sums to 6, not 5")
        .mentions("rejects this valid grid");
}

#[test]
fn without_time_nothing_is_claimed() {
    feed("sudolab audit - --timeout 0s", formula("--size 9 --amo sequential", &[]))
        .exits(3)
        .mentions("undecided\n")
        .mentions("Not settled");
}

#[test]
fn a_formula_with_other_variables_is_refused() {
    for flags in ["--encoding binary", "--reduce givens"] {
        run(&format!("sudolab encode @wikipedia {flags} | sudolab audit -"))
            .exits(2)
            .complains("reduced or binary");
    }
}
