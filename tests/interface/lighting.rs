//! The Lit and Lightmap modes.

use egui::Event;
use egui_kittest::kittest::Queryable;
use jamb_workspace::Shading;

use crate::desk::Desk;

const ROOM: &str = include_str!("../traces/light/door-closed/case.map");

fn says(desk: &Desk, words: &str) -> bool {
    desk.harness.query_all_by_label_contains(words).next().is_some()
}

#[test]
fn a_game_without_lightmaps_says_so() {
    let mut desk = Desk::start(tempfile::tempdir().unwrap(), None, Some("doom3"), false);
    desk.menu(&["View", "Faces", "Lightmap"]);
    assert!(says(&desk, "bakes no lightmaps"));
}

#[test]
fn a_dark_door_is_among_the_problems_with_its_cure() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("room.map"), ROOM).unwrap();
    let mut desk = Desk::start(folder, Some("room.map"), None, false);
    desk.run("panel problems");
    desk.wait_until(|desk| says(desk, "will be black when it opens"));
    desk.harness.get_by_label_contains("Set _ambient").click();
    desk.wait_until(|desk| !says(desk, "will be black when it opens"));
    assert!(desk.text().contains("_ambient"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_light_follows_edits_and_a_luxel_tells_what_made_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("room.map"), ROOM).unwrap();
    let mut desk = Desk::start(folder, Some("room.map"), None, true);
    desk.run("camera -120 0 48 0 0");
    desk.menu(&["View", "Faces", "Lightmap"]);
    desk.wait_until(|desk| says(desk, "Lit as the"));
    desk.harness.event(Event::PointerMoved(desk.at([-4.0, 0.0, 48.0])));
    desk.wait_until(|desk| says(desk, "from the light at -110 70 130"));

    desk.run("select class light");
    desk.run("delete");
    desk.wait_until(|desk| says(desk, "has no lights"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sample_opens_lit_and_only_animated_shaders_keep_the_window_awake() {
    let mut desk = Desk::start(tempfile::tempdir().unwrap(), None, Some("doom3"), true);
    desk.run("view lit");
    desk.wait_until(|desk| says(desk, "has no lights"));
    desk.run("view textured");
    desk.run("sample vault");
    let map = desk.app().map();
    assert_eq!(map.shading(&desk.app().settings), Shading::Lit);
    assert_eq!(desk.app().settings.panes.shading, Shading::Textured, "other maps are not lit");

    desk.press("Escape");
    desk.run("view textured");
    let is_awake = |desk: &Desk| {
        let mut viewports = desk.harness.output().viewport_output.values();
        viewports.any(|viewport| viewport.repaint_delay.is_zero())
    };
    desk.wait_until(|desk| !is_awake(desk));
    desk.menu(&["View", "Faces", "Animate shaders"]);
    for _ in 0..20 {
        desk.harness.step();
        assert!(is_awake(&desk));
    }
    assert!(desk.app().map().shader_seconds >= Some(1.0));
    desk.run("view animate");
    desk.wait_until(|desk| !is_awake(desk));
}
