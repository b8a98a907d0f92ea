//! What the entity browser, the prefab browser and the model picker list.

use std::path::PathBuf;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::definitions::EntityClass;
use jamb_document::{edit, objects};
use jamb_tools::action::{EntityAction, PrefabAction};
use jamb_tools::features::prefab::Prefab;
use jamb_tools::input::{Modifiers, Pointer};
use jamb_tools::{Action, Editor, Outcome};

#[derive(Clone)]
pub enum AssetItem {
    PointClass(String),
    BrushClass(String),
    Model(String),
    /// A model in one of its skins. An empty name stands for none.
    Skin {
        model: String,
        skin: String,
    },
    BuiltInPrefab(Prefab),
    PrefabFile(PathBuf),
}

impl AssetItem {
    pub fn name(&self) -> String {
        match self {
            Self::PointClass(class) | Self::BrushClass(class) => class.clone(),
            Self::Skin { skin, .. } if skin.is_empty() => "No skin".into(),
            Self::Model(path) | Self::Skin { skin: path, .. } => {
                path.rsplit('/').next().unwrap_or(path).to_owned()
            }
            Self::BuiltInPrefab(prefab) => prefab.name.clone(),
            Self::PrefabFile(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    /// What tells it from all others.
    pub fn key(&self) -> String {
        match self {
            Self::Model(path) => path.clone(),
            Self::Skin { model, skin } => format!("{model} in {skin}"),
            Self::PrefabFile(path) => path.display().to_string(),
            _ => self.name(),
        }
    }

    pub fn prefab(&self, game: &Game) -> Outcome<Option<Prefab>> {
        match self {
            Self::BuiltInPrefab(prefab) => Ok(Some(prefab.clone())),
            Self::PrefabFile(path) => Prefab::open(path, game).map(Some),
            _ => Ok(None),
        }
    }
}

/// The classes that a mapper may make, by name.
pub fn offered_classes(game: &Game) -> impl Iterator<Item = &EntityClass> {
    game.definitions.classes().iter().filter(|class| !class.is_hidden && class.name != "worldspawn")
}

/// A point entity or a prefab on its way into the map.
pub enum Placeable {
    Entity(String),
    Prefab(Prefab),
}

impl Placeable {
    pub fn of(item: &AssetItem, game: &Game) -> Outcome<Self> {
        Ok(item.prefab(game)?.map_or_else(|| Self::Entity(item.name()), Self::Prefab))
    }

    /// Where it rests on what is at this place in a view.
    pub fn offset(&self, editor: &mut Editor, view: usize, position: DVec2) -> DVec3 {
        let bounds = match self {
            Self::Entity(class) => objects::class_bounds(editor.game(), class),
            Self::Prefab(prefab) => prefab.bounds,
        };
        let view = editor.views[view];
        let pointer = Pointer { view, position, motion: DVec2::ZERO, modifiers: Modifiers::NONE };
        editor.resting_offset(&pointer, bounds)
    }

    /// Shows it there, without an undo step.
    pub fn draft(&self, editor: &mut Editor, offset: DVec3) -> Outcome {
        editor.draft(|edit| match self {
            Self::Entity(class) => edit::place_entity(edit, class, offset).map(drop),
            Self::Prefab(prefab) => prefab.place(edit, offset),
        })
    }

    pub fn action(&self, offset: DVec3) -> Action {
        match self {
            Self::Entity(class) => {
                EntityAction::Place { class: class.clone(), origin: Some(offset) }.into()
            }
            Self::Prefab(prefab) => {
                PrefabAction::Place { prefab: Box::new(prefab.clone()), offset }.into()
            }
        }
    }
}
