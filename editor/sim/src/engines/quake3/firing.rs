//! Firing targets, at once and depth first, with a guard against chains that would hang the game.

use super::state::{Game, User};
use crate::level::Call;
use crate::log::{Cause, Cue, LogKind, Refusal};

/// A chain of targets may be this deep, and set off this many uses, before it is stopped.
const DEEPEST_CHAIN: usize = 200;
const MOST_USES: usize = 20_000;

impl<'a> Game<'a> {
    pub(super) fn fire(&mut self, source: usize, user: User) {
        self.fire_event(source, None, user);
    }

    /// With an `event`, only the calls in the key of that name are made.
    pub(super) fn fire_event(&mut self, source: usize, event: Option<&str>, user: User) {
        let level = self.level;
        let mut calls = level.rules.calls(&level.entities[source], &level.profile);
        calls.retain(|call| event.is_none_or(|event| call.key.eq_ignore_ascii_case(event)));
        self.make_calls(source, &calls, user);
    }

    /// Fires the names in a key that is not one of the entity's targets.
    pub(super) fn fire_key(&mut self, source: usize, key: &'a str, user: User) {
        let value = self.level.entities[source].keys.get(key).unwrap_or_default();
        let names = self.level.profile.links.names_in(value);
        let calls: Vec<_> = names.map(|(_, name)| Call { key, name, action: None }).collect();
        self.make_calls(source, &calls, user);
    }

    /// As an entity that targets this name would.
    pub(super) fn fire_name(&mut self, name: &str) {
        let user = self.event_user();
        for &target in self.level.named(name) {
            self.receive(target, Cause::Event, user);
        }
    }

    fn make_calls(&mut self, source: usize, calls: &[Call<'a>], user: User) {
        let level = self.level;
        let mut targets = Vec::new();
        for call in calls {
            targets.extend(level.named(call.name).iter().map(|&target| (target, call.action)));
        }
        if level.profile.links.name_lists {
            targets.sort_unstable();
            targets.dedup();
        }
        // Only games with actions let an entity call itself.
        targets.retain(|&(target, _)| target != source || level.profile.links.actions);
        if targets.is_empty() || !self.may_fire(source, targets.len()) {
            return;
        }
        self.chain.push(source);
        for (target, action) in targets {
            if self.entity(target).is_spent {
                continue;
            }
            self.world.log(source, LogKind::Fired { target });
            match action {
                Some(action) => self.act(target, action, source, user),
                None => self.receive(target, Cause::FiredBy(source), user),
            }
        }
        self.chain.pop();
    }

    fn receive(&mut self, target: usize, cause: Cause, user: User) {
        let entity = &self.level.entities[target];
        if self.refuses_side(target, user) {
            return;
        }
        let Some(index) = entity.mover else { return self.use_entity(target, cause, user) };
        let mover = self.mover(index);
        if mover.class.rules.is_tried && mover.class.is_door() {
            match user {
                User::Nobody => self.use_entity(target, cause, user),
                _ => self.try_door(index, cause, user),
            }
        } else if self.level.rules.takes_firing(mover, entity) {
            self.use_entity(target, cause, user);
        } else {
            self.refuse(target, Refusal::IgnoresFiring);
        }
    }

    /// What `name:action` does.
    fn act(&mut self, target: usize, action: &str, source: usize, user: User) {
        let entity = &self.level.entities[target];
        let was_disabled = self.entity(target).is_disabled;
        let is_disabled = match action.to_ascii_lowercase().as_str() {
            "enable" => false,
            "disable" => true,
            "toggle" => !was_disabled,
            "reset" => {
                self.entity(target).is_disabled = self.starts_disabled(target);
                return self.fire_event(target, Some("onReset"), user);
            }
            "act" => return self.act_after_delay(target, source, user),
            "propagate" => return self.fire(target, user),
            "free" => return self.remove(target),
            "nop" => return,
            "use" => {
                if let Some(index) = entity.mover
                    && user == User::Player
                {
                    self.use_as_key_would(index, Cause::FiredBy(source));
                }
                return;
            }
            _ => return self.warn(source, &format!("the game knows no action called {action}")),
        };
        if is_disabled != was_disabled {
            self.entity(target).is_disabled = is_disabled;
            self.fire_event(target, Some(if is_disabled { "onDisable" } else { "onEnable" }), user);
        }
    }

    fn act_after_delay(&mut self, target: usize, source: usize, user: User) {
        let entity = &self.level.entities[target];
        match entity.number("delay").filter(|&seconds| seconds > 0.0) {
            None => self.receive(target, Cause::FiredBy(source), user),
            Some(_) if entity.mover.is_some() => {
                self.warn(
                    target,
                    "its delay puts off an :act, and the game never carries out a mover's",
                );
            }
            Some(seconds) => {
                let due_ms = self.time_in(seconds);
                self.engine.delayed_acts.insert(target, due_ms);
            }
        }
    }

    /// The game has forgotten by then who began the chain.
    pub(super) fn run_delayed_acts(&mut self) {
        let now_ms = self.now_ms();
        let due = self.engine.delayed_acts.extract_if(.., |_, due_ms| *due_ms <= now_ms);
        for (entity, _) in Vec::from_iter(due) {
            self.use_entity(entity, Cause::Event, User::Nobody);
        }
    }

    fn remove(&mut self, entity: usize) {
        self.entity(entity).is_spent = true;
        if let Some(body) = self.world.bodies.iter_mut().find(|body| body.entity == entity) {
            body.is_solid = false;
            body.is_visible = false;
            body.state = None;
            self.world.log(entity, LogKind::Cue(Cue::Hide));
        }
    }

    fn may_fire(&mut self, source: usize, uses: usize) -> bool {
        let level = self.level;
        // A mover fires only as it changes state, so a loop through one may yet end by itself.
        let mover = self.chain.iter().rposition(|&firing| level.mover_of(firing).is_some());
        let mut stateless = mover.map_or(0, |at| at + 1)..self.chain.len();
        // So may one through an entity that a call can disable.
        if !level.profile.links.actions
            && let Some(first) = stateless.find(|&at| self.chain[at] == source)
        {
            let circle = self.chain[first..].iter().chain([&source]).map(|&it| level.label(it));
            let circle = circle.collect::<Vec<_>>().join(" > ");
            self.report_loop(
                source,
                &format!("a loop of targets, which would hang the game, was stopped: {circle}"),
            );
            return false;
        }
        if self.chain.is_empty() {
            self.uses_in_chain = 0;
        }
        self.uses_in_chain += uses;
        if self.chain.len() >= DEEPEST_CHAIN || self.uses_in_chain > MOST_USES {
            let first = self.chain.first().copied().unwrap_or(source);
            self.report_loop(first, "its chain of targets is too long, and was stopped");
            return false;
        }
        true
    }

    fn report_loop(&mut self, entity: usize, message: &str) {
        if !std::mem::replace(&mut self.entity(entity).has_reported_loop, true) {
            self.warn(entity, message);
        }
    }
}
