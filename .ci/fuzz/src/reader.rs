//! Any bytes through the reader, which must neither panic nor hang, and whose grids must read back.
//!
//! The first byte picks the options. The seed corpus decides which format's parser is worked:
//! `cargo +nightly fuzz run --fuzz-dir .ci/fuzz reader CORPUS -- -max_total_time=600 -timeout=5`
#![no_main]

use sudolab::{Engine, Puzzle, ReadOptions, Reader, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, text)) = bytes.split_first() else { return };
    let options = match choice % 16 {
        1 => ReadOptions::default().size(9),
        2 => ReadOptions::default().size(4).variant(Variant::Windoku),
        3 => ReadOptions::default().boxes(3, 2),
        4 => ReadOptions::default().alphabet("0-F").unwrap(),
        5..=12 => {
            let formats = ["lines", "grid", "sheet", "json", "toml", "dimacs", "dzn", "source"];
            ReadOptions::default().format(formats[usize::from(choice % 8)].parse().unwrap())
        }
        _ => ReadOptions::default(),
    };
    for puzzle in Reader::new(text, options).flatten().filter(|puzzle| puzzle.givens().side() <= 9) {
        let again: Puzzle = puzzle.givens().to_string().parse().unwrap();
        assert_eq!(again.givens(), puzzle.givens());
    }
    let _ = String::from_utf8_lossy(text).parse::<Engine>();
});
