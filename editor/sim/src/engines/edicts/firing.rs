//! Using and removing entities by name, at once or later.

use super::clock::Clock;
use super::context::Context;
use super::table::GameCode;
use crate::log::LogKind;

const MOST_DELAYED_FIRINGS: usize = 4096;

impl<G: GameCode> Context<'_, G> {
    /// Runs a step of a chain that could go round for ever, unless it is doing so.
    pub fn guarded(&mut self, source: usize, uses: usize, step: impl FnOnce(&mut Self)) {
        if self.guard.enter(self.world, source, uses) {
            step(self);
            self.guard.leave();
        }
    }

    /// Has `source` use each of `targets` that is still there when its turn comes.
    pub fn use_each(
        &mut self,
        source: usize,
        targets: &[usize],
        mut use_one: impl FnMut(&mut Self, usize),
    ) {
        self.guarded(source, targets.len(), |context| {
            for &target in targets {
                if !context.edicts.is_removed[target] {
                    context.log(source, LogKind::Fired { target });
                    use_one(context, target);
                }
            }
        });
    }

    pub fn kill_targets(&mut self, source: usize) {
        for &victim in self.named_by(source, "killtarget") {
            if !self.edicts.is_removed[victim] {
                self.remove(victim);
                let text = format!("removed by {}", self.level.label(source));
                self.log(victim, LogKind::Note(text));
            }
        }
    }

    pub fn put_off(&mut self, source: usize, seconds: f32, firing: G::Delayed) {
        if self.delayed.len() < MOST_DELAYED_FIRINGS {
            self.delayed.push((self.clock.time + seconds, Some(firing)));
        } else {
            let text = "too many delayed firings are waiting, so this one is dropped";
            self.guard.report(self.world, source, text);
        }
    }

    /// Gives each delayed firing its turn, including those that are made meanwhile. `run` returns
    /// one that is to keep its place, with when it is due again.
    pub fn run_delayed(
        &mut self,
        is_due: fn(&mut Clock, f32) -> bool,
        mut run: impl FnMut(&mut Self, G::Delayed) -> Option<(f32, G::Delayed)>,
    ) {
        let mut index = 0;
        while index < self.delayed.len() {
            if is_due(self.clock, self.delayed[index].0)
                && let Some(firing) = self.delayed[index].1.take()
                && let Some((due, firing)) = run(self, firing)
            {
                self.delayed[index] = (due, Some(firing));
            }
            index += 1;
        }
        self.delayed.retain(|(_, firing)| firing.is_some());
    }
}
