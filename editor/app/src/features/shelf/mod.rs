//! What the entity browser, the prefab browser and the model picker share: a grid of pictures,
//! and dragging one of them into a view.

pub mod entities;
pub mod prefabs;
mod thumbnails;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Color32, DragAndDrop, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use egui_material_icons::icons::ICON_DEPLOYED_CODE;
use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::{edit, objects};
use jamb_scene::Colour;
use jamb_tools::command::quote;
use jamb_tools::features::prefabs::Prefab;
use jamb_tools::input::{Modifiers, Pointer};
use jamb_tools::{Editor, Outcome};

use self::thumbnails::Thumbnails;
use super::Feature;
use crate::App;
use crate::theme::{self, RADIUS};

pub const FEATURE: Feature =
    Feature { over_view: carry, frame_done: drop_or_forget, ..Feature::NONE };

const SMALLEST_TILE: f32 = 68.0;
const CAPTION_HEIGHT: f32 = 30.0;

/// What a tile offers.
#[derive(Clone)]
pub enum Ware {
    /// A point entity's class.
    Point(String),
    /// A brush entity's class.
    Solid(String),
    Model(String),
    BuiltIn(Prefab),
    File(PathBuf),
}

impl Ware {
    pub fn name(&self) -> String {
        match self {
            Self::Point(class) | Self::Solid(class) => class.clone(),
            Self::Model(path) => path.rsplit('/').next().unwrap_or(path).to_owned(),
            Self::BuiltIn(prefab) => prefab.name.clone(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    /// What tells it from all others.
    pub fn key(&self) -> String {
        match self {
            Self::Model(path) => path.clone(),
            Self::File(path) => path.display().to_string(),
            _ => self.name(),
        }
    }

    fn prefab(&self, game: &Game) -> Outcome<Option<Prefab>> {
        match self {
            Self::BuiltIn(prefab) => Ok(Some(prefab.clone())),
            Self::File(path) => Prefab::open(path, game).map(Some),
            _ => Ok(None),
        }
    }
}

/// Draws the tiles that are in view, and hands each one's response to `respond`.
pub fn grid(
    app: &mut App,
    ui: &mut Ui,
    wares: &[Ware],
    mut respond: impl FnMut(&mut App, &Ware, Response),
) {
    if wares.is_empty() {
        ui.weak("Nothing matches.");
    }
    let gap = ui.spacing().item_spacing.x;
    let columns = ((ui.available_width() + gap) / (SMALLEST_TILE + gap)).floor().max(1.0);
    let width = ((ui.available_width() + gap) / columns - gap).floor();
    let rows = wares.chunks(columns as usize);
    let area = egui::ScrollArea::vertical().auto_shrink(false);
    area.show_rows(ui, width.min(SMALLEST_TILE) + CAPTION_HEIGHT, rows.len(), |ui, visible| {
        for row in rows.take(visible.end).skip(visible.start) {
            ui.horizontal(|ui| {
                for ware in row {
                    let response = tile(app, ui, ware, width);
                    respond(app, ware, response);
                }
            });
        }
    });
}

fn tile(app: &mut App, ui: &mut Ui, ware: &Ware, width: f32) -> Response {
    let (theme, name, side) = (app.theme(), ware.name(), width.min(SMALLEST_TILE));
    let (_, rect) = ui.allocate_space(vec2(width, side + CAPTION_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with(ware.key()), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let well = Rect::from_min_size(rect.min, vec2(width, side));
    ui.painter().rect_filled(well, RADIUS, theme::colour(theme.palette.background));
    if let Ware::Solid(class) = ware {
        let icon = ICON_DEPLOYED_CODE.rich_text().size(side / 2.0).color(class_colour(app, class));
        let icon = egui::WidgetText::from(icon).into_galley(ui, None, width, egui::TextStyle::Body);
        ui.painter().galley(well.center() - icon.size() / 2.0, icon, theme.text);
    } else if let Some(picture) = Thumbnails::get(app, ware) {
        let square = Rect::from_center_size(well.center(), vec2(side, side));
        egui::Image::new(&picture).corner_radius(RADIUS).paint_at(ui, square);
    }
    let (outline, colour) = match response.hovered() || response.dragged() {
        true => (theme.accent, theme.strong_text),
        false => (Color32::TRANSPARENT, theme.text),
    };
    ui.painter().rect_stroke(well, RADIUS, Stroke::new(1.5, outline), egui::StrokeKind::Inside);
    let font = egui::TextStyle::Small.resolve(ui.style());
    let mut caption = egui::text::LayoutJob::simple(name, font, colour, width);
    (caption.wrap.max_rows, caption.halign) = (2, egui::Align::Center);
    ui.painter().galley(
        well.center_bottom() + vec2(0.0, 1.0),
        ui.painter().layout_job(caption),
        colour,
    );
    response
}

pub fn class_colour(app: &App, class: &str) -> Color32 {
    let class = app.editor.game().definitions.class(class);
    class.map_or(app.theme().weak_text, |class| theme::colour(Colour::from_unit(class.color)))
}

/// A point entity or a prefab on its way into the map.
enum Load {
    Point(String),
    Prefab(Prefab),
}

impl Load {
    fn of(ware: &Ware, game: &Game) -> Outcome<Self> {
        Ok(ware.prefab(game)?.map_or_else(|| Self::Point(ware.name()), Self::Prefab))
    }

    fn offset(&self, editor: &mut Editor, view: usize, position: DVec2) -> DVec3 {
        let bounds = match self {
            Self::Point(class) => objects::class_bounds(editor.game(), class),
            Self::Prefab(prefab) => prefab.bounds,
        };
        let (view, motion, modifiers) = (editor.views[view], DVec2::ZERO, Modifiers::NONE);
        editor.resting_offset(&Pointer { view, position, motion, modifiers }, bounds)
    }

    fn draft(&self, editor: &mut Editor, offset: DVec3) -> Outcome {
        editor.draft(|edit| match self {
            Self::Point(class) => edit::place_entity(edit, class, offset).map(drop),
            Self::Prefab(prefab) => prefab.place(edit, offset),
        })
    }

    fn label(&self) -> String {
        let (Self::Point(name) | Self::Prefab(Prefab { name, .. })) = self;
        format!("Place {name}")
    }
}

/// A click makes the selection such an entity, or places it mid-view. A drag carries it there.
fn offer(app: &mut App, ware: &Ware, tile: &Response) {
    if let Ware::Solid(class) = ware {
        if tile.clicked() || tile.drag_stopped() {
            app.run(format!("make {}", quote(class)));
        }
    } else if tile.clicked() || tile.drag_started() {
        let load = Load::of(ware, app.editor.game());
        match app.editor.report(load) {
            Some(load) if tile.clicked() => place_mid_view(&mut app.editor, &load),
            Some(load) => DragAndDrop::set_payload(&app.ctx, load),
            None => {}
        }
    }
}

fn place_mid_view(editor: &mut Editor, load: &Load) {
    let offset = load.offset(editor, editor.active_view, editor.view().size / 2.0);
    let outcome = load.draft(editor, offset);
    editor.report(outcome);
    editor.commit_draft(&load.label());
}

/// What is shown in the map while it is dragged over a view.
#[derive(Default)]
struct Carried {
    shown: Option<(Arc<Load>, DVec3)>,
    is_over_a_view: bool,
}

fn carry(app: &mut App, ui: &mut Ui, view: usize, rect: Rect) {
    let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|&at| rect.contains(at));
    let Some((load, at)) = DragAndDrop::payload::<Load>(ui.ctx()).zip(pointer) else { return };
    let position = DVec2::new((at.x - rect.left()).into(), (at.y - rect.top()).into());
    let offset = load.offset(&mut app.editor, view, position);
    app.with_state(|carried: &mut Carried, app| {
        carried.is_over_a_view = true;
        if carried.shown.as_ref().is_none_or(|(_, shown)| *shown != offset) {
            let outcome = load.draft(&mut app.editor, offset);
            app.editor.report(outcome);
            carried.shown = Some((load, offset));
            app.ctx.request_repaint();
        }
    });
}

fn drop_or_forget(app: &mut App) {
    let is_released = app.ctx.input(|input| input.pointer.any_released());
    let carried = app.state_mut::<Carried>();
    let is_over_a_view = std::mem::take(&mut carried.is_over_a_view);
    let Some((load, _)) = carried.shown.take_if(|_| is_released || !is_over_a_view) else { return };
    if is_over_a_view {
        app.editor.commit_draft(&load.label());
    }
    app.editor.cancel_draft();
    app.ctx.request_repaint();
}
