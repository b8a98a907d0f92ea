//! The events of every entity that concern its name, keys and targets, and `waitAction`.

use jamb_script::{EventCall, FRAME_MS, Reply, Run};

use super::class::Class;
use super::context::{Context, entity_reply, number};
use super::queue::EntityEvent;
use crate::log::Cause;

impl Context<'_> {
    pub fn entity_event(&mut self, entity: usize, call: &EventCall<'_>) -> Option<Reply> {
        let (state, text) = (&self[entity], call.text(0));
        let reply = match call.event.name.as_str() {
            "getName" => (*state.name).into(),
            "getKey" => state.keys.text(text).into(),
            "getFloatKey" => state.keys.number(text).into(),
            "getIntKey" => state.keys.number(text).trunc().into(),
            "getVectorKey" => state.keys.vector(text).into(),
            "getEntityKey" => entity_reply(self.named(state.keys.text(text))),
            "getNextKey" => {
                let mut keys = state.keys.with_prefix(text).map(|(key, _)| key);
                if !call.text(1).is_empty() {
                    keys.find(|key| key.eq_ignore_ascii_case(call.text(1)));
                }
                keys.next().unwrap_or_default().into()
            }
            "numTargets" => (state.targets.len() as f32).into(),
            "getTarget" => entity_reply(
                usize::try_from(call.float(0) as i32)
                    .ok()
                    .and_then(|index| *state.targets.get(index)?),
            ),
            "randomTarget" => {
                let mut choices: Vec<_> = state.targets.iter().flatten().copied().collect();
                if choices.len() > 1 {
                    choices.retain(|&target| *self[target].name != *text);
                }
                entity_reply(
                    choices
                        .get((self.engine.machine.random() * choices.len() as f32) as usize)
                        .copied(),
                )
            }
            "waitAction" => self.wait_for_action(entity, call),
            _ => return self.entity_command(entity, call).map(|()| Reply::NOTHING),
        };
        Some(reply)
    }

    fn entity_command(&mut self, entity: usize, call: &EventCall<'_>) -> Option<()> {
        let text = call.text(0);
        match call.event.name.as_str() {
            "setKey" => self[entity].keys.set(text, call.text(1)),
            "setName" => self.rename(entity, text),
            "remove" => self.schedule(0, entity, EntityEvent::Remove),
            "activate" => self.activate(entity, Cause::Script),
            "activateTargets" => self.fire_targets(entity),
            "finishAction" => {
                if let Some((_, thread)) =
                    self[entity].awaited_action.take_if(|(action, _)| **action == *text)
                {
                    self.release(thread, number(entity));
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// In the game an AI's own script usually finishes the action, and the preview does not run those.
    fn wait_for_action(&mut self, entity: usize, call: &EventCall<'_>) -> Reply {
        let (action, program) = (call.text(0), self.engine.machine.program());
        let runs_methods = (self.engine.entities.iter())
            .any(|other| other.class != Class::Ai && !other.keys.text("scriptobject").is_empty());
        if program
            .senders("finishAction", action)
            .any(|function| runs_methods || !function.is_method)
        {
            self[entity].awaited_action = Some((action.into(), call.thread));
            return Reply::WaitFor(number(entity));
        }
        self.note(
            entity,
            format!(
                "goes on after waitAction({action:?}), since nothing in the preview can finish it"
            ),
        );
        Reply::Sleep(FRAME_MS)
    }
}
