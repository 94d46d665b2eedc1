//! `compare` on formulas, and the judge of a SAT solver of one's own.

use crate::harness::*;

const MINE: &str = "-e 'mine=sat:backend=sh,args=solver'";

/// A directory with one satisfiable formula, one that is not, and a script `solver`.
fn with_solver(script: &str) -> Dir {
    let dir = Dir::new();
    dir.write("sat.cnf", "p cnf 4 4\n1 2 3 0\n-1 4 0\n-2 -4 0\n-3 2 0\n")
        .write("unsat.cnf", "p cnf 2 3\n1 2 0\n-1 0\n-2 0\n")
        .write("solver", script);
    dir
}

/// The value of a key in each record of a run.
fn column(dir: &Dir, run: &str, key: &str) -> Vec<String> {
    let text = dir.read(&format!("{run}/results.jsonl"));
    let value = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()[key].to_string();
    text.lines().skip(1).map(value).collect()
}

#[test]
fn files_and_folders_of_formulas_go_to_the_built_in_solvers() {
    let dir = with_solver("");
    dir.run("mkdir uf; sudolab cnf make queens 5 > uf/queens.cnf")
        .exits(0);
    dir.write("uf/satlib.cnf", "c\np cnf 9  1 \n 1 -2 0\n%\n0\n")
        .write("uf/unit.cnf", "p cnf 9 1\n9 0\n");
    let run = dir
        .run("sudolab compare sat.cnf unsat.cnf uf --full --out r")
        .exits(0)
        .mentions("Of the 5 formulas, 4 are satisfiable and 1 is unsatisfiable.")
        .mentions("varisat");
    assert!(!run.out.contains("puzzle"), "{}", run.out);
    assert_eq!(column(&dir, "r", "side"), ["0"; 15]);
    let page = dir.read("r/report.html");
    let (text, _script) = page.split_once("<script").unwrap();
    let (_style, text) = text.split_once("</style>").unwrap();
    assert!(text.contains("The hardest formulas") && !text.contains("puzzle"));
}

#[test]
fn a_file_that_states_a_puzzle_is_one_unless_something_says_otherwise() {
    let dir = with_solver("");
    dir.write("givens.cnf", "p cnf 999 2\n168 0\n956 0\n");
    dir.run("sudolab encode @small-easy -o own.cnf").exits(0);
    for file in ["own.cnf", "givens.cnf"] {
        dir.run(&format!("sudolab compare {file} -e cdcl"))
            .exits(0)
            .mentions("1 puzzle")
            .complains("--formulas takes it as a formula");
        dir.run(&format!("sudolab compare {file} -e cdcl --formulas"))
            .mentions("1 formula");
        dir.run(&format!("sudolab compare {file} sat.cnf -e cdcl"))
            .mentions("2 formulas");
    }
    dir.run("sudolab cnf make queens 6 | sudolab compare - -e cdcl")
        .mentions("The formula is satisfiable.");
    dir.feed("sudolab compare - -e cdcl", PUZZLE)
        .mentions("1 puzzle");
    dir.write("bad.cnf", "p cnf 2 1\n1 x 0\n");
    dir.run("sudolab compare bad.cnf sat.cnf -e cdcl")
        .exits(2)
        .complains("bad.cnf:2:3")
        .mentions("1 formula");
}

#[test]
fn an_engine_for_puzzles_cannot_take_a_formula() {
    let dir = with_solver("");
    dir.run("sudolab compare sat.cnf -e mrv")
        .exits(2)
        .complains("cannot take a formula");
    dir.run("sudolab compare sat.cnf @wikipedia -e mrv -e cdcl -e sat:reduce=singles -e cmd:true")
        .mentions("mrv could not take sat.cnf")
        .mentions("reduce says how to encode a puzzle")
        .mentions("sat:backend=PROGRAM");
}

#[test]
fn shards_shuffles_seeds_and_uniqueness_work_on_formulas() {
    let dir = with_solver("");
    dir.write("one.cnf", "p cnf 2 2\n1 0\n-1 -2 0\n")
        .write("free.cnf", "p cnf 3 2\n1 0\n-1 -2 0\n")
        .write("shown.cnf", "c p show 1 0\np cnf 3 2\n1 0\n-2 3 0\n");
    let compare = "sudolab compare unsat.cnf one.cnf free.cnf shown.cnf sat.cnf \
                   --mode unique --shuffles 2 --seeds 2 --repeats 1";
    dir.run(&format!(
        "{compare} --shard 1/2 --out a && {compare} --shard 2/2 --out b && \
         sed '6,$d' a/results.jsonl > cut && mv cut a/results.jsonl && \
         {compare} --shard 1/2 --out a --resume && sudolab report a b --out r"
    ))
    .exits(0);
    let expected = ["0", "1", "2", "1", "2"].map(|count| [count; 18]);
    assert_eq!(column(&dir, "r", "solutions"), expected.concat());
    dir.write("one.cnf", "p cnf 2 2\n1 0\n-1 2 0\n");
    dir.run(&format!("{compare} --shard 1/2 --out a --resume"))
        .exits(2)
        .complains("other formulas");
}

