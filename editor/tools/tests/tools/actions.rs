//! Actions as panels make them, shared preferences, and edits that leave something out.

use jamb_document::edit::Stay;
use jamb_document::{Document, EntityId, Selection};
use jamb_tools::action::{
    DoorAction, DoorChange, EntityAction, GroupAction, KeyAction, KeyChange, Layer, LayerAction,
    MaterialAction, MoveAction, OutlineAction, ProblemAction, SelectAction,
};
use jamb_tools::features::organise::outline::Node;
use jamb_tools::{Action, Notice, Workbench};

use crate::mapper::{Mapper, point};

const LOCKED_LAYER: &str = include_str!("../../../../tests/cases/locked-layer.map");

fn entity_id(mapper: &Mapper, number: usize) -> EntityId {
    mapper.workbench.editor.document().entities().nth(number).unwrap().0
}

fn warnings_of(mapper: &mut Mapper, lines: &str) -> Vec<String> {
    mapper.workbench.editor.take_notices();
    mapper.run(lines);
    let warning = |notice| if let Notice::Warning(text) = notice { Some(text) } else { None };
    mapper.workbench.editor.take_notices().into_iter().filter_map(warning).collect()
}

#[test]
fn a_key_that_was_typed_goes_to_its_entity_even_if_the_selection_has_moved_on() {
    let mut mapper = Mapper::new("place light 0 0 0; place light 64 0 0");
    let selection = mapper.workbench.editor.selection().clone();
    let entities = Some(vec![entity_id(&mapper, 1)]);
    let mut enter = |text: &str| {
        let change = KeyChange::Enter { key: "light".into(), text: text.into() };
        let outcome = mapper.workbench.apply(KeyAction { entities: entities.clone(), change });
        let values = [1, 2].map(|number| mapper.entity(number).get("light").map(str::to_owned));
        (outcome.is_ok(), values)
    };
    assert_eq!(enter("12,5"), (true, [Some("12.5".into()), None]));
    assert_eq!(enter("bright"), (false, [Some("12.5".into()), None]));
    assert_eq!(enter(""), (true, [None, None]));
    assert_eq!(*mapper.workbench.editor.selection(), selection);

    mapper.run("select entity 1; delete");
    let change = KeyChange::Remove("origin".into());
    assert!(mapper.workbench.apply(KeyAction { entities, change }).is_err());
}

#[test]
fn an_action_that_was_queued_for_something_now_gone_changes_nothing() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64; make func_door");
    let id = entity_id(&mapper, 1);
    mapper.run("delete");
    let before = mapper.text();
    let actions: [Action; 7] = [
        OutlineAction::Select {
            nodes: vec![Node::Object(id.into()), Node::Loose(id)],
            extends: false,
        }
        .into(),
        ProblemAction::GoToObject(id.into()).into(),
        SelectAction::Set(Selection::of([id])).into(),
        LayerAction::MakeCurrent(Layer::Id(id)).into(),
        GroupAction::Rename { group: id, name: "late".into() }.into(),
        EntityAction::MoveInto(Some(id)).into(),
        DoorAction::Change { doors: Some(vec![id]), change: DoorChange::NextAxis }.into(),
    ];
    for action in actions {
        mapper.workbench.apply(action).ok();
        assert!(mapper.workbench.editor.selection().is_empty());
        assert_eq!(mapper.text(), before);
    }
}

#[test]
fn the_door_card_and_the_command_write_the_same_swing() {
    let door = "box 0 0 0 64 8 112; hinge edge 0 0 0 0 0 112; swing about z -90";
    let typed = Mapper::new(&format!("{door}; swing about z -120"));
    let mut card = Mapper::new(&format!("{door}; select none"));
    let doors = Some(vec![entity_id(&card, 1)]);
    let change = |change| DoorAction::Change { doors: doors.clone(), change };
    card.workbench.apply(change(DoorChange::Degrees(120.0))).unwrap();
    assert_eq!(card.text(), typed.text());

    card.workbench.apply(change(DoorChange::Stay(Stay::Seconds(7.0)))).unwrap();
    assert_eq!(card.entity(1).get("wait"), Some("7"));
}

