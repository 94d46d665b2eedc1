//! Starting a child process, waiting for it, and ending it.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::family;
use super::leftovers::{Leftover, Tracked};
use super::{Finished, Unfinished};
use crate::base::search::{Alarm, CpuAccount};

/// Runs a program to its end, or until the alarm. Either way, nothing that it started outlives the
/// call. Its streams are nameless temporary files, which cannot fill up and block it as pipes can.
///
/// If the alarm goes by CPU time, it is charged with that of the program and its children.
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
    let mut bill = alarm.cpu_account().map(|account| Bill::open(account));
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
            if let Some(bill) = bill {
                bill.close(leader, rusage.utime + rusage.stime);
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
        if let Some(bill) = &mut bill {
            bill.update_if_due(leader);
        }
        alarm.check().map_err(Unfinished::GaveUp)?;
        thread::sleep(pause_after(stopwatch.elapsed_on_the_wall()));
    }
}

/// The pauses grow with the wait. So a short run is soon seen to end, and a long one is seldom disturbed.
fn pause_after(waited: Duration) -> Duration {
    (waited / 32).clamp(Duration::from_micros(100), Duration::from_millis(5))
}

/// Keeps an account up to date with the CPU time of one program.
struct Bill<'a> {
    account: &'a CpuAccount,
    used_before: Duration,
    updated: Instant,
    /// What the account had left then. A program with one thread cannot use it up sooner. One with several
    /// may run past its limit, and is then recorded as having given up.
    time_left: Option<Duration>,
}

impl<'a> Bill<'a> {
    /// The table of processes would show nothing new after less than this.
    const LEAST_BETWEEN_UPDATES: Duration = Duration::from_millis(10);

    fn open(account: &'a CpuAccount) -> Self {
        let mut bill = Self {
            account,
            used_before: account.used(),
            updated: Instant::now(),
            time_left: None,
        };
        bill.charge(Duration::ZERO);
        bill
    }

    fn update_if_due(&mut self, leader: u32) {
        let Some(time_left) = self.time_left else {
            return;
        };
        if self.updated.elapsed() >= time_left.max(Self::LEAST_BETWEEN_UPDATES) {
            self.charge(family::cpu_time(leader));
        }
    }

    /// The system's figure for the leader includes the children that it waited for, but not those that it
    /// has left running.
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

/// The family is listed first, since a process whose parent has died no longer shows whose it was.
pub(super) fn kill_family(leader: u32) {
    family::groups(leader)
        .into_iter()
        .chain([leader])
        .for_each(kill_group);
}

#[cfg(unix)]
fn group_of(leader: u32) -> Option<rustix::process::Pid> {
    rustix::process::Pid::from_raw(leader.try_into().ok()?)
}

#[cfg(unix)]
fn has_members(leader: u32) -> bool {
    group_of(leader).is_some_and(|group| rustix::process::test_kill_process_group(group).is_ok())
}

#[cfg(not(unix))]
fn has_members(_: u32) -> bool {
    false
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    if let Some(group) = group_of(leader) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}

/// Ctrl-C reaches every program of a console by itself.
#[cfg(not(unix))]
fn kill_group(_: u32) {}
