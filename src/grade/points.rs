//! Points out of 100.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::suite::SuiteCase;

const MAX_WEIGHT: f64 = 1e9;

/// What the cases of one tag are worth together.
#[derive(Clone, Debug)]
pub(crate) struct Weight {
    pub(super) tag: String,
    points: f64,
}

#[derive(Clone, Copy, Debug, Error)]
#[error("write it as TAG=N with N above 0, such as rules=40")]
pub(crate) struct ParseWeightError;

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.tag, self.points)
    }
}

impl FromStr for Weight {
    type Err = ParseWeightError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (tag, points) = text.rsplit_once('=').ok_or(ParseWeightError)?;
        let tag = tag.trim();
        let points: f64 = points.trim().parse().map_err(|_| ParseWeightError)?;
        let is_in_range = points > 0.0 && points < MAX_WEIGHT;
        if tag.is_empty() || !is_in_range {
            return Err(ParseWeightError);
        }
        Ok(Self { tag: tag.to_owned(), points })
    }
}

/// Each weight is earned by the share of its cases that are passed. With none, all cases count alike.
///
/// `is_passed` may be shorter than `cases`. The rest were not asked, and earn nothing.
pub(super) fn points(cases: &[SuiteCase<'_>], is_passed: &[bool], weights: &[Weight]) -> f64 {
    if weights.is_empty() {
        return out_of_100(share_passed(cases, is_passed, None));
    }
    let mut earned = 0.0;
    let mut possible = 0.0;
    for weight in weights {
        earned += weight.points * share_passed(cases, is_passed, Some(&weight.tag));
        possible += weight.points;
    }
    out_of_100(earned / possible)
}

/// From 0 to 1, among the cases with `tag`, or among all of them.
fn share_passed(cases: &[SuiteCase<'_>], is_passed: &[bool], tag: Option<&str>) -> f64 {
    let mut total = 0_usize;
    let mut passed = 0_usize;
    for (index, case) in cases.iter().enumerate() {
        if let Some(tag) = tag
            && !case.entry.has_tag(tag)
        {
            continue;
        }
        total += 1;
        if is_passed.get(index) == Some(&true) {
            passed += 1;
        }
    }
    if total == 0 {
        return 0.0;
    }
    passed as f64 / total as f64
}

/// To one decimal place.
fn out_of_100(share: f64) -> f64 {
    if share >= 1.0 {
        return 100.0;
    }
    let rounded = (share * 1000.0).round() / 10.0;
    // One failure in thousands must not round to full marks.
    rounded.min(99.9)
}
