//! The speaker in the status bar, which opens the volume and the mute.

use egui::{Button, Popup, PopupCloseBehavior, Slider, Ui};
use egui_material_icons::icons::{ICON_VOLUME_OFF, ICON_VOLUME_UP};

use crate::action::WindowAction;
use crate::context::Context;
use crate::controls::command_check_box;

pub fn show(cx: &Context, ui: &mut Ui) {
    let is_silent = cx.settings.is_muted || cx.settings.volume == 0.0;
    let icon = if is_silent { ICON_VOLUME_OFF } else { ICON_VOLUME_UP };
    let button = Button::new(icon.rich_text().weak()).frame_when_inactive(false);
    let button = ui.add(button).accessible_name("Sound").on_hover_text("Volume and mute");
    let popup = Popup::from_toggle_button_response(&button);
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let mut percent = (cx.settings.volume * 100.0).round();
        if ui
            .add(Slider::new(&mut percent, 0.0..=100.0).integer().suffix("%").text("Volume"))
            .changed()
        {
            cx.queue(WindowAction::SetVolume(percent / 100.0));
        }
        command_check_box(cx, ui, "mute", "Mute");
    });
}
