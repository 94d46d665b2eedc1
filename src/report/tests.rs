//! Reports from made-up timings.

use super::statistics::{SpeedUp, quantile};
use super::*;
use crate::compare::{Header, Inputs, Mode, Plan, Record, Results, Shard, Status, check_agreement};

/// `mrv` and `sat` with these times, under a limit of 1 s. `None` gave up.
fn results(set: &str, times: &[[Option<f64>; 2]]) -> Results {
    let engines = vec!["mrv".to_string(), "sat".to_string()];
    let record = |index: usize, engine: usize| Record {
        index: index as u64,
        set: set.into(),
        puzzle: set.into(),
        engine: engines[engine].clone(),
        status: if times[index][engine].is_some() { Status::Solved } else { Status::GaveUp },
        seconds: times[index][engine].or(Some(1.01)),
        ..Record::default()
    };
    let records = (0..times.len()).flat_map(|index| [record(index, 0), record(index, 1)]).collect();
    let plan = Plan {
        engines,
        mode: Mode::First,
        timeout_seconds: 1.0,
        max_steps: None,
        max_clauses: 1,
        repeats: None,
        shuffles: 0,
        seed: 0,
    };
    Results {
        header: Header::new(
            set.into(),
            plan,
            Inputs { puzzles: times.len() as u64, fingerprint: String::new() },
            Shard::WHOLE,
        ),
        records,
    }
}

#[test]
fn time_outs_stay_in_the_table() {
    let results = results(
        "set",
        &[
            [Some(0.1), Some(0.05)],
            [Some(0.2), Some(0.1)],
            [Some(0.3), Some(0.15)],
            [None, Some(1.0)],
            [Some(0.4), Some(0.2)],
        ],
    );
    let analysis = Analysis::new(&results);
    let rows = tables::times(&analysis.all()).rows;
    assert_eq!(rows[0], ["mrv", "4", "1", "300 ms", "no answer", "no answer", "600 ms", "baseline"]);
    assert_eq!(rows[1], ["sat", "5", "0", "150 ms", "1.00 s", "1.00 s", "300 ms", "2.00× (2.00 to 2.00)"]);
    assert_eq!(
        findings(&analysis),
        ["On set, sat is 2.00× (2.00 to 2.00) as fast as mrv, and faster on 5 of 5. They finish 5 and 4."]
    );
}

#[test]
fn the_bootstrap_has_the_width_that_theory_gives() {
    // A mean of 400 values of ±1 has a standard error of 0.05.
    let logarithms: Vec<f64> = (0..400).map(|i| if i % 2 == 0 { 1.0 } else { -1.0 }).collect();
    let SpeedUp { factor, interval: Some((low, high)) } = SpeedUp::of(&logarithms, 1).unwrap() else {
        panic!("no interval")
    };
    assert!(
        factor == 1.0 && (low.ln() + 0.098).abs() < 0.015 && (high.ln() - 0.098).abs() < 0.015,
        "{low} {high}"
    );
    assert_eq!(SpeedUp::of(&[0.0; 4], 1).unwrap().interval, None);
    assert_eq!(
        [0.0, 0.5, 0.95, 1.0].map(|share| quantile((1..=100).map(f64::from), share).unwrap()),
        [1.0, 50.0, 95.0, 100.0]
    );
}

#[test]
fn names_stay_text() {
    let results = results("=1+1</svg><script>alert(\"&\")", &[[Some(0.1), None]]);
    let (analysis, mut csv) = (Analysis::new(&results), Vec::new());
    let plots = Plots::new(&analysis);
    for text in [page(&analysis, &plots), plots.scatters[0].plot.svg.0.clone()] {
        assert!(
            text.contains("=1+1&lt;/svg&gt;&lt;script&gt;alert(&quot;&amp;")
                && !text.contains("<script>alert")
        );
    }
    write_csv(&results.records, &mut csv).unwrap();
    let row = csv::Reader::from_reader(&csv[..]).records().next().unwrap().unwrap();
    assert_eq!((&row[2], &row[9], &row[13]), ("'=1+1</svg><script>alert(\"&\")", "0.1", ""));
}

#[test]
fn a_page_does_not_grow_with_its_records() {
    let spread = |i: u32, step: f64| Some(10_f64.powf(-6.0 * (f64::from(i) * step).fract()));
    let results = results(
        "set",
        &Vec::from_iter((0..100_000).map(|i| [spread(i, 0.754_877_666), spread(i, 0.569_840_291)])),
    );
    let analysis = Analysis::new(&results);
    assert!(page(&analysis, &Plots::new(&analysis)).len() < 3_000_000);
}

#[test]
fn engines_that_disagree_are_an_error() {
    let mut records = results("set", &[[Some(0.1), Some(0.1)]]).records;
    assert!(check_agreement(&records).is_ok());
    records[1].status = Status::Unsolvable;
    assert!(
        check_agreement(&records)
            .unwrap_err()
            .to_string()
            .contains("mrv finds a solution, but sat finds no solution")
    );
}
