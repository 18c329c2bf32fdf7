//! The recipes in `examples/runners`, under the real test runners.

use crate::project::*;

const CASES: &str = "cases/hydra/generated.yaml";
const TWO_CASES: &str = "\
- {name: two blows 🐉, hydra: {heads: 8, regrow: 2, swords: [-9, -1]}, expect: [-1, -9]}
- {name: hopeless, hydra: {heads: 1, regrow: 2, swords: [-4]}, expect: impossible}
";

struct Recipe {
    command: &'static str,
    /// The file of the function under test, and wrong contents for it.
    function_file: &'static str,
    gives_up: &'static str,
    /// It makes the hydra one that can't be killed, and then says that it can't.
    drops_the_swords: &'static str,
    /// What the runner prints when one test passes and one fails.
    one_of_each: &'static str,
}

impl Recipe {
    fn check(&self) {
        let project = Project::copying(&["cases", "examples"]);
        self.passes_and_disturbs_nothing(&project);

        project.write(CASES, TWO_CASES);
        for wrong in [self.gives_up, self.drops_the_swords] {
            project.write(self.function_file, wrong);
            let ran = project.shell(self.command).exited(1).stdout_has(self.one_of_each);
            ran.stdout_has("two blows 🐉").stdout_has("`impossible`");
        }
        self.fails_without_cases(&project);
    }

    fn passes_and_disturbs_nothing(&self, project: &Project) {
        project.run("run cases/hydra/published.yaml", 0);
        project.write(".config/holmgang.yaml", "kind: wall\nmin-cases: 5000");
        let on_github = "export GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary.md";
        project.shell(&format!("{on_github}; {}", self.command)).exited(0);
        assert!(!project.path("summary.md").exists());
        assert!(!project.path("unused").exists());
        assert_eq!(project.report()["selection"]["paths"][0], "cases/hydra/published.yaml");
        project.run("run --no-config --rerun-failed", 0);
    }

    fn fails_without_cases(&self, project: &Project) {
        // `list` exits 0 when a filter leaves nothing.
        project
            .shell("sed -i.old 's/--format json/& --filter nothing/' examples/runners/*test*.*")
            .exited(0);
        let ran = project.shell(self.command).stdout_has("holmgang listed no case");
        assert_ne!(ran.code, Some(0));
    }
}

#[test]
#[ignore = "needs pytest"]
fn the_recipe_for_pytest_works() {
    let recipe = Recipe {
        command: "python3 -B -m pytest examples/runners/test_hydra.py",
        function_file: "examples/runners/slayer.py",
        gives_up: "def slay(**hydra): return 'impossible'",
        drops_the_swords: "def slay(swords, **rest): swords.clear(); return 'impossible'",
        one_of_each: "1 failed, 1 passed",
    };
    recipe.check();
}

#[test]
fn the_recipe_for_node_works() {
    needs!("node");
    let recipe = Recipe {
        command: "node --test --test-reporter tap examples/runners/hydra.test.js",
        function_file: "examples/runners/slayer.js",
        gives_up: "exports.slay = () => 'impossible';",
        drops_the_swords: "exports.slay = (hydra) => { hydra.swords = []; return 'impossible'; };",
        one_of_each: "# pass 1\n# fail 1\n",
    };
    recipe.check();
}
