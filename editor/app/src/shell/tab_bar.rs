//! A tab for each open map, above the views. It is there only while several are open.

use egui::{Align, CornerRadius, Frame, Layout, Margin, Rect, RichText, ScrollArea, Ui, UiBuilder};
use egui_material_icons::icons::{ICON_ADD, ICON_CLOSE};

use crate::action::{ActionQueue, FileAction, WindowAction};
use crate::map::OpenMap;
use crate::session::Sessions;
use crate::theme::{GAP, RADIUS, Theme};
use crate::widgets;

const HEIGHT: f32 = 28.0;

enum Click {
    Show,
    Close,
}

/// Returns what is left of `rect` below it.
pub fn show(sessions: &Sessions, actions: &ActionQueue, ui: &mut Ui, rect: Rect) -> Rect {
    if sessions.all().len() == 1 {
        return rect;
    }
    let (bar, rest) = rect.split_top_bottom_at_y(rect.top() + HEIGHT);
    let builder = UiBuilder::new().id_salt("maps").max_rect(bar);
    let ui = &mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    ui.shrink_clip_rect(bar);
    ui.painter().rect_filled(bar, 0.0, Theme::of(ui.ctx()).window);
    ui.style_mut().always_scroll_the_only_direction = true;
    ui.spacing_mut().item_spacing.x = 2.0;
    let active = sessions.active().map.id;
    let last_active = ui.data_mut(|data| data.get_temp(ui.scope_id()));
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), active));
    let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
    ScrollArea::horizontal().scroll_bar_visibility(hidden).show(ui, |ui| {
        for (index, session) in sessions.all().iter().enumerate() {
            let is_active = session.map.id == active;
            let shown = ui.push_id(session.map.id, |ui| tab(ui, &session.map, is_active));
            if is_active && last_active != Some(active) {
                shown.response.scroll_to_me(None);
            }
            match shown.inner {
                Some(Click::Show) => actions.push(WindowAction::ShowMap(index)),
                Some(Click::Close) => actions.push(FileAction::CloseTab(index)),
                None => {}
            }
        }
        if widgets::icon_button(ui, ICON_ADD, "New map").clicked() {
            actions.push(FileAction::New);
        }
    });
    rest
}

fn tab(ui: &mut Ui, map: &OpenMap, is_active: bool) -> Option<Click> {
    let theme = Theme::of(ui.ctx());
    let name = map.name();
    let mark = if map.has_unsaved_work() { "*" } else { "" };
    let frame = Frame::new()
        .fill(if is_active { theme.raised } else { theme.panel })
        .corner_radius(CornerRadius { nw: RADIUS, ne: RADIUS, sw: 0, se: 0 })
        .inner_margin(Margin { left: GAP as i8, right: 2, top: 0, bottom: 0 });
    let shown = frame.show(ui, |ui| {
        let colour = if is_active { theme.strong_text } else { theme.weak_text };
        let game = RichText::new(&map.game().profile.name).small().weak();
        let label = (RichText::new(format!("{name}{mark}")).color(colour), game);
        let button = egui::Button::new(label).frame(false).min_size(egui::vec2(0.0, HEIGHT));
        let place = map.path().map_or("Never saved".into(), |path| path.display().to_string());
        let button = ui.add(button).accessible_name(format!("Show {name}")).on_hover_text(place);
        let close = widgets::icon_button(ui, ICON_CLOSE, &format!("Close {name}"));
        if close.clicked() || button.middle_clicked() {
            Some(Click::Close)
        } else {
            button.clicked().then_some(Click::Show)
        }
    });
    if is_active {
        let rect = shown.response.rect;
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (2.0, theme.accent));
    }
    shown.inner
}
