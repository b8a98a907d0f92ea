//! Half-Life's traps.

use glam::Vec3;
use jamb_assets::profile::{Effect, MoverKind};
use jamb_document::edit::USUAL_WAIT_SECONDS;
use jamb_document::format_number;

use super::subject::{Subject, Trap, set_key};
use crate::wording::describe;
use crate::{Context, Problem};

pub const TRAPS: &[Trap] =
    &[stays_open, opens_into_player, overswings, shuts_once, fan_without_speed];

const USUAL_FAN_SPEED: &str = "100";

fn stays_open(door: &Subject<'_>) -> Option<Problem> {
    let mover = door.mover;
    let key = mover.class.wait.as_ref()?.key.clone();
    if !mover.class.is_door()
        || mover.wait_seconds != 0.0
        || door.has(Effect::Toggle)
        || door.has(Effect::StartOpen) && mover.kind() == MoverKind::HingedDoor
        || door.entity().class == "func_water"
    {
        return None;
    }
    let id = door.entity().id;
    let seconds = format_number(USUAL_WAIT_SECONDS);
    let problem = door.warning("door-stays-open", &format!("has no {key}, so it never closes"));
    let problem = problem.with_detail(format!("If that is meant, say so with a {key} of -1."));
    Some(
        problem.with_fix(format!("Set {key} to {seconds}"), move |edit| {
            set_key(edit, id, &key, &seconds)
        }),
    )
}

fn opens_into_player(door: &Subject<'_>) -> Option<Problem> {
    let mover = door.mover;
    let degrees = mover.swing?.degrees;
    // One that is only fired may have been reversed to suit where the player stands then.
    if !mover.opens_away || mover.starts_open || mover.opened_by.is_none() || degrees >= 0.0 {
        return None;
    }
    let id = door.entity().id;
    let key = mover.class.swing.as_ref()?.key.clone();
    let reverse = mover.class.mask(Effect::Reverse);
    let complaint = "opens into the player: it picks its own way, and reversing it reverses that";
    let problem = door.warning("door-opens-into-player", complaint).with_detail(
        "Both leaves of a double door take the same keys. To fix a door's way, set ONE_WAY.",
    );
    Some(problem.with_fix("Open it away from the player", move |edit| {
        edit.document.update_entity(id, |entity| {
            entity.set_spawnflags(entity.spawnflags() & !reverse);
            Ok(entity.set(&key, &format_number(-degrees))?)
        })
    }))
}

fn overswings(door: &Subject<'_>) -> Option<Problem> {
    let mover = door.mover;
    if !mover.opens_away || mover.starts_open || mover.ends[0].angles == Vec3::ZERO {
        return None;
    }
    let complaint = "has angles and opens both ways, so from one side it swings to the wrong pose";
    let problem = door.warning("door-two-way-angles", complaint).with_detail(
        "The game negates the closed angles along with the swing. Draw the leaf as it stands and \
         remove the angles, or make it one-way.",
    );
    Some(door.fixed_by_flag(problem, Effect::OneWay, true))
}

fn shuts_once(door: &Subject<'_>) -> Option<Problem> {
    if door.mover.kind() != MoverKind::HingedDoor || !door.mover.starts_open {
        return None;
    }
    let problem =
        door.warning("door-shuts-once", "starts open, so it shuts once and never opens again");
    Some(door.fixed_by_flag(problem, Effect::StartOpen, false))
}

fn fan_without_speed(fan: &Subject<'_>) -> Option<Problem> {
    if fan.mover.kind() != MoverKind::Rotating || fan.mover.speed != 0.0 {
        return None;
    }
    let id = fan.entity().id;
    let key = fan.mover.class.speed.as_ref()?.key.clone();
    let problem = fan.warning("fan-no-speed", &format!("has no {key} above 0, so it never turns"));
    Some(problem.with_fix(format!("Set {key} to {USUAL_FAN_SPEED}"), move |edit| {
        set_key(edit, id, &key, USUAL_FAN_SPEED)
    }))
}

/// Masters that lock nothing, and names that a `multi_manager` lists and does not fire.
pub fn check_logic(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let level = context.level();
    for (number, entity) in level.entities.iter().enumerate() {
        let subject = || describe(context, entity.id);
        if let Some(name) = entity.keys.get("master")
            && let Some(&master) = level.named(name).first()
            && !["multisource", "game_team_master"].contains(&level.entities[master].class.as_str())
        {
            let message = format!(
                "{} is never locked: its master \"{name}\" is a {}, and not a multisource.",
                subject(),
                level.entities[master].class
            );
            problems.push(
                Problem::warning("master-not-multisource", message).on(entity.id).about(name),
            );
        }
        if entity.class != "multi_manager" {
            continue;
        }
        let names = entity.keys.properties().iter().filter_map(|it| it.key().split('#').next());
        for name in names.filter(|name| !level.named(name).is_empty() && !level.fires(number, name))
        {
            let message = format!("{} lists \"{name}\", and never fires it.", subject());
            let problem =
                Problem::warning("manager-drops-target", message).on(entity.id).about(name);
            problems.push(problem.with_detail(
                "It keeps only its first 16 names, and none that is also a key of every entity, \
                 such as button, frame or speed.",
            ));
        }
    }
}
