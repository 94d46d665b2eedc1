//! Any bytes as a solver's output, and after a NUL its formula. A grid that comes of them is a solution.
#![no_main]

use sudolab::dimacs::{Cnf, SolverOutput, decode};
use sudolab::{Outcome, ReadOptions, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let Ok(output) = SolverOutput::read(parts.next().unwrap()) else { return };
    let cnf = parts.next().and_then(|text| Cnf::read(text, "formula").ok());
    if let Ok(decoded) = decode(&output, cnf.as_ref(), &ReadOptions::default())
        && let Ok(Outcome::Solved(grid)) = &decoded.outcome
    {
        check(decoded.entry.puzzle(), grid).unwrap();
    }
});
