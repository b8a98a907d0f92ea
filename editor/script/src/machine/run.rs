//! The scheduler: starting, waking and ending threads, in the game's order.

use super::interpreter::Stop;
use super::{
    EventCall, Host, Presence, Reply, Signal, Task, TaskKind, Thread, ThreadNumber, ThreadState,
    fail, system, warn,
};
use crate::program::{FunctionId, Operand, Program};
use crate::value::{EntityNumber, Value};

/// The game's limit on the instructions that a thread runs without waiting.
const MAX_THREAD_WORK: u32 = 5_000_000;
/// Jamb's limit on all threads together in one frame, which keeps the editor responsive.
const MAX_FRAME_WORK: u32 = 20_000_000;
/// What an event or a thread start adds to a frame's work, being slower than an instruction.
const CALL_WORK: u32 = 16;
const MAX_THREADS: usize = 16_384;
/// Threads that each started the next and are all still running.
const MAX_RUNNING_THREADS: usize = 64;

/// What a [`Host`] can do with its machine. All of it may be called from inside [`Host::event`].
pub trait Run: Host + Sized {
    /// Tells the machine of a new entity, and queues the `init` of its script object.
    fn add_entity(&mut self, entity: EntityNumber, name: &str, script_object: Option<&str>) {
        let machine = self.machine();
        let objects = &machine.program.objects;
        let object = script_object
            .and_then(|wanted| objects.iter().position(|object| object.name == wanted));
        let fields =
            vec![Value::ZERO; object.map_or(0, |object| objects[object].field_count as usize)];
        let index = entity.0 as usize;
        if machine.entities.len() <= index {
            machine.entities.resize(index + 1, None);
        }
        machine.entities[index] =
            Some(Presence { object: object.map(|object| object as u32), fields });
        machine.name_entity(name, Some(entity));
        if let Some(init) = machine.method(entity, "init")
            && let Some(thread) = new_thread(self, init, vec![Value::Entity(entity)], Some(name))
        {
            queue(self, thread);
        }
    }

    /// Runs the entity's `destroy` and its removal signal, and forgets it.
    fn remove_entity(&mut self, entity: EntityNumber) {
        if let Some(destroy) = self.machine().method(entity, "destroy")
            && let Some(thread) = new_thread(self, destroy, vec![Value::Entity(entity)], None)
        {
            execute(self, thread);
            bury(self, thread);
        }
        self.signal(entity, Signal::Removed);
        let machine = self.machine();
        machine.listeners.retain(|listener| listener.entity != entity);
        if let Some(present) = machine.entities.get_mut(entity.0 as usize) {
            *present = None;
        }
    }

    /// Queues a new thread with no delay, as a `call` key does.
    fn queue_call(&mut self, function: FunctionId) {
        if let Some(thread) = new_thread(self, function, Vec::new(), None) {
            queue(self, thread);
        }
    }

    /// Runs a new thread until it waits or ends. A method needs its `entity`.
    fn call_now(&mut self, function: FunctionId, entity: Option<EntityNumber>) {
        if let Some(thread) =
            new_thread(self, function, entity.map(Value::Entity).into_iter().collect(), None)
        {
            execute(self, thread);
        }
    }

    fn run_task(&mut self, task: Task) {
        match task.0 {
            TaskKind::Resume { thread, ticket } => {
                if self.machine().threads.get(&thread).is_some_and(|found| found.ticket == ticket) {
                    execute(self, thread);
                }
            }
            TaskKind::Bury(thread) => bury(self, thread),
        }
    }

    /// Queues the thread, if it still waits for this entity.
    fn release(&mut self, thread: ThreadNumber, entity: EntityNumber) {
        if self.machine().state(thread) == Some(ThreadState::WaitingForEntity(entity)) {
            queue(self, thread);
        }
    }

    /// Each thread that listens drops what it was doing and runs its handler, once.
    fn signal(&mut self, entity: EntityNumber, signal: Signal) {
        let listeners: Vec<_> = (self.machine().listeners)
            .extract_if(.., |listener| {
                listener.entity == entity && listener.signal == signal as i32
            })
            .collect();
        for listener in listeners {
            let machine = self.machine();
            if let Some(thread) = machine.threads.get_mut(&listener.thread) {
                (thread.frames, thread.stack) = (Vec::new(), vec![Value::Entity(entity)]);
                thread.enter(&machine.program, listener.handler, 1, None);
                execute(self, listener.thread);
            }
        }
    }

    fn warn(&mut self, text: impl Into<String>) {
        warn(self, text);
    }

    /// Stops the whole map, as an error in the game does.
    fn fail(&mut self, text: impl Into<String>) {
        fail(self, text);
    }
}

impl<H: Host> Run for H {}

fn new_thread(
    host: &mut impl Host,
    function: FunctionId,
    stack: Vec<Value>,
    name: Option<&str>,
) -> Option<ThreadNumber> {
    let machine = host.machine();
    if machine.threads.len() >= MAX_THREADS {
        host.fail(format!("more than {MAX_THREADS} threads"));
        return None;
    }
    let name = name.unwrap_or(&machine.program.function(function).name).into();
    let argument_count = stack.len();
    let mut thread =
        Thread { name, state: ThreadState::Queued, ticket: 0, frames: Vec::new(), stack };
    thread.enter(&machine.program, function, argument_count, None);
    machine.last_thread.0 += 1;
    machine.threads.insert(machine.last_thread, thread);
    Some(machine.last_thread)
}

