//! Choosing the grid.

use crate::command::{Arguments, Command};
use crate::grid::{COARSEST_STEP, FINEST_STEP};
use crate::{Editor, Outcome};

macro_rules! grid_size {
    ($step:literal, $key:literal) => {
        Command::new(concat!("grid ", $step), concat!("Grid ", $step), |editor, _| {
            set_step(editor, f64::from($step))
        })
        .help(concat!("Sets the grid to ", $step, "."))
        .menu("View/Grid")
        .keys(&[$key])
        .mid_drag()
        .checked_when(|editor| editor.grid.step == f64::from($step))
    };
}

pub(super) const COMMANDS: &[Command] = &[
    Command::new("grid show", "Show grid", toggle_shown)
        .help("Shows or hides the grid.")
        .menu("View/Grid")
        .keys(&["0"])
        .mid_drag()
        .checked_when(|editor| editor.grid.is_shown),
    Command::new("grid snap", "Snap to grid", toggle_snapping)
        .help("Turns snapping on or off.")
        .menu("View/Grid")
        .keys(&["Alt+0"])
        .mid_drag()
        .checked_when(|editor| editor.grid.snaps),
    Command::new("grid finer", "Finer grid", |editor, _| {
        step_grid(editor, -1.0);
        Ok(())
    })
    .help("Halves the grid, down to 0.125.")
    .menu("View/Grid")
    .keys(&["Minus"])
    .mid_drag(),
    Command::new("grid coarser", "Coarser grid", |editor, _| {
        step_grid(editor, 1.0);
        Ok(())
    })
    .help("Doubles the grid, up to 256.")
    .menu("View/Grid")
    .keys(&["Equals", "Plus", "Shift+Plus"])
    .mid_drag(),
    Command::new("grid", "Set grid", set_typed_step)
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

fn toggle_shown(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.grid.is_shown ^= true;
    Ok(())
}

fn toggle_snapping(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.grid.snaps ^= true;
    Ok(())
}

fn set_typed_step(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let step = arguments.number()?;
    arguments.end()?;
    set_step(editor, step)
}

fn set_step(editor: &mut Editor, step: f64) -> Outcome {
    if !(FINEST_STEP..=COARSEST_STEP).contains(&step) || step.log2().fract() != 0.0 {
        return Err(
            format!("the grid is a power of two from {FINEST_STEP} to {COARSEST_STEP}").into()
        );
    }
    editor.grid.step = step;
    Ok(())
}

pub(crate) fn step_grid(editor: &mut Editor, doublings: f64) {
    editor.grid.step = (editor.grid.step * doublings.exp2()).clamp(FINEST_STEP, COARSEST_STEP);
}
