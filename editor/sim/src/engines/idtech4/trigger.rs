//! Activation, targets, and the trigger classes.

use jamb_script::{EventCall, Reply, Run, Signal};

use super::class::Class;
use super::components::Trigger;
use super::context::{Context, MAX_JOBS, number};
use super::motion::duration_ms;
use super::queue::EntityEvent;
use crate::log::{Cause, LogKind, Sound};

/// A longer chain of entities that fire each other at once is taken for a loop.
const MAX_ACTIVATION_DEPTH: usize = 64;

impl Context<'_> {
    pub fn spawn_trigger(&mut self, entity: usize) {
        let (keys, class) = (self[entity].keys.clone(), self[entity].class);
        let name = if class.calls_functions() { keys.text("call") } else { "" };
        let function = self.engine.machine.program().find_function(name);
        if function.is_none() && !name.is_empty() && self.has_scripts() {
            let [x, y, z] = keys.vector("origin").to_array();
            self.warn(format!(
                "trigger '{}' at ({x:.0} {y:.0} {z:.0}) calls unknown function '{name}'",
                self[entity].name
            ));
        }
        let default_wait = match keys.text("classname").to_ascii_lowercase().as_str() {
            "trigger_multiple" => 0.5,
            "trigger_once" => -1.0,
            "trigger_timer" => 1.0,
            _ => 0.0,
        };
        self[entity].trigger = Some(Box::new(Trigger {
            function,
            wait_seconds: keys.number_or("wait", default_wait),
            delay_seconds: keys.number("delay"),
            ready_ms: 0,
            needs_arming: keys.flag("triggerFirst"),
            is_enabled: class == Class::Trigger,
            remaining: Some(keys.number_or("count", 1.0) as i32),
        }));
        if class == Class::Timer {
            self.set_enabled(entity, keys.flag("start_on"));
        }
    }

    pub fn fired_by(&self, entity: usize) -> Cause {
        if self.is_in_map(entity) { Cause::FiredBy(entity) } else { Cause::Script }
    }

    /// What `sys.trigger` does: the signal, then the class's reaction.
    pub fn trigger(&mut self, entity: usize, cause: Cause) {
        if !self[entity].is_removed && !self.has_failed() {
            self.signal(number(entity), Signal::Trigger);
            self.activate(entity, cause);
        }
    }

    pub fn fire_targets(&mut self, entity: usize) {
        for target in self[entity].targets.clone().into_iter().flatten() {
            if self.is_in_map(target) && !self.has_failed() {
                self.log(entity, LogKind::Fired { target });
            }
            self.trigger(target, self.fired_by(entity));
        }
    }

    pub fn activate(&mut self, entity: usize, cause: Cause) {
        self.activations += 1;
        if self.activation_depth >= MAX_ACTIVATION_DEPTH || self.activations > MAX_JOBS {
            return self
                .fail(format!("'{}' is fired in a loop that never ends", self[entity].name));
        } else if self[entity].is_removed || self.has_failed() {
            return;
        }
        self.activation_depth += 1;
        match self[entity].class {
            Class::Static if self[entity].keys.get("hide").is_some() => {
                self.set_hidden(entity, !self[entity].is_hidden)
            }
            Class::Plain | Class::Static | Class::Player | Class::Bobbing | Class::Pendulum => {}
            Class::Plat => self.use_door(entity, cause),
            Class::Elevator => self.activate_elevator(entity, cause),
            Class::Riser => self.activate_riser(entity, cause),
            Class::Mover => {
                self.set_hidden(entity, false);
                self.start_spline(entity, entity);
            }
            Class::Rotating => {
                self.log(entity, LogKind::Used(cause));
                self.toggle_rotation(entity);
            }
            Class::Door => self.activate_door(entity, cause),
            Class::HingedDoor => self.activate_hinged_door(entity, cause),
            Class::Light => self.switch_light(entity, !self[entity].appearance.is_on),
            Class::Trigger => self.set_off_trigger(entity, cause),
            Class::Counter => self.count(entity),
            Class::Timer => self.set_enabled(
                entity,
                self[entity].trigger.as_ref().is_some_and(|timer| !timer.is_enabled),
            ),
            Class::MethodCaller => self.call_method_of_targets(entity),
            Class::Camera => {
                self.set_camera(Some(entity).filter(|_| self.engine.camera != Some(entity)))
            }
            Class::Unknown if self[entity].keys.text("classname") == "speaker" => {
                let name = self[entity].keys.text("s_shader").to_owned();
                self.log(entity, LogKind::Sound(Sound::Named(name)));
            }
            Class::Ai | Class::Unknown => {
                self.note(entity, "is triggered, which the preview does not simulate")
            }
        }
        self.activation_depth -= 1;
    }

    /// `seconds`, give or take the value of the key `spread`.
    fn varied_ms(&mut self, entity: usize, seconds: f32, spread: &str) -> i32 {
        let spread = self[entity].keys.number(spread);
        duration_ms(if spread == 0.0 {
            seconds
        } else {
            seconds + spread * (2.0 * self.engine.machine.random() - 1.0)
        })
    }

    fn lock_out(&mut self, entity: usize, for_ms: i32) {
        let ready_ms = self.engine.now_ms + for_ms;
        self[entity].trigger.iter_mut().for_each(|trigger| trigger.ready_ms = ready_ms);
    }

    fn set_off_trigger(&mut self, entity: usize, cause: Cause) {
        let now_ms = self.engine.now_ms;
        let Some(trigger) =
            self[entity].trigger.as_mut().filter(|trigger| trigger.ready_ms <= now_ms)
        else {
            return;
        };
        if std::mem::take(&mut trigger.needs_arming) {
            return;
        }
        let delay_seconds = trigger.delay_seconds;
        self.log(entity, LogKind::Used(cause));
        if delay_seconds > 0.0 {
            let locked_ms = 1 + self.varied_ms(entity, delay_seconds, "random_delay");
            self.lock_out(entity, locked_ms);
            self.schedule(duration_ms(delay_seconds), entity, EntityEvent::TriggerAction);
        } else {
            self.lock_out(entity, 1);
            self.trigger_action(entity);
        }
    }

    fn count(&mut self, entity: usize) {
        let (goal, repeats) =
            (self[entity].keys.number_or("count", 1.0) as i32, self[entity].keys.flag("repeat"));
        let Some(counter) = &mut self[entity].trigger else { return };
        match counter.remaining {
            None => {}
            Some(remaining @ 2..) => counter.remaining = Some(remaining - 1),
            Some(_) => {
                counter.remaining = repeats.then_some(goal);
                let delay_ms = duration_ms(counter.delay_seconds);
                self.schedule(delay_ms, entity, EntityEvent::TriggerAction);
            }
        }
    }

    pub fn trigger_action(&mut self, entity: usize) {
        self.fire_targets(entity);
        let Some(&Trigger { function, wait_seconds, remaining, .. }) =
            self[entity].trigger.as_deref()
        else {
            return;
        };
        if let Some(function) = function {
            self.queue_call(function);
        }
        let is_spent = if self[entity].class == Class::Counter {
            remaining.is_none()
        } else {
            wait_seconds < 0.0
        };
        let locked_ms = if is_spent { 1 } else { self.varied_ms(entity, wait_seconds, "random") };
        self.lock_out(entity, locked_ms);
        if is_spent {
            self.schedule(0, entity, EntityEvent::Remove);
        }
    }

    fn set_enabled(&mut self, entity: usize, is_enabled: bool) {
        let Some(trigger) = &mut self[entity].trigger else { return };
        let (was_enabled, delay_ms) = (
            std::mem::replace(&mut trigger.is_enabled, is_enabled),
            duration_ms(trigger.delay_seconds),
        );
        match (self[entity].class, was_enabled, is_enabled) {
            (Class::Timer, false, true) => self.schedule(delay_ms, entity, EntityEvent::TimerTick),
            (Class::Timer, true, false) => {
                self.cancel(entity, |entity_event| entity_event == EntityEvent::TimerTick)
            }
            _ => {}
        }
    }

    pub fn tick_timer(&mut self, entity: usize) {
        self.fire_targets(entity);
        if let Some(&Trigger { is_enabled: true, wait_seconds: wait_seconds @ 0.0.., .. }) =
            self[entity].trigger.as_deref()
        {
            let delay_ms = self.varied_ms(entity, wait_seconds, "random").max(0);
            self.schedule(delay_ms, entity, EntityEvent::TimerTick);
        }
    }

    fn call_method_of_targets(&mut self, entity: usize) {
        let name = self[entity].keys.text("call").to_owned();
        for target in self[entity].targets.clone().into_iter().flatten() {
            match self.engine.machine.method(number(target), &name) {
                Some(method) => self.call_now(method, Some(number(target))),
                None if self[target].class == Class::Ai
                    || self[target].keys.text("scriptobject").is_empty() =>
                {
                    self.note(target, format!("has no script object here to run {name}() on"));
                }
                None => self.fail(format!(
                    "Function '{name}' not found on entity '{}' for function call from '{}'",
                    self[target].name, self[entity].name
                )),
            }
        }
    }

    pub fn touch_triggers(&mut self) {
        let Some(player) = self.world.player.as_ref().map(|player| player.world_box()) else {
            return;
        };
        for entity in 0..self.world.level.entities.len() {
            let state = &self[entity];
            if state.is_removed {
                continue;
            } else if state.class == Class::Door {
                self.approach_door(entity, player);
            } else if state.class == Class::Plat {
                self.approach_plat(entity, player);
            } else if let Some(trigger) =
                state.trigger.as_ref().filter(|_| state.class == Class::Trigger)
                && trigger.is_enabled
                && self.world.player_overlaps(entity, state.placement.world.pose())
            {
                let responds = !trigger.needs_arming
                    && !state.keys.flag("noTouch")
                    && !state.keys.flag("noClient");
                self.signal(number(entity), Signal::Touch);
                if responds {
                    self.set_off_trigger(entity, Cause::Touch);
                }
            }
        }
    }

    pub fn trigger_event(&mut self, entity: usize, call: &EventCall<'_>) -> Option<Reply> {
        self[entity].trigger.as_ref()?;
        let name = call.event.name.as_str();
        matches!(name, "enable" | "disable").then(|| {
            self.set_enabled(entity, name == "enable");
            Reply::NOTHING
        })
    }
}
