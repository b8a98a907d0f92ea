//! Keys of the selected entities. Only the named key or bit changes, whatever else they differ in.

use super::{Edit, Outcome};
use crate::{Entity, links};

/// The longest key or value that q3map2 reads.
const LONGEST_TEXT_BYTES: usize = 1023;

fn update_selected(edit: &mut Edit<'_>, change: impl Fn(&mut Entity) -> Outcome) -> Outcome {
    let owners = edit.selection.owners(&edit.document);
    owners.into_iter().try_for_each(|id| edit.document.update_entity(id, &change))
}

pub fn set_key(edit: &mut Edit<'_>, key: &str, value: &str) -> Outcome {
    let is_class = key.eq_ignore_ascii_case("classname");
    if is_class && edit.selection.owners(&edit.document).contains(&edit.document.world()) {
        return Err("the world keeps its class: use `make` to turn brushes into an entity".into());
    } else if is_class && value.trim().is_empty() {
        return Err("every entity needs a classname".into());
    } else if key.len().max(value.len()) > LONGEST_TEXT_BYTES {
        return Err(
            format!("compilers read at most {LONGEST_TEXT_BYTES} bytes of a key or value").into()
        );
    }
    let game = edit.game;
    update_selected(edit, |entity| {
        // Such an entity finds its brushes through a `model` equal to its name.
        let owns_model = game.profile.links.unique_names
            && entity.get("model").is_some()
            && entity.get("model") == links::name(game, entity);
        if owns_model && links::is_name_key(game, key) {
            entity.set("model", value)?;
        }
        Ok(entity.set(key, value)?)
    })
}

pub fn remove_key(edit: &mut Edit<'_>, key: &str) -> Outcome {
    if key.eq_ignore_ascii_case("classname") {
        return Err("every entity needs a classname".into());
    }
    update_selected(edit, |entity| {
        entity.remove(key);
        Ok(())
    })
}

/// Keeps the value, and its place in the file.
pub fn rename_key(edit: &mut Edit<'_>, old: &str, new: &str) -> Outcome {
    update_selected(edit, |entity| match (entity.position(old), entity.position(new)) {
        (Some(_), _) if old.eq_ignore_ascii_case("classname") => {
            Err("every entity needs a classname".into())
        }
        (Some(own), Some(other)) if own != other => {
            Err(format!("there is a key {new} already").into())
        }
        (Some(own), _) => Ok(entity.set_key_at(own, new)?),
        (None, _) => Ok(()),
    })
}

/// Sets or clears bits of `spawnflags`. The key goes when no bit is left.
pub fn set_flags(edit: &mut Edit<'_>, mask: u32, on: bool) -> Outcome {
    update_selected(edit, |entity| {
        let bits = entity.spawnflags();
        entity.set_spawnflags(if on { bits | mask } else { bits & !mask });
        Ok(())
    })
}
