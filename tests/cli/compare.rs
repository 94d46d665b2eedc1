//! `compare` and `report`. No test here depends on how fast anything ran.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::harness::*;

const QUICK: &str = "sudolab compare @medium -e mrv -e sat:reduce=singles --repeats 1 --timeout 100s";

fn records(dir: &Dir, name: &str) -> Vec<Value> {
    dir.read(&format!("{name}/results.jsonl"))
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Checks that there are this many records, no two for the same run.
#[track_caller]
fn assert_whole(dir: &Dir, name: &str, expected: usize) {
    let records = records(dir, name);
    let runs: BTreeSet<String> = records
        .iter()
        .map(|record| format!("{} {} {}", record["index"], record["shuffle"], record["engine"]))
        .collect();
    assert_eq!(
        [records.len(), runs.len(), dir.read(&format!("{name}/results.csv")).lines().count() - 1],
        [expected; 3]
    );
}

#[test]
fn records_keep_apart_what_engines_have() {
    let dir = Dir::new();
    dir.write("mixed", format!("{PUZZLE}\n{:.<81}\n1...............\n", 11));
    let command = "sudolab compare mixed @inkala-2012 -e singles -e fast -e sat --mode unique --shuffles 1 --timeout 100s --out out";
    dir.run(command)
        .exits(0)
        .mentions("PAR-2")
        .mentions("encode")
        .mentions("Luck")
        .mentions("fast could not take mixed:3");
    let records = records(&dir, "out");
    let of = |engine: &str, key: &str| {
        let originals = records.iter().filter(|record| record["engine"] == engine && record["shuffle"] == 0);
        originals.map(|record| record[key].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(of("singles", "status"), "solved unsolvable gave-up gave-up");
    assert_eq!(of("fast", "status"), "solved unsolvable unsupported solved");
    assert_eq!(of("sat", "solutions"), "1 0 2 1");
    assert_eq!([of("sat", "guesses"), of("fast", "conflicts")], ["null null null null"; 2]);
    assert_eq!(of("sat", "conflicts").matches("null").count(), 1, "only clashing givens go without a search");
    assert!(records[0]["grid"]["puzzle"] == PUZZLE && records[3]["grid"]["puzzle"] != PUZZLE);
    dir.run("ls out").prints("cactus.svg\nphases.svg\nreport.html\nresults.csv\nresults.jsonl\nscatter-3-against-1.svg\nscatter-3-against-2.svg\n");
    dir.run(command).exits(2).complains("will not be overwritten");
}

#[test]
fn a_sweep_is_generated_and_plotted() {
    let dir = Dir::new();
    dir.run("sudolab compare -e dlx -e sat --sweep-size 4,6 --sweep-fill 25..75:25 --sweep-count 2 --timeout 100s --out out").exits(0).mentions("12 puzzles");
    assert!(records(&dir, "out").iter().all(|record| record["status"] == "solved"));
    dir.run("cd out; ls sweep*").prints("sweep-fill-4.svg\nsweep-fill-6.svg\nsweep-size.svg\n");
}

#[test]
fn a_run_cut_at_any_byte_resumes_whole() {
    let dir = Dir::new();
    dir.run(&format!("{QUICK} --out whole")).exits(0);
    let text = dir.read("whole/results.jsonl");
    let line_end = |line| text.match_indices('\n').nth(line).unwrap().0;
    for length in [0, 40, line_end(0), line_end(3), line_end(3) + 1, line_end(4) + 30, text.len()] {
        dir.run("rm -rf cut; mkdir cut").exits(0);
        dir.write("cut/results.jsonl", &text[..length]).run(&format!("{QUICK} --out cut --resume")).exits(0);
        assert_whole(&dir, "cut", 60);
    }
    dir.run(&format!("{QUICK} --out cut --resume --seed 2")).exits(2).complains("seed is 1 against 2");
    dir.run(&format!("{QUICK} @easy --out cut --resume")).exits(2).complains("the inputs differ");
    assert_whole(&dir, "cut", 60);
}

#[test]
fn a_killed_run_resumes_whole() {
    let dir = Dir::new();
    // The program stalls on its fourth call, so the run is sure to be under way when it is killed.
    dir.write(
        "solver",
        "echo >> calls; test $(wc -l < calls) = 4 && { touch stalled; sleep 5; }; exec sudolab solve",
    );
    let command = "sudolab compare @classics -e fast -e 'cmd:sh solver' --repeats 1 --timeout 100s --out out";
    let child = dir.spawn(&format!("exec {command} >log 2>&1"));
    dir.run("for i in $(seq 600); do test -e stalled && exit; sleep 0.05; done; false").exits(0);
    dir.run(&format!("{command} --resume")).exits(2).complains("another run");
    signal(&child, "KILL");
    finish(child);
    assert_eq!(records(&dir, "out").len(), 2);
    dir.run(&format!("{command} --resume")).exits(0).mentions("right and in time on all 5");
    assert_whole(&dir, "out", 10);
}

#[test]
fn merging_notices_what_is_wrong() {
    let dir = Dir::new();
    dir.run(&format!(
        "for i in 1 2 3; do {QUICK} --shard $i/3 --out s$i; done; {QUICK} --shard 3/3 --seed 9 --out other"
    ))
    .exits(0);
    dir.run("sudolab report s1 s3 --out m").exits(2).complains("shard 2/3 is missing");
    dir.run("sudolab report s1 s2 s3 s2 --out m").exits(2).complains("shard 2/3 is doubled");
    dir.run("sudolab report s1 s2 other --out m").exits(2).complains("not parts of one run");
    dir.run("head -5 s3/results.jsonl > short; sudolab report s1 s2 short --out m")
        .exits(2)
        .complains("unfinished, with 4 of 20");
    dir.run("sudolab report s1 s3 --partial --out partial").exits(0).mentions("it has 40 of 60 records");
    dir.write(
        "s2/results.jsonl",
        dir.read("s2/results.jsonl").replacen("\"cpu\":\"", "\"cpu\":\"another ", 1),
    );
    dir.run("sudolab report s3 s1 s2 --out m").exits(0).complains("mixed machines");
    assert_whole(&dir, "m", 60);
    assert!(dir.read("m/report.html").contains("2 different machines"));
}

#[test]
fn format_1_results_open_whole() {
    let (dir, fixture) = (Dir::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.jsonl"));
    dir.run(&format!("sudolab report {fixture} --out out")).exits(0).mentions("sat:reduce=singles");
    let parse =
        |text: String| Vec::from_iter(text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(parse(dir.read("out/results.jsonl")), parse(std::fs::read_to_string(fixture).unwrap()));
    let csv = dir.read("out/results.csv");
    assert!(
        csv.lines().next().unwrap().contains(",settled_by_reduction,note,limit_seconds,par2_seconds,seed,"),
        "{csv}"
    );
    assert!(dir.read("out/report.html").contains("On 4×4 sweep"));
    dir.write("later", "{\"format\":2}\n")
        .run("sudolab report later --out other")
        .exits(2)
        .complains("upgrade");
}

#[test]
fn a_program_that_is_wrong_or_missing_is_told_so() {
    run("sudolab compare @judge -e cmd:cat")
        .exits(1)
        .mentions("The simplest is judge:1, where it is wrong: no digit in r1c1");
    run("sudolab compare @small-killer -e cmd:cat").exits(0).mentions("could not take");
    run("sudolab compare @wikipedia -e cmd:yes --timeout 100s")
        .exits(1)
        .mentions("does it stop after its first solution");
    run("sudolab compare @wikipedia -e 'cmd:./absent --flag'").exits(2).complains("cannot run ./absent");
}

#[test]
#[ignore = "needs python3"]
fn the_judge_finds_each_students_fault() {
    let judge = |program: &str, flags: &str| {
        run(&format!(
            "sudolab compare @judge {flags} --repeats 1 -e 'cmd:python3 {}/tests/fixtures/solvers/{program}.py'",
            env!("CARGO_MANIFEST_DIR")
        ))
    };
    judge("only_singles", "--shard 1/7 --timeout 5s")
        .exits(0)
        .mentions("judge:8, where it hangs")
        .mentions("needs a guess");
    judge("wrong_loop", "--timeout 5s")
        .exits(1)
        .mentions("where it crashes")
        .mentions("IndexError")
        .mentions("no guess");
    judge("correct", "--timeout 100s").exits(0).mentions("right and in time on all 20");
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_under_gnu_parallel() {
    let dir = Dir::new();
    dir.run(&format!(
        "parallel {QUICK} --shard {{}}/4 --out part{{}} ::: 1 2 3 4 && sudolab report part* --out whole"
    ))
    .exits(0);
    assert_whole(&dir, "whole", 60);
}

#[test]
fn seeds_reach_the_engines_that_take_them() {
    let dir = Dir::new();
    let command = "sudolab compare @inkala-2012 @wikipedia -e mrv -e cp:seed=9 -e sat --timeout 100s --seed 5 --out out";
    dir.run(&format!("{command} --seeds 3")).exits(0).mentions("under 3 seeds").mentions("lowest PAR-2");
    run("sudolab compare @wikipedia -e mrv -e sat --seeds 2 --timeout 100s").mentions("of 2 seeds.");
    assert!(
        !run("sudolab compare @wikipedia -e dlx -e sat --seeds 2 --timeout 100s").out.contains("of 2 seeds.")
    );
    let records = records(&dir, "out");
    let column = |key: &str, engine: usize| {
        Vec::from_iter(records[..9].iter().skip(engine).step_by(3).map(|record| record[key].to_string()))
    };
    assert_eq!(
        [0, 1, 2].map(|engine| column("engine_seed", engine).join(" ")),
        ["1 2 3", "9 9 9", "null null null"]
    );
    let alone = dir.run("sudolab solve @inkala-2012 -e mrv:seed=2 --stats=json").exits(0).err;
    let alone: Value = serde_json::from_str(&alone).unwrap();
    assert_eq!(
        (&alone["file"], alone["counters"]["guesses"].to_string()),
        (&"@inkala-2012".into(), column("guesses", 0)[1].clone())
    );
    assert!(BTreeSet::from_iter(column("guesses", 0)).len() > 1);

    let last = &records[17];
    assert_eq!(
        ["trial", "seed", "limit_seconds", "fill", "grade"].map(|key| last[key].to_string()).join(" "),
        r#"3 5 100.0 37.0 "naked-singles""#
    );
    assert_eq!(last["par2_seconds"], last["seconds"]);
    dir.run(&format!("{command} --resume")).exits(2).complains("seeds is 3 against null");
    dir.run("head -6 out/results.jsonl > part; rm out/*; mv part out/results.jsonl").exits(0);
    dir.run(&format!("{command} --seeds 3 --resume")).exits(0);
    dir.run("wc -l < out/results.csv; ls out | grep -c sweep").prints("19\n0\n");
}

#[test]
fn a_program_that_hangs_on_everything_is_not_waited_for() {
    let dir = Dir::new();
    dir.write("solver", "echo >> calls; exec sleep 100");
    dir.run("sudolab compare @judge -e 'cmd:sh solver' --timeout 500ms")
        .exits(0)
        .mentions("fails on 20 of 20")
        .mentions("not run on the other 19");
    assert!(dir.read("calls").len() <= 2);
    dir.write(
        "only9",
        "grid=$(cat); test ${#grid} -gt 100 || exec sleep 100; echo \"$grid\" | sudolab solve",
    );
    dir.run("sudolab compare @small-easy @small-open @wikipedia -e 'cmd:sh only9' --timeout 2s")
        .mentions("fails on 2 of 3");
}

#[test]
fn the_judge_does_not_blame_row_major_order_for_a_large_grid() {
    let judged = run(
        "sudolab generate --size 25 --fill 44 --seed 1 --to grid > p; sudolab compare p -e cmd:cat --timeout 100s",
    );
    assert!(!judged.exits(1).mentions("It is 25×25").out.contains("built against"));
}
