use crate::messages::{record, snapshot_messages};
use std::path::{Path, PathBuf};

use super::*;
use crate::base::diagnostic::Diagnostic;

fn read(text: &str, profile: Option<&str>) -> Result<Settings, Diagnostic> {
    SettingsFile { path: Path::new("project/.config/holmgang.yaml"), profile }.parse(text)
}

fn give(settings: &mut Settings, key: Key, text: &str) {
    settings.set(key, &[text.into()], Origin::Flag).unwrap();
}

#[test]
fn each_key_finds_its_own_flag() {
    for flag in FLAGS {
        assert_eq!(flag.key.flag().id, flag.id);
    }
}

#[test]
fn each_layer_beats_the_one_before_and_is_remembered() {
    let text = "seed: 1\ntag: [a, b]\njobs: 3\nprofiles: {ci: {seed: 2, tag: c}}";
    let mut settings = read(text, Some("ci")).unwrap();
    assert_eq!((settings.seed, &settings.tag[..]), (2, &["c".to_owned()][..]));
    give(&mut settings, Key::seed, "3");
    assert_eq!(settings.seed, 3);
    assert_eq!(
        [Key::jobs, Key::tag, Key::seed, Key::shard].map(|key| settings.origin(key)),
        [Some(Origin::File), Some(Origin::Profile), Some(Origin::Flag), None]
    );
}

#[test]
fn of_two_rivals_the_later_layer_wins() {
    let mut settings = read("quiet: true\nmax-fail: 5", None).unwrap();
    assert_eq!((settings.verbosity(), settings.max_fail()), (Verbosity::Quiet, Some(5)));
    give(&mut settings, Key::verbose, "true");
    give(&mut settings, Key::fail_fast, "true");
    assert_eq!((settings.verbosity(), settings.max_fail()), (Verbosity::Verbose, Some(1)));

    let same_layer = read("max-fail: 5\nfail-fast: true", None).unwrap();
    assert_eq!(same_layer.max_fail(), Some(5));
}

#[test]
fn paths_in_the_file_start_beside_its_config_folder() {
    let settings = read("paths: [suite]\nbaseline: main/report.json", None).unwrap();
    assert_eq!(settings.paths(), [PathBuf::from("project/suite")]);
    assert_eq!(settings.baseline, Some("project/main/report.json".into()));
    assert_eq!(settings.report_dir, PathBuf::from("reports"));
}

#[test]
fn a_list_may_be_written_in_several_ways() {
    for points in ["[a=1, b=2]", "a=1,b=2", "{a: 1, b: 2}"] {
        let settings = read(&format!("points: {points}"), None).unwrap();
        assert_eq!(Key::points.flag().words(&settings), ["--points", "a=1", "--points", "b=2"]);
    }
    let settings = read("kind: wall, GRID\nfilter: 'a=1,b=2'\ntag: 2024", None).unwrap();
    let selection = settings.selection(&[]);
    assert_eq!(selection.kinds, ["wall", "grid"]);
    assert_eq!(selection.filters, ["a=1,b=2"]);
    assert_eq!(selection.tags, ["2024"]);
}

#[test]
fn a_mistake_is_named() {
    snapshot_messages!();
    for text in [
        "sead: 1",
        "seed: 1\nseed: 2",
        "seed: [1]",
        "timeout: 0",
        "watch: maybe",
        "profiles: {unused: {jobs: 0}}",
        "profiles: {a: {profiles: {b: {}}}}",
        "languages: {lua: {extensions: [lua]}}",
        "profiles: {ci: {seed: 1}, ci: {}}",
        "languages: {a: {extensions: a, run: a}, a: {}}",
        "points: {a: 1, a: 2}",
        "min-cases:",
        "tag: ~",
        "filter: ''",
        "filter: [a, '']",
        "profiles:",
        "profiles:\n  ci:",
        "languages:",
        "languages: {a: {extensions: a, run: a, build: }}",
        "- seed",
        "seed: 1\n---\nseed: 2",
    ] {
        record(format!("{text:?}\n    {}", read(text, None).unwrap_err()));
    }
}

#[test]
fn the_time_out_leaves_room_for_the_cpu_limit() {
    for (text, timeout) in [
        ("", 10.0),
        ("cpu-limit: 2", 10.0),
        ("cpu-limit: 5", 20.0),
        ("{cpu-limit: 5, timeout: 1}", 1.0),
    ] {
        assert_eq!(read(text, None).unwrap().program_options().unwrap().timeout, timeout, "{text}");
    }
}

#[test]
fn only_a_flag_is_refused_for_lack_of_what_it_needs() {
    let mut settings = read("keep-alive: true\nallow-known: true", None).unwrap();
    assert!(settings.check_solver_flags().is_ok() && settings.check_baseline().is_ok());
    give(&mut settings, Key::cpu_limit, "1");
    give(&mut settings, Key::allow_known, "true");
    let error = settings.check_solver_flags().unwrap_err();
    assert_eq!(error.to_string(), "`--cpu-limit` needs `--solver` or `--function`");
    assert!(matches!(settings.check_baseline(), Err(Conflict::NeedsBaseline)));
}

