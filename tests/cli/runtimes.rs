//! What a runtime runs by hand, holmgang runs. CI runs these on the newest runtimes too.

use serde_json::json;

use crate::grade::{BARE, GRADE, class, column};
use crate::project::*;

const DUEL: &str = "- {wall: {vikings: J, saxons: E}}\n";

fn java_version() -> u32 {
    let printed = Project::new().shell("javac -version 2>&1").stdout;
    let (_, version) = printed.split_once("javac ").unwrap();
    version.split(|letter: char| !letter.is_ascii_digit()).next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs java"]
fn java_says_which_class_it_can_start() {
    let print = "System.out.println(System.in.read() == 77 ? \"saxons\" : \"vikings\");";
    let usual = format!(
        "class Game {{ public static void main(String[] a) throws Exception {{ {print} }} }}"
    );
    let helper = "public class Util { public static void main(String[] a) {} }";
    let project = class(&[
        ("private/Game.java", &usual),
        ("private/Main.java", "class Main { private static void main(String[] a) {} }"),
    ]);
    let mut rows = 1;
    if java_version() >= 25 {
        let compact =
            "void main() { IO.println(IO.readln().startsWith(\"M\") ? \"saxons\" : \"vikings\"); }";
        let switch = "sealed interface Sword {} enum Special implements Sword { BISECT }\n\
            int hit(Sword sword) { return switch (sword) { case Special.BISECT -> 2; }; }\n";
        project.write("subs/20261234.java", compact);
        project.write("subs/final.java", format!("{switch}{compact}"));
        project.write("subs/helper/Main.java", compact);
        project.write("subs/helper/Util.java", helper);
        rows += 3;
    }
    project.run(&format!("{GRADE} {BARE} --folders --timeout 20"), 0);
    assert_eq!(column(&project, "way"), json!(vec!["class_loaders"; rows]));
}

#[track_caller]
fn judge(files: &[(&str, &str)], flags: &str, code: i32) -> Project {
    let project = Project::with(DUEL);
    for (name, source) in files {
        project.write(name, source);
    }
    project.run(&format!("run --function {} {flags}", files[0].0), code);
    project
}

#[test]
fn a_function_has_nodes_own_module_and_streams() {
    needs!("node");
    let source = "const assert = require('assert');\n\
        assert(module.parent && require.cache[__filename] === module && module.paths.length > 0);\n\
        function solve(a, b) { require('fs').writeSync(process.stderr.fd, 'note'); return 'vikings'; }";
    judge(&[("f.js", source)], "", 0);
    judge(
        &[("f.js", "module.exports = { side: 'vikings', solve(a, b) { return this.side } }")],
        "",
        0,
    );
}

#[test]
fn an_error_that_a_call_leaves_for_later_is_its_crash() {
    needs!("node");
    for later in ["process.nextTick", "queueMicrotask", "setImmediate", "setTimeout"] {
        let source =
            format!("solve = (a, b) => ({later}(() => {{ throw new Error('late') }}), 'vikings')");
        assert_eq!(judge(&[("f.js", &source)], "", 1).column("reason"), "crash", "{later}");
    }
}

#[test]
fn nodes_whole_heap_fits_in_the_memory_limit() {
    needs!("node");
    let source = "solve = (a, b) => require('v8').getHeapStatistics().heap_size_limit < 500 * 2 ** 20 && 'vikings'";
    judge(&[("f.js", source)], "--memory-limit 512", 0);
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn a_function_in_a_package_imports_its_neighbours() {
    let search = ("top/search.py", "def solve(a, b): return 'vikings'");
    for flags in ["", "--sandbox"] {
        for import in ["from top.search import solve", "from ..search import solve"] {
            judge(
                &[
                    ("top/inner/f.py", import),
                    search,
                    ("top/__init__.py", ""),
                    ("top/inner/__init__.py", ""),
                ],
                flags,
                0,
            );
        }
        for import in [
            "from .search import solve",
            "from top.search import solve",
            "from search import solve",
        ] {
            judge(&[("top/f.py", import), search], flags, 0);
            judge(
                &[("top/f.py", import), search, ("top/__init__.py", "from . import f")],
                flags,
                0,
            );
        }
    }
}

#[test]
fn an_annotation_that_cannot_be_evaluated_hides_no_wrong_signature() {
    needs!("python3");
    snapshot_messages!();
    let project = Project::with(DUEL);
    let is_lazy =
        project.shell("python3 -c 'import annotationlib; print(1)' 2>&-; true").stdout == "1\n";
    let future = if is_lazy { "" } else { "from __future__ import annotations\n" };
    project.write("f.py", format!("{future}def solve(walls: Unknown): return 'vikings'"));
    project.run("run --function f.py", 2).record_notes();
}

#[test]
#[ignore = "needs bubblewrap and node"]
fn a_graded_function_can_require_any_file_of_its_hand_in() {
    let project = class(&[
        ("ann/src/main.js", "exports.solve = require('../lib/pick');"),
        ("ann/lib/pick.js", "module.exports = (a, b) => (a === 'M' ? 'saxons' : 'vikings');"),
    ]);
    project.run("grade wall subs --cases cases --folders --functions --fuzz 0", 0);
}
