//! A grid saved from a spreadsheet: commas, semicolons or tabs, with empty cells for blanks.
//!
//! An empty row or column may be blanks or a margin, so the table is taken whole, and the grid is
//! the one square in it that holds everything.

use super::grid::wrong_width;
use super::labels::are_labels;
use super::row::{Row, is_space, uncommented};
use super::symbol::{Placed, Symbol};
use super::{Context, Entry};
use crate::puzzle::Shape;
use crate::text::lines::{Line, Lines};
use crate::text::{Layout, ReadError};
use crate::wording::{Setting, plural};

const MOST_CELLS: usize = 1 << 20;

fn is_empty(cell: &Placed) -> bool {
    cell.symbol == Symbol::Blank(' ')
}

/// The separator of a line that is a row of a sheet.
pub fn separator_of(line: &Line) -> Option<u8> {
    let text = uncommented(&line.text);
    let separator =
        [b';', b'\t', b','].into_iter().find(|&separator| text.contains(char::from(separator)))?;
    let row = split(line, separator).filter(|_| !text.contains(['[', '{', '(', '|']))?;
    let is_cell = |symbol: &&Symbol| !matches!(symbol, Symbol::Other(_) | Symbol::Number(1000..));
    // The first field may be a row's label. If it is all there is, it is more likely a title.
    let is_label = |symbol: &Symbol| matches!(symbol, Symbol::Other(word) if ["r", "row"].contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()).trim().to_lowercase().as_str()));
    let is_title = !row.symbols().take(1).all(|symbol| is_cell(&symbol) || is_label(symbol))
        && row.cells[1..].iter().all(is_empty);
    let rest = row.symbols().skip(1);
    (!is_title && 3 * rest.clone().filter(is_cell).count() > 2 * rest.count()).then_some(separator)
}

fn split(line: &Line, separator: u8) -> Option<Row> {
    let text = uncommented(&line.text);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .buffer_capacity(text.len() + 1)
        .from_reader(text.as_bytes());
    let record = reader.records().next()?.ok()?;
    // A cell has no separator inside its quotes, so the separators give the columns.
    let starts = text
        .chars()
        .zip(2..)
        .filter(|&(character, _)| character == char::from(separator))
        .map(|(_, column)| column);
    let cell = |(field, column): (&str, usize)| {
        let word = field.trim_matches(|character| is_space(character) || matches!(character, '"' | '\''));
        Placed { symbol: Symbol::of_word(word), line: line.number, column }
    };
    let cells = record.iter().zip(std::iter::once(1).chain(starts)).map(cell).collect();
    Some(Row { line: line.number, cells, bars: Vec::new(), is_spaced: true })
}

/// Takes the lines up to the next empty one or title, and returns the grids among them.
pub fn read(
    lines: &mut Lines,
    separator: u8,
    context: &mut Context,
) -> Result<Vec<Result<Entry, ReadError>>, ReadError> {
    let (mut rows, mut cells) = (Vec::<Row>::new(), 0);
    while let Some(line) = lines.peek(0)? {
        let row = split(line, separator).filter(|row| row.width() > 1 || !row.cells.iter().all(is_empty));
        let has_labels = rows.last().is_some_and(|last| matches!(last.cells[0].symbol, Symbol::Other(_)));
        // Within a grid, even words are a row, so that they are reported.
        let is_within_grid = rows.first().is_some_and(|first| rows.len() + 1 < first.width())
            && rows.iter().any(|row| !row.cells.iter().all(is_empty));
        match row {
            Some(row)
                if separator_of(line).is_some()
                    || has_labels
                    || (is_within_grid && !row.cells[1..].iter().all(is_empty)) =>
            {
                cells += row.width();
                rows.push(row);
            }
            // An empty line between bands, or after every row.
            None if is_within_grid => {}
            _ => break,
        }
        if cells > MOST_CELLS {
            let message =
                "found over a million cells in one table, the limit; put an empty line between the grids";
            return Err(ReadError::at(line.number, 1, message).fatal());
        }
        lines.skip(1);
    }
    if rows.iter().all(|row| row.cells.iter().all(is_empty))
        && rows.first().is_none_or(|row| row.width() != rows.len())
    {
        return Ok(Vec::new());
    }
    strip_labels(&mut rows, context.options.side());
    let first_line = rows[0].line;
    let (side, grids) =
        find_grids(&rows, context.options.side()).map_err(|error| error.or_at(first_line, 1))?;
    Ok(grids.iter().map(|cells| context.entry(cells, side, None, Layout::Grid)).collect())
}

