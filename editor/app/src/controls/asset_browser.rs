//! The grid of thumbnails that the entity browser, the prefab browser and the model picker share.

use egui::{Color32, DragAndDrop, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use egui_material_icons::icons::ICON_DEPLOYED_CODE;
use jamb_tools::action::EntityAction;

use crate::action::EditAction;
use crate::context::Context;
use crate::theme::RADIUS;
use crate::thumbnails::{AssetItem, Placeable};

const USUAL_SIDE: f32 = 68.0;
const CAPTION_HEIGHT: f32 = 30.0;

/// Draws the tiles that are in view, and hands each one's response to `respond`.
pub fn grid(
    cx: &Context,
    ui: &mut Ui,
    items: &[AssetItem],
    respond: impl FnMut(&AssetItem, Response),
) {
    grid_of_size(cx, ui, items, USUAL_SIDE, None, respond);
}

/// As [`grid`], with thumbnails of this height. `scroll_to` is an item's index.
pub fn grid_of_size(
    cx: &Context,
    ui: &mut Ui,
    items: &[AssetItem],
    side: f32,
    scroll_to: Option<usize>,
    mut respond: impl FnMut(&AssetItem, Response),
) {
    if items.is_empty() {
        ui.weak("Nothing matches.");
    }
    let gap = ui.spacing().item_spacing.x;
    let columns = ((ui.available_width() + gap) / (side + gap)).floor().max(1.0);
    let width = ((ui.available_width() + gap) / columns - gap).floor();
    let side = width.min(side);
    let rows = items.chunks(columns as usize);
    let mut area = egui::ScrollArea::vertical().auto_shrink(false);
    if let Some(index) = scroll_to {
        let pitch = side + CAPTION_HEIGHT + ui.spacing().item_spacing.y;
        area = area.vertical_scroll_offset((index / columns as usize) as f32 * pitch);
    }
    area.show_rows(ui, side + CAPTION_HEIGHT, rows.len(), |ui, visible| {
        for row in rows.take(visible.end).skip(visible.start) {
            ui.horizontal(|ui| {
                for item in row {
                    let response = tile(cx, ui, item, width, side);
                    respond(item, response);
                }
            });
        }
    });
}

fn tile(cx: &Context, ui: &mut Ui, item: &AssetItem, width: f32, side: f32) -> Response {
    let theme = cx.theme;
    let name = item.name();
    let (_, rect) = ui.allocate_space(vec2(width, side + CAPTION_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with(item.key()), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let well = Rect::from_min_size(rect.min, vec2(width, side));
    ui.painter().rect_filled(well, RADIUS, theme.control);
    if let AssetItem::BrushClass(class) = item {
        let icon = ICON_DEPLOYED_CODE.rich_text().size(side / 2.0).color(cx.class_colour(class));
        let icon = egui::WidgetText::from(icon).into_galley(ui, None, width, egui::TextStyle::Body);
        ui.painter().galley(well.center() - icon.size() / 2.0, icon, theme.text);
    } else if let Some(thumbnail) = cx.thumbnails.item(cx.map.game(), item) {
        let square = Rect::from_center_size(well.center(), vec2(side, side));
        egui::Image::new(&thumbnail).corner_radius(RADIUS).paint_at(ui, square);
    }
    let (outline, colour) = match response.hovered() || response.dragged() {
        true => (theme.accent, theme.strong_text),
        false => (Color32::TRANSPARENT, theme.text),
    };
    ui.painter().rect_stroke(well, RADIUS, Stroke::new(1.5, outline), egui::StrokeKind::Inside);
    let font = egui::TextStyle::Small.resolve(ui.style());
    let mut caption = egui::text::LayoutJob::simple(name, font, colour, width);
    caption.wrap.max_rows = 2;
    caption.halign = egui::Align::Center;
    ui.painter().galley(
        well.center_bottom() + vec2(0.0, 1.0),
        ui.painter().layout_job(caption),
        colour,
    );
    response
}

/// A click makes the selection such an entity, or places it mid-view. A drag carries it there.
pub fn offer(cx: &Context, item: &AssetItem, tile: &Response) {
    if let AssetItem::BrushClass(class) = item {
        if tile.clicked() || tile.drag_stopped() {
            cx.queue(EntityAction::Make(class.clone()));
        }
    } else if tile.clicked() {
        cx.queue(EditAction::PlaceMidView(item.clone()));
    } else if tile.drag_started()
        && let Some(placeable) = cx.report(Placeable::of(item, cx.map.game()))
    {
        DragAndDrop::set_payload(&tile.ctx, placeable);
    }
}
