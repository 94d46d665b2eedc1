//! Exercises that ask how large a formula is.

use std::cmp::Ordering;

use strum::VariantArray;

use super::{Judgement, built_in, plain_rules, verdict};
use crate::encode::{EncodeOptions, Encoder, Reduce};
use crate::puzzle::Puzzle;
use crate::sat::cnf::Amo;

/// How many clauses has the extended encoding of an empty 16×16?
pub fn counts_extended_clauses(answer: &str) -> Judgement {
    let clauses = clauses_at_side_16(EncodeOptions::default());
    let hint = "count the exactly-one rules, then the clauses in one of them";
    is_the_number(answer, clauses, hint)
}

/// How many variables are left of `small-several`, once it is reduced by its givens?
pub fn counts_open_variables(answer: &str) -> Judgement {
    let options = EncodeOptions::default().reduce(Reduce::Givens);
    let variables = encoder(&built_in("small-several"), options).var_count();
    let hint = "there is one for each candidate of each blank";
    is_the_number(answer, variables as u64, hint)
}

/// Which at-most-one scheme takes the fewest clauses for an empty 16×16?
pub fn names_the_smallest_scheme(answer: &str) -> Judgement {
    let named = answer.parse::<Amo>().map_err(|error| error.to_string())?;
    let clauses_with = |amo| clauses_at_side_16(EncodeOptions::default().amo(amo));
    let clauses = clauses_with(named);
    let schemes = Amo::VARIANTS.iter();
    let smaller = schemes.filter(|&&amo| clauses_with(amo) < clauses).count();
    let reason = format!("it takes {clauses} clauses, and {smaller} of the others take fewer");
    verdict(smaller == 0, reason)
}

fn encoder(puzzle: &Puzzle, options: EncodeOptions) -> Encoder {
    Encoder::new(puzzle, options).expect("a small formula")
}

fn clauses_at_side_16(options: EncodeOptions) -> u64 {
    encoder(&Puzzle::empty(plain_rules(16)), options).clause_count()
}

/// The answer may group its digits with commas or underscores.
fn is_the_number(answer: &str, expected: u64, hint: &str) -> Judgement {
    let Ok(number) = answer.replace([',', '_'], "").parse::<u64>() else {
        return Err("the answer is a whole number".into());
    };
    match number.cmp(&expected) {
        Ordering::Equal => Ok("the encoder counts the same".into()),
        Ordering::Less => Err(format!("that is too few; {hint}").into()),
        Ordering::Greater => Err(format!("that is too many; {hint}").into()),
    }
}
