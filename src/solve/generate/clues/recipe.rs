//! How each kind of clue is proposed: the figure that it is drawn as, and its number, if it has one.
//!
//! A proposal need not be true. A thermometer is just any line, and the checker then throws out those
//! whose digits do not rise. So most kinds take one line here, and none needs a search of its own.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::figure::Figure;
use crate::puzzle::{ConstraintKind as Kind, Digit, KindName};

/// What a recipe may look at.
pub struct Site<'a> {
    /// The solution's digits in the figure's cells, in order.
    pub digits: &'a [Digit],
    pub side: usize,
    pub random: &'a mut ChaCha8Rng,
}

pub struct Recipe {
    pub figure: Figure,
    pub propose: fn(&mut Site) -> Kind,
}

pub fn recipe(name: KindName) -> Recipe {
    use Figure::{Diagonal, Domino, Mark, RowOrColumn, RowOrColumnFromAnyEnd, Square, Twins, Unit};
    let on = |figure, propose| Recipe { figure, propose };
    let line = |shortest, longest| Figure::Line { shortest, longest };
    let cage = |largest| Figure::Cage {
        smallest: 2,
        largest,
    };
    match name {
        KindName::Odd => on(Mark, |_| Kind::Odd),
        KindName::Even => on(Mark, |_| Kind::Even),
        KindName::PencilMarks => on(Mark, pencil_marks),
        KindName::Minimum => on(Mark, |_| Kind::Minimum),
        KindName::Maximum => on(Mark, |_| Kind::Maximum),
        KindName::RowIndexer => on(Mark, |_| Kind::RowIndexer),
        KindName::ColumnIndexer => on(Mark, |_| Kind::ColumnIndexer),
        KindName::BoxIndexer => on(Mark, |_| Kind::BoxIndexer),

        KindName::SumlessCage => on(
            Figure::Cage {
                smallest: 6,
                largest: 8,
            },
            |_| Kind::SumlessCage,
        ),
        KindName::OverlappingCage => on(cage(4), killer_cage),
        KindName::ExtraRegion => on(Unit, |_| Kind::ExtraRegion),
        KindName::Region => on(Unit, |_| Kind::Region),
        KindName::Product => on(cage(4), product),

        KindName::Difference => on(Domino, |_| Kind::Difference { by: 1 }),
        KindName::Ratio => on(Domino, |_| Kind::Ratio { by: 2 }),
        KindName::X => on(Domino, |_| Kind::X),
        KindName::V => on(Domino, |_| Kind::V),
        KindName::LessThan => on(Domino, |_| Kind::LessThan),
        KindName::Quadruple => on(Square, quadruple),
        KindName::Clone => on(Twins, |_| Kind::Clone),

        KindName::Sandwich => on(RowOrColumn, sandwich),
        KindName::XSum => on(RowOrColumnFromAnyEnd, x_sum),
        KindName::Skyscraper => on(RowOrColumnFromAnyEnd, skyscraper),
        KindName::LittleKiller => on(Diagonal, little_killer),

        KindName::Thermometer => on(line(3, 7), |_| Kind::Thermometer),
        KindName::SlowThermometer => on(line(3, 7), |_| Kind::SlowThermometer),
        KindName::Arrow => on(line(3, 5), |_| Kind::Arrow { bulb: 1 }),
        KindName::DoubleArrow => on(line(3, 5), |_| Kind::DoubleArrow),
        KindName::Whisper => on(line(3, 7), whisper),
        KindName::Renban => on(line(3, 5), |_| Kind::Renban),
        KindName::Nabner => on(line(3, 5), |_| Kind::Nabner),
        KindName::Palindrome => on(line(3, 7), |_| Kind::Palindrome),
        KindName::Zipper => on(line(3, 7), |_| Kind::Zipper),
        KindName::Between => on(line(3, 6), |_| Kind::Between),
        KindName::Lockout => on(line(3, 6), lockout),
        KindName::RegionSum => on(line(3, 7), |_| Kind::RegionSum),
        KindName::Entropic => on(line(3, 8), |_| Kind::Entropic),
        KindName::Modular => on(line(3, 8), |_| Kind::Modular),

        KindName::Pairs => on(line(2, 4), pairs),
        KindName::Table => on(cage(3), table),
        KindName::Linear => on(cage(4), linear),
        KindName::AllDifferent => on(Unit, |_| Kind::AllDifferent),
    }
}

