//! What an id Tech 4 entity without brushes collides with.

use std::sync::Arc;

use glam::{DMat3, DVec2, DVec3};

use crate::game::Game;
use crate::models::ClipMesh;
use crate::profile::{axes_of_angles, read_number, read_vector};

/// The game's limit for a cylinder, which has two corners for each side.
const MOST_SIDES: f64 = 16.0;

#[derive(Clone, Debug, PartialEq)]
pub struct ClipModel {
    /// About the entity's origin, before it is turned. Empty if its model is missing.
    pub mesh: Arc<ClipMesh>,
    /// The world directions of its own X, Y and Z.
    pub axes: DMat3,
}

impl ClipModel {
    /// `own` looks up the entity's keys in the map. `None` if neither they nor its class give a shape.
    pub fn of<'a>(
        game: &'a Game,
        class: &str,
        own: &impl Fn(&str) -> Option<&'a str>,
    ) -> Option<Self> {
        let inherited = game.profile.classes.inherited_keys(class)?;
        let keys = |key: &str| {
            let value = own(key).or_else(|| inherited.get(key).map(String::as_str));
            value.filter(|value| !value.is_empty())
        };
        let number = |key| keys(key).map_or(0.0, read_number);
        let corners = match (keys("mins"), keys("maxs"), keys("size").map(read_vector)) {
            (Some(min), Some(max), _) => Some([min, max].map(read_vector)),
            (_, _, Some(size)) => Some([(size / -2.0).with_z(0.0), (size / 2.0).with_z(size.z)]),
            _ => None,
        };
        let of_file = |path| game.models.collision(path).unwrap_or_default();
        let mesh = match (keys("clipmodel"), corners) {
            (Some(path), _) => of_file(path),
            _ if number("noclipmodel") != 0.0 => Arc::default(),
            (None, Some(corners)) => {
                Arc::new(ClipMesh::new(prism(corners, number("cylinder"), number("cone"))))
            }
            (None, None) => {
                let path = keys("model").filter(|path| Some(*path) != keys("name"))?;
                of_file(path)
            }
        };
        Some(Self { mesh, axes: spawn_axes(&keys) })
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.mesh.triangles.iter().flatten().copied()
    }
}

/// From `rotation`, or else the yaw `angle`. id Tech 4 does not read `angles`.
pub fn spawn_axes<'a>(keys: &impl Fn(&str) -> Option<&'a str>) -> DMat3 {
    let numbers: Vec<_> =
        keys("rotation").unwrap_or_default().split_whitespace().map(read_number).collect();
    let rotation = numbers.first_chunk().map(DMat3::from_cols_array);
    let by_yaw = || axes_of_angles(DVec3::Y * keys("angle").map_or(0.0, read_number));
    rotation.filter(|rotation| rotation.determinant().is_normal()).unwrap_or_else(by_yaw)
}

/// A box, or an upright cylinder or cone inside it if one of those has sides.
fn prism([min, max]: [DVec3; 2], cylinder_sides: f64, cone_sides: f64) -> Vec<[DVec3; 3]> {
    let centre = min.midpoint(max).truncate();
    let half = (max - min).truncate() / 2.0;
    let is_cone = cylinder_sides < 1.0 && cone_sides >= 1.0;
    let sides = if is_cone { cone_sides } else { cylinder_sides };
    let outline: Vec<_> = if sides >= 1.0 {
        let sides = sides.trunc().clamp(3.0, MOST_SIDES);
        let spoke = |index| DVec2::from_angle(std::f64::consts::TAU * f64::from(index) / sides);
        (0..sides as u32).map(spoke).collect()
    } else {
        vec![DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE, DVec2::new(1.0, -1.0)]
    };
    let bottom = |spoke: DVec2| (centre + half * spoke).extend(min.z);
    let top = |spoke: DVec2| if is_cone { centre } else { centre + half * spoke }.extend(max.z);
    let mut triangles = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        triangles.push([bottom(DVec2::ZERO), bottom(to), bottom(from)]);
        triangles.push([bottom(from), bottom(to), top(to)]);
        if !is_cone {
            triangles.push([bottom(from), top(to), top(from)]);
            triangles.push([top(DVec2::ZERO), top(from), top(to)]);
        }
    }
    triangles
}
