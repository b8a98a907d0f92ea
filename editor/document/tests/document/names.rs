//! Names, references and teams through copies, pastes, renames and links.

use jamb_document::edit::{Edit, Outcome};
use jamb_document::links::FreshNames;
use jamb_document::*;

use crate::fixtures::*;

/// The keys of all entities after the world, and the notes.
fn after(
    name: &str,
    lines: &[&str],
    change: impl FnOnce(&mut Edit<'_>) -> Outcome,
) -> (Vec<String>, String) {
    let game = game(name);
    let state = entities(&game, lines);
    let mut edit = Edit::new(&game, &state);
    change(&mut edit).unwrap();
    let (State { document, .. }, notes) = edit.finish().unwrap();
    (
        (1..document.entity_count()).map(|number| keys_of(&document, number)).collect(),
        notes.join("\n"),
    )
}

fn copies(game: &str, lines: &[&str]) -> Vec<String> {
    let duplicated = after(game, lines, edit::duplicate).0;
    let pasted = after(game, lines, |edit| edit::paste(edit, &edit::copy(edit)?)).0;
    assert_eq!(duplicated, pasted);
    duplicated[lines.len()..].to_vec()
}

/// Renames the first entity.
fn renamed(game: &str, lines: &[&str], name: &str) -> (Vec<String>, String) {
    after(game, lines, |edit| {
        edit.selection = Selection::of_entity(&edit.document, entity(&edit.document, 1));
        edit::rename(edit, name)
    })
}

#[test]
fn a_reference_follows_on_its_own_classes_only() {
    let lines = [
        "#func_door targetname=a, netname=a, message=a",
        "path_corner message=a",
        "monster_human_grunt netname=a, TriggerTarget=a",
        "#trigger_changelevel changetarget=a",
        "info_target targetname=game_playerspawn, target=A",
    ];
    let wanted = [
        "targetname=a_1, netname=a_1, message=a",
        "message=a_1",
        "netname=a_2, TriggerTarget=a_1",
        "changetarget=a",
        "targetname=game_playerspawn, target=A",
    ];
    assert_eq!(copies("halflife", &lines), wanted);
    assert_eq!(
        copies(
            "quake2",
            &["target_spawner targetname=A, target=a, pathtarget=a", "item_quad team=t"]
        ),
        ["targetname=A_1, target=a, pathtarget=A_1", "team=t_1"]
    );
}

#[test]
fn id_tech_4_copies_keep_their_shapes_their_peers_and_their_side() {
    let lines = [
        "#func_door name=a, model=a, team=t, buddy2=b, used_by1=b, used_by_inv_name=b",
        "atdm:ai_guard name=b, team=1, model=a, obj1_2_spec1=name, obj1_2_spec_val1=a, obj1_2_spec_val2=a",
    ];
    let wanted = [
        "name=a_1, model=a_1, team=t_1, buddy2=b_1, used_by1=b_1, used_by_inv_name=b",
        "name=b_1, team=1, model=a, obj1_2_spec1=name, obj1_2_spec_val1=a_1, obj1_2_spec_val2=a",
    ];
    assert_eq!(copies("darkmod", &lines), wanted);
}

#[test]
fn a_multi_managers_keys_follow_and_never_collide() {
    let lines = ["#func_door targetname=gate", "multi_manager gate=0, gate#1=2, bell=1, wait=3"];
    assert_eq!(copies("halflife", &lines)[1], "gate_1=0, gate_1#1=2, bell=1, wait=3");
    assert_eq!(renamed("halflife", &lines, "bell").0[1], "bell#2=0, bell#1=2, bell=1, wait=3");
    assert_eq!(
        renamed("halflife", &lines, "origin").0[1],
        "origin#2=0, origin#1=2, bell=1, wait=3"
    );
}

#[test]
fn one_name_in_a_list_or_before_an_action_is_replaced() {
    let lines = ["#func_door targetname=gate", "target_relay target=bell,Gate gates,gate"];
    assert_eq!(renamed("reaction", &lines, "x").0[1], "target=bell,x gates,x");
    let lines = ["#func_door name=gate", "ctrl_relay onAct=gate:disable, target2=gate"];
    assert_eq!(renamed("unvanquished", &lines, "x").0, ["name=x", "onAct=x:disable, target2=x"]);
}

#[test]
fn renaming_a_landmark_warns_of_the_next_map() {
    let lines = ["info_landmark targetname=a", "#trigger_changelevel landmark=a"];
    let (keys, notes) = renamed("halflife", &lines, "b");
    assert!(keys[1] == "landmark=b" && notes.contains("next map"), "{keys:?} {notes}");
}

#[test]
fn a_link_is_written_as_each_game_reads_it() {
    let linked =
        |game, lines: &[&str]| after(game, lines, |edit| edit::link_selected(edit, None)).0;
    let others = ["light targetname=a", "light"];
    let with = |source| [source, others[0], others[1]];
    assert_eq!(
        linked("quake", &with("trigger_relay")),
        ["target=a", "targetname=a", "targetname=a"]
    );
    assert_eq!(linked("halflife", &with("multi_manager a=2"))[0], "a=2, light_1=0");
    assert_eq!(linked("reaction", &with("target_relay target=b"))[0], "target=b,a");
    let lines = ["trigger_relay target=a", "light name=a", "light name=b", "light name=c"];
    assert_eq!(linked("doom3", &lines)[0], "target=a, target1=b, target2=c");
}

#[test]
fn fresh_names_fill_the_gaps_and_avoid_every_use() {
    let lines = ["multi_manager t2#1=0, target=T4", "info_target targetname=t5"];
    let mut fresh = FreshNames::new(&entities(&game("halflife"), &lines).document);
    let names = ["t1", "t1", "t3", "t0", "t0", "t"].map(|model| fresh.like(model));
    assert_eq!(names, ["t3", "t6", "t7", "t1", "t8", "t_1"]);
}

#[test]
fn a_link_made_inside_a_linked_group_stays_inside_each_copy() {
    let game = game("halflife");
    let start =
        entities(&game, &["light targetname=lamp", "trigger_relay", "multi_manager lamp=0"]);
    let mut state = edited(&game, &start, |edit| {
        edit::group(edit, "room")?;
        edit::duplicate_linked(edit)
    });
    let [lamp, relay] = [1, 2].map(|number| entity(&state.document, number));
    state = edited(&game, &state, |edit| edit::link(edit, relay, lamp, None));
    state = edited(&game, &state, |edit| {
        edit.selection = Selection::of([lamp]);
        edit::rename(edit, "torch")
    });
    let fired = |number| {
        Vec::from_iter(links::targets(&game, &state.document[entity(&state.document, number)]))
    };
    assert_eq!([2, 3, 6, 7].map(fired), [["torch"], ["torch"], ["lamp_1"], ["lamp_1"]]);
}
