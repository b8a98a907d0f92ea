//! id Tech 4's light volumes.

use glam::{DAffine3, DVec3};
use jamb_scene::FaceMode;
use jamb_view::camera::Camera;
use jamb_view::moment::Moment;

use crate::{Studio, assert_near};

const MATERIALS: &str = "
table pulse { snap { 1, 0.5 } }
textures/t/floor { diffusemap textures/t/grey }
textures/t/ghost { noShadows diffusemap textures/t/grey }
textures/t/sign { { map textures/t/grey } }
lights/flat { lightFalloffImage _noFalloff { map _white colored } }
lights/ramp { lightFalloffImage makeIntensity( textures/t/grey ) { map textures/t/ramp zeroClamp } }
lights/pulse {
    lightFalloffImage _noFalloff
    { map _white rgb pulse[time*2] * (1 - 1 - 0.5) red parm5 }
    { if ( parm6 > 0 ) map _white }
}
lights/ambient { ambientLight lightFalloffImage _noFalloff { map _white colored } }
";
const DEFINITIONS: &str = r#"
entityDef t_flame { "spawnclass" "idLight" "texture" "lights/flat" "light_radius" "20 20 90" }
entityDef t_candle { "def_attach" "t_flame" "name_attach" "flame" "origin_top" "0 0 50" "def_attach2" "t_loop" }
entityDef t_loop { "def_attach" "t_loop" }
entityDef t_holder {
    "def_attach_a" "t_candle" "pos_attach_a" "top"
    "attach_pos_name_1" "top" "attach_pos_origin_1" "60 0 0"
}
"#;
const FLAT: &str = "texture=lights/flat, _color=0.5 0.5 0.5";
const BLACK: [u8; 3] = [0; 3];

fn cuboid(low: [i32; 3], high: [i32; 3], material: &str) -> String {
    let side = |axis: usize, sign: i32, distance: i32| {
        let [x, y, z] = std::array::from_fn(|index| if index == axis { sign } else { 0 });
        format!(
            "( {x} {y} {z} {distance} ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"textures/t/{material}\" 0 0 0\n"
        )
    };
    let sides = [0, 1, 2].map(|axis| side(axis, 1, -high[axis]) + &side(axis, -1, low[axis]));
    format!("{{\nbrushDef3\n{{\n{}}}\n}}\n", sides.concat())
}

