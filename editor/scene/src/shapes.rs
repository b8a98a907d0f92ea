//! Adds brushes, patches, entity boxes and models to a mesh.

use glam::{DVec2, DVec3, Vec2, Vec3};
use jamb_assets::models::Surface;
use jamb_document::FilteredSurface;
use jamb_geometry::{Aabb, Axis, Brush, Patch, PatchMesh};
use jamb_render::{Blend, Colour, Corner, Light, MeshBuilder, Paint, Shadow};

use crate::baked_light::CornerLight;
use crate::materials::{MaterialCache, RenderMaterial};

/// How far a facing arrow stands out of its box.
pub(crate) const ARROW_REACH: f64 = 20.0;

const SEE_THROUGH_OPACITY: f32 = 0.4;

/// What the filters make of a face or a patch. Its edges are drawn in any case.
#[derive(Clone, Copy)]
pub(crate) enum Look {
    Usual,
    SeeThrough,
    Hidden,
}

impl Look {
    fn apply(self, mut material: RenderMaterial) -> Option<RenderMaterial> {
        match self {
            Self::Hidden if material.paint.shadow == Shadow::None => return None,
            // The game is lit with it there.
            Self::Hidden => material.paint.shadow = Shadow::Only,
            Self::SeeThrough if material.paint.blend.is_solid() => {
                material.paint.shader = None;
                material.paint.blend = Blend::Translucent;
                material.paint.colour = material.paint.colour.faded(SEE_THROUGH_OPACITY);
            }
            Self::SeeThrough | Self::Usual => {}
        }
        Some(material)
    }
}

pub(crate) fn add_brush(
    mesh: &mut MeshBuilder,
    brush: &Brush,
    materials: &MaterialCache,
    look_of: impl Fn(FilteredSurface) -> Look,
    edge_colour: Option<Colour>,
    light_of_face: impl Fn(usize) -> CornerLight,
) {
    let mut last = None;
    for (index, face) in brush.visible_faces() {
        let name = face.surface.material;
        let material: RenderMaterial = last
            .filter(|&(known, _)| known == name)
            .map_or_else(|| materials.get(name), |(_, material)| material);
        last = Some((name, material));
        let Some(material) = look_of(face.surface.into()).apply(material) else { continue };
        let uv_map = face.uv_map(material.texture_size);
        let corners =
            brush.corner_indices(index).iter().map(|&corner| brush.vertices()[usize::from(corner)]);
        // Whole repeats are taken off, since `f32` would blur a texture far from the origin.
        let repeats = match corners.clone().next() {
            Some(corner) if material.paint.shader.is_none_or(|it| !it.keeps_repeats) => {
                uv_map.uv(corner).floor()
            }
            _ => DVec2::ZERO,
        };
        let corners =
            corners.map(|corner| (corner.as_vec3(), (uv_map.uv(corner) - repeats).as_vec2()));
        let normal = face.plane().normal.as_vec3();
        let light = light_of_face(index);
        match material.is_reversed {
            false => mesh.lit_polygon(material.paint, light.get(), normal, corners),
            true => {
                mesh.lit_polygon(material.paint, light.reversed().get(), -normal, corners.rev())
            }
        }
    }
    let points = brush.vertices().iter().map(|vertex| vertex.as_vec3());
    mesh.edges(edge_colour, points, brush.edge_indices().map(|edge| edge.map(u32::from)));
}

pub(crate) fn add_patch(
    mesh: &mut MeshBuilder,
    patch: &Patch,
    materials: &MaterialCache,
    look_of: impl Fn(FilteredSurface) -> Look,
    edge_colour: Option<Colour>,
    light_of: impl Fn(&PatchMesh) -> CornerLight,
) {
    let grid = patch.mesh();
    let corners = grid.vertices.iter().map(|vertex| Corner {
        position: vertex.position.as_vec3(),
        normal: vertex.normal.as_vec3(),
        uv: vertex.uv.as_vec2(),
    });
    let triangles = grid.triangles().map(|triangle| triangle.map(|index| index as u32));
    let look = look_of(FilteredSurface { material: patch.material, flags: None });
    if let Some(material) = look.apply(materials.get(patch.material)) {
        add_curved(mesh, material, light_of(&grid).get(), corners, triangles);
    }

    // One line for each row and column of control points shows the curve without hiding it.
    let columns = grid.columns as u32;
    let rows = grid.rows as u32;
    let spread = |lines: usize, count: u32| {
        (0..lines as u32).map(move |line| line * (count - 1) / (lines as u32 - 1))
    };
    let along_columns = spread(patch.width(), columns).flat_map(|column| {
        (1..rows).map(move |row| [column * rows + row - 1, column * rows + row])
    });
    let along_rows = spread(patch.height(), rows).flat_map(|row| {
        (1..columns).map(move |column| [(column - 1) * rows + row, column * rows + row])
    });
    mesh.edges(
        edge_colour,
        grid.vertices.iter().map(|vertex| vertex.position.as_vec3()),
        along_columns.chain(along_rows),
    );
}

