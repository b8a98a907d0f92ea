//! Openings and obstacles that are made of patches and models.

use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::Document;
use jamb_geometry::{Aabb, Brush};
use jamb_tools::{SharedPreferences, Workbench};

use crate::doors::{doors, labels};
use crate::mapper::*;

const FLOOR: &str = "box -512 -512 -16 512 512 0";

fn leaves(mapper: &Mapper) -> Vec<Brush> {
    let document = mapper.workbench.editor.document();
    let leaf = |id| document.primitives_of(id).next().unwrap().1.brush().unwrap().clone();
    doors(mapper).iter().map(|door| leaf(door.id)).collect()
}

fn is_leaf(mapper: &Mapper, place: [i32; 3]) -> bool {
    leaves(mapper).iter().any(|leaf| leaf.contains_point(point(place)))
}

/// With a model `models/test.obj` that is made of these boxes.
fn with_model(boxes: &[Aabb], lines: &str) -> (Mapper, tempfile::TempDir) {
    let mut text = String::from("usemtl wood\n");
    for (index, bounds) in boxes.iter().enumerate() {
        // An OBJ file has Y up.
        for DVec3 { x, y, z } in bounds.corners() {
            text += &format!("v {x} {z} {}\n", -y);
        }
        for face in
            [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
        {
            text += &format!("f {}\n", face.map(|it| (8 * index + it + 1).to_string()).join(" "));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("models")).unwrap();
    std::fs::write(folder.path().join("models/test.obj"), text).unwrap();
    let mut mapper = Mapper::new("");
    let profile = mapper.workbench.editor.game().profile.clone();
    mapper
        .workbench
        .editor
        .set_game(Arc::new(Game::load(profile, &[folder.path().into()], &[]).unwrap()));
    mapper.run(lines);
    (mapper, folder)
}

#[test]
fn the_gap_beside_an_arch_is_filled_to_its_corners() {
    let map = include_bytes!("../../../../tests/cases/door-beside-arch.map");
    let game = Arc::new(Game::built_in("quake3").unwrap());
    let mut mapper = Mapper::new("");
    mapper.workbench =
        Workbench::new(Document::from_bytes(map).unwrap(), game, SharedPreferences::default());
    mapper.run("camera -300 -100 130 12 3; tool door");
    mapper.click([192, -250, 80]);
    let filled: f64 = leaves(&mapper).iter().map(Brush::volume).sum();
    assert_eq!((leaves(&mapper).len(), filled.round()), (2, 256.0 * 176.0 * 8.0));
}

#[test]
fn leaves_are_cut_to_an_arch_of_patches() {
    let wall = "box -256 0 0 -64 16 192; box 64 0 0 256 16 192; box -64 0 160 64 16 192";
    let mut mapper = Mapper::new(&format!(
        "{FLOOR}; {wall}; box -64 0 96 64 16 160; patch arch; select none; camera 20 -230 90 90 10; tool door"
    ));
    mapper.click([10, 0, 60]);
    let filled = [[-60, 12, 90], [-2, 12, 156], [40, 12, 140], [56, 12, 152], [-56, 12, 152]];
    assert_eq!(filled.map(|place| is_leaf(&mapper, place)), [true, true, true, false, false]);
    let door = doors(&mapper)[0].id;
    assert_eq!(mapper.workbench.doors.clashes_of(door), []);
}

#[test]
fn a_frame_that_is_a_model_takes_a_door() {
    let frame = [
        bounds([-48, 0, 0], [-32, 24, 112]),
        bounds([32, 0, 0], [48, 24, 112]),
        bounds([-48, 0, 112], [48, 24, 128]),
    ];
    let model = "place misc_model 100 0 0; set model models/test.obj; set modelscale 1.5";
    let (mut mapper, _folder) = with_model(
        &frame,
        &format!("{FLOOR}; {model}; select none; camera 90 -230 90 90 10; door kind single"),
    );
    mapper.click([110, 0, 60]);
    assert_eq!(leaves(&mapper)[0].bounds(), bounds([52, 14, 0], [148, 22, 168]));
}

#[test]
fn a_model_in_the_way_is_a_clash_however_far_its_origin_is() {
    let model = "place misc_model 0 300 0; set model models/test.obj";
    let crate_box = [bounds([40, -260, 0], [72, -228, 32])];
    let (mut mapper, _folder) =
        with_model(&crate_box, &format!("{FLOOR}; {model}; door 0 0 0 64 8 112"));
    mapper.point_at([0, 0, 0]);
    assert!(labels(&mapper).iter().any(|it| it.starts_with("Hits at 3")), "{:?}", labels(&mapper));
    mapper.run("delete; box 100 40 0 164 48 64; make func_door; set angle 180");
    mapper.point_at([0, 0, 0]);
    assert!(labels(&mapper).contains(&"Hits after 28 units".to_owned()), "{:?}", labels(&mapper));
}
