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

#[test]
fn a_base_folder_is_a_plain_name() {
    for name in ["../up", "/etc", "a/b", r"a\b", "C:", "..", ".", ".. ", ""] {
        let text = format!("extends = 'quake3'\n\n[assets]\nbase_folders = ['ok', '{name}']\n");
        let root = folder(&[("mod.toml", text.into())]);
        let error = Profile::load(root.path().join("mod.toml")).unwrap_err().to_string();
        assert!(error.contains("mod.toml:4:") && error.contains("plain name"), "{name}: {error}");
    }
}

/// An archive of `count` copies of one file, which is packed only once.
fn repeated(count: usize, extension: &str, bytes: &[u8]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let name = |number| format!("scripts/big{number}.{extension}");
    let mut one =
        zip::ZipArchive::new(std::io::Cursor::new(zip(&[("one", bytes.into())]))).unwrap();
    for number in 0..count {
        writer.raw_copy_file_rename(one.by_index(0).unwrap(), name(number)).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused_and_the_rest_loads() {
    let good = zip(&[("scripts/z.shader", b"textures/t/a { surfaceparm water }".into())]);
    let cases = [
        (repeated(100, "shader", &[b' '; 1 << 20]), "big.pk3: its scripts are not read"),
        (repeated(100, "def", &[b' '; 1 << 20]), "big.pk3:1: its definition files are not read"),
        (repeated(2, "shader", "a{}".repeat(600_000).as_bytes()), "more than 524288 blocks"),
        (repeated(1, "shader", format!("a{{{}}}", "(".repeat(70_000)).as_bytes()), "65536 words"),
    ];
    for (archive, words) in cases {
        let root = folder(&[("big.pk3", archive), ("good.pk3", good.clone())]);
        let game = load("quake3", &[root.path()]);
        let mut warnings: Vec<_> = game.data_warnings().map(str::to_owned).collect();
        warnings.extend(game.definitions.warnings().iter().map(ToString::to_string));
        assert!(warnings.iter().any(|it| it.contains(words)), "{words}: {warnings:?}");
        assert!(game.materials.get("t/a").is_liquid());
    }
}
