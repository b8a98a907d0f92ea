//! Model files that are not there, or cannot be read. Each gets one line.

use std::collections::BTreeMap;
use std::path::Path;

use jamb_document::EntityId;

use crate::wording::{count, folded};
use crate::{Context, Problem};

const MODEL_KEYS: [&str; 2] = ["model", "model2"];
/// Of other formats Jamb can tell only that the file is there.
const READABLE: [&str; 3] = ["md3", "ase", "obj"];

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let game = context.game;
    let mut users = BTreeMap::<String, Vec<EntityId>>::new();
    for (id, entity) in context.document.entities() {
        for path in MODEL_KEYS.iter().filter_map(|key| entity.get(key)) {
            users.entry(path.replace('\\', "/")).or_default().push(id);
        }
    }
    let faults = users.into_iter().filter_map(|(path, entities)| {
        // Without an extension it names brushes, or a declaration.
        let extension = Path::new(&path).extension()?.to_str()?.to_ascii_lowercase();
        let uses = count(entities.len(), ["entity uses", "entities use"]);
        let message = if game.files.find(&path).is_none() {
            (extension != "prt").then(|| format!("The model {path} is missing. {uses} it."))?
        } else if READABLE.contains(&extension.as_str()) && !context.is_cancelled() {
            format!("A model cannot be read: {}", game.models.get(&path).err()?)
        } else {
            return None;
        };
        Some(Problem::warning("missing-model", message).about(path).on_all(entities))
    });
    if game.files.game_dirs().is_empty() {
        problems.extend(folded(faults.collect(), |number| {
            format!("{number} models are missing, because no folder of game data is set.")
        }));
    } else {
        problems.extend(faults);
    }
}
