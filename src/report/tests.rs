//! Reports from made-up timings.

use super::statistics::{Estimate, median, quantile};
use super::*;
use crate::compare::{Record, Status};

/// These engines under a limit of 1 s. `edit` gets each record, and its engine's position.
fn made_up(engines: &[&str], puzzles: usize, edit: impl Fn(&mut Record, usize)) -> Results {
    let mut results = crate::testing::no_results(engines, puzzles, "1/1");
    for index in 0..puzzles as u64 {
        for (position, &engine) in engines.iter().enumerate() {
            let mut record = Record::default();
            (record.index, record.set, record.puzzle, record.engine, record.status) =
                (index, "set".into(), format!("p{index}"), engine.into(), Status::Solved);
            edit(&mut record, position);
            results.push(&record).unwrap();
        }
    }
    results
}

/// `mrv` and `sat` with these times. `None` timed out.
fn results(set: &str, times: &[[Option<f64>; 2]]) -> Results {
    made_up(&["mrv", "sat"], times.len(), |record, engine| {
        let time = times[record.index as usize][engine];
        (record.set, record.seconds) = (set.into(), time.or(Some(1.0)));
        record.status = if time.is_some() { Status::Solved } else { Status::GaveUp };
    })
}

#[test]
fn time_outs_are_counted_and_stay_out_of_the_speed_up() {
    let mut times = vec![[Some(0.02), Some(0.04)]; 5];
    times.extend([[None, Some(0.3)]; 6]);
    times.push([None, None]);
    let results = results("set", &times);
    let report = Report::new(&results);
    let [times, intervals, sooner] = &report.tables()[..] else { panic!("{report}") };
    assert_eq!(times.rows[0], ["mrv", "5", "7", "no answer", "no answer", "no answer", "1.18 s", "-"]);
    assert_eq!(times.rows[1], ["sat", "11", "1", "300 ms", "no answer", "no answer", "333 ms", "6"]);
    assert_eq!(times.rows[2], ["best of all", "11", "1", "300 ms", "no answer", "no answer", "325 ms", "-"]);
    assert_eq!(intervals.rows[1][2..], ["5", "0.50× (0.50 to 0.50)"]);
    assert_eq!(
        (&sooner.caption[..], &sooner.rows[1][1..3]),
        ("Had the limit been 100 ms", &["5".to_string(), "133 ms".into()][..])
    );

    let answer = report.answer();
    assert!(
        answer.starts_with("SAT beat backtracking on 12 puzzles: sat finished 11 of 12 within 1.00 s each and mrv finished 5, and SAT led by 6.05× in PAR-2 (the mean time, with an unfinished run counted as twice the limit; leaving out 1 that neither finished; 95%")
            && answer.ends_with("mainly because it had fewer time-outs."),
        "{answer}"
    );
    assert!(report.to_string().starts_with(&answer) && report.html().contains(&answer));
    let findings = report.findings();
    assert!(
        findings[0].contains("; by 0.50× (")
            && findings[0].ends_with("0.50× (0.50 to 0.50) as fast on the 5 that both finish."),
        "{findings:?}"
    );
    assert_eq!(findings[1], "sat alone finishes 6: p5; p6; p7; and 3 more.");
}

#[test]
fn time_outs_are_not_blamed_on_the_side_that_had_fewer() {
    let times =
        [vec![[None, Some(0.001)]; 4], vec![[Some(0.99), None]; 5], vec![[Some(0.2), Some(0.1)]; 3]].concat();
    let answer = Report::new(&results("set", &times)).answer();
    assert!(answer.starts_with("SAT was ahead") && answer.ends_with("its search was quicker."), "{answer}");
    assert!(!Report::new(&results("set", &[[Some(0.1); 2]; 6])).answer().contains("because"));
}

#[test]
fn an_unfinished_run_says_so_first() {
    let mut partial = crate::testing::no_results(&["mrv", "sat"], 3, "1/1");
    results("set", &[[Some(0.1), Some(0.2)]; 3])
        .records()
        .take(5)
        .for_each(|record| partial.push(&record).unwrap());
    let answer = Report::new(&partial).answer();
    assert!(
        answer.starts_with("So far in this unfinished run, backtracking was ahead of SAT on the 2 puzzles"),
        "{answer}"
    );
}

