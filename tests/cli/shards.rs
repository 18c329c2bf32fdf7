//! `--shard` and `merge`.

use crate::project::*;

fn sharded(project: &Project, count: u32, flags: &str) -> String {
    let run = |index| {
        project
            .command(&format!(
                "run --shard {index}/{count} --report json --report-dir {index} {flags}"
            ))
            .output()
            .unwrap();
        format!("{index}/report.json")
    };
    (1..=count).rev().map(run).collect::<Vec<_>>().join(" ")
}

#[test]
fn merged_shards_equal_one_run() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.run("gen hydra --count 40 --out cases/hydra.yaml", 0);
    project.write("cases/x.ymal", "");
    for (extra, code) in [
        (PASSING, 1),
        (
            "[oops, {wall: {vikings: J, saxons: E}}, oops, {name: x, wall: {vikings: B, saxons: W}, expect: draw}]",
            2,
        ),
    ] {
        project.write("cases/b.yaml", extra);
        project.run("run --seed 3 --report json,tap", code);
        let (whole, tap) = (project.report(), project.read("reports/report.tap"));
        project.run(
            &format!("merge {} --report json,tap,html", sharded(&project, 3, "--seed 3")),
            code,
        );
        let merged = project.report();
        assert_eq!(timeless_cases(&merged), timeless_cases(&whole));
        for field in ["summary", "seed", "selection", "shard", "problems", "warnings"] {
            assert_eq!(merged[field], whole[field]);
        }
        assert_eq!(project.read("reports/report.tap"), tap);
    }
}

#[test]
fn merge_draws_the_same_page_from_the_json_alone() {
    let project = Project::copying(&["cases/hydra", "cases/wall"]);
    project.write("cases/a.yaml", [FAILING, BROKEN].concat());
    project.run("run", 2);
    project.run("merge reports/report.json --report-dir again", 2);
    for file in ["index.html", "junit.xml", "report.json"] {
        assert!(
            project.read(&format!("reports/{file}")) == project.read(&format!("again/{file}")),
            "{file}"
        );
    }
}

#[test]
fn an_empty_shard_is_green_and_an_unreadable_entry_is_in_every_one() {
    let project = Project::with(PASSING);
    for index in 1..=3 {
        project.run(&format!("run --shard {index}/3"), 0);
    }
    project.write("cases/b.yaml", BROKEN);
    for index in 1..=3 {
        project.run(&format!("run --shard {index}/3"), 2);
    }
}

#[test]
fn shards_that_are_not_one_whole_run_are_never_green() {
    snapshot_messages!();
    let project = Project::with(&[PASSING, &PASSING.replace("good", "fine")].concat());
    let both = sharded(&project, 2, "");
    let refused = |arguments: &str| {
        project.run(&format!("merge {both}"), 0);
        project.run(&format!("merge {arguments}"), 2).record_notes();
        assert_eq!(project.report()["outcome"], "error");
    };
    refused("1/report.json");
    refused(&format!("{both} 1/report.json"));
    refused("1/report.json nowhere.json");
    refused("1/report.json cases/a.yaml");
    for flags in [
        "--shard 2/2 --seed 1",
        "--shard 2/2 --filter good",
        "--shard 2/2 --solver nothing-of-the-kind",
        "--shard 2/3",
        "",
    ] {
        project.command(&format!("run --report-dir other {flags}")).output().unwrap();
        refused("1/report.json other/report.json");
    }
    project.write(
        "cases/a.yaml",
        [PASSING, &PASSING.replace("good", "fine").replace("expect: vikings", "expect: draw")]
            .concat(),
    );
    project.command("run --report-dir other --shard 2/2").output().unwrap();
    refused("1/report.json other/report.json");

    let edited = |from: &str, to: &str| {
        project.write("edited.json", project.read("2/report.json").replacen(from, to, 1))
    };
    edited("\"format\":1", "\"format\":2");
    refused("1/report.json edited.json");
    edited("\"skip\":0", "\"skip\":1");
    refused("1/report.json edited.json");
    edited("\"index\":2", "\"index\":7");
    refused("1/report.json edited.json");
    edited("\"index\":2", "\"index\":1");
    project.write("copy.json", project.read("2/report.json"));
    refused("edited.json copy.json");
}

#[test]
fn a_file_with_no_selected_case_is_no_part_of_the_selection() {
    let project = Project::with(PASSING);
    let both = sharded(&project, 2, "--filter good");
    project.write("cases/b.yaml", FAILING);
    project.run("run --shard 2/2 --report json --report-dir 2 --filter good", 0);
    project.run(&format!("merge {both}"), 0);
}

#[test]
fn a_refused_merge_keeps_its_inputs() {
    let project = Project::with(PASSING);
    project.run("run --shard 1/2", 0);
    let shard = project.read("reports/report.json");
    project.run("merge reports/report.json", 2);
    assert_eq!(project.read("reports/report.json"), shard);
}

#[test]
fn a_shard_that_was_stopped_makes_the_merge_red() {
    let project = Project::with(&[FAILING, PASSING].concat());
    project.run("run -j 1 --fail-fast", 1);
    let report = project.read("reports/report.json");
    let only_cancelled = report
        .replace("\"status\":\"fail\"", "\"status\":\"pass\"")
        .replace("\"pass\":0,\"fail\":1", "\"pass\":1,\"fail\":0");
    project.write("stopped.json", only_cancelled);
    project.run("merge stopped.json", 2);
    assert_eq!(project.count("pass"), 1);
    assert_eq!(project.count("cancelled"), 1);
    project.write(
        "stopped.json",
        report.replace("\"problems\"", "\"interrupted\":\"SIGTERM\",\"problems\""),
    );
    project.run("merge stopped.json", 143);
}

