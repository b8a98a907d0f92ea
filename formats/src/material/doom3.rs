//! Doom 3 material declarations (`materials/*.mtr`), in which line breaks mean nothing.

use super::blocks::{self, Block, Token, keywords};
use super::expression::Table;
use super::light::LightMaterial;
use super::{
    AlphaTest, Blend, Declaration, MaterialFile, Shading, Sides, Stage, SurfaceFlags, fraction,
};

const OTHER_DECLARATIONS: [&str; 6] = ["skin", "particle", "sound", "fx", "model", "entitydef"];

/// Reads a `.mtr` file, skipping other kinds of declaration.
pub fn parse(text: &str) -> MaterialFile {
    let mut declarations = Vec::new();
    let mut tables = Vec::new();
    let warnings = blocks::for_each(text, |block| {
        let keyword = block.keyword.map(|word| word.text.to_ascii_lowercase());
        if keyword.as_deref() == Some("table") {
            tables.push((block.name.text.to_ascii_lowercase(), Table::read(&block.body)));
        } else if !keyword.is_some_and(|keyword| OTHER_DECLARATIONS.contains(&keyword.as_str())) {
            declarations.push(read_material(&block));
        }
    });
    MaterialFile { declarations, tables, warnings }
}

/// Names like `_white` are the engine's own images.
fn first_path(program: &[Token<'_>]) -> Option<String> {
    blocks::first_image(program).filter(|path| !path.starts_with('_'))
}

fn read_material(block: &Block<'_>) -> Declaration {
    let (name, line) = (block.name.text.to_owned(), block.name.line);
    let mut material = Declaration { name, line, ..Declaration::default() };
    let mut has_stages = false;
    let mut is_lit = false;
    let mut has_gui = false;
    let mut is_forced_opaque = false;
    let mut forces_shadows = false;
    let mut bars_shadows = false;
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
            bars_shadows |= matches!(
                keyword.as_str(),
                "noshadows" | "twosided" | "backsided" | "translucent" | "decal_macro"
            );
            match keyword.as_str() {
                "forceshadows" => forces_shadows = true,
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
    material.casts_shadows = (forces_shadows || bars_shadows).then_some(forces_shadows);
    if !is_lit {
        material.lighting.shading = Shading::FullBright;
        material.light = has_stages.then(|| LightMaterial::read(&block.body).into());
    }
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
