//! A game of the user's own: its set-up, its doors and its body.

use glam::DVec3;
use jamb_checks::Checker;
use jamb_sim::{HingedDoor, Level};
use tempfile::TempDir;

use crate::configs::{BEVY, GODOT, OLD, Project};
use crate::desk::Desk;

const WALL: [&str; 3] =
    ["box -256 -256 -16 256 256 0", "box -256 0 0 256 16 192", "camera 0 -230 90 90 10"];

/// A wall in a new map of the project `game`, whose configuration is in `game/editor`.
fn desk_of(project: &Project) -> Desk {
    let folder = TempDir::new().unwrap();
    let config = project.write(&folder.path().join("game"), &folder.path().join("game/editor"));
    let mut desk = Desk::start(folder, None, config.to_str(), false);
    for line in WALL {
        desk.run(line);
    }
    desk
}

fn save_dialog(desk: &mut Desk) {
    desk.click("Save");
    assert_eq!(desk.app().dialog_title(), None);
    desk.wait_until(|desk| !desk.app().map().is_reloading());
    desk.settle();
}

fn level(desk: &Desk) -> Level {
    Level::compile(desk.app().editor().document(), desk.app().editor().game())
}

fn doors(desk: &Desk) -> Vec<HingedDoor> {
    level(desk).hinged_doors().collect()
}

fn profile_text(desk: &Desk) -> String {
    std::fs::read_to_string(desk.path("game/jamb.toml")).unwrap()
}

#[test]
fn each_game_gets_a_door_from_the_dialog_and_has_it_again_the_next_day() {
    for project in [GODOT, BEVY, OLD] {
        let mut desk = desk_of(&project);
        desk.menu(&["Door", "This class is a door…"]);
        save_dialog(&mut desk);
        assert!(profile_text(&desk).contains("extends = \"editor/GameConfig.cfg\"\n"));
        desk.press("Shift+J");
        desk.drag([-32.0, 0.0, 96.0], [32.0, 0.0, 4.0]);
        assert_eq!((desk.key("classname"), doors(&desk).len()), (Some("func_door"), 1));
        assert!(desk.has(
            "This motion is Jamb's, from the keys that you named. Your game's code may differ."
        ));
        let editor = desk.app().editor();
        let report = Checker::new(editor.game().clone(), None).check(editor.document());
        assert!(report.problems.is_empty(), "{:?}", report.problems);

        desk.run(&format!("save as '{}'", desk.path("game/maps/a.map").display()));
        assert!(!desk.path("game/maps/a.jamb.toml").exists(), "the header finds the game");
        let desk = desk.restart(Some("game/maps/a.map"));
        assert_eq!(
            (desk.app().editor().game().profile.name.as_str(), doors(&desk).len()),
            (project.name, 1)
        );
    }
}

#[test]
fn a_selected_class_becomes_a_door_by_its_own_keys() {
    let mut desk = desk_of(&GODOT);
    for line in ["box 0 -128 0 64 -120 96", "make Gate"] {
        desk.run(line);
    }
    desk.click("This class is a door…");
    desk.type_into("Wait key", "duration");
    desk.click("Save");
    assert!(
        desk.has("`duration` is given for two things") && !desk.path("game/jamb.toml").exists()
    );
    desk.type_into("Wait key", "close_delay");
    save_dialog(&mut desk);
    desk.run("hinge 0 -124 48");
    let door = &doors(&desk)[0];
    assert_eq!((door.degrees, door.duration_ms, door.wait_seconds), (100.0, 2000, 5.0));
    desk.click("Turn about X");
    desk.fill("Seconds to open", "3");
    assert_eq!((desk.key("hinge_axis"), desk.key("duration")), (Some("0"), Some("3")));
    assert_eq!((doors(&desk)[0].axis, desk.key("spawnflags")), (DVec3::X, None));

    let by_hand =
        profile_text(&desk).replace("kind =", "# Ours.\nrules.reversal = 'ignored'\nkind =");
    std::fs::write(desk.path("game/jamb.toml"), by_hand).unwrap();
    desk.click("Change which keys it reads…");
    desk.click("What opens it");
    desk.click("Coming near");
    save_dialog(&mut desk);
    assert!(profile_text(&desk).contains("# Ours.\nrules.reversal = 'ignored'\n"));
    assert!(doors(&desk)[0].trigger_volume.is_some());

    desk.click("Change which keys it reads…");
    desk.click("It is not a door");
    desk.wait_until(|desk| doors(desk).is_empty());
}

