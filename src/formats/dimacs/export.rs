//! A formula as a DIMACS file that describes itself.
//!
//! The file has comments with the puzzle and the meaning of each variable, then the line
//! `p cnf VARIABLES CLAUSES`, and then the clauses. As the counts come first, the encoder runs twice:
//! once to count, and once to write. So the formula is never in memory.

use std::fmt;
use std::io::{self, Write};

use super::export_options::ExportOptions;
use super::summary::{FamilyCounter, Summary};
use crate::base::error::Error;
use crate::base::search::Alarm;
use crate::encode::numbering::Numbering;
use crate::encode::{
    Auxiliary, EncodeOptions, Encoder, Narrator, Origin, OriginSink, Part, Stopped,
};
use crate::formats::text::{CnfHeader, to_variant_file};
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::sat::cnf::{Amo, ClauseSink, FreshVars, Lit, Size, Var, Variables, dimacs};

/// The output is behind `dyn`, so that the code here is compiled once for all kinds of output.
type Writer<'a> = dimacs::Writer<&'a mut dyn Write>;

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
    /// The clause against the excluded solution, if there is one.
    exclusion: Option<Vec<Lit>>,
    /// The size of the formula with that clause, in the dense numbering.
    size: Size,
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
    /// Takes the puzzle as it is, and gives up if time runs out or it is cancelled. The public
    /// [`Self::new`] first confirms that the puzzle was read whole.
    pub(crate) fn before(
        alarm: &Alarm,
        puzzle: &Puzzle,
        encode: EncodeOptions,
        options: ExportOptions,
    ) -> Result<Self, Error> {
        options.check(encode)?;
        options.check_excluded(puzzle)?;
        let encoder = Encoder::for_part(alarm, puzzle, encode, options.part)?;
        Ok(Self::of(encoder, options))
    }

    /// The same formula with a clause against this solution, which must have been checked.
    pub(crate) fn excluding(self, solution: Grid) -> Self {
        Self::of(self.encoder, self.options.exclude(solution))
    }

    fn of(encoder: Encoder, options: ExportOptions) -> Self {
        let excluded = options.excluded.as_ref();
        let exclusion = excluded.and_then(|grid| encoder.exclusion(grid));
        let mut size = encoder.size();
        if let Some(clause) = &exclusion {
            size.add_clause(clause);
        }
        if options.is_projected {
            // A variable that is shown must be declared, even if it is in no clause.
            size.vars = size.vars.max(encoder.cell_var_count());
            // The counter Ganak gives 1 for any formula without variables, even if it has the empty
            // clause. A spare variable mends that, and cannot change a count of 0.
            if size.vars == 0 && size.clauses > 0 {
                size.vars = 1;
            }
        }
        Self {
            encoder,
            options,
            exclusion,
            size,
        }
    }

    /// The solution that the formula forbids, if there is one.
    pub fn excluded(&self) -> Option<&Grid> {
        self.options.excluded.as_ref()
    }

    /// The variables that belong to cells, by their numbers in the file. Two models stand for the
    /// same solution exactly if they agree on these.
    pub fn cell_variables(&self) -> Variables {
        let dense = Variables::first(self.encoder.cell_var_count());
        let in_file = |var: Var| self.renumbered(var.lit(true)).var();
        dense.iter().map(in_file).collect()
    }

    /// The two numbers of the line `p cnf`.
    pub(crate) fn declared_size(&self) -> Size {
        Size {
            vars: self.highest_number(),
            clauses: self.size.clauses,
        }
    }

    /// The puzzle that the file describes, which has no givens if they are left out.
    pub(crate) fn stated_puzzle(&self) -> Puzzle {
        let puzzle = self.encoder.puzzle();
        match self.options.part {
            Part::Rules => puzzle.without_givens(),
            Part::Whole | Part::Givens => puzzle.clone(),
        }
    }

    pub(crate) fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    pub(crate) fn options(&self) -> &ExportOptions {
        &self.options
    }

    /// The sizes of the formula's parts.
    pub fn summary(&self) -> Summary {
        let mut counter = FamilyCounter::new(&self.encoder);
        self.write_clauses(&mut counter)
            .expect("this sink never stops the encoder");
        counter.finish()
    }

    /// Streams the file. The writer need not be buffered.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.write_file(&mut out)
    }

    fn write_file(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = Writer::new(out);
        self.write_comments(&mut writer)?;
        writer.header(self.declared_size());
        if self.options.is_projected {
            // The task is "projected model counting". These lines follow the header, so that a
            // counter knows the number of variables when it reads them.
            writer.comment("t pmc");
            let mut legend = dimacs::Legend::default();
            legend.show(self.cell_variables());
            writer.legend(&legend);
        }
        let is_annotated = self.options.is_annotated;
        let mut sink = FileSink {
            export: self,
            writer,
            narrator: is_annotated.then(|| Narrator::new(&self.encoder)),
            origin: Origin::Contradiction,
            renumbered: Vec::new(),
            error: None,
        };
        match self.write_clauses(&mut sink) {
            Ok(()) => sink.writer.finish(),
            Err(_) => Err(sink.error.expect("only a failed write stops this sink")),
        }
    }

    fn write_clauses(&self, sink: &mut dyn OriginSink) -> Result<(), Stopped> {
        self.encoder.write(sink)?;
        if let Some(clause) = &self.exclusion {
            sink.begin(Origin::Exclusion);
            sink.add_clause(clause)?;
        }
        Ok(())
    }

    /// Writes the comments that let the file be decoded. [`CnfHeader`] has their format.
    fn write_comments(&self, writer: &mut Writer) -> io::Result<()> {
        let puzzle = self.stated_puzzle();
        let variant_file = to_variant_file(&puzzle);
        writer.comment(&CnfHeader::opening(&self.options_line(), &variant_file));
        for cell in puzzle.givens().cells() {
            writer.comment(&self.map_line(cell));
            writer.status()?;
        }
        Ok(())
    }

    /// Records how the file was made. The line is for people, and decoding does not read it.
    fn options_line(&self) -> String {
        let encode = self.encoder.options();
        let numbering = self.options.numbering;
        let mut line = format!(
            "encoding={} amo={} reduce={} numbering={numbering} pair={} sum={}",
            encode.encoding, encode.amo, encode.reduce, encode.pair, encode.sum
        );
        match self.options.part {
            Part::Whole => {}
            Part::Givens => line += " givens-only",
            Part::Rules => line += " rules-only",
        }
        if self.exclusion.is_some() {
            line += " exclude";
        }
        if self.options.is_projected {
            line += " projected";
        }
        line
    }

    /// Lists each digit that a cell can hold, with the literals which say that it does.
    fn map_line(&self, cell: Cell) -> String {
        let mut conditions = Vec::new();
        for digit in self.encoder.possible_digits(cell).iter() {
            if let Some(mut lits) = self.encoder.conditions(cell, digit) {
                for lit in &mut lits {
                    *lit = self.renumbered(*lit);
                }
                conditions.push((digit, lits));
            }
        }
        CnfHeader::map_line(cell, conditions.into_iter())
    }

    /// The number that the formula's highest variable has in the file.
    fn highest_number(&self) -> usize {
        if self.size.vars == 0 {
            return 0;
        }
        let highest = Var::from_index(self.size.vars - 1);
        self.renumbered(highest.lit(true)).var().index() + 1
    }

    /// Translates a literal from the encoder's numbering, which is the dense one, to the file's.
    /// The variables keep their order.
    pub(crate) fn renumbered(&self, lit: Lit) -> Lit {
        let numbering = self.options.numbering;
        if numbering == Numbering::Dense {
            return lit;
        }
        numbering.renumber_dense(self.encoder.puzzle().rules().side(), lit)
    }
}

