//! Where a view looks from, and the projection between the world and its pixels.

use glam::{DMat4, DVec2, DVec3, DVec4, Vec4Swizzles};

/// Distance from the eye to the near plane of a perspective view.
const NEAR: f64 = 1.0;
/// How far an orthographic view sees each way: across the largest world from any point in it.
const ORTHOGRAPHIC_REACH: f64 = 524_288.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// `far` may be infinite.
    Perspective { vertical_fov_degrees: f64, far: f64 },
    /// Sees what is behind the eye too.
    Orthographic { units_per_point: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: DVec3,
    pub forward: DVec3,
    /// Must not be parallel to `forward`.
    pub up: DVec3,
    pub lens: Lens,
}

/// A camera fitted to a target. Depth is reversed: 1 is nearest, 0 farthest.
///
/// The GPU gets positions relative to the eye ("eye space", with the world's axes), which keeps `f32` exact enough
/// at the rim of a large world.
#[derive(Clone, Debug)]
pub struct Projector {
    pub(crate) camera: Camera,
    pub(crate) clip_from_eye: DMat4,
    /// From the centre of the view to its right and top sides: at distance 1, or in units if orthographic.
    pub(crate) half_right: DVec3,
    pub(crate) half_up: DVec3,
    pub(crate) size_pixels: DVec2,
    pub(crate) pixels_per_point: f64,
    /// In eye space, facing inward.
    frustum: [DVec4; 6],
}

impl Projector {
    pub fn new(camera: Camera, size_pixels: [u32; 2], pixels_per_point: f32) -> Self {
        let size_pixels = DVec2::new(size_pixels[0].max(1).into(), size_pixels[1].max(1).into());
        let pixels_per_point = f64::from(pixels_per_point);
        let forward = camera.forward.normalize_or(DVec3::X);
        let right = forward.cross(camera.up).normalize_or(forward.any_orthonormal_vector());
        let up = right.cross(forward);
        let (half_height, z, w) = match camera.lens {
            Lens::Perspective { vertical_fov_degrees, far } => {
                let slope = NEAR / (far.max(2.0 * NEAR) - NEAR);
                let z = (forward * -slope).extend(NEAR * (1.0 + slope));
                ((vertical_fov_degrees.to_radians() / 2.0).tan(), z, forward.extend(0.0))
            }
            Lens::Orthographic { units_per_point } => {
                let z = (forward * (-0.5 / ORTHOGRAPHIC_REACH)).extend(0.5);
                (units_per_point * size_pixels.y / pixels_per_point / 2.0, z, DVec4::W)
            }
        };
        let half_width = half_height * size_pixels.x / size_pixels.y;
        let (x, y) = ((right / half_width).extend(0.0), (up / half_height).extend(0.0));
        Self {
            camera: Camera { forward, up, ..camera },
            clip_from_eye: DMat4::from_cols(x, y, z, w).transpose(),
            half_right: right * half_width,
            half_up: up * half_height,
            size_pixels,
            pixels_per_point,
            frustum: [z, w + x, w - x, w + y, w - y, w - z],
        }
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn is_perspective(&self) -> bool {
        matches!(self.camera.lens, Lens::Perspective { .. })
    }

    /// Where a world position shows, in points from the top left corner, if it is in view.
    pub fn locate(&self, position: DVec3) -> Option<DVec2> {
        self.sees_box(position, DVec3::ZERO)
            .then(|| self.to_pixels(position).truncate() / self.pixels_per_point)
    }

    /// How many world units one point covers at a position.
    pub fn units_per_point(&self, position: DVec3) -> f64 {
        let distance = (self.clip_from_eye * (position - self.camera.eye).extend(1.0)).w.max(NEAR);
        2.0 * self.half_up.length() * distance * self.pixels_per_point / self.size_pixels.y
    }

    /// False only if no part of the box is in view.
    pub fn sees_box(&self, centre: DVec3, half_size: DVec3) -> bool {
        let centre = (centre - self.camera.eye).extend(1.0);
        self.frustum.iter().all(|plane| plane.dot(centre) + plane.xyz().abs().dot(half_size) >= 0.0)
    }

    /// Pixels from the top left corner, and depth.
    pub(crate) fn to_pixels(&self, position: DVec3) -> DVec3 {
        let clip = self.clip_from_eye * (position - self.camera.eye).extend(1.0);
        let device = clip.xyz() / clip.w;
        ((DVec2::new(device.x, -device.y) + 1.0) * self.size_pixels / 2.0).extend(device.z)
    }

    /// The part of a segment that is in view.
    pub(crate) fn clip(&self, from: DVec3, to: DVec3) -> Option<[DVec3; 2]> {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for plane in &self.frustum {
            let [a, b] = [from, to].map(|end| plane.dot((end - self.camera.eye).extend(1.0)));
            match (a >= 0.0, b >= 0.0) {
                (false, false) => return None,
                (false, true) => enter = enter.max(a / (a - b)),
                (true, false) => leave = leave.min(a / (a - b)),
                (true, true) => {}
            }
        }
        (enter <= leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn looking_along_x(lens: Lens) -> Projector {
        let camera =
            Camera { eye: DVec3::new(10.0, 0.0, 0.0), forward: DVec3::X, up: DVec3::Z, lens };
        Projector::new(camera, [400, 200], 2.0)
    }

    #[test]
    fn perspective_puts_left_left_and_up_up() {
        let projector =
            looking_along_x(Lens::Perspective { vertical_fov_degrees: 90.0, far: 1000.0 });
        let place = projector.locate(DVec3::new(110.0, 100.0, 50.0)).unwrap();
        assert!(place.abs_diff_eq(DVec2::new(50.0, 25.0), 1e-9), "{place}");
        assert_eq!(projector.locate(DVec3::ZERO), None, "behind the eye");
        assert_eq!(projector.locate(DVec3::X * 1011.0), None, "past the far clip");
        assert!((projector.units_per_point(DVec3::X * 110.0) - 2.0).abs() < 1e-9);
    }

    #[test]
    fn an_infinite_far_clip_sees_everything_ahead() {
        let projector =
            looking_along_x(Lens::Perspective { vertical_fov_degrees: 90.0, far: f64::INFINITY });
        assert!(projector.locate(DVec3::X * 1e9).is_some());
    }

    #[test]
    fn orthographic_scale_is_in_points_and_sees_behind() {
        let projector = looking_along_x(Lens::Orthographic { units_per_point: 4.0 });
        let place = projector.locate(DVec3::new(-5000.0, -40.0, 0.0)).unwrap();
        assert!(place.abs_diff_eq(DVec2::new(110.0, 50.0), 1e-9), "{place}");
    }

    #[test]
    fn a_segment_through_the_eye_plane_is_cut_to_the_view() {
        let projector =
            looking_along_x(Lens::Perspective { vertical_fov_degrees: 90.0, far: 1000.0 });
        let [from, to] =
            projector.clip(DVec3::new(-500.0, 0.0, -20.0), DVec3::new(500.0, 0.0, -20.0)).unwrap();
        assert!((from.x - 30.0).abs() < 1e-9 && to.x == 500.0, "{from} {to}");
        assert!(projector.clip(DVec3::ZERO, DVec3::Y).is_none());
    }
}
