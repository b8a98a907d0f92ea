//! Making patches, and changing whole ones.

use jamb_document::edit;
use jamb_geometry::{Axis, CapSide, PatchShape};

use super::{has_primitives, has_surfaces};
use crate::command::{Arguments, Command};
use crate::{Editor, Outcome};

macro_rules! shape {
    ($name:literal, $label:literal, $what:literal, $shape:expr) => {
        Command::new(concat!("patch ", $name), $label, |editor, arguments| {
            make(editor, arguments, $shape)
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
        Command::new($name, $label, |editor, _| resize(editor, $change))
            .help($help)
            .menu("Patch/Rows and columns")
            .enabled_when(has_patches)
    };
}

pub(super) const SHAPES: &[Command] = &[
    shape!("flat", "Flat patch", "a flat patch", PatchShape::Flat).keys(&["Shift+P"]),
    shape!("bevel", "Bevel", "a quarter cylinder", PatchShape::Bevel),
    shape!("endcap", "End cap", "a half cylinder", PatchShape::EndCap),
    shape!("cylinder", "Cylinder", "a cylinder", PatchShape::Cylinder),
    shape!("cone", "Cone", "a cone", PatchShape::Cone),
    shape!("sphere", "Sphere", "a sphere", PatchShape::Sphere),
    Command::new("patch arch", "Arch", make_arch)
        .help(
            "Replaces each selected brush by the head of a round doorway, with its corners filled.",
        )
        .usage("[AXIS]")
        .menu("Patch")
        .enabled_when(can_make),
    Command::new("patch faces", "Patch from faces", |editor, _| {
        editor.edit("Patch from faces", edit::patches_from_faces)
    })
    .help("Covers each selected face with a flat patch that looks the same, and caulks the face.")
    .menu("Patch")
    .keys(&["Ctrl+P"])
    .enabled_when(|editor| editor.document().dialect().has_patches() && has_surfaces(editor)),
];

pub(super) const COMMANDS: &[Command] = &[
    Command::new("patch cap", "Cap", cap)
        .help("Closes the curved ends: within a pillar's curve, or outside an arch's.")
        .usage("[inner|outer]")
        .menu("Patch")
        .keys(&["Shift+C"])
        .enabled_when(has_patches),
    Command::new("patch thicken", "Thicken", thicken)
        .help("Adds a back and rims, one grid step behind unless a thickness is given.")
        .usage("[THICKNESS]")
        .menu("Patch")
        .keys(&["Alt+T"])
        .enabled_when(has_patches),
    Command::new("patch invert", "Invert", |editor, _| {
        editor.edit("Invert patch", |edit| {
            edit::change_patches(edit, |_, patch| Ok(patch.inverted()))
        })
    })
    .help("Makes the other side the one that the game draws.")
    .menu("Patch")
    .keys(&["Shift+I"])
    .enabled_when(has_patches),
    Command::new("patch natural", "Natural texture", |editor, _| {
        editor.edit("Natural texture", edit::texture_patches_naturally)
    })
    .help("Lays the picture along the curve unstretched, at the game's usual scale.")
    .menu("Patch")
    .keys(&["Shift+N"])
    .enabled_when(has_patches),
    resize!(
        "patch add columns",
        "Add columns",
        "Adds two columns without changing the shape.",
        |[columns, rows]| [columns + 2, rows]
    ),
    resize!(
        "patch remove columns",
        "Remove columns",
        "Removes the two columns that matter least.",
        |[columns, rows]| [columns - 2, rows]
    ),
    resize!("patch add rows", "Add rows", "Adds two rows without changing the shape.", |[
        columns,
        rows,
    ]| [
        columns,
        rows + 2
    ]),
    resize!("patch remove rows", "Remove rows", "Removes the two rows that matter least.", |[
        columns,
        rows,
    ]| [
        columns,
        rows - 2
    ]),
    Command::new("patch size", "Set columns and rows", set_size)
        .help("Gives the selected patches this many control points each way.")
        .usage("COLUMNS ROWS")
        .menu("Patch/Rows and columns")
        .enabled_when(has_patches),
    Command::new("patch subdivisions", "Set subdivisions", set_subdivisions)
        .help(
            "Fixes how finely id Tech 4 draws each span, or with `auto` lets it follow the curve.",
        )
        .usage("ACROSS ALONG|auto")
        .menu("Patch/Rows and columns")
        .enabled_when(|editor| editor.document().dialect().is_idtech4() && has_patches(editor)),
];

fn can_make(editor: &Editor) -> bool {
    editor.document().dialect().has_patches() && has_primitives(editor)
}

/// Asked every frame, so a very large selection gets the benefit of the doubt.
pub fn has_patches(editor: &Editor) -> bool {
    const MOST_LOOKED_AT: usize = 1024;
    let mut primitives = editor.selection().primitives().enumerate();
    primitives.any(|(index, id)| index == MOST_LOOKED_AT || editor.document()[id].patch().is_some())
}

fn typed_axis(arguments: &mut Arguments) -> Outcome<Option<Axis>> {
    let axis = (!arguments.is_empty()).then(|| arguments.axis()).transpose()?;
    arguments.end().map(|()| axis)
}

fn make(editor: &mut Editor, arguments: &mut Arguments, shape: PatchShape) -> Outcome {
    let axis = typed_axis(arguments)?.or(editor.view().camera.flat_axis());
    editor.edit("Make patch", |edit| edit::make_patches(edit, shape, axis))
}

fn make_arch(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let axis = typed_axis(arguments)?;
    editor.edit("Make arch", |edit| edit::make_arches(edit, axis))
}

fn cap(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let sides = [("inner", CapSide::Inner), ("outer", CapSide::Outer)];
    let side = sides.into_iter().find(|(word, _)| arguments.keyword(word)).map(|(_, side)| side);
    arguments.end()?;
    editor.edit("Cap patch", |edit| edit::cap_patches(edit, side))
}

fn thicken(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let thickness = if arguments.is_empty() { editor.grid.step } else { arguments.number()? };
    arguments.end()?;
    editor.edit("Thicken patch", |edit| edit::thicken_patches(edit, thickness))
}

/// `sides` gives each selected patch's new columns and rows from its present ones.
pub fn resize(editor: &mut Editor, sides: impl Fn([usize; 2]) -> [usize; 2]) -> Outcome {
    editor.edit("Resize patch", |edit| edit::resize_patches(edit, sides))
}

fn set_size(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let sides = [arguments.count()?, arguments.count()?];
    arguments.end()?;
    resize(editor, |_| sides)
}

fn set_subdivisions(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let steps = match arguments.keyword("auto") {
        true => None,
        false => Some(
            [arguments.count()?, arguments.count()?]
                .map(|it| u32::try_from(it).unwrap_or(u32::MAX)),
        ),
    };
    arguments.end()?;
    editor.edit("Set subdivisions", |edit| edit::set_patch_subdivisions(edit, steps))
}
