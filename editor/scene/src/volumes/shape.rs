//! The volume that an id Tech 4 light's keys describe.

use glam::{DAffine3, DMat4, DVec3, DVec4};
use jamb_assets::profile::{read_number, read_vector};
use jamb_document::spawned_lights::is_set;
use jamb_geometry::Aabb;
use jamb_render::LightSource;

const DEFAULT_RADIUS: f64 = 300.0;
/// Stands in for the length of a projector's edge that never meets its end.
const ENDLESS: f64 = 32_768.0;

/// In the light's own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    /// As [`LightVolume::planes`](jamb_render::LightVolume::planes).
    planes: [DVec4; 4],
    bounds: Aabb,
    /// `None` for a projector.
    centre: Option<DVec3>,
    is_parallel: bool,
}

impl Shape {
    /// `None` if the keys leave it no volume.
    pub fn of<'a>(keys: &impl Fn(&str) -> Option<&'a str>) -> Option<Self> {
        let vector = |key| keys(key).map(read_vector);
        let shape = match ["light_target", "light_right", "light_up"].map(vector) {
            [None, None, None] => {
                let radius = DVec3::splat(keys("light").map_or(DEFAULT_RADIUS, read_number));
                let centre = vector("light_center").unwrap_or_default();
                Self::point(vector("light_radius").unwrap_or(radius), centre)
            }
            [Some(target), Some(right), Some(up)] => {
                let start = vector("light_start").unwrap_or_default();
                Self::projector(target, right, up, [start, vector("light_end").unwrap_or(target)])
            }
            _ => return None,
        };
        let is_sound = shape.planes.iter().all(|plane| plane.is_finite());
        is_sound.then_some(Self { is_parallel: is_set(keys("parallel")), ..shape })
    }

    fn point(radius: DVec3, centre: DVec3) -> Self {
        let across = |axis: usize| (DVec3::AXES[axis] * 0.5 / radius[axis]).extend(0.5);
        Self {
            planes: [across(0), across(1), DVec4::W, across(2)],
            bounds: Aabb::around(DVec3::ZERO, radius.abs()),
            centre: Some(centre),
            is_parallel: false,
        }
    }

    /// The image lies across `right` and `up`, with its middle at `target`.
    fn projector(target: DVec3, right: DVec3, up: DVec3, [start, end]: [DVec3; 2]) -> Self {
        let normal = up.cross(right).normalize();
        let q = normal * normal.dot(target).signum();
        let distance = q.dot(target);
        let [s, t] = [right, -up].map(|side| {
            let scaled = side * (0.5 * distance / side.length_squared());
            scaled + q * (0.5 - scaled.dot(target) / distance)
        });
        let length = end - start;
        let along = length / length.length_squared();
        let falloff = along.extend(-along.dot(start));
        let far_corner = |(first, second): (DVec3, DVec3)| {
            let edge = first.cross(second).normalize_or_zero();
            let edge = edge * edge.dot(q).signum();
            let rate = along.dot(edge);
            edge * if rate > 0.0 { ((1.0 - falloff.w) / rate).min(ENDLESS) } else { ENDLESS }
        };
        let corners = [(s, t), (s, q - t), (q - s, t), (q - s, q - t)].map(far_corner);
        Self {
            planes: [s.extend(0.0), t.extend(0.0), q.extend(0.0), falloff],
            bounds: Aabb::from_points(corners.into_iter().chain([DVec3::ZERO])),
            centre: None,
            is_parallel: false,
        }
    }

    pub fn is_projector(&self) -> bool {
        self.centre.is_none()
    }

    pub fn planes(&self, world_from_light: &DAffine3) -> [DVec4; 4] {
        let for_planes = DMat4::from(world_from_light.inverse()).transpose();
        self.planes.map(|plane| for_planes * plane)
    }

    pub fn bounds(&self, world_from_light: &DAffine3) -> Aabb {
        self.bounds.transformed(world_from_light)
    }

    /// A parallel light's direction is its `light_center` as written, however the light is turned.
    pub fn source(&self, world_from_light: &DAffine3) -> LightSource {
        match self.centre {
            _ if self.is_parallel => {
                LightSource::Parallel(self.centre.unwrap_or_default().normalize_or(DVec3::Z))
            }
            Some(centre) => LightSource::Point(world_from_light.transform_point3(centre)),
            None => LightSource::Projector(world_from_light.translation),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(pairs: &[(&str, &'static str)]) -> Option<Shape> {
        Shape::of(&|key: &str| pairs.iter().find(|(name, _)| *name == key).map(|&(_, value)| value))
    }

    /// Where a point is in the image, and along the falloff.
    fn lookup(shape: &Shape, point: DVec3) -> DVec3 {
        let [s, t, q, along] = shape.planes.map(|plane| plane.dot(point.extend(1.0)));
        DVec3::new(s / q, t / q, along)
    }

    #[test]
    fn a_projector_spans_its_image_from_the_top_left_corner() {
        let keys =
            [("light_target", "0 0 -200"), ("light_right", "100 0 0"), ("light_up", "0 50 0")];
        let whole = shape(&keys).unwrap();
        for (point, wanted) in
            [([-100.0, 50.0, -200.0], [0.0, 0.0, 1.0]), ([50.0, -25.0, -100.0], [1.0, 1.0, 0.5])]
        {
            let found = lookup(&whole, point.into());
            assert!(found.abs_diff_eq(wanted.into(), 1e-9), "{found}");
        }
        assert!(whole.bounds.min.abs_diff_eq(DVec3::new(-100.0, -50.0, -200.0), 1e-9));
        assert!(whole.bounds.max.abs_diff_eq(DVec3::new(100.0, 50.0, 0.0), 1e-9));

        let ends = [("light_start", "0 0 -100"), ("light_end", "0 0 -500")];
        let cut = shape(&[&keys[..], &ends].concat()).unwrap();
        assert!((lookup(&cut, DVec3::Z * -200.0).z - 0.25).abs() < 1e-9);
        assert!((cut.bounds.min.z + 500.0).abs() < 1e-9);
    }

    #[test]
    fn half_a_projector_and_a_flat_box_give_no_light() {
        assert_eq!(shape(&[("light_target", "0 0 -200")]), None);
        assert_eq!(shape(&[("light_radius", "100 0 100")]), None);
        let along = [("light_target", "0 0 -9"), ("light_right", "1 0 0"), ("light_up", "2 0 0")];
        assert_eq!(shape(&along), None);
    }
}