fn strip_labels(rows: &mut Vec<Row>, stated_side: Option<usize>) {
    let filled = |row: &Row| {
        row.cells.iter().filter(|cell| !is_empty(cell)).map(|cell| cell.symbol.clone()).collect::<Vec<_>>()
    };
    let Some(top) = rows.iter().position(|row| !filled(row).is_empty()) else { return };
    if stated_side.is_some_and(|side| side == rows.len() && rows.iter().all(|row| row.width() == side)) {
        return;
    }
    let left =
        rows.iter().filter_map(|row| row.cells.iter().position(|cell| !is_empty(cell))).min().unwrap_or(0);
    // The labels that run down the first column from a row, if they make a square with the rest.
    let labels_from = |start: usize| {
        let column = rows[start..].iter().map_while(|row| row.cells.get(left).filter(|cell| !is_empty(cell)));
        let count = column.clone().count();
        (are_labels(column.map(|cell| &cell.symbol)) && rows[start].width() > left + count).then_some(count)
    };
    let header = filled(&rows[top]);
    let header = &header[usize::from(matches!(header[0], Symbol::Other(_)) && !are_labels(header.iter()))..];
    let has_header = are_labels(header.iter()) && rows.len() > top + header.len();
    // Under an empty corner, row labels vouch for a header that is damaged.
    let has_corner = rows[top].cells.get(left).is_some_and(is_empty)
        && labels_from(top + 1).is_some_and(|count| count >= 4 && left + count + 1 == rows[top].width());
    let start = if has_header || has_corner { top + 1 } else { top };
    let labelled = labels_from(start).filter(|&count| {
        let is_spare_column = || {
            rows[start..].iter().any(|row| row.cells.iter().skip(left + count).any(|cell| !is_empty(cell)))
        };
        has_corner || if has_header { count == header.len() } else { is_spare_column() }
    });
    let is_stack_of_grids = labelled.is_none() && (rows.len() - top) != header.len() + 1;
    if (has_header && !is_stack_of_grids) || labelled.is_some() {
        rows.drain(..start);
    }
    if let Some(side) = labelled {
        while rows.len() > side && rows.pop_if(|row| filled(row).is_empty()).is_some() {}
        for row in rows {
            row.cells.drain(..row.width().min(left + 1));
            while row.width() > side && row.cells.pop_if(|cell| is_empty(cell)).is_some() {}
        }
    }
}

