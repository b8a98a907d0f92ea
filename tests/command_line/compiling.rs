//! `check`, `export` and `build`.

use jamb_assets::samples;

use crate::shell::Shell;

/// `room.map` is sealed, and `open.map` is the same without one brush.
fn with_rooms() -> Shell {
    let shell = Shell::new();
    shell.ok("edit -e 'room 0 0 0 256 256 128' -e 'place info_player_start 64 64 32' -o room.map");
    shell.ok("edit room.map -e 'select brush 0 2' -e delete -o open.map");
    shell
}

#[test]
fn the_samples_pass_the_check() {
    let shell = Shell::new();
    shell.write("vault.map", samples::VAULT);
    shell.write("vault.script", samples::VAULT_SCRIPT);
    for map in ["manor.map", "vault.map"] {
        assert_eq!(
            shell.ok(&format!("check {map}")),
            "errors: 0, warnings: 0; the map is sealed\n"
        );
    }
}

#[test]
fn a_leak_fails_the_check_unless_it_is_silenced() {
    let shell = with_rooms();
    let ran = shell.run("check open.map --json");
    let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    let leak = &report["problems"][0];
    assert_eq!(
        (ran.status, leak["code"].as_str(), leak["entity"].as_u64()),
        (1, Some("leak"), Some(1))
    );
    assert!(leak["line"].is_u64() && leak.get("brush").is_none(), "{leak}");
    shell.write("open.jamb.toml", "version = 1\n[[silenced]]\ncode = 'leak'\n");
    assert!(shell.ok("check open.map").contains("silenced: 1"));
    assert_eq!(shell.run("check open.map --all").status, 1);
    shell.refuses("check none.map", "none.map");
}

#[test]
fn a_script_is_checked_by_itself() {
    let shell = Shell::new();
    shell.write("bad.script", "void main() {\n  sys.wait(1)\n}\n");
    let ran = shell.run("check bad.script");
    assert!(ran.status == 1 && ran.out.contains("bad.script:"), "{ran:?}");
}

#[test]
fn edit_can_fix_a_kind_of_problem() {
    let shell = with_rooms();
    shell.ok("edit room.map -e 'select entity 0' -e duplicate -e 'fix duplicate-brush' -o out.map");
    assert_eq!(shell.read("out.map"), shell.read("room.map"));
}

#[test]
fn an_export_keeps_the_volume_in_another_dialect_and_spares_the_map() {
    let shell = with_rooms();
    shell.ok("export room.map -o valve.map --dialect quake3-valve");
    let [before, after] = ["room.map", "valve.map"].map(|map| shell.json(&format!("info {map}")));
    assert_eq!(
        (&after["volume"], after["dialect"].as_str()),
        (&before["volume"], Some("quake3-valve"))
    );
    shell.refuses("export room.map -o ./room.map", "may not replace");
    shell.refuses("render room.map -o room.map", "may not replace");
    shell.refuses("simulate room.map --until 0 --console room.map", "may not replace");
    shell.refuses("export room.map -o out.map --select 'entity 9'", "entity 9");
    assert!(!shell.path("out.map").exists());
}

#[test]
fn a_selection_or_a_region_is_exported() {
    let shell = with_rooms();
    shell.ok("export room.map -o two.map --select 'brush 0 1' --select 'brush 0 4'");
    assert_eq!(shell.json("info two.map")["brushes"], 2);
    shell.ok("export open.map -o part.map --region '-32 -32 -32 128 128 128'");
    assert_eq!(shell.ok("check part.map"), "errors: 0, warnings: 0; the map is sealed\n");
}

#[test]
fn an_obj_has_the_visible_faces_facing_out_and_their_pictures() {
    let shell = Shell::new();
    shell.ok("edit -e 'box 0 0 0 10 20 30' -e 'box 0 0 40 8 8 48 common/clip' -o box.map");
    shell.ok("export box.map -o 'my box.obj'");
    let obj = shell.read("my box.obj");
    let rows = |word| obj.lines().filter_map(move |line| line.strip_prefix(word));
    let vertices: Vec<_> = rows("v ").map(jamb_assets::profile::read_vector).collect();
    let volume = rows("f ").map(|face| {
        let index = |corner: &str| corner.split('/').next().unwrap().parse::<usize>().unwrap() - 1;
        let corners: Vec<_> = face.split(' ').map(|corner| vertices[index(corner)]).collect();
        corners.array_windows().map(|[b, c]| corners[0].dot(b.cross(*c)) / 6.0).sum::<f64>()
    });
    assert_eq!(volume.sum::<f64>().round(), 6000.0);
    assert!(vertices.iter().any(|vertex| vertex.to_array() == [10.0, 30.0, -20.0]));
    let materials = shell.read(rows("mtllib ").next().unwrap());
    let picture = materials.lines().find_map(|line| line.strip_prefix("map_Kd ")).unwrap();
    assert!(image::open(shell.path(picture)).is_ok());
}

