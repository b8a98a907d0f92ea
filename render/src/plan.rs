//! Decides which parts of which meshes a frame draws, and in what order.

use std::ops::Range;

use glam::DAffine3;

use crate::draw::{Bindings, Draw, DrawList, Stage, faces_away, is_dropped, world_box};
use crate::interactions::{self, LightPlan};
use crate::mesh::BatchKey;
use crate::overlay::HIDDEN_OPACITY;
use crate::paint::LightKind;
use crate::passes::PassPlan;
use crate::sight::Sight;
use crate::uniforms::{Placement, ViewUniform, fogs_in_view};
use crate::variants::{DepthTest, FaceVariant, Pipeline};
use crate::{
    Blend, Colour, FaceMode, FogVolume, Frame, Instance, Mesh, Projector, Shaders, Shadow,
    TextureSlot, Textures,
};

/// Past this many highlighted edges in view, they are drawn once instead of bold and through walls.
const MAX_BOLD_EDGES: usize = 20_000;

pub(crate) struct Plan<'a> {
    pub projector: Projector,
    pub uniform: ViewUniform,
    pub list: DrawList<'a>,
    /// The meshes in the view's frustum.
    pub meshes: Vec<&'a Mesh>,
    /// The pictures that faces which are drawn still lack.
    pub waiting: Vec<TextureSlot>,
    pub passes: PassPlan<'a>,
    pub lights: LightPlan<'a>,
    fogs: Vec<&'a FogVolume>,
    textures: &'a Textures,
}

impl<'a> Plan<'a> {
    pub fn new(frame: &Frame<'a>, shaders: &'a Shaders, textures: &'a Textures) -> Self {
        let projector = &Projector::new(frame.camera, frame.size_pixels, frame.pixels_per_point);
        let uniform = ViewUniform::new(frame, projector);
        let has_glows = uniform.glow_count > 0;
        let mut in_view: Vec<(&Instance, f64)> = frame
            .instances
            .iter()
            .filter_map(|instance| {
                // A highlight shows through walls.
                let sight = Sight::of(frame, projector, instance).through_walls();
                Some((instance, sight.distance(instance.mesh.min, instance.mesh.max)?))
            })
            .collect();
        // Back to front settles every tie below, so the picture does not depend on the order of the instances.
        let middle_distance = |instance: &Instance| {
            let middle = instance
                .world_from_mesh
                .transform_point3(instance.mesh.min.midpoint(instance.mesh.max));
            middle.distance(projector.camera.eye)
        };
        in_view.sort_by_cached_key(|(instance, _)| -(middle_distance(instance) * 16.0) as i64);
        let highlighted = in_view.iter().filter(|(instance, _)| instance.highlight.is_some());
        let is_bold = frame.style.has_bold_highlights
            && highlighted.map(|(instance, _)| instance.mesh.edges.len() / 2).sum::<usize>()
                <= MAX_BOLD_EDGES;

        let mut plan = Self {
            projector: projector.clone(),
            uniform,
            list: DrawList::default(),
            meshes: Vec::new(),
            waiting: Vec::new(),
            textures,
            passes: PassPlan::new(frame, projector, shaders, textures),
            lights: LightPlan::default(),
            fogs: fogs_in_view(frame, projector),
        };
        for (instance, distance) in in_view {
            let sight = Sight::of(frame, projector, instance);
            if instance.highlight.is_none()
                && sight.distance(instance.mesh.min, instance.mesh.max).is_none()
            {
                plan.meshes.push(instance.mesh);
                continue;
            }
            let placement = Placement::new(instance, projector.camera.eye);
            if frame.style.faces != FaceMode::Wireframe && instance.opacity > 0.0 {
                plan.add_faces(frame, sight, instance, placement, has_glows);
            }
            let reach = frame.style.edge_distance;
            if let Some(colour) = instance.highlight {
                plan.add_highlight(
                    frame,
                    instance.mesh,
                    Placement { colour, opacity: 1.0, ..placement },
                    is_bold,
                );
            } else if reach > 0.0 && (distance < reach || !projector.is_perspective()) {
                let placement = Placement { colour: Colour::CLEAR, ..placement };
                plan.add_plain_edges(sight, reach, instance.mesh, placement);
            }
        }
        plan.passes.finish(frame, &plan.fogs, has_glows, &mut plan.list);
        plan.lights = LightPlan::new(frame, projector, textures, &mut plan.list);
        plan.list.sort();
        plan
    }

