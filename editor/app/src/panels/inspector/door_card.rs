//! The card above a hinged door's keys: what the door will do, in plain words that can be edited.

use egui::Ui;
use egui_material_icons::icons::{ICON_360, ICON_SWAP_HORIZ};
use jamb_document::{EntityId, Selection, assembly, edit};
use jamb_geometry::Axis;
use jamb_sim::HingedDoor;
use jamb_tools::action::{DoorAction, DoorChange, KeyAction, KeyChange, SelectAction};

use super::card::{self, axis_buttons, number_field, row};
use crate::context::Context;
use crate::controls;

const SHADOW_KEY: &str = "_castShadows";
const BAKED_LIGHT: &str = "Light is baked once, on the door as it is drawn, and swings with it: a face that \
    is buried or shaded then stays dark. A door casts no shadow unless this is on, and that shadow never moves.";

/// Shows nothing unless all that is selected is hinged doors. The first one speaks for them.
pub fn show(cx: &Context, ui: &mut Ui) {
    let doors = cx.workbench().doors.selected().to_vec();
    if doors.is_empty() || doors.len() != cx.editor().selection().owners(cx.document()).len() {
        return;
    }
    // A team that disagreed about angle or time would not arrive together.
    let mut team: Vec<_> = doors.iter().flat_map(|door| door.team.clone()).collect();
    team.retain(|&id| edit::swing(cx.document(), cx.map.game(), id).is_some());
    let card = Card { door: &doors[0], team };
    cx.theme.card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        row(ui, "Opens", |ui| card.swing(cx, ui));
        row(ui, "Takes", |ui| card.time(cx, ui));
        row(ui, "Stays", |ui| card.stay(cx, ui));
        row(ui, "Opened by", |ui| card::openers(cx, ui, &card.door.openers, card.door.is_locked));
        if card.door.team.len() > 1 {
            row(ui, "Team", |ui| card::team(cx, ui, &card.door.team, "leaves"));
        }
        if let Some(controller) =
            assembly::controller(cx.document(), &cx.map.game().profile, card.door.id)
        {
            row(ui, "Keys", |ui| controller_link(cx, ui, controller));
        }
        card.warnings(cx, ui);
        ui.horizontal_wrapped(|ui| {
            if ui.button((ICON_360.rich_text(), "Swing")).accessible_name("Swing").clicked() {
                cx.queue(DoorAction::Swing);
            }
            controls::command_check_box(cx, ui, "show swept volume", "Sweep");
            if card.door.trigger_volume.is_some() {
                controls::command_check_box(cx, ui, "show door trigger", "Trigger");
            }
            card.shadow(cx, ui);
        });
    });
}

struct Card<'a> {
    door: &'a HingedDoor,
    /// The selected doors and all that move with them.
    team: Vec<EntityId>,
}

fn controller_link(cx: &Context, ui: &mut Ui, controller: EntityId) {
    let link = ui.link(format!("are on its {}", cx.document()[controller].class()));
    if link.on_hover_text("Select it, for the door's name, sounds and damage").clicked() {
        cx.queue(SelectAction::Set(Selection::of([controller])));
    }
}

impl Card<'_> {
    fn change_team(&self, change: DoorChange) -> DoorAction {
        DoorAction::Change { doors: Some(self.team.clone()), change }
    }

    fn swing(&self, cx: &Context, ui: &mut Ui) {
        if let Some(degrees) = number_field(cx, ui, "Opening angle", self.door.degrees.abs()) {
            cx.commit(self.change_team(DoorChange::Degrees(degrees)));
        }
        ui.label("° about");
        if let Some(axis) = axis_buttons(cx, ui, "Turn about", self.door.axis, &Axis::ALL) {
            cx.queue(DoorAction::Change { doors: None, change: DoorChange::Axis(axis) });
        }
        controls::command_button(cx, ui, "reverse", ICON_SWAP_HORIZ, 15.0);
    }

    fn time(&self, cx: &Context, ui: &mut Ui) {
        let seconds = f64::from(self.door.duration_ms) / 1000.0;
        if let Some(seconds) = number_field(cx, ui, "Seconds to open", seconds) {
            cx.commit(self.change_team(DoorChange::Seconds(seconds)));
        }
        ui.label("s");
        ui.weak(format!("at {:.0}° a second", self.door.degrees.abs() / seconds));
    }

    fn stay(&self, cx: &Context, ui: &mut Ui) {
        let game = cx.map.game().clone();
        let Some(class) = game.profile.door_class(&self.door.class) else { return };
        if let Some(stay) = card::stay(cx, ui, class, self.door.stay(), "open") {
            cx.commit(self.change_team(DoorChange::Stay(stay)));
        }
    }

    fn warnings(&self, cx: &Context, ui: &mut Ui) {
        let notes = [
            (
                cx.map.game().profile.hinged_door_needs_mod,
                "Needs a mod: the stock game has no such door.",
            ),
            (self.door.starts_open, "It starts open, and swings to where it is drawn."),
            (self.door.opens_away, "It swings either way, to open away from the player."),
        ];
        for (applies, note) in notes {
            if applies {
                ui.weak(note);
            }
        }
        for note in &self.door.notes {
            ui.weak(*note);
        }
        let clashes =
            self.team.iter().filter_map(|&id| cx.workbench().doors.clashes_of(id).first());
        let Some(first) =
            clashes.min_by(|a, b| a.degrees.abs().total_cmp(&b.degrees.abs())).cloned()
        else {
            return;
        };
        card::clash(cx, ui, first.obstacle, &format!("at {:.0}°", first.degrees.abs()));
    }

    fn shadow(&self, cx: &Context, ui: &mut Ui) {
        // The key is q3map2's.
        if !cx.document().dialect().is_idtech3() || !cx.map.game().profile.has_compiler {
            return;
        }
        let mut casts = cx.document()[self.door.id].number(SHADOW_KEY).is_some_and(|it| it != 0.0);
        if ui.checkbox(&mut casts, "Shadow").on_hover_text(BAKED_LIGHT).changed() {
            cx.queue(KeyAction::from(if casts {
                KeyChange::Set { key: SHADOW_KEY.into(), value: "1".into() }
            } else {
                KeyChange::Remove(SHADOW_KEY.into())
            }));
        }
    }
}