#[test]
fn the_files_go_where_the_arguments_say() {
    let dir = with_solver(
        "cp \"${2#--in=}\" seen; sudolab cnf solve seen > \"${1#--out=}\"; echo 7 steps",
    );
    dir.write("odd.cnf", "c hello\np cnf 1 9\n70\n-5 0 5 0\n%\n0\n");
    let engine = "-e 'sat:backend=sh,args=solver --out={output} --in={input}'";
    dir.run(&format!("sudolab compare unsat.cnf odd.cnf {engine}"))
        .exits(0)
        .mentions("is right and in time on all 2 formulas");
    assert_eq!(dir.read("seen"), "p cnf 70 2\n70 -5 0\n5 0\n");
}

#[test]
fn an_empty_output_file_is_no_verdict() {
    let engine = "-e 'sat:backend=sh,args=solver {input} {output}'";
    for (script, code, text) in [
        (": > $2", 1, "its output file is empty"),
        ("true", 1, "it wrote no output file"),
        ("echo UNSAT > $2; exit 1", 1, "exit code is not 0, 10 or 20"),
        (": > $2; exit 20", 0, "is right"),
        (": > $2; echo false", 0, "is right"),
    ] {
        with_solver(script)
            .run(&format!("sudolab compare unsat.cnf {engine}"))
            .exits(code)
            .mentions(text);
    }
}

#[test]
fn a_solver_can_have_a_puzzle_in_rcd_numbers() {
    let dir = with_solver("cp $1 seen; sudolab cnf solve $1");
    let engine = "sat:backend=sh,args=solver,numbering=rcd";
    dir.run(&format!("sudolab solve @wikipedia --to line -e {engine}"))
        .prints(&format!("{SOLUTION}\n"));
    let export = dir.run("sudolab encode @wikipedia --numbering rcd | grep -v ^c");
    assert_eq!(dir.read("seen"), export.out);
    dir.run(&format!(
        "sudolab count @small-several -e {engine},amo=sequential"
    ))
    .prints("2\n");
    for (engine, fault) in [
        ("cdcl:numbering=rcd", "for an outside solver"),
        ("sat:backend=sh,numbering=rcd,reduce=givens", "no reduce"),
        ("sat:backend=sh,numbering=digit-major", "dense or rcd"),
    ] {
        dir.run(&format!("sudolab solve @wikipedia -e {engine}"))
            .exits(2)
            .complains(fault);
    }
}

#[test]
fn each_fault_gets_its_smallest_formula() {
    let on_two_negatives = "grep -q -e '-.* -' $1 &&";
    for (script, fault, text, smallest) in [
        (
            "echo SAT; echo 1 2 3 4 0".to_string(),
            "wrong-model",
            "makes the clause \"-1 0\" false",
            "p cnf 1 1\n-1 0\n",
        ),
        (
            format!("{on_two_negatives} echo UNSAT || sudolab cnf solve $1"),
            "false-unsatisfiable",
            "The right answer is satisfiable",
            "p cnf 2 1\n-1 -2 0\n",
        ),
        (
            // It has another crash, on unit clauses, into which the first must not be shrunk.
            format!(
                "{on_two_negatives} echo IndexError $$ $1 >&2 && exit 1\n\
                 grep -q '^-*[0-9]* 0' $1 && echo KeyError >&2 && exit 1; sudolab cnf solve $1"
            ),
            "crash",
            "IndexError",
            "p cnf 2 1\n-1 -2 0\n",
        ),
        (
            format!("{on_two_negatives} while :; do :; done; echo SAT 0"),
            "time-out",
            "it loops for ever",
            "p cnf 2 1\n-1 -2 0\n",
        ),
    ] {
        let dir = with_solver(&script);
        dir.run(&format!(
            "sudolab compare sat.cnf {MINE} --timeout 300ms --shrink-time 1h --out r"
        ))
        .mentions("mine fails on 1 of 1 formula.")
        .mentions("It is minimal")
        .mentions(text)
        .mentions(smallest);
        assert_eq!(dir.read(&format!("r/engine-1-{fault}.cnf")), smallest);
        assert!(dir.read("r/report.html").contains(smallest.trim_end()));
    }
}

