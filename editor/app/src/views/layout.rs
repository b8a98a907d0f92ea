//! One, two or four panes: which view each shows, and the bars between them.

use egui::{CursorIcon, Id, Rect, Role, Sense, Ui, WidgetInfo};
use jamb_tools::Outcome;
use jamb_workspace::Panes;

use crate::features::Feature;
use crate::{App, Command};

macro_rules! panes {
    ($count:literal, $label:literal, $help:literal) => {
        Command::new(concat!("layout ", $count), $label, |app, _| {
            change(app, |panes, _| set_count(panes, $count))
        })
        .help($help)
        .menu("View/Layout")
        .keys(&[concat!("Ctrl+Alt+", $count)])
        .checked_when(|app| app.settings.panes.count == $count)
    };
}

pub const FEATURE: Feature = Feature {
    commands: &[
        panes!(1, "One pane", "Shows the 3D view alone."),
        panes!(2, "Two panes", "Shows the 3D view and one 2D view."),
        panes!(4, "Four panes", "Shows the 3D view with top, front and side."),
        Command::new("view next", "Next view in this pane", |app, _| change(app, cycle))
            .help("Goes round 3D, top, front and side in the pane under the pointer.")
            .menu("View/Layout")
            .keys(&["Space"]),
        Command::new("view maximise", "Maximise this pane", |app, _| {
            change(app, |panes, active| {
                panes.maximised = panes.maximised.xor(Some(*active)).filter(|_| panes.count > 1)
            })
        })
        .help("Gives the pane under the pointer all the room, or gives it back.")
        .menu("View/Layout")
        .keys(&["Ctrl+Space"])
        .checked_when(|app| app.settings.panes.maximised.is_some()),
    ],
    ..Feature::NONE
};

const BAR_WIDTH: f32 = 4.0;
/// Of the whole width or height.
const SMALLEST_SHARE: f32 = 0.12;

/// `action` also gets the view that keys act in.
fn change(app: &mut App, action: impl FnOnce(&mut Panes, &mut usize)) -> Outcome {
    if app.editor.is_button_held() {
        return Err("finish the drag first".into());
    }
    action(&mut app.settings.panes, &mut app.editor.active_view);
    Ok(())
}

fn set_count(panes: &mut Panes, count: usize) {
    panes.order.sort_by_key(|&view| view != 0);
    if count == 4 {
        panes.order.sort_unstable();
    }
    (panes.count, panes.maximised) = (count, None);
}

/// Skips a view that another pane shows, unless all are shown; then the two change places.
fn cycle(panes: &mut Panes, active: &mut usize) {
    let (old, shown) = (*active, shown(panes));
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
pub fn arrange(app: &mut App, ui: &mut Ui, rect: Rect) -> Vec<(usize, Rect)> {
    let views = shown(&app.settings.panes);
    if !views.contains(&app.editor.active_view) {
        app.editor.active_view = views[0];
    }
    let [across, down] = &mut app.settings.panes.splits;
    let places = match views.len() {
        1 => vec![rect],
        2 => split(ui, rect, 0, across).into(),
        _ => {
            let (rows, columns) = (split(ui, rect, 1, down), split(ui, rect, 0, across));
            rows.iter().flat_map(|row| columns.map(|column| row.intersect(column))).collect()
        }
    };
    views.into_iter().zip(places).collect()
}

/// The two parts of `rect` along an axis, with a bar between them that can be dragged.
fn split(ui: &mut Ui, rect: Rect, axis: usize, share: &mut f32) -> [Rect; 2] {
    let at = rect.min[axis] + rect.size()[axis] * *share;
    let [mut first, mut bar, mut second] = [rect; 3];
    (bar.min[axis], bar.max[axis]) = (at - BAR_WIDTH / 2.0, at + BAR_WIDTH / 2.0);
    (first.max[axis], second.min[axis]) = (bar.min[axis], bar.max[axis]);

    let name = ["Bar between the columns", "Bar between the rows"][axis];
    let response = ui.interact(bar, Id::unique(name), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
    if response.hovered() || response.dragged() {
        ui.ctx().set_cursor_icon([CursorIcon::ResizeColumn, CursorIcon::ResizeRow][axis]);
    }
    if response.double_clicked() {
        *share = 0.5;
    } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        let pointed = (pointer[axis] - rect.min[axis]) / rect.size()[axis].max(1.0);
        *share = pointed.clamp(SMALLEST_SHARE, 1.0 - SMALLEST_SHARE);
    }
    let theme = crate::theme::Theme::of(ui.ctx());
    let is_lit = response.hovered() || response.dragged();
    ui.painter().rect_filled(bar, 0.0, if is_lit { theme.accent } else { theme.outline });
    [first, second]
}
