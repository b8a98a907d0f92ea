//! Changes to a TOML file that leave its comments and its other keys as they are.

use toml_edit::{Item, Table, TableLike, Value};

/// The table under `key`, which is made if there is none. A new one is written as dotted keys
/// or under a heading.
pub fn table_in<'a>(
    parent: &'a mut dyn TableLike,
    key: &str,
    is_dotted: bool,
) -> &'a mut dyn TableLike {
    if parent.get(key).is_none_or(|item| !item.is_table_like()) {
        let mut table = Table::new();
        table.set_implicit(true);
        table.set_dotted(is_dotted);
        parent.insert(key, Item::Table(table));
    }
    parent.get_mut(key).and_then(Item::as_table_like_mut).expect("it is a table by now")
}

/// `None` removes the key.
pub fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let Some(mut value) = value else {
        table.remove(key);
        return;
    };
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

/// As a person would type it: `90`, and not `90.0`.
pub fn number(number: f64) -> Value {
    let whole = number as i64;
    if whole as f64 == number { whole.into() } else { number.into() }
}
