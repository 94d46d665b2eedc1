//! Puzzles of any size and form are written, and must read back as they were.

use super::*;

fn entry(puzzle: &Puzzle, style: Style) -> Entry {
    Entry {
        puzzle: puzzle.clone(),
        line: 1,
        style,
        title: Some(Box::new("\"a\"\n# title".into())),
    }
}

fn json_line(entry: &Entry) -> String {
    let mut bytes = Vec::new();
    JsonLine::new(entry, None).write(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_smallest_grids_read_back_from_jsonl() {
    for side in [2, 3] {
        let blank = Puzzle::empty(Rules::new(Shape::new(side).unwrap()));
        assert_eq!(
            json_line(&entry(&blank, Style::plain(Layout::Line))).parse(),
            Ok(blank)
        );
    }
}

/// A grid with about `percent` of its cells given. Its first row and last column are full, so that its text
/// shows its alphabet.
fn random_grid(shape: Shape, seed: u64, percent: u32) -> Grid {
    let side = shape.side();
    let mut random = random_source(seed, 0);
    let mut grid = Grid::blank(shape);
    for cell in Cell::all(side) {
        let is_on_edge = cell.row() == 0 || cell.column() + 1 == side;
        if is_on_edge || random.random_ratio(percent, 100) {
            let digit = Digit::from_index((cell.row() + cell.column()) % side);
            grid.set(cell, Some(digit));
        }
    }
    grid
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_printed_reads_back(
        side in prop_oneof![9 => 2..=40_usize, 1 => 41..=100_usize],
        seed: u64,
        percent in 20..=100_u32,
    ) {
        let shape = Shape::new(side)?;
        let grid = random_grid(shape, seed, percent);
        let puzzle = Puzzle::new(Rules::new(shape), grid.clone())?;
        let rows = Style::plain(Layout::Grid);
        let mark = |cell: Cell| if cell.row().is_multiple_of(2) { Mark::Given } else { Mark::Plain };
        for text in [
            written(&grid, Style::plain(Layout::Line)),
            written(&grid, rows),
            draw(&grid, shape, rows, false, &mark),
            json_line(&entry(&puzzle, rows)),
            to_variant_file(&puzzle),
        ] {
            prop_assert_eq!(text.parse::<Puzzle>(), Ok(puzzle.clone()), "\n{}", text);
        }
    }

    #[test]
    fn what_is_printed_in_letters_reads_back(
        side in proptest::sample::select(&[12, 16, 25][..]),
        alphabet in proptest::sample::select(&[Alphabet::FromZero, Alphabet::FromA][..]),
        is_lowercase: bool,
        seed: u64,
        percent in 20..=100_u32,
    ) {
        let shape = Shape::new(side)?;
        let grid = random_grid(shape, seed, percent);
        let puzzle = Puzzle::new(Rules::new(shape), grid.clone())?;
        let style = Style { layout: Layout::Line, alphabet, has_letters: true, is_lowercase };
        for text in [
            written(&grid, style),
            written(&grid, style.in_layout(Layout::Grid)),
            json_line(&entry(&puzzle, style)),
        ] {
            prop_assert_eq!(read(&text), [as_line(&grid, style)]);
            prop_assert_eq!(text.parse::<Puzzle>(), Ok(puzzle.clone()));
        }
    }

    #[test]
    fn rules_survive_the_variant_file_and_jsonl(puzzle in modern_puzzles()) {
        for text in [to_variant_file(&puzzle), json_line(&entry(&puzzle, Style::plain(Layout::Line)))] {
            prop_assert_eq!(text.parse::<Puzzle>(), Ok(puzzle.clone()), "\n{}", text);
        }
    }

    #[test]
    fn values_survive_display_and_serde(puzzle in prop_oneof![modern_puzzles(), crate::testing::classic_puzzles()]) {
        prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle.clone()));
        prop_assert_eq!(puzzle.givens().to_string().parse(), Ok(puzzle.givens().clone()));
        let rules = puzzle.rules();
        let givens = puzzle.givens();
        let filled = Vec::from_iter(givens.filled());
        let values = (puzzle.clone(), rules.clone(), rules.shape(), filled, givens.clone());
        let again = serde_json::from_str(&serde_json::to_string(&values)?)?;
        prop_assert_eq!(values, again);
    }
}
