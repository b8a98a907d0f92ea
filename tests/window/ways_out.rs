//! Unsaved work survives a signal, a lost display, and a request to close a minimised window.

use std::fs;

use crate::screen::Screen;

fn recovery_files(screen: &Screen) -> Vec<String> {
    let folders = fs::read_dir(screen.path("recovery")).into_iter().flatten().flatten();
    folders
        .filter_map(|folder| fs::read_to_string(folder.path().join("unsaved.map")).ok())
        .collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a graphics adapter"]
fn sigterm_leaves_a_recovery_file_for_every_unsaved_map() {
    let mut screen = Screen::start(&["--game", "quake3"]);
    screen.run("set message first");
    screen.press("ctrl+n");
    screen.run("set message second");
    screen.terminate();
    let files = recovery_files(&screen);
    for message in ["first", "second"] {
        assert_eq!(files.iter().filter(|text| text.contains(message)).count(), 1, "{files:?}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a graphics adapter"]
fn closing_a_minimised_window_brings_it_back_to_ask() {
    let mut screen = Screen::start(&["--game", "quake3"]);
    screen.run("set message unsaved");
    screen.minimise();
    screen.ask_to_close();
    screen.wait_for("the window to come back", Screen::is_visible);
    screen.rest();
    // Enter saves, through the stand-in for the desktop's dialog.
    screen.xdotool("key Return");
    screen.wait_for_exit();
    assert!(fs::read_to_string(screen.path("chosen.map")).unwrap().contains("unsaved"));
    assert_eq!(recovery_files(&screen), [""; 0]);
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a graphics adapter"]
fn losing_the_display_leaves_a_recovery_file() {
    let mut screen = Screen::start(&["--game", "quake3"]);
    screen.run("set message unsaved");
    screen.take_display_away();
    assert!(recovery_files(&screen).concat().contains("unsaved"));
}