#[test]
fn a_win_that_rests_on_one_puzzle_says_so() {
    let mut times = vec![[Some(0.001), Some(0.002)]; 20];
    times[7][0] = Some(0.5);
    let results = results("set", &times);
    let report = Report::new(&results);
    assert!(report.answer().starts_with(
        "SAT was ahead of backtracking on 20 puzzles, though dropping one puzzle reverses that"
    ));
    assert!(report.findings()[0].ends_with("Dropping p7 reverses the order."), "{report}");
}

#[test]
fn loading_is_blamed_by_the_shares_that_the_plot_shows() {
    let results = made_up(&["mrv", "sat:reduce=singles"], 10, |record, engine| {
        // Four formulas are empty, and one takes most of the solving.
        let solve = match record.index {
            ..4 => 0.0,
            4 => 0.045,
            _ => 0.001,
        };
        record.seconds = Some(if engine == 0 { 0.002 } else { 0.02 + solve });
        if engine == 1 {
            (record.encode_seconds, record.load_seconds, record.solve_seconds) =
                (Some(0.005), Some(0.015), Some(solve));
            record.settled_by_reduction = solve == 0.0;
        }
    });
    let report = Report::new(&results);
    assert!(
        report.answer().starts_with("Backtracking beat SAT")
            && report.answer().ends_with("SAT spent encoding and loading.")
    );
    assert_eq!(
        report.findings()[1],
        "sat:reduce=singles spends 20% of its time encoding, 60% loading and 20% solving, and beats mrv on 0 of 10. Leaving out \
         4 whose formulas reduction had emptied, it does on 0 of 6, and by solving time alone it would on 5."
    );
    assert!(report.drawn().phases.as_ref().unwrap().svg.contains("<title>load 60%</title>"));
}

#[test]
fn an_engine_that_does_not_backtrack_does_not_speak_for_backtracking() {
    let results = made_up(&["local", "sat"], 6, |record, engine| record.seconds = Some([0.1, 0.2][engine]));
    let answer = Report::new(&results).answer();
    assert!(
        answer.starts_with(
            "SAT is not set against backtracking, as no backtracking engine took part; local beat sat"
        ),
        "{answer}"
    );
}

#[test]
fn stuck_and_unsupported_runs_are_not_called_time_outs() {
    let results = made_up(&["singles", "dlx", "sat"], 4, |record, engine| match (engine, record.index) {
        (0, 1..) => (record.status, record.note) = (Status::GaveUp, Some(crate::GaveUp::Stuck.to_string())),
        (1, 3) => record.status = Status::Unsupported,
        _ => record.seconds = Some(0.001 * (engine + 1) as f64),
    });
    let report = Report::new(&results);
    assert!(
        report.answer().starts_with("Backtracking was ahead of SAT on the 3 puzzles that both took"),
        "{report}"
    );
    for part in [
        "singles (1 finished, 3 stuck)",
        "dlx (3 finished, 1 unsupported)",
        "1 puzzle left out",
        "p2: singles stuck, sat 3.00 ms",
    ] {
        assert!(report.html().contains(part), "{part}");
    }
}

#[test]
fn the_bootstrap_has_the_width_that_theory_gives() {
    // A mean of n values of ±1 has a standard error of 1/√n, also once they are dealt into piles.
    for count in [400_u32, 40_000] {
        let random = &mut crate::generate::random_source(1, 0);
        let values = (0..count).map(|_| [if rand::RngExt::random(random) { 1.0 } else { -1.0 }, 1.0]);
        let (low, high) = Estimate::of_ratio(values, 1).unwrap().interval.unwrap();
        assert!(((high - low) * f64::from(count).sqrt() / 3.92 - 1.0).abs() < 0.15, "{low} {high}");
    }
    assert_eq!(Estimate::of_ratio([[1.0, 2.0]; 4], 1), Some(Estimate { value: 0.5, interval: None }));
    assert_eq!(
        [0.0, 0.95, 1.0].map(|share| quantile((1..=100).map(f64::from), share).unwrap()),
        [1.0, 95.0, 100.0]
    );
    assert_eq!(
        [median([4.0, 1.0, 2.0, 9.0]), median([4.0, 1.0, 2.0]), median([])],
        [Some(3.0), Some(2.0), None]
    );
}

#[test]
fn names_stay_text() {
    let results = results("=1+1</svg><script>alert(\"&\")", &[[Some(0.1), None]]);
    let (report, mut csv) = (Report::new(&results), Vec::new());
    for text in [report.html(), report.drawn().scatters[0].1.svg.clone()] {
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
