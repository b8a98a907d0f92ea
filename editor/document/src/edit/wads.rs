//! Adds, removes and reorders the map's WADs, and lists a WAD when its texture is first used.

use std::collections::HashSet;

use jamb_assets::Game;
use jamb_assets::materials::wads::{ListedWad, WadList, Wads};

use super::{Edit, Outcome};
use crate::{Changes, Document, wads};

/// Adds a WAD at the end of the list.
pub fn add_wad(edit: &mut Edit<'_>, path: &str) -> Outcome {
    let (wads, mut list) = current(edit)?;
    let entry = wads.choose(path).map_err(|error| error.to_string())?;
    if entry.wad.as_ref().is_ok_and(|wad| list.contains(wad)) {
        return Err(format!("the map already lists {}", entry.written).into());
    }
    list.entries.push(entry);
    store(edit, &list)
}

/// `name` is a path as the key has it, a file name, or a place in the list counted from 1.
pub fn remove_wad(edit: &mut Edit<'_>, name: &str) -> Outcome {
    let (wads, mut list) = current(edit)?;
    let removed = list.entries.remove(position(&list, name)?);
    let after = wads.list(&list.to_key());
    if after.entries.len() > list.entries.len()
        && after.entries.iter().any(|it| it.written == removed.written)
    {
        let cause = "is named as the map is, so the compiler reads it while no other is listed";
        return Err(format!("{} {cause}", removed.written).into());
    }
    if let Ok(wad) = &removed.wad {
        let used = wads::used_textures(&edit.document);
        let lost = used.iter().filter(|it| wad.has(it) && after.source_of(it).is_none()).count();
        if lost > 0 {
            edit.note(format!("the map's textures that are now in no listed WAD: {lost}"));
        }
    }
    store(edit, &list)
}

/// Moves the WAD that `name` names, as for [`remove_wad`], to a place counted from 1.
pub fn move_wad(edit: &mut Edit<'_>, name: &str, place: usize) -> Outcome {
    let (_, mut list) = current(edit)?;
    if !(1..=list.entries.len()).contains(&place) {
        return Err(format!("the list's places are 1 to {}", list.entries.len()).into());
    }
    let entry = list.entries.remove(position(&list, name)?);
    list.entries.insert(place - 1, entry);
    store(edit, &list)
}

/// Lists the game's WADs that have those of `textures` that no listed WAD has. No face changes
/// its look.
pub fn list_wads_of(edit: &mut Edit<'_>, textures: &[&str]) -> Outcome {
    let (wads, mut list) = current(edit)?;
    let unlisted = wads.unlisted(&list, textures.iter().copied());
    let entries = Vec::from_iter(unlisted.iter().filter_map(|(wad, _)| wads.entry_for(wad).ok()));
    if entries.is_empty() {
        return Ok(());
    }
    for entry in entries {
        edit.note(format!("added {} to the map's WADs", entry.written));
        list.add_beneath(entry);
    }
    store(edit, &list)
}

/// Lists the WADs of the textures that the changed primitives did not have before.
pub(super) fn list_for_new_textures(
    edit: &mut Edit<'_>,
    before: &Document,
    changes: &Changes,
) -> Outcome {
    if edit.game.materials.wads().is_none() || changes.primitives.is_empty() {
        return Ok(());
    }
    let textures_in = |document: &Document| {
        wads::textures_of(changes.primitives.iter().filter_map(|&id| document.primitive(id)))
    };
    let old = HashSet::<_>::from_iter(textures_in(before));
    let mut new = textures_in(&edit.document);
    new.retain(|texture| !old.contains(texture));
    if new.is_empty() { Ok(()) } else { list_wads_of(edit, &new) }
}

fn current<'a>(edit: &Edit<'a>) -> Outcome<(&'a Wads, WadList)> {
    let game: &'a Game = edit.game;
    let refusal = || format!("{} keeps no textures in WADs", game.profile.title);
    let wads = game.materials.wads().ok_or_else(refusal)?;
    Ok((wads, wads.list(wads::key(&edit.document))))
}

fn position(list: &WadList, name: &str) -> Outcome<usize> {
    let by_number = name.parse::<usize>().ok().and_then(|place| place.checked_sub(1));
    let has_name = |entry: &ListedWad| {
        [name, &format!("{name}.wad")]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(entry.file_name()))
    };
    let by_path = list.entries.iter().position(|entry| entry.written == name);
    let found = by_number.filter(|&index| index < list.entries.len()).or(by_path);
    let found = found.or_else(|| list.entries.iter().position(has_name));
    found.ok_or_else(|| format!("the map lists no WAD {name}").into())
}

fn store(edit: &mut Edit<'_>, list: &WadList) -> Outcome {
    let (key, world) = (wads::key_name(&edit.document), edit.document.world());
    edit.document.update_entity(world, |world| -> Outcome {
        if list.entries.is_empty() {
            // With `_wad` gone, a `wad` that it hid would come back.
            world.remove("_wad");
            world.remove("wad");
        } else {
            world.set(key, &list.to_key())?;
        }
        Ok(())
    })
}
