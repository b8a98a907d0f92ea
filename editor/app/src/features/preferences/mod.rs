//! The Preferences dialog, and handing the settings to the editor.

mod bindings;

use egui::{Slider, Ui};
use glam::DVec2;
use jamb_tools::features::navigation::FLY_SPEED_RANGE;
use jamb_tools::keymap::{Keymap, Preset};

use self::bindings::Bindings;
use super::Feature;
use crate::shell::dialog::{self, Dialog, Flow};
use crate::theme::GAP;
use crate::{App, Command, widgets};

pub(super) const FEATURE: Feature = Feature {
    commands: &[
        Command::new("preferences", "Preferences…", |app, _| {
            app.open_dialog(Preferences::default())
        })
        .help("Sets the look of the window, the camera, and the keys.")
        .menu("Edit")
        .keys(&["Ctrl+Comma"]),
        Command::new("preferences keys", "Change the keys…", |app, _| {
            app.open_dialog(Preferences { shows_keys: true, ..Default::default() })
        })
        .help("Lists every command's keys, and lets you change them.")
        .menu("Edit"),
    ],
    started: |app| {
        app.editor.navigation.is_level = app.settings.flies_level;
        apply(app);
        rebuild_keymap(app);
    },
    frame_done: |app| app.settings.flies_level = app.editor.navigation.is_level,
    ..Feature::NONE
};

const SCALES: [f32; 6] = [0.75, 1.0, 1.25, 1.5, 1.75, 2.0];
/// What the far clip starts at when it is switched on.
const FIRST_FAR_CLIP: f64 = 8192.0;

fn apply(app: &mut App) {
    let settings = &app.settings;
    let upward = if settings.inverts_look { -1.0 } else { 1.0 };
    app.editor.navigation.look_scale = DVec2::new(1.0, upward) * settings.look_speed;
    app.ctx.set_zoom_factor(settings.interface_scale.clamp(SCALES[0], SCALES[SCALES.len() - 1]));
}

fn preset(app: &App) -> Preset {
    Preset::named(app.settings.keymap.as_deref())
}

fn rebuild_keymap(app: &mut App) {
    let mut chords = preset(app).overrides(&app.commands);
    chords.extend(app.settings.key_overrides.clone());
    let (keymap, problems) = Keymap::new(&app.commands, &chords);
    (app.keymap, app.editor.navigation.preset) = (keymap, preset(app));
    problems.into_iter().for_each(|problem| app.warn(problem));
}

#[derive(Default)]
struct Preferences {
    shows_keys: bool,
    bindings: Bindings,
}

impl Dialog for Preferences {
    fn title(&self) -> String {
        "Preferences".into()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow {
        let before = app.settings.clone();
        self.bindings.listen(app, ui);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_keys, false, "General");
            ui.selectable_value(&mut self.shows_keys, true, "Keys and mouse");
        });
        ui.separator();
        // One height for both pages, so that the tabs stay under the pointer.
        let height = (ui.ctx().content_rect().height() - 230.0).clamp(120.0, 440.0);
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
            ui.set_height(height);
            if self.shows_keys {
                self.bindings.show(app, ui);
            } else {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| general(app, ui));
            }
        });
        if (&before.keymap, &before.key_overrides)
            != (&app.settings.keymap, &app.settings.key_overrides)
        {
            rebuild_keymap(app);
        }
        if before != app.settings {
            apply(app);
            app.save_settings();
        }
        dialog::buttons(ui, |ui| Flow::close_if(widgets::primary_button(ui, "Close").clicked()))
    }
}

fn general(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().slider_width = 240.0;
    widgets::section(ui, "Window");
    let mut is_light = app.settings.theme == "light";
    if ui.checkbox(&mut is_light, "Light theme").changed() {
        app.run("theme light");
    }
    let settings = &mut app.settings;
    ui.checkbox(&mut settings.use_built_in_file_browser, "Use Jamb's own file browser");
    ui.horizontal(|ui| {
        ui.label("Size of the interface");
        for scale in SCALES {
            ui.selectable_value(
                &mut settings.interface_scale,
                scale,
                format!("{}%", scale * 100.0),
            );
        }
    });

    ui.add_space(GAP);
    widgets::section(ui, "Camera");
    let navigation = &mut app.editor.navigation;
    ui.checkbox(&mut navigation.is_level, "Keep the height while flying forward");
    ui.checkbox(&mut settings.inverts_look, "Invert looking up and down");
    let speeds = FLY_SPEED_RANGE[0]..=FLY_SPEED_RANGE[1];
    let speed = Slider::new(&mut navigation.fly_speed, speeds).logarithmic(true).integer();
    ui.add(speed.text("Fly speed, in units a second"));
    let look = Slider::new(&mut settings.look_speed, 0.1..=5.0).logarithmic(true);
    ui.add(look.fixed_decimals(2).text("Mouse look speed"));
    let mut is_limited = settings.far_clip.is_some();
    if ui
        .checkbox(
            &mut is_limited,
            "Choose how far the view draws; without this, only huge maps are clipped",
        )
        .changed()
    {
        settings.far_clip = is_limited.then_some(FIRST_FAR_CLIP);
    }
    if let Some(distance) = &mut settings.far_clip {
        let slider = Slider::new(distance, 512.0..=65_536.0).logarithmic(true).integer();
        ui.add(slider.text("How far, in units"));
    }

    ui.add_space(GAP);
    widgets::section(ui, "Compilers");
    if ui.button("Presets and programs…").clicked() {
        app.run("build setup");
    }
}
