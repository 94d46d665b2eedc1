//! Starting a child process, waiting for it, and ending it.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use super::leftovers::{Leftover, Tracked};
use super::{Finished, Unfinished};
use crate::search::Alarm;

const POLL: Duration = Duration::from_millis(5);

/// Runs a program to its end, or until the alarm. Either way, nothing that it started outlives the
/// call. Its streams are nameless temporary files, which cannot fill up and block it as pipes can.
pub fn run(
    command: &mut Command,
    input: &[u8],
    max_output: u64,
    alarm: &Alarm,
) -> Result<Finished, Unfinished> {
    let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);

    let start = Instant::now();
    let mut child = Tracked::new(|| command.spawn().map(KillOnDrop), |child| Leftover::Group(child.0.id()))?;
    loop {
        let (status, time) = (child.0.wait_timeout(POLL)?, start.elapsed());
        if stdout.metadata()?.len().max(stderr.metadata()?.len()) > max_output {
            return Err(Unfinished::TooMuchOutput);
        } else if let Some(status) = status {
            drop(child);
            return Ok(Finished { status, stdout: read_back(stdout)?, stderr: read_back(stderr)?, time });
        }
        alarm.check().map_err(Unfinished::GaveUp)?;
    }
}

fn read_back(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Ends a child and, on Unix, its own children: the program is often a script round the real one.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        kill_group(self.0.id());
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[cfg(unix)]
pub(super) fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = leader.try_into().ok().and_then(Pid::from_raw) {
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

/// Ctrl-C reaches every program of a console by itself.
#[cfg(not(unix))]
pub(super) fn kill_group(_: u32) {}
