//! Doors that touch work as one: a chain.

use glam::Vec3;
use jamb_assets::profile::OpenedBy;

use super::state::key_of;
use crate::engines::edicts::is_left_out_at_normal_skill;
use crate::level::{LevelEntity, Mover};
use crate::math::Bounds;

const DONT_LINK: u32 = 4;
const FIELD_HEIGHT: f32 = 8.0;

/// Makes each chain a team, with its leader's name, opener and field.
pub fn link_doors(movers: &mut [Mover], entities: &[LevelEntity], names: &mut [Option<&str>]) {
    let links = |mover: &Mover| {
        mover.class.is_door() && !is_left_out_at_normal_skill(&entities[mover.entity])
    };
    let doors: Vec<_> = (0..movers.len()).filter(|&index| links(&movers[index])).collect();
    // The game compares boxes about each door's own origin.
    let bounds: Vec<_> = movers.iter().map(|it| entities[it.entity].drawn_bounds()).collect();
    for (place, &leader) in doors.iter().enumerate() {
        let entity = &entities[movers[leader].entity];
        if movers[leader].leader != leader || entity.class == "func_door_secret" {
            continue;
        }
        if entity.keys.spawnflags() & DONT_LINK != 0 {
            // Only linking makes a field, so such a door has none.
            movers[leader].field = None;
            movers[leader].opened_by.take_if(|opener| *opener == OpenedBy::Approach);
        } else {
            let mut latest = leader;
            for &door in &doors[place + 1..] {
                if !bounds[latest].touches(&bounds[door]) {
                    continue;
                }
                if movers[door].leader != door {
                    movers[leader].crosses = Some(movers[door].entity);
                    break;
                }
                movers[door].leader = leader;
                movers[door].team.clear();
                movers[door].opened_by = None;
                movers[door].field = None;
                movers[leader].team.push(door);
                latest = door;
            }
            settle_chain(movers, leader, &bounds, names);
        }
        if key_of(entity) != 0 {
            movers[leader].opened_by = Some(OpenedBy::Touch);
            movers[leader].field = None;
        }
    }
}

fn settle_chain(
    movers: &mut [Mover],
    leader: usize,
    bounds: &[Bounds],
    names: &mut [Option<&str>],
) {
    let team = &movers[leader].team;
    let name = team.iter().rev().find_map(|&member| names[movers[member].entity]);
    let has_health = team.iter().any(|&member| movers[member].has_health);
    let whole = team.iter().map(|&member| bounds[member]).fold(Bounds::EMPTY, Bounds::union);
    let leader = &mut movers[leader];
    names[leader.entity] = name;
    leader.is_named = name.is_some();
    leader.has_health = has_health;
    if name.is_some() || has_health {
        leader.opened_by.take_if(|opener| *opener == OpenedBy::Approach);
        leader.field = None;
    } else if leader.field.is_some()
        && leader.ends[0].angles == leader.ends[1].angles
        && let Some(rule) = &leader.class.rules.field
    {
        leader.field = Some(whole.grown(Vec3::splat(rule.reach as f32).with_z(FIELD_HEIGHT)));
    }
}
