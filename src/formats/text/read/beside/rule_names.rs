//! The one list of the names by which a text may mention a rule.
//!
//! A name in a title or a comment never applies its rule. It only makes the text a leftover that may be a
//! rule. A variant's names are also accepted as values of the key `rules`, which `claim` reads.

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::VariantArray;

use super::words::Words;
use crate::puzzle::{KindName as Kind, Rules, Variant};

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Variant(Variant),
    /// The bare word "diagonal", which the text of a little killer's rule needs too.
    SomeDiagonal,
    /// Constraints of any of these kinds, which share the name.
    Constraints(&'static [Kind]),
    Cages,
    Regions,
    NoBoxes,
    /// A rule that sudolab does not have, or a name too vague to tell.
    Other,
}

/// Each rule with its names, set off by commas. A variant also goes by its own name.
/// `mentioned_in` finds only names of one or two words. The word "true" stands for a key that is
/// switched on, as in `isX: true`.
const NAMES: &[(Named, &str)] = &[
    (
        Named::Variant(Variant::Diagonal),
        "sudoku x, x sudoku, x true, diag true",
    ),
    (
        Named::Variant(Variant::Windoku),
        "hyper, nrc, window sudoku",
    ),
    (
        Named::Variant(Variant::AntiKnight),
        "knight's move, knight sudoku, knight true",
    ),
    (
        Named::Variant(Variant::AntiKing),
        "king's move, king sudoku, king true",
    ),
    (
        Named::Variant(Variant::DisjointGroups),
        "disjoint sudoku, disjoint true",
    ),
    (Named::Variant(Variant::NonConsecutive), "anti-consecutive"),
    (Named::Cages, "killer, cage, sumdoku"),
    (Named::Regions, "jigsaw, irregular, squiggly, nonomino"),
    (Named::NoBoxes, "latin square, boxless"),
    (
        Named::Constraints(&[Kind::Odd, Kind::Even]),
        "odd even, even odd, odd sudoku, even sudoku, parity",
    ),
    (
        Named::Constraints(&[Kind::Thermometer, Kind::SlowThermometer]),
        "thermo, thermometer",
    ),
    (
        Named::Constraints(&[Kind::Arrow, Kind::DoubleArrow]),
        "arrow",
    ),
    (
        Named::Constraints(&[Kind::Difference, Kind::Ratio]),
        "kropki, consecutive",
    ),
    (Named::Constraints(&[Kind::X, Kind::V]), "xv"),
    (
        Named::Constraints(&[Kind::Maximum, Kind::Minimum]),
        "fortress",
    ),
    (Named::Constraints(&[Kind::LittleKiller]), "little killer"),
    (Named::Constraints(&[Kind::ExtraRegion]), "extra region"),
    (Named::Constraints(&[Kind::RegionSum]), "region sum"),
    (Named::Constraints(&[Kind::Clone]), "clone sudoku"),
    (Named::Constraints(&[Kind::Between]), "between line"),
    (Named::Constraints(&[Kind::XSum]), "x-sum"),
    (Named::Constraints(&[Kind::Sandwich]), "sandwich"),
    (Named::Constraints(&[Kind::Whisper]), "whisper"),
    (Named::Constraints(&[Kind::Renban]), "renban"),
    (Named::Constraints(&[Kind::Palindrome]), "palindrome"),
    (Named::Constraints(&[Kind::Skyscraper]), "skyscraper"),
    (Named::Constraints(&[Kind::Quadruple]), "quadruple"),
    (Named::Constraints(&[Kind::Zipper]), "zipper"),
    (Named::Constraints(&[Kind::Nabner]), "nabner"),
    (Named::Constraints(&[Kind::Entropic]), "entropic"),
    (Named::Constraints(&[Kind::Modular]), "modular line"),
    (Named::Constraints(&[Kind::Lockout]), "lockout"),
    (Named::Constraints(&[Kind::Product]), "kenken, calcudoku"),
    (
        Named::Other,
        "anti-diagonal, main diagonal, one diagonal, single diagonal, positive diagonal",
    ),
    (
        Named::Other,
        "negative diagonal, anti-queen, chess sudoku, disjoint, no touch, no adjacent, type x",
    ),
    (
        Named::Constraints(&[Kind::LessThan]),
        "greater than, less than, futoshiki, inequality, inequalities, comparison sudoku",
    ),
    (
        Named::Other,
        "samurai, argyle, asterisk, girandola, centre dot, center dot, magic square, miracle",
    ),
    (Named::Other, "toroidal, penpa"),
];

