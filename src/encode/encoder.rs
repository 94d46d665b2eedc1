//! The encoder, which turns a puzzle into a formula for a SAT solver.
//!
//! It chooses the variables first. Each cell has its own, such as one for "this cell holds 5". Any
//! others are *auxiliary*: an encoding adds them for its own use. The options may ask for a
//! *reduction*, which makes the easy deductions from the givens beforehand. A cell that it fills is
//! *settled*, and needs no variables.
//!
//! The clauses are then written in three parts:
//!
//! 1. Each cell holds one digit, and no digit repeats in a *group*, such as a row, column or box.
//! 2. The *primitives* hold. These are simple statements, such as "these cells add up to 10", into
//!    which every other rule has been translated.
//! 3. Each given is in its cell.
//!
//! The clauses go one at a time to a *sink*, which may store them, print them or only count them.

use std::sync::{Arc, OnceLock};

use super::clauses::Clauses;
use super::error::EncodeError;
use super::options::{EncodeOptions, Encoding};
use super::origin::Origin;
use super::own::OwnFormula;
use super::sink::{Counter, Destination, Forwarder, OriginSink, Stopped};
use super::variables::Variables;
use super::{binary, one_hot, primitives, triad};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Size, Var};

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
    puzzle: Puzzle,
    options: EncodeOptions,
    variables: Variables,
    part: Part,
    /// The user's clauses for the rules, if they take the place of ours.
    own: Option<Arc<OwnFormula>>,
    /// Counting takes a pass over all the clauses, so it is done at most once.
    size: OnceLock<Size>,
}

/// Which clauses to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Whole,
    Rules,
    Givens,
}

// Making an encoder. The public `Encoder::new` is in `solve::reading`. A puzzle's text may state a
// rule that we could not read, and `new` may have to search to decide whether to accept the puzzle.
impl Encoder {
    /// Chooses the variables, and refuses a formula with too many clauses. It takes the puzzle as
    /// it was read, and does not ask whether a rule was missed.
    pub(crate) fn as_read(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, EncodeError> {
        Self::before(&Alarm::default(), puzzle, options).map_err(EncodeError::from_error)
    }

    /// Does the same as [`Self::as_read`], but gives up if time runs out or it is cancelled.
    pub(crate) fn before(
        alarm: &Alarm,
        puzzle: &Puzzle,
        options: EncodeOptions,
    ) -> Result<Self, Error> {
        Self::for_part(alarm, puzzle, options, Part::Whole)
    }

    /// Makes an encoder that writes only one part, and is held to the clause limit only for that.
    pub(crate) fn for_part(
        alarm: &Alarm,
        puzzle: &Puzzle,
        options: EncodeOptions,
        part: Part,
    ) -> Result<Self, Error> {
        let mut encoder = Self::uncounted(puzzle, options)?;
        encoder.part = part;
        match encoder.check_clause_limit(alarm) {
            Ok(()) => Ok(encoder),
            Err(stopped) => Err(stopped.into_error(options.max_clauses)),
        }
    }

    /// Chooses the variables, and leaves it to the caller's sink to enforce the clause limit.
    pub(crate) fn uncounted(puzzle: &Puzzle, options: EncodeOptions) -> Result<Self, EncodeError> {
        options.check()?;
        Ok(Self {
            puzzle: puzzle.clone(),
            options,
            variables: Variables::new(puzzle, options),
            part: Part::Whole,
            own: None,
            size: OnceLock::new(),
        })
    }

    /// Makes an encoder that writes the user's clauses for the rules, and ours for the givens.
    pub(crate) fn own(puzzle: &Puzzle, own: &Arc<OwnFormula>) -> Result<Self, Error> {
        let side = puzzle.rules().side();
        if side != own.side {
            return Err(ErrorKind::Unsupported.because(format!(
                "{} is for side {}, and the puzzle has side {side}",
                own.name, own.side
            )));
        }
        let mut encoder = Self::uncounted(puzzle, EncodeOptions::default())?;
        encoder.own = Some(own.clone());
        Ok(encoder)
    }
}

// Writing the clauses.
impl Encoder {
    /// Gives the sink the clauses for the rules, and then those for the givens.
    pub(crate) fn write(&self, sink: &mut dyn OriginSink) -> Result<(), Stopped> {
        self.write_into(Destination::Sink(sink))
    }

    fn write_into(&self, destination: Destination) -> Result<(), Stopped> {
        let out = &mut Clauses::new(destination, self.variables.count(), self.options.amo);
        if self.variables.is_contradictory() {
            out.begin(Origin::Contradiction);
            return out.add(&[]);
        }
        // A grid that the reduction has filled obeys the groups, and needs no clauses for them. It
        // may still break a primitive, such as a cage's sum.
        if self.is_settled() && self.puzzle.rules().primitives().is_empty() {
            return Ok(());
        }
        if self.part != Part::Givens {
            match &self.own {
                Some(own) => own.write(out)?,
                None => self.write_rules(out)?,
            }
        }
        if self.part != Part::Rules {
            self.write_givens(out)?;
        }
        Ok(())
    }

    fn write_rules(&self, out: &mut Clauses) -> Result<(), Stopped> {
        let rules = self.puzzle.rules();
        let variables = &self.variables;
        // One-hot has a variable for each cell and digit. Triad adds variables for the cells that a
        // box shares with a row or column. Binary writes each cell's digit as the bits of a number.
        match self.options.encoding {
            Encoding::Triad => triad::write(rules, variables, out)?,
            Encoding::Binary => binary::write(rules, variables, out)?,
            textbook => one_hot::write(rules, variables, textbook, out)?,
        }
        primitives::write(rules, variables, self.options, out)
    }

