//! Reading a list of literals as a person types it: `1,-3`, or `queen(1,2),-queen(3,1)`.

use std::cell::LazyCell;
use std::collections::HashMap;

use crate::base::error::{Error, ErrorKind};
use crate::base::wording::quote_phrase;
use crate::formats::text::Cnf;
use crate::sat::cnf::Lit;

/// Reads literals between commas. Each is a DIMACS number, or a variable's name as [`Cnf::word`]
/// gives it, with `-` or `¬` in front for its negation.
///
/// ```
/// let cnf = "c var 2 at(1,1)\n1 2 3 0".parse()?;
/// let lits = sudolab::cnf::literals(&cnf, "-3,at(1,1),¬x1")?;
/// assert_eq!(Vec::from_iter(lits.iter().map(|lit| lit.to_dimacs())), [-3, 2, -1]);
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn literals(cnf: &Cnf, list: &str) -> Result<Vec<Lit>, Error> {
    let by_name = LazyCell::new(|| literals_by_name(cnf));
    let named = |word: &str| {
        let negated = || Some(!*by_name.get(word.strip_prefix(['-', '¬'])?)?);
        by_name.get(word).copied().or_else(negated)
    };
    // A name may have a comma of its own, as q_1,2 does.
    if list.contains(',')
        && let Some(lit) = named(list)
    {
        return Ok(vec![lit]);
    }

    let mut lits = Vec::new();
    for item in items(list) {
        // Numbers may also have only spaces between them, as in a file.
        let numbers: Result<Vec<i32>, _> = item.split_whitespace().map(str::parse).collect();
        let found = match numbers {
            Ok(numbers) => numbers.into_iter().map(Lit::from_dimacs).collect(),
            Err(_) => named(item).map(|lit| vec![lit]),
        };
        lits.extend(found.ok_or_else(|| {
            ErrorKind::Invalid.because(format!(
                "{} is no literal of {}; give numbers or names, as in 1,-3",
                quote_phrase(item),
                cnf.name
            ))
        })?);
    }
    Ok(lits)
}

fn literals_by_name(cnf: &Cnf) -> HashMap<String, Lit> {
    let mut vars = cnf.formula().vars();
    vars.extend(cnf.names().names().map(|(var, _)| var));
    let lits = vars.iter().flat_map(|var| [var.lit(true), var.lit(false)]);
    lits.map(|lit| (cnf.word(lit), lit)).collect()
}

/// Splits at each comma that is outside brackets.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let is_separator = move |character| {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0
    };
    list.split(is_separator).map(str::trim)
}
