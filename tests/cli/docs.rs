//! Runs what the docs and `--help` show.
//!
//! A `yaml` block must pass as a case file, unless its first line is a comment that names a file,
//! in which case it is saved there, as a `python` block is. A `sh` block must exit 0. A `console` block must print what it
//! shows, apart from times and memory. A `rust` block must be part of a tested example.

use std::fs;

use crate::project::*;

fn pages() -> Vec<(String, String)> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([repository("README.md")])
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn without_times(text: &str) -> String {
    let line = |line: &str| match line.split_once(" s, seed") {
        Some((before, after)) => format!(
            "{}{after}\n",
            before.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit())
        ),
        None => format!("{line}\n"),
    };
    text.lines().filter(|line| !line.starts_with("worst answer")).map(line).collect()
}

/// The example is run as a test, so what is copied from it is tested too.
fn assert_is_tested(block: &str) {
    let example = fs::read_to_string(repository("examples/library/one_test.rs")).unwrap();
    assert!(example.contains(block), "the example doesn't have\n{block}");
}

/// What the examples of a page need.
#[derive(PartialEq)]
enum Needs {
    Shell,
    Python,
    CompilerAndSandbox,
}

impl Needs {
    fn of(page: &str) -> Self {
        if blocks(page)
            .any(|(language, text)| language == "sh" && text.contains("examples/solvers"))
        {
            Self::CompilerAndSandbox
        } else if blocks(page).any(|(language, _)| language == "python") {
            Self::Python
        } else {
            Self::Shell
        }
    }
}

/// Returns how many blocks ran.
fn run_pages(needs: Needs) -> usize {
    let mut count = 0;
    for (name, page) in pages() {
        if Needs::of(&page) != needs {
            continue;
        }
        println!("{name}");
        let project = Project::copying(&["cases", "examples"]);
        for (language, text) in blocks(&page) {
            match (language, text.lines().next().and_then(|line| line.strip_prefix("# "))) {
                ("yaml", Some(file)) => {
                    serde_yaml::from_str::<serde_yaml::Value>(text).unwrap();
                    project.write(file, text);
                }
                ("python", Some(file)) => project.write(file, text),
                ("yaml", None) => drop(Project::with(text).run("run", 0)),
                ("sh", _) => drop(project.shell(text).exited(0)),
                ("console", _) => {
                    for (command, shown) in format!("\n{text}")
                        .split("\n$ ")
                        .skip(1)
                        .map(|step| step.split_once('\n').unwrap())
                    {
                        let printed = project.shell(&format!("{command} 2>&1")).stdout;
                        assert!(
                            without_times(&printed) == without_times(shown),
                            "{command} prints\n{printed}"
                        );
                    }
                }
                ("rust", _) => assert_is_tested(text),
                ("text" | "json", _) => continue,
                _ => panic!("no test knows what to do with a `{language}` block"),
            }
            count += 1;
        }
    }
    count
}

#[test]
fn the_docs_run() {
    assert!(run_pages(Needs::Shell) >= 20);
}

#[test]
fn the_readme_runs() {
    needs!("python3");
    assert!(run_pages(Needs::Python) >= 4);
}

#[test]
#[ignore = "needs python3, cc and bubblewrap"]
fn the_docs_on_judging_run() {
    assert!(run_pages(Needs::CompilerAndSandbox) >= 4);
}

#[test]
fn links_between_pages_lead_somewhere() {
    for (name, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("https:"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let page = std::path::Path::new(&name);
            let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
            assert!(target.exists(), "{name}: {link}");
            let is_section = |line: &str| {
                line.starts_with('#')
                    && line
                        .trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-")
                        .replace('\'', "")
                        == section
            };
            assert!(
                section.is_empty() || fs::read_to_string(target).unwrap().lines().any(is_section),
                "{name}: {link}"
            );
        }
    }
}

#[test]
fn every_field_of_the_report_is_documented() {
    let page = fs::read_to_string(repository("docs/reports.md")).unwrap();
    let project = Project::with(&[PASSING, FAILING, BROKEN].concat());
    for flags in [
        "--explain --shard 1/1",
        "--min-cases 1 --baseline reports/report.json --extended --solver 'sh -c \"echo saxons; echo oops >&2\"'",
    ] {
        let report = project.run(&format!("run --format json {flags}"), 2).json();
        let cases = report["cases"].as_array().unwrap();
        let objects = [&report, &report["selection"], &report["shard"], &report["solver_options"]]
            .into_iter();
        let objects = objects.chain(cases).chain(cases.iter().map(|case| &case["details"]));
        for key in objects.filter_map(|object| object.as_object()).flat_map(|object| object.keys())
        {
            assert!(page.contains(&format!("`{key}`")), "{key}");
        }
    }
}

/// The commands that `holmgang --help` lists, apart from `help` itself.
fn commands() -> Vec<String> {
    let help = Project::new().run("--help", 0).stdout;
    let (_, from_list) = help.split_once("Commands:\n").unwrap();
    let (list, _) = from_list.split_once("\n\n").unwrap();
    let mut commands = Vec::new();
    for line in list.lines() {
        let continues_a_description = line.starts_with("   ");
        let name = line.split_whitespace().next().unwrap();
        if !continues_a_description && name != "help" {
            commands.push(name.to_owned());
        }
    }
    commands
}

/// The examples in a command's help, as a script. There must be at least one.
pub fn examples_of(command: &str) -> String {
    let help = Project::new().run(&format!("{command} --help"), 0).stdout;
    let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  holmgang ")).collect();
    assert!(!examples.is_empty(), "`{command}` has no example");
    examples.join("\n")
}

#[test]
fn every_command_has_an_example_that_works() {
    let mut commands = commands();
    assert!(commands.len() >= 13, "{commands:?}");
    // holmgang itself, and each kind of setup, have help of their own.
    commands.extend(["", "solve grid", "add FILE hydra"].map(String::from));
    for command in commands {
        let examples = examples_of(&command);
        if command == "grade" {
            // It needs bubblewrap, so the next test runs it.
            continue;
        }
        if command == "diff" {
            // They need git, so `diff/git.rs` runs them.
            continue;
        }
        let project = Project::new();
        project.run(if command == "audit" { "init --full" } else { "init" }, 0);
        let code = if command == "fuzz" { 1 } else { 0 };
        project.shell(&examples).exited(code);
    }
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
#[ignore = "needs bubblewrap"]
fn the_example_of_grade_works() {
    let project = Project::new();
    project.write("submissions/wrong_answer/pessimist.sh", "echo impossible");
    project.shell(&examples_of("grade")).exited(0).stdout_has("pessimist.sh");
}
