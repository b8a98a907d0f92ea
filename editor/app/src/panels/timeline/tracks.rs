//! The ruler and the list of tracks: scrubbing, zooming, and adding and moving events.

use egui::{
    Align2, FontId, PointerButton, Rangef, Rect, Response, Role, ScrollArea, Sense, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use jamb_sim::{Action, Event};
use jamb_tools::action::TimelineAction;
use jamb_tools::preview::{Run, Track};

use super::lane::{self, Lane};
use super::ruler::Scale;
use super::selecting::select;
use crate::context::Context;
use crate::controls::log_style::seconds;
use crate::theme::{GAP, RADIUS};

const RULER_HEIGHT: f32 = 20.0;
/// To the right of the tracks: the ends of each plot's range, and the scroll bar.
const AXIS_WIDTH: f32 = 44.0;
const LOW_HEIGHT: f32 = 26.0;
/// Movers that were set off share the panel's height, within this range each.
const BUSY_HEIGHT: Rangef = Rangef { min: 36.0, max: 110.0 };
/// A walk that is being recorded gets room in steps of this, so that the picture holds still.
const RECORDING_STEP_MS: f64 = 15_000.0;
/// Plots are made for this many rows at once, so that scrolling seldom replays the run.
const PLOTTED_ROWS: usize = 32;

#[derive(Default)]
pub(super) struct Tracks {
    /// The start and the span, in milliseconds, when not all of the run is shown.
    zoom: Option<(f64, f64)>,
    /// The run that `zoom` is for.
    zoomed_title: String,
    dragged_event: Option<usize>,
    /// The time and any event at which the open menu was asked for.
    menu: (i32, Option<usize>),
}

enum TrackInput {
    Seek(f64),
    Select(usize),
    Add(Event),
    Move { index: usize, time_ms: i32 },
    Remove(usize),
}

impl Tracks {
    pub fn show(&mut self, cx: &mut Context, ui: &mut Ui) {
        let Some(run) = cx.workbench().preview.run() else { return };
        let theme = cx.theme;
        let whole = ui.available_rect_before_wrap();
        let names_width = (whole.width() * 0.3).clamp(90.0, 170.0);
        let left = whole.left() + names_width;
        let across = Rangef::new(left, (whole.right() - AXIS_WIDTH).max(left + GAP));
        let scale = self.scale(cx, run, ui, whole, across);

        let ruler = Rect::from_x_y_ranges(across, whole.top()..=whole.top() + RULER_HEIGHT);
        let response = ui.allocate_rect(ruler.expand2(vec2(GAP, 0.0)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Time ruler"));
        scale.paint_ruler(ui.painter(), ruler, theme);
        let mut wanted = scrub(&response, scale);
        response.on_hover_text("Drag to scrub. Ctrl+wheel zooms, and Shift+wheel pans.");

        let (tracks, tall) = run.tracks();
        let low_count = tall.start + usize::from(tracks.len() > tall.end);
        let room = ui.available_height() - low_count as f32 * LOW_HEIGHT;
        let extra = BUSY_HEIGHT.clamp(room / tall.len().max(1) as f32).floor() - LOW_HEIGHT;
        let top_of = |row: usize| {
            row as f32 * LOW_HEIGHT + row.saturating_sub(tall.start).min(tall.len()) as f32 * extra
        };
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_viewport(
            ui,
            |ui, shown| {
                ui.set_height(top_of(tracks.len()));
                let first =
                    (0..tracks.len()).find(|&row| top_of(row + 1) > shown.top()).unwrap_or(0);
                let rows = (first..tracks.len()).take_while(|&row| top_of(row) < shown.bottom());
                let page = first / PLOTTED_ROWS * PLOTTED_ROWS
                    ..rows.clone().last().map_or(0, |row| row + 1).next_multiple_of(PLOTTED_ROWS);
                let plotted =
                    tracks.iter().take(page.end).skip(page.start).filter_map(|it| it.entity());
                if let Some(run) = cx.map.workbench.run() {
                    run.plot(&Vec::from_iter(plotted));
                }
                let top = ui.max_rect().top();
                for row in rows {
                    let down = top + top_of(row)..=top + top_of(row + 1) - 2.0;
                    let name = Rect::from_x_y_ranges(whole.left()..=across.min - GAP, down.clone());
                    let lane = Rect::from_x_y_ranges(across, down);
                    wanted = self.row(cx, ui, tracks[row], [name, lane], scale).or(wanted.take());
                }
            },
        );
        if tracks.is_empty() {
            let text = "Nothing in this map moves.";
            ui.painter().text(
                whole.center(),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(13.0),
                theme.weak_text,
            );
        }
        if let Some(wanted) = wanted {
            self.act_on(cx, ui, wanted);
        }
        paint_playhead(cx, ui, scale, whole.y_range());
    }

    /// Takes in the wheel, and follows a playhead that runs out of sight.
    fn scale(&mut self, cx: &Context, run: &Run, ui: &Ui, whole: Rect, across: Rangef) -> Scale {
        let preview = &cx.workbench().preview;
        let mut length_ms = f64::from(run.length_ms().max(1));
        if preview.is_in_walk() {
            length_ms = (length_ms / RECORDING_STEP_MS).ceil() * RECORDING_STEP_MS;
        }
        if self.zoomed_title != run.title() {
            self.zoom = None;
            self.zoomed_title = run.title().to_owned();
        }
        let (start_ms, span_ms) = self.zoom.unwrap_or((0.0, length_ms));
        let mut scale = Scale { across, start_ms, span_ms };
        if ui.rect_contains_pointer(whole)
            && let Some(pointer) = ui.pointer_hover_pos()
        {
            let (factor, pan) =
                ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta().x));
            if factor != 1.0 {
                scale.zoom(across.clamp(pointer.x), factor);
            }
            scale.start_ms -= f64::from(pan) * scale.ms_per_point();
        }
        let now_ms = run.timeline().time_ms();
        if preview.is_playing() && !across.contains(scale.x(now_ms)) {
            scale.start_ms = now_ms;
        }
        scale.keep_within(length_ms);
        self.zoom = (scale.span_ms < length_ms).then_some((scale.start_ms, scale.span_ms));
        scale
    }

    fn row(
        &mut self,
        cx: &Context,
        ui: &mut Ui,
        track: Track,
        [name, rect]: [Rect; 2],
        scale: Scale,
    ) -> Option<TrackInput> {
        let run = cx.workbench().preview.run()?;
        let theme = cx.theme;
        let level = run.timeline().level();
        let title = match track {
            Track::Entity(entity) => level.label(entity),
            Track::Level if level.profile.has_scripts() => "Player and script".to_owned(),
            Track::Level => "Player".to_owned(),
        };
        let id = ui.scope_id().with(track.entity());

        let header = ui.interact(name, id.with("name"), Sense::CLICK);
        header.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Select {title}")));
        let short = track.entity().map_or(title.clone(), |it| level.short_label(it));
        paint_header(cx, ui, run, track, &header, &short);
        let selects = if header.on_hover_text(&title).clicked() { track.entity() } else { None };

        let response = ui.interact(rect.expand2(vec2(GAP, 0.0)), id, Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, format!("Track of {title}")));
        let painter = ui.painter().with_clip_rect(rect.expand2(vec2(GAP - 2.0, 0.0)));
        let lane = Lane { run, track, rect, scale, painter, margin_painter: ui.painter(), theme };
        let lines = lane.paint(response.hover_pos());
        if !lines.is_empty() && !response.context_menu_opened() {
            response.clone().on_hover_text_at_pointer(lines.join("\n"));
        }
        self.work_lane(ui, &lane, &response).or(selects.map(TrackInput::Select))
    }

    fn work_lane(&mut self, ui: &Ui, lane: &Lane<'_>, response: &Response) -> Option<TrackInput> {
        let frame_ms = lane.run.timeline().simulation().frame_ms();
        let frame_at = |x| {
            let time_ms = (lane.scale.time_ms(x) / f64::from(frame_ms)).round() as i32 * frame_ms;
            time_ms.min(lane.run.length_ms())
        };
        if response.secondary_clicked()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            self.menu = (frame_at(pointer.x), lane.event_at(pointer));
        }
        let mut wanted = None;
        if lane.track != Track::Level || self.menu.1.is_some() {
            response.context_menu(|ui| wanted = self.menu(ui, lane.track));
        }
        if response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_pressed())
        {
            let origin = ui.input(|input| input.pointer.press_origin());
            self.dragged_event = origin.and_then(|origin| lane.event_at(origin));
        }
        match (self.dragged_event, response.interact_pointer_pos()) {
            (Some(index), Some(pointer)) if response.dragged_by(PointerButton::Primary) => {
                let time_ms = frame_at(pointer.x);
                let has_moved = lane.run.timeline().events().get(index)?.time_ms != time_ms;
                has_moved.then_some(TrackInput::Move { index, time_ms })
            }
            (Some(_), _) if !response.clicked() => wanted,
            _ => wanted.or(scrub(response, lane.scale)),
        }
    }

    fn menu(&self, ui: &mut Ui, track: Track) -> Option<TrackInput> {
        let ((time_ms, event), mut wanted) = (self.menu, None);
        if let Some(index) = event
            && ui.button("Remove this event").clicked()
        {
            wanted = Some(TrackInput::Remove(index));
        }
        let actions =
            track.entity().map(|it| [("Use", Action::Use(it)), ("Shoot", Action::Shoot(it))]);
        for (verb, action) in actions.into_iter().flatten() {
            if ui.button(format!("{verb} it at {}", seconds(time_ms.into()))).clicked() {
                wanted = Some(TrackInput::Add(Event { time_ms, action }));
            }
        }
        wanted
    }

    fn act_on(&mut self, cx: &mut Context, ui: &Ui, wanted: TrackInput) {
        match wanted {
            TrackInput::Seek(time_ms) => cx.queue(TimelineAction::Seek { time_ms }),
            TrackInput::Select(entity) => select(cx, &[entity]),
            TrackInput::Add(event) => cx.queue(TimelineAction::AddEvent(event)),
            TrackInput::Move { index, time_ms } => {
                // A drag, which must learn at once where the event now stands in the list.
                self.dragged_event = cx.map.workbench.preview.move_event(index, time_ms)
            }
            TrackInput::Remove(index) => cx.queue(TimelineAction::RemoveEvent(index)),
        }
        ui.ctx().request_repaint();
    }
}

