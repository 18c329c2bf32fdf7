//! Imports go one way. The order is that of the tables under "Layers" in `docs/architecture.md`.

use std::fs;
use std::path::Path;

use crate::project::repository;

/// The modules in `parent`, from the lowest layer up. Those of one layer don't use each other.
struct Order {
    parent: Vec<String>,
    layers: Vec<Vec<String>>,
}

fn words(path: &str) -> Vec<String> {
    path.split('/').map(String::from).collect()
}

/// One for each table whose first heading is such as "in `src/grade`".
fn orders() -> Vec<Order> {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let mut orders = Vec::new();
    for table in page.split("\n\n").filter(|block| block.starts_with("| in `src")) {
        let mut rows = table.lines().map(|row| {
            let first_cell = row.split('|').nth(1).unwrap();
            first_cell.split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>()
        });
        let parent = words(&rows.next().unwrap()[0]);
        orders.push(Order { parent, layers: rows.skip(1).collect() });
    }
    orders
}

/// Such as `src`, `grade`, `marks`.
fn module_of(file: &Path) -> Vec<String> {
    let path = file.strip_prefix(repository("")).unwrap().with_extension("");
    let mut module: Vec<_> = path.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
    module.pop_if(|last| last == "mod" || last == "lib");
    module
}

/// Each path in `code` that starts with `crate` or `super`, from `src` on. It ends at any `{`.
fn paths_in(code: &str, mut module: Vec<String>) -> Vec<Vec<String>> {
    let is_part_of_path =
        |character: char| character.is_alphanumeric() || character == '_' || character == ':';
    let mut paths = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        if line == "mod tests {" {
            module.push("tests".to_owned());
        }
        // This is a visibility, and no import.
        let line = line.replace("pub(in crate::", "");
        for written in line.split(|character| !is_part_of_path(character)) {
            if !written.starts_with("crate::") && !written.starts_with("super::") {
                continue;
            }
            let mut path = module.clone();
            for part in written.split("::") {
                match part {
                    "crate" => path.truncate(1),
                    "super" => drop(path.pop()),
                    name => path.push(name.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

impl Order {
    /// The module of `parent` that `path` leads into.
    fn child<'p>(&self, path: &'p [String]) -> Option<&'p String> {
        path.strip_prefix(&self.parent[..])?.first()
    }

    fn layer_of(&self, name: &String) -> Option<usize> {
        self.layers.iter().position(|layer| layer.contains(name))
    }

    /// What is wrong with the imports of one file.
    fn mistakes(&self, module: &[String], code: &str) -> Vec<String> {
        let Some(own) = self.child(module) else { return Vec::new() };
        let Some(own_layer) = self.layer_of(own) else {
            return vec![format!("`{own}` is not in the table")];
        };
        let mut mistakes = Vec::new();
        for path in paths_in(code, module.to_vec()) {
            let Some(used) = self.child(&path) else { continue };
            // What the parent offers under a name of its own could come from any layer.
            let is_below = self.layer_of(used).is_some_and(|layer| layer < own_layer);
            if used != own && !is_below {
                mistakes.push(format!("{} uses {}", module.join("::"), path.join("::")));
            }
        }
        mistakes
    }
}

#[test]
fn each_folder_uses_only_those_in_earlier_rows() {
    let orders = orders();
    assert!(orders.iter().any(|order| order.parent == ["src"]));
    let mut mistakes = Vec::new();
    for entry in walkdir::WalkDir::new(repository("src")) {
        let file = entry.unwrap().into_path();
        let module = module_of(&file);
        // The binary and the fuzz targets use the library, and `tests/support` is not in it.
        let is_outside = module == ["src", "main"] || module == ["src", "fuzzing"];
        if file.extension().is_none_or(|extension| extension != "rs") || is_outside {
            continue;
        }
        let code = fs::read_to_string(&file)
            .unwrap()
            .replace("crate::plain", "")
            .replace("crate::messages", "");
        for order in &orders {
            mistakes.extend(order.mistakes(&module, &code));
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
fn an_import_that_goes_up_or_sideways_is_found_however_it_is_written() {
    let layers = vec![words("low"), words("middle/beside"), words("high")];
    let order = Order { parent: words("src"), layers };
    let count = |code: &str| order.mistakes(&words("src/middle/file"), code).len();
    assert_eq!(count("use crate::low::{A, B};\nuse super::C;\n// See crate::high."), 0);
    for code in [
        "use crate::high::A;",
        "use crate::beside::A;",
        "use super::super::high::A;",
        "let a = crate::high::make();",
        "use crate::{high, low};",
        "use crate::Suite;",
    ] {
        assert_eq!(count(code), 1, "{code}");
    }
    assert_eq!(order.mistakes(&words("src/new"), "").len(), 1);
}
