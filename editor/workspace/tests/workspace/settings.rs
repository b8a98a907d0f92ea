//! Settings and side files come back as saved, and what cannot be read is kept.

use jamb_assets::profile::Profile;
use jamb_workspace::{Bookmark, CameraBox, Home, Settings, SideFile, Silenced};
use tempfile::tempdir;

use crate::{names_in, put, text};

#[test]
fn settings_come_back_as_saved() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path().join("new/höme"));
    let (mut settings, message) = Settings::load(&home);
    assert_eq!((&settings, message), (&Settings::default(), None));

    let (hall, other) = (folder.path().join("карты/\"hall\".map"), folder.path().join("b.map"));
    [&hall, &other, &hall].into_iter().for_each(|path| settings.remember_file(path));
    assert_eq!(settings.recent_files, [hall, other]);
    settings.layout = Some("{\"tiles\": '''\n}".into());
    settings.key_overrides.insert("door.swing".into(), vec!["Ctrl+O".into()]);
    settings.programs.insert("q3map2".into(), "/opt/my tools/q3map2".into());
    settings.game_mut("quake3").build_presets = Profile::built_in("quake3").unwrap().build.presets;
    settings.save(&home).unwrap();
    assert_eq!(Settings::load(&home), (settings, None));
}

#[test]
fn damaged_and_newer_settings_are_set_aside_with_a_message() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path());
    let cases =
        [("version = 1\nfly_speed = \"fast\"", "settings.toml:2:13"), ("version = 99", "newer")];
    for (number, (content, cause)) in (1..).zip(cases) {
        put(folder.path(), "settings.toml", content);
        let (mut settings, message) = Settings::load(&home);
        let (message, kept) = (message.unwrap(), format!("settings.toml.{number}.bak"));
        assert!(message.contains(cause) && message.contains(&kept), "{message}");
        settings.save(&home).unwrap();
        assert_eq!(text(folder.path().join(kept)), content);
    }
}

#[test]
fn settings_edited_in_notepad_are_read_and_useless_numbers_ignored() {
    let folder = tempdir().unwrap();
    let content = "\u{FEFF}theme = \"light\"\r\nfly_speed = nan\r\nfar_clip = -1";
    put(
        folder.path(),
        "settings.toml",
        content.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let expected = Settings { theme: "light".into(), ..Settings::default() };
    assert_eq!(Settings::load(&Home::at(folder.path())), (expected, None));
}

#[test]
fn a_side_file_exists_only_while_it_has_something_to_keep() {
    let folder = tempdir().unwrap();
    let map = folder.path().join("hall.v2.map");
    SideFile::default().save(&map).unwrap();
    assert_eq!(names_in(folder.path()), [""; 0]);

    let mut side_file = SideFile {
        game: Some("padman".into()),
        reversal: Some("smooth".into()),
        camera_box: Some(CameraBox { min: [-8.0; 3], max: [8.5; 3] }),
        bookmarks: vec![Bookmark {
            name: "1".into(),
            position: [1.0; 3],
            yaw_degrees: 90.0,
            pitch_degrees: 0.1,
        }],
        silenced: vec![Silenced { code: "door-clash".into(), subject: None }],
        ..SideFile::default()
    };
    side_file.save(&map).unwrap();
    assert_eq!(names_in(folder.path()), ["hall.v2.jamb.toml"]);
    assert_eq!(SideFile::load(&map), (side_file, None));
    SideFile::default().save(&map).unwrap();
    assert_eq!(names_in(folder.path()), [""; 0]);
}

#[test]
fn a_newer_side_file_is_neither_removed_nor_overwritten() {
    let folder = tempdir().unwrap();
    let (map, path) =
        (folder.path().join("a.map"), put(folder.path(), "a.jamb.toml", "version = 2"));
    let (mut side_file, message) = SideFile::load(&map);
    assert!(message.unwrap().contains("newer"));
    side_file.save(&map).unwrap();
    assert_eq!(text(&path), "version = 2");
    side_file.game = Some("et".into());
    side_file.save(&map).unwrap();
    assert_eq!(text(folder.path().join("a.jamb.toml.1.bak")), "version = 2");
}

#[test]
fn mutated_settings_are_usable_or_set_aside_whole() {
    let mut random = fastrand::Rng::with_seed(7);
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path());
    Settings { far_clip: Some(4096.0), ..Settings::default() }.save(&home).unwrap();
    let clean = std::fs::read(home.settings_file()).unwrap();
    for _ in 0..300 {
        let (folder, mut bytes) = (tempdir().unwrap(), clean.clone());
        let (home, at) = (Home::at(folder.path()), random.usize(..clean.len() - 3));
        bytes.splice(at..at + random.usize(..4), random.choice(*b"-0e[\"=#\n\r\xE9\0"));
        std::fs::write(home.settings_file(), &bytes).unwrap();
        let (settings, message) = Settings::load(&home);
        assert!(settings.fly_speed > 0.0 && settings.far_clip.is_none_or(|far| far > 0.0));
        assert_eq!(home.settings_file().exists(), message.is_none());
        let kept = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
        assert_eq!(std::fs::read(kept).unwrap(), bytes);
    }
}

