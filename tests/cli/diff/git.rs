//! `diff` with a git revision as the old side.

use std::fs;

use crate::docs::examples_of;
use crate::project::*;

/// Keeps the tests apart from the settings of whoever runs them, and gives them their own `TMPDIR`.
const PREAMBLE: &str = "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 TMPDIR=$PWD/tmp \
    GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.com GIT_COMMITTER_NAME=a \
    GIT_COMMITTER_EMAIL=a@example.com GIT_CEILING_DIRECTORIES=$PWD; unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; cd repo";

const COMMIT: &str = "git add -A; git commit -qm a";

/// The folder `repo`, whose one commit has two cases.
struct Repository(Project);

impl Repository {
    fn new() -> Self {
        let repository = Self(Project::new());
        fs::create_dir(repository.0.path("tmp")).unwrap();
        repository.write("cases/a.yaml", &[PASSING, FAILING].concat());
        repository.shell(&format!("git init -qb main; {COMMIT}"), 0);
        repository
    }

    fn write(&self, path: &str, text: &str) {
        self.0.write(&format!("repo/{path}"), text);
    }

    /// No command may show the scratch folder, or leave it behind.
    #[track_caller]
    fn shell(&self, script: &str, code: i32) -> Ran {
        let ran = self.0.shell(&format!("{PREAMBLE}; {script}")).exited(code);
        assert_eq!(fs::read_dir(self.0.path("tmp")).unwrap().count(), 0);
        ran.output_lacks(".holmgang-")
    }
}

#[test]
fn a_revision_is_read_without_touching_the_repository() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.shell(&examples_of("diff"), 0);
    repository.write("cases/a.yaml", PASSING);
    repository.shell("git add -A; git config core.splitIndex true", 0);
    let snapshot = || repository.shell("find . -type f -exec cksum {} + | sort", 0).stdout;
    let before = snapshot();
    repository.shell("holmgang diff HEAD --format json", 1).has_change("removed", "cases/a.yaml:2");
    assert_eq!(snapshot(), before);

    repository
        .shell("cd cases; holmgang diff main . --format json", 1)
        .has_change("removed", "a.yaml:2");
    repository
        .shell("mkdir new; cd new; holmgang diff :/a ../cases", 1)
        .stdout_has(" ../cases/a.yaml:2");
    let linked = "git worktree add -q ../linked; cp cases/a.yaml ../linked/cases; cd ../linked";
    repository.shell(&format!("{linked}; holmgang diff main"), 1).record_output();
}

#[test]
fn a_revision_has_its_own_settings_links_and_errors() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.write(".config/holmgang.yaml", "paths: [cases, named.txt]");
    repository.write("named.txt", &PASSING.replace("good", "named"));
    repository.write("data/linked.txt", &PASSING.replace("good", "linked"));
    repository.shell(&format!("ln -s ../data/linked.txt cases/link.yaml; {COMMIT}"), 0);
    repository.shell("cd data; holmgang diff HEAD --format json", 0).has_no_change();
    repository.write(".config/holmgang.yaml", "paths: [named.txt]");
    repository.shell("holmgang diff HEAD", 1).record_output();

    repository.write("cases/a.yaml", BROKEN);
    repository
        .shell(&format!("{COMMIT}; holmgang diff HEAD cases"), 2)
        .stderr_has("cases/a.yaml:1");
    let absolute = format!("ln -s \"$PWD/cases\" absolute; {COMMIT}; holmgang diff HEAD absolute");
    repository.shell(&absolute, 2).record_notes();
}

#[test]
fn each_obstacle_gets_its_cause_and_fix() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.write("README", "");
    repository.shell(COMMIT, 0);
    let submodule = "git update-index --add --cacheinfo \"160000,$(git rev-parse HEAD),cases/sub\"";
    for script in [
        "holmgang diff mian",
        "holmgang diff ^main",
        "mkdir main; holmgang diff main",
        "holmgang diff main~0 ../tmp",
        "cd ../tmp; holmgang diff main",
        "own=$(command -v holmgang); PATH=/nowhere \"$own\" diff HEAD",
        "git clone -q --depth 1 \"file://$PWD\" ../shallow; cd ../shallow; holmgang diff HEAD~",
        &format!("mkdir cases/sub; {submodule}; {COMMIT}; holmgang diff HEAD"),
    ] {
        repository.shell(script, 2).record_notes();
    }
}

#[test]
fn a_signal_leaves_no_scratch_folder() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    // git runs this filter while it writes the copy.
    repository.write(".git/info/attributes", "*.yaml filter=interrupt");
    repository.shell("git config filter.interrupt.smudge 'kill -INT $HOLMGANG; sleep 1; cat'", 0);
    repository.shell("export HOLMGANG=$$; exec holmgang diff HEAD", 130).record_output();
}

