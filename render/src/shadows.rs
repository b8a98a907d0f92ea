//! The views from which a light's shadow map is drawn, and what casts a shadow in each.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{DMat4, DVec3, DVec4, Vec4Swizzles};

use crate::draw::{Bindings, Draw, Stage, WorldBox, push_joined, world_box};
use crate::variants::Pipeline;
use crate::{Instance, LightSource, LightVolume, Shadow};

/// A map has three tiles across and two down: one for each side of a cube, or all six as one view.
pub(crate) const TILES: [u32; 2] = [3, 2];
/// Depth is this over the distance. Must match `shaders/volumes.wgsl`.
const NEAR: f64 = 0.25;

pub(crate) struct ShadowPlan<'a> {
    /// Equal keys mean equal maps.
    pub key: u64,
    /// Of one tile, in texels.
    pub side: u32,
    /// One, or six.
    pub views: Vec<ShadowView<'a>>,
    /// How wide a texel is, for each unit of a clip position's w.
    pub texel_size: f64,
}

pub(crate) struct ShadowView<'a> {
    pub clip_from_eye: DMat4,
    pub draws: Vec<Draw<'a>>,
}

/// An instance that a light reaches, with the number of its placement.
pub(crate) type Reached<'a> = (Instance<'a>, u32);

impl<'a> ShadowPlan<'a> {
    /// `None` for a light that has no direction.
    pub fn new(
        light: &LightVolume,
        side: u32,
        reached: &[Reached<'a>],
        eye: DVec3,
    ) -> Option<Self> {
        let matrices = match light.source {
            LightSource::Point(source) => cube_sides(source),
            LightSource::Projector(_) => vec![through_projector(light)],
            LightSource::Parallel(toward) => vec![along(light, toward)],
            LightSource::Ambient { .. } => return None,
        };
        let tiles = if matrices.len() == 1 { TILES } else { [1, 1] };
        let texel_size =
            |axis| 2.0 / (matrices[0].row(axis).xyz().length() * f64::from(side * tiles[axis]));
        let mut hasher = DefaultHasher::new();
        let mut views = Vec::new();
        for clip_from_world in &matrices {
            (side, clip_from_world.to_cols_array().map(f64::to_bits)).hash(&mut hasher);
            let mut draws = Vec::new();
            for (instance, placement) in reached.iter().filter(|(it, _)| it.casts_shadows) {
                if add_casters(&mut draws, light, clip_from_world, instance, *placement) {
                    let pose = instance.world_from_mesh.to_cols_array().map(f64::to_bits);
                    (instance.mesh.serial, pose).hash(&mut hasher);
                }
            }
            let clip_from_eye = *clip_from_world * DMat4::from_translation(eye);
            views.push(ShadowView { clip_from_eye, draws });
        }
        let texel_size = texel_size(0).max(texel_size(1));
        Some(Self { key: hasher.finish(), side, views, texel_size })
    }
}

/// Returns whether the instance has any.
fn add_casters<'a>(
    draws: &mut Vec<Draw<'a>>,
    light: &LightVolume,
    clip_from_world: &DMat4,
    instance: &Instance<'a>,
    placement: u32,
) -> bool {
    let before = draws.len();
    let is_mirrored = instance.world_from_mesh.matrix3.determinant() < 0.0;
    for batch in instance.mesh.batches.iter().filter(|it| it.key.shadow != Shadow::None) {
        let bounds = world_box(&instance.world_from_mesh, batch.min, batch.max);
        if bounds.touches(light.min, light.max) && is_in_view(clip_from_world, bounds) {
            let draw = Draw {
                stage: Stage::Solid,
                rank: 0,
                pipeline: Pipeline::Shadow { is_mirrored },
                page: None,
                bindings: Bindings::None,
                mesh: instance.mesh,
                indices: batch.indices.clone(),
                placements: placement..placement + 1,
            };
            push_joined(draws, draw);
        }
    }
    draws.len() > before
}

fn is_in_view(clip_from_world: &DMat4, bounds: WorldBox) -> bool {
    let [x, y, _, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
    [w + x, w - x, w + y, w - y].iter().all(|plane| {
        plane.dot(bounds.centre.extend(1.0)) + plane.xyz().abs().dot(bounds.half_size) >= 0.0
    })
}

fn plane(normal: DVec3, through: DVec3) -> DVec4 {
    normal.extend(-normal.dot(through))
}

fn from_rows(rows: [DVec4; 4]) -> DMat4 {
    DMat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose()
}

/// Along +X, +Y and +Z, and then against them.
fn cube_sides(source: DVec3) -> Vec<DMat4> {
    let side = |tile: usize| {
        let sign = if tile < 3 { 1.0 } else { -1.0 };
        let row = |step: usize| plane(DVec3::AXES[(tile + step) % 3], source);
        from_rows([row(1), row(2) * -sign, DVec4::W * NEAR, row(0) * sign])
    };
    (0..6).map(side).collect()
}

fn through_projector(light: &LightVolume) -> DMat4 {
    let [s, t, q, _] = light.planes;
    let [x, y] = [s, t].map(|plane| 2.0 * plane - q);
    // Seen in a mirror, the fronts of faces would be their backs.
    let handedness = -x.xyz().cross(y.xyz()).dot(q.xyz()).signum();
    from_rows([x, y * handedness, DVec4::W * NEAR, q])
}

fn along(light: &LightVolume, toward: DVec3) -> DMat4 {
    let centre = light.min.midpoint(light.max);
    let half_size = (light.max - light.min) / 2.0 + 1.0;
    let across = |axis: DVec3| plane(axis / axis.abs().dot(half_size), centre);
    let right = DVec3::Z.cross(toward).normalize_or(DVec3::X);
    let depth = (across(toward) + DVec4::W) / 2.0;
    from_rows([across(right), across(toward.cross(right)), depth, DVec4::W])
}
