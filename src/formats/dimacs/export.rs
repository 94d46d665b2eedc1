//! A formula as a DIMACS file that describes itself. It is counted first and then streamed, so it
//! is never in memory.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use crate::base::wording::{Setting, message, plain_table};
use crate::check::check;
use crate::encode::numbering::Numbering;
use crate::encode::{
    EncodeError, EncodeOptions, Encoder, Encoding, Helper, Narrator, Origin, OriginSink, Part,
    Reduce, Watched,
};
use crate::formats::text::{CnfHeader, to_variant_file};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::cnf::{ClauseSink, Lit, Size, Var, dimacs};

/// What an [`Export`] holds, and how it is written. The default is the whole formula, numbered densely.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ExportOptions {
    numbering: Numbering,
    part: Part,
    is_annotated: bool,
    excluded: Option<Grid>,
}

impl ExportOptions {
    /// Chooses the variables' numbers.
    pub fn numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// Leaves out the givens.
    pub fn rules_only(self) -> Self {
        Self {
            part: Part::Rules,
            ..self
        }
    }

    /// Writes only the givens, as unit clauses.
    pub fn givens_only(self) -> Self {
        Self {
            part: Part::Givens,
            ..self
        }
    }

    /// Whether to explain each clause in a comment.
    pub fn annotate(self, is_annotated: bool) -> Self {
        Self {
            is_annotated,
            ..self
        }
    }

    /// Forbids a solution. If the formula is then unsatisfiable, that solution is the only one.
    pub fn exclude(self, solution: Grid) -> Self {
        Self {
            excluded: Some(solution),
            ..self
        }
    }

    fn check(&self, puzzle: &Puzzle, encode: EncodeOptions) -> Result<(), EncodeError> {
        let (is_reduced, unreduced) = (
            encode.reduce != Reduce::None,
            Setting::Reduce.at(Reduce::None),
        );
        Err(EncodeError(match self.numbering {
            other if ![Numbering::Dense, Numbering::Rcd].contains(&other) => {
                format!("the {other} numbering is only read; a formula is written in dense or rcd").into()
            }
            Numbering::Rcd if is_reduced => message![
                "a reduced formula is numbered without gaps, so ",
                Setting::Numbering.at(Numbering::Rcd),
                " needs ",
                unreduced
            ],
            Numbering::Rcd if encode.encoding == Encoding::Binary => {
                "the binary encoding has no variable for a cell and digit, so it has no rcd numbering".into()
            }
            _ if is_reduced && self.part != Part::Whole => message![
                "a reduction works the givens into the rules, so ",
                Setting::RulesOnly,
                " and ",
                Setting::GivensOnly,
                " need ",
                unreduced
            ],
            _ => match self.excluded.as_ref().map(|grid| check(puzzle, grid)) {
                Some(Err(broken)) => {
                    format!("the grid to exclude is no solution of the puzzle: {}", broken[0]).into()
                }
                _ => return Ok(()),
            },
        }))
    }
}

/// A puzzle's formula, ready to be written as DIMACS.
///
/// ```
/// use sudolab::dimacs::{Export, ExportOptions, Numbering};
/// use sudolab::EncodeOptions;
///
/// let puzzle = sudolab::sets::puzzle("small-easy")?;
/// let options = ExportOptions::default().numbering(Numbering::Rcd).annotate(true);
/// let export = Export::new(&puzzle, EncodeOptions::default(), options)?;
/// assert!(export.to_string().contains("c r1c1 is not both 1 and 2\n-111 -112 0\n"));
/// assert_eq!(export.summary().families.last().unwrap().clauses, 8);
/// export.write(std::io::sink())?;
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Export {
    encoder: Encoder,
    options: ExportOptions,
    exclusion: Option<Vec<Lit>>,
    size: Size,
}

/// A formula's size, taken apart. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The first has the variables of the cells, and no clause.
    pub families: Vec<Family>,
}

/// The clauses that state one kind of rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Family {
    /// The rule, in words.
    pub name: &'static str,
    /// The variables that these clauses are the first to use.
    pub variables: usize,
    /// How many there are.
    pub clauses: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = Family {
            name: "total",
            variables: self.families.iter().map(|family| family.variables).sum(),
            clauses: self.families.iter().map(|family| family.clauses).sum(),
        };
        let row = |family: &Family| {
            vec![
                family.name.into(),
                family.variables.to_string(),
                family.clauses.to_string(),
            ]
        };
        f.write_str(&plain_table(
            &["family", "variables", "clauses"],
            self.families.iter().chain([&total]).map(row),
        ))
    }
}

impl Encoder {
    /// Writes the formula as DIMACS CNF. Its comments hold the puzzle and the meaning of its
    /// variables, which is all that [`decode`](crate::dimacs::decode) needs.
    /// [`Export`](crate::dimacs::Export) has more choices.
    pub fn write_dimacs(&self, out: impl Write) -> io::Result<()> {
        Export::of(self.clone(), ExportOptions::default()).write(out)
    }
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl Export {
    /// The public [`Self::new`] first makes sure that the puzzle was read whole.
    pub(crate) fn as_read(
        puzzle: &Puzzle,
        encode: EncodeOptions,
        options: ExportOptions,
    ) -> Result<Self, EncodeError> {
        let encoder = Encoder::for_part::<EncodeError>(puzzle, encode, options.part, &|| Ok(()))?;
        options.check(puzzle, encode)?;
        Ok(Self::of(encoder, options))
    }

    fn of(encoder: Encoder, options: ExportOptions) -> Self {
        let exclusion = options
            .excluded
            .as_ref()
            .and_then(|grid| encoder.exclusion(grid));
        let mut size = encoder.size();
        exclusion.iter().for_each(|clause| size.add_clause(clause));
        Self {
            encoder,
            options,
            exclusion,
            size,
        }
    }

    fn write_clauses<S: OriginSink>(&self, sink: &mut S) -> Result<(), S::Stop> {
        self.encoder.write(sink)?;
        if let Some(clause) = &self.exclusion {
            sink.begin(Origin::Exclusion)?;
            sink.add_clause(clause);
        }
        Ok(())
    }

    /// Streams the file. The writer need not be buffered.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.write_to(&mut out)
    }

