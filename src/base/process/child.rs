//! Starting a child process, waiting for it, and ending it.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::ending::{Finished, Unfinished};
use super::family;
use super::group::{has_members, kill_family, kill_group};
use super::leftovers::{Leftover, Tracked};
use crate::base::search::{Alarm, CpuAccount};

/// Runs a program to its end, or until the alarm. Either way, nothing that it started outlives the
/// call. Its streams are nameless temporary files, which cannot fill up and block it as pipes can.
///
/// If the alarm goes by CPU time, the time that the program and its children use counts against it.
pub fn run(
    command: &mut Command,
    input: &[u8],
    max_output: u64,
    alarm: &Alarm,
) -> Result<Finished, Unfinished> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let stdout = tempfile::tempfile()?;
    let stderr = tempfile::tempfile()?;
    command
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);

    let stopwatch = alarm.stopwatch();
    let mut tracker = alarm.cpu_account().map(|account| CpuTracker::open(account));
    let spawn = || {
        command.spawn().map(|child| KillOnDrop {
            child,
            has_ended: false,
        })
    };
    let mut running = Tracked::new(spawn, |running| Leftover::Group(running.child.id()))?;
    let leader = running.child.id();
    loop {
        let ending = running.try_wait()?;
        if stdout.metadata()?.len().max(stderr.metadata()?.len()) > max_output {
            return Err(Unfinished::TooMuchOutput);
        }
        if let Some(ResUse { status, rusage }) = ending {
            if let Some(tracker) = tracker {
                tracker.close(leader, rusage.utime + rusage.stime);
            }
            let time = stopwatch.elapsed();
            drop(running);
            return Ok(Finished {
                status,
                stdout: read_back(stdout)?,
                stderr: read_back(stderr)?,
                time,
            });
        }
        if let Some(tracker) = &mut tracker {
            tracker.update_if_due(leader);
        }
        alarm.check().map_err(Unfinished::GaveUp)?;
        thread::sleep(pause_after(stopwatch.elapsed_on_the_wall()));
    }
}

/// How long to sleep before looking at the program again. The pauses grow with the wait, so a short
/// run is soon seen to end, and a long one is seldom disturbed.
fn pause_after(waited: Duration) -> Duration {
    (waited / 32).clamp(Duration::from_micros(100), Duration::from_millis(5))
}

/// Keeps an account up to date with the CPU time of one program.
struct CpuTracker<'a> {
    account: &'a CpuAccount,
    used_before: Duration,
    updated: Instant,
    /// What the account had left at the last update. A program with one thread cannot use that up
    /// in less time on the wall, so no update is due before. A program with several threads may run
    /// past its limit, and is then recorded as having given up.
    time_left: Option<Duration>,
}

impl<'a> CpuTracker<'a> {
    /// The table of processes would show nothing new after less than this.
    const TABLE_RESOLUTION: Duration = Duration::from_millis(10);

    fn open(account: &'a CpuAccount) -> Self {
        let mut tracker = Self {
            account,
            used_before: account.used(),
            updated: Instant::now(),
            time_left: None,
        };
        tracker.charge(Duration::ZERO);
        tracker
    }

    fn update_if_due(&mut self, leader: u32) {
        let Some(time_left) = self.time_left else {
            return;
        };
        if self.updated.elapsed() >= time_left.max(Self::TABLE_RESOLUTION) {
            self.charge(family::cpu_time(leader));
        }
    }

    /// Records the final time of a program that has ended. The system's figure for the leader includes
    /// the children that it waited for, but not those that it has left running.
    fn close(mut self, leader: u32, leaders_time: Duration) {
        let left_running = if has_members(leader) {
            family::cpu_time(leader)
        } else {
            Duration::ZERO
        };
        self.charge(leaders_time + left_running);
    }

    fn charge(&mut self, programs_time: Duration) {
        self.account.set_used(self.used_before + programs_time);
        self.updated = Instant::now();
        self.time_left = self.account.time_left();
    }
}

fn read_back(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Ends a child and, on Unix, its own children: the program is often a script round the real one.
struct KillOnDrop {
    child: Child,
    /// Once the child's ending has been collected, its id may pass to another process.
    has_ended: bool,
}

impl KillOnDrop {
    fn try_wait(&mut self) -> io::Result<Option<ResUse>> {
        let ending = self.child.try_wait4()?;
        self.has_ended = ending.is_some();
        Ok(ending)
    }
}

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        if self.has_ended {
            kill_group(self.child.id());
        } else {
            kill_family(self.child.id());
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
