//! Doom 3 and The Dark Mod: 16 ms frames, one event queue, and entities driven by the map's script.

mod bind;
mod checks;
mod class;
mod components;
mod context;
mod door;
mod elevator;
mod entity;
mod entity_events;
mod frame;
mod frob;
mod hinged;
mod keys;
mod lifts;
mod motion;
mod mover;
mod queue;
mod rules;
mod scripts;
mod spawn;
mod spline;
mod state;
mod system_events;
mod trigger;
mod view;

use jamb_script::FRAME_MS;

pub use self::checks::{ScriptProblem, check_map};
use self::class::Class;
pub use self::class::{answers, calls_function};
use self::context::Context;
pub(crate) use self::rules::Rules;
pub use self::scripts::{called_functions, compile_scripts, new_script};
pub(crate) use self::state::IdTech4;
use crate::engine::Engine;
use crate::log::{Cause, LogEntry, LogKind, Refusal};
use crate::script_state::ScriptState;
use crate::world::World;

/// The line of a console file, `time_ms<TAB>text`, if the game's console would show this.
pub fn console_line(entry: &LogEntry) -> Option<String> {
    let (prefix, text) = match (&entry.kind, entry.entity) {
        (LogKind::Print(text), None) => ("", text),
        (LogKind::Warning(text), None) => ("WARNING: ", text),
        (LogKind::Error(text), None) => ("ERROR: ", text),
        _ => return None,
    };
    Some(format!("{}\t{prefix}{text}", entry.time_ms))
}

impl Engine for IdTech4 {
    fn boxed_clone(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn frame_ms(&self) -> i32 {
        FRAME_MS
    }

    fn run_frame(&mut self, world: &mut World) {
        Context::new(self, world).run_frame();
    }

    fn use_entity(&mut self, world: &mut World, entity: usize, cause: Cause) {
        Context::new(self, world).trigger(entity, cause);
    }

    fn shoot(&mut self, world: &mut World, entity: usize) {
        match &self.entities[entity] {
            shot if shot.class == Class::Door && shot.keys.number("health") > 0.0 => {
                Context::new(self, world).work_door(entity, Cause::Shot);
            }
            shot if shot.keys.text("spawnclass") == "CFrobButton" => {
                Context::new(self, world).strike_button(entity);
            }
            shot if shot.class.moves() => {
                world.log(entity, LogKind::Refused(Refusal::NotShootable))
            }
            _ => {}
        }
    }

    fn press_use_key(&mut self, world: &mut World) {
        Context::new(self, world).press_use_key();
    }

    fn choose_floor(&mut self, world: &mut World, floor: i32) {
        Context::new(self, world).choose_floor(floor);
    }

    fn touch(&mut self, world: &mut World, bodies_touched: &[usize]) {
        for &entity in bodies_touched.iter().filter(|it| !self.touching.contains(it)) {
            let (touched, pose) = (&self.entities[entity], self.entities[entity].placement.world);
            let is_shut = pose.origin.distance(touched.spawn_frame.origin) < 1.0
                && pose.axes.abs_diff_eq(touched.spawn_frame.axes, 0.01);
            let refusal = match touched.class {
                Class::HingedDoor => Refusal::NeedsUseKey,
                Class::Door if touched.keys.number("health") > 0.0 => Refusal::NeedsShot,
                Class::Door if touched.keys.flag("no_touch") => Refusal::NeedsTrigger,
                _ => continue,
            };
            if is_shut {
                world.log(entity, LogKind::Refused(refusal));
            }
        }
        for &entity in bodies_touched {
            if self.entities[entity].elevator.is_some() {
                Context::new(self, world).touch_elevator(entity);
            }
        }
        bodies_touched.clone_into(&mut self.touching);
        if self.failure.is_none() && !std::mem::replace(&mut self.has_touched, true) {
            Context::new(self, world).touch_triggers();
        }
    }

    fn scripts(&self) -> Option<&dyn ScriptState> {
        Some(self)
    }

    fn simulates(&self, _world: &World, entity: usize) -> bool {
        !matches!(self.entities[entity].class, Class::Ai | Class::Unknown)
    }
}
