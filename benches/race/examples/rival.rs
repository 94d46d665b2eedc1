//! The `sudoku` crate as a program, at its best: `rival solve|count FILE`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use sudoku::Sudoku;

fn main() -> io::Result<()> {
    let args: Vec<String> = std::env::args().collect();
    let is_counting = args[1] == "count";
    let mut input = BufReader::with_capacity(1 << 16, File::open(&args[2])?);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let (mut line, mut solutions) = (String::new(), [[0; 81]; 1]);
    while input.read_line(&mut line)? > 0 {
        if let Ok(puzzle) = Sudoku::from_str_line(line.trim_end()) {
            match puzzle.solutions_up_to_buffer(&mut solutions, if is_counting { 2 } else { 1 }) {
                count if is_counting => out.write_all([&b"0\n"[..], b"1\n", b"2+\n"][count])?,
                0 => out.write_all(b"unsolvable\n")?,
                _ => {
                    out.write_all(&solutions[0].map(|digit| b'0' + digit))?;
                    out.write_all(b"\n")?;
                }
            }
        }
        line.clear();
    }
    out.flush()
}
