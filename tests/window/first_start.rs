//! What a newcomer meets. `tests/install` also runs this against installed copies.

use crate::screen::Screen;

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a graphics adapter"]
fn the_sample_opens_swings_its_doors_rests_and_saves_unchanged() {
    let screen = Screen::start(&[]);
    screen.wait_for("the sample", |screen| screen.title() == "manor.map - Jamb");
    screen.rest();
    let shut = screen.picture();
    screen.xdotool("key o");
    screen.wait_for("the doors to move", |screen| screen.pixels_unlike(&shut) > 5000);
    screen.rest();
    screen.press("ctrl+s");
    screen.wait_for("the save", |screen| screen.title() == "chosen.map - Jamb");
    let saved = std::fs::read_to_string(screen.path("chosen.map")).unwrap();
    assert!(saved == jamb_assets::samples::MANOR);
}
