//! How much CPU time and memory a process may use.

use std::fmt;
use std::time::Duration;

use thiserror::Error;

/// Each counts a process together with all that it starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    pub(crate) cpu_seconds: Option<f64>,
    pub(crate) memory_mib: Option<u32>,
}

/// Limits were asked for where nothing is measured.
#[derive(Clone, Copy, Debug, Error)]
#[error("`--cpu-limit` and `--memory-limit` work only on Linux; use `--timeout`")]
pub(crate) struct LimitsUnsupported;

/// The limit that a process went over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exceeded {
    Memory { mib: u32 },
    Cpu { seconds: f64 },
}

impl Limits {
    /// If both are exceeded, it is the memory limit.
    pub(crate) fn exceeded(self, cpu: Duration, peak_kib: u64) -> Option<Exceeded> {
        if let Some(mib) = self.memory_mib
            && peak_kib > u64::from(mib) * 1024
        {
            return Some(Exceeded::Memory { mib });
        }
        if let Some(seconds) = self.cpu_seconds
            && cpu.as_secs_f64() > seconds
        {
            return Some(Exceeded::Cpu { seconds });
        }
        None
    }

    pub(super) fn is_unlimited(self) -> bool {
        self.cpu_seconds.is_none() && self.memory_mib.is_none()
    }
}

/// A time-out that may be the fault of a busy machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Starvation {
    cpu: Duration,
}

impl Starvation {
    /// Within `timeout`, the process ran for `cpu` and waited for a core for `starved`.
    pub(crate) fn detect(cpu: Duration, starved: Duration, timeout: Duration) -> Option<Self> {
        let quarter = timeout / 4;
        if starved > quarter && cpu < 3 * quarter {
            return Some(Self { cpu });
        }
        None
    }
}

impl fmt::Display for Starvation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "it was starved of CPU, and got only {:.2} s of it on a busy machine, so use fewer \
             `--jobs`, or `--cpu-limit` with a longer `--timeout`",
            self.cpu.as_secs_f64()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_may_be_reached_but_not_passed() {
        let limits = Limits { cpu_seconds: Some(2.0), memory_mib: Some(3) };
        let exceeded = |millis, kib| limits.exceeded(Duration::from_millis(millis), kib);
        assert_eq!(exceeded(2000, 3072), None);
        assert_eq!(exceeded(2001, 3072), Some(Exceeded::Cpu { seconds: 2.0 }));
        assert_eq!(exceeded(2000, 3073), Some(Exceeded::Memory { mib: 3 }));
        assert_eq!(exceeded(2001, 3073), Some(Exceeded::Memory { mib: 3 }));
    }

    #[test]
    fn a_process_is_starved_if_it_waited_over_a_quarter_of_its_time_and_ran_under_three() {
        let detect = |cpu, starved| {
            let [cpu, starved] = [cpu, starved].map(Duration::from_millis);
            Starvation::detect(cpu, starved, Duration::from_secs(8))
        };
        assert!(detect(5999, 2001).is_some());
        assert_eq!(detect(6000, 2001), None);
        assert_eq!(detect(5999, 2000), None);
        assert_eq!(detect(0, 0), None);
        let message = detect(1500, 6500).unwrap().to_string();
        assert!(message.contains("1.50 s"), "{message}");
    }
}
