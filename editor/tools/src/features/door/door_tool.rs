//! The door tool: drag a rectangle on a wall or floor, or click an opening, and get a working door.

use glam::{DVec2, DVec3};
use jamb_document::edit::{self, DoorKind, DoorStyle, Doorway, Edit, LeafMotion, Outcome};
use jamb_document::{Document, EntityId};
use jamb_geometry::{Axis, polygon};
use jamb_sim::Level;
use jamb_view::door_arc::turned;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use super::probe::{Anchor, WallProbe, doorway_in_box};
use crate::command::{Arguments, FeatureCommand, Scope, ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::marks::draw_arrow;
use crate::tool::selection::select_clicked;
use crate::tool::surface::solid_hit;
use crate::tool::{Gesture, Hint, Tool, ToolKind};

const LABEL: &str = "Make door";
/// A sliding leaf whose default lip takes it this near its planned end keeps that lip.
const NEAR_ENOUGH: f64 = 2.5;

#[derive(Clone, Copy, Debug)]
pub enum DoorToolAction {
    /// Takes up the tool, making this kind.
    Kind(DoorKind),
    NextKind,
    /// Takes up the tool, making doors that slide or that swing.
    Slides(bool),
    ToggleTowards,
    ToggleAreaPortal,
    ToggleRoomBehind,
    /// Cuts the box out of the wall, and fits a door that hangs at the first corner.
    FitInBox {
        corners: [DVec3; 2],
        style: DoorStyle,
    },
}

type Command = FeatureCommand<DoorToolAction>;

pub(crate) const TOOL: ToolCommand = tool_command!(Door, "tool door", "Door tool")
    .help("Drag a rectangle on a wall or floor, or click an opening, to fit a working door.")
    .keys(&["Shift+J"]);

macro_rules! kind {
    ($word:literal, $label:literal, $kind:expr, $help:literal) => {
        Command::new(concat!("door kind ", $word), $label, |_| Ok(DoorToolAction::Kind($kind)))
            .help($help)
            .menu("Door/Door tool makes")
            .checked_when(|editor| chosen_style(editor).kind == $kind)
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    kind!(
        "auto",
        "Whatever fits",
        DoorKind::Auto,
        "The door tool makes one leaf, two from 96 units wide, or a trapdoor in a floor."
    ),
    kind!(
        "single",
        "Single door",
        DoorKind::Single,
        "The door tool makes one leaf, which hangs on or slides to the side where the drag began."
    ),
    kind!(
        "double",
        "Double door",
        DoorKind::Double,
        "The door tool makes two leaves that open together."
    ),
    kind!(
        "trapdoor",
        "Trapdoor",
        DoorKind::Trapdoor,
        "The door tool makes a hatch that lies flush in a floor."
    ),
    kind!(
        "drawbridge",
        "Drawbridge",
        DoorKind::Drawbridge,
        "The door tool makes a slow leaf that is hinged along its foot."
    ),
    kind!("up", "Rising door", DoorKind::Up, "The door tool makes one leaf that slides up."),
    Command::new("door hinged", "Hinged", |_| Ok(DoorToolAction::Slides(false)))
        .help("The door tool's doors swing, in a game that has hinged doors.")
        .menu("Door/Door tool makes")
        .enabled_when(|editor| editor.game().profile.hinged_class().is_ok())
        .checked_when(|editor| !chosen_style(editor).slides_in(editor.game())),
    Command::new("door sliding", "Sliding", |_| Ok(DoorToolAction::Slides(true)))
        .help("The door tool's doors slide into the wall.")
        .menu("Door/Door tool makes")
        .checked_when(|editor| chosen_style(editor).slides_in(editor.game())),
    Command::new("door next kind", "Next kind of door", |_| Ok(DoorToolAction::NextKind))
        .help(
            "Steps through the kinds that the door tool makes, and remakes the door that it \
             just made.",
        )
        .keys(&["Tab"])
        .scope(Scope::Tool(ToolKind::Door.name())),
    Command::new("door towards", "Opening towards you", |_| Ok(DoorToolAction::ToggleTowards))
        .help(
            "The door tool's doors open towards the side that you draw them from, instead of \
             away. One leaf that slides goes the other way.",
        )
        .menu("Door/Door tool makes")
        .keys(&["Ctrl+Enter"])
        .scope(Scope::Tool(ToolKind::Door.name()))
        .checked_when(|editor| chosen_style(editor).opens_towards),
    Command::new("door portal", "With an area portal", |_| Ok(DoorToolAction::ToggleAreaPortal))
        .help(
            "The door tool adds an area portal, so that the game draws nothing behind the shut \
             door.",
        )
        .menu("Door/Door tool makes")
        .checked_when(|editor| chosen_style(editor).has_area_portal),
    Command::new("door room", "With a room behind", |_| Ok(DoorToolAction::ToggleRoomBehind))
        .help(
            "Where a door would open onto the void, the door tool builds a sealed room behind it.",
        )
        .menu("Door/Door tool makes")
        .checked_when(|editor| chosen_style(editor).has_room_behind),
    Command::new("door", "Fit a door in a box", read_box)
        .help(
            "Cuts the box out of the wall and fits a door that hangs at the first corner and \
             opens away from it, or slides to that side.",
        )
        .usage(
            "X0 Y0 Z0 X1 Y1 Z1 [single|double|trapdoor|drawbridge|up] [sliding] [towards] [portal] \
             [room]",
        )
        .menu("Door"),
];

impl DoorToolAction {
    pub(crate) fn apply(self, editor: &mut Editor, tool: &mut DoorTool) -> Outcome {
        let mut style = chosen_style(editor);
        match self {
            Self::Kind(kind) => style.kind = kind,
            Self::NextKind => style.kind = next_kind(editor, latest_doorway(editor, tool)),
            Self::Slides(slides) => {
                style.slides = slides;
                if style.slides_in(editor.game()) != slides {
                    style.kind = DoorKind::Auto;
                }
            }
            Self::ToggleTowards => style.opens_towards ^= true,
            Self::ToggleAreaPortal => style.has_area_portal ^= true,
            Self::ToggleRoomBehind => style.has_room_behind ^= true,
            Self::FitInBox { corners, style } => return fit_in_box(editor, corners, style),
        }
        restyle(editor, tool, style)
    }
}

fn read_box(words: &mut Arguments) -> Outcome<DoorToolAction> {
    let corners = [words.vector()?, words.vector()?];
    let slides = words.keyword("sliding");
    let style = DoorStyle {
        kind: words.choice(DoorKind::ALL.map(|kind| (kind.name(), kind))).unwrap_or_default(),
        slides: words.keyword("sliding") || slides,
        opens_towards: words.keyword("towards"),
        has_area_portal: words.keyword("portal"),
        has_room_behind: words.keyword("room"),
    };
    Ok(DoorToolAction::FitInBox { corners, style })
}

pub(crate) fn fit_in_box(
    editor: &mut Editor,
    [first, second]: [DVec3; 2],
    style: DoorStyle,
) -> Outcome {
    let doorway = doorway_in_box(first, second);
    if doorway.depth == 0.0 {
        return Err("the box needs a depth: that of the wall".into());
    }
    let doorway = WallProbe::new(editor).with_wall(doorway);
    draft(editor, &doorway, style)?;
    editor.commit_draft(LABEL);
    Ok(())
}

fn chosen_style(editor: &Editor) -> DoorStyle {
    editor.preferences.get().door_style
}

fn draft(editor: &mut Editor, doorway: &Doorway, style: DoorStyle) -> Outcome {
    let material = editor.material;
    editor.draft(|edit| {
        let doors = edit::fit_door(edit, doorway, style, material)?;
        for (door, leaf) in doors.into_iter().zip(doorway.leaves(edit.game, style)?) {
            if let LeafMotion::Slide(slide) = leaf.motion {
                set_lip(edit, door, slide.length())?;
            }
        }
        Ok(())
    })
}

/// Games measure a leaf by its box, each in its own way, so a slanted one needs a lip of its own.
fn set_lip(edit: &mut Edit<'_>, door: EntityId, distance: f64) -> Outcome {
    let class = edit.game.profile.mover(edit.document[door].class());
    if class.is_some_and(|class| class.lip.is_none() && class.slide_key.is_none()) {
        return Ok(());
    }
    let level = Level::excerpt(&edit.document, edit.game, [door]);
    let present = level.mover_summary(door).and_then(|mover| mover.motion.amount());
    if present.is_some_and(|present| (present - distance).abs() > NEAR_ENOUGH) {
        let changes = level.keys_for_amount(door, distance)?;
        edit.document.update_entity(door, |entity| entity.apply(&changes))?;
    }
    Ok(())
}

fn next_kind(editor: &Editor, latest: Option<Doorway>) -> DoorKind {
    let style = chosen_style(editor);
    let has_hinges = editor.game().profile.hinged_class().is_ok();
    let mut kinds =
        DoorKind::ALL.into_iter().cycle().skip(style.kind as usize + 1).take(DoorKind::ALL.len());
    // For the door just made, skip what would not fit it or would not change it.
    let kind = kinds.find(|&kind| {
        (has_hinges || kind != DoorKind::Drawbridge)
            && latest
                .as_ref()
                .is_none_or(|it| it.title(kind).is_ok() && it.title(kind) != it.title(style.kind))
    });
    kind.unwrap_or(style.kind)
}

/// That of the door which the tool made, while nothing has been done since.
fn latest_doorway(editor: &Editor, tool: &DoorTool) -> Option<Doorway> {
    let (doorway, result) = tool.latest.as_ref()?;
    result.is_same_revision(editor.document()).then(|| doorway.clone())
}

/// Takes effect on the door being dragged out, or on the one just made if that is still selected.
fn restyle(editor: &mut Editor, tool: &mut DoorTool, style: DoorStyle) -> Outcome {
    editor.preferences.update(|it| it.door_style = style);
    let latest = latest_doorway(editor, tool)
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
    tool.remember(editor, doorway);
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
        let document = editor.document();
        let kind = chosen_style(editor).kind;
        let step = editor.grid().snap_step();
        self.latest = Some((doorway, document.clone()));
        // No outline of another door covers this one until the pointer moves.
        self.hovered = None;
        self.hovered_for = Some((editor.pointer(), kind, step, document.clone()));
    }
}

/// An opening that the pointer looks into, or else a door of the usual size on what it points at.
fn doorway_under(editor: &mut Editor, pointer: &Pointer) -> Option<Outcome<Doorway>> {
    let hit = solid_hit(editor, pointer);
    let kind = chosen_style(editor).kind;
    let grid = editor.grid();
    let probe = WallProbe::new(editor);
    // On a door or another mover, a click selects.
    let anchor = match hit {
        Some(hit) if hit.face.is_some() => Some(probe.anchor(&hit, pointer)?),
        _ => None,
    };
    let in_depth = pointer
        .view
        .camera
        .flat_axis()
        .is_none()
        .then(|| hit.map_or(f64::INFINITY, |it| it.distance));
    let opening = in_depth.and_then(|reach| probe.opening(pointer.ray(), reach));
    let usual =
        || anchor.map(|anchor| probe.through_wall(anchor.front, anchor.usual_corners(kind, grid)));
    opening.filter(|it| it.title(kind).is_ok()).map(Ok).or_else(usual)
}

impl Tool for DoorTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        let kind = chosen_style(editor).kind;
        let step = editor.grid().snap_step();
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
            select_clicked(editor, pointer);
            return Ok(());
        };
        let doorway = doorway?;
        draft(editor, &doorway, chosen_style(editor))?;
        editor.commit_draft(LABEL);
        self.remember(editor, doorway);
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        *self = Self::default();
        let hit = solid_hit(editor, pointer)?;
        let anchor = WallProbe::new(editor).anchor(&hit, pointer)?;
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
            Some(Ok(doorway)) if doorway.wall.is_empty() => {
                Hint::Fixed("Click", "fit a door in this opening")
            }
            Some(Ok(_)) => Hint::Fixed("Click", "cut a door of this size"),
            _ => Hint::Fixed("Click an opening", "fit a door"),
        };
        let mut hints = vec![
            Hint::Fixed("Drag", "cut a doorway"),
            click,
            Hint::Fixed("Tab", "next kind"),
            Hint::Fixed("Ctrl+Enter", "open the other way"),
        ];
        hints.extend(latest_doorway(editor, self).map(|_| Hint::Fixed("O", "swing")));
        hints.push(Hint::Fixed("Esc", "leave the tool"));
        hints
    }
}

