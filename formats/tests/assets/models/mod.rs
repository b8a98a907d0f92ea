//! Models and sprites, sound and damaged.

mod samples;

use glam::Vec3;
use jamb_formats::image::{Image, Palette};
use jamb_formats::material::{Blend, Sides};
use jamb_formats::model::declarations::{self, ModelDeclaration};
use jamb_formats::model::{
    self, Format, MAX_FILE_BYTES, Model, ModelError, SpriteFacing, Texture, Variant,
};

use self::samples::{ASE, MD5, OBJ, SKIN_PATH, TRIANGLE, UV, every_format, neighbour, sprite};
use crate::for_mutations_of;

const SECOND_SKIN: Variant = Variant { skin: 1, frame: 0, body: 0 };
const SECOND_FRAME: Variant = Variant { skin: 0, frame: 1, body: 0 };

fn parse(bytes: impl Into<Vec<u8>>, name: &str) -> Result<Model, ModelError> {
    model::parse(bytes.into(), name, Variant::default(), &neighbour)
}

fn sample_bytes(name: &str) -> Vec<u8> {
    every_format().into_iter().find(|sample| sample.0 == name).unwrap().1
}

fn sample(name: &str, variant: Variant) -> Model {
    model::parse(sample_bytes(name), name, variant, &neighbour).unwrap()
}

fn texture(model: &Model) -> &Texture {
    model.surfaces[0].texture.as_ref().unwrap()
}

/// In a game whose colour `n` is `[n, 99, 0]`.
fn first_pixel(model: &Model) -> [u8; 4] {
    texture(model).decode(Palette::from_file(&samples::palette(99)).as_ref()).unwrap().pixel(0, 0)
}

#[track_caller]
fn assert_near(found: [f32; 3], wanted: [f32; 3], name: &str) {
    assert!(Vec3::from(found).abs_diff_eq(wanted.into(), 1e-5), "{name}: {found:?} for {wanted:?}");
}

#[test]
fn one_triangle_is_the_same_in_every_format() {
    for (name, bytes) in every_format() {
        let model = parse(bytes, name).unwrap();
        let [surface] = &model.surfaces[..] else { panic!("{model:?}") };
        let [triangle] = surface.triangles[..] else { panic!("{model:?}") };
        assert!(surface.texture.is_some() || surface.material == SKIN_PATH, "{model:?}");
        for (index, position) in triangle.into_iter().zip(TRIANGLE) {
            let vertex = surface.vertices[index as usize];
            assert_near(vertex.position, position, name);
            assert_near(vertex.normal, [0.0, 0.0, 1.0], name);
            assert_eq!(vertex.uv, UV, "{name}");
        }
        assert_near(model.bounds()[1], [1.0, 2.0, 3.0], name);
    }
}

#[test]
fn a_frame_is_chosen_and_one_that_is_not_there_is_the_first() {
    for name in ["peg.MD3", "peg.mdc", "quake.mdl", "tris.md2", "peg.mdl"] {
        let model = sample(name, SECOND_FRAME);
        assert_eq!(model.counts.frames, 2, "{name}");
        assert_near(model.bounds()[0], [0.0, 0.0, 5.0], name);
        let beyond = sample(name, Variant { skin: 2, frame: 2, body: 2 });
        assert_eq!(beyond, sample(name, Variant::default()), "{name}");
    }
}

#[test]
fn a_skin_is_chosen_and_coloured_by_the_right_palette() {
    let first = Variant::default();
    assert_eq!(first_pixel(&sample("quake.mdl", first)), [10, 99, 0, 255]);
    assert_eq!(first_pixel(&sample("b_peg.bsp", first)), [10, 99, 0, 255]);
    assert_eq!(first_pixel(&sample("peg.mdl", first)), [10, 7, 0, 255]);
    assert_eq!(texture(&sample("peg.mdl", first)).cutout, None);
    for name in ["quake.mdl", "peg.mdl"] {
        let model = sample(name, SECOND_SKIN);
        assert_eq!((first_pixel(&model)[3], texture(&model).cutout), (0, Some(0.5)), "{name}");
        assert_eq!((texture(&model).number, model.counts.skins), (1, 2), "{name}");
    }
    assert_eq!(sample("tris.md2", SECOND_SKIN).surfaces[0].material, "models/peg/pain.pcx");
    assert_eq!(sample("peg.lwo", first).surfaces[0].fallback_image.as_deref(), Some("a.png"));
}

