//! Filters and hidden materials.

use egui::{Modifiers, PointerButton};
use tempfile::TempDir;

use crate::desk::Desk;

/// A floor, and over it a slab whose top is caulk.
const ROOFED: &[&str] = &[
    "box -128 -128 -16 128 128 0 jamb/brick",
    "box -128 -128 64 128 128 80",
    "select face 0 1 5",
    "material common/caulk",
    "select none",
    "camera 0 -60 300 90 75",
];
const ON_ROOF: [f64; 3] = [0.0, 0.0, 80.0];

/// The top of what a click on the roof selects.
fn height_of_click(desk: &mut Desk) -> Option<f64> {
    desk.pass(1.0);
    desk.click_at(ON_ROOF);
    let top = desk.app().editor().selection_bounds().map(|bounds| bounds.max.z);
    desk.run("select none");
    top
}

#[test]
fn a_key_lets_clicks_through_caulk_and_the_status_bar_says_so() {
    let mut desk = Desk::after(ROOFED);
    assert_eq!(height_of_click(&mut desk), Some(80.0));
    desk.press("Ctrl+Shift+6");
    assert_eq!(height_of_click(&mut desk), Some(0.0));
    desk.press("Ctrl+A");
    assert_eq!(desk.selected_count(), 2, "the roof's other faces are still there");
    desk.run("select none");

    desk.click("No caulk");
    desk.click("Lights");
    desk.click("Caulk");
    assert!(desk.has("No lights"), "the list stays open");
    desk.click("Show every kind");
    desk.press("Escape");
    assert!(!desk.has("No lights"));
    assert_eq!(height_of_click(&mut desk), Some(80.0));
}

#[test]
fn a_2d_view_picks_a_brush_by_a_hidden_face_but_not_that_face() {
    let mut desk = Desk::after(ROOFED);
    for line in ["select brush 0 0", "delete", "filter caulk", "layout 4", "frame"] {
        desk.run(line);
    }
    let place = desk.in_view(1, [64.0, 64.0, 0.0]);
    desk.pointer(PointerButton::Primary, Modifiers::SHIFT, &[place]);
    assert!(desk.app().editor().selection().is_empty());
    desk.pass(1.0);
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[place]);
    assert_eq!(desk.selected_count(), 1);
}

#[test]
fn a_material_is_hidden_from_its_face_or_its_thumbnail_and_comes_back() {
    let mut desk = Desk::after(ROOFED);
    desk.pointer(PointerButton::Primary, Modifiers::SHIFT, &[desk.at(ON_ROOF)]);
    desk.press("Ctrl+Alt+H");
    assert!(desk.app().editor().selection().is_empty());
    assert_eq!(height_of_click(&mut desk), Some(0.0));

    desk.click("In use");
    desk.control("jamb/brick").click_secondary();
    desk.settle();
    desk.click("Hide its faces");
    assert_eq!(height_of_click(&mut desk), None);
    desk.click("2 materials hidden");
    desk.click("Show jamb/brick");
    assert_eq!(height_of_click(&mut desk), Some(0.0));
    desk.press("Shift+H");
    assert_eq!(height_of_click(&mut desk), Some(80.0));
}

#[test]
fn filters_are_remembered() {
    let mut desk = Desk::after(&[]);
    desk.press("Ctrl+Shift+7");
    desk.press("Alt+H");
    assert!(desk.restart(None).has("No clip, hint"));
}

#[test]
fn a_profile_adds_filters_of_its_own_and_to_the_built_in_ones() {
    let folder = TempDir::new().unwrap();
    let profile = folder.path().join("own.toml");
    let text = "extends = 'quake3'\n[filters.roofs]\ntitle = 'Roofing'\nmaterials = ['CAU*']\n\
                [filters.clip]\nclasses = ['func_w?ll']";
    std::fs::write(&profile, text).unwrap();
    let mut desk = Desk::start(folder, None, profile.to_str(), false);
    ROOFED.iter().for_each(|line| desk.run(line));
    desk.click("Filters");
    desk.click("Roofing");
    desk.press("Escape");
    assert_eq!(height_of_click(&mut desk), Some(0.0));
    desk.run("select brush 0 0");
    desk.run("make func_wall");
    desk.press("Ctrl+Shift+7");
    assert_eq!(height_of_click(&mut desk), None);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_view_shows_what_is_behind_a_hidden_or_see_through_face() {
    let folder = TempDir::new().unwrap();
    let profile = folder.path().join("own.toml");
    let text = "extends = 'quake3'\n[filters.glass]\nclasses = ['func_wall']\nsee_through = true";
    std::fs::write(&profile, text).unwrap();
    let mut desk = Desk::start(folder, None, profile.to_str(), true);
    ROOFED.iter().for_each(|line| desk.run(line));
    let mut colour_after = |lines: &[&str]| {
        lines.iter().for_each(|line| desk.harness.state_mut().run_line(line).unwrap());
        desk.settle();
        desk.wait_until(|desk| !desk.harness.ctx.has_requested_repaint());
        let place = desk.at([5.0, 5.0, 80.0]);
        *desk.harness.render().unwrap().get_pixel(place.x as u32, place.y as u32)
    };
    let roof = colour_after(&[]);
    let floor = colour_after(&["filter caulk"]);
    assert_ne!(floor, roof);
    assert_eq!(colour_after(&["filter caulk"]), roof);
    let glass = colour_after(&["select brush 0 1", "make func_wall", "select none"]);
    assert!(glass != roof && glass != floor, "{glass:?}");
    assert_eq!(colour_after(&["filter glass"]), floor);
}
