//! Playing the sample: walk through its double doors, and replay the saved run without a window.

use std::process::Command;
use std::time::Duration;

use crate::screen::Screen;

/// The manor's entrance is in the wall at this X, and its leaves are these entities.
const DOORWAY_X: f64 = 544.0;
const LEAVES: [&str; 2] = ["3", "4"];

/// The rows of `jamb simulate` for the run that the window saves now.
fn replay(screen: &Screen) -> Vec<Vec<String>> {
    // Or Jamb would ask before replacing it.
    let _ = std::fs::remove_file(screen.path("walk.events"));
    screen.run("run save walk.events");
    let events = std::fs::read_to_string(screen.path("walk.events")).unwrap();
    let until = jamb_sim::stated_length_ms(&events).unwrap().to_string();
    let mut jamb = Command::new(env!("CARGO_BIN_EXE_jamb"));
    jamb.current_dir(screen.path("")).env("JAMB_HOME", screen.path(""));
    let ran = jamb.args(["simulate", "manor.map", "--events", "walk.events", "--until", &until]);
    let csv = String::from_utf8(ran.output().unwrap().stdout).unwrap();
    csv.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a graphics adapter"]
fn a_player_walks_through_the_samples_double_doors() {
    let screen = Screen::start(&[]);
    std::fs::write(screen.path("manor.map"), jamb_assets::samples::MANOR).unwrap();
    let is_through =
        |row: &Vec<String>| row[1] == "player" && row[3].parse::<f64>().unwrap() > DOORWAY_X + 64.0;

    // A slow machine walks slowly, so it goes in stretches, with a pause to look at each.
    screen.xdotool("key shift+F5");
    screen.wait_for("the player to pass the doors", |screen| {
        screen.xdotool("keydown w");
        std::thread::sleep(Duration::from_secs(3));
        screen.xdotool("key Tab keyup w");
        screen.rest();
        let has_passed = replay(screen).iter().any(is_through);
        screen.xdotool("key ctrl+F5");
        has_passed
    });
    std::thread::sleep(Duration::from_secs(1));
    screen.xdotool("mousemove_relative -- -40 0");
    std::thread::sleep(Duration::from_secs(1));
    screen.press("Escape");

    let rows = replay(&screen);
    let passed = rows.iter().position(is_through).unwrap();
    for leaf in LEAVES {
        let mut states: Vec<_> =
            rows[..passed].iter().filter(|row| row[1] == leaf).map(|row| &row[2]).collect();
        states.dedup();
        assert_eq!(states[..2], ["pos1", "1to2"], "leaf {leaf}");
    }
    let events = std::fs::read_to_string(screen.path("walk.events")).unwrap();
    let yaw = events.lines().last().unwrap().split(' ').nth(5).unwrap().parse::<f64>().unwrap();
    assert!((10.0..90.0).contains(&yaw), "the mouse should turn the view left from 9: {events}");
    assert_eq!(screen.title(), "manor.map - Jamb", "playing must not change the map");
}
