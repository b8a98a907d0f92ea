//! Leaves that should move as one, and do not.

use jamb_assets::profile::{Away, StartOpen, Swing};
use jamb_document::{EntityId, edit};
use jamb_geometry::Aabb;

use super::door::Door;
use crate::Problem;
use crate::sweep::NEIGHBOUR_REACH;

/// `doors` are in map order.
fn find<'a, 'd>(doors: &'a [Door<'d>], id: EntityId) -> Option<&'a Door<'d>> {
    doors.binary_search_by_key(&id, Door::id).ok().map(|index| &doors[index])
}

/// In Quake III a team moves only while its leader does.
pub(super) fn check_pace(door: &Door, doors: &[Door], problems: &mut Vec<Problem>) {
    let Some(moving_ms) = door.in_game.freezes_after_ms else { return };
    let Some(leader) = door.in_game.team.first().and_then(|&id| find(doors, id)) else { return };
    let [own_ms, leaders_ms] = [door, leader].map(|it| it.in_game.duration_ms);
    let (id, seconds) = (door.id(), f64::from(leaders_ms) / 1000.0);
    let complaint = format!(
        "freezes at {:.0}° of its {}°: it needs {} s, and stops when its team's first leaf arrives after {seconds} s",
        door.in_game.degrees.abs() * f64::from(moving_ms) / f64::from(own_ms),
        door.in_game.degrees.abs(),
        f64::from(own_ms) / 1000.0,
    );
    problems.push(
        door.warning("door-team-freezes", &complaint)
            .with_fix("Make it keep pace", move |edit| edit::set_swing_seconds(edit, id, seconds)),
    );
}

/// Each double door is looked at once, from its later leaf.
pub(super) fn check_pair(door: &Door, doors: &[Door], problems: &mut Vec<Problem>) {
    let near = door.map.doors_near(Aabb::from_points(door.leaf.ends()).grown(NEIGHBOUR_REACH));
    let mut earlier = near.range(..door.id()).filter_map(|&id| find(doors, id));
    let Some(other) = earlier.find(|it| it.leaf.is_hung() && it.leaf.meets(&door.leaf)) else {
        return;
    };
    let (own, others, id) = (door.in_game, other.in_game, door.id());
    let has_teams = !door.map.game.profile.links.team_keys.is_empty();
    // Where only a team's first leaf reads the axis flags, hatches cannot be teamed.
    let can_team = door.class.rules.start_open != StartOpen::YawOnly || own.axis.z != 0.0;
    if has_teams && can_team && !door.map.move_together(own, others) {
        let pair = [other.id(), id];
        let (complaint, label) = if door.class.rules.pairs_by_portal {
            (
                "meets another leaf, but shares no visportal with it, so each opens by itself",
                "Make them peers",
            )
        } else {
            (
                "meets another leaf, but is not in a team with it, so each opens by itself",
                "Put both in one team",
            )
        };
        problems.push(
            door.warning("door-no-team", complaint)
                .on(other.id())
                .with_fix(label, move |edit| edit::join_team(edit, &pair)),
        );
    }
    // Some games choose the direction of each leaf as they open it.
    let chooses_each =
        (own.opens_away || others.opens_away) && door.class.rules.away != Away::WholeTeam;
    if (own.axis * own.degrees).dot(others.axis * others.degrees) > 0.0 && !chooses_each {
        // A leaf is more likely meant to open to the side that its hinge is on.
        let opens_to_hinge = |it: &Door| it.leaf.bounds.center().y * it.in_game.degrees < 0.0;
        let door = if opens_to_hinge(door) && !opens_to_hinge(other) { other } else { door };
        let (id, swing) =
            (door.id(), Swing { axis: door.in_game.axis, degrees: -door.in_game.degrees });
        problems.push(
            door.warning(
                "door-same-turn",
                "turns the same way as the leaf that it meets, so one opens in and the other out",
            )
            .with_fix("Reverse this leaf", move |edit| edit::set_swing(edit, id, swing)),
        );
    }
}
