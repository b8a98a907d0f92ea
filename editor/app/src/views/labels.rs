//! Paints read-outs and entity names over a view, each of them whole.

use egui::{Color32, FontId, Pos2, Rect, Ui, Vec2, vec2};
use jamb_scene::Label;

use crate::theme::{self, RADIUS};

const PADDING: Vec2 = vec2(4.0, 1.5);
/// Between a label and the edge of its view.
const MARGIN: f32 = 2.0;

/// Positions count from `corner`, and labels stay inside `room`. Read-outs come first in the list.
pub fn paint(ui: &Ui, corner: Pos2, room: Rect, labels: &[Label], backing: Color32) {
    let painter = ui.painter();
    let room = room.shrink(MARGIN);
    let mut taken = Vec::new();
    for label in labels {
        let colour = theme::colour(label.colour);
        let font = FontId::proportional(12.0);
        let text = painter.layout(label.text.clone(), font, colour, room.width() - 2.0 * PADDING.x);
        let middle = corner + vec2(label.position.x as f32, label.position.y as f32);
        let wanted = Rect::from_center_size(middle, text.size() + 2.0 * PADDING);
        let Some(padded) = place(wanted, room, &taken, label.entity.is_none()) else { continue };
        taken.push(padded);
        let opacity = 0.78 * f32::from(colour.a()) / 255.0;
        painter.rect_filled(padded, RADIUS, backing.gamma_multiply(opacity));
        painter.galley(padded.min + PADDING, text, colour);
    }
}

/// A name that would cover an earlier label is left out. A read-out steps up or down off it.
fn place(wanted: Rect, room: Rect, taken: &[Rect], is_read_out: bool) -> Option<Rect> {
    let inside = |label: Rect| {
        label.translate(
            (room.min - label.min).max(Vec2::ZERO) + (room.max - label.max).min(Vec2::ZERO),
        )
    };
    let row =
        |rows: f32| inside(inside(wanted).translate(vec2(0.0, rows * (wanted.height() + 1.0))));
    let is_clear = |place: &Rect| !taken.iter().any(|other| other.intersects(*place));
    if is_read_out {
        Some([0.0, 1.0, -1.0, 2.0, -2.0].map(row).into_iter().find(is_clear).unwrap_or(row(0.0)))
    } else {
        Some(row(0.0)).filter(is_clear)
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn a_label_at_any_edge_or_corner_is_brought_inside_whole() {
        let room = Rect::from_min_max(pos2(16.0, 16.0), pos2(400.0, 300.0));
        for (x, y) in
            [0.0, 200.0, 400.0].into_iter().flat_map(|x| [(x, -10.0), (x, 150.0), (x, 300.0)])
        {
            let wanted = Rect::from_center_size(pos2(x, y), vec2(120.0, 18.0));
            let name = place(wanted, room, &[], false).unwrap();
            assert!(room.contains_rect(name) && name.size() == wanted.size(), "{name}");
            assert_eq!(place(wanted, room, &[name], false), None);
            let read_out = place(wanted, room, &[name], true).unwrap();
            assert!(room.contains_rect(read_out) && !read_out.intersects(name), "{read_out}");
        }
    }
}
