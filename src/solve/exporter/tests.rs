//! What the exporter says of a file is held to what a SAT solver finds in that file.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;

use super::*;
use crate::encode::{Encoding, PairEncoding, Reduce, SumEncoding};
use crate::formats::dimacs::ExportDirectory;
use crate::formats::text::{Cnf, Entry};
use crate::puzzle::{Rules, Shape};
use crate::sat::cnf::Amo;
use crate::solve::{formula, sets};
use crate::testing::{modern_puzzles, seeded};

fn any_encoding() -> impl Strategy<Value = EncodeOptions> {
    let choices = (
        select(Encoding::VARIANTS),
        select(Amo::VARIANTS),
        select(Reduce::VARIANTS),
        select(PairEncoding::VARIANTS),
        select(SumEncoding::VARIANTS),
    );
    choices.prop_map(|(encoding, amo, reduce, pair, sum)| {
        let options = EncodeOptions::default()
            .encoding(encoding)
            .reduce(reduce)
            .pair(pair)
            .sum(sum);
        match encoding {
            Encoding::Binary => options,
            _ => options.amo(amo),
        }
    })
}

fn exporter(options: ExportOptions) -> Exporter {
    Exporter::new(EncodeOptions::default(), options).unwrap()
}

/// Counts the models of the file as it is written, on the variables that it shows.
fn models(export: &Export, limit: u64) -> Count {
    let cnf: Cnf = export.to_string().parse().unwrap();
    formula::Solver::default().count(&cnf, limit).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_projected_formula_has_a_model_for_each_solution_that_is_not_excluded(
        puzzle in modern_puzzles(),
        encode in any_encoding(),
        asks_uniqueness: bool,
    ) {
        let options = ExportOptions::default().projected(true);
        let exporter = Exporter::new(encode, options).unwrap().uniqueness(asks_uniqueness);
        let excluded = u64::from(asks_uniqueness);
        let models_wanted = match Solver::default().count(&puzzle, 20 + excluded).unwrap() {
            Count::Exactly(0) if asks_uniqueness => {
                prop_assert_eq!(exporter.export(&puzzle).unwrap_err().kind(), ErrorKind::Invalid);
                return Ok(());
            }
            Count::Exactly(solutions) => Count::Exactly(solutions - excluded),
            _ => Count::AtLeast(20),
        };
        let export = exporter.export(&puzzle).unwrap();
        prop_assert_eq!(models(&export, 20), models_wanted);
        let answer = match models_wanted {
            Count::Exactly(0) => Expected::Unsat,
            _ => Expected::Sat,
        };
        prop_assert_eq!(exporter.expected(&export).unwrap(), answer);
    }

    #[test]
    fn no_clause_names_a_variable_twice(puzzle in modern_puzzles(), encode in any_encoding()) {
        let export = Export::new(&puzzle, encode, ExportOptions::default()).unwrap();
        let cnf: Cnf = export.to_string().parse().unwrap();
        for clause in cnf.formula().clauses() {
            let vars: HashSet<_> = clause.iter().map(|lit| lit.var()).collect();
            prop_assert_eq!(vars.len(), clause.len(), "{:?}", clause);
        }
    }
}

#[test]
fn the_answer_is_that_of_the_part_which_is_written() {
    let clash: Puzzle = "11..............".parse().unwrap();
    let unique: Puzzle = ".413.3..4.31..4.".parse().unwrap();
    let full: Puzzle = "2413132442313142".parse().unwrap();
    let whole = ExportOptions::default;
    for (puzzle, options, asks_uniqueness, answer) in [
        (&clash, whole(), false, Expected::Unsat),
        (&clash, whole().rules_only(), false, Expected::Sat),
        (&clash, whole().givens_only(), false, Expected::Sat),
        (&unique, whole(), true, Expected::Unsat),
        (&unique, whole().rules_only(), true, Expected::Sat),
        (&unique, whole().givens_only(), true, Expected::Sat),
        (&full, whole().givens_only(), true, Expected::Unsat),
    ] {
        let exporter = exporter(options).uniqueness(asks_uniqueness);
        let export = exporter.export(puzzle).unwrap();
        assert_eq!(exporter.expected(&export), Ok(answer));
        let has_no_model = models(&export, 1) == Count::Exactly(0);
        assert_eq!(has_no_model, answer == Expected::Unsat);
    }
}

#[test]
fn no_budget_of_steps_gives_a_wrong_answer() {
    let empty = Puzzle::empty(Rules::new(Shape::new(6).unwrap()));
    let hard = sets::puzzle("inkala-2012").unwrap();
    for (puzzle, answer) in [(empty, Expected::Sat), (hard, Expected::Unsat)] {
        let exporter = exporter(ExportOptions::default()).uniqueness(true);
        let export = exporter.export(&puzzle).unwrap();
        let within = |steps| {
            let budget = Budget::default().max_steps(steps);
            exporter.clone().budget(budget).expected(&export).unwrap()
        };
        let mut answers = Vec::from_iter((0..60).chain([10_000]).map(within));
        answers.dedup();
        assert_eq!(answers, [Expected::Unknown, answer]);
    }
}

#[test]
fn a_spent_time_limit_is_an_error_and_not_an_unknown_answer() {
    let scratch = tempfile::tempdir().unwrap();
    let directory = ExportDirectory::create(scratch.path()).unwrap();
    let entry = Entry::from(sets::puzzle("inkala-2012").unwrap());
    let endless = std::iter::repeat(Ok::<_, Error>(entry));
    let end = exporter(ExportOptions::default())
        .budget(Budget::default().timeout(Duration::ZERO))
        .write_each(endless, &directory, |_| {});
    assert_eq!(end, Err(GaveUp::Time.into()));
    assert_eq!(directory.rows(), []);
}
