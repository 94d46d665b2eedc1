//! A running program's *family*: its process group, and every descendant of that.
//!
//! The system hands over a child's CPU time only when the child has ended. To hold it to a limit before that,
//! we go through the system's table of processes, as `top` does. That takes about a millisecond, and
//! is exact to a hundredth of a second for each process.

use std::time::Duration;

/// A line of the table.
#[derive(Debug, PartialEq)]
struct Process {
    id: u32,
    parent: u32,
    group: u32,
    /// The process's own time, and that of the children which it has waited for.
    cpu_time: Duration,
}

/// The CPU time that the family of this group leader has used so far.
pub fn cpu_time(leader: u32) -> Duration {
    family_in(process_table(), leader)
        .iter()
        .map(|member| member.cpu_time)
        .sum()
}

/// The process groups that the family has split into.
pub fn groups(leader: u32) -> Vec<u32> {
    let family = family_in(process_table(), leader);
    family
        .iter()
        .filter(|member| member.id == member.group)
        .map(|member| member.group)
        .collect()
}

/// Picks a leader's family out of the table, one member at a time, until nobody else belongs to it.
fn family_in(mut table: Vec<Process>, leader: u32) -> Vec<Process> {
    let mut family: Vec<Process> = Vec::new();
    loop {
        // A descendant may have started a group of its own, as the `timeout` command does.
        let belongs = |process: &Process| {
            process.group == leader || family.iter().any(|member| member.id == process.parent)
        };
        match table.iter().position(belongs) {
            Some(position) => family.push(table.swap_remove(position)),
            None => return family,
        }
    }
}

#[cfg(target_os = "linux")]
fn process_table() -> Vec<Process> {
    use std::fs;

    use nix::unistd::{SysconfVar, sysconf};

    let ticks_per_second = sysconf(SysconfVar::CLK_TCK).ok().flatten().unwrap_or(100);
    let tick = Duration::from_secs(1).div_f64(ticks_per_second as f64);
    let Ok(entries) = fs::read_dir("/proc") else {
        return Vec::new();
    };
    let mut table = Vec::new();
    for entry in entries.flatten() {
        let is_a_process = entry.file_name().to_string_lossy().parse::<u32>().is_ok();
        // A process may end between the listing and the reading.
        if is_a_process && let Ok(stat) = fs::read(entry.path().join("stat")) {
            table.extend(parse_stat(&String::from_utf8_lossy(&stat), tick));
        }
    }
    table
}

/// Reads `/proc/ID/stat`. The fields are numbered as in the manual page proc_pid_stat(5).
#[cfg(any(target_os = "linux", test))]
fn parse_stat(stat: &str, tick: Duration) -> Option<Process> {
    // The second field is the program's name in brackets, and may itself hold spaces and brackets.
    let (id, rest) = stat.split_once(" (")?;
    let (_, rest) = rest.rsplit_once(") ")?;
    let from_the_third: Vec<&str> = rest.split(' ').collect();
    let field = |number: usize| from_the_third.get(number - 3)?.parse::<u32>().ok();
    // These four are the user and system time of the process, and then of its children.
    let cpu_time = (14..=17)
        .map(|number| Some(tick * field(number)?))
        .sum::<Option<Duration>>()?;
    Some(Process {
        id: id.parse().ok()?,
        parent: field(4)?,
        group: field(5)?,
        cpu_time,
    })
}

/// macOS has no `/proc`, so `ps` is asked. Its `-S` adds the time of the children that have ended.
#[cfg(target_os = "macos")]
fn process_table() -> Vec<Process> {
    let columns = ["-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "time="];
    let listing = std::process::Command::new("/bin/ps")
        .args(["-A", "-S"])
        .args(columns)
        .output();
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing)
        .lines()
        .filter_map(parse_ps_line)
        .collect()
}

/// Elsewhere there is no CPU clock to keep up to date.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn process_table() -> Vec<Process> {
    Vec::new()
}

/// The time is in minutes and seconds, as in `12:03.25`.
#[cfg(any(target_os = "macos", test))]
fn parse_ps_line(line: &str) -> Option<Process> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let [id, parent, group, time] = words[..] else {
        return None;
    };
    let (minutes, seconds) = time.split_once(':')?;
    let seconds = 60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?;
    Some(Process {
        id: id.parse().ok()?,
        parent: parent.parse().ok()?,
        group: group.parse().ok()?,
        cpu_time: Duration::try_from_secs_f64(seconds).ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn process(id: u32, parent: u32, group: u32, milliseconds: u64) -> Process {
        Process {
            id,
            parent,
            group,
            cpu_time: Duration::from_millis(milliseconds),
        }
    }

    #[test]
    fn both_kinds_of_table_are_read() {
        let stat = "71 (a) R (b) S 70 69 5 0 -1 4194304 81 0 0 0 1 20 300 4000 20 0 1 0 9 8 7\n";
        assert_eq!(
            parse_stat(stat, Duration::from_millis(10)),
            Some(process(71, 70, 69, 43_210))
        );
        assert_eq!(
            parse_ps_line("   71    70    69  12:03.25"),
            Some(process(71, 70, 69, 723_250))
        );
    }

    #[test]
    fn a_family_includes_its_orphans_and_the_descendants_that_left_its_group() {
        let grandchild = process(5, 12, 12, 1);
        let leader = process(10, 2, 10, 20);
        let orphan = process(11, 1, 10, 300);
        let child_that_left = process(12, 10, 12, 4_000);
        let stranger = process(13, 2, 13, 50_000);
        let family = family_in(
            vec![grandchild, leader, orphan, child_that_left, stranger],
            10,
        );
        assert_eq!(
            family
                .iter()
                .map(|member| member.cpu_time)
                .sum::<Duration>(),
            Duration::from_millis(4_321)
        );
    }
}
