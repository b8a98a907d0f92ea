//! The dialog "This class is a door": which of a class's keys say how it moves.

use std::path::PathBuf;

use egui::{Align, ComboBox, DragValue, Layout, TextEdit, Ui};
use jamb_assets::Game;
use jamb_assets::definitions::ClassKind;
use jamb_assets::profile::{OpenedBy, Pivot, SpeedUnit};
use jamb_workspace::project::{
    AxisSource, DoorDeclaration, NumberField, ProfileChange, SlideSource,
};

use super::form::{Destination, choice, number, row};
use crate::context::Context;
use crate::dialogs::dialog::{Dialog, Flow};
use crate::map::OpenMap;
use crate::theme::{GAP, ROW_HEIGHT};
use crate::widgets;

const NAME_FIELD_WIDTH: f32 = 130.0;
const VALUE_FIELD_WIDTH: f32 = 50.0;
/// Offered to a game that has no class with such a name.
const USUAL_CLASS: &str = "func_door";

#[rustfmt::skip]
const PIVOTS: [(Pivot, &str); 9] = [
    (Pivot::OriginBrushesOrCentre, "func_godot: the origin brush, else the centre"),
    (Pivot::FirstOriginBrushOrKey, "bevy_trenchbroom: the origin brush, else the origin key"),
    (Pivot::KeyOrCentre, "func_godot, Absolute: the origin key"),
    (Pivot::KeyFromCentre, "func_godot, Relative: the centre plus the origin key"),
    (Pivot::Centre, "func_godot, Bounds Center: the centre"),
    (Pivot::LowestCorner, "func_godot, Bounds Mins: the lowest corner"),
    (Pivot::HighestCorner, "func_godot, Bounds Maxs: the highest corner"),
    (Pivot::MeanOfCorners, "func_godot, Averaged: the mean of the corners"),
    (Pivot::OriginBrush, "A map compiler: the last origin brush"),
];

pub struct DoorClass {
    door: DoorDeclaration,
    destination: Destination,
}

impl DoorClass {
    /// Without a class, it starts on that of the selection, else on the likeliest.
    pub fn new(map: &OpenMap, class: Option<&str>) -> Self {
        let (game, document) = (map.game(), map.editor().document());
        let mut owners = map.editor().selection().owners(document).into_iter();
        let selected =
            owners.find(|&id| !document.is_world_or_group(id) && !document.is_point_entity(id));
        let likeliest = brush_classes(game).find(|name| name.to_lowercase().contains("door"));
        let class = class.or(selected.map(|id| document[id].class())).or(likeliest);
        let door = DoorDeclaration::of(game, class.unwrap_or(USUAL_CLASS));
        Self { door, destination: Destination::of(map) }
    }

    fn class_row(&mut self, game: &Game, ui: &mut Ui) {
        let classes = Vec::from_iter(brush_classes(game));
        let has_changed = name_field(ui, "Class", &mut self.door.class, "", &classes);
        if has_changed && classes.contains(&self.door.class.as_str()) {
            self.door = DoorDeclaration::of(game, &self.door.class);
        }
        ui.add_space(GAP);
        ui.radio_value(&mut self.door.is_hinged, true, "Swings");
        ui.radio_value(&mut self.door.is_hinged, false, "Slides");
    }

    /// What the game itself still needs, or what the tools will not do.
    fn warnings(&self, game: &Game) -> Vec<String> {
        let DoorDeclaration { class, pivot, is_hinged, .. } = &self.door;
        let mut warnings = Vec::new();
        match DoorDeclaration::definition(game, class) {
            Some(definition) => {
                let keys = self.door.keys().into_iter().map(|(key, _)| key);
                let lacking = keys.filter(|key| !key.is_empty() && definition.key(key).is_none());
                let lacking = Vec::from_iter(lacking).join(", ");
                if !lacking.is_empty() {
                    warnings.push(format!("The FGD gives {class} no such key yet: {lacking}."));
                }
            }
            None => warnings.push(format!("The FGD has no {class} yet. Add it to your game too.")),
        }
        if *is_hinged && pivot.follows_shape() {
            warnings.push(
                "No hinge can be placed with this pivot, so the door tool hangs none.".into(),
            );
        }
        warnings
    }
}

