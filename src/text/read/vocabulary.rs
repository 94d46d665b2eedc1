//! The words by which text names a rule, and the keys that are known to state none.

use crate::puzzle::{Rules, Variant};

/// A rule that a text names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Variant(Variant),
    Cages,
    Regions,
    NoBoxes,
    /// One that sudolab does not have.
    Other,
}

impl Named {
    pub fn is_in_force(self, rules: &Rules) -> bool {
        match self {
            Self::Variant(variant) => rules.variants().contains(&variant),
            Self::Cages => !rules.cages().is_empty(),
            Self::Regions => !rules.regions().is_empty(),
            Self::NoBoxes => rules.shape().boxes().is_none(),
            Self::Other => false,
        }
    }

    /// The rule that ends at `word`. Both are as [`Words`] gives them.
    fn ending_at(before: &str, word: &str) -> Option<Self> {
        Some(match (before, word) {
            ("anti" | "main" | "one" | "single", "diagonal") | ("little", "killer") | ("extra", "region") => {
                Self::Other
            }
            (_, "diagonal" | "sudokux" | "xsudoku") | ("sudoku", "x") | ("x", "sudoku") => {
                Self::Variant(Variant::Diagonal)
            }
            (_, "windoku" | "hyper" | "hypersudoku" | "nrc") | ("window", "sudoku") => {
                Self::Variant(Variant::Windoku)
            }
            (_, "antiknight") | ("anti", "knight") | ("knight", "move" | "sudoku") => {
                Self::Variant(Variant::AntiKnight)
            }
            (_, "antiking") | ("anti", "king") | ("king", "move" | "sudoku") => {
                Self::Variant(Variant::AntiKing)
            }
            (_, "killer" | "cage" | "killercage" | "sumdoku") => Self::Cages,
            (_, "jigsaw" | "irregular" | "squiggly" | "nonomino") => Self::Regions,
            ("latin", "square") => Self::NoBoxes,
            ("odd", "even")
            | ("even", "odd")
            | ("greater" | "less", "than")
            | ("center" | "centre", "dot") => Self::Other,
            ("between", "line") | ("x", "sum") | ("no" | "non", "touch") => Self::Other,
            (
                _,
                "thermo" | "thermometer" | "arrow" | "kropki" | "sandwich" | "xv" | "consecutive"
                | "nonconsecutive",
            )
            | (
                _,
                "whisper" | "renban" | "palindrome" | "skyscraper" | "futoshiki" | "inequality"
                | "inequalitie",
            )
            | (
                _,
                "disjoint" | "samurai" | "argyle" | "asterisk" | "girandola" | "quadruple" | "fortres"
                | "miracle",
            )
            | (
                _,
                "toroidal" | "kenken" | "calcudoku" | "zipper" | "nabner" | "entropic" | "lockout" | "parity",
            )
            | (_, "antidiagonal" | "littlekiller" | "extraregion" | "oddeven" | "xsum" | "comparison") => {
                Self::Other
            }
            _ => return None,
        })
    }
}

