//! The pipelines for GitLab.

use serde_json::Value;

use super::*;

/// Answers with `$STATUS` and `$BODY`. With 200, it has a report only from the job `$PASSED_JOB`.
const CURL: &str = r#"
printf '%s\n' "$@" > service/request
while [ $# -gt 1 ]; do
  case $1 in
    --output) output=$2 ;;
    --data-urlencode) query=$2 ;;
  esac
  shift
done
if [ "$1" != api/projects/5/jobs/artifacts/trunk/raw/reports/report.json ]; then
  echo "unexpected: curl $1" >&2; exit 64
elif [ "$STATUS" = 000 ]; then
  printf 000; echo "curl: (6) Could not resolve host" >&2; exit 6
elif [ "$STATUS" != 200 ]; then
  printf %s "$STATUS"; echo "$BODY" > "$output"
elif [ "$query" = "job=$PASSED_JOB" ]; then
  printf 200; cp service/report.json "$output"
else
  printf 404; echo '{"message":"404 Not found"}' > "$output"
fi
"#;

const VARIABLES: &str = "CI_API_V4_URL=api CI_PROJECT_ID=5 CI_DEFAULT_BRANCH=trunk \
    CI_CONFIG_PATH=.gitlab-ci.yml CI_PROJECT_VISIBILITY=private CI_JOB_TOKEN=of-the-job \
    BASELINE_TOKEN= CI_COMMIT_MESSAGE= CI_MERGE_REQUEST_TITLE= CI_MERGE_REQUEST_PROJECT_ID= \
    CI_MERGE_REQUEST_DIFF_BASE_SHA= CI_MERGE_REQUEST_TARGET_BRANCH_SHA= STATUS=200 PASSED_JOB= \
    GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1";

/// Each file, and the job in it that writes the whole report.
const RECIPES: [(&str, &str); 2] = [("gitlab.yml", "cases"), ("gitlab-sharded.yml", "merge")];

fn new_project() -> Project {
    let project = project_with_a_fix();
    stub(&project, "curl", CURL);
    stub(&project, "cargo", "");
    project
}

/// Commits the cases with `pipeline` as the CI file. Returns the variables of a merge request
/// that starts there, and comes from a fork.
fn start_merge_request(project: &Project, pipeline: &str) -> String {
    project.write(".gitlab-ci.yml", pipeline);
    let script = "unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
        git init -q; git remote add origin .; git add cases .gitlab-ci.yml
        git -c user.name=a -c user.email=a@example.com commit -qm a; git rev-parse HEAD";
    let base = run_script(project, VARIABLES, script).exited(0).stdout;
    let base = base.trim();
    format!("CI_PROJECT_ID=6 CI_MERGE_REQUEST_PROJECT_ID=5 CI_MERGE_REQUEST_DIFF_BASE_SHA={base}")
}

/// GitLab promises only to stop at an item whose last command fails, so this does no more.
fn run_job(project: &Project, pipeline: &Value, name: &str, variables: &str) -> Ran {
    let job = &pipeline[name];
    let template = match job["extends"].as_str() {
        Some(template) => &pipeline[template],
        None => job,
    };
    let mut script = "set +e; unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE\n".to_owned();
    for items in [&template["before_script"], &job["script"]] {
        for item in items.as_array().unwrap() {
            script += item.as_str().unwrap();
            script += "\ncode=$?; [ $code = 0 ] || exit $code\n";
        }
    }
    run_script(project, &format!("{VARIABLES} CI_JOB_NAME={name} {variables}"), &script)
}

/// Runs any shards, and then `job`.
fn run_pipeline(project: &Project, file: &str, job: &str, variables: &str) -> Ran {
    let pipeline = recipe(file);
    let shards = pipeline["shard"]["parallel"].as_u64().unwrap_or(0);
    for index in 1..=shards {
        let variables = format!("CI_NODE_INDEX={index} CI_NODE_TOTAL={shards}");
        run_job(project, &pipeline, "shard", &variables).exited(0);
    }
    run_job(project, &pipeline, job, variables)
}

#[test]
fn the_first_run_says_so_and_goes_on() {
    for (file, job) in RECIPES {
        let project = new_project();
        run_pipeline(&project, file, job, "").exited(0).stdout_has(NO_BASELINE);
        assert_ran_without_baseline(&project);
    }
}

#[test]
fn the_baseline_comes_from_the_job_that_keeps_the_whole_report() {
    for (file, job) in RECIPES {
        let project = new_project();
        run_pipeline(&project, file, job, &format!("PASSED_JOB={job}")).exited(0);
        assert_compared(&project);

        let job = &recipe(file)[job];
        assert_eq!(job["artifacts"]["paths"][0], "reports");
        assert_eq!(job["parallel"], Value::Null);
    }
}