#[test]
fn a_folder_that_the_revision_lacks_is_not_taken_for_a_new_suite() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.shell("git mv cases suite", 0);
    repository.write(".config/holmgang.yaml", "paths: [suite]");
    repository.write("suite/a.yaml", PASSING);
    repository.shell("cd suite; holmgang diff HEAD", 2).record_notes();
    repository.shell("holmgang diff HEAD --format json", 1).has_change("removed", "cases/a.yaml:2");
}

#[test]
fn a_revision_may_be_older_than_the_suite() {
    needs!("git");
    let repository = Repository::new();
    repository.write("below/README", "");
    repository.shell(&format!("git rm -qr cases; {COMMIT}"), 0);
    repository.write("below/cases/a.yaml", PASSING);
    repository
        .shell("holmgang diff HEAD below --format json", 0)
        .has_change("added", "below/cases/a.yaml:1");
    repository
        .shell("cd below; holmgang diff HEAD --format json", 0)
        .has_change("added", "cases/a.yaml:1");
}

#[test]
fn a_revision_that_git_cannot_copy_is_not_taken_for_an_empty_one() {
    needs!("git");
    let repository = Repository::new();
    repository.write("cases/a.yaml", PASSING);
    repository.write(".git/info/attributes", "*.yaml filter=broken");
    repository.shell("git config filter.broken.smudge false", 0);
    repository.shell("holmgang diff HEAD", 2).stderr_has("`git checkout-index`");
    repository.shell("git config filter.broken.required true", 0);
    repository.shell("holmgang diff HEAD", 2).stderr_has("`git checkout-index`");
}

#[test]
fn a_path_that_only_the_revisions_settings_have_is_deselected() {
    needs!("git");
    let repository = Repository::new();
    repository.write(".config/holmgang.yaml", "paths: [cases, more]");
    repository.write("more/b.yaml", "- {name: lost, wall: {vikings: M, saxons: K}}");
    repository.shell(COMMIT, 0);
    repository.write(".config/holmgang.yaml", "paths: [cases]");
    repository
        .shell("holmgang diff HEAD --format json", 1)
        .has_change("deselected", "more/b.yaml:1");
}

#[test]
fn three_dots_mean_where_the_branch_left_and_a_plain_name_says_so() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.shell("git branch topic", 0);
    repository.write("cases/b.yaml", &PASSING.replace("vikings: J", "vikings: JJ"));
    repository.shell(&format!("{COMMIT}; git checkout -q topic"), 0);
    repository.shell("holmgang diff main", 1).stderr_has("`holmgang diff main...`");
    repository.shell("holmgang diff main...; holmgang diff main...HEAD", 0).record_notes();
    repository.write("cases/a.yaml", PASSING);
    repository
        .shell("holmgang diff main... --format json", 1)
        .has_change("removed", "cases/a.yaml:2");
    repository
        .shell(&format!("git checkout -q --orphan apart; {COMMIT}; holmgang diff main..."), 2);
}

#[test]
fn a_line_in_any_commit_since_the_old_side_accepts() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.write("cases/a.yaml", PASSING);
    let diff = repository.shell("holmgang diff HEAD --format json", 1).json();
    let trailer = format!("Holmgang-Accept: {}", diff["accept_code"].as_str().unwrap());
    let accept = format!("git commit -q --allow-empty -m why -m '{trailer}'");
    repository.shell(&format!("{accept}; holmgang diff HEAD"), 1);
    repository.shell(&format!("{COMMIT}; holmgang diff HEAD~2"), 0).record_output();
    repository.shell("holmgang diff HEAD~", 1);
}

#[test]
fn a_hook_sees_a_removal_in_every_layout() {
    needs!("git");
    snapshot_messages!();
    let hook = "#!/bin/sh\ncd sub && exec holmgang diff HEAD\n";
    for (layout, git) in [
        ("", "git"),
        ("git worktree add -q ../linked; cd ../linked", "git"),
        ("", "git --git-dir=.git --work-tree=."),
        ("git init -q --separate-git-dir ../apart", "git"),
        // After the hook's `cd`, nothing says where the top of this one is.
        ("mv .git ../apart", "git --git-dir=$PWD/../apart --work-tree=."),
    ] {
        let repository = Repository::new();
        repository.write(".git/hooks/pre-commit", hook);
        repository
            .shell(&format!("mkdir sub; git mv cases sub; {COMMIT}; chmod +x .git/hooks/*"), 0);
        let remove =
            format!("{layout}\nsed -i.old /bad/d sub/cases/a.yaml; {git} commit -qam less");
        repository.shell(&remove, 1).record_notes();
    }
}