#[test]
fn the_flags_to_repeat_are_those_that_change_the_result() {
    let text = "jobs: 2\nshard: 1/2\nstrict: false\nkeep-alive: yes\ncpu-limit: 0.5";
    let mut settings = read(text, None).unwrap();
    give(&mut settings, Key::solver, "python3 mine.py");
    assert_eq!(
        settings.flags_to_repeat(CommandName::Fuzz),
        "--solver 'python3 mine.py' --seed 0 --keep-alive --cpu-limit 0.5"
    );
}

#[test]
fn an_empty_list_or_mapping_is_not_blank() {
    let text = "tag: a\nlanguages: {}\npoints: {}\nprofiles: {all: {tag: []}, same: {}}";
    assert!(read(text, Some("all")).unwrap().tag.is_empty());
    assert_eq!(read(text, Some("same")).unwrap().tag, ["a"]);
}

#[test]
fn turning_a_switch_off_leaves_its_rival_alone() {
    let text = "max-fail: 5\nquiet: true\nprofiles: {ci: {fail-fast: false, verbose: false}}";
    let mut settings = read(text, Some("ci")).unwrap();
    assert_eq!((settings.verbosity(), settings.max_fail()), (Verbosity::Quiet, Some(5)));
    settings.undo(Key::fail_fast);
    settings.undo(Key::verbose);
    assert_eq!((settings.verbosity(), settings.max_fail()), (Verbosity::Quiet, Some(5)));
}

#[test]
fn what_was_undone_needs_no_solver_and_is_repeated() {
    let text = "keep-alive: true\ncpu-limit: 1\nstrict: true\nprofiles: {lax: {strict: false}}";
    let mut settings = read(text, Some("lax")).unwrap();
    settings.undo(Key::keep_alive);
    settings.undo(Key::cpu_limit);
    assert!(settings.check_solver_flags().is_ok());
    assert_eq!(
        settings.flags_to_repeat(CommandName::Fuzz),
        "--seed 0 --no-strict --no-keep-alive --no-cpu-limit"
    );
}

#[test]
fn an_odd_space_anywhere_changes_nothing_or_is_named_at_its_place() {
    let text = "--- # a\nseed: 7 # b\nkind: [wall, grid]\nfilter: \n  - one \npaths: [a, b]\n\
                report-dir: out # c\nprofiles:\n  other:\n    quiet: true\n    seed: 1\n  # d\n  \
                ci: {min-cases: 1, tag: [c, 'd']}\n";
    let meaning = |settings: Settings| format!("{settings:?}");
    let original = meaning(read(text, Some("ci")).unwrap());
    for (at, _) in text.match_indices(' ') {
        match read(&[&text[..at], "\u{a0}", &text[at + 1..]].concat(), Some("ci")) {
            Ok(settings) => assert_eq!(meaning(settings), original, "{}", &text[..at]),
            Err(error) => {
                assert!(error.cause.contains("U+00A0"), "{}: {error}", &text[..at]);
                assert_eq!(error.span.unwrap().start(), at);
            }
        }
    }
}

#[test]
fn a_gate_is_looser_only_in_the_direction_that_lets_more_pass() {
    let looser = |old: &str, new: &str| -> Vec<_> {
        let [old, new] = [old, new].map(|text| read(text, None).unwrap());
        new.looser_than(&old).iter().map(|flag| flag.name()).collect()
    };
    for (strict, loose, name) in [
        ("min-cases: 6", "min-cases: 5", "min-cases"),
        ("min-cases: 1", "", "min-cases"),
        ("min-score: 90", "min-score: 89.5", "min-score"),
        ("", "min-score: 99", "min-score"),
        ("", "allow-known: true", "allow-known"),
        ("rerun-failed: false", "rerun-failed: true", "rerun-failed"),
        ("", "shard: 1/2", "shard"),
        ("allow-known: true", "{allow-known: true, baseline: a.json}", "baseline"),
        ("include-skipped: true", "", "include-skipped"),
        ("extended: true", "", "extended"),
        ("variants: true", "variants: false", "variants"),
        ("strict: true", "", "strict"),
        ("sandbox: true", "", "sandbox"),
        ("", "keep-alive: true", "keep-alive"),
        ("", "count: 4999", "count"),
        ("", "fuzz: 0", "fuzz"),
        ("", "timeout: 11", "timeout"),
        ("timeout: 1", "", "timeout"),
        ("cpu-limit: 60", "", "cpu-limit"),
        ("memory-limit: 64", "memory-limit: 65", "memory-limit"),
    ] {
        assert_eq!(looser(strict, loose), [name], "from {strict} to {loose}");
        assert!(looser(loose, strict).is_empty(), "from {loose} to {strict}");
        assert!(looser(loose, loose).is_empty(), "{loose}");
    }
    assert_eq!(looser("shard: 1/2", "shard: 1/3"), ["shard"]);
    assert!(looser("", "{baseline: a.json, seed: 1, jobs: 1, report: [junit]}").is_empty());
}
