//! The one list of the names by which a text may mention a rule.
//!
//! Finding a name never applies its rule. It only makes the text a leftover that may be a rule.

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::VariantArray;

use crate::puzzle::{KindName as Kind, Rules, Variant};

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Variant(Variant),
    /// Constraints of any of these kinds, which share the name.
    Constraints(&'static [Kind]),
    Cages,
    Regions,
    NoBoxes,
    /// A rule that sudolab does not have, or a name too vague to tell.
    Other,
}

/// Each variant also goes by its own name. "True" is how a key that is switched on reads, as in `isX: true`.
const NAMES: &[(Named, &str)] = &[
    (Named::Variant(Variant::Diagonal), "sudoku x, x sudoku, x true, diag true"),
    (Named::Variant(Variant::Windoku), "hyper, hyper sudoku, nrc, window sudoku"),
    (Named::Variant(Variant::AntiKnight), "knight's move, knight sudoku, knight true"),
    (Named::Variant(Variant::AntiKing), "king's move, king sudoku, king true"),
    (Named::Variant(Variant::DisjointGroups), "disjoint sudoku, disjoint true"),
    (Named::Variant(Variant::NonConsecutive), "anti-consecutive"),
    (Named::Cages, "killer, killer sudoku, killer cage, cage, sumdoku"),
    (Named::Regions, "jigsaw, irregular, squiggly, nonomino"),
    (Named::NoBoxes, "latin square, boxless"),
    (Named::Constraints(&[Kind::Odd, Kind::Even]), "odd even, even odd, odd sudoku, even sudoku, parity"),
    (Named::Constraints(&[Kind::Thermometer, Kind::SlowThermometer]), "thermo, thermometer"),
    (Named::Constraints(&[Kind::Arrow, Kind::DoubleArrow]), "arrow"),
    (Named::Constraints(&[Kind::Difference, Kind::Ratio]), "kropki, consecutive"),
    (Named::Constraints(&[Kind::X, Kind::V]), "xv"),
    (Named::Constraints(&[Kind::Maximum, Kind::Minimum]), "fortress"),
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
    (Named::Other, "anti-diagonal, main diagonal, one diagonal, single diagonal, positive diagonal"),
    (Named::Other, "negative diagonal, anti-queen, chess sudoku, disjoint, no touch, no adjacent, type x"),
    (Named::Other, "greater than, less than, futoshiki, inequality, inequalities, comparison sudoku"),
    (Named::Other, "samurai, argyle, asterisk, girandola, centre dot, center dot, magic square, miracle"),
    (Named::Other, "toroidal, kenken, calcudoku, penpa"),
];

/// These pairs of words hold a name, but speak of the givens' pattern or of a solving technique.
const NO_RULES: [[&str; 2]; 4] =
    [["diagonal", "symmetry"], ["diagonal", "symmetric"], ["symmetry", "diagonal"], ["x", "wing"]];

/// A name is looked up with its words run together, so that `anti-knight` and `antiknight` are one.
static BY_NAME: LazyLock<HashMap<String, Named>> = LazyLock::new(|| {
    let own = Variant::VARIANTS.iter().map(|&variant| (<&str>::from(variant), Named::Variant(variant)));
    let others = NAMES.iter().flat_map(|&(named, names)| names.split(", ").map(move |name| (name, named)));
    own.chain(others).map(|(name, named)| (words_of(name).concat(), named)).collect()
});

/// A text's words in lower case, without a plural's `s` or a trailing number: `killerCages2` is `killer`
/// and `cage`.
pub fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len() + 2);
    let mut previous = ' ';
    for character in text.chars() {
        if previous.is_lowercase() && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(character.to_ascii_lowercase());
        previous = character;
    }
    spaced
        .split(|character: char| !character.is_alphanumeric())
        .map(|word| word.trim_end_matches(char::is_numeric))
        .map(|word| word.strip_suffix('s').unwrap_or(word))
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Whether a text has one of these words, which are spelt as [`words_of`] gives them.
pub fn has_word(text: &str, wanted: &[&str]) -> bool {
    words_of(text).iter().any(|word| wanted.contains(&word.as_str()))
}

/// Whether a text has no words but these.
pub fn has_only_words(text: &str, allowed: &[&str]) -> bool {
    words_of(text).iter().all(|word| allowed.contains(&word.as_str()))
}

/// The rule of which these words are the whole name.
pub fn called(words: &[String]) -> Option<Named> {
    BY_NAME.get(&words.concat()).copied()
}

/// The rules that a text mentions. A name of two words wins over one, so "little killer" is no "killer".
pub fn mentioned_in(text: &str) -> Vec<Named> {
    let mut words = words_of(text);
    while let Some(start) = words.windows(2).position(|pair| NO_RULES.iter().any(|phrase| pair == phrase)) {
        words[start..start + 2].fill("-".into());
    }
    let mut mentioned = Vec::new();
    let mut is_in_a_pair = false;
    for (position, word) in words.iter().enumerate() {
        let pair = words.get(position..position + 2).and_then(called);
        mentioned.extend(pair.or_else(|| BY_NAME.get(word).copied().filter(|_| !is_in_a_pair)));
        is_in_a_pair = pair.is_some();
    }
    mentioned
}

impl Named {
    /// Whether a puzzle has a rule to which the name could refer, so that the name says nothing new.
    pub fn is_in(self, rules: &Rules) -> bool {
        let has_variant = |variant| rules.variants().contains(&variant);
        let has_kind =
            |kinds: &[Kind]| rules.constraints().iter().any(|stated| kinds.contains(&stated.kind().into()));
        match self {
            // The text of these rules cannot do without the word.
            Self::Variant(Variant::Diagonal) => {
                [Variant::Diagonal, Variant::FallingDiagonal, Variant::RisingDiagonal]
                    .into_iter()
                    .any(has_variant)
                    || has_kind(&[Kind::LittleKiller])
            }
            Self::Variant(Variant::NonConsecutive) if has_kind(&[Kind::Nabner]) => true,
            Self::Variant(variant) => has_variant(variant),
            Self::Constraints(kinds) => has_kind(kinds),
            Self::Cages => !rules.cages().is_empty() || has_kind(&[Kind::SumlessCage, Kind::OverlappingCage]),
            Self::Regions => !rules.regions().is_empty() || has_kind(&[Kind::Region]),
            Self::NoBoxes => rules.shape().boxes().is_none(),
            Self::Other => false,
        }
    }
}
