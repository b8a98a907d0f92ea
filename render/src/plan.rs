//! Decides which parts of which meshes a frame draws, and in what order.

use glam::DAffine3;

use crate::draw::{
    Bindings, Draw, DrawList, Stage, distance_if_seen, faces_away, is_dropped, world_box,
};
use crate::interactions::{self, LightPlan};
use crate::mesh::BatchKey;
use crate::overlay::HIDDEN_OPACITY;
use crate::paint::LightKind;
use crate::passes::PassPlan;
use crate::uniforms::{Placement, fogs_in_view};
use crate::variants::{DepthTest, FaceVariant, Pipeline};
use crate::{
    Blend, Colour, FaceMode, FogVolume, Frame, Instance, Mesh, Projector, Shaders, Shadow, Textures,
};

/// Past this many highlighted edges in view, they are drawn once instead of bold and through walls.
const MAX_BOLD_EDGES: usize = 20_000;

pub(crate) struct Plan<'a> {
    pub list: DrawList<'a>,
    /// The meshes that have faces in view.
    pub meshes: Vec<&'a Mesh>,
    pub passes: PassPlan<'a>,
    pub lights: LightPlan<'a>,
    fogs: Vec<&'a FogVolume>,
}

impl<'a> Plan<'a> {
    pub fn new(
        frame: &Frame<'a>,
        projector: &Projector,
        shaders: &'a Shaders,
        textures: &'a Textures,
        has_glows: bool,
    ) -> Self {
        let mut in_view: Vec<(&Instance, f64)> = frame
            .instances
            .iter()
            .filter_map(|instance| {
                let distance = distance_if_seen(
                    projector,
                    &instance.world_from_mesh,
                    instance.mesh.min,
                    instance.mesh.max,
                )?;
                Some((instance, distance))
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
        let is_bold = highlighted.map(|(instance, _)| instance.mesh.edges.len() / 2).sum::<usize>()
            <= MAX_BOLD_EDGES;

        let mut plan = Self {
            list: DrawList::default(),
            meshes: Vec::new(),
            passes: PassPlan::new(frame, projector, shaders, textures),
            lights: LightPlan::default(),
            fogs: fogs_in_view(frame, projector),
        };
        for (instance, distance) in in_view {
            let placement = Placement::new(instance, projector.camera.eye);
            if frame.style.faces != FaceMode::Wireframe && instance.opacity > 0.0 {
                plan.add_faces(frame, projector, instance, placement, has_glows);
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
                plan.add_edges(Stage::Edges, DepthTest::InFront, instance.mesh, &[placement]);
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
        projector: &Projector,
        instance: &Instance<'a>,
        placement: Placement,
        has_glows: bool,
    ) {
        let (mesh, style) = (instance.mesh, &frame.style);
        let placements = self.list.place(&[placement]);
        let is_moved = instance.world_from_mesh != DAffine3::IDENTITY;
        let is_mirrored = instance.world_from_mesh.matrix3.determinant() < 0.0;
        let has_grid = projector.is_perspective()
            && style.grid.is_some_and(|grid| grid.on_faces != Colour::CLEAR);
        let shows_light = style.faces.shows_light() && frame.lightmaps.is_some();
        let draws_before = self.list.draws.len();
        let has_volumes = interactions::lights_of(frame, projector).is_some();
        self.passes.add(projector, instance, &placements);
        for batch in &mesh.batches {
            let BatchKey { blend, is_two_sided, is_aid, light, page, shadow, shader, .. } =
                batch.key;
            let is_for_editing = is_aid || is_dropped(frame, instance, light);
            let is_left_out = (is_for_editing && !style.show_aids) || shadow == Shadow::Only;
            if is_left_out || (!is_moved && faces_away(batch, projector)) {
                continue;
            }
            let Some(distance) =
                distance_if_seen(projector, &instance.world_from_mesh, batch.min, batch.max)
            else {
                continue;
            };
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
                is_two_sided: is_two_sided || is_mirrored,
                is_textured: style.faces != FaceMode::Flat,
                light,
                shows_luxels: light.is_baked() && style.faces == FaceMode::Lightmap,
                has_grid: has_grid && blend == Blend::Opaque,
                has_fog,
                has_glows: has_glows && blend <= Blend::CutOut,
            });
            self.list.push(Draw {
                stage,
                rank,
                pipeline,
                page: Some(page),
                bindings: Bindings::None,
                mesh,
                indices: batch.indices.clone(),
                placements: placements.clone(),
            });
        }
        if self.list.draws.len() > draws_before {
            self.meshes.push(mesh);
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
            let (indices, placements) = (mesh.edges.clone(), self.list.place(placements));
            self.list.draws.push(Draw {
                stage,
                // Coloured edges say more than plain ones, so they win where the two coincide.
                rank: mesh.has_only_coloured_edges.into(),
                pipeline: Pipeline::Edges(test),
                page: None,
                bindings: Bindings::None,
                mesh,
                indices,
                placements,
            });
        }
    }
}
