//! The counters in an outside solver's log.
//!
//! A counter that a solver does not have is absent, which is not the same as 0. But CaDiCaL and z3
//! list only the counters that are not 0, so a counter that is missing from their statistics is 0.

use crate::base::search::Counters;

pub fn counters_in(log: &str) -> Counters {
    let has_z3_statistics = log.lines().any(|line| line.starts_with("(:"));
    let has_cadical_statistics = log
        .lines()
        .any(|line| line.starts_with("c --- [ statistics ]"));
    let counter = |name: &str| {
        if has_z3_statistics {
            Some(z3_counter(log, name))
        } else {
            // A solver may print a counter as it goes, and then the last value is the total.
            let printed = log.lines().rev().find_map(|line| counter_on(line, name));
            printed.or(has_cadical_statistics.then_some(0))
        }
    };
    Counters {
        nodes: None,
        guesses: counter("decisions"),
        conflicts: counter("conflicts"),
        propagations: counter("propagations"),
    }
}

/// Solvers print `conflicts : 12`, `c conflicts: 12` or `c 12 conflicts`. CryptoMiniSat rounds a
/// large count down, to `12K` or `12 M`.
fn counter_on(line: &str, name: &str) -> Option<u64> {
    let words: Vec<&str> = line
        .split([' ', '\t', ':'])
        .filter(|word| !["", "c"].contains(word))
        .collect();
    let count = match words[..] {
        [word, number, unit @ ("K" | "M"), ..] if word == name => format!("{number}{unit}"),
        [word, number, ..] | [number, word] if word == name => number.into(),
        _ => return None,
    };
    count
        .replace('K', "000")
        .replace('M', "000000")
        .parse()
        .ok()
}

/// z3 prints `:sat-conflicts 12`. It counts propagations apart by the length of the clause, as in
/// `:sat-propagations-2ary 12`, and those are added up.
fn z3_counter(log: &str, name: &str) -> u64 {
    let part_on = |line: &str| {
        let entry = line.trim_matches([' ', '(', ')']).strip_prefix(":sat-")?;
        let (key, count) = entry.split_once(' ')?;
        if key.split('-').next() == Some(name) {
            count.trim().parse().ok()
        } else {
            None
        }
    };
    log.lines().filter_map(part_on).fold(0, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The decisions, conflicts and propagations.
    fn counts(log: &str) -> [Option<u64>; 3] {
        let counters = counters_in(log);
        [counters.guesses, counters.conflicts, counters.propagations]
    }

    #[test]
    fn a_missing_counter_is_zero_only_where_zeros_are_left_out() {
        let propagations = "c propagations:      729     2.90 M  per second\n";
        let cadical = format!("c --- [ statistics ] ------\nc\n{propagations}");
        assert_eq!(counts(&cadical), [Some(0), Some(0), Some(729)]);
        assert_eq!(counts(propagations), [None, None, Some(729)]);
        assert_eq!(counts("s UNSATISFIABLE\n"), [None; 3]);
    }

    #[test]
    fn the_propagations_of_z3_are_added_up() {
        let log = "s UNSATISFIABLE\n(:sat-decisions  7\n \
                   :sat-propagations-2ary 648\n :sat-propagations-nary 51)\n";
        assert_eq!(counts(log), [Some(7), Some(0), Some(699)]);
    }
}
