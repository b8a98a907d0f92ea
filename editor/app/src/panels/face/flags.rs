//! The face inspector's flags, named by the game's profile.

use std::collections::BTreeMap;

use egui::{Checkbox, Ui};
use jamb_document::edit::FlagChange;
use jamb_tools::action::MaterialAction;

use super::row::row;
use crate::context::Context;
use crate::controls;
use crate::map::surface_summary::{Bits, Summary};
use crate::theme::GAP;

pub fn show(cx: &Context, ui: &mut Ui, summary: &Summary) {
    if summary.faces == 0 || !cx.document().dialect().has_face_flags() {
        return;
    }
    let names = &cx.map.game().profile.face_flags;
    let mut change = None;
    let contents = |ui: &mut Ui| {
        let ticked = ticks(ui, &names.contents, summary.bits[0]);
        ticked.map(|(mask, is_on)| FlagChange::Contents { mask, is_on })
    };
    if names.surface.is_empty() {
        row(ui, "Brush", |ui| change = contents(ui));
    } else {
        ui.collapsing("Flags", |ui| {
            ui.weak("Contents of the whole brush");
            change = ui.horizontal_wrapped(contents).inner;
            ui.weak("Surface");
            let ticked =
                ui.horizontal_wrapped(|ui| ticks(ui, &names.surface, summary.bits[1])).inner;
            change = change.or(ticked.map(|(mask, is_on)| FlagChange::Surface { mask, is_on }));
            row(ui, "Value", |ui| {
                let typed = controls::number_field(
                    cx,
                    ui,
                    "Value",
                    summary.value.same(),
                    summary.value.hint(),
                    64.0,
                );
                change = change.or(typed.map(|value| FlagChange::Value(value as f32)));
                let clear = egui::Button::new("Use the texture's flags");
                if ui.add_enabled(summary.has_own_flags, clear).clicked() {
                    change = Some(FlagChange::Clear);
                }
            });
        });
    }
    if let Some(change) = change {
        cx.commit(MaterialAction::ChangeFlags(change));
    }
}

/// One for each named bit, and for any other that is set. Returns the one that was clicked.
fn ticks(ui: &mut Ui, names: &BTreeMap<String, u32>, bits: Bits) -> Option<(u32, bool)> {
    let mut all: Vec<_> = names.iter().map(|(name, &mask)| (mask, name.clone())).collect();
    let unnamed = names.values().fold(bits.set, |rest, mask| rest & !mask);
    let masks = (0..u32::BITS).map(|bit| 1 << bit).filter(|mask| unnamed & mask != 0);
    all.extend(masks.map(|mask| (mask, format!("{mask:#x}"))));
    all.sort();
    ui.spacing_mut().item_spacing.x = 1.5 * GAP;
    let mut clicked = None;
    for (mask, name) in all {
        let mut is_on = bits.clear & mask == 0;
        let is_mixed = !is_on && bits.set & mask != 0;
        if ui.add(Checkbox::new(&mut is_on, name).indeterminate(is_mixed)).changed() {
            clicked = Some((mask, is_on));
        }
    }
    clicked
}
