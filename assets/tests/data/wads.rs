//! Finding a map's WADs, their order, and the WAD that Jamb writes.

use jamb_assets::Game;
use jamb_assets::materials::wads::WadList;

use crate::{folder, load, numbers, padded};

/// One texture of `width` x 1 pixels, all of one index.
fn wad(name: &str, width: u32, index: u8) -> Vec<u8> {
    let miptex =
        [padded(name, 16), numbers(&[width, 1, 40, 0, 0, 0]), vec![index; width as usize]].concat();
    let length = miptex.len() as u32;
    let directory = [numbers(&[12, length, length, 0x44]), padded(name, 16)].concat();
    [b"WAD2".into(), numbers(&[1, 12 + length]), miptex, directory].concat()
}

fn pak(name: &str, bytes: Vec<u8>) -> Vec<u8> {
    let length = bytes.len() as u32;
    [b"PACK".into(), numbers(&[12 + length, 64]), bytes, padded(name, 56), numbers(&[12, length])]
        .concat()
}

#[test]
fn a_maps_wads_beat_the_games_and_names_say_what_a_texture_is() {
    let root = folder(&[
        ("id1/gfx/palette.lmp", (0..=255).flat_map(|index| [index, 1, 2]).collect()),
        ("id1/gfx/base.wad", wad("wall", 8, 7)),
        ("work/Mine.wad", wad("WALL", 16, 9)),
        ("work/wads/fence.wad", wad("{fence", 4, 255)),
        ("work/zip.wad", crate::zip(&[("wall", Vec::new())])),
    ]);
    let materials = load("quake", &[&root.path().join("id1")]).materials;
    assert_eq!(materials.picture("Wall").unwrap().pixel(0, 0), [7, 1, 2, 255]);
    let map = root.path().join("work/a.map");
    let warnings = materials.set_wads("mine.wad; wads/fence.wad;gone.wad;;zip.wad", Some(&map));
    let [gone, zip] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(gone.contains("gone.wad is not") && zip.contains("not a WAD2"), "{warnings:?}");
    assert_eq!(materials.size("Wall"), [16, 1]);
    assert_eq!(materials.get("{fence").cutout, Some(0.5));
    assert_eq!(materials.picture("{fence").unwrap().rgba[3], 0);
    assert!(materials.get("*lava1").is_liquid() && materials.get("SKY4").is_sky());
}

#[test]
fn a_path_is_found_as_mappers_have_it() {
    let root = folder(&[
        ("game/id1/a.wad", wad("wall", 1, 0)),
        ("game/id1/gfx/Deep.wad", wad("wall", 2, 0)),
        ("game/id1/pak0.pak", pak("gfx/packed.wad", wad("wall", 3, 0))),
        ("game/other/both.wad", wad("wall", 4, 0)),
        ("work/maps/src/both.wad", wad("wall", 5, 0)),
        ("work/maps/src/Wads/My.wad", wad("wall", 6, 0)),
        ("work/textures/far.wad", wad("wall", 7, 0)),
        ("work/maps/src/e1.wad", wad("wall", 8, 0)),
    ]);
    let materials = load("quake", &[&root.path().join("game/id1")]).materials;
    let absolute = root.path().join("work/TEXTURES/far.wad").display().to_string();
    for (key, width) in [
        ("WADS\\my.WAD", 6),
        ("wads/my", 6),
        ("D:\\quake\\src\\wads\\my.wad", 6),
        ("\\\\server\\share\\wads\\my.wad", 6),
        ("../../textures/far.wad", 7),
        (&absolute, 7),
        ("gfx/deep.wad", 2),
        ("/home/someone/deep.wad", 2),
        ("gfx/packed.wad", 3),
        ("\\Program Files (x86)\\Quake\\other\\both.wad", 4),
        ("C:/elsewhere/both.wad", 5),
        // With nothing else, the WAD that is named as the map.
        ("", 8),
        ("gone.wad", 8),
    ] {
        materials.set_wads(key, Some(&root.path().join("work/maps/src/e1.map")));
        assert_eq!(materials.size("wall"), [width, 1], "{key}");
    }
}

#[test]
fn the_order_is_the_compilers() {
    let root = folder(&[("dark.wad", wad("wall", 1, 0)), ("bright.wad", wad("wall", 2, 0))]);
    for (game, width) in [("quake", 2), ("halflife", 1)] {
        let materials = load(game, &[root.path()]).materials;
        materials.set_wads("dark.wad;bright.wad", None);
        assert_eq!(materials.size("wall"), [width, 1], "{game}");
    }
}

#[test]
fn the_written_wad_reads_back_as_what_is_shown() {
    let cube = (0..=255_u8).flat_map(|at| [at % 6, at / 6 % 6, at / 36 % 6].map(|step| step * 51));
    let root = folder(&[("id1/gfx/palette.lmp", cube.collect())]);
    // A step of that palette is 51, and 255 colours of its own fit a texture closely.
    for (name, tolerance) in [("quake", 26), ("halflife", 4)] {
        let game = || load(name, &[&root.path().join("id1")]);
        let (Game { materials: shown, .. }, Game { materials: read, .. }) = (game(), game());
        let used = ["brick", "clip", "nowhere"];
        let textures = shown.outside_wads(&WadList::default(), used);
        assert_eq!(textures, ["brick", "clip"]);
        std::fs::write(root.path().join("own.wad"), shown.write_wad(&textures).unwrap()).unwrap();
        assert_eq!(read.set_wads("own.wad", Some(&root.path().join("a.map"))), [""; 0]);
        assert_eq!(read.size("clip"), shown.size("clip"));
        assert!(read.get("brick").image_file.as_ref().unwrap().ends_with("own.wad/brick"));
        let [before, after] = [&shown, &read].map(|materials| materials.picture("brick").unwrap());
        let errors = before.rgba.iter().zip(&after.rgba).map(|(a, b)| usize::from(a.abs_diff(*b)));
        let mean = errors.sum::<usize>() / (before.pixels().len() * 3);
        assert!(mean < tolerance, "{name}: {mean}");
    }
}
