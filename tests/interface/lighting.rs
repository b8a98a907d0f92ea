//! The Lit and Lightmap modes.

use egui::Event;
use egui_kittest::kittest::Queryable;

use crate::desk::Desk;

const ROOM: &str = include_str!("../traces/light/door-closed/case.map");

fn says(desk: &Desk, words: &str) -> bool {
    desk.harness.query_all_by_label_contains(words).next().is_some()
}

#[test]
fn a_game_that_q3map2_does_not_light_says_so() {
    let mut desk = Desk::start(tempfile::tempdir().unwrap(), None, Some("quake2"), false);
    desk.menu(&["View", "Faces", "Lit"]);
    assert!(says(&desk, "cannot show the light of Quake II"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_light_follows_edits_and_a_luxel_tells_what_made_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("room.map"), ROOM).unwrap();
    let mut desk = Desk::start(folder, Some("room.map"), None, true);
    desk.run("camera -120 0 48 0 0");
    desk.menu(&["View", "Faces", "Lightmap"]);
    desk.wait_until(|desk| says(desk, "Dark doors"));
    desk.harness.event(Event::PointerMoved(desk.at([-4.0, 0.0, 48.0])));
    desk.wait_until(|desk| says(desk, "from the light at -110 70 130"));

    desk.click("Dark doors: 1");
    desk.harness.get_by_label_contains("Set _ambient").click();
    desk.wait_until(|desk| !says(desk, "Dark doors"));
    assert!(desk.text().contains("_ambient"));

    desk.run("undo");
    desk.run("select class light");
    desk.run("delete");
    desk.wait_until(|desk| says(desk, "has no lights"));
}
