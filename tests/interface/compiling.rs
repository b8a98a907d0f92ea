//! The leak light, the Problems panel, exporting and building.

use std::fs;
use std::process::Command;

use egui_kittest::kittest::Queryable;

use crate::desk::Desk;

const ROOM: [&str; 2] = ["room 0 0 0 512 512 192", "place info_player_start 64 64 32"];

fn checked(desk: &mut Desk) {
    desk.settle();
    desk.wait_until(|desk| !desk.app().map().checks.is_busy());
    desk.settle();
}

fn room_with(lines: &[&str]) -> Desk {
    let mut desk = Desk::after(&[&ROOM, lines].concat());
    checked(&mut desk);
    desk
}

fn shows(desk: &Desk, words: &str) -> bool {
    desk.harness.query_all_by_label_contains(words).next().is_some()
}

/// A stand-in for q3map2, in which `$stem` is the last argument without its extension.
fn give_compiler(desk: &mut Desk, script: &str) {
    let text = format!("#!/bin/sh\nfor last; do :; done\nstem=${{last%.*}}\n{script}\n");
    fs::write(desk.path("source"), text).unwrap();
    let (source, program) = (desk.path("source"), desk.path("my compiler"));
    assert!(Command::new("install").arg(source).arg(&program).status().unwrap().success());
    desk.harness.state_mut().settings.programs.insert("q3map2".into(), program);
}

#[test]
fn the_status_bar_follows_the_seal_and_one_key_goes_to_the_hole() {
    let mut desk = room_with(&[]);
    assert!(desk.has("Sealed"));
    desk.run("box 500 300 64 540 332 96");
    desk.run("subtract");
    checked(&mut desk);
    assert!(desk.has("Leaking") && !desk.has("Sealed"));
    desk.press("F9");
    let view = desk.app().editor().views[0];
    let hole = view.project([520.0, 316.0, 80.0].into()).unwrap();
    assert!(hole.distance(view.size / 2.0) < 100.0 && view.camera.position.x < 512.0, "{view:?}");
    desk.press("Ctrl+Z");
    checked(&mut desk);
    assert!(desk.has("Sealed"));
}

#[test]
fn the_status_bar_doubts_a_seal_that_rests_on_a_missing_material() {
    let desk = room_with(&["select brush 0 0", "material liquids/unknown", "select none"]);
    assert!(desk.has("Sealed?"));
}

#[test]
fn a_problem_selects_its_object_and_its_fix_is_one_undo_step() {
    let mut desk = room_with(&["place target_relay 99 99 99", "set target gate", "select none"]);
    desk.click("Errors: 0, warnings: 1");
    desk.click("nothing has that name");
    assert_eq!(desk.key("target"), Some("gate"));
    desk.click("Remove the target key");
    checked(&mut desk);
    assert!(desk.has("No problems found."));
    desk.press("Ctrl+Z");
    assert_eq!(desk.key("target"), Some("gate"));
}

#[test]
fn many_of_a_kind_fold_and_can_be_filtered_fixed_or_silenced() {
    let mut desk = room_with(&["select entity 0", "duplicate", "place item_teapot 99 99 99"]);
    desk.run(&format!("save as '{}'", desk.path("room.map").display()));
    checked(&mut desk);
    desk.press("Ctrl+Shift+M");
    assert!(desk.has("Duplicate brush (6)") && !shows(&desk, "same shape"));
    desk.fill("Filter problems", "SAME shape");
    assert!(shows(&desk, "same shape") && !shows(&desk, "names the class"));
    desk.click("Fix all of duplicate-brush");
    checked(&mut desk);
    assert_eq!(desk.app().editor().document().primitive_count(), 6);

    desk.fill("Filter problems", "class");
    desk.click("Silence this problem");
    assert!(desk.has("Errors: 0, warnings: 0"));
    assert!(fs::read_to_string(desk.path("room.jamb.toml")).unwrap().contains("item_teapot"));
    desk.click("Show silenced");
    desk.click("Stop silencing");
    assert!(desk.has("Errors: 0, warnings: 1"));
}

#[test]
fn a_brush_marks_a_region_to_export() {
    let mut desk = room_with(&["box -32 -32 -32 200 200 160"]);
    desk.menu(&["File", "Export…"]);
    desk.click("Sealed region");
    desk.click("Export…");
    desk.fill("Path", desk.path("corner").to_str().unwrap());
    let exported = jamb_document::Document::open(&desk.path("corner.map")).unwrap();
    // The floor and two walls, and six new ones.
    assert_eq!((exported.primitive_count(), exported.entity_count()), (9, 2));
}

