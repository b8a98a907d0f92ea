//! The menu bar, made from the command table.

use egui::{Button, RichText, Ui};
use egui_material_icons::icons::ICON_CHECK;
use jamb_tools::command::{About, CommandTable, Entry};

use super::keys;
use crate::App;
use crate::features::{FEATURES, palette};

/// Menus that no list names come between these two.
const FIRST: [&str; 9] =
    ["File", "Edit", "Select", "View", "Tools", "Brush", "Patch", "Texture", "Entity"];
const LAST: [&str; 2] = ["Window", "Help"];

pub fn title_of(about: &About) -> &'static str {
    about.menu.split('/').next().unwrap_or_default()
}

pub fn titles(table: &CommandTable<App>) -> Vec<&'static str> {
    let mut titles = Vec::new();
    for title in table.entries().map(|entry| title_of(entry.about())) {
        if !title.is_empty() && !titles.contains(&title) {
            titles.push(title);
        }
    }
    let rank = |list: &[&str], title| list.iter().position(|&it| it == title);
    titles.sort_by_key(|&title| (rank(&LAST, title), rank(&FIRST, title).unwrap_or(usize::MAX)));
    titles
}

pub fn show(app: &mut App, ui: &mut Ui) {
    egui::MenuBar::new().ui(ui, |ui| {
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (7.0, 0.0);
        for title in titles(&app.commands) {
            ui.menu_button(title, |ui| contents(app, ui, title));
        }
    });
}

/// The items of the menu at `path`, with a line between those of different features.
pub fn contents(app: &mut App, ui: &mut Ui, path: &str) {
    let table = app.commands.clone();
    let mut submenus = Vec::new();
    let mut last_group = None;
    scrolled(ui, |ui| {
        for (group, entries) in table.groups().iter().enumerate() {
            for &entry in entries {
                let menu = entry.about().menu;
                let below = menu.strip_prefix(path).and_then(|rest| rest.strip_prefix('/'));
                let submenu = below.and_then(|rest| rest.split('/').next());
                if menu != path && submenu.is_none_or(|name| submenus.contains(&name)) {
                    continue;
                }
                if last_group.replace(group).is_some_and(|last| last != group) {
                    ui.separator();
                }
                match submenu {
                    Some(name) => {
                        submenus.push(name);
                        let path = format!("{path}/{name}");
                        self::submenu(ui, name, |ui| contents(app, ui, &path));
                    }
                    None => item(app, ui, entry),
                }
            }
        }
    });
}

/// Lets a menu that is taller than the window scroll.
pub fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - 56.0;
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.show(ui, contents);
}

/// Keeps its room when it is off, so that labels line up.
fn tick(is_on: bool) -> egui::Atom<'static> {
    use egui::AtomExt;
    let mark: egui::Atom<'_> =
        if is_on { RichText::from(ICON_CHECK).into() } else { egui::Atom::default() };
    mark.atom_size(egui::vec2(14.0, 14.0))
}

/// A menu item for a command.
pub fn item(app: &mut App, ui: &mut Ui, entry: Entry<App>) {
    let about = entry.about();
    let mut own_submenus = FEATURES.iter().flat_map(|feature| feature.submenus);
    if let Some((_, draw)) = own_submenus.find(|(name, _)| *name == about.name) {
        ui.add_enabled_ui(entry.is_enabled(app), |ui| {
            submenu(ui, about.label, |ui| scrolled(ui, |ui| draw(app, ui)));
        });
        return;
    }
    let label = format!("{}{}", about.label, if about.needs_arguments() { "…" } else { "" });
    let is_checked = entry.is_checked(app) == Some(true);
    let shortcut = keys::shortcut(app, about.name);
    let button = Button::new((tick(is_checked), label.as_str())).shortcut_text(shortcut);
    let mut response = ui.add_enabled(entry.is_enabled(app), button).accessible_name(label);
    if !about.help.is_empty() {
        response = response.on_hover_text(about.help).on_disabled_hover_text(about.help);
    }
    if response.clicked() {
        palette::invoke(app, about);
        ui.close();
    }
}

/// A menu item for the command of this name.
pub fn command_item(app: &mut App, ui: &mut Ui, name: &str) {
    if let Some(entry) = app.commands.find(name) {
        item(app, ui, entry);
    }
}

/// Items for the commands of these names, with a line between groups.
pub fn command_groups(app: &mut App, ui: &mut Ui, groups: &[&[&str]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|name| command_item(app, ui, name));
    }
}

/// A menu item that is no command, lined up with those that are.
pub fn button(ui: &mut Ui, label: &str) -> egui::Response {
    ui.add(Button::new((tick(false), label))).accessible_name(label)
}

/// A submenu whose label lines up with those of commands.
pub fn submenu(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button((tick(false), label), contents).response.accessible_name(label);
}
