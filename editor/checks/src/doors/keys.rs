//! Keys and flags that do not do in this game what they seem to say.

use std::sync::LazyLock;

use jamb_assets::profile::{AngleKeys, Effect, Profile, WhenOpen};
use jamb_document::edit::{self, Stay, USUAL_DEGREES};
use jamb_document::links;

use super::door::{Door, remove_keys, set_number};
use crate::{Problem, Severity};

/// What the games call the key for the angle of a swing.
const SWING_KEYS: [&str; 3] = ["distance", "degrees", "rotatorAngle"];
/// Each frame, which kills in about a second.
const CRUSHING_DAMAGE: f64 = 10.0;

pub(super) fn check(door: &Door, problems: &mut Vec<Problem>) {
    let checks =
        [no_distance, idle_flags, closes_at_once, ignored_angle, never_opens, harmless_crusher];
    problems.extend(checks.iter().filter_map(|check| check(door)));
}

fn no_distance(door: &Door) -> Option<Problem> {
    let (entity, id, swing) = (door.entity(), door.id(), door.class.swing.as_ref()?);
    if swing.written(&entity.keys()).is_some_and(|degrees| degrees != 0.0) {
        return None;
    }
    let key = swing.key.clone();
    let foreign = SWING_KEYS
        .iter()
        .find_map(|&other| Some((other, entity.number(other).filter(|&it| it.abs() >= 1.0)?)));
    let hint = foreign.map_or(String::new(), |(other, _)| {
        format!(" ({} does not read {other})", door.game_title())
    });
    let (severity, effect) = match swing.default {
        0.0 => (Severity::Error, "so it does not move".to_owned()),
        default => (Severity::Warning, format!("so the game falls back on {default}°")),
    };
    let usual = if swing.default == 0.0 { USUAL_DEGREES } else { swing.default };
    let degrees = foreign.map_or(usual, |(_, degrees)| degrees);
    let problem =
        door.problem("door-no-distance", severity, &format!("has no {key}{hint}, {effect}"));
    Some(problem.with_fix(format!("Set {key} to {degrees}"), move |edit| {
        remove_keys(edit, id, foreign.map(|(other, _)| other).as_slice())?;
        set_number(edit, id, &key, degrees)
    }))
}

fn idle_flags(door: &Door) -> Option<Problem> {
    let (game, class, entity, id) = (door.map.game, door.class, door.entity(), door.id());
    let mut bits = class.idle_bits(&entity.keys()) & !game.profile.spawn_filter_flags;
    // A mod's own definition may give a meaning to a bit that the profile does not know.
    let declared = game.definitions.class(entity.class()).into_iter().flat_map(|it| &it.flags);
    for flag in declared.filter(|flag| class.flags.iter().all(|known| known.mask != flag.mask)) {
        bits &= !flag.mask;
    }
    if class.has(Effect::XAxis, &entity.keys()) {
        bits |= entity.spawnflags() & class.mask(Effect::YAxis);
    }
    let name_of = |bit: u32| match class.flags.iter().find(|flag| flag.mask == bit) {
        Some(flag) if flag.does.is_empty() => format!("{} ({bit})", flag.name),
        Some(flag) => format!("{} ({bit}, since the X axis wins)", flag.name),
        None => format!("bit {bit}"),
    };
    let names: Vec<_> =
        (0..32).map(|shift| 1 << shift).filter(|bit| bits & bit != 0).map(name_of).collect();
    let (what, label) = match names.len() {
        0 => return None,
        1 => ("a flag that does", "Clear the flag"),
        _ => ("flags that do", "Clear those flags"),
    };
    let complaint = format!("has {what} nothing in {}: {}", door.game_title(), names.join(", "));
    let elsewhere = meanings_elsewhere(entity.class(), bits & !class.mask(Effect::YAxis));
    let detail = format!(
        "Games put a door's flags on different bits, and a much-copied definition file has them \
         all wrong. Check the game that the map is set to.{elsewhere}"
    );
    let problem = door.warning("door-idle-flag", &complaint).with_detail(detail);
    Some(problem.with_fix(label, move |edit| {
        edit.document.update_entity(id, |entity| {
            entity.set_spawnflags(entity.spawnflags() & !bits);
            Ok(())
        })
    }))
}

