//! A program written against release 695edd2, which uses every item that the release exported. Its
//! calls must keep working. Which of several solutions comes first, and the bytes of a formula, may
//! change between releases, so it asks only that they are right and repeatable.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sudolab::{
    Amo, Budget, Cage, Cell, ClauseSink, Count, DecodeError, Digit, EncodeError, EncodeOptions,
    Encoder, Encoding, Engine, GaveUp, Grid, Lit, Model, NameError, Outcome, Puzzle, PuzzleError,
    ReadError, ReadOptions, Reader, Reduce, Rules, RulesBuilder, Shape, SolveError, Solver, Var,
    Variant, Violation, check,
};

/// Peter Norvig's `hard1`, which has many solutions, so that each engine finds its own.
const AMBIGUOUS: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";
const KILLER: &str = r#"rules = ["diagonal"]
givens = "................"
cages = [{ sum = 3, cells = "r1c1 r1c2" }, { sum = 5, cells = "r3c4 r4c4" }]"#;

fn solver(engine: &str) -> Solver {
    Solver::new(engine.parse().unwrap())
}

fn solution(outcome: Result<Outcome, SolveError>) -> Grid {
    let Ok(Outcome::Solved(grid)) = outcome else {
        panic!("{outcome:?}")
    };
    grid
}

