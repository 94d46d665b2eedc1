//! What a script relies on: exit codes, limits and signals, and its own text staying text.

use std::time::Duration;

use crate::harness::*;

fn empty(side: usize) -> String {
    ("0 ".repeat(side) + "\n").repeat(side)
}

fn wait_until(is_so: impl Fn() -> bool) {
    assert!((0..6000).any(|_| is_so() || {
        std::thread::sleep(Duration::from_millis(10));
        false
    }));
}

/// What the command left in the directory whose name holds `sudolab-`.
fn temporary_files(dir: &Dir) -> usize {
    let names = dir
        .path("")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    names
        .filter(|name| name.to_string_lossy().contains("sudolab-"))
        .count()
}

#[test]
fn a_closed_pipe_does_not_improve_the_exit_code() {
    let dir = Dir::new();
    dir.write(
        "late",
        format!("{PUZZLE}\n").repeat(1000) + &PUZZLE.replacen('.', "5", 1),
    );
    dir.run("sudolab encode --rules-only --size 4 -o 4.cnf; echo UNSAT > unsat")
        .exits(0);
    for (command, code) in [
        ("solve @norvig-impossible", 1),
        ("solve --all @norvig-impossible", 1),
        ("solve late", 1),
        ("check late", 1),
        ("audit 4.cnf --rules diagonal", 1),
        ("decode unsat", 1),
        ("learn 4 --answer 1", 1),
        ("count @hard --max-steps 0", 3),
        ("convert @wikipedia --rules diagonal --to line", 2),
        ("solve @easy", 0),
        ("generate -n 1000000000", 0),
    ] {
        let mut child = dir.spawn(&format!("read go; exec sudolab {command}"));
        drop(child.stdout.take());
        let found = finish(child);
        assert!(
            found.code == code && !found.err.contains("pipe"),
            "{command}: {found:?}"
        );
    }
    run(&format!("yes {PUZZLE} | sudolab solve | head -1")).prints(&format!("{SOLUTION}\n"));
}

#[test]
fn a_signal_ends_children_and_removes_their_files() {
    for name in ["INT", "TERM", "HUP", "QUIT", "USR1", "ALRM"] {
        for command in [
            "solve @wikipedia -e sat:backend=./slow",
            "compare @wikipedia -e cmd:./slow --timeout 1h",
        ] {
            let dir = Dir::new();
            dir.write(
                "slow",
                "#!/bin/sh\nsleep 600 &\necho $! > new; mv new pid; wait\n",
            );
            let child = dir.spawn(&format!(
                "chmod +x slow; ulimit -c 0; TMPDIR=$PWD exec env --default-signal sudolab {command}"
            ));
            wait_until(|| dir.path("pid").exists());
            signal(&child, name);
            assert_ne!(finish(child).code, 0, "{name} {command}");
            // An orphan may stay a zombie, where nothing collects it.
            wait_until(|| {
                !dir.run("grep State /proc/$(cat pid)/status")
                    .out
                    .contains("sleeping")
            });
            assert_eq!(temporary_files(&dir), 0, "{name} {command}");
        }
    }
}

#[test]
fn nohup_is_respected() {
    let dir = Dir::new();
    let child = dir.spawn("exec nohup sudolab generate --seed 1 -n 1000000000 > out");
    wait_until(|| dir.path("out").metadata().is_ok_and(|file| file.len() > 0));
    signal(&child, "HUP");
    let length = dir.read("out").len();
    wait_until(|| dir.read("out").len() > length + 8200);
    signal(&child, "TERM");
    finish(child);
}