/// These pairs of words hold a name, but speak only of the givens' pattern.
const NO_RULES: [[&str; 2]; 3] = [
    ["diagonal", "symmetry"],
    ["diagonal", "symmetric"],
    ["symmetry", "diagonal"],
];

/// Every name, with its words run together.
static BY_NAME: LazyLock<HashMap<String, Named>> = LazyLock::new(|| {
    let mut by_name = HashMap::new();
    for &variant in Variant::VARIANTS {
        by_name.insert(Words::of(variant.into()).joined(), Named::Variant(variant));
    }
    for &(named, names) in NAMES {
        for name in names.split(", ") {
            by_name.insert(Words::of(name).joined(), named);
        }
    }
    by_name
});

/// The rule of which this is the whole name, with its words run together. It may end in "sudoku".
pub fn called(name: &str) -> Option<Named> {
    BY_NAME
        .get(name)
        .or_else(|| BY_NAME.get(name.strip_suffix("sudoku")?))
        .copied()
}

/// The rules that a text mentions. A name of two words wins over one, so "little killer" is no "killer".
pub fn mentioned_in(text: &Words) -> Vec<Named> {
    let words: Vec<&str> = text.iter().collect();
    let speaks_of_symmetry = words.iter().any(|word| word.starts_with("symmetr"));
    let mut rest = &words[..];
    let mut mentioned = Vec::new();
    while !rest.is_empty() {
        // The rule that the next words name, if any, and how many words that takes.
        let (named, length) = match *rest {
            [first, second, ..] if NO_RULES.contains(&[first, second]) => (None, 2),
            // This X belongs to the word after it, as in "Sudoku X-wing".
            [first, "x", "wing" | "chain" | "cycle" | "sum", ..] => (called(first), 1),
            ["diagonal", "sudoku", ..] => (called("diagonal"), 2),
            ["diagonal", ..] if speaks_of_symmetry => (Some(Named::Other), 1),
            ["diagonal", ..] => (Some(Named::SomeDiagonal), 1),
            [first, second, ..]
                if !first.is_empty()
                    && let Some(named) = called(&[first, second].concat()) =>
            {
                (Some(named), 2)
            }
            _ => (called(rest[0]), 1),
        };
        if let Some(named) = named
            && !mentioned.contains(&named)
        {
            mentioned.push(named);
        }
        rest = &rest[length..];
    }
    mentioned
}

impl Named {
    /// The rule for the whole grid that the name stands for, if it is one.
    pub fn variant(self) -> Option<Variant> {
        match self {
            Self::Variant(variant) => Some(variant),
            Self::SomeDiagonal => Some(Variant::Diagonal),
            _ => None,
        }
    }

    /// Whether a puzzle has a rule to which the name could refer, so that the name says nothing new.
    pub fn is_in(self, rules: &Rules) -> bool {
        let has_variant = |variant| rules.variants().contains(&variant);
        let has_kind = |kinds: &[Kind]| {
            rules
                .constraints()
                .iter()
                .any(|stated| kinds.contains(&stated.kind().into()))
        };
        match self {
            Self::SomeDiagonal => {
                has_variant(Variant::Diagonal)
                    || has_variant(Variant::FallingDiagonal)
                    || has_variant(Variant::RisingDiagonal)
                    || has_kind(&[Kind::LittleKiller])
            }
            // The digits on a nabner line are not consecutive, so its rule may well use the name.
            Self::Variant(Variant::NonConsecutive) if has_kind(&[Kind::Nabner]) => true,
            Self::Variant(variant) => has_variant(variant),
            Self::Constraints(kinds) => has_kind(kinds),
            Self::Cages => {
                !rules.cages().is_empty() || has_kind(&[Kind::SumlessCage, Kind::OverlappingCage])
            }
            Self::Regions => !rules.regions().is_empty() || has_kind(&[Kind::Region]),
            Self::NoBoxes => rules.shape().boxes().is_none(),
            Self::Other => false,
        }
    }
}
