//! `cnf solve`, `cnf count` and `cnf make`, and the reading of any formula.

use std::fmt::Write;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::harness::{Dir, feed, run};

const ENGINES: [&str; 3] = ["cdcl", "dpll", "varisat"];

/// Its only model is 1, ¬2, 3.
const ONE_MODEL: &str = "p cnf 3 3\n1 0\n-1 -2 0\n2 3 0\n";

#[test]
fn solve_keeps_the_competitions_conventions() {
    for engine in ENGINES {
        let solve = format!("sudolab cnf solve -e {engine}");
        let satisfiable = feed(&solve, ONE_MODEL).exits(10);
        let lines = satisfiable
            .out
            .lines()
            .filter(|line| !line.starts_with("c "));
        assert_eq!(Vec::from_iter(lines), ["s SATISFIABLE", "v 1 -2 3 0"]);
        assert_eq!(satisfiable.err, "");

        run(&format!("sudolab cnf make pigeonhole 4 | {solve}"))
            .exits(20)
            .mentions("s UNSATISFIABLE\n");
        for limit in ["--max-steps 9", "--timeout 50ms"] {
            run(&format!("sudolab cnf make pigeonhole 30 | {solve} {limit}"))
                .exits(3)
                .mentions("s UNKNOWN\n");
        }
    }
}

#[test]
fn solve_can_stand_in_for_an_outside_solver() {
    let expected = run("sudolab solve @wikipedia").out;
    run("sudolab solve @wikipedia -e 'sat:backend=sudolab,args=cnf solve'")
        .exits(0)
        .prints(&expected);
    run("sudolab encode @wikipedia > w.cnf; sudolab cnf solve w.cnf | sudolab decode --cnf w.cnf --to line")
        .exits(0)
        .prints(&expected);
}

#[test]
fn course_files_read_as_the_clean_one_does() {
    let utf16 = "\u{feff}p cnf 3 3\r\n1 0\r\n-1 -2 0\r\n2 3 0\r\n".encode_utf16();
    let utf16: Vec<u8> = utf16.flat_map(u16::to_le_bytes).collect();
    for (text, warning) in [
        (&b"c\np cnf 3  3 \n 1 0\n-1 -2 0\n2 3 0\n%\n0\n\n"[..], ""),
        (b"1 0 -1\t-2\n0\n  c a remark\n2 3 0", ""),
        (b"p cnf 3 3\r1 0\r-1 -2 0\r2 3 0\r", ""),
        (&utf16, ""),
        (b"p cnf 2 3\n1 0\n-1 -2 0\n2 3 0\n", "the header says 2"),
        (b"p cnf 3 28\n1 0\n-1 -2 0\n2 3 0\n", "28 clauses"),
        (b"p cnf 3 3\n1 0\n-1 -2 0\n2 3\n", "no closing 0"),
        (b"p cnf 3 3\n1 0\n-1\n-2 0\tc a remark\n2 3 0\n", ""),
        (b"1 0\n-1\n-2 0\n2 3 0\n", "line 2 has no closing 0"),
        (b"p cnf 3 3\n1 0\n-1 -2 0\n2 3 0\n0\n", "the 0 on line 5"),
    ] {
        let solved = feed("sudolab cnf solve", text)
            .exits(10)
            .mentions("v 1 -2 3 0")
            .complains(warning);
        assert_eq!(solved.err.is_empty(), warning.is_empty(), "{}", solved.err);
    }
}

#[test]
fn a_surprising_zero_is_believed_only_if_the_header_agrees() {
    feed("sudolab cnf solve", "p cnf 1 2\n1 0\n0\n").exits(20);
    feed("sudolab cnf solve", "p cnf 2 3\n0 1 2 0\n1 0\n").exits(20);
    feed("sudolab cnf solve", "p cnf 2 2\n1 0\n0\n2 0\n")
        .exits(2)
        .complains("<stdin>:3:1: found an empty clause");
    feed("sudolab cnf solve", "1 2 0\n-1 0\n0\n")
        .exits(2)
        .complains("<stdin>:3:1: found an empty clause");
    feed("sudolab cnf solve", "p cnf 2 3\n1 2\n-1\n-2 0\n")
        .exits(2)
        .complains("<stdin>:2:1: found a line without a closing 0");
    for counted_from_zero in ["p cnf 3 1\n0 1 2 0\n", "1 2 0 0\n", "-1 -0 2 0\n"] {
        feed("sudolab cnf solve", counted_from_zero)
            .exits(2)
            .complains("variables start at 0");
    }
}

