//! Doom 3 material declarations (`materials/*.mtr`), in which line breaks mean nothing.

use super::blocks::{self, Block, Token};
use super::{AlphaTest, Blend, Declaration, MaterialFile, Sides, Stage, SurfaceFlags, fraction};

const OTHER_DECLARATIONS: [&str; 7] =
    ["table", "skin", "particle", "sound", "fx", "model", "entitydef"];

/// Reads a `.mtr` file, skipping tables and other kinds of declaration.
pub fn parse(text: &str) -> MaterialFile {
    let mut declarations = Vec::new();
    let warnings = blocks::for_each(text, |block| {
        let keyword = block.keyword.map(|word| word.text.to_ascii_lowercase());
        if !keyword.is_some_and(|keyword| OTHER_DECLARATIONS.contains(&keyword.as_str())) {
            declarations.push(read_material(&block));
        }
    });
    MaterialFile { declarations, warnings }
}

/// Each word in lower case, with the words after it.
fn keywords<'a>(words: &'a [Token<'a>]) -> impl Iterator<Item = (String, &'a [Token<'a>])> {
    words.iter().enumerate().map(|(at, word)| (word.text.to_ascii_lowercase(), &words[at + 1..]))
}

/// The first path in an image program such as `addnormals(a, heightmap(b, 4))`.
/// Names like `_white` are the engine's own images.
fn first_path(mut program: &[Token<'_>]) -> Option<String> {
    const MAX_NESTING: usize = 16;
    for _ in 0..MAX_NESTING {
        match program {
            [_, bracket, inner @ ..] if bracket.text == "(" => program = inner,
            _ => break,
        }
    }
    program.first().filter(|path| !path.text.starts_with('_')).map(|path| path.text.to_owned())
}

fn read_material(block: &Block<'_>) -> Declaration {
    let (name, line) = (block.name.text.to_owned(), block.name.line);
    let mut material = Declaration { name, line, ..Declaration::default() };
    let mut has_stages = false;
    let mut is_lit = false;
    let mut has_gui = false;
    let mut is_forced_opaque = false;
    for (is_stage, words) in blocks::sections(&block.body) {
        if is_stage {
            has_stages = true;
            match read_stage(words) {
                Some(stage) => {
                    is_lit |= stage.is_diffuse;
                    material.stages.push(stage);
                }
                None => is_lit = true,
            }
            continue;
        }
        for (keyword, rest) in keywords(words) {
            match keyword.as_str() {
                "qer_editorimage" => material.editor_image = first_path(rest),
                "qer_trans" => {
                    material.editor_opacity = rest.first().and_then(|w| fraction(w.text))
                }
                "diffusemap" => {
                    let image = first_path(rest);
                    material.stages.push(Stage { image, is_diffuse: true, ..Stage::default() });
                    is_lit = true;
                }
                "bumpmap" | "specularmap" => is_lit = true,
                "guisurf" => has_gui = true,
                "twosided" => material.sides = Sides::Both,
                "backsided" => material.sides = Sides::Back,
                "forceopaque" | "mirror" => is_forced_opaque = true,
                "foglight" => material.flags |= SurfaceFlags::FOG,
                "portalsky" => material.flags |= SurfaceFlags::SKY,
                word => material.flags |= flags_of(word),
            }
        }
    }
    has_stages |= is_lit;
    if !has_stages && !has_gui {
        material.flags |= SurfaceFlags::NO_DRAW;
    }
    if is_forced_opaque {
        material.flags.remove(SurfaceFlags::TRANSLUCENT);
    } else if !has_stages || shows_what_is_behind(&material.stages, is_lit) {
        material.flags |= SurfaceFlags::TRANSLUCENT;
    }
    material
}

fn shows_what_is_behind(stages: &[Stage], is_lit: bool) -> bool {
    stages.iter().any(|stage| stage.alpha_test.is_some())
        || (!is_lit && stages.first().is_some_and(|stage| stage.blend != Blend::Opaque))
}

/// Unlike Quake III's, the clip words leave a brush solid, and contents never decide what is opaque.
fn flags_of(word: &str) -> SurfaceFlags {
    match word {
        "translucent" => SurfaceFlags::TRANSLUCENT,
        "decal_macro" => SurfaceFlags::NON_SOLID,
        "collision" => SurfaceFlags::COLLISION,
        "playerclip" => SurfaceFlags::PLAYER_CLIP,
        "monsterclip" => SurfaceFlags::MONSTER_CLIP,
        "water" => SurfaceFlags::WATER | SurfaceFlags::NON_SOLID,
        "nonsolid" | "areaportal" | "trigger" | "slick" => {
            SurfaceFlags::from_surface_parameter(word) - SurfaceFlags::TRANSLUCENT
        }
        _ => SurfaceFlags::empty(),
    }
}

/// `None` for a bump or specular stage, which shows no picture of its own.
fn read_stage(words: &[Token<'_>]) -> Option<Stage> {
    let mut stage = Stage::default();
    for (keyword, rest) in keywords(words) {
        let argument = |at: usize| rest.get(at).map_or("", |word| word.text).to_ascii_lowercase();
        match keyword.as_str() {
            "map" => stage.image = first_path(rest),
            "blend" => match argument(0).as_str() {
                "bumpmap" | "specularmap" => return None,
                "diffusemap" => stage.is_diffuse = true,
                // In `blend blend`, the second word is no keyword.
                source if stage.blend == Blend::Opaque => {
                    stage.blend = Blend::from_words(source, &argument(2));
                }
                _ => {}
            },
            // The threshold may be an expression.
            "alphatest" => {
                stage.alpha_test = Some(AlphaTest::AtLeast(fraction(&argument(0)).unwrap_or(0.5)));
            }
            "texgen" => stage.is_reflection = argument(0) == "reflect",
            _ => {}
        }
    }
    Some(stage)
}
