//! A run written as CSV: one row for each mover, and the player, in every frame.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use crate::events::{Event, LONGEST_RUN_MS};
use crate::level::Level;
use crate::log::{LogEntry, LogKind};
use crate::math::Pose;
use crate::simulation::Simulation;

/// Writes the frames from 0 to `until_ms`, or to a [`LogKind::Error`], which stops the game.
/// `on_entry` is given the log as it is made.
pub fn write_trace(
    level: Arc<Level>,
    events: &[Event],
    until_ms: i32,
    out: &mut impl Write,
    mut on_entry: impl FnMut(LogEntry),
) -> io::Result<()> {
    let mut simulation = Simulation::new(level);
    let mut events = events.iter().peekable();
    writeln!(out, "time_ms,entity,state,x,y,z,pitch,yaw,roll")?;
    for time_ms in (0..=until_ms.min(LONGEST_RUN_MS)).step_by(simulation.frame_ms() as usize) {
        while let Some(event) = events.next_if(|event| event.time_ms <= time_ms) {
            simulation.advance_to(event.time_ms);
            simulation.apply(&event.action);
        }
        simulation.advance_to(time_ms);
        let mut has_stopped = false;
        for entry in simulation.take_log() {
            has_stopped |= matches!(entry.kind, LogKind::Error(_));
            on_entry(entry);
        }
        if has_stopped {
            break;
        }
        let world = simulation.world();
        for body in &world.bodies {
            if let Some(state) = body.state {
                // Where every entity has a name of its own, rows go by that.
                let (links, keys) =
                    (&world.level.profile.links, &world.level.entities[body.entity].keys);
                match keys.get(&links.name_key).filter(|_| links.unique_names) {
                    Some(name) => write_row(out, time_ms, name, state.name(), body.pose())?,
                    None => write_row(out, time_ms, body.entity, state.name(), body.pose())?,
                }
            }
        }
        if let Some(player) = &world.player {
            let state = if player.ground.is_some() { "ground" } else { "air" };
            let pose = Pose { position: player.origin, angles: player.view };
            write_row(out, time_ms, "player", state, pose)?;
        }
    }
    Ok(())
}

fn write_row(
    out: &mut impl Write,
    time_ms: i32,
    entity: impl Display,
    state: &str,
    pose: Pose,
) -> io::Result<()> {
    write!(out, "{time_ms},{entity},{state}")?;
    for value in pose.position.to_array().into_iter().chain(pose.angles.to_array()) {
        let prints_as_zero = f64::from(value).abs() < 0.0005;
        write!(out, ",{:.3}", if prints_as_zero { 0.0 } else { value })?;
    }
    writeln!(out)
}
