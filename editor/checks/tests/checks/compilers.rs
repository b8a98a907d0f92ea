//! Each compiler's own table of what seals and what starts the flood.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_checks::{Checker, Report, Seal};
use jamb_document::Document;

use crate::fixture::*;
use crate::leaks::{EAST_WALL, leaks, open_room};

fn wall_of(material: &str) -> String {
    open_room(&brush(EAST_WALL, material), "")
}

fn wall_in(class: &str, keys: &[(&str, &str)], material: &str) -> String {
    open_room("", &entity(class, keys, &brush(EAST_WALL, material)))
}

/// The east wall, with this material on one of its six faces.
fn wall_with_face(face: usize, material: &str) -> String {
    let mut lines: Vec<_> = brush(EAST_WALL, STONE).lines().map(|it| format!("{it}\n")).collect();
    lines[face + 1] = lines[face + 1].replace(STONE, material);
    open_room(&lines.concat(), "")
}

fn with_world_key(map: &str, key: &str, value: &str) -> String {
    map.replacen('\n', &format!("\n\"{key}\" \"{value}\"\n"), 1)
}

fn report(game: &str, map: &str) -> Report {
    let checked = check_as(game, map);
    Checker::new(checked.game, None).check(&checked.document)
}

#[test]
fn names_decide_in_ericw_tools_and_sdhlt() {
    // Whether a wall of each name leaks in the one and in the other.
    let table: [(&[&str], bool, bool); 4] = [
        (
            &[
                "sky1",
                "{fence",
                "NULL",
                "BEVEL",
                "SOLIDHINT",
                "AAATRIGGER",
                "trigger",
                "nodraw",
                "caulk",
            ],
            false,
            false,
        ),
        (&["CLIP", "HINT", "hintskip"], true, true),
        (
            &[
                "SKIP",
                "CLIPHULL1",
                "SPLITFACE",
                "CONTENTEMPTY",
                "ContentWater",
                "translucent",
                "@glass",
                "!water",
                "NOCLIP",
            ],
            false,
            true,
        ),
        (&["*water1"], true, false),
    ];
    for (names, in_quake, in_half_life) in table {
        for name in names {
            let found = ["quake", "halflife"].map(|game| leaks(game, &wall_of(name)));
            assert_eq!(found, [in_quake, in_half_life], "{name}");
        }
    }
}

#[test]
fn the_first_face_decides_in_ericw_tools_and_any_face_in_sdhlt() {
    assert!(leaks("quake", &wall_with_face(0, "clip")));
    assert!(!leaks("quake", &wall_with_face(3, "clip")));
    assert!(leaks("halflife", &wall_with_face(3, "SKIP")));
    assert!(!leaks("halflife", &wall_of("!water").replacen("!water", "CONTENTSOLID", 1)));
}

#[test]
fn func_detail_seals_in_sdhlt_and_only_as_sky_in_ericw_tools() {
    assert!(leaks("quake", &wall_in("func_detail", &[], STONE)));
    assert!(!leaks("quake", &wall_in("func_detail", &[], "sky1")));
    assert!(leaks("quake2", &wall_in("func_detail", &[], STONE)));
    assert!(!leaks("halflife", &wall_in("func_detail", &[], STONE)));
    assert!(leaks("halflife", &wall_in("func_detail", &[("zhlt_noclip", "1")], STONE)));
    for game in ["quake", "halflife"] {
        assert!(!leaks(game, &wall_in("func_group", &[("origin", "0 0 8")], STONE)), "{game}");
        assert!(leaks(game, &wall_in("func_wall", &[], STONE)), "{game}");
    }
}

#[test]
fn a_hinge_in_the_void_leaks_except_in_q3map2() {
    for (game, origin, is_leak) in [
        ("quake", "origin", true),
        ("halflife", "ORIGIN", true),
        ("quake3", "common/origin", false),
    ] {
        let brushes = brush([0, 0, 0, 64, 8, 96], STONE) + &brush([900, 0, 0, 908, 8, 8], origin);
        assert_eq!(leaks(game, &room("", &entity("func_wall", &[], &brushes))), is_leak, "{game}");
    }
}

