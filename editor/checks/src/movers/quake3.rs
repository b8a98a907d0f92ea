//! The traps of the games built on Quake III. Each looks for the profile rule that sets it.

use std::collections::BTreeSet;

use jamb_assets::profile::{Away, Effect, MoverKind, StartOpen, TeamMotion, WhenNamed, WhenOpen};
use jamb_document::edit::LONGEST_WAIT_SECONDS;
use jamb_document::format_number;

use super::subject::{Subject, set_key};
use crate::wording::describe;
use crate::{Context, Problem, Severity};

pub const TRAPS: &[fn(&Subject<'_>) -> Option<Problem>] = &[
    locked_by_its_button,
    stops_server,
    ignores_firing,
    needs_one_way,
    opens_into_player,
    opens_further,
    member_ignores_axis,
    toggle_without_opener,
    use_key_fails,
    mixed_team,
    named_button,
    broken_path,
];

/// Classes that begin a chain of firings with no player behind it.
const SELF_STARTERS: [&str; 3] = ["trigger_always", "func_timer", "path_corner"];

fn locked_by_its_button(door: &Subject<'_>) -> Option<Problem> {
    if !door.is_leader() || !door.mover.is_locked || door.entity().number("key") == Some(-1.0) {
        return None;
    }
    // A corner fires with no user, which the lock lets through.
    let mut sources = door.level.sources_of(door.mover.entity).map(|it| &door.level.entities[it]);
    let source = sources.find(|source| source.class != "path_corner")?;
    let complaint = format!(
        "never opens: {} locks a door that is targeted, even against the {} that targets it",
        door.game(),
        source.class
    );
    let id = door.entity().id;
    let problem = door.problem("door-locked", Severity::Error, &complaint);
    let detail = "With key 0 the use key opens it too.";
    Some(
        problem
            .with_detail(detail)
            .with_fix("Set key to 0", move |edit| set_key(edit, id, "key", "0")),
    )
}

fn stops_server(mover: &Subject<'_>) -> Option<Problem> {
    if !mover.rules().idle_timer_stops_server || !mover.is_leader() {
        return None;
    }
    let problem = |when: &str| {
        let complaint = format!("stops a {} server with an error when {when}", mover.game());
        mover.problem("mover-stops-server", Severity::Error, &complaint)
    };
    match (mover.mover.kind(), mover.mover.when_open) {
        (MoverKind::Plat, WhenOpen::Toggles) => Some(mover.fixed_by_flag(
            problem("a player rides it to the top"),
            Effect::Toggle,
            false,
        )),
        (_, WhenOpen::Stays) if mover.level.sources_of(mover.mover.entity).next().is_some() => {
            let id = mover.entity().id;
            let key = mover.mover.class.wait.as_ref()?.key.clone();
            let problem = problem("it is fired again after its negative wait has kept it in");
            Some(problem.with_fix("Keep it in for a day instead", move |edit| {
                set_key(edit, id, &key, &format_number(LONGEST_WAIT_SECONDS))
            }))
        }
        _ => None,
    }
}

fn ignores_firing(door: &Subject<'_>) -> Option<Problem> {
    if !door.rules().fired_only_by_flag || door.has(Effect::TriggerOnly) {
        return None;
    }
    let source = &door.level.entities[door.level.sources_of(door.mover.entity).next()?];
    let complaint = format!(
        "ignores the {} that targets it: {} fires only a door that is trigger-only",
        source.class,
        door.game()
    );
    Some(door.fixed_by_flag(
        door.warning("door-ignores-firing", &complaint),
        Effect::TriggerOnly,
        true,
    ))
}

fn needs_one_way(door: &Subject<'_>) -> Option<Problem> {
    let away = door.rules().away;
    if !door.is_leader()
        || !door.mover.opens_away
        || !matches!(away, Away::FirstLeaf | Away::WholeTeam)
    {
        return None;
    }
    let (severity, complaint) = if away == Away::FirstLeaf && is_fired_without_player(door) {
        (Severity::Error, "is fired with no player to open away from, which crashes the game")
    } else if door.has(Effect::XAxis) || door.has(Effect::YAxis) {
        (
            Severity::Warning,
            "picks its direction by a rule that suits only upright doors, so it may open into the player",
        )
    } else if away == Away::FirstLeaf && door.mover.team.len() > 1 {
        (
            Severity::Warning,
            "opens away from the player while the rest of its team does not, so from one side the leaves part",
        )
    } else {
        return None;
    };
    Some(door.fixed_by_flag(
        door.problem("door-needs-one-way", severity, complaint),
        Effect::OneWay,
        true,
    ))
}

fn is_fired_without_player(door: &Subject<'_>) -> bool {
    if !door.has(Effect::TriggerOnly) {
        return false;
    }
    let mut seen = BTreeSet::new();
    let mut pending = vec![door.mover.entity];
    while let Some(entity) = pending.pop() {
        if SELF_STARTERS.contains(&door.level.entities[entity].class.as_str()) {
            return true;
        }
        pending.extend(door.level.sources_of(entity).filter(|&source| seen.insert(source)));
    }
    false
}

fn opens_into_player(door: &Subject<'_>) -> Option<Problem> {
    let class = &door.mover.class;
    let keys = door.entity().keys.keys();
    let key = match door.rules().away {
        Away::FirstLeaf if door.mover.team.len() == 1 => class.swing.as_ref()?,
        Away::EachLeaf => class.speed.as_ref()?,
        _ => return None,
    };
    let value = key.read(&keys);
    if !door.mover.opens_away || !class.opens_into_player(&keys) || value >= 0.0 {
        return None;
    }
    let id = door.entity().id;
    let name = key.key.clone();
    let complaint = format!("opens into the player instead of away, since its {name} is negative");
    let problem = door.warning("door-opens-into-player", &complaint);
    Some(problem.with_fix(format!("Set {name} to {}", -value), move |edit| {
        set_key(edit, id, &name, &format_number(-value))
    }))
}

fn opens_further(door: &Subject<'_>) -> Option<Problem> {
    if door.rules().start_open != StartOpen::YawOnly
        || !door.is_leader()
        || !door.has(Effect::StartOpen)
    {
        return None;
    }
    let complaint = format!(
        "starts open, and in {} a use swings it on from there instead of shutting it",
        door.game()
    );
    Some(door.fixed_by_flag(
        door.warning("door-opens-further", &complaint),
        Effect::StartOpen,
        false,
    ))
}

fn member_ignores_axis(door: &Subject<'_>) -> Option<Problem> {
    let has_axis = door.has(Effect::XAxis) || door.has(Effect::YAxis);
    if door.rules().start_open != StartOpen::YawOnly || door.is_leader() || !has_axis {
        return None;
    }
    let complaint =
        format!("turns about Z: {} reads the axis flags only of a team's first leaf", door.game());
    Some(taken_out_of_team(door, door.warning("door-member-ignores-axis", &complaint)))
}

fn taken_out_of_team(door: &Subject<'_>, problem: Problem) -> Problem {
    door.fixed_by_removing(
        problem,
        "Take it out of the team",
        door.level.profile.links.team_keys.clone(),
    )
}

fn toggle_without_opener(door: &Subject<'_>) -> Option<Problem> {
    let mover = door.mover;
    let has_opener = mover.opened_by.is_some() || mover.is_named || mover.has_health;
    if !door.rules().toggle_skips_set_up
        || !door.is_leader()
        || !door.has(Effect::Toggle)
        || has_opener
    {
        return None;
    }
    let complaint = format!(
        "never opens: in {} a toggle door does not open on approach, and it has no name",
        door.game()
    );
    Some(door.fixed_by_flag(door.warning("door-toggle-unnamed", &complaint), Effect::Toggle, false))
}

fn use_key_fails(mover: &Subject<'_>) -> Option<Problem> {
    let use_key = mover.level.profile.server.use_key;
    if !use_key.fails_near_origin || !mover.has(Effect::OpenByUseKey) {
        return None;
    }
    let bounds = mover.entity().local_bounds;
    let farthest = bounds.min.abs().max(bounds.max.abs()).length();
    let complaint = if mover.level.movers[mover.mover.leader].is_named {
        "is meant for the use key, which does not work a mover with a name".to_owned()
    } else if farthest < f32::from(use_key.reach) {
        format!(
            "is meant for the use key, which fails for a player within {} units of its origin",
            use_key.reach
        )
    } else {
        return None;
    };
    Some(mover.fixed_by_flag(
        mover.warning("mover-use-key-fails", &complaint),
        Effect::OpenByUseKey,
        false,
    ))
}

fn mixed_team(door: &Subject<'_>) -> Option<Problem> {
    let is_hinged = |kind| kind == MoverKind::HingedDoor;
    let leader = &door.level.movers[door.mover.leader];
    if door.rules().team != TeamMotion::Independent
        || is_hinged(leader.kind()) == is_hinged(door.mover.kind())
    {
        return None;
    }
    let complaint = format!(
        "is in a group that mixes sliding and rotating movers, which breaks in {}",
        door.game()
    );
    Some(taken_out_of_team(door, door.problem("mover-mixed-team", Severity::Error, &complaint)))
}

fn named_button(button: &Subject<'_>) -> Option<Problem> {
    let mover = button.mover;
    let is_dead = mover.kind() == MoverKind::Button
        && button.rules().when_named == WhenNamed::TriggerOnly
        && mover.is_named
        && !mover.is_shootable
        && !button.has(Effect::OpenByUseKey);
    if !is_dead || button.level.sources_of(mover.entity).next().is_some() {
        return None;
    }
    let complaint = format!(
        "cannot be pressed: in {} a named button waits to be fired, and nothing fires it",
        button.game()
    );
    let keys = button.level.profile.links.name_keys().map(str::to_owned).collect();
    Some(button.fixed_by_removing(
        button.warning("button-named", &complaint),
        "Remove the name",
        keys,
    ))
}

fn broken_path(train: &Subject<'_>) -> Option<Problem> {
    if train.mover.kind() != MoverKind::Train {
        return None;
    }
    let path = train.level.train_path(train.mover.entity);
    let last = train.level.entities[*path.corners.last()?].id;
    let problem =
        train.problem("train-path", Severity::Error, &format!("does not run: {}", path.fault?));
    let key = train.level.profile.links.target_key.clone();
    let first = train.entity().keys.get(&key)?.to_owned();
    if path.corners.len() < 2 {
        return Some(problem);
    }
    Some(problem.on(last).with_fix("Lead the last corner back to the first", move |edit| {
        set_key(edit, last, &key, &first)
    }))
}

/// Entities that the game removes, and relays that fire less than they seem to.
pub fn check_spawning(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let level = context.level();
    let profile = &level.profile;
    for entity in &level.entities {
        let id = entity.id;
        let subject = || describe(context, id);
        let target = entity.keys.get(&profile.links.target_key);
        if entity.spawn_class == "event-relay" && entity.keys.get("onAct").is_none() {
            let Some(target) = target.map(str::to_owned) else { continue };
            let key = profile.links.target_key.clone();
            let message = format!("{} fires nothing: it reads onAct, and not {key}.", subject());
            let problem = Problem::warning("relay-ignores-target", message).on(id);
            problems.push(problem.with_fix(format!("Rename {key} to onAct"), move |edit| {
                edit.document.update_entity(id, |entity| {
                    entity.remove(&key);
                    Ok(entity.set("onAct", &target)?)
                })
            }));
            continue;
        }
        let why = if !entity.spawn_class.is_empty() || entity.class.is_empty() {
            continue;
        } else if profile.server.lacks(&entity.class) {
            // Without a definition it is reported as an unknown class.
            if context.game.definitions.class(&entity.class).is_none() {
                continue;
            }
            "it has no such class"
        } else if profile.server.needs_name(&entity.class) {
            "it needs a name and something to fire"
        } else {
            "it has nothing to fire"
        };
        let message = format!("{} removes {} as the map starts: {why}.", profile.title, subject());
        problems.push(Problem::warning("entity-removed", message).on(id));
    }
}