#[test]
fn a_studio_body_is_chosen_and_its_strip_faces_one_way() {
    let model = sample("peg.mdl", Variant { body: 1, ..Variant::default() });
    let surface = &model.surfaces[0];
    assert_eq!((model.counts.bodies, surface.triangles.len()), (2, 2));
    for triangle in &surface.triangles {
        let [a, b, c] = triangle.map(|index| Vec3::from(surface.vertices[index as usize].position));
        assert!((b - a).cross(c - a).z > 0.0);
    }
}

#[test]
fn a_studio_model_without_its_other_files_still_has_a_shape() {
    let alone = model::parse(sample_bytes("peg.mdl"), "peg.mdl", SECOND_FRAME, &|_| None).unwrap();
    assert_near(alone.bounds()[1], [1.0, 2.0, 3.0], "sequence 0");
    assert_eq!(alone.surfaces[0].texture, None);
    for name in ["pegt.mdl", "peg01.mdl"] {
        assert_eq!(parse(neighbour(name).unwrap(), name), Err(ModelError::Companion));
    }
}

#[test]
fn a_sprite_has_its_picture_s_size_and_its_way_of_blending() {
    let read = |style| model::parse(sprite(style), "a.spr", SECOND_FRAME, &neighbour).unwrap();
    let quake = read(None);
    assert_eq!(quake.format, Format::Sprite(SpriteFacing::Upright));
    assert_eq!(quake.bounds(), [[0.0, -3.0, 3.0], [0.0, 1.0, 5.0]]);
    let top_left = quake.surfaces[0].vertices.iter().find(|vertex| vertex.uv == [0.125, 0.25]);
    assert_eq!(top_left.unwrap().position, [0.0, 1.0, 5.0]);
    for (style, blend, cutout, pixel) in [
        (None, Blend::Opaque, Some(0.5), [128, 99, 0, 255]),
        (Some(0), Blend::Opaque, None, [128, 7, 0, 255]),
        (Some(1), Blend::Additive, None, [128, 7, 0, 255]),
        (Some(2), Blend::Alpha, None, [255, 7, 0, 128]),
        (Some(3), Blend::Opaque, Some(0.5), [128, 7, 0, 255]),
    ] {
        let model = read(style);
        let found = (texture(&model).blend, texture(&model).cutout, first_pixel(&model));
        assert_eq!(found, (blend, cutout, pixel), "{style:?}");
    }
    let icon = Image::from_fn(8, 4, |_, _| [1, 2, 3, 255]).to_png().unwrap();
    assert_eq!(parse(icon, "icon.png").unwrap().bounds(), [[0.0, -4.0, -2.0], [0.0, 4.0, 2.0]]);
}

#[test]
fn a_gltf_material_brings_its_image_factor_and_modes() {
    let text = samples::gltf(
        r#""alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"pbrMetallicRoughness":
        {"baseColorTexture":{"index":0},"baseColorFactor":[1,0,1,1]}"#,
    );
    let png = Image::from_fn(2, 2, |_, _| [200, 100, 50, 128]).to_png().unwrap();
    let beside =
        |name: &str| if name == "my skin.png" { Some(png.clone()) } else { neighbour(name) };
    let model = model::parse(text.clone().into(), "a.gltf", Variant::default(), &beside).unwrap();
    assert_eq!(first_pixel(&model), [200, 0, 50, 128]);
    assert_eq!((texture(&model).cutout, texture(&model).sides), (Some(0.25), Sides::Both));

    let inline = String::from_iter(png.iter().map(|byte| format!("%{byte:02X}")));
    let inline = text.replace("my%20skin.png", &format!("data:image/png,{inline}"));
    assert_eq!(first_pixel(&parse(inline, "a.gltf").unwrap()), [200, 0, 50, 128]);
    assert_eq!(parse(text, "a.gltf").unwrap().surfaces[0].material, "my skin.png");
}

