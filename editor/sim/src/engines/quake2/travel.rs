//! A move in stages: whole frames at speed, then one frame for what is left.

use glam::Vec3;
use jamb_assets::profile::MoverKind;

use super::acceleration::Pace;
use super::state::{Class, FRAME_SECONDS, Quake2, Slide, Think};
use crate::engines::edicts::Context;
use crate::log::Sound;
use crate::math::{Pose, unit};
use crate::mover_state::MoverState;

impl Context<'_, Quake2> {
    fn slide(&mut self, entity: usize) -> &mut Slide {
        self.game.slides.entry(entity).or_default()
    }

    fn pace(&self, entity: usize) -> Pace {
        Pace::of(self.mover(entity), self.entity(entity))
    }

    /// Only a team's leader is heard.
    pub(super) fn play_for_team(&mut self, entity: usize, sound: Sound) {
        if self.leader(entity) == entity {
            self.play(entity, sound);
        }
    }

    /// Sets a door, a button or a plat going towards one of its ends.
    pub(super) fn set_off(&mut self, entity: usize, state: MoverState) {
        self.set_state(entity, state);
        self.play_for_team(entity, Sound::Start);
        self.edicts[entity].is_immune &= state != MoverState::ToPos1;
        self.travel(entity, self.mover(entity).ends[usize::from(state == MoverState::ToPos2)]);
    }

    pub(super) fn travel(&mut self, entity: usize, goal: Pose) {
        let way = goal.position - self.pose(entity).position;
        self.edicts[entity].goal = goal;
        self.edicts[entity].halt();
        self.slide(entity).direction = unit(way);
        self.slide(entity).progress.restart(way.length());
        if !self.pace(entity).is_steady() {
            self.after(entity, FRAME_SECONDS, Think::Accelerate);
        } else if self.game.turn == Some(self.leader(entity)) {
            self.begin(entity);
        } else {
            self.after(entity, FRAME_SECONDS, Think::Begin);
        }
    }

    /// For a hinged door.
    fn turn_left(&self, entity: usize) -> Option<Vec3> {
        (self.mover(entity).kind() == MoverKind::HingedDoor)
            .then(|| self.edicts[entity].goal.angles - self.pose(entity).angles)
    }

    pub(super) fn begin(&mut self, entity: usize) {
        let whole_frames = |seconds: f32| (f64::from(seconds) / FRAME_SECONDS).floor();
        let speed = self.pace(entity).speed;
        let frames = if let Some(turn) = self.turn_left(entity) {
            let seconds = turn.length() / speed;
            if f64::from(seconds) < FRAME_SECONDS {
                return self.finish(entity);
            }
            self.edicts[entity].spin = turn * (1.0 / seconds);
            whole_frames(seconds)
        } else {
            let Slide { direction, progress } = *self.slide(entity);
            if f64::from(speed) * FRAME_SECONDS >= f64::from(progress.remaining) {
                return self.finish(entity);
            }
            let frames = whole_frames(progress.remaining / speed);
            let covered = f64::from(frames as f32 * speed) * FRAME_SECONDS;
            self.edicts[entity].velocity = direction * speed;
            self.slide(entity).progress.remaining =
                (f64::from(progress.remaining) - covered) as f32;
            frames
        };
        self.after(entity, frames * FRAME_SECONDS, Think::Finish);
    }

    pub(super) fn accelerate(&mut self, entity: usize) {
        let pace = self.pace(entity);
        let slide = self.slide(entity);
        if !slide.progress.advance(pace) {
            return self.finish(entity);
        }
        self.edicts[entity].velocity = slide.direction * (slide.progress.speed * 10.0);
        self.after(entity, FRAME_SECONDS, Think::Accelerate);
    }

    pub(super) fn finish(&mut self, entity: usize) {
        let Slide { direction, progress } = *self.slide(entity);
        match self.turn_left(entity) {
            Some(turn) if turn != Vec3::ZERO => self.edicts[entity].spin = turn * 10.0,
            None if progress.remaining != 0.0 => {
                let speed = (f64::from(progress.remaining) / FRAME_SECONDS) as f32;
                self.edicts[entity].velocity = direction * speed;
            }
            _ => return self.arrive(entity),
        }
        self.after(entity, FRAME_SECONDS, Think::Arrive);
    }

    /// The pose is not put right, so a slider keeps its rounding error.
    pub(super) fn arrive(&mut self, entity: usize) {
        self.edicts[entity].halt();
        let class = self.class(entity);
        if class == Some(Class::Train) {
            return self.train_arrived(entity);
        }
        let is_open = self.is_opening(entity);
        self.set_state(entity, if is_open { MoverState::Pos2 } else { MoverState::Pos1 });
        match class {
            Some(Class::Button) if is_open => self.fire(entity),
            Some(Class::Door | Class::Plat) => self.play_for_team(entity, Sound::End),
            _ => {}
        }
        let mover = self.mover(entity);
        if is_open && mover.returns() {
            self.after(entity, mover.wait_seconds, Think::Return);
        } else if !is_open && class == Some(Class::Door) {
            self.set_area_portals(entity, false);
        }
    }
}
