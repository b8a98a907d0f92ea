//! `jamb export MAP -o OUT.glb`, read back by the `gltf` crate.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{Mat4, Quat, Vec3};
use gltf::animation::util::ReadOutputs;
use gltf::{Gltf, Node};
use serde_json::{Value, json};

use crate::shell::Shell;

const METRE: f32 = 39.37008;

struct Glb {
    gltf: Gltf,
    json: Value,
}

/// A node's keys in one animation.
#[derive(Default)]
struct Keys {
    seconds: Vec<f32>,
    places: Vec<Vec3>,
    turns: Vec<Quat>,
}

/// A point of the file, in the map's units and axes.
fn in_map(point: impl Into<Vec3>) -> Vec3 {
    let point = point.into();
    Vec3::new(point.x, -point.z, point.y) * METRE
}

impl Glb {
    fn export(shell: &Shell, arguments: &str) -> Self {
        shell.ok(&format!("export {arguments} -o out.glb"));
        let bytes = std::fs::read(shell.path("out.glb")).unwrap();
        let json = serde_json::from_slice(&gltf::Glb::from_slice(&bytes).unwrap().json).unwrap();
        Self { gltf: Gltf::from_slice(&bytes).unwrap(), json }
    }

    fn of_recording(game: &str, case: &str) -> Self {
        let traces = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/traces");
        let shell = Shell::new();
        shell.write("a.map", std::fs::read(traces.join(game).join(case).join("case.map")).unwrap());
        Self::export(&shell, &format!("a.map --game {game}"))
    }

    fn node(&self, index: usize) -> Node<'_> {
        self.gltf.nodes().nth(index).unwrap()
    }

    fn names(&self) -> Vec<&str> {
        self.gltf.animations().map(|it| it.name().unwrap()).collect()
    }

    fn keys(&self, name: &str) -> BTreeMap<usize, Keys> {
        let animation = self.gltf.animations().find(|it| it.name() == Some(name));
        let mut all = BTreeMap::<_, Keys>::new();
        for channel in animation.unwrap_or_else(|| panic!("{:?}", self.names())).channels() {
            let keys = all.entry(channel.target().node().index()).or_default();
            let reader = channel.reader(|_| self.gltf.blob.as_deref());
            keys.seconds = reader.read_inputs().unwrap().collect();
            match reader.read_outputs().unwrap() {
                ReadOutputs::Translations(it) => keys.places = it.map(in_map).collect(),
                ReadOutputs::Rotations(it) => {
                    keys.turns = it.into_f32().map(Quat::from_array).collect()
                }
                _ => panic!("only places and turns move"),
            }
        }
        all
    }

    /// Its own and its children's, in the map.
    fn triangles(&self, node: Node<'_>, world_from_parent: Mat4) -> Vec<[Vec3; 3]> {
        let world = world_from_parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        let mut triangles =
            Vec::from_iter(node.children().flat_map(|it| self.triangles(it, world)));
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            let reader = primitive.reader(|_| self.gltf.blob.as_deref());
            let places = reader.read_positions().unwrap();
            let places = Vec::from_iter(places.map(|it| in_map(world.transform_point3(it.into()))));
            let indices = Vec::from_iter(reader.read_indices().unwrap().into_u32());
            triangles
                .extend(indices.as_chunks().0.iter().map(|it| it.map(|at| places[at as usize])));
        }
        triangles
    }
}

fn degrees_about_up(turn: &Quat) -> f32 {
    (2.0 * turn.y.atan2(turn.w)).to_degrees()
}

#[test]
fn faces_come_out_in_metres_facing_out_with_their_textures_and_no_tool_face() {
    let shell = Shell::new();
    shell.ok("edit -e 'box 0 0 0 10 20 30' -e 'box 0 0 40 8 8 48 common/clip' -o box.map");
    let glb = Glb::export(&shell, "box.map");
    let triangles = glb.triangles(glb.node(0), Mat4::IDENTITY);
    let volume: f32 = triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    assert_eq!((triangles.len(), volume.round()), (12, 6000.0));
    let material = glb.gltf.materials().next().unwrap().pbr_metallic_roughness();
    let source = material.base_color_texture().unwrap().texture().source().source();
    let gltf::image::Source::View { view, .. } = source else { panic!("the image is outside") };
    image::load_from_memory(&glb.gltf.blob.as_ref().unwrap()[view.offset()..][..view.length()])
        .unwrap();
}

