//! Paints one track: its states as bands, its plot, its marks and its events.

use egui::{Align2, FontId, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use jamb_sim::{Action, LogKind, MoverState};
use jamb_tools::preview::{Curve, Run, Track, Unit};

use super::ruler::Scale;
use crate::controls::log_style::{colour_of, icon_of, seconds};
use crate::theme::{self, Theme};

const TEXT_SIZE: f32 = 11.0;
const MARK_SIZE: f32 = 13.0;
/// Marks of one moment stand in a row, up to this far from their time.
const LONGEST_ROW_OF_MARKS: f32 = 3.0 * MARK_SIZE;
/// A lower lane has no room for words.
const ROOMY_HEIGHT: f32 = 34.0;
/// How near, in points, the pointer must be to an event's pin.
const PIN_REACH: f32 = 6.0;

pub(super) struct Lane<'a> {
    pub run: &'a Run,
    pub track: Track,
    pub rect: Rect,
    pub scale: Scale,
    pub painter: Painter,
    /// Not clipped to the lane.
    pub margin_painter: &'a Painter,
    pub theme: &'a Theme,
}

pub(super) fn amount(value: f32, unit: Unit) -> String {
    let whole = value.round() + 0.0;
    if unit == Unit::Degrees { format!("{whole}°") } else { format!("{whole} u") }
}

