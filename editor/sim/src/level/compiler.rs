//! What the map compiler does to each entity.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

use glam::{DVec3, Vec3};
use jamb_assets::Game;
use jamb_assets::materials::{Materials, SurfaceFlags};
use jamb_assets::profile::Pivot;
use jamb_document::{
    Document, Entity, EntityId, Shape as Drawn, hierarchy, imported_pivot, objects,
};
use jamb_geometry::{Aabb, Brush, MaterialName, Surface};

use super::entity::LevelEntity;
use super::rules::SpawnRules;
use crate::collision::{Contents, Shape, Solid};
use crate::math::Bounds;

pub(crate) struct Compiler {
    document: Document,
    materials: Arc<Materials>,
    origin_contents: Option<u32>,
    pivot: Pivot,
    /// The contents bit of a ladder, in games where a brush can be one.
    ladder_contents: u32,
    rules: &'static dyn SpawnRules,
    /// The world's, found when a door first asks.
    area_portals: OnceLock<Vec<Aabb>>,
    visportal_faces: OnceLock<Vec<Bounds>>,
}

impl Compiler {
    pub fn new(document: &Document, game: &Game, rules: &'static dyn SpawnRules) -> Self {
        Self {
            document: document.clone(),
            materials: Arc::clone(&game.materials),
            origin_contents: game.profile.origin_contents,
            pivot: game.profile.pivot,
            ladder_contents: game.profile.face_flags.contents.get("ladder").copied().unwrap_or(0),
            rules,
            area_portals: OnceLock::new(),
            visportal_faces: OnceLock::new(),
        }
    }

    pub fn entity(self: &Arc<Self>, id: EntityId, keys: Entity, rule: Pivot) -> LevelEntity {
        let (mut hinge, mut bounds) = (DVec3::ZERO, Aabb::EMPTY);
        let mut imported = None;
        if !keys.is_group() && !is_in_world(&self.document, id) {
            imported = imported_pivot::of(&self.document, &self.materials, id, rule);
            for (_, primitive) in self.document.primitives_of(id) {
                match primitive.brush() {
                    Some(brush) if self.is_origin(brush) => hinge = brush.bounds().center(),
                    _ => bounds = bounds.union(primitive.bounds().unwrap_or(Aabb::EMPTY)),
                }
            }
        }
        let (origin, pivot) = match rule {
            _ if hinge == DVec3::ZERO && self.rules.pivots_on_target(keys.class()) => {
                let pivot = keys.get("target").and_then(|name| self.origin_of(name));
                [pivot.unwrap_or_default(); 2].into()
            }
            Pivot::OriginBrush => (keys.origin() + hinge, hinge),
            Pivot::WholeOriginBrush => (keys.origin() + hinge.trunc(), hinge.trunc()),
            _ => [imported.unwrap_or(keys.origin()); 2].into(),
        };
        let has_model = !bounds.is_empty();
        let local =
            Bounds { min: (bounds.min - pivot).as_vec3(), max: (bounds.max - pivot).as_vec3() };
        let [compiler, surveyor] = [self, self].map(Arc::clone);
        let linked = bounds.translated(origin - pivot).grown(1.0);
        LevelEntity {
            id,
            class: keys.class().to_ascii_lowercase(),
            spawn_class: String::new(),
            inherited: None,
            drawn_axes: glam::DMat3::IDENTITY,
            keys,
            origin: origin.as_vec3(),
            spawn_point: origin,
            pivot,
            has_model,
            has_clip_model: false,
            is_passable: false,
            local_bounds: if has_model { local.grown(Vec3::ONE) } else { Bounds::default() },
            shape: Shape::lazy(self.rules.tracing(), move || compiler.solids(id, -pivot, |_| true)),
            mover: None,
            touches_area_portal: LazyLock::new(Box::new(move || surveyor.has_area_portal(linked))),
        }
    }

    fn origin_of(&self, name: &str) -> Option<DVec3> {
        self.document.with_name(name).next().map(|id| self.document[id].origin())
    }

    fn has_area_portal(&self, region: Aabb) -> bool {
        let portals = self.area_portals.get_or_init(|| {
            let mut verdicts = HashMap::<MaterialName, bool>::new();
            let mut is_portal = |name| {
                *verdicts.entry(name).or_insert_with(|| self.materials.get(&name).is_area_portal())
            };
            let portals = self.document.primitives().filter(|(_, primitive)| {
                primitive.shape().materials().any(&mut is_portal)
                    && is_in_world(&self.document, primitive.owner())
            });
            portals.filter_map(|(_, primitive)| primitive.bounds()).collect()
        });
        portals.iter().any(|portal| portal.intersects(region))
    }

