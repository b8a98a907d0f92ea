//! Doors that take several entities, and lack something that they need.

use jamb_assets::profile::Swing;
use jamb_document::edit::{self, USUAL_DEGREES};
use jamb_document::links;

use super::door::Door;
use crate::{Problem, Severity};

pub(super) fn check(door: &Door, problems: &mut Vec<Problem>) {
    let (game, id) = (door.map.game, door.id());
    let controller = door.entity().class();
    if door.in_game.degrees == 0.0 {
        let complaint = format!("has no angles on its {controller}, so it does not move");
        let swing = Swing { axis: door.in_game.axis, degrees: USUAL_DEGREES };
        problems.push(
            door.problem("door-no-distance", Severity::Error, &complaint)
                .with_fix(format!("Turn it by {USUAL_DEGREES}°"), move |edit| {
                    edit::set_swing(edit, id, swing)
                }),
        );
    }
    let is_mentioned = |name| door.is_mentioned(name);
    if door.in_game.openers.is_empty()
        && !links::name(game, door.entity()).is_some_and(is_mentioned)
    {
        let complaint =
            format!("never opens: a {controller} waits to be fired, and nothing fires it");
        problems.push(
            door.warning("door-never-opens", &complaint)
                .with_fix("Give it a trigger", move |edit| edit::add_door_trigger(edit, id)),
        );
    }
}
