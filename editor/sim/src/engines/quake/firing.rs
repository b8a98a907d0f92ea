//! Firing targets, and what a use does to each class.

use glam::Vec3;

use super::state::{Class, Quake};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind};

impl Context<'_, Quake> {
    pub(super) fn fire(&mut self, source: usize) {
        match self.entity(source).nonzero("delay") {
            Some(seconds) => self.put_off(source, seconds, source),
            None => self.fire_now(source),
        }
    }

    pub(super) fn fire_now(&mut self, source: usize) {
        // A door's message is for a player who finds it shut.
        if !matches!(self.edicts.class(source), Some(Class::Door | Class::SecretDoor)) {
            self.print_message(source);
        }
        if self.text(source, "killtarget").is_some() {
            // The game returns from its loop over the victims, and so never reaches `target`.
            return self.kill_targets(source);
        }
        self.use_each(source, self.named_by(source, "target"), |context, target| {
            context.use_entity(target, Cause::FiredBy(source));
        });
    }

    pub(super) fn use_entity(&mut self, entity: usize, cause: Cause) {
        match self.class(entity) {
            Some(Class::Door) => self.use_door(entity, cause),
            Some(Class::SecretDoor) => self.use_secret_door(entity, cause),
            Some(Class::Button) => self.press_button(entity, cause),
            Some(Class::Plat) => self.use_plat(entity, cause),
            Some(Class::Train) => self.use_train(entity, cause),
            Some(Class::Spinner) => {
                self.log(entity, LogKind::Used(cause));
                let rate = self.mover(entity).rate;
                let edict = &mut self.edicts[entity];
                edict.spin = if edict.is_moving() { Vec3::ZERO } else { rate };
            }
            Some(Class::Relay) => self.fire(entity),
            Some(Class::Counter) => self.count_use(entity),
            Some(Class::Multiple) => self.trigger(entity),
            Some(Class::Teleporter) => self.open_teleporter(entity),
            Some(Class::RotateDoor) => self.use_rotate_door(entity, cause),
            Some(Class::RotateEntity) => self.use_rotate_entity(entity, cause),
            _ => {}
        }
    }
}
