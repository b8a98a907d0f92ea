//! Firing targets, and what a use does to each class.

use super::state::{Class, Firing, Quake2};
use crate::engines::edicts::Context;
use crate::log::{Cause, LogKind, Sound};

impl Context<'_, Quake2> {
    pub(super) fn fire(&mut self, source: usize) {
        self.fire_by(Firing { source, key: "target" });
    }

    pub(super) fn fire_by(&mut self, firing: Firing) {
        match self.entity(firing.source).nonzero("delay") {
            Some(seconds) => self.put_off(firing.source, seconds, firing),
            None => self.fire_now(firing, false),
        }
    }

    /// A delayed firing is an entity of its own, so what holds back its source does not hold it.
    pub(super) fn fire_now(&mut self, Firing { source, key }: Firing, was_delayed: bool) {
        let is_door = self.edicts.class(source) == Some(Class::Door);
        // A door's message is for a player who finds it shut.
        if !is_door {
            self.print_message(source);
        }
        self.kill_targets(source);
        let is_passed_over = |target: usize| {
            target == source || is_door && self.class(target) == Some(Class::AreaPortal)
        };
        let targets = self.named_by(source, key).iter().copied();
        let targets: Vec<_> = targets.filter(|&it| was_delayed || !is_passed_over(it)).collect();
        if was_delayed || !self.edicts.is_removed[source] {
            self.use_each(source, &targets, |context, target| {
                context.use_entity(target, Cause::FiredBy(source));
            });
        }
    }

    pub(super) fn use_entity(&mut self, entity: usize, cause: Cause) {
        match self.class(entity) {
            Some(Class::Door) => self.use_door(entity, cause),
            Some(Class::Button) => self.press_button(entity, cause),
            Some(Class::Plat) => self.use_plat(entity, cause),
            Some(Class::Train) => self.use_train(entity, cause),
            Some(Class::Rotating) => self.use_rotating(entity, cause),
            Some(Class::Wall) => self.use_wall(entity),
            Some(Class::Relay) => self.fire(entity),
            Some(Class::Timer) => self.use_timer(entity),
            Some(Class::Counter) => self.count_use(entity),
            Some(Class::Elevator) => self.use_elevator(entity, cause),
            Some(Class::Multiple) if self.edicts[entity].is_off => {
                self.edicts[entity].is_off = false;
            }
            Some(Class::Multiple) => self.trigger(entity),
            Some(Class::Hurt) => self.use_hurt(entity),
            Some(Class::Speaker) => {
                let noise = self.text(entity, "noise").unwrap_or_default().to_owned();
                self.log(entity, LogKind::Sound(Sound::Named(noise)));
            }
            Some(Class::AreaPortal) => {
                // It counts its own uses, whatever doors have done to it.
                self.edicts[entity].count ^= 1;
                self.set_area_portal(entity, self.edicts[entity].count == 1);
            }
            _ => {}
        }
    }
}
