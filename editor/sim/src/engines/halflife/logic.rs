//! Relays, managers and multisources.

use std::collections::btree_map::Entry;

use super::state::{Class, Delayed, HalfLife, Sequence, Signal, Think, Use, User};
use crate::engines::edicts::Context;
use crate::level::LevelEntity;
use crate::log::{LogKind, Refusal};

const FIRE_ONCE: u32 = 1;
const MULTITHREADED: u32 = 1;
const MOST_MANAGED: usize = 16;
const MOST_INPUTS: usize = 32;

/// The keys that a `multi_manager` never takes for names: `wait`, and every entity's own fields.
#[rustfmt::skip]
const RESERVED_KEYS: &[&str] = &[
    "absmax", "absmin", "aiment", "air_finished", "angle", "angles", "animtime", "armortype",
    "armorvalue", "avelocity", "basevelocity", "blending", "body", "button", "chain", "classname",
    "colormap", "controller", "deadflag", "dmg", "dmg_inflictor", "dmg_save", "dmg_take", "dmgtime",
    "effects", "enemy", "fixangle", "flags", "frags", "frame", "framerate", "friction",
    "globalname", "gravity", "groundentity", "health", "ideal_yaw", "idealpitch", "impulse",
    "light_level", "ltime", "max_health", "maxs", "message", "mins", "model", "modelindex",
    "movedir", "movetype", "netname", "nextthink", "noise", "noise1", "noise2", "noise3",
    "oldorigin", "origin", "owner", "pain_finished", "pitch_speed", "punchangle",
    "radsuit_finished", "renderamt", "rendercolor", "renderfx", "rendermode", "scale", "sequence",
    "size", "skin", "solid", "spawnflags", "speed", "takedamage", "target", "targetname", "team",
    "teleport_time", "v_angle", "velocity", "view_ofs", "viewmodel", "wait", "waterlevel",
    "watertype", "weaponmodel", "weapons", "yaw_speed",
];

/// A manager's names and their delays, in the order that it fires them.
pub fn schedule_of(manager: &LevelEntity) -> Vec<(&str, f32)> {
    let is_name = |key: &str| !RESERVED_KEYS.iter().any(|it| it.eq_ignore_ascii_case(key));
    let pairs = manager.keys.properties().iter().filter(|pair| is_name(pair.key()));
    let mut schedule: Vec<_> = pairs
        .take(MOST_MANAGED)
        .map(|pair| {
            let name = pair.key().split_once('#').map_or(pair.key(), |(name, _)| name);
            (name, jamb_assets::profile::read_number(pair.value()) as f32)
        })
        .collect();
    schedule.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    schedule
}

impl Context<'_, HalfLife> {
    /// Fires a `trigger_relay` or a `trigger_auto`.
    pub(super) fn relay(&mut self, entity: usize) {
        let signal = match self.entity(entity).number("triggerstate").unwrap_or(0.0) as i32 {
            0 => Signal::Off,
            2 => Signal::Toggle,
            _ => Signal::On,
        };
        self.fire(entity, Use { signal, ..Use::by_entity(entity, Some(User::Entity(entity))) });
        if self.has_flag(entity, FIRE_ONCE) {
            self.remove(entity);
        }
    }

    pub(super) fn use_manager(&mut self, manager: usize, made: Use) {
        let sequence = Sequence { start: self.clock.time, done: 0, user: made.user };
        if self.has_flag(manager, MULTITHREADED) {
            self.put_off(manager, 0.0, Delayed::ManagerCopy { manager, sequence });
        } else if let Entry::Vacant(idle) = self.game.sequences.entry(manager) {
            idle.insert(sequence);
            self.after(manager, 0.0, Think::Manage);
        } else {
            self.refuse(manager, Refusal::StillFiring);
        }
    }

    pub(super) fn manage(&mut self, manager: usize) {
        let Some(mut sequence) = self.game.sequences.get(&manager).copied() else { return };
        if let Some(due) = self.run_sequence(manager, &mut sequence, Some(manager)) {
            self.edicts[manager].due = due;
            self.game.sequences.insert(manager, sequence);
        } else {
            self.game.sequences.remove(&manager);
        }
    }

    /// Uses the names whose time has come. Returns when the next is due, if any is left.
    pub(super) fn run_sequence(
        &mut self,
        manager: usize,
        sequence: &mut Sequence,
        caller: Option<usize>,
    ) -> Option<f32> {
        let elapsed = self.clock.time - sequence.start;
        let made = Use { caller, ..Use::by_entity(manager, sequence.user) };
        for (name, delay) in schedule_of(self.entity(manager)).into_iter().skip(sequence.done) {
            if delay > elapsed {
                return Some(sequence.start + delay);
            }
            self.use_all(manager, self.level.named(name), made);
            sequence.done += 1;
        }
        None
    }

    pub(super) fn list_inputs(&mut self, multisource: usize) {
        let name = self.text(multisource, "targetname");
        let present = || (0..self.level.entities.len()).filter(|&it| !self.edicts.is_removed[it]);
        let targeting = present().filter(|&it| name.is_some() && self.text(it, "target") == name);
        let managers = present().filter(|&it| {
            self.class(it) == Some(Class::Manager)
                && schedule_of(self.entity(it)).iter().any(|(listed, _)| Some(*listed) == name)
        });
        let inputs = targeting.chain(managers).take(MOST_INPUTS).map(|it| (it, false)).collect();
        self.game.inputs.insert(multisource, inputs);
    }

    pub(super) fn use_multisource(&mut self, multisource: usize, made: Use) {
        let was_on = self.is_on(multisource);
        let Some(inputs) = self.game.inputs.get_mut(&multisource) else { return };
        let listed = inputs.iter().position(|(input, _)| Some(*input) == made.caller);
        if let Some(index) = listed.or(inputs.len().checked_sub(1)) {
            inputs[index].1 ^= true;
        }
        let (on, all) = (inputs.iter().filter(|(_, is_on)| *is_on).count(), inputs.len());
        let verdict = match self.is_on(multisource) {
            true => "is on",
            false if was_on => "goes off",
            false => "stays off",
        };
        self.log(
            multisource,
            LogKind::Note(format!("{on} of {all} inputs are on, so it {verdict}")),
        );
        if self.is_on(multisource) {
            let targets = self.named_by(multisource, "target");
            self.use_all(multisource, targets, Use::by_entity(multisource, None));
        }
    }

    fn is_on(&self, multisource: usize) -> bool {
        self.game.inputs.get(&multisource).is_some_and(|all| all.iter().all(|(_, is_on)| *is_on))
    }

    /// Whether its `master` is a multisource that is off.
    pub(super) fn is_locked(&self, entity: usize) -> bool {
        self.find(entity, "master").is_some_and(|master| {
            self.class(master) == Some(Class::MultiSource) && !self.is_on(master)
        })
    }
}
