//! The expressions with which an FGD chooses a model from an entity's keys, and in which a
//! `GameConfig.cfg` is written.

use std::cmp::Ordering;

use super::cursor::Cursor;

/// Real expressions nest about five deep.
const MAX_DEPTH: usize = 64;
/// What ends a key's name or a number.
pub(crate) const MARKS: &str = "()[]{},:'!~=<>&|^+-*/%";

/// By precedence, loosest first. Within the table, an operator comes before any that it starts with.
#[rustfmt::skip]
const OPERATORS: [(&str, Operator, usize); 19] = [
    ("->", Operator::Case, 0),
    ("||", Operator::Or, 1),
    ("&&", Operator::And, 2),
    ("|", Operator::BitOr, 3),
    ("^", Operator::BitXor, 4),
    ("&", Operator::BitAnd, 5),
    ("==", Operator::Equal, 6), ("!=", Operator::NotEqual, 6),
    ("<<", Operator::ShiftLeft, 8), (">>", Operator::ShiftRight, 8),
    ("<=", Operator::AtMost, 7), (">=", Operator::AtLeast, 7),
    ("<", Operator::Less, 7), (">", Operator::Greater, 7),
    ("+", Operator::Add, 9), ("-", Operator::Subtract, 9),
    ("*", Operator::Multiply, 10), ("/", Operator::Divide, 10), ("%", Operator::Remainder, 10),
];

/// Each sign before an operand, as the operation on a number that does the same.
const SIGNS: [(char, f64, Operator); 3] =
    [('-', 0.0, Operator::Subtract), ('+', 0.0, Operator::Add), ('~', -1.0, Operator::BitXor)];

/// Gives the value of an entity's key.
pub type Keys<'a, 'v> = &'a dyn Fn(&str) -> Option<&'v str>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Literal(Value),
    Key(String),
    List(Vec<Expression>),
    Map(Vec<(String, Expression)>),
    /// The first of these that is defined.
    Switch(Vec<Expression>),
    Not(Box<Expression>),
    /// Applied from left to right. Flat, so that a long one does not nest.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Case,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// A truth is the number 1 or 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// A missing key, or a case whose test fails. It equals `""` and 0.
    Undefined,
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
}

impl Expression {
    /// `None` unless the whole text is one expression.
    pub fn parse(text: &str) -> Option<Self> {
        let mut cursor = Cursor::new(text, 0);
        let expression = Self::read(&mut cursor)?;
        cursor.peek().is_none().then_some(expression)
    }

    /// As much as makes one expression.
    pub fn read(cursor: &mut Cursor) -> Option<Self> {
        read_chain(cursor, 0, 0)
    }

    pub fn evaluate(&self, keys: Keys<'_, '_>) -> Value {
        let evaluate = |part: &Self| part.evaluate(keys);
        match self {
            Self::Literal(value) => value.clone(),
            Self::Key(name) => keys(name).map_or(Value::Undefined, |text| Value::Text(text.into())),
            Self::List(items) => Value::List(items.iter().map(evaluate).collect()),
            Self::Map(fields) => Value::Map(
                fields.iter().map(|(name, field)| (name.clone(), evaluate(field))).collect(),
            ),
            Self::Switch(cases) => {
                let defined = cases.iter().map(evaluate).find(|value| *value != Value::Undefined);
                defined.unwrap_or(Value::Undefined)
            }
            Self::Not(operand) => Value::from_truth(!evaluate(operand).is_true()),
            Self::Chain(first, rest) => {
                rest.iter().fold(evaluate(first), |left, (operator, right)| match operator {
                    Operator::Case if !left.is_true() => Value::Undefined,
                    _ => operator.apply(left, evaluate(right)),
                })
            }
        }
    }
}

impl Operator {
    fn apply(self, left: Value, right: Value) -> Value {
        let order = || left.compare(&right);
        let arithmetic = |combine: fn(f64, f64) -> f64| match (left.number(), right.number()) {
            (Some(left), Some(right)) => Value::Number(combine(left, right)),
            _ => Value::Undefined,
        };
        match self {
            Self::Case => right,
            Self::Or => Value::from_truth(left.is_true() || right.is_true()),
            Self::And => Value::from_truth(left.is_true() && right.is_true()),
            Self::BitOr => arithmetic(|left, right| (left as i64 | right as i64) as f64),
            Self::BitXor => arithmetic(|left, right| (left as i64 ^ right as i64) as f64),
            Self::BitAnd => arithmetic(|left, right| (left as i64 & right as i64) as f64),
            Self::ShiftLeft => arithmetic(|left, right| left.trunc() * right.trunc().exp2()),
            Self::ShiftRight => arithmetic(|left, right| (left / right.trunc().exp2()).floor()),
            Self::Equal => Value::from_truth(order().is_some_and(Ordering::is_eq)),
            Self::NotEqual => Value::from_truth(!order().is_some_and(Ordering::is_eq)),
            Self::AtMost => Value::from_truth(order().is_some_and(Ordering::is_le)),
            Self::AtLeast => Value::from_truth(order().is_some_and(Ordering::is_ge)),
            Self::Less => Value::from_truth(order().is_some_and(Ordering::is_lt)),
            Self::Greater => Value::from_truth(order().is_some_and(Ordering::is_gt)),
            Self::Add => match (left.text(), right.text()) {
                (Some(left), Some(right)) => Value::Text(format!("{left}{right}")),
                _ => arithmetic(|left, right| left + right),
            },
            Self::Subtract => arithmetic(|left, right| left - right),
            Self::Multiply => arithmetic(|left, right| left * right),
            Self::Divide => arithmetic(|left, right| left / right),
            Self::Remainder => arithmetic(|left, right| left % right),
        }
    }
}

