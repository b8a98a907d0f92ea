//! Quake III's shaders.

use jamb_document::Selection;
use jamb_scene::{FaceMode, LightRequest};
use jamb_view::camera::Camera;

use crate::{BACKGROUND, Studio};

const RUST: [u8; 3] = [200, 100, 50];
/// On the floor, at s = 0.25 and t = 0.375.
const SPOT: [f64; 3] = [16.0, -24.0, 0.0];
const BASE: &str = "{ map textures/t/grey }";

/// Shader `t/N` has the Nth body. The eye is 60 above the middle of the floor.
fn studio(bodies: &[impl AsRef<str>]) -> Studio {
    let shader = |(index, body): (usize, &str)| {
        let lines = body.replace("; ", "\n").replace('{', "\n{\n").replace('}', "\n}\n");
        format!("textures/t/{index}\n{{\nqer_editorimage textures/t/rust\n{lines}\n}}\n")
    };
    let script = String::from_iter(bodies.iter().map(AsRef::as_ref).enumerate().map(shader));
    let camera = Camera::perspective([32.0, -32.0, 60.0].into(), 90.0, 90.0);
    Studio::new("quake3", &[("scripts/t.shader", &script)], camera)
}

/// Only its top is drawn.
fn slab([x, y, z]: [i32; 3], [to_x, to_y, top]: [i32; 3], shader: usize) -> String {
    let face = |points: [[i32; 3]; 3], material: &str| {
        let points = points.map(|[x, y, z]| format!("( {x} {y} {z} )")).join(" ");
        format!("{points} {material} 0 0 0 1 1\n")
    };
    let sides = [
        [[x, 0, 0], [x, 1, 0], [x, 0, 1]],
        [[to_x, 0, 0], [to_x, 0, 1], [to_x, 1, 0]],
        [[0, y, 0], [0, y, 1], [1, y, 0]],
        [[0, to_y, 0], [1, to_y, 0], [0, to_y, 1]],
        [[0, 0, z], [1, 0, z], [0, 1, z]],
    ];
    let top = face([[0, 0, top], [0, 1, top], [1, 0, top]], &format!("t/{shader}"));
    format!("{{\n{}{top}}}\n", sides.map(|side| face(side, "common/nodraw")).concat())
}

/// It has one repeat of its image, and its top is at that height.
fn floor(shader: usize, height: i32) -> String {
    slab([0, -64, height - 1], [64, 0, height], shader)
}

fn world(primitives: &[String]) -> String {
    format!("{{\n\"classname\" \"worldspawn\"\n{}}}\n", primitives.concat())
}