fn total(digits: &[Digit]) -> u32 {
    digits.iter().map(|digit| u32::from(digit.get())).sum()
}

fn any_digit(site: &mut Site) -> Digit {
    Digit::from_index(site.random.random_range(0..site.side))
}

/// The true digit, and about half of the others.
fn pencil_marks(site: &mut Site) -> Kind {
    let mut digits: Vec<Digit> = Digit::all(site.side).collect();
    digits.retain(|&digit| digit == site.digits[0] || site.random.random());
    Kind::PencilMarks { digits }
}

fn killer_cage(site: &mut Site) -> Kind {
    let sum = total(site.digits);
    Kind::OverlappingCage { sum }
}

fn product(site: &mut Site) -> Kind {
    let factors = site.digits.iter().map(|digit| u64::from(digit.get()));
    let product = factors.product();
    Kind::Product { product }
}

/// Two to four of the four digits.
fn quadruple(site: &mut Site) -> Kind {
    let mut digits = site.digits.to_vec();
    for _ in 0..site.random.random_range(0..=2) {
        digits.remove(site.random.random_range(0..digits.len()));
    }
    digits.sort_unstable();
    Kind::Quadruple { digits }
}

fn sandwich(site: &mut Site) -> Kind {
    let is_crust = |digit: &Digit| digit.index() == 0 || digit.index() == site.side - 1;
    let filling = site.digits.split(is_crust).nth(1);
    let sum = total(filling.expect("a row has both crusts"));
    Kind::Sandwich { sum }
}

fn x_sum(site: &mut Site) -> Kind {
    let x = usize::from(site.digits[0].get());
    let sum = total(&site.digits[..x]);
    Kind::XSum { sum }
}

fn skyscraper(site: &mut Site) -> Kind {
    let mut count = 0;
    let mut tallest = 0;
    for digit in site.digits {
        if digit.get() > tallest {
            tallest = digit.get();
            count += 1;
        }
    }
    Kind::Skyscraper { count }
}

fn little_killer(site: &mut Site) -> Kind {
    let sum = total(site.digits);
    Kind::LittleKiller { sum }
}

/// On a 9×9 the gap is 5, which makes a German whisper.
fn whisper(site: &mut Site) -> Kind {
    let gap = site.side.div_ceil(2) as u8;
    Kind::Whisper { gap }
}

/// On a 9×9 the gap is the usual 4.
fn lockout(site: &mut Site) -> Kind {
    let gap = (site.side / 2) as u8;
    Kind::Lockout { gap }
}

/// The line's own pairs, hidden among random ones.
fn pairs(site: &mut Site) -> Kind {
    let mut allowed = Vec::new();
    for two in site.digits.windows(2) {
        allowed.push([two[0], two[1]]);
    }
    for _ in 0..site.side {
        allowed.push([any_digit(site), any_digit(site)]);
    }
    allowed.sort_unstable();
    allowed.dedup();
    Kind::Pairs { allowed }
}

/// The true tuple, hidden among random ones.
fn table(site: &mut Site) -> Kind {
    let mut allowed = vec![site.digits.to_vec()];
    for _ in 0..site.side {
        allowed.push(site.digits.iter().map(|_| any_digit(site)).collect());
    }
    allowed.sort_unstable();
    allowed.dedup();
    Kind::Table { allowed }
}

/// A plain sum, as in a cage of KenKen.
fn linear(site: &mut Site) -> Kind {
    Kind::Linear {
        weights: Vec::new(),
        sum: total(site.digits) as i32,
    }
}
