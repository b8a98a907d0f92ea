//! Showing an entity or a prefab in the map while it is dragged from a browser over a view.

use std::sync::Arc;

use egui::{DragAndDrop, Rect, Ui};
use glam::{DVec2, DVec3};

use crate::action::EditAction;
use crate::context::Context;
use crate::thumbnails::Placeable;

#[derive(Default)]
pub struct DropTarget {
    shown: Option<(Arc<Placeable>, DVec3)>,
}

impl DropTarget {
    /// `panes` are the views on screen, by index.
    pub fn update(&mut self, cx: &mut Context, ui: &Ui, panes: &[(usize, Rect)]) {
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let hovered = pointer.and_then(|pointer| {
            let (view, rect) = panes.iter().find(|(_, rect)| rect.contains(pointer))?;
            let inside = pointer - rect.min;
            Some((*view, DVec2::new(inside.x.into(), inside.y.into())))
        });
        let editor = &mut cx.map.workbench.editor;
        let Some((placeable, (view, position))) =
            DragAndDrop::payload::<Placeable>(ui.ctx()).zip(hovered)
        else {
            if self.shown.take().is_some() {
                editor.cancel_draft();
            }
            return;
        };
        let offset = placeable.offset(editor, view, position);
        if ui.input(|input| input.pointer.any_released()) {
            self.shown = None;
            editor.cancel_draft();
            cx.queue(placeable.action(offset));
            cx.queue(EditAction::OfferModel);
        } else if self.shown.as_ref().is_none_or(|(_, shown)| *shown != offset) {
            let outcome = placeable.draft(editor, offset);
            editor.report(outcome);
            self.shown = Some((placeable, offset));
        }
    }
}
