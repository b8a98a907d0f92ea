//! The card above a hinged door's keys: what the door will do, in plain words that can be edited.

use egui::{Align, Layout, RichText, Ui, vec2};
use egui_material_icons::icons::{ICON_360, ICON_SWAP_HORIZ, ICON_WARNING};
use jamb_assets::profile::Swing;
use jamb_document::edit::{self, Edit, Outcome, Stay};
use jamb_document::{EntityId, ObjectId, Selection};
use jamb_geometry::Axis;
use jamb_sim::{HingedDoor, Opener};

use crate::theme::{self, GAP, ROW_HEIGHT};
use crate::{App, widgets};

const NAME_WIDTH: f32 = 70.0;
const FIELD_WIDTH: f32 = 50.0;
/// What a door waits when it is first told to close by itself.
const FIRST_WAIT_SECONDS: f64 = 2.0;
const SHADOW_KEY: &str = "_castShadows";
const BAKED_LIGHT: &str = "Light is baked once, on the door as it is drawn, and swings with it: a face that \
    is buried or shaded then stays dark. A door casts no shadow unless this is on, and that shadow never moves.";

/// Shows nothing unless all that is selected is hinged doors. The first one speaks for them.
pub fn show(app: &mut App, ui: &mut Ui) {
    app.editor.update_door_guides();
    let doors = app.editor.doors.selected().to_vec();
    if doors.is_empty() || doors.len() != app.editor.selection().owners(app.editor.document()).len()
    {
        return;
    }
    // A team that disagreed about angle or time would not arrive together.
    let mut team: Vec<_> = doors.iter().flat_map(|door| door.team.clone()).collect();
    team.retain(|&id| edit::swing(app.editor.game(), &app.editor.document()[id]).is_some());
    let card = Card { door: &doors[0], selected: doors.iter().map(|door| door.id).collect(), team };
    app.theme().card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        row(ui, "Opens", |ui| card.swing(app, ui));
        row(ui, "Takes", |ui| card.time(app, ui));
        row(ui, "Stays", |ui| card.stay(app, ui));
        row(ui, "Opened by", |ui| card.openers(app, ui));
        if card.door.team.len() > 1 {
            row(ui, "Team", |ui| card.teammates(app, ui));
        }
        card.warnings(app, ui);
        ui.horizontal_wrapped(|ui| {
            if ui.button((ICON_360.rich_text(), "Swing")).accessible_name("Swing").clicked() {
                app.run("swing");
            }
            widgets::command_check_box(app, ui, "show swept volume", "Sweep");
            if card.door.trigger_volume.is_some() {
                widgets::command_check_box(app, ui, "show door trigger", "Trigger");
            }
            card.shadow(app, ui);
        });
    });
}

struct Card<'a> {
    door: &'a HingedDoor,
    selected: Vec<EntityId>,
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

fn number_field(app: &mut App, ui: &mut Ui, name: &str, value: f64) -> Option<f64> {
    widgets::number_field(app, ui, name, Some(widgets::to_thousandths(value)), "", FIELD_WIDTH)
}

