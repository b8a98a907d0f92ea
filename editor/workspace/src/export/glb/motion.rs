//! Runs each mover, with its team and nothing else, and cuts what it does into clips.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::MoverKind;
use jamb_document::assembly::Assembly;
use jamb_document::{Document, EntityId};
use jamb_sim::{Action, Event, Level, Mover, Timeline, Travel};

use super::track::{STEP_MS, Track};

const LONGEST_CLIP_MS: i32 = 600_000;
/// A door that stays open for longer than this is taken to stay open.
const LONGEST_WAIT_MS: i32 = 60_000;
/// Added to any wait, for a mover that is slow to start.
const PATIENCE_MS: i32 = 2000;
/// A fan has reached its speed by then.
const SPIN_UP_MS: i32 = 20_000;
/// How near, in units, a train must come to a corner.
const CORNER_REACH: f64 = 8.0;

pub(super) struct Clip {
    /// The entity that it is named after.
    pub leader: EntityId,
    pub verb: &'static str,
    /// `world_from_node` at each step.
    pub poses: Vec<(EntityId, Vec<DAffine3>)>,
}

/// `frames` has `drawn_from_node` for each entity. Also returns the movers that would not move.
pub(super) fn clips(
    level: &Arc<Level>,
    game: &Game,
    frames: &[DAffine3],
) -> (Vec<Clip>, Vec<EntityId>) {
    let mut done = BTreeSet::new();
    let mut clips = Vec::new();
    let mut still = Vec::new();
    for (number, entity) in level.entities.iter().enumerate() {
        let mover = level.mover_of(number);
        if done.contains(&entity.id) || mover.is_none() && level.hinged_door(entity.id).is_none() {
            continue;
        }
        let cast = Cast::of(level, game, entity.id, mover);
        done.extend(cast.moving.iter().copied());
        let mut run = Run::new(level, game, &cast, frames);
        let recorded = match mover.map(|mover| (mover, mover.kind())) {
            Some((mover, MoverKind::Rotating)) if mover.swing.is_some() => run.revolution(mover),
            Some((_, MoverKind::Rotating | MoverKind::Bobbing | MoverKind::Pendulum)) => run.sway(),
            Some((_, MoverKind::Train)) => run.journey(),
            // It goes where a script, or the player's choice of floor, sends it.
            Some((mover, MoverKind::Scripted)) if mover.ends[0] == mover.ends[1] => continue,
            _ => run.there_and_back(),
        };
        if recorded.is_empty() {
            still.push(entity.id);
        }
        for (verb, poses) in recorded {
            let poses = cast.moving.iter().copied().zip(poses);
            clips.push(Clip { leader: entity.id, verb, poses: poses.collect() });
        }
    }
    (clips, still)
}

/// The entities of one run.
struct Cast {
    /// In map order.
    moving: Vec<EntityId>,
    /// Corners, controllers and pivots.
    helpers: BTreeSet<EntityId>,
}

impl Cast {
    fn of(level: &Level, game: &Game, id: EntityId, mover: Option<&Mover>) -> Self {
        let mut moving = BTreeSet::from([id]);
        let mut helpers = BTreeSet::new();
        moving.extend(level.hinged_door(id).into_iter().flat_map(|door| door.team));
        for event in level.use_events([id], 0) {
            if let Action::Use(entity) | Action::UseFacing { entity, .. } = event.action
                && let Some(leader) = level.mover_of(entity)
            {
                let team = leader.team.iter().map(|&member| level.movers[member].entity);
                moving.extend(team.filter_map(|number| level.id_of(number)));
            }
        }
        for &leaf in &moving {
            if let Some(assembly) = Assembly::of(level.document(), &game.profile, leaf) {
                helpers.extend(assembly.parts());
            }
        }
        if let Some(train) = mover.filter(|mover| mover.kind() == MoverKind::Train) {
            let corners = level.train_path(train.entity).corners;
            helpers.extend(corners.into_iter().filter_map(|number| level.id_of(number)));
        }
        Self { moving: Vec::from_iter(moving), helpers }
    }

