//! Saving only what this copy of Jamb has changed, so that two copies keep each other's changes.

use std::io;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::SaveError;
use crate::versioned::{self, Versioned};

/// What a value held when it was last loaded or saved. It takes no part in comparisons.
#[derive(Clone, Debug, Default)]
pub struct Baseline(Option<(PathBuf, Value)>);

impl PartialEq for Baseline {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

pub(crate) trait Merged: Versioned + Default {
    /// The keys of lists whose items come and go singly. Any other list is one value.
    const ITEM_LISTS: &[&str];
}

impl Baseline {
    pub(crate) fn of(value: &impl Merged, path: &Path) -> Self {
        Self(Value::try_from(value).ok().map(|value| (path.to_owned(), value)))
    }

    /// The file as it is now, with the changes that `mine` has made since this baseline.
    /// Without a baseline for `path`, or a readable file, that is `mine` whole.
    pub(crate) fn apply<T: Merged + Clone>(&self, mine: &T, path: &Path) -> Result<T, SaveError> {
        let base = self.0.as_ref().filter(|(known, _)| known == path);
        let (Some((_, base)), Ok(theirs)) = (base, versioned::read::<T>(path)) else {
            return Ok(mine.clone());
        };
        let merged = || {
            let mine = Value::try_from(mine).map_err(io::Error::other)?;
            let theirs = Value::try_from(theirs.unwrap_or_default()).map_err(io::Error::other)?;
            let merged = merge("", [Some(base), Some(&mine), Some(&theirs)], T::ITEM_LISTS);
            merged.unwrap_or(mine).try_into().map_err(io::Error::other)
        };
        merged().map_err(|cause| SaveError::Failed { path: path.into(), cause })
    }
}

/// `None` is an absent key. Where both have changed one value, mine wins.
fn merge(key: &str, [base, mine, theirs]: [Option<&Value>; 3], lists: &[&str]) -> Option<Value> {
    if mine == base {
        return theirs.cloned();
    }
    let sides = [base, mine, theirs];
    if lists.contains(&key) {
        let items = sides.map(|side| side.and_then(Value::as_array).map_or(&[][..], Vec::as_slice));
        return Some(Value::Array(merge_items(items)));
    }
    let [base, Some(mine), Some(theirs)] = sides.map(|side| side.and_then(Value::as_table)) else {
        return mine.cloned();
    };
    let mut merged = Table::new();
    for key in mine.keys().chain(theirs.keys()) {
        let sides = [base.and_then(|base| base.get(key)), mine.get(key), theirs.get(key)];
        merged.extend(merge(key, sides, lists).map(|value| (key.clone(), value)));
    }
    Some(Value::Table(merged))
}

fn merge_items([base, mine, theirs]: [&[Value]; 3]) -> Vec<Value> {
    if theirs == base {
        return mine.to_vec();
    }
    fn identity(item: &Value) -> &Value {
        item.get("name").unwrap_or(item)
    }
    let has = |list: &[Value], item| list.iter().any(|known| identity(known) == identity(item));
    let is_removed = |item| has(base, item) && !has(mine, item);
    let mut merged: Vec<_> = theirs.iter().filter(|item| !is_removed(item)).cloned().collect();
    for (place, item) in mine.iter().enumerate() {
        let is_moved_to_front =
            place == 0 && base.first().is_some_and(|first| has(mine, first) && first != item);
        if is_moved_to_front || !base.contains(item) {
            merged.retain(|known| identity(known) != identity(item));
            merged.insert(place.min(merged.len()), item.clone());
        }
    }
    merged
}
