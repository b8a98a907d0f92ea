//! Names a map's WADs so that a compiler finds them from any folder, and takes from them what
//! the views show.

use jamb_assets::Game;
use jamb_assets::materials::wads::{ListedWad, Wad, WadList};
use jamb_formats::map::Dialect;

use crate::edit::Outcome;
use crate::{Document, wads};

/// ericw-tools 0.18 and Quake itself read 1,023 bytes of a value. The rest is left for the path of
/// the WAD that is written with the export.
const ROOMY_KEY_BYTES: usize = 768;

/// Returns what the mapper should know.
pub(super) fn name_for_compiler(document: &mut Document, game: &Game) -> Outcome<Vec<String>> {
    let Some(game_wads) = game.materials.wads() else { return Ok(Vec::new()) };
    if !game.profile.has_compiler {
        return Ok(Vec::new());
    }
    let textures = wads::used_textures(document);
    let mut list = game_wads.list(wads::key(document));
    let mut notes = Vec::new();
    for (wad, _) in game_wads.unlisted(&list, textures.iter().copied()) {
        notes.push(format!("{} is added, which the map uses and does not list", wad.file_name()));
        list.add_beneath(ListedWad { written: String::new(), wad: Ok(wad.clone()) });
    }

    // SDHLT stops at a WAD that it cannot open. But the compiler may find one that Jamb did not.
    let lacks_texture = textures.iter().any(|name| game.materials.get(name).is_missing());
    let has_any_wad = list.wads().next().is_some();
    list.entries.retain_mut(|entry| match &entry.wad {
        Ok(wad) => compiler_path(wad).map(|path| entry.written = path).is_some(),
        Err(_) if lacks_texture || (!has_any_wad && textures.is_empty()) => true,
        Err(error) => {
            notes.push(format!("{error}; it is left out, since the map needs nothing from it"));
            false
        }
    });
    if list.to_key().len() > ROOMY_KEY_BYTES {
        drop_unused(&mut list, &textures);
    }

    let needs_own_wad = !game.materials.outside_wads(&list, textures).is_empty();
    let (world, dialect) = (document.world(), document.dialect());
    document.update_entity(world, |world| -> Outcome {
        world.remove("_wad");
        let key = list.to_key();
        if world.get("wad").map_or(needs_own_wad || !key.is_empty(), |old| old != key) {
            world.set("wad", &key)?;
        }
        // SDHLT tells the syntax of faces by this key alone.
        if dialect == Dialect::Valve220 && world.get("mapversion") != Some("220") {
            world.set("mapversion", "220")?;
        }
        Ok(())
    })?;
    Ok(notes)
}

/// Absolute, with the slashes that every system takes. `None` if no key can lead to it.
fn compiler_path(wad: &Wad) -> Option<String> {
    let path = wad.disk_path()?.to_str()?.replace('\\', "/");
    (!path.contains([';', '"'])).then_some(path)
}

/// Compilers also fetch the other frames of an animated texture, which are `+0NAME` to `+jNAME`.
fn drop_unused(list: &mut WadList, textures: &[&str]) {
    let mut needed = Vec::from_iter(textures.iter().map(|&name| name.to_owned()));
    for name in textures.iter().filter_map(|name| name.strip_prefix('+')?.get(1..)) {
        needed.extend(('0'..='9').chain('a'..='j').map(|frame| format!("+{frame}{name}")));
    }
    let sources = Vec::from_iter(needed.iter().filter_map(|name| list.source_of(name)).cloned());
    list.entries.retain(|entry| {
        entry.wad.as_ref().map_or(true, |wad| sources.iter().any(|source| source.is_same(wad)))
    });
}
