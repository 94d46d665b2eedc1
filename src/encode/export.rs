//! A formula as a DIMACS file that describes itself. It is counted first and then streamed, so it
//! is never in memory.

use std::io::{self, Write};

use super::narrator::Narrator;
use super::{EncodeError, Encoder, Encoding, Helper, Origin, OriginSink, Part, Reduce, Watched};
use crate::check::check;
use crate::cnf::{ClauseSink, Lit, Size, Var, dimacs};
use crate::numbering::Numbering;
use crate::puzzle::Grid;
use crate::text::{CnfHeader, to_variant_file};

#[derive(Clone, Debug, Default)]
pub(crate) struct ExportOptions {
    pub numbering: Numbering,
    /// A comment before each clause.
    pub is_annotated: bool,
    /// A solution to forbid. If the formula is then unsatisfiable, that solution is the only one.
    pub excluded: Option<Grid>,
}

pub(crate) struct Export<'a> {
    encoder: &'a Encoder,
    options: ExportOptions,
    exclusion: Option<Vec<Lit>>,
    size: Size,
}

/// The clauses that state one kind of rule, and the variables that they are the first to use.
pub(crate) struct Family {
    pub name: &'static str,
    pub size: Size,
}

impl Encoder {
    /// Writes the formula as DIMACS CNF. Its comments hold the puzzle and the meaning of its
    /// variables, which is all that `sudolab decode` needs.
    pub fn write_dimacs(&self, out: impl Write) -> io::Result<()> {
        Export { encoder: self, options: ExportOptions::default(), exclusion: None, size: self.size() }
            .write(out)
    }

    pub(crate) fn export(&self, options: ExportOptions) -> Result<Export<'_>, EncodeError> {
        let is_reduced = self.options.reduce != Reduce::None;
        let refusal = match options.numbering {
            Numbering::Rcd if is_reduced => {
                Some("a reduced formula is numbered without gaps, so --numbering rcd needs --reduce none")
            }
            Numbering::Rcd if self.options.encoding == Encoding::Binary => {
                Some("the binary encoding has no variable for a cell and digit, so it has no rcd numbering")
            }
            _ if is_reduced && self.part != Part::Whole => Some(
                "a reduction works the givens into the rules, so --rules-only and --givens-only need --reduce none",
            ),
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(EncodeError(refusal.into()));
        }
        if let Some(Err(broken)) = options.excluded.as_ref().map(|grid| check(&self.puzzle, grid)) {
            return Err(EncodeError(format!(
                "the grid to exclude is no solution of the puzzle: {}",
                broken[0]
            )));
        }
        let exclusion = options.excluded.as_ref().and_then(|grid| self.exclusion(grid));
        let mut size = self.size();
        exclusion.iter().for_each(|clause| size.add_clause(clause));
        Ok(Export { encoder: self, options, exclusion, size })
    }
}

impl Export<'_> {
    fn write_clauses<S: OriginSink>(&self, sink: &mut S) -> Result<(), S::Stop> {
        self.encoder.write(sink)?;
        if let Some(clause) = &self.exclusion {
            sink.begin(Origin::Exclusion)?;
            sink.add_clause(clause);
        }
        Ok(())
    }

    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut writer = dimacs::Writer::new(out);
        self.write_comments(&mut writer)?;
        let highest =
            self.size.vars.checked_sub(1).map(|index| self.renumbered(Var::from_index(index).lit(true)));
        writer.header(Size { vars: highest.map_or(0, |lit| lit.var().index() + 1), ..self.size });
        let narrator = self.options.is_annotated.then(|| Narrator::new(self.encoder));
        let mut sink =
            FileSink { export: self, writer, narrator, origin: Origin::Contradiction, clause: Vec::new() };
        self.write_clauses(&mut sink)?;
        sink.writer.finish()
    }

    fn write_comments(&self, writer: &mut dimacs::Writer<impl Write>) -> io::Result<()> {
        let Encoder { puzzle, options, variables, .. } = self.encoder;
        let mut stated = format!(
            "encoding={} amo={} reduce={} numbering={}",
            options.encoding, options.amo, options.reduce, self.options.numbering
        );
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
            let digits =
                variables.settled().get(cell).into_iter().chain(variables.open_digits(cell).iter().copied());
            let conditions = digits.filter_map(|digit| {
                Some((
                    digit,
                    variables.conditions(cell, digit)?.into_iter().map(|lit| self.renumbered(lit)).collect(),
                ))
            });
            writer.comment(&CnfHeader::map_line(cell, conditions));
            writer.status()?;
        }
        Ok(())
    }

    /// The encoder's own numbers are the dense ones. Renumbering keeps their order.
    #[inline]
    fn renumbered(&self, lit: Lit) -> Lit {
        let (numbering, side) = (self.options.numbering, self.encoder.variables.settled().side());
        if numbering == Numbering::Dense {
            return lit;
        }
        let var = match Numbering::Dense.meaning(side, lit.var()) {
            Some((cell, digit)) => numbering.var(side, cell, digit),
            None => Var::from_index(lit.var().index() - side.pow(3) + numbering.last_number(side)),
        };
        var.lit(lit.is_positive())
    }

    /// The sizes of the formula's parts, after a first entry for the variables of the cells.
    pub fn families(&self) -> Vec<Family> {
        let cell_vars = Size { vars: self.encoder.variables.count(), clauses: 0 };
        let mut families = vec![Family { name: "the cells' own variables", size: cell_vars }];
        let (mut total, mut counted, mut current) = (cell_vars, cell_vars, 0);
        let mut settle = |total: &Size, next: Option<Origin>| {
            families[current].size.vars += total.vars - counted.vars;
            families[current].size.clauses += total.clauses - counted.clauses;
            counted = *total;
            if let Some(name) = next.map(Origin::family) {
                current = families.iter().position(|family| family.name == name).unwrap_or_else(|| {
                    families.push(Family { name, size: Size::default() });
                    families.len() - 1
                });
            }
        };
        let Ok(()) = self.write_clauses(&mut Watched::new(&mut total, |total, origin| {
            settle(total, Some(origin));
            Ok::<_, std::convert::Infallible>(())
        }));
        settle(&total, None);
        families
    }
}

struct FileSink<'a, W: Write> {
    export: &'a Export<'a>,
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
        self.clause.extend(clause.iter().map(|&lit| self.export.renumbered(lit)));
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
