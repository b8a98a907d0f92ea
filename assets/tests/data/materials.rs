//! From a name to its meaning, size and picture, in each style of game data.

use jamb_assets::materials::{Blend, Image, placeholder};

use crate::{folder, load, numbers, tga, zip};

#[test]
fn every_shader_list_counts_and_an_unlisted_shader_is_unknown_to_the_compiler() {
    let root = folder(&[
        ("p.pk3", zip(&[("scripts/shaderlist.txt", "b".into())])),
        ("scripts/shaderlist.txt", "C".into()),
        (
            "scripts/a.shader",
            "textures/t/twice { surfaceparm fog } textures/t/a { surfaceparm trans }".into(),
        ),
        (
            "scripts/b.shader",
            "textures/t/twice { surfaceparm lava } textures/t/b { surfaceparm trans }".into(),
        ),
        ("scripts/c.shader", "\ntextures/t/twice { surfaceparm sky }".into()),
    ]);
    let materials = load("quake3", &[root.path()]).materials;
    let [twice, unlisted, listed] = ["t/twice", "t/a", "t/b"].map(|name| materials.get(name));
    assert!(twice.is_sky() && twice.declared_at.as_ref().unwrap().ends_with("c.shader:2"));
    assert!(unlisted.is_unlisted && unlisted.compiler_flags().seals());
    assert!(!listed.is_unlisted && !listed.compiler_flags().seals());
}

#[test]
fn alpha_counts_only_when_the_shader_asks() {
    let script = "
        textures/t/glow { { map textures/t/clear } { map textures/t/clear blendFunc blend } }
        textures/t/lit { { map $lightmap } { map textures/t/clear blendFunc filter } }
        textures/t/grate { { map textures/t/clear alphaFunc GE128 } { map $lightmap blendFunc filter } }
        textures/t/inverse { { map textures/t/clear alphaFunc LT128 } }
        textures/t/glass { { map textures/t/clear blendFunc GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA } }
        textures/t/flame { { map textures/t/clear blendFunc add } }
        textures/t/ghost { qer_trans 0.25 { map textures/t/clear } }";
    let root = folder(&[("scripts/t.shader", script.into()), ("textures/t/clear.tga", tga(4))]);
    let materials = load("quake3", &[root.path()]).materials;
    for (name, expected) in [
        ("t/clear", (Blend::Opaque, None, 1.0, 255)),
        ("t/glow", (Blend::Opaque, None, 1.0, 255)),
        ("t/lit", (Blend::Opaque, None, 1.0, 255)),
        ("t/grate", (Blend::Opaque, Some(0.5), 1.0, 0)),
        ("t/inverse", (Blend::Opaque, Some(0.5), 1.0, 255)),
        ("t/glass", (Blend::Alpha, None, 1.0, 0)),
        ("t/flame", (Blend::Additive, None, 1.0, 255)),
        ("t/ghost", (Blend::Alpha, None, 0.25, 255)),
    ] {
        let (material, alpha) = (materials.get(name), materials.picture(name).unwrap().rgba[3]);
        assert_eq!((material.blend, material.cutout, material.opacity, alpha), expected, "{name}");
    }
}

#[test]
fn the_size_is_that_of_the_image_the_compiler_picks() {
    let script = "
        textures/t/edited { qer_editorimage textures/t/editor.jpg { map textures/t/stage } }
        textures/t/named { qer_editorimage textures/t/gone { map textures/t/stage } }
        textures/t/staged { { map $lightmap } { map textures/t/stage.tga } }
        textures/t/bare { { map textures/t/gone } }";
    let root = folder(&[
        ("scripts/t.shader", script.into()),
        ("textures/t/editor.tga", tga(1)),
        ("textures/t/editor.jpg", tga(9)),
        ("textures/t/edited.tga", tga(9)),
        ("textures/t/named.tga", tga(2)),
        ("textures/t/stage.tga", tga(3)),
    ]);
    let materials = load("quake3", &[root.path()]).materials;
    let widths = ["t/edited", "t/named", "t/staged", "t/bare", "t/unknown"]
        .map(|name| materials.size(name)[0]);
    assert_eq!(widths, [1, 2, 3, 64, 64]);
    assert!(materials.get("t/bare").is_missing() && materials.get("textures/t/stage").is_missing());
    assert_eq!(materials.picture("t/unknown"), Ok(placeholder()));
}

