//! The control for each type of key. Each returns the new text, which is empty to remove the key.

use std::collections::BTreeSet;

use egui::{Role, Sense, Stroke, Ui, Vec2, WidgetInfo};
use egui_material_icons::icons::{
    ICON_ADS_CLICK, ICON_ARROW_DROP_DOWN, ICON_FOLDER_OPEN, ICON_UNFOLD_MORE,
};
use jamb_assets::definitions::{ClassKind, Key, KeyType};
use jamb_document::values::is_skin_key;
use jamb_document::{format_number, links};
use jamb_tools::Action;
use jamb_tools::ToolKind;
use jamb_tools::command::parse_number;

use super::subject::Value;
use crate::action::EditAction;
use crate::context::Context;
use crate::theme::{ROW_HEIGHT, Theme};
use crate::thumbnails::offered_classes;
use crate::widgets::{self, text_field, to_thousandths};

/// A dial snaps to these, as the rotate tool does.
const DIAL_STEP_DEGREES: f32 = 15.0;
const POINTS_PER_STEP: f32 = 4.0;

/// `model` is what the entity shows, and so what a skin is chosen for.
pub fn show(
    cx: &Context,
    ui: &mut Ui,
    key: &Key,
    value: Value<'_>,
    model: Option<&str>,
    width: f32,
) -> Option<String> {
    let hint = if value == Value::Mixed { "mixed" } else { key.default.as_deref().unwrap_or("") };
    let name = key.name.as_str();
    let text = value.text();
    let shown = if text.is_empty() { hint } else { text };
    let narrow = width - ROW_HEIGHT - ui.spacing().item_spacing.x;
    let field = |ui: &mut Ui, width| text_field(ui, name, text, hint, width);
    let number = |ui: &mut Ui| field(ui, narrow).map(with_decimal_point);
    if let Some(model) = model
        && is_skin_key(name)
        && key.key_type != KeyType::Choice
    {
        let typed = field(ui, narrow);
        if widgets::icon_button(ui, ICON_FOLDER_OPEN, &format!("Browse for {name}")).clicked() {
            cx.queue(EditAction::PickSkin {
                key: name.into(),
                model: model.into(),
                current: text.into(),
            });
        }
        return typed;
    }
    match key.key_type {
        _ if cx.map.is_call_key(name) => field(ui, narrow).or(drop_down(ui, name, text, || {
            cx.map.callable_functions().into_iter().map(|it| (it.clone(), it)).collect()
        })),
        KeyType::Integer | KeyType::Number => number(ui).or(scrubber(ui, key, shown)),
        KeyType::Angle | KeyType::Direction => number(ui).or(dial(ui, name, shown)),
        KeyType::Boolean => check_box(ui, name, shown, value == Value::Mixed, width),
        KeyType::Vector | KeyType::Angles if matches!(text.split_whitespace().count(), 0 | 3) => {
            three_numbers(ui, key, text, hint, width)
        }
        KeyType::Color => field(ui, narrow).or(swatch(ui, name, shown, 1.0)),
        KeyType::Color255 => field(ui, narrow).or(swatch(ui, name, shown, 255.0)),
        KeyType::Choice => field(ui, narrow).or(drop_down(ui, name, text, || {
            let label = |value: &str, label: &str| format!("{value}   {label}");
            key.choices.iter().map(|it| (it.value.clone(), label(&it.value, &it.label))).collect()
        })),
        KeyType::Target => {
            let typed = field(ui, narrow - (width - narrow));
            target_button(cx, ui, name);
            typed.or(drop_down(ui, name, text, || entity_names(cx)))
        }
        KeyType::Model | KeyType::Sound | KeyType::Material => {
            let typed = field(ui, narrow);
            if widgets::icon_button(ui, ICON_FOLDER_OPEN, &format!("Browse for {name}")).clicked() {
                cx.queue(EditAction::PickAsset {
                    key: name.into(),
                    key_type: key.key_type,
                    current: text.into(),
                });
            }
            typed
        }
        _ if name == "classname" => field(ui, narrow).or(drop_down(ui, name, text, || classes(cx))),
        _ => field(ui, width),
    }
}

/// The text so far of a value that is being typed in this row.
pub fn typing(ui: &Ui, key: &Key) -> Option<String> {
    let of_part = |part| widgets::typed_text(ui, &format!("{} {part}", key.name));
    // The other two parts are numbers already.
    let whole = |part: String| format!("{} 0 0", with_decimal_point(part));
    let part = parts(key).into_iter().find_map(of_part).filter(|it| !it.trim().is_empty());
    widgets::typed_text(ui, &key.name).or(part.map(whole))
}

fn parts(key: &Key) -> [&'static str; 3] {
    if key.key_type == KeyType::Angles { ["pitch", "yaw", "roll"] } else { ["x", "y", "z"] }
}

fn target_button(cx: &Context, ui: &mut Ui, name: &str) {
    let is_picking = {
        let tools = &cx.workbench().tools;
        tools.active() == ToolKind::Target && tools.target.key.as_deref() == Some(name)
    };
    let button = widgets::icon_button(ui, ICON_ADS_CLICK, &format!("Pick the {name} in a view"));
    if is_picking && button.clicked() {
        cx.queue(Action::ToggleTool(ToolKind::Target));
    } else if is_picking {
        button.highlight();
    } else if button.clicked() {
        cx.queue(Action::PickTarget { key: name.to_owned() });
    }
}

/// Those of the selection's own kind.
fn classes(cx: &Context) -> Vec<(String, String)> {
    let is_point = cx.editor().selection().primitives().next().is_none();
    let classes =
        offered_classes(cx.map.game()).filter(|it| (it.kind == ClassKind::Point) == is_point);
    classes.map(|class| (class.name.clone(), class.name.clone())).collect()
}

