//! The materials, models, classes and filters of a game that a `GameConfig.cfg` describes.

use std::fs;

use jamb_assets::profile::Profile;
use jamb_assets::{EntityModel, Game};
use tempfile::TempDir;

use crate::configs::{BEVY, GODOT, OLD, Project};
use crate::{folder, tga};

fn game_in(root: &TempDir, project: &Project) -> Game {
    let profile = Profile::load(project.write(root.path(), root.path())).unwrap();
    let dirs = profile.game_dirs_for(None);
    Game::load(profile, &dirs, &[]).unwrap()
}

#[test]
fn the_browser_has_the_games_images_without_their_companions() {
    let images = ["moss", "moss/moss_ao", "lone_normal", "tin_rough", "tools/wall", "dev/Skip"];
    let mut files = Vec::from_iter(images.map(|name| (format!("textures/{name}.tga"), tga(4))));
    files.extend(
        ["textures/sun.exr", "textures/icon.png", "ui/a.tga"].map(|it| (it.into(), tga(4))),
    );
    let root = folder(&Vec::from_iter(files.iter().map(|(path, bytes)| (&**path, bytes.clone()))));
    let game = game_in(&root, &GODOT);
    let expected = "__TB_empty dev/Skip lone_normal moss sun tools/pivot tools/wall walls/Brick";
    assert_eq!(game.materials.names().join(" "), expected);
    assert_eq!(game.default_material(), "lone_normal");
    assert!(game.materials.get("tools/wall").is_clip() && !game.materials.get("sun").is_missing());
    assert_eq!(game.profile.tool_materials.caulk, "dev/Skip");
    for foreign in ["jamb/stone_blocks", "common/caulk"] {
        assert!(game.materials.get(foreign).is_missing(), "{foreign}");
    }
    let classes = game.definitions.classes().iter().map(|class| class.name.as_str());
    assert_eq!(
        Vec::from_iter(classes).join(" "),
        "area_kill Gate lamp player_spawn scenery shutter worldspawn"
    );
    let zone = &game.profile.filters["kill-zone"];
    assert!(zone.see_through && zone.takes_class("area_kill") && !zone.takes_class("Gate"));
}

#[test]
fn a_gltf_model_is_shown_at_the_games_scale() {
    let scale = |project: &Project, keys: &[(&str, &'static str)]| {
        let game = game_in(&folder(&[]), project);
        let value = |key: &str| keys.iter().find(|pair| pair.0 == key).map(|pair| pair.1);
        EntityModel::of(&game, "lamp", &value).unwrap().scale.x
    };
    assert_eq!(scale(&GODOT, &[]), 32.0);
    assert_eq!(scale(&BEVY, &[("model", "lamp.glb")]), 39.37008);
    assert_eq!(scale(&BEVY, &[("model", "lamp.glb"), ("scale", "20")]), 20.0);
    assert_eq!(scale(&OLD, &[("model", "lamp.obj")]), 1.0);
}

#[test]
fn a_configuration_of_a_known_game_keeps_its_doors_and_its_compiler() {
    let text = OLD.config.replace("searchpath: \".\"", "searchpath: \"baseq2\"");
    let root = folder(&[("GameConfig.cfg", text.into_bytes())]);
    let profile = Profile::load(root.path()).unwrap();
    assert!(profile.has_compiler && profile.body.is_none());
    assert_eq!(profile.hinged_class().unwrap().0, "func_door_rotating");
    assert_eq!(profile.header_names, [OLD.name]);
}

#[test]
fn a_missing_definition_file_is_a_warning_and_a_saved_file_reads_as_a_clean_one() {
    let root = folder(&[]);
    let clean = game_in(&root, &GODOT).profile;
    let text = format!("\u{FEFF}{}", GODOT.config.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.into_bytes(), utf16] {
        fs::write(root.path().join("GameConfig.cfg"), bytes).unwrap();
        let profile = Profile::load(root.path()).unwrap();
        assert_eq!(Game::load(profile, &[], &[]).unwrap().profile, clean);
    }
    fs::remove_file(root.path().join("game.fgd")).unwrap();
    let game = Game::load(clean, &[], &[]).unwrap();
    assert!(game.definitions.warnings()[0].to_string().contains("game.fgd"));
}
