//! Making patches, and changing whole ones.

use jamb_document::edit::{self, Outcome};
use jamb_geometry::{Axis, CapSide, PatchShape};

use crate::command::{Arguments, FeatureCommand};
use crate::core::Editor;
use crate::tool::selection::{has_patches, has_primitives, has_surfaces};

#[derive(Clone, Copy, Debug)]
pub enum PatchAction {
    /// Without an axis, a 2D view gives it.
    Make {
        shape: PatchShape,
        axis: Option<Axis>,
    },
    MakeArch(Option<Axis>),
    FromFaces,
    Cap(Option<CapSide>),
    /// Without a thickness, one grid step.
    Thicken(Option<f64>),
    Invert,
    NaturalTexture,
    /// Adds this many columns and rows.
    Grow([isize; 2]),
    /// Sets the columns, the rows or both.
    Resize([Option<usize>; 2]),
    /// `None` lets them follow the curve.
    Subdivisions(Option<[u32; 2]>),
}

type Command = FeatureCommand<PatchAction>;

macro_rules! shape {
    ($name:literal, $label:literal, $what:literal, $shape:expr) => {
        Command::new(concat!("patch ", $name), $label, |words| {
            Ok(PatchAction::Make { shape: $shape, axis: words.optional(Arguments::axis)? })
        })
        .help(concat!(
            "Replaces each selected brush by ",
            $what,
            " of its size. A 2D view gives the axis."
        ))
        .usage("[AXIS]")
        .menu("Patch")
        .enabled_when(can_make)
    };
}

macro_rules! resize {
    ($name:literal, $label:literal, $help:literal, $change:expr) => {
        Command::new($name, $label, |_| Ok(PatchAction::Grow($change)))
            .help($help)
            .menu("Patch/Rows and columns")
            .enabled_when(has_patches)
    };
}

pub(crate) const SHAPES: &[Command] = &[
    shape!("flat", "Flat patch", "a flat patch", PatchShape::Flat).keys(&["Shift+P"]),
    shape!("bevel", "Bevel", "a quarter cylinder", PatchShape::Bevel),
    shape!("endcap", "End cap", "a half cylinder", PatchShape::EndCap),
    shape!("cylinder", "Cylinder", "a cylinder", PatchShape::Cylinder),
    shape!("cone", "Cone", "a cone", PatchShape::Cone),
    shape!("sphere", "Sphere", "a sphere", PatchShape::Sphere),
    Command::new("patch arch", "Arch", |words| {
        Ok(PatchAction::MakeArch(words.optional(Arguments::axis)?))
    })
    .help(
        "Replaces each selected brush by the head of a round doorway, with its corners \
             filled.",
    )
    .usage("[AXIS]")
    .menu("Patch")
    .enabled_when(can_make),
    Command::new("patch faces", "Patch from faces", |_| Ok(PatchAction::FromFaces))
        .help(
            "Covers each selected face with a flat patch that looks the same, and caulks the \
             face.",
        )
        .menu("Patch")
        .keys(&["Ctrl+P"])
        .enabled_when(|editor| editor.document().dialect().has_patches() && has_surfaces(editor)),
];

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("patch cap", "Cap", |words| {
        Ok(PatchAction::Cap(words.choice([("inner", CapSide::Inner), ("outer", CapSide::Outer)])))
    })
    .help("Closes the curved ends: within a pillar's curve, or outside an arch's.")
    .usage("[inner|outer]")
    .menu("Patch")
    .keys(&["Shift+C"])
    .enabled_when(has_patches),
    Command::new("patch thicken", "Thicken", |words| {
        Ok(PatchAction::Thicken(words.optional(Arguments::number)?))
    })
    .help("Adds a back and rims, one grid step behind unless a thickness is given.")
    .usage("[THICKNESS]")
    .menu("Patch")
    .keys(&["Alt+T"])
    .enabled_when(has_patches),
    Command::new("patch invert", "Invert", |_| Ok(PatchAction::Invert))
        .help("Makes the other side the one that the game draws.")
        .menu("Patch")
        .keys(&["Shift+I"])
        .enabled_when(has_patches),
    Command::new("patch natural", "Natural texture", |_| Ok(PatchAction::NaturalTexture))
        .help("Lays the picture along the curve unstretched, at the game's usual scale.")
        .menu("Patch")
        .keys(&["Shift+N"])
        .enabled_when(has_patches),
    resize!(
        "patch add columns",
        "Add columns",
        "Adds two columns without changing the shape.",
        [2, 0]
    ),
    resize!(
        "patch remove columns",
        "Remove columns",
        "Removes the two columns that matter least.",
        [-2, 0]
    ),
    resize!("patch add rows", "Add rows", "Adds two rows without changing the shape.", [0, 2]),
    resize!("patch remove rows", "Remove rows", "Removes the two rows that matter least.", [0, -2]),
    Command::new("patch size", "Set columns and rows", |words| {
        Ok(PatchAction::Resize([Some(words.count()?), Some(words.count()?)]))
    })
    .help("Gives the selected patches this many control points each way.")
    .usage("COLUMNS ROWS")
    .menu("Patch/Rows and columns")
    .enabled_when(has_patches),
    Command::new("patch subdivisions", "Set subdivisions", subdivisions)
        .help(
            "Fixes how finely id Tech 4 draws each span, or with `auto` lets it follow the curve.",
        )
        .usage("ACROSS ALONG|auto")
        .menu("Patch/Rows and columns")
        .enabled_when(|editor| editor.document().dialect().is_idtech4() && has_patches(editor)),
];

