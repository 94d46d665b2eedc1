//! Any bytes as `results.jsonl`. What reads must read again once written, and must make a report.
#![no_main]

use sudolab::compare::{Gaps, Results};
use sudolab::report::Report;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(results) = Results::read(bytes) else { return };
    let mut written = Vec::new();
    results.write(&mut written).unwrap();
    assert_eq!(Results::read(&written[..]).unwrap().len(), results.len());
    if let Ok(merged) = Results::merge([("part".into(), results)], Gaps::Allow) {
        let report = Report::new(&merged);
        report.write_csv(&mut std::io::sink()).unwrap();
        let _ = (report.to_string(), report.html());
    }
});
