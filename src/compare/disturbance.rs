//! Noticing a busy machine with nothing but the wall clock.
//!
//! A loop that only reads the clock sees it move in tiny steps. If it sees a jump, another program
//! had the core meanwhile, and the engines' times hold such jumps too.

use std::time::Duration;

use web_time::Instant;

/// How long the clock is watched. It is longer than the time slice that a system gives a program.
const LOOK: Duration = Duration::from_millis(50);
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
const SHORTEST_JUMP: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Lookout {
    last_look: Option<Instant>,
    was_busy: bool,
}

impl Lookout {
    /// Looks again only if the last look is no longer recent.
    pub fn machine_is_busy(&mut self) -> bool {
        if self
            .last_look
            .is_none_or(|last| last.elapsed() >= BETWEEN_LOOKS)
        {
            let start = Instant::now();
            self.was_busy = loses_its_core(|| start.elapsed());
            self.last_look = Some(Instant::now());
        }
        self.was_busy
    }
}

/// Whether jumps take up over a quarter of a look. `read_clock` starts from zero.
fn loses_its_core(mut read_clock: impl FnMut() -> Duration) -> bool {
    let mut now = Duration::ZERO;
    // The smallest step that is seen is taken as the clock's resolution.
    let mut tick = Duration::MAX;
    let mut jumps = Vec::new();
    while now < LOOK {
        let step = read_clock().saturating_sub(now);
        now += step;
        if !step.is_zero() {
            tick = tick.min(step);
        }
        if step >= SHORTEST_JUMP {
            jumps.push(step);
        }
    }
    // A browser's clock moves in coarse ticks, and one of those is no jump.
    let lost: Duration = jumps.into_iter().filter(|&jump| jump > 2 * tick).sum();
    lost > now / 4
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The clock moves by these many microseconds, again and again.
    fn is_busy(steps: &[u64]) -> bool {
        let mut steps = steps.iter().cycle();
        let mut now = Duration::ZERO;
        loses_its_core(|| {
            now += Duration::from_micros(*steps.next().unwrap());
            now
        })
    }

    #[test]
    fn only_long_and_frequent_jumps_are_a_disturbance() {
        let turn = [10; 300];
        assert!(is_busy(&[&turn[..], &[9_000]].concat()));
        assert!(!is_busy(&turn));
        assert!(!is_busy(&[&turn.repeat(10)[..], &[2_000]].concat()));
        assert!(!is_busy(&[0, 0, 0, 16_000]));
        assert!(is_busy(&[0, 1_000, 0, 1_000, 0, 9_000]));
    }
}
