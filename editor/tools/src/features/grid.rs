//! Choosing the grid.

use jamb_document::edit::Outcome;

use crate::command::FeatureCommand;
use crate::core::{COARSEST_STEP, Editor, FINEST_STEP};

#[derive(Clone, Copy, Debug)]
pub enum GridAction {
    ToggleShown,
    ToggleSnapping,
    Finer,
    Coarser,
    Step(f64),
}

type Command = FeatureCommand<GridAction>;

macro_rules! grid_size {
    ($step:literal, $key:literal) => {
        Command::new(concat!("grid ", $step), concat!("Grid ", $step), |_| {
            Ok(GridAction::Step(f64::from($step)))
        })
        .help(concat!("Sets the grid to ", $step, "."))
        .menu("View/Grid")
        .keys(&[$key])
        .checked_when(|editor| editor.grid().step == f64::from($step))
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("grid show", "Show grid", |_| Ok(GridAction::ToggleShown))
        .help("Shows or hides the grid.")
        .menu("View/Grid")
        .keys(&["0"])
        .checked_when(|editor| editor.grid().is_shown),
    Command::new("grid snap", "Snap to grid", |_| Ok(GridAction::ToggleSnapping))
        .help("Turns snapping on or off.")
        .menu("View/Grid")
        .keys(&["Alt+0"])
        .checked_when(|editor| editor.grid().snaps),
    Command::new("grid finer", "Finer grid", |_| Ok(GridAction::Finer))
        .help("Halves the grid, down to 0.125.")
        .menu("View/Grid")
        .keys(&["Minus"]),
    Command::new("grid coarser", "Coarser grid", |_| Ok(GridAction::Coarser))
        .help("Doubles the grid, up to 256.")
        .menu("View/Grid")
        .keys(&["Equals", "Plus", "Shift+Plus"]),
    Command::new("grid", "Set grid", |words| Ok(GridAction::Step(words.number()?)))
        .help("Sets the grid to a power of two from 0.125 to 256.")
        .usage("STEP"),
    grid_size!(1, "1"),
    grid_size!(2, "2"),
    grid_size!(4, "3"),
    grid_size!(8, "4"),
    grid_size!(16, "5"),
    grid_size!(32, "6"),
    grid_size!(64, "7"),
    grid_size!(128, "8"),
    grid_size!(256, "9"),
];

impl GridAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::ToggleShown => editor.preferences.update(|it| it.grid.is_shown ^= true),
            Self::ToggleSnapping => editor.preferences.update(|it| it.grid.snaps ^= true),
            Self::Finer => step_by(editor, -1.0),
            Self::Coarser => step_by(editor, 1.0),
            Self::Step(step) => set_step(editor, step)?,
        }
        Ok(())
    }
}

fn set_step(editor: &Editor, step: f64) -> Outcome {
    if !(FINEST_STEP..=COARSEST_STEP).contains(&step) || step.log2().fract() != 0.0 {
        return Err(
            format!("the grid is a power of two from {FINEST_STEP} to {COARSEST_STEP}").into()
        );
    }
    editor.preferences.update(|it| it.grid.step = step);
    Ok(())
}

pub(crate) fn step_by(editor: &Editor, doublings: f64) {
    let step = (editor.grid().step * doublings.exp2()).clamp(FINEST_STEP, COARSEST_STEP);
    editor.preferences.update(|it| it.grid.step = step);
}