impl Value {
    fn from_truth(is_true: bool) -> Self {
        Self::Number(f64::from(is_true))
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Undefined => false,
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty() && !text.eq_ignore_ascii_case("false"),
            Self::List(_) | Self::Map(_) => true,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ if self.text()?.trim().is_empty() => Some(0.0),
            _ => self.text()?.trim().parse().ok(),
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Undefined => Some(""),
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Text is compared as a number only with a number.
    fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self.text(), other.text()) {
            (Some(own), Some(other)) => Some(own.cmp(other)),
            _ => self.number()?.partial_cmp(&other.number()?),
        }
    }
}

/// Operands joined by operators that bind at least as tightly as `precedence`.
fn read_chain(cursor: &mut Cursor, precedence: usize, depth: usize) -> Option<Expression> {
    let first = read_operand(cursor, depth + 1)?;
    let mut rest = Vec::new();
    while let Some(&(text, operator, binding)) =
        OPERATORS.iter().find(|(text, ..)| cursor.rest().starts_with(text))
        && binding >= precedence
    {
        cursor.eat_text(text);
        rest.push((operator, read_chain(cursor, binding + 1, depth + 1)?));
    }
    Some(if rest.is_empty() { first } else { Expression::Chain(first.into(), rest) })
}

fn read_operand(cursor: &mut Cursor, depth: usize) -> Option<Expression> {
    if depth > MAX_DEPTH {
        return None;
    }
    let whole = |cursor: &mut Cursor| read_chain(cursor, 0, depth);
    if cursor.eat_text("{{") {
        read_list(cursor, "}}", whole).map(Expression::Switch)
    } else if cursor.eat('{') {
        let field = |cursor: &mut Cursor| {
            let name = read_text(cursor).or_else(|| Some(cursor.word(MARKS)?.to_owned()))?;
            cursor.eat(':').then_some(())?;
            Some((name, whole(cursor)?))
        };
        read_list(cursor, "}", field).map(Expression::Map)
    } else if cursor.eat('[') {
        read_list(cursor, "]", whole).map(Expression::List)
    } else if cursor.eat('(') {
        let inside = whole(cursor)?;
        cursor.eat(')').then_some(inside)
    } else if cursor.eat('!') {
        Some(Expression::Not(read_operand(cursor, depth + 1)?.into()))
    } else if let Some(&(_, left, operator)) = SIGNS.iter().find(|(sign, ..)| cursor.eat(*sign)) {
        let step = (operator, read_operand(cursor, depth + 1)?);
        Some(Expression::Chain(Expression::Literal(Value::Number(left)).into(), vec![step]))
    } else {
        read_atom(cursor)
    }
}

/// A string, a number, a named constant or a key.
pub(super) fn read_atom(cursor: &mut Cursor) -> Option<Expression> {
    if let Some(text) = read_text(cursor) {
        return Some(Expression::Literal(Value::Text(text)));
    }
    Some(Expression::Literal(match cursor.word(MARKS)? {
        "true" => Value::from_truth(true),
        "false" => Value::from_truth(false),
        "null" | "undefined" => Value::Undefined,
        word if word.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
            Value::Number(word.parse().ok()?)
        }
        name => return Some(Expression::Key(name.to_owned())),
    }))
}

fn read_text(cursor: &mut Cursor) -> Option<String> {
    let single_quoted = cursor.rest().strip_prefix('\'').and_then(|rest| rest.split_once('\''));
    let text = match single_quoted {
        Some((inside, _)) => {
            cursor.eat_text(&format!("'{inside}'"));
            inside
        }
        None => cursor.string()?,
    };
    Some(text.replace("\\\\", "\\"))
}

/// Items between commas, up to and past `close`. A comma may follow the last.
fn read_list<T>(
    cursor: &mut Cursor,
    close: &str,
    read_item: impl Fn(&mut Cursor) -> Option<T>,
) -> Option<Vec<T>> {
    let mut items = Vec::new();
    while !cursor.eat_text(close) {
        items.push(read_item(cursor)?);
        if !cursor.eat(',') && !cursor.rest().starts_with(close) {
            return None;
        }
    }
    Some(items)
}
