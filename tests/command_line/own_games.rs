//! Games that a `GameConfig.cfg` describes.

use serde_json::json;

use crate::configs::{BEVY, GODOT, OLD, Project};
use crate::shell::Shell;

const WALL: &str = "-e 'box -256 -256 -16 256 256 0' -e 'box -256 0 0 256 16 192'";

/// The project is `game`, and its configuration is in the user's TrenchBroom.
fn in_trenchbroom(project: &Project) -> Shell {
    let shell = Shell::new();
    project.write(&shell.path("game"), &shell.path("trenchbroom/games/mine"));
    let key = format!("Games/{}/Path", project.name);
    shell.write("trenchbroom/Preferences.json", json!({ key: shell.path("game") }).to_string());
    shell
}

fn declare_door(shell: &Shell, project: &Project, more: &str) {
    let name = project.name;
    shell.write(
        "game/jamb.toml",
        format!(
            "extends = '{name}'\nhinged_door = 'Gate'\n[movers.Gate]\nkind = 'hinged-door'\n\
             swing = {{ key = 'open_angle', default = 90 }}\nspeed = {{ key = 'speed', default = 90 }}\n\
             rules = {{ opened_by = 'use-key', when_open = 'toggles' }}\n{more}"
        ),
    );
}

#[test]
fn each_game_gives_a_map_with_a_door_that_is_clean_and_that_an_importer_reads() {
    for (project, format, words_in_face, origin) in [
        (GODOT, "Valve", 31, "tools/pivot"),
        (BEVY, "Quake2 (Valve)", 31, "origin"),
        (OLD, "Standard", 21, "origin"),
    ] {
        let shell = in_trenchbroom(&project);
        declare_door(&shell, &project, "");
        let name = project.name;
        shell.ok(&format!(
            "edit --game {name} {WALL} -e 'door -32 0 0 32 16 96' -o game/maps/a.map"
        ));
        let text = shell.read("game/maps/a.map");
        assert!(text.starts_with(&format!("// Game: {name}\n// Format: {format}\n")), "{text}");
        let mut faces = text.lines().filter(|line| line.starts_with('('));
        assert!(faces.all(|face| face.split(' ').count() == words_in_face), "{text}");

        // This is the parser of bevy_trenchbroom.
        let parsed = quake_map::parse(&mut text.as_bytes()).unwrap();
        let [world, door] = &parsed.entities[..] else { panic!("{text}") };
        let keys = door.edict.iter().map(|(key, _)| key.to_str().unwrap());
        assert_eq!(Vec::from_iter(keys), ["classname", "open_angle"]);
        let is_all = |brush: &quake_map::Brush, name: &str| {
            brush.iter().all(|face| face.texture.to_str() == Ok(name))
        };
        assert!(world.brushes.iter().all(|brush| is_all(brush, "walls/Brick")));
        assert!(is_all(&door.brushes[0], "walls/Brick") && is_all(&door.brushes[1], origin));

        let ran = shell.run("check game/maps/a.map");
        assert_eq!(ran.out + &ran.errors, "errors: 0, warnings: 0; this game needs no seal\n");
        let info = shell.json("info game/maps/a.map");
        assert_eq!(
            (&info["game"], &info["doors"][0]["hinge"]),
            (&json!(name), &json!([-32.0, 12.0, 48.0]))
        );
        shell.refuses("build game/maps/a.map", "has no compiler");
    }
}

#[test]
fn a_map_finds_its_game_in_its_project_and_says_when_it_cannot() {
    let shell = Shell::new();
    GODOT.write(&shell.path("game"), &shell.path("game"));
    shell.ok(&format!("edit --game game/GameConfig.cfg {WALL} -o game/maps/a.map"));
    assert_eq!(shell.json("info game/maps/a.map")["game"], "Lighthouse");
    assert_eq!(shell.json("check game/maps/a.map")["verdict"], "unneeded");

    declare_door(&shell, &GODOT, "");
    let ran = shell.run("edit game/maps/a.map -e 'door -32 0 0 32 16 96' -o game/maps/b.map");
    assert!(ran.errors.is_empty() && shell.read("game/maps/b.map").contains("Gate"), "{ran:?}");
    std::fs::remove_file(shell.path("game/jamb.toml")).unwrap();

    shell.write("lost.map", shell.read("game/maps/a.map"));
    assert!(shell.run("info lost.map").errors.contains("for the game \"Lighthouse\""));

    shell.write("game/GameConfig.cfg", GODOT.config.replace("\"root\":", "\"root\""));
    shell.refuses("info lost.map --game game", "GameConfig.cfg:8:16: expected `:`");
    assert!(shell.run("info game/maps/a.map").errors.contains("GameConfig.cfg:8:16"));
}

