//! What a player would see of a map, as polygons, for the formats that hold meshes.

use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3};
use jamb_assets::Game;
use jamb_assets::materials::Sides;
use jamb_assets::models::{Format, ModelRequest};
use jamb_document::models::{Remaps, is_drawn, placed_model};
use jamb_document::objects::texture_size;
use jamb_document::{Document, EntityId, Shape};
use jamb_geometry::MaterialName;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub position: DVec3,
    pub uv: DVec2,
    pub normal: DVec3,
}

/// Polygons of one material, anticlockwise seen from the front.
pub(super) struct Piece {
    pub material: MaterialName,
    pub vertices: Vec<Vertex>,
    pub polygons: Vec<Vec<usize>>,
}

impl Piece {
    pub fn transformed(mut self, transform: &DAffine3) -> Self {
        let turn_normal = transform.matrix3.inverse().transpose();
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (turn_normal * vertex.normal).normalize_or(DVec3::Z);
        }
        if transform.matrix3.determinant() < 0.0 {
            self.reverse_polygons();
        }
        self
    }

    fn reverse_polygons(&mut self) {
        for polygon in &mut self.polygons {
            polygon.reverse();
        }
    }

    /// `None` if the game draws nothing for it. One that shows only its back is turned round.
    fn into_seen(mut self, game: &Game) -> Option<Self> {
        let material = game.materials.get(&self.material);
        let is_finite =
            |it: &Vertex| it.position.as_vec3().is_finite() && it.uv.as_vec2().is_finite();
        let is_drawn = !material.is_tool() && !material.is_sky() && !material.is_fog();
        if !is_drawn || self.polygons.is_empty() || !self.vertices.iter().all(is_finite) {
            return None;
        }
        if material.sides == Sides::Back {
            self.reverse_polygons();
            for vertex in &mut self.vertices {
                vertex.normal = -vertex.normal;
            }
        }
        Some(self)
    }
}

/// An entity's brushes and patches, where they are drawn. A trigger shows none, whatever its texture.
pub(super) fn own_pieces(document: &Document, game: &Game, id: EntityId) -> Vec<Piece> {
    if document[id].has_class_starting("trigger_") {
        return Vec::new();
    }
    let pieces = document.primitives_of(id).flat_map(|(_, it)| shape_pieces(game, it.shape()));
    pieces.filter_map(|piece| piece.into_seen(game)).collect()
}

fn shape_pieces(game: &Game, shape: &Shape) -> Vec<Piece> {
    match shape {
        Shape::Brush(brush) => {
            let pieces = brush.visible_faces().map(|(index, face)| {
                let material = face.surface.material;
                let normal = face.plane().normal;
                let uv_map = face.uv_map(texture_size(game, material));
                let vertex = |position| Vertex { position, uv: uv_map.uv(position), normal };
                let vertices: Vec<_> = brush.corners(index).map(vertex).collect();
                Piece { material, polygons: vec![(0..vertices.len()).collect()], vertices }
            });
            pieces.collect()
        }
        Shape::Patch(patch) => {
            let mesh = patch.mesh();
            let vertices = mesh.vertices.iter().map(|it| Vertex {
                position: it.position,
                uv: it.uv,
                normal: it.normal,
            });
            let polygons = mesh.triangles().map(Vec::from).collect();
            vec![Piece { material: patch.material, vertices: vertices.collect(), polygons }]
        }
        Shape::Broken(_) => Vec::new(),
    }
}

/// A model with the materials that one entity gives it. Entities with equal ones can share a mesh.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PaintedModel {
    pub request: ModelRequest,
    remaps: Remaps,
}

impl PaintedModel {
    /// With `world_from_model`. A player start's model is the editor's, and is not in the game.
    pub fn of(document: &Document, game: &Game, id: EntityId) -> Option<(Self, DAffine3)> {
        let entity = &document[id];
        if document.is_world_or_group(id) || game.profile.is_player_start(entity.class()) {
            return None;
        }
        let (request, world_from_model) = placed_model(document, game, id)?;
        Some((Self { request, remaps: Remaps::of(entity) }, world_from_model))
    }

    /// About the model's own origin. A sprite has none, and a model that cannot be read gives `None`.
    pub fn pieces(&self, game: &Game) -> Option<Vec<Piece>> {
        let model = game.models.load(&self.request).ok()?;
        if matches!(model.format, Format::Sprite(_)) {
            return Some(Vec::new());
        }
        let pieces = model.surfaces.iter().map(|surface| {
            let vertices = surface.vertices.iter().map(|vertex| Vertex {
                position: Vec3::from(vertex.position).as_dvec3(),
                uv: Vec2::from(vertex.uv).as_dvec2(),
                normal: Vec3::from(vertex.normal).as_dvec3(),
            });
            let polygon = |triangle: &[u32; 3]| triangle.map(|index| index as usize).into();
            Piece {
                material: self.remaps.material(game, &surface.material),
                vertices: vertices.collect(),
                polygons: surface.triangles.iter().map(polygon).collect(),
            }
        });
        let drawn = pieces.filter(|piece| is_drawn(game, &piece.material));
        Some(drawn.filter_map(|piece| piece.into_seen(game)).collect())
    }
}

/// Both formats have Y up, where a map has Z.
pub(super) fn y_up(vector: DVec3) -> DVec3 {
    // Adding zero turns -0 into 0.
    DVec3::new(vector.x, vector.z, -vector.y) + 0.0
}

/// One note for all the things of a kind that were lost, naming the first.
pub(super) fn loss_note<T: std::fmt::Display>(
    what: &str,
    lost: impl IntoIterator<Item = T>,
) -> Option<String> {
    let mut lost = lost.into_iter();
    let first = lost.next()?;
    Some(format!("{what}, such as {first}: {}", lost.count() + 1))
}

pub(super) const PLAIN_MATERIALS: &str = "materials left plain for want of a picture";
pub(super) const UNREAD_MODELS: &str = "models left out because they cannot be read";