#[test]
fn the_body_is_sized_in_its_dialog_and_stands_on_the_player_start() {
    let mut desk = desk_of(&GODOT);
    desk.menu(&["Play", "Body and scale…"]);
    desk.click("Height in metres");
    desk.press("Ctrl+A");
    desk.type_text("1.25");
    desk.press("Enter");
    save_dialog(&mut desk);
    desk.run("place player_spawn 0 -64 0");
    let level = level(&desk);
    let standing = level.hull().standing;
    assert_eq!(standing.max.z - standing.min.z, 40.0);
    assert_eq!(level.player_start().unwrap().position.z + standing.min.z, 1.0);
}

#[test]
fn the_set_up_takes_a_configuration_and_a_format_and_the_build_is_gone() {
    let mut desk = Desk::after(&["panel build"]);
    let config = GODOT.write(&desk.path("game"), &desk.path("game"));
    desk.press("Ctrl+Shift+N");
    desk.click("Load a GameConfig.cfg or a profile…");
    desk.fill("Path", config.to_str().unwrap());
    desk.click("Quake3");
    desk.click("Create");
    desk.run("box 0 0 0 64 64 64");
    let text = desk.text();
    assert!(text.starts_with("// Game: Lighthouse\n// Format: Quake3\n"));
    assert!(text.contains(") walls/Brick 0 0 0 0.25 0.25 0 0 0\n"), "{text}");
    desk.press("F7");
    assert!(!desk.has("Presets and programs…") && !desk.app().map().builds.is_running());
}

/// The slide of the first mover, and the milliseconds that it takes.
fn slide(desk: &Desk) -> ([f32; 3], i32) {
    let mover = level(desk).movers[0].clone();
    let slide = mover.ends[1].position - mover.ends[0].position;
    (slide.round().to_array(), mover.duration_ms)
}

#[test]
fn a_sliding_class_moves_by_its_offset_at_its_metres_a_second() {
    let mut desk = desk_of(&GODOT);
    desk.run("door class shutter");
    desk.click("Unit of the speed");
    desk.click("metres a second");
    save_dialog(&mut desk);
    desk.run("door -32 0 0 32 16 96");
    assert_eq!((desk.key("classname"), desk.key("slide")), (Some("shutter"), Some("-56 0 0")));
    assert_eq!(slide(&desk), ([-56.0, 0.0, 0.0], 875));
    desk.fill("Seconds to travel", "0.5");
    assert_eq!(desk.key("speed"), Some("3.5"));
    desk.run("rotate z 90");
    assert_eq!(slide(&desk), ([0.0, -56.0, 0.0], 500));
    desk.run("unset slide");
    assert_eq!(slide(&desk).0, [0.0, 0.0, 64.0]);
}

#[test]
fn a_bevy_door_slides_by_a_key_that_does_not_turn_it() {
    let mut desk = desk_of(&BEVY);
    desk.run("door class");
    desk.click("Slides");
    desk.click("What the slide key holds");
    desk.click("holds a yaw, or -1 for up and -2 for down");
    desk.type_into("Slide key", "angle");
    desk.click("Save");
    assert!(desk.app().dialog_title().is_some() && !desk.path("game/jamb.toml").exists());
    desk.type_into("Slide key", "heading");
    save_dialog(&mut desk);
    desk.run("door -64 0 0 64 16 96 double");
    assert_eq!((desk.key("heading"), level(&desk).entities.len()), (Some("180"), 3));
    desk.run("rotate z 90");
    assert!(desk.key("heading") == Some("270") && !desk.text().contains("angle"));
    assert_eq!(slide(&desk).0, [0.0, -64.0, 0.0]);
}

#[test]
fn a_tag_is_a_filter() {
    let mut desk = desk_of(&GODOT);
    for line in ["box -64 -64 0 64 -48 128", "make area_kill", "select none"] {
        desk.run(line);
    }
    desk.click("Filters");
    desk.click("Kill zone");
    desk.press("Escape");
    desk.click_at([0.0, -64.0, 80.0]);
    assert_eq!(desk.key("classname"), Some("worldspawn"));
    desk.run("filter kill-zone");
    desk.click_at([8.0, -64.0, 64.0]);
    assert_eq!(desk.key("classname"), Some("area_kill"));
}
