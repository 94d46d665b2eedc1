//! A puzzle's rules in words, for a player of an f-puzzles file.
//!
//! The writer puts these sentences under `ruleset`. The reader cannot understand English, but it can
//! make the sentences again from the rules that it has read. A line that is one of them says nothing
//! new, and so is no leftover.

use crate::puzzle::{Cell, Constraint, ConstraintKind as Kind, Rules, Shape, Variant};

/// The colour of a line that f-puzzles does not draw by itself.
pub struct Colour {
    name: &'static str,
    pub code: &'static str,
}

pub fn colour_of(kind: &Kind, side: usize) -> Option<Colour> {
    let (name, code) = match *kind {
        Kind::Whisper { gap } if gap == usual_whisper_gap(side) => ("Green", "#67F067"),
        Kind::Whisper { .. } => ("Orange", "#FF9A00"),
        Kind::Renban => ("Pink", "#F067F0"),
        Kind::Nabner => ("Yellow", "#F0D840"),
        Kind::Zipper => ("Purple", "#B48CE6"),
        Kind::RegionSum => ("Blue", "#2ECBFF"),
        Kind::Entropic => ("Peach", "#FFCCAA"),
        Kind::Modular => ("Teal", "#33BBBB"),
        Kind::Lockout { .. } => ("Navy", "#5566BB"),
        Kind::DoubleArrow => ("Red", "#E05555"),
        Kind::SlowThermometer => ("Brown", "#C8A078"),
        _ => return None,
    };
    Some(Colour { name, code })
}

/// The gap of a whisper line that states none: 5 on a 9×9.
pub fn usual_whisper_gap(side: usize) -> u8 {
    side.div_ceil(2) as u8
}

/// Whether some rule speaks of a cell's box or region.
pub fn speak_of_regions(rules: &Rules) -> bool {
    let mut kinds = rules.constraints().iter().map(Constraint::kind);
    rules.variants().contains(&Variant::DisjointGroups)
        || kinds.any(|kind| matches!(kind, Kind::RegionSum | Kind::BoxIndexer))
}

/// Whether there are boxes or regions other than the rows.
pub fn have_regions(rules: &Rules) -> bool {
    Shape::latin(rules.side()).is_ok_and(|latin| Rules::new(latin).blocks() != rules.blocks())
}

/// A sentence or two for each rule. Clues of one kind give the same text, which is listed each time.
pub fn sentences(rules: &Rules) -> Vec<String> {
    let side = rules.side();
    let places = if have_regions(rules) {
        "row, column or outlined region"
    } else {
        "row or column"
    };
    let mut sentences = vec![format!(
        "Fill the grid with the digits 1 to {side}, so that none repeats in a {places}."
    )];
    for &variant in rules.variants() {
        sentences.push(of_variant(variant).into());
    }
    if !rules.cages().is_empty() {
        sentences.push(CAGES.into());
    }
    for constraint in rules.constraints() {
        let Some(meaning) = of_constraint(constraint, side) else {
            continue;
        };
        sentences.push(match colour_of(constraint.kind(), side) {
            Some(colour) => format!("{} {meaning}", colour.name),
            None => meaning,
        });
    }
    sentences
}

fn list(cells: &[Cell]) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    names.join(" ")
}

const CAGES: &str =
    "Killer cages: digits do not repeat in a cage, and make its sum if it shows one.";

fn of_variant(variant: Variant) -> &'static str {
    match variant {
        Variant::Diagonal => "Diagonals: digits do not repeat on either long diagonal.",
        Variant::FallingDiagonal | Variant::RisingDiagonal => {
            "Diagonal: digits do not repeat on the marked diagonal."
        }
        Variant::Windoku => "Windoku: digits do not repeat in a window.",
        Variant::AntiKnight => "Anti-knight: cells a knight's move apart hold different digits.",
        Variant::AntiKing => "Anti-king: cells that touch at a corner hold different digits.",
        Variant::DisjointGroups => {
            "Disjoint groups: cells at the same place in their regions hold different digits."
        }
        Variant::NonConsecutive => {
            "Non-consecutive: cells that share an edge with no dot do not differ by 1."
        }
        Variant::NegativeXv => {
            "Negative XV: cells that share an edge with no X or V sum to neither 10 nor 5."
        }
        Variant::NegativeRatio => {
            "Negative ratio: cells that share an edge with no dot are in none of the black dots' ratios, or not in the ratio 2 if there is no black dot."
        }
    }
}

