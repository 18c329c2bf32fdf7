//! How a program was judged.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::puzzle::Scope;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ProgramOptions {
    pub(crate) protocol: RequestFormat,
    pub(crate) keep_alive: bool,
    /// In seconds, by the wall clock.
    pub(crate) timeout: f64,
    pub(crate) extended: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) variants: bool,
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cpu_limit: Option<f64>,
    /// In MiB.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) memory_limit: Option<u32>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) sandbox: bool,
}

impl ProgramOptions {
    pub(crate) fn scope(self) -> Scope {
        Scope { extended: self.extended, variants: self.variants }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RequestFormat {
    Json,
    Text,
}
