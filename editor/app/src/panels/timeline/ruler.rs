//! The mapping between time and the tracks' width, and the ruler that shows it.

use egui::{Align2, FontId, Painter, Rangef, Rect, Stroke, pos2};
use jamb_document::format_number;

use crate::theme::Theme;

/// The narrowest stretch of time that can fill the tracks.
const SHORTEST_SPAN_MS: f64 = 200.0;
/// Labels are at least this far apart, in points.
const LABEL_SPACING: f64 = 64.0;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub across: Rangef,
    pub start_ms: f64,
    pub span_ms: f64,
}

impl Scale {
    pub fn x(&self, time_ms: impl Into<f64>) -> f32 {
        self.across.min + ((time_ms.into() - self.start_ms) / self.ms_per_point()) as f32
    }

    pub fn time_ms(&self, x: f32) -> f64 {
        (self.start_ms + f64::from(x - self.across.min) * self.ms_per_point()).max(0.0)
    }

    pub fn ms_per_point(&self) -> f64 {
        self.span_ms / f64::from(self.across.span().max(1.0))
    }

    /// The time under `x` stays there.
    pub fn zoom(&mut self, x: f32, factor: f32) {
        let held_ms = self.time_ms(x);
        self.span_ms = (self.span_ms / f64::from(factor)).max(SHORTEST_SPAN_MS);
        self.start_ms = held_ms - f64::from(x - self.across.min) * self.ms_per_point();
    }

    pub fn keep_within(&mut self, length_ms: f64) {
        self.span_ms = self.span_ms.min(length_ms);
        self.start_ms = self.start_ms.clamp(0.0, length_ms - self.span_ms);
    }

    pub fn paint_ruler(&self, painter: &Painter, rect: Rect, theme: &Theme) {
        let least_ms = self.ms_per_point() * LABEL_SPACING;
        let decade = 10.0_f64.powf(least_ms.log10().floor());
        let step_ms =
            [1.0, 2.0, 5.0].into_iter().find(|it| it * decade >= least_ms).unwrap_or(10.0) * decade;
        let tick_ms = step_ms / 5.0;
        let ticks = (self.start_ms / tick_ms).ceil() as i64
            ..=((self.start_ms + self.span_ms) / tick_ms) as i64;
        for tick in ticks {
            let time_ms = tick as f64 * tick_ms;
            let is_labelled = tick % 5 == 0;
            let x = self.x(time_ms);
            let height = if is_labelled { 10.0 } else { 4.0 };
            let stroke = Stroke::new(1.0, theme.weak_text.gamma_multiply(0.6));
            painter.vline(x, rect.bottom() - height..=rect.bottom(), stroke);
            if is_labelled && x + 32.0 < rect.right() {
                let text = format!("{} s", format_number(time_ms.round() / 1000.0));
                let at = pos2(x + 4.0, rect.top() + 1.0);
                painter.text(
                    at,
                    Align2::LEFT_TOP,
                    text,
                    FontId::proportional(11.0),
                    theme.weak_text,
                );
            }
        }
    }
}