#[test]
fn nothing_is_decoded_until_its_picture_is_asked_for() {
    let mut cut = Image::from_fn(512, 4, |x, y| [x as u8, y as u8, 0, 255]).to_png().unwrap();
    cut.truncate(48);
    let root = folder(&[("p.pk3", zip(&[("textures/t/cut.png", cut)]))]);
    let game = load("quake3", &[root.path()]);
    assert_eq!(game.data_warnings().count(), 0);
    assert!(game.materials.names().contains(&"t/cut".to_owned()));
    assert_eq!(game.materials.size("t/cut"), [512, 4]);
    assert!(game.materials.picture("t/cut").unwrap_err().to_string().contains("p.pk3"));
}

#[test]
fn a_sky_shows_its_box_and_not_its_editor_label() {
    let script = "textures/t/sky {\nqer_editorimage textures/t/label\nskyparms env/dusk - -\n}";
    let sides = ["rt", "lf", "ft", "bk", "up", "dn"].map(|side| format!("env/dusk_{side}.tga"));
    let mut files = vec![("scripts/t.shader", script.into()), ("textures/t/label.tga", tga(2))];
    files.extend(sides.iter().map(|path| (path.as_str(), tga(8))));
    let root = folder(&files);
    let materials = load("quake3", &[root.path()]).materials;
    assert_eq!((materials.size("t/sky")[0], materials.picture("t/sky").unwrap().width), (2, 8));
    let faces = materials.get("t/sky").sky_box.clone().unwrap();
    assert_eq!((faces[4].as_str(), materials.image(&faces[4]).unwrap().width), ("env/dusk_up", 8));
}

#[test]
fn a_games_bare_tool_shader_keeps_its_meaning_and_gains_a_look() {
    let root = folder(&[(
        "scripts/common.shader",
        "textures/common/trigger { surfaceparm nodraw }".into(),
    )]);
    let trigger = load("quake3", &[root.path()]).materials.get("common/trigger");
    assert!(trigger.is_trigger() && !trigger.is_missing() && trigger.opacity < 1.0);
    assert!(trigger.flags.seals() && trigger.declared_at.is_some());
}

#[test]
fn doom3_finds_its_compressed_copies() {
    let packed = zip(&[
        ("materials/sub/a.mtr", "textures/a/wall { diffusemap textures/a/wall_d.tga }".into()),
        ("dds/textures/a/wall_d.dds", [b"DDS ".into(), numbers(&[124, 0, 32, 16])].concat()),
    ]);
    let root = folder(&[("pak000.pk4", packed)]);
    let materials = load("doom3", &[root.path()]).materials;
    assert_eq!([materials.size("textures/a/wall"), materials.size("a/wall")], [[16, 32]; 2]);
}

#[test]
fn a_wal_says_what_it_is() {
    let wal =
        [vec![0; 32], numbers(&[2, 1, 100]), vec![0; 44], numbers(&[0x10, 0x20, 0]), vec![0; 2]]
            .concat();
    let root = folder(&[("textures/e1u1/pool.wal", wal), ("textures/e1u1/pool.tga", tga(64))]);
    let materials = load("quake2", &[root.path()]).materials;
    let pool = materials.get("e1u1/pool");
    assert!(pool.is_liquid() && !pool.blocks_player() && pool.blend == Blend::Alpha);
    assert_eq!(materials.size("e1u1/pool"), [2, 1]);
}

#[test]
fn a_tga_of_24_bits_that_claims_alpha_loads() {
    let dir = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/odd-images");
    let materials = load("quake3", &[&dir]).materials;
    let picture = materials.picture("t/alpha-bits-in-24").unwrap();
    assert_eq!(picture.pixel(0, 0), [255, 0, 0, 255]);
    assert_eq!(materials.size("t/alpha-bits-in-24"), [picture.width, picture.height]);
}

#[test]
fn a_base_shader_passes_on_what_q3map2_has_read_by_then() {
    let shaders = "textures/t/base { surfaceparm water }
        textures/t/child { q3map_baseShader textures/t/base\n surfaceparm nodraw }
        textures/t/grandchild { q3map_baseShader textures/T/child.tga }
        textures/t/reset { surfaceparm nodraw\n q3map_baseShader textures/t/base }
        textures/t/early { q3map_baseShader textures/t/late }
        textures/t/late { surfaceparm water }";
    let root = folder(&[
        ("scripts/t.shader", shaders.into()),
        ("scripts/shaderlist.txt", b"T.Shader".into()),
    ]);
    let materials = load("quake3", &[root.path()]).materials;
    let traits = |name| {
        let material = materials.get(name);
        (material.is_liquid(), material.is_nodraw(), material.is_unlisted)
    };
    assert_eq!(traits("t/child"), (true, true, false));
    assert_eq!(traits("t/grandchild"), (true, true, false));
    assert_eq!(traits("t/reset"), (true, false, false));
    assert_eq!(traits("t/early"), (false, false, false));
}
