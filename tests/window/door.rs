//! The main job: draw a leaf, make it a door, hinge it, reverse it, swing it and save.

use egui::{Modifiers, PointerButton, Pos2};
use glam::DVec3;
use jamb_assets::Game;
use jamb_document::Document;
use jamb_sim::Level;

use crate::desk::Desk;
use crate::screen::Screen;

/// xdotool knows no labels, so a window without a display goes through the same steps, and says
/// where things are.
struct Twins {
    real: Screen,
    guide: Desk,
}

impl Twins {
    fn click(&mut self, label: &str) {
        self.real.click(self.guide.control(label).rect().center().into(), 1);
        self.guide.click(label);
    }

    fn drag(&mut self, modifiers: Modifiers, from: [f64; 3], to: [f64; 3]) {
        let ends: [Pos2; 2] = [from, to].map(|place| self.guide.at(place));
        if modifiers.shift {
            self.real.xdotool("keydown shift");
        }
        self.real.drag(ends[0].into(), ends[1].into());
        self.real.xdotool("keyup shift");
        self.guide.pointer(PointerButton::Primary, modifiers, &ends);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a graphics adapter"]
fn a_door_is_drawn_hinged_reversed_swung_and_saved() {
    let camera = "camera -60 -190 170 65 30";
    let mut twins =
        Twins { real: Screen::start(&["--game", "quake3"]), guide: Desk::after(&[camera]) };
    twins.real.run(camera);
    twins.drag(Modifiers::NONE, [4.0, 4.0, 0.0], [60.0, 12.0, 0.0]);
    twins.drag(Modifiers::SHIFT, [32.0, 8.0, 16.0], [32.0, 8.0, 112.0]);

    let leaf = twins.guide.at([40.0, 0.0, 56.0]);
    twins.real.click(leaf.into(), 3);
    twins.guide.pointer(PointerButton::Secondary, Modifiers::NONE, &[leaf]);
    twins.click("Make an entity");
    twins.click("func_door_rotating");

    let edge = [0.0, 0.0, 80.0];
    twins.real.press("j");
    twins.guide.press("J");
    twins.real.click(twins.guide.at(edge).into(), 1);
    twins.guide.click_at(edge);
    let swing_of = |text: Vec<u8>| {
        let (document, game) =
            (Document::from_bytes(text).unwrap(), Game::built_in("quake3").unwrap());
        let door = Level::compile(&document, &game).hinged_doors().next().unwrap();
        (door.class, door.hinge, door.axis, door.degrees)
    };
    let degrees = swing_of(twins.guide.text().into()).3;
    twins.click("REVERSE");

    let real = &twins.real;
    real.point_at(twins.guide.at([120.0, 0.0, 0.0]).into());
    let shut = real.picture();
    real.xdotool("key o");
    real.wait_for("the leaf to move", |real| real.pixels_unlike(&shut) > 20_000);
    real.press("ctrl+s");
    real.wait_for("the save", |real| real.title() == "chosen.map - Jamb");

    let saved = std::fs::read(real.path("chosen.map")).unwrap();
    assert_eq!(String::from_utf8_lossy(&saved), twins.guide.text());
    let hinge = DVec3::new(0.0, 0.0, 56.0);
    assert_eq!(swing_of(saved), ("func_door_rotating".into(), hinge, DVec3::Z, -degrees));
}