fn brush_classes(game: &Game) -> impl Iterator<Item = &str> {
    let classes = game.definitions.classes().iter().filter(|class| class.kind == ClassKind::Brush);
    classes.map(|class| class.name.as_str()).filter(|name| DoorDeclaration::can_move(name))
}

/// A name that is typed, or picked from those that are known. Returns whether it changed.
fn name_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str, known: &[&str]) -> bool {
    let field = TextEdit::singleline(text).hint_text(hint.to_owned());
    let field =
        ui.add_sized([NAME_FIELD_WIDTH, ROW_HEIGHT], field.align(egui::Align2::LEFT_CENTER));
    let mut has_changed = field.accessible_name(name).changed();
    ui.add_enabled_ui(!known.is_empty(), |ui| {
        let list = ComboBox::from_id_salt(name).width(0.0).show_ui(ui, |ui| {
            for &option in known {
                if ui.selectable_label(text == option, option).clicked() {
                    option.clone_into(text);
                    has_changed = true;
                }
            }
        });
        list.response.accessible_name(format!("Pick the {}", name.to_lowercase()));
    });
    has_changed
}

/// The rows that name keys, with the class whose keys they offer.
struct KeyRows<'a> {
    keys: Vec<&'a str>,
    defaults: Vec<Option<f64>>,
}

impl<'a> KeyRows<'a> {
    fn of(game: &'a Game, class: &str) -> Self {
        let keys = game.definitions.class(class).map_or(&[][..], |class| &class.keys);
        Self {
            keys: keys.iter().map(|key| key.name.as_str()).collect(),
            defaults: keys.iter().map(|key| key.default.as_ref()?.parse().ok()).collect(),
        }
    }

    /// Returns whether it has a key.
    fn number(&self, ui: &mut Ui, name: &str, field: &mut NumberField, hint: &str) -> bool {
        if name_field(ui, &format!("{name} key"), &mut field.key, hint, &self.keys)
            && let Some(index) = self.keys.iter().position(|key| *key == field.key)
        {
            field.default = self.defaults[index].unwrap_or(field.default);
        }
        if field.key.is_empty() {
            return false;
        }
        ui.weak("default");
        let default = DragValue::new(&mut field.default).range(-1e6..=1e6).speed(0.1);
        number(ui, &format!("Default {}", name.to_lowercase()), default.max_decimals(3));
        true
    }

    fn swing(&self, ui: &mut Ui, door: &mut DoorDeclaration) {
        row(ui, "Angle", |ui| {
            self.number(ui, "Angle", &mut door.angle, "its key");
            ui.label("degrees, anticlockwise from above");
        });
        row(ui, "Axis", |ui| {
            let sources = [
                (AxisSource::Upright, "Always upright"),
                (AxisSource::Key, "Named by a key"),
                (AxisSource::Flags, "Chosen by flags"),
            ];
            choice(ui, "Where the axis is from", &mut door.axis, &sources);
        });
        match door.axis {
            AxisSource::Upright => return,
            AxisSource::Key => row(ui, "", |ui| {
                if name_field(ui, "Axis key", &mut door.axis_key.key, "its key", &self.keys) {
                    door.axis_key.default = None;
                }
                for (axis, value) in ["X", "Y", "Z"].into_iter().zip(&mut door.axis_key.values) {
                    ui.weak(format!("{axis} is"));
                    let field = TextEdit::singleline(value).align(egui::Align2::LEFT_CENTER);
                    ui.add_sized([VALUE_FIELD_WIDTH, ROW_HEIGHT], field)
                        .accessible_name(format!("Value for {axis}"));
                }
            }),
            AxisSource::Flags => row(ui, "", |ui| {
                for (axis, mask) in ["X", "Y"].into_iter().zip(&mut door.axis_flags) {
                    ui.weak(format!("{axis} is"));
                    number(ui, &format!("Flag for {axis}"), DragValue::new(mask));
                }
                ui.label("in spawnflags");
            }),
        }
        row(ui, "", |ui| {
            ui.weak("These are the map's axes, in which Z is up.");
        });
    }

