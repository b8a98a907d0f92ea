//! From an entity to its model, and from a model's surfaces to their materials.

use std::sync::Arc;

use jamb_assets::models::{ModelRequest, Variant};
use jamb_assets::profile::Profile;
use jamb_assets::{EntityModel, Game};

use crate::{folder, load, numbers, padded, tga};

/// One triangle for each material.
fn obj(materials: &[&str]) -> Vec<u8> {
    let faces = materials.iter().map(|name| format!("usemtl {name}\nf 1 2 3\n"));
    format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{}", String::from_iter(faces)).into()
}

/// `keys` is as in `skin=1 body=2`, with `,` for a space in a value.
fn choose(game: &Game, class: &str, keys: &str) -> Option<EntityModel> {
    let pairs = keys.split(' ').filter_map(|pair| pair.split_once('='));
    let pairs = Vec::from_iter(pairs.map(|(key, value)| (key, value.replace(',', " "))));
    EntityModel::of(game, class, &|key| Some(&pairs.iter().find(|pair| pair.0 == key)?.1))
}

/// As `path skin frame body scale`.
fn describe(game: &Game, class: &str, keys: &str) -> String {
    let Some(EntityModel { request, scale }) = choose(game, class, keys) else {
        return "none".into();
    };
    let Variant { skin, frame, body } = request.variant;
    format!("{} {skin} {frame} {body} {}", request.path(), scale.x)
}

fn materials(game: &Game, class: &str, keys: &str) -> Vec<String> {
    let model = game.models.load(&choose(game, class, keys).unwrap().request).unwrap();
    model.surfaces.iter().map(|surface| surface.material.clone()).collect()
}

fn with_fgd(profile: Profile, text: &str) -> Game {
    let root = folder(&[("a.fgd", text.into())]);
    Game::load(profile, &[], &[root.path().join("a.fgd")]).unwrap()
}

#[test]
fn a_models_materials_resolve_from_the_root_or_beside_it() {
    let surfaces = ["textures/t/wall", "models/peg/shader", "skin.psd"];
    let faces = surfaces.map(|name| format!("usemtl {name}\nf 1 2 3\n")).concat();
    let root = folder(&[
        ("models/peg/peg.obj", format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{faces}").into()),
        ("models/peg/skin.tga", tga(3)),
        ("textures/t/wall.tga", tga(1)),
        ("gfx/shine.tga", tga(2)),
        ("scripts/peg.shader", "models/peg/shader.tga { { map gfx/shine } }".into()),
    ]);
    let game = load("quake3", &[root.path()]);
    let model = game.models.get("models\\peg\\PEG.obj").unwrap();
    let widths = model.surfaces.iter().map(|surface| game.materials.size(&surface.material)[0]);
    assert_eq!(widths.collect::<Vec<_>>(), [1, 2, 3]);
    assert!(Arc::ptr_eq(&model, &game.models.get("models/peg/peg.obj").unwrap()));
    assert!(game.models.get("models/gone.md3").is_err());
}

#[test]
fn an_expression_chooses_the_model_from_the_keys() {
    let switch = r#"{{ spawnflags & 2 && !hidden -> { "path": ":b", skin: skin, 'frame': frame + 1 },
        (size >= 10 || kind == 'big') -> "c", // a comment
        model != Null -> model, "a" }}"#;
    let legacy = r#""a", "b" 1 2 spawnflags = 1, "c" kind = "big""#;
    for (attributes, keys, wanted) in [
        (format!("model({switch})"), "", "a 0 0 0 1"),
        (format!("model({switch})"), "spawnflags=6 skin=3 frame=4 body=2", "b 3 5 2 1"),
        (format!("model({switch})"), "spawnflags=2 skin=-1 frame=x", "b 0 0 0 1"),
        (format!("model({switch})"), "spawnflags=2 hidden=1 size=9", "a 0 0 0 1"),
        (format!("model({switch})"), "size=10.0", "c 0 0 0 1"),
        (format!("model({switch})"), "kind=big model=d", "c 0 0 0 1"),
        (format!("model({switch})"), "model=D", "d 0 0 0 1"),
        ("model('p/' + kind + '.mdl')".into(), "kind=x model=ignored", "p/x.mdl 0 0 0 1"),
        ("model({{ a == 0 && a == '' && a == undefined -> 'y' }})".into(), "", "y 0 0 0 1"),
        ("model({{ 1 + 2 * 3 - 1 == 6 -> {path: 'y', scale: -2} }})".into(), "", "y 0 0 0 -2"),
        ("base(Based) model({{ a -> 'own' }})".into(), "", "based 0 0 0 1"),
        ("base(Based) model({{ a -> 'own' }})".into(), "a=1", "own 0 0 0 1"),
        ("base(Based) model({{ a -> '' }})".into(), "a=1", "none"),
        ("model({path: 'a', scale: [scale, 2]})".into(), "scale=3,1,1", "a 0 0 0 3"),
        ("model({path: 'a', scale: [scale, 2]})".into(), "scale=big modelscale=9", "a 0 0 0 2"),
        ("studio()".into(), "model=m skin=1 sequence=2 body=3", "m 1 2 3 1"),
        ("studio()".into(), "", "none"),
        ("sprite()".into(), "model=s scale=.5", "s 0 0 0 0.5"),
        ("sprite() iconsprite(\"i\")".into(), "", "i 0 0 0 1"),
        (format!("model({legacy})"), "", "a 0 0 0 1"),
        (format!("model({legacy})"), "spawnflags=1", "b 1 2 0 1"),
        (format!("model({legacy})"), "spawnflags=1 kind=big", "c 0 0 0 1"),
        ("model(pathKey = \"p\" frameKey = \"f\")".into(), "p=m f=7", "m 0 7 0 1"),
        (String::new(), "model=m _frame=2 modelscale=7", "m 0 2 0 7"),
        (String::new(), "model=m modelscale=7 modelscale_vec=2,1,1", "m 0 0 0 2"),
    ] {
        let text =
            format!("@BaseClass model(\"based\") = Based []\n@PointClass {attributes} = peg []");
        let game = with_fgd(Profile::built_in("tremulous").unwrap(), &text);
        assert_eq!(game.definitions.warnings(), [], "{attributes}");
        assert_eq!(describe(&game, "peg", keys), wanted, "{attributes} with {keys}");
    }
}