    /// A map of these alone, so that nothing else sets them off and a run costs what they cost.
    /// Also returns the id that each has there.
    fn alone(&self, map: &Document) -> (Document, BTreeMap<EntityId, EntityId>) {
        let mut document = Document::new(map.dialect(), None);
        let set_world = |world: &mut jamb_document::Entity| {
            let mut keys = map[map.world()].properties().iter();
            keys.try_for_each(|it| world.set(it.key(), it.value()))
        };
        // A key that cannot be set again is one that no mover reads.
        let _ = document.update_entity(document.world(), set_world);
        let mut ids = BTreeMap::new();
        for &id in BTreeSet::from_iter(self.moving.iter().chain(&self.helpers)) {
            let mut entity = map[id].copy();
            entity.remove("bind");
            let copy = document.add_entity(entity);
            for (_, primitive) in map.primitives_of(id) {
                document.add_primitive(copy, primitive.shape().clone());
            }
            ids.insert(id, copy);
        }
        (document, ids)
    }
}

/// A verb, and the poses of each moving entity.
type Recorded = (&'static str, Vec<Vec<DAffine3>>);

struct Run {
    timeline: Timeline,
    /// The moving entities by their ids in the run, each with `drawn_from_node`.
    subjects: Vec<(EntityId, DAffine3)>,
    tracks: Vec<Track>,
}

impl Run {
    fn new(level: &Level, game: &Game, cast: &Cast, frames: &[DAffine3]) -> Self {
        let (document, ids) = cast.alone(level.document());
        let subject = |id: &EntityId| Some((ids[id], frames[level.number_of(*id)?]));
        let mut run = Self {
            timeline: Timeline::new(Arc::new(Level::compile(&document, game)), Vec::new()),
            subjects: cast.moving.iter().filter_map(subject).collect(),
            tracks: Vec::new(),
        };
        run.restart_at(0);
        run
    }

    fn now_ms(&self) -> i32 {
        self.timeline.time_ms() as i32
    }

    fn restart_at(&mut self, time_ms: i32) {
        self.tracks = vec![Track::default(); self.subjects.len()];
        self.sample_at(time_ms);
    }

    fn sample_at(&mut self, time_ms: i32) {
        self.timeline.seek(time_ms.into());
        let views = self.timeline.movers();
        let poses = BTreeMap::from_iter(views.iter().map(|it| (it.id, it.world_from_drawn)));
        for (track, (id, frame)) in self.tracks.iter_mut().zip(&self.subjects) {
            track.push(poses.get(id).map_or(*frame, |pose| *pose * *frame));
        }
    }

    /// Until everything has been still for `patience_ms`, or `is_done`.
    fn record(&mut self, patience_ms: i32, mut is_done: impl FnMut(&[Track]) -> bool) {
        let start_ms = self.now_ms();
        for elapsed_ms in (STEP_MS..=LONGEST_CLIP_MS).step_by(STEP_MS as usize) {
            self.sample_at(start_ms + elapsed_ms);
            let is_idle = |track: &Track| track.idle_ms().min(elapsed_ms) >= patience_ms;
            if self.tracks.iter().all(is_idle) || is_done(&self.tracks) {
                return;
            }
        }
    }

    fn use_now(&mut self) {
        let level = self.timeline.level();
        let time_ms = self.now_ms();
        let mut events = level.use_events(self.subjects.iter().map(|&(id, _)| id), time_ms);
        if events.is_empty() {
            let action = level.number_of(self.subjects[0].0).map(Action::Use);
            events.extend(action.map(|action| Event { time_ms, action }));
        }
        self.timeline.insert_all(events);
    }

    /// Uses a mover that does not start by itself.
    fn set_going(&mut self) {
        self.record(PATIENCE_MS, |tracks| !tracks[0].strokes.is_empty());
        let is_going = !self.tracks[0].strokes.is_empty();
        self.restart_at(0);
        if !is_going {
            self.use_now();
        }
    }

    fn there_and_back(&mut self) -> Vec<Recorded> {
        let level = self.timeline.level().clone();
        let waits = level.movers.iter().filter(|it| it.returns()).map(|it| it.wait_seconds);
        let wait_ms = ((waits.fold(0.0, f32::max) * 1000.0) as i32).min(LONGEST_WAIT_MS);
        let are_back = |tracks: &[Track]| tracks.iter().all(|it| it.round_trip().is_some());
        self.use_now();
        self.record(wait_ms + PATIENCE_MS, are_back);
        // A secret door takes two strokes each way.
        let way_out = |track: &Track| track.round_trip().map_or(track.strokes.len(), |all| all / 2);
        let ways_out = Vec::from_iter(self.tracks.iter().map(way_out));
        if ways_out.iter().all(|&strokes| strokes == 0) {
            return Vec::new();
        } else if !are_back(&self.tracks) {
            self.use_now();
            self.record(PATIENCE_MS, are_back);
        }
        let mut there = Vec::new();
        let mut back = Vec::new();
        for (track, way_out) in self.tracks.iter().zip(ways_out) {
            let out = track.span(0..way_out).unwrap_or(&track.poses[..1]);
            there.push(out.to_vec());
            back.push(match track.round_trip().and_then(|all| track.span(way_out..all)) {
                Some(home) => home.to_vec(),
                // The game never shuts it. Whoever imports it may still want to.
                None => out.iter().rev().copied().collect(),
            });
        }
        let starts_open = level.movers.first().is_some_and(|mover| mover.starts_open);
        let [first, second] = if starts_open { ["close", "open"] } else { ["open", "close"] };
        vec![(first, there), (second, back)]
    }

    fn revolution(&mut self, mover: &Mover) -> Vec<Recorded> {
        let period_ms = (360_000.0 / mover.rate.length()).clamp(1.0, LONGEST_CLIP_MS as f32) as i32;
        self.set_going();
        // After whole turns it is where it was drawn.
        self.restart_at((SPIN_UP_MS / period_ms + 1) * period_ms);
        let steps = (period_ms + STEP_MS / 2) / STEP_MS;
        self.record(PATIENCE_MS, |tracks| tracks[0].poses.len() > steps as usize);
        self.whole("loop")
    }

    /// From one extreme to the other and back.
    fn sway(&mut self) -> Vec<Recorded> {
        self.set_going();
        self.record(PATIENCE_MS, |tracks| tracks[0].strokes.len() > 3);
        let Track { poses, strokes, .. } = &self.tracks[0];
        match strokes.as_slice() {
            [_, from, _, to] => vec![("loop", vec![poses[*from.start()..=*to.start()].to_vec()])],
            _ => self.whole("run"),
        }
    }

    /// A train's way past all its corners, and back to the one that the last leads to.
    fn journey(&mut self) -> Vec<Recorded> {
        let (id, frame) = self.subjects[0];
        let Some(Travel::Path { stops, loops_to, .. }) = self.timeline.level().travel(id) else {
            return Vec::new();
        };
        // It may be under way as the level starts, so a loop is recorded from its next round.
        let is_loop = loops_to == Some(0);
        let order = (usize::from(!is_loop)..stops.len()).chain(loops_to);
        let mut ahead = order.map(|stop| (stops[stop] * frame).translation).peekable();
        let mut passed_at = Vec::new();
        self.set_going();
        self.record(LONGEST_WAIT_MS, |tracks| {
            let Some([before, now]) = tracks[0].poses.last_chunk() else { return false };
            let [before, now] = [before.translation, now.translation];
            // It has passed a corner once it comes no nearer.
            let has_passed = |stop: &DVec3| {
                before.distance(*stop) < CORNER_REACH + before.distance(now)
                    && now.distance(*stop) >= before.distance(*stop)
            };
            if ahead.next_if(has_passed).is_some() {
                passed_at.push(tracks[0].poses.len() - 2);
            }
            ahead.peek().is_none()
        });
        match passed_at[..] {
            [first, .., last] if is_loop && ahead.peek().is_none() => {
                vec![("loop", vec![self.tracks[0].poses[first..=last].to_vec()])]
            }
            _ => self.whole("run"),
        }
    }

    /// All that was recorded of the one subject, up to its last move.
    fn whole(&self, verb: &'static str) -> Vec<Recorded> {
        let Track { poses, strokes, .. } = &self.tracks[0];
        let Some(last) = strokes.last() else { return Vec::new() };
        vec![(verb, vec![poses.iter().take(last.end() + 1).copied().collect()])]
    }
}
