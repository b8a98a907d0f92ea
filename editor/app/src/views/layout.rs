//! One, two or four panes: which view each shows, and the bars between them.

use egui::{CursorIcon, Id, Rect, Role, Sense, Ui, WidgetInfo};
use jamb_workspace::Panes;

use crate::context::Context;

/// In the order of the editor's views.
pub const VIEW_NAMES: [&str; 4] = ["3D view", "Top view", "Front view", "Side view"];
const BAR_WIDTH: f32 = 4.0;
/// Of the whole width or height.
const SMALLEST_SHARE: f32 = 0.12;

pub fn toggle_maximised(panes: &mut Panes, active: usize) {
    panes.maximised = match panes.maximised {
        None if panes.count > 1 => Some(active),
        _ => None,
    };
}

pub fn set_count(panes: &mut Panes, count: usize) {
    panes.order.sort_by_key(|&view| view != 0);
    if count == 4 {
        panes.order.sort_unstable();
    }
    panes.count = count;
    panes.maximised = None;
}

/// Skips a view that another pane shows, unless all are shown; then the two change places.
pub fn cycle(panes: &mut Panes, active: &mut usize) {
    let old = *active;
    let shown = shown(panes);
    let mut later = (1..4).map(|step| (old + step) % 4);
    let next = later.find(|view| shown.len() == 4 || !shown.contains(view)).unwrap_or(old);
    *active = next;
    match &mut panes.maximised {
        Some(view) => *view = next,
        None => {
            let swapped = |view| {
                if view == old {
                    next
                } else if view == next {
                    old
                } else {
                    view
                }
            };
            panes.order = panes.order.map(swapped);
        }
    }
}

fn shown(panes: &Panes) -> Vec<usize> {
    panes.maximised.map_or_else(|| panes.order[..panes.count].to_vec(), |view| vec![view])
}

/// Each view that is on screen, by its index, with its place.
pub fn arrange(cx: &mut Context, ui: &mut Ui, rect: Rect) -> Vec<(usize, Rect)> {
    let views = shown(&cx.settings.panes);
    if !views.contains(&cx.editor().active_view) {
        cx.map.workbench.editor.active_view = views[0];
    }
    let [across, down] = &mut cx.settings.panes.splits;
    let places = match views.len() {
        1 => vec![rect],
        2 => split(ui, rect, 0, across).into(),
        _ => {
            let rows = split(ui, rect, 1, down);
            let columns = split(ui, rect, 0, across);
            rows.iter().flat_map(|row| columns.map(|column| row.intersect(column))).collect()
        }
    };
    views.into_iter().zip(places).collect()
}

/// The two parts of `rect` along an axis, with a bar between them that can be dragged.
fn split(ui: &mut Ui, rect: Rect, axis: usize, share: &mut f32) -> [Rect; 2] {
    let at = rect.min[axis] + rect.size()[axis] * *share;
    let [mut first, mut bar, mut second] = [rect; 3];
    bar.min[axis] = at - BAR_WIDTH / 2.0;
    bar.max[axis] = at + BAR_WIDTH / 2.0;
    first.max[axis] = bar.min[axis];
    second.min[axis] = bar.max[axis];

    let name = ["Bar between the columns", "Bar between the rows"][axis];
    let response = ui.interact(bar, Id::unique(name), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
    if response.hovered() || response.dragged() {
        ui.ctx().set_cursor_icon([CursorIcon::ResizeColumn, CursorIcon::ResizeRow][axis]);
    }
    if response.double_clicked() {
        *share = 0.5;
    } else if response.dragged()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        let pointed = (pointer[axis] - rect.min[axis]) / rect.size()[axis].max(1.0);
        *share = pointed.clamp(SMALLEST_SHARE, 1.0 - SMALLEST_SHARE);
    }
    let theme = crate::theme::Theme::of(ui.ctx());
    let is_lit = response.hovered() || response.dragged();
    ui.painter().rect_filled(bar, 0.0, if is_lit { theme.accent } else { theme.outline });
    [first, second]
}
