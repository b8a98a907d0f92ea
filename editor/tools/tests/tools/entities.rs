//! Keys, links, names and the handles on point entities.

use jamb_document::{edit, hierarchy, models, values};
use jamb_tools::Notice;
use jamb_tools::features::prefab::Prefab;

use crate::mapper::*;

fn values_of<const N: usize>(mapper: &Mapper, key: &str) -> [String; N] {
    std::array::from_fn(|index| mapper.entity(index + 1).get(key).unwrap_or("-").to_owned())
}

/// P28.
#[test]
fn ticking_a_flag_on_many_leaves_their_other_flags() {
    let mapper = Mapper::new(
        "place light 0 0 0; place light 32 0 0; set spawnflags 256; select all; flag LINEAR",
    );
    assert_eq!(values_of(&mapper, "spawnflags"), ["1", "257"]);
}

/// P29.
#[test]
fn copies_get_fresh_names_and_keep_their_inner_and_outer_links() {
    let mut mapper = Mapper::new(
        "box 0 0 0 8 8 8; make func_button; set target gate; \
         box 16 0 0 24 8 8; make func_door; set targetname gate; set target bell; \
         select all; group; place target_speaker 0 0 0; set targetname bell",
    );
    mapper.run("select entity 1; select add entity 2; duplicate");
    assert_eq!(values_of(&mapper, "target"), ["gate", "bell", "-", "-", "gate_1", "bell", "-"]);
    assert_eq!(values_of(&mapper, "targetname"), ["-", "gate", "-", "bell", "-", "gate_1", "-"]);
    assert_eq!(values_of(&mapper, "_tb_group"), ["1", "1", "-", "-", "2", "2", "-"]);

    let doom = Mapper::in_game("doom3", "box 0 0 0 8 8 8; make func_door; duplicate");
    assert_eq!(values_of(&doom, "name"), ["func_door_1", "func_door_2"]);
    assert_eq!(values_of::<2>(&doom, "model"), values_of(&doom, "name"));
}

#[test]
fn one_key_links_the_first_selected_to_the_others() {
    let lines = "place target_relay 0 0 0; place target_relay 64 0 0; place target_relay 128 0 0; \
                 select entity 2; select add entity 1; select add entity 3";
    let mut mapper = Mapper::new(lines);
    mapper.press_key("K");
    assert_eq!(values_of(&mapper, "target"), ["-", "target_relay_1", "-"]);
    assert_eq!(values_of(&mapper, "targetname"), ["target_relay_1", "-", "target_relay_1"]);

    let doom = Mapper::in_game("doom3", &format!("{lines}; link; link"));
    let targets = ["target", "target1", "target2"].map(|key| doom.entity(2).get(key));
    assert_eq!(targets, [Some("target_relay_1"), Some("target_relay_3"), None]);
}

#[test]
fn a_target_can_be_clicked_in_the_view() {
    let mut mapper =
        Mapper::new("box 0 0 0 64 64 64; make func_door; place target_relay 128 0 0; link");
    mapper.click([-128, 0, 0]);
    assert!(mapper.last_refusal().unwrap().contains("click an entity"));
    mapper.click([32, 32, 64]);
    assert_eq!(mapper.entity(2).get("target"), Some("func_door_1"));
    assert_eq!(mapper.entity(1).get("targetname"), Some("func_door_1"));
    assert_eq!(mapper.workbench.tools.active().name(), "select");
}

#[test]
fn links_follow_a_new_name_unless_another_entity_keeps_the_old() {
    let mut mapper = Mapper::new(
        "place target_relay 0 0 0; set target Gate; set message gate; \
         place target_relay 0 0 0; set targetname gate; rename door",
    );
    assert_eq!(
        ["target", "message"].map(|key| mapper.entity(1).get(key).unwrap()),
        ["door", "gate"]
    );
    mapper.run("set targetname hatch");
    let offer = "links still lead to door; `retarget door hatch` has them follow";
    assert_eq!(mapper.workbench.editor.take_notices(), [Notice::Warning(offer.into())]);
    mapper.run("retarget door hatch; place target_relay 0 0 0; set targetname hatch; rename other");
    assert_eq!(mapper.entity(1).get("target"), Some("hatch"));
}

