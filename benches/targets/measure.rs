//! Timing things side by side, and printing the result.

use std::borrow::BorrowMut;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub enum Target {
    /// At most this many times the other's time.
    AtMost(f64),
    /// At least this many times faster than the other.
    Faster(f64),
    /// The ratio is only for information.
    None,
}

/// Runs `command`, which must succeed.
pub fn run(mut command: impl BorrowMut<Command>) {
    let command = command.borrow_mut();
    let output = command.stdout(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Each job's median time. They take turns, after a round to warm up, so that noise hits all alike.
pub fn medians<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [Duration; N] {
    let time = |job: &dyn Fn()| {
        let started = Instant::now();
        job();
        started.elapsed()
    };
    let times: Vec<_> = (0..=rounds).map(|_| jobs.map(time)).collect();
    std::array::from_fn(|job| {
        let mut times: Vec<_> = times[1..].iter().map(|round| round[job]).collect();
        times.sort();
        times[rounds / 2]
    })
}

/// The most memory that `command` held, where Linux's `/proc` can tell.
pub fn peak_mebibytes(mut command: Command) -> Option<u64> {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let high_water = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok()
        });
        peak = peak.max(high_water);
        std::thread::sleep(Duration::from_millis(2));
    }
    peak.map(|kibibytes| kibibytes / 1024)
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}

pub fn row(work: &str, ours: Duration, beside: &str, theirs: Duration, target: Target) {
    let ratio = ours.as_secs_f64() / theirs.as_secs_f64();
    let (found, target, is_met) = match target {
        Target::None => (format!("{ratio:.2}× the time"), String::new(), None),
        Target::AtMost(most) => {
            (format!("{ratio:.2}× the time"), format!("at most {most}×"), Some(ratio <= most))
        }
        Target::Faster(least) => (
            format!("{:.2}× faster", ratio.recip()),
            format!("at least {least}×"),
            Some(ratio.recip() >= least),
        ),
    };
    println!(
        "| {work} | {ours:.1?} | {beside} | {theirs:.1?} | {found} | {target} | {} |",
        is_met.map_or("", verdict)
    );
}