#[test]
fn any_other_answer_fails_the_job() {
    for (file, job) in RECIPES {
        for (status, body) in [
            (401, r#"{"message":"401 Unauthorized"}"#),
            (403, r#"{"message":"403 Forbidden"}"#),
            (404, r#"{"message":"404 Project Not Found"}"#),
            (404, "<h1>404 Not Found</h1>"),
            (502, "Bad Gateway"),
        ] {
            run_pipeline(&new_project(), file, job, &format!("STATUS={status} BODY='{body}'"))
                .exited(1)
                .stdout_has(&format!("HTTP {status}: {body}"))
                .output_lacks(NO_BASELINE);
        }
        run_pipeline(&new_project(), file, job, "STATUS=000")
            .exited(1)
            .stderr_has("Could not resolve host")
            .output_lacks(NO_BASELINE);
    }
}

#[test]
fn a_commit_or_a_merge_request_can_ask_for_no_baseline() {
    for (file, job) in RECIPES {
        for variable in ["CI_COMMIT_MESSAGE", "CI_MERGE_REQUEST_TITLE"] {
            let project = new_project();
            let variables = format!("STATUS=502 {variable}='Mend it [no baseline]'");
            run_pipeline(&project, file, job, &variables).exited(0).stdout_has("as asked");
            assert_ran_without_baseline(&project);
        }
    }
}

#[test]
fn the_token_suits_the_project() {
    for (file, job) in RECIPES {
        for (variables, expected) in [
            ("", vec!["JOB-TOKEN: of-the-job"]),
            ("BASELINE_TOKEN=mine", vec!["Authorization: Bearer mine"]),
            ("CI_PROJECT_VISIBILITY=public", vec![]),
        ] {
            let project = new_project();
            run_pipeline(&project, file, job, variables).exited(0);
            let request = project.read("service/request");
            let headers: Vec<_> = request.lines().filter(|line| line.contains(": ")).collect();
            assert_eq!(headers, expected);
        }
    }
}

#[test]
fn only_the_merge_request_that_adds_the_job_may_find_no_baseline() {
    needs!("git");
    for (file, job) in RECIPES {
        let project = new_project();
        let adding = start_merge_request(&project, "lint: {script: [make]}\n");
        run_pipeline(&project, file, job, &adding).exited(0).stdout_has(NO_BASELINE);

        let project = new_project();
        let later = start_merge_request(&project, &text_of(file));
        for name in [job.to_owned(), format!("{job} 1/4")] {
            let variables = format!("{later} CI_JOB_NAME='{name}' PASSED_JOB=another");
            run_pipeline(&project, file, job, &variables)
                .exited(1)
                .stdout_has(&format!("no report from '{name}'"))
                .output_lacks(NO_BASELINE);
        }
    }
}

#[test]
fn a_merge_request_that_weakens_the_suite_fails() {
    needs!("git");
    for (file, job) in RECIPES {
        let project = new_project();
        project.write("cases/b.yaml", PASSING.replace("vikings: J", "vikings: JJ"));
        let variables = start_merge_request(&project, &text_of(file));
        let variables = format!("{variables} PASSED_JOB={job}");
        run_pipeline(&project, file, job, &variables).exited(0);

        fs::remove_file(project.path("cases/b.yaml")).unwrap();
        run_pipeline(&project, file, job, &variables).exited(1).stdout_has("Holmgang-Accept: ");

        let diff = project.run("diff HEAD --format json", 1).json();
        let accept = format!("Holmgang-Accept: {}", diff["accept_code"].as_str().unwrap());
        commit(&project, &accept);
        commit(&project, "later");
        run_pipeline(&project, file, job, &variables).exited(0).output_lacks("Holmgang-Accept: ");
        assert_eq!(recipe(file)[job]["variables"]["GIT_DEPTH"], "0");
    }
}

/// Commits the cases, and returns the commit's id.
fn commit(project: &Project, message: &str) -> String {
    let script = format!(
        "unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; git add cases
        git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m '{message}'
        git rev-parse HEAD"
    );
    run_script(project, VARIABLES, &script).exited(0).stdout.trim().to_owned()
}

#[test]
fn merged_results_are_not_blamed_for_what_the_target_branch_removed() {
    needs!("git");
    for (file, job) in RECIPES {
        let project = new_project();
        project.write("cases/b.yaml", PASSING.replace("vikings: J", "vikings: JJ"));
        let variables = start_merge_request(&project, &text_of(file));
        fs::remove_file(project.path("cases/b.yaml")).unwrap();
        let target = commit(&project, "an agreed removal");
        commit(&project, "the merge");
        let variables =
            format!("{variables} PASSED_JOB={job} CI_MERGE_REQUEST_TARGET_BRANCH_SHA={target}");
        run_pipeline(&project, file, job, &variables).exited(0);
    }
}
