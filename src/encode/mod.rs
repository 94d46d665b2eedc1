//! From a puzzle to clauses, and from a model back to a grid.
//!
//! An encoding makes two choices: what the variables mean (`variables`), and which clauses state
//! the rules (`one_hot`, `triad` or `binary`, then `primitives`). Solving, counting clauses and export all
//! run the same [`Encoder`] into different sinks.

mod binary;
mod clauses;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) mod excerpt;
mod extra;
mod narrator;
pub mod numbering;
mod one_hot;
mod options;
mod origin;
mod own;
mod primitives;
#[cfg(test)]
mod tests;
mod triad;
mod variables;
pub mod via_sat;

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use self::clauses::Clauses;
pub(crate) use self::extra::Extra;
pub(crate) use self::narrator::{NarratedFormula, Narrator, literal_in_words};
pub use self::options::{EncodeOptions, Encoding, Reduce};
pub(crate) use self::origin::{Helper, Origin, OriginSink, Watched};
pub(crate) use self::own::OwnFormula;
pub use self::primitives::{PairEncoding, SumEncoding};
use self::variables::Variables;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Alarm, GaveUp};
use crate::base::wording::{Message, Setting, message};
use crate::check::{Violation, check};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model, Size, Var};

const CLAUSES_BETWEEN_CHECKS: usize = 50_000;

/// A puzzle as a formula. The clauses are made afresh for each sink, and never stored.
///
/// ```
/// use sudolab::{EncodeOptions, Encoder, Encoding, Grid, Puzzle, Rules};
///
/// let rules = Rules::classic();
/// let empty = Puzzle::new(rules.clone(), Grid::blank(rules.shape()))?;
/// let encoder = Encoder::new(&empty, EncodeOptions::default().encoding(Encoding::Minimal))?;
///
/// let mut clauses = Vec::new();
/// encoder.write_to(&mut clauses);
/// assert_eq!((encoder.var_count(), clauses.len()), (729, 8_829));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Encoder {
    pub(crate) puzzle: Puzzle,
    pub(crate) options: EncodeOptions,
    pub(crate) variables: Variables,
    pub(crate) part: Part,
    own: Option<Arc<OwnFormula>>,
    size: OnceLock<Size>,
}

/// A formula that cannot be made. The message says why, and the way round it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EncodeError(pub(crate) Message);

impl EncodeError {
    pub(crate) fn from_error(error: Error) -> Self {
        Self(error.message().clone())
    }

    pub(crate) fn too_large(limit: u64) -> Self {
        Self(message![
            format!("the formula has more than {limit} clauses, the limit; "),
            "shrink it with reduce=singles or amo=product, or raise ",
            Setting::MaxClauses
        ])
    }
}

impl From<EncodeError> for Error {
    fn from(EncodeError(message): EncodeError) -> Self {
        ErrorKind::Unsupported.because(message)
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::new(ErrorKind::Wrong, error)
    }
}

/// A model that gives no solution of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The model gives this cell no digit.
    #[error("the model gives {0} no digit")]
    NoDigit(Cell),
    /// The model gives this cell these two digits, and perhaps more.
    #[error("the model gives {0} both {1} and {2}")]
    SeveralDigits(Cell, Digit, Digit),
    /// The model gives a full grid, in which the checker finds this.
    #[error("the model's grid is no solution: {0}")]
    Rejected(Violation),
}