/// The opening, with the way that each leaf will turn or slide.
fn draw_plan(editor: &Editor, doorway: &Doorway, overlay: &mut Overlay) {
    const ARC_SEGMENTS: u32 = 12;
    let leaves = doorway.leaves(editor.game(), chosen_style(editor));
    let outline = polygon::clipped(doorway.outline().into(), &doorway.shoulders);
    overlay.polygon(outline, if leaves.is_ok() { Ink::Handle } else { Ink::Problem });
    draw_title(editor, doorway, overlay);
    for leaf in leaves.into_iter().flatten() {
        // On the front, since the wall hides their true places.
        let edge = |offset| leaf.edge.map(|end| doorway.front.project(end + offset));
        overlay.line(edge(leaf.reach), Ink::Handle, 1.5);
        match leaf.motion {
            LeafMotion::Swing(swing) => {
                let foot = leaf.edge[0];
                let ink = Ink::Axis(Axis::nearest(swing.axis));
                let spoke =
                    |step| turned(swing, f64::from(step) / f64::from(ARC_SEGMENTS)) * leaf.reach;
                let arc = (0..=ARC_SEGMENTS).map(|step| foot + spoke(step));
                overlay.line(edge(DVec3::ZERO), ink, 5.0);
                overlay.path(&arc.chain([foot]).collect::<Vec<_>>(), ink, 1.5);
            }
            LeafMotion::Slide(slide) => {
                let [from, to] = edge(leaf.reach / 2.0);
                draw_arrow(overlay, from.midpoint(to), from.midpoint(to) + slide);
            }
        }
    }
}

