//! Copying and pasting as `.map` text, which other editors read and write too.

use jamb_document::{Document, edit, objects};
use jamb_geometry::Transform;

use crate::{Editor, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// Resting on the surface under the pointer.
    AtPointer,
    /// Where it was copied from.
    InPlace,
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

    pub fn paste(&mut self, text: &str, placing: Placing) -> Outcome {
        let mut pasted = read(text)?;
        pasted.adopt_game_dialect(self.document().dialect());
        let bounds = objects::selection_bounds(
            &pasted,
            self.game(),
            &jamb_document::Selection::all(&pasted),
        );
        let offset = bounds.filter(|_| placing == Placing::AtPointer).map(|bounds| {
            let pointer = self.pointer();
            let mut offset = self.resting_offset(&pointer, bounds);
            // A 2D view says nothing about depth.
            pointer.view.camera.flat_axis().into_iter().for_each(|it| offset[it.index()] = 0.0);
            offset
        });
        self.edit("Paste", |edit| {
            add_map(edit, &pasted)?;
            edit::transform(edit, &Transform::translation(offset.unwrap_or_default()))
        })
    }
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