#[test]
fn a_file_that_is_no_formula_gets_its_line_and_column() {
    for (text, message) in [
        ("p cnf 2 2\n1 2 0\n-1  x2 0\n", "<stdin>:3:5: found \"x2\""),
        ("1 0\n2 −1 0\n", "<stdin>:2:3: found \"−1\""),
        ("1 2.0 0\n", "<stdin>:1:3: found \"2.0\""),
        ("1 2147483648 0\n", "<stdin>:1:3: found variable 2147483648"),
        ("p cnf 3 5\n1 0\n2 3\n", "is the file cut short?"),
        ("p wcnf 2 1 9\n9 1 2 0\n", "<stdin>:1:1: expected a header"),
        ("", "found no clause"),
        ("c only a comment\n", "found no clause"),
    ] {
        for command in ["solve", "count"] {
            feed(&format!("sudolab cnf {command}"), text)
                .exits(2)
                .prints("")
                .complains(message);
        }
    }
    feed("sudolab cnf solve", b"\xfd7zXZ\0\0")
        .exits(2)
        .complains("compressed");
    run("sudolab cnf solve /dev/zero")
        .exits(2)
        .complains("128 MiB, the limit");
}

/// A table with even a bit for each number would take 256 MiB.
#[cfg(target_os = "linux")]
#[test]
fn sparse_numbers_cost_no_memory() {
    let dir = Dir::new();
    dir.write("sparse.cnf", "p cnf 2147483647 2\n7 2147483647 0\n-7 0\n");
    for engine in ENGINES {
        let cnf = "ulimit -d 100000; sudolab cnf";
        dir.run(&format!("{cnf} solve sparse.cnf -e {engine}"))
            .exits(10)
            .mentions("v -7 2147483647 0");
        dir.run(&format!(
            "{cnf} count sparse.cnf -e {engine} --show 7-9,2147483647"
        ))
        .prints("4\n");
        dir.run(&format!("{cnf} count sparse.cnf -e {engine}"))
            .prints("1000+\n");
    }
}

#[test]
fn count_is_over_the_shown_variables() {
    let dir = Dir::new();
    dir.run("sudolab cnf make queens 6 --amo sequential -o queens.cnf")
        .exits(0);
    dir.run("sudolab cnf count queens.cnf")
        .exits(0)
        .prints("4\n");
    dir.run("sudolab cnf count queens.cnf --limit 3")
        .prints("3+\n");
    // No solution has a queen in a corner, and each has another square of the first row.
    dir.run("sudolab cnf count queens.cnf --show 1,6")
        .prints("1\n");
    dir.run("sudolab cnf count queens.cnf --show 1-6")
        .prints("4\n");
    let with_auxiliaries = dir.run("grep -v show queens.cnf | sudolab cnf count --limit 5");
    with_auxiliaries.prints("5+\n");

    run("sudolab cnf make pigeonhole 3 | sudolab cnf count")
        .exits(0)
        .prints("0\n");
    run("sudolab cnf make pigeonhole 30 | sudolab cnf count --max-steps 9")
        .exits(3)
        .prints("gave-up\n");
    dir.run("sudolab cnf count queens.cnf --show ''").exits(2);
    feed("sudolab cnf count", "p cnf 4 1\n1 3 0\n")
        .prints("12\n")
        .complains("2,4");
}

#[test]
fn make_colours_a_graph_and_refuses_what_is_too_large() {
    let triangle = "p edge 3 3\ne 1 2\ne 2 3\ne 3 1\n";
    feed(
        "sudolab cnf make colouring 3 - | sudolab cnf count",
        triangle,
    )
    .prints("6\n");
    feed(
        "sudolab cnf make --amo ladder coloring 2 | sudolab cnf solve",
        triangle,
    )
    .exits(20);
    feed("sudolab cnf make colouring 3", "p edge 3 1\ne 1 x\n")
        .exits(2)
        .complains("<stdin>:2:5");
    for family in ["queens 0", "queens 100000", "pigeonhole 99999999999"] {
        run(&format!("sudolab cnf make {family}"))
            .exits(2)
            .prints("");
    }
}

#[test]
fn a_proof_never_replaces_its_formula() {
    let dir = Dir::new();
    dir.write("f.cnf", ONE_MODEL);
    for command in ["f.cnf --proof ./f.cnf", "--proof f.cnf < f.cnf"] {
        dir.run(&format!("sudolab cnf solve {command}")).exits(2);
        assert_eq!(dir.read("f.cnf"), ONE_MODEL);
    }
}

/// Clauses as DIMACS numbers.
type Clauses = Vec<Vec<i32>>;

fn dimacs(clauses: &Clauses) -> String {
    let highest = clauses.iter().flatten().map(|lit| lit.abs()).max();
    let mut text = format!("p cnf {} {}\n", highest.unwrap_or(0), clauses.len());
    for clause in clauses {
        for lit in clause {
            write!(text, "{lit} ").unwrap();
        }
        text += "0\n";
    }
    text
}

fn with_random_sign(random: &mut ChaCha8Rng, var: i32) -> i32 {
    if random.random() { var } else { -var }
}

/// Random clauses at about the density where half of such formulas are satisfiable. A literal may
/// come twice in a clause, or with its negation, and the numbers may have gaps.
fn random_formula(random: &mut ChaCha8Rng) -> Clauses {
    let (length, vars, count) =
        [(2, 300, 330), (3, 30, 135), (3, 70, 305), (4, 25, 265)][random.random_range(0..4)];
    let spacing = [1, 1, 37][random.random_range(0..3)];
    let mut lit = || {
        let var = spacing * random.random_range(1..=vars);
        with_random_sign(random, var)
    };
    let mut clause = || Vec::from_iter((0..length).map(|_| lit()));
    (0..count).map(|_| clause()).collect()
}

