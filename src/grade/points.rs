//! Points out of 100.

use std::str::FromStr;

use crate::suite::SuiteCase;

/// What the cases of one tag are worth together.
#[derive(Clone, Debug)]
pub(crate) struct Weight {
    pub(super) tag: String,
    points: f64,
}

impl std::fmt::Display for Weight {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}", self.tag, self.points)
    }
}

impl FromStr for Weight {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text
            .rsplit_once('=')
            .and_then(|(tag, points)| Some((tag.trim(), points.trim().parse::<f64>().ok()?)));
        match parts {
            Some((tag, points)) if !tag.is_empty() && points > 0.0 && points < 1e9 => {
                Ok(Self { tag: tag.to_owned(), points })
            }
            _ => Err("write it as TAG=N with N above 0, such as rules=40"),
        }
    }
}

/// Each weight is earned by the share of its cases that are passed. With none, all cases count alike.
pub(super) fn points(cases: &[SuiteCase<'_>], is_passed: &[bool], weights: &[Weight]) -> f64 {
    let share = |tag: Option<&str>| {
        let own =
            (0..cases.len()).filter(|&index| tag.is_none_or(|tag| cases[index].entry.has_tag(tag)));
        let passed = own.clone().filter(|&index| is_passed.get(index) == Some(&true));
        passed.count() as f64 / own.count().max(1) as f64
    };
    let share = match weights {
        [] => share(None),
        _ => {
            weights.iter().map(|it| it.points * share(Some(&it.tag))).sum::<f64>()
                / weights.iter().map(|it| it.points).sum::<f64>()
        }
    };
    // One failure in thousands must not round to full marks.
    ((share * 1000.0).round() / 10.0).min(if share < 1.0 { 99.9 } else { 100.0 })
}
