//! Which model an entity shows: what `model(…)`, `studio(…)` and `sprite(…)` say in an FGD.

use std::sync::Arc;

use super::cursor::Cursor;
use super::expression::{Expression, Keys, MARKS, Operator, Value, read_atom};
use super::numbers::numbers;

/// What `studio()` and `sprite()` mean with nothing in the brackets.
const FROM_STUDIO_KEYS: &str = "{ path: model, skin: skin, frame: sequence }";
const FROM_SPRITE_KEYS: &str = "{ path: model, frame: frame, scale: scale }";

#[derive(Clone, Debug, PartialEq)]
pub struct ModelRule(Arc<Expression>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelChoice {
    /// A game path. Empty when the rule asks for no model.
    pub path: String,
    pub skin: usize,
    pub frame: usize,
    pub body: Option<usize>,
    pub scale: Option<[f64; 3]>,
}

impl ModelRule {
    /// `inside` is what stands in the brackets after `attribute`.
    pub(super) fn parse(attribute: &str, inside: &str) -> Option<Self> {
        let text = match Cursor::new(inside, 0).peek() {
            Some(_) => inside,
            None if attribute.ends_with("sprite") => FROM_SPRITE_KEYS,
            None => FROM_STUDIO_KEYS,
        };
        Some(Self(Arc::new(Expression::parse(text).or_else(|| read_legacy(text))?)))
    }

    /// `None` when no case applies to an entity with these keys.
    pub fn choose(&self, keys: Keys<'_, '_>) -> Option<ModelChoice> {
        let fields = match self.0.evaluate(keys) {
            Value::Map(fields) => fields,
            path => vec![("path".to_owned(), path)],
        };
        let field = |name: &str| Some(&fields.iter().find(|field| field.0 == name)?.1);
        // The cast takes a negative number to 0.
        let index = |name: &str| Some(field(name)?.number().unwrap_or(0.0) as usize);
        let Value::Text(path) = field("path")? else { return None };
        Some(ModelChoice {
            path: path.trim_start_matches(':').to_owned(),
            skin: index("skin").unwrap_or(0),
            frame: index("frame").unwrap_or(0),
            body: index("body"),
            scale: field("scale").and_then(scale_of),
        })
    }
}

/// An expression for the scale of models, as a game's configuration gives one.
#[derive(Clone, Debug, PartialEq)]
pub struct ScaleRule(Expression);

impl ScaleRule {
    pub fn parse(text: &str) -> Option<Self> {
        Expression::parse(text).map(Self)
    }

    pub fn scale(&self, keys: Keys<'_, '_>) -> Option<[f64; 3]> {
        scale_of(&self.0.evaluate(keys))
    }
}

/// A number, a text of one or three, or the first of a list that is either. The games take a
/// scale of 0 as unset.
fn scale_of(value: &Value) -> Option<[f64; 3]> {
    let scale = match value {
        Value::Number(number) => [*number; 3],
        Value::Text(text) => numbers(text).or(numbers(text).map(|[all]| [all; 3]))?,
        Value::List(items) => items.iter().find_map(scale_of)?,
        Value::Undefined | Value::Map(_) => return None,
    };
    scale.iter().all(|part| part.is_normal()).then_some(scale)
}

/// The older syntax: cases between commas, of which the last that applies counts.
fn read_legacy(text: &str) -> Option<Expression> {
    let mut cursor = Cursor::new(text, 0);
    let mut cases = Vec::new();
    while cursor.peek().is_some() {
        let is_fixed = cursor.peek() == Some('"');
        cases.push(if is_fixed { read_fixed(&mut cursor)? } else { read_keyed(&mut cursor)? });
        cursor.eat(',');
    }
    cases.reverse();
    Some(Expression::Switch(cases))
}

/// `"path" SKIN FRAME key = value`, of which only the path is required.
fn read_fixed(cursor: &mut Cursor) -> Option<Expression> {
    let mut fields = vec![("path".to_owned(), read_atom(cursor)?)];
    for name in ["skin", "frame"] {
        if cursor.peek().is_some_and(|next| next.is_ascii_digit()) {
            fields.push((name.to_owned(), read_atom(cursor)?));
        }
    }
    let model = Expression::Map(fields);
    let Some(key) = cursor.word(MARKS) else { return Some(model) };
    cursor.eat('=').then_some(())?;
    let steps = vec![(Operator::Equal, read_atom(cursor)?), (Operator::Case, model)];
    Some(Expression::Chain(Expression::Key(key.to_owned()).into(), steps))
}

/// `pathKey = "a" skinKey = "b" frameKey = "c"`.
fn read_keyed(cursor: &mut Cursor) -> Option<Expression> {
    let mut fields = Vec::new();
    while let Some(word) = cursor.word(MARKS) {
        let name = word.to_ascii_lowercase().strip_suffix("key")?.to_owned();
        cursor.eat('=').then_some(())?;
        fields.push((name, Expression::Key(cursor.string()?.to_owned())));
    }
    (!fields.is_empty()).then_some(Expression::Map(fields))
}