/// `keys` is like `a=1, b=2 3`.
fn entity(class: &str, keys: &str, primitives: &str) -> String {
    let pairs = keys.split(", ").filter_map(|pair| pair.split_once('='));
    let pairs = String::from_iter(pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")));
    format!("{{\n\"classname\" \"{class}\"\n{pairs}{primitives}}}\n")
}

/// A grey floor, a light 80 above its middle, and more entities.
fn room(light: &str, others: &str) -> String {
    let world = entity("worldspawn", "", &cuboid([-400, -400, -8], [400, 400, 0], "floor"));
    format!("Version 2\n{world}{}{others}", entity("light", &format!("origin=0 0 80, {light}"), ""))
}

/// The eye is under what casts shadows, and looks along +Y.
fn studio(profile: &str) -> Studio {
    let camera = Camera::perspective([0.0, -150.0, 30.0].into(), 90.0, 15.0);
    let mut studio =
        Studio::new(profile, &[("materials/t.mtr", MATERIALS), ("def/t.def", DEFINITIONS)], camera);
    studio.params.options.faces = FaceMode::Lit;
    studio
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_light_is_its_images_times_its_colour_twice_and_the_cosine() {
    let mut studio = studio("doom3");
    studio.params.view.camera = Camera::perspective([0.0, 0.0, 200.0].into(), 90.0, 90.0);
    let turned = "light_radius=100 20 100, light_rotation=0 1 0 -1 0 0 0 0 1";
    let projector = "light_target=0 0 -160, light_right=240 0 0, light_up=0 240 0";
    // The cosine at (60, 0) is 0.8.
    for (keys, place, wanted) in [
        (FLAT.into(), [0.0, 0.0], [128; 3]),
        (FLAT.into(), [60.0, 0.0], [102; 3]),
        ("texture=lights/flat, _color=0.25 0.5 1".into(), [60.0, 0.0], [51, 102, 205]),
        (format!("{FLAT}, light_center=60 0 0"), [60.0, 0.0], [128; 3]),
        (format!("{FLAT}, light_center=0 30 40, parallel=1"), [-90.0, 70.0], [102; 3]),
        (format!("{FLAT}, light=79"), [0.0, 0.0], BLACK),
        (format!("{FLAT}, start_off=1"), [0.0, 0.0], BLACK),
        (format!("{FLAT}, {turned}"), [60.0, 0.0], BLACK),
        (format!("{FLAT}, {turned}"), [0.0, 60.0], [102; 3]),
        // The ramp gives 0.75 and 0.5, and the falloff a half.
        ("texture=lights/ramp, light=120".into(), [60.0, 0.0], [77, 51, 0]),
        (format!("texture=lights/ramp, {projector}"), [0.0, 60.0], [51, 26, 0]),
        (format!("texture=lights/ramp, {projector}"), [125.0, 0.0], BLACK),
        // The stand-in is (1 - 0.5²)² halfway to the bottom of the box.
        ("light=160".into(), [0.0, 0.0], [144; 3]),
        ("texture=lights/ambient, _color=0.5 0.5 0.5".into(), [120.0, 0.0], [100; 3]),
    ] {
        studio.open(room(&keys, ""));
        studio.expect([place[0], place[1], 0.0], wanted, &keys);
    }

    // Subtraction groups from the right, so the brackets hold 0.5.
    studio.open(room("texture=lights/pulse, shaderParm5=0.125", ""));
    studio.expect([0.0; 3], [32, 128, 128], "a table's first value");
    studio.params.options.seconds = 0.3;
    studio.expect([0.0; 3], [32, 64, 64], "its second");

    let sign = entity("func_static", "name=a, model=a", &cuboid([-9, -9, 0], [9, 9, 1], "sign"));
    studio.open(room("start_off=1", &sign));
    studio.expect([0.0, 0.0, 1.0], [128; 3], "what has no diffuse stage needs no light");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_dark_mods_ambient_light_is_stronger_from_above() {
    let mut studio = studio("darkmod");
    let wall = entity("func_static", "name=a, model=a", &cuboid([-50, 0, 0], [50, 8, 60], "floor"));
    studio.open(room("texture=lights/ambient, _color=0.5 0.5 0.5", &wall));
    studio.expect([0.0, -50.0, 0.0], [128; 3], "the floor");
    studio.expect([0.0, 0.0, 30.0], [64; 3], "a wall");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_flame_shines_where_its_holder_attaches_it() {
    let mut studio = studio("darkmod");
    let keys = "origin=0 -80 10, angle=90, set _color on flame=0.5 0.25 0";
    studio.open(room("start_off=1", &entity("t_holder", keys, "")));
    studio.expect([0.0, -20.0, 0.0], [128, 64, 0], "under the flame");
    studio.expect([0.0, -60.0, 0.0], BLACK, "outside its box");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn shadows_follow_a_mover_and_lights_follow_the_run() {
    let mut studio = studio("doom3");
    let lid = |keys: &str, material| {
        let slab = cuboid([20, -20, 40], [40, 20, 42], material);
        entity("func_mover", &format!("name=lid, model=lid, {keys}"), &slab)
    };
    // From the light, the lid covers the floor from x = 40 to 84.
    let under = [60.0, 0.0, 0.0];
    let projector = "light_target=0 0 -160, light_right=240 0 0, light_up=0 240 0";
    for (light, lid, wanted) in [
        (format!("{FLAT}, noshadows=1"), lid("", "floor"), [102; 3]),
        (FLAT.into(), lid("noshadows=1", "floor"), [102; 3]),
        (FLAT.into(), lid("", "ghost"), [102; 3]),
        (format!("{FLAT}, parallel=1"), lid("", "floor"), [128; 3]),
        (format!("{FLAT}, parallel=1, light_center=-30 0 40"), lid("", "floor"), BLACK),
        (format!("{FLAT}, {projector}"), lid("", "floor"), BLACK),
        (FLAT.into(), lid("", "floor"), BLACK),
    ] {
        studio.open(room(&light, &lid));
        studio.expect(under, wanted, &light);
    }
    studio.expect([35.0, 0.0, 0.0], [117; 3], "just outside the shadow");
    studio.expect([82.0, 0.0, 0.0], BLACK, "just inside, on another side of the cube");

    let [_, light, lid] = Vec::from_iter(studio.document.entities().map(|(id, _)| id))[..] else {
        panic!("there are three entities");
    };
    let params = studio.params;
    let mut moment = Moment::default();
    moment.poses.insert(lid, DAffine3::from_rotation_z(std::f64::consts::PI));
    assert_near(studio.colour_at(&params.at(&moment), under), [102; 3], "swung away");
    assert_near(studio.colour_at(&params.at(&moment), [-60.0, 0.0, 0.0]), BLACK, "swung over");
    moment.poses.insert(light, DAffine3::from_translation(DVec3::X * 60.0));
    moment.light_parameters.insert(light, std::array::from_fn(|index| index as f32 / 4.0));
    assert_near(studio.colour_at(&params.at(&moment), under), [0, 64, 128], "moved and coloured");
}