#[test]
fn an_old_map_keeps_the_format_that_its_header_names() {
    let shell = in_trenchbroom(&GODOT);
    for (format, ending) in [("Standard", " 0.25 0.25"), ("Quake3", " 0.25 0.25 0 0 0")] {
        let header = format!("// Game: Lighthouse\n// Format: {format}\n");
        shell.write("a.map", format!("{header}{{\n\"classname\" \"worldspawn\"\n}}\n"));
        for _ in 0..2 {
            shell.ok("edit a.map -e 'box 0 0 0 64 64 64' -o a.map");
        }
        let text = shell.read("a.map");
        let faces = Vec::from_iter(text.lines().filter(|line| line.starts_with('(')));
        assert!(faces.len() == 12 && faces.iter().all(|face| face.ends_with(ending)), "{text}");
        assert!(text.starts_with(&header) && !text.contains(['[', ']']) && !text.contains("Def"));
    }
}

#[test]
fn a_door_turns_about_what_its_importer_takes() {
    let shell = in_trenchbroom(&BEVY);
    let boxes = "-e 'box 0 0 0 64 8 96'";
    shell.ok(&format!("edit --game moth_garden {boxes} -e 'make Gate' -o game/leaf.map"));
    let cube = |x: i32| {
        let corners = format!("{x} 0 0 {} 8 8", x + 8);
        shell.ok(&format!("edit --game moth_garden -e 'box {corners}' -o game/cube{x}.map"));
        let text = shell.read(&format!("game/cube{x}.map")).replace("walls/Brick", "origin");
        text[text.rfind('{').unwrap()..text.rfind('}').unwrap()].to_owned()
    };
    let leaf = shell.read("game/leaf.map").replace("\"Gate\"", "\"Gate\"\n\"origin\" \"1 2 3\"");
    let (before_end, _) = leaf.rsplit_once('}').unwrap();
    shell.write("game/hinged.map", format!("{before_end}{}{}}}\n", cube(0), cube(16)));
    shell.write("game/leaf.map", &leaf);
    for (pivot, map, hinge) in [
        ("origin-brushes-or-centre", "hinged", [12.0, 4.0, 4.0]),
        ("origin-brushes-or-centre", "leaf", [32.0, 4.0, 48.0]),
        ("first-origin-brush-or-key", "hinged", [4.0, 4.0, 4.0]),
        ("first-origin-brush-or-key", "leaf", [1.0, 2.0, 3.0]),
        ("key-or-centre", "hinged", [1.0, 2.0, 3.0]),
        ("key-from-centre", "leaf", [33.0, 6.0, 51.0]),
        ("centre", "hinged", [32.0, 4.0, 48.0]),
        ("lowest-corner", "leaf", [0.0; 3]),
        ("highest-corner", "leaf", [64.0, 8.0, 96.0]),
        ("mean-of-corners", "hinged", [56.0 / 3.0, 4.0, 56.0 / 3.0]),
    ] {
        declare_door(&shell, &BEVY, &format!("pivot = '{pivot}'"));
        let found = &shell.json(&format!("info game/{map}.map"))["doors"][0]["hinge"];
        let is_near = |axis: usize| (found[axis].as_f64().unwrap() - hinge[axis]).abs() < 1e-3;
        assert!((0..3).all(is_near), "{pivot} of {map}: {found}");
    }
    shell.refuses("edit game/leaf.map -e 'select entity 1' -e 'hinge 0 0 0' -o b.map", "no hinge");
}

/// Where the player is along Y after walking that way from the origin for two seconds.
fn walked(shell: &Shell, obstacles: &str, body: &str) -> f64 {
    shell.write("game/jamb.toml", format!("extends = 'Lighthouse'\n[body]\n{body}"));
    let floor = "-e 'box -256 -256 -16 256 1024 0'";
    shell.ok(&format!("edit --game Lighthouse {floor} {obstacles} -o game/a.map --overwrite"));
    shell.write("walk.events", "0 spawn 0 0 40 90\n0 input 127 0 0 90 0\n");
    let rows = shell.ok("simulate game/a.map --events walk.events --until 2000");
    rows.lines().last().unwrap().split(',').nth(4).unwrap().parse().unwrap()
}

#[test]
fn the_body_is_sized_in_metres() {
    let shell = in_trenchbroom(&GODOT);
    // At 32 units a metre: a lintel at 1.5 m, a gap of 0.5 m, and a stair of 0.5 m.
    let lintel = "-e 'box -256 64 48 256 80 128'";
    let gap = "-e 'box -256 64 0 -8 80 128' -e 'box 8 64 0 256 80 128'";
    let stair = "-e 'box -256 64 0 256 1024 16'";
    for (obstacle, passing, stopped) in [
        (lintel, "height = 1.4", ""),
        (gap, "width = 0.4", ""),
        (stair, "", "step = 0.4"),
        (&format!("{lintel} -e 'make area_kill'"), "", "passes_through = []"),
    ] {
        assert!(walked(&shell, obstacle, passing) > 128.0, "{obstacle}");
        assert!((walked(&shell, obstacle, stopped) - (64.0 - 9.6)).abs() < 0.5, "{obstacle}");
    }
    let metres = walked(&shell, "", "speed = 2") / 32.0;
    assert!((3.4..=4.0).contains(&metres), "{metres}");
    shell.write("game/jamb.toml", "extends = 'Lighthouse'\n[body]\nheight = 180");
    shell.refuses("info game/a.map --game game/jamb.toml", "jamb.toml:3:10: `height` is in metres");
}
