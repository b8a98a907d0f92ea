//! Playing in the window: held keys and the pointer while walking.

use egui::Event;
use jamb_tools::Workbench;
use jamb_tools::preview::Controls;

use super::pointer::shield_window;
use crate::action::WindowAction;
use crate::context::Context;
use crate::keys::{Hold, Keys};
use crate::panel_id::PanelId;

/// How the last frame found the walk.
#[derive(Default)]
pub struct Walk {
    was_walking: bool,
    was_showing: bool,
}

impl Walk {
    /// Whether held keys must leave the editor's camera alone, as in the frame that ends a walk.
    pub fn has_keys(&self, workbench: &Workbench) -> bool {
        workbench.preview.viewpoint().is_some() || self.was_walking
    }

    pub fn steer(
        &mut self,
        cx: &mut Context,
        ctx: &egui::Context,
        keys: &mut Keys,
        has_dialog: bool,
    ) {
        if has_dialog || ctx.input(|input| input.events.contains(&Event::WindowFocused(false))) {
            cx.map.workbench.preview.rest();
        }
        let preview = &cx.workbench().preview;
        let is_walking = preview.is_walking();
        let is_showing = preview.is_showing();
        let is_replay = !preview.is_in_walk() && preview.run().is_some_and(|run| run.has_player());
        if is_replay && is_showing && !self.was_showing {
            cx.queue(WindowAction::ShowPanel(PanelId::Timeline));
        }
        if self.was_walking && !is_walking {
            // A key that is still down would fly the editor's camera away.
            keys.held.clear();
            after_walk(cx);
        }
        *self = Self { was_walking: is_walking, was_showing: is_showing };
        if is_walking {
            hold_controls(cx, ctx, keys);
            shield_window(ctx, "Playing the level");
            // The frame after the walk has tidying up to do.
            ctx.request_repaint();
        }
    }
}

fn hold_controls(cx: &mut Context, ctx: &egui::Context, keys: &Keys) {
    let mut held = keys.held.clone();
    // A tap that began and ended within one frame still counts for that frame.
    ctx.input(|input| {
        held.extend(input.events.iter().filter_map(|event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, .. } => {
                Some(physical_key.unwrap_or(key))
            }
            _ => None,
        }));
    });
    let holds = [Hold::FORWARD, Hold::BACK, Hold::LEFT, Hold::RIGHT, Hold::JUMP, Hold::CROUCH];
    let [forward, back, left, right, jump, crouch] =
        holds.map(|hold| hold.keys(cx.settings).iter().any(|key| held.contains(key)));
    let walk = ctx.input(|input| input.modifiers.shift);
    cx.map.workbench.preview.hold(Controls { forward, back, left, right, jump, crouch, walk });
}

fn after_walk(cx: &mut Context) {
    let preview = &cx.workbench().preview;
    if preview.is_resting() {
        cx.queue(WindowAction::ShowPanel(PanelId::Timeline));
    } else if !preview.is_showing()
        && let Some(run) = preview.run()
    {
        let key = cx.shortcut("preview play");
        cx.map.say(format!("{} is recorded; {key} replays it on the timeline", run.title()));
    }
}
