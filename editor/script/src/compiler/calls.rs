//! Members and calls: fields, functions, methods, events and threads.

use super::expressions::{Expression, Typed};
use super::scopes::Symbol;
use super::{Compiler, local};
use crate::events::{Edition, Event, Receiver};
use crate::problem::{Parsed, ProblemKind, closest_name};
use crate::program::{Callee, FunctionId, Instruction, Operand};
use crate::token::Token;
use crate::types::Type;
use crate::value::milliseconds;

impl Compiler<'_> {
    /// From after `thread`. The first call that follows starts the thread, even inside parentheses.
    pub(super) fn thread_call(&mut self) -> Parsed<Expression> {
        self.wants_thread = true;
        let call = self.call_level()?;
        if self.wants_thread {
            return Err(self
                .error(ProblemKind::Other, "Invalid thread call")
                .suggest("Write thread name();"));
        }
        Ok(call)
    }

    /// A term with its members and its call.
    pub(super) fn call_level(&mut self) -> Parsed<Expression> {
        let mut expression = self.term()?;
        loop {
            if self.accept(".")? {
                expression = self.member_access(expression)?;
            } else if self.token.is("++") || self.token.is("--") {
                let mark = self.advance()?;
                expression = self.increment(expression, &mark)?;
                break;
            } else {
                break;
            }
        }
        if self.accept("(")? { self.bare_call(expression) } else { Ok(expression) }
    }

    /// From after the opening parenthesis of a call with no object before it.
    fn bare_call(&mut self, callee: Expression) -> Parsed<Expression> {
        let own = self.body.object.map(|_| local(0));
        match callee {
            Expression::Function(id) => {
                self.function_call(id, own.filter(|_| self.program.function(id).is_method))
            }
            Expression::Event(event) if own.is_some() || self.wants_thread => {
                self.event_call(event, own)
            }
            Expression::Event(event) => {
                let event = &self.program.events[event as usize];
                let receiver =
                    if event.receivers.contains(&Receiver::System) { "sys" } else { "$name" };
                Err((self.error(
                    ProblemKind::BadCall,
                    "Built-in functions cannot be called without an object",
                ))
                .suggest(format!("Write {receiver}.{}( ... ).", event.name)))
            }
            _ => Err(self.error(ProblemKind::Other, "what is before '(' is not a function")),
        }
    }

    /// From after the dot.
    fn member_access(&mut self, owner: Expression) -> Parsed<Expression> {
        let receiver = (!matches!(owner, Expression::System)).then(|| self.read(owner));
        let name = self.name()?;
        let object = receiver.and_then(|value| {
            if let Type::Object(object) = value.kind { Some(object) } else { None }
        });
        let member = object.and_then(|object| self.member_symbol(object, &name.text));
        let takes_events =
            receiver.is_none_or(|value| value.kind.is_entity() || value.kind == Type::Unknown);
        let operand = receiver.map(|value| value.operand);
        match (member, member.or_else(|| self.scopes.visible(self.scope, &name.text)), operand) {
            (Some(Symbol::Field(field, kind)), _, Some(object)) => {
                Ok(Expression::Field { object, field, kind, is_bare: false })
            }
            (Some(Symbol::Function(method)), ..) => {
                self.expect("(")?;
                self.function_call(method, operand)
            }
            (_, Some(Symbol::Event(event)), _) if takes_events => {
                if let Expression::Entity(_, index) = owner {
                    self.program.entity_uses[index].event = Some(event as usize);
                }
                self.expect("(")?;
                self.event_call(event, operand)
            }
            (_, None, _)
                if takes_events && self.token.is("(") && self.may_be_unlisted_event(&name) =>
            {
                self.unlisted_event_call(&name, operand)
            }
            (_, None, _) => Err(match object {
                Some(object) => {
                    let members = self.scopes.visible_names(self.scopes.of_object(object));
                    let suggestion = closest_name(&name.text, members)
                        .map(|closest| format!("Did you mean {closest}?"));
                    let object = &self.program.objects[object as usize].name;
                    self.error(
                        ProblemKind::Other,
                        format!("{} is not a member of {object}", name.text),
                    )
                    .suggest_if(suggestion)
                }
                None if receiver.is_some_and(|value| value.kind == Type::Vector) => (self
                    .unknown_value(&name, &name.text, self.scope))
                .suggest("A vector v has the members v_x, v_y and v_z."),
                None => self.unknown_value(&name, &name.text, self.scope),
            }),
            (_, Some(Symbol::Function(_)), _) if takes_events => Err((self.error(
                ProblemKind::BadCall,
                format!("\"{}\" is a script function, not an event", name.text),
            ))
            .suggest(format!("Call it by itself: {}( ... ).", name.text))),
            _ => Err(self.error(ProblemKind::TypeMismatch, "type mismatch for '.'")),
        }
    }

    fn function_call(&mut self, id: FunctionId, object: Option<Operand>) -> Parsed<Expression> {
        let as_thread = std::mem::take(&mut self.wants_thread);
        let function = self.program.function(id);
        let (name, result) = (function.short_name().to_owned(), function.result);
        let parameters = function.parameters[usize::from(object.is_some())..].to_vec();
        let types: Vec<_> = parameters.iter().map(|kind| kind.keyword()).collect();
        let signature = format!("{} {name}({})", result.keyword(), types.join(", "));
        self.push_receiver(object);
        self.arguments(&name, &parameters, &|_| signature.clone())?;
        let callee = if object.is_some() { Callee::Method(id) } else { Callee::Function(id) };
        Ok(self.emit_call(
            callee,
            parameters.len(),
            as_thread,
            if as_thread { Type::Float } else { result },
        ))
    }

    /// With no `entity`, the event goes to `sys`.
    fn event_call(&mut self, index: u32, entity: Option<Operand>) -> Parsed<Expression> {
        let event = &self.program.events[index as usize];
        let (name, result) = (event.name.clone(), event.result);
        if self.wants_thread {
            return Err((self
                .error(ProblemKind::BadCall, "Cannot call built-in functions as a thread"))
            .suggest("Put the call in a function, and start that."));
        } else if entity.is_none() && !event.is_answered_by(&[Receiver::System]) {
            return Err((self.error(
                ProblemKind::BadCall,
                format!("\"{name}\" is not callable as a 'sys' function"),
            ))
            .suggest(format!("Send it to an entity: $name.{name}( ... ).")));
        }
        let parameters: Vec<_> = event.parameters.iter().map(|parameter| parameter.kind).collect();
        self.push_receiver(entity);
        let last = self.arguments(&name, &parameters, &|compiler| {
            compiler.program.events[index as usize].to_string()
        })?;
        if name == "wait"
            && let Some(seconds) = last.and_then(|operand| self.constant_value(operand))
            && milliseconds(seconds.float()) < 1
        {
            let message = "a wait of less than a millisecond never ends";
            self.warn(
                ProblemKind::NeverWakes,
                self.previous,
                message,
                "Write sys.waitFrame() to wait one frame.",
            );
        }
        let callee =
            if entity.is_some() { Callee::EntityEvent(index) } else { Callee::SystemEvent(index) };
        Ok(self.emit_call(callee, parameters.len(), false, result))
    }

    /// A name that differs from a known one only by case is a mistake, not one of the engine's many events.
    pub(super) fn may_be_unlisted_event(&self, name: &Token) -> bool {
        self.accepts_unknown_events
            && !self.wants_thread
            && !self
                .scopes
                .visible_names(self.scope)
                .any(|known| known.eq_ignore_ascii_case(&name.text))
    }

    pub(super) fn unlisted_event_call(
        &mut self,
        name: &Token,
        entity: Option<Operand>,
    ) -> Parsed<Expression> {
        let index =
            self.program.events.iter().position(|event| name.is(&event.name)).unwrap_or_else(|| {
                let message = format!(
                    "Jamb does not know the event '{}'; the preview logs its calls",
                    name.text
                );
                let suggestion = closest_name(&name.text, self.scopes.visible_names(self.scope))
                    .map_or("Check its spelling in the game's reference.".to_owned(), |known| {
                        format!("Did you mean {known}?")
                    });
                self.warn(ProblemKind::UnknownEvent, name.place, message, &suggestion);
                self.program.events.push(Event {
                    name: name.text.to_string(),
                    parameters: Vec::new(),
                    result: Type::Unknown,
                    receivers: Vec::new(),
                    edition: Edition::Base,
                });
                self.program.events.len() - 1
            }) as u32;
        self.expect("(")?;
        self.push_receiver(entity);
        let mut count = 0;
        while !self.accept(")")? {
            if count > 0 {
                self.expect(",")?;
            }
            let argument = self.value()?;
            self.emit(Instruction::Push(argument.operand));
            count += 1;
        }
        let callee =
            if entity.is_some() { Callee::EntityEvent(index) } else { Callee::SystemEvent(index) };
        Ok(self.emit_call(callee, count, false, Type::Unknown))
    }

    /// Compiles the arguments and the closing parenthesis, and returns the last argument.
    fn arguments(
        &mut self,
        name: &str,
        parameters: &[Type],
        signature: &dyn Fn(&Self) -> String,
    ) -> Parsed<Option<Operand>> {
        let failure = |compiler: &Self, kind, message: String| {
            compiler
                .error(kind, message)
                .suggest(format!("The signature is {}.", signature(compiler)))
        };
        let (mut count, mut last) = (0, None);
        if !self.accept(")")? {
            loop {
                let Some(&wanted) = parameters.get(count) else {
                    return Err(failure(
                        self,
                        ProblemKind::ParameterCount,
                        "too many parameters".to_owned(),
                    ));
                };
                count += 1;
                let argument = self.value()?;
                let Some(operand) = self.convert(argument, wanted) else {
                    let message = format!("type mismatch on parm {count} of call to '{name}'");
                    let error = failure(self, ProblemKind::ParameterType, message);
                    return Err(match (argument.kind, wanted) {
                        (Type::Text, Type::Vector) => {
                            error.suggest("A vector has single quotes: '0 90 0'.")
                        }
                        (Type::Entity, Type::Text) => {
                            error.suggest("Write .getName() after the entity.")
                        }
                        _ => error,
                    });
                };
                self.emit(Instruction::Push(operand));
                last = Some(operand);
                if !self.accept(",")? {
                    break;
                }
            }
            self.expect(")")?;
        }
        if count < parameters.len() {
            return Err(failure(
                self,
                ProblemKind::ParameterCount,
                format!("too few parameters for function '{name}'"),
            ));
        }
        Ok(last)
    }

    fn push_receiver(&mut self, receiver: Option<Operand>) {
        if let Some(receiver) = receiver {
            self.emit(Instruction::Push(receiver));
        }
    }

    fn emit_call(
        &mut self,
        callee: Callee,
        count: usize,
        as_thread: bool,
        kind: Type,
    ) -> Expression {
        let has_receiver = matches!(callee, Callee::Method(_) | Callee::EntityEvent(_));
        let to = self.temporary();
        self.emit(Instruction::Call {
            callee,
            arguments: count as u32 + u32::from(has_receiver),
            as_thread,
            to,
        });
        Expression::Value(Typed { operand: to, kind })
    }
}
