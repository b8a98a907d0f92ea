//! In a game of the user's own, the way from a selected class to the dialog that makes it a door.

use egui::Ui;
use jamb_assets::definitions::ClassKind;
use jamb_workspace::project::DoorDeclaration;

use crate::action::GameAction;
use crate::context::Context;

pub fn show(cx: &Context, ui: &mut Ui, class: &str) {
    let game = cx.map.game();
    let definition = game.definitions.class(class);
    let is_point = definition.is_some_and(|it| it.kind == ClassKind::Point);
    if game.profile.body.is_none() || is_point || !DoorDeclaration::can_move(class) {
        return;
    }
    let is_door = game.profile.mover(class).is_some();
    if is_door {
        ui.weak(
            "This motion is Jamb's, from the keys that you named. Your game's code may differ.",
        );
    }
    let label = if is_door { "Change which keys it reads…" } else { "This class is a door…" };
    if ui.link(label).clicked() {
        cx.queue(GameAction::DeclareDoor(Some(class.to_owned())));
    }
}