fn change(
    app: &mut App,
    label: &str,
    ids: &[EntityId],
    each: impl Fn(&mut Edit<'_>, EntityId) -> Outcome,
) {
    let outcome = app.editor.edit(label, |edit| ids.iter().try_for_each(|&id| each(edit, id)));
    app.editor.report(outcome);
}

fn change_swings(app: &mut App, label: &str, ids: &[EntityId], turn: impl Fn(Swing) -> Swing) {
    change(app, label, ids, |edit, id| {
        let swing =
            edit::swing(edit.game, &edit.document[id]).ok_or("select a rotating door first")?;
        edit::set_swing(edit, id, turn(swing))
    });
}

impl Card<'_> {
    fn swing(&self, app: &mut App, ui: &mut Ui) {
        if let Some(degrees) = number_field(app, ui, "Opening angle", self.door.degrees.abs()) {
            let resized =
                |swing: Swing| Swing { degrees: degrees * swing.degrees.signum(), ..swing };
            change_swings(app, "Set opening angle", &self.team, resized);
        }
        ui.label("° about");
        for axis in Axis::ALL {
            let colour = theme::colour(app.theme().palette.axes[axis.index()]);
            let is_used = Axis::along(self.door.axis) == Some(axis);
            let button =
                ui.selectable_label(is_used, RichText::new(axis.to_string()).color(colour));
            if button.accessible_name(format!("Turn about {axis}")).clicked() {
                change_swings(app, "Change axis", &self.selected, |swing| Swing {
                    axis: axis.unit(),
                    ..swing
                });
            }
        }
        widgets::command_button(app, ui, "reverse", ICON_SWAP_HORIZ, 15.0);
    }

    fn time(&self, app: &mut App, ui: &mut Ui) {
        let seconds = f64::from(self.door.duration_ms) / 1000.0;
        if let Some(seconds) = number_field(app, ui, "Seconds to open", seconds) {
            change(app, "Set swing time", &self.team, |edit, id| {
                edit::set_swing_seconds(edit, id, seconds)
            });
        }
        ui.label("s");
        ui.weak(format!("at {:.0}° a second", self.door.degrees.abs() / seconds));
    }

    fn stay(&self, app: &mut App, ui: &mut Ui) {
        let game = app.editor.game().clone();
        let Some(class) = game.profile.mover(&self.door.class) else { return };
        let words = |stay| match stay {
            Stay::Seconds(_) => "open for",
            Stay::UntilUsed => "open until used again",
            Stay::ForGood => "open for good",
        };
        let (present, mut wanted) = (self.door.stay(), None);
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
            wanted = wanted.or(number_field(app, ui, "Seconds open", seconds).map(Stay::Seconds));
            ui.label("s");
        }
        if let Some(stay) = wanted {
            change(app, "Set wait", &self.team, |edit, id| edit::set_stay(edit, id, stay));
        }
    }

    fn openers(&self, app: &mut App, ui: &mut Ui) {
        if self.door.openers.is_empty() {
            let why = if self.door.is_locked { "it is locked" } else { "no entity fires it" };
            ui.colored_label(app.theme().warning, format!("nothing: {why}"));
        }
        let document = app.editor.document().clone();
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
                        app.editor.select(Selection::of_entity(&document, id));
                    }
                    continue;
                }
            };
            ui.label(format!("{words}{comma}"));
        }
    }

    fn teammates(&self, app: &mut App, ui: &mut Ui) {
        let link = ui.link(format!("{} leaves move together", self.door.team.len()));
        if link
            .on_hover_text("Select them all. The angle and times above are set for all of them.")
            .clicked()
        {
            let document = app.editor.document();
            let brushes = self.door.team.iter().flat_map(|&id| document.primitives_of(id));
            app.editor.select(Selection::of(brushes.map(|(id, _)| id)));
        }
    }

    fn warnings(&self, app: &mut App, ui: &mut Ui) {
        let notes = [
            (
                app.editor.game().profile.hinged_door_needs_mod,
                "Needs a mod: the stock game has no such door.",
            ),
            (self.door.starts_open, "It starts open, and swings to where it is drawn."),
            (self.door.opens_away, "It swings either way, to open away from the player."),
        ];
        notes.iter().filter(|(applies, _)| *applies).for_each(|(_, note)| drop(ui.weak(*note)));
        for note in &self.door.notes {
            ui.weak(*note);
        }
        let clashes = self.team.iter().filter_map(|&id| app.editor.doors.clashes_of(id).first());
        let Some(first) =
            clashes.min_by(|a, b| a.degrees.abs().total_cmp(&b.degrees.abs())).cloned()
        else {
            return;
        };
        ui.horizontal(|ui| {
            ui.label(ICON_WARNING.rich_text().color(app.theme().error));
            let what = first.describe_obstacle(app.editor.document());
            let text = RichText::new(format!("Hits {what} at {:.0}°", first.degrees.abs()));
            if ui.link(text.color(app.theme().error)).on_hover_text("Select what it hits").clicked()
            {
                app.editor.select(match first.obstacle {
                    ObjectId::Entity(id) => Selection::of_entity(app.editor.document(), id),
                    brush => Selection::of([brush]),
                });
            }
        });
    }

    fn shadow(&self, app: &mut App, ui: &mut Ui) {
        // The key is q3map2's.
        if !app.editor.document().dialect().is_quake3() {
            return;
        }
        let mut casts =
            app.editor.document()[self.door.id].number(SHADOW_KEY).is_some_and(|it| it != 0.0);
        if ui.checkbox(&mut casts, "Shadow").on_hover_text(BAKED_LIGHT).changed() {
            let outcome = app.editor.edit("Set shadow", |edit| match casts {
                true => edit::set_key(edit, SHADOW_KEY, "1"),
                false => edit::remove_key(edit, SHADOW_KEY),
            });
            app.editor.report(outcome);
        }
    }
}
