//! Exercises that ask how large a formula is.

use strum::VariantArray;

use super::{Judgement, built_in, plain_rules, verdict};
use crate::base::names::NameError;
use crate::encode::{EncodeOptions, Encoder, Reduce};
use crate::puzzle::Puzzle;
use crate::sat::cnf::Amo;

fn encoder(puzzle: &Puzzle, options: EncodeOptions) -> Encoder {
    Encoder::new(puzzle, options).expect("a small formula")
}

fn is_the_number(answer: &str, expected: u64, hint: &str) -> Judgement {
    match answer
        .replace([',', '_'], "")
        .parse::<u64>()
        .map(|number| number.cmp(&expected))
    {
        Ok(std::cmp::Ordering::Equal) => Ok("the encoder counts the same".into()),
        Ok(order) => Err(format!(
            "that is too {}; {hint}",
            if order.is_lt() { "few" } else { "many" }
        )
        .into()),
        Err(_) => Err("the answer is a whole number".into()),
    }
}

pub fn counts_extended_clauses(answer: &str) -> Judgement {
    let clauses = encoder(&Puzzle::empty(plain_rules(16)), EncodeOptions::default()).clause_count();
    is_the_number(
        answer,
        clauses,
        "count the exactly-one rules, then the clauses in one of them",
    )
}

pub fn counts_open_variables(answer: &str) -> Judgement {
    let variables = encoder(
        &built_in("small-several"),
        EncodeOptions::default().reduce(Reduce::Givens),
    )
    .var_count();
    is_the_number(
        answer,
        variables as u64,
        "there is one for each candidate of each blank",
    )
}

pub fn names_the_smallest_scheme(answer: &str) -> Judgement {
    let clauses = |amo| {
        encoder(
            &Puzzle::empty(plain_rules(16)),
            EncodeOptions::default().amo(amo),
        )
        .clause_count()
    };
    let own = clauses(
        answer
            .parse()
            .map_err(|error: NameError| error.to_string())?,
    );
    let smaller = Amo::VARIANTS
        .iter()
        .filter(|&&amo| clauses(amo) < own)
        .count();
    verdict(
        smaller == 0,
        format!("it takes {own} clauses, and {smaller} of the others take fewer"),
    )
}