/// Lets the thread go on with no delay, in place of any wake-up that it had coming.
fn queue(host: &mut impl Host, number: ThreadNumber) {
    // While the map loads, no thread runs: the first frame starts them.
    let delay_ms = i32::from(host.now_ms() <= 0);
    if let Some(thread) = host.machine().threads.get_mut(&number) {
        thread.state = ThreadState::Queued;
        thread.ticket += 1;
        let task = Task(TaskKind::Resume { thread: number, ticket: thread.ticket });
        host.post(delay_ms, task);
    }
}

fn bury(host: &mut impl Host, number: ThreadNumber) {
    let machine = host.machine();
    if machine.threads.remove(&number).is_none() {
        return;
    }
    machine.listeners.retain(|listener| listener.thread != number);
    let waiters = machine
        .threads
        .iter()
        .filter(|(_, thread)| thread.state == ThreadState::WaitingForThread(number));
    for waiter in waiters.map(|(waiter, _)| *waiter).collect::<Vec<_>>() {
        queue(host, waiter);
    }
}

/// Runs a thread until it waits or ends.
fn execute(host: &mut impl Host, number: ThreadNumber) {
    let now_ms = host.now_ms();
    let machine = host.machine();
    if machine.running.len() >= MAX_RUNNING_THREADS {
        return host.fail("call stack overflow");
    }
    if machine.frame_work.0 != now_ms {
        machine.frame_work = (now_ms, 0);
    }
    let program = machine.program.clone();
    machine.set_state(number, ThreadState::Running);
    machine.running.push(number);
    let mut fuel = MAX_THREAD_WORK;
    while !host.machine().has_failed && host.machine().state(number) == Some(ThreadState::Running) {
        let (machine, fuel_before) = (host.machine(), fuel);
        let stop = machine.interpret(&program, number, &mut fuel);
        machine.frame_work.1 += fuel_before - fuel + CALL_WORK;
        match stop {
            _ if machine.frame_work.1 > MAX_FRAME_WORK => host.fail("runaway loop error"),
            Stop::OutOfFuel => host.fail("runaway loop error"),
            Stop::StackOverflow => host.fail("call stack overflow"),
            Stop::DividedByZero => host.warn("Divide by zero"),
            Stop::Returned => machine.set_state(number, ThreadState::Ended),
            Stop::Thread { function, arguments, to } => {
                if let Some(started) = new_thread(host, function, arguments, None) {
                    host.machine().deliver(number, to, (started.0 as f32).into());
                    execute(host, started);
                }
            }
            Stop::Event { event, has_entity, arguments, to } => {
                call_event(host, &program, number, event, has_entity, &arguments, to);
            }
        }
    }
    let machine = host.machine();
    machine.running.pop();
    if matches!(machine.state(number), Some(ThreadState::Ended | ThreadState::Killed)) {
        host.post(0, Task(TaskKind::Bury(number)));
    }
}

fn call_event(
    host: &mut impl Host,
    program: &Program,
    thread: ThreadNumber,
    event: u32,
    has_entity: bool,
    arguments: &[Value],
    to: Operand,
) {
    let event = &program.events[event as usize];
    let (receiver, arguments) = arguments.split_at(usize::from(has_entity));
    let entity = receiver.first().and_then(Value::entity);
    let machine = host.machine();
    machine.deliver(thread, to, Value::ZERO);
    let place = machine.place().unwrap_or_default();
    if has_entity
        && !(machine.exists(entity) && entity.is_some_and(|entity| host.answers(entity, event)))
    {
        return;
    }
    let machine = host.machine();
    let mut given = event.parameters.iter().zip(arguments);
    if given
        .any(|(parameter, argument)| parameter.is_required && !machine.exists(argument.entity()))
    {
        host.warn(format!("Entity not found for event '{}'. Terminating thread.", event.name));
        return host.machine().set_state(thread, ThreadState::Ended);
    }
    let call = EventCall { event, entity, arguments, thread, place };
    let depth = host.machine().threads.get(&thread).map(|found| found.frames.len());
    let reply = system::event(host, &call).unwrap_or_else(|| host.event(&call));
    let now_ms = host.now_ms();
    let machine = host.machine();
    // The event may have killed the thread, or a signal may have sent it elsewhere.
    let Some(found) =
        machine.threads.get_mut(&thread).filter(|found| found.state == ThreadState::Running)
    else {
        return;
    };
    match reply {
        Reply::Value(value) if Some(found.frames.len()) == depth => {
            machine.deliver(thread, to, value)
        }
        Reply::Value(_) => {}
        Reply::WaitFor(entity) => found.state = ThreadState::WaitingForEntity(entity),
        Reply::Sleep(..1) => found.state = ThreadState::Parked,
        Reply::Sleep(delay_ms) => {
            found.state = ThreadState::SleepingUntil(now_ms.saturating_add(delay_ms));
            let task = Task(TaskKind::Resume { thread, ticket: found.ticket });
            host.post(delay_ms, task);
        }
    }
}
