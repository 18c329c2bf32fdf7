//! How much CPU time and memory a process may use.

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

impl Limits {
    pub(super) fn is_unlimited(self) -> bool {
        self.cpu_seconds.is_none() && self.memory_mib.is_none()
    }
}
