//! What the inspector shows, worked out once for each selection and revision of the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_assets::definitions::{EntityClass, Flag, Key};
use jamb_assets::{EntityModel, Game};
use jamb_document::{Entity, EntityId, Selection, State, hierarchy, values};
use jamb_tools::Editor;
use jamb_tools::action::{KeyAction, KeyChange};

/// What the selected entities hold for a key.
#[derive(Clone, Copy, PartialEq)]
pub enum Value<'a> {
    Unset,
    Same(&'a str),
    Mixed,
}

impl<'a> Value<'a> {
    fn of(entities: &[&'a Entity], key: &str) -> Self {
        let first = entities[0].get(key);
        match first {
            _ if entities.iter().any(|entity| entity.get(key) != first) => Self::Mixed,
            Some(text) => Self::Same(text),
            None => Self::Unset,
        }
    }

    pub fn text(self) -> &'a str {
        if let Self::Same(text) = self { text } else { "" }
    }
}

pub struct KeyRow {
    pub key: Key,
    /// `None` when they differ, and empty when none has the key.
    text: Option<String>,
    pub doubt: Option<String>,
    /// Repeats of the key that the game skips, by their index in the entity.
    pub ignored: Vec<(usize, String)>,
}

impl KeyRow {
    pub fn value(&self) -> Value<'_> {
        match self.text.as_deref() {
            None => Value::Mixed,
            Some("") => Value::Unset,
            Some(text) => Value::Same(text),
        }
    }
}

pub struct Subject {
    state: State,
    game: Arc<Game>,
    /// Never empty.
    pub owners: Vec<EntityId>,
    pub title: String,
    pub subtitle: String,
    /// `None` when they differ.
    pub class: Option<String>,
    /// The path of the model that the first of them shows.
    pub model: Option<String>,
    /// Those that every selected class has, each with how many entities have it set.
    pub flags: Vec<(Flag, usize)>,
    /// Those that every selected class documents.
    pub documented: Vec<KeyRow>,
    pub others: Vec<KeyRow>,
}

impl Subject {
    /// It names the entities, so it reaches them whatever is selected by the time that it is applied.
    pub fn action(&self, change: KeyChange) -> KeyAction {
        KeyAction { entities: Some(self.owners.clone()), change }
    }

    pub fn selection(&self) -> &Selection {
        &self.state.selection
    }

    /// It follows the committed map, so a drag costs it nothing.
    pub fn is_current(&self, editor: &Editor) -> bool {
        let State { document, selection } = editor.history().current();
        Arc::ptr_eq(&self.game, editor.game())
            && *selection == self.state.selection
            && document.is_same_revision(&self.state.document)
    }

    pub fn of(editor: &Editor) -> Self {
        let state = editor.history().current();
        let game = editor.game();
        let document = &state.document;
        let owners = state.selection.owners(&state.document);
        let entities: Vec<_> = owners.iter().map(|&id| &document[id]).collect();
        let class_names: BTreeSet<_> = entities.iter().map(|entity| entity.class()).collect();
        let classes = class_names.iter().map(|name| game.definitions.class(name));
        let classes: Vec<&EntityClass> = classes.collect::<Option<_>>().unwrap_or_default();

        let flags = classes.iter().take(1).flat_map(|class| &class.flags).filter(|flag| {
            classes
                .iter()
                .all(|class| class.flag(&flag.name).is_some_and(|it| it.mask == flag.mask))
        });
        let count =
            |flag: &Flag| entities.iter().filter(|it| it.spawnflags() & flag.mask != 0).count();
        let row = |mut key: Key| {
            key.key_type = values::key_type(game, entities[0], &key.name);
            let is_shared = |default: &String| {
                let mut own = classes.iter().filter_map(|class| class.key(&key.name));
                own.all(|it| it.default.as_ref() == Some(default))
            };
            key.default = key.default.clone().filter(is_shared);
            let value = Value::of(&entities, &key.name);
            let checked = values::check(document, game, owners[0], &key.name, value.text());
            let ignored = match entities[..] {
                [only] => ignored_repeats(only, &key.name),
                _ => Vec::new(),
            };
            let doubt = checked.map_or_else(|refusal| Some(refusal.0), |checked| checked.doubt);
            KeyRow {
                key,
                text: (value != Value::Mixed).then(|| value.text().into()),
                doubt,
                ignored,
            }
        };
        let keys = classes.iter().take(1).flat_map(|class| &class.keys);
        let documented: Vec<_> =
            keys.filter(|key| classes.iter().all(|it| it.key(&key.name).is_some())).collect();
        let mut seen: BTreeSet<_> = documented.iter().map(|key| key.name.to_lowercase()).collect();
        let names = entities.iter().flat_map(|entity| entity.properties()).map(|it| it.key());
        let first = entities[0];
        let is_point = owners.iter().all(|&id| document.is_point_entity(id));
        let model =
            if is_point { EntityModel::of(game, first.class(), &first.keys()) } else { None };
        // Any entity of such a game can be given a model and a skin, whatever its definition says.
        let takes_any_model = is_point && game.profile.engine.gives_any_entity_a_model();
        let others = (names
            .chain(takes_any_model.then_some(["model", "skin"]).into_iter().flatten()))
        .filter(|name| !hierarchy::is_editor_key(name) && seen.insert(name.to_lowercase()));

        let class = (class_names.len() == 1).then(|| entities[0].class().to_owned());
        let (title, subtitle) = match (&owners[..], hierarchy::kind(entities[0])) {
            (&[id], Some(kind)) => (hierarchy::name(document, id), kind.name().to_owned()),
            (&[id], None) => {
                (entities[0].class(), format!("entity {}", document.entity_number(id).unwrap_or(0)))
            }
            _ => {
                (class.as_deref().unwrap_or("Mixed classes"), format!("{} entities", owners.len()))
            }
        };
        Self {
            state: state.clone(),
            game: game.clone(),
            title: title.to_owned(),
            subtitle,
            class,
            model: model.map(|model| model.request.path().to_owned()),
            flags: flags.map(|flag| (flag.clone(), count(flag))).collect(),
            documented: documented.into_iter().cloned().map(row).collect(),
            others: others.map(|name| row(Key { name: name.into(), ..Key::default() })).collect(),
            owners,
        }
    }
}

fn ignored_repeats(entity: &Entity, key: &str) -> Vec<(usize, String)> {
    let pairs = entity.properties().iter().enumerate();
    let repeats = pairs.filter(|(index, it)| {
        it.key().eq_ignore_ascii_case(key) && entity.position(key) != Some(*index)
    });
    repeats.map(|(index, it)| (index, it.value().to_owned())).collect()
}