impl PatchAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Make { shape, axis } => {
                let axis = axis.or(editor.view().camera.flat_axis());
                editor.edit("Make patch", |edit| edit::make_patches(edit, shape, axis))
            }
            Self::MakeArch(axis) => editor.edit("Make arch", |edit| edit::make_arches(edit, axis)),
            Self::FromFaces => editor.edit("Patch from faces", edit::patches_from_faces),
            Self::Cap(side) => editor.edit("Cap patch", |edit| edit::cap_patches(edit, side)),
            Self::Thicken(thickness) => {
                let thickness = thickness.unwrap_or(editor.grid().step);
                editor.edit("Thicken patch", |edit| edit::thicken_patches(edit, thickness))
            }
            Self::Invert => editor.edit("Invert patch", |edit| {
                edit::change_patches(edit, |_, patch| Ok(patch.inverted()))
            }),
            Self::NaturalTexture => editor.edit("Natural texture", edit::texture_patches_naturally),
            Self::Grow(by) => resize(editor, |side, count| count.saturating_add_signed(by[side])),
            Self::Resize(wanted) => resize(editor, |side, count| wanted[side].unwrap_or(count)),
            Self::Subdivisions(steps) => {
                editor.edit("Set subdivisions", |edit| edit::set_patch_subdivisions(edit, steps))
            }
        }
    }
}

fn can_make(editor: &Editor) -> bool {
    editor.document().dialect().has_patches() && has_primitives(editor)
}

fn subdivisions(words: &mut Arguments) -> Outcome<PatchAction> {
    if words.keyword("auto") {
        return Ok(PatchAction::Subdivisions(None));
    }
    let steps = [words.count()?, words.count()?].map(|it| u32::try_from(it).unwrap_or(u32::MAX));
    Ok(PatchAction::Subdivisions(Some(steps)))
}

/// `side` gives the new count of columns (0) or rows (1) from the present one.
fn resize(editor: &mut Editor, side: impl Fn(usize, usize) -> usize) -> Outcome {
    editor.edit("Resize patch", |edit| {
        edit::resize_patches(edit, |[columns, rows]| [side(0, columns), side(1, rows)])
    })
}