#[test]
fn merging_a_report_of_nothing_is_not_green() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.run("run", 0);
    project.write("empty.json", project.run("run --rerun-failed --format json", 0).stdout);
    project.run("merge empty.json", 2).record_notes();
}

#[test]
fn merge_keeps_what_only_one_shard_had_to_say() {
    let project = Project::with(PASSING);
    let both = sharded(&project, 2, "");
    let second = project.read("2/report.json");
    let said = r#""problems":["it broke"],"warnings":["take care"]"#;
    project.write("2/report.json", second.replace(r#""problems":[],"warnings":[]"#, said));
    project.run(&format!("merge {both}"), 2).stderr_has("it broke").stderr_has("take care");
}

#[test]
fn merge_keeps_each_of_several_unreadable_entries() {
    let project = Project::with(&[PASSING, "- oops\n- oops\n"].concat());
    project.run(&format!("merge {}", sharded(&project, 2, "")), 2);
    assert_eq!(project.count("pass"), 1);
    assert_eq!(project.count("error"), 2);
}

#[test]
fn shards_of_different_versions_are_warned_of() {
    let project = Project::with(PASSING);
    for part in 1..=2 {
        project.run(&format!("run --shard {part}/2 --report-dir {part}"), 0);
    }
    let merge = "merge 1/report.json 2/report.json";
    project.run(merge, 0).has_no_stderr();
    project.write(
        "2/report.json",
        project.read("2/report.json").replace(env!("CARGO_PKG_VERSION"), "0.9.0"),
    );
    project.run(merge, 0).stderr_has(env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_shard_that_is_older_than_its_folders_last_run_is_refused() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    let both = sharded(&project, 2, "");
    project.write("cases/a.yaml", FAILING);
    project.command("run --shard 2/2 --report junit --report-dir 2").output().unwrap();
    project.run(&format!("merge {both}"), 2).record_notes();
    project.run("merge 2/report.json --report-dir 2", 2).record_notes();
}

#[test]
fn merging_part_of_the_suite_forgets_no_other_failure() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.run("run", 1);
    project.run("run --filter good --report-dir part", 0);
    project.run("merge part/report.json", 0);
    project.run("run --rerun-failed", 1);
}

#[test]
fn no_baseline_undoes_the_comparisons_of_the_shards() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.run("run --report-dir base", 1);
    let reports = sharded(&project, 2, "--baseline base/report.json --allow-known");
    project.run(&format!("merge {reports}"), 0);
    project.run(&format!("merge {reports} --no-baseline"), 1);
    assert!(project.report()["comparison"].is_null());
}

#[test]
fn merge_allows_known_failures_only_if_the_shards_did_or_a_flag_says_so() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.run("run --report-dir base", 1);
    let reports = sharded(&project, 2, "--baseline base/report.json --allow-known");
    project.run(&format!("merge {reports} --no-allow-known"), 1);

    project.write(".config/holmgang.yaml", "baseline: base/report.json\nallow-known: true");
    project.run(&format!("merge {reports}"), 0);
    let strict = sharded(&project, 2, "--no-allow-known");
    project.run(&format!("merge {strict}"), 1);
    project.run(&format!("merge {strict} --allow-known"), 0);
}

#[test]
fn a_missing_baseline_turns_the_merged_report_red_unless_that_is_the_input() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    let green = project.read("reports/report.json");
    project.run("merge reports/report.json --baseline missing.json", 2);
    assert_eq!(project.read("reports/report.json"), green);

    project.write("copy.json", green);
    project.run("merge copy.json --baseline missing.json", 2);
    assert_eq!(project.report()["outcome"], "error");
}

#[cfg(unix)]
#[test]
fn a_link_to_a_stale_report_is_refused() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.run("run --report-dir shard", 0);
    std::os::unix::fs::symlink("shard/report.json", project.path("link.json")).unwrap();
    project.run("merge link.json", 0);
    project.run("run --report junit --report-dir shard", 0);
    project.run("merge link.json", 2).record_notes();
}

#[test]
fn a_folder_stands_for_the_shards_in_it() {
    snapshot_messages!();
    let project = Project::with(&[PASSING, FAILING].concat());
    project.run("run --report-dir reports/base", 1);
    for index in 1..=2 {
        let run = format!("run --shard {index}/2 --report-dir reports/deep/{index}");
        project.command(&run).output().unwrap();
    }
    project.run("run --report-dir reports/.hidden", 1);
    // The second time, the folder also has the report of the first.
    for _ in 0..2 {
        project.run("merge reports --baseline reports/base/report.json", 1);
        assert_eq!(project.column("name"), "good, bad");
    }
    project.run("merge reports/base", 1);
    project.run("merge reports/deep/1", 2).record_notes();
    project.run("merge cases", 2).stderr_has("cases/report.json");
}

#[test]
fn a_merged_report_names_the_settings_that_left_cases_out_but_not_the_shard() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.write(".config/holmgang.yaml", "{shard: 1/1, filter: good}");
    project.run("run --report-dir part", 0);
    project.run("merge part", 0);
    assert_eq!(project.report()["not_selected_by"], serde_json::json!(["filter: [good]"]));
}
