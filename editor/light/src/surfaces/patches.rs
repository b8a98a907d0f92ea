//! Patches, tessellated as q3map2 does it for shadows and emitted light.

use std::sync::Arc;

use glam::{DVec3, Vec2};
use jamb_document::PrimitiveId;
use jamb_geometry::{Patch, PatchMesh, Plane};

use super::owner::Owner;
use super::surface::{Corner, Facet, Form, Surface, SurfaceKey, bounds_of};
use crate::shaders::Shader;

/// How far from a line or a plane still counts as on it.
const STRAIGHT: f64 = 0.1;

pub(super) fn surface(
    id: PrimitiveId,
    patch: &Patch,
    owner: &Owner,
    shader: Arc<Shader>,
) -> Surface {
    let mut placed = patch.clone();
    for point in placed.points_mut() {
        point.position += owner.displacement;
    }
    let mut even = placed.clone();
    even.subdivisions = Some([segments_per_span(patch); 2]);
    let mesh = even.mesh();
    let facets = facets(&mesh);
    let form = if shader.is_sky() {
        Form::Unlit
    } else if shader.lighting.has_lightmap {
        match plane_of(&mesh) {
            Some(plane) => Form::Flat(plane),
            None => Form::Curved(mesh, [patch.width(), patch.height()]),
        }
    } else if shader.shows_vertex_light() {
        Form::Vertices(placed.mesh().vertices.iter().map(|it| [it.position, it.normal]).collect())
    } else {
        Form::Unlit
    };
    Surface {
        key: SurfaceKey::Patch(id),
        entity: owner.entity,
        rules: owner.rules,
        shader,
        displacement: owner.displacement,
        bounds: bounds_of(&facets),
        facets,
        form,
        face: None,
        is_hull: false,
        is_drawn: true,
    }
}

/// The patch's most curved span decides for all of them.
fn segments_per_span(patch: &Patch) -> u32 {
    let size = |[start, middle, end]: [DVec3; 3]| {
        let legs = [middle - start, end - middle, end - start];
        let [first, second, chord] = legs.map(DVec3::normalize_or_zero);
        let is_straight = first.dot(second) > 0.99 && first.dot(chord) > 0.99;
        if is_straight || legs.iter().any(|leg| leg.length() < 0.125) {
            return 0.0;
        }
        legs[0].length() + 0.875 * legs[0].distance(legs[1])
    };
    let at = |column, row| patch.point(column, row).position;
    let mut largest = 0.0_f64;
    for column in 0..patch.width() {
        for row in 0..patch.height() {
            if column % 2 == 0 && column + 2 < patch.width() {
                largest = largest.max(size([0, 1, 2].map(|step| at(column + step, row))));
            }
            if row % 2 == 0 && row + 2 < patch.height() {
                largest = largest.max(size([0, 1, 2].map(|step| at(column, row + step))));
            }
        }
    }
    2 << [128.0, 256.0, 512.0].iter().filter(|&&limit| largest > limit).count()
}

fn plane_of(mesh: &PatchMesh) -> Option<Plane> {
    let middle = mesh.vertices[mesh.vertices.len() / 2];
    let plane = Plane::through(middle.position, middle.normal);
    mesh.vertices.iter().all(|it| plane.distance_to(it.position).abs() < STRAIGHT).then_some(plane)
}

fn facets(mesh: &PatchMesh) -> Vec<Facet> {
    let at = |column: usize, row: usize| mesh.vertices[column * mesh.rows + row];
    let columns = bends(mesh.columns, mesh.rows, |column, row| at(column, row).position);
    let rows = bends(mesh.rows, mesh.columns, |row, column| at(column, row).position);
    let last = Vec2::new((mesh.columns - 1) as f32, (mesh.rows - 1) as f32);
    let mut facets = Vec::new();
    for across in columns.windows(2) {
        for along in rows.windows(2) {
            let quad = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(column, row)| {
                let vertex = at(across[column], along[row]);
                let parameter = Vec2::new(across[column] as f32, along[row] as f32) / last;
                Corner { position: vertex.position, uv: vertex.uv.as_vec2(), parameter }
            });
            let plane = Plane::from_points([0, 1, 2].map(|index| quad[index].position));
            if plane.is_some_and(|plane| plane.distance_to(quad[3].position).abs() < STRAIGHT) {
                facets.push(Facet::quad(quad));
            } else {
                facets.extend(Facet::quad(quad).triangles().map(Facet::triangle));
            }
        }
    }
    facets
}

/// The first and the last of `count` lines of the mesh, and those between at which it bends.
fn bends(count: usize, length: usize, at: impl Fn(usize, usize) -> DVec3) -> Vec<usize> {
    let mut kept = vec![0];
    for line in 1..count - 1 {
        let before = kept[kept.len() - 1];
        let strays = |place| {
            let chord = (at(line + 1, place) - at(before, place)).normalize_or_zero();
            (at(line, place) - at(before, place)).reject_from_normalized(chord).length() >= STRAIGHT
        };
        if (0..length).any(strays) {
            kept.push(line);
        }
    }
    kept.push(count - 1);
    kept
}