#[test]
fn a_build_streams_lines_that_select_their_objects_and_can_be_cancelled() {
    let mut desk = room_with(&["select none"]);
    desk.harness.state_mut().settings.programs.insert("q3map2".into(), "/no/such".into());
    desk.press("F7");
    assert!(desk.has("Locate q3map2…") && shows(&desk, "NetRadiant"));

    give_compiler(
        &mut desk,
        "echo 'Entity 0, Brush 4: duplicate plane'; printf 0...1...; exec sleep 600",
    );
    desk.press("F7");
    desk.wait_until(|desk| shows(desk, "20%"));
    desk.click("Entity 0, Brush 4: duplicate plane");
    let editor = desk.app().editor();
    let selected = editor.selection().primitives().map(|id| editor.document().primitive_number(id));
    assert_eq!(Vec::from_iter(selected), [Some(4)]);
    desk.click("Cancel");
    desk.wait_until(|desk| shows(desk, "was cancelled"));
}

#[test]
fn an_edited_preset_is_run_and_the_compilers_trail_is_loaded() {
    let mut desk = room_with(&[]);
    give_compiler(
        &mut desk,
        r#"echo "got $1"; echo '** leaked **'; printf '900 0 0\n64 64 33\n' > "$stem.lin""#,
    );
    desk.menu(&["Build", "Presets and programs…"]);
    desk.type_into("Arguments of step 1", "'two words' {map}");
    desk.click("Save");
    desk.press("F7");
    desk.wait_until(|desk| desk.has("Go to the leak"));
    assert!(shows(&desk, "compiler' 'two words' "));
    assert_eq!(desk.app().map().workbench.findings.trail()[0].x, 64.0);
    assert_eq!(desk.restart(None).app().settings.games["quake3"].build_presets.len(), 1);
}

#[test]
fn a_portal_file_is_drawn_and_a_damaged_one_is_refused_by_line() {
    let mut desk = room_with(&[]);
    let lines = |desk: &Desk| desk.app().map().workbench.overlay().lines.len();
    let (before, path) = (lines(&desk), desk.path("room.prt"));
    let load = format!("load compiled '{}'", path.display());
    fs::write(&path, "PRT1\n2\n1\n3 0 1 (0 0 0) (8 0 0) (0 8 0)\n").unwrap();
    desk.run(&load);
    assert_eq!(lines(&desk), before + 3);
    fs::write(&path, "PRT1\n2\n1\n3 0 1 (0 0 0)\n").unwrap();
    assert!(desk.harness.state_mut().run_line(&load).unwrap_err().0.contains("room.prt:4"));
}

#[test]
fn a_build_warns_of_a_map_with_no_lights() {
    for (lines, is_dark) in [(&[][..], true), (&["place light 256 256 128"], false)] {
        let mut desk = room_with(lines);
        give_compiler(&mut desk, "exit 1");
        desk.press("F7");
        desk.wait_until(|desk| shows(desk, "ended with"));
        assert_eq!(shows(&desk, "has no lights"), is_dark);
    }
}

/// Opens a map whose side file names a profile with this text.
fn download(profile: &str) -> Desk {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.map", "{\n\"classname\" \"worldspawn\"\n}\n"),
        ("a.jamb.toml", "game = 'mod.toml'"),
        ("mod.toml", profile),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    Desk::start(folder, Some("a.map"), None, false)
}

const COPYING_PROFILE: &str = "extends = 'quake2'\n[[build.presets]]\nname = 'normal'\n\
    steps = [{ name = 'BSP ', program = 'cp', arguments = ['{map}', '{bsp}'] }]";

#[test]
fn a_downloads_program_is_shown_and_runs_only_on_a_click() {
    let mut desk = download(COPYING_PROFILE);
    // Saving the presets untouched does not make them the user's own.
    desk.menu(&["Build", "Presets and programs…"]);
    desk.click("Save");
    desk.press("F7");
    assert!(shows(&desk, "/cp ") && shows(&desk, "maps/a.bsp"));
    desk.press("Enter");
    desk.press("Escape");
    assert!(!desk.has("Trust and run") && !desk.path("a.bsp").exists());
    desk.press("F7");
    desk.click("Trust and run");
    desk.wait_until(|desk| desk.has("Run the game"));
    assert!(desk.path("a.bsp").exists());

    fs::write(desk.path("a.bsp"), "the release").unwrap();
    desk.press("F7");
    assert!(!desk.has("Trust and run") && desk.has("Replace"));
    desk.press("Enter");
    assert_eq!(fs::read_to_string(desk.path("a.bsp")).unwrap(), "the release");
    desk.press("F7");
    desk.click("Replace");
    desk.wait_until(|desk| desk.has("Run the game"));
    assert!(fs::read_to_string(desk.path("a.bsp")).unwrap().contains("worldspawn"));
}

