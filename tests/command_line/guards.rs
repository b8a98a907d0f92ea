//! No output replaces an input or a user's file, and a build stays inside its folder.

use std::fs;
use std::os::unix::fs::symlink;

use crate::shell::{QUICK_PROFILE, Shell};

const BUILD: &str = "build room.map --program q3map2=./q3map2";
const WORK_DIR: &str = "home/build/quake3/baseq3";

fn with_compiler() -> Shell {
    let shell = Shell::new();
    shell.write_room("room.map");
    shell.write_program("q3map2", r#"cp "$stem.map" "$stem.bsp""#);
    shell
}

fn with_quick_compiler() -> Shell {
    let shell = with_compiler();
    shell.write("quick.toml", QUICK_PROFILE);
    shell.write("room.jamb.toml", "game = 'quick.toml'");
    shell
}

#[test]
fn no_output_replaces_an_input_by_any_spelling() {
    let shell = Shell::new();
    shell.write("base.toml", "extends = 'doom3'");
    shell.write("mod.toml", "extends = 'base.toml'");
    shell.ok("edit --game mod.toml -e 'box 0 0 0 8 8 8' -o a.map");
    shell.write("a.jamb.toml", "game = 'mod.toml'");
    shell.write("a.script", "#include \"maps/shared.script\"\nvoid main() {}\n");
    shell.write("shared.script", "// shared\n");
    shell.write("run.events", "# nothing\n");
    shell.write("my.fgd", "@include \"more.fgd\"");
    shell.write("more.fgd", "@PointClass = peg []");
    shell.write("data/materials/a.mtr", "textures/a {}");
    let common = [
        "a.map",
        "a.jamb.toml",
        "a.script",
        "mod.toml",
        "base.toml",
        "my.fgd",
        "more.fgd",
        "data/materials/a.mtr",
    ];
    let of_a_run = ["run.events", "shared.script"];
    let jobs = [
        ("export a.map --overwrite -o", &[][..]),
        ("render a.map --events run.events -o", &of_a_run),
        ("simulate a.map --until 0 --events run.events --console", &of_a_run),
    ];
    for (job, own) in jobs {
        for input in common.iter().chain(own) {
            let before = shell.read(input);
            symlink(input, shell.path("soft")).unwrap();
            fs::hard_link(shell.path(input), shell.path("hard")).unwrap();
            let spellings = [&format!("data/../{input}"), "soft", "hard"];
            for output in &spellings[if *input == "a.map" { 0 } else { 2 }..] {
                let line = format!("{job} {output} --defs my.fgd --game-dir data");
                shell.refuses(&line, "may not replace");
            }
            assert_eq!(shell.read(input), before);
            ["soft", "hard"].iter().for_each(|link| fs::remove_file(shell.path(link)).unwrap());
        }
    }
}

#[test]
fn edit_saves_over_its_map_and_spares_its_other_inputs() {
    let shell = Shell::new();
    shell.write_room("room.map");
    shell.write_room("prefab.map");
    shell.write("steps.txt", "set message hi");
    shell.refuses("edit room.map --commands steps.txt -o steps.txt", "may not replace");
    shell.refuses(
        "edit room.map -e 'prefab place prefab.map 0 0 0' -o prefab.map",
        "may not replace",
    );
    shell.ok("edit room.map --commands steps.txt -o room.map");
    assert!(shell.read("room.map").contains("\"hi\""));
}

#[test]
fn a_new_map_replaces_a_file_only_with_the_flag() {
    let shell = Shell::new();
    shell.refuses("edit -e 'set message hi' -o manor.map", "--overwrite");
    assert_eq!(shell.read("manor.map"), jamb_assets::samples::MANOR);
    shell.ok("edit -e 'set message hi' -o manor.map --overwrite");
    assert_eq!(shell.json("info manor.map")["brushes"], 0);
    assert!(shell.ok("edit -o /dev/stdout").contains("worldspawn"));
}

#[test]
fn an_obj_replaces_only_the_companions_that_jamb_wrote_for_it() {
    let shell = Shell::new();
    shell.write_room("room.map");
    for (obj, companion) in [("a", "a.mtl"), ("b", "b_textures/jamb_stone_blocks.png")] {
        let export = format!("export room.map -o {obj}.obj");
        shell.write(companion, "mine");
        shell.refuses(&export, "--overwrite");
        assert!(shell.read(companion) == "mine" && !shell.path(&format!("{obj}.obj")).exists());
        shell.ok(&format!("{export} --overwrite"));
        shell.ok(&export);
        shell.write(companion, "retouched");
        shell.refuses(&export, companion);
    }
    shell.ok("export room.map -o c_d.obj");
    shell.refuses("export room.map -o 'c d.obj'", "c_d.mtl");
}

#[test]
fn a_build_replaces_only_the_bsp_that_it_wrote() {
    let shell = with_quick_compiler();
    shell.write("room.bsp", "the release");
    shell.refuses(BUILD, "--overwrite");
    assert_eq!(shell.read("room.bsp"), "the release");
    shell.ok(&format!("{BUILD} --overwrite"));
    shell.ok(BUILD);
    // As after a build by 0.1.0, which kept no records.
    fs::remove_dir_all(shell.path("home/written")).unwrap();
    shell.ok(BUILD);

    fs::remove_file(shell.path("room.bsp")).unwrap();
    symlink("elsewhere", shell.path("room.bsp")).unwrap();
    shell.refuses(BUILD, "room.bsp");
    assert!(!shell.path("elsewhere").exists());
}

#[test]
fn a_part_is_built_under_a_name_of_its_own() {
    let shell = with_quick_compiler();
    shell.ok(BUILD);
    let whole = shell.read("room.bsp");
    let region = shell.ok(&format!("{BUILD} --region '-32 -32 -32 128 128 128'"));
    let selection = shell.ok(&format!("{BUILD} --select 'brush 0 1'"));
    assert!(region.ends_with("/room_region.bsp\n") && selection.ends_with("/room_selection.bsp\n"));
    assert_eq!(shell.read("room.bsp"), whole);
}

#[test]
fn no_name_in_a_profile_leads_a_build_out_of_its_folder() {
    let shell = with_compiler();
    shell.write("work/textures/mine.tga", "mine");
    shell.write("home/build/other/scripts/mine.shader", "mine");
    let outside = shell.path("base");
    shell.write("p.toml", format!("extends = 'quake3'\n[assets]\nbase_folders = [{outside:?}]"));
    shell.refuses(&format!("{BUILD} --game p.toml"), "p.toml:3:");
    for name in ["", "../.."] {
        shell.write("p.toml", format!("extends = 'quake3'\nname = '{name}'"));
        shell.ok(&format!("{BUILD} --game p.toml"));
    }
    assert_eq!(shell.read("work/textures/mine.tga"), "mine");
    assert_eq!(shell.read("home/build/other/scripts/mine.shader"), "mine");
    assert!(!outside.exists() && !shell.path("home/build/baseq3").exists());
}

#[test]
fn a_build_removes_only_what_a_build_made() {
    let shell = with_compiler();
    shell.ok(BUILD);
    let kept = [
        &format!("{WORK_DIR}/textures/mine/a.tga"),
        "mod/textures/jamb/brick.tga",
        "mod/scripts/jamb_tools.shader",
    ];
    kept.iter().for_each(|name| shell.write(name, "mine"));
    symlink(shell.path("mod"), shell.path("home/build/quake3/linked")).unwrap();
    shell.write("data/scripts/shaderlist.txt", "");
    shell.ok(&format!("{BUILD} --game-dir data"));
    assert!(!shell.path(&format!("{WORK_DIR}/scripts/jamb.shader")).exists());
    fs::remove_file(shell.path("home/build/quake3/made-by-jamb.txt")).unwrap();
    shell.ok(BUILD);
    assert!(!shell.path("home/build/quake3/data/scripts/jamb.shader").exists());
    assert_eq!(kept.map(|name| shell.read(name)), ["mine"; 3]);
}

#[test]
fn a_link_in_the_build_folder_is_not_written_through() {
    for linked in ["maps", "textures", "scripts"] {
        let shell = with_compiler();
        shell.write("game/room.map", "mine");
        fs::create_dir_all(shell.path(WORK_DIR)).unwrap();
        symlink(shell.path("game"), shell.path(WORK_DIR).join(linked)).unwrap();
        let ran = shell.run(BUILD);
        assert!(ran.status == 1 && ran.errors.contains("leads out of"), "{ran:?}");
        assert_eq!(fs::read_dir(shell.path("game")).unwrap().count(), 1);
        assert_eq!(shell.read("game/room.map"), "mine");
    }
}
