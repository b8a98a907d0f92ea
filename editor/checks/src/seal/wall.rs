//! Which brushes divide space for the compiler, reduced to their planes.

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::materials::SurfaceFlags;
use jamb_assets::profile::{AreaPortal, Pivot};
use jamb_document::{Document, PrimitiveId, objects};
use jamb_geometry::{Aabb, Brush, Face, FaceFlags, Plane};

use super::area_portals;
use super::bsp::NARROWEST;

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
        let (brush, owner, profile) = (primitive.brush()?, primitive.owner(), &game.profile);
        let is_portal = area_portals::is_working_portal(document, game, owner, brush);
        let seals = || {
            let mut flags = brush_flags(game, brush);
            let mut is_in_world = document.is_world_or_group(owner);
            if profile.compiler.detail_seals {
                flags.remove(SurfaceFlags::DETAIL);
                is_in_world |= document[owner].class().eq_ignore_ascii_case("func_detail");
            }
            let is_dropped = profile.compiler.is_strict
                && !Aabb::around(DVec3::ZERO, DVec3::splat(profile.world_half_size))
                    .contains(brush.bounds());
            is_in_world && flags.seals() && !is_dropped && !is_film(brush)
        };
        if !is_portal && !seals() {
            return None;
        }
        let is_displaced = document[owner].is_group() && profile.pivot != Pivot::OriginKey;
        let offset = if is_displaced { document[owner].origin() } else { DVec3::ZERO };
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

fn is_film(brush: &Brush) -> bool {
    brush.visible_faces().any(|(_, face)| -brush.reach(face.plane()).0 < NARROWEST)
}

pub(super) fn is_portal_face(game: &Game, face: &Face) -> bool {
    face_flags(game, face).contains(SurfaceFlags::AREA_PORTAL)
}

/// What the compiler makes of a face, from its material and from its own flags.
pub(crate) fn face_flags(game: &Game, face: &Face) -> SurfaceFlags {
    if game.profile.origin_contents.is_some() {
        return objects::face_flags(&game.materials, true, face);
    }
    let mut flags = game.materials.get(&face.surface.material).compiler_flags();
    let contents = face.surface.flags.unwrap_or_default().contents;
    if contents & FaceFlags::DETAIL != 0 && game.profile.dialect.has_face_flags() {
        flags |= SurfaceFlags::DETAIL;
    }
    flags
}

pub(crate) fn brush_flags(game: &Game, brush: &Brush) -> SurfaceFlags {
    let faces = brush.faces().iter().map(|face| face_flags(game, face));
    if !game.profile.compiler.first_face_decides {
        return faces.collect();
    }
    // A skipped face has no say, and one of glass makes a window wherever it stands.
    let first = faces.clone().find(|flags| !flags.contains(SurfaceFlags::SKIP));
    faces
        .filter(|flags| first.is_none() || !flags.contains(SurfaceFlags::NON_SOLID))
        .chain(first)
        .collect()
}