/// The side, and each grid's cells.
fn find_grids(rows: &[Row], stated_side: Option<usize>) -> Result<(usize, Vec<Vec<Placed>>), ReadError> {
    let widths = rows.iter().map(Row::width);
    let width = widths
        .clone()
        .take(512)
        .max_by_key(|&width| widths.clone().take(512).filter(|&other| other == width).count())
        .unwrap_or(0);
    let is_spare = |row: &&Row| {
        row.cells.iter().all(is_empty)
            || row.cells.get(width..).is_some_and(|extra| extra.iter().all(is_empty))
    };
    // Where blanks have a mark, a separator at the end of a row is only a habit.
    let filled_width =
        |row: &Row| row.cells.iter().rposition(|cell| !is_empty(cell)).map_or(0, |last| last + 1);
    let has_even_rows = rows
        .iter()
        .all(|row| filled_width(row) == filled_width(&rows[0]) && row.width() <= filled_width(row) + 1);
    if !rows.iter().all(|row| is_spare(&row)) && !has_even_rows {
        return Err(wrong_width(&rows.iter().collect::<Vec<_>>(), width).expect("a row has another width"));
    }
    let is_filled =
        |row: usize, column: usize| rows[row].cells.get(column).is_some_and(|cell| !is_empty(cell));
    let used_rows: Vec<usize> =
        (0..rows.len()).filter(|&row| (0..width).any(|column| is_filled(row, column))).collect();
    let used_columns: Vec<usize> =
        (0..width).filter(|&column| used_rows.iter().any(|&row| is_filled(row, column))).collect();
    let extent = |used: &[usize]| used.last().map_or(0, |last| last + 1 - used[0]);
    let side = match stated_side {
        Some(side) => side,
        None => guess_side(rows, width, extent(&used_rows), extent(&used_columns))?,
    };
    Shape::latin(side)?;

    // The offsets at which a window of `side` takes in everything.
    let windows = |used: &[usize], length: usize| {
        let fits = |start: &usize| used.iter().all(|index| (*start..start + side).contains(index));
        (0..(length + 1).saturating_sub(side)).filter(fits).collect::<Vec<_>>()
    };
    let stacked = |gap: usize| {
        let is_regular = (rows.len() + gap).is_multiple_of(side + gap)
            && used_rows.iter().all(|row| row % (side + gap) < side);
        (is_regular && extent(&used_rows) > side).then(|| (0..rows.len()).step_by(side + gap).collect())
    };
    let tops: Option<Vec<usize>> =
        stacked(0)
            .or_else(|| stacked(1))
            .or(Some(windows(&used_rows, rows.len())).filter(|tops| tops.len() == 1));
    let (Some(tops), &[left]) = (tops, &windows(&used_columns, width)[..]) else {
        let table = format!("{} of {}", plural(rows.len(), "row"), plural(width, "cell"));
        return Err(ReadError::new(format!(
            "found a table of {table}, and no one place in it for a {side}×{side} grid; save just the grid, with 0 for its blanks"
        )));
    };
    let cell = |row: &Row, column| {
        row.cells.get(column).cloned().unwrap_or(Placed {
            symbol: Symbol::Blank(' '),
            line: row.line,
            column: 1,
        })
    };
    let grid = |top: usize| {
        rows[top..top + side]
            .iter()
            .flat_map(|row| (left..left + side).map(move |column| cell(row, column)))
            .collect()
    };
    Ok((side, tops.into_iter().map(grid).collect()))
}

fn guess_side(rows: &[Row], width: usize, used_height: usize, used_width: usize) -> Result<usize, ReadError> {
    let whole = width.min(rows.len());
    let is_square = |side: usize| side.isqrt().pow(2) == side;
    let symbols = || rows.iter().flat_map(Row::symbols);
    // Where blanks have a mark, an empty cell can only be margin.
    if symbols().any(|symbol| {
        matches!(symbol, Symbol::Number(0)) || matches!(symbol, Symbol::Blank(mark) if *mark != ' ')
    }) && used_height >= used_width
    {
        return Ok(used_width);
    }
    let used = if used_height > width { used_width } else { used_height.max(used_width) };
    let smaller =
        (used.max(4)..whole).find(|&side| is_square(side) && symbols().all(|symbol| symbol.fits(side)));
    match smaller {
        _ if width == rows.len() && is_square(whole) => Ok(whole),
        Some(side) if width == rows.len() => Err(ReadError::ambiguous(
            format!("the table could be a {whole}×{whole} grid, or a {side}×{side} with a margin"),
            [whole, side].map(|side| Setting::Size.at(side)),
        )),
        Some(side) if !is_square(whole) => Ok(side),
        // A 9×9 that has lost its last row must not pass for an 8×8 with a margin.
        _ if is_square(width) => Ok(width),
        _ if is_square(rows.len()) && rows.len() < 2 * width => Ok(rows.len()),
        _ => Ok(whole),
    }
}
