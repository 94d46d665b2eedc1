//! A puzzle as an editor lists it. The editors know no boxes apart from regions, and no cages apart
//! from other clues, so which of ours they are is decided here, once all the parts are known.

use std::collections::HashMap;

use crate::formats::text::read::beside::claim::{self, Claim};
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::ruleset::speak_of_regions;
use crate::formats::text::{Entry, Layout, ReadError, ReadOptions, Style};
use crate::puzzle::{
    Cell, ConstraintKind as Kind, Grid, MAX_CONSTRAINTS, Puzzle, Rules, RulesBuilder, Shape,
    Variant, sorted,
};

pub struct Draft {
    pub givens: Grid,
    /// The boxes or other regions. A Latin square has none.
    pub regions: Vec<Vec<Cell>>,
    pub variants: Vec<Variant>,
    pub constraints: Vec<(Kind, Vec<Cell>)>,
    /// What was not read, and may be a rule.
    pub leftovers: Vec<String>,
    pub title: Option<String>,
    pub solution: Option<Grid>,
}

impl Draft {
    /// An empty Latin square.
    pub fn new(side: usize) -> Result<Self, ReadError> {
        Ok(Self {
            givens: Grid::blank(Shape::latin(side)?),
            regions: Vec::new(),
            variants: Vec::new(),
            constraints: Vec::new(),
            leftovers: Vec::new(),
            title: None,
            solution: None,
        })
    }

    pub fn side(&self) -> usize {
        self.givens.side()
    }

    /// Adds a constraint, unless it has no cells.
    ///
    /// Successive maximum cells make one constraint, and so do minimum cells. That is because two
    /// such cells side by side say nothing about each other.
    pub fn add(&mut self, kind: Kind, cells: Vec<Cell>) {
        if matches!(kind, Kind::Minimum | Kind::Maximum)
            && let Some((last_kind, last_cells)) = self.constraints.last_mut()
            && *last_kind == kind
        {
            for cell in cells {
                if !last_cells.contains(&cell) {
                    last_cells.push(cell);
                }
            }
        } else if !cells.is_empty() {
            self.constraints.push((kind, cells));
        }
    }

    /// Refuses a draft that has grown too large, as a short text can stand for very many tables.
    pub fn check_size(&self) -> Result<(), ReadError> {
        if self.constraints.len() > MAX_CONSTRAINTS {
            return Err(ReadError::new(format!(
                "found more than {MAX_CONSTRAINTS} constraints, the limit"
            )));
        }
        Ok(())
    }

    /// Makes one leftover of all the colours and unknown keys of cells.
    pub fn add_marks_on_cells(&mut self, marks: &[String]) {
        if !marks.is_empty() {
            self.leftovers
                .push(format!("colours or other marks: {}", marks.join(", ")));
        }
    }

    /// The rules so far, with those that the options add.
    pub fn rules(&self, options: &ReadOptions) -> Result<Rules, ReadError> {
        let mut builder = self.with_regions(options)?;
        for &variant in &self.variants {
            builder = builder.variant(variant);
        }
        let rules = self.add_constraints_to(builder).build()?;
        if self.regions.is_empty() && speak_of_regions(&rules) {
            return Err(ReadError::new(
                "found a rule about regions, but no cell has a region",
            ));
        }
        Ok(rules)
    }

    /// Starts the rules with boxes, with a jigsaw's regions, or with regions that are neither.
    fn with_regions(&self, options: &ReadOptions) -> Result<RulesBuilder, ReadError> {
        let side = self.side();
        let mut regions: Vec<Vec<Cell>> = self.regions.iter().cloned().map(sorted).collect();
        regions.sort();
        if let Some(shape) = as_boxes(&regions, side) {
            return Ok(options.rules(side, Some(shape))?.to_builder());
        }
        let is_jigsaw = regions.len() == side && regions.iter().all(|cells| cells.len() == side);
        let mut builder = options.rules(side, Some(Shape::latin(side)?))?.to_builder();
        for cells in regions {
            builder = if is_jigsaw {
                builder.region(cells)
            } else {
                builder.constraint(Kind::Region, cells)
            };
        }
        Ok(builder)
    }

    /// A cage that has its cells to itself becomes an ordinary one.
    fn add_constraints_to(&self, mut builder: RulesBuilder) -> RulesBuilder {
        let mut cages_over = HashMap::<Cell, usize>::new();
        for (kind, cells) in &self.constraints {
            if matches!(kind, Kind::OverlappingCage { .. }) {
                for &cell in cells {
                    *cages_over.entry(cell).or_default() += 1;
                }
            }
        }
        for (kind, cells) in self.constraints.iter().cloned() {
            builder = match kind {
                Kind::OverlappingCage { sum } if cells.iter().all(|cell| cages_over[cell] == 1) => {
                    builder.cage(sum, cells)
                }
                kind => builder.constraint(kind, cells),
            };
        }
        builder
    }

    /// Makes the puzzle with its [`Self::rules`], and hands the title and the leftovers to `remarks`.
    pub fn into_entry(
        self,
        rules: Rules,
        line: u64,
        options: &ReadOptions,
        remarks: &mut Remarks,
    ) -> Result<Entry, ReadError> {
        let title = self.title.filter(|title| !title.is_empty());
        if let Some(title) = &title {
            remarks.add(line, title, claim::of_words(title));
        }
        for leftover in self.leftovers {
            let mut claims = claim::of_words(&leftover);
            claims.push(Claim::Unknown);
            remarks.add(line, &leftover, claims);
        }
        remarks.solution = self.solution.clone();

        let givens = match self.solution {
            Some(solution) if options.prefers_solutions => solution,
            _ => self.givens,
        };
        Ok(Entry {
            puzzle: Puzzle::new(rules, givens)?,
            line,
            style: Style::plain(Layout::Grid),
            title: title.map(Box::new),
        })
    }
}

/// The shape, if these regions, in reading order, are boxes of any height and width. Rows count too.
fn as_boxes(regions: &[Vec<Cell>], side: usize) -> Option<Shape> {
    let height = regions.first()?.last()?.row() + 1;
    let shape = Shape::with_boxes(height, side / height).ok()?;
    (Rules::new(shape).blocks() == regions).then_some(shape)
}
