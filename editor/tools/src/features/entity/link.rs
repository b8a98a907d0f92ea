//! Links between entities: by a key, by a click on the target, and through a change of name.

use glam::DVec3;
use jamb_document::edit::{self, Outcome};
use jamb_document::{EntityId, ObjectId, links, objects};
use jamb_geometry::Aabb;
use jamb_view::overlay::{Ink, Overlay};

use crate::command::FeatureCommand;
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::selection::has_objects;
use crate::tool::{Gesture, Hint, Tool};

#[derive(Clone, Debug)]
pub enum LinkAction {
    /// Makes the first selected entity fire the others, through this key or else the game's usual
    /// one.
    Link {
        key: Option<String>,
    },

    /// Names the selected entities, and has their links follow.
    Rename(String),
    Retarget {
        old: String,
        new: String,
    },
}

type Command = FeatureCommand<LinkAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("link", "Link", |words| Ok(LinkAction::Link { key: words.optional_word() }))
        .help(
            "Makes the entity selected first fire the others. With one selected, click its \
             target.",
        )
        .usage("[KEY]")
        .menu("Entity")
        .keys(&["K"])
        .enabled_when(has_objects),
    Command::new("rename", "Rename with its links", |words| Ok(LinkAction::Rename(words.word()?)))
        .help("Names the selected entities, and points whatever fired them at the new name.")
        .usage("NAME")
        .menu("Entity")
        .enabled_when(has_objects),
    Command::new("retarget", "Point links at another name", |words| {
        Ok(LinkAction::Retarget { old: words.word()?, new: words.word()? })
    })
    .help("Changes every link to the old name.")
    .usage("OLD NEW"),
];

impl LinkAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Link { key } => {
                editor.edit("Link", |edit| edit::link_selected(edit, key.as_deref()))
            }
            Self::Rename(name) => editor.edit("Rename", |edit| edit::rename(edit, &name)),
            Self::Retarget { old, new } => {
                if links::targeting(editor.document(), editor.game(), &old).next().is_none() {
                    return Err(format!("nothing refers to {old}").into());
                }
                editor.edit("Follow the new name", |edit| edit::retarget(edit, &old, &new))
            }
        }
    }
}

/// Whether linking must wait for a click, since only the entity that fires is selected.
pub(crate) fn needs_target(editor: &Editor) -> bool {
    let owners = editor.selection().owners(editor.document());
    editor.now.is_some()
        && matches!(owners[..], [only] if !editor.document().is_world_or_group(only))
}

/// Waits for a click on the entity that the selected ones should name.
#[derive(Default)]
pub struct TargetPicker {
    /// Without one, the game's usual key.
    pub key: Option<String>,
    hovered: Option<EntityId>,
    has_linked: bool,
}

/// A trigger's or a door's own brushes may be in the way, and so may a wall in 2D.
fn target_under(editor: &mut Editor, pointer: &Pointer) -> Option<EntityId> {
    let hits = editor.hits(pointer);
    let is_flat = pointer.view.camera.flat_axis().is_some();
    let document = editor.document();
    let sources = editor.selection().owners(editor.document());
    let owners = hits.iter().filter_map(|hit| document.owner(hit.object));
    let mut others = owners.filter(|id| !sources.contains(id) || document.is_world_or_group(*id));
    others
        .find(|&id| !is_flat || !document.is_world_or_group(id))
        .filter(|&id| !document.is_world_or_group(id))
}

fn bounds_of(editor: &Editor, id: EntityId) -> Option<Aabb> {
    objects::bounds(editor.document(), editor.game(), ObjectId::from(id))
        .or_else(|| editor.document().primitive_bounds(id))
}

impl Tool for TargetPicker {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hovered = pointer.and_then(|pointer| target_under(editor, pointer));
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let to = target_under(editor, pointer).ok_or("click an entity, or press Esc")?;
        editor.edit("Link", |edit| {
            let sources = edit.selection.owners(&edit.document);
            sources.into_iter().try_for_each(|from| edit::link(edit, from, to, self.key.as_deref()))
        })?;
        self.has_linked = true;
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.has_linked
    }

    fn drag(&mut self, _: &mut Editor, _: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        None
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        let Some((id, bounds)) = self.hovered.and_then(|id| Some((id, bounds_of(editor, id)?)))
        else {
            return;
        };
        let entity = &editor.document()[id];
        let name = links::name(editor.game(), entity).unwrap_or(entity.class());
        overlay.outline(bounds, Ink::Handle, 2.0);
        let top = bounds.center() + DVec3::Z * bounds.size() / 2.0;
        overlay.label(top, format!("Link to {name}"), Ink::Handle);
        if let Some(from) = editor.selection_bounds() {
            overlay.line([from.center(), bounds.center()], Ink::Travel, 2.0);
        }
    }

    fn hints(&self, _: &Editor) -> Vec<Hint> {
        vec![Hint::Fixed("Click an entity", "make it the target"), Hint::Fixed("Esc", "cancel")]
    }
}
