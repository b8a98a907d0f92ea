//! Statements: blocks, branches, loops and returns.

use super::expressions::Typed;
use super::{Compiler, Loop};
use crate::operators::Unary;
use crate::problem::{Parsed, ProblemKind};
use crate::program::Instruction;
use crate::types::Type;
use crate::value::Value;

/// A jump's target until it is known.
const PENDING: u32 = u32::MAX;

impl Compiler<'_> {
    pub(super) fn statement(&mut self) -> Parsed<()> {
        self.body.free_temporaries.append(&mut self.body.used_temporaries);
        self.nested(|compiler| {
            if compiler.accept(";")? {
                Ok(())
            } else if compiler.accept("{")? {
                compiler.block()
            } else if compiler.accept("if")? {
                compiler.branches()
            } else if compiler.accept("while")? {
                compiler.while_loop()
            } else if compiler.accept("do")? {
                compiler.do_loop()
            } else if compiler.accept("for")? {
                compiler.for_loop()
            } else if compiler.accept("return")? {
                compiler.return_statement()
            } else if compiler.token.is("break") || compiler.token.is("continue") {
                compiler.loop_jump()
            } else if compiler.starts_declaration() {
                compiler.declaration()
            } else {
                compiler.expression()?;
                compiler.expect(";")
            }
        })
    }

    /// The game asks for a statement before it looks for the brace, so an empty block is an error.
    fn block(&mut self) -> Parsed<()> {
        loop {
            self.statement()?;
            if self.accept("}")? {
                return Ok(());
            }
        }
    }

    /// Compiles a condition and a jump, still without a target, that is taken when it comes out as `when`.
    fn jump_when(&mut self, when: bool) -> Parsed<u32> {
        let test = self.value()?;
        if test.kind == Type::Vector {
            self.warn(
                ProblemKind::Oddity,
                self.previous,
                "a vector as a condition tests only its x",
                "Compare it with '0 0 0'.",
            );
        }
        Ok(self.emit(Instruction::Branch { test: test.operand, when, target: PENDING }))
    }

    fn parenthesised_jump_when(&mut self, when: bool) -> Parsed<u32> {
        self.expect("(")?;
        let jump = self.jump_when(when)?;
        self.expect(")").map(|()| jump)
    }

    /// A loop, so that a long `else if` chain does not count as nesting.
    fn branches(&mut self) -> Parsed<()> {
        let mut exits = Vec::new();
        loop {
            let skip = self.parenthesised_jump_when(false)?;
            self.statement()?;
            if !self.accept("else")? {
                exits.push(skip);
                break;
            }
            exits.push(self.emit(Instruction::Jump { target: PENDING }));
            self.land(skip);
            if !self.accept("if")? {
                self.statement()?;
                break;
            }
        }
        exits.into_iter().for_each(|exit| self.land(exit));
        Ok(())
    }

    /// Compiles a loop's statement and returns its `break` jumps.
    fn loop_body(&mut self, continue_target: u32, is_do: bool) -> Parsed<Vec<u32>> {
        self.body.loops.push(Loop { continue_target, breaks: Vec::new(), is_do });
        self.statement()?;
        Ok(self.body.loops.pop().map(|finished| finished.breaks).unwrap_or_default())
    }

    fn close_loop(&mut self, again: u32, exits: impl IntoIterator<Item = u32>) {
        self.emit(Instruction::Jump { target: again });
        exits.into_iter().for_each(|exit| self.land(exit));
    }

    fn while_loop(&mut self) -> Parsed<()> {
        let top = self.here();
        let exit = self.parenthesised_jump_when(false)?;
        let breaks = self.loop_body(top, false)?;
        self.close_loop(top, breaks.into_iter().chain([exit]));
        Ok(())
    }

    fn do_loop(&mut self) -> Parsed<()> {
        let top = self.here();
        let breaks = self.loop_body(top, true)?;
        self.expect("while")?;
        let exit = self.parenthesised_jump_when(false)?;
        self.close_loop(top, breaks.into_iter().chain([exit]));
        self.expect(";")
    }

    fn for_loop(&mut self) -> Parsed<()> {
        self.expect("(")?;
        self.expression_list(";")?;
        let top = self.here();
        let exit = self.jump_when(false)?;
        self.expect(";")?;
        let to_body = self.emit(Instruction::Jump { target: PENDING });
        let step = self.here();
        self.expression_list(")")?;
        self.emit(Instruction::Jump { target: top });
        self.land(to_body);
        let breaks = self.loop_body(step, false)?;
        self.close_loop(step, breaks.into_iter().chain([exit]));
        Ok(())
    }

    fn expression_list(&mut self, closing: &str) -> Parsed<()> {
        if !self.token.is(closing) {
            self.expression()?;
            while self.accept(",")? {
                self.expression()?;
            }
        }
        self.expect(closing)
    }

    fn loop_jump(&mut self) -> Parsed<()> {
        let word = self.advance()?;
        self.expect(";")?;
        let jump = self.here();
        let Some(inner) = self.body.loops.last_mut() else {
            return Err(
                self.error(ProblemKind::Other, format!("cannot {} outside of a loop", word.text))
            );
        };
        let target = inner.continue_target;
        if word.is("break") {
            inner.breaks.push(jump);
        } else if inner.is_do {
            let message =
                "continue in a do loop starts the next pass without testing the condition";
            self.warn(ProblemKind::Oddity, word.place, message, "Use a while loop.");
        }
        self.emit(Instruction::Jump { target });
        Ok(())
    }

    fn return_statement(&mut self) -> Parsed<()> {
        let wanted = self.body.result.unwrap_or(Type::Void);
        if self.accept(";")? {
            if wanted != Type::Void {
                return Err(self.error(ProblemKind::Other, "expecting return value"));
            }
            self.emit(Instruction::Return(None));
            return Ok(());
        }
        let value @ Typed { operand, kind } = self.value()?;
        self.expect(";")?;
        let returned = match (kind, wanted) {
            _ if kind == wanted
                || kind == Type::Unknown
                || (kind.is_entity() && wanted.is_entity()) =>
            {
                operand
            }
            (Type::Float, Type::Boolean) => self.unary(Unary::ToBoolean, value, wanted).operand,
            // The game applies its conversions backwards here, so these compile and the value is lost.
            (Type::Boolean, Type::Float)
            | (Type::Text, Type::Float | Type::Vector | Type::Boolean) => {
                let message = format!(
                    "a {} returned as a {} comes out as zero",
                    kind.keyword(),
                    wanted.keyword()
                );
                self.warn(
                    ProblemKind::Oddity,
                    self.previous,
                    message,
                    "Make the function's type match the value.",
                );
                self.constant(Value::ZERO)
            }
            _ => {
                return Err((self
                    .error(ProblemKind::TypeMismatch, "type mismatch for return value"))
                .suggest(format!(
                    "The function returns {}, and this is {}.",
                    wanted.keyword(),
                    kind.keyword()
                )));
            }
        };
        self.body.has_returned_value = true;
        self.emit(Instruction::Return(Some(returned)));
        Ok(())
    }
}
