//! The computer that a run was timed on.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The computer that a run was timed on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's name.
    pub cpu: String,
    /// How many cores the run could use.
    pub cores: usize,
    /// The operating system and architecture.
    pub system: String,
}

impl Machine {
    pub(super) fn this() -> Self {
        Self {
            cpu: cpu_name().map_or("unknown CPU".into(), |name| name.trim().into()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} cores, {}", self.cpu, self.cores, self.system)
    }
}

fn cpu_name() -> Option<String> {
    if cfg!(windows) {
        // Windows sets this for every program, as in "AMD64 Family 25 Model 80 Stepping 0,
        // AuthenticAMD".
        std::env::var("PROCESSOR_IDENTIFIER").ok()
    } else if cfg!(target_os = "macos") {
        let mut sysctl = std::process::Command::new("/usr/sbin/sysctl");
        let output = sysctl
            .args(["-n", "machdep.cpu.brand_string"])
            .output()
            .ok()?;
        if !output.status.success() {
            return None;
        }
        String::from_utf8(output.stdout).ok()
    } else {
        name_in_cpuinfo(&std::fs::read_to_string("/proc/cpuinfo").ok()?)
    }
}

/// On Arm, Linux gives no name, but the numbers of the maker and the design.
fn name_in_cpuinfo(cpuinfo: &str) -> Option<String> {
    let value = |key: &str| {
        let mut entries = cpuinfo.lines().filter_map(|line| line.split_once(':'));
        entries
            .find(|(name, _)| name.trim() == key)
            .map(|(_, value)| value.trim())
    };
    match value("model name") {
        Some(name) => Some(name.into()),
        None => Some(format!(
            "Arm implementer {}, part {}",
            value("CPU implementer")?,
            value("CPU part")?
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_processor_is_named_on_both_architectures() {
        assert_eq!(
            name_in_cpuinfo("model\t\t: 17\nmodel name\t: AMD EPYC\n").unwrap(),
            "AMD EPYC"
        );
        let arm = "processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd0c\n";
        assert_eq!(
            name_in_cpuinfo(arm).unwrap(),
            "Arm implementer 0x41, part 0xd0c"
        );
    }
}
