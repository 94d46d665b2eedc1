//! `encode --uniqueness`, `--projected` and `--out-dir`, which make families of benchmarks.

use std::collections::HashMap;
use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::harness::*;

const UNIQUE: &str = ".413.3..4.31..4.";
const SEVERAL: &str = "1..4.4..4..1.1..";
const UNSOLVABLE: &str = "12....3...4.....";

/// One column of a directory's manifest.
fn column(dir: &Dir, directory: &str, name: &str) -> Vec<String> {
    let path = dir.path(directory).join("manifest.csv");
    let mut reader = csv::Reader::from_path(path).unwrap();
    let rows = reader.deserialize::<HashMap<String, String>>();
    rows.map(|row| row.unwrap()[name].clone()).collect()
}

#[test]
fn uniqueness_excludes_the_solution_that_solve_gives() {
    let excluded = run(&format!("sudolab encode @wikipedia --exclude {SOLUTION}")).out;
    run("sudolab encode @wikipedia --uniqueness")
        .exits(0)
        .prints(&excluded);
    feed("sudolab encode --uniqueness", UNSOLVABLE)
        .exits(2)
        .prints("")
        .complains("no solution");
}

#[test]
fn the_new_exports_decode_and_read_back() {
    let dir = Dir::new();
    dir.write("p", SEVERAL);
    let both = dir.run("sudolab solve p --all --to line | sort").out;
    for flags in ["", "--numbering rcd", "--encoding binary --reduce givens"] {
        dir.run(&format!(
            "sudolab encode p --uniqueness --projected {flags} -o f.cnf"
        ))
        .exits(0);
        dir.run("(sudolab solve p --to line; sudolab cnf solve f.cnf | sudolab decode --cnf f.cnf --to line) | sort")
            .prints(&both);
        dir.run("sudolab cnf count f.cnf").prints("1\n");
        dir.run("sudolab count f.cnf").prints("2\n");
    }
}

#[test]
fn flags_that_do_not_go_together_are_refused_before_a_directory_is_made() {
    let dir = Dir::new();
    for flags in [
        "--uniqueness --givens-only --out-dir out",
        "--projected --givens-only --out-dir out",
        "--reduce givens --numbering rcd --out-dir out",
        "--encoding binary --amo ladder --out-dir out",
        "--threads 0 --out-dir out",
        "--uniqueness --exclude p",
        "--max-steps 5",
    ] {
        dir.run(&format!("sudolab encode @wikipedia {flags}"))
            .exits(2)
            .prints("");
        assert!(!dir.path("out").exists(), "{flags}");
    }
}

#[test]
fn the_manifest_describes_each_file_and_a_bad_puzzle_leaves_a_gap() {
    let dir = Dir::new();
    dir.write(
        "p",
        [UNIQUE, UNSOLVABLE, ".413.3..4.31..49", SEVERAL].join("\n"),
    );
    let flags = "--uniqueness --projected --amo ladder --numbering rcd";
    dir.run(&format!("sudolab encode p --size 4 {flags} --out-dir out"))
        .exits(2)
        .complains("p:2: the puzzle has no solution")
        .complains("p:3:")
        .complains("wrote 2 formulas");
    let column = |name| column(&dir, "out", name);
    assert_eq!(column("file"), ["000001.cnf", "000004.cnf"]);
    assert_eq!(column("expected"), ["unsat", "sat"]);
    assert_eq!(column("givens"), ["8", "6"]);
    assert_eq!(column("amo"), ["ladder"; 2]);
    assert_eq!(column("uniqueness"), ["true"; 2]);
    for (row, file) in column("file").iter().enumerate() {
        let text = dir.read(&format!("out/{file}"));
        let variables = &column("variables")[row];
        let clauses = &column("clauses")[row];
        assert!(text.contains(&format!("\np cnf {variables} {clauses}\n")));
        let bytes = Sha256::digest(&text);
        let sha256: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(column("sha256")[row], sha256);
        // A file holds its puzzle, so it can be rebuilt from itself.
        dir.run(&format!("sudolab encode out/{file} {flags}"))
            .prints(&text);
    }
}

#[test]
fn a_formula_past_the_limit_leaves_a_gap() {
    let dir = Dir::new();
    let puzzles = [UNIQUE, PUZZLE, SEVERAL].map(|cells| format!("{{\"puzzle\": \"{cells}\"}}\n"));
    dir.feed(
        "sudolab encode --max-clauses 1000 --out-dir out",
        puzzles.concat(),
    )
    .exits(2)
    .complains("--max-clauses");
    assert_eq!(column(&dir, "out", "file"), ["000001.cnf", "000003.cnf"]);
}

#[test]
fn the_directory_is_the_same_on_any_number_of_threads() {
    let dir = Dir::new();
    for threads in [1, 5] {
        dir.run(&format!(
            "sudolab encode @hard --uniqueness --reduce singles --max-steps 5 --threads {threads} --out-dir {threads}"
        ))
        .exits(0);
    }
    dir.run("diff -r 1 5").exits(0);
    let mut answers = column(&dir, "5", "expected");
    answers.sort();
    answers.dedup();
    assert_eq!(answers, ["unknown", "unsat"]);
}

