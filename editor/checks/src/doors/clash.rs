//! A swing that cuts into something. Games let a door pass through the world, and players see it.

use jamb_assets::profile::Swing;
use jamb_document::edit;
use jamb_sim::HingedDoor;

use super::door::Door;
use crate::sweep::describe_obstacle;
use crate::{Mark, Problem};

/// A door that opens less far than this lets nobody through, so stopping it short is no fix.
const USEFUL_DEGREES: f64 = 60.0;

pub(super) fn check(door: &Door, problems: &mut Vec<Problem>) {
    let (in_game, clashes) = (door.in_game, door.map.clashes(door.in_game));
    let Some(first) = clashes.first() else { return };
    let obstacle = describe_obstacle(door.map.document, door.map.game, first.obstacle);
    let is_backward = first.degrees * in_game.degrees < 0.0;
    let way =
        if is_backward { ", when it opens the other way to keep clear of a player" } else { "" };
    let complaint = match first.degrees.abs().round() {
        0.0 => format!("cuts into {obstacle} from the start of its swing{way}"),
        degrees => {
            format!("swings into {obstacle} at {degrees}° of its {}°{way}", in_game.degrees.abs())
        }
    };
    let mut problem = door.warning("door-clash", &complaint).with_mark(Mark::Point(first.point));
    problem.marks.extend(clashes.iter().flat_map(|it| &it.surfaces).cloned().map(Mark::Polygon));

    let free_degrees = (first.degrees.abs() - 0.5).floor();
    let reversed = HingedDoor { degrees: -in_game.degrees, ..in_game.clone() };
    let fix = if free_degrees >= USEFUL_DEGREES {
        Some((format!("Stop it at {free_degrees}°"), free_degrees.copysign(in_game.degrees)))
    } else if in_game.team.len() == 1 && door.map.clashes(&reversed).is_empty() {
        Some(("Open it the other way".to_owned(), reversed.degrees))
    } else {
        None
    };
    let (id, axis, team) = (door.id(), in_game.axis, in_game.team.len());
    let seconds = f64::from(in_game.duration_ms) / 1000.0;
    problems.push(match fix {
        Some((label, degrees)) => problem.with_fix(label, move |edit| {
            edit::set_swing(edit, id, Swing { axis, degrees })?;
            // A leader that arrived sooner would leave its team part-way.
            if team > 1 { edit::set_swing_seconds(edit, id, seconds) } else { Ok(()) }
        }),
        None => problem,
    });
}
