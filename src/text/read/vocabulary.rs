//! The words by which text names a rule, and the keys that are known to state none.

use crate::puzzle::{KindName, Rules, Variant};

/// A rule that a text names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Variant(Variant),
    Constraint(KindName),
    Cages,
    Regions,
    NoBoxes,
    /// One that sudolab does not have.
    Other,
}

impl Named {
    pub fn is_in_force(self, rules: &Rules) -> bool {
        use KindName as Kind;
        let has =
            |kinds: &[Kind]| rules.constraints().iter().any(|stated| kinds.contains(&stated.kind().into()));
        match self {
            Self::Variant(variant) => rules.variants().contains(&variant),
            // The names for these are shared.
            Self::Constraint(Kind::Thermometer) => has(&[Kind::Thermometer, Kind::SlowThermometer]),
            Self::Constraint(Kind::Arrow) => has(&[Kind::Arrow, Kind::DoubleArrow]),
            Self::Constraint(Kind::Difference) => has(&[Kind::Difference, Kind::Ratio]),
            Self::Constraint(Kind::X) => has(&[Kind::X, Kind::V]),
            Self::Constraint(Kind::Odd) => has(&[Kind::Odd, Kind::Even]),
            Self::Constraint(Kind::Maximum) => has(&[Kind::Maximum, Kind::Minimum]),
            Self::Constraint(kind) => has(&[kind]),
            Self::Cages => !rules.cages().is_empty() || has(&[Kind::SumlessCage, Kind::OverlappingCage]),
            Self::Regions => !rules.regions().is_empty() || has(&[Kind::Region]),
            Self::NoBoxes => rules.shape().boxes().is_none(),
            Self::Other => false,
        }
    }

