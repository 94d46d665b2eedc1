//! `convert --canonical` and `convert --shuffle`.

use std::collections::HashSet;

use crate::harness::*;

fn different_lines(text: &str) -> usize {
    text.lines().collect::<HashSet<_>>().len()
}

#[test]
fn copies_differ_but_have_the_representative_of_their_puzzle() {
    let puzzles = "@hard @small @adversarial --to line";
    let originals = run(&format!("sudolab convert {puzzles} --canonical")).exits(0);
    let copies = run(&format!("sudolab convert {puzzles} --shuffle 3 --seed 1")).exits(0);
    assert!(different_lines(&copies.out) >= 90);
    let thrice = |line| format!("{line}\n").repeat(3);
    feed("sudolab convert --canonical", copies.out)
        .exits(0)
        .prints(&String::from_iter(originals.out.lines().map(thrice)));
}

#[test]
fn copies_depend_on_the_seed_but_not_on_threads_or_batches() {
    let shuffle = |flags: &str| run(&format!("sudolab convert {flags}")).exits(0).out;
    let copies = shuffle("@easy @hard --shuffle 20 --seed 1 --threads 1");
    assert_eq!(different_lines(&copies), 1200);
    assert_eq!(
        shuffle("@easy @hard --shuffle 20 --seed 1 --threads 5"),
        copies
    );
    assert_ne!(shuffle("@easy @hard --shuffle 20 --seed 2"), copies);
    // A file that cannot be read ends a batch.
    run("sudolab convert @easy missing.txt @hard --shuffle 20 --seed 1")
        .exits(2)
        .prints(&copies);

    let unseeded = run("sudolab convert @easy --shuffle 2").exits(0);
    let seed = unseeded.err.trim();
    assert_eq!(shuffle(&format!("@easy --shuffle 2 {seed}")), unseeded.out);
}

#[test]
fn copies_keep_their_rules() {
    run("sudolab convert @modern-arrow --shuffle 3 --seed 1 | sudolab count --limit 2")
        .exits(0)
        .prints("1\n1\n1\n");
    let refused = run("sudolab convert @modern-arrow --shuffle 3 --seed 1 --to line").exits(2);
    assert_eq!(
        refused
            .prints("")
            .complains("cannot carry")
            .err
            .lines()
            .count(),
        1
    );
    run("sudolab convert @wikipedia --shuffle 2 --to toml")
        .exits(2)
        .prints("")
        .complains("only one puzzle");
}

#[test]
fn a_puzzle_without_a_class_is_left_out() {
    let result = run("sudolab convert @modern-arrow @wikipedia --canonical");
    let result = result.exits(2).complains("up to side 16");
    assert_eq!(result.out.lines().count(), 1);
    for flag in ["--canonical", "--shuffle 1"] {
        let titled = format!("Sudoku X\n{PUZZLE}\n");
        feed(&format!("sudolab convert {flag} --to jsonl"), &titled)
            .exits(2)
            .prints("")
            .complains("--as-read");
        feed(&format!("sudolab convert {flag} --as-read"), &titled).exits(0);
    }
}

#[test]
fn endless_copies_stop_when_nobody_reads_them() {
    run("sudolab convert @wikipedia --shuffle 4000000000 --seed 1 | head -3 | sudolab count")
        .exits(0)
        .prints("1\n1\n1\n");
}

#[test]
#[ignore = "needs the public sets"]
fn the_17_clue_puzzles_are_all_different() {
    let convert = "sudolab convert $DATA/data/classic/17-clue.txt";
    let found = run(&format!("{convert} --canonical")).exits(0).out;
    assert_eq!(different_lines(&found), 49_158);
    run(&format!(
        "{convert} --shuffle 1 | sudolab convert --canonical"
    ))
    .exits(0)
    .prints(&found);
}
