//! Why one cell has its digit.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::chain::{Link, chain};
use super::inquiry::Inquiry;
use super::{Given, cells, names};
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
    /// The givens, and the cells of the chain.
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
        /// Each step in words, the cell's own last.
        chain: Vec<String>,
    },
    /// Singles stall before they reach it.
    Search,
}

impl CellExplanation {
    pub(super) fn new(inquiry: &mut Inquiry, cell: Cell) -> Result<Self, Error> {
        let (puzzle, mut grid) = (inquiry.puzzle, inquiry.puzzle.givens().clone());
        let by = if grid.get(cell).is_some() {
            Means::Given
        } else if let Some(links) = chain(
            puzzle,
            Filter::new(puzzle.rules(), inquiry.meter.alarm())?,
            cell,
        ) {
            links
                .iter()
                .for_each(|link| grid.set(link.cell, Some(link.digit)));
            let reasons = links.iter().flat_map(|link| link.because.iter().copied());
            let mut givens: Vec<Given> = reasons
                .filter(|&(cell, _)| puzzle.givens().get(cell).is_some())
                .collect();
            givens.sort_unstable();
            givens.dedup();
            Means::Singles {
                givens,
                chain: links.iter().map(|link| in_words(link, puzzle)).collect(),
            }
        } else {
            Means::Search
        };
        let digits = grid
            .get(cell)
            .map_or_else(|| inquiry.possible_digits(cell), |digit| Ok(vec![digit]))?;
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
        self.reason(wording) + &super::unread_text(&self.puzzle)
    }

    fn reason(&self, wording: &Wording) -> String {
        let (cell, draw) = (self.cell, |marked: &[Cell]| {
            picture(&self.puzzle, &self.grid, marked, wording)
        });
        match (&self.by, &self.digits[..]) {
            (Means::Given, [digit]) => format!("{cell} is given as {digit}."),
            (Means::Singles { givens, chain }, [digit]) => format!(
                "{cell} is {digit}, in {} from the givens in parentheses.\n{}{}",
                plural(chain.len(), "step"),
                String::from_iter(
                    (1..)
                        .zip(chain)
                        .map(|(number, step)| format!("{number:3}. {step}\n"))
                ),
                draw(&cells(givens))
            ),
            (_, [digit]) => format!(
                "{cell} is {digit}, but singles stall before they reach it: it takes search, or a stronger rule. {} shows the search.\n{}",
                wording.spell(Call("trace")),
                draw(&[cell])
            ),
            (_, several) => format!(
                "{cell} is not forced. In one solution or another it is each of {:?}.\n{}",
                Vec::from_iter(several.iter().map(|digit| digit.get())),
                draw(&[cell])
            ),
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

fn in_words(link: &Link, puzzle: &Puzzle) -> String {
    let in_words = |cause: &Cause| match *cause {
        Cause::Stated(source) => puzzle.rules().name_of(source),
        _ => "the cages' sums".into(),
    };
    let reasons: Vec<String> = names(&link.because)
        .into_iter()
        .chain(link.causes.iter().map(in_words))
        .collect();
    format!(
        "{}, because of {}",
        placement(puzzle.rules(), link.cell, link.digit, link.reason),
        reasons.join(", ")
    )
}
