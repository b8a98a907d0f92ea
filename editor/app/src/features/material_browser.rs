//! The game's materials as thumbnails. A click puts one on the selection and on new brushes.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};

use egui::{Color32, ColorImage, Rect, Role, Sense, Stroke, TextureHandle, Ui, WidgetInfo, vec2};
use jamb_assets::materials::{Image, Materials};
use jamb_tools::features::materials::use_material;

use super::{Feature, Panel, Place, panel_command};
use crate::theme::RADIUS;
use crate::{App, widgets};

const TITLE: &str = "Materials";
const THUMBNAIL_PIXELS: u32 = 96;
const SMALLEST_TILE: f32 = 72.0;
const CAPTION_HEIGHT: f32 = 16.0;

pub const FEATURE: Feature = Feature {
    commands: &[panel_command!("panel materials", TITLE)],
    panels: &[Panel { title: TITLE, place: Place::LowerRight, is_open_at_first: true, ui: panel }],
    ..Feature::NONE
};

#[derive(Default)]
struct Browser {
    search: String,
    library: Option<Library>,
}

struct Library {
    materials: Arc<Materials>,
    names: Vec<String>,
    /// `None` while it is being decoded.
    thumbnails: HashMap<String, Option<TextureHandle>>,
    wanted: mpsc::Sender<String>,
    decoded: mpsc::Receiver<(String, ColorImage)>,
}

impl Library {
    fn new(app: &App) -> Self {
        let materials = app.editor.game().materials.clone();
        let ((wanted, jobs), (results, decoded)) = (mpsc::channel::<String>(), mpsc::channel());
        let (source, wake) = (materials.clone(), app.waker());
        std::thread::spawn(move || {
            for name in jobs {
                let Ok(picture) = source.picture(&name) else { continue };
                if results.send((name, shrink(&picture))).is_err() {
                    return;
                }
                wake();
            }
        });
        Self { names: materials.names(), materials, thumbnails: HashMap::new(), wanted, decoded }
    }
}

fn shrink(picture: &Image) -> ColorImage {
    let side = THUMBNAIL_PIXELS;
    let small = Image::from_fn(side, side, |x, y| {
        picture.pixel(x * picture.width / side, y * picture.height / side)
    });
    ColorImage::from_rgba_unmultiplied([side as usize; 2], &small.rgba)
}

fn panel(app: &mut App, ui: &mut Ui) {
    app.with_state(|Browser { search, library }: &mut Browser, app| {
        library.take_if(|library| !Arc::ptr_eq(&library.materials, &app.editor.game().materials));
        let library = library.get_or_insert_with(|| Library::new(app));
        for (name, image) in library.decoded.try_iter() {
            let texture = ui.ctx().load_texture(&name, image, egui::TextureOptions::LINEAR);
            library.thumbnails.insert(name, Some(texture));
        }
        widgets::search_field(ui, search, "Search materials");
        let search = search.to_lowercase();
        let names: Vec<_> = library.names.iter().filter(|name| name.contains(&search)).collect();
        let gap = ui.spacing().item_spacing.x;
        let columns = ((ui.available_width() + gap) / (SMALLEST_TILE + gap)).floor().max(1.0);
        let side = ((ui.available_width() + gap) / columns - gap).floor();
        let rows: Vec<_> = names.chunks(columns as usize).collect();
        let area = egui::ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, side + CAPTION_HEIGHT, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                ui.horizontal(|ui| {
                    for &name in *row {
                        let thumbnail = library
                            .thumbnails
                            .entry(name.clone())
                            .or_insert_with(|| library.wanted.send(name.clone()).ok().and(None));
                        tile(app, ui, name, thumbnail.as_ref(), side);
                    }
                });
            }
        });
    });
}

fn tile(app: &mut App, ui: &mut Ui, name: &str, thumbnail: Option<&TextureHandle>, side: f32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let (theme, picture) = (app.theme(), Rect::from_min_size(rect.min, vec2(side, side)));
    ui.painter().rect_filled(picture, RADIUS, theme.sunken);
    if let Some(thumbnail) = thumbnail {
        egui::Image::new(thumbnail).corner_radius(RADIUS).paint_at(ui, picture);
    }
    let is_current = app.editor.material.as_str() == name;
    let (outline, text) = match (is_current, response.hovered()) {
        (true, _) => (theme.accent, theme.accent),
        (_, true) => (theme.text, theme.text),
        _ => (Color32::TRANSPARENT, theme.weak_text),
    };
    ui.painter().rect_stroke(picture, RADIUS, Stroke::new(2.0, outline), egui::StrokeKind::Inside);
    let caption = egui::WidgetText::from(name.rsplit('/').next().unwrap_or(name));
    let caption =
        caption.into_galley(ui, Some(egui::TextWrapMode::Truncate), side, egui::TextStyle::Small);
    ui.painter().galley(picture.left_bottom() + vec2(0.0, 1.0), caption, text);
    if response.on_hover_text(name).clicked() {
        let outcome = use_material(&mut app.editor, name.into());
        app.editor.report(outcome);
    }
}