/// Equations a ⊕ b ⊕ c = 0 or 1, which are easy for algebra and hard for resolution.
fn parity_formula(random: &mut ChaCha8Rng) -> Clauses {
    const VARS: i32 = 24;
    let mut clauses = Clauses::new();
    for _ in 0..VARS - 1 {
        let [a, b, c] = [(); 3].map(|()| random.random_range(1..=VARS));
        let c = with_random_sign(random, c);
        clauses.extend([[a, b, c], [a, -b, -c], [-a, b, -c], [-a, -b, c]].map(Vec::from));
    }
    clauses
}

/// The numbers on a solver's `v` lines.
fn values_in(output: &str) -> Vec<i32> {
    let values = output.lines().filter_map(|line| line.strip_prefix("v "));
    let numbers = values.flat_map(str::split_whitespace);
    numbers.map(|number| number.parse().unwrap()).collect()
}

/// Holds every engine's verdict on `f.cnf` to CaDiCaL's, which it returns as an exit code. `rate`
/// checks each proof, and CaDiCaL checks each model.
fn assert_agrees_with_cadical(dir: &Dir, engines: &[&str]) -> i32 {
    let expected = dir.run("cadical -q f.cnf").code;
    for engine in engines {
        let solved = dir
            .run(&format!(
                "sudolab cnf solve f.cnf -e {engine} --proof f.drat"
            ))
            .exits(expected);
        if expected == 20 {
            dir.run("rate f.cnf f.drat").exits(0).mentions("s VERIFIED");
        } else {
            let lits = values_in(&solved.out).into_iter().filter(|&lit| lit != 0);
            let units: String = lits.map(|lit| format!("{lit} 0\n")).collect();
            dir.write("with-model.cnf", dir.read("f.cnf") + &units);
            dir.run("cadical -q -f with-model.cnf").exits(10);
            let header = format!("p cnf {} ", units.lines().count());
            assert!(
                dir.read("f.cnf").contains(&header),
                "a variable has no value"
            );
        }
    }
    expected
}

#[test]
#[ignore = "needs cadical and rate"]
fn verdicts_on_random_formulas_are_cadicals_and_come_with_evidence() {
    let dir = Dir::new();
    for make in [random_formula, parity_formula] {
        let mut verdicts = Vec::new();
        for seed in 0..40 {
            dir.write("f.cnf", dimacs(&make(&mut ChaCha8Rng::seed_from_u64(seed))));
            verdicts.push(assert_agrees_with_cadical(&dir, &ENGINES));
        }
        assert!(
            verdicts.contains(&10) && verdicts.contains(&20),
            "{verdicts:?}"
        );
    }
}

#[test]
#[ignore = "needs cadical and rate"]
fn verdicts_on_crafted_formulas_are_cadicals_and_come_with_evidence() {
    let dir = Dir::new();
    for text in [
        "p cnf 0 0\n",
        "p cnf 0 1\n0\n",
        "p cnf 1 2\n1 0\n-1 0\n",
        "p cnf 2 3\n1 1 1 0\n-1 2 2 0\n-2 -1 -2 0\n",
        "p cnf 2 2\n1 -1 0\n2 -2 2 0\n",
    ] {
        dir.write("f.cnf", text);
        assert_agrees_with_cadical(&dir, &ENGINES);
    }

    // Grötzsch's graph has no triangle, yet needs four colours. Mycielski's construction makes it
    // from a pentagon, with a twin for each vertex and one more vertex that joins the twins.
    let mut graph = String::new();
    for v in 1..=5 {
        let next = v % 5 + 1;
        for (a, b) in [(v, next), (v + 5, next), (v, next + 5), (v + 5, 11)] {
            writeln!(graph, "e {a} {b}").unwrap();
        }
    }
    dir.write("graph.col", graph);
    for scheme in ["pairwise", "sequential", "binary", "commander"] {
        for (family, verdict) in [
            ("queens 3", 20),
            ("queens 9", 10),
            ("pigeonhole 5", 20),
            ("colouring 3 graph.col", 20),
            ("colouring 4 graph.col", 10),
        ] {
            dir.run(&format!(
                "sudolab cnf make {family} --amo {scheme} -o f.cnf"
            ));
            assert_eq!(assert_agrees_with_cadical(&dir, &ENGINES), verdict);
        }
    }
}

#[test]
#[ignore = "needs cadical and rate"]
fn a_long_proof_is_verified_with_its_deletions() {
    let dir = Dir::new();
    dir.run("sudolab cnf make pigeonhole 8 -o f.cnf");
    for engine in ["cdcl", "varisat"] {
        assert_agrees_with_cadical(&dir, &[engine]);
        assert!(dir.read("f.drat").contains("\nd "), "{engine}");
    }
    // The checker can fail.
    dir.write("f.drat", "0\n").run("rate f.cnf f.drat").exits(1);
}
