//! Model files that are not there, or cannot be read. Each gets one line.

use std::collections::BTreeMap;
use std::path::Path;

use jamb_assets::AssetError;
use jamb_assets::models::{ModelRequest, Models};
use jamb_document::EntityId;
use jamb_document::models::chosen_model;

use crate::wording::{count, folded};
use crate::{Context, Problem};

const MODEL_KEYS: [&str; 2] = ["model", "model2"];

/// The entities that show one model.
#[derive(Default)]
struct Uses {
    entities: Vec<EntityId>,
    /// The path as a key of the map has it. `None` when only classes name it.
    written: Option<String>,
}

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let game = context.game;
    let mut models = BTreeMap::<ModelRequest, Uses>::new();
    for (id, entity) in context.document.entities() {
        for path in MODEL_KEYS.iter().filter_map(|key| entity.get(key)) {
            let uses = models.entry(ModelRequest::new(path)).or_default();
            uses.written.get_or_insert_with(|| path.replace('\\', "/"));
            uses.entities.push(id);
        }
        if let Some(chosen) = chosen_model(context.document, game, entity) {
            let uses = models.entry(ModelRequest::new(chosen.request.path())).or_default();
            uses.entities.push(id);
        }
    }
    let faults = models.into_iter().filter_map(|(request, Uses { mut entities, written })| {
        entities.dedup();
        let path = written.as_deref().unwrap_or(request.path());
        // Without an extension it names brushes, or a declaration.
        let extension = Path::new(path).extension().map(|it| it.to_ascii_lowercase());
        let message = if extension.is_some() && game.models.file(path).is_none() {
            // A class's own model comes with the game, whose data the editor may only partly have.
            if written.is_none() || extension? == "prt" {
                return None;
            }
            let uses = count(entities.len(), ["entity uses", "entities use"]);
            format!("The model {path} is missing. {uses} it.")
        } else if (extension.is_none() || Models::is_readable(path)) && !context.is_cancelled() {
            let mut loaded = game.models.load(&request).map(drop);
            if game.profile.has_scripts() {
                loaded = loaded.and_then(|()| game.models.collision(path).map(drop));
            }
            match loaded {
                Ok(()) | Err(AssetError::NotFound(_)) => return None,
                Err(error) => format!("A model cannot be read: {error}"),
            }
        } else {
            return None;
        };
        Some(Problem::warning("missing-model", message).about(path.to_owned()).on_all(entities))
    });
    if game.files.game_dirs().is_empty() {
        problems.extend(folded(faults.collect(), |number| {
            format!("{number} models are missing, because no folder of game data is set.")
        }));
    } else {
        problems.extend(faults);
    }
}
