//! What released versions stored opens whole.

use std::fs;
use std::path::Path;

use jamb_document::export::Part;
use jamb_workspace::build::{BuildPlan, BuildRequest};
use jamb_workspace::{GameRequest, Home, Recovered, Settings, SideFile, open_map, open_recovered};
use tempfile::{TempDir, tempdir};
use toml::{Table, Value};

use crate::{put, text};

fn copy_of_release() -> TempDir {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/0.1.0");
    let folder = tempdir().unwrap();
    let own_path = folder.path().to_str().unwrap().replace('\\', "/");
    let mut pending = vec![source.clone()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let name = path.strip_prefix(&source).unwrap().to_str().unwrap();
        put(folder.path(), name, text(&path).replace("/home/mapper/castle", &own_path));
    }
    folder
}

/// `new` may have more keys, but has every one of `old` with its value.
#[track_caller]
fn assert_holds(new: &Table, old: &Table) {
    for (key, old) in old {
        match (new.get(key), old) {
            (Some(Value::Table(new)), Value::Table(old)) => assert_holds(new, old),
            _ if key == "version" => {}
            (new, old) => assert_eq!(new, Some(old), "{key}"),
        }
    }
}

#[test]
fn settings_lose_nothing_by_being_loaded_and_saved() {
    let folder = copy_of_release();
    let home = Home::at(folder.path().join("home"));
    let released: Table = text(home.settings_file()).parse().unwrap();
    let (mut settings, message) = Settings::load(&home);
    assert_eq!(message, None);
    assert_holds(&toml::to_string(&settings).unwrap().parse().unwrap(), &released);
    settings.save(&home).unwrap();
    assert_holds(&text(home.settings_file()).parse().unwrap(), &released);
}

#[test]
fn a_map_opens_with_its_side_file_and_profile_and_builds_unasked() {
    let folder = copy_of_release();
    let map = folder.path().join("keep.map");
    let opened = open_map(&map, &GameRequest::default(), None).unwrap();
    assert_eq!(opened.warnings, [""; 0]);
    assert_eq!(opened.game.profile.title, "Castle Siege");
    assert_eq!(opened.document.to_bytes(), fs::read(&map).unwrap());
    let released: Table = text(SideFile::path_for(&map)).parse().unwrap();
    assert_holds(&Table::try_from(&opened.side_file).unwrap(), &released);

    let mut settings = Settings::default();
    settings.programs.insert("q3map2".into(), put(folder.path(), "q3map2", ""));
    let request = BuildRequest {
        game: opened.game.into(),
        map_path: &map,
        part: &Part::Whole,
        preset: None,
        may_overwrite: false,
        bots: 0,
    };
    let plan = BuildPlan::new(request, &settings, &Home::at(folder.path().join("home")));
    assert_eq!(plan.unwrap().commands().len(), 3);
}

#[test]
fn unsaved_work_is_offered_and_restored() {
    let folder = copy_of_release();
    let home = Home::at(folder.path().join("home"));
    let [work] = <[Recovered; 1]>::try_from(Recovered::find(&home)).unwrap();
    let file = work.file.as_ref().unwrap();
    assert_eq!((file.path(), file.outside_change()), (&*folder.path().join("keep.map"), None));
    let request = GameRequest::default();
    let settings = Settings::default();
    let opened = open_recovered(&work, &request, Some(&settings)).unwrap();
    assert_eq!(opened.game.profile.title, "Castle Siege");
    assert_eq!(opened.document.to_bytes(), fs::read(work.map_file()).unwrap());
    assert_eq!(opened.side_file.bookmarks[0].name, "hall");
}
