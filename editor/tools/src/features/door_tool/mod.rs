//! The door tool: drag a rectangle on a wall or floor, or click an opening, and get a working door.

mod survey;

use glam::{DVec2, DVec3};
use jamb_document::edit::{self, DoorKind, DoorStyle, Doorway};
use jamb_document::{Document, Hit, ObjectId, objects};
use jamb_geometry::{Axis, polygon};
use jamb_view::door_arc::turned;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use self::survey::{Anchor, Survey, doorway_in_box};
use super::selecting;
use crate::command::{Arguments, Command, Scope};
use crate::input::Pointer;
use crate::tool::{Gesture, Hint, Tool};
use crate::{Editor, Outcome};

pub const DOOR_TOOL: &str = "door";
const LABEL: &str = "Make door";

macro_rules! kind {
    ($word:literal, $label:literal, $kind:expr, $help:literal) => {
        Command::new(concat!("door kind ", $word), $label, |editor, _| {
            if editor.tool_name() != DOOR_TOOL {
                editor.set_tool(DoorTool::default());
            }
            restyle(editor, DoorStyle { kind: $kind, ..editor.doors.style })
        })
        .help($help)
        .menu("Door/Door tool makes")
        .checked_when(|editor| editor.doors.style.kind == $kind)
    };
}

pub(super) const COMMANDS: &[Command] = &[
    Command::new("tool door", "Door tool", |editor, _| editor.toggle_tool(DoorTool::default()))
        .help("Drag a rectangle on a wall or floor, or click an opening, to fit a working door.")
        .menu("Tools")
        .keys(&["Shift+J"])
        .checked_when(|editor| editor.tool_name() == DOOR_TOOL),
    kind!("auto", "Whatever fits", DoorKind::Auto, "The door tool makes one leaf, two from 96 units wide, or a trapdoor in a floor."),
    kind!("single", "Single door", DoorKind::Single, "The door tool makes one leaf, hinged on the side where the drag began."),
    kind!("double", "Double door", DoorKind::Double, "The door tool makes two leaves that open together."),
    kind!("trapdoor", "Trapdoor", DoorKind::Trapdoor, "The door tool makes a hatch that lies flush in a floor."),
    kind!("drawbridge", "Drawbridge", DoorKind::Drawbridge, "The door tool makes a slow leaf that is hinged along its foot."),
    Command::new("door next kind", "Next kind of door", next_kind)
        .help("Steps through the kinds that the door tool makes, and remakes the door that it just made.")
        .keys(&["Tab"])
        .scope(Scope::Tool(DOOR_TOOL))
        .mid_drag(),
    Command::new("door towards", "Opening towards you", |editor, _| {
        restyle(editor, DoorStyle { opens_towards: !editor.doors.style.opens_towards, ..editor.doors.style })
    })
    .help("The door tool's doors open towards the side that you draw them from, instead of away.")
    .menu("Door/Door tool makes")
    .keys(&["Ctrl+Enter"])
    .scope(Scope::Tool(DOOR_TOOL))
    .mid_drag()
    .checked_when(|editor| editor.doors.style.opens_towards),
    Command::new("door portal", "With an area portal", |editor, _| {
        restyle(editor, DoorStyle { has_area_portal: !editor.doors.style.has_area_portal, ..editor.doors.style })
    })
    .help("The door tool adds an area portal, so that the game draws nothing behind the shut door.")
    .menu("Door/Door tool makes")
    .checked_when(|editor| editor.doors.style.has_area_portal),
    Command::new("door room", "With a room behind", |editor, _| {
        restyle(editor, DoorStyle { has_room_behind: !editor.doors.style.has_room_behind, ..editor.doors.style })
    })
    .help("Where a door would open onto the void, the door tool builds a sealed room behind it.")
    .menu("Door/Door tool makes")
    .checked_when(|editor| editor.doors.style.has_room_behind),
    Command::new("door", "Fit a door in a box", fit_in_box)
        .help("Cuts the box out of the wall and fits a door that hangs at the first corner and opens away from it.")
        .usage("X0 Y0 Z0 X1 Y1 Z1 [single|double|trapdoor|drawbridge] [towards] [portal] [room]")
        .menu("Door"),
];

fn fit_in_box(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let doorway = doorway_in_box(arguments.vector()?, arguments.vector()?);
    let kind =
        DoorKind::ALL.into_iter().find(|kind| arguments.keyword(kind.name())).unwrap_or_default();
    let style = DoorStyle {
        kind,
        opens_towards: arguments.keyword("towards"),
        has_area_portal: arguments.keyword("portal"),
        has_room_behind: arguments.keyword("room"),
    };
    arguments.end()?;
    if doorway.depth == 0.0 {
        return Err("the box needs a depth: that of the wall".into());
    }
    let doorway = Survey::new(editor).with_wall(doorway);
    draft(editor, &doorway, style)?;
    editor.commit_draft(LABEL);
    Ok(())
}

