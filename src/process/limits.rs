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
