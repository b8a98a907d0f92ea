//! The events of `sys` that concern the world.

use jamb_script::{EventCall, Reply};

use super::context::{Context, entity_reply, number};
use super::keys::Keys;
use crate::log::Cause;

impl Context<'_> {
    pub fn system_event(&mut self, call: &EventCall<'_>) -> Option<Reply> {
        let (text, subject) = (call.text(0), self.entity_argument(call, 0));
        let gathered = || self.engine.spawn_keys.get(&call.thread).cloned().unwrap_or_default();
        let reply = match call.event.name.as_str() {
            "getEntity" => entity_reply(self.named(text)),
            "waitFor" => {
                let state = &mut self[subject?];
                let waits = state.mover.as_mut().is_some_and(|mover| mover.add_waiter(call.thread))
                    || state.door.as_mut().is_some_and(|door| door.add_waiter(call.thread));
                if waits { Reply::WaitFor(number(subject?)) } else { Reply::NOTHING }
            }
            "spawn" => {
                let mut keys = self.engine.spawn_keys.remove(&call.thread).unwrap_or_default();
                keys.set("classname", text);
                entity_reply(self.spawn_from_script(keys))
            }
            "SpawnString" => gathered().get(text).unwrap_or(call.text(1)).into(),
            "SpawnFloat" => gathered().number_or(text, call.float(1)).into(),
            "SpawnVector" => gathered().vector_or(text, call.vector(1)).into(),
            "getPersistantString" => self.engine.persistent_keys.text(text).into(),
            "getPersistantFloat" => self.engine.persistent_keys.number(text).into(),
            "getPersistantVector" => self.engine.persistent_keys.vector(text).into(),
            _ => return self.system_command(call, subject).map(|()| Reply::NOTHING),
        };
        Some(reply)
    }

    fn system_command(&mut self, call: &EventCall<'_>, subject: Option<usize>) -> Option<()> {
        match call.event.name.as_str() {
            "trigger" => self.trigger(subject?, Cause::Script),
            "setSpawnArg" => self
                .engine
                .spawn_keys
                .entry(call.thread)
                .or_default()
                .set(call.text(0), call.text(1)),
            "copySpawnArgs" => {
                let source = self[subject?].keys.clone();
                let keys = self.engine.spawn_keys.entry(call.thread).or_default();
                source.with_prefix("").for_each(|(key, value)| keys.set(key, value));
            }
            "setPersistantArg" => self.engine.persistent_keys.set(call.text(0), call.text(1)),
            "clearPersistantArgs" => self.engine.persistent_keys = Keys::default(),
            "setCamera" => self.set_camera(subject),
            "firstPerson" => self.set_camera(None),
            "fadeIn" => self.fade_view(call.vector(0), 0.0, call.float(1)),
            "fadeOut" => self.fade_view(call.vector(0), 1.0, call.float(1)),
            "fadeTo" => self.fade_view(call.vector(0), call.float(1), call.float(2)),
            _ => return None,
        }
        Some(())
    }
}
