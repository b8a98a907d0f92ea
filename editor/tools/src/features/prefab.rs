//! Prefabs: any `.map` placed whole, and the doors that come with Jamb.
//!
//! Those are built by edits rather than read from files, since each game has its own door classes
//! and flags.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::edit::{self, DoorKind, DoorStyle, Edit, Outcome};
use jamb_document::{Document, Selection, objects};
use jamb_geometry::shapes::ShapeKind;
use jamb_geometry::{Aabb, Transform};

use crate::command::{Arguments, FeatureCommand};
use crate::core::{Editor, SharedPreferences};
use crate::features::brush::draw::ShapeAction;
use crate::features::clipboard;
use crate::features::door::door_tool;
use crate::tool::selection::select_or_extend;

#[derive(Clone, Debug)]
pub enum PrefabAction {
    Place {
        prefab: Box<Prefab>,
        offset: DVec3,
    },
    /// A built-in one or a file, standing on `point`, or else under the pointer.
    PlaceNamed {
        name: String,
        point: Option<DVec3>,
    },
}

type Command = FeatureCommand<PrefabAction>;

pub(crate) const COMMANDS: &[Command] =
    &[Command::new("prefab place", "Place a prefab", |words| {
        Ok(PrefabAction::PlaceNamed {
            name: words.word()?,
            point: words.optional(Arguments::vector)?,
        })
    })
    .help(
        "Adds a .map or a built-in prefab as a group, standing on that point or under the \
             pointer.",
    )
    .usage("PREFAB [X Y Z]")];

impl PrefabAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Place { prefab, offset } => {
                editor.edit(&format!("Place {}", prefab.name), |edit| prefab.place(edit, offset))
            }
            Self::PlaceNamed { name, point } => place_named(editor, &name, point),
        }
    }
}

/// Two opposite corners.
type Corners = [[i32; 3]; 2];

const NARROW_FRAME: &[Corners] =
    &[[[-48, -8, 0], [-32, 8, 112]], [[32, -8, 0], [48, 8, 112]], [[-48, -8, 112], [48, 8, 128]]];
const WIDE_FRAME: &[Corners] =
    &[[[-80, -8, 0], [-64, 8, 128]], [[64, -8, 0], [80, 8, 128]], [[-80, -8, 128], [80, 8, 144]]];
const RIM: &[Corners] = &[
    [[-48, -48, 0], [48, -32, 8]],
    [[-48, 32, 0], [48, 48, 8]],
    [[-48, -32, 0], [-32, 32, 8]],
    [[32, -32, 0], [48, 32, 8]],
];

struct BuiltIn {
    name: &'static str,
    add_movers: fn(&mut Editor) -> Outcome,
    frame: &'static [Corners],
}

const BUILT_IN: [BuiltIn; 5] = [
    BuiltIn { name: "Framed door", add_movers: add_narrow_door, frame: NARROW_FRAME },
    BuiltIn {
        name: "Double door",
        add_movers: |editor| add_door(editor, [[-64, -8, 0], [64, 8, 128]], DoorKind::Double),
        frame: WIDE_FRAME,
    },
    BuiltIn { name: "Button door", add_movers: add_button_door, frame: NARROW_FRAME },
    BuiltIn {
        name: "Trapdoor",
        add_movers: |editor| add_door(editor, [[-32, -32, 0], [32, 32, 8]], DoorKind::Trapdoor),
        frame: RIM,
    },
    BuiltIn {
        name: "Sliding door",
        add_movers: |editor| {
            add_mover(editor, [[-32, -4, 0], [32, 4, 112]], "func_door", &[("angle", "-1")])
        },
        frame: NARROW_FRAME,
    },
];

fn points(corners: Corners) -> [DVec3; 2] {
    corners.map(|corner| corner.map(f64::from).into())
}

fn add_box(editor: &mut Editor, corners: Corners) -> Outcome {
    ShapeAction::Add { kind: Some(ShapeKind::Box), corners: points(corners), material: None }
        .apply(editor)
}

fn add_door(editor: &mut Editor, corners: Corners, kind: DoorKind) -> Outcome {
    // A frame has no wall for a leaf to slide into.
    editor.game().profile.hinged_class()?;
    let style =
        DoorStyle { kind, opens_towards: kind == DoorKind::Trapdoor, ..DoorStyle::default() };
    door_tool::fit_in_box(editor, points(corners), style)
}