#[test]
fn a_puzzles_formula_is_shrunk_too() {
    with_solver("grep -q -e '-444' $1 && echo UNSAT || echo SAT 0")
        .run(&format!(
            "sudolab compare @small-easy {MINE},numbering=rcd --shrink-time 1h"
        ))
        .exits(1)
        .mentions("fails on 1 of 1 puzzle")
        .mentions("p cnf 444 1\n-444 0");
}

#[test]
fn a_slow_solver_is_not_said_to_loop() {
    // It times out in the comparison and under the short limit, but ends when given the long one.
    let script = "grep -q -e - $1 && echo >> runs && test $(wc -l < runs) -le 2 &&
        while :; do :; done; sudolab cnf solve $1";
    with_solver(script)
        .run(&format!("sudolab compare sat.cnf {MINE} --shrink-time 0s"))
        .mentions("It seems only slow.");
}

#[test]
fn a_failure_on_the_second_model_is_shrunk() {
    with_solver("test $(wc -l < $1) -gt 5 && echo UNSAT || sudolab cnf solve $1")
        .run(&format!(
            "sudolab compare sat.cnf {MINE} --mode unique --shrink-time 0s"
        ))
        .exits(1)
        .mentions("on sat.cnf, with 5 clauses.")
        .mentions("It may not be minimal");
}

#[test]
fn a_failure_that_does_not_come_again_is_said_to_be_so() {
    with_solver("test -e ran && exec sudolab cnf solve $1; touch ran; echo UNSAT")
        .run(&format!("sudolab compare sat.cnf {MINE} --repeats 2"))
        .exits(1)
        .mentions("Given the formula again, it did not");
}

#[test]
fn an_unsatisfiable_that_cannot_be_confirmed_says_so() {
    let dir = with_solver("echo UNSAT");
    dir.run(&format!(
        "sudolab cnf make pigeonhole 14 > hard.cnf; \
         sudolab compare hard.cnf unsat.cnf {MINE} --out r"
    ))
    .exits(0)
    .mentions("1 is unsatisfiable and 1 is undecided")
    .mentions("mine says that there is no model,")
    .mentions("on 1 its answer could not be confirmed");
    let notes = column(&dir, "r", "note");
    assert!(notes[0].contains("unchecked") && notes[1] == "null");
}

#[test]
fn the_built_in_formulas_pass_a_right_solver() {
    with_solver("sudolab cnf solve $1")
        .run(&format!("sudolab compare @judge-cnf {MINE} --repeats 1"))
        .exits(0)
        .mentions("mine is right and in time on all 32 formulas.");
}

#[test]
fn a_folder_of_formulas_comes_before_a_built_in_name() {
    let dir = with_solver("");
    dir.run("mkdir small judge-cnf").exits(0);
    let compare = |name| {
        dir.run(&format!("sudolab compare {name} -e cdcl --repeats 1"))
            .exits(0)
    };
    compare("small").mentions("4 puzzles");
    compare("judge-cnf").mentions("32 formulas");
    dir.run("cp sat.cnf small; cp sat.cnf judge-cnf").exits(0);
    compare("small").mentions("1 formula");
    compare("judge-cnf").mentions("1 formula");
    compare("@small").mentions("4 puzzles");
}

#[test]
fn what_cannot_be_meant_is_refused() {
    let dir = with_solver("");
    dir.write("empty.cnf", "")
        .write("units.cnf", "p cnf 9 2\n1 0\n5 0\n");
    for (arguments, fault) in [
        ("empty.cnf sat.cnf", "found no clause"),
        ("sat.cnf --rules diagonal", "--rules is for puzzles"),
        (
            "sat.cnf -e 'sat:backend=sh,args={in}'",
            "did you mean {input}?",
        ),
    ] {
        dir.run(&format!("sudolab compare {arguments}"))
            .exits(2)
            .complains(fault);
    }
    dir.run("sudolab compare units.cnf -e cdcl")
        .mentions("The formula is satisfiable.");
}

#[test]
fn a_false_unsatisfiable_shows_the_formula_to_be_satisfiable() {
    let dir = with_solver("echo UNSAT");
    dir.run(&format!(
        "sudolab compare sat.cnf {MINE} --shrink-time 0s --out r"
    ))
    .exits(1)
    .mentions("The formula is satisfiable.")
    .mentions("limit 2.00 s")
    .mentions("It printed \"UNSAT\".");
    assert_eq!(column(&dir, "r", "fault"), ["\"false-unsatisfiable\""]);
}

