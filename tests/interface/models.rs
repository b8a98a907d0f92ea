//! Picking, scaling and turning models, and choosing a model and its skin.

use egui::{Modifiers, PointerButton};
use tempfile::TempDir;

use crate::desk::Desk;

/// Two upright posts that face south, from X -96 to -64 and 64 to 96, 128 high and 32 deep.
fn posts(material: &str) -> String {
    let mut text = format!("usemtl {material}\n");
    for (left, depth) in [(-96, -16), (64, 16)] {
        let right = left + 32;
        for (x, z) in [(left, 0), (right, 0), (right, 128), (left, 128)] {
            text += &format!("v {x} {z} {depth}\n");
        }
    }
    text + "f 1 2 3 4\nf 5 6 7 8\n"
}

fn with_files(base: &str, map: &str, game: &str, files: &[(&str, &str)]) -> Desk {
    let folder = TempDir::new().unwrap();
    for (name, text) in [("maps/a.map", map)].iter().chain(files) {
        let path = folder.path().join(base).join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Desk::start(folder, Some(&format!("{base}/maps/a.map")), Some(game), false)
}

const WORLD: &str = "{\n\"classname\" \"worldspawn\"\n}\n";

fn with_posts() -> Desk {
    let files = [("models/posts.obj", &*posts("wood")), ("models/posts_wet.skin", "wood,moss")];
    let mut desk = with_files("baseq3", WORLD, "quake3", &files);
    for line in ["place misc_model 0 0 0", "set model models/posts.obj", "camera 40 -400 260 90 28"]
    {
        desk.run(line);
    }
    desk
}

#[test]
fn a_model_is_picked_by_its_triangles_and_not_by_the_space_between_them() {
    let mut desk = with_posts();
    desk.run("set modelscale 1.5");
    desk.run("box -256 200 -64 256 216 256");
    for (place, class) in [([120.0, -24.0, 150.0], "misc_model"), ([0.0, 0.0, 150.0], "worldspawn")]
    {
        desk.pass(1.0);
        desk.click_at(place);
        assert_eq!((desk.selected_count(), desk.key("classname")), (1, Some(class)));
    }
    desk.run("filter models");
    desk.pass(1.0);
    desk.click_at([120.0, -24.0, 150.0]);
    assert_eq!(desk.key("classname"), Some("worldspawn"));
}

#[test]
fn handles_scale_and_turn_a_model_about_its_origin() {
    let mut desk = with_posts();
    desk.drag([96.0, 16.0, 128.0], [144.0, 24.0, 192.0]);
    assert_eq!([desk.key("modelscale"), desk.key("origin")], [Some("1.5"), Some("0 0 0")]);
    desk.press("Ctrl+Z");

    // The facing handle stands clear of the mesh.
    let reach =
        96_f64.hypot(16.0) + 36.0 * desk.app().editor().views[0].units_per_point([0.0; 3].into());
    desk.drag([reach, 0.0, 0.0], [100.0, 100.0, 0.0]);
    assert_eq!(desk.key("angle"), Some("45"));

    let along = |length: f64| [length * 0.5_f64.sqrt(), length * 0.5_f64.sqrt(), 64.0];
    desk.drag(along(96.0), along(192.0));
    let keys = ["modelscale_vec", "angle", "origin"].map(|key| desk.key(key));
    assert_eq!(keys, [Some("2 1 1"), Some("45"), Some("0 0 0")]);
}

#[test]
fn the_scale_tool_takes_a_model_by_the_box_of_its_mesh() {
    let mut desk = with_posts();
    desk.press("T");
    let lift = [desk.at([0.0, 0.0, 128.0]), desk.at([0.0, 0.0, 256.0])];
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &lift);
    assert_eq!(desk.key("modelscale_vec"), Some("1 1 2"));
}

#[test]
fn a_quake_3_skin_is_chosen_among_the_files_beside_the_model() {
    let mut desk = with_posts();
    desk.control("Browse for _skin").scroll_to_me();
    desk.pass(1.0);
    desk.click("Browse for _skin");
    desk.click("wet");
    assert_eq!(desk.key("_skin"), Some("wet"));
}

#[test]
fn a_doom_3_entity_takes_a_declared_model_and_a_skin_that_changes_it() {
    let skins = "skin skins/mossy { wood moss }\nskin skins/rusty { iron rust }";
    let files = [
        ("models/posts.obj", &*posts("wood")),
        ("def/a.def", "model gate { mesh models/posts.obj }"),
        ("skins/a.skin", skins),
    ];
    let mut desk = with_files("base", &format!("Version 2\n{WORLD}"), "doom3", &files);
    desk.run("place func_static 0 0 0");
    let browse = |desk: &mut Desk, label: &str| {
        desk.control(label).scroll_to_me();
        desk.pass(1.0);
        desk.click(label);
    };
    browse(&mut desk, "Browse for model");
    assert!(desk.has("posts.obj"));
    desk.click("gate");
    browse(&mut desk, "Browse for skin");
    assert!(!desk.has("rusty"));
    desk.click("mossy");
    assert_eq!([desk.key("model"), desk.key("skin")], [Some("gate"), Some("skins/mossy")]);
    browse(&mut desk, "Browse for skin");
    desk.click("No skin");
    assert_eq!(desk.key("skin"), None);
}

#[test]
fn a_model_that_is_placed_with_the_mouse_asks_for_its_file() {
    let mut desk = with_posts();
    desk.run("delete");
    desk.run("panel entities");
    desk.type_into("Search classes", "misc_model");
    desk.click("misc_model");
    desk.click("posts.obj");
    assert_eq!(desk.key("model"), Some("models/posts.obj"));
}

#[test]
fn a_model_that_looks_small_is_moved_and_not_scaled() {
    let mut desk = with_posts();
    desk.run("camera 0 -6000 2000 90 18");
    desk.drag([90.0, -16.0, 120.0], [602.0, -16.0, 120.0]);
    assert_eq!([desk.key("modelscale"), desk.key("origin")], [None, Some("512 0 0")]);
}
