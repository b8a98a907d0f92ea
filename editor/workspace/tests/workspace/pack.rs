//! Packing built maps, which are written here with just the lumps that name other files.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::Document;
use jamb_formats::archive::{Archive, write_zip};
use jamb_workspace::build::pack::{Pack, PackError, PackReport, PackRequest};
use jamb_workspace::{Home, OutputGuard, SaveError, load_map_wads};
use tempfile::{TempDir, tempdir};

use crate::put;

fn padded(text: &str, length: usize) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(length, 0);
    bytes
}

fn bsp(magic: &[u8], lumps: &[(usize, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = [magic, &[0; 19 * 8]].concat();
    for (index, lump) in lumps {
        let entry = [bytes.len(), lump.len()].map(|it| (it as u32).to_le_bytes()).concat();
        bytes[magic.len() + index * 8..][..8].copy_from_slice(&entry);
        bytes.extend(lump);
    }
    bytes
}

/// Each is `key=value` pairs with commas between.
fn entities(entities: &[&str]) -> Vec<u8> {
    let text = |keys: &&str| {
        format!("{{\n\"{}\"\n}}\n", keys.replace('=', "\" \"").replace(',', "\"\n\""))
    };
    (String::from_iter(entities.iter().map(text)) + "\0").into()
}

/// One surface for each of `drawn`. A further shader is on no surface.
fn quake3_bsp(drawn: &[&str], keys: &[&str]) -> Vec<u8> {
    let shaders =
        drawn.iter().chain(&["textures/mine/only_collides"]).flat_map(|it| padded(it, 72));
    let surfaces = (0..drawn.len() as u8).flat_map(|number| [&[number][..], &[0; 103]].concat());
    bsp(b"IBSP\x2e\0\0\0", &[(0, entities(keys)), (1, shaders.collect()), (13, surfaces.collect())])
}

struct Desk {
    folder: TempDir,
    game: &'static str,
    base: &'static str,
}

impl Desk {
    fn new(game: &'static str, base: &'static str) -> Self {
        let desk = Self { folder: tempdir().unwrap(), game, base };
        desk.put("maps/hall.map", entities(&["classname=worldspawn"]).strip_suffix(b"\0").unwrap());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(self.base).join(name)
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        put(&self.path(""), name, content);
    }

    fn put_names(&self, names: &str) {
        names.split_whitespace().for_each(|name| self.put(name, name));
    }

    fn put_archive(&self, name: &str, files: &[(&str, &str)]) {
        self.put(
            name,
            write_zip(files.iter().map(|(path, text)| (*path, text.as_bytes()))).unwrap(),
        );
    }

    fn pack(&self, output: &str) -> Result<PackReport, PackError> {
        let mut profile = Profile::built_in(self.game).unwrap();
        profile.assets.install_folders = vec![self.path("../installed").display().to_string()];
        let game = Game::load(profile, &[self.path("")], &[]).unwrap();
        let map_path = &self.path("maps/hall.map");
        let document = &Document::open(map_path).unwrap();
        load_map_wads(&game, document, Some(map_path));
        let home = &Home::at(self.folder.path().join("home"));
        let output = &self.path(output);
        let guard = OutputGuard::new(home);
        Pack::gather(PackRequest { game: game.into(), map_path, document, output, guard, home })?
            .write()
    }

    fn unpack(&self, name: &str) -> BTreeMap<String, String> {
        let archive = Archive::open(&self.path(name)).unwrap();
        let text = |entry| String::from_utf8_lossy(&archive.read(entry).unwrap()).into_owned();
        archive.entries().iter().map(|entry| (entry.path.clone(), text(entry))).collect()
    }
}

fn names(files: &BTreeMap<String, String>) -> String {
    Vec::from_iter(files.keys().map(String::as_str)).join(" ")
}

fn has_note(report: &PackReport, words: &str) -> bool {
    report.notes.iter().any(|note| note.contains(words))
}

#[test]
fn a_pack_has_what_the_map_needs_and_nothing_of_the_games() {
    let desk = Desk::new("quake3", "baseq3");
    let stock_shader = "textures/base/lava { { map textures/base/lava.tga } }";
    desk.put_archive(
        "pak0.pk3",
        &[
            ("textures/base/wall.jpg", "stock"),
            ("textures/base/lava.jpg", "stock"),
            ("sound/world/wind.wav", "stock"),
            ("scripts/base.shader", stock_shader),
        ],
    );
    desk.put_archive("theirs.pk3", &[("textures/theirs/Brick.png", "brick"), ("unused.txt", "")]);
    desk.put_names(
        "textures/base/wall.tga textures/mine/a.jpg textures/mine/b.tga textures/mine/editor.tga \
         textures/mine/only_collides.tga sound/mine/drip.ogg music/in.wav music/on.wav \
         textures/mine/skin.tga maps/hall/lm_0000.tga maps/hall/old.map levelshots/hall.png",
    );
    desk.put("models/fan.obj", "usemtl textures/mine/skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let own_shader = "textures/mine/fire\n{\n qer_editorimage textures/mine/editor\n {\n  \
        animMap 2 textures/mine/a.tga textures/mine/b.tga textures/mine/c.tga textures/base/lava.tga\n }\n}\n";
    desk.put(
        "scripts/mine.shader",
        format!("textures/mine/unused {{ }}\ntextures/base/lava {{ cull none }}\n{own_shader}"),
    );
    let drawn = [
        "textures/base/wall",
        "textures/base/lava",
        "textures/mine/fire",
        "textures/theirs/brick",
        "textures/jamb/lamp",
        "textures/lost",
    ];
    let keys = [
        "classname=worldspawn,message=The; hall,music=music/in.wav music/on",
        "classname=target_speaker,noise=sound/mine/drip",
        "classname=target_speaker,noise=sound/world/wind.wav",
        "classname=target_speaker,noise=*falling1.wav",
        "classname=func_door,model=*1,noise=sound/jamb/move.wav,model2=models/fan.obj",
        "classname=team_CTF_redflag",
    ];
    desk.put("maps/hall.bsp", quake3_bsp(&drawn, &keys));

    let report = desk.pack("../hall.pk3").unwrap();
    let files = desk.unpack("../hall.pk3");
    assert_eq!(
        names(&files),
        "levelshots/hall.png maps/hall.bsp maps/hall/lm_0000.tga models/fan.obj music/in.wav music/on.wav \
         scripts/hall.arena scripts/hall_pack.shader sound/jamb/move.wav sound/mine/drip.ogg \
         textures/jamb/lamp.tga textures/mine/a.jpg textures/mine/b.tga textures/mine/skin.tga textures/theirs/brick.png"
    );
    let script = &files["scripts/hall_pack.shader"];
    assert!(script.contains(own_shader) && script.contains("textures/jamb/lamp\n{"), "{script}");
    assert!(!script.contains("unused") && !script.contains("textures/base/lava {"), "{script}");
    assert_eq!(
        files["scripts/hall.arena"],
        "{\n\tmap \"hall\"\n\tlongname \"The  hall\"\n\ttype \"ffa tourney team ctf\"\n}\n"
    );
    let missing = Vec::from_iter(report.missing.iter().map(|it| it.path.as_str()));
    assert_eq!(missing, ["textures/lost.tga", "textures/mine/c.tga"]);
    for words in ["Your textures/base/wall.tga", "Your shader textures/base/lava", "no .aas"] {
        assert!(has_note(&report, words), "{report}");
    }
}

#[test]
fn an_aas_file_is_packed_only_with_the_map_that_it_was_made_for() {
    let desk = Desk::new("quake3", "baseq3");
    desk.put_archive("pak0.pk3", &[("scripts/bots.txt", "{\nname Ann\n}\n{\nname Bo\n}")]);
    desk.put("maps/hall.bsp", quake3_bsp(&[], &["classname=worldspawn"]));
    // The four words of that file's MD4, XORed and scrambled as bspc does.
    desk.put("maps/hall.aas", [&b"EAAS\x05\0\0\0"[..], &0x05e62da4_u32.to_le_bytes()].concat());
    desk.pack("../a.pk3").unwrap();
    let files = desk.unpack("../a.pk3");
    assert!(
        files.contains_key("maps/hall.aas") && files["scripts/hall.arena"].contains("bots \"Ann\"")
    );

    desk.put("maps/hall.bsp", quake3_bsp(&[], &["classname=worldspawn,gravity=1"]));
    desk.put("maps/hall.arena", "mine");
    assert!(has_note(&desk.pack("../a.pk3").unwrap(), "from another build"));
    let files = desk.unpack("../a.pk3");
    assert_eq!(names(&files), "maps/hall.bsp scripts/hall.arena");
    assert_eq!(files["scripts/hall.arena"], "mine");
}

#[test]
fn a_pack_replaces_the_last_one_in_a_game_folder_and_no_input() {
    let desk = Desk::new("padman", "wop");
    desk.put_archive("wop_data.pk3", &[("textures/stock.tga", "")]);
    desk.put(
        "maps/hall.bsp",
        quake3_bsp(&["textures/mine", "textures/stock"], &["classname=worldspawn"]),
    );
    for version in ["first", "second"] {
        desk.put("textures/mine.tga", version);
        desk.pack("hall.pk3").unwrap();
        let files = desk.unpack("hall.pk3");
        assert_eq!(names(&files), "maps/hall.bsp scripts/hall.arena textures/mine.tga");
        assert_eq!(files["textures/mine.tga"], version);
    }
    desk.put_archive("hall.pk3", &[("maps/hall.bsp", "packed by hand")]);
    for input in ["hall.pk3", "wop_data.pk3", "maps/hall.map", "maps/hall.bsp", "textures/mine.tga"]
    {
        let before = fs::read(desk.path(input)).unwrap();
        assert!(
            matches!(desk.pack(input), Err(PackError::Output(SaveError::IsInput { .. }))),
            "{input}"
        );
        assert_eq!(fs::read(desk.path(input)).unwrap(), before);
    }
}

#[test]
fn what_cannot_be_packed_is_refused_with_its_reason() {
    assert!(matches!(
        Desk::new("darkmod", "darkmod").pack("a.pk4"),
        Err(PackError::NotForGame { .. })
    ));
    let desk = Desk::new("quake3", "baseq3");
    assert!(matches!(desk.pack("a.pk3"), Err(PackError::NotBuilt(_))));
    let whole = quake3_bsp(&["textures/a"], &["classname=worldspawn"]);
    for length in (0..whole.len()).step_by(37) {
        desk.put("maps/hall.bsp", &whole[..length]);
        assert!(matches!(desk.pack("a.pk3"), Err(PackError::Bsp { .. })), "{length}");
    }
    desk.put("maps/hall.bsp", whole);
    desk.put_archive("pak1.pk3", &[("maps/hall.bsp", "")]);
    assert!(matches!(desk.pack("a.pk3"), Err(PackError::NameTaken(_))));
    assert!(!desk.path("a.pk3").exists());
}

#[test]
fn an_unvanquished_pack_lists_the_packages_that_it_needs() {
    let desk = Desk::new("unvanquished", "pkg");
    desk.put_archive("tex-pk01_1.0.dpk", &[("textures/a.crn", "")]);
    desk.put_archive("tex-other_1.0.dpk", &[("textures/b.crn", "")]);
    desk.put("maps/hall.bsp", quake3_bsp(&["textures/a"], &["classname=worldspawn"]));
    desk.pack("../map-hall_1.dpk").unwrap();
    let files = desk.unpack("../map-hall_1.dpk");
    assert_eq!(names(&files), "DEPS maps/hall.bsp meta/hall/hall.arena");
    assert_eq!(files["DEPS"], "tex-pk01\n");
}

#[test]
fn a_quake_2_zip_has_its_textures_sky_and_sounds() {
    let desk = Desk::new("quake2", "baseq2");
    desk.put_names("textures/my/a.wal textures/my/a.png sound/my/hum.wav");
    desk.put_names("env/duskrt.tga env/dusklf.tga env/duskft.tga env/duskbk.tga env/duskup.tga");
    let keys =
        entities(&["classname=worldspawn,sky=dusk", "classname=target_speaker,noise=my/hum"]);
    let texture = [&[0; 40][..], &padded("my/a", 36)].concat();
    desk.put("maps/hall.bsp", bsp(b"IBSP\x26\0\0\0", &[(0, keys), (5, texture)]));
    let report = desk.pack("../hall.zip").unwrap();
    assert_eq!(
        names(&desk.unpack("../hall.zip")),
        "env/duskbk.tga env/duskft.tga env/dusklf.tga env/duskrt.tga env/duskup.tga \
         maps/hall.bsp sound/my/hum.wav textures/my/a.png textures/my/a.wal"
    );
    assert_eq!(Vec::from_iter(report.missing.iter().map(|it| &it.path)), ["env/duskdn.tga"]);
}

#[test]
fn a_half_life_zip_has_the_wads_that_are_not_the_games_and_a_list_for_servers() {
    let desk = Desk::new("halflife", "valve");
    let wad = include_bytes!("../../../../tests/cases/dark.wad");
    desk.put_names("sound/ambience/wind.wav");
    let keys = entities(&[
        "classname=worldspawn",
        "classname=ambient_generic,message=ambience/wind.wav",
        "classname=ambient_generic,message=jamb/hum.wav",
    ]);
    let textures = [&[1, 0, 0, 0, 8, 0, 0, 0][..], &padded("wall", 40)].concat();
    let built = bsp(&[30, 0, 0, 0], &[(0, keys), (2, textures)]);
    for (path, expected) in [
        ("../dark.wad", "dark.wad\nsound/jamb/hum.wav\n"),
        ("halflife.wad", "sound/jamb/hum.wav\n"),
    ] {
        desk.put(path, wad);
        desk.put(
            "maps/hall.map",
            format!("{{\n\"classname\" \"worldspawn\"\n\"wad\" \"../{path}\"\n}}\n"),
        );
        desk.put("maps/hall.bsp", &built);
        assert!(desk.pack("../hall.zip").unwrap().missing.is_empty());
        let files = desk.unpack("../hall.zip");
        assert_eq!(files["maps/hall.res"], expected);
        assert_eq!(files.len(), expected.lines().count() + 2);
    }
}

#[test]
fn a_loose_copy_of_the_games_file_stays_out_when_the_game_is_installed_elsewhere() {
    let desk = Desk::new("quake3", "baseq3");
    desk.put_archive(
        "../installed/baseq3/pak0.pk3",
        &[("textures/a.tga", "stock"), ("textures/b.tga", "")],
    );
    desk.put("textures/a.tga", "stock");
    desk.put("maps/hall.bsp", quake3_bsp(&["textures/a", "textures/b"], &["classname=worldspawn"]));
    assert!(desk.pack("../a.pk3").unwrap().missing.is_empty());
    assert_eq!(names(&desk.unpack("../a.pk3")), "maps/hall.bsp scripts/hall.arena");
}
