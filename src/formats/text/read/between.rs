//! What stands between puzzles: frames, comments, titles, headers and other programs' logs.
//!
//! ```text
//! 50                      numbers
//! Grid 01                 a title
//! (a puzzle)
//! Difficulty: Easy        a log
//! ==========              nothing
//! ```

use super::beside::claim::{self, pairs_in};
use super::beside::words::Words;
use super::cells::row::Kind;
use super::cells::split::{comment, is_space, separates_cells, uncommented};
use super::context::Context;
use super::headings::Headings;
use super::syntaxes::one_line;
use super::upcoming::Upcoming;
use crate::base::wording::{Setting, message, quote};
use crate::formats::text::ReadError;
use crate::formats::text::lines::{Line, Lines};

/// A line that starts no puzzle.
pub enum Filler {
    /// An empty line, a frame, a date or a comment.
    Nothing,
    /// A count of puzzles, a side, or a box's sizes.
    Numbers(Vec<usize>),
    /// The heading of a section of a `.sdk` file that holds a player's progress.
    Progress,
    /// What a generator or a solver says of the puzzle above.
    Log,
    Title,
    /// The line is none of these, and so must be reported.
    Stray,
}

pub fn recognise(upcoming: &mut Upcoming) -> Result<Filler, ReadError> {
    let text = upcoming.text;
    let seen = upcoming.seen;
    let is_row = matches!(upcoming.kind, Kind::Row(_));
    let is_nothing = match &upcoming.kind {
        Kind::Empty | Kind::Ornament => true,
        Kind::Row(row) => row.is_all_dashes(),
        // Excel's `sep=;` tells nothing that the rows do not.
        Kind::Doubtful(_) | Kind::Prose => text.len() == "sep=;".len() && text.starts_with("sep="),
    };
    let filler = if is_nothing {
        Filler::Nothing
    } else if seen.has_puzzle() && is_progress_heading(text) {
        Filler::Progress
    } else if is_log(upcoming) {
        Filler::Log
    } else if seen.is_in_list() {
        // A line that is no puzzle may be the remains of one, so it is never dropped in silence.
        let is_title = !is_row && (seen.repeats_title(text) || is_about_rules(text));
        if is_title {
            Filler::Title
        } else {
            Filler::Stray
        }
    } else if let Some(numbers) = numbers_above(upcoming)? {
        Filler::Numbers(numbers)
    } else if !is_row || seen.is_in_source {
        Filler::Title
    } else if is_date(upcoming)? {
        Filler::Nothing
    } else {
        Filler::Stray
    };
    Ok(filler)
}

/// Takes in what a line of filler says. The line itself has been taken from `lines` already.
pub fn pass_over(
    filler: Filler,
    line: &Line,
    lines: &mut Lines,
    headings: &mut Headings,
    context: &mut Context,
) -> Result<(), ReadError> {
    let comment = comment(&line.text);
    if comment.contains(char::is_alphabetic) {
        context
            .remarks
            .add_between(line.number, comment, claim::of_comment(comment));
    }
    let text = uncommented(&line.text).trim_matches(is_space);
    match filler {
        Filler::Nothing => {}
        Filler::Numbers(numbers) => context.assembler.set_header(numbers),
        Filler::Progress => skip_progress(lines, context.assembler.last_side().unwrap_or(9))?,
        Filler::Log => headings.read_prose(line.number, text, context)?,
        Filler::Title => {
            // One empty line may stand between a header and its list.
            let has_gap = lines.peek(0)?.is_some_and(|next| next.text.is_empty());
            let next = lines.peek(usize::from(has_gap))?;
            let next = next.map_or("", |next| &next.text);
            headings.read_title(line.number, text, next, context)?;
        }
        Filler::Stray => {
            context
                .remarks
                .add_between(line.number, text, claim::of_comment(text));
            if let Some(format) = context.assembler.options().format
                && !context.seen.is_in_list()
            {
                let found = format!("found {}, which does not fit ", quote(text));
                let message = message![found, Setting::Format.at(format)];
                return Err(ReadError::at(line.number, 1, message).fatal());
            }
            return Err(one_line::stray(line, &context.assembler, &context.seen));
        }
    }
    Ok(())
}

/// Takes the lines of a player's progress, which is a grid of this side. A line that may state a rule
/// is never among them.
fn skip_progress(lines: &mut Lines, side: usize) -> Result<(), ReadError> {
    let mut rows_left = side;
    while let Some(line) = lines.peek(0)? {
        let text = line.text.trim();
        let is_next_section = text.starts_with('[');
        let is_past_grid = text.is_empty() && rows_left == 0;
        if is_next_section || is_past_grid || !claim::of_line(text).is_empty() {
            break;
        }
        if !text.is_empty() {
            rows_left = rows_left.saturating_sub(1);
        }
        lines.next()?;
    }
    Ok(())
}

