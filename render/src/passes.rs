//! Plans the faces that their shaders draw: one pass over them for each stage, as in the game.

use std::collections::HashMap;
use std::ops::Range;

use jamb_formats::material::program::{Factor, Program, Source};

use crate::animation::{PassUniform, fog_response, frame_at};
use crate::draw::{Bindings, Draw, DrawList, Stage, is_dropped, world_box};
use crate::paint::LightKind;
use crate::shader::ShaderId;
use crate::sight::Sight;
use crate::staged::{StagedBatch, StagedKey};
use crate::variants::{DepthLayer, PassKind, PassVariant, Pipeline};
use crate::{
    Colour, FaceMode, FogVolume, Frame, Instance, Lens, Projector, Shader, Shaders, TextureSlot,
    Textures,
};

/// Stands in for the view through a mirror or a portal.
const MIRROR_COLOUR: [f32; 4] = [0.16, 0.18, 0.2, 1.0];
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

pub(crate) struct PassPlan<'a> {
    shaders: &'a Shaders,
    textures: &'a Textures,
    /// `None` in a frame that shows no shaders.
    seconds: Option<f64>,
    is_ready: HashMap<ShaderId, bool>,
    surfaces: Vec<Surface<'a>>,
    pub uniforms: Vec<PassUniform>,
    /// The images that shaders in view still lack.
    pub waiting: Vec<TextureSlot>,
}

struct Surface<'a> {
    instance: Instance<'a>,
    batch: &'a StagedBatch,
    shader: &'a Shader,
    placements: Range<u32>,
    distance: f64,
}

/// All that decides the passes over a surface.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Conditions {
    key: StagedKey,
    /// The compiler drops it, so it shows only where it is tinted.
    is_left_out: bool,
    is_model: bool,
    is_mirrored: bool,
    is_tinted: bool,
    is_in_fog: bool,
    has_glows: bool,
    has_grid: bool,
    has_far_clip: bool,
}

struct Step {
    variant: PassVariant,
    slot: TextureSlot,
    is_clamped: bool,
    uniform: PassUniform,
}

