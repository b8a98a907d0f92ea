//! Decides which parts of which meshes a frame draws, and in what order.

use std::ops::Range;

use glam::{DAffine3, DVec3};

use crate::mesh::{Batch, BatchKey, LightKind};
use crate::overlay::HIDDEN_OPACITY;
use crate::pipelines::{DepthTest, FaceVariant, Pipeline};
use crate::uniforms::Placement;
use crate::{Blend, Colour, FaceMode, Frame, Instance, Mesh, Projector};

/// Past this many highlighted edges in view, they are drawn once instead of bold and through walls.
const MAX_BOLD_EDGES: usize = 20_000;

/// The stages of a frame, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Solid,
    Blended,
    Edges,
    Highlights,
}

pub(crate) struct Draw<'a> {
    pub stage: Stage,
    /// Orders draws within the stage, before their state does.
    rank: i64,
    pub pipeline: Pipeline,
    pub page: Option<u16>,
    pub mesh: &'a Mesh,
    pub indices: Range<u32>,
    pub placements: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Plan<'a> {
    pub draws: Vec<Draw<'a>>,
    pub placements: Vec<Placement>,
    /// The meshes that have faces in view.
    pub meshes: Vec<&'a Mesh>,
}

impl<'a> Plan<'a> {
    pub fn new(frame: &Frame<'a>, projector: &Projector, has_glows: bool) -> Self {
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

        let mut plan = Self::default();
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
        plan.draws.sort_by_key(|draw| (draw.stage, draw.rank, draw.pipeline, draw.page));
        let is_same_state =
            |a: &Draw, b: &Draw| (a.rank, a.pipeline, a.page) == (b.rank, b.pipeline, b.page);
        let solid = plan.draws.partition_point(|draw| draw.stage == Stage::Solid);
        plan.draws[..solid].chunk_by_mut(is_same_state).for_each(<[Draw]>::reverse);
        plan
    }

    fn place(&mut self, placements: &[Placement]) -> Range<u32> {
        let start = self.placements.len() as u32;
        self.placements.extend_from_slice(placements);
        start..self.placements.len() as u32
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
        let placements = self.place(&[placement]);
        let is_moved = instance.world_from_mesh != DAffine3::IDENTITY;
        let is_mirrored = instance.world_from_mesh.matrix3.determinant() < 0.0;
        let has_grid = projector.is_perspective()
            && style.grid.is_some_and(|grid| grid.on_faces != Colour::CLEAR);
        let shows_light = style.faces.shows_light() && frame.lightmaps.is_some();
        let draws_before = self.draws.len();
        for batch in &mesh.batches {
            let BatchKey { blend, is_two_sided, is_aid, light, page, .. } = batch.key;
            if (is_aid && !style.show_aids) || (!is_moved && faces_away(batch, projector)) {
                continue;
            }
            let Some(distance) =
                distance_if_seen(projector, &instance.world_from_mesh, batch.min, batch.max)
            else {
                continue;
            };
            let blend = if instance.opacity < 1.0 { Blend::Translucent } else { blend };
            // Solid faces go roughly front to back, so that hidden ones are not shaded; the others back to front.
            let (stage, rank) = match blend.is_solid() {
                true => (Stage::Solid, (distance / 256.0 + 1.0).log2() as i64),
                false => (Stage::Blended, -distance as i64),
            };
            let light = if shows_light { light } else { LightKind::Shaded };
            let pipeline = Pipeline::Faces(FaceVariant {
                blend,
                is_two_sided: is_two_sided || is_mirrored,
                is_textured: style.faces != FaceMode::Flat,
                light,
                shows_luxels: light.is_baked() && style.faces == FaceMode::Lightmap,
                has_grid: has_grid && blend == Blend::Opaque,
                has_glows: has_glows && blend <= Blend::CutOut,
            });
            let (indices, page) = (batch.indices.clone(), Some(page));
            match self.draws[draws_before..].last_mut() {
                Some(last)
                    if (last.rank, last.pipeline, last.page, last.indices.end)
                        == (rank, pipeline, page, indices.start) =>
                {
                    last.indices.end = indices.end;
                }
                _ => self.draws.push(Draw {
                    stage,
                    rank,
                    pipeline,
                    page,
                    mesh,
                    indices,
                    placements: placements.clone(),
                }),
            }
        }
        if self.draws.len() > draws_before {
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
            let (indices, placements) = (mesh.edges.clone(), self.place(placements));
            self.draws.push(Draw {
                stage,
                // Coloured edges say more than plain ones, so they win where the two coincide.
                rank: mesh.has_only_coloured_edges.into(),
                pipeline: Pipeline::Edges(test),
                page: None,
                mesh,
                indices,
                placements,
            });
        }
    }
}

/// How far the nearest point of a transformed box is, unless all of it is out of view.
fn distance_if_seen(
    projector: &Projector,
    world_from_box: &DAffine3,
    min: DVec3,
    max: DVec3,
) -> Option<f64> {
    let centre = world_from_box.transform_point3((min + max) / 2.0);
    let half_size = world_from_box.matrix3.abs() * ((max - min) / 2.0);
    let offset = centre - projector.camera.eye;
    projector.sees_box(centre, half_size).then(|| match projector.is_perspective() {
        true => (offset.abs() - half_size).max(DVec3::ZERO).length(),
        false => offset.dot(projector.camera.forward),
    })
}

fn faces_away(batch: &Batch, projector: &Projector) -> bool {
    let Some(facing) = batch.key.facing else { return false };
    let (axis, camera) = (usize::from(facing.axis), &projector.camera);
    match (projector.is_perspective(), facing.is_positive) {
        (true, true) => camera.eye[axis] <= batch.min[axis],
        (true, false) => camera.eye[axis] >= batch.max[axis],
        (false, true) => camera.forward[axis] >= 0.0,
        (false, false) => camera.forward[axis] <= 0.0,
    }
}
