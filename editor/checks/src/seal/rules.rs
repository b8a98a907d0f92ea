//! Which brushes seal and which entities start the flood, by the profile's `[compiler]` table.

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::materials::SurfaceFlags;
use jamb_assets::profile::{
    ExemptValue, FloodExemption, FloodFrom, FloodStart, GroupOrigin, Pivot,
};
use jamb_document::{Document, Entity, EntityId, objects};
use jamb_geometry::{Brush, Face, FaceFlags};

/// Settles a point that lies on a face the way q3map2 does: it counts as being on the side with
/// the higher coordinate.
pub(super) const OFF_THE_FACE: DVec3 = DVec3::splat(1e-3);

/// Whether a brush of this entity keeps the void out.
pub(super) fn seals(document: &Document, game: &Game, owner: EntityId, brush: &Brush) -> bool {
    let rules = &game.profile.compiler;
    if is_part_of_world(document, game, owner) {
        return has_sealing_contents(game, brush);
    }
    let is_sky = |face: &Face| match &rules.names {
        Some(names) => names.is_sky(&face.surface.material),
        None => face_flags(game, face).contains(SurfaceFlags::SKY),
    };
    is_among(&rules.sky_sealing_classes, &document[owner]) && is_sky(&brush.faces()[0])
}

fn is_among(classes: &[String], entity: &Entity) -> bool {
    classes.iter().any(|class| class.eq_ignore_ascii_case(entity.class()))
}

fn is_on(entity: &Entity, key: &str) -> bool {
    entity.number(key).is_some_and(|number| number != 0.0)
}

fn is_part_of_world(document: &Document, game: &Game, id: EntityId) -> bool {
    if id == document.world() {
        return true;
    }
    let rules = &game.profile.compiler;
    let entity = &document[id];
    let is_merged = if entity.is_group() {
        rules.merge_groups_key.as_ref().is_none_or(|key| is_on(&document[document.world()], key))
    } else {
        rules.detail_seals && entity.class().eq_ignore_ascii_case("func_detail")
    };
    is_merged
        && !rules.no_seal_key.as_ref().is_some_and(|key| is_on(entity, key))
        && !is_removed(document, game, entity)
}

/// Whether the world tells the compiler to leave this entity's class out.
fn is_removed(document: &Document, game: &Game, entity: &Entity) -> bool {
    let Some(start) = &game.profile.compiler.remove_classes_key else { return false };
    document[document.world()].properties().iter().any(|property| {
        property.key().get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
            && property.value().eq_ignore_ascii_case(entity.class())
    })
}

/// Whether a change to the world's keys can change what other entities seal.
pub(crate) fn world_keys_matter(game: &Game) -> bool {
    let rules = &game.profile.compiler;
    rules.merge_groups_key.is_some() || rules.remove_classes_key.is_some()
}

fn has_sealing_contents(game: &Game, brush: &Brush) -> bool {
    let rules = &game.profile.compiler;
    if let Some(names) = &rules.names {
        let faces = if rules.first_face_decides { &brush.faces()[..1] } else { brush.faces() };
        let mut materials = faces.iter().map(|face| face.surface.material);
        return materials.clone().any(|name| names.forces_solid(&name))
            || !materials.any(|name| names.is_open(&name));
    }
    let mut flags = if rules.first_face_ignored {
        brush.faces()[1..].iter().map(|face| face_flags(game, face)).collect()
    } else {
        brush_flags(game, brush)
    };
    if rules.detail_seals {
        flags.remove(SurfaceFlags::DETAIL);
    }
    flags.seals()
}

/// Whether it takes a material that is missing to know what the compiler makes of this face.
pub(super) fn is_assumed_solid(game: &Game, face: &Face) -> bool {
    let has_own_contents = game.profile.origin_contents.is_some()
        && face.surface.flags.is_some_and(|flags| flags.contents != 0);
    let material = game.materials.get(&face.surface.material);
    game.profile.compiler.names.is_none()
        && !has_own_contents
        && material.is_missing()
        && material.declared_at.is_none()
}

/// How far the compiler moves an entity's brushes from where they are drawn.
pub(super) fn displacement(game: &Game, owner: &Entity) -> DVec3 {
    match game.profile.compiler.group_origin {
        GroupOrigin::Added if owner.is_group() => owner.origin(),
        GroupOrigin::Subtracted if owner.is_group() => -owner.origin(),
        _ => DVec3::ZERO,
    }
}

/// Where the flood starts for an entity, if it starts any.
pub(super) fn flood_start(document: &Document, game: &Game, id: EntityId) -> Option<DVec3> {
    let rules = &game.profile.compiler;
    let entity = &document[id];
    let origin = match rules.flood_from {
        _ if id == document.world() => return None,
        FloodFrom::PointEntities | FloodFrom::PlacedPointEntities => {
            document.is_point_entity(id).then(|| entity.origin())?
        }
        FloodFrom::Origins | FloodFrom::PlacedOrigins => {
            // Looking through a layer's brushes for a pivot would cost as much as the whole map.
            let has_no_pivot = game.profile.pivot == Pivot::OriginKey || entity.is_group();
            let pivot = if has_no_pivot { None } else { objects::drawn_pivot(document, game, id) };
            pivot.or(entity.vector("origin"))?
        }
    };
    let must_be_placed =
        matches!(rules.flood_from, FloodFrom::PlacedPointEntities | FloodFrom::PlacedOrigins);
    let is_exempt = (must_be_placed && origin == DVec3::ZERO)
        || is_among(&rules.unflooded_classes, entity)
        || rules.no_flood_key.as_ref().is_some_and(|key| is_on(entity, key))
        || rules.flood_exemptions.iter().any(|exemption| exempts(exemption, game, entity))
        || is_removed(document, game, entity);
    let lift = if rules.flood_start == FloodStart::AUnitUp { DVec3::Z } else { DVec3::ZERO };
    (!is_exempt).then_some(origin + lift + OFF_THE_FACE)
}

fn exempts(
    FloodExemption { class, key, when }: &FloodExemption,
    game: &Game,
    entity: &Entity,
) -> bool {
    class.as_ref().is_none_or(|class| class.eq_ignore_ascii_case(entity.class()))
        && match when {
            ExemptValue::Any => entity.position(key).is_some(),
            ExemptValue::NotZero => is_on(entity, key),
            ExemptValue::FogMaterial => {
                entity.get(key).is_some_and(|name| game.materials.get(name).is_fog())
            }
        }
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
