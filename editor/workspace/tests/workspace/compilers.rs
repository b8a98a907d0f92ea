//! Each family's compilers and engines, played by shell scripts that print what the real ones do.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::export::Part;
use jamb_formats::archive::Archive;
use jamb_workspace::build::{Action, BuildError, BuildPlan, BuildRequest, Event, Line, Outcome};
use jamb_workspace::{GameRequest, Home, Settings, open_map};
use tempfile::{TempDir, tempdir};

use crate::{names_in, put, text, waker};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases");
/// The second brush starts on line 11, and the light is entity 2.
const MAP: &str = r#"{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1
( 8 8 8 ) ( 8 9 8 ) ( 9 8 8 ) a 0 0 0 1 1
( 8 8 8 ) ( 9 8 8 ) ( 8 8 9 ) a 0 0 0 1 1
( 8 8 8 ) ( 8 8 9 ) ( 8 9 8 ) a 0 0 0 1 1
}
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1
}
}
{
"classname" "info_player_start"
"origin" "0 0 40"
}
{
"classname" "light"
"origin" "-64 8.4 96"
}
"#;

struct Rig {
    folder: TempDir,
    settings: Settings,
}

impl Rig {
    fn new() -> Self {
        Self { folder: tempdir().unwrap(), settings: Settings::default() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    fn home(&self) -> Home {
        Home::at(self.path("home"))
    }

    /// Only the first name is located in the settings. In `script`, `$stem` is the last argument
    /// without its extension.
    fn install(&mut self, names: &[&str], script: &str) {
        let text = format!("#!/bin/sh\nfor last; do :; done\nstem=${{last%.*}}\n{script}\n");
        let source = put(self.folder.path(), "bin/source", text);
        for name in names {
            // Another test's child could inherit a file that this process writes, and make it busy.
            let mut install = Command::new("install");
            assert!(
                install.arg(&source).arg(source.with_file_name(name)).status().unwrap().success()
            );
        }
        self.settings.programs.insert(names[0].into(), source.with_file_name(names[0]));
    }

    fn plan(&self, game: &str, dirs: &[&str]) -> BuildPlan {
        self.plan_with_bots(game, dirs, 0).unwrap()
    }

    fn plan_with_bots(&self, game: &str, dirs: &[&str], bots: u8) -> Result<BuildPlan, BuildError> {
        let dirs: Vec<_> = dirs.iter().map(|dir| self.path(dir)).collect();
        let game = Game::load(Profile::built_in(game).unwrap(), &dirs, &[]).unwrap().into();
        let map_path = &self.path("hall.map");
        let request = BuildRequest {
            game,
            map_path,
            part: &Part::Whole,
            preset: None,
            may_overwrite: false,
            bots,
        };
        BuildPlan::new(request, &self.settings, &self.home())
    }
}

/// The outcome, and the lines that lead to an object.
fn build(plan: &BuildPlan) -> (Outcome, Vec<(usize, Option<usize>)>) {
    let mut links = Vec::new();
    for event in plan.start(MAP.into(), waker().0).wait_for_events() {
        match event {
            Event::Line(Line { entity: Some(entity), brush, .. }) => links.push((entity, brush)),
            Event::Finished(outcome) => return (outcome, links),
            _ => {}
        }
    }
    panic!("the build gave no outcome");
}

const ERICW: [&str; 3] = ["qbsp", "vis", "light"];
const SDHLT: [&str; 4] = ["sdHLCSG", "sdHLBSP", "sdHLVIS", "sdHLRAD"];
const WRITES_BSP: &str = r#"echo built > "$stem.bsp""#;

#[test]
fn each_compilers_leak_leads_to_its_entity_and_gives_the_trail() {
    let points = r#"printf '0 0 9\n1 2 3\n' > "$stem.pts""#;
    let cases = [
        (
            &ERICW[..],
            "*** WARNING 10: Reached occupant at (-64 8 96), no filling performed.",
            points,
        ),
        (
            &ERICW,
            "WARNING: Reached occupant \"light\" at (-64 8.4 96), no filling performed.\n\
             ************ ERROR ************\nFillOutside: Aborting because -leaktest was used.",
            points,
        ),
        (
            &SDHLT,
            "Warning: === LEAK in hull 0 ===\nEntity light @ ( -64,   8,  97)\nError: \n  A LEAK is a hole in the map",
            r#"echo '0.0 0.0 9.0 - 1.0 2.0 3.0' > "$stem.lin""#,
        ),
    ];
    for (programs, words, files) in cases {
        let mut rig = Rig::new();
        rig.install(programs, &format!("echo '{words}'; {files}; {WRITES_BSP}"));
        let plan = rig.plan(if programs == SDHLT { "halflife" } else { "quake" }, &[]);
        let trail = vec![[0.0, 0.0, 9.0], [1.0, 2.0, 3.0]];
        assert_eq!(build(&plan), (Outcome::Leaked { trail }, vec![(2, None)]), "{words}");
    }
}

#[test]
fn each_compilers_error_leads_to_its_brush() {
    let cases = [
        (&ERICW[..], "************ ERROR ************\nline 12: Invalid brush plane format"),
        (
            &ERICW,
            "************ ERROR ************\n/a/hall.map[line 12]: Invalid brush plane format",
        ),
        (&SDHLT, "Error: Entity 0, Brush 1: Invalid brush plane format\nError: a later one"),
    ];
    for (programs, words) in cases {
        let mut rig = Rig::new();
        rig.install(programs, &format!("echo '{words}'; exit 1"));
        let (outcome, links) =
            build(&rig.plan(if programs == SDHLT { "halflife" } else { "quake" }, &[]));
        assert!(outcome.to_string().ends_with("Invalid brush plane format"), "{outcome}");
        assert_eq!(links, [(0, Some(1))], "{words}");
    }
}

#[test]
fn the_older_half_life_compilers_serve_and_get_the_maps_texture_lights() {
    let mut rig = Rig::new();
    rig.install(
        &["hlcsg", "hlbsp", "hlvis", "hlrad"],
        r#"cat lights.rad "$stem.rad" > "$stem.bsp""#,
    );
    put(rig.folder.path(), "lights.rad", "all ");
    put(rig.folder.path(), "hall.rad", "own");
    let plan = rig.plan("halflife", &[]);
    assert!(plan.commands()[3].program.ends_with("bin/hlrad"));
    build(&plan);
    assert_eq!(text(rig.path("hall.bsp")), "all own");
}

#[test]
fn coloured_light_that_a_build_no_longer_makes_is_removed() {
    let mut rig = Rig::new();
    for (script, has_light) in [(r#": > "$stem.lit""#, true), ("true", false)] {
        rig.install(&ERICW, &format!("{script}; {WRITES_BSP}"));
        build(&rig.plan("quake", &[]));
        assert_eq!(rig.path("hall.lit").exists(), has_light);
    }
}

/// The text that q3map2 would read: loose files in the order of its folders, and then archives
/// from the last folder to the first.
fn as_q3map2_finds(plan: &BuildPlan, path: &str) -> String {
    let command = plan.commands()[0];
    let named = command.arguments.windows(2).filter(|pair| pair[0] == "-fs_pakpath");
    let mut dirs = vec![command.folder.parent().unwrap()];
    dirs.extend(named.map(|pair| Path::new(&pair[1])));
    let in_archive = |dir: &&Path| {
        let archive = Archive::open(&dir.join("pak0.pk3")).ok()?;
        archive.read(archive.entries().iter().find(|entry| entry.path == path)?).ok()
    };
    let loose = dirs.iter().find_map(|dir| fs::read(dir.join(path)).ok());
    String::from_utf8(loose.or_else(|| dirs.iter().rev().find_map(in_archive)).unwrap()).unwrap()
}

#[test]
fn q3map2_sees_a_mod_over_its_base_whether_either_is_packed_or_loose() {
    const SCRIPT: &str = "scripts/t.shader";
    for packed in [["baseq3", "mod"], ["baseq3", ""], ["", "mod"], ["", ""]] {
        let mut rig = Rig::new();
        rig.install(&["q3map2"], WRITES_BSP);
        for dir in ["baseq3", "mod"] {
            if packed.contains(&dir) {
                let archive = fs::read(format!("{CASES}/mod-order/{dir}/pak0.pk3")).unwrap();
                put(&rig.path(dir), "pak0.pk3", archive);
            } else {
                put(&rig.path(dir), SCRIPT, format!("// {dir}\ntextures/t/a {{}}"));
                put(&rig.path(dir), "scripts/shaderlist.txt", format!("{dir}\nt"));
            }
        }
        let plan = rig.plan("quake3", &["baseq3", "mod"]);
        assert!(matches!(build(&plan).0, Outcome::Built { .. }));
        let seen = as_q3map2_finds(&plan, SCRIPT);
        assert!(!seen.contains("nonsolid") && !seen.contains("baseq3"), "{packed:?}: {seen}");
        if packed == ["", ""] {
            assert!(as_q3map2_finds(&plan, "scripts/shaderlist.txt").starts_with("mod\nt\nbaseq3"));
        }
    }
}

#[test]
fn the_data_beside_a_map_is_found_without_being_named() {
    let water = "textures/liquids/clear_calm1 { surfaceparm water }";
    let layouts = [
        ("baseoa/maps/a.map", "baseoa"),
        ("mod/maps/sub/a.map", "baseq3"),
        ("work/a.map", "work"),
        ("work/a.map", "work/baseq3"),
    ];
    for (map, data) in layouts {
        let folder = tempdir().unwrap();
        let map = put(folder.path(), map, fs::read(format!("{CASES}/water-wall.map")).unwrap());
        let is_water = || {
            let game = open_map(&map, &GameRequest::default(), None).unwrap().game;
            game.materials.get("liquids/clear_calm1").is_liquid()
        };
        assert!(!is_water());
        put(&folder.path().join(data), "scripts/liquids.shader", water);
        assert!(is_water(), "{data}");
    }
}

/// The command with the rig's folder left out.
fn launched(rig: &Rig, plan: &BuildPlan) -> String {
    let line = plan.launch(&rig.settings).unwrap().to_string();
    line.replace(rig.path("").to_str().unwrap(), "")
}

#[test]
fn each_engine_is_pointed_at_the_map_just_built() {
    let cases = [
        (
            "quake",
            "game/id1",
            "ironwail",
            "bin/ironwail +map hall -basedir game -basedir game -basedir home/build/quake -game id1",
        ),
        (
            "quake2",
            "game/baseq2",
            "yamagi-quake2",
            "bin/yamagi-quake2 -datadir home/build/quake2 +set cddir game +set game baseq2 +map hall",
        ),
        (
            "halflife",
            "game/valve",
            "xash3d",
            "XASH3D_BASEDIR=home/build/halflife bin/xash3d -rodir game -game valve +map hall",
        ),
    ];
    for (game, dir, engine, command) in cases {
        let mut rig = Rig::new();
        rig.install(&ERICW, WRITES_BSP);
        rig.install(&SDHLT, WRITES_BSP);
        rig.install(&[engine], "");
        put(&rig.path(dir), "config.cfg", "");
        let plan = rig.plan(game, &[dir]);
        build(&plan);
        assert_eq!(launched(&rig, &plan), command);
        let base = dir.strip_prefix("game/").unwrap();
        assert!(rig.path(&format!("home/build/{game}/{base}/maps/hall.bsp")).is_file());
        assert_eq!(names_in(&rig.path(dir)), ["config.cfg"]);
    }
}

#[test]
fn quakespasm_gets_links_to_the_game_and_none_that_it_would_write_through() {
    let mut rig = Rig::new();
    rig.install(&ERICW, WRITES_BSP);
    rig.install(&["quakespasm"], "");
    for name in [
        "id1/pak0.pak",
        "id1/config.cfg",
        "id1/s0.sav",
        "ad/progs.dat",
        "ad/maps/b_box.bsp",
        "ad/maps/hall.bsp",
        "ad/maps/hall.lit",
    ] {
        put(&rig.path("game"), name, "the game's");
    }
    let plan = rig.plan("quake", &["game/id1", "game/ad"]);
    build(&plan);
    for _ in 0..2 {
        assert_eq!(
            launched(&rig, &plan),
            "bin/quakespasm +map hall -basedir home/play/quake -game ad"
        );
    }
    let play = rig.path("home/play/quake");
    assert_eq!(names_in(&play.join("id1")), ["pak0.pak"]);
    assert_eq!(names_in(&play.join("ad/maps")), ["b_box.bsp", "hall.bsp"]);
    assert_eq!(
        [text(play.join("ad/maps/hall.bsp")), text(play.join("ad/progs.dat"))],
        ["built\n", "the game's"]
    );
    assert_eq!(text(rig.path("game/ad/maps/hall.bsp")), "the game's");
}

#[test]
fn half_life_gets_a_copy_only_after_asking_and_never_over_its_own_map() {
    let mut rig = Rig::new();
    rig.install(&SDHLT, WRITES_BSP);
    rig.install(&["hl"], "");
    let stock = put(&rig.path("game/valve"), "maps/hall.bsp", "the game's");
    let plan = rig.plan("halflife", &["game/valve"]);
    build(&plan);
    let Err(BuildError::Untrusted(request)) = plan.launch(&rig.settings) else { panic!() };
    assert_eq!(Vec::from_iter(request.actions()), [&Action::CopyInto(rig.path("game/valve/maps"))]);
    request.grant(&rig.home()).unwrap();
    assert!(matches!(plan.launch(&rig.settings), Err(BuildError::Output(_))));
    assert_eq!(text(&stock), "the game's");
    fs::remove_file(&stock).unwrap();
    for _ in 0..2 {
        assert_eq!(launched(&rig, &plan), "bin/hl -game valve +map hall");
    }
    assert_eq!(text(stock), "built\n");
}

#[test]
fn unvanquished_gets_the_map_in_a_package_and_the_names_of_its_textures() {
    let mut rig = Rig::new();
    rig.install(&["q3map2"], WRITES_BSP);
    rig.install(&["daemon"], "");
    for package in ["tex-pk01_1.1", "tex-common_2", "map-yocto_1"] {
        put(&rig.path("game/pkg"), &format!("{package}.dpkdir/{package}.txt"), "");
    }
    let plan = rig.plan("unvanquished", &["game/pkg"]);
    assert!(plan.work_file("bsp").ends_with("unvanquished/jamb.pk3dir/maps/hall.bsp"));
    assert!(launched(&rig, &plan).contains(" -set fs_extrapaks 'tex-common tex-pk01' "));
}

#[test]
fn bots_get_their_file_and_join_by_name_and_a_build_without_them_removes_only_that_file() {
    let mut rig = Rig::new();
    let script =
        r#"case $0 in *mbspc) echo areas > "$stem.aas";; *q3map2) echo built > "$stem.bsp";; esac"#;
    rig.install(&["q3map2", "mbspc"], script);
    rig.install(&["ioquake3"], "");
    put(
        &rig.path("baseq3"),
        "scripts/bots.txt",
        "{\nname\t\"Ann\"\n}\n{\nname x;quit\n}\n{\nname Bo\n}\n",
    );
    let plan = rig.plan_with_bots("quake3", &["baseq3"], 3).unwrap();
    assert!(matches!(build(&plan).0, Outcome::Built { .. }));
    assert_eq!(text(rig.path("hall.aas")), "areas\n");
    let line = plan.launch(&rig.settings).unwrap().to_string();
    assert!(line.ends_with("+addbot Ann 2 +addbot Bo 2 +addbot Ann 2"), "{line}");

    let plain = rig.plan("quake3", &["baseq3"]);
    build(&plain);
    assert!(!rig.path("hall.aas").exists());
    fs::write(rig.path("hall.aas"), "mine").unwrap();
    assert!(matches!(build(&plain).0, Outcome::Built { .. }));
    assert_eq!(text(rig.path("hall.aas")), "mine");
    assert!(matches!(rig.plan_with_bots("quake3", &["baseq3"], 1), Err(BuildError::Output(_))));
    assert!(matches!(rig.plan_with_bots("tremulous", &[], 1), Err(BuildError::NoBots(_))));
}
