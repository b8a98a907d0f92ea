//! The per-view and per-instance values that the shaders read. The layouts match `shaders/common.wgsl`.

use glam::{DAffine3, DMat4, DVec3, DVec4};

use crate::{Colour, FogVolume, Frame, Glow, Instance, Lens, MAX_FOGS, MAX_GLOWS, Projector};

/// Stands in for an infinite distance in `f32`.
const ENDLESS: f64 = 1e30;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct ViewUniform {
    clip_from_eye: [[f32; 4]; 4],
    eye: [f32; 3],
    is_perspective: f32,
    forward: [f32; 3],
    inverse_far: f32,
    half_right: [f32; 3],
    inverse_edge_distance: f32,
    half_up: [f32; 3],
    grid_step: f32,
    size_pixels: [f32; 2],
    pixels_per_point: f32,
    pub glow_count: u32,
    background: [f32; 4],
    edge_colour: [f32; 4],
    face_grid_colour: [f32; 4],
    backdrop_colour: [f32; 4],
    axis_colours: [[f32; 4]; 3],
    glow_places: [[f32; 4]; MAX_GLOWS],
    glow_colours: [[f32; 4]; MAX_GLOWS],
    /// For each: its lowest corner, highest corner and surface, then its colour and 1 / its depth.
    fogs: [[[f32; 4]; 4]; MAX_FOGS],
    /// Only the first is used.
    fog_count: [u32; 4],
}

/// The nearest that are in view.
pub(crate) fn fogs_in_view<'a>(frame: &Frame<'a>, projector: &Projector) -> Vec<&'a FogVolume> {
    let eye = projector.camera.eye;
    let is_seen =
        |it: &&FogVolume| projector.sees_box(it.min.midpoint(it.max), (it.max - it.min) / 2.0);
    let mut fogs = Vec::from_iter(frame.fogs.iter().filter(is_seen));
    fogs.sort_by_key(|it| eye.max(it.min).min(it.max).distance(eye) as i64);
    fogs.truncate(MAX_FOGS);
    fogs
}

/// The same plane, for positions that are measured from the eye.
pub(crate) fn from_eye(plane: DVec4, eye: DVec3) -> DVec4 {
    plane.with_w(plane.dot(eye.extend(1.0)))
}

impl ViewUniform {
    /// All that drawing a shadow map reads.
    pub fn of_shadow(clip_from_eye: DMat4) -> Self {
        let clip_from_eye = clip_from_eye.as_mat4().to_cols_array_2d();
        Self { clip_from_eye, ..bytemuck::Zeroable::zeroed() }
    }

    pub fn new(frame: &Frame, projector: &Projector) -> Self {
        let (camera, style) = (projector.camera, &frame.style);
        let (far, edge_distance) = match camera.lens {
            Lens::Perspective { far, .. } => (far, style.edge_distance.min(far)),
            Lens::Orthographic { .. } => (ENDLESS, ENDLESS),
        };
        let mut glows: Vec<&Glow> = frame
            .glows
            .iter()
            .filter(|glow| projector.sees_box(glow.position, DVec3::splat(glow.radius)))
            .collect();
        glows.sort_by(|a, b| {
            a.position.distance(camera.eye).total_cmp(&b.position.distance(camera.eye))
        });
        glows.truncate(MAX_GLOWS);
        let (mut glow_places, mut glow_colours) = ([[0.0; 4]; MAX_GLOWS], [[0.0; 4]; MAX_GLOWS]);
        for (index, glow) in glows.iter().enumerate() {
            glow_places[index] =
                (glow.position - camera.eye).extend(glow.radius.max(1.0)).as_vec4().into();
            glow_colours[index] = glow.colour.to_unit();
        }
        let volumes = fogs_in_view(frame, projector);
        let mut fogs = [[[0.0; 4]; 4]; MAX_FOGS];
        for (place, FogVolume { fog, min, max, surface }) in fogs.iter_mut().zip(&volumes) {
            let surface = surface.map_or(DVec4::W, |plane| from_eye(plane, camera.eye));
            *place = [
                (min - camera.eye).as_vec3().extend(0.0).into(),
                (max - camera.eye).as_vec3().extend(0.0).into(),
                surface.as_vec4().into(),
                fog.colour.extend(fog.opaque_depth.recip()).into(),
            ];
        }
        Self {
            fogs,
            fog_count: [volumes.len() as u32; 4],
            clip_from_eye: projector.clip_from_eye.as_mat4().to_cols_array_2d(),
            eye: camera.eye.as_vec3().into(),
            is_perspective: projector.is_perspective().into(),
            forward: camera.forward.as_vec3().into(),
            inverse_far: far.max(1.0).recip() as f32,
            half_right: projector.half_right.as_vec3().into(),
            inverse_edge_distance: edge_distance.max(1.0).recip() as f32,
            half_up: projector.half_up.as_vec3().into(),
            grid_step: style.grid.map_or(1.0, |grid| grid.step as f32),
            size_pixels: projector.size_pixels.as_vec2().into(),
            pixels_per_point: frame.pixels_per_point,
            glow_count: glows.len() as u32,
            background: style.background.to_unit(),
            edge_colour: style.edge_colour.to_unit(),
            face_grid_colour: style.grid.map_or([0.0; 4], |grid| grid.on_faces.to_unit()),
            backdrop_colour: style.grid.map_or([0.0; 4], |grid| grid.backdrop.to_unit()),
            axis_colours: style.grid.map_or([[0.0; 4]; 3], |grid| grid.axes.map(Colour::to_unit)),
            glow_places,
            glow_colours,
        }
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Placement {
    pub eye_from_mesh_rows: [[f32; 4]; 3],
    /// A face's tint; for an edge, a colour that replaces its own unless clear.
    pub colour: Colour,
    pub opacity: f32,
    /// Shifts edges on screen, to draw them bold.
    pub shift_pixels: [f32; 2],
}

impl Placement {
    pub fn new(instance: &Instance, eye: DVec3) -> Self {
        let DAffine3 { matrix3, translation } = instance.world_from_mesh;
        let row = |index: usize| {
            matrix3.row(index).extend(translation[index] - eye[index]).as_vec4().to_array()
        };
        Self {
            eye_from_mesh_rows: [row(0), row(1), row(2)],
            colour: instance.tint,
            opacity: instance.opacity,
            shift_pixels: [0.0; 2],
        }
    }
}