fn draft(editor: &mut Editor, doorway: &Doorway, style: DoorStyle) -> Outcome {
    let material = editor.material;
    editor.draft(|edit| edit::fit_door(edit, doorway, style, material).map(drop))
}

fn next_kind(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let (style, latest) = (editor.doors.style, latest_doorway(editor));
    let mut kinds =
        DoorKind::ALL.into_iter().cycle().skip(style.kind as usize + 1).take(DoorKind::ALL.len());
    // For the door just made, skip what would not fit it or would not change it.
    let kind = kinds.find(|&kind| {
        latest
            .as_ref()
            .is_none_or(|it| it.title(kind).is_ok() && it.title(kind) != it.title(style.kind))
    });
    restyle(editor, DoorStyle { kind: kind.unwrap_or(style.kind), ..style })
}

/// That of the door which the tool made, while nothing has been done since.
fn latest_doorway(editor: &Editor) -> Option<Doorway> {
    let (doorway, result) = editor.tool::<DoorTool>()?.latest.as_ref()?;
    result.is_same_revision(editor.document()).then(|| doorway.clone())
}

/// Takes effect on the door being dragged out, or on the one just made if that is still selected.
fn restyle(editor: &mut Editor, style: DoorStyle) -> Outcome {
    editor.doors.style = style;
    let latest = latest_doorway(editor)
        .filter(|it| it.title(style.kind).is_ok() && !editor.selection().is_empty());
    let Some(doorway) = latest else { return Ok(()) };
    let is_dragging = editor.is_drafting();
    if !is_dragging {
        editor.undo()?;
    }
    let outcome = draft(editor, &doorway, style);
    if !is_dragging && !editor.commit_draft(LABEL) {
        editor.redo()?;
    }
    editor.with_tool(|tool: &mut DoorTool, editor| tool.remember(editor, doorway));
    outcome
}

#[derive(Default)]
pub struct DoorTool {
    /// What a click would make, and what that was worked out for.
    hovered: Option<Outcome<Doorway>>,
    hovered_for: Option<(Pointer, DoorKind, f64, Document)>,
    /// The last doorway that it fitted, and the map that resulted.
    latest: Option<(Doorway, Document)>,
}

impl DoorTool {
    fn remember(&mut self, editor: &Editor, doorway: Doorway) {
        let (document, kind, step) =
            (editor.document(), editor.doors.style.kind, editor.grid.snap_step());
        self.latest = Some((doorway, document.clone()));
        // No outline of another door covers this one until the pointer moves.
        (self.hovered, self.hovered_for) =
            (None, Some((editor.pointer(), kind, step, document.clone())));
    }
}

/// The first thing under the pointer that is more than a tool's volume.
fn surface_hit(editor: &mut Editor, pointer: &Pointer) -> Option<Hit> {
    let hits = editor.hits(pointer);
    hits.into_iter().find(|hit| match hit.object {
        ObjectId::Primitive(id) => editor
            .document()
            .primitive(id)
            .is_some_and(|it| objects::is_solid(editor.game(), it.shape())),
        ObjectId::Entity(_) => false,
    })
}

/// An opening that the pointer looks into, or else a door of the usual size on what it points at.
fn doorway_under(editor: &mut Editor, pointer: &Pointer) -> Option<Outcome<Doorway>> {
    let (hit, kind, grid) = (surface_hit(editor, pointer), editor.doors.style.kind, editor.grid);
    let survey = Survey::new(editor);
    // On a door or another mover, a click selects.
    let anchor = match hit {
        Some(hit) if hit.face.is_some() => Some(survey.anchor(&hit, pointer)?),
        _ => None,
    };
    let in_depth = pointer
        .view
        .camera
        .flat_axis()
        .is_none()
        .then(|| hit.map_or(f64::INFINITY, |it| it.distance));
    let opening = in_depth.and_then(|reach| survey.opening(pointer.ray(), reach));
    let usual =
        || anchor.map(|anchor| survey.through_wall(anchor.front, anchor.usual_corners(kind, grid)));
    opening.filter(|it| it.title(kind).is_ok()).map(Ok).or_else(usual)
}

