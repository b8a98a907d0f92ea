//! Playing the level: starting and leaving, and what the mouse and the action keys do meanwhile.

use glam::Vec3;
use jamb_assets::profile::OpenedBy;
use jamb_document::edit::Outcome;
use jamb_sim::{Action, Level, Pose};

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
}

type Command = FeatureCommand<WalkAction, Preview>;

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
        .keys(&["E"])
        .scope(Scope::Walking)
        .enabled_when(Preview::is_walking),
    Command::new("play spectate", "Fly as a spectator", |_| Ok(WalkAction::ToggleSpectating))
        .help("While playing, flies through everything and touches nothing, or walks again.")
        .keys(&["N"])
        .scope(Scope::Walking)
        .enabled_when(Preview::is_walking),
];

impl WalkAction {
    pub(crate) fn apply(self, editor: &mut Editor, preview: &mut Preview) -> Outcome {
        match self {
            Self::FromCamera if preview.is_in_walk() => preview.stop(),
            Self::FromCamera => {
                let level = preview.level(editor);
                let pose = camera_pose(editor, &level);
                preview.start_walk(level, pose);
            }
            Self::FromStart => {
                let level = preview.level(editor);
                let pose = start_pose(editor, &level)?;
                preview.start_walk(level, pose);
            }
            Self::Resume => {
                preview.updated_run(editor);
                preview.resume_walk()?;
            }
            Self::Stop => preview.stop(),
            Self::Rest => preview.rest(),
            Self::PressUseKey => preview.act(Action::UseKey)?,
            Self::ToggleSpectating => {
                let is_spectator = preview.player().is_some_and(|player| player.is_spectator);
                preview.act(Action::Spectate(!is_spectator))?;
            }
        }
        Ok(())
    }
}

const USE_HINT: Hint = Hint::Fixed("E", "use");
const CROUCH_HINT: Hint = Hint::Fixed("C", "crouch");
const HINTS: &[Hint] = &[
    Hint::Fixed("W A S D", "move"),
    Hint::Fixed("Space", "jump"),
    CROUCH_HINT,
    Hint::Fixed("Click", "shoot"),
    USE_HINT,
    Hint::Fixed("N", "spectator"),
    Hint::Fixed("Tab", "pause"),
    Hint::Fixed("Esc", "stop"),
];

/// The use key is offered only where something answers to it, and crouching where the game has it.
pub(crate) fn hints(preview: &Preview) -> Vec<Hint> {
    let mut movers = preview.timeline().into_iter().flat_map(|it| &it.level().movers);
    let has_use = movers.any(|mover| mover.opened_by == Some(OpenedBy::UseKey));
    let hull = preview.timeline().map(|it| it.level().hull()).unwrap_or_default();
    let can_crouch = hull.crouched != hull.standing;
    let applies =
        |&hint: &Hint| (has_use || hint != USE_HINT) && (can_crouch || hint != CROUCH_HINT);
    HINTS.iter().copied().filter(applies).collect()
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