#[test]
fn a_sparse_checkout_compares_the_files_that_it_has() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.write("cases/far/b.yaml", &PASSING.replace("vikings: J", "vikings: JJ"));
    repository.write("cases/near/c.yaml", &PASSING.replace("vikings: J", "vikings: JM"));
    repository.shell(&format!("{COMMIT}; git mv cases/far cases/farther; {COMMIT}"), 0);
    let ran = repository
        .0
        .shell(&format!("{PREAMBLE}; git sparse-checkout set cases/near; holmgang diff HEAD~"));
    if ran.stderr.contains("upgrade git") {
        ran.exited(2);
        return;
    }
    ran.exited(0).record_notes();
    repository
        .shell("rm cases/near/c.yaml; holmgang diff HEAD~ --format json", 1)
        .has_change("removed", "cases/near/c.yaml:1");
}

#[test]
fn a_revision_is_read_by_its_own_attributes() {
    needs!("git");
    let repository = Repository::new();
    repository.shell("git config filter.z.clean base64; git config filter.z.smudge 'base64 -d'", 0);
    repository.write(".gitattributes", "*.yaml filter=z");
    repository.shell(&format!("git add --renormalize .; {COMMIT}"), 0);
    repository.write(".gitattributes", "");
    repository.write("cases/a.yaml", PASSING);
    repository.shell("holmgang diff HEAD --format json", 1).has_change("removed", "cases/a.yaml:2");
}

#[test]
fn a_partial_clone_fetches_the_old_files_together() {
    needs!("git");
    let repository = Repository::new();
    for version in 0..2 {
        for number in 0..10 {
            repository.write(
                &format!("cases/{number}.yaml"),
                &format!("# {version} {number}\n{PASSING}"),
            );
        }
        repository.shell(COMMIT, 0);
    }
    repository.shell("git config uploadpack.allowFilter true; git clone -q --filter=blob:none file://$PWD ../partial", 0);
    let packs =
        || repository.shell("ls ../partial/.git/objects/pack/*.pack", 0).stdout.lines().count();
    let before = packs();
    repository.shell("cd ../partial; holmgang diff HEAD~ --format json", 0).has_no_change();
    assert_eq!(packs(), before + 1);
}

#[test]
fn the_advice_for_a_missing_revision_works_when_it_is_followed() {
    needs!("git");
    let repository = Repository::new();
    let empty = "git commit -q --allow-empty -m";
    repository.shell(&format!("git tag -am old v1; {empty} b; git branch topic; {empty} c"), 0);
    repository.shell(&format!("git checkout -q topic; {empty} d"), 0);
    let id = repository.shell("git rev-parse main", 0).stdout;
    let revisions = [
        "origin/main",
        "origin/main...",
        "origin/main~2",
        "main",
        "main...",
        "v1",
        "HEAD~",
        id.trim(),
        &id[..9],
    ];
    for depth in ["--depth 1", "--single-branch --no-tags"] {
        for revision in revisions {
            repository.shell(
                &format!("rm -rf ../clone; git clone -q {depth} -b topic file://$PWD ../clone"),
                0,
            );
            let diff = format!("cd ../clone; holmgang diff {revision}");
            let ran = repository.0.shell(&format!("{PREAMBLE}; {diff}"));
            let commands: Vec<_> =
                ran.stderr.split('`').filter(|part| part.starts_with("git ")).collect();
            // A name may be that of a branch or of a tag, and the reader knows which.
            let chosen = if revision == "v1" { commands.last() } else { commands.first() };
            repository.shell(&format!("cd ../clone; {}; {diff}", chosen.unwrap_or(&":")), 0);
        }
    }
}

#[test]
fn a_submodule_that_is_not_checked_out_is_an_error_of_a_run() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.write("cases/a.yaml", PASSING);
    repository.shell("mkdir cases/sub; holmgang run", 0).record_notes();
    repository
        .shell("git update-index --add --cacheinfo \"160000,$(git rev-parse HEAD),cases/sub\"", 0);
    for paths in ["cases", "cases/a.yaml cases/sub"] {
        let report = repository.shell(&format!("holmgang run {paths} --format json"), 2).json();
        assert_eq!(
            [&report["cases"][1]["file"], &report["cases"][1]["status"]],
            ["cases/sub", "error"]
        );
    }
    repository.shell("holmgang run cases/a.yaml", 0);
}