#[test]
fn a_broken_or_bottomless_expression_costs_only_itself() {
    let deep = format!("{}'a'{}", "(".repeat(50_000), ")".repeat(50_000));
    let long = format!("'a'{}", " + ''".repeat(50_000));
    let text = format!(
        "@PointClass model({{ path }}) = a []\n@PointClass model({deep}) = b []\n@PointClass model({long}) = c []"
    );
    let game = with_fgd(Profile::built_in("quake").unwrap(), &text);
    assert_eq!(Vec::from_iter(game.definitions.warnings().iter().map(|it| it.place.line)), [1, 2]);
    assert_eq!(
        ["a", "b", "c"].map(|class| describe(&game, class, "")),
        ["none", "none", "a 0 0 0 1"]
    );
}

#[test]
fn the_game_s_scale_serves_only_where_the_class_gives_none() {
    let mut profile = Profile::built_in("quake").unwrap();
    profile.assets = toml::from_str("model_scale = '[scale, 32]'").unwrap();
    let game = with_fgd(profile, "@PointClass model({path: 'a', scale: own}) = peg []");
    let scales =
        ["", "scale=2", "scale=2 own=3"].map(|keys| choose(&game, "peg", keys).unwrap().scale.x);
    assert_eq!(scales, [32.0, 2.0, 3.0]);
}

#[test]
fn the_built_in_classes_show_what_the_games_spawn() {
    for (game, class, keys, wanted) in [
        ("quake", "info_player_start", "", "progs/player.mdl 0 12 0 1"),
        ("quake", "item_armorInv", "", "progs/armor.mdl 2 0 0 1"),
        ("quake", "item_health", "spawnflags=258", "maps/b_bh100.bsp 0 0 0 1"),
        ("quake", "monster_zombie", "spawnflags=1", "progs/zombie.mdl 0 192 0 1"),
        ("quake2", "monster_soldier_ss", "", "models/monsters/soldier/tris.md2 4 0 0 1"),
        ("quake2", "misc_deadsoldier", "spawnflags=16", "models/deadbods/dude/tris.md2 0 4 0 1"),
        ("halflife", "info_player_start", "", "models/player.mdl 0 0 0 1"),
        ("halflife", "monster_scientist", "body=2", "models/scientist.mdl 1 0 2 1"),
        ("halflife", "monster_tripmine", "", "models/v_tripmine.mdl 0 7 3 1"),
        ("halflife", "env_sprite", "model=sprites/a.spr scale=2", "sprites/a.spr 0 0 0 2"),
    ] {
        assert_eq!(describe(&Game::built_in(game).unwrap(), class, keys), wanted, "{game}");
    }
}

/// Two frames of one pixel, whose indices are 1 and 2.
fn quake_sprite() -> Vec<u8> {
    let frame = |index| [numbers(&[0, 0, 1, 1, 1]), vec![index]].concat();
    [b"IDSP".into(), numbers(&[1, 2, 0, 1, 1, 2, 0, 0]), frame(1), frame(2)].concat()
}

