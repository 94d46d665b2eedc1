//! Row and column labels round a grid: `1 2 3 ...`, `0 1 2 ...` or `A B C ...`.

use super::row::Row;
use super::symbol::{Placed, Symbol};
use crate::formats::text::Alphabet;

/// Whether symbols count up from the start, as labels do. `r1` and `Row 1` count as 1.
pub fn are_labels<'a>(symbols: impl Iterator<Item = &'a Symbol>) -> bool {
    let value = |symbol: &Symbol| match symbol {
        Symbol::Number(number) => Some(*number as usize),
        Symbol::Letter(letter) => Alphabet::FromA.value(*letter),
        Symbol::Other(word) => word
            .trim_start_matches(|character: char| !character.is_ascii_digit())
            .parse()
            .ok(),
        Symbol::Blank(_) => None,
    };
    let values: Option<Vec<usize>> = symbols.map(value).collect();
    values.is_some_and(|values| {
        values.len() > 1
            && values[0] <= 1
            && values
                .iter()
                .zip(values[0]..)
                .all(|(&value, expected)| value == expected)
    })
}

/// Strips the labels from a drawn grid, where its rows only make a square without them.
pub fn strip_from_drawing(rows: &mut Vec<Row>) {
    let real: Vec<usize> = (0..rows.len())
        .filter(|&i| !rows[i].is_all_dashes())
        .collect();
    let Some((&first, below)) = real.split_first() else {
        return;
    };
    if rows[first].width() == below.len()
        && rows[first].is_spaced
        && are_labels(rows[first].symbols())
    {
        rows.remove(first);
    }
    let mut real: Vec<&mut Row> = rows.iter_mut().filter(|row| !row.is_all_dashes()).collect();
    let side = real.len();
    if real
        .iter()
        .all(|row| row.width() == side + 1 && row.is_spaced)
        && are_labels(real.iter().map(|row| &row.cells[0].symbol))
    {
        for row in &mut real {
            row.cells.remove(0);
            row.bars = row
                .bars
                .iter()
                .map(|before| before - 1)
                .filter(|&before| before > 0)
                .collect();
        }
    }
}

/// Strips the labels from a table, with whatever headings stand above them.
pub fn strip_from_table(rows: &mut Vec<Row>, stated_side: Option<usize>) {
    let filled = |row: &Row| {
        row.cells
            .iter()
            .filter(|cell| !cell.is_empty())
            .map(|cell| cell.symbol.clone())
            .collect::<Vec<_>>()
    };
    let Some(first) = rows.iter().position(|row| !filled(row).is_empty()) else {
        return;
    };
    let is_header = |&top: &usize| {
        rows.len() == top + 1 + filled(&rows[top]).len() && are_labels(filled(&rows[top]).iter())
    };
    let is_heading = |row: &Row| filled(row).iter().all(|symbol| !symbol.is_numeric());
    let top = (first + 1..rows.len())
        .take_while(|&top| is_heading(&rows[top - 1]))
        .find(is_header)
        .unwrap_or(first);
    if stated_side
        .is_some_and(|side| side == rows.len() && rows.iter().all(|row| row.width() == side))
    {
        return;
    }
    let left = rows
        .iter()
        .filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty()))
        .min()
        .unwrap_or(0);
    // The labels that run down the first column from a row, if they make a square with the rest.
    let labels_from = |start: usize| {
        let column = rows[start..]
            .iter()
            .map_while(|row| row.cells.get(left).filter(|cell| !cell.is_empty()));
        let count = column.clone().count();
        (are_labels(column.map(|cell| &cell.symbol)) && rows[start].width() > left + count)
            .then_some(count)
    };
    let header = filled(&rows[top]);
    let header =
        &header[usize::from(matches!(header[0], Symbol::Other(_)) && !are_labels(header.iter()))..];
    let has_header = are_labels(header.iter()) && rows.len() > top + header.len();
    // Under an empty corner, row labels vouch for a header that is damaged.
    let has_corner = rows[top].cells.get(left).is_some_and(Placed::is_empty)
        && labels_from(top + 1)
            .is_some_and(|count| count >= 4 && left + count + 1 == rows[top].width());
    let start = if has_header || has_corner {
        top + 1
    } else {
        top
    };
    let labelled = labels_from(start).filter(|&count| {
        let is_spare_column = || {
            rows[start..].iter().any(|row| {
                row.cells
                    .iter()
                    .skip(left + count)
                    .any(|cell| !cell.is_empty())
            })
        };
        has_corner
            || if has_header {
                count == header.len()
            } else {
                is_spare_column()
            }
    });
    let is_stack_of_grids = labelled.is_none() && (rows.len() - top) != header.len() + 1;
    if (has_header && !is_stack_of_grids) || labelled.is_some() {
        rows.drain(..start);
    }
    if let Some(side) = labelled {
        while rows.len() > side && rows.pop_if(|row| filled(row).is_empty()).is_some() {}
        for row in rows {
            row.cells.drain(..row.width().min(left + 1));
            while row.width() > side && row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
        }
    }
}