/// Writes each clause as a line of the file.
struct FileSink<'a, 'out> {
    export: &'a Export,
    writer: Writer<'out>,
    /// There is a narrator only if each clause is to be explained in a comment.
    narrator: Option<Narrator<'a>>,
    /// The rule that is being stated. The encoder names one before its first clause.
    origin: Origin,
    /// Room for one clause in the file's numbering.
    renumbered: Vec<Lit>,
    /// Why the sink stopped the encoder, if it did.
    error: Option<io::Error>,
}

impl FileSink<'_, '_> {
    fn stop_if_failed(&mut self) -> Result<(), Stopped> {
        if let Err(error) = self.writer.status() {
            self.error = Some(error);
            return Err(Stopped::Full);
        }
        Ok(())
    }
}

impl ClauseSink for FileSink<'_, '_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if let Some(narrator) = &self.narrator {
            self.writer.comment(&narrator.clause(clause, self.origin));
        }
        if matches!(self.export.options.numbering, Numbering::Dense) {
            self.writer.add_clause(clause);
        } else {
            self.renumbered.clear();
            for &lit in clause {
                self.renumbered.push(self.export.renumbered(lit));
            }
            self.writer.add_clause(&self.renumbered);
        }
    }
}

impl OriginSink for FileSink<'_, '_> {
    fn wants_origins(&self) -> bool {
        self.narrator.is_some()
    }

    fn begin(&mut self, origin: Origin) {
        self.origin = origin;
    }

    fn introduce(&mut self, var: Var, meaning: Auxiliary) {
        if let Some(narrator) = &mut self.narrator {
            narrator.introduce(var, meaning);
        }
    }

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        ClauseSink::add_clause(self, clause);
        self.stop_if_failed()
    }

    fn add_at_most_one(
        &mut self,
        lits: &[Lit],
        amo: Amo,
        fresh: &mut FreshVars,
    ) -> Result<(), Stopped> {
        amo.encode(lits, fresh, self);
        self.stop_if_failed()
    }
}
