//! Which brushes divide space for the compiler, reduced to their planes.

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::materials::SurfaceFlags;
use jamb_assets::profile::AreaPortal;
use jamb_document::{Document, EntityId, PrimitiveId};
use jamb_geometry::{Aabb, Brush, Face, MaterialName, Plane};

use super::rules::{self, face_flags};

/// q3map2 sees neither a gap nor a wall that is narrower than this.
pub(super) const NARROWEST: f64 = 0.2;
/// A portal that is one face is taken for a slab this thick.
const PORTAL_FACE_THICKNESS: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wall {
    pub planes: Vec<Plane>,
    pub bounds: Aabb,
    /// Set for an area portal, which divides areas and lets the void through.
    pub portal: Option<PrimitiveId>,
}

impl Wall {
    /// `None` for whatever neither seals nor divides areas.
    pub fn of(document: &Document, game: &Game, id: PrimitiveId) -> Option<Self> {
        let primitive = document.primitive(id)?;
        let brush = primitive.brush()?;
        let owner = primitive.owner();
        let profile = &game.profile;
        let is_portal = is_working_portal(document, game, owner, brush);
        let world = Aabb::around(DVec3::ZERO, DVec3::splat(profile.world_half_size));
        let is_dropped = profile.compiler.is_strict && !world.contains(brush.bounds());
        if !is_portal
            && (is_dropped || !rules::seals(document, game, owner, brush) || is_film(brush))
        {
            return None;
        }
        let offset = rules::displacement(game, &document[owner]);
        let mut planes: Vec<_> = brush.visible_faces().map(|(_, face)| face.plane()).collect();
        if is_portal && profile.area_portal == AreaPortal::WorldFace {
            let (_, face) = brush.visible_faces().find(|(_, face)| is_portal_face(game, face))?;
            let back = face.plane().flipped();
            planes.push(Plane { distance: back.distance + PORTAL_FACE_THICKNESS, ..back });
        }
        planes.iter_mut().for_each(|plane| plane.distance += plane.normal.dot(offset));
        Some(Self {
            planes,
            bounds: brush.bounds().translated(offset),
            portal: is_portal.then_some(id),
        })
    }
}

/// The missing materials of a brush that seals. Each is taken for solid, and may not be.
pub(crate) fn assumed_materials(game: &Game, brush: &Brush) -> impl Iterator<Item = MaterialName> {
    let assumed = brush.faces().iter().filter(|face| rules::is_assumed_solid(game, face));
    assumed.map(|face| face.surface.material)
}

fn is_film(brush: &Brush) -> bool {
    brush.visible_faces().any(|(_, face)| -brush.reach(face.plane()).0 < NARROWEST)
}

fn is_portal_face(game: &Game, face: &Face) -> bool {
    face_flags(game, face).contains(SurfaceFlags::AREA_PORTAL)
}

/// Whether the compiler takes this brush of this entity for an area portal.
fn is_working_portal(document: &Document, game: &Game, owner: EntityId, brush: &Brush) -> bool {
    match game.profile.area_portal {
        AreaPortal::None => false,
        AreaPortal::TargetedEntity => {
            document[owner].class().eq_ignore_ascii_case(AreaPortal::CLASS)
        }
        AreaPortal::WorldBrush | AreaPortal::WorldFace => {
            document.is_world_or_group(owner) && has_portal_face(game, brush)
        }
    }
}

pub(crate) fn has_portal_face(game: &Game, brush: &Brush) -> bool {
    brush.faces().iter().any(|face| is_portal_face(game, face))
}
