//! Runs one thread's instructions until it needs something from outside itself.

use super::{Machine, Thread, ThreadNumber, presence};
use crate::operators::Unary;
use crate::program::{Callee, FunctionId, Instruction, Operand, Program, Space};
use crate::value::Value;

/// The game's limit on nested calls.
pub(super) const MAX_CALL_DEPTH: usize = 64;

/// Why the interpreter handed control back.
pub(super) enum Stop {
    Returned,
    OutOfFuel,
    StackOverflow,
    DividedByZero,
    Thread { function: FunctionId, arguments: Vec<Value>, to: Operand },
    Event { event: u32, has_entity: bool, arguments: Vec<Value>, to: Operand },
}

/// The values that one function call can reach.
struct Memory<'a> {
    constants: &'a [Value],
    globals: &'a mut [Value],
    stack: &'a mut Vec<Value>,
    base: usize,
}

impl Memory<'_> {
    fn read(&self, operand: Operand) -> Value {
        let index = operand.index as usize;
        match operand.space {
            Space::Constant => &self.constants[index],
            Space::Global => &self.globals[index],
            Space::Local => &self.stack[self.base + index],
        }
        .part(operand.component)
    }

    fn write(&mut self, operand: Operand, value: Value) {
        let index = operand.index as usize;
        match operand.space {
            Space::Constant => {}
            Space::Global => self.globals[index].set_part(operand.component, value),
            Space::Local => self.stack[self.base + index].set_part(operand.component, value),
        }
    }
}

impl Machine {
    /// Stores a call's result in the function that the thread is in.
    pub(super) fn deliver(&mut self, number: ThreadNumber, to: Operand, value: Value) {
        if let Some(Thread { frames, stack, .. }) = self.threads.get_mut(&number)
            && let Some(frame) = frames.last()
        {
            Memory { constants: &[], globals: &mut self.globals, stack, base: frame.base }
                .write(to, value);
        }
    }

    /// Each instruction burns one unit of `fuel`.
    pub(super) fn interpret(
        &mut self,
        program: &Program,
        number: ThreadNumber,
        fuel: &mut u32,
    ) -> Stop {
        let Self { threads, globals, entities, .. } = self;
        let Some(thread) = threads.get_mut(&number) else { return Stop::Returned };
        loop {
            let depth = thread.frames.len();
            let Some(frame) = thread.frames.last_mut() else { return Stop::Returned };
            let Some(left) = fuel.checked_sub(1) else { return Stop::OutOfFuel };
            *fuel = left;
            let instruction = program.function(frame.function).code[frame.next as usize];
            frame.next += 1;
            let mut memory = Memory {
                constants: &program.constants,
                globals,
                stack: &mut thread.stack,
                base: frame.base,
            };
            match instruction {
                Instruction::Copy { from, to } => memory.write(to, memory.read(from)),
                Instruction::Unary { operator, of, to } => {
                    let result = match (operator, memory.read(of)) {
                        (Unary::Not, Value::Entity(entity)) => {
                            presence(entities, Some(entity)).is_none().into()
                        }
                        (_, value) => operator.apply(&value),
                    };
                    memory.write(to, result);
                }
                Instruction::Binary { operator, left, right, to } => {
                    let right = memory.read(right);
                    memory.write(to, operator.apply(&memory.read(left), &right));
                    if operator.divides_by_zero(&right) {
                        return Stop::DividedByZero;
                    }
                }
                Instruction::Cast { object, of, to } => {
                    let entity = memory.read(of).entity();
                    let actual = presence(entities, entity).and_then(|present| present.object);
                    let fits = actual.is_some_and(|actual| {
                        program.lineage(actual).any(|ancestor| ancestor == object)
                    });
                    memory.write(to, entity.filter(|_| fits).into());
                }
                Instruction::ReadField { object, field, to } => {
                    let stored = presence(entities, memory.read(object).entity())
                        .and_then(|present| present.fields.get(field.index as usize));
                    memory.write(
                        to,
                        stored.map_or(Value::ZERO, |stored| stored.part(field.component)),
                    );
                }
                Instruction::WriteField { object, field, from } => {
                    let stored = (memory.read(object).entity()).and_then(|entity| {
                        entities
                            .get_mut(entity.0 as usize)?
                            .as_mut()?
                            .fields
                            .get_mut(field.index as usize)
                    });
                    if let Some(stored) = stored {
                        stored.set_part(field.component, memory.read(from));
                    }
                }
                Instruction::Jump { target } => frame.next = target,
                Instruction::Branch { test, when, target } => {
                    if memory.read(test).passes_test() == when {
                        frame.next = target;
                    }
                }
                Instruction::Push(argument) => {
                    let value = memory.read(argument);
                    memory.stack.push(value);
                }
                Instruction::Call { callee, arguments, as_thread, to } => {
                    let first = memory.stack.len() - arguments as usize;
                    let function = match callee {
                        Callee::Function(function) => Some(function),
                        Callee::Method(declared) => {
                            presence(entities, memory.stack[first].entity()).and_then(|present| {
                                overriding_method(program, present.object?, declared)
                            })
                        }
                        Callee::SystemEvent(event) | Callee::EntityEvent(event) => {
                            let has_entity = matches!(callee, Callee::EntityEvent(_));
                            return Stop::Event {
                                event,
                                has_entity,
                                arguments: memory.stack.split_off(first),
                                to,
                            };
                        }
                    };
                    match function {
                        None => {
                            memory.stack.truncate(first);
                            memory.write(to, Value::ZERO);
                        }
                        Some(function) if as_thread => {
                            return Stop::Thread {
                                function,
                                arguments: memory.stack.split_off(first),
                                to,
                            };
                        }
                        Some(_) if depth >= MAX_CALL_DEPTH => return Stop::StackOverflow,
                        Some(function) => {
                            // Clearing many locals is work too.
                            *fuel =
                                fuel.saturating_sub(program.function(function).local_count / 64);
                            thread.enter(program, function, arguments as usize, Some(to));
                        }
                    }
                }
                Instruction::Return(result) => {
                    let result = result.map_or(Value::ZERO, |result| memory.read(result));
                    let result_to = frame.result_to;
                    memory.stack.truncate(frame.base);
                    thread.frames.pop();
                    if let (Some(caller), Some(to)) = (thread.frames.last(), result_to) {
                        memory.base = caller.base;
                        memory.write(to, result);
                    }
                }
            }
        }
    }
}

/// A method overrides another only if it also has the same signature.
fn overriding_method(program: &Program, object: u32, declared: FunctionId) -> Option<FunctionId> {
    let wanted = program.function(declared);
    program.methods(object, wanted.short_name()).find(|method| {
        let found = program.function(*method);
        found.result == wanted.result && found.parameters[1..] == wanted.parameters[1..]
    })
}
