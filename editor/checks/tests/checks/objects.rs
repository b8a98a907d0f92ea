//! Brushes, materials, entities and limits.

use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_checks::{Checker, Severity};

use crate::fixture::*;

const CRATE: [i32; 6] = [0, 0, 0, 64, 64, 64];

fn at(class: &str, origin: &str, keys: &[(&str, &str)]) -> String {
    entity(class, &[&[("origin", origin)], keys].concat(), "")
}

#[test]
fn a_plain_room_has_no_problems() {
    assert_eq!(check(&room(&brush(CRATE, STONE), &at("light", "0 0 128", &[]))).codes(), [""; 0]);
}

#[test]
fn tiny_and_duplicate_brushes_can_be_deleted() {
    let tiny = check(&room(&brush([0.0, 0.0, 0.0, 0.5, 0.5, 1.0], STONE), ""));
    assert_eq!(tiny.fixed("tiny-brush").codes(), [""; 0]);
    let twins =
        check(&room(&brush(CRATE, STONE), &entity("func_group", &[], &brush(CRATE, STONE))));
    assert_eq!(twins.the("duplicate-brush").place.entity, Some(2));
    assert_eq!(twins.fixed("duplicate-brush").document.primitive_count(), 7);
    let clipped = room(&(brush(CRATE, STONE) + &brush(CRATE, "common/clip")), "");
    assert_eq!(check(&clipped).codes(), [""; 0]);
}

#[test]
fn problems_come_and_go_with_the_edits() {
    let Checked { game, document: twins, .. } =
        check(&room(&brush(CRATE, "no/such").repeat(2), ""));
    let mut checker = Checker::new(game, None);
    let mut codes =
        |document| Vec::from_iter(checker.check(document).problems.iter().map(|it| it.code));
    let ids: Vec<_> = twins.primitives().map(|(id, _)| id).collect();
    let mut single = twins.clone();
    single.remove_primitive(ids[6]);
    let mut none = single.clone();
    none.remove_primitive(ids[7]);
    assert_eq!(codes(&twins), ["duplicate-brush", "missing-material"]);
    assert_eq!(codes(&single), ["missing-material"]);
    assert_eq!(codes(&none), [""; 0]);
    assert_eq!(codes(&twins), ["duplicate-brush", "missing-material"]);
}

#[test]
fn past_the_world_is_an_error_only_where_the_compiler_drops_the_brush() {
    let far = room(&brush([140_000, 0, 0, 140_064, 64, 64], STONE), "");
    assert_eq!(check(&far).the("out-of-bounds").severity, Severity::Error);
    assert_eq!(check_as("quake2", &far).the("out-of-bounds").severity, Severity::Warning);
}

#[test]
fn water_goes_with_caulk_and_not_with_stone() {
    let pool = |side| room(&brush(CRATE, side).replacen(side, "jamb/water", 1), "");
    assert!(check(&pool(STONE)).the("mixed-contents").message.contains("water"));
    assert_eq!(check(&pool("common/caulk")).codes(), [""; 0]);
}

#[test]
fn a_missing_material_or_model_gets_one_line() {
    let brushes = brush(CRATE, "no/such") + &brush([0, 0, 64, 8, 8, 72], "NO/such");
    let models = at("misc_model", "0 0 8", &[("model", "models/none.md3")]).repeat(2);
    let checked = check(&room(&brushes, &models));
    assert_eq!(checked.the("missing-material").objects.len(), 2);
    assert_eq!(checked.the("missing-model").objects.len(), 2);

    let many: String =
        (0..20).map(|it| brush([it, 0, 0, 64, 8, 8], &format!("no/n{it}"))).collect();
    assert!(check(&room(&many, "")).the("missing-material").message.contains("no folder"));
}

#[test]
fn an_unknown_class_gets_one_line() {
    let checked = check(&room("", &at("item_teapot", "0 0 64", &[]).repeat(3)));
    assert_eq!(checked.the("unknown-class").objects.len(), 3);
}

#[test]
fn a_value_of_the_wrong_type_is_named_and_commas_are_mended() {
    let word = check(&room("", &at("light", "0 0 64", &[("light", "bright")])));
    assert!(word.the("bad-value").fix.is_none());
    for (written, mended) in
        [("0, 8, 64", "0 8 64"), ("0,5 8 64", "0.5 8 64"), ("0,8,64", "0 8 64")]
    {
        let fixed = check(&room("", &at("light", written, &[]))).fixed("bad-value");
        assert_eq!(fixed.document.entities().last().unwrap().1.get("origin"), Some(mended));
    }
}

