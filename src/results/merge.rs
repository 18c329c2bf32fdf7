//! Joining shards into the report of one whole run, or refusing to.

use rustc_hash::FxHashSet;

use super::{Header, Report, Status, Usage};
use crate::text::{grouped, joined};

/// Each report comes with the name to call it by. The error is a sentence.
pub(crate) fn merge(mut parts: Vec<(String, Report)>) -> Result<Report, String> {
    // A report of a whole run is the only shard of one.
    let position = |report: &Report| {
        report.header.shard.as_ref().map_or((1, 1), |shard| (shard.index, shard.count))
    };
    parts.sort_by_key(|(_, report)| position(report));
    let Some((first_name, first)) = parts.first() else {
        return Err("there is no report to merge".to_owned());
    };
    let (_, count) = position(first);

    for (name, report) in &parts {
        if let Some(what) = difference(&first.header, &report.header) {
            return Err(format!("{first_name} and {name} are not shards of one run: {what}"));
        }
        if !(1..=count).contains(&position(report).0) {
            return Err(format!("{name} says that it is shard {}/{count}", position(report).0));
        }
    }
    if let Some([(a, report), (b, _)]) =
        parts.windows(2).find(|pair| position(&pair[0].1) == position(&pair[1].1))
    {
        return Err(format!(
            "shard {}/{count} is repeated: it is in both {a} and {b}",
            position(report).0
        ));
    }
    let is_missing =
        |index: &u32| parts.binary_search_by_key(index, |(_, report)| position(report).0).is_err();
    let missing: Vec<_> =
        (1..=count).filter(is_missing).take(10).map(|index| format!("{index}/{count}")).collect();
    if !missing.is_empty() {
        let are = if missing.len() == 1 { "is" } else { "are" };
        let given = parts.len();
        return Err(format!(
            "only {given} of {count} shards were given: {} {are} missing",
            joined(missing, ", ")
        ));
    }

    let expected_total = first.header.shard.as_ref().map(|shard| shard.total);
    let mut header = Header { shard: None, seconds: 0.0, ..first.header.clone() };
    let mut versions: Vec<_> = parts.iter().map(|(_, part)| part.header.version.as_str()).collect();
    versions.sort_unstable();
    versions.dedup();
    if versions.len() > 1 {
        header.warnings.push(format!(
            "the shards are from different versions of holmgang: {}",
            versions.join(" and ")
        ));
    }
    let mut cases = Vec::new();
    for (_, Report { header: part, files, .. }) in parts {
        header.seconds += part.seconds;
        header.usage = Usage::worst(header.usage, part.usage);
        header.min_cases = header.min_cases.max(part.min_cases);
        header.interrupted = header.interrupted.or(part.interrupted);
        header.problems.extend(part.problems);
        header.warnings.extend(part.warnings);
        cases.extend(files.into_iter().flatten());
    }
    if count > 1 {
        // A shard's comparison is of that shard alone.
        header.comparison = None;
        cases.iter_mut().for_each(|case| case.change = None);
    }
    drop_repeats(&mut header.problems);
    drop_repeats(&mut header.warnings);
    // `--rerun-failed` prints a green report of no case when nothing had failed.
    if header.problems.is_empty() && cases.iter().all(|case| case.status == Status::Skip) {
        header.problems.push("no case was evaluated".to_owned());
    }
    let mut files = Report::by_file(cases);
    for cases in &mut files {
        // What couldn't be read is in every shard.
        cases.dedup_by(|a, b| a.index == b.index && a.setup.is_none() && b.setup.is_none());
    }
    let report = Report::new(header, files);
    match expected_total.filter(|&total| total != report.summary.total) {
        Some(total) => Err(format!(
            "the shards hold {} cases, but their run had {}",
            grouped(report.summary.total),
            grouped(total)
        )),
        None => Ok(report),
    }
}

fn difference(a: &Header, b: &Header) -> Option<String> {
    let [count, other_count] = [a, b].map(|header| header.shard.as_ref().map(|shard| shard.count));
    let [digest, other_digest] =
        [a, b].map(|header| header.shard.as_ref().map(|shard| &shard.digest));
    if count != other_count {
        Some("they were split into different numbers of shards".to_owned())
    } else if a.seed != b.seed {
        Some(format!("their seeds differ ({} and {})", a.seed, b.seed))
    } else if (&a.solver, a.solver_options) != (&b.solver, b.solver_options) {
        Some("their solver or its options differ".to_owned())
    } else {
        (digest != other_digest)
            .then(|| "their selection differs, in its paths, filters or cases".to_owned())
    }
}

fn drop_repeats(texts: &mut Vec<String>) {
    let mut seen = FxHashSet::default();
    texts.retain(|text| seen.insert(text.clone()));
}