const SETTINGS: &str = ".config/holmgang.yaml";
const ADD_SUBMODULE: &str = "git init -q ../s; cp cases/a.yaml ../s; (cd ../s; git add -A; git commit -qm a); \
    git -c protocol.file.allow=always submodule add -q ../s";

#[test]
fn a_named_settings_file_that_is_new_is_compared_with_the_usual_one() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.write("cases/b.yaml", "- {hydra: {heads: 1, regrow: 0, swords: [-1]}}");
    repository.shell(COMMIT, 0);
    repository.write("ci.yaml", "paths: [cases]");
    repository.shell("holmgang diff HEAD --config ci.yaml", 0);
    repository.write("ci.yaml", "paths: [cases/a.yaml]");
    repository.shell("holmgang diff HEAD --config ci.yaml", 1).record_output();
}

#[test]
fn a_path_with_a_line_selects_that_case_on_its_side() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    repository.write(SETTINGS, "paths: ['cases/a.yaml:1']");
    repository.shell(&format!("{COMMIT}; holmgang diff HEAD"), 0);
    repository.write(SETTINGS, "paths: ['cases/a.yaml:2']");
    repository.shell("holmgang diff HEAD", 1).record_output();
}

#[test]
fn a_submodule_hides_no_removal_and_its_own_can_be_accepted() {
    needs!("git");
    let repository = Repository::new();
    repository.write("unit/u.yaml", "- {hydra: {heads: 1, regrow: 0, swords: [-1]}}");
    repository.write("cases/b.yaml", "- {hydra: {heads: 2, regrow: 0, swords: [-2]}}");
    repository.write(SETTINGS, "paths: [unit]\nprofiles: {ci: {paths: [unit, cases]}}");
    repository.shell(&format!("{ADD_SUBMODULE} cases/v; {COMMIT}; holmgang diff HEAD"), 0);
    repository.shell("rm cases/b.yaml; holmgang diff HEAD", 1);
    let removal = "git checkout -q .; git rm -q cases/v; holmgang diff HEAD cases --format json";
    let code = repository.shell(removal, 1).json()["accept_code"].clone();
    repository.shell(&format!("holmgang diff HEAD cases --accept {code}"), 0);
}

#[test]
fn a_link_that_leads_out_of_the_revision_is_not_dropped_unseen() {
    needs!("git");
    snapshot_messages!();
    let repository = Repository::new();
    let links = "ln -s ../vendor/more cases/in; ln -s ../../s cases/out";
    let setup = format!("{ADD_SUBMODULE} vendor; mkdir vendor/more; {links}; {COMMIT}");
    repository.shell(&format!("{setup}; holmgang diff HEAD"), 0);
    for link in ["in", "out"] {
        repository.shell(&format!("git checkout -q .; rm cases/{link}; holmgang diff HEAD"), 1);
    }
    let in_clone = "git clone -q . ../clone; cd ../clone; holmgang run --report none";
    repository.shell(in_clone, 2).record_output();
}

#[test]
fn narrower_paths_that_leave_out_what_the_revision_lacks_are_weaker() {
    needs!("git");
    for (old_paths, setup) in [
        ("[cases, more]", "ln -s ../outside more"),
        ("[cases, more/deep]", "ln -s ../outside more"),
        ("[cases, more]", "mkdir more; ln -s ../../outside more/link"),
        ("[cases, ../outside]", "true"),
    ] {
        let repository = Repository::new();
        repository.0.write("outside/deep/b.yaml", PASSING);
        repository.write(SETTINGS, &format!("paths: {old_paths}"));
        repository.shell(&format!("{setup}; {COMMIT}"), 0);
        repository.write(SETTINGS, "paths: [cases]");
        repository.shell("holmgang diff HEAD", 1);
    }
}

#[test]
fn a_case_that_fails_covers_no_removal() {
    needs!("git");
    let repository = Repository::new();
    let duel = "- {wall: {vikings: JJJ, saxons: E}, expect: ";
    repository.write("cases/right.yaml", &format!("{duel}vikings}}"));
    repository.write("cases/known.yaml", &format!("{duel}{{winner: vikings, rounds: 999}}}}"));
    repository.shell(&format!("{COMMIT}; rm cases/right.yaml; holmgang diff HEAD"), 1);
}

#[test]
fn giving_the_settings_their_right_name_is_a_repair() {
    needs!("git");
    let repository = Repository::new();
    repository.write(".config/holmgang.ymal", "kind: [grid]");
    repository.shell(&format!("{COMMIT}; mv .config/*.ymal {SETTINGS}; holmgang diff HEAD"), 0);
}
