//! How long a door takes, how long it stays open, and what it moves with, in each game's own keys.

use jamb_assets::profile::{Effect, MoverClass, SpeedUnit, WhenOpen};

use super::{Edit, Outcome, assemblies};
use crate::assembly::{Assembly, key_holder};
use crate::links::FreshNames;
use crate::{Entity, EntityId, format_number};

/// A day: what stands in for "for good" in a game whose doors always close.
pub const LONGEST_WAIT_SECONDS: f64 = 86_400.0;

/// What a door does once it is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stay {
    Seconds(f64),
    UntilUsed,
    ForGood,
}

fn class_of<'a>(edit: &Edit<'a>, id: EntityId) -> Outcome<&'a MoverClass> {
    let class = edit.game.profile.door_class(edit.document[id].class());
    let waits = |class: &&MoverClass| class.is_door() || class.wait.is_some();
    class.filter(waits).ok_or_else(|| "select a door first".into())
}

/// Sets the speed so that the whole swing takes this long.
pub fn set_swing_seconds(edit: &mut Edit<'_>, id: EntityId, seconds: f64) -> Outcome {
    let id = key_holder(&edit.document, &edit.game.profile, id);
    let (class, entity) = (class_of(edit, id)?, &edit.document[id]);
    let (speed, swing) = class
        .speed
        .as_ref()
        .zip(class.swing(&entity.keys()))
        .ok_or("select a rotating door first")?;
    let value = match class.rules.speed_unit {
        // Rounded up, so that the swing never takes a frame longer than was asked.
        SpeedUnit::PerSecond | SpeedUnit::MetresPerSecond => {
            (swing.degrees.abs() / seconds * 100.0 - 1e-6).ceil() / 100.0
        }
        SpeedUnit::MillisecondsPerSwing => (seconds * 1000.0).round(),
        SpeedUnit::SecondsPerSwing => seconds,
    };
    if !(value > 0.0 && value.is_finite()) {
        return Err("a swing needs an angle, and a time above 0".into());
    }
    let is_negative = speed.read(&entity.keys()) < 0.0;
    edit.document.update_entity(id, |entity| entity.set(&speed.key, &format_number(value)))?;
    // A negative speed also reverses some games' doors.
    if is_negative { super::set_swing(edit, id, swing) } else { Ok(()) }
}

/// Whether the game has a way to make a door of this class stay so.
pub fn can_stay(class: &MoverClass, stay: Stay) -> bool {
    if class.rules.wait_makes_it_return {
        return stay != Stay::ForGood;
    }
    let (when_open, effect) = rule_for(stay);
    class.rules.when_open == when_open
        || class.offers(effect)
        || (stay == Stay::ForGood && can_stay(class, Stay::Seconds(LONGEST_WAIT_SECONDS)))
}

fn rule_for(stay: Stay) -> (WhenOpen, Effect) {
    match stay {
        Stay::Seconds(_) => (WhenOpen::Returns, Effect::Return),
        Stay::UntilUsed => (WhenOpen::Toggles, Effect::Toggle),
        Stay::ForGood => (WhenOpen::Stays, Effect::StayOpen),
    }
}

pub fn set_stay(edit: &mut Edit<'_>, id: EntityId, stay: Stay) -> Outcome {
    let id = key_holder(&edit.document, &edit.game.profile, id);
    let class = class_of(edit, id)?;
    let (when_open, effect) = rule_for(stay);
    let is_direct = class.rules.when_open == when_open || class.offers(effect);
    let wait = match stay {
        _ if !can_stay(class, stay) => {
            return Err(format!("{} has no such door", edit.game.profile.title).into());
        }
        Stay::Seconds(seconds) if seconds <= 0.0 => {
            return Err("a door needs a wait above 0".into());
        }
        Stay::Seconds(seconds) => Some(seconds),
        _ if class.rules.wait_makes_it_return => Some(-1.0),
        _ if is_direct => None,
        _ if class.rules.negative_wait_stays_open => Some(-1.0),
        _ => Some(LONGEST_WAIT_SECONDS),
    };
    let (when_open, effect) = wait.map_or((when_open, effect), |it| rule_for(Stay::Seconds(it)));
    // A flag that does something else as well is left as it is.
    let mask_of = |effect: Effect| {
        let flags = class.flags.iter().filter(|flag| flag.does == [effect]);
        flags.fold(0, |mask, flag| mask | flag.mask)
    };
    let rivals = [Effect::Return, Effect::Toggle, Effect::StayOpen];
    let cleared = rivals.into_iter().fold(0, |mask, effect| mask | mask_of(effect));
    let wanted = (class.rules.when_open != when_open).then_some(effect);
    edit.document.update_entity(id, |entity| -> Outcome {
        entity.set_spawnflags(entity.spawnflags() & !cleared | wanted.map_or(0, mask_of));
        for switch in class.switches.iter().filter(|switch| rivals.contains(&switch.does)) {
            if wanted == Some(switch.does) {
                entity.set(&switch.key, "1")?;
            } else {
                entity.remove(&switch.key);
            }
        }
        if let Some((key, seconds)) = class.wait.as_ref().zip(wait) {
            entity.set(&key.key, &format_number(seconds))?;
        }
        Ok(())
    })
}

/// Puts these doors in one team: the first one's that has any, or else a new one.
pub fn join_team(edit: &mut Edit<'_>, doors: &[EntityId]) -> Outcome {
    let assembled = doors.iter().map(|&id| Assembly::of(&edit.document, &edit.game.profile, id));
    if let Some(assembled) = assembled.collect::<Option<Vec<_>>>() {
        return assemblies::join(edit, &assembled);
    }
    let profile = &edit.game.profile;
    let pairs_by_portal =
        |&id: &EntityId| class_of(edit, id).is_ok_and(|it| it.rules.pairs_by_portal);
    if doors.iter().any(pairs_by_portal) {
        return make_peers(edit, doors);
    }
    let team_keys = &profile.links.team_keys;
    let key = team_keys.first().ok_or_else(|| {
        format!("{} has no teams: its doors move together by sharing a name", profile.title)
    })?;
    let team_of =
        |entity: &Entity| team_keys.iter().find_map(|key| Some(entity.get(key)?.to_owned()));
    let existing = doors.iter().find_map(|&id| team_of(&edit.document[id]));
    let team = existing.unwrap_or_else(|| FreshNames::new(&edit.document).like("door"));
    doors.iter().try_for_each(|&id| Ok(edit.document.update_entity(id, |it| it.set(key, &team))?))
}

/// Has each door name every other as one that opens and locks with it.
fn make_peers(edit: &mut Edit<'_>, doors: &[EntityId]) -> Outcome {
    for &door in doors {
        for &peer in doors.iter().filter(|&&peer| peer != door) {
            let name = edit.document[peer].get(&edit.game.profile.links.name_key);
            let name = name.ok_or("each of these doors needs a name first")?.to_owned();
            edit.document.update_entity(door, |entity| -> Outcome {
                for stem in ["open_peer", "lock_peer"] {
                    let numbered = (1..).map(|number| format!("{stem}{number}"));
                    let mut keys = std::iter::once(stem.to_owned()).chain(numbered);
                    if let Some(key) = keys.find(|key| entity.get(key).is_none_or(|it| it == name))
                    {
                        entity.set(&key, &name)?;
                    }
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}
