//! Quake III shader scripts (`scripts/*.shader`) and `shaderlist.txt`.

mod directive;
mod lighting;
mod program;
pub mod source;

use std::ops::Range;
use std::sync::Arc;

use self::directive::{Directive, directives};
use self::lighting::LightingReader;
use self::program::ProgramReader;
use crate::material::blocks::{self, Block, Token};
use crate::material::{
    AlphaTest, Blend, Declaration, MaterialFile, Sides, Stage, SurfaceFlags, fraction,
};
use crate::text::Diagnostic;

/// The threshold of `alphaFunc GT0`.
const ANY_ALPHA: f32 = 1.0 / 255.0;

pub fn parse(text: &str) -> MaterialFile {
    let (entries, warnings) = index(text);
    let declarations = entries.iter().map(|entry| entry.read(text)).collect();
    MaterialFile { declarations, tables: Vec::new(), warnings }
}

/// Where a shader is in its script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub line: usize,
    /// Whether it may name a `q3map_baseShader`.
    pub has_base: bool,
    body: Range<usize>,
}

/// Finds the shaders and what is wrong with the braces, and reads none of them yet.
pub fn index(text: &str) -> (Vec<Entry>, Vec<Diagnostic>) {
    let mut entries = Vec::new();
    let warnings = blocks::for_each(text, |Block { name, body, .. }| {
        let ends = body.first().zip(body.last());
        entries.push(Entry {
            name: name.text.to_owned(),
            line: name.line,
            has_base: body.iter().any(|word| word.text.eq_ignore_ascii_case("q3map_baseshader")),
            body: ends.map_or(0..0, |(first, last)| first.offset..last.end(text)),
        });
    });
    (entries, warnings)
}

impl Entry {
    /// `text` is the script that was indexed.
    pub fn read(&self, text: &str) -> Declaration {
        let body = blocks::tokens(&text[self.body.clone()]);
        read_shader(&self.name, self.line, &Vec::from_iter(body))
    }
}

/// The script names in a `shaderlist.txt`, which may be written with or without `.shader`.
pub fn parse_list(text: &str) -> Vec<&str> {
    let uncommented = text.split(['\n', '\r']).filter_map(|line| line.split("//").next());
    let words = uncommented.flat_map(str::split_whitespace).map(|word| word.trim_matches('"'));
    let names = words.map(|word| match word.rsplit_once('.') {
        Some((name, extension)) if extension.eq_ignore_ascii_case("shader") => name,
        _ => word,
    });
    names.collect()
}

fn read_shader(name: &str, line: usize, body: &[Token<'_>]) -> Declaration {
    let mut shader = Declaration { name: name.to_owned(), line, ..Declaration::default() };
    let mut lighting = LightingReader::default();
    let mut program = ProgramReader::default();
    for (is_stage, words) in blocks::sections(body) {
        if is_stage {
            shader.stages.extend(read_stage(words));
            program.read_stage(words);
            directives(words).for_each(|directive| lighting.read_in_stage(&directive));
            continue;
        }
        for directive in directives(words) {
            apply(&mut shader, &directive);
            lighting.read(&shader.name, &directive);
            program.read(&directive);
        }
    }
    shader.lighting = lighting.finish(&shader.name);
    shader.program = program.finish().map(Arc::new);
    shader
}

fn apply(shader: &mut Declaration, directive: &Directive<'_>) {
    match directive.lower(0).as_str() {
        "surfaceparm" => {
            let word = directive.lower(1);
            shader.flags |= SurfaceFlags::from_surface_parameter(&word);
            shader.surface_parameters.push(word);
        }
        "q3map_baseshader" => {
            // q3map2 copies the base over all that it has read of this shader so far.
            shader.base = directive.path(1);
            shader.flags = SurfaceFlags::empty();
            shader.surface_parameters.clear();
            shader.editor_image = None;
            shader.light_image = None;
        }
        "qer_editorimage" => shader.editor_image = directive.path(1),
        "qer_trans" => shader.editor_opacity = fraction(directive.word(1)),
        "qer_alphafunc" => {
            let test = match directive.lower(1).as_str() {
                "less" | "lequal" => AlphaTest::Below,
                _ => AlphaTest::AtLeast,
            };
            let threshold = fraction(directive.word(2));
            shader.editor_alpha_test = threshold.map(|value| test(value.max(ANY_ALPHA)));
        }
        "q3map_lightimage" => shader.light_image = directive.path(1),
        "cull" => {
            shader.sides = match directive.lower(1).as_str() {
                "none" | "twosided" | "disable" => Sides::Both,
                "back" | "backside" | "backsided" => Sides::Back,
                _ => Sides::Front,
            }
        }
        "skyparms" => {
            shader.flags |= SurfaceFlags::SKY;
            shader.sky_box = directive.path(1);
        }
        "fogparms" => {
            let channels: Vec<_> =
                directive.0.iter().filter_map(|word| fraction(word.text)).collect();
            shader.fog_colour = channels.first_chunk().copied();
        }
        keyword @ ("implicitmap" | "implicitmask" | "implicitblend" | "diffusemap") => {
            if matches!(keyword, "implicitmask" | "implicitblend") {
                shader.sides = Sides::Both;
            }
            shader.stages.push(Stage {
                image: directive.path(1).or_else(|| Some(shader.name.clone())),
                blend: if keyword == "implicitblend" { Blend::Alpha } else { Blend::Opaque },
                alpha_test: (keyword == "implicitmask").then_some(AlphaTest::AtLeast(0.5)),
                is_diffuse: true,
                ..Stage::default()
            });
        }
        _ => {}
    }
}

fn read_stage(words: &[Token<'_>]) -> Option<Stage> {
    let mut stage = Stage::default();
    for directive in directives(words) {
        match (directive.lower(0).as_str(), directive.lower(1).as_str()) {
            ("stage" | "blend", "normalmap" | "bumpmap" | "specularmap") => return None,
            ("stage" | "blend", "diffusemap") => stage.is_diffuse = true,
            ("map" | "clampmap", _) => stage.image = directive.path(1),
            ("animmap" | "clampanimmap", _) => stage.image = directive.path(2),
            ("diffusemap", _) => (stage.image, stage.is_diffuse) = (directive.path(1), true),
            ("blendfunc" | "blend", source) => {
                stage.blend = Blend::from_words(source, &directive.lower(2));
            }
            ("alphafunc", "gt0") => stage.alpha_test = Some(AlphaTest::AtLeast(ANY_ALPHA)),
            ("alphafunc", "lt128") => stage.alpha_test = Some(AlphaTest::Below(0.5)),
            ("alphafunc", "ge128") => stage.alpha_test = Some(AlphaTest::AtLeast(0.5)),
            ("alphatest", threshold) => {
                stage.alpha_test = fraction(threshold).map(AlphaTest::AtLeast)
            }
            ("alphagen", "const") => stage.opacity = fraction(directive.word(2)),
            ("tcgen" | "texgen", "environment") => stage.is_reflection = true,
            _ => {}
        }
    }
    Some(stage)
}