#[test]
fn the_samples_double_door_swings_on_its_hinges_as_one_animation() {
    let glb = Glb::export(&Shell::new(), "manor.map");
    let is_leaf = |node: &Node| glb.json["nodes"][node.index()]["extras"]["team"] == "entrance";
    let leaves = Vec::from_iter(glb.gltf.nodes().filter(is_leaf));
    let name = leaves[0].name().unwrap();
    let (open, close) = (glb.keys(&format!("{name}_open")), glb.keys(&format!("{name}_close")));
    assert_eq!(leaves.len(), 2);
    for (leaf, side) in leaves.iter().zip([1.0, -1.0]) {
        let hinge = Vec3::new(544.0, 64.0 * side, 80.0);
        assert!(in_map(leaf.transform().decomposed().0).abs_diff_eq(hinge, 0.01));
        for (keys, ends) in [(&open, [0.0, 90.0]), (&close, [90.0, 0.0])] {
            let Keys { seconds, places, turns } = &keys[&leaf.index()];
            assert!(places.iter().all(|place| place.abs_diff_eq(hinge, 0.01)));
            assert_eq!([seconds[0], seconds[seconds.len() - 1]], [0.0, 0.75]);
            let turned = [turns[0], turns[turns.len() - 1]].map(|it| degrees_about_up(&it).round());
            assert_eq!(turned, ends.map(|degrees| degrees * side));
        }
    }
}

#[test]
fn every_games_doors_lifts_and_buttons_open_and_come_back() {
    for (game, case) in [
        ("quake3", "door-slide"),
        ("quake3", "plat-rider"),
        ("quake", "door-link"),
        ("quake", "door-toggle"),
        ("quake", "rotate-door"),
        ("quake", "secret"),
        ("quake2", "rot-team"),
        ("quake2", "rot-wait"),
        ("halflife", "rot-default"),
        ("halflife", "button"),
    ] {
        let glb = Glb::of_recording(game, case);
        let stems =
            Vec::from_iter(glb.names().into_iter().filter_map(|it| it.strip_suffix("_open")));
        assert!(!stems.is_empty(), "{game} {case}");
        for stem in stems {
            let close = glb.keys(&format!("{stem}_close"));
            for (node, open) in glb.keys(&format!("{stem}_open")) {
                let ends = |keys: &Keys| {
                    [0, keys.seconds.len() - 1].map(|at| (keys.places[at], keys.turns[at]))
                };
                let is_same = |a: (Vec3, Quat), b: (Vec3, Quat)| {
                    a.0.abs_diff_eq(b.0, 0.1) && a.1.dot(b.1).abs() > 0.9999
                };
                let ([shut, opened], [from, to]) = (ends(&open), ends(&close[&node]));
                assert!(
                    !is_same(shut, opened) && is_same(opened, from) && is_same(shut, to),
                    "{game} {case} {stem}: {shut:?} {opened:?} {from:?} {to:?}"
                );
            }
        }
    }
}

#[test]
fn fans_bobbers_pendulums_and_trains_loop_without_a_jump() {
    let mut lengths = Vec::new();
    for case in ["continuous", "train"] {
        let glb = Glb::of_recording("quake3", case);
        for name in glb.names().into_iter().filter(|name| name.ends_with("_loop")) {
            let Keys { seconds, places, turns } = glb.keys(name).pop_first().unwrap().1;
            let last = seconds.len() - 1;
            assert!(places[0].abs_diff_eq(places[last], 0.1), "{name}: {places:?}");
            assert!(turns[0].dot(turns[last]).abs() > 0.9999, "{name}");
            lengths.push(seconds[last]);
        }
    }
    assert_eq!(lengths.len(), 9);
    assert_eq!(lengths[..6], [3.6, 8.0, 1.8, 4.0, 1.5, 2.25]);
}

#[test]
fn a_placed_model_is_where_the_map_puts_it_in_both_formats() {
    let shell = Shell::new();
    shell.write("data/models/a.obj", "v 0 0 0\nv 8 0 0\nv 0 8 0\nusemtl oak\nf 1 2 3\n");
    let placed = |model| {
        format!(
            "{{\n\"classname\" \"misc_model\"\n\"origin\" \"100 0 0\"\n\"angle\" \"90\"\n\"modelscale\" \"2\"\n\"model\" \"models/{model}\"\n}}\n"
        )
    };
    let world = "{\n\"classname\" \"worldspawn\"\n\"wad\" \"/home/me/a.wad\"\n}\n".to_owned();
    shell.write("a.map", [world, placed("a.obj"), placed("a.obj"), placed("gone.md3")].concat());
    let glb = Glb::export(&shell, "a.map --game quake3 --game-dir data");
    let wanted = [[100.0, 0.0, 0.0], [100.0, 16.0, 0.0], [100.0, 0.0, 16.0]].map(Vec3::from);
    assert_eq!(glb.triangles(glb.node(1), Mat4::IDENTITY)[0].map(Vec3::round), wanted);
    assert_eq!(glb.gltf.meshes().len(), 1, "entities share a model's mesh");
    assert_eq!(glb.json["nodes"][0]["extras"], json!({"classname": "worldspawn", "wad": "a.wad"}));

    let ran = shell.run("export a.map --game quake3 --game-dir data -o out.obj");
    assert!(ran.errors.contains("cannot be read, such as models/gone.md3: 1"), "{ran:?}");
    let obj = shell.read("out.obj");
    let vertices = obj.lines().filter_map(|line| line.strip_prefix("v "));
    let vertices = vertices.map(|it| jamb_assets::profile::read_vector(it).as_vec3());
    assert_eq!(Vec::from_iter(vertices.take(3).map(|it| in_map(it / METRE).round())), wanted);
}

