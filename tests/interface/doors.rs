//! The door tool's options and the door card.

use egui::{Modifiers, PointerButton};
use jamb_checks::Checker;
use jamb_document::edit::Stay;
use jamb_sim::HingedDoor;

use crate::desk::Desk;

const WALL: &[&str] =
    &["box -256 -256 -16 256 256 0", "box -256 0 0 256 16 192", "camera 0 -230 90 90 10"];
const DOUBLE: &str = "door -64 0 0 64 16 112";

fn doors(desk: &Desk) -> Vec<HingedDoor> {
    let editor = desk.app().editor();
    jamb_sim::Level::compile(editor.document(), editor.game()).hinged_doors().collect()
}

#[test]
fn the_tools_options_remake_the_door_that_was_just_drawn() {
    let mut desk = Desk::after(WALL);
    desk.press("Shift+J");
    desk.drag([-32.0, 0.0, 112.0], [32.0, 0.0, 4.0]);
    assert_eq!(doors(&desk).len(), 1);
    desk.click("Double");
    desk.click("Area portal");
    assert_eq!((doors(&desk).len(), desk.text().contains("common/areaportal")), (2, true));
    desk.press("Ctrl+Z");
    assert!(doors(&desk).is_empty());
}

#[test]
fn the_card_says_what_a_door_does_and_sets_it_for_the_whole_team() {
    let mut desk = Desk::after(&[WALL, &[DOUBLE, "select entity 2"]].concat());
    assert!(desk.has("coming near,") && desk.has("a shot") && desk.has("2 leaves move together"));
    desk.fill("Opening angle", "80");
    desk.fill("Seconds to open", "2");
    desk.fill("Seconds open", "4,5");
    let summary = |desk: &Desk| {
        Vec::from_iter(doors(desk).iter().map(|it| (it.degrees, it.duration_ms, it.stay())))
    };
    assert_eq!(summary(&desk), [80.0, -80.0].map(|degrees| (degrees, 2000, Stay::Seconds(4.5))));

    let before = desk.text();
    desk.fill("Seconds to open", "soon");
    assert!(desk.last_message().contains("not a number") && desk.text() == before);
    desk.click("Once it is open");
    desk.click("open for good");
    desk.click("Turn about X");
    assert_eq!((doors(&desk)[0].stay(), doors(&desk)[1].axis), (Stay::ForGood, glam::DVec3::X));
}

#[test]
fn the_card_leads_to_what_fires_a_door_and_to_what_it_hits() {
    let extras = ["place target_relay 0 -64 32", "set target gate", "box -96 52 0 -24 80 32"];
    let mut desk = Desk::after(&[WALL, &extras, &[DOUBLE, "set targetname gate"]].concat());
    desk.click("Hits a brush at 45°");
    assert_eq!(desk.app().editor().selection_bounds().unwrap().max.z, 32.0);
    desk.run("select entity 2");
    desk.click("target_relay");
    assert_eq!(desk.key("target"), Some("gate"));
}

#[test]
fn d9_the_card_offers_the_shadow_that_a_door_does_not_cast_by_itself() {
    let mut desk = Desk::after(&[WALL, &[DOUBLE]].concat());
    assert_eq!(desk.key("_castShadows"), None);
    desk.click("Shadow");
    assert_eq!(desk.text().matches("\"_castShadows\" \"1\"").count(), 2);
}

/// The steps of docs/tutorial.md, by their numbers.
#[test]
fn the_tutorials_steps_make_a_sealed_map_with_a_working_double_door() {
    let mut desk = Desk::sample();
    desk.press("Ctrl+N"); // 1
    desk.press("Alt+2"); // 2
    desk.drag([-100.0, -100.0, 0.0], [400.0, 400.0, 0.0]); // 3
    desk.run("camera 150 -400 400 90 40");
    desk.press("Alt+U"); // 4
    desk.press("Shift+J"); // 5
    desk.click("Room behind"); // 6
    desk.drag([96.0, 400.0, 112.0], [224.0, 400.0, 4.0]); // 7
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[desk.at([160.0, 240.0, 0.0])]); // 8
    desk.click("Place a player start"); // 9

    let editor = desk.app().editor();
    let report = Checker::new(editor.game().clone(), None).check(editor.document());
    assert_eq!(Vec::from_iter(report.problems.iter().map(|it| &it.message)), [""; 0]);
    let turns = Vec::from_iter(doors(&desk).iter().map(|it| (it.degrees, it.team.len())));
    assert_eq!(turns, [(90.0, 2), (-90.0, 2)]);
}