#[test]
fn a_reply_that_is_no_plain_answer_has_its_cause_named() {
    for (script, code, text) in [
        ("echo UNSAT; echo 1 > $2", 1, "contradicts its output file"),
        (
            "echo SAT; echo UNSAT > $2",
            1,
            "contradicts its output file",
        ),
        ("echo False; sudolab cnf solve $1 > $2", 0, "is right"),
        ("echo s UNKNOWN", 0, "It answered UNKNOWN on 1."),
        ("echo SAT", 1, "but no model (exit"),
        ("echo c glucose 4; echo SAT", 1, "only with -model"),
        ("echo SAT 17", 1, "It gives the empty model"),
        (
            "echo SAT 0",
            1,
            "mine is wrong on sat.cnf: its model breaks",
        ),
    ] {
        let engine = "-e 'mine=sat:backend=sh,args=solver {input} {output}'";
        with_solver(script)
            .run(&format!(
                "sudolab compare sat.cnf {engine} --shrink-time 0s"
            ))
            .exits(code)
            .mentions(text);
    }
}

#[test]
fn a_solver_that_starts_slowly_is_given_every_formula_and_called_slow() {
    let limits = "--clock wall --timeout 100ms";
    with_solver("sleep 0.3; sudolab cnf solve $1")
        .run(&format!(
            "sudolab compare sat.cnf unsat.cnf {MINE} {limits}"
        ))
        .mentions("fails on 2 of 2 formulas")
        .mentions("It seems only slow.\nEven on the formula \"1 0\" it needs");
}

#[test]
fn a_solver_that_always_hangs_is_not_waited_for_again() {
    let dir = with_solver("echo >> runs; exec sleep 100");
    dir.run(&format!(
        "sudolab compare @judge-cnf {MINE} --clock wall --timeout 100ms"
    ))
    .exits(0)
    .mentions("it was not given 31 more")
    .mentions("it loops for ever");
    assert!(dir.read("runs").len() <= 3);
}

#[test]
fn an_interrupt_while_shrinking_keeps_the_diagnosis() {
    // It has two faults, and sends the signal when it first gets a part of sat.cnf.
    let script = "grep -q 'p cnf [34] [123]' $1 && kill -INT $PPID && exec sleep 100
        grep -q 'p cnf 2' $1 && exit 1; echo UNSAT";
    with_solver(script)
        .run(&format!(
            "sudolab compare sat.cnf unsat.cnf {MINE} --timeout 1m"
        ))
        .exits(130)
        .mentions("wrongly says \"unsatisfiable\" on sat.cnf");
}

#[test]
fn only_a_puzzles_card_is_said_to_have_a_text() {
    let dir = with_solver("");
    dir.run("sudolab compare sat.cnf @wikipedia -e cdcl --out r")
        .exits(0);
    assert!(dir.read("r/report.html").contains("To run a puzzle again"));
    dir.run("sudolab compare sat.cnf -e cdcl --out s").exits(0);
    assert!(!dir.read("s/report.html").contains("save its text"));
}

/// A student's DPLL, which forgets to try "false" if its first argument says so.
const DPLL: &str = r#"
import sys
if sys.argv[1] != "shallow": sys.setrecursionlimit(5000)
def solve(clauses):
    if not clauses: return []
    shortest = min(clauses, key=len)
    if not shortest: return None
    tries = [shortest[0]] if len(shortest) == 1 else [abs(shortest[0]), -abs(shortest[0])]
    for lit in tries[:1] if sys.argv[1] == "forgets" else tries:
        rest = solve([[l for l in c if l != -lit] for c in clauses if lit not in c])
        if rest is not None: return [lit] + rest
model = solve([[int(w) for w in line.split()[:-1]] for line in open(sys.argv[2]) if line[0] != "p"])
print(model is not None, model or "", file=open(sys.argv[3], "w"))
"#;

#[test]
#[ignore = "needs python3"]
fn a_students_dpll_in_python_is_judged() {
    let dir = with_solver(DPLL);
    let compare = |mood, shrink_time| {
        dir.run(&format!(
            "sudolab compare @judge-cnf --shrink-time {shrink_time} \
             -e 'sat:backend=python3,args=solver {mood} {{input}} {{output}}'"
        ))
    };
    compare("right", "0s")
        .exits(0)
        .mentions("is right and in time");
    compare("shallow", "0s").exits(1).mentions("RecursionError");
    compare("forgets", "1h")
        .exits(1)
        .mentions("wrongly says \"unsatisfiable\"")
        .mentions("has 2 clauses on 2 variables. It is minimal");
}