#[test]
fn dmap_merges_groups_only_when_told_and_doom3_forgets_a_first_face() {
    let grouped = wall_in("func_group", &[], STONE);
    let merged = with_world_key(&grouped, "moveFuncGroups", "1");
    let nodraw = "textures/common/nodraw";
    for game in ["doom3", "darkmod"] {
        assert!(leaks(game, &grouped) && !leaks(game, &merged), "{game}");
        assert!(leaks(game, &wall_with_face(1, nodraw)), "{game}");
        assert_eq!(leaks(game, &wall_with_face(0, nodraw)), game == "darkmod");
        let placed = wall_in("func_group", &[("origin", "0 0 64")], STONE);
        assert_eq!(leaks(game, &with_world_key(&placed, "moveFuncGroups", "1")), game == "doom3");
    }
}

#[test]
fn a_checker_follows_the_key_that_merges_groups() {
    let mut document = Document::from_bytes(wall_in("func_group", &[], STONE)).unwrap();
    let mut checker = Checker::new(Arc::new(Game::built_in("doom3").unwrap()), None);
    assert!(matches!(checker.check(&document).seal, Seal::Leaking(_)));
    document.update_entity(document.world(), |world| world.set("moveFuncGroups", "1")).unwrap();
    assert_eq!(checker.check(&document).seal, Seal::Sealed);
}

#[test]
fn dmap_starts_no_flood_from_exempt_or_removed_entities() {
    let outside =
        |class, key, value| room("", &entity(class, &[("origin", "900 0 0"), (key, value)], ""));
    assert!(leaks("doom3", &outside("light", "texture", STONE)));
    assert!(leaks("doom3", &outside("speaker", "light_start", "0 0 8")));
    assert!(!leaks("doom3", &outside("light", "light_start", "0 0 8")));
    assert!(!leaks("doom3", &outside("speaker", "noFlood", "0")));
    assert!(!leaks(
        "doom3",
        &with_world_key(&outside("speaker", "a", "b"), "removeEntities2", "speaker")
    ));
}

#[test]
fn a_map_with_no_verdict_does_not_look_clean() {
    let report = report("quake", &entity("worldspawn", &[], &walls().concat()));
    assert_eq!(report.seal.is_sealed(&Game::built_in("quake").unwrap()), None);
    assert!(report.verdict().starts_with("no verdict"));
    assert!(report.problems.iter().any(|problem| problem.code == "no-verdict"));
}

#[test]
fn a_verdict_that_rests_on_a_missing_material_says_so() {
    let unsure = report("quake3", &wall_of("liquids/unknown"));
    assert_eq!(unsure.verdict(), "the map is sealed if 1 missing material is solid");
    assert_eq!(unsure.assumed_materials, ["liquids/unknown"]);
    assert_eq!(report("quake", &wall_of("unknown")).verdict(), "the map is sealed");
    let door = entity("func_door", &[], &brush([0, 0, 0, 64, 8, 96], "liquids/unknown"));
    assert_eq!(report("quake3", &room("", &door)).verdict(), "the map is sealed");
}

#[test]
fn the_world_is_as_large_as_the_compilers() {
    let is_outside = |game, x: i32| {
        check_as(game, room(&brush([x, 0, 0, x + 64, 64, 64], STONE), ""))
            .codes()
            .contains(&"out-of-bounds")
    };
    assert!(!is_outside("quake", 40_000) && !is_outside("quake2", 40_000));
    assert!(!is_outside("halflife", 32_000) && is_outside("halflife", 33_000));
}

#[test]
fn an_entity_that_lies_on_the_roof_is_inside_it_for_ericw_tools() {
    let map = room("", &entity("light", &[("origin", "0 0 272")], ""));
    assert!(!leaks("quake", &map) && leaks("halflife", &map));
}
