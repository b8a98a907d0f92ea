//! One node's poses at even steps: where it moves, and the fewest keys that reproduce that.

use std::ops::{Range, RangeInclusive};

use glam::{DAffine3, DQuat, DVec3};

use super::space::parts;

pub(super) const STEP_MS: i32 = 10;
/// A mover that is still for longer than this has arrived. Games move in frames of up to 100 ms.
const LONGEST_PAUSE_STEPS: usize = 200 / STEP_MS as usize;
/// Motion is measured at points this far from the node, so that a turn counts too.
const REACH: f64 = 64.0;
const LEAST_MOVE: f64 = 1e-4;
/// How far, in units, those points may stray from the simulation between two keys.
const TOLERANCE: f64 = 0.05;

#[derive(Clone, Default)]
pub(super) struct Track {
    /// `world_from_node`.
    pub poses: Vec<DAffine3>,
    /// The indices of each move in one direction, from rest to rest.
    pub strokes: Vec<RangeInclusive<usize>>,
    last_move: [DVec3; 3],
}

impl Track {
    pub fn push(&mut self, pose: DAffine3) {
        let index = self.poses.len();
        self.poses.push(pose);
        let [from, to] = [self.poses[index.saturating_sub(1)], pose].map(probes);
        let moves: [DVec3; 3] = std::array::from_fn(|probe| to[probe] - from[probe]);
        if moves.iter().all(|it| it.length() < LEAST_MOVE) {
            return;
        }
        let agreement: f64 = moves.iter().zip(self.last_move).map(|(new, old)| new.dot(old)).sum();
        self.last_move = moves;
        match self.strokes.last_mut() {
            Some(stroke) if agreement > 0.0 && index - stroke.end() <= LONGEST_PAUSE_STEPS => {
                *stroke = *stroke.start()..=index;
            }
            _ => self.strokes.push(index - 1..=index),
        }
    }

    /// How many strokes it took to come back to where it started.
    pub fn round_trip(&self) -> Option<usize> {
        let start = probes(self.poses[0]);
        let is_back = |stroke: &RangeInclusive<usize>| {
            let end = probes(self.poses[*stroke.end()]);
            start.iter().zip(end).all(|(start, end)| start.distance(end) < TOLERANCE)
        };
        Some(self.strokes.iter().skip(1).position(is_back)? + 2)
    }

    /// From the start of the first of these strokes to the end of the last.
    pub fn span(&self, strokes: Range<usize>) -> Option<&[DAffine3]> {
        let strokes = self.strokes.get(strokes)?;
        Some(&self.poses[*strokes.first()?.start()..=*strokes.last()?.end()])
    }

    /// How long it has been still.
    pub fn idle_ms(&self) -> i32 {
        let last_moved = self.strokes.last().map_or(0, |stroke| *stroke.end());
        (self.poses.len() - 1 - last_moved) as i32 * STEP_MS
    }
}

fn probes(pose: DAffine3) -> [DVec3; 3] {
    DVec3::AXES.map(|axis| pose.transform_point3(axis * REACH))
}

#[derive(Clone, Copy)]
pub(super) struct Key {
    pub seconds: f64,
    pub translation: DVec3,
    pub rotation: DQuat,
}

impl Key {
    /// How far this is from what a player of the animation shows between two others.
    fn error(&self, from: &Self, to: &Self) -> f64 {
        let share = (self.seconds - from.seconds) / (to.seconds - from.seconds);
        let turn = from.rotation.slerp(to.rotation, share).inverse() * self.rotation;
        from.translation.lerp(to.translation, share).distance(self.translation)
            + 2.0 * turn.xyz().length() * REACH
    }
}

/// Douglas and Peucker's simplification. Neighbouring keys are at most an eighth of a turn apart,
/// since importers differ in how they blend rotations that are far apart.
pub(super) fn keys(poses: impl Iterator<Item = DAffine3>) -> Vec<Key> {
    let mut all = Vec::<Key>::new();
    for (step, pose) in poses.enumerate() {
        let (_, mut rotation, translation) = parts(&pose);
        if all.last().is_some_and(|last| last.rotation.dot(rotation) < 0.0) {
            rotation = -rotation;
        }
        all.push(Key { seconds: step as f64 * f64::from(STEP_MS) / 1000.0, translation, rotation });
    }
    let least_dot = std::f64::consts::FRAC_PI_8.cos();
    let mut kept = Vec::from_iter(all.first().copied());
    let mut spans = vec![(0, all.len().saturating_sub(1))];
    while let Some((from, to)) = spans.pop() {
        let errors = (from + 1..to).map(|index| (index, all[index].error(&all[from], &all[to])));
        let split = match errors.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some(_) if all[from].rotation.dot(all[to].rotation) < least_dot => {
                Some((from + to) / 2)
            }
            Some((worst, error)) if error > TOLERANCE => Some(worst),
            _ => None,
        };
        match split {
            Some(middle) => spans.extend([(middle, to), (from, middle)]),
            None if to > from => kept.push(all[to]),
            None => break,
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_and_a_reversal_each_end_a_stroke() {
        let heights = (0..=10).chain([10; 30]).chain((4..10).rev()).chain(5..8);
        let mut track = Track::default();
        for height in heights {
            track.push(DAffine3::from_translation(DVec3::Z * f64::from(height)));
        }
        assert_eq!(track.strokes, [0..=10, 40..=46, 46..=49]);
    }

    #[test]
    fn keys_reproduce_any_motion_within_the_tolerance() {
        for seed in 0..20 {
            let mut random = fastrand::Rng::with_seed(seed);
            let [spin, sway, rate] = [0.1, 100.0, 0.05].map(|most| random.f64() * most);
            let pose = |step: usize| {
                let step = step as f64;
                let place = DVec3::new(step, (step * rate).sin() * sway, 0.0);
                DAffine3::from_rotation_translation(DQuat::from_rotation_z(step * spin), place)
            };
            let kept = keys((0..400).map(pose));
            assert!(kept.len() < 400 && kept[kept.len() - 1].seconds == 3.99);
            for step in 1..400 {
                let seconds = step as f64 / 100.0;
                let next = kept.partition_point(|key| key.seconds < seconds - 1e-9);
                let (_, rotation, translation) = parts(&pose(step));
                let error =
                    Key { seconds, translation, rotation }.error(&kept[next - 1], &kept[next]);
                assert!(error <= TOLERANCE, "seed {seed}, step {step}: {error}");
            }
        }
    }
}
