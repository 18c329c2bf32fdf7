//! Ending what a program started and then cut loose from its process group.
//!
//! Only Linux lets a process adopt such orphans. Elsewhere this does nothing.

/// While this lives, orphaned descendants become children of this process. Dropping it ends them.
pub(crate) struct Orphans {
    /// Children that the shell left to this process, such as the other end of `> >(tee log)`.
    #[cfg(target_os = "linux")]
    inherited: Vec<rustix::process::Pid>,
}

#[cfg(not(target_os = "linux"))]
impl Orphans {
    pub(crate) fn adopt() -> Self {
        Self {}
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use rustix::process::{self, Pid, Signal, WaitOptions};

    use super::Orphans;

    /// Ending a child orphans its own children, so it takes a round for each generation.
    const MAX_GENERATIONS: usize = 1000;

    impl Orphans {
        pub(crate) fn adopt() -> Self {
            // If this is refused, process groups still end all but those that left on purpose.
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self { inherited: children() }
        }
    }

    impl Drop for Orphans {
        fn drop(&mut self) {
            for _ in 0..MAX_GENERATIONS {
                let mut orphans = children();
                orphans.retain(|&child| {
                    !self.inherited.contains(&child)
                        && process::kill_process(child, Signal::KILL).is_ok()
                });
                if orphans.is_empty() {
                    return;
                }
                for orphan in orphans {
                    let _ = process::waitpid(Some(orphan), WaitOptions::empty());
                }
            }
        }
    }

    fn children() -> Vec<Pid> {
        let own = process::getpid().as_raw_nonzero().to_string();
        let child = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // The line is "PID (NAME) STATE PARENT …", and the name may hold any bytes.
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            (stat.rsplit_once(')')?.1.split_whitespace().nth(1)? == own).then_some(pid)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}