/// Whether a line makes a claim, and has too few digits and dots to be the remains of a puzzle.
fn is_about_rules(text: &str) -> bool {
    const FEWEST_CELLS: usize = 8;
    let is_cell = |character: char| character.is_numeric() || character == '.';
    text.matches(is_cell).count() < FEWEST_CELLS && !claim::of_line(text).is_empty()
}

/// Whether a line that looks like a row is something else.
pub fn is_no_row(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    Ok(is_log(upcoming) || is_date(upcoming)? || numbers_above(upcoming)?.is_some())
}

/// The numbers of a header. Returns `None` if the line could be a row, being as wide as the next.
fn numbers_above(upcoming: &mut Upcoming) -> Result<Option<Vec<usize>>, ReadError> {
    let Kind::Row(row) = &upcoming.kind else {
        return Ok(None);
    };
    let Some(numbers) = header_numbers(upcoming.text) else {
        return Ok(None);
    };
    let width = row.width();
    let is_header = width == 1 || upcoming.next_width()?.is_some_and(|next| next != width);
    Ok(is_header.then_some(numbers))
}

/// The numbers of a line that has one to three and nothing else, such as `49153`, `9 9` or `3x3`.
pub fn header_numbers(text: &str) -> Option<Vec<usize>> {
    const MOST_FIGURES: usize = 8;
    let text = text
        .trim_end_matches(['.', ',', ';', '\t', ' '])
        .trim_matches('"');
    let words = text.split([' ', '\t', 'x', 'X', '×']);
    let mut numbers = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        let is_likelier_cells = word != "0" && (word.starts_with('0') || word.len() > MOST_FIGURES);
        if is_likelier_cells {
            return None;
        }
        numbers.push(word.parse().ok()?);
    }
    (1..=3).contains(&numbers.len()).then_some(numbers)
}

/// Whether the line is a date or a time in figures.
fn is_date(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    const LONGEST_DATE: usize = 32;
    let text = upcoming.text;
    let is_in_figures = text
        .bytes()
        .all(|byte| b"0123456789-./:+ ,TZ".contains(&byte));
    if text.len() > LONGEST_DATE || !is_in_figures {
        return Ok(false);
    }
    // No row has these marks, and no part of a date is longer than its year.
    if text.contains(['/', ':']) {
        let mut parts = text.split(['-', '.', '/', ':', '+', ' ', ',', 'T']);
        return Ok(parts.all(|part| part.len() <= 4));
    }
    let lengths: Vec<usize> = text.split(['-', '.']).map(str::len).collect();
    let has_century = text.contains("19") || text.contains("20");
    match lengths[..] {
        [4, 2, 2] | [2, 2, 4] if has_century => Ok(true),
        // `23.5.1987` is a row of nine cells, if the next row is as wide.
        [4, 1..=2, 1..=2] | [1..=2, 1..=2, 2 | 4] => Ok(upcoming
            .next_width()?
            .is_some_and(|next| next != text.len())),
        _ => Ok(false),
    }
}

/// Whether the line is a heading such as `[State]` or `[PencilMarks]`.
fn is_progress_heading(text: &str) -> bool {
    // They are spelt as `Words` gives them, without a final `s`.
    const WORDS: &[&str] = &[
        "state",
        "progres",
        "current",
        "pencil",
        "mark",
        "pencilmark",
        "color",
        "colour",
        "move",
        "solution",
    ];
    text.starts_with('[') && text.ends_with(']') && Words::of(text).are_made_of(WORDS)
}

/// Whether the line is part of a program's report on the puzzle above, such as qqwing's statistics.
fn is_log(upcoming: &Upcoming) -> bool {
    const LONGEST_FIGURE: usize = 15;
    let text = upcoming.text;
    if !upcoming.seen.has_puzzle() {
        return false;
    }
    if upcoming.last_side == Some(9) && is_move(text) {
        return true;
    }
    let is_cells = |word: &str| word.len() > LONGEST_FIGURE && word.contains(['.', '0']);
    let has_cells = text.split(separates_cells).any(is_cells);
    !has_cells && (is_statistic(text) || is_sentence_on_solving(text))
}

/// Simple Sudoku saves a player's moves in the form `I118`.
fn is_move(text: &str) -> bool {
    text.strip_prefix(['I', 'E'])
        .is_some_and(|rest| (3..=6).contains(&rest.len()) && rest.parse::<u32>().is_ok())
}

/// Whether the line is like `Number of Guesses: 0`.
fn is_statistic(text: &str) -> bool {
    // They are spelt as `Words` gives them, without a final `s`.
    const KEYS: &str = "id index no number count author rating difficulty level grade score date \
        time seed symmetry size solution solved unique valid statu technique guesse backtrack round";
    let Some(&(key, _)) = pairs_in(text).first() else {
        return false;
    };
    Words::of(key).has_any(&Vec::from_iter(KEYS.split(' ')))
}

/// Whether the line is like `The solution to the puzzle is unique.`
fn is_sentence_on_solving(text: &str) -> bool {
    text.split(' ').count() > 3 && Words::of(text).has_any(&["solution", "solved", "generated"])
}