#[test]
fn a_mirrored_gltf_node_still_faces_outward() {
    let text = samples::gltf("").replace(r#""mesh":0"#, r#""mesh":0,"scale":[-1,1,1]"#);
    let model = parse(text, "a.gltf").unwrap();
    assert_near(model.bounds()[0], [0.0, -2.0, 3.0], "bounds");
    assert_near(model.surfaces[0].vertices[0].normal, [0.0, 0.0, 1.0], "normal");
}

#[test]
fn a_gltf_that_cannot_be_read_says_why() {
    for (old, new, cause) in [
        (
            r#""scenes""#,
            r#""extensionsRequired":["KHR_draco"],"scenes""#,
            "extension \"KHR_draco\"",
        ),
        ("peg.bin", "gone.bin", "needs the file \"gone.bin\""),
        (r#""children":[1]"#, r#""children":[0]"#, "its own ancestor"),
        (r#""POSITION":0"#, r#""POSITION":9"#, "accessor that does not exist"),
        (r#""count":3"#, r#""count":0"#, "does not fit"),
        (r#""count":3"#, r#""count":18446744073709551615"#, "does not fit"),
        (r#""buffer":0"#, r#""buffer":0,"byteStride":4"#, "does not fit"),
        (r#""buffer":0"#, r#""buffer":0,"byteOffset":18446744073709551615"#, "cut short"),
        ("5125", "5126", "wrong type"),
    ] {
        let message = parse(samples::gltf("").replace(old, new), "a.gltf").unwrap_err().to_string();
        assert!(message.contains(cause), "{new}: {message}");
    }
}

#[test]
fn an_obj_as_exporters_write_it_is_read() {
    let text = "usemtl textures/my wall\rg a b\rv 0 3 0 1 0 0 1 # red\rv 1 3 0\rv 0 3 -2\rvt 0.5\r\
                s off\rl 1 2\rg c\rf 1/1 2/-9 3//7 # lid\r";
    let model = parse(text, "a.obj").unwrap();
    assert_eq!(model.surfaces[0].material, "textures/my wall");
    assert_eq!(model.bounds(), [[0.0, 0.0, 3.0], [1.0, 2.0, 3.0]]);
}

#[test]
fn a_fault_in_a_text_model_names_its_line() {
    let no_vertex = "the face uses a vertex that does not exist";
    let no_number = "a number is missing or is not one";
    for (text, name, line, cause) in [
        (OBJ.replace("2/1", "9/1") + "f 1 2 3\n", "a.obj", 7, no_vertex),
        (OBJ.replace("2/1", "-9/1"), "a.obj", 7, no_vertex),
        (OBJ.replace("v 1 3", "v 1 x"), "a.obj", 3, no_number),
        (ASE.replace("0 2 3", "0 nan 3"), "a.ase", 21, no_number),
        (MD5.replace("tri 0 0", "tri 0 x"), "a.md5mesh", 16, no_number),
    ] {
        assert_eq!(parse(text, name), Err(ModelError::Syntax { line, cause }), "{name}");
    }
}

fn with_sprites() -> Vec<(&'static str, Vec<u8>)> {
    [every_format(), vec![("quake.spr", sprite(None)), ("goldsrc.spr", sprite(Some(2)))]].concat()
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    // OBJ marks no end.
    for (name, bytes) in with_sprites().into_iter().filter(|sample| sample.0 != "peg.obj") {
        for length in 0..bytes.trim_ascii_end().len() {
            assert!(parse(&bytes[..length], name).is_err(), "{name} at {length} bytes");
        }
    }
}

#[test]
fn an_oversized_or_foreign_file_is_refused() {
    assert_eq!(parse(vec![0; MAX_FILE_BYTES as usize + 1], "a.obj"), Err(ModelError::FileTooLarge));
    let message = |bytes: &[u8], name| parse(bytes, name).unwrap_err().to_string();
    assert_eq!(
        message(b"IDST\x30\0\0\0", "a.mdl"),
        "version 48 of the studio MDL format is not read"
    );
    assert_eq!(message(b"<html>", "a.md2"), "it does not start as a `.md2` file does");
    assert_eq!(message(b"Kaydara", "a.fbx"), "`.fbx` is not a model format that Jamb reads");
}

#[test]
fn a_damaged_model_is_safe_to_draw_or_an_error() {
    for (name, sound) in with_sprites() {
        for_mutations_of(&sound, |bytes| {
            let variant = Variant { skin: bytes.len() % 2, frame: 1, body: 1 };
            assert_safe(model::parse(bytes, name, variant, &neighbour));
        });
    }
    for (name, beside) in
        [("peg.mdl", "pegt.mdl"), ("peg.mdl", "peg01.mdl"), ("peg.obj", "peg.mtl")]
    {
        for_mutations_of(&neighbour(beside).unwrap(), |bytes| {
            let damaged =
                |name: &str| if name == beside { Some(bytes.clone()) } else { neighbour(name) };
            assert_safe(model::parse(sample_bytes(name), name, SECOND_FRAME, &damaged));
        });
    }
}

fn assert_safe(model: Result<Model, ModelError>) {
    for surface in model.map(|model| model.surfaces).unwrap_or_default() {
        for &index in surface.triangles.iter().flatten() {
            let vertex = surface.vertices[index as usize];
            let mut parts = vertex.position.iter().chain(&vertex.normal).chain(&vertex.uv);
            assert!(parts.all(|part| part.is_finite()));
        }
        if let Some(Ok(image)) = surface.texture.map(|texture| texture.decode(None)) {
            assert_eq!(image.pixels().len(), (image.width * image.height) as usize);
        }
    }
}

#[test]
fn a_pcx_skin_unpacks_runs_across_padded_rows() {
    let mut header = vec![0; 128];
    header[..12].copy_from_slice(&[10, 5, 1, 8, 0, 0, 0, 0, 2, 0, 1, 0]);
    header[65..67].copy_from_slice(&[1, 4]);
    let pcx = [header, vec![1, 0xC4, 200, 2, 3, 0], samples::palette(7)].concat();
    let image = Texture::from_pcx(&pcx).unwrap().decode(None).unwrap();
    assert_eq!(Vec::from_iter(image.pixels().iter().map(|it| it[0])), [1, 200, 200, 200, 2, 3]);
    for_mutations_of(&pcx, |bytes| {
        if let Ok(texture) = Texture::from_pcx(&bytes) {
            let image = texture.decode(None).unwrap();
            assert_eq!(image.pixels().len(), (image.width * image.height) as usize);
        }
    });
}

#[test]
fn doom_3_declarations_skip_what_is_not_the_mesh() {
    let text = "entityDef imp { \"model\" \"imp\" }\nmodel imp {\n inherit base\n mesh a/imp.md5mesh\n\
                channel torso ( *skin -mesh mesh )\n anim skin a/b.md5anim { frame 1 skin no }\n\
                offset ( 0 -1 2 )\n}";
    let wanted = ModelDeclaration {
        parent: Some("base".into()),
        mesh: Some("a/imp.md5mesh".into()),
        skin: None,
        offset: Some([0.0, -1.0, 2.0]),
    };
    assert_eq!(declarations::models(text), [("imp".to_owned(), wanted)]);
    let skins = declarations::skins("Skin red {\n model a.lwo\n a/x b/y\n * c\n}\nbare { d e }");
    let swap = |from: &str, to: &str| (from.to_owned(), to.to_owned());
    assert_eq!(skins[0], ("red".to_owned(), vec![swap("a/x", "b/y"), swap("*", "c")]));
    assert_eq!(skins[1], ("bare".to_owned(), vec![swap("d", "e")]));
}