    fn add_faces(
        &mut self,
        frame: &Frame,
        sight: Sight,
        instance: &Instance<'a>,
        placement: Placement,
        has_glows: bool,
    ) {
        let (mesh, style, projector) = (instance.mesh, &frame.style, sight.projector);
        let placements = self.list.place(&[placement]);
        let is_moved = instance.world_from_mesh != DAffine3::IDENTITY;
        let is_mirrored = instance.world_from_mesh.matrix3.determinant() < 0.0;
        let has_grid = projector.is_perspective()
            && style.grid.is_some_and(|grid| grid.on_faces != Colour::CLEAR);
        let shows_light = style.faces.shows_light() && frame.lightmaps.is_some();
        let draws_before = self.list.draws.len();
        let has_volumes = interactions::lights_of(frame, projector).is_some();
        self.passes.add(sight, instance, &placements);
        for batch in &mesh.batches {
            let BatchKey { blend, is_two_sided, is_aid, light, page, shadow, shader, .. } =
                batch.key;
            let is_for_editing = is_aid || is_dropped(frame, instance, light);
            let is_left_out = (is_for_editing && !style.show_aids) || shadow == Shadow::Only;
            if is_left_out || (!is_moved && faces_away(batch, projector)) {
                continue;
            }
            let Some(distance) = sight.distance(batch.min, batch.max) else { continue };
            if shader.is_some_and(|id| self.passes.draws(instance, id)) {
                continue;
            }
            let has_fog = blend <= Blend::CutOut
                && self.fogs.iter().any(|fog| {
                    world_box(&instance.world_from_mesh, batch.min, batch.max)
                        .touches(fog.min, fog.max)
                });
            let blend = if instance.opacity < 1.0 { Blend::Translucent } else { blend };
            // Solid faces go roughly front to back, so that hidden ones are not shaded; the others back to front.
            let (stage, rank) = match blend.is_solid() {
                true => (Stage::Solid, (distance / 256.0 + 1.0).log2() as i64),
                false => (Stage::Blended, -distance as i64),
            };
            let light = if has_volumes {
                interactions::base_light(instance, batch)
            } else if shows_light {
                light
            } else {
                LightKind::Shaded
            };
            let pipeline = Pipeline::Faces(FaceVariant {
                blend,
                is_two_sided: is_two_sided || (is_mirrored && !batch.key.has_backs),
                is_textured: style.faces != FaceMode::Flat,
                light,
                shows_luxels: light.is_baked() && style.faces == FaceMode::Lightmap,
                has_grid: has_grid && blend == Blend::Opaque,
                has_fog,
                has_glows: has_glows && blend <= Blend::CutOut,
            });
            let draw = |indices| Draw {
                stage,
                rank,
                pipeline,
                page: Some(page),
                bindings: Bindings::None,
                mesh,
                indices,
                placements: placements.clone(),
            };
            if frame.occluder.is_none() {
                self.list.push(draw(batch.indices.clone()));
                continue;
            }
            for run in batch.runs.iter().filter(|run| sight.distance_to(run).is_some()) {
                self.list.push(draw(run.indices.clone()));
                self.waiting.extend(Some(run.texture).filter(|&it| self.textures.is_waiting(it)));
            }
        }
        if frame.occluder.is_some() || self.list.draws.len() > draws_before {
            self.meshes.push(mesh);
        }
    }

    fn add_plain_edges(&mut self, sight: Sight, reach: f64, mesh: &'a Mesh, placement: Placement) {
        if sight.occluder.is_none() {
            return self.add_edges(Stage::Edges, DepthTest::InFront, mesh, &[placement]);
        }
        let placements = self.list.place(&[placement]);
        for run in mesh.edge_runs.iter() {
            if sight.distance_to(run).is_some_and(|distance| distance < reach) {
                let (indices, placements) = (run.indices.clone(), placements.clone());
                self.list.push(edges(Stage::Edges, DepthTest::InFront, mesh, indices, placements));
            }
        }
    }

    fn add_highlight(
        &mut self,
        frame: &Frame,
        mesh: &'a Mesh,
        placement: Placement,
        is_bold: bool,
    ) {
        if !is_bold {
            return self.add_edges(Stage::Highlights, DepthTest::InFront, mesh, &[placement]);
        }
        let hidden = Placement { opacity: HIDDEN_OPACITY, ..placement };
        self.add_edges(Stage::Highlights, DepthTest::Behind, mesh, &[hidden]);
        // Lines are one pixel wide, so a bold one is several side by side.
        let width = (1.5 * frame.pixels_per_point).round().clamp(1.0, 4.0) as i32;
        let shifts = (0..width)
            .map(|step| (step - width / 2) as f32)
            .flat_map(|shift| [[shift, 0.0], [0.0, shift]]);
        let copies: Vec<Placement> =
            shifts.map(|shift_pixels| Placement { shift_pixels, ..placement }).collect();
        self.add_edges(Stage::Highlights, DepthTest::InFront, mesh, &copies);
    }

    fn add_edges(
        &mut self,
        stage: Stage,
        test: DepthTest,
        mesh: &'a Mesh,
        placements: &[Placement],
    ) {
        if !mesh.edges.is_empty() {
            let placements = self.list.place(placements);
            self.list.draws.push(edges(stage, test, mesh, mesh.edges.clone(), placements));
        }
    }
}

fn edges(
    stage: Stage,
    test: DepthTest,
    mesh: &Mesh,
    indices: Range<u32>,
    placements: Range<u32>,
) -> Draw<'_> {
    Draw {
        stage,
        // Coloured edges say more than plain ones, so they win where the two coincide.
        rank: mesh.has_only_coloured_edges.into(),
        pipeline: Pipeline::Edges(test),
        page: None,
        bindings: Bindings::None,
        mesh,
        indices,
        placements,
    }
}
