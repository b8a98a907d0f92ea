//! Brushes whose faces disagree about what is inside. One face of water makes a wall a pool.

use jamb_assets::layout::MaterialStyle;
use jamb_assets::materials::SurfaceFlags;
use jamb_document::{Primitive, PrimitiveId};
use jamb_geometry::Face;

use crate::seal::face_flags;
use crate::{Context, Problem};

const KINDS: [(SurfaceFlags, &str); 7] = [
    (SurfaceFlags::ORIGIN, "an origin"),
    (SurfaceFlags::AREA_PORTAL, "an area portal"),
    (SurfaceFlags::LAVA, "lava"),
    (SurfaceFlags::SLIME, "slime"),
    (SurfaceFlags::WATER, "water"),
    (SurfaceFlags::FOG, "fog"),
    (SurfaceFlags::CLIP, "clip"),
];

pub fn check(
    context: &Context<'_>,
    id: PrimitiveId,
    primitive: &Primitive,
    problems: &mut Vec<Problem>,
) {
    // An importer takes each face by itself.
    if !context.game.profile.has_compiler {
        return;
    }
    let Some(brush) = primitive.brush() else { return };
    let mut faces = brush.faces().iter().filter_map(|face| Some((face, contents(context, face)?)));
    let Some((first, first_kind)) = faces.next() else { return };
    if let Some((other, other_kind)) = faces.find(|&(_, kind)| kind != first_kind) {
        let [first, other] = [first, other].map(|face| face.surface.material);
        let message = format!(
            "This brush is {first_kind} by its {first} face and {other_kind} by its {other} face. \
             It can be only one."
        );
        problems.push(Problem::warning("mixed-contents", message).on(id));
    }
}

/// `None` for a face that goes with anything, such as caulk, and for one that may be anything.
fn contents(context: &Context<'_>, face: &Face) -> Option<&'static str> {
    let (flags, game) = (face_flags(context.game, face), context.game);
    let material = game.materials.get(&face.surface.material);
    let is_told_by_name = game.profile.assets.style == MaterialStyle::Wad;
    let is_unknown = material.is_unlisted || (material.is_missing() && !is_told_by_name);
    let is_neutral = material.is_tool() || flags.intersects(SurfaceFlags::OPEN);
    let special = KINDS.iter().find(|(kind, _)| flags.intersects(*kind));
    special.map(|&(_, name)| name).or((!is_neutral && !is_unknown).then_some("solid"))
}
