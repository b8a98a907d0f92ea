//! The Preferences dialog.

mod bindings;
mod mouse;

use egui::{Slider, Ui};
use jamb_tools::core::FLY_SPEED_RANGE;

use self::bindings::Bindings;
use self::mouse::MousePage;
use super::dialog::{Dialog, Flow};
use crate::action::{BuildAction, WindowAction};
use crate::context::Context;
use crate::theme::GAP;
use crate::widgets;

pub const INTERFACE_SCALES: [f32; 6] = [0.75, 1.0, 1.25, 1.5, 1.75, 2.0];
/// What the far clip starts at when it is switched on.
const FIRST_FAR_CLIP: f64 = 8192.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    General,
    Keys,
    Mouse,
}

pub struct Preferences {
    page: Page,
    bindings: Bindings,
    mouse: MousePage,
}

impl Preferences {
    pub fn new(shows_keys: bool) -> Self {
        let page = if shows_keys { Page::Keys } else { Page::General };
        Self { page, bindings: Bindings::default(), mouse: MousePage::default() }
    }
}

impl Dialog for Preferences {
    fn title(&self) -> String {
        "Preferences".into()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let before = cx.settings.clone();
        self.bindings.listen(cx, ui);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::General, "General");
            ui.selectable_value(&mut self.page, Page::Keys, "Keys");
            ui.selectable_value(&mut self.page, Page::Mouse, "Mouse");
        });
        ui.separator();
        // One height for all pages, so that the tabs stay under the pointer.
        let height = (ui.ctx().content_rect().height() - 230.0).clamp(120.0, 440.0);
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
            ui.set_height(height);
            match self.page {
                Page::General => {
                    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| general(cx, ui));
                }
                Page::Keys => self.bindings.show(cx, ui),
                Page::Mouse => self.mouse.show(cx, ui),
            }
        });
        if before != *cx.settings {
            cx.queue(WindowAction::ApplySettings);
        }
        widgets::dialog_buttons(ui, |ui| {
            Flow::close_if(widgets::primary_button(ui, "Close").clicked())
        })
    }
}

fn general(cx: &mut Context, ui: &mut Ui) {
    ui.spacing_mut().slider_width = 240.0;
    widgets::section(ui, "Window");
    let mut is_light = cx.settings.theme == "light";
    if ui.checkbox(&mut is_light, "Light theme").changed() {
        cx.queue(WindowAction::ToggleTheme);
    }
    let settings = &mut cx.settings;
    ui.checkbox(&mut settings.use_built_in_file_browser, "Use Jamb's own file browser");
    ui.horizontal(|ui| {
        ui.label("Size of the interface");
        for scale in INTERFACE_SCALES {
            ui.selectable_value(
                &mut settings.interface_scale,
                scale,
                format!("{}%", scale * 100.0),
            );
        }
    });

    ui.add_space(GAP);
    widgets::section(ui, "Camera");
    ui.checkbox(&mut settings.flies_level, "Keep the height while flying forward");
    ui.checkbox(&mut settings.inverts_look, "Invert looking up and down");
    let speeds = FLY_SPEED_RANGE[0]..=FLY_SPEED_RANGE[1];
    let speed = Slider::new(&mut settings.fly_speed, speeds).logarithmic(true).integer();
    ui.add(speed.text("Fly speed, in units a second"));
    let look = Slider::new(&mut settings.look_speed, 0.1..=5.0).logarithmic(true);
    ui.add(look.fixed_decimals(2).text("Mouse look speed"));
    let mut is_limited = settings.far_clip.is_some();
    if ui.checkbox(&mut is_limited, "Limit how far the view draws").changed() {
        settings.far_clip = is_limited.then_some(FIRST_FAR_CLIP);
    }
    if let Some(distance) = &mut settings.far_clip {
        let slider = Slider::new(distance, 512.0..=65_536.0).logarithmic(true).integer();
        ui.add(slider.text("How far, in units"));
    }

    ui.add_space(GAP);
    widgets::section(ui, "Compilers");
    if ui.button("Presets and programs…").clicked() {
        cx.queue(BuildAction::SetUp);
    }
}