#[test]
fn the_window_spares_its_inputs_and_asks_before_replacing_an_objs_materials() {
    let mut desk = download("extends = 'quake3'");
    let save_as = format!("save as '{}'", desk.path("mod.toml").display());
    desk.run(&save_as);
    if desk.has("Replace") {
        desk.click("Replace");
    }
    assert!(desk.last_message().contains("may not replace"), "{}", desk.last_message());

    fs::write(desk.path("b.mtl"), "mine").unwrap();
    desk.menu(&["File", "Export…"]);
    desk.click("Export…");
    desk.fill("Path", desk.path("b.obj").to_str().unwrap());
    assert!(shows(&desk, "b.mtl") && !desk.path("b.obj").exists());
    desk.click("Replace");
    assert!(
        desk.path("b.obj").exists() && fs::read_to_string(desk.path("b.mtl")).unwrap() != "mine"
    );
}

#[test]
fn a_build_that_ends_behind_another_tab_leaves_that_tab_and_its_question_in_front() {
    let mut desk = room_with(&[]);
    let signal = desk.path("go");
    let wait = format!("until [ -e '{}' ]; do sleep 0.05; done", signal.display());
    give_compiler(&mut desk, &format!("{wait}\necho bsp > \"$stem.bsp\""));
    desk.harness.state_mut().settings.games.entry("quake3".into()).or_default().launch =
        Some(jamb_workspace::build::Step { program: "no-such-game".into(), ..Default::default() });
    desk.press("Shift+F7");
    ["new", "box 0 0 0 8 8 8"].iter().for_each(|line| desk.run(line));
    desk.press("Ctrl+W");
    fs::write(signal, "").unwrap();
    desk.wait_until(|desk| desk.last_message().contains("the game was not started"));
    desk.click("Don't save");
    assert_eq!(
        (desk.app().sessions.all().len(), desk.app().map().name()),
        (1, "untitled.map".into())
    );
}

#[test]
fn the_panel_asks_for_bots_and_the_file_menu_packs_what_was_built() {
    let mut desk = room_with(&[]);
    // A compiled map with one entity and nothing else.
    let script = r#"{ printf 'IBSP.\0\0\0\220\0\0\0\35\0\0\0'; head -c 128 /dev/zero; printf '{\n"classname" "worldspawn"\n}\n'; } > "$stem.bsp"
        echo areas > "$stem.aas""#;
    give_compiler(&mut desk, script);
    let compiler = desk.path("my compiler");
    desk.harness.state_mut().settings.programs.insert("bspc".into(), compiler);
    desk.run(&format!("save as '{}'", desk.path("room.map").display()));
    fs::create_dir(desk.path("levelshots")).unwrap();
    fs::write(desk.path("levelshots/room.jpg"), "mine").unwrap();
    desk.run("panel build");
    desk.click("Bots");
    desk.click("2 bots");
    desk.menu(&["File", "Pack…"]);
    assert!(shows(&desk, "there is none yet"));
    desk.press("Enter");
    desk.wait_until(|desk| desk.has("Run the game"));
    assert!(desk.path("room.aas").exists());

    for is_stale in [false, true] {
        desk.menu(&["File", "Pack…"]);
        desk.fill("Path", desk.path(&format!("{is_stale}.pk3")).to_str().unwrap());
        assert!(desk.has("maps/room.bsp") && desk.has("levelshots/room.jpg"));
        assert_eq!(shows(&desk, "has changed since it was built"), is_stale);
        assert!(desk.path(&format!("{is_stale}.pk3")).exists());
        desk.click("OK");
        desk.run("box 0 0 0 8 8 8");
    }
    assert_eq!(desk.restart(None).app().settings.games["quake3"].bots, 2);
}

#[test]
fn the_export_dialog_writes_gltf() {
    let mut desk = Desk::after(&["box 0 0 0 64 8 112", "hinge 0 0 56"]);
    desk.menu(&["File", "Export…"]);
    desk.click("Format");
    desk.click("glTF (.glb) with moving doors");
    desk.click("Export…");
    desk.fill("Path", desk.path("a.glb").to_str().unwrap());
    let file = gltf::Gltf::from_slice(&fs::read(desk.path("a.glb")).unwrap()).unwrap();
    assert_eq!(file.animations().len(), 2);
}
