//! Expressions, with the game's own precedence, and warnings where that differs from C's.

use glam::Vec3;

use super::scopes::Symbol;
use super::{Compiler, local};
use crate::lexer::{Kind, vector_components};
use crate::operators::{Binary, Unary};
use crate::problem::{Finding, Parsed, ProblemKind};
use crate::program::{EntityUse, Field, FunctionId, Instruction, Operand, Space};
use crate::source::Place;
use crate::token::Token;
use crate::types::Type;
use crate::value::{MAX_TEXT_BYTES, Value};

const PRODUCTS: &[&str] = &["*", "/", "%", "&", "|"];
const SUMS: &[&str] = &["+", "-"];
const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];
/// The operators that a prefix operator's operand may hold, loosest first.
const LEVELS: [&[&str]; 3] = [COMPARISONS, SUMS, PRODUCTS];
const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*=", "/=", "%=", "&=", "|="];

#[derive(Clone, Copy, Debug)]
pub(super) struct Typed {
    pub operand: Operand,
    pub kind: Type,
}

/// What has been parsed, before it is known whether it is read, assigned or called.
#[derive(Clone, Copy, Debug)]
pub(super) enum Expression {
    /// A variable is not copied: it is read when the operator that uses it runs.
    Value(Typed),
    /// A `$name`, with its index among the program's uses.
    Entity(Operand, usize),
    /// The result of an operator that was not in parentheses.
    Operation(Typed, &'static str),
    Field {
        object: Operand,
        field: Field,
        kind: Type,
        is_bare: bool,
    },
    Function(FunctionId),
    Event(u32),
    System,
}

impl Compiler<'_> {
    pub(super) fn value(&mut self) -> Parsed<Typed> {
        let expression = self.expression()?;
        Ok(self.read(expression))
    }

    pub(super) fn read(&mut self, expression: Expression) -> Typed {
        match expression {
            Expression::Value(value) | Expression::Operation(value, _) => value,
            Expression::Entity(operand, _) => Typed { operand, kind: Type::Entity },
            Expression::Field { object, field, kind, .. } => {
                let to = self.temporary();
                self.emit(Instruction::ReadField { object, field, to });
                Typed { operand: to, kind }
            }
            Expression::Function(_) | Expression::Event(_) | Expression::System => {
                Typed { operand: self.constant(Value::ZERO), kind: Type::Void }
            }
        }
    }

