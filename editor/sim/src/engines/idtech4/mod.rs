//! Doom 3 and The Dark Mod: 16 ms frames, one event queue, and entities driven by the map's script.

mod bind;
mod checks;
mod class;
mod context;
mod door;
mod elevator;
mod entity;
mod entity_events;
mod frame;
mod hinged;
mod keys;
mod lifts;
mod motion;
mod mover;
mod rules;
mod scripts;
mod spawn;
mod spline;
mod system_events;
mod trigger;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use jamb_script::{ConsoleLine, FRAME_MS, Machine, ThreadNumber};

pub use self::checks::{ScriptProblem, check_map, check_script};
use self::class::Class;
pub use self::class::{answers, calls_function};
use self::context::{Context, Queue};
use self::entity::Entity;
use self::keys::Keys;
pub(crate) use self::rules::Rules;
pub use self::scripts::{
    called_functions, compile_drafts, compile_map_scripts, compile_scripts, new_script,
    read_script, read_script_bytes, script_path,
};
use self::view::Fade;
use crate::engine::Engine;
use crate::log::{Cause, LogEntry, LogKind, Refusal};
use crate::script_state::ScriptState;
use crate::world::World;

const USE_KEY_REACH: f32 = 96.0;

#[derive(Clone)]
pub(crate) struct IdTech4 {
    machine: Machine,
    /// The map's entities by their numbers, then the player and whatever scripts have spawned.
    entities: Vec<Entity>,
    by_name: Arc<BTreeMap<Arc<str>, usize>>,
    queue: Queue,
    /// The time of the last frame. What happens between frames counts as part of that one.
    now_ms: i32,
    player: Option<usize>,
    /// Whether the player has touched triggers since the last frame.
    has_touched: bool,
    /// The bodies that the player touched in the last step.
    touching: Vec<usize>,
    /// What `setSpawnArg` has gathered on each thread.
    spawn_keys: BTreeMap<ThreadNumber, Keys>,
    persistent_keys: Keys,
    camera: Option<usize>,
    fade: Option<Fade>,
    failure: Option<ConsoleLine>,
}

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
            shot if shot.class.moves() => {
                world.log(entity, LogKind::Refused(Refusal::NotShootable))
            }
            _ => {}
        }
    }

    fn press_use_key(&mut self, world: &mut World) {
        let Some(entity) = world.aimed_at(USE_KEY_REACH) else { return };
        match self.entities[entity].class {
            Class::HingedDoor => Context::new(self, world).activate(entity, Cause::UseKey),
            Class::Elevator => Context::new(self, world).press_elevator_panel(entity),
            class if class.moves() => world.log(entity, LogKind::Refused(Refusal::IgnoresUseKey)),
            _ => {}
        }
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
