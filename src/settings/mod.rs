//! Everything that flags and the settings file can choose, resolved into one value.

mod file;
mod values;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) use file::{SettingsFile, find_settings_file};
use serde::Deserialize;
pub(crate) use values::{Choice, Colour, Count, Jobs, Output, Percent, ReportChoice, Seconds};
use values::{List, Parsed, Refused};

use crate::grade::{Language, Weight};
use crate::puzzle::{Kind, Scope};
use crate::report::Format;
use crate::results::{ProgramOptions, RequestFormat};
use crate::suite::{Selection, Shard, shown_path};

pub(crate) const DEFAULT_PATH: &str = "cases";
pub(crate) const DEFAULT_REPORT_DIR: &str = "reports";
pub(crate) const DEFAULT_TIMEOUT: f64 = 10.0;

/// The wall clock must leave room for a CPU limit, even on a busy machine.
const TIMEOUT_PER_CPU_SECOND: f64 = 4.0;

/// Declares each setting once: as a field of [`Settings`], and as a key of the file.
macro_rules! settings {
    (
        values { $($value:ident: $value_type:ty = $default:expr,)* }
        optional { $($optional:ident: $optional_type:ty,)* }
        lists { $($list:ident: $item_type:ty = $items:expr,)* }
    ) => {
        /// The defaults, then the file's top level, then its profile, then the flags.
        pub(crate) struct Settings {
            $(pub(crate) $value: $value_type,)*
            $(pub(crate) $optional: Option<$optional_type>,)*
            $(pub(crate) $list: Vec<$item_type>,)*
            pub(crate) languages: BTreeMap<String, Language>,
            /// Only a flag can give this, so that no file can start a program.
            pub(crate) solver: Option<String>,
            /// The settings file that was used.
            pub(crate) file: Option<PathBuf>,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self {
                    $($value: $default,)*
                    $($optional: None,)*
                    $($list: $items.into(),)*
                    languages: BTreeMap::new(),
                    solver: None,
                    file: None,
                }
            }
        }

        /// The top level of the file, or one profile.
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "settings, such as `seed: 7`")]
        struct Layer {
            $($value: Option<Parsed<$value_type>>,)*
            $($optional: Option<Parsed<$optional_type>>,)*
            $($list: Option<List<$item_type>>,)*
            languages: Option<BTreeMap<String, file::LanguageKeys>>,
            profiles: Option<BTreeMap<String, Option<Layer>>>,
            #[serde(rename = "solver", alias = "no-sandbox")]
            _refused: Option<Refused>,
        }

        impl Settings {
            fn take_values(&mut self, layer: &mut Layer) {
                $(if let Some(Parsed(value)) = layer.$value.take() { self.$value = value; })*
                $(if let Some(Parsed(value)) = layer.$optional.take() { self.$optional = Some(value); })*
                $(if let Some(List(items)) = layer.$list.take() { self.$list = items; })*
            }
        }
    };
}

settings! {
    values {
        seed: u64 = 0,
        color: Colour = Colour::Auto,
        format: Output = Output::Human,
        verbose: bool = false,
        quiet: bool = false,
        explain: bool = false,
        fail_fast: bool = false,
        watch: bool = false,
        rerun_failed: bool = false,
        all_tags: bool = false,
        report_dir: PathBuf = DEFAULT_REPORT_DIR.into(),
        allow_known: bool = false,
        protocol: RequestFormat = RequestFormat::Json,
        keep_alive: bool = false,
        extended: bool = false,
        variants: bool = false,
        strict: bool = false,
        overwrite: bool = false,
        dry_run: bool = false,
        all_rounds: bool = false,
        min_score: Percent = Percent(100.0),
        fuzz: u32 = 500,
    }
    optional {
        jobs: Jobs,
        max_fail: Count,
        shard: Shard,
        baseline: PathBuf,
        min_cases: u64,
        timeout: Seconds,
        cpu_limit: Seconds,
        memory_limit: Count,
        sandbox: values::OnlyTrue,
        count: Count,
    }
    lists {
        paths: PathBuf = [],
        cases: PathBuf = [],
        kind: Kind = [],
        tag: String = [],
        exclude_tag: String = [],
        filter: String = [],
        report: ReportChoice = [Format::Json, Format::Junit, Format::Html].map(|format| ReportChoice(Some(format))),
        points: Weight = [],
    }
}

impl Settings {
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() { vec![DEFAULT_PATH.into()] } else { self.paths.clone() }
    }

    pub(crate) fn selection(&self, paths: &[PathBuf]) -> Selection {
        Selection {
            paths: paths.iter().map(|path| shown_path(path)).collect(),
            kinds: self.kind.iter().map(|kind| kind.name().to_owned()).collect(),
            tags: self.tag.clone(),
            exclude_tags: self.exclude_tag.clone(),
            filters: self.filter.clone(),
            rerun_failed: false,
            all_tags: self.all_tags,
        }
    }

    pub(crate) fn scope(&self) -> Scope {
        Scope { extended: self.extended, variants: self.variants }
    }

    pub(crate) fn max_fail(&self) -> Option<u64> {
        self.max_fail.map(|count| count.0).or(self.fail_fast.then_some(1))
    }

    pub(crate) fn require_sandbox(&mut self) {
        self.sandbox = Some(values::OnlyTrue);
    }

    pub(crate) fn formats(&self) -> Result<Vec<Format>, String> {
        let formats: Vec<_> = Format::ALL
            .into_iter()
            .filter(|&it| self.report.contains(&ReportChoice(Some(it))))
            .collect();
        if !formats.is_empty() && self.report.contains(&ReportChoice(None)) {
            return Err(
                "`--report none` can't go with other reports; give one or the other".to_owned()
            );
        }
        Ok(formats)
    }

    pub(crate) fn program_options(&self) -> Result<ProgramOptions, String> {
        let Self { protocol, keep_alive, extended, variants, .. } = *self;
        if protocol == RequestFormat::Text && (extended || variants) {
            let flag = if extended { "--extended" } else { "--variants" };
            return Err(format!(
                "`{flag}` needs `--protocol json`, as the text protocol can't spell every setup"
            ));
        }
        let cpu_limit = self.cpu_limit.map(|seconds| seconds.0);
        let timeout = self
            .timeout
            .map_or(DEFAULT_TIMEOUT.max(TIMEOUT_PER_CPU_SECOND * cpu_limit.unwrap_or(0.0)), |it| {
                it.0
            });
        let memory_limit = self.memory_limit.map(|mib| mib.0.try_into().unwrap_or(u32::MAX));
        Ok(ProgramOptions {
            protocol,
            keep_alive,
            timeout,
            extended,
            variants,
            cpu_limit,
            memory_limit,
            sandbox: self.sandbox.is_some(),
        })
    }
}
