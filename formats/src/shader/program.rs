//! Reads the directives that decide how the game draws a shader.

use glam::{Affine2, Vec2, Vec3};

use super::directive::{Directive, directives};
use crate::material::blocks::Token;
use crate::material::program::{
    AlphaFunc, AlphaGen, AlphaMod, ColourGen, CoordinateGen, Deform, Factor, Fog, Modifier, Pass,
    Program, Source, Wave, WaveShape,
};

const SKY_SORT: f32 = 2.0;
const DECAL_SORT: f32 = 4.0;
const SEE_THROUGH_SORT: f32 = 5.0;
const FOG_SORT: f32 = 7.0;
const BLENDED_SORT: f32 = 9.0;
const DEFAULT_CLOUD_HEIGHT: f32 = 512.0;
const DEFAULT_PORTAL_RANGE: f32 = 256.0;

#[derive(Default)]
pub(super) struct ProgramReader {
    program: Program,
    /// It has a stage that Quake III's renderer does not know, or a film.
    is_foreign: bool,
}

impl ProgramReader {
    pub fn read(&mut self, directive: &Directive<'_>) {
        let program = &mut self.program;
        match directive.lower(0).as_str() {
            "deformvertexes" if program.deforms.len() < Program::MAX_DEFORMS => {
                program.deforms.extend(deform(directive));
            }
            "polygonoffset" => program.has_polygon_offset = true,
            "portal" => program.sort = Program::PORTAL_SORT,
            "sort" => program.sort = sort(directive),
            "skyparms" => {
                let [height] = directive.numbers(2);
                program.cloud_height =
                    Some(if height == 0.0 { DEFAULT_CLOUD_HEIGHT } else { height });
            }
            "fogparms" => {
                let [red, green, blue, depth] = directive.numbers(1);
                let colour = Vec3::new(red, green, blue);
                program.fog = Some(Fog { colour, opaque_depth: depth.max(1.0) });
            }
            "clamptime" => {
                let [seconds] = directive.numbers(1);
                program.clamp_time = (seconds != 0.0).then_some(seconds);
            }
            "tesssize" | "q3map_tesssize" => {
                let [step] = directive.numbers(1);
                program.subdivision = (step >= 1.0).then_some(step);
            }
            "q3map_alphamod" if program.alpha_mods.len() < Program::MAX_ALPHA_MODS => {
                program.alpha_mods.extend(alpha_mod(directive));
            }
            "q3map_globaltexture" => program.has_global_texture = true,
            "implicitmap" | "implicitmask" | "implicitblend" | "diffusemap" => {
                self.is_foreign = true;
            }
            _ => {}
        }
    }

