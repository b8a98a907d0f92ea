//! Which copy of a file wins, and which folders belong to a game.

use std::path::PathBuf;

use jamb_assets::Game;
use jamb_assets::profile::Profile;

use crate::{folder, load, numbers, padded, tga, zip};

#[test]
fn names_are_found_in_any_case_and_keep_the_maps_spelling() {
    let packed = zip(&[("textures/base/wall1.tga", tga(8))]);
    let root = folder(&[("A.PK3", packed), ("Textures/Base/Ωmega.TGA", tga(16))]);
    let materials = load("quake3", &[root.path()]).materials;
    assert_eq!([materials.size("base/WALL1"), materials.size("BASE\\ωMEGA")], [[8, 4], [16, 4]]);
    assert_eq!(materials.get("base/WALL1").name, "base/WALL1");
    assert!(materials.names().contains(&"Base/Ωmega".to_owned()));
}

#[test]
fn copies_come_in_the_engines_order_and_say_where_they_are() {
    let packed = |text: &str| zip(&[("x.txt", text.into())]);
    let root = folder(&[
        ("base/pak0.pk3", packed("pak0")),
        ("base/pak1.pk3dir/x.txt", "pak1".into()),
        ("base/pakz.pk3", packed("pakz")),
        ("base/pak_a.pk3", packed("pak_a")),
        ("base/x.txt", "loose".into()),
        ("mod/a.pk3", packed("mod")),
    ]);
    let files = load("quake3", &[&root.path().join("base"), &root.path().join("mod")]).files;
    let texts = files.copies("X.txt").map(|file| String::from_utf8(file.read().unwrap()).unwrap());
    assert_eq!(texts.collect::<Vec<_>>(), ["mod", "loose", "pak_a", "pakz", "pak1", "pak0"]);
    assert_eq!(files.find("x.txt").unwrap().container(), root.path().join("mod/a.pk3"));
}

#[test]
fn quakes_highest_pak_beats_loose_files() {
    let pak = |byte| {
        [b"PACK".into(), numbers(&[13, 64]), vec![byte], padded("x", 56), numbers(&[12, 1])]
            .concat()
    };
    let root = folder(&[("PAK2.PAK", pak(2)), ("pak10.pak", pak(10)), ("x", vec![0])]);
    let files = load("quake", &[root.path()]).files;
    assert_eq!(
        files.copies("x").flat_map(|file| file.read().unwrap()).collect::<Vec<_>>(),
        [10, 2, 0]
    );
}

#[test]
fn a_damaged_archive_costs_only_itself_and_a_missing_folder_is_an_error() {
    let root = folder(&[("a.pk3", zip(&[("x", vec![1])])), ("b.pk3", "not a zip".into())]);
    let game = load("quake3", &[root.path()]);
    assert_eq!(game.files.read("x"), Ok(vec![1]));
    assert!(game.data_warnings().next().unwrap().contains("b.pk3: not a readable"));
    let error = Game::load(game.profile, &[root.path().join("gone")], &[]).unwrap_err();
    assert!(error.to_string().contains("gone: cannot read the game folder"), "{error}");
}

#[test]
fn no_path_leads_out_of_the_game_folder() {
    let root = folder(&[("outside.tga", tga(8)), ("base/x", vec![])]);
    let game = load("quake3", &[&root.path().join("base")]);
    assert!(game.files.read("../outside.tga").is_err());
    assert!(game.files.read(root.path().join("outside.tga").to_str().unwrap()).is_err());
    assert!(game.materials.get("../../outside").is_missing());
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let root = folder(&[
        ("store/p.zip", zip(&[("x", vec![])])),
        ("store/art/y", vec![]),
        ("base/z", vec![]),
    ]);
    for (target, link) in
        [("../store/p.zip", "p.pk3"), ("../store/art", "textures"), (".", "again")]
    {
        std::os::unix::fs::symlink(target, root.path().join("base").join(link)).unwrap();
    }
    let files = load("quake3", &[&root.path().join("base")]).files;
    assert_eq!(
        files.under("").map(|file| file.path()).collect::<Vec<_>>(),
        ["textures/y", "x", "z"]
    );
}

#[test]
fn a_maps_place_and_the_usual_installs_give_the_game_folders() {
    let root = folder(&[("game/BaseQ3/maps/a.map", vec![]), ("game/mod/maps/sub/b.map", vec![])]);
    let at = |paths: &[&str]| -> Vec<PathBuf> {
        paths.iter().map(|path| root.path().join(path)).collect()
    };
    let mut layout = Profile::built_in("quake3").unwrap().assets;
    layout.install_folders = vec![root.path().join("game").display().to_string()];
    assert_eq!(layout.installed_game_dirs(), at(&["game/BaseQ3"]));
    let for_map = |path| layout.game_dirs_for_map(&root.path().join(path));
    assert_eq!(for_map("game/BaseQ3/maps/a.map"), at(&["game/BaseQ3"]));
    assert_eq!(for_map("game/mod/maps/sub/b.map"), at(&["game/BaseQ3", "game/mod"]));
    assert_eq!(for_map("documents/work/maps/c.map"), at(&[]));
}
