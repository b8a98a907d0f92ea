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
        let (settings, message) = Settings::load(&home);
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

    let side_file = SideFile {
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
