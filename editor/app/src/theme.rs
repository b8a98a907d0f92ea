//! The design tokens, and egui's style made from them.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2};
use jamb_scene::{Colour, Palette};

pub const RADIUS: u8 = 4;
/// Between neighbours, and around a panel's content.
pub const GAP: f32 = 8.0;
/// The height of a field, a button and a row of a list.
pub const ROW_HEIGHT: f32 = 22.0;

pub struct Theme {
    /// Behind everything: bars and the gaps between panels.
    pub window: Color32,
    pub panel: Color32,
    /// Menus, dialogs and cards.
    pub raised: Color32,
    /// Text fields and other wells.
    pub sunken: Color32,
    pub control: Color32,
    pub outline: Color32,
    pub text: Color32,
    pub strong_text: Color32,
    pub weak_text: Color32,
    pub accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub code_keyword: Color32,
    pub code_event: Color32,
    /// The views' colours.
    pub palette: Palette,
}

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// A view's colour, for painting beside or over it.
pub fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

const DARK: Theme = Theme {
    window: hex(0x14161a),
    panel: hex(0x1e2127),
    raised: hex(0x272b33),
    sunken: hex(0x14161a),
    control: hex(0x333843),
    outline: hex(0x363b46),
    text: hex(0xd5d9e1),
    strong_text: hex(0xffffff),
    weak_text: hex(0x9199a8),
    accent: hex(0xf0a843),
    good: hex(0x6fcf7f),
    warning: hex(0xf2cb5a),
    error: hex(0xff7a73),
    code_keyword: hex(0xc9a0f5),
    code_event: hex(0x72b8f7),
    palette: Palette::DARK,
};

const LIGHT: Theme = Theme {
    window: hex(0xe2e5ea),
    panel: hex(0xf3f4f7),
    raised: hex(0xfcfcfd),
    sunken: hex(0xffffff),
    control: hex(0xdadee5),
    outline: hex(0xc5cad4),
    text: hex(0x22262e),
    strong_text: hex(0x000000),
    weak_text: hex(0x5d6574),
    accent: hex(0xa85a00),
    good: hex(0x1d7a33),
    warning: hex(0x8a6400),
    error: hex(0xc62828),
    code_keyword: hex(0x7a35b8),
    code_event: hex(0x1565b0),
    palette: Palette::LIGHT,
};

impl Theme {
    pub fn of(ctx: &egui::Context) -> &'static Self {
        if ctx.theme() == egui::Theme::Dark { &DARK } else { &LIGHT }
    }

    pub fn install(ctx: &egui::Context) {
        egui_material_icons::initialize(ctx);
        ctx.style_mut_of(egui::Theme::Dark, |style| DARK.apply(style));
        ctx.style_mut_of(egui::Theme::Light, |style| LIGHT.apply(style));
        ctx.options_mut(|options| {
            // Ctrl with plus and minus belongs to the keymap.
            options.zoom_with_keyboard = false;
            // Or a slow frame between press and release would lose the click.
            options.input_options.max_click_duration = f64::INFINITY;
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
    }

    /// By its name in the settings: `dark` or `light`.
    pub fn choose(ctx: &egui::Context, name: &str) {
        ctx.set_theme(if name == "light" { egui::Theme::Light } else { egui::Theme::Dark });
    }

    pub fn bar_frame(&self) -> Frame {
        Frame::new().fill(self.window).inner_margin(Margin::symmetric(GAP as i8, 3))
    }

    /// Sets a group apart inside a panel, or floats over a view.
    pub fn card(&self) -> Frame {
        Frame::new().fill(self.raised).corner_radius(RADIUS + 2).inner_margin(GAP)
    }

    fn apply(&self, style: &mut egui::Style) {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Heading, FontId::proportional(17.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 4.0);
        spacing.button_padding = vec2(GAP, 3.0);
        spacing.interact_size.y = ROW_HEIGHT;
        spacing.tooltip_width = 380.0;
        spacing.scroll.dormant_handle_opacity = 0.35;

        let visuals = &mut style.visuals;
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.raised;
        visuals.extreme_bg_color = self.sunken;
        visuals.code_bg_color = self.sunken;
        visuals.faint_bg_color = self.raised;
        visuals.weak_text_color = Some(self.weak_text);
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.error;
        visuals.hyperlink_color = self.accent;
        visuals.selection.bg_fill = self.panel.lerp_to_gamma(self.accent, 0.25);
        visuals.selection.stroke = Stroke::new(1.0, self.accent);
        visuals.window_stroke = Stroke::new(1.0, self.outline);
        visuals.window_corner_radius = CornerRadius::same(RADIUS * 2);
        visuals.menu_corner_radius = CornerRadius::same(RADIUS + 2);
        let color = Color32::from_black_alpha(70);
        visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color };
        visuals.window_shadow = visuals.popup_shadow;
        visuals.slider_trailing_fill = true;
        // A blinking cursor would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke.color = self.accent;

        let lit = |share| self.control.lerp_to_gamma(self.text, share);
        let widgets = &mut visuals.widgets;
        for (widget, fill, text, outline) in [
            (&mut widgets.noninteractive, self.panel, self.text, self.outline),
            (&mut widgets.inactive, self.control, self.text, lit(0.12)),
            (&mut widgets.hovered, lit(0.1), self.strong_text, lit(0.25)),
            (&mut widgets.active, lit(0.2), self.strong_text, self.accent),
            (&mut widgets.open, self.control, self.strong_text, self.outline),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = text;
            widget.bg_stroke = Stroke::new(1.0, outline);
            widget.corner_radius = CornerRadius::same(RADIUS);
            widget.expansion = 0.0;
        }
    }
}
