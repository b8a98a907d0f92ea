//! The sounds of doors, lifts, buttons, trains and fans.

use jamb_assets::profile::{ClassSounds, Engine, MoverKind, SoundChoice};
use jamb_assets::sounds::{BUTTON, BuiltInSound, CREAK, HUM, LOCKED, MOVE, START, STOP};
use jamb_sim::{MoverState, Refusal};

use super::source::{Channel, Source};
use crate::emission::Level;
use crate::falloff::Falloff;

/// For a mover whose game does not say what it sounds like.
pub(super) fn built_in_sounds(kind: MoverKind) -> ClassSounds {
    let choice = |sound: &BuiltInSound| Some(SoundChoice::Fixed(sound.path()));
    match kind {
        MoverKind::Button => ClassSounds { open: choice(&BUTTON), ..ClassSounds::default() },
        MoverKind::HingedDoor => {
            ClassSounds { start: choice(&CREAK), stop: choice(&STOP), ..ClassSounds::default() }
        }
        MoverKind::SlidingDoor | MoverKind::Plat => ClassSounds {
            start: choice(&START),
            moving: choice(&MOVE),
            stop: choice(&STOP),
            ..ClassSounds::default()
        },
        _ => ClassSounds::default(),
    }
}

impl Source<'_> {
    pub fn spawn_mover(&mut self) {
        self.play_loop(self.name(self.sounds.idle.as_ref()), &HUM);
        if let Some(name) = self.name(self.sounds.turning.as_ref()) {
            let level = self.fan_level();
            self.play(Channel::Motion, name, &MOVE).level = level;
        }
    }

    fn fan_level(&self) -> Level {
        const SMALL_RADIUS: u32 = 128;
        const MEDIUM_RADIUS: u32 = 256;
        if self.engine != Engine::HalfLife {
            return self.loop_level();
        }
        let attenuation = if self.has_flag(SMALL_RADIUS) {
            2.0
        } else if self.has_flag(MEDIUM_RADIUS) {
            1.25
        } else {
            0.8
        };
        let tenths = self.number("volume");
        let volume = if tenths > 0.0 { (tenths / 10.0).min(1.0) } else { 1.0 };
        Level::Linear { volume, falloff: Falloff::quake(attenuation) }
    }

    pub fn set_off(&mut self, kind: Option<MoverKind>) {
        let sounds = self.sounds;
        let (own, moving) = if self.state.is_opening {
            (&sounds.open, sounds.moving.as_ref())
        } else {
            (&sounds.close, sounds.moving_back.as_ref().or(sounds.moving.as_ref()))
        };
        self.play_loop(self.name(moving), &MOVE);
        let Some(name) = self.name(own.as_ref().or(sounds.start.as_ref())) else { return };
        let is_button = kind == Some(MoverKind::Button);
        let channel = match self.engine {
            Engine::HalfLife if !is_button => Channel::Motion,
            Engine::Quake | Engine::Quake2 | Engine::HalfLife => Channel::Voice,
            Engine::Quake3 | Engine::IdTech4 => Channel::Any,
        };
        let stand_in = match (kind, self.engine) {
            _ if is_button => &BUTTON,
            (Some(MoverKind::HingedDoor), _) => &CREAK,
            // Their start sounds loop until the mover stops.
            (_, Engine::Quake | Engine::HalfLife) => &MOVE,
            _ => &START,
        };
        self.play(channel, name, stand_in);
    }

    pub fn arrive(&mut self) {
        self.stop(Channel::Loop);
        self.stop(Channel::Motion);
        let own = if self.state.is_opening { &self.sounds.opened } else { &self.sounds.closed };
        let Some(name) = self.name(own.as_ref().or(self.sounds.stop.as_ref())) else { return };
        let cuts_start = matches!(self.engine, Engine::Quake | Engine::Quake2);
        self.play(if cuts_start { Channel::Voice } else { Channel::Any }, name, &STOP);
    }

    /// id Tech 4 starts a mover's sounds with its states, and only for the leader of a team.
    pub fn change_state(&mut self, state: MoverState, kind: Option<MoverKind>, is_leader: bool) {
        let has_arrived = matches!(state, MoverState::Pos1 | MoverState::Pos2 | MoverState::Rest);
        self.state.is_opening = !matches!(state, MoverState::Pos1 | MoverState::ToPos1);
        match self.engine {
            Engine::IdTech4 if is_leader && has_arrived => self.arrive(),
            Engine::IdTech4 if is_leader => self.set_off(kind),
            Engine::HalfLife if has_arrived => self.stop(Channel::Motion),
            _ => {}
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        let is_locked = match refusal {
            Refusal::Locked
            | Refusal::NeedsGoldKey
            | Refusal::NeedsSilverKey
            | Refusal::MasterIsOff => true,
            Refusal::NeedsTrigger => self.engine == Engine::HalfLife,
            _ => false,
        };
        if is_locked && let Some(name) = self.name(self.sounds.locked.as_ref()) {
            self.play(Channel::Voice, name, &LOCKED);
        }
    }

    pub fn accept_use(&mut self) {
        if !self.state.is_opening
            && let Some(name) = self.name(self.sounds.unlocked.as_ref())
        {
            self.play(Channel::Any, name, &BUTTON);
        }
    }
}