#[test]
fn two_copies_keep_each_others_settings() {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path());
    let at = |name| folder.path().join(name);
    let mut before = Settings { far_clip: Some(4096.0), ..Settings::default() };
    before.remember_file(&at("old.map"));
    before.game_mut("quake3").game_dirs = vec![at("kept"), at("dropped")];
    before.save(&home).unwrap();

    let [mut first, mut second] = [(); 2].map(|()| Settings::load(&home).0);
    first.theme = "light".into();
    first.far_clip = None;
    first.fly_speed = 100.0;
    first.remember_file(&at("a.map"));
    first.programs.insert("q3map2".into(), at("q3map2"));
    first.game_mut("quake3").game_dirs.pop();
    second.fly_speed = 200.0;
    second.remember_file(&at("b.map"));
    second.programs.insert("qbsp".into(), at("qbsp"));
    second.game_mut("quake3").game_dirs.push(at("added"));
    first.save(&home).unwrap();
    second.save(&home).unwrap();
    // A copy that has changed nothing since its last save undoes nothing.
    first.save(&home).unwrap();

    let (both, _) = Settings::load(&home);
    assert_eq!((both.theme.as_str(), both.far_clip, both.fly_speed), ("light", None, 200.0));
    assert_eq!(both.recent_files, ["b.map", "a.map", "old.map"].map(at));
    assert_eq!(Vec::from_iter(both.programs.keys()), ["q3map2", "qbsp"]);
    assert_eq!(both.games["quake3"].game_dirs, ["kept", "added"].map(at));
}

#[cfg(unix)]
#[test]
fn copies_that_save_at_the_same_moment_lose_nothing() {
    let folder = tempdir().unwrap();
    let home = &Home::at(folder.path());
    std::thread::scope(|scope| {
        for copy in 0..4 {
            scope.spawn(move || {
                let (mut settings, _) = Settings::load(home);
                for number in 0..8 {
                    settings.programs.insert(format!("{copy}-{number}"), "x".into());
                    settings.save(home).unwrap();
                }
            });
        }
    });
    assert_eq!(Settings::load(home).0.programs.len(), 32);
}

#[test]
fn two_copies_keep_each_others_bookmarks() {
    let folder = tempdir().unwrap();
    let map = folder.path().join("a.map");
    let bookmark = |name: &str, x| Bookmark {
        name: name.into(),
        position: [x, 0.0, 0.0],
        yaw_degrees: 0.0,
        pitch_degrees: 0.0,
    };
    let bookmarks = vec![bookmark("hall", 0.0), bookmark("yard", 0.0)];
    SideFile { bookmarks, ..SideFile::default() }.save(&map).unwrap();
    let [mut first, mut second] = [(); 2].map(|()| SideFile::load(&map).0);
    first.bookmarks[0] = bookmark("hall", 64.0);
    first.silenced.push(Silenced { code: "leak".into(), subject: None });
    first.save(&map).unwrap();
    second.bookmarks[1] = bookmark("roof", 0.0);
    second.save(&map).unwrap();
    let (both, _) = SideFile::load(&map);
    assert_eq!(both.bookmarks, [bookmark("hall", 64.0), bookmark("roof", 0.0)]);

    // With nothing left of its own, a copy still does not remove the file.
    second.bookmarks.clear();
    second.save(&map).unwrap();
    assert_eq!(SideFile::load(&map).0.silenced, first.silenced);
}

#[cfg(unix)]
#[test]
fn a_side_file_that_links_to_another_kind_of_file_is_not_written_through() {
    let folder = tempdir().unwrap();
    let victim = put(folder.path(), "Cargo.toml", "[package]");
    for (name, target) in [("a", victim.clone()), ("b", folder.path().join("absent"))] {
        let map = folder.path().join(name).with_extension("map");
        std::os::unix::fs::symlink(&target, SideFile::path_for(&map)).unwrap();
        let mut side_file = SideFile { game: Some("et".into()), ..SideFile::load(&map).0 };
        assert!(side_file.save(&map).is_err());
    }
    assert_eq!(text(victim), "[package]");
    assert!(!folder.path().join("absent").exists());
}
