//! `sudolab cnf make` writes the formula of a classic problem.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::Amo;
use crate::cnf::{Graph, colouring, pigeonhole, queens};
use crate::fronts::cli::exit::Exit;
use crate::fronts::cli::flags::parse_amo;
use crate::fronts::cli::input;
use crate::fronts::cli::output::{note, write_to};

/// Write the formula for queens, pigeonholes or a graph's colourings
///
/// Comments name its variables, and list them in `c p show` lines, apart from any auxiliaries.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab cnf make queens 8 --amo sequential > queens.cnf")]
pub struct Args {
    #[command(subcommand)]
    family: Family,
    /// How to say "at most one": pairwise, sequential, ladder, binary, commander, product or
    /// bimander
    #[arg(long, global = true, value_name = "SCHEME", default_value_t, value_parser = parse_amo)]
    amo: Amo,
    /// Write to this file [default: standard output]
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Family {
    /// N queens that do not attack each other; a queen in row r and column c is variable (r-1)*N + c
    Queens {
        /// The side of the board
        #[arg(value_parser = at_least_one)]
        n: usize,
    },
    /// N+1 pigeons in N holes, which is unsatisfiable; pigeon p in hole h is variable (p-1)*N + h
    Pigeonhole {
        /// How many holes there are
        #[arg(value_parser = at_least_one)]
        n: usize,
    },
    /// A graph in K colours; vertex v with colour c is variable (v-1)*K + c
    #[command(alias = "coloring")]
    Colouring {
        /// How many colours there are
        #[arg(value_parser = at_least_one)]
        k: usize,
        /// A DIMACS graph: a header such as `p edge 3 2`, and edges such as `e 1 2` [default: standard input]
        graph: Option<PathBuf>,
    },
}

pub fn run(args: &Args) -> Result<Exit> {
    let formula = match args.family {
        Family::Queens { n } => queens(n, args.amo)?,
        Family::Pigeonhole { n } => pigeonhole(n, args.amo)?,
        Family::Colouring { k, ref graph } => {
            let path = input::or_stdin(graph.as_ref());
            if let Some(output) = &args.output
                && input::is_same_file(path, output)
            {
                bail!("--output would overwrite the graph");
            }
            let graph = read_graph(path)?;
            colouring(k, &graph, args.amo)?
        }
    };
    write_to(args.output.as_deref(), &mut |out| formula.write(out))?;
    Ok(Exit::Success)
}

fn read_graph(path: &Path) -> Result<Graph> {
    let name = input::name_of(path);
    let graph = Graph::read(input::open(path, "a graph in DIMACS form")?, &name)?;
    for warning in graph.warnings() {
        note(format_args!("{name}: warning: {warning}"));
    }
    Ok(graph)
}

fn at_least_one(text: &str) -> Result<usize, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or("expected a whole number from 1")
}
