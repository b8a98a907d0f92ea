//! The events that concern the machine itself: waits, threads, signals, the console and cvars.

use super::interpreter::MAX_CALL_DEPTH;
use super::{
    ConsoleLine, EventCall, FRAME_MS, Host, LineKind, Listener, Reply, ThreadNumber, ThreadState,
    fail, pure, warn,
};
use crate::value::{Value, milliseconds};

const SIGNAL_COUNT: i32 = 10;
/// A line that is never ended is printed when it gets this long.
const MAX_LINE_BYTES: usize = 4096;
const MAX_CVARS: usize = 4096;

/// `None` leaves the event to the host.
pub(super) fn event(host: &mut impl Host, call: &EventCall<'_>) -> Option<Reply> {
    if call.event.receivers.is_empty() {
        return None;
    }
    let now_ms = host.now_ms();
    let machine = host.machine();
    let numbered = ThreadNumber(call.float(0) as u32);
    match call.event.name.as_str() {
        "wait" => return Some(Reply::Sleep(milliseconds(call.float(0)))),
        "waitFrame" => return Some(Reply::Sleep(FRAME_MS)),
        "pause" => return Some(Reply::Sleep(0)),
        "getTime" => return Some((now_ms as f32 * 0.001).into()),
        "random" => return Some((call.float(0) * machine.random()).into()),
        "randomInt" => return Some((call.float(0).trunc() * machine.random()).trunc().into()),
        "getcvar" => {
            return Some(
                machine
                    .cvars
                    .get(&call.text(0).to_lowercase())
                    .cloned()
                    .unwrap_or("".into())
                    .into(),
            );
        }
        "hasFunction" => return Some(machine.method(call.entity?, call.text(0)).is_some().into()),
        "setcvar" if machine.cvars.len() >= MAX_CVARS => {
            fail(host, format!("more than {MAX_CVARS} cvars"))
        }
        "setcvar" => {
            drop(machine.cvars.insert(call.text(0).to_lowercase(), call.argument(1).clone()))
        }
        "waitForThread" => {
            if machine.threads.contains_key(&numbered) {
                machine.set_state(call.thread, ThreadState::WaitingForThread(numbered));
            }
        }
        "terminate" => machine.set_state(numbered, ThreadState::Killed),
        "killthread" => {
            let prefix = call.text(0).split('*').next().unwrap_or_default();
            let named =
                machine.threads.iter().filter(|(_, thread)| thread.name.starts_with(prefix));
            for number in named.map(|(number, _)| *number).collect::<Vec<_>>() {
                machine.set_state(number, ThreadState::Killed);
            }
        }
        "threadname" => machine.threads.get_mut(&call.thread)?.name = call.text(0).into(),
        "onSignal" => listen(host, call),
        "clearSignal" | "clearSignalThread" => {
            let source = call.entity.or(call.argument(1).entity());
            machine.listeners.retain(|listener| {
                (Some(listener.entity), listener.signal, listener.thread)
                    != (source, call.float(0) as i32, call.thread)
            });
        }
        "callFunction" => call_method(host, call),
        "print" => print(host, call, ""),
        "println" => print(host, call, "\n"),
        "warning" => warn(host, call.text(0).trim_end_matches('\n')),
        "error" => fail(host, call.text(0).trim_end_matches('\n')),
        _ => return pure::event(call).map(Reply::Value),
    }
    Some(Reply::NOTHING)
}

fn print(host: &mut impl Host, call: &EventCall<'_>, ending: &str) {
    let mut pending = std::mem::take(&mut host.machine().unfinished_line) + call.text(0) + ending;
    if pending.len() > MAX_LINE_BYTES && !pending.ends_with('\n') {
        pending.push('\n');
    }
    let mut rest = pending.as_str();
    while let Some((line, after)) = rest.split_once('\n') {
        host.print(ConsoleLine {
            kind: LineKind::Print,
            text: line.to_owned(),
            place: Some(call.place),
        });
        rest = after;
    }
    host.machine().unfinished_line = rest.to_owned();
}

fn listen(host: &mut impl Host, call: &EventCall<'_>) {
    let machine = host.machine();
    let (signal, thread) = (call.float(0) as i32, call.thread);
    let Some(entity) = call.argument(1).entity() else { return };
    if !(0..SIGNAL_COUNT).contains(&signal) {
        return fail(host, "Signal out of range");
    }
    let Some(handler) = machine.program.find_function(call.text(2)) else {
        return fail(host, format!("Function '{}' not found", call.text(2)));
    };
    let same = |known: &&mut Listener| {
        (known.entity, known.signal, known.thread) == (entity, signal, thread)
    };
    match machine.listeners.iter_mut().find(same) {
        Some(known) => known.handler = handler,
        None => machine.listeners.push(Listener { entity, signal, thread, handler }),
    }
}

/// `callFunction`: the method runs in the calling thread.
fn call_method(host: &mut impl Host, call: &EventCall<'_>) {
    let machine = host.machine();
    let name = call.text(0);
    let Some(method) = call.entity.and_then(|entity| machine.method(entity, name)) else {
        return fail(host, format!("Unknown function '{name}' in the entity's script object"));
    };
    if machine.program.function(method).parameters.len() != 1 {
        return fail(
            host,
            format!("Function '{name}' has the wrong number of parameters for 'callFunction'"),
        );
    }
    let Some(thread) = machine.threads.get_mut(&call.thread) else { return };
    if thread.frames.len() >= MAX_CALL_DEPTH {
        return fail(host, "call stack overflow");
    }
    thread.stack.push(Value::from(call.entity));
    thread.enter(&machine.program, method, 1, None);
}
