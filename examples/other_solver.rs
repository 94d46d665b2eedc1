//! A formula fed to another SAT crate, batsat: `cargo run --example other_solver`.

use batsat::{BasicSolver, SolverInterface, lbool};
use sudolab::{ClauseSink, EncodeOptions, Encoder, Encoding, Error, Lit, Model, sets};

struct Batsat(BasicSolver);

impl ClauseSink for Batsat {
    fn add_clause(&mut self, clause: &[Lit]) {
        let convert = |lit: &Lit| {
            batsat::Lit::new(
                self.0.var_of_int(lit.var().index() as u32),
                lit.is_positive(),
            )
        };
        let mut clause = clause.iter().map(convert).collect();
        self.0.add_clause_reuse(&mut clause);
    }
}

impl Batsat {
    fn solve(&mut self) -> Option<Model> {
        (self.0.solve_limited(&[]) == lbool::TRUE).then(|| {
            let numbers = (1..)
                .zip(self.0.get_model())
                .map(|(var, &value)| if value == lbool::TRUE { var } else { -var });
            numbers.filter_map(Lit::from_dimacs).collect()
        })
    }
}

fn main() -> Result<(), Error> {
    let encoder = Encoder::new(
        &sets::puzzle("inkala-2012")?,
        EncodeOptions::default().encoding(Encoding::Triad),
    )?;
    let mut solver = Batsat(BasicSolver::default());
    encoder.write_to(&mut solver);

    let mut count = 0;
    while let Some(model) = solver.solve() {
        // Decoding checks the grid, so a fault in the other solver cannot pass.
        let grid = encoder.decode(&model)?;
        println!("{grid}");
        solver.add_clause(
            &encoder
                .exclusion(&grid)
                .expect("the formula gave this grid"),
        );
        count += 1;
    }
    println!(
        "solutions: {count}, conflicts: {}",
        solver.0.num_conflicts()
    );
    Ok(())
}