    /// The rule that ends at `word`. Both are as [`Words`] gives them.
    fn ending_at(before: &str, word: &str) -> Option<Self> {
        Some(match (before, word) {
            ("anti" | "main" | "one" | "single" | "positive" | "negative", "diagonal")
            | ("ches", "sudoku")
            | ("magic", "square")
            | ("anti", "queen") => Self::Other,
            ("falling", "diagonal") => Self::Variant(Variant::FallingDiagonal),
            ("rising", "diagonal") => Self::Variant(Variant::RisingDiagonal),
            (_, "nonconsecutive") | ("non", "consecutive") => Self::Variant(Variant::NonConsecutive),
            (_, "disjoint" | "disjointgroup") => Self::Variant(Variant::DisjointGroups),
            ("negative", "xv") => Self::Variant(Variant::NegativeXv),
            ("negative", "ratio") => Self::Variant(Variant::NegativeRatio),
            (_, "littlekiller") | ("little", "killer") => Self::Constraint(KindName::LittleKiller),
            (_, "diagonal" | "sudokux" | "xsudoku" | "diagonalsudoku")
            | ("sudoku" | "variant", "x")
            | ("x", "sudoku") => Self::Variant(Variant::Diagonal),
            (_, "windoku" | "hyper" | "hypersudoku" | "nrc") | ("window", "sudoku") => {
                Self::Variant(Variant::Windoku)
            }
            (_, "antiknight") | ("anti", "knight") | ("a", "knight") | ("knight", "move" | "sudoku") => {
                Self::Variant(Variant::AntiKnight)
            }
            (_, "antiking") | ("anti", "king") | ("king", "move" | "sudoku") => {
                Self::Variant(Variant::AntiKing)
            }
            (_, "killer" | "killersudoku" | "cage" | "killercage" | "sumdoku") => Self::Cages,
            (_, "jigsaw" | "irregular" | "squiggly" | "nonomino") => Self::Regions,
            ("latin", "square") => Self::NoBoxes,
            ("odd" | "even", "sudoku") | ("odd", "even") | ("even", "odd") | (_, "oddeven") => {
                Self::Constraint(KindName::Odd)
            }
            ("clone", "sudoku") => Self::Constraint(KindName::Clone),
            (_, "extraregion") | ("extra", "region") => Self::Constraint(KindName::ExtraRegion),
            ("between", "line") => Self::Constraint(KindName::Between),
            (_, "xsum") | ("x", "sum") => Self::Constraint(KindName::XSum),
            (_, "thermo" | "thermometer") => Self::Constraint(KindName::Thermometer),
            (_, "kropki" | "consecutive") => Self::Constraint(KindName::Difference),
            (_, "xv") => Self::Constraint(KindName::X),
            (_, "fortres") => Self::Constraint(KindName::Maximum),
            (_, "arrow") => Self::Constraint(KindName::Arrow),
            (_, "sandwich") => Self::Constraint(KindName::Sandwich),
            (_, "whisper") => Self::Constraint(KindName::Whisper),
            (_, "renban") => Self::Constraint(KindName::Renban),
            (_, "palindrome") => Self::Constraint(KindName::Palindrome),
            (_, "skyscraper") => Self::Constraint(KindName::Skyscraper),
            (_, "quadruple") => Self::Constraint(KindName::Quadruple),
            (_, "zipper") => Self::Constraint(KindName::Zipper),
            (_, "nabner") => Self::Constraint(KindName::Nabner),
            (_, "entropic") => Self::Constraint(KindName::Entropic),
            (_, "lockout") => Self::Constraint(KindName::Lockout),
            ("greater" | "less", "than") | ("center" | "centre", "dot") | ("no" | "non", "touch") => {
                Self::Other
            }
            (_, "futoshiki" | "inequality" | "inequalitie" | "comparison" | "parity" | "antidiagonal") => {
                Self::Other
            }
            (_, "samurai" | "argyle" | "asterisk" | "girandola" | "miracle" | "toroidal") => Self::Other,
            (_, "kenken" | "calcudoku") => Self::Other,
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
        let afters = self.iter().skip(1).chain([""]);
        let is_no_rule = |(before, word): (&str, &str), after: &str| {
            (word == "diagonal" && (before == "symmetry" || after.starts_with("symmetr")))
                || (word, after) == ("x", "wing")
        };
        let pairs = self.pairs().zip(afters).filter(|&(pair, after)| !is_no_rule(pair, after));
        pairs.filter_map(|((before, word), _)| Named::ending_at(before, word)).collect()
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

    /// Whether these are the rules of classic Sudoku in a sentence, with no word that could add one.
    pub fn are_classic_rules(&self) -> bool {
        const WORDS: &str = "fill place put enter complete in into the a an of so that such every each all any row \
            column box boxe block region subgrid square grid cell empty blank contain ha have must should digit number \
            from to through once exactly only one appear with without no not repeat repeated and or 3x 9x x";
        self.has_any(&["row"]) && self.iter().all(|word| word.is_empty() || is_in(WORDS, word))
    }

    /// The rules of a list that holds nothing else, such as `diagonal, anti-knight` or `classic`.
    pub fn listed(&self) -> Option<Vec<Named>> {
        const CLASSIC: &str = "classic standard normal regular plain ordinary usual basic default vanilla \
            traditional none row column box boxe 9x easy medium hard expert";
        const FILLERS: &str =
            "sudoku rule constraint apply and i ha use extra both two the with enable enabled";
        // f-puzzles' `diagonal+` is one diagonal.
        if self.0.contains("diagonal+") || self.0.contains("diagonal-") {
            return None;
        }
        let (mut named, mut awaits_next) = (Vec::new(), false);
        for (before, word) in self.pairs() {
            match Named::ending_at(before, word) {
                // The word before is no part of the name, and may be a "no".
                rule @ Some(_) if awaits_next && rule == Named::ending_at("", word) => return None,
                Some(rule) => named.push(rule),
                None if (before, word) == ("disjoint", "group") => {}
                None if awaits_next => return None,
                None if is_in(CLASSIC, word) || is_in(FILLERS, word) => {}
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

fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Words of keys whose values are never read for rules: a name may be King, and a technique Skyscraper.
pub const OPAQUE: &[&str] =
    &["author", "setter", "by", "copyright", "symmetry", "technique", "generator", "reason"];
/// Words of keys whose value is the grid.
pub const PUZZLES: &[&str] = &["puzzle", "board", "sudoku", "given", "start", "grid"];
/// Words of keys that give the size of a box.
pub const BOXES: &[&str] = &["box", "boxe", "block", "subgrid", "sub", "region"];
/// Words of keys that list rules, whatever their value.
pub const RULE_LISTS: &[&str] = &["rule", "ruleset", "constraint", "variant", "variation"];
/// Words of keys that may name a variant, or may name anything else.
pub const KINDS: &[&str] = &["type", "kind", "mode", "category", "style", "game"];
/// Words of keys that state a rule, though in prose they need not.
pub const RULE_KEYS: &[&str] = &["region", "odd", "even", "knight", "king", "diag", "clone", "window"];
/// Words of keys that state a rule if they come with cells, or with a list.
pub const SHAPES: &[&str] = &[
    "group", "zone", "area", "sum", "dot", "line", "layout", "map", "block", "boxe", "house", "unit",
    "negative", "ratio",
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