fn scrub(response: &Response, scale: Scale) -> Option<TrackInput> {
    let is_scrubbing = response.clicked() || response.dragged_by(PointerButton::Primary);
    if !is_scrubbing {
        return None;
    }
    let pointer = response.interact_pointer_pos()?;
    Some(TrackInput::Seek(scale.time_ms(pointer.x).round()))
}

/// The entity's name, and how far it has gone at this moment.
fn paint_header(cx: &Context, ui: &Ui, run: &Run, track: Track, header: &Response, title: &str) {
    let theme = cx.theme;
    let painter = ui.painter();
    let rect = header.rect;
    let id = track.entity().and_then(|entity| run.timeline().level().id_of(entity));
    let document = cx.document();
    let selection = cx.editor().selection();
    let is_selected = id.filter(|&id| document.entity(id).is_some()).is_some_and(|id| {
        selection.contains(id)
            || document.primitives_of(id).next().is_some_and(|(it, _)| selection.contains(it))
    });
    if is_selected {
        painter.rect_filled(rect, RADIUS, ui.visuals().selection.bg_fill);
    } else if header.hovered() {
        painter.rect_filled(rect, RADIUS, theme.control);
    }
    let mut room = rect.shrink2(vec2(GAP / 2.0, 0.0));
    if let Some((curve, unit)) =
        track.entity().and_then(|it| run.curve(it)).filter(|it| !it.0.is_flat())
    {
        let text = lane::amount(curve.at(run.timeline().time_ms()), unit);
        let value = painter.text(
            room.right_center(),
            Align2::RIGHT_CENTER,
            text,
            FontId::monospace(12.0),
            theme.accent,
        );
        room.max.x = value.left().min(room.right() - 32.0) - GAP / 2.0;
    }
    let mut job = egui::text::LayoutJob::simple(
        title.to_owned(),
        FontId::proportional(12.5),
        theme.text,
        room.width(),
    );
    job.wrap.max_rows = if rect.height() > 32.0 { 2 } else { 1 };
    job.wrap.break_anywhere = job.wrap.max_rows == 1;
    let text = painter.layout_job(job);
    painter.galley(pos2(room.left(), room.center().y - text.size().y / 2.0), text, theme.text);
}

fn paint_playhead(cx: &Context, ui: &Ui, scale: Scale, down: Rangef) {
    let preview = &cx.workbench().preview;
    let theme = cx.theme;
    let x = preview.run().map(|run| scale.x(run.timeline().time_ms()));
    let Some(x) = x.filter(|&x| scale.across.expand(1.0).contains(x)) else { return };
    let colour = if preview.is_showing() { theme.strong_text } else { theme.weak_text };
    let tip = pos2(x, down.min + RULER_HEIGHT);
    let head = vec![tip, tip + vec2(-5.0, -8.0), tip + vec2(5.0, -8.0)];
    ui.painter().vline(x, tip.y..=down.max, Stroke::new(1.5, colour));
    ui.painter().add(egui::Shape::convex_polygon(head, colour, Stroke::NONE));
}
