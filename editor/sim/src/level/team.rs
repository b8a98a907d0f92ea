//! Joining movers in teams, and working out what a player can do to each team.

use std::collections::BTreeMap;

use glam::{BVec3, Vec3};
use jamb_assets::profile::{Effect, FieldAxes, MoverKind, OpenedBy, Profile, WhenNamed};

use super::entity::LevelEntity;
use super::mover::Mover;
use super::rules::SpawnRules;
use crate::math::Bounds;

/// A plat's trigger keeps this far from its edges, and reaches this far above it.
const PLAT_TRIGGER_INSET: f32 = 33.0;
const PLAT_TRIGGER_HEIGHT: f32 = 8.0;

/// Sets each mover's leader, team, opener and field. Returns the entities by the name that
/// they answer to.
pub(crate) fn join_teams(
    movers: &mut [Mover],
    entities: &[LevelEntity],
    profile: &Profile,
    rules: &dyn SpawnRules,
) -> BTreeMap<String, Vec<usize>> {
    let links = &profile.links;
    let mut names: Vec<_> = entities.iter().map(|it| it.keys.get(&links.name_key)).collect();
    let mut leaders = BTreeMap::new();
    for index in 0..movers.len() {
        let entity = movers[index].entity;
        let team = links.team_keys.iter().find_map(|key| entities[entity].keys.get(key));
        let leader = team.map_or(index, |team| *leaders.entry(team).or_insert(index));
        if leader == index {
            continue;
        }
        (movers[index].leader, movers[index].team) = (leader, Vec::new());
        rules.join_team(movers, leader, index, &mut names);
    }
    for leader in 0..movers.len() {
        if movers[leader].leader == leader && movers[leader].has_two_ends() {
            movers[leader].opened_by = opener(&movers[leader], entities, profile);
            fit_field(movers, leader, entities);
            rules.finish_team(movers, leader);
        }
    }
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for (entity, name) in names.into_iter().enumerate() {
        if let Some(name) = name {
            named.entry(name.to_ascii_lowercase()).or_default().push(entity);
        }
    }
    named
}

fn opener(mover: &Mover, entities: &[LevelEntity], profile: &Profile) -> Option<OpenedBy> {
    let (own, rules, links) = (&entities[mover.entity].keys, &mover.class.rules, &profile.links);
    let has = |effect| mover.class.has(effect, &own.keys());
    let opener = if has(Effect::TriggerOnly) {
        return None;
    } else if has(Effect::OpenByUseKey) {
        OpenedBy::UseKey
    } else if has(Effect::OpenOnApproach) {
        OpenedBy::Approach
    } else {
        rules.opened_by
    };
    let is_targeted = |name: &str| {
        let mut targets = entities.iter().filter_map(|other| other.keys.get(&links.target_key));
        targets.any(|target| target.eq_ignore_ascii_case(name))
    };
    let name_allows = own.get(&links.name_key).is_none_or(|name| match rules.when_named {
        WhenNamed::TriggerOnly => false,
        WhenNamed::Unchanged => true,
        WhenNamed::UseKeyWorks => opener == OpenedBy::UseKey,
        WhenNamed::LockedIfTargeted => own.get("key").is_some() || !is_targeted(name),
    });
    let health_allows = !mover.has_health
        || opener == OpenedBy::UseKey && rules.when_named != WhenNamed::TriggerOnly;
    (name_allows && health_allows).then_some(opener)
}

fn fit_field(movers: &mut [Mover], leader: usize, entities: &[LevelEntity]) {
    let mover = &movers[leader];
    if mover.opened_by != Some(OpenedBy::Approach) {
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

fn plat_field(local: Bounds, bottom: Vec3) -> Bounds {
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
