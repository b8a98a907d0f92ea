//! The parts that the cards of doors and other movers are made of.

use egui::{Align, Layout, RichText, Ui, vec2};
use egui_material_icons::icons::ICON_WARNING;
use glam::DVec3;
use jamb_assets::profile::MoverClass;
use jamb_checks::sweep::describe_obstacle;
use jamb_document::edit::{self, Stay};
use jamb_document::{EntityId, ObjectId, Selection};
use jamb_geometry::Axis;
use jamb_sim::Opener;
use jamb_tools::action::SelectAction;

use crate::context::Context;
use crate::theme::{self, GAP, ROW_HEIGHT};
use crate::{controls, widgets};

const NAME_WIDTH: f32 = 70.0;
const FIELD_WIDTH: f32 = 50.0;
/// What a door waits when it is first told to close by itself.
const FIRST_WAIT_SECONDS: f64 = 2.0;

pub fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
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

pub fn number_field(cx: &Context, ui: &mut Ui, name: &str, value: f64) -> Option<f64> {
    controls::number_field(cx, ui, name, Some(widgets::to_thousandths(value)), "", FIELD_WIDTH)
}

/// A button for each of `axes`, named `verb` and its letter. Returns the one that was clicked.
pub fn axis_buttons(
    cx: &Context,
    ui: &mut Ui,
    verb: &str,
    used: DVec3,
    axes: &[Axis],
) -> Option<Axis> {
    let mut clicked = None;
    for &axis in axes {
        let colour = theme::colour(cx.theme.palette.axes[axis.index()]);
        let letter = RichText::new(axis.to_string()).color(colour);
        let button = ui.selectable_label(Axis::along(used) == Some(axis), letter);
        if button.accessible_name(format!("{verb} {axis}")).clicked() {
            clicked = Some(axis);
        }
    }
    clicked
}

/// What a mover does once it is `state`, such as `open`. Returns a new choice.
pub fn stay(
    cx: &Context,
    ui: &mut Ui,
    class: &MoverClass,
    present: Stay,
    state: &str,
) -> Option<Stay> {
    let words = |stay| match stay {
        Stay::Seconds(_) => format!("{state} for"),
        Stay::UntilUsed => format!("{state} until used again"),
        Stay::ForGood => format!("{state} for good"),
    };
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
    list.response.accessible_name(format!("Once it is {state}"));
    if let Stay::Seconds(seconds) = present {
        let typed = number_field(cx, ui, &format!("Seconds {state}"), seconds);
        wanted = wanted.or(typed.map(Stay::Seconds));
        ui.label("s");
    }
    wanted
}

pub fn openers(cx: &Context, ui: &mut Ui, openers: &[Opener], is_locked: bool) {
    if openers.is_empty() {
        let why = if is_locked { "it is locked" } else { "no entity fires it" };
        ui.colored_label(cx.theme.warning, format!("nothing: {why}"));
    }
    for (index, &opener) in openers.iter().enumerate() {
        let comma = if index + 1 < openers.len() { "," } else { "" };
        let words = match opener {
            Opener::Approach => "coming near",
            Opener::Touch => "touching it",
            Opener::UseKey => "the use key",
            Opener::Shot => "a shot",
            Opener::FiredBy(id) => {
                entity_link(cx, ui, id, comma);
                continue;
            }
        };
        ui.label(format!("{words}{comma}"));
    }
}

/// Its class and then `ending`. A click selects it.
pub fn entity_link(cx: &Context, ui: &mut Ui, id: EntityId, ending: &str) {
    let Some(entity) = cx.document().entity(id) else { return };
    if ui.link(format!("{}{ending}", entity.class())).on_hover_text("Select it").clicked() {
        cx.queue(SelectAction::Set(Selection::of_entity(cx.document(), id)));
    }
}

/// `members` is what they are called, in the plural.
pub fn team(cx: &Context, ui: &mut Ui, team: &[EntityId], members: &str) {
    let link = ui.link(format!("{} {members} move together", team.len()));
    if link.on_hover_text("Select them all. The times above are set for all of them.").clicked() {
        let mut selection = Selection::default();
        for &id in team {
            selection.extend(Selection::of_entity(cx.document(), id).objects().iter().copied());
        }
        cx.queue(SelectAction::Set(selection));
    }
}

pub fn clash(cx: &Context, ui: &mut Ui, obstacle: ObjectId, when: &str) {
    ui.horizontal(|ui| {
        ui.label(ICON_WARNING.rich_text().color(cx.theme.error));
        let what = describe_obstacle(cx.document(), cx.map.game(), obstacle);
        let text = RichText::new(format!("Hits {what} {when}")).color(cx.theme.error);
        if ui.link(text).on_hover_text("Select what it hits").clicked() {
            cx.queue(SelectAction::Set(match obstacle {
                ObjectId::Entity(id) => Selection::of_entity(cx.document(), id),
                brush => Selection::of([brush]),
            }));
        }
    });
}