#[test]
fn an_action_that_edits_is_refused_in_the_middle_of_a_drag() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64");
    mapper.press_at([32, 32, 64]);
    mapper.point_at([96, 32, 64]);
    assert!(mapper.workbench.apply(MoveAction::By(point([0, 0, 8]))).is_err());
    mapper.run("grid 8");
    mapper.release();
    mapper.workbench.apply(MoveAction::By(point([0, 0, 8]))).unwrap();
    assert_eq!(mapper.boxes()[0].min, point([64, 0, 8]));
}

#[test]
fn maps_share_their_preferences_and_nothing_else() {
    let mut first = Mapper::new("box 0 0 0 64 64 64");
    let mut second = Mapper::new("");
    let editor = &second.workbench.editor;
    let preferences = first.workbench.editor.preferences.clone();
    second.workbench =
        Workbench::new(editor.document().clone(), editor.game().clone(), preferences);
    second.run("place light 0 0 0");

    first.run("grid 4; filter lights; tool clip");
    second.wait(0.0);
    assert_eq!(second.workbench.editor.grid().step, 4.0);
    assert!(second.workbench.editor.selection().is_empty(), "the light is filtered out");
    assert_eq!((second.workbench.tools.active().name(), second.steps()), ("select", 1));
}

#[test]
fn a_material_can_be_replaced_in_the_whole_map_while_something_stays_selected() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64 old; box 128 0 0 192 64 64 old");
    let selection = mapper.workbench.editor.selection().clone();
    let (old, new) = ("old".into(), "new".into());
    mapper.workbench.apply(MaterialAction::Replace { old, new, ignores_selection: true }).unwrap();
    assert_eq!(mapper.text().matches(" new ").count(), 12);
    assert_eq!(*mapper.workbench.editor.selection(), selection);
}

#[test]
fn moving_everything_says_that_a_locked_layer_stays_behind() {
    let mut mapper = Mapper::new("");
    let game = mapper.workbench.editor.game().clone();
    let document = Document::from_bytes(LOCKED_LAYER).unwrap();
    mapper.workbench = Workbench::new(document, game, Default::default());
    let before = mapper.boxes();
    assert_eq!(
        warnings_of(&mut mapper, "select all; translate 16 0 0"),
        ["1 locked object is left out"]
    );
    assert_eq!(mapper.boxes(), [before[0].translated(point([16, 0, 0])), before[1]]);
    assert_eq!(warnings_of(&mut mapper, "layer lock a; select all"), [""; 0]);
}

#[test]
fn whatever_searches_the_whole_map_says_what_it_left_out() {
    let map = "box 0 0 0 64 64 64 old; lock; box 64 0 0 128 64 64 old; hide; \
               box 128 0 0 192 64 64 old; box 192 0 0 256 64 64 other; select none";
    for lines in [
        "select all",
        "select invert",
        "select class worldspawn",
        "select material old",
        "select material faces old",
        "select matching material:old",
        "layer select",
        "box -8 -8 -8 300 80 80; select inside",
        "box 32 0 0 160 64 64; subtract",
        "material replace old new",
        "caulk",
    ] {
        let warnings = warnings_of(&mut Mapper::new(map), lines);
        assert_eq!(warnings, ["1 locked and 1 hidden objects are left out"], "{lines}");
    }
    for lines in [
        "select material other",
        "material replace other new",
        "select brush 0 2; material replace old new",
    ] {
        assert_eq!(warnings_of(&mut Mapper::new(map), lines), [""; 0], "{lines}");
    }
}

#[test]
fn fixing_a_kind_of_problem_leaves_the_silenced_ones() {
    let relay = |name| format!("place target_relay 0 0 0; set target {name}");
    let mut mapper = Mapper::new(&format!("{}; {}", relay("kept"), relay("lost")));
    mapper.workbench.editor.now = None;
    mapper.workbench.findings.set_silenced(|problem| problem.message.contains("kept"));
    mapper.run("fix missing-target");
    assert_eq!([1, 2].map(|number| mapper.entity(number).get("target")), [Some("kept"), None]);
    assert!(mapper.refusal_of("fix missing-target").contains("silenced"));
}

#[test]
fn fixing_missing_targets_keeps_a_link_into_an_omitted_layer() {
    let mut mapper = Mapper::new(
        "place target_relay 0 0 0; set target draft; place target_relay 0 0 32; set target lost; \
         layer new drafts; place target_relay 64 0 0; set targetname draft; layer omit drafts",
    );
    mapper.workbench.editor.now = None;
    mapper.run("fix missing-target");
    assert_eq!([1, 2].map(|number| mapper.entity(number).get("target")), [Some("draft"), None]);
}
