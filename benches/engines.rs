//! SAT beside backtracking, the cost of encoding, and batch throughput.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Duration;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use sudolab::generate::Generator;
use sudolab::{
    Budget, EncodeOptions, Encoder, Encoding, Puzzle, ReadOptions, Reader, Reduce, Rules, Shape,
    Solver,
};

const SETS: [(&str, &str); 3] = [
    ("easy", include_str!("../src/solve/sets/easy.txt")),
    ("hard", include_str!("../src/solve/sets/hard.txt")),
    (
        "adversarial",
        include_str!("../src/solve/sets/adversarial.txt"),
    ),
];

const NATIVE: &str = "cdcl:amo=native,reduce=singles";

fn read(text: &str) -> Vec<Puzzle> {
    Reader::new(text.as_bytes(), ReadOptions::default())
        .map(Result::unwrap)
        .collect()
}

fn sat_against_backtracking(criterion: &mut Criterion) {
    for (name, text) in SETS {
        let mut puzzles = read(text);
        // `naive` needs seconds for each adversarial puzzle.
        puzzles.truncate(if name == "adversarial" { 1 } else { 10 });
        let mut group = criterion.benchmark_group(name);
        group
            .throughput(Throughput::Elements(puzzles.len() as u64))
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10);
        for engine in [
            "naive",
            "mrv",
            "dlx",
            "fast",
            "cp",
            "lcg",
            "local",
            "sat:encoding=minimal",
            "sat",
            "sat:reduce=singles",
            "cdcl",
            NATIVE,
        ] {
            let solver = Solver::new(engine.parse().unwrap());
            group.bench_function(engine, |bencher| {
                bencher.iter(|| {
                    puzzles
                        .iter()
                        .for_each(|puzzle| _ = black_box(solver.solve(puzzle)))
                })
            });
        }
    }
}

fn beyond_classic(criterion: &mut Criterion) {
    let filled = |side, percent| {
        let generator = Generator::new(Rules::new(Shape::new(side).unwrap())).fill(percent);
        Vec::from_iter((0..5).map(|index| generator.puzzle(index, &Budget::default()).unwrap()))
    };
    for (name, puzzles, engines) in [
        (
            "modern",
            sudolab::sets::puzzles("modern").unwrap(),
            &["cp", "lcg", "sat", "cdcl", NATIVE, "auto"][..],
        ),
        (
            "25x25, 45% filled",
            filled(25, 45.0),
            &["cp", "lcg", "local", "sat:reduce=singles", NATIVE, "auto"],
        ),
        ("49x49, 35% filled", filled(49, 35.0), &["local", "auto"]),
    ] {
        let mut group = criterion.benchmark_group(name);
        group
            .throughput(Throughput::Elements(puzzles.len() as u64))
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10);
        for engine in engines {
            let solver = Solver::new(engine.parse().unwrap());
            group.bench_function(*engine, |bencher| {
                bencher.iter(|| {
                    puzzles
                        .iter()
                        .for_each(|puzzle| _ = black_box(solver.solve(puzzle)))
                })
            });
        }
    }
}

fn encoding(criterion: &mut Criterion) {
    let puzzle = &read(SETS[1].1)[0];
    let mut group = criterion.benchmark_group("encode to DIMACS");
    for encoding in [Encoding::Minimal, Encoding::Efficient, Encoding::Extended] {
        for reduce in [Reduce::None, Reduce::Givens, Reduce::Singles] {
            let options = EncodeOptions::default().encoding(encoding).reduce(reduce);
            group.bench_function(BenchmarkId::new(encoding.to_string(), reduce), |bencher| {
                bencher.iter(|| {
                    Encoder::new(puzzle, options)
                        .unwrap()
                        .write_dimacs(std::io::sink())
                });
            });
        }
    }
}

fn batches(criterion: &mut Criterion) {
    const PUZZLES: usize = 6_000;
    let solver = Solver::default().threads(NonZeroUsize::MIN);
    let mut group = criterion.benchmark_group("batch, one thread");
    group
        .throughput(Throughput::Elements(PUZZLES as u64))
        .sample_size(20);
    for (name, text) in &SETS[..2] {
        let puzzles: Vec<Puzzle> = read(text).into_iter().cycle().take(PUZZLES).collect();
        group.bench_function(BenchmarkId::new("in lanes", name), |bencher| {
            bencher.iter(|| solver.solve_all(&puzzles))
        });
        group.bench_function(BenchmarkId::new("one at a time", name), |bencher| {
            bencher.iter(|| {
                puzzles
                    .iter()
                    .map(|puzzle| solver.solve(puzzle))
                    .collect::<Vec<_>>()
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = sat_against_backtracking, beyond_classic, encoding, batches
}
criterion_main!(benches);