impl Lane<'_> {
    /// Returns the lines that tell what is under `pointer`.
    pub fn paint(&self, pointer: Option<Pos2>) -> Vec<String> {
        self.painter.rect_filled(self.rect, 0.0, self.theme.sunken);
        if let Some(entity) = self.track.entity() {
            self.paint_states(entity);
            if let Some((curve, unit)) = self.run.curve(entity) {
                self.paint_curve(curve, unit);
            }
        }
        let mut lines = self.paint_marks(pointer);
        let pointed = pointer.and_then(|pointer| self.event_at(pointer));
        for (index, event) in self.run.events_of(self.track) {
            let x = self.scale.x(event.time_ms);
            let is_pointed = pointed == Some(index);
            let colour = if is_pointed { self.theme.strong_text } else { self.theme.accent };
            let foot = pos2(x, self.rect.bottom());
            let head = vec![foot - vec2(0.0, 9.0), foot + vec2(5.5, 0.0), foot - vec2(5.5, 0.0)];
            self.painter.vline(
                x,
                self.rect.y_range(),
                Stroke::new(1.0, colour.gamma_multiply(0.6)),
            );
            self.painter.add(Shape::convex_polygon(
                head,
                colour,
                Stroke::new(1.0, self.theme.sunken),
            ));
            if is_pointed {
                let time = seconds(event.time_ms.into());
                let name = describe(&event.action);
                lines.push(format!("{time}  {name}. Drag to move it; right-click to remove it"));
            }
        }
        lines
    }

    /// The index among the timeline's events of the one whose pin is there.
    pub fn event_at(&self, pointer: Pos2) -> Option<usize> {
        if pointer.y <= self.rect.bottom() - 2.0 * PIN_REACH {
            return None;
        }
        let distance = |time_ms: i32| (self.scale.x(time_ms) - pointer.x).abs();
        let near =
            self.run.events_of(self.track).filter(|(_, it)| distance(it.time_ms) <= PIN_REACH);
        let nearest = near.min_by(|a, b| distance(a.1.time_ms).total_cmp(&distance(b.1.time_ms)));
        nearest.map(|(index, _)| index)
    }

    fn paint_states(&self, entity: usize) {
        for (span, state) in self.run.spans(entity) {
            let across = self.scale.x(span.start)..=self.scale.x(span.end);
            let band = Rect::from_x_y_ranges(across, self.rect.y_range()).intersect(self.rect);
            let colour = match state {
                _ if !band.is_positive() => continue,
                MoverState::Pos1 | MoverState::Rest => self.theme.weak_text.gamma_multiply(0.08),
                MoverState::ToPos2 | MoverState::Moving => self.theme.good.gamma_multiply(0.22),
                MoverState::Pos2 => self.theme.accent.gamma_multiply(0.18),
                MoverState::ToPos1 => theme::colour(self.theme.palette.locked).gamma_multiply(0.25),
            };
            self.painter.rect_filled(band, 0.0, colour);
            if band.width() > 58.0 && band.height() >= ROOMY_HEIGHT {
                // Clear of the plot, which rises on the way out and falls on the way back.
                let corner = match state {
                    MoverState::ToPos2 | MoverState::Moving => Align2::RIGHT_BOTTOM,
                    MoverState::ToPos1 => Align2::LEFT_BOTTOM,
                    _ => Align2::CENTER_CENTER,
                };
                let at = corner.pos_in_rect(&band.shrink2(vec2(7.0, 2.0)));
                let name = self.run.state_name(entity, state);
                let font = FontId::proportional(TEXT_SIZE);
                self.painter.text(at, corner, name, font, self.theme.weak_text);
            }
        }
    }

    fn paint_curve(&self, curve: &Curve, unit: Unit) {
        if curve.is_flat() {
            return;
        }
        // Away from where it starts is up, whichever way it turns.
        let first = curve.at(0.0);
        let [low, high] = [curve.lowest, curve.highest];
        let [bottom, top] =
            if high.abs() >= low.abs() || first < high { [low, high] } else { [high, low] };
        let room = self.rect.shrink2(vec2(0.0, 3.0));
        let y = |value: f32| egui::remap(value, bottom..=top, room.bottom()..=room.top());
        let [from, to] = [self.rect.left(), self.rect.right()]
            .map(|x| curve.points.partition_point(|(at_ms, _)| self.scale.x(*at_ms) < x));
        let shown = &curve.points[from.saturating_sub(1)..(to + 1).min(curve.points.len())];
        // One point to each half of a pixel is all that can be seen.
        let stride = shown.len() / (2 * self.rect.width() as usize).max(1) + 1;
        let points = shown.iter().step_by(stride).chain(shown.last());
        let mut points: Vec<_> =
            points.map(|&(at_ms, value)| pos2(self.scale.x(at_ms), y(value))).collect();
        points.dedup();
        self.painter.add(Shape::line(points, Stroke::new(1.5, self.theme.text)));
        if self.rect.height() >= ROOMY_HEIGHT {
            for (value, anchor) in [(top, Align2::LEFT_TOP), (bottom, Align2::LEFT_BOTTOM)] {
                let at = pos2(self.rect.right() + 7.0, anchor.pos_in_rect(&self.rect).y);
                let text = amount(value, unit);
                let font = FontId::proportional(TEXT_SIZE);
                self.margin_painter.text(at, anchor, text, font, self.theme.weak_text);
            }
        }
    }

    fn paint_marks(&self, pointer: Option<Pos2>) -> Vec<String> {
        const MOST_LINES: usize = 12;
        let mut lines = Vec::new();
        let mut free_x = f32::NEG_INFINITY;
        let entries = self.run.log_of(self.track.entity());
        for entry in entries.filter(|it| !matches!(it.kind, LogKind::State(_))) {
            let true_x = self.scale.x(entry.time_ms.max(0));
            if !self.rect.x_range().expand(1.0).contains(true_x) {
                continue;
            }
            let x = true_x.max(free_x).min(true_x + LONGEST_ROW_OF_MARKS);
            let place = Rect::from_min_size(
                pos2(x + 1.0, self.rect.top() + 1.0),
                vec2(MARK_SIZE, MARK_SIZE),
            );
            if x >= free_x {
                let icon = icon_of(entry);
                let colour = colour_of(self.theme, entry);
                let font = FontId::new(MARK_SIZE - 1.0, icon.font_family());
                self.painter.rect_filled(place, 3.0, self.theme.sunken.gamma_multiply(0.8));
                self.painter.text(
                    place.center(),
                    Align2::CENTER_CENTER,
                    icon.codepoint,
                    font,
                    colour,
                );
                free_x = x + MARK_SIZE;
            }
            if lines.len() < MOST_LINES && pointer.is_some_and(|it| place.expand(3.0).contains(it))
            {
                let text = entry.describe_briefly(self.run.timeline().level());
                lines.push(format!("{}  {text}", seconds(entry.time_ms.into())));
            }
        }
        lines
    }
}

fn describe(action: &Action) -> String {
    match action {
        Action::Use(_) => "A use".to_owned(),
        Action::Shoot(_) | Action::AimedShot => "A shot".to_owned(),
        Action::UseKey => "The use key".to_owned(),
        Action::Spawn { .. } | Action::Place { .. } => "The player appears".to_owned(),
        other => format!("`{other}`"),
    }
}