/// A text's words in lower case, without a plural's `s` or a trailing number: `killerCages2` is
/// `killer` and `cage`.
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let (mut lower, mut last) = (String::with_capacity(text.len() + 2), ' ');
        for character in text.chars() {
            if last.is_lowercase() && character.is_uppercase() {
                lower.push(' ');
            }
            lower.push(character.to_ascii_lowercase());
            last = character;
        }
        Self(lower)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let words = self
            .0
            .split(|character: char| !character.is_alphanumeric())
            .filter(|word| !["", "s"].contains(word));
        words.map(|word| {
            let letters = word.trim_end_matches(|character: char| character.is_ascii_digit());
            letters.strip_suffix('s').unwrap_or(letters)
        })
    }

    pub fn has_any(&self, wanted: &[&str]) -> bool {
        self.iter().any(|word| wanted.contains(&word))
    }

    pub fn are_all(&self, allowed: &[&str]) -> bool {
        self.iter().all(|word| word.is_empty() || allowed.contains(&word))
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().scan("", |before, word| Some((std::mem::replace(before, word), word)))
    }

    /// The rules that prose mentions. "Diagonal symmetry" and "X-wing" mention none.
    pub fn mentioned(&self) -> Vec<Named> {
        let mut named =
            Vec::from_iter(self.pairs().filter_map(|(before, word)| Named::ending_at(before, word)));
        named.retain(|&rule| {
            rule != Named::Variant(Variant::Diagonal) || !self.has_any(&["symmetry", "symmetric", "wing"])
        });
        named
    }

    /// False only if no reading of these words, as keys or as prose, has to do with rules.
    pub fn may_state_a_rule(&self) -> bool {
        let is_key = |word: &str| {
            [RULE_LISTS, KINDS, RULE_KEYS, SHAPES, BOXES].iter().any(|keys| keys.contains(&word))
        };
        self.pairs().any(|(before, word)| {
            Named::ending_at(before, word).is_some()
                || (word.len() > 2 && (is_key(word) || (word.starts_with('r') && word.ends_with('c'))))
        })
    }

    /// The rules of a list that holds nothing else, such as `diagonal, anti-knight` or `classic`.
    pub fn listed(&self) -> Option<Vec<Named>> {
        const CLASSIC: &[&str] = &[
            "classic",
            "standard",
            "normal",
            "regular",
            "plain",
            "ordinary",
            "usual",
            "basic",
            "default",
            "vanilla",
            "traditional",
            "none",
            "row",
            "column",
            "box",
            "boxe",
            "9x",
        ];
        const FILLERS: &[&str] = &["sudoku", "rule", "apply", "and", "i", "ha", "use"];
        // f-puzzles' `diagonal+` is one diagonal.
        if self.0.contains("diagonal+") || self.0.contains("diagonal-") {
            return None;
        }
        let (mut named, mut awaits_next) = (Vec::new(), false);
        for (before, word) in self.pairs() {
            match Named::ending_at(before, word) {
                Some(rule) => named.push(rule),
                None if awaits_next => return None,
                None if CLASSIC.contains(&word) || FILLERS.contains(&word) => {}
                None => {
                    awaits_next = true;
                    continue;
                }
            }
            awaits_next = false;
        }
        (!awaits_next).then_some(named)
    }
}

/// Words of keys whose value is the grid.
pub const PUZZLES: &[&str] = &["puzzle", "board", "sudoku", "given", "start", "grid"];
/// Words of keys that give the size of a box.
pub const BOXES: &[&str] = &["box", "boxe", "block", "subgrid", "sub", "region"];
/// Words of keys that list rules, whatever their value.
pub const RULE_LISTS: &[&str] = &["rule", "ruleset", "constraint", "variant", "variation"];
/// Words of keys that may name a variant, or may name anything else.
pub const KINDS: &[&str] = &["type", "kind", "mode", "category", "style", "game"];
/// Words of keys that state a rule, though in prose they need not.
pub const RULE_KEYS: &[&str] =
    &["region", "odd", "even", "knight", "king", "diag", "clone", "ratio", "window"];
/// Words of keys that state a rule if they come with cells, or with a list.
pub const SHAPES: &[&str] = &[
    "group", "zone", "area", "sum", "dot", "line", "layout", "map", "block", "boxe", "house", "unit",
    "negative",
];
/// Words of keys whose values say nothing of rules, even if they name one.
pub const FACTS: &[&str] = &[
    "id",
    "uuid",
    "hash",
    "index",
    "no",
    "num",
    "number",
    "count",
    "author",
    "setter",
    "by",
    "copyright",
    "license",
    "licence",
    "rating",
    "difficulty",
    "level",
    "grade",
    "score",
    "star",
    "se",
    "er",
    "date",
    "created",
    "updated",
    "published",
    "timestamp",
    "time",
    "year",
    "seed",
    "version",
    "symmetry",
    "size",
    "n",
    "order",
    "side",
    "width",
    "height",
    "solution",
    "answer",
    "solved",
    "unique",
    "valid",
    "statu",
    "reason",
    "alphabet",
    "technique",
    "task",
    "guesse",
    "backtrack",
    "generator",
];
/// Words of keys whose values are prose, which may mention a rule.
pub const TITLES: &[&str] = &[
    "title",
    "name",
    "description",
    "comment",
    "note",
    "source",
    "url",
    "link",
    "tag",
    "label",
    "collection",
    "set",
    "message",
    "meta",
    "metadata",
    "info",
];
