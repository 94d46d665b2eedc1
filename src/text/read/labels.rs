//! Row and column labels round a grid: `1 2 3 ...`, `0 1 2 ...` or `A B C ...`.

use super::row::Row;
use super::symbol::Symbol;
use crate::text::Alphabet;

/// Whether symbols count up from the start, as labels do. `r1` and `Row 1` count as 1.
pub fn are_labels<'a>(symbols: impl Iterator<Item = &'a Symbol>) -> bool {
    let value = |symbol: &Symbol| match symbol {
        Symbol::Number(number) => Some(*number as usize),
        Symbol::Letter(letter) => Alphabet::FromA.value(*letter),
        Symbol::Other(word) => {
            word.trim_start_matches(|character: char| !character.is_ascii_digit()).parse().ok()
        }
        Symbol::Blank(_) => None,
    };
    let values: Option<Vec<usize>> = symbols.map(value).collect();
    values.is_some_and(|values| {
        values.len() > 1
            && values[0] <= 1
            && values.iter().zip(values[0]..).all(|(&value, expected)| value == expected)
    })
}

/// Strips the labels from a drawn grid, where its rows only make a square without them.
pub fn strip_from_drawing(rows: &mut Vec<Row>) {
    let real: Vec<usize> = (0..rows.len()).filter(|&i| !rows[i].is_all_dashes()).collect();
    let Some((&first, below)) = real.split_first() else { return };
    if rows[first].width() == below.len() && rows[first].is_spaced && are_labels(rows[first].symbols()) {
        rows.remove(first);
    }
    let mut real: Vec<&mut Row> = rows.iter_mut().filter(|row| !row.is_all_dashes()).collect();
    let side = real.len();
    if real.iter().all(|row| row.width() == side + 1 && row.is_spaced)
        && are_labels(real.iter().map(|row| &row.cells[0].symbol))
    {
        for row in &mut real {
            row.cells.remove(0);
            row.bars = row.bars.iter().map(|before| before - 1).filter(|&before| before > 0).collect();
        }
    }
}