#[test]
fn values_are_checked_against_the_definition() {
    let mapper = Mapper::new("place light 0 0 0");
    let editor = &mapper.workbench.editor;
    let id = editor.selection().owners(editor.document())[0];
    let check = |key, text| values::check(editor.document(), editor.game(), id, key, text);
    for (key, text, reason) in [
        ("light", "bright", "reads a number"),
        ("light", "1e99", "reads a number"),
        ("light", "1 2", "reads a number"),
        ("origin", "1 2", "three numbers"),
        ("_color", "1,0,0", "reads a number"),
        ("note", "say \"hi\"", "double quote"),
    ] {
        assert!(check(key, text).unwrap_err().0.contains(reason), "{key} {text}");
    }
    for (key, text, written, is_doubted) in [
        ("light", " 0,5", "0.5", false),
        ("note", "c:\\maps\\", "c:\\maps\\", false),
        ("_samples", "2.5", "2.5", true),
        ("target", "nobody", "nobody", true),
    ] {
        let checked = check(key, text).unwrap();
        assert_eq!((checked.value.as_str(), checked.doubt.is_some()), (written, is_doubted));
    }
}

fn drag_handle(mapper: &mut Mapper, index: usize, to: [i32; 3]) {
    let handle = mapper.workbench.overlay().handles[index].position;
    mapper.drag(handle.round().as_ivec3().to_array(), to);
}

#[test]
fn handles_turn_an_entity_and_size_a_light() {
    let mut mapper = Mapper::new("place info_player_start 0 0 24");
    drag_handle(&mut mapper, 0, [-4, 100, 24]);
    assert_eq!(mapper.entity(1).get("angle"), Some("90"));
    assert_eq!((mapper.entity(1).origin(), mapper.steps()), (point([0, 0, 24]), 2));

    for (game, key, wanted) in [
        ("quake", "light", "96"),
        ("quake3", "light", "79"),
        ("doom3", "light_radius", "96 300 300"),
    ] {
        let mut mapper = Mapper::in_game(game, "place light 0 0 0");
        mapper.view = 1;
        drag_handle(&mut mapper, 0, [98, 20, 0]);
        assert_eq!(mapper.entity(1).get(key), Some(wanted), "{game}");
        assert!(mapper.workbench.overlay().handles[0].position.distance(point([96, 0, 0])) < 0.5);
    }
}

#[test]
fn built_in_prefabs_are_made_in_each_games_own_way() {
    for game in ["quake3", "quake2", "halflife", "quake"] {
        let mut mapper = Mapper::in_game(game, "");
        let prefabs = Prefab::built_in(mapper.workbench.editor.game());
        assert_eq!(prefabs.len(), 5, "{game}");
        for prefab in prefabs {
            mapper.run(&format!("prefab place '{}' 256 0 32", prefab.name));
            let (editor, bounds) =
                (&mapper.workbench.editor, mapper.workbench.editor.selection_bounds().unwrap());
            assert_eq!(
                editor.grid().snap_point(bounds.center()).with_z(bounds.min.z),
                point([256, 0, 32])
            );
            let movers =
                edit::selected_movers(editor.document(), editor.game(), editor.selection());
            assert!(!movers.is_empty(), "{game}: {}", prefab.name);
        }
        assert_eq!(hierarchy::containers(mapper.workbench.editor.document()).count(), 5);
    }
}

#[test]
fn handles_follow_the_keys_that_a_light_is_really_aimed_by() {
    let mut mapper =
        Mapper::in_game("quake", "place light 0 0 0; set mangle 0 -30 0; set angle 40");
    drag_handle(&mut mapper, 6, [0, 100, 0]);
    let keys = ["mangle", "angle"].map(|key| mapper.entity(1).get(key));
    assert_eq!(keys, [Some("90 -30 0"), Some("40")]);

    let lines =
        "place light 0 0 0; set light_radius 100 50 50; set angle 90; set light_origin 64 0 0";
    let mut mapper = Mapper::in_game("doom3", lines);
    assert_eq!(mapper.workbench.overlay().handles[0].position.round(), point([64, 100, 0]));
    drag_handle(&mut mapper, 0, [64, 128, 0]);
    assert_eq!(mapper.entity(1).get("light_radius"), Some("128 50 50"));
}

#[test]
fn quakes_keys_take_their_look_from_the_worldtype() {
    for (worldtype, expected) in [(0, "w_s_key"), (1, "m_s_key"), (2, "b_s_key")] {
        let mapper = Mapper::in_game("quake", "place item_key1 0 0 0");
        let editor = &mapper.workbench.editor;
        let mut document = editor.document().clone();
        let value = worldtype.to_string();
        document.update_entity(document.world(), |it| it.set("worldtype", &value)).unwrap();
        let model = models::chosen_model(&document, editor.game(), mapper.entity(1)).unwrap();
        assert_eq!(model.request.path(), format!("progs/{expected}.mdl"));
        let changed = models::changed_by_world(editor.document(), &document, editor.game());
        assert_eq!(changed.len(), usize::from(worldtype != 0));
    }
}
