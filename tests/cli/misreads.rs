//! Files that a reader is tempted to take for another puzzle.

use crate::harness::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/misreads");

/// A row of `expected.tsv` says what must happen, and gives the solutions, the words of which the
/// message must hold one, or both.
fn assert_as_expected(row: &str, resave: &str) {
    let [file, command, must, answer] = row.split('\t').collect::<Vec<_>>()[..] else {
        panic!("{row}")
    };
    let found = run(&format!(
        "cd {FIXTURES}; {resave} < {file} | sudolab {command} --to line"
    ));
    let (solutions, causes) = answer.split_once(" or ").unwrap_or((answer, answer));
    let names_cause = causes
        .split('|')
        .any(|cause| found.err.to_lowercase().contains(&cause.to_lowercase()));
    let is_read =
        found.code == 0 && found.err.is_empty() && found.out == solutions.replace(',', "\n") + "\n";
    let is_refused =
        found.code == 2 && names_cause && found.out.lines().all(|line| line == "invalid");
    let is_right = match must {
        "read" | "quiet" => is_read,
        "refuse" => is_refused,
        "read-or-refuse" => is_read || is_refused,
        _ => panic!("{row}"),
    };
    assert!(is_right, "{file} through {resave}: {found:#?}");
}

#[test]
fn each_is_read_or_refused_by_name_however_it_was_saved() {
    let table = std::fs::read_to_string(format!("{FIXTURES}/expected.tsv")).unwrap();
    assert!(table.lines().count() > 40);
    for resave in [
        "cat",
        r#"awk 'NR == 1 { printf "\357\273\277" } { sub(/\r$/, ""); printf "%s\r\n", $0 }'"#,
    ] {
        table
            .lines()
            .skip(1)
            .for_each(|row| assert_as_expected(row, resave));
    }
}

#[test]
fn a_stated_format_is_the_only_one_tried() {
    let solution = format!("{SOLUTION}\n");
    feed("sudolab solve --from lines", PUZZLE)
        .exits(0)
        .prints(&solution);
    feed("sudolab solve --from grid --to line", as_rows(PUZZLE))
        .exits(0)
        .prints(&solution);
    feed(
        "sudolab solve --from sheet --to line",
        as_rows(PUZZLE).replace(' ', ","),
    )
    .exits(0)
    .prints(&solution);
    feed("sudolab solve --from json", format!("\"{PUZZLE}\""))
        .exits(0)
        .prints(&solution);
    feed(
        "sudolab solve --from toml",
        format!("givens = \"{PUZZLE}\""),
    )
    .exits(0)
    .prints(&solution);
    run(&format!("sudolab solve --from dzn {FIXTURES}/blanks.dzn")).exits(0);
    run("sudolab encode @wikipedia | sudolab solve --from dimacs --to line")
        .exits(0)
        .prints(&solution);
    for format in ["lines", "json", "toml", "dimacs", "dzn"] {
        feed(&format!("sudolab solve --from {format}"), as_rows(PUZZLE)).exits(2);
    }
    // Sixteen lines of 16 cells have two meanings, and the format settles which.
    let lines = "1...............\n".to_string() + &"................\n".repeat(15);
    feed("sudolab solve", &lines).exits(2);
    feed("sudolab solve --from lines | wc -l", &lines).mentions("16");
    feed("sudolab solve --from grid --to line | wc -c", &lines).mentions("257");
}

#[test]
#[ignore = "needs the public sets"]
fn minizinc_data_reads() {
    let found = run("sudolab check $(ls $DATA/data/hard-large/gecode-25/*.dzn | head -1)")
        .exits(0)
        .prints("ok\n");
    assert_eq!(found.err, "");
    let found = run("sudolab convert $DATA/data/hard-large/gecode-25/*.dzn --to line").exits(0);
    assert!(
        found.err.is_empty() && found.out.lines().all(|line| line.len() == 625),
        "{found:?}"
    );
}