    /// The box of each face of the world that has the area portal material, in map order.
    pub fn visportal_faces(&self) -> &[Bounds] {
        self.visportal_faces.get_or_init(|| {
            let mut verdicts = HashMap::<MaterialName, bool>::new();
            let mut faces = Vec::new();
            for (_, primitive) in self.document.primitives() {
                let Some(brush) = primitive.brush() else { continue };
                for (index, face) in brush.visible_faces() {
                    let name = face.surface.material;
                    let is_portal = verdicts
                        .entry(name)
                        .or_insert_with(|| self.materials.get(&name).is_area_portal());
                    if *is_portal && is_in_world(&self.document, primitive.owner()) {
                        let Aabb { min, max } = Aabb::from_points(brush.corners(index));
                        faces.push(Bounds { min: min.as_vec3(), max: max.as_vec3() });
                    }
                }
            }
            faces
        })
    }

    pub fn world_solids(&self) -> Vec<Solid> {
        let groups = self.document.entities().filter(|(id, _)| is_in_world(&self.document, *id));
        let solids = groups.flat_map(|(id, keys)| {
            let is_displaced =
                keys.is_group() && self.pivot != Pivot::OriginKey && !self.pivot.is_importers();
            let offset = if is_displaced { keys.origin() } else { DVec3::ZERO };
            self.solids(id, offset, |contents| contents != Contents::Empty)
        });
        solids.collect()
    }

    fn solids(&self, owner: EntityId, offset: DVec3, wanted: fn(Contents) -> bool) -> Vec<Solid> {
        let mut solids = Vec::new();
        if hierarchy::is_omitted(&self.document, owner.into()) {
            return solids;
        }
        for (_, primitive) in self.document.primitives_of(owner) {
            match primitive.shape() {
                Drawn::Brush(brush) => {
                    let contents = self.brush_contents(brush);
                    if wanted(contents) && !self.is_origin(brush) {
                        let faces = brush.visible_faces().map(|(index, face)| {
                            let corners = brush.corners(index).map(|corner| corner + offset);
                            (face.plane().normal, corners.collect())
                        });
                        solids.push(Solid::from_faces(&faces.collect::<Vec<_>>(), contents));
                    }
                }
                Drawn::Patch(patch) => {
                    let contents = contents_of(self.material_flags(patch.material));
                    if contents.stops_player() {
                        let mesh = patch.mesh();
                        let corner = |index: usize| mesh.vertices[index].position + offset;
                        let solid = |it: [usize; 3]| Solid::from_triangle(it.map(corner), contents);
                        solids.extend(mesh.triangles().filter_map(solid));
                    }
                }
                Drawn::Broken(_) => {}
            }
        }
        solids
    }

    fn is_origin(&self, brush: &Brush) -> bool {
        if self.pivot.is_importers() {
            return imported_pivot::is_origin_brush(&self.materials, brush);
        }
        let is_origin_face = |surface: &Surface| match (self.origin_contents, surface.flags) {
            (Some(bit), Some(flags)) => flags.contents & bit != 0,
            _ => self.materials.get(&surface.material).is_origin(),
        };
        self.pivot != Pivot::OriginKey && brush.faces().iter().any(|it| is_origin_face(&it.surface))
    }

    fn brush_contents(&self, brush: &Brush) -> Contents {
        let mut flags = brush.faces().iter().filter_map(|face| face.surface.flags);
        let is_ladder = flags.any(|flags| flags.contents & self.ladder_contents != 0);
        match contents_of(self.brush_flags(brush)) {
            Contents::Solid | Contents::Slick if is_ladder => Contents::Ladder,
            Contents::PlayerClip if is_ladder => Contents::ClipLadder,
            contents => contents,
        }
    }

    fn brush_flags(&self, brush: &Brush) -> SurfaceFlags {
        objects::brush_flags(&self.materials, self.origin_contents.is_some(), brush)
    }

    fn material_flags(&self, name: MaterialName) -> SurfaceFlags {
        self.materials.get(&name).flags
    }
}

pub(crate) fn is_in_world(document: &Document, id: EntityId) -> bool {
    let is_detail = |entity: &Entity| {
        ["func_detail", "func_detail_wall", "func_detail_fence"].contains(&entity.class())
    };
    document.is_world_or_group(id) || document.entity(id).is_some_and(is_detail)
}

fn contents_of(flags: SurfaceFlags) -> Contents {
    let by_flag = [
        (SurfaceFlags::PLAYER_CLIP, Contents::PlayerClip),
        (SurfaceFlags::LAVA, Contents::Lava),
        (SurfaceFlags::SLIME, Contents::Slime),
        (SurfaceFlags::WATER, Contents::Water),
        (SurfaceFlags::NON_SOLID, Contents::Empty),
        (SurfaceFlags::SLICK, Contents::Slick),
    ];
    let found = by_flag.into_iter().find(|(flag, _)| flags.contains(*flag));
    found.map_or(Contents::Solid, |(_, contents)| contents)
}
