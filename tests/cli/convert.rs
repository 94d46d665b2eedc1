//! The forms of output, `convert`, and `solve --all`.

use std::collections::HashSet;

use crate::harness::*;

#[test]
fn rows_are_unspaced() {
    let rows = |line: &str| {
        String::from_iter((0..9).map(|row| format!("{}\n", &line[9 * row..9 * row + 9])))
    };
    feed("sudolab solve --smallest --to rows", as_rows(PUZZLE))
        .exits(0)
        .prints(&rows(SOLUTION));
    feed("sudolab convert --to rows", PUZZLE)
        .exits(0)
        .prints(&rows(&PUZZLE.replace('.', "0")));
}

#[test]
fn csv_has_a_row_for_every_puzzle() {
    let unsolvable = PUZZLE.replacen('.', "1", 1);
    feed(
        "sudolab solve --to csv",
        format!("{PUZZLE}\n{unsolvable}\n123\n"),
    )
    .exits(2)
    .prints(&format!(
        "puzzle,solution,status\n{PUZZLE},{SOLUTION},solved\n{unsolvable},,unsolvable\n,,invalid\n"
    ));
    run("sudolab solve @easy --to csv > s.csv; sudolab check s.csv s.csv | uniq")
        .exits(0)
        .prints("ok\n");
}

#[test]
fn every_form_reads_back_at_every_size() {
    for size in [4, 6, 9, 12, 16, 25, 36] {
        let dir = Dir::new();
        let made = dir
            .run(&format!(
                "sudolab generate --seed 1 -n 2 --fill 60 --size {size} --to jsonl | tee p"
            ))
            .out;
        for form in ["line", "grid", "rows", "pretty", "csv", "jsonl"] {
            let back = dir
                .run(&format!(
                    "sudolab convert p --to {form} | sudolab convert --to grid"
                ))
                .exits(0);
            assert_eq!(
                (back.out, back.err),
                (feed("sudolab convert --to grid", &made).out, String::new()),
                "{size} {form}"
            );
        }
    }
}

#[test]
fn a_form_that_would_lose_a_rule_is_refused() {
    for rules in ["--rules diagonal", "--box none"] {
        for form in ["line", "grid", "rows", "csv"] {
            feed(&format!("sudolab convert {rules} --to {form}"), PUZZLE)
                .exits(2)
                .prints("")
                .complains("cannot carry");
        }
        let direct = feed(&format!("sudolab convert {rules} --to jsonl"), PUZZLE)
            .exits(0)
            .out;
        feed(
            &format!("sudolab convert {rules} --to toml | sudolab convert --to jsonl"),
            PUZZLE,
        )
        .prints(&direct);
    }
    feed("sudolab convert --rules diagonal --to pretty", PUZZLE)
        .exits(2)
        .prints("");
    run("sudolab convert @easy --to toml")
        .exits(2)
        .complains("only one puzzle");
}

#[test]
fn every_solution_comes_once() {
    let empty = ".".repeat(16);
    for engine in [
        "auto",
        "naive",
        "mrv",
        "dlx",
        "sat",
        "dpll",
        "varisat:amo=product",
    ] {
        let found = feed(&format!("sudolab solve --all -e {engine}"), &empty).exits(0);
        assert_eq!(
            (
                found.out.lines().count(),
                HashSet::<&str>::from_iter(found.out.lines()).len()
            ),
            (288, 288)
        );
        feed(
            &format!("sudolab solve --all --limit 5 -e {engine} | wc -l"),
            &empty,
        )
        .mentions("5")
        .complains("--limit 5");
    }
    run("sudolab solve --all @norvig-impossible")
        .exits(1)
        .prints("unsolvable\n");
    feed(
        "sudolab solve --all --max-steps 200 | tail -1",
        ".".repeat(81),
    )
    .prints("gave-up\n");
    feed("sudolab solve --all | head -2 | wc -l", ".".repeat(81)).mentions("2");
    run("sudolab solve @easy --limit 2").exits(2);
}

#[test]
fn generated_puzzles_keep_their_rules() {
    for rules in [
        "--rules diagonal",
        "--size 6 --box 3x2",
        "--size 6 --box none",
        "--size 6",
    ] {
        run(&format!(
            "sudolab generate --seed 1 -n 2 {rules} | sudolab count"
        ))
        .exits(0)
        .prints("1\n1\n");
    }
    for form in ["line", "grid", "rows", "pretty", "csv"] {
        let refused = run(&format!(
            "sudolab generate --seed 1 --rules diagonal --to {form}"
        ));
        refused.exits(2).prints("").complains("cannot carry");
    }
    run("sudolab generate --seed 1 -n 2 --to toml")
        .exits(2)
        .prints("")
        .complains("only one puzzle");
}

#[test]
fn solutions_are_written_only_in_a_form_that_reads_back() {
    for command in ["solve modern-thermo", "solve modern-thermo --all"] {
        let refused = run(&format!("sudolab {command} --to csv"))
            .exits(2)
            .complains("cannot carry");
        refused.prints("puzzle,solution,status\n,,invalid\n");
    }
    for form in ["toml", "svg"] {
        let first = run(&format!("sudolab solve small-easy --to {form}"))
            .exits(0)
            .out;
        run(&format!("sudolab solve small --to {form}"))
            .exits(2)
            .prints(&first)
            .complains("only one puzzle");
        run(&format!("sudolab solve small-easy --all --to {form}"))
            .exits(0)
            .prints(&first);
        run(&format!("sudolab solve small-several --all --to {form}"))
            .exits(2)
            .complains("only one puzzle");
        run(&format!("sudolab solve easy --to {form}"))
            .exits(2)
            .complains("only one puzzle");
    }
}

#[test]
fn a_built_in_needs_no_at_sign_unless_a_file_has_its_name() {
    let dir = Dir::new();
    dir.run("sudolab solve wikipedia")
        .exits(0)
        .prints(&format!("{SOLUTION}\n"));
    dir.write("hard", PUZZLE);
    dir.run("sudolab count hard").prints("1\n");
    dir.run("sudolab count @hard").prints(&"1\n".repeat(30));
    dir.run("sudolab count harder")
        .exits(2)
        .complains("cannot read harder");
}

#[test]
fn generated_puzzles_read_back_from_fpuzzles_and_links() {
    let generate = "sudolab generate -n 3 --seed 1 --size 6 --rules anti-king";
    let expected = run(&format!("{generate} --to jsonl")).exits(0).out;
    let expected = feed("sudolab convert --to jsonl", expected).exits(0).out;
    for form in ["fpuzzles", "link"] {
        let written = run(&format!("{generate} --to {form}")).exits(0).out;
        assert_eq!(written.lines().count(), 3);
        feed("sudolab convert --to jsonl", written)
            .exits(0)
            .prints(&expected);
    }
    let written = run(&format!("{generate} --to fpuzzles")).out;
    assert_eq!(written.matches("\"solution\":[").count(), 3);
    for command in ["convert", "solve"] {
        feed(&format!("sudolab {command} --to link"), ".Sum~3~R1C1~R1C2")
            .exits(2)
            .complains("cannot carry the linear sum");
    }
}
