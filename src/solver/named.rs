//! The solver that the settings name.

use std::path::PathBuf;

use super::{Program, ProgramError, Solver};
use crate::process::{Sandbox, SandboxError};
use crate::settings::{Conflict, Settings};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SolverError {
    #[error(transparent)]
    Conflict(#[from] Conflict),
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
    #[error(transparent)]
    Program(#[from] ProgramError),
}

/// `None` if they name none. A sandbox keeps `cases` and the reports from it.
pub(crate) fn named_in(
    settings: &Settings,
    cases: &[PathBuf],
) -> Result<Option<Box<dyn Solver>>, SolverError> {
    let Some(command) = &settings.solver else { return Ok(None) };
    let options = settings.program_options()?;
    let mut sandbox = None;
    if options.sandbox {
        let mut hidden = cases.to_vec();
        hidden.push(settings.report_dir.clone());
        sandbox = Some(Sandbox::new(&hidden, options.memory_limit)?);
    }
    Ok(Some(Box::new(Program::from_command(command, options, sandbox.as_ref())?)))
}
