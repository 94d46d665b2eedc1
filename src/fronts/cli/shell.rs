//! Completions and manual pages, both made from the definition of the command line.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;

use super::exit::Exit;

/// Print a completion script for your shell
#[derive(clap::Args)]
#[command(after_help = "Example, for this bash session:
  source <(sudolab completions bash)")]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

pub fn completions(args: &CompletionsArgs, mut command: Command) -> Result<Exit> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "sudolab", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab man | man -l -
  sudolab man --out-dir ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write it here instead, with a page for each command
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
}

pub fn man(args: &ManArgs, command: Command) -> Result<Exit> {
    match &args.out_dir {
        Some(directory) => std::fs::create_dir_all(directory)
            .and_then(|()| clap_mangen::generate_to(command, directory))
            .with_context(|| format!("cannot write to {}", directory.display()))?,
        None => clap_mangen::Man::new(command).render(&mut io::stdout())?,
    }
    Ok(Exit::Success)
}