#[test]
fn a_model_s_own_texture_is_a_material_in_the_game_s_palette() {
    let palette = (0..=255).flat_map(|index| [index, 99, 0]).collect();
    let root = folder(&[("progs/a.spr", quake_sprite()), ("gfx/palette.lmp", palette)]);
    let game = load("quake", &[root.path()]);
    let names =
        ["0", "1"].map(|it| materials(&game, "prop", &format!("model=progs/a.spr frame={it}")));
    let pixels = names.each_ref().map(|name| game.materials.picture(&name[0]).unwrap().pixel(0, 0));
    assert_eq!(pixels, [[1, 99, 0, 255], [2, 99, 0, 255]]);
    assert_eq!(game.materials.get(&names[0][0]).cutout, Some(0.5));
    assert!(!game.materials.names().contains(&names[0][0]));
}

#[test]
fn a_pcx_skin_is_found_beside_its_model_or_in_another_format() {
    let mut pcx = [padded("\x0A\x05\x01\x08", 128), vec![1], vec![77; 768]].concat();
    pcx[65..67].copy_from_slice(&[1, 1]);
    let root = folder(&[
        ("models/a/tris.obj", obj(&["C:/art/skin.pcx", "models/a/pain.pcx"])),
        ("models/a/SKIN.pcx", pcx),
        ("models/a/pain.tga", tga(3)),
    ]);
    let game = load("quake2", &[root.path()]);
    let names = materials(&game, "prop", "model=models/a/tris.obj");
    assert_eq!(game.materials.picture(&names[0]).unwrap().pixel(0, 0), [77, 77, 77, 255]);
    assert_eq!(game.materials.size(&names[1]), [3, 4]);
}

#[test]
fn a_doom_3_declaration_gives_the_mesh_its_offset_and_its_skin() {
    let def = "model base { mesh models/a.obj offset ( 0 0 8 ) skin skins/red }\n\
               model imp { inherit base }\nmodel circle { inherit circle }\n\
               entityDef monster_imp { \"model\" \"IMP\" }\n\
               entityDef monster_blue { \"inherit\" \"monster_imp\" \"skin\" \"blue\" }";
    let root = folder(&[
        ("def/a.def", def.into()),
        ("skins/a.skin", "skin skins/red { m/a m/red }\nblue { m/b m/first * m/blue }".into()),
        ("materials/a.mtr", "m/hull { collision }".into()),
        ("models/a.obj", obj(&["m/a", "m/b", "m/hull"])),
    ]);
    let game = load("doom3", &[root.path()]);
    assert_eq!(materials(&game, "monster_imp", ""), ["m/red", "m/b", "m/hull"]);
    assert_eq!(materials(&game, "monster_blue", ""), ["m/blue", "m/first", "m/hull"]);
    assert_eq!(materials(&game, "monster_blue", "skin=skins/red.skin")[0], "m/red");
    assert_eq!(game.models.get("imp").unwrap().bounds(), [[0.0, 0.0, 8.0], [1.0, 0.0, 9.0]]);
    assert!(game.models.get("circle").is_err());
}

#[test]
fn a_quake_iii_skin_file_replaces_materials() {
    let root = folder(&[
        ("models/a.obj", obj(&["models/bark"])),
        ("models/a_autumn.skin", "replace models/bark textures/t/red\r\n".into()),
        ("models/a.obj_2.skin", "models/bark,models/two.tga".into()),
    ]);
    let game = load("quake3", &[root.path()]);
    let with = |skin| materials(&game, "misc_model", &format!("model=models/a.obj _skin={skin}"));
    assert_eq!(["autumn", "2", "3"].map(with).concat(), ["t/red", "models/two", "models/bark"]);
}

#[test]
fn a_cut_off_file_is_refused_by_name_and_only_whole_models_are_offered() {
    let root = folder(&[
        ("progs/cut.spr", quake_sprite()[..60].into()),
        ("models/only.mdc", quake_sprite()),
        ("models/man01.mdl", b"IDSQ".into()),
        ("maps/b_box.bsp", Vec::new()),
        ("maps/start.bsp", Vec::new()),
    ]);
    let game = load("quake", &[root.path()]);
    let message = game.models.load(&ModelRequest::new("progs/cut.spr")).unwrap_err().to_string();
    assert!(message.ends_with("cut.spr: the file is cut short"), "{message}");
    assert!(game.models.get("models/only.md3").is_ok());
    assert_eq!(game.models.paths(), ["maps/b_box.bsp", "models/only.mdc", "progs/cut.spr"]);
}