impl<'a> PassPlan<'a> {
    pub fn new(
        frame: &Frame,
        projector: &Projector,
        shaders: &'a Shaders,
        textures: &'a Textures,
    ) -> Self {
        let has_shaders = projector.is_perspective()
            && matches!(frame.style.faces, FaceMode::Textured | FaceMode::Lit);
        Self {
            shaders,
            textures,
            seconds: if has_shaders { frame.shader_time } else { None },
            is_ready: HashMap::new(),
            surfaces: Vec::new(),
            uniforms: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Whether that shader's faces are drawn here. Until all its images have arrived, they are not.
    pub fn draws(&mut self, instance: &Instance, id: ShaderId) -> bool {
        if self.seconds.is_none() || instance.opacity < 1.0 {
            return false;
        }
        *self.is_ready.entry(id).or_insert_with(|| {
            let Some(shader) = self.shaders.get(id) else { return false };
            let before = self.waiting.len();
            self.waiting.extend(shader.slots().filter(|&slot| self.textures.is_waiting(slot)));
            self.waiting.len() == before
        })
    }

    pub fn add(&mut self, sight: Sight, instance: &Instance<'a>, placements: &Range<u32>) {
        if self.seconds.is_none() {
            return;
        }
        for batch in &instance.mesh.staged {
            if let Some(distance) = sight.distance(batch.min, batch.max)
                && self.draws(instance, batch.key.shader)
                && let Some(shader) = self.shaders.get(batch.key.shader)
            {
                let placements = placements.clone();
                self.surfaces.push(Surface {
                    instance: *instance,
                    batch,
                    shader,
                    placements,
                    distance,
                });
            }
        }
    }

    pub fn finish(
        &mut self,
        frame: &Frame,
        fogs: &[&FogVolume],
        has_glows: bool,
        list: &mut DrawList<'a>,
    ) {
        let Some(seconds) = self.seconds else { return };
        // Solid ones go from front to back, so that hidden ones are not shaded.
        let depth =
            |it: &Surface| if is_solid(&it.shader.program) { it.distance } else { -it.distance };
        self.surfaces.sort_by(|a, b| {
            let by_sort = a.shader.program.sort.total_cmp(&b.shader.program.sort);
            by_sort.then(depth(a).total_cmp(&depth(b)))
        });
        let mut known = HashMap::new();
        for surface in &self.surfaces {
            let conditions = Conditions::of(surface, frame, fogs, has_glows);
            let (first, steps) = known.entry(conditions).or_insert_with(|| {
                let steps = steps(surface.shader, conditions, seconds);
                let first = self.uniforms.len() as u32;
                self.uniforms.extend(steps.iter().map(|step| step.uniform));
                (first, steps)
            });
            let is_solid = is_solid(&surface.shader.program);
            for (uniform, step) in (*first..).zip(steps) {
                list.draws.push(Draw {
                    stage: if is_solid { Stage::SolidPasses } else { Stage::BlendedPasses },
                    rank: list.draws.len() as i64,
                    pipeline: Pipeline::Pass(step.variant),
                    page: Some(step.slot.page),
                    bindings: Bindings::Pass { uniform, is_clamped: step.is_clamped },
                    mesh: surface.instance.mesh,
                    indices: surface.batch.indices.clone(),
                    placements: surface.placements.clone(),
                });
            }
        }
    }
}

impl Conditions {
    fn of(surface: &Surface, frame: &Frame, fogs: &[&FogVolume], has_glows: bool) -> Self {
        let Surface { instance, batch, shader, .. } = surface;
        let is_baked = frame.style.faces == FaceMode::Lit && frame.lightmaps.is_some();
        let light = if is_baked { batch.key.light } else { LightKind::Shaded };
        let bounds = world_box(&instance.world_from_mesh, batch.min, batch.max);
        let is_sky = shader.program.cloud_height.is_some();
        let is_needed = is_solid(&shader.program) && frame.style.show_aids;
        Self {
            key: StagedKey { light, ..batch.key },
            is_left_out: is_dropped(frame, instance, light) && !is_needed,
            is_model: instance.is_model,
            is_mirrored: instance.world_from_mesh.matrix3.determinant() < 0.0,
            is_tinted: instance.tint != Colour::CLEAR,
            is_in_fog: !is_sky && fogs.iter().any(|fog| bounds.touches(fog.min, fog.max)),
            has_glows: has_glows && !is_sky,
            has_grid: !is_sky && frame.style.grid.is_some_and(|it| it.on_faces != Colour::CLEAR),
            has_far_clip: matches!(frame.camera.lens, Lens::Perspective { far, .. } if far.is_finite()),
        }
    }
}

fn is_solid(program: &Program) -> bool {
    program.sort <= Program::OPAQUE_SORT
}

fn steps(shader: &Shader, conditions: Conditions, seconds: f64) -> Vec<Step> {
    let program = &*shader.program;
    let seconds = program.clamp_time.map_or(seconds, |limit| seconds.min(limit.into()));
    let is_sky = program.cloud_height.is_some();
    let is_solid = is_solid(program);
    let mut uniform = PassUniform::of_surface(program, seconds);
    uniform.light = conditions.key.light as u32;
    uniform.form = conditions.key.form as u32;
    uniform.is_model = conditions.is_model.into();
    uniform.is_solid = is_solid.into();
    let starts_opaque = program.passes.first().is_some_and(|pass| pass.blend.is_none());
    let opaque = PassVariant {
        kind: PassKind::Image,
        blend: None,
        has_alpha_test: false,
        writes_depth: true,
        needs_equal_depth: false,
        layer: match (is_solid || starts_opaque, program.has_polygon_offset) {
            (true, false) => DepthLayer::Solid,
            (true, true) => DepthLayer::Decal,
            (false, _) => DepthLayer::Blended,
        },
        is_two_sided: shader.is_two_sided || conditions.is_mirrored,
        has_fog: false,
        has_grid: false,
    };
    let step = |variant, slot: TextureSlot, mut uniform: PassUniform| {
        uniform.layer = slot.layer.into();
        Step { variant, slot, is_clamped: false, uniform }
    };
    let coat = |variant, colour| {
        let mut uniform = uniform;
        uniform.colour = colour;
        step(variant, TextureSlot::WHITE, uniform)
    };

    let mut steps = Vec::new();
    if conditions.is_left_out && is_solid {
        return steps;
    }
    if let Some(slot) = shader.sky_box {
        steps.push(step(PassVariant { kind: PassKind::SkyBox, ..opaque }, slot, uniform));
    } else if is_sky {
        steps.push(coat(opaque, BLACK));
    } else if program.sort == Program::PORTAL_SORT {
        steps.push(coat(opaque, MIRROR_COLOUR));
    }
    let passes = if conditions.is_left_out { &[][..] } else { &program.passes };
    for (pass, frames) in passes.iter().zip(&shader.frames) {
        let response = if conditions.is_in_fog { fog_response(program, pass) } else { None };
        let variant = PassVariant {
            kind: match pass.source {
                _ if is_sky => PassKind::Clouds,
                Source::Lightmap => PassKind::Lightmap,
                Source::White | Source::Images { .. } => PassKind::Image,
            },
            blend: pass.blend,
            has_alpha_test: pass.alpha_func.is_some(),
            writes_depth: pass.writes_depth && !is_sky,
            needs_equal_depth: pass.needs_equal_depth,
            has_fog: response.is_some(),
            ..opaque
        };
        let mut uniform = uniform.with_pass(pass, seconds);
        uniform.fog_response = response.unwrap_or_default();
        let shown = step(variant, frame_at(pass, frames, seconds), uniform);
        steps.push(Step { is_clamped: pass.is_clamped, ..shown });
    }

    let over = PassVariant { writes_depth: false, needs_equal_depth: is_solid, ..opaque };
    if is_solid && conditions.has_glows {
        let blend = Some([Factor::Destination, Factor::One]);
        steps.push(coat(PassVariant { kind: PassKind::Glows, blend, ..over }, BLACK));
    }
    // Seen from inside, the fog's own side hides what lies beyond the fog.
    let is_fog = program.fog.is_some();
    let finish = PassVariant {
        kind: PassKind::Finish,
        blend: Some([Factor::One, Factor::OneMinusSourceAlpha]),
        is_two_sided: over.is_two_sided || is_fog,
        has_fog: conditions.is_in_fog && (is_solid || is_fog),
        has_grid: conditions.has_grid && is_solid,
        ..over
    };
    let fades = conditions.has_far_clip && is_solid;
    if finish.has_fog || finish.has_grid || conditions.is_tinted || fades {
        steps.push(coat(finish, BLACK));
    }
    steps
}
