//! The cards of sliding doors, lifts, trains, pads and teleporters.

use jamb_document::edit::Stay;
use jamb_sim::{Level, MoverSummary};

use crate::desk::Desk;

const WALL: &[&str] =
    &["box -512 -512 -16 512 512 0", "box -256 0 0 256 16 192", "camera 0 -400 200 90 25"];

fn movers(desk: &Desk) -> Vec<MoverSummary> {
    let editor = desk.app().editor();
    let level = Level::compile(editor.document(), editor.game());
    level.entities.iter().filter_map(|entity| level.mover_summary(entity.id)).collect()
}

#[test]
fn the_tool_makes_a_sliding_pair_whose_card_times_both_leaves() {
    let mut desk = Desk::after(WALL);
    desk.press("Shift+J");
    desk.click("Sliding");
    desk.drag([-64.0, 0.0, 112.0], [64.0, 0.0, 4.0]);
    desk.run("select entity 1");
    assert!(desk.has("coming near,") && desk.has("2 parts move together"));
    desk.fill("Travel", "40");
    desk.fill("Seconds to travel", "2");
    desk.fill("Seconds open", "5");
    let summary = |it: &MoverSummary| (it.motion.amount(), it.seconds, it.stay);
    let stay = Some(Stay::Seconds(5.0));
    assert_eq!(
        Vec::from_iter(movers(&desk).iter().map(summary)),
        [(Some(40.0), 2.0, stay), (Some(58.0), 2.0, stay)]
    );
    desk.click("Move along Z");
    assert_eq!(desk.key("angle"), Some("-1"));
}

#[test]
fn a_lifts_card_takes_it_down_to_the_floor_and_names_what_it_hits() {
    let mut desk = Desk::after(&[WALL, &["box 0 -128 120 128 0 128", "make func_plat"]].concat());
    desk.click("Down to the floor");
    assert_eq!(desk.key("height"), Some("120"));
    desk.fill("Travel", "200");
    desk.click("Hits a brush after 120 units");
    assert_eq!(desk.app().editor().selection_bounds().unwrap().max.z, 0.0);
}

#[test]
fn the_cards_of_a_train_a_pad_and_a_teleporter_lead_to_the_route_tool() {
    let mut desk = Desk::after(&[WALL, &["box -32 -96 0 32 -32 16", "make func_train"]].concat());
    desk.click("Add corners");
    desk.click_at([192.0, -64.0, 0.0]);
    assert!(desk.has("2 corners, 384 units"));
    desk.fill("Units a second", "50");
    assert_eq!(desk.key("speed"), Some("50"));

    desk.press("Shift+Escape");
    desk.run("box -160 -96 0 -96 -32 8");
    desk.run("make trigger_push");
    desk.click("Pick the landing place");
    desk.click_at([128.0, -160.0, 0.0]);
    let pad = &desk.app().map().workbench.movers.travellers()[0];
    let Some(jamb_sim::Travel::Flight { landing: Some(feet), .. }) = pad.travel else { panic!() };
    assert!(feet.distance([128.0, -160.0, 0.0].into()) < 4.0, "{feet}");

    desk.run("box -256 -96 0 -192 -32 96");
    desk.run("make trigger_teleport");
    desk.click("Pick the destination");
    desk.click_at([64.0, -192.0, 0.0]);
    desk.click("misc_teleporter_dest");
    assert_eq!(desk.key("origin"), Some("64 -192 24"));
}
