//! Imports run one way: between the folders of a crate, and between the files of a folder.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use imports::ModulePath;

/// The top-level modules of the two largest crates. Each imports only those before it.
const TOOLS_LAYERS: &str = "input core tool command preview features workbench keymap action";
const APP_LAYERS: &str = "logging user_files termination theme widgets panel_id sound thumbnails map \
    action commands context keys controls panels views dialogs session shell app dispatch window \
    host console launch cli";

fn source_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name).join("src")
}

/// Each import is lifted to the two children of the folder that holds both of its ends. A folder's
/// own `mod.rs` is one of its children. Returns the imports that lie on a circle.
fn on_circles(imports: &BTreeSet<(ModulePath, ModulePath)>) -> Vec<String> {
    let lift = |from: &ModulePath, to: &ModulePath| {
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        [from, to].map(|path| {
            path[..path.len().min(shared + 1)].join("/")
                + if path.len() == shared { "/mod" } else { "" }
        })
    };
    let mut arrows = BTreeMap::<String, BTreeSet<String>>::new();
    for (from, to) in imports {
        let [from, to] = lift(from, to);
        arrows.entry(from).or_default().insert(to);
    }
    let reaches = |start: &String, goal: &String| {
        let mut seen = BTreeSet::new();
        let mut open = vec![start];
        while let Some(next) = open.pop() {
            open.extend(arrows.get(next).into_iter().flatten().filter(|&it| seen.insert(it)));
        }
        seen.contains(goal)
    };
    let circular = imports.iter().filter(|(from, to)| {
        let [from, to] = lift(from, to);
        reaches(&to, &from)
    });
    circular.map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::"))).collect()
}

#[test]
fn no_crate_has_an_import_circle() {
    let editor = fs::read_dir(source_folder("editor").parent().unwrap()).unwrap();
    let editor = editor.map(|entry| format!("editor/{}", entry.unwrap().file_name().display()));
    let mut circles = BTreeMap::new();
    for name in editor.chain(["formats", "assets", "render"].map(String::from)) {
        circles.insert(name.clone(), on_circles(&imports::of_crate(&source_folder(&name))));
    }
    circles.retain(|_, imports| !imports.is_empty());
    assert!(circles.is_empty(), "these imports lie on circles: {circles:#?}");
}

#[test]
fn tools_and_app_keep_their_layers() {
    for (name, layers) in [("editor/tools", TOOLS_LAYERS), ("editor/app", APP_LAYERS)] {
        let layer = |path: &ModulePath| {
            let top = path.first().map_or("the root", String::as_str);
            let place = layers.split_whitespace().position(|it| it == top);
            place.unwrap_or_else(|| panic!("{top} of {name} has no layer"))
        };
        for (from, to) in imports::of_crate(&source_folder(name)) {
            assert!(layer(&from) >= layer(&to), "in {name}, {from:?} imports {to:?}");
        }
    }
}

#[test]
fn a_circle_is_found_through_a_re_export_and_between_folders() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("low")).unwrap();
    for (file, text) in [
        ("lib.rs", "mod high; mod low; pub use high::App;"),
        ("high.rs", "use crate::low; pub struct App(low::One);"),
        ("low/mod.rs", "mod one; mod two; pub use self::{one::One, two::Two};"),
        ("low/one.rs", "pub struct One;"),
        ("low/two.rs", "use crate::{App, low::One}; pub struct Two(App, One);"),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let circular = on_circles(&imports::of_crate(folder.path()));
    assert_eq!(circular, ["high -> low::one", "low::two -> high"]);
}
