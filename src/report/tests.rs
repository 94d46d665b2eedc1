//! Reports from made-up timings.

use super::statistics::{SpeedUp, quantile};
use super::*;
use crate::compare::{Record, Status};

/// `mrv` and `sat` with these times, under a limit of 1 s. `None` gave up.
fn results(set: &str, times: &[[Option<f64>; 2]]) -> Results {
    let mut results = crate::testing::no_results(&["mrv", "sat"], times.len(), "1/1");
    for (index, times) in (0..).zip(times) {
        for (engine, time) in ["mrv", "sat"].into_iter().zip(times) {
            let mut record = Record::default();
            (record.index, record.set, record.puzzle, record.engine) =
                (index, set.into(), set.into(), engine.into());
            record.status = if time.is_some() { Status::Solved } else { Status::GaveUp };
            record.seconds = time.or(Some(1.01));
            results.push(&record).unwrap();
        }
    }
    results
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
    let report = Report::new(&results);
    let rows = report.tables().remove(0).rows;
    assert_eq!(rows[0], ["mrv", "4", "1", "300 ms", "no answer", "no answer", "600 ms", "baseline"]);
    assert_eq!(rows[1], ["sat", "5", "0", "150 ms", "1.00 s", "1.00 s", "300 ms", "2.00× (2.00 to 2.00)"]);
    assert_eq!(
        report.findings(),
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
    let (report, mut csv) = (Report::new(&results), Vec::new());
    for text in [report.html(), report.drawn().scatters[0].plot.svg.clone()] {
        assert!(
            text.contains("=1+1&lt;/svg&gt;&lt;script&gt;alert(&quot;&amp;")
                && !text.contains("<script>alert")
        );
    }
    report.write_csv(&mut csv).unwrap();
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
    assert!(Report::new(&results).html().len() < 3_000_000);
}
