//! No engine imports another, and nothing else asks which one a game has.

use std::fs;
use std::path::{Path, PathBuf};

fn source_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The word after each occurrence of `prefix`.
fn words_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let is_end = |character: char| !character.is_alphanumeric() && character != '_';
    text.split(prefix).skip(1).filter_map(move |rest| rest.split(is_end).next())
}

#[test]
fn an_engine_is_chosen_once() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in source_files(&root).iter().filter(|file| !file.ends_with("lib.rs")) {
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = module.iter().map(|part| part.to_str().unwrap()).collect();
        let text = fs::read_to_string(file).unwrap();
        if let ["engines", own, _, ..] = parts[..] {
            for other in words_after(&text, " crate::engines::") {
                let is_shared = !root.join("engines").join(other).join("rules.rs").exists();
                assert!(other == own || is_shared, "{module:?} imports {other}");
            }
        }
        if !file.ends_with("engines/mod.rs") && parts != ["compile"] && parts != ["simulation"] {
            assert!(!text.contains("profile.engine"), "{module:?} asks which engine it is");
        }
    }
}