/// Pitfall P34: a space in the compiler's path, the exact command, and its exit status.
#[test]
#[cfg(unix)]
fn build_takes_the_windows_folders_only_for_a_map_that_needs_them() {
    let shell = Shell::new();
    shell.write("game.toml", crate::shell::QUICK_PROFILE);
    shell.write("elsewhere/textures/own/wall.tga", "");
    let folder = shell.path("elsewhere");
    shell.write("home/settings.toml", format!("[games.game]\ngame_dirs = [{folder:?}]\n"));
    shell.write_program("q3map2", "echo done > $stem.bsp");
    shell.write_room("plain.map");
    shell.write("own.map", shell.read("plain.map").replace("jamb/stone_blocks", "own/wall"));
    for (map, is_needed) in [("plain.map", false), ("own.map", true)] {
        let ran = shell.run(&format!("build {map} --game game.toml --program q3map2=./q3map2"));
        let is_given = ran.errors.contains(&format!("-fs_pakpath {}", folder.display()));
        assert_eq!((ran.status, is_given), (0, is_needed), "{ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn build_runs_a_compiler_from_an_awkward_path_and_reads_its_verdict() {
    let shell = with_rooms();
    shell.refuses("build room.map --program q3map2=./gone", "NetRadiant");
    let script =
        "case $last in *open.map) echo '******* leaked *******';; esac\necho done > \"$stem.bsp\"";
    shell.write_program("my q3map2", script);

    let ran = shell.run("build room.map --program 'q3map2=./my q3map2'");
    assert_eq!((ran.status, shell.read("room.bsp").as_str()), (0, "done\n"), "{ran:?}");
    assert!(
        ran.errors.contains("my q3map2' -game quake3")
            && ran.errors.contains("Light ended with exit status: 0")
    );
    let ran = shell.run("build open.map --preset fast --program 'q3map2=./my q3map2'");
    assert!(
        ran.status == 1 && ran.errors.contains("leaks") && !shell.path("open.bsp").exists(),
        "{ran:?}"
    );
}

/// A compiled map that has these entities and nothing else.
fn bsp_with(entities: &str) -> Vec<u8> {
    let entry = [144, entities.len() as u32].map(u32::to_le_bytes).concat();
    [b"IBSP\x2e\0\0\0", &entry[..], &[0; 128], entities.as_bytes()].concat()
}

#[test]
fn pack_lists_its_files_and_fails_when_one_is_missing() {
    let shell = with_rooms();
    shell.refuses("pack room.map -o room.pk3", "build the map first");
    shell.write("levelshots/room.tga", "mine");
    shell.write(
        "room.bsp",
        bsp_with("{\n\"classname\" \"worldspawn\"\n\"music\" \"music/a.wav\"\n}\n"),
    );
    let ran = shell.run("pack room.map -o room.pk3 --game-dir levelshots");
    assert!(
        ran.status == 1 && ran.out.contains("missing  music/a.wav (for the music of a worldspawn)"),
        "{ran:?}"
    );
    shell.write("data/music/a.wav", "tune");
    assert!(
        shell.ok("pack room.map -o room.pk3 --game-dir data").ends_with("files: 4, missing: 0\n")
    );
    shell.refuses("pack room.map -o room.bsp", "may not replace");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pack_draws_a_level_shot_from_the_intermission_point() {
    let shell = Shell::new();
    let spot = "-e 'place info_player_intermission 0 0 0' -e 'set angle 90'";
    shell.ok(&format!(
        "edit -e 'box -32 64 -32 32 72 32' -e 'place info_player_start 0 0 0' {spot} -o a.map"
    ));
    shell.write("a.bsp", bsp_with("{\n\"classname\" \"worldspawn\"\n}\n"));
    shell.ok("pack a.map -o a.pk3");
    let archive = jamb_formats::archive::Archive::open(&shell.path("a.pk3")).unwrap();
    let entry = archive.entries().iter().find(|it| it.path == "levelshots/a.jpg").unwrap();
    let shot = image::load_from_memory(&archive.read(entry).unwrap()).unwrap().into_luma8();
    let [wall, background] = [(512, 384), (4, 384)].map(|(x, y)| shot.get_pixel(x, y).0[0]);
    assert!(wall.abs_diff(background) > 16, "{wall} {background}");
}
