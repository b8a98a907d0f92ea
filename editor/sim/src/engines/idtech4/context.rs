//! The engine and the world together: the event queue, the log, and the host that scripts call.

use std::ops::{Index, IndexMut};

use jamb_assets::profile::MoverClass;
use jamb_script::{
    ConsoleLine, EntityNumber, Event, EventCall, Host, LineKind, Machine, Reply, Run, Task, Value,
};

use super::entity::Entity;
use super::queue::{EntityEvent, Job};
use super::state::IdTech4;
use crate::log::{LogKind, Sound};
use crate::world::World;

/// For the queue's length, and for the jobs, activations and curve segments of one frame.
pub const MAX_JOBS: usize = 65_536;
/// In one frame. A runaway loop that prints would otherwise fill the memory before it is stopped.
const MAX_LOG_LINES: usize = 10_000;
/// What the length of a sound or an animation is taken to be. Zero would make a wait on it endless.
pub const NOMINAL_SECONDS: f32 = 0.1;

/// Lives for one frame, or for one action between frames.
pub struct Context<'a> {
    pub engine: &'a mut IdTech4,
    pub world: &'a mut World,
    pub activation_depth: usize,
    pub activations: usize,
    pub measured_segments: usize,
    log_lines: usize,
}

impl Index<usize> for Context<'_> {
    type Output = Entity;

    fn index(&self, entity: usize) -> &Entity {
        &self.engine.entities[entity]
    }
}

impl IndexMut<usize> for Context<'_> {
    fn index_mut(&mut self, entity: usize) -> &mut Entity {
        &mut self.engine.entities[entity]
    }
}

pub fn number(entity: usize) -> EntityNumber {
    EntityNumber(entity as u32)
}

pub fn entity_reply(entity: Option<usize>) -> Reply {
    entity.map(number).into()
}