/// The compiler is the judge of this one.
const _: fn() = || {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn value<T: Eq>() {}
    fn key<T: Copy + Hash + Eq>() {}
    fn ordered<T: Copy + Hash + Ord>() {}
    fn default<T: Default>() {}
    fn shown<T: Display>() {}
    fn named<T: Display + FromStr<Err = NameError>>() {}
    fn error<T: Error + Eq>() {}
    fn copied<T: Copy>() {}
    fn hashed<T: Hash>() {}
    fn sent<T: Send>() {}
    macro_rules! all {
        ($bound:ident: $($type:ty),*) => { $($bound::<$type>();)* };
    }
    all!(plain: Amo, Budget, Cage, Cell, Count, DecodeError, Digit, EncodeError, EncodeOptions, Encoder);
    all!(plain: Encoding, Engine, GaveUp, Grid, Lit, Model, NameError, Outcome, Puzzle, PuzzleError, ReadError);
    all!(plain: ReadOptions, Reduce, Rules, RulesBuilder, Shape, SolveError, Solver, Var, Variant, Violation);
    all!(value: Cage, Count, EncodeOptions, Engine, Grid, Model, Outcome, Puzzle, Rules, RulesBuilder);
    all!(key: Amo, Encoding, Reduce, Shape);
    all!(ordered: Cell, Digit, Lit, Var, Variant);
    all!(default: Amo, Budget, EncodeOptions, Encoding, Engine, Model, ReadOptions, Reduce, Solver);
    all!(shown: Cell, Count, Digit, Grid, Lit);
    all!(named: Amo, Encoding, Engine, Reduce, Variant);
    all!(error: DecodeError, EncodeError, GaveUp, NameError, PuzzleError, ReadError, SolveError, Violation);
    all!(copied: Count, EncodeOptions, GaveUp);
    all!(hashed: Grid);
    all!(sent: Reader<'static>);
    let _: [&[Amo]; 1] = [<Amo as strum::VariantArray>::VARIANTS];
    let _: fn() -> std::process::ExitCode = sudolab::run_command_line;
    const _: (Cell, usize, usize, Rules) = (
        Cell::new(0, 0),
        Cell::new(1, 2).row(),
        Cell::new(1, 2).column(),
        Rules::classic(),
    );
    const fn _sizes(shape: Shape, digit: Digit) -> (usize, u8) {
        (shape.side(), digit.get())
    }
};

#[test]
fn each_engine_keeps_its_name_and_repeats_its_solution() {
    let puzzle: Puzzle = AMBIGUOUS.parse().unwrap();
    for engine in [
        "auto",
        "naive",
        "mrv",
        "mrv:hidden=false",
        "mrv:seed=7",
        "dlx",
        "fast",
        "sat",
        "sat:encoding=minimal",
        "sat:encoding=triad,reduce=singles",
        "sat:encoding=binary",
        "sat:amo=product,reduce=givens",
        "sat:backend=dpll",
        "sat:reuse=5",
    ] {
        let grid = solution(solver(engine).solve(&puzzle));
        assert_eq!(check(&puzzle, &grid), Ok(()), "{engine}");
        assert_eq!(solution(solver(engine).solve(&puzzle)), grid, "{engine}");
        assert_eq!(engine.parse::<Engine>().unwrap().to_string(), engine);
    }
}

#[test]
fn solvers_keep_their_calls_and_their_limits() {
    let puzzle: Puzzle = AMBIGUOUS.parse().unwrap();
    let killer: Puzzle = KILLER.parse().unwrap();
    let auto = Solver::default().threads(NonZeroUsize::MIN);
    assert_eq!(
        solution(auto.smallest(&puzzle)),
        solution(solver("naive").solve(&puzzle))
    );
    assert_eq!(auto.count(&killer, 100), Ok(Count::Exactly(4)));
    assert_eq!(auto.count(&killer, 0), Ok(Count::AtLeast(0)));
    let both = [puzzle.clone(), format!("{:.<81}", 11).parse().unwrap()];
    assert_eq!(
        auto.solve_all(&both),
        [auto.solve(&puzzle), Ok(Outcome::Unsolvable)]
    );
    assert_eq!(
        auto.count_all(&both, 3),
        [Ok(Count::AtLeast(3)), Ok(Count::Exactly(0))]
    );
    assert_eq!(Count::AtLeast(3).to_string(), "3+");

    for (budget, reason) in [
        (Budget::default().max_steps(1), GaveUp::Steps),
        (Budget::default().timeout(Duration::ZERO), GaveUp::Time),
        (
            Budget::default().interrupt(Arc::new(AtomicBool::new(true))),
            GaveUp::Interrupted,
        ),
    ] {
        assert_eq!(
            solver("mrv").budget(budget.clone()).solve(&puzzle),
            Ok(Outcome::GaveUp(reason))
        );
        assert_eq!(
            solver("dlx").budget(budget).count(&puzzle, 2),
            Ok(Count::GaveUp(reason))
        );
    }
    assert_eq!(
        solver("singles").solve(&puzzle),
        Ok(Outcome::GaveUp(GaveUp::Stuck))
    );

    let kind = |result: Result<Outcome, SolveError>| match result.unwrap_err() {
        SolveError::Unsupported(text) => ("unsupported", text),
        SolveError::Unavailable(text) => ("unavailable", text),
        SolveError::Crashed(text) | SolveError::Wrong(text) | SolveError::Internal(text) => {
            ("other", text)
        }
        other => ("new", other.to_string()),
    };
    assert_eq!(kind(solver("dlx").solve(&killer)).0, "unsupported");
    assert_eq!(
        kind(solver("sat").max_clauses(10).solve(&killer)).0,
        "unsupported"
    );
    assert_eq!(
        kind(solver("sat:backend=./absent").solve(&killer)).0,
        "unavailable"
    );
}

#[test]
fn puzzles_are_built_read_and_checked_as_before() -> Result<(), Box<dyn Error>> {
    let shape = Shape::new(4)?;
    assert_eq!(
        (shape, shape.boxes(), Shape::latin(4)?.boxes()),
        (Shape::with_boxes(2, 2)?, Some((2, 2)), None)
    );
    let builder: RulesBuilder = Rules::builder(shape).variant(Variant::Diagonal);
    let rules = builder
        .cage(3, [Cell::new(0, 0), Cell::new(0, 1)])
        .cage(5, ["r3c4".parse()?, "r4c4".parse()?]);
    let killer = Puzzle::new(rules.build()?, Grid::blank(shape))?;
    assert_eq!(killer, KILLER.parse()?);
    let cage: &Cage = &killer.rules().cages()[1];
    assert_eq!(
        (cage.sum(), cage.cells()),
        (5, &[Cell::new(2, 3), Cell::new(3, 3)][..])
    );
    assert_eq!(
        (killer.rules().shape(), killer.rules().variants()),
        (shape, &[Variant::Diagonal][..])
    );

    let rows = (0..4).map(|row| (0..4).map(move |column| Cell::new(row, column)));
    let jigsaw = rows
        .fold(Rules::builder(shape), RulesBuilder::region)
        .build()?;
    let regions: &[Vec<Cell>] = jigsaw.regions();
    assert_eq!(regions.len(), 4);
    let error: PuzzleError = Puzzle::new(Rules::classic(), Grid::blank(shape)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the rules are for side 9, but the givens have side 4"
    );

    let mut grid = solution(Solver::default().solve(&killer));
    assert_eq!(
        (check(&killer, &grid), grid.side(), grid.filled().count()),
        (Ok(()), 4, 16)
    );
    grid.set(Cell::new(3, 0), Digit::new(0));
    let broken: Vec<Violation> = check(&killer, &grid).unwrap_err();
    assert_eq!(
        (broken[0].to_string(), broken[0].cells()),
        ("no digit in r4c1".into(), &[Cell::new(3, 0)][..])
    );
    assert_eq!(
        (grid.blanks().next(), grid.get(Cell::new(3, 0))),
        (Some(Cell::new(3, 0)), None)
    );

    let read = |options, text: &str| -> Vec<Result<Puzzle, ReadError>> {
        Reader::new(text.as_bytes(), options).collect()
    };
    let options = ReadOptions::default()
        .size(4)
        .no_boxes()
        .alphabet("0-3")?
        .variant(Variant::AntiKing);
    let items = read(options, "3...............\n3..9............\n");
    let first = items[0].clone()?;
    assert_eq!(
        first.rules(),
        &Rules::builder(Shape::latin(4)?)
            .variant(Variant::AntiKing)
            .build()?
    );
    assert_eq!(first.givens().get(Cell::new(0, 0)).map(Digit::get), Some(4));
    let error = items[1].clone().unwrap_err();
    assert_eq!((error.line(), error.column().is_some()), (Some(2), true));
    let tall = read(ReadOptions::default().boxes(3, 2), &".".repeat(36)).remove(0)?;
    assert_eq!(tall.rules(), &Rules::new(Shape::with_boxes(3, 2)?));
    assert_eq!(
        ["windoku".parse(), "anti-knight".parse()],
        [Ok(Variant::Windoku), Ok(Variant::AntiKnight)]
    );
    Ok(())
}

#[test]
fn every_formula_is_written_whole_and_repeatably() -> Result<(), Box<dyn Error>> {
    let killer: Puzzle = KILLER.parse()?;
    let dimacs = |puzzle: &Puzzle, options| -> Result<String, EncodeError> {
        let encoder = Encoder::new(puzzle, options)?;
        let mut bytes = Vec::new();
        encoder.write_dimacs(&mut bytes).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        let mut lines = text.lines().filter(|line| !line.starts_with('c'));
        let header = format!("p cnf {} {}", encoder.var_count(), encoder.clause_count());
        assert_eq!(lines.next(), Some(header.as_str()));
        assert_eq!(lines.count() as u64, encoder.clause_count());
        Ok(text)
    };
    for encoding in [
        Encoding::Minimal,
        Encoding::Efficient,
        Encoding::Extended,
        Encoding::Triad,
        Encoding::Binary,
    ] {
        let options = EncodeOptions::default().encoding(encoding);
        assert_eq!(
            dimacs(&killer, options)?,
            dimacs(&killer, options)?,
            "{encoding}"
        );
    }
    let classic: Puzzle = AMBIGUOUS.parse()?;
    for amo in [
        Amo::Pairwise,
        Amo::Sequential,
        Amo::Ladder,
        Amo::Binary,
        Amo::Commander,
        Amo::Product,
        Amo::Bimander,
    ] {
        for reduce in [Reduce::None, Reduce::Givens, Reduce::Singles] {
            let options = EncodeOptions::default().amo(amo).reduce(reduce);
            assert_eq!(
                dimacs(&classic, options)?,
                dimacs(&classic, options)?,
                "{amo}, {reduce}"
            );
        }
    }
    assert!(dimacs(&killer, EncodeOptions::default().max_clauses(10)).is_err());
    Ok(())
}

#[test]
fn sinks_take_clauses_and_models_decode() -> Result<(), Box<dyn Error>> {
    struct Counter(u64);
    impl ClauseSink for Counter {
        fn add_clause(&mut self, _: &[Lit]) {
            self.0 += 1;
        }
    }
    let puzzle: Puzzle = AMBIGUOUS.parse()?;
    let encoder = Encoder::new(&puzzle, EncodeOptions::default())?;
    let mut counter = Counter(0);
    let mut clauses = Vec::new();
    encoder.write_to(&mut counter);
    // The type of `clauses` is inferred from there being one sink that is a `Vec`.
    encoder.write_to(&mut clauses);
    assert_eq!((encoder.var_count(), encoder.clause_count()), (729, 12_005));
    assert_eq!((counter.0, clauses.len()), (12_005, 12_005));

    let lit = Lit::from_dimacs(-7).unwrap();
    let var: Var = lit.var();
    assert_eq!(
        (
            var.index(),
            var.lit(true),
            lit.is_positive(),
            lit.to_dimacs()
        ),
        (6, !lit, false, -7)
    );
    let literals = |grid: &Grid| -> Vec<Lit> {
        grid.filled()
            .flat_map(|(cell, digit)| encoder.conditions(cell, digit).unwrap())
            .collect()
    };
    let grid = solution(Solver::default().smallest(&puzzle));
    let model: Model = literals(&grid).into_iter().collect();
    assert_eq!(
        (encoder.decode(&model), model.value(Var::lit(var, true))),
        (Ok(grid.clone()), None)
    );
    assert_eq!(
        encoder.decode(&Model::default()),
        Err(DecodeError::NoDigit(Cell::new(0, 0)))
    );
    let crowded = literals(&grid).into_iter().chain([!lit]).collect();
    assert!(
        matches!(encoder.decode(&crowded), Err(DecodeError::SeveralDigits(_, _, second)) if second.get() == 7)
    );
    let ones = (0..81)
        .filter_map(|cell| Lit::from_dimacs(9 * cell + 1))
        .collect();
    assert!(
        matches!(encoder.decode(&ones), Err(DecodeError::Rejected(violation)) if !violation.cells().is_empty())
    );
    Ok(())
}
