mod marking;
mod submissions;
mod trial;

use std::fs;

use tempfile::TempDir;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn place(path: impl AsRef<std::path::Path>) -> super::hand_ins::place::Place {
    super::hand_ins::place::Place::all_given(&[path.as_ref().to_owned()]).remove(0)
}