    fn accept_any(&mut self, marks: &[&'static str]) -> Parsed<Option<&'static str>> {
        let found = marks.iter().copied().find(|mark| self.token.is(mark));
        if found.is_some() {
            self.advance()?;
        }
        Ok(found)
    }

    /// The loosest level: `&&` and `||`, which always evaluate both sides.
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        let mut left = self.nested(Self::assignment)?;
        while let Some(mark) = self.accept_any(&["&&", "||"])? {
            let surprise = match left {
                Expression::Operation(_, "||") if mark == "&&" => Some(
                    "'&&' and '||' share a level, so a || b && c means ( a || b ) && c".to_owned(),
                ),
                Expression::Operation(_, "=") => Some(format!(
                    "assignment binds tighter than '{mark}', so only what is before '{mark}' is stored"
                )),
                _ => None,
            };
            if let Some(message) = surprise {
                self.warn(
                    ProblemKind::Precedence,
                    self.previous,
                    message,
                    "Add parentheses to say what is meant.",
                );
            }
            let left_value = self.read(left);
            let right = self.nested(Self::assignment)?;
            left = self.binary(mark, left_value, right)?;
        }
        Ok(left)
    }

    fn assignment(&mut self) -> Parsed<Expression> {
        let target = self.level(0)?;
        let Some(mark) = self.accept_any(ASSIGNMENTS)? else { return Ok(target) };
        let right = self.nested(Self::assignment)?;
        let right = self.read(right);
        match target {
            Expression::Field { object, field, kind, .. } if mark == "=" => {
                let from = self
                    .convert_for_store(right, kind)
                    .ok_or_else(|| self.mismatch(mark, kind, right.kind))?;
                self.emit(Instruction::WriteField { object, field, from });
            }
            Expression::Field { .. } => {
                return Err((self
                    .error(ProblemKind::TypeMismatch, format!("type mismatch for '{mark}'")))
                .suggest(
                    "An object's fields take only plain assignment, as in count = count + 1.",
                ));
            }
            _ => {
                let Typed { operand: to, kind } = self.read(target);
                let right_kind = if right.kind == Type::Unknown { kind } else { right.kind };
                let instruction = if mark == "=" {
                    self.convert_for_store(right, kind).map(|from| Instruction::Copy { from, to })
                } else {
                    Binary::find_in_place(mark, kind, right_kind).map(|operator| {
                        Instruction::Binary { operator, left: to, right: right.operand, to }
                    })
                };
                let instruction =
                    instruction.ok_or_else(|| self.mismatch(mark, kind, right_kind))?;
                self.emit_store(instruction, to);
            }
        }
        Ok(Expression::Operation(right, "="))
    }

    /// The game would overwrite a literal for every later use of it; Jamb leaves it alone.
    fn emit_store(&mut self, instruction: Instruction, to: Operand) {
        if to.space == Space::Constant {
            let message =
                "this assigns to a literal, which in the game changes that literal everywhere";
            self.warn(
                ProblemKind::Oddity,
                self.previous,
                message,
                "Assign to a variable, or compare with '=='.",
            );
        } else {
            self.emit(instruction);
        }
    }

    fn level(&mut self, level: usize) -> Parsed<Expression> {
        let Some(marks) = LEVELS.get(level) else { return self.call_level() };
        let mut left = self.level(level + 1)?;
        while let Some(mark) = self.accept_any(marks)? {
            let left_value = self.read(left);
            let right = self.level(level + 1)?;
            left = self.binary(mark, left_value, right)?;
        }
        Ok(left)
    }

    fn binary(&mut self, mark: &'static str, left: Typed, right: Expression) -> Parsed<Expression> {
        let right = self.read(right);
        let guesses = |kind| match kind {
            Type::Unknown => vec![Type::Float, Type::Vector, Type::Text, Type::Entity],
            known => vec![known],
        };
        let (operator, mut kind) = Binary::find(mark, left.kind, right.kind)
            .or_else(|| {
                let with_left = |left| {
                    guesses(right.kind)
                        .into_iter()
                        .find_map(|right| Binary::find(mark, left, right))
                };
                guesses(left.kind).into_iter().find_map(with_left)
            })
            .ok_or_else(|| self.mismatch(mark, left.kind, right.kind))?;
        if kind == Type::Float
            && [left.kind, right.kind].contains(&Type::Unknown)
            && !COMPARISONS.contains(&mark)
        {
            kind = Type::Unknown;
        }
        let operand = match (self.constant_value(left.operand), self.constant_value(right.operand))
        {
            (Some(_), Some(divisor)) if operator.divides_by_zero(divisor) => {
                return Err(self.error(ProblemKind::Other, "Divide by zero"));
            }
            (Some(left), Some(right)) => self.constant(operator.apply(left, right)),
            _ => {
                let to = self.temporary();
                self.emit(Instruction::Binary {
                    operator,
                    left: left.operand,
                    right: right.operand,
                    to,
                });
                to
            }
        };
        Ok(Expression::Operation(Typed { operand, kind }, mark))
    }

    fn mismatch(&self, mark: &str, left: Type, right: Type) -> Box<Finding> {
        let suggestion = if [left, right].contains(&Type::Boolean) && mark != "=" {
            "A boolean can only be tested, assigned or passed: write if ( flag ), or copy it to a float.".to_owned()
        } else {
            format!("'{mark}' does not take {} and {}.", left.keyword(), right.keyword())
        };
        self.error(ProblemKind::TypeMismatch, format!("type mismatch for '{mark}'"))
            .suggest(suggestion)
    }

    pub(super) fn unary(&mut self, operator: Unary, of: Typed, kind: Type) -> Typed {
        if let Some(value) = self.constant_value(of.operand) {
            return Typed { operand: self.constant(operator.apply(value)), kind };
        }
        let to = self.temporary();
        self.emit(Instruction::Unary { operator, of: of.operand, to });
        Typed { operand: to, kind }
    }

    /// The conversions of an argument.
    pub(super) fn convert(&mut self, value: Typed, wanted: Type) -> Option<Operand> {
        let operator = match (value.kind, wanted) {
            (Type::Void, _) => return None,
            (from, to) if from == to => return Some(value.operand),
            (Type::Unknown, _)
            | (Type::Boolean, Type::Float)
            | (Type::Object(_), Type::Entity | Type::Object(_)) => {
                return Some(value.operand);
            }
            (Type::Float, Type::Boolean) => Unary::ToBoolean,
            (Type::Float, Type::Text) => Unary::FloatToText,
            (Type::Vector, Type::Text) => Unary::VectorToText,
            (Type::Boolean, Type::Text) => Unary::BooleanToText,
            _ => return None,
        };
        Some(self.unary(operator, value, wanted).operand)
    }

    /// The conversions of an assignment, which can also turn an entity into an object.
    pub(super) fn convert_for_store(&mut self, value: Typed, wanted: Type) -> Option<Operand> {
        let (Type::Entity, Type::Object(object)) = (value.kind, wanted) else {
            return self.convert(value, wanted);
        };
        let to = self.temporary();
        self.emit(Instruction::Cast { object, of: value.operand, to });
        Some(to)
    }

    /// `x++`, from after the mark. It changes x at once and yields x itself.
    pub(super) fn increment(&mut self, target: Expression, mark: &Token) -> Parsed<Expression> {
        let value @ Typed { operand: to, kind } = self.read(target);
        if kind != Type::Float {
            return Err(
                self.error(ProblemKind::TypeMismatch, format!("type mismatch for '{}'", mark.text))
            );
        }
        let operator = if mark.is("++") { Binary::Add } else { Binary::Subtract };
        let right = self.constant(1.0.into());
        self.emit_store(Instruction::Binary { operator, left: to, right, to }, to);
        match target {
            Expression::Field { object, field, is_bare: true, .. } => {
                self.emit(Instruction::WriteField { object, field, from: to });
            }
            Expression::Field { .. } => {
                let message = format!("'{}' after object.field has no effect", mark.text);
                self.warn(
                    ProblemKind::Oddity,
                    mark.place,
                    message,
                    "Write object.field = object.field + 1.",
                );
            }
            _ => {}
        }
        Ok(Expression::Value(value))
    }

    pub(super) fn term(&mut self) -> Parsed<Expression> {
        if let Some(mark) = self.accept_any(&["-", "!", "~"])? {
            self.nested(|compiler| compiler.prefixed(mark))
        } else if self.accept("(")? {
            let inner = self.expression()?;
            self.expect(")")?;
            Ok(if let Expression::Operation(value, _) = inner {
                Expression::Value(value)
            } else {
                inner
            })
        } else if self.accept("int")? {
            self.nested(Self::truncation)
        } else if self.accept("thread")? {
            self.nested(Self::thread_call)
        } else if self.accept("$")? {
            self.entity()
        } else if let Some(literal) = self.literal(false)? {
            Ok(literal)
        } else {
            self.named()
        }
    }

    fn prefixed(&mut self, mark: &str) -> Parsed<Expression> {
        let place = self.previous;
        if mark == "-"
            && self.token.kind != Kind::Text
            && let Some(literal) = self.literal(true)?
        {
            return Ok(literal);
        }
        let operand = self.level(0)?;
        if let Expression::Operation(_, inner) = operand
            && !(mark == "-" && ["*", "/", "%"].contains(&inner))
        {
            let message = format!(
                "'{mark}' takes all that follows, so {mark}a {inner} b means {mark}( a {inner} b )"
            );
            self.warn(
                ProblemKind::Precedence,
                place,
                message,
                &format!("Write ( {mark}a ) {inner} b if that is meant."),
            );
        }
        let of = self.read(operand);
        let (operator, kind) = match (mark, of.kind) {
            ("-", Type::Float | Type::Unknown) => (Unary::Negate, of.kind),
            ("-", Type::Vector) => (Unary::NegateVector, Type::Vector),
            ("~", Type::Float | Type::Unknown) => (Unary::Complement, Type::Float),
            ("!", kind) if kind != Type::Void => (Unary::Not, Type::Float),
            _ => {
                return Err(
                    self.error(ProblemKind::TypeMismatch, format!("type mismatch for {mark}"))
                );
            }
        };
        Ok(Expression::Value(self.unary(operator, of, kind)))
    }

    fn truncation(&mut self) -> Parsed<Expression> {
        self.expect("(")?;
        let inner = self.call_level()?;
        let of = self.read(inner);
        if !matches!(of.kind, Type::Float | Type::Unknown) {
            return Err(self.error(ProblemKind::TypeMismatch, "type mismatch for int()"));
        }
        self.expect(")")
            .map_err(|error| error.suggest("int takes a single term: write int( ( a + b ) )."))?;
        Ok(Expression::Value(self.unary(Unary::Truncate, of, Type::Float)))
    }

    pub(super) fn literal_ahead(&mut self, is_negative: bool) -> Option<(Value, Type)> {
        let sign = if is_negative { -1.0 } else { 1.0 };
        let Token { kind, text, place, .. } = self.token.clone();
        match kind {
            Kind::Number(number) => {
                if text.starts_with('0')
                    && text.parse::<u32>().is_ok_and(|decimal| decimal as f32 != number)
                {
                    let message = format!("a leading zero means octal, so {text} is {number}");
                    self.warn(ProblemKind::Oddity, place, message, "Remove the zero.");
                }
                Some(((sign * number).into(), Type::Float))
            }
            Kind::Vector => {
                Some(((sign * Vec3::from(vector_components(&text)?)).into(), Type::Vector))
            }
            Kind::Text => {
                if text.len() > MAX_TEXT_BYTES {
                    let message = format!(
                        "a string holds {MAX_TEXT_BYTES} bytes, and the rest of this one is dropped"
                    );
                    self.warn(ProblemKind::Oddity, place, message, "Split it.");
                }
                Some(((*text).into(), Type::Text))
            }
            _ => None,
        }
    }

    fn literal(&mut self, is_negative: bool) -> Parsed<Option<Expression>> {
        let Some((value, kind)) = self.literal_ahead(is_negative) else { return Ok(None) };
        self.advance()?;
        Ok(Some(Expression::Value(Typed { operand: self.constant(value), kind })))
    }

    /// `$name`, from after the dollar sign.
    fn entity(&mut self) -> Parsed<Expression> {
        let dollar = self.previous;
        let token = if self.token.kind == Kind::Text { self.advance()? } else { self.name()? };
        let is_adjacent = token.place.file == dollar.file && token.place.start == dollar.end;
        let place =
            if is_adjacent { Place { start: dollar.start, ..token.place } } else { token.place };
        let name = token.text.to_string();
        let index = self
            .program
            .entity_globals
            .get(&name)
            .copied()
            .unwrap_or_else(|| self.new_global().index);
        self.program.entity_globals.insert(name.clone(), index);
        self.program.entity_uses.push(EntityUse { name, place, event: None });
        Ok(Expression::Entity(
            Operand { space: Space::Global, index, component: None },
            self.program.entity_uses.len() - 1,
        ))
    }

    fn named(&mut self) -> Parsed<Expression> {
        let mut name = self.name()?;
        // As in the game, a global hides a field of the same name.
        let symbol = (self.scopes.taken(self.scope, &name.text))
            .or_else(|| self.member_symbol(self.body.object?, &name.text))
            .or_else(|| self.scopes.visible(self.scope, &name.text));
        let Some(mut symbol) = symbol else { return self.undeclared(&name) };
        loop {
            return Ok(match symbol {
                Symbol::Namespace(namespace) => {
                    self.expect("::")?;
                    name = self.name()?;
                    let written = self.scopes.qualified(namespace, &name.text);
                    symbol = (self.scopes.visible(namespace, &name.text))
                        .ok_or_else(|| self.unknown_value(&name, &written, namespace))?;
                    continue;
                }
                Symbol::Variable(operand, kind) => Expression::Value(Typed { operand, kind }),
                Symbol::Field(field, kind) => {
                    Expression::Field { object: local(0), field, kind, is_bare: true }
                }
                Symbol::Function(function) => Expression::Function(function),
                Symbol::Event(event) => Expression::Event(event),
                Symbol::System => Expression::System,
                Symbol::Object(_) => {
                    return Err(self.error(
                        ProblemKind::Other,
                        format!("'{}' is a type, not a value", name.text),
                    ));
                }
            });
        }
    }

    /// An error, unless the name may be one that the game has and Jamb has no list of.
    fn undeclared(&mut self, name: &Token) -> Parsed<Expression> {
        let is_call = self.token.is("(");
        let looks_like_macro = !is_call && !name.text.contains(char::is_lowercase);
        if is_call && self.body.object.is_some() && self.may_be_unlisted_event(name) {
            self.unlisted_event_call(name, Some(local(0)))
        } else if looks_like_macro && self.accepts_unknown_macros {
            let message = format!(
                "Jamb does not know the macro {}; the preview takes it for zero",
                name.text
            );
            self.warn(
                ProblemKind::UnknownMacro,
                name.place,
                message,
                "Add the game's data folder, which defines its macros.",
            );
            Ok(Expression::Value(Typed {
                operand: self.constant(Value::ZERO),
                kind: Type::Unknown,
            }))
        } else {
            Err(self.unknown_value(name, &name.text, self.scope))
        }
    }

    /// A field or method that an object type has or inherits.
    pub(super) fn member_symbol(&self, object: u32, name: &str) -> Option<Symbol> {
        self.program
            .lineage(object)
            .find_map(|object| self.scopes.own(self.scopes.of_object(object), name))
    }
}
