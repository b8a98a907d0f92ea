//! Writing the built-in assets into a game folder without harming what is there.

use std::fs;

use jamb_assets::install::{Installed, install_for_game};
use jamb_assets::profile::Profile;
use jamb_assets::{AssetError, Game};

use crate::{folder, load, tga, zip};

fn install(dir: &std::path::Path) -> Result<Installed, AssetError> {
    install_for_game(&Game::built_in("quake3").unwrap().profile, &[], dir)
}

#[test]
fn installed_assets_read_back_as_the_built_in_ones_and_edits_survive_a_second_run() {
    let root = folder(&[]);
    let dir = root.path().join("baseq3");
    let first = install(&dir).unwrap();
    let (installed, built_in) = (load("quake3", &[&dir]), Game::built_in("quake3").unwrap());
    assert_eq!(installed.data_warnings().count(), 0);
    assert_eq!(installed.materials.names(), built_in.materials.names());
    for name in installed.materials.names() {
        let [found, expected] = [&installed, &built_in].map(|game| game.materials.get(&name));
        assert!(found.image_file.is_some(), "{name}");
        assert_eq!(
            (found.compiler_flags(), found.opacity),
            (expected.flags, expected.opacity),
            "{name}"
        );
    }
    assert_eq!(installed.materials.picture("jamb/tiles"), built_in.materials.picture("jamb/tiles"));
    assert!(
        fs::read_to_string(dir.join("scripts/jamb.def")).unwrap().contains("func_door_rotating")
    );

    let edited = dir.join("textures/jamb/brick.tga");
    fs::write(&edited, "mine").unwrap();
    let second = install(&dir).unwrap();
    assert!(second.written.is_empty() && second.listed.is_empty());
    assert_eq!(
        (second.unchanged.len() + 1, &second.kept),
        (first.written.len(), &vec![edited.clone()])
    );
    assert!(second.to_string().contains("brick.tga"));
    assert_eq!(fs::read(edited).unwrap(), b"mine");
}

#[test]
fn the_games_own_tools_and_shader_list_are_kept() {
    let packed = zip(&[
        ("scripts/common.shader", "textures/common/origin { surfaceparm origin }".into()),
        ("scripts/off.shader", vec![]),
        ("textures/common/clip.jpg", tga(8)),
    ]);
    let root = folder(&[("pak0.pk3", packed), ("scripts/ShaderList.txt", "// mine\r\nsky".into())]);
    install(root.path()).unwrap();
    let list = fs::read_to_string(root.path().join("scripts/ShaderList.txt")).unwrap();
    assert_eq!(list, "// mine\r\nsky\r\ncommon\r\njamb\r\njamb_tools\r\n");
    let materials = load("quake3", &[root.path()]).materials;
    let [origin, clip] = ["common/origin", "common/clip"].map(|name| materials.get(name));
    assert!(origin.declared_at.as_ref().unwrap().contains("pak0.pk3") && !origin.is_unlisted);
    assert!(clip.declared_at.as_ref().unwrap().contains("jamb_tools.shader"));
    assert!(clip.image_file.as_ref().unwrap().contains("pak0.pk3"));
}

#[test]
fn a_first_shader_list_keeps_the_base_games_scripts_in_use() {
    let root = folder(&[("baseq3/pak0.pk3", zip(&[("scripts/liquids.shader", vec![])]))]);
    let installed = install(&root.path().join("mod")).unwrap();
    assert_eq!(installed.listed, ["liquids", "jamb", "jamb_tools"]);
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    let root = folder(&[("file", vec![])]);
    let error = install(&root.path().join("file")).unwrap_err();
    assert!(error.to_string().contains("file: cannot write there"), "{error}");
    let error =
        install_for_game(&Profile::built_in("quake").unwrap(), &[], root.path()).unwrap_err();
    assert!(error.to_string().contains("Quake III shaders"), "{error}");
}
