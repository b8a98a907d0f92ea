//! Options, limits, and maps that cannot be lit.

use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::Document;
use jamb_light::{Compiler, LightError, Options, Source};

use crate::fixture::Bench;

#[test]
fn a_preset_gives_its_light_stage_and_what_is_not_followed() {
    let game = Game::built_in("quake3").unwrap();
    let of = |name: &str| {
        let preset = game.profile.build.presets.iter().find(|it| it.name == name).unwrap();
        Options::of_preset(preset, None)
    };
    assert_eq!(of("final"), Ok(Options { supersampling: 2, bounces: 4, ..Options::default() }));
    assert_eq!(of("bsp"), Err(LightError::NoLightStage { preset: "bsp".into() }));
    let options = Options::of_arguments(
        Compiler::Q3map2,
        &["-light", "-gamma", "2", "-threads", "4", "-DIRTY"],
    );
    assert_eq!(options.ignored, ["-gamma", "-DIRTY"]);
}

#[test]
fn each_game_is_lit_as_its_first_preset_lights_it() {
    let of = |name| {
        let options = Options::of_game(&Game::built_in(name).unwrap().profile, None);
        options.map(|it| (it.compiler, it.supersampling, it.bounces, it.ignored.len())).ok()
    };
    assert_eq!(of("quake"), Some((Compiler::Ericw, 2, 0, 0)));
    assert_eq!(of("quake2"), Some((Compiler::EricwQuake2, 2, 0, 0)));
    assert_eq!(of("halflife"), Some((Compiler::Hlrad, 1, 8, 0)));
    assert_eq!([of("doom3"), of("darkmod")], [None; 2]);
    let draft = Options::of_arguments(Compiler::Hlrad, &["-fast", "-extra", "-bounce", "3"]);
    assert_eq!((draft.supersampling, draft.bounces), (1, 0));
}

#[test]
fn a_map_without_lights_says_so() {
    let mut bench = Bench::new("point", Options::default());
    let lights = bench.document.entities().filter(|(_, entity)| entity.is_light());
    for light in Vec::from_iter(lights.map(|(id, _)| id)) {
        bench.document.remove_entity(light);
    }
    bench.bake();
    assert!(bench.baker.summary().is_unlit);
    bench.set(bench.document.world(), "_ambient", "10");
    bench.bake();
    assert!(!bench.baker.summary().is_unlit);
    assert!(bench.images.values().flatten().all(|&luxel| luxel == [10; 3]));
}

#[test]
fn an_empty_map_and_absurd_keys_do_no_harm() {
    let game = Arc::new(Game::built_in("quake3").unwrap());
    let empty = Document::from_bytes(r#"{ "classname" "worldspawn" }"#).unwrap();
    assert_eq!(Bench::of(empty, game, Options::default()).bake(), 0);

    let mut bench = Bench::new("point", Options::default());
    let light = bench.first("light");
    for key in ["light", "scale", "_anglescale", "_extradist", "_deviance", "_color", "origin"] {
        bench.set(light, key, "3e38 -3e38 3e38");
        bench.bake();
    }
    bench.assert_same_as_a_fresh_bake("absurd keys");
    bench.set(light, "_samples", "1e9");
    assert_eq!(bench.follow(), Err(LightError::TooManyLights));
}

#[test]
fn a_light_in_the_void_is_lost_and_changes_nothing() {
    let mut bench = Bench::new("point", Options::default());
    bench.bake();
    let before = bench.images.clone();
    bench.add_light("5000 0 0", "300");
    assert_eq!(bench.bake(), 0);
    assert!(bench.images == before);
}

#[test]
fn a_luxel_names_the_lights_that_made_it() {
    let mut bench = Bench::new("door-thick-wall", Options::default());
    let lamp = bench.add_light("-200 0 17", "5");
    bench.follow().unwrap();
    let probe = bench.baker.probe().unwrap();
    let floor =
        probe.nearest(bench.document.world(), DVec3::new(-193.0, 1.0, 0.0), DVec3::Z).unwrap();
    // 8 units aside and 16 above the sample.
    let wanted = 7500.0 * 5.0 * (16.0 / 320.0_f32.sqrt()) / 320.0;
    let (_, light) = floor.lights.iter().find(|it| it.0 == Source::Entity(lamp)).unwrap();
    assert!((light.x - wanted).abs() < 0.01 && floor.ambient.x == 8.0, "{floor:?}");
}