    /// Not generic, so that the encoders are compiled once for every kind of writer.
    fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = dimacs::Writer::new(out);
        self.write_comments(&mut writer)?;
        let highest = self
            .size
            .vars
            .checked_sub(1)
            .map(|index| self.renumbered(Var::from_index(index).lit(true)));
        writer.header(Size {
            vars: highest.map_or(0, |lit| lit.var().index() + 1),
            ..self.size
        });
        let narrator = self
            .options
            .is_annotated
            .then(|| Narrator::new(&self.encoder));
        let mut sink = FileSink {
            export: self,
            writer,
            narrator,
            origin: Origin::Contradiction,
            clause: Vec::new(),
        };
        self.write_clauses(&mut sink)?;
        sink.writer.finish()
    }

    fn write_comments(&self, writer: &mut dimacs::Writer<impl Write>) -> io::Result<()> {
        let Encoder {
            puzzle,
            options,
            variables,
            ..
        } = &self.encoder;
        let mut stated = format!(
            "encoding={} amo={} reduce={} numbering={}",
            options.encoding, options.amo, options.reduce, self.options.numbering
        );
        // These two are named only if chosen, which leaves the file as it was for those who never need them.
        if (options.pair, options.sum) != Default::default() {
            stated += &format!(" pair={} sum={}", options.pair, options.sum);
        }
        let mut puzzle = puzzle.clone();
        match self.encoder.part {
            Part::Whole => {}
            Part::Givens => stated += " givens-only",
            Part::Rules => (stated, puzzle) = (stated + " rules-only", puzzle.without_givens()),
        }
        if self.exclusion.is_some() {
            stated += " exclude";
        }
        writer.comment(&CnfHeader::opening(&stated, &to_variant_file(&puzzle)));
        for cell in puzzle.givens().cells() {
            let digits = variables
                .settled()
                .get(cell)
                .into_iter()
                .chain(variables.open_digits(cell).iter().copied());
            let conditions = digits.filter_map(|digit| {
                Some((
                    digit,
                    variables
                        .conditions(cell, digit)?
                        .into_iter()
                        .map(|lit| self.renumbered(lit))
                        .collect(),
                ))
            });
            writer.comment(&CnfHeader::map_line(cell, conditions));
            writer.status()?;
        }
        Ok(())
    }

    /// The encoder's own numbers are the dense ones. Renumbering keeps their order.
    #[inline]
    pub(crate) fn renumbered(&self, lit: Lit) -> Lit {
        let (numbering, side) = (
            self.options.numbering,
            self.encoder.variables.settled().side(),
        );
        if numbering == Numbering::Dense {
            return lit;
        }
        let var = match Numbering::Dense.meaning(side, lit.var()) {
            Some((cell, digit)) => numbering.var(side, cell, digit),
            None => Var::from_index(lit.var().index() - side.pow(3) + numbering.last_number(side)),
        };
        var.lit(lit.is_positive())
    }

    /// The sizes of the formula's parts.
    pub fn summary(&self) -> Summary {
        let cell_vars = Size {
            vars: self.encoder.variables.count(),
            clauses: 0,
        };
        let mut families = vec![Family {
            name: "the cells' own variables",
            variables: cell_vars.vars,
            clauses: 0,
        }];
        let (mut total, mut counted, mut current) = (cell_vars, cell_vars, 0);
        let mut settle = |total: &Size, next: Option<Origin>| {
            families[current].variables += total.vars - counted.vars;
            families[current].clauses += total.clauses - counted.clauses;
            counted = *total;
            if let Some(name) = next.map(|origin| origin.family(self.encoder.puzzle.rules())) {
                current = families
                    .iter()
                    .position(|family| family.name == name)
                    .unwrap_or_else(|| {
                        families.push(Family {
                            name,
                            variables: 0,
                            clauses: 0,
                        });
                        families.len() - 1
                    });
            }
        };
        let Ok(()) = self.write_clauses(&mut Watched::new(&mut total, |total, origin| {
            settle(total, Some(origin));
            Ok::<_, std::convert::Infallible>(())
        }));
        settle(&total, None);
        // A rule that the reduction has settled begins, and has nothing to say.
        let mut is_first = true;
        families.retain(|family| {
            std::mem::take(&mut is_first) || family.clauses > 0 || family.variables > 0
        });
        Summary { families }
    }
}

struct FileSink<'a, W: Write> {
    export: &'a Export,
    writer: dimacs::Writer<W>,
    narrator: Option<Narrator<'a>>,
    origin: Origin,
    clause: Vec<Lit>,
}

impl<W: Write> ClauseSink for FileSink<'_, W> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if let Some(narrator) = &self.narrator {
            self.writer.comment(&narrator.clause(clause, self.origin));
        }
        self.clause.clear();
        self.clause
            .extend(clause.iter().map(|&lit| self.export.renumbered(lit)));
        self.writer.add_clause(&self.clause);
    }
}

impl<W: Write> OriginSink for FileSink<'_, W> {
    type Stop = io::Error;

    fn begin(&mut self, origin: Origin) -> io::Result<()> {
        self.origin = origin;
        self.writer.status()
    }

    fn introduce(&mut self, var: Var, helper: Helper) {
        if let Some(narrator) = &mut self.narrator {
            narrator.introduce(var, helper);
        }
    }
}
