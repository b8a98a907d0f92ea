//! Joining movers in teams, and working out what a player can do to each team.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use glam::{BVec3, Vec3};
use jamb_assets::profile::{
    Effect, FieldAxes, MoverKind, OpenedBy, Profile, Shots, UseKeyReach, WhenNamed, WhenOpen,
};

use super::entity::LevelEntity;
use super::mover::Mover;
use super::rules::SpawnRules;
use crate::math::Bounds;

/// A plat's trigger keeps this far from its edges, and reaches this far above it.
const PLAT_TRIGGER_INSET: f32 = 33.0;
const PLAT_TRIGGER_HEIGHT: f32 = 8.0;

/// The `key` that a door has when the map gives it none.
const KEY_UNSET: f32 = -2.0;

/// Sets each mover's leader, team, opener and field. Returns the entities by the name that
/// they answer to.
pub(crate) fn join_teams(
    movers: &mut [Mover],
    entities: &[LevelEntity],
    profile: &Profile,
    rules: &dyn SpawnRules,
) -> BTreeMap<String, Vec<usize>> {
    let links = &profile.links;
    let mut names: Vec<_> = entities.iter().map(|it| it.team_name(profile)).collect();
    let mut leaders = BTreeMap::new();
    for index in 0..movers.len() {
        let entity = movers[index].entity;
        let team = links.team_keys.iter().find_map(|key| entities[entity].keys.get(key));
        let leader = match team {
            Some(team) if !movers[index].class.rules.pairs_by_portal => {
                *leaders.entry(team).or_insert(index)
            }
            _ => index,
        };
        if leader == index {
            continue;
        }
        (movers[index].leader, movers[index].team) = (leader, Vec::new());
        rules.join_team(movers, leader, index, &mut names);
    }
    let targeted = LazyCell::new(|| locking_names(entities, profile));
    for leader in 0..movers.len() {
        let entity = &entities[movers[leader].entity];
        let name = names[movers[leader].entity];
        movers[leader].is_named = name.is_some();
        movers[leader].is_locked = movers[leader].class.rules.when_named
            == WhenNamed::LockedIfTargeted
            && match entity.number("key").map(f32::trunc) {
                Some(KEY_UNSET) | None => {
                    name.is_some_and(|name| targeted.contains(&name.to_ascii_lowercase()))
                }
                Some(key) => key < 0.0,
            };
        if name.is_some() && movers[leader].class.rules.shots == Shots::UnlessNamed {
            for member in movers[leader].team.clone() {
                movers[member].is_shootable = false;
            }
        }
        if movers[leader].leader == leader && movers[leader].has_two_ends() {
            movers[leader].opened_by = opener(&movers[leader], entity, profile);
            fit_field(movers, leader, entities, profile);
            rules.finish_team(movers, leader);
        }
    }
    rules.link_movers(movers, entities, &mut names);
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for (number, entity) in entities.iter().enumerate() {
        if entity.spawn_class.is_empty() {
            continue;
        }
        let own = links.name_keys().filter_map(|key| entity.keys.get(key));
        let others = own.skip(usize::from(entity.team_name(profile).is_some()));
        for value in names[number].into_iter().chain(others) {
            let words: Vec<_> = if links.name_lists {
                links.names_in(value).map(|(_, name)| name).collect()
            } else {
                vec![value]
            };
            for name in words {
                let entities = named.entry(links.folded(name).into_owned()).or_default();
                if entities.last() != Some(&number) {
                    entities.push(number);
                }
            }
        }
    }
    named
}

/// The names, in lower case, that lock a door in a game where being targeted does.
fn locking_names(entities: &[LevelEntity], profile: &Profile) -> BTreeSet<String> {
    let lockers = entities.iter().filter(|entity| {
        !matches!(entity.class.as_str(), "func_invisible_user" | "trigger_aidoor")
    });
    let targets = lockers.filter_map(|entity| entity.keys.get(&profile.links.target_key));
    targets.map(str::to_ascii_lowercase).collect()
}

fn opener(mover: &Mover, entity: &LevelEntity, profile: &Profile) -> Option<OpenedBy> {
    let rules = &mover.class.rules;
    let has = |effect| mover.has(effect, entity);
    let is_named = mover.has_own_name;
    let opener = if has(Effect::TriggerOnly) {
        return None;
    } else if has(Effect::OpenByUseKey) {
        OpenedBy::UseKey
    } else if has(Effect::OpenOnTouch) && !mover.has_health {
        OpenedBy::Touch
    } else if has(Effect::OpenOnApproach) && !(rules.is_tried && (is_named || mover.has_health)) {
        OpenedBy::Approach
    } else {
        rules.opened_by
    };
    let is_allowed = match (opener, rules.when_named) {
        (OpenedBy::Approach, _)
            if rules.toggle_skips_set_up && mover.when_open == WhenOpen::Toggles =>
        {
            false
        }
        (OpenedBy::UseKey, WhenNamed::TriggerOnly) if profile.server.any_name_counts => {
            !mover.is_named
        }
        (_, WhenNamed::TriggerOnly) => !is_named && !mover.has_health,
        (OpenedBy::UseKey, _) => !mover.is_locked,
        (_, WhenNamed::UseKeyWorks) => !is_named && !mover.has_health,
        _ => !mover.has_health,
    };
    is_allowed.then_some(opener)
}

fn fit_field(movers: &mut [Mover], leader: usize, entities: &[LevelEntity], profile: &Profile) {
    let mover = &movers[leader];
    let has_field = match mover.opened_by {
        Some(OpenedBy::Approach) => true,
        Some(OpenedBy::UseKey) => profile.server.use_key.measured == UseKeyReach::ByField,
        _ => false,
    };
    if !has_field {
        return;
    }
    let entity = &entities[mover.entity];
    if mover.kind() == MoverKind::Plat {
        movers[leader].field = Some(plat_field(entity.local_bounds, mover.ends[0].position));
        return;
    }
    let Some(rule) = &mover.class.rules.field else { return };
    let box_of = |member: &Mover| member.ends[0].world_box(entities[member.entity].local_bounds);
    let members = mover.team.iter().map(|&member| box_of(&movers[member]));
    let bounds = members.fold(Bounds::EMPTY, Bounds::union);
    let size = bounds.size();
    let thinnest = (1..3).fold(0, |best, axis| if size[axis] < size[best] { axis } else { best });
    let grows = match rule.along {
        FieldAxes::Thinnest => BVec3::new(thinnest == 0, thinnest == 1, thinnest == 2),
        FieldAxes::Horizontal => BVec3::new(true, true, false),
        FieldAxes::HorizontalAndThinnest => BVec3::new(true, true, thinnest == 2),
    };
    let stated = rule.reach_key.as_ref().and_then(|key| entity.number(key));
    let field = bounds.grown(Vec3::from(grows) * stated.unwrap_or(rule.reach as f32));
    if mover.class.rules.shot_opens_automatic {
        for member in mover.team.clone() {
            movers[member].is_shootable = true;
        }
    }
    movers[leader].field = Some(field);
}

pub(crate) fn plat_field(local: Bounds, bottom: Vec3) -> Bounds {
    let mut field = local.moved(bottom).grown(Vec3::new(-1.0, -1.0, 0.0) * PLAT_TRIGGER_INSET);
    field.max.z += PLAT_TRIGGER_HEIGHT;
    for axis in 0..2 {
        if field.max[axis] <= field.min[axis] {
            field.min[axis] = bottom[axis] + local.centre()[axis];
            field.max[axis] = field.min[axis] + 1.0;
        }
    }
    field
}