/// A line for each game in which these bits do something to this class.
fn meanings_elsewhere(class: &str, bits: u32) -> String {
    static PROFILES: LazyLock<Vec<Profile>> = LazyLock::new(|| {
        Profile::built_in_names().iter().filter_map(|name| Profile::built_in(name)).collect()
    });
    let line = |profile: &Profile| {
        let flags = profile.mover(class)?.flags.iter();
        let working = flags.filter(|flag| flag.mask & bits != 0 && !flag.does.is_empty());
        let names: Vec<_> = working.map(|flag| format!("{} is {}", flag.mask, flag.name)).collect();
        (!names.is_empty()).then(|| format!("\nIn {}, {}.", profile.title, names.join(" and ")))
    };
    PROFILES.iter().filter_map(line).collect()
}

fn closes_at_once(door: &Door) -> Option<Problem> {
    let (id, wait) = (door.id(), door.class.wait.as_ref()?);
    let seconds = wait.read(&door.entity().keys());
    if door.in_game.when_open != WhenOpen::Returns
        || door.in_game.wait_seconds >= 0.0
        || seconds >= 0.0
    {
        return None;
    }
    let complaint = format!(
        "has {} {seconds}, which in {} closes it at once instead of keeping it open",
        wait.key,
        door.game_title()
    );
    let problem = door.warning("door-closes-at-once", &complaint);
    Some(problem.with_fix("Keep it open", move |edit| edit::set_stay(edit, id, Stay::ForGood)))
}

fn ignored_angle(door: &Door) -> Option<Problem> {
    let (id, entity) = (door.id(), door.entity());
    let is_set = |key: &&str| entity.vector(key).is_some_and(|it| it.length() > 0.0);
    let key = ["angle", "angles"]
        .into_iter()
        .find(is_set)
        .filter(|_| door.class.angle_keys == AngleKeys::Ignored)?;
    let complaint = format!(
        "has an {key} key, which {} ignores: it sets neither the pose nor the swing",
        door.game_title()
    );
    let problem = door.warning("door-ignored-angle", &complaint);
    Some(
        problem.with_fix("Remove the key", move |edit| remove_keys(edit, id, &["angle", "angles"])),
    )
}

fn never_opens(door: &Door) -> Option<Problem> {
    let (game, id) = (door.map.game, door.id());
    if !door.in_game.openers.is_empty() || door.in_game.is_locked {
        return None;
    }
    let name = links::name(game, door.entity())?;
    let key =
        game.profile.links.name_keys().find(|key| door.entity().get(key).is_some())?.to_owned();
    if door.is_mentioned(name) {
        return None;
    }
    let complaint =
        format!("never opens: having a {key} makes it wait to be fired, and nothing fires it");
    let problem = door.warning("door-never-opens", &complaint);
    Some(problem.with_fix("Remove the name, so that players open it", move |edit| {
        remove_keys(edit, id, &[&key])
    }))
}

fn harmless_crusher(door: &Door) -> Option<Problem> {
    let (id, key) = (door.id(), door.class.damage.as_ref()?.key.clone());
    // A team's leader decides for all of it.
    let is_own_flag = door.class.has(Effect::Crusher, &door.entity().keys())
        && door.in_game.team.first() == Some(&id);
    if !is_own_flag || door.in_game.damage != 0 {
        return None;
    }
    let complaint =
        format!("is a crusher with no {key}, so it stalls against a player and does no harm");
    let problem = door.warning("door-harmless-crusher", &complaint);
    Some(problem.with_fix(format!("Set {key} to {CRUSHING_DAMAGE}"), move |edit| {
        set_number(edit, id, &key, CRUSHING_DAMAGE)
    }))
}