#[test]
fn an_unfinished_file_is_removed() {
    let command = "exec sudolab encode --rules-only --size 64 --annotate -o big.cnf";
    for name in ["INT", "TERM"] {
        let dir = Dir::new();
        let child = dir.spawn(command);
        wait_until(|| temporary_files(&dir) == 1);
        signal(&child, name);
        finish(child);
        assert_eq!(dir.path("").read_dir().unwrap().count(), 0);
    }
    let dir = Dir::new();
    dir.run(&format!("{command} --timeout 300ms"))
        .exits(3)
        .complains("time ran out");
    assert_eq!(dir.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn sigterm_is_obeyed_while_the_pipe_is_full() {
    let dir = Dir::new();
    dir.write("many", format!("{PUZZLE}\n").repeat(20_000));
    let mut child = dir.spawn("exec sudolab solve many");
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn auto_solves_what_backtracking_does() {
    feed("sudolab solve --size 100 --box none", empty(100)).exits(0);
    assert!(
        !feed("sudolab solve --size 64 --box none --stats", empty(64))
            .exits(0)
            .err
            .contains("clauses")
    );
    // The formula is refused, so backtracking goes on until the steps run out.
    let hard = "sudolab generate --seed 1 --size 25 --fill 45 --to grid | sudolab solve";
    run(&format!("{hard} --max-clauses 10 --max-steps 100"))
        .exits(3)
        .prints("gave-up\n");
}

#[test]
fn time_limits_keep_what_is_finished() {
    let some = run("sudolab generate --seed 1 -n 1000000000 --timeout 1s")
        .exits(3)
        .complains("time ran out");
    let count = some.out.lines().count();
    run(&format!("sudolab generate --seed 1 -n {count}")).prints(&some.out);
    run("sudolab generate --size 16 --rules anti-knight --seed 1 --timeout 200ms")
        .exits(3)
        .prints("");
    run("sudolab propagate @easy --timeout 0s")
        .exits(3)
        .complains("@easy:");
    feed("sudolab solve -e dlx --timeout 1ms", empty(170)).exits(3);
}

#[test]
fn audit_does_not_take_one_long_clause_for_a_large_grid() {
    run("(echo p cnf 70 1; echo $(seq 70) 0) | sudolab audit - --timeout 10s")
        .exits(1)
        .mentions("too-");
    run("echo $(seq 70) 0 | sudolab audit - --size 70")
        .exits(2)
        .complains("up to 64");
}

#[test]
fn a_time_is_read_or_refused() {
    for time in [
        "18446744073709551615s 1000ms",
        "9223372036854775807s9223372036854775808s 1000ms",
        "",
        "s",
        "-1",
    ] {
        run(&format!("sudolab solve @wikipedia --timeout='{time}'")).exits(2);
    }
    for time in [
        "90",
        "1.5s",
        "1m 30s",
        "1m30",
        "2 min",
        "18446744073709551615s",
    ] {
        run(&format!("sudolab solve @wikipedia --timeout='{time}'")).exits(0);
    }
}

#[test]
fn control_characters_are_shown_escaped() {
    let dir = Dir::new();
    dir.write(
        "key.toml",
        format!("givens = \"{PUZZLE}\"\n\"\\u001b[31m\" = 1\n"),
    );
    for command in [
        "solve '\x1b[31mx'",
        "solve @wikipedia -e 'sat:backend=./\x1b[31mx'",
        "solve key.toml # 31m",
        "solve --to '\x07\x1b]0;x'",
        "solve '--\u{9b}31m'",
        "encode @wikipedia -o 'no/\x1b[31m'",
        "prove @wikipedia --out-dir '\x1b[31m'",
        "report 'a\rb' --out c",
    ] {
        let found = dir.run(&format!("sudolab {command}"));
        let text = found.out + &found.err;
        assert!(
            text.contains("31m") == command.contains("31m")
                && !text.replace('\n', "").contains(char::is_control),
            "{text:?}"
        );
    }
}

#[test]
fn no_cell_of_the_results_starts_a_formula() {
    let dir = Dir::new();
    dir.write("a;=1+1,@b; -c", PUZZLE)
        .run("sudolab compare a* -e mrv --out c")
        .exits(0);
    let cells = dir.read("c/results.csv");
    assert!(cells.contains("a;'=1+1,'@b;' -c"), "{cells}");
}

#[test]
fn results_that_disagree_are_bad_input() {
    run("sudolab compare @wikipedia -e mrv -e dlx --out a > /dev/null; sed '3s/solved/unsolvable/' a/results.jsonl > b; sudolab report b --out c")
        .exits(2)
        .complains("line 2 and line 3: the engines disagree");
}

#[test]
fn every_engine_that_runs_out_of_time_shows_the_limit() {
    let dir = Dir::new();
    dir.write("p", empty(36))
        .run("sudolab compare p --size 36 -e sat:encoding=minimal -e naive --timeout 20ms --out d")
        .exits(0);
    assert_eq!(
        dir.read("d/results.jsonl")
            .matches("\"seconds\":0.02,")
            .count(),
        2,
        "{}",
        dir.read("d/results.jsonl")
    );
}
