//! The card above a hinged door's keys: what the door will do, in plain words that can be edited.

use egui::{Align, Layout, RichText, Ui, vec2};
use egui_material_icons::icons::{ICON_360, ICON_SWAP_HORIZ, ICON_WARNING};
use jamb_document::edit::{self, Stay};
use jamb_document::{EntityId, ObjectId, Selection, assembly};
use jamb_geometry::Axis;
use jamb_sim::{HingedDoor, Opener};
use jamb_tools::action::{DoorAction, DoorChange, KeyAction, KeyChange, SelectAction};

use crate::context::Context;
use crate::theme::{self, GAP, ROW_HEIGHT};
use crate::{controls, widgets};

const NAME_WIDTH: f32 = 70.0;
const FIELD_WIDTH: f32 = 50.0;
/// What a door waits when it is first told to close by itself.
const FIRST_WAIT_SECONDS: f64 = 2.0;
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
        row(ui, "Opened by", |ui| card.openers(cx, ui));
        if card.door.team.len() > 1 {
            row(ui, "Team", |ui| card.teammates(cx, ui));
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

fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let size = vec2(NAME_WIDTH, ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.weak(name);
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            contents(ui);
        });
    });
}

fn controller_link(cx: &Context, ui: &mut Ui, controller: EntityId) {
    let link = ui.link(format!("are on its {}", cx.document()[controller].class()));
    if link.on_hover_text("Select it, for the door's name, sounds and damage").clicked() {
        cx.queue(SelectAction::Set(Selection::of([controller])));
    }
}

fn number_field(cx: &Context, ui: &mut Ui, name: &str, value: f64) -> Option<f64> {
    controls::number_field(cx, ui, name, Some(widgets::to_thousandths(value)), "", FIELD_WIDTH)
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
        for axis in Axis::ALL {
            let colour = theme::colour(cx.theme.palette.axes[axis.index()]);
            let is_used = Axis::along(self.door.axis) == Some(axis);
            let button =
                ui.selectable_label(is_used, RichText::new(axis.to_string()).color(colour));
            if button.accessible_name(format!("Turn about {axis}")).clicked() {
                cx.queue(DoorAction::Change { doors: None, change: DoorChange::Axis(axis) });
            }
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
        let words = |stay| match stay {
            Stay::Seconds(_) => "open for",
            Stay::UntilUsed => "open until used again",
            Stay::ForGood => "open for good",
        };
        let present = self.door.stay();
        let mut wanted = None;
        let list = egui::ComboBox::from_id_salt("stay").width(0.0).selected_text(words(present));
        let list = list.show_ui(ui, |ui| {
            let all = [Stay::Seconds(FIRST_WAIT_SECONDS), Stay::UntilUsed, Stay::ForGood];
            for stay in all.into_iter().filter(|&stay| edit::can_stay(class, stay)) {
                let is_present = words(stay) == words(present);
                if ui.selectable_label(is_present, words(stay)).clicked() && !is_present {
                    wanted = Some(stay);
                }
            }
        });
        list.response.accessible_name("Once it is open");
        if let Stay::Seconds(seconds) = present {
            wanted = wanted.or(number_field(cx, ui, "Seconds open", seconds).map(Stay::Seconds));
            ui.label("s");
        }
        if let Some(stay) = wanted {
            cx.commit(self.change_team(DoorChange::Stay(stay)));
        }
    }

    fn openers(&self, cx: &Context, ui: &mut Ui) {
        if self.door.openers.is_empty() {
            let why = if self.door.is_locked { "it is locked" } else { "no entity fires it" };
            ui.colored_label(cx.theme.warning, format!("nothing: {why}"));
        }
        let document = cx.document();
        for (index, &opener) in self.door.openers.iter().enumerate() {
            let comma = if index + 1 < self.door.openers.len() { "," } else { "" };
            let words = match opener {
                Opener::Approach => "coming near",
                Opener::Touch => "touching it",
                Opener::UseKey => "the use key",
                Opener::Shot => "a shot",
                Opener::FiredBy(id) => {
                    let link = ui.link(format!("{}{comma}", document[id].class()));
                    if link.on_hover_text("Select it").clicked() {
                        cx.queue(SelectAction::Set(Selection::of_entity(document, id)));
                    }
                    continue;
                }
            };
            ui.label(format!("{words}{comma}"));
        }
    }

    fn teammates(&self, cx: &Context, ui: &mut Ui) {
        let link = ui.link(format!("{} leaves move together", self.door.team.len()));
        if link
            .on_hover_text("Select them all. The angle and times above are set for all of them.")
            .clicked()
        {
            let document = cx.document();
            let brushes = self.door.team.iter().flat_map(|&id| document.primitives_of(id));
            cx.queue(SelectAction::Set(Selection::of(brushes.map(|(id, _)| id))));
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
        ui.horizontal(|ui| {
            ui.label(ICON_WARNING.rich_text().color(cx.theme.error));
            let what = first.describe_obstacle(cx.document());
            let text = RichText::new(format!("Hits {what} at {:.0}°", first.degrees.abs()));
            if ui.link(text.color(cx.theme.error)).on_hover_text("Select what it hits").clicked() {
                cx.queue(SelectAction::Set(match first.obstacle {
                    ObjectId::Entity(id) => Selection::of_entity(cx.document(), id),
                    brush => Selection::of([brush]),
                }));
            }
        });
    }

    fn shadow(&self, cx: &Context, ui: &mut Ui) {
        // The key is q3map2's.
        if !cx.document().dialect().is_idtech3() {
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
