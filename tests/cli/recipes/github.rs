//! The workflows for GitHub Actions.

use serde_json::{Value, json};

use super::*;

/// Answers from the files in `service`, through the recipe's own `--jq`. A call that holds
/// `$REFUSED` fails, as does one that asks for another workflow, branch or event.
const GH: &str = r#"
call="$*"
case "$call" in *"$REFUSED"*) echo "gh: $REFUSAL" >&2; exit 1 ;; esac
for last; do :; done
case "$call" in
  "api repos/o/r/actions/runs/99 "*) echo '{"workflow_id": 7}' | jq -r "$last" ;;
  "run list --workflow 7 --branch trunk --event push "*) jq -r "$last" service/runs.json ;;
  "api repos/o/r/actions/runs/"*"/artifacts?name=reports "*)
    jq -r "$last" "service/artifacts-$(echo "$2" | cut -d/ -f6).json" ;;
  "run download $3 --name reports --dir "*)
    echo "$3" > service/downloaded
    mkdir "$last" && cp service/report.json "$last" ;;
  *) echo "unexpected: gh $call" >&2; exit 64 ;;
esac
"#;

const RECIPES: [&str; 2] = ["github.yml", "github-sharded.yml"];

#[derive(Clone, Copy)]
enum Artifact {
    Kept,
    Expired,
    Absent,
}

pub(super) fn script<'j>(job: &'j Value, name: &str) -> &'j str {
    let steps = job["steps"].as_array().unwrap();
    steps.iter().find(|step| step["name"] == name).unwrap()["run"].as_str().unwrap()
}

/// `runs` has each earlier run's id, conclusion and artifact, newest first.
fn project_after(runs: &[(u32, &str, Artifact)]) -> Project {
    let project = project_with_a_fix();
    stub(&project, "gh", GH);
    let mut listed = Vec::new();
    for (id, conclusion, artifact) in runs {
        listed.push(json!({"databaseId": id, "conclusion": conclusion}));
        let artifacts = match artifact {
            Artifact::Kept => json!([{"id": 1, "expired": false}]),
            Artifact::Expired => json!([{"id": 1, "expired": true}]),
            Artifact::Absent => json!([]),
        };
        let answer = json!({"artifacts": artifacts});
        project.write(&format!("service/artifacts-{id}.json"), answer.to_string());
    }
    project.write("service/runs.json", json!(listed).to_string());
    project
}

/// Runs the steps that lead to a report, and returns what the fetch did.
fn run_workflow(project: &Project, file: &str, variables: &str) -> Ran {
    let jobs = &recipe(file)["jobs"];
    let (job, last_step) = if file == "github.yml" {
        (&jobs["cases"], "Run the cases")
    } else {
        let shards = jobs["shard"]["strategy"]["matrix"]["shard"].as_array().unwrap();
        for shard in shards {
            let variables = format!("SHARD={shard} SHARDS={}", shards.len());
            run_script(project, &variables, script(&jobs["shard"], "Run a shard")).exited(0);
        }
        (&jobs["merge"], "Merge the shards")
    };
    let variables =
        format!("GITHUB_REPOSITORY=o/r GITHUB_RUN_ID=99 BRANCH=trunk REFUSED=nothing {variables}");
    let fetched = run_script(project, &variables, script(job, "Fetch the baseline"));
    if fetched.code == Some(0) {
        run_script(project, &variables, script(job, last_step)).exited(0);
    }
    fetched
}

#[test]
#[ignore = "needs jq"]
fn a_first_run_and_one_after_expiry_say_so_and_go_on() {
    for file in RECIPES {
        for runs in [&[][..], &[(1, "success", Artifact::Expired)]] {
            let project = project_after(runs);
            run_workflow(&project, file, "").exited(0).stdout_has(NO_BASELINE);
            assert_ran_without_baseline(&project);
        }
    }
}

#[test]
#[ignore = "needs jq"]
fn the_baseline_is_the_latest_run_that_finished_and_has_its_reports() {
    for file in RECIPES {
        for conclusion in ["success", "failure"] {
            let project = project_after(&[
                (7, "cancelled", Artifact::Kept),
                (6, "skipped", Artifact::Kept),
                (5, "timed_out", Artifact::Kept),
                (4, "failure", Artifact::Absent),
                (3, "success", Artifact::Expired),
                (2, conclusion, Artifact::Kept),
                (1, "success", Artifact::Kept),
            ]);
            run_workflow(&project, file, "").exited(0).output_lacks(NO_BASELINE);
            assert_eq!(project.read("service/downloaded"), "2\n");
            assert_compared(&project);
        }
    }
}

#[test]
#[ignore = "needs jq"]
fn a_failure_of_any_call_of_gh_fails_the_step() {
    for file in RECIPES {
        for (call, refusal) in [
            ("runs/99", "HTTP 401"),
            ("run list", "HTTP 403"),
            ("artifacts?", "HTTP 502"),
            ("run download", "connection reset"),
        ] {
            let project = project_after(&[(1, "success", Artifact::Kept)]);
            run_workflow(&project, file, &format!("REFUSED='{call}' REFUSAL='{refusal}'"))
                .exited(1)
                .stderr_has(refusal)
                .output_lacks(NO_BASELINE);
        }
    }
}

#[test]
fn a_pull_request_can_accept_a_weakening_in_any_of_its_commits() {
    needs!("git");
    let variables = "GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.com \
        GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@example.com";
    for (file, job) in RECIPES.into_iter().zip(["cases", "merge"]) {
        let job = &recipe(file)["jobs"][job];
        assert_eq!(job["steps"][0]["with"]["fetch-depth"], 0);
        let project = Project::with(&[PASSING, FAILING].concat());
        let run =
            |script: &str| run_script(&project, variables, &format!("unset GIT_DIR; {script}"));
        run("git init -qb trunk; git add .; git commit -qm a; git checkout -qb topic").exited(0);
        project.write("cases/a.yaml", PASSING);
        let code =
            run("holmgang diff trunk... --format json").exited(1).json()["accept_code"].take();

        let review = format!(
            "git commit -q --allow-empty -m later; git checkout -q --detach trunk
            git merge -q --no-ff -m merge topic; {}",
            script(job, "Review the change to the cases")
        );
        run(&format!("git commit -qam less; {review}")).exited(1);
        let accept =
            format!("git commit -q --allow-empty -m 'Holmgang-Accept: {}'", code.as_str().unwrap());
        run(&format!("git checkout -q topic; {accept}; {review}")).exited(0);
    }
}
