//! The expressions and tables of Doom 3's materials.

use std::collections::BTreeMap;
use std::iter::Peekable;

use super::blocks::Token;

/// Bounds the depth of an expression too.
const MAX_LEXEMES: usize = 256;
/// From the loosest to the tightest.
const OPERATORS: [&[(&str, Operator)]; 4] = [
    &[("&&", Operator::And), ("||", Operator::Or)],
    &[
        (">", Operator::Greater),
        (">=", Operator::AtLeast),
        ("<", Operator::Less),
        ("<=", Operator::AtMost),
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// How many `shaderParm`s an entity has. The first four are its colour.
pub const PARAMETER_COUNT: usize = 12;

/// By lower-case name.
pub type Tables = BTreeMap<String, Table>;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(f32),
    Time,
    Parameter(usize),
    Lookup(String, Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
    Greater,
    AtLeast,
    Less,
    AtMost,
    Equal,
    Unequal,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// What an expression may read.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub seconds: f32,
    pub parameters: &'a [f32; PARAMETER_COUNT],
    pub tables: &'a Tables,
}

impl Expression {
    /// Always finite. A table that does not exist gives 1.
    pub fn value(&self, inputs: Inputs<'_>) -> f32 {
        let value = match self {
            Self::Constant(value) => *value,
            Self::Time => inputs.seconds,
            Self::Parameter(index) => inputs.parameters[*index],
            Self::Lookup(name, index) => {
                inputs.tables.get(name).map_or(1.0, |table| table.at(index.value(inputs)))
            }
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].value(inputs), sides[1].value(inputs))
            }
        };
        if value.is_finite() { value } else { 0.0 }
    }
}

impl Operator {
    fn apply(self, left: f32, right: f32) -> f32 {
        match self {
            Self::And => f32::from(left != 0.0 && right != 0.0),
            Self::Or => f32::from(left != 0.0 || right != 0.0),
            Self::Greater => f32::from(left > right),
            Self::AtLeast => f32::from(left >= right),
            Self::Less => f32::from(left < right),
            Self::AtMost => f32::from(left <= right),
            Self::Equal => f32::from(left == right),
            Self::Unequal => f32::from(left != right),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left.trunc() % right.trunc(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    values: Vec<f32>,
    is_snapped: bool,
    is_clamped: bool,
}

impl Table {
    pub(super) fn read(body: &[Token<'_>]) -> Self {
        let has = |keyword| body.iter().any(|word| word.text.eq_ignore_ascii_case(keyword));
        Self {
            values: body.iter().filter_map(|word| word.text.parse().ok()).collect(),
            is_snapped: has("snap"),
            is_clamped: has("clamp"),
        }
    }

    /// 0 to 1 runs through the whole table.
    fn at(&self, index: f32) -> f32 {
        let count = self.values.len();
        if count < 2 {
            return 1.0;
        }
        let place = if self.is_clamped {
            index.clamp(0.0, 1.0) * (count - 1) as f32
        } else {
            index.rem_euclid(1.0) * count as f32
        };
        let [here, next] = [0, 1].map(|step| self.values[(place as usize + step) % count]);
        if self.is_snapped { here } else { here + (next - here) * place.fract() }
    }
}

/// Reads `N` expressions, with commas between them, from the start of `words`.
pub(super) fn read_list<const N: usize>(words: &[Token<'_>]) -> Option<[Expression; N]> {
    let mut rest = words.iter().flat_map(|word| lexemes(word.text)).take(MAX_LEXEMES).peekable();
    let mut list = Vec::new();
    for _ in 0..N {
        list.push(read_from(&mut rest, 0)?);
        rest.next_if_eq(&",");
    }
    list.try_into().ok()
}

/// Cuts a word such as `flicker[time*2]` into names, numbers and signs.
fn lexemes(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_in_name = |it: char| it.is_alphanumeric() || matches!(it, '_' | '.');
        let first = word.chars().next()?;
        let length = if is_in_name(first) {
            word.find(|it| !is_in_name(it)).unwrap_or(word.len())
        } else if ["&&", "||", ">=", "<=", "==", "!="].iter().any(|it| word.starts_with(it)) {
            2
        } else {
            first.len_utf8()
        };
        let (lexeme, rest) = word.split_at(length);
        word = rest;
        Some(lexeme)
    })
}

/// As in the game, operators of one level group from the right: `8 - 4 - 2` is 6.
fn read_from<'a>(
    rest: &mut Peekable<impl Iterator<Item = &'a str>>,
    level: usize,
) -> Option<Expression> {
    let Some(operators) = OPERATORS.get(level) else { return read_term(rest) };
    let left = read_from(rest, level + 1)?;
    let Some(&(_, operator)) = operators.iter().find(|(sign, _)| rest.peek() == Some(sign)) else {
        return Some(left);
    };
    rest.next();
    Some(Expression::Binary(operator, Box::new([left, read_from(rest, level)?])))
}

fn read_term<'a>(rest: &mut Peekable<impl Iterator<Item = &'a str>>) -> Option<Expression> {
    let word = rest.next()?.to_ascii_lowercase();
    if rest.next_if_eq(&"[").is_some() {
        let index = read_from(rest, 0)?;
        rest.next_if_eq(&"]")?;
        return Some(Expression::Lookup(word, index.into()));
    }
    if let Some(index) = word.strip_prefix("parm") {
        let index = index.parse().ok()?;
        return (index < PARAMETER_COUNT).then_some(Expression::Parameter(index));
    }
    Some(match word.as_str() {
        "(" => {
            let inner = read_from(rest, 0)?;
            rest.next_if_eq(&")")?;
            inner
        }
        "-" => Expression::Constant(-rest.next()?.parse::<f32>().ok()?),
        "time" => Expression::Time,
        // `sound` is the loudness of the entity's sound, which is taken to be steady.
        "sound" | "fragmentprograms" => Expression::Constant(1.0),
        _ if word.starts_with("global") => Expression::Constant(0.0),
        _ => Expression::Constant(word.trim_end_matches('f').parse().ok()?),
    })
}
