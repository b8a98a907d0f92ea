//! Other machines than an X11 desktop with Vulkan and a mouse.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::screen::Screen;

const NO_VULKAN: [(&str, &str); 2] = [("VK_ICD_FILENAMES", "none"), ("VK_DRIVER_FILES", "none")];

/// Walks, moves the pointer to the left by places alone, and says how far the view turned left.
fn turn_by_places(screen: &Screen) -> f64 {
    screen.point_at([400.0, 300.0]);
    screen.xdotool("key shift+F5");
    // A walk never rests, so this goes by the clock.
    for x in [390, 370, 350, 330] {
        std::thread::sleep(Duration::from_secs(1));
        screen.xdotool(&format!("mousemove --window {} {x} 300", screen.window()));
    }
    std::thread::sleep(Duration::from_secs(1));
    screen.press("Escape");
    screen.run("run save walk.events");
    let events = fs::read_to_string(screen.path("walk.events")).unwrap();
    let lines = events.lines().filter(|line| !line.starts_with('#'));
    let yaws = Vec::from_iter(lines.filter_map(|line| line.split(' ').nth(5)?.parse::<f64>().ok()));
    (yaws[yaws.len() - 1] - yaws[0]).rem_euclid(360.0)
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox, sway, wl-clipboard and a graphics adapter"]
fn under_wayland_at_a_fractional_scale_it_looks_copies_pastes_and_saves() {
    let screen = Screen::start_on_wayland(&["--game", "quake3"], 1.5);
    let sway = screen.sway.as_ref().unwrap();
    screen.run("room -128 -128 0 128 128 128");
    screen.press("ctrl+c");
    let copied = String::from_utf8(sway.client("wl-paste").output().unwrap().stdout).unwrap();
    assert!(copied.contains("worldspawn"), "{copied}");

    let entity = "{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 32\"\n}\n";
    let mut copy = sway.client("wl-copy");
    assert!(
        copy.arg(entity).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success()
    );
    screen.run("paste in place");
    screen.press("ctrl+s");
    screen.wait_for("the save", |screen| screen.title() == "chosen.map - Jamb");
    assert!(fs::read_to_string(screen.path("chosen.map")).unwrap().contains("\"0 0 32\""));

    let turned = turn_by_places(&screen);
    assert!((3.0..45.0).contains(&turned), "{turned}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a graphics adapter"]
fn a_pointer_that_gives_only_places_looks_after_a_mouse_has() {
    let screen = Screen::start(&["--game", "quake3"]);
    screen.run("room -128 -128 0 128 128 128");
    screen.run("place info_player_start 0 0 32");
    screen.point_at([500.0, 300.0]);
    screen.xdotool("mousemove_relative -- -10 0");
    for x in [480.0, 460.0, 440.0] {
        screen.point_at([x, 300.0]);
    }
    let turned = turn_by_places(&screen);
    assert!((3.0..45.0).contains(&turned), "{turned}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox, and Mesa's Vulkan and GL drivers"]
fn with_no_vulkan_gl_draws_the_same_window() {
    let [vulkan, gl] = [&[][..], &NO_VULKAN].map(|environment| {
        let screen = Screen::start_with(&[], environment);
        screen.wait_for("the sample", |screen| screen.title() == "manor.map - Jamb");
        screen.rest();
        screen.picture()
    });
    let differs = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 24)
    };
    let differing = vulkan.pixels().zip(gl.pixels()).filter(differs).count();
    assert!(differing * 100 < vulkan.pixels().len(), "{differing} pixels differ");
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a graphics adapter"]
fn a_lost_device_is_opened_again_with_the_map_and_its_history() {
    let mut screen = Screen::start(&["--game", "quake3"]);
    screen.run("box -64 -64 0 64 64 64");
    screen.run("set message undone");
    let before = screen.picture();
    screen.run("graphics restart");
    screen.find_window();
    let changed = screen.pixels_unlike(&before);
    assert!(changed * 20 < before.pixels().len(), "{changed} pixels changed");
    screen.press("ctrl+z");
    screen.press("ctrl+s");
    screen.wait_for("the save", |screen| screen.title() == "chosen.map - Jamb");
    let saved = fs::read_to_string(screen.path("chosen.map")).unwrap();
    assert!(saved.contains("// brush 0") && !saved.contains("undone"), "{saved}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn with_no_adapter_the_message_names_what_to_install() {
    let screen = Screen::empty();
    let mut jamb = screen.jamb_command(&[]);
    let output =
        jamb.envs(NO_VULKAN).env("__EGL_VENDOR_LIBRARY_FILENAMES", "none").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && errors.contains("mesa-vulkan-drivers"), "{errors}");
}
