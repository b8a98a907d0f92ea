//! `NAME.darkradiant` through saving, Save As, outside changes and recovery.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jamb_document::Document;
use jamb_workspace::*;

use crate::recovery::wait_for_recovered;

const MAP: &str = "Version 2\n{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"light\"\n\"name\" \"a\"\n}\n\
                   {\n\"classname\" \"light\"\n\"name\" \"b\"\n}\n";
const RECORDS: &str = "DarkRadiant Map Information File Version 2\n{\n\
                       Layers { Layer 0 { Default } Layer 1 { Lamps } }\n\
                       NodeToLayerMapping { Node { 0 } Node { 0 } Node { 1 } }\n}\n";

fn pair(folder: &Path, records: &str) -> (PathBuf, PathBuf) {
    let paths = (folder.join("hall.map"), folder.join("hall.darkradiant"));
    fs::write(&paths.0, MAP).unwrap();
    fs::write(&paths.1, records).unwrap();
    paths
}

fn open(path: &Path) -> OpenedMap {
    open_map(path, &GameRequest::default(), None).unwrap()
}

fn without_first_light(path: &Path) -> (Document, MapFile) {
    let mut document = open(path).document;
    let file = MapFile::of_loaded(path, &document);
    let first = document.entities().nth(1).unwrap().0;
    document.remove_entity(first);
    (document, file)
}

#[track_caller]
fn assert_in_step(OpenedMap { document, warnings, .. }: OpenedMap) {
    assert_eq!(warnings, Vec::<String>::new());
    let (id, light) = document.entities().nth(1).unwrap();
    assert_eq!((light.get("name"), &*document.membership(id.into()).layers), (Some("b"), &[1][..]));
}

#[test]
fn save_and_save_as_write_both_files() {
    let folder = tempfile::tempdir().unwrap();
    let (map, records) = pair(folder.path(), RECORDS);
    let (document, mut file) = without_first_light(&map);
    for name in ["copy.map", "hall.bak"] {
        MapFile::save_as(&folder.path().join(name), &document).unwrap();
    }
    assert_in_step(open(&folder.path().join("copy.map")));
    assert_eq!(fs::read_to_string(&records).unwrap(), RECORDS);
    for _ in 0..2 {
        file.save(&document).unwrap();
    }
    assert_in_step(open(&map));
}

#[test]
fn a_new_name_whose_darkradiant_file_is_there_without_its_map_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (map, _) = pair(folder.path(), RECORDS);
    let document = open(&map).document;
    let guard = OutputGuard::new(&Home::at(folder.path().join("home")));
    let copy = folder.path().join("copy.map");
    let orphan = folder.path().join("copy.darkradiant");
    fs::write(&orphan, RECORDS).unwrap();
    let refusal = guard.check_map(&copy, &document, Naming::ByUser);
    assert!(matches!(refusal, Err(SaveError::Exists(path)) if path == orphan));

    fs::write(&copy, MAP).unwrap();
    assert!(guard.check_map(&copy, &document, Naming::ByUser).is_ok());
}

#[test]
fn neither_file_changes_unless_both_can() {
    for is_map_at_fault in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let (map, records) = pair(folder.path(), RECORDS);
        let (document, mut file) = without_first_light(&map);
        let at_fault = if is_map_at_fault { &map } else { &records };
        let mut permissions = fs::metadata(at_fault).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(at_fault, permissions).unwrap();
        assert!(
            matches!(file.save(&document), Err(SaveError::ReadOnly(path)) if path == *at_fault)
        );
        assert_eq!([map, records].map(|path| fs::read_to_string(path).unwrap()), [MAP, RECORDS]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn a_change_to_the_layers_alone_is_an_outside_change() {
    let folder = tempfile::tempdir().unwrap();
    let (map, records) = pair(folder.path(), RECORDS);
    let (document, mut file) = without_first_light(&map);
    fs::write(&records, RECORDS.replace("Lamps", "Torches")).unwrap();
    assert!(matches!(file.save(&document), Err(SaveError::ChangedOutside(_))));
    fs::remove_file(&records).unwrap();
    file.save(&document).unwrap();
    assert_in_step(open(&map));
}

#[test]
fn a_stale_or_damaged_file_is_warned_of_and_a_damaged_one_is_never_written() {
    let folder = tempfile::tempdir().unwrap();
    let (map, _) = pair(folder.path(), &RECORDS.replace("Node { 1 }", ""));
    assert!(open(&map).warnings.concat().contains("lists 2 objects and the map has 3"));

    let damaged = RECORDS.replace("Node { 1 }", "Node { one }");
    let (map, records) = pair(folder.path(), &damaged);
    assert!(open(&map).warnings.concat().contains("hall.darkradiant:4:"));
    let (document, mut file) = without_first_light(&map);
    for _ in 0..2 {
        file.save(&document).unwrap();
    }
    assert_eq!(fs::read_to_string(records).unwrap(), damaged);
}

#[test]
fn recovered_work_keeps_its_layers() {
    let folder = tempfile::tempdir().unwrap();
    let (map, _) = pair(folder.path(), RECORDS);
    let (document, file) = without_first_light(&map);
    let home = Home::at(folder.path().join("home"));
    let autosave = Autosaves::new(&home, Duration::ZERO, jamb_job::no_wake()).start();
    autosave.keep(Snapshot { document, file: Some(file), game: "doom3".into(), scripts: vec![] });
    drop(autosave);

    let work = wait_for_recovered(&home, 1).remove(0);
    let mut file = work.file.clone().unwrap();
    let opened = open_recovered(&work, &GameRequest::default(), None);
    file.save(&opened.unwrap().document).unwrap();
    assert_in_step(open(&map));
}

#[cfg(unix)]
#[test]
fn records_are_not_written_through_a_link_to_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let (document, _) = without_first_light(&pair(folder.path(), RECORDS).0);
    let notes = crate::put(folder.path(), "notes.txt", "mine");
    std::os::unix::fs::symlink(&notes, folder.path().join("copy.darkradiant")).unwrap();
    let saved = save_map(&folder.path().join("copy.map"), &document);
    assert!(matches!(saved, Err(SaveError::ForeignLink { .. })), "{saved:?}");
    assert_eq!(crate::text(notes), "mine");
}