    pub fn read_stage(&mut self, words: &[Token<'_>]) {
        match pass(words) {
            Some(pass) if self.program.passes.len() < Program::MAX_PASSES => {
                self.program.passes.push(pass);
            }
            _ => self.is_foreign = true,
        }
    }

    /// `None` if there is nothing to draw, or no telling how it is drawn.
    pub fn finish(self) -> Option<Program> {
        let program = self.program;
        let first = program.passes.first();
        let is_empty = first.is_none() && program.cloud_height.is_none() && program.fog.is_none();
        if self.is_foreign || is_empty {
            return None;
        }
        let sort = match first {
            _ if program.cloud_height.is_some() => SKY_SORT,
            None => FOG_SORT,
            Some(_) if program.sort != 0.0 => program.sort,
            Some(_) if program.has_polygon_offset => DECAL_SORT,
            Some(pass) if pass.blend.is_none() => Program::OPAQUE_SORT,
            Some(pass) if pass.writes_depth => SEE_THROUGH_SORT,
            Some(_) => BLENDED_SORT,
        };
        Some(Program { sort, ..program })
    }
}

fn sort(directive: &Directive<'_>) -> f32 {
    match directive.lower(1).as_str() {
        "portal" => Program::PORTAL_SORT,
        "sky" => SKY_SORT,
        "opaque" => Program::OPAQUE_SORT,
        "decal" => DECAL_SORT,
        "seethrough" => SEE_THROUGH_SORT,
        "banner" => 6.0,
        "underwater" => 8.0,
        "additive" => 10.0,
        "nearest" => 16.0,
        _ => directive.numbers::<1>(1)[0],
    }
}

fn deform(directive: &Directive<'_>) -> Option<Deform> {
    let [first, second, third] = directive.numbers(2);
    Some(match directive.lower(1).as_str() {
        "autosprite" => Deform::Sprite,
        "autosprite2" => Deform::Beam,
        "wave" => {
            let spread = if first == 0.0 { 100.0 } else { first.recip() };
            Deform::Wave { spread, wave: wave(directive, 3) }
        }
        "normal" => Deform::Normal { amplitude: first, frequency: second },
        "move" => {
            Deform::Move { direction: Vec3::new(first, second, third), wave: wave(directive, 5) }
        }
        "bulge" => Deform::Bulge { width: first, height: second, speed: third },
        _ => return None,
    })
}

fn alpha_mod(directive: &Directive<'_>) -> Option<AlphaMod> {
    let [x, y, z, low, high] = directive.numbers(2);
    let slope =
        |is_squared, range| AlphaMod::Slope { direction: Vec3::new(x, y, z), is_squared, range };
    Some(match directive.lower(1).as_str() {
        "set" | "const" => AlphaMod::Set(x),
        "scale" => AlphaMod::Scale(x),
        "dotproduct" => slope(false, [0.0, 1.0]),
        "dotproduct2" => slope(true, [0.0, 1.0]),
        "dotproductscale" if low != high => slope(false, [low, high]),
        "dotproduct2scale" if low != high => slope(true, [low, high]),
        _ => return None,
    })
}

/// `start` is the word that names its shape.
fn wave(directive: &Directive<'_>, start: usize) -> Wave {
    let shape = match directive.lower(start).as_str() {
        "triangle" => WaveShape::Triangle,
        "square" => WaveShape::Square,
        "sawtooth" => WaveShape::Sawtooth,
        "inversesawtooth" => WaveShape::InverseSawtooth,
        "noise" => WaveShape::Noise,
        _ => WaveShape::Sine,
    };
    let [base, amplitude, phase, frequency] = directive.numbers(start + 1);
    Wave { shape, base, amplitude, phase, frequency }
}

fn pass(words: &[Token<'_>]) -> Option<Pass> {
    let mut pass = Pass::default();
    let mut source = None;
    let mut usual_alpha = AlphaGen::Identity;
    for directive in directives(words) {
        match (directive.lower(0).as_str(), directive.lower(1).as_str()) {
            ("stage" | "blend" | "diffusemap", _) => return None,
            ("map" | "lightmap", "$lightmap") => source = Some(Source::Lightmap),
            ("map", "$whiteimage" | "*white") => source = Some(Source::White),
            (keyword @ ("map" | "clampmap"), _) => {
                pass.is_clamped = keyword == "clampmap";
                source = Some(Source::Images { paths: vec![directive.path(1)?], rate: 0.0 });
            }
            (keyword @ ("animmap" | "clampanimmap"), _) => {
                pass.is_clamped = keyword == "clampanimmap";
                let frames = (2..2 + Pass::MAX_FRAMES).map_while(|index| directive.path(index));
                let paths = Vec::from_iter(frames);
                let [rate] = directive.numbers(1);
                source = (!paths.is_empty()).then_some(Source::Images { paths, rate });
            }
            ("blendfunc", first) => pass.blend = blend(first, &directive.lower(2)),
            ("alphafunc", "gt0") => pass.alpha_func = Some(AlphaFunc::AboveZero),
            ("alphafunc", "lt128") => pass.alpha_func = Some(AlphaFunc::BelowHalf),
            ("alphafunc", "ge128") => pass.alpha_func = Some(AlphaFunc::AtLeastHalf),
            ("depthwrite", _) => pass.writes_depth = true,
            ("depthfunc", test) => pass.needs_equal_depth = test == "equal",
            ("rgbgen", kind) => {
                pass.colour = colour_gen(&directive);
                usual_alpha = if kind == "vertex" { AlphaGen::Vertex } else { AlphaGen::Identity };
            }
            ("alphagen", _) => pass.alpha = alpha_gen(&directive),
            ("tcgen" | "texgen", _) => pass.coordinates = coordinate_gen(&directive),
            ("tcmod", _) if pass.modifiers.len() < Pass::MAX_MODIFIERS => {
                pass.modifiers.extend(modifier(&directive));
            }
            _ => {}
        }
    }
    if pass.alpha == AlphaGen::Identity {
        pass.alpha = usual_alpha;
    }
    let writes_depth = pass.writes_depth || pass.blend.is_none();
    Some(Pass { source: source?, writes_depth, ..pass })
}

/// The game takes a factor that it does not allow in that place for `GL_ONE`.
fn blend(source: &str, destination: &str) -> Option<[Factor; 2]> {
    use Factor::*;
    let either = |word| match word {
        "gl_zero" | "gl_one_minus_dst_alpha" => Zero,
        "gl_src_alpha" => SourceAlpha,
        "gl_one_minus_src_alpha" => OneMinusSourceAlpha,
        _ => One,
    };
    let first = match source {
        "add" => return Some([One, One]),
        "filter" => return Some([Destination, Zero]),
        "blend" => return Some([SourceAlpha, OneMinusSourceAlpha]),
        "gl_one" if destination == "gl_zero" => return None,
        "gl_dst_color" => Destination,
        "gl_one_minus_dst_color" => OneMinusDestination,
        "gl_src_alpha_saturate" => Zero,
        word => either(word),
    };
    let second = match destination {
        "gl_src_color" => Source,
        "gl_one_minus_src_color" => OneMinusSource,
        word => either(word),
    };
    Some([first, second])
}

/// A map's surfaces belong to entities whose colour is a clear black.
fn colour_gen(directive: &Directive<'_>) -> ColourGen {
    match directive.lower(1).as_str() {
        "wave" => ColourGen::Wave(wave(directive, 2)),
        "const" => ColourGen::Constant(Vec3::from(directive.numbers(2))),
        "entity" => ColourGen::Constant(Vec3::ZERO),
        "vertex" | "exactvertex" => ColourGen::Vertex,
        "oneminusvertex" => ColourGen::OneMinusVertex,
        "lightingdiffuse" => ColourGen::LightingDiffuse,
        _ => ColourGen::Identity,
    }
}

fn alpha_gen(directive: &Directive<'_>) -> AlphaGen {
    let [number] = directive.numbers(2);
    match directive.lower(1).as_str() {
        "wave" => AlphaGen::Wave(wave(directive, 2)),
        "const" => AlphaGen::Constant(number),
        "entity" => AlphaGen::Constant(0.0),
        "oneminusentity" => AlphaGen::Constant(1.0),
        "vertex" => AlphaGen::Vertex,
        "oneminusvertex" => AlphaGen::OneMinusVertex,
        "lightingspecular" => AlphaGen::LightingSpecular,
        "portal" if directive.word(2).is_empty() => AlphaGen::Portal(DEFAULT_PORTAL_RANGE),
        "portal" => AlphaGen::Portal(number),
        _ => AlphaGen::Identity,
    }
}

fn coordinate_gen(directive: &Directive<'_>) -> CoordinateGen {
    match directive.lower(1).as_str() {
        "environment" => CoordinateGen::Environment,
        "lightmap" => CoordinateGen::Lightmap,
        "vector" => {
            let numbers: [f32; 6] = directive.numbers(2);
            CoordinateGen::Vector([0, 3].map(|start| Vec3::from_slice(&numbers[start..])))
        }
        _ => CoordinateGen::Texture,
    }
}

fn modifier(directive: &Directive<'_>) -> Option<Modifier> {
    let numbers: [f32; 6] = directive.numbers(2);
    let pair = Vec2::from_slice(&numbers);
    Some(match directive.lower(1).as_str() {
        "scale" => Modifier::Fixed(Affine2::from_scale(pair)),
        "transform" => Modifier::Fixed(Affine2::from_cols_array(&numbers)),
        "scroll" => Modifier::Scroll(pair),
        "rotate" => Modifier::Rotate(pair.x),
        "stretch" => Modifier::Stretch(wave(directive, 2)),
        "turb" => Modifier::Turbulence(wave(directive, 1)),
        _ => return None,
    })
}
