//! What id Tech 4 collides with in place of a model.

use glam::{DVec3, Vec3};
use jamb_formats::model::{MAX_FILE_BYTES, Model, collision};
use jamb_formats::text::decode;

use crate::files::{AssetError, Files, split_extension};
use crate::materials::{Materials, SurfaceFlags};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClipMesh {
    pub triangles: Vec<[DVec3; 3]>,
    /// The lowest and the highest corner; both 0 if there are no triangles.
    pub bounds: [DVec3; 2],
}

impl ClipMesh {
    pub(crate) fn new(triangles: Vec<[DVec3; 3]>) -> Self {
        let corners = || triangles.iter().flatten().copied();
        let bounds =
            [DVec3::min, DVec3::max].map(|pick| corners().reduce(pick).unwrap_or_default());
        Self { triangles, bounds }
    }

    /// From the `.cm` file beside the model at `path`, if there is one that holds its shape.
    pub(super) fn read(
        files: &Files,
        materials: &Materials,
        path: &str,
    ) -> Result<Option<Self>, AssetError> {
        let Some(file) = files.find(&format!("{}.cm", split_extension(path).0)) else {
            return Ok(None);
        };
        let bytes = file.read_start(MAX_FILE_BYTES)?;
        let polygons = collision::parse(&decode(&bytes), path);
        let Some(polygons) = polygons.map_err(|cause| AssetError::unusable(file, cause))? else {
            return Ok(None);
        };
        let is_solid =
            |flags: SurfaceFlags| flags.blocks_player() || flags.contains(SurfaceFlags::COLLISION);
        let mut triangles = Vec::new();
        for polygon in polygons.iter().filter(|it| is_solid(materials.get(&it.material).flags)) {
            let corner = |index: usize| Vec3::from(polygon.corners[index]).as_dvec3();
            triangles
                .extend((2..polygon.corners.len()).map(|last| [0, last - 1, last].map(corner)));
        }
        Ok(Some(Self::new(triangles)))
    }

    /// The collision surfaces if there are any, and else all that are solid.
    pub(super) fn of_model(model: &Model, materials: &Materials) -> Self {
        let flags: Vec<_> =
            model.surfaces.iter().map(|it| materials.get(&it.material).flags).collect();
        let has_collision = flags.iter().any(|flags| flags.contains(SurfaceFlags::COLLISION));
        let mut triangles = Vec::new();
        for (surface, flags) in model.surfaces.iter().zip(flags) {
            let counts = if has_collision {
                flags.contains(SurfaceFlags::COLLISION)
            } else {
                flags.blocks_player()
            };
            if counts {
                let corner = |index: u32| {
                    DVec3::from(surface.vertices[index as usize].position.map(f64::from))
                };
                triangles.extend(surface.triangles.iter().map(|triangle| triangle.map(corner)));
            }
        }
        Self::new(triangles)
    }
}