impl Tool for DoorTool {
    fn name(&self) -> &'static str {
        DOOR_TOOL
    }

    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        let (kind, step) = (editor.doors.style.kind, editor.grid.snap_step());
        let is_known =
            self.hovered_for.as_ref().is_some_and(|(known, known_kind, known_step, document)| {
                (Some(known), *known_kind, *known_step) == (pointer, kind, step)
                    && document.is_same_revision(editor.document())
            });
        if !is_known {
            self.hovered = pointer.and_then(|pointer| doorway_under(editor, pointer));
            self.hovered_for =
                pointer.map(|&pointer| (pointer, kind, step, editor.document().clone()));
        }
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let Some(doorway) = doorway_under(editor, pointer) else {
            self.latest = None;
            selecting::click(editor, pointer);
            return Ok(());
        };
        let doorway = doorway?;
        draft(editor, &doorway, editor.doors.style)?;
        editor.commit_draft(LABEL);
        self.remember(editor, doorway);
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture>> {
        *self = Self::default();
        let hit = surface_hit(editor, pointer)?;
        let anchor = Survey::new(editor).anchor(&hit, pointer)?;
        Some(Box::new(DragDoorway { anchor, corners: None, shown: None }))
    }

    /// Keeps the door that was just made as it is, so that the options are for the next one.
    fn escape(&mut self) -> bool {
        self.latest = None;
        false
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        if let Some(Ok(doorway)) = &self.hovered {
            draw_plan(editor, doorway, overlay);
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        let click = match &self.hovered {
            Some(Ok(doorway)) if doorway.wall.is_empty() => ("Click", "fit a door in this opening"),
            Some(Ok(_)) => ("Click", "cut a door of this size"),
            _ => ("Click an opening", "fit a door"),
        };
        let mut hints = vec![
            ("Drag", "cut a doorway"),
            click,
            ("Tab", "next kind"),
            ("Ctrl+Enter", "open the other way"),
        ];
        hints.extend(latest_doorway(editor).map(|_| ("O", "swing")));
        hints.push(("Esc", "leave the tool"));
        hints
    }
}

/// The opening, with each leaf's hinge and the way that it will turn.
fn draw_plan(editor: &Editor, doorway: &Doorway, overlay: &mut Overlay) {
    const ARC_SEGMENTS: u32 = 12;
    let leaves = doorway.leaves(editor.game(), editor.doors.style);
    let outline = polygon::clipped(doorway.outline().into(), &doorway.shoulders);
    overlay.polygon(outline, if leaves.is_ok() { Ink::Handle } else { Ink::Problem });
    draw_title(editor, doorway, overlay);
    for leaf in leaves.into_iter().flatten() {
        let ([foot, head], ink) = (leaf.hinge, Ink::Axis(Axis::nearest(leaf.swing.axis)));
        let spoke =
            |step| turned(leaf.swing, f64::from(step) / f64::from(ARC_SEGMENTS)) * leaf.reach;
        let arc = (0..=ARC_SEGMENTS).map(|step| foot + spoke(step));
        // On the front, since the wall hides their true places.
        let edge = |offset| [foot, head].map(|end| doorway.front.project(end + offset));
        overlay.line(edge(leaf.reach), Ink::Handle, 1.5);
        overlay.line(edge(DVec3::ZERO), ink, 5.0);
        overlay.path(&arc.chain([foot]).collect::<Vec<_>>(), ink, 1.5);
    }
}

fn draw_title(editor: &Editor, doorway: &Doorway, overlay: &mut Overlay) {
    let ([.., right, left], style) = (doorway.outline(), editor.doors.style);
    let [width, height] = doorway.size().to_array().map(|side| format_rounded(side, 1));
    let behind = match (doorway.opens_onto_void, style.has_room_behind) {
        (false, _) => "",
        (true, true) => ", with a room behind",
        (true, false) => ", onto the void",
    };
    let (text, ink) = match doorway.leaves(editor.game(), style).and(doorway.title(style.kind)) {
        Ok(title) => (format!("{title} {width} × {height}{behind}"), Ink::Handle),
        Err(refusal) => (refusal.0, Ink::Problem),
    };
    overlay.label(left.midpoint(right), text, ink);
}

struct DragDoorway {
    anchor: Anchor,
    corners: Option<[DVec2; 2]>,
    shown: Option<Doorway>,
}

impl Gesture for DragDoorway {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let dragged = self.anchor.dragged_corners(pointer, editor.doors.style.kind, editor.grid);
        let Some(corners) = dragged.filter(|_| dragged != self.corners) else { return Ok(()) };
        self.corners = dragged;
        let doorway = Survey::new(editor).through_wall(self.anchor.front, corners)?;
        self.shown = Some(doorway.clone());
        // Every drag starts too small, so the outline says that, and not the status bar.
        if doorway.title(editor.doors.style.kind).is_err() {
            editor.cancel_draft();
            return Ok(());
        }
        draft(editor, &doorway, editor.doors.style)?;
        editor.with_tool(|tool: &mut DoorTool, editor| tool.remember(editor, doorway));
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Outcome {
        self.shown
            .as_ref()
            .map_or(Ok(()), |doorway| doorway.title(editor.doors.style.kind).map(drop))
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        match &self.shown {
            Some(doorway) if editor.is_drafting() => draw_title(editor, doorway, overlay),
            Some(doorway) => draw_plan(editor, doorway, overlay),
            None => {}
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            ("Drag", "size the doorway"),
            ("Tab", "next kind"),
            ("Ctrl+Enter", "open the other way"),
            ("Esc", "cancel"),
        ]
    }
}