/// The text for a coloured line follows its colour. A kind that f-puzzles lacks has no text.
fn of_constraint(constraint: &Constraint, side: usize) -> Option<String> {
    let cells = constraint.cells();
    let text: &str = match *constraint.kind() {
        Kind::Odd => "Odd: a grey circle holds an odd digit.",
        Kind::Even => "Even: a grey square holds an even digit.",
        Kind::PencilMarks { .. } => {
            "Pencil marks: a cell that starts with small digits holds one of them."
        }
        Kind::Minimum => {
            "Minimum: a cell with arrows pointing in is less than each neighbour without that mark."
        }
        Kind::Maximum => {
            "Maximum: a cell with arrows pointing out is greater than each neighbour without that mark."
        }
        Kind::RowIndexer => {
            "Row indexers: a digit V in a blue cell of row R puts R in row V of that column."
        }
        Kind::ColumnIndexer => {
            "Column indexers: a digit V in a red cell of column C puts C in column V of that row."
        }
        Kind::BoxIndexer => {
            "Box indexers: a digit V in a green cell at place K of its region puts K at place V, in reading order."
        }
        Kind::SumlessCage | Kind::OverlappingCage { .. } => CAGES,
        Kind::ExtraRegion => "Extra regions: digits do not repeat in a shaded region.",
        Kind::Difference { .. } => {
            "White dots: the two digits differ by 1, or by the number on the dot."
        }
        Kind::Ratio { .. } => {
            "Black dots: one digit is 2 times the other, or as many times as the dot says."
        }
        Kind::X | Kind::V => "XV: the digits at an X sum to 10, and those at a V to 5.",
        Kind::Quadruple { .. } => {
            "Quadruples: the digits in a circle are in the four cells around it."
        }
        Kind::Clone => {
            let (original, copy) = cells.split_at(cells.len() / 2);
            &format!(
                "Clone: the digits in {} are, in order, those in {}.",
                list(original),
                list(copy)
            )
        }
        Kind::Sandwich { .. } => &format!(
            "Sandwiches: a plain number outside the grid is the sum of the digits between the 1 and the {side} in its row or column."
        ),
        Kind::XSum { .. } => {
            "X-sums: a number in a circle outside the grid is the sum of the first X digits from there, where X is the first digit."
        }
        Kind::Skyscraper { .. } => {
            "Skyscrapers: a number in a square outside the grid counts the digits from there that exceed all before them."
        }
        Kind::LittleKiller { .. } => {
            "Little killers: a number with an arrow is the sum of its diagonal, where digits may repeat."
        }
        Kind::Thermometer => "Thermometers: digits rise from the grey bulb.",
        Kind::Arrow { bulb: 1 } => "Arrows: the digits on an arrow sum to the digit in its circle.",
        Kind::Arrow { bulb } => &format!(
            "Pill arrow: the digits on the arrow sum to the number whose figures are {}.",
            list(&cells[..bulb.into()])
        ),
        Kind::Palindrome => "Palindromes: a plain grey line reads the same both ways.",
        Kind::Between => {
            "Between lines: the digits on a thin grey line lie strictly between those in its two circles."
        }
        Kind::SlowThermometer => "slow thermometers: digits never fall from the bulb.",
        Kind::DoubleArrow => {
            "double arrows: the digits between the two circles have the same sum as those in them."
        }
        Kind::Whisper { gap } if gap == usual_whisper_gap(side) => {
            &format!("whisper lines: successive digits differ by at least {gap}.")
        }
        Kind::Whisper { .. } => {
            "whisper lines: successive digits differ by at least the small number on the line."
        }
        Kind::Renban => "renban lines: the digits are consecutive, in any order.",
        Kind::Nabner => "nabner lines: no two digits anywhere on a line are equal or consecutive.",
        Kind::Zipper => {
            "zipper lines: digits equally far from the middle share one sum, which is the middle digit if there is one."
        }
        Kind::Lockout { gap } => &format!(
            "lockout lines: the digits in the diamonds differ by at least {gap}, and each other digit is below both or above both."
        ),
        Kind::RegionSum => {
            "region sum lines: each stretch of a line within one region has the same sum."
        }
        Kind::Entropic => &format!(
            "entropic lines: any three successive cells hold one of the {0} lowest digits, one of the {0} highest, and one of the rest.",
            (side + 1) / 3
        ),
        Kind::Modular => "modular lines: any three successive digits differ modulo 3.",
        _ => return None,
    };
    Some(text.into())
}
