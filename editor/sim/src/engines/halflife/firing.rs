//! Firing targets, and what a use does to each class.

use super::state::{Class, Delayed, HalfLife, Use, User};
use crate::engines::edicts::Context;
use crate::log::{Cue, LogKind, Sound};

impl Context<'_, HalfLife> {
    /// Removes the entity's `killtarget` and uses its `target`, after its `delay`.
    pub(super) fn fire(&mut self, source: usize, made: Use) {
        if self.text(source, "target").or(self.text(source, "killtarget")).is_none() {
            return;
        }
        let Some(seconds) = self.entity(source).nonzero("delay") else {
            return self.fire_now(source, made);
        };
        let user = (made.user == Some(User::Player)).then_some(User::Player);
        let made = Use { user, caller: None, ..made };
        self.put_off(source, seconds, Delayed::Firing { source, made });
    }

    pub(super) fn fire_now(&mut self, source: usize, made: Use) {
        self.kill_targets(source);
        self.use_all(source, self.named_by(source, "target"), made);
    }

    pub(super) fn use_all(&mut self, source: usize, targets: &[usize], made: Use) {
        if !targets.is_empty() {
            self.use_each(source, targets, |context, target| context.use_entity(target, made));
        }
    }

    /// What a door or a button passes on: a toggle, from its latest user.
    pub(super) fn passed_on(&self, source: usize) -> Use {
        let user = match self.game.users.get(&source).copied().flatten() {
            Some(User::Entity(user)) if self.edicts.is_removed[user] => None,
            user => user,
        };
        Use::by_entity(source, user)
    }

    /// Its `is_off` is set while it is the opposite of how it started.
    fn use_speaker(&mut self, speaker: usize, made: Use) {
        const STARTS_SILENT: u32 = 16;
        const PLAYS_ONCE: u32 = 32;
        let loops = !self.has_flag(speaker, PLAYS_ONCE);
        let is_on = loops && self.has_flag(speaker, STARTS_SILENT) == self.edicts[speaker].is_off;
        if made.signal.switches(is_on) {
            self.edicts[speaker].is_off ^= loops;
            let name = self.text(speaker, "message").unwrap_or_default().to_owned();
            self.log(speaker, LogKind::Sound(Sound::Named(name)));
        }
    }

    pub(super) fn use_entity(&mut self, entity: usize, made: Use) {
        match self.class(entity) {
            Some(Class::Door) => self.use_door(entity, made),
            Some(Class::Button) => self.use_button(entity, made),
            Some(Class::Fan) => self.use_fan(entity, made.cause),
            Some(Class::Pendulum) => self.use_pendulum(entity, made.cause),
            Some(Class::Plat) => self.use_plat(entity, made),
            Some(Class::Train) => self.use_train(entity, made.cause),
            Some(Class::Relay) => self.relay(entity),
            Some(Class::Manager) => self.use_manager(entity, made),
            Some(Class::MultiSource) => self.use_multisource(entity, made),
            Some(Class::Counter) => self.count_use(entity, made),
            Some(Class::WallToggle) if made.signal.switches(!self.edicts[entity].is_off) => {
                let appears = self.edicts[entity].is_off;
                self.edicts[entity].is_off = !appears;
                self.set_present(entity, appears);
                self.log(entity, LogKind::Cue(if appears { Cue::Show } else { Cue::Hide }));
            }
            Some(Class::Speaker) => self.use_speaker(entity, made),
            // For a conveyor, off is backwards.
            Some(Class::Push | Class::Hurt | Class::Conveyor) => self.edicts[entity].is_off ^= true,
            _ => {}
        }
    }
}
