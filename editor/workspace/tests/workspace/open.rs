//! Which game a map opens as, and with which folders.

use std::path::Path;

use jamb_workspace::{GameRequest, Settings, open_map};
use tempfile::tempdir;

use crate::{map_text, put};

fn game_of(map: &Path, requested: Option<&str>) -> String {
    let request = GameRequest { game: requested.map(String::from), ..GameRequest::default() };
    open_map(map, &request, None).unwrap().game.profile.name
}

#[test]
fn the_request_beats_the_side_file_and_that_the_header() {
    let folder = tempdir().unwrap();
    let map = put(folder.path(), "a.map", format!("// Game: Quake 2\n{}", map_text("")));
    assert_eq!(game_of(&map, None), "quake2");
    put(folder.path(), "a.jamb.toml", "game = \"mods/mine.toml\"");
    let opened = open_map(&map, &GameRequest::default(), None).unwrap();
    assert_eq!(opened.game.profile.name, "quake2");
    assert!(opened.warnings[0].contains("mine.toml"));
    put(folder.path(), "mods/mine.toml", "extends = \"padman\"");
    assert_eq!(game_of(&map, None), "mine");
    assert_eq!(game_of(&map, Some("et")), "et");
}

#[test]
fn without_a_word_on_the_game_the_syntax_decides() {
    let folder = tempdir().unwrap();
    let with_face = |face| {
        format!(
            "{{\n\"classname\" \"worldspawn\"\n{{\n( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) {face}\n}}\n}}\n"
        )
    };
    let cases = [
        (map_text(""), "quake3"),
        (with_face("common/caulk 0 0 0 1 1 0 0 0"), "quake3"),
        (with_face("e1u1/floor1_1 0 0 0 1 1"), "quake2"),
        (with_face("city1_1 0 0 0 1 1"), "quake"),
        (with_face("WALL [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"), "halflife"),
        (format!("Version 3\n{}", map_text("")), "doom3"),
    ];
    for (content, game) in cases {
        assert_eq!(game_of(&put(folder.path(), "a.map", &content), None), game, "{content}");
    }
}

#[test]
fn the_window_adds_the_maps_own_game_folder_and_survives_a_stale_set_up() {
    let folder = tempdir().unwrap();
    let base = folder.path().join("baseq3");
    put(&base, "scripts/shaderlist.txt", "");
    let map = put(folder.path(), "mymod/maps/a.map", map_text(""));
    let mut settings = Settings::default();
    settings.game_mut("quake3").game_dirs = vec![base.clone(), folder.path().join("unplugged")];
    settings.game_mut("quake3").definition_files =
        vec![put(folder.path(), "my.fgd", "@PointClass = peg []")];

    let opened = open_map(&map, &GameRequest::default(), Some(&settings)).unwrap();
    let game_dirs = [base, folder.path().join("mymod")];
    assert_eq!(opened.game.files.game_dirs(), game_dirs);
    assert!(opened.game.definitions.class("peg").is_some());
    assert!(opened.warnings[0].contains("unplugged"));
    let without_settings = open_map(&map, &GameRequest::default(), None).unwrap();
    assert_eq!(without_settings.game.files.game_dirs(), game_dirs);
    assert!(without_settings.game.definitions.class("peg").is_none());

    put(folder.path(), "my.fgd", "no longer definitions");
    let opened = open_map(&map, &GameRequest::default(), Some(&settings)).unwrap();
    assert!(opened.warnings[1].contains("my.fgd"));
}

#[test]
fn the_window_knows_a_game_by_its_base_folder_unless_that_would_stop_a_door() {
    let folder = tempdir().unwrap();
    let mut settings = Settings::default();
    settings.game_mut("openarena").game_dirs = vec![folder.path().into()];
    let door = map_text("") + "{\n\"classname\" \"func_door_rotating\"\n}\n";
    for (name, content, game) in [
        ("BaseOA/maps/a.map", map_text(""), "openarena"),
        ("BaseOA/maps/a.map", door, "quake3"),
        ("darkmod/maps/a.map", format!("Version 2\n{}", map_text("")), "darkmod"),
        ("darkmod/maps/a.map", map_text(""), "quake3"),
        (
            "maps/a.map",
            include_str!("../../../../tests/cases/d3/maps/tdm_model_door.map").into(),
            "darkmod",
        ),
        ("base/maps/a.map", map_text(""), "quake3"),
    ] {
        let map = put(folder.path(), name, content);
        let opened = open_map(&map, &GameRequest::default(), Some(&settings)).unwrap();
        assert_eq!(opened.game.profile.name, game, "{name}");
    }
}