fn add_narrow_door(editor: &mut Editor) -> Outcome {
    add_door(editor, [[-32, -8, 0], [32, 8, 112]], DoorKind::Single)
}

fn add_mover(editor: &mut Editor, corners: Corners, class: &str, keys: &[(&str, &str)]) -> Outcome {
    // A class of the same name in the user's own game need not read these keys.
    if editor.game().profile.body.is_some() {
        return Err("this prefab is for a game of the Quake family".into());
    }
    add_box(editor, corners)?;
    editor.edit("Make entity", |edit| {
        edit::make_entity(edit, class)?;
        keys.iter().try_for_each(|(key, value)| edit::set_key(edit, key, value))
    })
}

fn add_button_door(editor: &mut Editor) -> Outcome {
    add_narrow_door(editor)?;
    let door = editor.selection().clone();
    add_mover(
        editor,
        [[34, -14, 48], [46, -8, 60]],
        "func_button",
        &[("angle", "90"), ("lip", "2")],
    )?;
    select_or_extend(editor, door, true);
    editor.edit("Link", |edit| edit::link_selected(edit, None))
}

#[derive(Clone, Debug)]
pub struct Prefab {
    pub name: String,
    pub document: Document,
    pub bounds: Aabb,
}

impl Prefab {
    fn new(name: &str, document: Document, game: &Game) -> Outcome<Self> {
        let bounds = objects::selection_bounds(&document, game, &Selection::all(&document));
        let bounds = bounds.ok_or_else(|| format!("{name} holds nothing to place"))?;
        Ok(Self { name: name.to_owned(), document, bounds })
    }

    pub fn open(path: &Path, game: &Game) -> Outcome<Self> {
        let mut document = Document::open(path).map_err(|error| error.to_string())?;
        document.adopt_game(&game.profile);
        Self::new(&path.file_stem().unwrap_or_default().to_string_lossy(), document, game)
    }

    /// Those that this game has the classes for.
    pub fn built_in(game: &Arc<Game>) -> Vec<Self> {
        let make = |&BuiltIn { name, add_movers, frame }| {
            let document = Document::new(game.profile.dialect, None);
            let mut editor = Editor::new(document, game.clone(), SharedPreferences::default());
            let masonry = editor.material;
            editor.material =
                game.profile.door_materials.edge.as_deref().map_or(masonry, Into::into);
            add_movers(&mut editor).ok()?;
            editor.material = masonry;
            frame.iter().try_for_each(|&corners| add_box(&mut editor, corners)).ok()?;
            let document = editor.document();
            let is_known = |class| game.definitions.class(class).is_some();
            if !document.entities().all(|(_, entity)| is_known(entity.class())) {
                return None;
            }
            Self::new(name, document.clone(), game).ok()
        };
        BUILT_IN.iter().filter_map(make).collect()
    }

    /// Adds it, moved by `offset`, and selects it. One of several parts becomes a group.
    pub fn place(&self, edit: &mut Edit<'_>, offset: DVec3) -> Outcome {
        clipboard::add_map(edit, &self.document)?;
        if edit::selected_roots(edit)?.len() > 1 {
            edit::group(edit, &self.name.replace('"', "'"))?;
        }
        edit::transform(edit, &Transform::translation(offset))
    }
}

fn place_named(editor: &mut Editor, name: &str, point: Option<DVec3>) -> Outcome {
    if point.is_none() && editor.now.is_none() {
        return Err("too few arguments; write `prefab place PREFAB X Y Z`".into());
    }
    let mut built_in = Prefab::built_in(editor.game()).into_iter();
    let prefab = match built_in.find(|it| it.name.eq_ignore_ascii_case(name)) {
        Some(prefab) => prefab,
        None => Prefab::open(Path::new(name), editor.game())?,
    };
    let offset = match point {
        Some(point) => {
            point - editor.grid().snap_point(prefab.bounds.center()).with_z(prefab.bounds.min.z)
        }
        None => editor.resting_offset(&editor.pointer(), prefab.bounds),
    };
    PrefabAction::Place { prefab: Box::new(prefab), offset }.apply(editor)
}
