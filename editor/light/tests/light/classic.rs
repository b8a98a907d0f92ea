//! Quake, Quake II and Half-Life: rules that no recording shows.

use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::Document;
use jamb_light::{Compiler, Options};

use crate::fixture::{Bench, classic_cases};

fn luxel(bench: &mut Bench, point: [f64; 3], normal: DVec3) -> [u8; 3] {
    bench.bake();
    bench.baker.probe().unwrap().at(bench.document.world(), point.into(), normal).unwrap().bytes
}

#[test]
fn a_quake2_face_with_the_light_flag_shines_from_its_middle() {
    let text = std::fs::read_to_string(classic_cases().join("quake-surface/case.map")).unwrap();
    let text = text.replace("\"light\"\n", "\"info_null\"\n");
    let text = text.replace("\"worldspawn\"\n", "\"worldspawn\"\n\"_bounce\" \"0\"\n");
    let underside = "( 128 -32 184 ) ( 192 -32 184 ) ( 128 32 184 ) lamp 0 0 0 1 1";
    let text = text.replace(underside, &format!("{underside} 0 1 2000"));
    let game = Arc::new(Game::built_in("quake2").unwrap());
    let options = Options::plain(Compiler::EricwQuake2);
    let mut bench = Bench::of(Document::from_bytes(text).unwrap(), game, options);

    // The value, the area, a missing texture's grey and the game's scale, from 182 units.
    let below = 2000.0 * 4096.0 * (128.0 / 255.0) * 0.65 / (182.0_f32 * 182.0);
    assert_eq!(luxel(&mut bench, [160.0, 0.0, 0.0], DVec3::Z), [below as u8; 3]);
    assert_eq!(luxel(&mut bench, [160.0, 0.0, 184.0], DVec3::NEG_Z), [255; 3]);
    let corner = [240.0, 160.0, 192.0];
    assert_eq!(luxel(&mut bench, corner, DVec3::NEG_Z), [0; 3]);
    bench.set(bench.document.world(), "_bounce", "1");
    assert!(luxel(&mut bench, corner, DVec3::NEG_Z)[0] > 2);
}

#[test]
fn a_light_that_starts_off_gives_nothing_and_one_that_starts_on_adds_to_the_minlight() {
    let mut bench = Bench::classic("quake-surface");
    bench.document.remove_entity(bench.first("light"));
    bench.set(bench.document.world(), "_minlight", "50");
    let light = bench.add_light("0 0 101", "200");
    let mut floor = |key: &str, value: &str| {
        bench.set(light, key, value);
        luxel(&mut bench, [0.0; 3], DVec3::Z)[0]
    };
    assert_eq!(floor("spawnflags", "0"), 50);
    assert_eq!(floor("targetname", "switch"), 75);
    assert_eq!(floor("spawnflags", "1"), 25);
}

#[test]
fn rad_files_beside_the_map_make_textures_shine() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let mut recorded = Bench::classic("halflife-texlight");
    let floor = |bench: &mut Bench| luxel(bench, [160.0, 0.0, 0.0], DVec3::Z);
    let wanted = floor(&mut recorded);

    recorded.document.remove_entity(recorded.first("info_texlights"));
    let options = recorded.options.for_map(Some(&folder.path().join("hall.map")));
    let mut bench = Bench::of(recorded.document, recorded.game, options);
    assert_eq!(floor(&mut bench), [0; 3]);
    write("lights.rad", "// lamps\r\nLAMP\t255 0 0 9000 // red\r\nbroken 1 2\r\n");
    assert!(matches!(floor(&mut bench), [100..=255, 0, 0]));
    write("hall.rad", "lamp 255 230 200 3000");
    assert_eq!(floor(&mut bench), wanted);
}

#[test]
fn keys_that_are_not_followed_are_named() {
    let mut bench = Bench::classic("quake-linear");
    bench.set(bench.document.world(), "_dirt", "1");
    bench.set(bench.first("func_door"), "_phong", "0");
    bench.follow().unwrap();
    assert_eq!(bench.baker.ignored_keys(), ["_dirt"]);
}

#[test]
fn absurd_keys_do_no_harm() {
    for case in ["quake-bounce", "halflife-direct"] {
        let mut bench = Bench::classic(case);
        let light = bench.first("light");
        for key in ["light", "_light", "wait", "_fade", "mangle", "_color", "_falloff", "origin"] {
            bench.set(light, key, "3e38 -3e38 3e38");
            bench.bake();
        }
        bench.assert_same_as_a_fresh_bake(case);
    }
}

#[test]
fn each_game_shows_a_luxel_with_its_own_overbright() {
    let shown = |game: &str, luxel: [u8; 3]| {
        let overbright = Game::built_in(game).unwrap().profile.engine.overbright();
        overbright.apply(luxel).map(|it| (f32::from(it) * overbright.ceiling).round() as u32)
    };
    assert_eq!(shown("quake3", [32, 64, 128]), [63, 127, 255]);
    assert_eq!(shown("quake", [32, 124, 255]), [66, 254, 510]);
    assert_eq!(shown("quake2", [32, 128, 255]), [64, 256, 510]);
    assert_eq!(shown("halflife", [32, 186, 255]), [44, 255, 340]);
}