impl Encoder {
    /// Chooses the variables and counts the clauses. The public [`Self::new`] first makes sure that the puzzle
    /// was read whole.
    pub(crate) fn as_read(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, EncodeError> {
        Self::for_part(puzzle, options, Part::Whole, &|| Ok(()))
    }

    /// As [`Self::new`], unless the alarm comes first.
    pub(crate) fn before(
        alarm: &Alarm,
        puzzle: &Puzzle,
        options: EncodeOptions,
    ) -> Result<Self, Error> {
        Self::for_part(puzzle, options, Part::Whole, &|| Ok(alarm.check()?))
    }

    /// For a sink that holds the formula to the clause limit itself.
    pub(crate) fn uncounted(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, EncodeError> {
        options.check()?;
        let variables = Variables::new(puzzle, options);
        Ok(Self {
            puzzle: puzzle.clone(),
            options,
            variables,
            part: Part::Whole,
            own: None,
            size: OnceLock::new(),
        })
    }

    /// With the user's clauses for the rules, and ours for the givens.
    pub(crate) fn own(puzzle: &Puzzle, own: &Arc<OwnFormula>) -> Result<Self, Error> {
        let (side, theirs) = (puzzle.rules().side(), own.side);
        if side != theirs {
            return Err(ErrorKind::Unsupported.because(format!(
                "{} is for side {theirs}, and the puzzle has side {side}",
                own.name
            )));
        }
        Ok(Self {
            own: Some(own.clone()),
            ..Self::uncounted(puzzle, EncodeOptions::default())?
        })
    }

    /// An encoder that will write only this part, and so is held to the clause limit only for it.
    /// `may_go_on` is asked now and then.
    pub(crate) fn for_part<E: From<EncodeError>>(
        puzzle: &Puzzle,
        options: EncodeOptions,
        part: Part,
        may_go_on: &dyn Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let encoder = Self {
            part,
            ..Self::uncounted(puzzle, options)?
        };
        // No formula for so small a grid comes near the usual limit, so it need not be counted yet.
        // Constraints are another matter, as there can be any number of them.
        let is_small = puzzle.rules().side() <= 16
            && puzzle.rules().constraints().is_empty()
            && options.max_clauses >= EncodeOptions::DEFAULT_MAX_CLAUSES;
        if !is_small {
            let mut stop = None;
            let size = encoder.measure(options.max_clauses, &mut || {
                stop = may_go_on().err();
                stop.is_none()
            });
            let size = size.map_err(|error| stop.unwrap_or(error.into()))?;
            encoder.size.get_or_init(|| size);
        }
        Ok(encoder)
    }

    pub(crate) fn size(&self) -> Size {
        *self.size.get_or_init(|| {
            self.measure(u64::MAX, &mut || true)
                .expect("there is no limit to pass")
        })
    }

    fn measure(
        &self,
        limit: u64,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Size, EncodeError> {
        let mut next_check = 0;
        let mut check_limit = |size: &Size| {
            if size.clauses < next_check {
                return Ok(());
            } else if size.clauses <= limit && may_go_on() {
                next_check = (size.clauses + CLAUSES_BETWEEN_CHECKS as u64).min(limit);
                return Ok(());
            }
            Err(EncodeError::too_large(limit))
        };
        let mut size = Size::default();
        if self.variables.is_binary() && self.part != Part::Givens {
            // Its clauses are long, and counting them one by one up to the limit would take seconds.
            let clauses = binary::clauses_for_rows(&self.variables);
            if clauses > limit {
                check_limit(&Size { clauses, ..size })?;
            }
        }
        self.write(&mut Watched::new(&mut size, |size, _| check_limit(size)))?;
        check_limit(&size).map(|()| size)
    }

    /// The number of the highest variable used.
    pub fn var_count(&self) -> usize {
        self.size().vars
    }

    /// The number of clauses.
    pub fn clause_count(&self) -> u64 {
        self.size().clauses
    }

    /// Gives every clause to a sink. The same puzzle and options give the same clauses.
    pub fn write_to(&self, sink: &mut impl ClauseSink) {
        let Ok(()) = self.write(&mut Watched::new(sink, |_, _| Ok::<(), Infallible>(())));
    }

    /// The clauses in memory.
    pub fn to_formula(&self) -> Formula {
        let mut formula = Formula::with_capacity(self.rough_clause_count());
        self.write_to(&mut formula);
        formula
    }

    /// As [`Self::to_formula`], unless the alarm comes first.
    pub(crate) fn to_formula_before(&self, alarm: &Alarm) -> Result<Formula, GaveUp> {
        let (mut formula, mut next_check) = (Formula::with_capacity(self.rough_clause_count()), 0);
        self.write(&mut Watched::new(&mut formula, |formula, _| {
            if formula.len() < next_check {
                return Ok(());
            }
            next_check = formula.len() + CLAUSES_BETWEEN_CHECKS;
            alarm.check()
        }))?;
        Ok(formula)
    }

    pub(crate) fn write<S: OriginSink>(&self, sink: &mut S) -> Result<(), S::Stop> {
        let mut clauses = Clauses::new(sink, self.variables.count(), self.options.amo);
        if self.variables.is_contradictory() {
            return clauses.state(Origin::Contradiction, &[]);
        }
        if self.is_settled() && self.puzzle.rules().primitives().is_empty() {
            return Ok(());
        }
        if let Some(own) = &self.own {
            own.formula
                .clauses()
                .zip(&own.lines)
                .try_for_each(|(clause, &line)| clauses.state(Origin::Own(line), clause))?;
        } else if self.part != Part::Givens {
            let (rules, variables) = (self.puzzle.rules(), &self.variables);
            match self.options.encoding {
                Encoding::Triad => triad::write(rules, variables, &mut clauses)?,
                Encoding::Binary => binary::write(rules, variables, &mut clauses)?,
                textbook => one_hot::write(rules, variables, textbook, &mut clauses)?,
            }
            primitives::write(rules, variables, self.options, &mut clauses)?;
        }
        if self.part != Part::Rules {
            for (cell, digit) in self.puzzle.givens().filled() {
                for lit in self.variables.conditions(cell, digit).into_iter().flatten() {
                    clauses.state(Origin::Given(cell, digit), &[lit])?;
                }
            }
        }
        Ok(())
    }

    /// The literals that are all true exactly when a cell holds a digit. The list is empty if the
    /// reduction has settled that it does, and `None` if it cannot.
    pub fn conditions(&self, cell: Cell, digit: Digit) -> Option<Vec<Lit>> {
        cell.is_within(self.puzzle.rules().side())
            .then(|| self.variables.conditions(cell, digit))?
            .map(Vec::from_iter)
    }

    /// Reads the solution out of a model, and checks it. Variables that it leaves out are false.
    pub fn decode(&self, model: &Model) -> Result<Grid, DecodeError> {
        checked(&self.puzzle, self.read_grid(model)?)
    }

    /// For an engine, which has its grids checked later. A fault in the user's own formula is none of ours, so such
    /// a grid is checked here.
    pub(crate) fn read_solution(&self, model: &Model) -> Result<Grid, Error> {
        match &self.own {
            Some(own) => self.decode(model).map_err(|error| own.fault(error)),
            None => self
                .read_grid(model)
                .map_err(|error| Error::new(ErrorKind::Internal, error)),
        }
    }

    fn read_grid(&self, model: &Model) -> Result<Grid, DecodeError> {
        fill_grid(self.variables.settled().clone(), |cell| {
            self.variables.digits_in(cell, |lit| model.holds(lit))
        })
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The digit that a cell is known to hold, given which literals are known to be true.
    pub(crate) fn digit_by(&self, cell: Cell, is_true: impl Fn(Lit) -> bool) -> Option<Digit> {
        self.variables
            .settled()
            .get(cell)
            .or_else(|| self.variables.digits_in(cell, is_true).next())
    }

    /// The cell to which a variable belongs, unless it is an auxiliary.
    pub(crate) fn cell_of(&self, var: Var) -> Option<Cell> {
        self.variables.owner(var).map(|(cell, _)| cell)
    }

    /// The cell and digit that a variable stands for. An auxiliary variable has none, nor has a bit
    /// of the binary encoding.
    pub fn meaning(&self, var: Var) -> Option<(Cell, Digit)> {
        let (cell, position) = self
            .variables
            .owner(var)
            .filter(|_| !self.variables.is_binary())?;
        Some((cell, self.variables.open_digits(cell)[position]))
    }

    /// The literals that put these givens into a formula for the rules alone.
    pub(crate) fn assumptions(&self, givens: &Grid) -> impl Iterator<Item = Lit> {
        givens
            .filled()
            .filter_map(|(cell, digit)| self.variables.conditions(cell, digit))
            .flatten()
    }

    /// The clause that forbids one grid, or `None` if the formula cannot give that grid anyway. It
    /// names cell variables only: auxiliary ones can often take several values for one grid, and
    /// would count it several times.
    pub fn exclusion(&self, grid: &Grid) -> Option<Vec<Lit>> {
        (grid.side() == self.puzzle.rules().side()).then_some(())?;
        let mut clause = Vec::new();
        for (cell, digit) in grid.filled() {
            clause.extend(
                self.variables
                    .conditions(cell, digit)?
                    .into_iter()
                    .map(|lit| !lit),
            );
        }
        Some(clause)
    }

    /// About as many clauses as there are, or more, at no cost. It is for reserving memory.
    fn rough_clause_count(&self) -> usize {
        let known = self
            .size
            .get()
            .map(|size| size.clauses as usize)
            .or(self.own.as_ref().map(|own| own.formula.len()));
        known.unwrap_or(2 * self.variables.count() * self.puzzle.rules().side())
    }

    /// Whether the reduction alone has finished the puzzle, one way or the other.
    pub(crate) fn is_settled(&self) -> bool {
        self.variables.count() == 0
    }
}

/// Which clauses to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Whole,
    Rules,
    Givens,
}

/// Fills each blank with the one digit that `digits_in` finds for it.
pub(crate) fn fill_grid<I: Iterator<Item = Digit>>(
    mut grid: Grid,
    digits_in: impl Fn(Cell) -> I,
) -> Result<Grid, DecodeError> {
    for cell in grid.cells() {
        if grid.get(cell).is_none() {
            let mut digits = digits_in(cell);
            let digit = digits.next().ok_or(DecodeError::NoDigit(cell))?;
            if let Some(other) = digits.next() {
                return Err(DecodeError::SeveralDigits(cell, digit, other));
            }
            grid.set(cell, Some(digit));
        }
    }
    Ok(grid)
}

pub(crate) fn checked(puzzle: &Puzzle, grid: Grid) -> Result<Grid, DecodeError> {
    match check(puzzle, &grid) {
        Ok(()) => Ok(grid),
        Err(mut violations) => Err(DecodeError::Rejected(violations.swap_remove(0))),
    }
}
