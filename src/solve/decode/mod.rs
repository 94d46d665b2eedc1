//! From a solver's answer to a grid, with the checks that the answer belongs to the formula.

mod unsatisfiable;
mod variable_map;

use std::fmt;

use serde::{Serialize, Serializer};

use self::unsatisfiable::second_opinion;
use self::variable_map::VariableMap;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, GaveUp};
use crate::base::wording::{Call, Message, Setting, Wording, message};
use crate::encode::DecodeError;
use crate::encode::numbering::{Numbering, guess_side, say_layout};
use crate::formats::text::{Cnf, Entry, ReadOptions};
use crate::puzzle::Puzzle;
use crate::sat::cnf::dimacs::SolverOutput;
use crate::sat::cnf::{Model, Var};
use crate::solve::{Opinion, Outcome};

/// What a solver's answer comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The puzzle against which it was checked. Unless sudolab wrote the formula, it has no givens.
    pub entry: Entry,
    /// A checked solution, or that the formula has none. The error, of the kind [`ErrorKind::Wrong`], is for
    /// a model that fits the formula and yet gives no solution, and for a false "unsatisfiable".
    pub outcome: Result<Outcome, Error>,
    evidence: Evidence,
}

/// How far an answer was checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Evidence {
    /// It was checked against the formula.
    Checked,
    /// There was no formula to check it against.
    NoFormula,
    /// varisat could not tell whether the formula is unsatisfiable.
    TooHard,
}

impl Decoded {
    /// Whether the outcome is "unsolvable" on the solver's word alone: there was no formula, or varisat
    /// could not tell.
    pub fn is_unconfirmed(&self) -> bool {
        self.outcome == Ok(Outcome::Unsolvable) && self.evidence != Evidence::Checked
    }

    /// What should be said beside the outcome: why there is no grid, or what went unchecked.
    pub fn remark(&self, wording: &Wording) -> Option<String> {
        const CLAIM: &str = "the solver says that the formula is unsatisfiable";
        Some(match &self.outcome {
            Ok(Outcome::Solved(_)) if self.evidence == Evidence::Checked => return None,
            Ok(Outcome::Solved(_)) => wording.spell(message![
                "the grid keeps the rules; without ",
                Setting::Formula,
                ", the givens went unchecked"
            ]),
            Ok(Outcome::Unsolvable) => match self.evidence {
                Evidence::Checked => format!("{CLAIM}, and varisat agrees"),
                Evidence::TooHard => {
                    format!("{CLAIM}; that went unchecked, as varisat could not tell in time")
                }
                Evidence::NoFormula => wording.spell(message![
                    CLAIM,
                    "; without ",
                    Setting::Formula,
                    ", that went unchecked"
                ]),
            },
            Ok(Outcome::GaveUp(_)) => {
                "the solver's verdict is unknown: it stopped without an answer".into()
            }
            Err(error) => error.text(wording),
        })
    }
}

/// As its outcome, or as an object with the key `error`.
impl Serialize for Decoded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.outcome {
            Ok(outcome) => outcome.serialize(serializer),
            Err(error) => serializer.collect_map([("error", error)]),
        }
    }
}

impl fmt::Display for Decoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Ok(Outcome::Solved(grid)) = &self.outcome {
            grid.fmt(f)?;
        }
        f.write_str(&self.remark(&Wording::default()).unwrap_or_default())
    }
}

/// Turns a solver's answer into a checked grid. A formula that sudolab wrote says what its variables
/// mean. Otherwise `options` do, and what they leave open is worked out from the formula; without one, it
/// is 9×9 in the dense numbering.
///
/// Given the formula, a verdict of "unsatisfiable" is put to varisat for 20,000 conflicts.
///
/// It is an error if the model is cut short, or belongs to another formula.
pub fn decode(
    verdict: &SolverOutput,
    cnf: Option<&Cnf>,
    options: &ReadOptions,
) -> Result<Decoded, Error> {
    decode_within(verdict, cnf, options, &Budget::default())
}