    /// Writes the givens as *unit clauses*, which have one literal each. A given that a reduction
    /// has settled needs none.
    fn write_givens(&self, out: &mut Clauses) -> Result<(), Stopped> {
        for (cell, digit) in self.puzzle.givens().filled() {
            let conditions = self.variables.conditions(cell, digit).unwrap_or_default();
            for &lit in &conditions {
                out.begin(Origin::Given(cell, digit));
                out.add(&[lit])?;
            }
        }
        Ok(())
    }

    /// Gives every clause to a sink. The same puzzle and options give the same clauses.
    pub fn write_to(&self, sink: &mut impl ClauseSink) {
        self.write(&mut Forwarder(sink))
            .expect("a plain sink cannot stop the encoder");
    }

    /// The clauses in memory.
    pub fn to_formula(&self) -> Formula {
        self.to_formula_before(&Alarm::default())
            .expect("there is no time limit")
    }

    /// Does the same as [`Self::to_formula`], but gives up if time runs out or it is cancelled.
    pub(crate) fn to_formula_before(&self, alarm: &Alarm) -> Result<Formula, GaveUp> {
        alarm.check()?;
        let mut formula = Formula::with_capacity(self.rough_clause_count());
        let memory = Destination::Memory {
            formula: &mut formula,
            alarm,
        };
        self.write_into(memory).map_err(Stopped::into_gave_up)?;
        Ok(formula)
    }
}

// The size of the formula.
impl Encoder {
    /// The number of the highest variable used.
    pub fn var_count(&self) -> usize {
        self.size().vars
    }

    /// The number of clauses.
    pub fn clause_count(&self) -> u64 {
        self.size().clauses
    }

    pub(crate) fn size(&self) -> Size {
        *self.size.get_or_init(|| {
            self.count(u64::MAX, &Alarm::default())
                .expect("there is no limit to pass")
        })
    }

    fn check_clause_limit(&self, alarm: &Alarm) -> Result<(), Stopped> {
        // No formula for a grid of up to 16×16 comes near the usual limit, so it need not be
        // counted yet. But a puzzle may have any number of constraints, such as thermometers.
        let is_small = self.puzzle.rules().side() <= 16
            && self.puzzle.rules().constraints().is_empty()
            && self.options.max_clauses >= EncodeOptions::DEFAULT_MAX_CLAUSES;
        if !is_small {
            let size = self.count(self.options.max_clauses, alarm)?;
            self.size.get_or_init(|| size);
        }
        Ok(())
    }

    fn count(&self, max_clauses: u64, alarm: &Alarm) -> Result<Size, Stopped> {
        // The binary encoding's clauses are long, and counting them one by one up to the limit
        // would take seconds. Those for the rows are quick to count, and may already be too many.
        if self.variables.is_binary()
            && self.part != Part::Givens
            && binary::clauses_for_rows(&self.variables) > max_clauses
        {
            return Err(Stopped::Full);
        }
        alarm.check()?;
        let mut counter = Counter {
            size: Size::default(),
            max_clauses,
            alarm,
        };
        self.write(&mut counter)?;
        Ok(counter.size)
    }

    /// Estimates the number of clauses without counting them, in order to reserve memory.
    fn rough_clause_count(&self) -> usize {
        if let Some(size) = self.size.get() {
            size.clauses as usize
        } else if let Some(own) = &self.own {
            own.formula.len()
        } else {
            // A variable excludes about `side` others in each of its cell, row, column and box,
            // and two variables share each clause.
            2 * self.variables.count() * self.puzzle.rules().side()
        }
    }
}

// What the variables mean.
impl Encoder {
    /// The literals that are all true exactly when a cell holds a digit. The list is empty if the
    /// reduction has put the digit there. Returns `None` if the cell cannot hold the digit.
    pub fn conditions(&self, cell: Cell, digit: Digit) -> Option<Vec<Lit>> {
        if !cell.is_within(self.puzzle.rules().side()) {
            return None;
        }
        Some(self.variables.conditions(cell, digit)?.to_vec())
    }

    /// The cell and digit that a variable stands for. An auxiliary variable has none, nor has a bit
    /// of the binary encoding.
    pub fn meaning(&self, var: Var) -> Option<(Cell, Digit)> {
        if self.variables.is_binary() {
            return None;
        }
        let (cell, position) = self.variables.owner(var)?;
        Some((cell, self.variables.open_digits(cell)[position]))
    }

    /// The cell to which a variable belongs, unless it is an auxiliary.
    pub(crate) fn cell_of(&self, var: Var) -> Option<Cell> {
        self.variables.owner(var).map(|(cell, _)| cell)
    }

    /// The digits that the formula allows for a cell, before any clause is read.
    pub(crate) fn possible_digits(&self, cell: Cell) -> DigitSet {
        self.variables.digits(cell)
    }

    /// How many variables belong to cells. The auxiliary ones are numbered after these.
    pub(crate) fn cell_var_count(&self) -> usize {
        self.variables.count()
    }

    /// Whether the reduction alone has filled the grid, or found that it cannot be filled.
    pub(crate) fn is_settled(&self) -> bool {
        self.variables.count() == 0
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
        if grid.side() != self.puzzle.rules().side() {
            return None;
        }
        let mut clause = Vec::new();
        for (cell, digit) in grid.filled() {
            let conditions = self.variables.conditions(cell, digit)?;
            clause.extend(conditions.iter().map(|&lit| !lit));
        }
        Some(clause)
    }
}

// What the encoder was made from.
impl Encoder {
    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn options(&self) -> EncodeOptions {
        self.options
    }

    pub(super) fn variables(&self) -> &Variables {
        &self.variables
    }

    pub(super) fn own_formula(&self) -> Option<&OwnFormula> {
        self.own.as_deref()
    }
}
