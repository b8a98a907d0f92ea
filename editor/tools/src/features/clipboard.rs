//! Copying and pasting as `.map` text, which other editors read and write too.

use std::fmt;
use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::edit::{self, Outcome};
use jamb_document::{Document, Selection, objects};
use jamb_geometry::Transform;

use crate::core::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// Resting on the surface under the pointer.
    AtPointer,
    /// Where it was copied from.
    InPlace,
}

#[derive(Clone)]
pub struct SourceGame(pub Arc<Game>);

impl fmt::Debug for SourceGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.profile.name)
    }
}

/// The window owns the system's clipboard, so these have no commands of their own here.
#[derive(Clone, Debug)]
pub enum ClipboardAction {
    /// Removes the selection, once [`Editor::copy`] has taken it.
    Cut,
    Paste {
        text: String,
        placing: Placing,
        /// The game of the map that it was copied from, if that is known.
        source: Option<SourceGame>,
    },
}

impl ClipboardAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Cut => editor.edit("Cut", edit::delete),
            Self::Paste { text, placing, source } => paste(editor, &text, placing, source),
        }
    }
}

impl Editor {
    /// A whole map that holds only the selection.
    pub fn copy_as_map(&self) -> Outcome<Document> {
        let mut edit = edit::Edit::new(self.game(), self.state());
        edit.container = self.container();
        edit::copy(&edit)
    }

    pub fn copy(&self) -> Outcome<String> {
        Ok(self.copy_as_map()?.to_text())
    }
}

fn paste(editor: &mut Editor, text: &str, placing: Placing, source: Option<SourceGame>) -> Outcome {
    let other_game =
        source.map(|it| it.0).filter(|it| it.profile.name != editor.game().profile.name);
    let mut pasted = read(text)?;
    let dialect = other_game.as_ref().map_or(editor.document().dialect(), |it| it.profile.dialect);
    pasted.adopt_game_dialect(dialect);
    let mut offset = DVec3::ZERO;
    if placing == Placing::AtPointer
        && let Some(bounds) =
            objects::selection_bounds(&pasted, editor.game(), &Selection::all(&pasted))
    {
        let pointer = editor.pointer();
        offset = editor.resting_offset(&pointer, bounds);
        // A 2D view says nothing about depth.
        if let Some(axis) = pointer.view.camera.flat_axis() {
            offset[axis.index()] = 0.0;
        }
    }
    editor.edit("Paste", |edit| {
        match &other_game {
            Some(game) => edit::paste_from_game(edit, &pasted, game)?,
            None => add_map(edit, &pasted)?,
        }
        edit::transform(edit, &Transform::translation(offset))
    })
}

/// Pastes a whole map, and says so if a part of its text could not be read.
pub(crate) fn add_map(edit: &mut edit::Edit<'_>, map: &Document) -> Outcome {
    if let Some(damage) = map.damage().first() {
        edit.note(format!("damaged text is left out: line {damage}"));
    }
    edit::paste(edit, map)
}

/// TrenchBroom copies world brushes bare, with no entity around them.
fn read(text: &str) -> Outcome<Document> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let start: String = lines.flat_map(str::split_whitespace).take(2).collect();
    let is_bare = ["{(", "{brushDef", "{patchDef"].iter().any(|it| start.starts_with(it));
    let text =
        if is_bare { format!("{{ \"classname\" \"worldspawn\" {text}\n}}\n") } else { text.into() };
    Document::from_text(text)
        .map_err(|cause| format!("the clipboard does not hold .map text: line {cause}").into())
}
