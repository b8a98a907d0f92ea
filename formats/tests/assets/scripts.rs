//! Quake III shaders and Doom 3 materials, sound and damaged.

use jamb_formats::material::expression::Inputs;
use jamb_formats::material::{self, AlphaTest, Blend, MaterialFile, Sides, SurfaceFlags};
use jamb_formats::shader;
use jamb_formats::text::decode;

use crate::for_mutations_of;

const SHADERS: &str = r#"
"textures/a/quoted name"// touching
{
    QER_EditorImage textures/a/editor.tga// touching
    unknownDirective cull_me 1 2 3
    SurfaceParm WATER/* touching */
    cull disable
    /* surfaceparm nodraw
       } */
    { map $lightmap }
    {
        animMap 5 textures/a/one.tga textures/a/two.tga
        blendFunc GL_ONE GL_ONE
        alphaFunc LT128
    }
}
textures/a/{fence { surfaceparm nodraw surfaceparm origin }
textures/a/sky{
    skyparms env/dusk - -
    fogparms ( 1 .5 0 ) 256
}
"#;

const MATERIALS: &str = r#"
table flicker { snap { 0, 1 } }
material textures/a/grate {
    twoSided bumpmap
        addnormals( textures/a/local, heightmap( textures/a/height, 4 ) )
    { blend specularmap map textures/a/shine }
    { blend diffusemap map makeAlpha(textures/a/grate.tga) alphaTest 0.25 }
}
textures/a/wall { diffusemap
    textures/a/wall_d
    { blend gl_one, gl_one map textures/a/glow } }
textures/a/caulk { forceOpaque }
textures/a/clip { nonsolid playerclip }
textures/a/glass { { blend blend map _white } }
"#;

fn names(file: &MaterialFile) -> Vec<&str> {
    file.declarations.iter().map(|declaration| declaration.name.as_str()).collect()
}

#[test]
fn quotes_comments_and_case_read_as_in_the_engine() {
    let file = shader::parse(SHADERS);
    assert_eq!(file.warnings, []);
    assert_eq!(names(&file), ["textures/a/quoted name", "textures/a/{fence", "textures/a/sky"]);
    let [water, fence, sky] = &file.declarations[..] else { unreachable!() };
    assert_eq!(water.editor_image.as_deref(), Some("textures/a/editor.tga"));
    assert_eq!((water.flags, water.sides), (SurfaceFlags::WATER | SurfaceFlags::OPEN, Sides::Both));
    let [lightmap, glow] = &water.stages[..] else { panic!("{:?}", water.stages) };
    assert_eq!((&lightmap.image, glow.image.as_deref()), (&None, Some("textures/a/one.tga")));
    assert_eq!((glow.blend, glow.alpha_test), (Blend::Additive, Some(AlphaTest::Below(0.5))));
    assert!(fence.flags.contains(SurfaceFlags::ORIGIN | SurfaceFlags::NO_DRAW));
    assert_eq!((sky.line, sky.sky_box.as_deref()), (18, Some("env/dusk")));
    assert_eq!(sky.fog_colour, Some([1.0, 0.5, 0.0]));
}

#[test]
fn line_ends_make_no_difference() {
    for line_end in ["\r\n", "\r"] {
        assert_eq!(shader::parse(&SHADERS.replace('\n', line_end)), shader::parse(SHADERS));
    }
}

#[test]
fn a_lost_or_extra_brace_costs_only_its_own_shader() {
    for broken in ["{\ncull none\n", "{\n{\nmap x\n", "{\n{\nmap a/x\n}\n", "{\n}\n}\n"] {
        let file = shader::parse(&format!("a/broken\n{broken}a/sound\n{{\nsurfaceparm sky\n}}\n"));
        assert_eq!(names(&file), ["a/broken", "a/sound"], "{broken}");
        assert_eq!(file.declarations[1].flags, SurfaceFlags::SKY);
        assert_eq!(file.warnings.len(), 1, "{broken}");
    }
}

#[test]
fn a_shader_list_may_have_comments() {
    assert_eq!(shader::parse_list("common\r\n// off\rsky// on\n\n"), ["common", "sky"]);
}

#[test]
fn doom3_materials_give_their_picture_and_meaning() {
    let file = material::parse(MATERIALS);
    assert_eq!(file.warnings, []);
    let [grate, wall, caulk, clip, glass] = &file.declarations[..] else {
        panic!("{:?}", names(&file))
    };
    let [stage] = &grate.stages[..] else { panic!("{:?}", grate.stages) };
    assert_eq!(stage.image.as_deref(), Some("textures/a/grate.tga"));
    assert_eq!((stage.alpha_test, grate.sides), (Some(AlphaTest::AtLeast(0.25)), Sides::Both));
    assert_eq!(wall.stages[0].image.as_deref(), Some("textures/a/wall_d"));
    assert_eq!((wall.stages[1].blend, glass.stages[0].blend), (Blend::Additive, Blend::Alpha));
    assert_eq!(
        [grate, wall, caulk, clip, glass].map(|it| it.flags.seals()),
        [false, true, true, false, false]
    );
    assert!(caulk.flags.contains(SurfaceFlags::NO_DRAW) && clip.flags.blocks_player());
}

#[test]
fn sealing_follows_the_compiler_and_not_solidity() {
    let seals = |words: &str| {
        words.split(' ').map(SurfaceFlags::from_surface_parameter).collect::<SurfaceFlags>().seals()
    };
    for words in ["nodraw", "sky", "nonsolid", "fog", "detail structural"] {
        assert!(seals(words), "{words}");
    }
    for words in ["detail", "trans structural", "alphashadow", "water", "playerclip", "nodrop"] {
        assert!(!seals(words), "{words}");
    }
}

#[test]
fn a_damaged_script_reports_only_lines_that_exist() {
    for (sound, parse) in [(SHADERS, shader::parse as fn(&str) -> _), (MATERIALS, material::parse)]
    {
        for_mutations_of(sound.as_bytes(), |bytes| {
            let text = decode(&bytes);
            let file = parse(&text);
            let lines = file.warnings.iter().map(|warning| warning.line);
            let last = lines.chain(file.declarations.iter().map(|declared| declared.line)).max();
            assert!(last <= Some(text.split(['\n', '\r']).count()));
        });
    }
}

#[test]
fn a_shader_is_sorted_by_its_first_stage_unless_it_says_otherwise() {
    for (body, sort) in [
        ("{ map a } { map b \n blendFunc add }", Some(3.0)),
        ("{ map a \n blendFunc GL_ONE GL_ZERO }", Some(3.0)),
        ("{ map a \n blendFunc GL_DST_ALPHA GL_ZERO }", Some(9.0)),
        ("{ map a \n depthWrite \n blendFunc blend }", Some(5.0)),
        ("polygonOffset { map a \n blendFunc add }", Some(4.0)),
        ("sort 12.5x \n polygonOffset { map a }", Some(12.5)),
        ("sort nearest \n skyParms - - -", Some(2.0)),
        ("fogParms ( 1 1 1 ) 0", Some(7.0)),
        ("surfaceparm nodraw", None),
        ("{ videoMap a.roq }", None),
        ("{ diffuseMap a }", None),
    ] {
        let file = shader::parse(&format!("a/b {{\n{body}\n}}"));
        assert_eq!(file.declarations[0].program.as_ref().map(|it| it.sort), sort, "{body}");
    }
}

#[test]
fn a_lights_expressions_are_worked_out_as_the_game_does() {
    let tables = "table wraps { { 2, 4 } } table stops { clamp { 2, 4, 8 } }";
    let deep = "(".repeat(5000);
    for (expression, wanted) in [
        ("2+3*4", 14.0),
        ("8 / 4 / 2", 4.0),
        ("7.9 % 4 - -1", 4.0),
        ("time>=1.5&&parm2!=0", 1.0),
        ("WRAPS[ time*.5 ]", 3.0),
        ("wraps[-0.25]", 3.0),
        ("stops[0.75] + stops[9]", 14.0),
        ("1 / 0", 0.0),
        ("parm99", 1.0),
        (&deep, 1.0),
    ] {
        let file = material::parse(&format!("{tables} a/b {{ {{ rgb {expression} }} }}"));
        let tables = &file.tables.into_iter().collect();
        let inputs = Inputs { seconds: 1.5, parameters: &[0.5; 12], tables };
        let stage = &file.declarations[0].light.as_ref().unwrap().stages[0];
        assert_eq!(stage.colour(inputs).x, wanted, "{expression}");
    }
}
