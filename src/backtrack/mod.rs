//! The engines that work on the grid itself, from the plainest to the fastest.
//!
//! Each reports every solution to a callback, as [`crate::base::search`] describes. Except for `fast`,
//! they may assume that the givens do not clash.

pub mod candidates;
mod cp;
mod dlx;
pub mod fast;
mod local;
mod mrv;
mod naive;
mod singles;

pub use self::cp::{CpOptions, Deduced, Strength, deduce};
pub use self::local::{Local, LocalOptions};
use self::local::{MAX_TABLE_SIZE, table_size};
pub use self::mrv::MrvOptions;
pub use self::singles::SinglesOptions;
use crate::backtrack::candidates::Step;
use crate::base::search::{Counters, Found, Halt, Meter, Observer};
use crate::puzzle::{Grid, Predicate, Primitive, Puzzle, Source};

/// A direct engine, with its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Direct {
    Singles(SinglesOptions),
    Naive,
    Mrv(MrvOptions),
    Dlx,
    Fast,
    Cp(CpOptions),
    Local(LocalOptions),
}

impl Direct {
    /// Why this engine cannot take a puzzle, if it cannot.
    pub fn refusal(self, puzzle: &Puzzle) -> Option<String> {
        let rules = puzzle.rules();
        // These two simply have no option for a digit outside a domain.
        let is_beyond = |primitive: &&Primitive| {
            !matches!(
                (self, &primitive.predicate),
                (Self::Dlx | Self::Local(_), Predicate::Domain(..))
            )
        };
        match self {
            Self::Fast if puzzle.as_classic().is_none() => {
                Some("takes only classic 9×9 puzzles".into())
            }
            Self::Singles(_) | Self::Naive | Self::Dlx | Self::Local(_)
                if let Some(primitive) = rules.primitives().iter().find(is_beyond) =>
            {
                Some(match primitive.source {
                    Source::Cage(_) => "cannot take the sums of cages".into(),
                    source => format!("cannot take {}", rules.name_of(source)),
                })
            }
            Self::Dlx if puzzle.rules().side() > 36 && dlx::node_count(puzzle) > dlx::MAX_NODES => {
                Some(format!(
                    "would need more than {} links, its limit, for so open a grid",
                    dlx::MAX_NODES
                ))
            }
            Self::Local(_) if table_size(rules) > MAX_TABLE_SIZE => Some(format!(
                "would need tables of more than {MAX_TABLE_SIZE} entries, its limit, for so many groups"
            )),
            _ => None,
        }
    }

    /// Whether it tells an observer of its steps.
    pub fn can_be_observed(self) -> bool {
        matches!(
            self,
            Self::Singles(_) | Self::Naive | Self::Mrv(_) | Self::Cp(_) | Self::Local(_)
        )
    }

    /// Searches a puzzle that it does not refuse. An engine that gets stuck leaves in `reached` how
    /// far it came.
    pub fn search(
        self,
        puzzle: &Puzzle,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
        found: Found<'_, Grid>,
        reached: &mut Option<Grid>,
    ) -> Result<(), Halt> {
        let steps_before = meter.steps();
        let end = match self {
            Self::Singles(options) => {
                let grid = reached.insert(puzzle.givens().clone());
                singles::search(puzzle.rules(), grid, options, meter, observer, found)
            }
            Self::Naive => naive::search(puzzle, meter, observer, found),
            Self::Mrv(options) => mrv::search(puzzle, options, meter, observer, found),
            Self::Cp(options) => cp::search(puzzle, options, meter, observer, found),
            Self::Local(options) => local::search(puzzle, options, meter, observer, found),
            Self::Dlx => dlx::search(puzzle, meter, found),
            Self::Fast => {
                let givens = puzzle
                    .as_classic()
                    .expect("`fast` refuses all but classic puzzles");
                fast::search(givens, meter, &mut |cells| {
                    found(&Grid::from_classic(cells))
                })
            }
        };
        // The two plainest engines are kept free of counting: their every step is a node.
        if matches!(self, Self::Singles(_) | Self::Naive) {
            meter.count(Counters {
                nodes: Some(meter.steps() - steps_before),
                ..Counters::default()
            });
        }
        end
    }
}