fn with_decimal_point(typed: String) -> String {
    if parse_number(&typed).is_some() { typed.trim().replace(',', ".") } else { typed }
}

/// A grip that counts up and down as it is dragged.
fn scrubber(ui: &mut Ui, key: &Key, shown: &str) -> Option<String> {
    let grip = widgets::icon_button(ui, ICON_UNFOLD_MORE, &format!("Drag to change {}", key.name));
    let grip = grip.interact(Sense::drag()).on_hover_cursor(egui::CursorIcon::ResizeVertical);
    if grip.drag_started() {
        ui.data_mut(|data| data.insert_temp(grip.id, parse_number(shown).unwrap_or(0.0)));
    }
    let travel = grip.total_drag_delta()?;
    let start = ui.data(|data| data.get_temp::<f64>(grip.id))?;
    let step = if key.key_type == KeyType::Number && start.abs() < 10.0 { 0.1 } else { 1.0 };
    let steps = f64::from(((travel.x - travel.y) / POINTS_PER_STEP).round());
    let text = format_number(to_thousandths(start + steps * step));
    (text != shown).then_some(text)
}

/// A compass seen from above.
fn dial(ui: &mut Ui, name: &str, shown: &str) -> Option<String> {
    let (rect, dial) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::CLICK | Sense::DRAG);
    dial.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Turn {name}")));
    let theme = Theme::of(ui.ctx());
    let middle = rect.center();
    let radius = ROW_HEIGHT / 2.0 - 1.0;
    ui.painter().circle(middle, radius, theme.sunken, ui.style().interact(&dial).bg_stroke);
    let yaw = parse_number(shown).unwrap_or(0.0) as f32;
    let tip = middle + Vec2::angled(-yaw.to_radians()) * radius;
    ui.painter().line_segment([middle, tip], Stroke::new(1.5, theme.accent));
    let pointed = -(dial.on_hover_text("Drag to turn").interact_pointer_pos()? - middle).angle();
    let degrees = (pointed.to_degrees() / DIAL_STEP_DEGREES).round() * DIAL_STEP_DEGREES;
    Some(format_number(degrees.rem_euclid(360.0).into())).filter(|text| text != shown)
}

fn check_box(ui: &mut Ui, name: &str, shown: &str, is_mixed: bool, width: f32) -> Option<String> {
    let mut is_on = parse_number(shown).is_some_and(|number| number != 0.0);
    let check_box = ui.add(egui::Checkbox::without_text(&mut is_on).indeterminate(is_mixed));
    ui.add_space(width - check_box.rect.width());
    check_box.accessible_name(name).changed().then(|| u8::from(is_on).to_string())
}

fn three_numbers(ui: &mut Ui, key: &Key, text: &str, hint: &str, width: f32) -> Option<String> {
    let word = |text: &str, index| text.split_whitespace().nth(index).map(str::to_owned);
    let width = (width - ui.spacing().item_spacing.x * 2.0) / 3.0;
    let mut result = None;
    for (index, part) in parts(key).into_iter().enumerate() {
        let own = word(text, index);
        let own_hint = word(hint, index).unwrap_or(part.into());
        let name = format!("{} {part}", key.name);
        if let Some(typed) = text_field(ui, &name, &own.unwrap_or_default(), &own_hint, width) {
            let default = |index| word(hint, index).filter(|it| parse_number(it).is_some());
            let mut words =
                [0, 1, 2].map(|index| word(text, index).or(default(index)).unwrap_or("0".into()));
            words[index] =
                if typed.trim().is_empty() { "0".into() } else { with_decimal_point(typed) };
            result = Some(words.join(" "));
        }
    }
    result
}

/// `full` is the value of a channel at its brightest.
fn swatch(ui: &mut Ui, name: &str, shown: &str, full: f64) -> Option<String> {
    let mut words = shown.split_whitespace();
    let mut channel = || words.next().and_then(parse_number).unwrap_or(full) / full * 255.0;
    let mut rgb = [channel(), channel(), channel()].map(|channel| channel.round() as u8);
    ui.spacing_mut().interact_size = Vec2::splat(ROW_HEIGHT);
    let button = ui.color_edit_button_srgb(&mut rgb).accessible_name(format!("Pick {name}"));
    let written = |byte| format_number(to_thousandths(f64::from(byte) / 255.0 * full));
    // A brightness may follow.
    let all = rgb.map(written).into_iter().chain(words.map(str::to_owned));
    button.changed().then(|| Vec::from_iter(all).join(" "))
}

/// `choices` gives values with their labels, and is called only while the list is open.
fn drop_down(
    ui: &mut Ui,
    name: &str,
    current: &str,
    choices: impl FnOnce() -> Vec<(String, String)>,
) -> Option<String> {
    let button = widgets::icon_button(ui, ICON_ARROW_DROP_DOWN, &format!("Choose {name}"));
    let mut chosen = None;
    egui::Popup::menu(&button).show(|ui| {
        widgets::menu::scrolled(ui, |ui| {
            let choices = choices();
            if choices.is_empty() {
                ui.weak("Nothing to choose from yet");
            }
            for (value, label) in choices {
                if ui.selectable_label(value == current, label).clicked() {
                    chosen = Some(value);
                }
            }
        });
    });
    chosen
}

fn entity_names(cx: &Context) -> Vec<(String, String)> {
    let entities = cx.document().entities();
    let named = entities.filter_map(|(_, it)| Some((links::name(cx.map.game(), it)?, it.class())));
    let sorted = BTreeSet::from_iter(named).into_iter();
    sorted.map(|(name, class)| (name.to_owned(), format!("{name}   ({class})"))).collect()
}