/// As [`decode`], with a time limit for varisat, or a way to cancel it.
pub fn decode_within(
    verdict: &SolverOutput,
    cnf: Option<&Cnf>,
    options: &ReadOptions,
    budget: &Budget,
) -> Result<Decoded, Error> {
    let described = cnf.map(|cnf| cnf.described(options)).transpose()?.flatten();
    let (entry, map) = match described.zip(cnf.and_then(|cnf| cnf.header.as_ref())) {
        Some((entry, header)) => (entry, VariableMap::Listed(&header.map)),
        None => {
            let (puzzle, numbering) = layout_of(verdict, cnf, options)?;
            (puzzle.into(), VariableMap::Numbered(numbering))
        }
    };
    let mut evidence = if cnf.is_some() {
        Evidence::Checked
    } else {
        Evidence::NoFormula
    };
    let outcome = match verdict {
        SolverOutput::Unsatisfiable if let Some(cnf) = cnf => {
            match second_opinion(cnf.formula(), &entry.puzzle, &map, budget)? {
                Opinion::Agrees => Ok(Outcome::Unsolvable),
                Opinion::Disagrees => Err(ErrorKind::Wrong
                    .because("the solver is wrong: it calls a satisfiable formula unsatisfiable")),
                Opinion::CannotTell => {
                    evidence = Evidence::TooHard;
                    Ok(Outcome::Unsolvable)
                }
            }
        }
        SolverOutput::Unsatisfiable => Ok(Outcome::Unsolvable),
        SolverOutput::Unknown => Ok(Outcome::GaveUp(GaveUp::Stuck)),
        SolverOutput::Satisfiable(model) => {
            let side = entry.puzzle.rules().side();
            check_belongs(model, cnf, &map, side)
                .map_err(|fault| ErrorKind::Invalid.because(fault))?;
            match (map.decode(&entry.puzzle, model), &map) {
                (Ok(grid), _) => Ok(Outcome::Solved(grid)),
                (Err(error @ DecodeError::Rejected(_)), _) => Err(error.into()),
                (Err(error), VariableMap::Listed(_)) => {
                    Err(ErrorKind::Wrong
                        .because(format!("{error}, though it satisfies the formula")))
                }
                (Err(error), VariableMap::Numbered(numbering)) => {
                    let advice = match cnf {
                        Some(_) => message![
                            format!(", read as {side}×{side} in the {numbering} numbering; "),
                            say_layout(),
                            ", or mark the formula with ",
                            Call("audit")
                        ],
                        None => message![
                            ": it is cut short, or belongs to another formula",
                            name_formula()
                        ],
                    };
                    return Err(ErrorKind::Invalid.because(message![error.to_string(), advice]));
                }
            }
        }
    };
    Ok(Decoded {
        entry,
        outcome,
        evidence,
    })
}

/// What the options say, unless that gives no grid and the formula can settle what they leave open.
fn layout_of(
    verdict: &SolverOutput,
    cnf: Option<&Cnf>,
    options: &ReadOptions,
) -> Result<(Puzzle, Numbering), Error> {
    let (puzzle, numbering) = (
        Puzzle::empty(options.to_rules()?),
        options.numbering.unwrap_or_default(),
    );
    if let (SolverOutput::Satisfiable(model), Some(cnf)) = (verdict, cnf)
        && VariableMap::Numbered(numbering)
            .decode(&puzzle, model)
            .is_err()
    {
        let side = options
            .side()
            .unwrap_or_else(|| guess_side(cnf.formula(), options.numbering));
        let puzzle = Puzzle::empty(options.rules(side, None)?);
        let guess = cnf.numbering(options.numbering, &puzzle)?;
        return Ok((puzzle, guess.numbering));
    }
    Ok((puzzle, numbering))
}

fn name_formula() -> Message {
    message![
        "; name the formula with ",
        Setting::Formula,
        ", or ",
        say_layout()
    ]
}

fn check_belongs(
    model: &Model,
    cnf: Option<&Cnf>,
    map: &VariableMap,
    side: usize,
) -> Result<(), Message> {
    let found = model.var_count();
    let expected = match (cnf, map) {
        (Some(cnf), _) => cnf.formula().var_count(),
        (None, VariableMap::Numbered(numbering)) => numbering.last_number(side),
        (None, VariableMap::Listed(_)) => found,
    };
    // A list of only the true variables may end early. One that names false ones too may not.
    let is_full_list =
        (0..found).any(|index| model.value(Var::from_index(index).lit(false)) == Some(true));
    if is_full_list && found < expected {
        return Err(message![
            format!("the model has {found} variables, expected {expected}: "),
            "it is cut short, or belongs to another formula",
            if cnf.is_none() {
                name_formula()
            } else {
                Message::default()
            }
        ]);
    }
    let Some(Cnf { parsed, .. }) = cnf else {
        return Ok(());
    };
    let fault = if found > expected.max(parsed.declared.vars) {
        format!(": it has {found} variables, and this one has {expected}")
    } else if let Some(index) = parsed.formula.first_broken(model) {
        format!(
            ", or is cut short: it breaks the clause on line {}",
            parsed.lines[index]
        )
    } else {
        return Ok(());
    };
    Err(message!["the model belongs to another formula", fault])
}
