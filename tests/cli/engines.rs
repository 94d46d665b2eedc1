//! `cp`, `lcg`, `cdcl` and `local`, through the commands.

use crate::harness::*;

#[test]
fn they_have_counters_and_limits() {
    for (engine, counter) in [
        ("cp", "guesses"),
        ("lcg", "conflicts"),
        ("cdcl:amo=native", "propagations"),
        ("local", "nodes"),
    ] {
        run(&format!("sudolab solve @inkala-2012 -e {engine} --stats"))
            .exits(0)
            .complains(counter);
        run(&format!(
            "sudolab solve @inkala-2012 -e {engine} --max-steps 1"
        ))
        .exits(3)
        .prints("gave-up\n");
    }
    run("sudolab compare @small-easy -e cp -e cdcl -e local")
        .exits(0)
        .mentions("sat:backend=cdcl");
}

#[test]
fn what_cannot_be_done_is_refused() {
    for (command, cause) in [
        ("count @small -e local", "cannot count"),
        ("solve @small-easy --smallest -e local", "cannot count"),
        (
            "solve @modern-thermo -e local",
            "local cannot take the thermometer",
        ),
        ("solve @small-easy -e sat:amo=native", "only cdcl can"),
        (
            "solve @small-easy -e sat:restarts=false",
            "unknown key of sat",
        ),
        (
            "encode @small-easy --amo native",
            "only the engine cdcl:amo=native",
        ),
        ("prove @small-easy --out-dir p -e dpll", "writes no proof"),
        (
            "prove @small-easy --out-dir p -e cdcl:amo=native --encoding minimal",
            "not by both",
        ),
    ] {
        run(&format!("sudolab {command}")).exits(2).complains(cause);
    }
}

#[test]
fn auto_keeps_local_search_where_it_can_and_its_limits_where_it_lists() {
    let grid = "sudolab generate --seed 1 --size 36 --fill 30 --to grid | sudolab solve";
    run(&format!("{grid} --all --limit 1 --max-steps 5000")).exits(0);
    run(&format!("{grid} --all --max-steps 1"))
        .exits(3)
        .complains("steps");
    let harder = "sudolab generate --seed 1 --size 25 --fill 45 --to grid | sudolab solve";
    assert!(
        !run(&format!("{harder} --max-clauses 10 --stats"))
            .exits(0)
            .err
            .contains("clauses")
    );
}

#[test]
fn their_traces_say_why() {
    run("sudolab trace @inkala-2012 -e cp")
        .exits(0)
        .mentions(" is its peer\n")
        .mentions("and checked");
    run("sudolab trace @inkala-escargot -e cp:strength=probing")
        .mentions("trying it leads to a dead end");
    run("sudolab trace @modern-arrow -e cp").mentions("the arrow from");
    for engine in ["cdcl", "cdcl:amo=native,reduce=singles"] {
        let trace = run(&format!("sudolab trace @inkala-2012 -e {engine}"))
            .exits(0)
            .mentions("and checked");
        trace
            .mentions("conflict: \"")
            .mentions("learn: ")
            .mentions("the last way to keep the learned \"");
    }
    run("sudolab trace @inkala-2012 -e local --limit 500")
        .mentions("put ")
        .mentions("which is in the way");
}

#[test]
#[ignore = "needs rate and the public sets"]
fn rate_verifies_the_proofs_of_cdcl() {
    for puzzle in [
        "@inkala-2012",
        "@norvig-impossible",
        "@modern-sandwich",
        "$DATA/data/variants/killer/tarek-02.toml",
    ] {
        for engine in [
            "cdcl",
            "cdcl:amo=native",
            "cdcl:amo=native,reduce=singles,encoding=triad",
        ] {
            run(&format!(
                "sudolab prove {puzzle} -e {engine} --out-dir p && rate p/formula.cnf p/proof.drat"
            ))
            .exits(0)
            .mentions("s VERIFIED");
        }
    }
}

/// In steps, which are the same on every machine.
#[test]
#[ignore = "needs the public sets"]
fn large_grids_are_within_reach() {
    for (engine, set, steps) in [
        ("cp", "large/25x25-45", 20_000),
        (
            "cdcl:amo=native,reduce=singles",
            "hard-large/36x36-40",
            30_000,
        ),
        ("local", "hard-large/49x49-40", 5_000_000),
        ("auto", "hard-large/64x64-30", 20_000),
    ] {
        run(&format!(
            "sudolab solve $DATA/data/{set}/* -e {engine} --max-steps {steps}"
        ))
        .exits(0);
    }
}