#[test]
fn a_title_stays_text() {
    let dir = Dir::new();
    let puzzle = format!(r#"{{"title": "=1+1, \"a\";@b", "puzzle": "{UNIQUE}"}}"#);
    dir.feed("sudolab encode --out-dir out", puzzle).exits(0);
    assert_eq!(column(&dir, "out", "title"), ["'=1+1, \"a\";'@b"]);
}

#[test]
fn only_a_manifest_of_our_own_is_replaced() {
    let dir = Dir::new();
    dir.run("sudolab encode @small --out-dir out && rm out/*.cnf && sudolab encode @wikipedia --out-dir out")
        .exits(0);
    assert_eq!(column(&dir, "out", "file"), ["000001.cnf"]);
    dir.write("manifest.csv", "my,own\n");
    dir.run("sudolab encode @wikipedia --out-dir .")
        .exits(2)
        .complains("manifest.csv");
    assert_eq!(dir.read("manifest.csv"), "my,own\n");
}

#[test]
fn compare_takes_the_directory_without_a_warning() {
    let dir = Dir::new();
    dir.feed("sudolab encode --out-dir out", UNIQUE).exits(0);
    let compared = dir
        .run("sudolab compare out -e cdcl --out results")
        .exits(0);
    assert!(!compared.err.contains("manifest"), "{}", compared.err);
}

#[test]
fn a_run_that_is_stopped_has_listed_what_it_made() {
    let dir = Dir::new();
    let mut child = dir.spawn("exec sudolab encode --size 4 --out-dir out");
    // The input stays open, so the command waits for a further puzzle.
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{UNIQUE}\n{UNSOLVABLE}\n{SEVERAL}").unwrap();
    let files = ["000001.cnf", "000002.cnf", "000003.cnf"];
    while !files.iter().all(|file| dir.path("out").join(file).exists()) {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(10));
    }
    signal(&child, "TERM");
    finish(child);
    assert_eq!(column(&dir, "out", "file"), files);
    assert_eq!(column(&dir, "out", "expected"), ["sat", "unsat", "sat"]);
}

#[test]
#[ignore = "needs python3 with pyganak"]
fn a_model_counter_agrees_with_count() {
    let dir = Dir::new();
    let counter = include_str!("../fixtures/solvers/count_projected.py");
    dir.write("count.py", counter);
    let variant = r#"
        givens = "1234................................"
        cages = [{ sum = 9, cells = "r6c4 r6c5 r6c6" }, { sum = 11, cells = "r2c1 r2c2" }]
        constraints = [
          { kind = "thermometer", cells = "r3c1 r3c2 r3c3 r3c4 r3c5" },
          { kind = "arrow", cells = "r6c1 r5c1 r5c2 r4c3" },
        ]"#;
    let encodings = [
        "--encoding minimal",
        "--encoding efficient --amo binary --pair direct --sum adder",
        "--amo sequential --numbering rcd --pair order --sum totalizer",
        "--amo commander --reduce givens --sum running-total",
        "--amo product --reduce singles --pair order",
        "--encoding minimal --amo bimander --reduce givens",
        "--encoding triad --amo ladder --sum diagram",
        "--encoding binary",
        "--encoding binary --reduce givens --pair order --sum adder",
    ];
    let loosened = PUZZLE.replacen("53..7....6", "..........", 1);
    for puzzle in [&".".repeat(16), UNIQUE, UNSOLVABLE, &loosened, variant] {
        dir.write("p", puzzle);
        let count = dir.run("sudolab count p --limit 100000").out;
        for (number, flags) in encodings.iter().enumerate() {
            dir.run(&format!(
                "sudolab encode p --projected {flags} -o {number}.cnf"
            ))
            .exits(0);
        }
        dir.run("python3 count.py ?.cnf | grep -v '^c '")
            .prints(&count.repeat(encodings.len()));
    }
    // Without the projection, each number that `rcd` leaves out doubles the two solutions.
    let unprojected =
        "sudolab encode --numbering rcd -o f.cnf && python3 count.py f.cnf | tail -n 1";
    let models = dir.feed(unprojected, SEVERAL).exits(0).out;
    assert_eq!(models.trim().parse(), Ok(2.0 * 2_f64.powi(444 - 64)));
}

#[test]
#[ignore = "needs cadical"]
fn a_strict_solver_gives_each_expected_answer() {
    let dir = Dir::new();
    dir.run("sudolab encode @small --encoding binary --uniqueness --projected --out-dir out");
    let answers = column(&dir, "out", "expected");
    assert!(answers.contains(&"sat".into()) && answers.contains(&"unsat".into()));
    for (file, answer) in column(&dir, "out", "file").iter().zip(answers) {
        dir.run(&format!("cadical --strict -q out/{file}"))
            .exits(if answer == "sat" { 10 } else { 20 });
    }
}
