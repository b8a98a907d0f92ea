//! One frame: each team moves, pushes or is blocked, arrives, and then runs its timer.

use std::sync::Arc;

use jamb_assets::profile::{Effect, MoverKind, TeamMotion, TrainTurn, WhenBlocked};

use super::state::{Game, Think, User, WARM_UP_MS};
use super::trajectory::Curve;
use crate::log::{Cause, LogKind};

const LETHAL_DAMAGE: i32 = 99_999;

impl Game<'_> {
    pub(super) fn run_frame(&mut self) {
        self.engine.now_ms = self.world.time_ms + WARM_UP_MS;
        let spawned = Arc::clone(&self.engine.spawned);
        for &entity in &spawned.actors {
            match self.level.entities[entity].mover {
                _ if self.entity(entity).is_spent => {}
                Some(index) => {
                    if self.is_under_way(index) {
                        self.move_team(index);
                    }
                    self.think(index);
                }
                None => self.run_relay_timer(entity),
            }
        }
        self.run_delayed_acts();
        for &body in &spawned.always_posed {
            self.place(body);
        }
    }

    fn is_under_way(&self, index: usize) -> bool {
        let leader = self.mover(index);
        let moves = |&member: &usize| !self.engine.motions[member].is_still();
        if leader.class.rules.team == TeamMotion::Independent {
            leader.team.iter().any(moves)
        } else {
            moves(&index) && self.world.bodies[index].is_visible
        }
    }

    fn move_team(&mut self, index: usize) {
        let leader = self.mover(index);
        let place = self.world.player_place();
        let is_blocked = leader.team.iter().any(|&member| !self.push(member));
        let was_blocked = std::mem::replace(&mut self.motion(index).is_blocked, is_blocked);
        if !is_blocked {
            for &member in &leader.team {
                self.arrive_if_due(member);
            }
            return;
        }
        self.world.restore_player(place);
        let frame_ms = self.engine.spawned.frame_ms;
        for &member in &leader.team {
            let motion = self.motion(member);
            for trajectory in [&mut motion.position, &mut motion.angles] {
                trajectory.start_ms = trajectory.start_ms.saturating_add(frame_ms);
            }
            self.place(member);
        }
        if !was_blocked {
            self.world.log(leader.entity, LogKind::Blocked);
        }
        self.answer_block(index);
    }

    /// Moves one mover. Returns false if the player blocks it.
    fn push(&mut self, index: usize) -> bool {
        let mover = self.mover(index);
        let goal = self.goal(index);
        let has_room = if mover.never_pushes {
            self.world.move_body_unless_met(index, goal)
        } else {
            self.world.push_body(index, goal)
        };
        if has_room {
            return true;
        }
        let motion = self.motion(index);
        let sways = [motion.position.curve, motion.angles.curve].contains(&Curve::Sine);
        let kills = match mover.class.rules.when_blocked {
            WhenBlocked::Usual => sways,
            WhenBlocked::KillsIfHarmful => sways && mover.damage > 0,
            _ => false,
        };
        if kills {
            self.world.hurt_player(mover.entity, LETHAL_DAMAGE);
        }
        kills
    }

    fn answer_block(&mut self, index: usize) {
        let leader = self.mover(index);
        let when_blocked = leader.class.rules.when_blocked;
        if leader.has(Effect::StopsWhenBlocked, &self.level.entities[leader.entity]) {
            return self.stop_train(index);
        }
        let (damage, turns_back) = match when_blocked {
            WhenBlocked::Kills => (LETHAL_DAMAGE, false),
            WhenBlocked::TurnsBack if leader.is_crusher => (0, false),
            WhenBlocked::TurnsBack => (leader.damage, true),
            WhenBlocked::KillsIfHarmful => (0, false),
            WhenBlocked::PressesOn => (leader.damage, false),
            WhenBlocked::Usual => (leader.damage, leader.backs_off()),
        };
        self.world.hurt_player(leader.entity, damage);
        if turns_back && self.accepts_use(index, User::Player) {
            self.use_binary(index, Cause::Blocked, User::Player);
        }
    }

    fn arrive_if_due(&mut self, index: usize) {
        let mover = self.mover(index);
        let now_ms = self.now_ms();
        let motion = self.motion(index);
        let turn_ends_leg = mover.class.rules.train_turn != TrainTurn::CornerAngles;
        if motion.position.has_arrived(now_ms) || turn_ends_leg && motion.angles.has_arrived(now_ms)
        {
            match mover.kind() {
                MoverKind::Train => self.leave_corner(index),
                _ => self.arrive(index),
            }
        }
    }

    fn think(&mut self, index: usize) {
        let mover = self.mover(index);
        let rules = &mover.class.rules;
        let think = self.motion(index).think;
        let keeps_timer = think == Think::Nothing && rules.toggle_skips_set_up;
        if keeps_timer || !self.take_timer(mover.entity) {
            return;
        }
        match think {
            Think::Nothing if rules.idle_timer_stops_server => {
                let text = "its timer was set though it never returns, which stops the server";
                self.world.log(mover.entity, LogKind::Error(text.to_owned()));
            }
            Think::Nothing => {}
            Think::MatchTeam => self.match_team(index, self.state(index), self.now_ms()),
            Think::Return => self.close_by_timer(index),
            Think::SetUpTrain => self.set_up_train(index),
            Think::BeginLeg => self.begin_leg(index),
        }
    }
}