impl<'a> Context<'a> {
    pub fn new(engine: &'a mut IdTech4, world: &'a mut World) -> Self {
        Self {
            engine,
            world,
            activation_depth: 0,
            activations: 0,
            measured_segments: 0,
            log_lines: 0,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.engine.failure.is_some()
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.engine.by_name.get(name).copied()
    }

    /// The entity that an argument names, if it still exists.
    pub fn entity_argument(&self, call: &EventCall<'_>, index: usize) -> Option<usize> {
        call.argument(index)
            .entity()
            .map(|entity| entity.0 as usize)
            .filter(|entity| !self[*entity].is_removed)
    }

    pub fn is_in_map(&self, entity: usize) -> bool {
        entity < self.world.level.entities.len()
    }

    /// The profile's rules for an entity that moves.
    pub fn mover_class(&self, entity: usize) -> Option<&MoverClass> {
        let level = &self.world.level;
        let name = level.entities.get(entity).map(|source| source.spawn_class.as_str());
        level.profile.mover(name.unwrap_or_else(|| self[entity].keys.text("classname")))
    }

    pub fn schedule(&mut self, delay_ms: i32, entity: usize, entity_event: EntityEvent) {
        self.enqueue(delay_ms, Job::Entity(entity, entity_event));
    }

    fn enqueue(&mut self, delay_ms: i32, job: Job) {
        let queue = &mut self.engine.queue;
        queue.posted += 1;
        queue.jobs.insert((self.engine.now_ms.saturating_add(delay_ms), queue.posted), job);
        if queue.jobs.len() > MAX_JOBS {
            self.fail("No more free events");
        }
    }

    pub fn cancel(&mut self, entity: usize, is_cancelled: impl Fn(EntityEvent) -> bool) {
        (self.engine.queue.jobs).retain(
            |_, job| !matches!(*job, Job::Entity(of, entity_event) if of == entity && is_cancelled(entity_event)),
        );
    }

    /// Runs everything that is due, including what is posted with no delay meanwhile.
    pub fn run_queue(&mut self) {
        for _ in 0..MAX_JOBS {
            let (now_ms, has_failed) = (self.engine.now_ms, self.has_failed());
            let first = self
                .engine
                .queue
                .jobs
                .first_entry()
                .filter(|first| first.key().0 <= now_ms && !has_failed);
            match first.map(|first| first.remove()) {
                None => return,
                Some(Job::Script(task)) => self.run_task(task),
                Some(Job::Entity(entity, entity_event)) => self.carry_out(entity, entity_event),
            }
        }
        self.fail("Event overflow. Possible infinite loop in script.");
    }

    fn carry_out(&mut self, entity: usize, entity_event: EntityEvent) {
        match entity_event {
            EntityEvent::Link => self.link(entity),
            EntityEvent::Remove => self.remove(entity),
            EntityEvent::Activate(cause) => self.activate(entity, cause),
            EntityEvent::FireTargets => self.fire_targets(entity),
            EntityEvent::TriggerAction => self.trigger_action(entity),
            EntityEvent::TimerTick => self.tick_timer(entity),
            EntityEvent::StartOpen => self.swap_door_ends(entity),
            EntityEvent::Hang => self.hang_door(entity),
            EntityEvent::Toggle => self.toggle_hinged_door(entity),
            EntityEvent::StartElevator => self.start_elevator(entity),
            EntityEvent::GoToFloor(floor) => self.send_elevator(entity, floor),
            EntityEvent::Open if self[entity].elevator.is_some() => self.open_elevator(entity),
            EntityEvent::Open => self.open_hinged_door(entity, true),
            EntityEvent::Close if self[entity].hinge.is_some() => self.close_hinged_door(entity),
            EntityEvent::Close => self.return_door(entity),
        }
    }

    /// Entities that are not in the map have no number to log them by, so only notes about them are kept.
    pub fn log(&mut self, entity: impl Into<Option<usize>>, kind: LogKind) {
        let (entity, kind) = match (entity.into(), kind) {
            (Some(entity), LogKind::Note(text)) if !self.is_in_map(entity) => {
                (None, LogKind::Note(format!("{}: {text}", self[entity].name)))
            }
            (Some(entity), _) if !self.is_in_map(entity) => return,
            kept => kept,
        };
        self.log_lines += 1;
        if self.log_lines <= MAX_LOG_LINES || matches!(kind, LogKind::Error(_)) {
            self.world.log(entity, kind);
        } else if self.log_lines == MAX_LOG_LINES + 1 {
            self.world
                .log(None, LogKind::Note("The rest of this frame's log is left out".to_owned()));
        }
    }

    pub fn note(&mut self, entity: usize, text: impl Into<String>) {
        self.log(entity, LogKind::Note(text.into()));
    }

    fn log_sound(&mut self, call: &EventCall<'_>) {
        let Some(entity) = call.entity.map(|entity| entity.0 as usize) else { return };
        let sound = match (call.event.name.as_str(), call.arguments) {
            ("startSoundShader", [Value::Text(name), Value::Float(channel), ..]) => {
                Sound::Scripted { name: name.to_string(), channel: *channel as i32 }
            }
            ("startSound", [Value::Text(key), Value::Float(channel), ..]) => Sound::Scripted {
                name: self[entity].keys.text(key).into(),
                channel: *channel as i32,
            },
            ("stopSound", [Value::Float(channel), ..]) => {
                Sound::Stopped { channel: *channel as i32 }
            }
            _ => return,
        };
        self.log(entity, LogKind::Sound(sound));
    }

    /// Puts an event that is not simulated on the timeline.
    fn log_event(&mut self, call: &EventCall<'_>) -> Reply {
        let shown = |argument: &Value| match argument {
            Value::Float(_) => argument.printed(),
            Value::Vector(_) => format!("'{}'", argument.printed()),
            Value::Text(text) => format!("{text:?}"),
            Value::Entity(entity) => format!("${}", self[entity.0 as usize].name),
        };
        let arguments: Vec<_> = call.arguments.iter().map(shown).collect();
        let prefix = if call.entity.is_some() { "" } else { "sys." };
        let text = format!("{prefix}{}({})", call.event.name, arguments.join(", "));
        self.log(call.entity.map(|entity| entity.0 as usize), LogKind::Note(text));
        self.log_sound(call);
        match call.event.name.as_str() {
            "startSoundShader" | "startSound" | "animLength" | "getAnimationLength" => {
                NOMINAL_SECONDS.into()
            }
            _ => Reply::NOTHING,
        }
    }
}

impl Host for Context<'_> {
    fn machine(&mut self) -> &mut Machine {
        &mut self.engine.machine
    }

    fn now_ms(&self) -> i32 {
        self.engine.now_ms
    }

    fn post(&mut self, delay_ms: i32, task: Task) {
        self.enqueue(delay_ms, Job::Script(task));
    }

    fn print(&mut self, line: ConsoleLine) {
        let kind = match line.kind {
            LineKind::Print => LogKind::Print(line.text),
            LineKind::Warning => LogKind::Warning(line.text),
            LineKind::Error => LogKind::Error(self.engine.failure.insert(line).text.clone()),
        };
        self.log(None, kind);
    }

    fn answers(&self, entity: EntityNumber, event: &Event) -> bool {
        self[entity.0 as usize].class.answers(event)
    }

    fn event(&mut self, call: &EventCall<'_>) -> Reply {
        let is_finite =
            |argument: &Value| argument.float().is_finite() && argument.vector().is_finite();
        let simulated = match call.entity.map(|entity| entity.0 as usize) {
            _ if call.event.receivers.is_empty() || !call.arguments.iter().all(is_finite) => None,
            None => self.system_event(call),
            Some(entity) => (self.mover_event(entity, call))
                .or_else(|| self.hinged_door_event(entity, call))
                .or_else(|| self.door_event(entity, call))
                .or_else(|| self.trigger_event(entity, call))
                .or_else(|| self.appearance_event(entity, call))
                .or_else(|| self.placement_event(entity, call))
                .or_else(|| self.entity_event(entity, call)),
        };
        simulated.unwrap_or_else(|| self.log_event(call))
    }
}
