//! Which types each operator takes, and what it computes. Constant folding and the machine share this.

use crate::types::Type;
use crate::value::Value;

/// What the game gives for a division by zero.
const GAME_INFINITY: f32 = 1e30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    NegateVector,
    Complement,
    Truncate,
    /// An entity counts as present; the machine looks at whether it still is.
    Not,
    ToBoolean,
    FloatToText,
    VectorToText,
    BooleanToText,
}

impl Unary {
    pub fn apply(self, value: &Value) -> Value {
        match self {
            Self::Negate => (-value.float()).into(),
            Self::NegateVector => (-value.vector()).into(),
            Self::Complement => (!(value.float() as i32) as f32).into(),
            Self::Truncate => (value.float() as i32 as f32).into(),
            Self::Not => Value::from(match value {
                Value::Float(number) => *number == 0.0,
                Value::Vector(vector) => *vector == glam::Vec3::ZERO,
                Value::Text(text) => text.is_empty(),
                Value::Entity(_) => false,
            }),
            Self::ToBoolean => (value.float() != 0.0).into(),
            Self::FloatToText => Value::from(&*Value::Float(value.float()).printed()),
            Self::VectorToText => Value::from(&*Value::Vector(value.vector()).printed()),
            Self::BooleanToText => if value.float() != 0.0 { "true" } else { "false" }.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// `%=`, which differs from `%` when the divisor is zero.
    RemainderInPlace,
    BitAnd,
    BitOr,
    AddVectors,
    SubtractVectors,
    Dot,
    VectorTimesFloat,
    FloatTimesVector,
    DivideVector,
    /// Each side is a string, float or vector.
    Join(Type, Type),
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Compare {
        operands: Type,
        is_equal: bool,
    },
    And,
    Or,
}

impl Binary {
    /// The operation and result type for a mark such as `+`, if it takes these types.
    pub fn find(mark: &str, left: Type, right: Type) -> Option<(Self, Type)> {
        use Type::{Boolean, Float, Text, Vector};
        let float = |operator| Some((operator, Float));
        match (mark, left, right) {
            ("+", Float, Float) => float(Self::Add),
            ("-", Float, Float) => float(Self::Subtract),
            ("*", Float, Float) => float(Self::Multiply),
            ("/", Float, Float) => float(Self::Divide),
            ("%", Float, Float) => float(Self::Remainder),
            ("&", Float, Float) => float(Self::BitAnd),
            ("|", Float, Float) => float(Self::BitOr),
            ("<", Float, Float) => float(Self::Less),
            ("<=", Float, Float) => float(Self::LessOrEqual),
            (">", Float, Float) => float(Self::Greater),
            (">=", Float, Float) => float(Self::GreaterOrEqual),
            ("&&", Float | Boolean, Float | Boolean) => float(Self::And),
            ("||", Float | Boolean, Float | Boolean) => float(Self::Or),
            ("*", Vector, Vector) => float(Self::Dot),
            ("+", Vector, Vector) => Some((Self::AddVectors, Vector)),
            ("-", Vector, Vector) => Some((Self::SubtractVectors, Vector)),
            ("*", Vector, Float) => Some((Self::VectorTimesFloat, Vector)),
            ("*", Float, Vector) => Some((Self::FloatTimesVector, Vector)),
            ("+", Text, Text | Float | Vector) | ("+", Float | Vector, Text) => {
                Some((Self::Join(left, right), Text))
            }
            ("==" | "!=", ..)
                if (left == right && matches!(left, Float | Vector | Text))
                    || (left.is_entity() && right.is_entity()) =>
            {
                float(Self::Compare { operands: left, is_equal: mark == "==" })
            }
            _ => None,
        }
    }

    /// The operation of a compound assignment such as `+=`.
    pub fn find_in_place(mark: &str, target: Type, right: Type) -> Option<Self> {
        match (mark, target, right) {
            ("%=", Type::Float, Type::Float) => Some(Self::RemainderInPlace),
            ("/=", Type::Vector, Type::Float) => Some(Self::DivideVector),
            (_, Type::Float | Type::Vector, _) => {
                let (operator, result) = Self::find(mark.strip_suffix('=')?, target, right)?;
                (result == target).then_some(operator)
            }
            _ => None,
        }
    }

    pub fn divides_by_zero(self, right: &Value) -> bool {
        match self {
            Self::Divide | Self::DivideVector => right.float() == 0.0,
            Self::Remainder | Self::RemainderInPlace => right.float() as i32 == 0,
            _ => false,
        }
    }

    pub fn apply(self, left: &Value, right: &Value) -> Value {
        let (a, b) = (left.float(), right.float());
        match self {
            Self::Add => (a + b).into(),
            Self::Subtract => (a - b).into(),
            Self::Multiply => (a * b).into(),
            Self::Divide if b == 0.0 => GAME_INFINITY.into(),
            Self::Divide => (a / b).into(),
            Self::Remainder if b as i32 == 0 => a.into(),
            Self::Remainder | Self::RemainderInPlace => {
                ((a as i32).checked_rem(b as i32).unwrap_or(0) as f32).into()
            }
            Self::BitAnd => ((a as i32 & b as i32) as f32).into(),
            Self::BitOr => ((a as i32 | b as i32) as f32).into(),
            Self::AddVectors => (left.vector() + right.vector()).into(),
            Self::SubtractVectors => (left.vector() - right.vector()).into(),
            Self::Dot => left.vector().dot(right.vector()).into(),
            Self::VectorTimesFloat => (left.vector() * b).into(),
            Self::FloatTimesVector => (a * right.vector()).into(),
            Self::DivideVector if b == 0.0 => glam::Vec3::splat(GAME_INFINITY).into(),
            Self::DivideVector => (left.vector() * b.recip()).into(),
            Self::Join(left_type, right_type) => {
                Value::from(&*(as_text(left, left_type) + &as_text(right, right_type)))
            }
            Self::Less => (a < b).into(),
            Self::LessOrEqual => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::GreaterOrEqual => (a >= b).into(),
            Self::Compare { operands, is_equal } => Value::from(
                is_equal
                    == match operands {
                        Type::Float => a == b,
                        Type::Vector => left.vector() == right.vector(),
                        Type::Text => left.text() == right.text(),
                        _ => left.entity() == right.entity(),
                    },
            ),
            Self::And => (a != 0.0 && b != 0.0).into(),
            Self::Or => (a != 0.0 || b != 0.0).into(),
        }
    }
}

fn as_text(value: &Value, declared: Type) -> String {
    match declared {
        Type::Float => Value::Float(value.float()).printed(),
        Type::Vector => Value::Vector(value.vector()).printed(),
        _ => value.text().to_owned(),
    }
}