pub(crate) fn add_model_surface(
    mesh: &mut MeshBuilder,
    surface: &Surface,
    material: RenderMaterial,
    light: Light,
) {
    let corners = surface.vertices.iter().map(|vertex| Corner {
        position: vertex.position.into(),
        normal: vertex.normal.into(),
        uv: vertex.uv.into(),
    });
    add_curved(mesh, material, light, corners, surface.triangles.iter().copied());
}

fn add_curved(
    mesh: &mut MeshBuilder,
    material: RenderMaterial,
    light: Light,
    corners: impl Iterator<Item = Corner>,
    triangles: impl Iterator<Item = [u32; 3]>,
) {
    match material.is_reversed {
        false => mesh.triangles(material.paint, light, corners, triangles),
        true => mesh.triangles(
            material.paint,
            light,
            corners.map(|corner| Corner { normal: -corner.normal, ..corner }),
            triangles.map(|[a, b, c]| [a, c, b]),
        ),
    }
}

pub(crate) fn add_box_edges(mesh: &mut MeshBuilder, bounds: Aabb, colour: Colour) {
    let edges = (0..8).flat_map(|from| {
        [1, 2, 4].into_iter().filter(move |bit| from & bit == 0).map(move |bit| [from, from | bit])
    });
    mesh.edges(Some(colour), bounds.corners().map(|corner| corner.as_vec3()), edges);
}

pub(crate) fn add_box_faces(mesh: &mut MeshBuilder, bounds: Aabb, colour: Colour) {
    let half_size = bounds.size() / 2.0;
    for axis in Axis::ALL {
        let [across, up] = axis.others().map(|other| other.unit() * half_size);
        for side in [-1.0, 1.0] {
            let normal = axis.unit() * side;
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|(x, y)| bounds.center() + normal * half_size + across * (x * side) + up * y);
            add_aid(mesh, colour, normal, &corners);
        }
    }
}

/// An arrow out of a box, the way its entity faces.
pub(crate) fn add_facing_arrow(
    mesh: &mut MeshBuilder,
    bounds: Aabb,
    direction: DVec3,
    colour: Colour,
) {
    const HEAD_LENGTH: f64 = 10.0;
    const HEAD_RADIUS: f64 = 4.0;
    let to_surface = (bounds.size().max(DVec3::ONE) / 2.0 / direction.abs()).min_element();
    let neck = bounds.center() + direction * (to_surface + ARROW_REACH - HEAD_LENGTH);
    let tip = neck + direction * HEAD_LENGTH;
    let side = DVec3::Z.cross(direction).normalize_or(DVec3::Y) * HEAD_RADIUS;
    let up = direction.cross(side);
    let rim = [neck + side, neck + up, neck - side, neck - up];
    add_aid(mesh, colour, -direction, &[rim[3], rim[2], rim[1], rim[0]]);
    for index in 0..4 {
        let [from, to] = [rim[index], rim[(index + 1) % 4]];
        add_aid(mesh, colour, (to - from).cross(tip - from).normalize(), &[from, to, tip]);
    }
    let points = [bounds.center(), tip].into_iter().chain(rim).map(|point| point.as_vec3());
    mesh.edges(Some(colour), points, [[0, 1], [1, 2], [1, 3], [1, 4], [1, 5]]);
}

/// One face in one colour, with its outline.
pub(crate) fn add_face_marker(mesh: &mut MeshBuilder, brush: &Brush, face: usize) {
    let corners: Vec<DVec3> = brush.corners(face).collect();
    // The instance's tint gives the colour.
    add_aid(mesh, Colour::WHITE.faded(0.2), brush.faces()[face].plane().normal, &corners);
    let count = corners.len() as u32;
    mesh.edges(
        None,
        corners.iter().map(|corner| corner.as_vec3()),
        (0..count).map(|index| [index, (index + 1) % count]),
    );
}

fn add_aid(mesh: &mut MeshBuilder, colour: Colour, normal: DVec3, corners: &[DVec3]) {
    let corners = corners.iter().map(|corner| -> (Vec3, Vec2) { (corner.as_vec3(), Vec2::ZERO) });
    mesh.polygon(Paint { is_aid: true, ..Paint::plain(colour) }, normal.as_vec3(), corners);
}
