//! What every game has with no data of its own.

use jamb_assets::Game;
use jamb_assets::materials::Image;
use jamb_assets::profile::Profile;

#[test]
fn every_games_tools_mean_the_right_thing_without_game_data() {
    for name in Profile::built_in_names() {
        let Game { profile, materials, .. } = Game::built_in(name).unwrap();
        let tools = &profile.tool_materials;
        let [origin, clip, trigger, caulk] =
            [&tools.origin, &tools.clip, &tools.trigger, &tools.caulk]
                .map(|tool| materials.get(tool));
        assert_eq!(origin.is_origin(), !tools.origin.is_empty(), "{name}");
        assert!(clip.is_clip() && clip.blocks_player() && !clip.compiler_flags().seals(), "{name}");
        assert!(trigger.is_trigger() && !trigger.blocks_player(), "{name}");
        assert!(caulk.blocks_player() && caulk.flags.seals() && caulk.opacity == 1.0, "{name}");
        assert_eq!(caulk.is_tool() && !caulk.is_missing(), !tools.caulk.is_empty(), "{name}");
        assert!([clip, trigger].iter().all(|tool| tool.is_tool() && !tool.is_missing()));
    }
    assert!(
        Game::built_in("doom3")
            .unwrap()
            .materials
            .get("textures/editor/visportal")
            .is_area_portal()
    );
    assert!(!Game::built_in("quake3").unwrap().materials.get("castle/origin").is_origin());
}

#[test]
fn every_game_can_start_a_map_without_game_data() {
    for name in Profile::built_in_names() {
        let game = Game::built_in(name).unwrap();
        let material = game.materials.get(game.default_material());
        assert!(material.blocks_player() && !material.is_missing(), "{name}");
        let basics = ["worldspawn", "light", "trigger_multiple", &game.profile.player_starts[0]];
        for class in basics.into_iter().chain(game.profile.movers.keys().map(String::as_str)) {
            assert!(game.definitions.class(class).is_some(), "{name} {class}");
        }
    }
}

#[test]
fn every_name_on_offer_resolves() {
    for game in ["quake3", "quake", "quake2", "doom3"] {
        let materials = Game::built_in(game).unwrap().materials;
        let names = materials.names();
        assert!(names.iter().any(|name| name.ends_with("stone_blocks")), "{game}");
        assert_eq!(names.iter().find(|name| materials.get(name).is_missing()), None, "{game}");
    }
}

#[test]
fn the_built_in_shaders_apply() {
    let materials = Game::built_in("quake3").unwrap().materials;
    assert!(materials.get("jamb/sky").is_sky());
    let water = materials.get("jamb/water");
    assert!(water.is_liquid() && water.opacity < 1.0 && !water.blocks_player());
}

/// How much each column, or row, differs from the next; the last is the step across the edge.
fn steps(image: &Image, is_across: bool) -> Vec<u32> {
    let green = |line: u32, along| {
        let (x, y) = if is_across { (line % 256, along) } else { (along, line % 256) };
        u32::from(image.pixel(x, y)[1])
    };
    let step =
        |line| (0..256).map(|along| green(line, along).abs_diff(green(line + 1, along))).sum();
    (0..256).map(step).collect()
}

#[test]
fn textures_tile_without_a_seam() {
    // A joint may lie on the edge, so the step there is held to the sharpest one inside.
    const ALLOWANCE_PERCENT: u32 = 125;
    let materials = Game::built_in("quake3").unwrap().materials;
    for name in materials.names().iter().filter(|name| name.starts_with("jamb/")) {
        let image = materials.picture(name).unwrap();
        assert_eq!([image.width, image.height], materials.size(name));
        for is_across in [true, false] {
            let mut steps = steps(&image, is_across);
            let (seam, sharpest) = (steps.pop().unwrap(), steps.into_iter().max().unwrap());
            assert!(
                seam * 100 <= sharpest * ALLOWANCE_PERCENT,
                "{name}: {seam} against {sharpest}"
            );
        }
    }
}
