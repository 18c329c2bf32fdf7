//! A report never costs a user a file of their own, or their marks.

use crate::grade::{BARE, GRADE, RIGHT, class, column};
use crate::project::*;

const ALL: &str = "run --report json,junit,html,markdown,tap";

fn kept(project: &Project, folder: &str) -> usize {
    let entries = std::fs::read_dir(project.path(folder)).unwrap();
    entries
        .filter(|entry| entry.as_ref().unwrap().file_name().to_string_lossy().contains(".kept"))
        .count()
}

#[test]
fn a_run_sets_aside_what_another_tool_wrote_and_replaces_its_own() {
    let project = Project::with(PASSING);
    let names = ["report.json", "junit.xml", "index.html", "summary.md", "report.tap"];
    for name in names {
        project.write(&format!("reports/{name}"), name);
    }
    project.write("reports/index.kept.html", "older");
    project.run(ALL, 0).stderr_has("junit.kept.xml");
    assert_eq!(project.read("reports/junit.kept.xml"), "junit.xml");
    assert_eq!(project.read("reports/index.kept.html"), "older");
    assert_eq!(project.read("reports/index.kept-2.html"), "index.html");

    project.write("cases/more.yaml", FAILING);
    project.run(ALL, 1);
    project.run(ALL, 1);
    assert_eq!(kept(&project, "reports"), names.len() + 1);
}

#[test]
fn a_grading_sets_aside_a_sheet_or_a_page_that_was_edited() {
    let project = class(&[("ann.sh", RIGHT), ("bob.sh", RIGHT)]);
    let command = format!("{GRADE} {BARE}");
    project.run(&command, 0);
    project.run(&command, 0);
    assert_eq!(kept(&project, "reports") + kept(&project, "reports/feedback"), 0);

    let page = format!("reports/{}", column(&project, "feedback")[1].as_str().unwrap());
    let comment = project.read(&page) + "<p>Well done</p>";
    let sheet = project.read("reports/grades.csv").replace("100", "101");
    project.write(&page, &comment);
    project.write("reports/grades.csv", &sheet);
    std::fs::remove_file(project.path("subs/bob.sh")).unwrap();
    project.run(&command, 0).stderr_has("grades.kept.csv");
    project.run(&command, 0);
    assert_eq!(project.read("reports/grades.kept.csv"), sheet);
    assert_eq!(project.read(&page.replace(".html", ".kept.html")), comment);
    assert_eq!([kept(&project, "reports"), kept(&project, "reports/feedback")], [1, 1]);
}

#[test]
fn a_grading_of_nobody_leaves_the_earlier_one_alone() {
    let project = class(&[("ann.sh", RIGHT)]);
    project.run(&format!("{GRADE} {BARE}"), 0);
    let page = format!("reports/{}", column(&project, "feedback")[0].as_str().unwrap());
    let files =
        || ["reports/grades.csv", "reports/grades.json", &page].map(|file| project.read(file));
    let before = files();
    project.run(&format!("{GRADE} {BARE} --points esay=30"), 2);
    project.run(&format!("grade wall sbus --cases cases {BARE}"), 2);
    assert_eq!(files(), before);
}
