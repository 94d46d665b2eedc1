//! `sudolab lab` starts the server of the lab's page, and prints its address.

use anyhow::{Context, Result};

use super::exit::Exit;
use super::output::{note, say};
use crate::fronts::lab::server::Server;

/// Open the lab in a browser
///
/// Serves one page, to this machine alone, until Ctrl-C. Edit a puzzle there, race the engines on it,
/// read its clauses, step through searches, and take the course.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab lab --port 8081")]
pub struct Args {
    /// The port, or 0 for any that is free [default: 2580 if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

/// A fixed port keeps saved addresses working.
const USUAL_PORT: u16 = 2580;

pub fn run(args: &Args) -> Result<Exit> {
    let server = match args.port {
        Some(port) => {
            Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?
        }
        None => Server::bind(USUAL_PORT)
            .or_else(|_| Server::bind(0))
            .context("cannot listen")?,
    };
    say(format_args!("http://{}/", server.address()?))?;
    note("Open that address in a browser. Ctrl-C stops the lab.");
    server.run()?;
    Ok(Exit::Success)
}
