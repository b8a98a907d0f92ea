//! What the selected faces and patches have in common, worked out again only when they change.

use std::collections::HashMap;

use jamb_document::objects::texture_size;
use jamb_document::surfaces::{self, SurfaceId, effective_flags};
use jamb_document::{Document, Selection};
use jamb_geometry::{AlignmentField, MaterialName};
use jamb_tools::Editor;

pub const FIELDS: [AlignmentField; 5] = {
    use AlignmentField::*;
    [Shift(0), Shift(1), Scale(0), Scale(1), Rotation]
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shared<T> {
    #[default]
    Absent,
    Same(T),
    Mixed,
}

impl<T: Copy + PartialEq> Shared<T> {
    fn add(&mut self, value: T) {
        *self = if matches!(self, Self::Absent) || *self == Self::Same(value) {
            Self::Same(value)
        } else {
            Self::Mixed
        };
    }

    pub fn same(self) -> Option<T> {
        if let Self::Same(value) = self { Some(value) } else { None }
    }

    /// For the empty field that shows it.
    pub fn hint(self) -> &'static str {
        if self == Self::Mixed { "mixed" } else { "" }
    }
}

/// The bits that any face has, and those that any face lacks.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    pub set: u32,
    pub clear: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub faces: usize,
    pub patches: usize,
    pub material: Shared<MaterialName>,
    /// In the order of [`FIELDS`], to the six decimals that are shown.
    pub numbers: [Shared<f64>; 5],
    /// Contents, then surface flags.
    pub bits: [Bits; 2],
    pub value: Shared<f64>,
    pub has_own_flags: bool,
    /// The patches' columns and rows.
    pub sides: [Shared<usize>; 2],
}

#[derive(Default)]
pub struct SummaryCache(Option<(Document, Selection, Summary)>);

impl SummaryCache {
    /// A drag is not followed while it moves objects, since there may be very many.
    pub fn of_selection(&mut self, editor: &Editor) -> Summary {
        let is_moving = editor.is_drafting() && editor.selection().faces().is_empty();
        if let Some((document, selection, summary)) = &self.0 {
            let is_current =
                selection == editor.selection() && document.is_same_revision(editor.document());
            if is_current || is_moving {
                return *summary;
            }
        }
        let summary = Summary::new(editor);
        self.0 = Some((editor.document().clone(), editor.selection().clone(), summary));
        summary
    }
}

impl Summary {
    fn new(editor: &Editor) -> Self {
        let document = editor.document();
        let game = editor.game();
        let mut summary = Self::default();
        let mut sizes = HashMap::new();
        for id in surfaces::selected(document, game, editor.selection()) {
            if let Some(material) = id.material(document) {
                summary.material.add(material);
            }
            if let Some(surface) = id.face().and_then(|id| surfaces::surface(document, id)) {
                summary.faces += 1;
                let size = sizes
                    .entry(surface.material)
                    .or_insert_with(|| texture_size(game, surface.material));
                let alignment = surface.projection.alignment(*size);
                for (number, field) in summary.numbers.iter_mut().zip(FIELDS) {
                    number.add((alignment.field(field) * 1e6).round() / 1e6 + 0.0);
                }
                let flags = effective_flags(game, &surface);
                for (bits, own) in summary.bits.iter_mut().zip([flags.contents, flags.flags]) {
                    bits.set |= own;
                    bits.clear |= !own;
                }
                summary.value.add(flags.value.into());
                summary.has_own_flags |= surface.flags.is_some();
            } else if let SurfaceId::Patch(id) = id
                && let Some(patch) = document[id].patch()
            {
                summary.patches += 1;
                if let Some(alignment) = patch.alignment(texture_size(game, patch.material)) {
                    // The file's rounded coordinates are good for no more decimals.
                    let units = [1e2, 1e2, 1e4, 1e4, 1e2];
                    for ((number, field), unit) in summary.numbers.iter_mut().zip(FIELDS).zip(units)
                    {
                        number.add((alignment.field(field) * unit).round() / unit + 0.0);
                    }
                }
                summary.sides[0].add(patch.width());
                summary.sides[1].add(patch.height());
            }
        }
        summary
    }
}
