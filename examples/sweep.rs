//! Backtracking against SAT as grids grow and fill: `cargo run --release --example sweep [PAGE.html]`.

use std::time::Duration;

use sudolab::compare::{Cases, Comparison, Sweep};
use sudolab::report::Report;
use sudolab::{Budget, Engine, Error, MrvOptions, Reduce, Rules, SatOptions, Shape};

fn main() -> Result<(), Error> {
    let sweep = Sweep::default().fills([20.0, 40.0, 60.0]).count(5);
    let mut cases = Cases::default();
    for side in [9, 16, 20] {
        sweep.add_to(
            &mut cases,
            &Rules::new(Shape::new(side)?),
            &Budget::default(),
        )?;
    }
    let engines = [
        Engine::mrv(MrvOptions::default()),
        Engine::sat(SatOptions::default().reduce(Reduce::Singles))?,
    ];
    let results = Comparison::new(engines)
        .budget(Budget::default().timeout(Duration::from_millis(250)))
        .run(&cases)?;

    let report = Report::new(&results);
    println!("{report}");
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, report.html())?;
    }
    Ok(())
}
