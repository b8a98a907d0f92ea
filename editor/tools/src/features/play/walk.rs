//! Playing the level: starting and leaving, and what the mouse and the action keys do meanwhile.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::OpenedBy;
use jamb_document::edit::Outcome;
use jamb_sim::{Action, Level, Pose, Side};

use crate::command::{FeatureCommand, Scope};
use crate::core::Editor;
use crate::input::{Button, PointerEvent};
use crate::preview::Preview;
use crate::tool::Hint;

#[derive(Clone, Copy, Debug)]
pub enum WalkAction {
    /// Walks from where the 3D camera is, or stops a walk.
    FromCamera,
    FromStart,
    /// Takes over the player where the timeline is.
    Resume,
    Stop,
    /// Stops time and frees the pointer.
    Rest,
    PressUseKey,
    ToggleSpectating,
    SwitchSide,
    /// On the panel of the nearest elevator.
    ChooseFloor(i32),
}

type Command = FeatureCommand<WalkAction, Preview>;

macro_rules! floor {
    ($number:literal) => {
        Command::new(concat!("play floor ", $number), concat!("Choose floor ", $number), |_| {
            Ok(WalkAction::ChooseFloor($number))
        })
        .help("While playing, sends the elevator that you are in, or the nearest, to this floor.")
        .keys(&[concat!($number)])
        .scope(Scope::Walking)
        .enabled_when(Preview::is_walking)
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("play", "Play from the camera", |_| Ok(WalkAction::FromCamera))
        .help("Walks the level from where the 3D camera is, or stops. The map does not change.")
        .menu("Play")
        .keys(&["F5"])
        .scope(Scope::Everywhere),
    Command::new("play from start", "Play from a player start", |_| Ok(WalkAction::FromStart))
        .help("Walks the level from the selected player start, or else the first.")
        .menu("Play")
        .keys(&["Shift+F5"])
        .scope(Scope::Everywhere),
    Command::new("play on", "Play on from this moment", |_| Ok(WalkAction::Resume))
        .help("Takes over the player where the timeline is. The rest of that run is forgotten.")
        .menu("Play")
        .keys(&["Ctrl+F5"])
        .enabled_when(|preview| preview.run().is_some_and(|run| run.has_player())),
    Command::new("play stop", "Stop", |_| Ok(WalkAction::Stop))
        .help("Shows the map as it is drawn again. The run stays on the timeline.")
        .menu("Play")
        .keys(&["Escape"])
        .scope(Scope::Walking)
        .enabled_when(Preview::is_showing),
    Command::new("play rest", "Pause and free the pointer", |_| Ok(WalkAction::Rest))
        .help(
            "Stops time until the view is clicked, so that the log and the inspector can be used.",
        )
        .keys(&["Tab"])
        .scope(Scope::Walking)
        .enabled_when(Preview::is_walking),
    Command::new("play use", "Press the use key", |_| Ok(WalkAction::PressUseKey))
        .help("While playing, works what is under the crosshair, in games that have a use key.")
        .keys(&["E", "Shift+E"])
        .scope(Scope::Walking)
        .enabled_when(Preview::is_walking),
    Command::new("play spectate", "Fly as a spectator", |_| Ok(WalkAction::ToggleSpectating))
        .help("While playing, flies through everything and touches nothing, or walks again.")
        .keys(&["N"])
        .scope(Scope::Walking)
        .enabled_when(Preview::is_walking),
    Command::new("play side", "Join the other side", |_| Ok(WalkAction::SwitchSide))
        .help("While playing Enemy Territory, changes between the Axis and the Allies.")
        .keys(&["T"])
        .scope(Scope::Walking)
        .enabled_when(Preview::is_walking),
    floor!(1),
    floor!(2),
    floor!(3),
    floor!(4),
    floor!(5),
    floor!(6),
    floor!(7),
    floor!(8),
    floor!(9),
];

/// On the side of the selected start, in a game that has sides.
fn start_walk(editor: &Editor, preview: &mut Preview, level: Arc<Level>, pose: Pose) -> Outcome {
    let start = editor.selection().entities().find(|&id| level.player_start_at(id).is_some());
    let side = level.side_at(start);
    preview.start_walk(level, pose);
    if let Some(side) = side {
        preview.act(Action::Join(side))?;
    }
    Ok(())
}

impl WalkAction {
    pub(crate) fn apply(self, editor: &mut Editor, preview: &mut Preview) -> Outcome {
        match self {
            Self::FromCamera if preview.is_in_walk() => preview.stop(),
            Self::FromCamera => {
                let level = preview.level(editor);
                let pose = camera_pose(editor, &level);
                start_walk(editor, preview, level, pose)?;
            }
            Self::FromStart => {
                let level = preview.level(editor);
                let pose = start_pose(editor, &level)?;
                start_walk(editor, preview, level, pose)?;
            }
            Self::Resume => {
                preview.updated_run(editor);
                preview.resume_walk()?;
            }
            Self::Stop => preview.stop(),
            Self::Rest => preview.rest(),
            Self::PressUseKey => preview.act(Action::UseKey)?,
            Self::ChooseFloor(floor) => preview.act(Action::Floor(floor))?,
            Self::SwitchSide => {
                let is_axis = preview.player().is_some_and(|player| player.side == Side::Axis);
                preview.act(Action::Join(if is_axis { Side::Allies } else { Side::Axis }))?;
            }
            Self::ToggleSpectating => {
                let is_spectator = preview.player().is_some_and(|player| player.is_spectator);
                preview.act(Action::Spectate(!is_spectator))?;
            }
        }
        Ok(())
    }
}

/// A key is offered only where the game has it, and something answers to it.
pub(crate) fn hints(preview: &Preview) -> Vec<Hint> {
    let Some(level) = preview.timeline().map(|timeline| timeline.level()) else {
        return Vec::new();
    };
    let has_floors = level.movers.iter().any(|mover| !mover.stops.is_empty());
    let has_use = level.movers.iter().any(|mover| mover.opened_by == Some(OpenedBy::UseKey));
    let other_side = match preview.player().map(|player| player.side) {
        Some(Side::Axis) => "join the Allies",
        _ => "join the Axis",
    };
    let hints = [
        (true, "W A S D", "move"),
        (true, "Shift", "walk"),
        (true, "Space", "jump"),
        (level.hull().crouched != level.hull().standing, "C", "crouch"),
        (true, "Click", "shoot"),
        (has_use, "E", "use"),
        (has_floors, "1 to 9", "choose a floor"),
        (level.profile.server.axis_start.is_some(), "T", other_side),
        (true, "N", "spectator"),
        (true, "Tab", "pause"),
        (true, "Esc", "stop"),
    ];
    hints
        .into_iter()
        .filter(|hint| hint.0)
        .map(|(_, key, effect)| Hint::Fixed(key, effect))
        .collect()
}

fn camera_pose(editor: &Editor, level: &Level) -> Pose {
    let camera = editor.views[0].camera;
    let position = camera.position.as_vec3() - Vec3::Z * level.hull().eye_height;
    Pose { position, angles: Vec3::new(camera.pitch as f32, camera.yaw as f32, 0.0) }
}

fn start_pose(editor: &Editor, level: &Level) -> Outcome<Pose> {
    let selected = editor.selection().entities().find_map(|id| level.player_start_at(id));
    let missing = || match level.profile.player_starts.first() {
        Some(class) => {
            format!("the map has no player start; place an {class}, or play from the camera").into()
        }
        None => "this game has no class of player start; play from the camera".into(),
    };
    selected.or_else(|| level.player_start()).ok_or_else(missing)
}

/// Returns whether the event was for the run, so that tools and the camera must not see it.
pub(crate) fn take_pointer(
    preview: &mut Preview,
    editor: &mut Editor,
    view: usize,
    event: PointerEvent,
    is_button_held: bool,
) -> bool {
    if preview.is_walking() {
        match event {
            PointerEvent::Motion(motion) => {
                let turn = editor.preferences.get().navigation.turn(motion);
                preview.look(turn.x, turn.y);
            }
            PointerEvent::Pressed(Button::Left) => {
                let outcome = preview.act(Action::AimedShot);
                editor.report(outcome);
            }
            _ => {}
        }
        return true;
    }
    // The 3D view is not the editor's camera, so nothing can be picked in it.
    if view != 0 || preview.viewpoint().is_none() || is_button_held {
        return false;
    }
    match event {
        PointerEvent::Pressed(Button::Left) if preview.is_resting() => {
            let outcome = preview.resume_walk();
            editor.report(outcome);
        }
        PointerEvent::Pressed(_) => preview.set_first_person(false),
        _ => {}
    }
    event != PointerEvent::Left
}