#[test]
fn a_target_must_name_something_whatever_its_case() {
    let relay = at("target_relay", "0 0 64", &[("target", "Gate")]);
    let named = at("info_notnull", "0 0 64", &[("targetname", "gate")]);
    assert_eq!(check(&room("", &(relay.clone() + &named))).codes(), [""; 0]);
    assert_eq!(check(&room("", &relay)).fixed("missing-target").codes(), [""; 0]);
}

#[test]
fn being_buried_matters_to_items_and_not_to_markers() {
    let buried =
        |class, material| check(&room(&brush(CRATE, material), &at(class, "32 32 32", &[])));
    assert_eq!(buried("item_health", STONE).codes(), ["entity-in-solid"]);
    assert_eq!(buried("item_health", "jamb/water").codes(), [""; 0]);
    assert_eq!(buried("item_health", "lost/red_fog").codes(), ["missing-material"]);
    assert_eq!(buried("target_relay", STONE).codes(), [""; 0]);
}

#[test]
fn a_map_needs_a_start_and_a_door_needs_brushes() {
    let dark = entity("worldspawn", &[], &walls().concat()) + &at("light", "0 0 64", &[]);
    assert_eq!(check(&dark).codes(), ["no-player-start"]);
    let empty = check(&room("", &entity("func_door", &[], "")));
    assert_eq!(empty.the("empty-entity").severity, Severity::Error);
    assert_eq!(empty.fixed("empty-entity").codes(), [""; 0]);
    let counter =
        check_as("quake2", room("", &at("trigger_counter", "0 0 64", &[("targetname", "a")])));
    assert_eq!(counter.codes(), [""; 0]);
}

#[test]
fn limits_count_what_reaches_the_game() {
    let crowd = |class| check(&room("", &at(class, "0 0 64", &[]).repeat(1000)));
    assert_eq!(crowd("light").codes(), [""; 0]);
    assert!(crowd("target_relay").the("limit").message.contains("1001 entities"));
    let long = check(&room("", &at("light", "0 0 64", &[("note", &"x".repeat(1024))])));
    assert_eq!(long.the("limit").severity, Severity::Error);
    check(&room(&brush(CRATE, &"m".repeat(55)), "")).the("limit");
}

#[test]
fn a_brush_in_another_syntax_is_rewritten() {
    let valve = brush(CRATE, STONE).replace("0 0 0 0.5", "[ 1 1 0 0 ] [ 0 1 1 0 ] 0 0.5");
    assert_eq!(check(&room(&valve, "")).fixed("mixed-syntax").codes(), [""; 0]);
}

#[test]
fn an_omitted_layer_is_not_checked_and_does_not_seal() {
    let keys = [("_tb_type", "_tb_layer"), ("_tb_id", "1"), ("_tb_layer_omit_from_export", "1")];
    let [floor, ..] = walls();
    let layer = entity("func_group", &keys, &(floor.clone() + &brush(CRATE, "no/such")));
    assert_eq!(check(&room("", &layer)).codes(), [""; 0]);
    assert_eq!(check(&(room("", "").replace(&floor, "") + &layer)).codes(), ["leak"]);
}

#[test]
fn an_unlisted_shader_is_named_and_seals_whatever_it_says() {
    let folder = tempfile::tempdir().unwrap();
    let scripts = folder.path().join("scripts");
    std::fs::create_dir(&scripts).unwrap();
    std::fs::write(scripts.join("mine.shader"), "textures/mine/glass\n{\nsurfaceparm trans\n}")
        .unwrap();
    let [floor, ..] = walls();
    let text = room("", "").replace(&floor, &floor.replace(STONE, "mine/glass"));
    for (list, code) in [("other", "unlisted-shader"), ("mine", "leak")] {
        std::fs::write(scripts.join("shaderlist.txt"), list).unwrap();
        let game = Game::load(Profile::built_in("quake3").unwrap(), &[folder.path().into()], &[]);
        let report = Checker::new(game.unwrap().into(), None).check(&check(&text).document);
        assert_eq!(Vec::from_iter(report.problems.iter().map(|it| it.code)), [code]);
    }
}