/// Each case is a shader, a time, and the colour at [`SPOT`].
fn check(cases: &[(String, f64, [u8; 3])]) {
    let mut studio = studio(&Vec::from_iter(cases.iter().map(|(body, ..)| body)));
    for (index, (body, seconds, wanted)) in cases.iter().enumerate() {
        studio.open(world(&[floor(index, 0)]));
        studio.params.options.seconds = *seconds;
        studio.expect(SPOT, *wanted, body);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn stages_blend_by_their_factors_colours_and_alpha_tests() {
    let over = |words, seconds, wanted| {
        (format!("{BASE} {{ map textures/t/rust; {words} }}"), seconds, wanted)
    };
    let blended = |change, alpha, wanted| {
        let white = format!("{{ map $whiteimage; blendFunc blend; alphaGen {alpha} }}");
        (format!("q3map_alphaMod {change} {BASE} {white}"), 0.0, wanted)
    };
    check(&[
        over("blendFunc add", 0.0, [255, 228, 178]),
        over("blendFunc filter", 0.0, [100, 50, 25]),
        over("blendFunc GL_DST_COLOR GL_ONE_MINUS_DST_ALPHA", 0.0, [100, 50, 25]),
        over("blendFunc GL_DST_COLOR GL_SRC_COLOR", 0.0, [201, 100, 50]),
        over("blendFunc blend", 0.0, [146, 121, 108]),
        over("blendFunc add; rgbGen const ( 0.5 0 1 )", 0.0, [228, 128, 178]),
        over("blendFunc add; rgbGen wave sawtooth 0 1 0 0.5", 2.5, [178, 153, 140]),
        over("blendFunc blend; alphaGen wave square 0.5 0.5 0 1", 0.75, [128; 3]),
        // The floor's corners are 75.2 from the eye.
        over("blendFunc blend; alphaGen portal 150.4", 0.0, [137, 124, 118]),
        blended("dotproduct2 ( 0 0 0.5 )", "vertex", [160; 3]),
        blended("dotproductScale ( 0 0 0.5 0.25 1.25 )", "oneMinusVertex", [223; 3]),
        blended("set 0.5; q3map_alphaMod scale 1.5", "vertex", [223; 3]),
        over("alphaFunc GE128", 0.0, [128; 3]),
        over("alphaFunc LT128", 0.0, RUST),
        over("alphaFunc GT0; alphaGen const 0", 0.0, [128; 3]),
        ("{ animMap 2 textures/t/rust textures/t/grey }".into(), 1.2, RUST),
        ("{ animMap 2 textures/t/rust textures/t/grey }".into(), 1.7, [128; 3]),
        ("clampTime 0.7 { animMap 2 textures/t/rust textures/t/grey }".into(), 1.2, [128; 3]),
        // Where the first stage is cut away, it wrote no depth for the second to equal.
        (
            "{ map textures/t/rust; alphaFunc GE128 } { map $whiteimage; depthFunc equal }".into(),
            0.0,
            BACKGROUND,
        ),
        ("cull back { map $whiteimage }".into(), 0.0, BACKGROUND),
    ]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn texture_coordinates_are_made_and_moved_in_order() {
    let ramp = |words, seconds, [s, t]: [f32; 2]| {
        let wanted = [s * 256.0, t * 256.0, 0.0].map(|it| it as u8);
        (format!("{{ map textures/t/ramp; {words} }}"), seconds, wanted)
    };
    check(&[
        ramp("", 0.0, [0.25, 0.375]),
        ramp("tcMod scroll 0.25 -0.125", 1001.0, [0.5, 0.25]),
        ramp("tcMod scroll 0.125 0; tcMod scale 0.5 1", 1.0, [0.1875, 0.375]),
        ramp("tcMod scale 0.5 1; tcMod scroll 0.125 0", 1.0, [0.25, 0.375]),
        ramp("tcMod transform 0 1 0.5 0 0.25 0.5", 0.0, [0.4375, 0.75]),
        ramp("tcMod rotate 90", 1.0, [0.375, 0.75]),
        ramp("tcMod stretch sin 1 1 0.25 0", 0.0, [0.375, 0.4375]),
        // At the corners s moves by 0.1 cos(0) and 0.1 cos(22.5°), and t likewise.
        ramp("tcMod turb 0 0.1 0 0.25", 1.0, [0.348, 0.472]),
        ramp("tcGen vector ( 0 -0.01 0 ) ( 0.01 0 0 )", 0.0, [0.24, 0.16]),
        // At each corner the reflected ray rises by 60 and goes 32 along y, in 75.2.
        ramp("tcGen environment", 0.0, [0.553, 0.101]),
        ("{ clampMap textures/t/ramp; tcMod scale 8 1 }".into(), 0.0, [254, 96, 0]),
    ]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn sort_comes_before_distance_and_selection_tints_a_shader() {
    let filter = "{ map textures/t/grey; blendFunc filter }";
    let add = "{ map textures/t/rust; blendFunc add }";
    let decal = "polygonOffset { map $whiteimage }";
    let mut studio = studio(&[BASE, add, filter, &format!("sort banner {filter}"), decal]);
    studio.open(world(&[floor(0, 0), floor(1, 4), floor(2, 8)]));
    studio.expect(SPOT, [128, 114, 89], "the nearer one is drawn last");
    studio.open(world(&[floor(0, 0), floor(1, 4), floor(3, 8)]));
    studio.expect(SPOT, [255, 164, 114], "a banner is drawn first");
    studio.open(world(&[floor(4, 0), floor(0, 0)]));
    studio.expect(SPOT, [255; 3], "a decal wins in its plane");

    studio.open(world(&[floor(0, 0)]));
    studio.params.options.is_playing = false;
    studio.params.options.grid_step = None;
    let editing = studio.params;
    let [red, green, _] = studio.colour_at(&editing, SPOT);
    assert!(red > green + 80, "the plain Textured view keeps the editor's image");
    studio.params.options.has_shaders = true;
    studio.expect(SPOT, [128; 3], "switched on");
    studio.selection = Selection::of_entity(&studio.document, studio.document.world());
    studio.sync();
    let selected = studio.params;
    assert_ne!(studio.colour_at(&selected, SPOT), [128; 3]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn deformations_move_the_surface_and_sprites_face_the_eye() {
    let ramp = |deform| format!("deformVertexes {deform} {{ map textures/t/ramp }}");
    let mut studio = studio(
        &[
            "move 8 0 0 sin 0 1 0 1",
            "wave 100 sin 5 5 0.25 0",
            "bulge 0 10 1.5708",
            // The grid's lines at x + y = 0 and -64 rise, and those between them sink.
            "wave 64 square 0 10 0.25 1; tessSize 32",
            "autosprite",
            "autosprite2",
        ]
        .map(ramp),
    );
    for (index, seconds, place) in [
        (0, 0.25, [24.0, -24.0, 0.0]),
        (1, 0.0, [16.0, -24.0, 10.0]),
        (2, 1.0, [16.0, -24.0, 10.0]),
    ] {
        studio.open(world(&[floor(index, 0)]));
        studio.params.options.seconds = seconds;
        studio.expect(place, [64, 96, 0], &format!("deformation {index}"));
    }
    studio.open(world(&[floor(3, 0)]));
    studio.expect([32.0, -16.0, 0.0], [128, 64, 0], "halfway down from a crest");
    studio.expect([32.0, -8.0, -5.0], [128, 32, 0], "near a trough");

    studio.params.view.camera = Camera::perspective([32.0, -132.0, 0.0].into(), 90.0, 0.0);
    studio.open(world(&[floor(4, 0)]));
    studio.expect([16.0, -32.0, 8.0], [64, 96, 0], "a flat square stands up");
    studio.open(world(&[slab([0, -48, -1], [64, -16, 0], 5)]));
    studio.expect([16.0, -32.0, 8.0], [64, 96, 0], "a beam turns about its length");
    studio.expect([16.0, -32.0, 20.0], BACKGROUND, "and keeps its width");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn clouds_lie_on_the_games_dome_and_not_under_the_eye() {
    let mut studio = studio(&["skyparms - 512 -; cull none { map textures/t/ramp }"]);
    studio.open(world(&[slab([-4000, -4000, -1], [4000, 4000, 0], 0)]));
    studio.expect(SPOT, [0; 3], "the bottom of the box");
    // Along (0, 0.8, -0.6) the ray goes 5,697 to the dome, and meets it at y = 4,558 of 4,608:
    // s = acos(0) and t = acos(0.989).
    studio.params.view.camera = Camera::perspective([32.0, -32.0, 60.0].into(), 90.0, 30.0);
    studio.expect([32.0, 48.0, 0.0], [146, 38, 0], "a side of the box");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn fog_thickens_with_the_way_through_it() {
    let fog = "surfaceparm fog; surfaceparm trans; fogparms ( 0 0 1 ) 160";
    let add = "{ map textures/t/rust; blendFunc add }";
    let mut studio = studio(&[BASE, fog, add]);
    let with_fog = |top, others: &[String]| {
        world(&[others, &[slab([-99, -99, -99], [99, 99, top], 1)]].concat())
    };
    // The density is the root of the depth in fog over 160.
    studio.open(with_fog(40, &[floor(0, 0)]));
    studio.expect(SPOT, [64, 64, 191], "from above, through 40");
    studio.open(with_fog(90, &[floor(0, 0)]));
    studio.expect(SPOT, [50, 50, 206], "from inside, through 60");
    studio.open(with_fog(-10, &[floor(0, 0)]));
    studio.expect(SPOT, [128; 3], "above it");
    studio.open(with_fog(40, &[floor(0, 0), floor(2, 30)]));
    studio.expect(SPOT, [214, 139, 229], "a glow fades by a quarter, through 10");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_glow_is_added_to_the_lightmapped_texture_of_a_patch() {
    let lit = "{ map $lightmap } { map textures/t/grey; blendFunc filter }";
    let mut studio = studio(&[format!("{lit} {{ map textures/t/rust; blendFunc add }}")]);
    let column =
        |x| format!("( {} )\n", [-64, -32, 0].map(|y| format!("( {x} {y} 0 0 0 )")).join(" "));
    let points = [0, 32, 64].map(column).concat();
    let patch = format!("{{\npatchDef2\n{{\nt/0\n( 3 3 0 0 0 )\n(\n{points})\n}}\n}}\n");
    let far_light = r#"{ "classname" "light" "origin" "4000 0 9" "light" "1" }"#;
    studio.open(world(&["\"_ambient\" \"16\"\n".into(), patch]) + far_light);
    studio.params.options.faces = FaceMode::Lit;
    studio
        .scene
        .finish_light(&LightRequest { options: Default::default(), focus: Default::default() });
    studio.expect(SPOT, [232, 132, 82], "128 at a quarter, and the glow");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_face_that_the_compiler_drops_does_not_show_at_a_seam() {
    let mut studio = studio(&["{ map $lightmap } { map textures/t/rust; blendFunc filter }"]);
    let solid = |low, high| slab(low, high, 0).replace("common/nodraw", "t/0");
    let halves = [solid([-99, -99, -32], [99, 64, 0]), solid([-99, 64, -32], [99, 400, 0])];
    let far_light = r#"{ "classname" "light" "origin" "4000 0 9" "light" "1" }"#;
    studio.open(world(&[halves.concat(), solid([-8, 64, -16], [8, 72, 0])]) + far_light);
    studio.params.options.faces = FaceMode::Lit;
    studio.params.view.camera = Camera::perspective([0.0, -90.0, 20.0].into(), 90.0, 0.0);
    let request = LightRequest { options: Default::default(), focus: Default::default() };
    studio.scene.finish_light(&request);
    // A row of pixels is about four units deep there.
    for y in (56..=72).step_by(2) {
        studio.expect([0.0, y.into(), 0.0], [0; 3], "the floor has no light");
    }
}
