//! Contents bits that make water flow and conveyors carry, each along one world axis.

use glam::DVec3;
use jamb_assets::Game;
use jamb_geometry::{Brush, FaceFlags, Transform};

use crate::orientation::SAME_AIM;
use crate::surfaces::effective_flags;

/// In the order of the profile's `current_contents`.
const FLOWS: [DVec3; 6] = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z];

/// Returns false if a current could only be given the nearest direction.
pub(in crate::edit) fn turn_currents(
    game: &Game,
    brush: &mut Brush,
    transform: &Transform,
) -> bool {
    let Some(bits) = game.profile.current_contents else { return true };
    let all = bits.iter().fold(0, |all, bit| all | bit);
    let has_current = |flags: FaceFlags| flags.contents & all != 0;
    if transform.is_translation()
        || !brush.faces().iter().any(|face| has_current(effective_flags(game, &face.surface)))
    {
        return true;
    }
    let mut is_exact = true;
    for surface in brush.surfaces_mut() {
        let flags = effective_flags(game, surface);
        let mut contents = flags.contents & !all;
        for (_, flow) in bits.iter().zip(FLOWS).filter(|(bit, _)| flags.contents & **bit != 0) {
            let wanted = transform.vector(flow).normalize();
            let closeness = |index: &usize| FLOWS[*index].dot(wanted);
            let nearest = (0..6).max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or(0);
            is_exact &= FLOWS[nearest].abs_diff_eq(wanted, SAME_AIM);
            contents |= bits[nearest];
        }
        if contents != flags.contents {
            surface.flags = Some(FaceFlags { contents, ..flags });
        }
    }
    is_exact
}
