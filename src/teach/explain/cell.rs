//! Why one cell has its digit.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::chain::{Link, chain};
use super::given::{Given, cells, names};
use super::inquiry::Inquiry;
use super::leftovers::leftovers_line;
use crate::backtrack::candidates::{Cause, Filter};
use crate::base::error::Error;
use crate::base::wording::{Call, Wording, display_as_text, plural};
use crate::formats::text::picture;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::teach::words::placement;

/// A cell's digit, and how it is found. It displays as prose with a drawn grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CellExplanation {
    /// The cell.
    pub cell: Cell,
    /// Each digit that it has in some solution.
    pub digits: Vec<Digit>,
    /// What it takes to see that.
    pub by: Means,
    puzzle: Puzzle,
    /// The grid to draw: the givens, and the cells of the chain.
    grid: Grid,
}

/// What it takes to find a cell's digit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Means {
    /// It is given.
    Given,
    /// A chain of singles forces it.
    #[non_exhaustive]
    Singles {
        /// The givens on which the chain rests.
        givens: Vec<Given>,
        /// Each step in words. The cell's own step is the last.
        chain: Vec<String>,
    },
    /// Singles stall before they reach it.
    Search,
}

impl CellExplanation {
    pub(super) fn new(inquiry: &mut Inquiry, cell: Cell) -> Result<Self, Error> {
        let puzzle = inquiry.puzzle;
        let mut grid = puzzle.givens().clone();
        let by = if grid.get(cell).is_some() {
            Means::Given
        } else {
            let filter = Filter::new(puzzle.rules(), inquiry.meter.alarm())?;
            match chain(puzzle, filter, cell) {
                Some(links) => {
                    for link in &links {
                        grid.set(link.cell, Some(link.digit));
                    }
                    by_singles(&links, puzzle)
                }
                None => Means::Search,
            }
        };
        let digits = match grid.get(cell) {
            Some(digit) => vec![digit],
            None => inquiry.possible_digits(cell)?,
        };
        Ok(Self {
            cell,
            digits,
            by,
            puzzle: puzzle.clone(),
            grid,
        })
    }

    /// The explanation, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        self.reason(wording) + &leftovers_line(&self.puzzle)
    }

    fn reason(&self, wording: &Wording) -> String {
        let cell = self.cell;
        let draw = |marked: &[Cell]| picture(&self.puzzle, &self.grid, marked, wording);
        let [digit] = self.digits[..] else {
            let digits = Vec::from_iter(self.digits.iter().map(|digit| digit.get()));
            let drawing = draw(&[cell]);
            return format!(
                "{cell} is not forced. In one solution or another it is each of {digits:?}.\n\
                 {drawing}"
            );
        };
        match &self.by {
            Means::Given => format!("{cell} is given as {digit}."),
            Means::Singles { givens, chain } => {
                let count = plural(chain.len(), "step");
                let mut text =
                    format!("{cell} is {digit}, in {count} from the givens in parentheses.\n");
                for (index, step) in chain.iter().enumerate() {
                    text += &format!("{:3}. {step}\n", index + 1);
                }
                text + &draw(&cells(givens))
            }
            Means::Search => {
                let trace = wording.spell(Call("trace"));
                let drawing = draw(&[cell]);
                format!(
                    "{cell} is {digit}, but singles stall before they reach it: it takes search, \
                     or a stronger rule. {trace} shows the search.\n{drawing}"
                )
            }
        }
    }
}

display_as_text!(CellExplanation);

impl Serialize for CellExplanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = match &self.by {
            Means::Given => json!({ "by": "given" }),
            Means::Singles { givens, chain } => {
                json!({ "by": "singles", "givens": names(givens), "chain": chain })
            }
            Means::Search => json!({ "by": "search" }),
        };
        object["name"] = json!(self.cell);
        object["digits"] = json!(self.digits);
        object.serialize(serializer)
    }
}

fn by_singles(links: &[Link], puzzle: &Puzzle) -> Means {
    let mut givens = Vec::from_iter(links.iter().flat_map(|link| &link.because).copied());
    givens.retain(|&(cell, _)| puzzle.givens().get(cell).is_some());
    givens.sort_unstable();
    givens.dedup();
    let chain = links.iter().map(|link| in_words(link, puzzle)).collect();
    Means::Singles { givens, chain }
}

fn in_words(link: &Link, puzzle: &Puzzle) -> String {
    let mut reasons = names(&link.because);
    for cause in &link.causes {
        reasons.push(match *cause {
            Cause::Stated(source) => puzzle.rules().name_of(source),
            _ => "the cages' sums".into(),
        });
    }
    let single = placement(puzzle.rules(), link.cell, link.digit, link.reason);
    format!("{single}, because of {}", reasons.join(", "))
}
