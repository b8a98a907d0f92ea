//! Menus, made from the command table.

use egui::{Button, Ui};
use jamb_tools::command::About;

use super::submenus;
use crate::commands::{Entry, Table};
use crate::context::Context;
use crate::widgets::menu::{scrolled, submenu, tick};

/// Menus that no list names come between these two.
const FIRST: [&str; 9] =
    ["File", "Edit", "Select", "View", "Tools", "Brush", "Patch", "Texture", "Entity"];
const LAST: [&str; 2] = ["Window", "Help"];

pub fn title_of(about: &About) -> &'static str {
    about.menu.split('/').next().unwrap_or_default()
}

pub fn titles(table: &Table) -> Vec<&'static str> {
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

/// The items of the menu at `path`, with a line between those of different features.
pub fn contents(cx: &Context, ui: &mut Ui, path: &str) {
    let mut listed_submenus = Vec::new();
    let mut last_group = None;
    scrolled(ui, |ui| {
        for (group, entries) in cx.commands.groups().iter().enumerate() {
            for &entry in entries {
                let menu = entry.about().menu;
                let below = menu.strip_prefix(path).and_then(|rest| rest.strip_prefix('/'));
                let submenu_name = below.and_then(|rest| rest.split('/').next());
                if menu != path && submenu_name.is_none_or(|name| listed_submenus.contains(&name)) {
                    continue;
                }
                if last_group.replace(group).is_some_and(|last| last != group) {
                    ui.separator();
                }
                match submenu_name {
                    Some(name) => {
                        listed_submenus.push(name);
                        let path = format!("{path}/{name}");
                        submenu(ui, name, |ui| contents(cx, ui, &path));
                    }
                    None => item(cx, ui, entry),
                }
            }
        }
    });
}

fn item(cx: &Context, ui: &mut Ui, command: Entry) {
    let about = command.about();
    if let Some(list) = submenus::in_place_of(about.name) {
        ui.add_enabled_ui(cx.is_enabled(command), |ui| {
            submenu(ui, about.label, |ui| scrolled(ui, |ui| list(cx, ui)));
        });
        return;
    }
    let label = format!("{}{}", about.label, if about.needs_arguments() { "…" } else { "" });
    let is_checked = cx.is_checked(command) == Some(true);
    let button =
        Button::new((tick(is_checked), label.as_str())).shortcut_text(cx.shortcut(about.name));
    let mut response = ui.add_enabled(cx.is_enabled(command), button).accessible_name(label);
    if !about.help.is_empty() {
        response = response.on_hover_text(about.help).on_disabled_hover_text(about.help);
    }
    if response.clicked() {
        cx.invoke(command);
        ui.close();
    }
}

/// Items for the commands of these names, with a line between groups.
pub fn command_groups(cx: &Context, ui: &mut Ui, groups: &[&[&str]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in group.iter().filter_map(|name| cx.commands.find(name)) {
            item(cx, ui, command);
        }
    }
}
