//! The solver that the settings name.

use std::path::PathBuf;

use super::{Program, ProgramError, Solver};
use crate::process::{Sandbox, SandboxError, split_command};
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

/// Finds the mistakes that are in the flags themselves, without starting anything.
pub(crate) fn check_named_in(settings: &Settings) -> Result<(), SolverError> {
    if let Some(command) = &settings.solver {
        split_command(command).map_err(ProgramError::from)?;
        settings.program_options()?;
    }
    Ok(())
}

/// The paths that may hold its code. They need not exist yet.
pub(crate) fn files_named_in(settings: &Settings) -> Vec<PathBuf> {
    let Some(command) = &settings.solver else { return Vec::new() };
    split_command(command).unwrap_or_default().into_iter().map(PathBuf::from).collect()
}