#[test]
fn entities_bound_in_a_circle_still_make_a_tree() {
    let shell = Shell::new();
    let bound = |name, to| {
        format!(
            "{{\n\"classname\" \"func_static\"\n\"name\" \"{name}\"\n\"bind\" \"{to}\"\n\"origin\" \"8 0 0\"\n}}\n"
        )
    };
    let world = "Version 2\n{\n\"classname\" \"worldspawn\"\n}\n".to_owned();
    shell.write("a.map", [world, bound("a", "b"), bound("b", "a"), bound("c", "c")].concat());
    let glb = Glb::export(&shell, "a.map --game doom3");
    assert_eq!(glb.json["scenes"][0]["nodes"], json!([0, 2, 3]));
    assert_eq!(glb.json["nodes"][2]["children"], json!([1]));
    assert_eq!(glb.node(1).transform().decomposed().0, [0.0; 3]);
}

#[test]
fn a_spotlight_keeps_its_place_aim_and_colour() {
    let shell = Shell::new();
    let keys = "-e 'set _color \"1 0.5 0\"' -e 'set target t'";
    shell.ok(&format!("edit -e 'place info_null 64 0 64' -e 'set targetname t' -e 'place light 0 0 64' {keys} -o a.map"));
    let glb = Glb::export(&shell, "a.map");
    let light = &glb.json["extensions"]["KHR_lights_punctual"]["lights"][0];
    assert_eq!(
        (&light["type"], &light["color"][0], &light["color"][2]),
        (&json!("spot"), &json!(1.0), &json!(0.0))
    );
    let owner = glb.node(2);
    let matrix = |node: Node| Mat4::from_cols_array_2d(&node.transform().matrix());
    let world = matrix(owner.clone()) * matrix(owner.children().next().unwrap());
    assert_eq!(in_map(world.transform_point3(Vec3::ZERO)).round(), Vec3::Z * 64.0);
    assert!(world.transform_vector3(Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-5));
    // q3map2 gives 7500 x 300 / d², and 64 of that shows a texture as painted.
    let candela = 7500.0 * 300.0 / 64.0 / f64::from(METRE).powi(2) * 683.0 * std::f64::consts::PI;
    assert!((light["intensity"].as_f64().unwrap() / candela - 1.0).abs() < 0.001, "{light}");
}

#[test]
fn a_torch_brings_the_light_that_its_definition_attaches() {
    let shell = Shell::new();
    shell.write(
        "torch.def",
        r#"entityDef flame { "spawnclass" "idLight" "_color" "1 0.5 0" "light_radius" "80 80 80" }
           entityDef torch { "def_attach" "flame" }"#,
    );
    shell.ok("edit --game darkmod --defs torch.def -e 'place torch 0 0 64' -o a.map");
    let glb = Glb::export(&shell, "a.map --game darkmod --defs torch.def");
    let lights = &glb.json["extensions"]["KHR_lights_punctual"]["lights"];
    assert_eq!((lights.as_array().unwrap().len(), &lights[0]["color"][2]), (1, &json!(0.0)));
}

#[test]
fn a_glb_replaces_no_model_that_the_map_places() {
    let shell = Shell::new();
    shell.ok("edit -e 'box 0 0 0 8 8 8' -o box.map");
    shell.write("data/models/box.glb", "");
    shell.ok("export box.map -o data/models/box.glb");
    shell.ok("edit -e 'place misc_model 0 0 0' -e 'set model models/box.glb' -o a.map");
    shell.refuses("export a.map --game-dir data -o data/models/box.glb", "the game's data");
    shell.refuses("export a.map -o a.gltf", "end the name in .glb");
}
