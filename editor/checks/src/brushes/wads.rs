//! WADs that the map needs and does not list, or lists and cannot get.

use std::collections::BTreeSet;

use jamb_document::edit::{list_wads_of, remove_wad};
use jamb_document::wads;

use crate::wording::{count, folded};
use crate::{Context, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let game = context.game;
    let Some(game_wads) = game.materials.wads() else { return };
    let list = game_wads.list(wads::key(context.document));
    let users = &context.brush_index.users_of_material;
    let mut used = Vec::from_iter(users.keys().map(|name| name.as_str()));
    used.sort_unstable();

    for (wad, textures) in game_wads.unlisted(&list, used.iter().copied()) {
        let name = wad.file_name();
        let message = format!(
            "The map uses {} of {name}, which it does not list. Other tools will not find {}.",
            count(textures.len(), ["texture", "textures"]),
            if textures.len() == 1 { "it" } else { "them" },
        );
        let brushes = textures.iter().flat_map(|&texture| &users[&texture.into()]).copied();
        let problem = Problem::warning("missing-wad", message)
            .about(name)
            .with_detail(textures.join(", "))
            .on_all(BTreeSet::from_iter(brushes));
        problems.push(
            problem.with_fix(format!("List {name}"), move |edit| list_wads_of(edit, &textures)),
        );
    }

    // A missing texture may be in a WAD that is missing, whose path is then worth keeping.
    let lacks_texture = used.iter().any(|name| game.materials.get(name).is_missing());
    let mut unopened = Vec::new();
    for entry in list.entries {
        let Err(error) = entry.wad else { continue };
        let mut problem =
            Problem::warning("missing-wad", format!("A listed WAD cannot be used: {error}."))
                .about(entry.written.as_str())
                .on(context.document.world());
        if !lacks_texture {
            problem = problem
                .with_fix("Remove it from the list", move |edit| remove_wad(edit, &entry.written));
        }
        unopened.push(problem);
    }
    problems
        .extend(folded(unopened, |number| format!("{number} of the map's WADs cannot be used.")));
}