    fn slide(&self, ui: &mut Ui, door: &mut DoorDeclaration) {
        row(ui, "Slide", |ui| {
            name_field(ui, "Slide key", &mut door.slide_key, "its key", &self.keys);
            let sources = [
                (SlideSource::Offset, "holds X, Y and Z in map units"),
                (SlideSource::Direction, "holds a yaw, or -1 for up and -2 for down"),
            ];
            choice(ui, "What the slide key holds", &mut door.slide, &sources);
        });
        if door.slide == SlideSource::Direction {
            row(ui, "Lip", |ui| {
                let has_key = self.number(ui, "Lip", &mut door.lip, "no key");
                ui.label(if has_key {
                    "units less than its size"
                } else {
                    "It slides by its size"
                });
            });
        }
    }

    fn timing(&self, ui: &mut Ui, door: &mut DoorDeclaration) {
        row(ui, "Speed", |ui| {
            self.number(ui, "Speed", &mut door.speed, "its key");
            let mut units = vec![
                (
                    SpeedUnit::PerSecond,
                    if door.is_hinged { "degrees a second" } else { "units a second" },
                ),
                (SpeedUnit::SecondsPerSwing, "seconds to open"),
                (SpeedUnit::MillisecondsPerSwing, "milliseconds to open"),
            ];
            if !door.is_hinged {
                units.push((SpeedUnit::MetresPerSecond, "metres a second"));
            } else if door.speed_unit == SpeedUnit::MetresPerSecond {
                door.speed_unit = SpeedUnit::PerSecond;
            }
            choice(ui, "Unit of the speed", &mut door.speed_unit, &units);
        });
        row(ui, "Wait", |ui| {
            let has_key = self.number(ui, "Wait", &mut door.wait, "no key");
            ui.label(match has_key {
                true => "seconds before it closes",
                false if door.opened_by == OpenedBy::UseKey => "It stays open until used again",
                false => "It stays open",
            });
        });
    }
}

impl Dialog for DoorClass {
    fn title(&self) -> String {
        "This class is a door".into()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let game = cx.map.game().clone();
        ui.weak("Say which keys your game reads. Jamb previews a steady motion from them.");
        ui.add_space(GAP);
        let before = self.door.clone();
        row(ui, "Class", |ui| self.class_row(&game, ui));
        let rows = KeyRows::of(&game, &self.door.class);
        if self.door.is_hinged {
            rows.swing(ui, &mut self.door);
        } else {
            rows.slide(ui, &mut self.door);
        }
        rows.timing(ui, &mut self.door);
        row(ui, "Opened by", |ui| {
            let ways = [
                (OpenedBy::UseKey, "The use key"),
                (OpenedBy::Approach, "Coming near"),
                (OpenedBy::Touch, "Touching it"),
            ];
            choice(ui, "What opens it", &mut self.door.opened_by, &ways);
        });
        row(ui, "Pivot", |ui| choice(ui, "Where the pivot is from", &mut self.door.pivot, &PIVOTS));
        if self.door != before {
            self.destination.refusal = None;
        }
        self.destination.show(cx, ui);
        for warning in self.warnings(&game) {
            ui.colored_label(cx.theme.warning, warning);
        }
        widgets::dialog_buttons(ui, |ui| {
            let mut change = None;
            if widgets::primary_button(ui, "Save").clicked() {
                change = Some(ProfileChange::Door(Box::new(self.door.clone())));
            }
            let is_cancelled = ui.button("Cancel").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let is_door = game.profile.mover(&self.door.class).is_some();
                if is_door && ui.button("It is not a door").clicked() {
                    change = Some(ProfileChange::NoDoor(self.door.class.clone()));
                }
            });
            change.map_or(Flow::close_if(is_cancelled), |change| self.destination.save(change))
        })
    }

    fn refused(&mut self, reason: String) {
        self.destination.refusal = Some(reason);
    }

    fn path_chosen(&mut self, path: PathBuf) {
        self.destination.set_folder(path);
    }
}