fn draw_title(editor: &Editor, doorway: &Doorway, overlay: &mut Overlay) {
    let [.., right, left] = doorway.outline();
    let style = chosen_style(editor);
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

impl Gesture<DoorTool> for DragDoorway {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn update(&mut self, tool: &mut DoorTool, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let dragged =
            self.anchor.dragged_corners(pointer, chosen_style(editor).kind, editor.grid());
        let Some(corners) = dragged.filter(|&it| Some(it) != self.corners) else { return Ok(()) };
        self.corners = dragged;
        let doorway = WallProbe::new(editor).through_wall(self.anchor.front, corners)?;
        self.shown = Some(doorway.clone());
        // Every drag starts too small, so the outline says that, and not the status bar.
        if doorway.title(chosen_style(editor).kind).is_err() {
            editor.cancel_draft();
            return Ok(());
        }
        draft(editor, &doorway, chosen_style(editor))?;
        tool.remember(editor, doorway);
        Ok(())
    }

    fn finish(&mut self, _: &mut DoorTool, editor: &mut Editor) -> Outcome {
        self.shown
            .as_ref()
            .map_or(Ok(()), |doorway| doorway.title(chosen_style(editor).kind).map(drop))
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
            Hint::Fixed("Drag", "size the doorway"),
            Hint::Fixed("Tab", "next kind"),
            Hint::Fixed("Ctrl+Enter", "open the other way"),
            Hint::Fixed("Esc", "cancel"),
        ]
    }
}
