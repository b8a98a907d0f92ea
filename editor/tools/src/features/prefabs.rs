//! Prefabs: any `.map` placed whole, and the doors that come with Jamb.
//!
//! Those are recipes rather than files, since each game has its own door classes and flags.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::edit::{self, Edit};
use jamb_document::{Document, Selection, objects};
use jamb_geometry::{Aabb, Transform};

use crate::command::{Arguments, Command, CommandTable};
use crate::{Editor, Outcome, clipboard};

pub(super) const COMMANDS: &[Command] = &[Command::new("prefab place", "Place a prefab", place)
    .help(
        "Adds a .map or a built-in prefab as a group, standing on that point or under the pointer.",
    )
    .usage("PREFAB [X Y Z]")];

const NARROW_FRAME: &str = "box -48 -8 0 -32 8 112; box 32 -8 0 48 8 112; box -48 -8 112 48 8 128";
const WIDE_FRAME: &str = "box -80 -8 0 -64 8 128; box 64 -8 0 80 8 128; box -80 -8 128 80 8 144";
const RIM: &str =
    "box -48 -48 0 48 -32 8; box -48 32 0 48 48 8; box -48 -32 0 -32 32 8; box 32 -32 0 48 32 8";
const NARROW_DOOR: &str = "door -32 -8 0 32 8 112 single";
const BUTTON: &str =
    "box 34 -14 48 46 -8 60; make func_button; set angle 90; set lip 2; select add entity 1; link";

/// Names, with the commands that make the moving parts and the frame.
const RECIPES: [(&str, &[&str], &str); 5] = [
    ("Framed door", &[NARROW_DOOR], NARROW_FRAME),
    ("Double door", &["door -64 -8 0 64 8 128 double"], WIDE_FRAME),
    ("Button door", &[NARROW_DOOR, BUTTON], NARROW_FRAME),
    ("Trapdoor", &["door -32 -32 0 32 32 8 trapdoor towards"], RIM),
    ("Sliding door", &["box -32 -4 0 32 4 112; make func_door; set angle -1"], NARROW_FRAME),
];

#[derive(Clone)]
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
        document.adopt_game_dialect(game.profile.dialect);
        Self::new(&path.file_stem().unwrap_or_default().to_string_lossy(), document, game)
    }

    /// Those that this game has the classes for.
    pub fn built_in(game: &Arc<Game>) -> Vec<Self> {
        let table = CommandTable::new(&[]);
        let run = |editor: &mut Editor, lines: &str| {
            lines.split(';').try_for_each(|line| table.run(editor, line)).ok()
        };
        let make = |&(name, parts, frame): &(&str, &[&str], &str)| {
            let mut editor = Editor::new(Document::new(game.profile.dialect, None), game.clone());
            let masonry = editor.material;
            editor.material =
                game.profile.door_materials.edge.as_deref().map_or(masonry, Into::into);
            parts.iter().try_for_each(|part| run(&mut editor, part))?;
            editor.material = masonry;
            run(&mut editor, frame)?;
            let document = editor.document();
            let is_known = |class| game.definitions.class(class).is_some();
            document.entities().all(|(_, entity)| is_known(entity.class())).then_some(())?;
            Self::new(name, document.clone(), game).ok()
        };
        RECIPES.iter().filter_map(make).collect()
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

fn place(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let name = arguments.word()?;
    let needs_point = !arguments.is_empty() || editor.now.is_none();
    let point = needs_point.then(|| arguments.vector()).transpose()?;
    arguments.end()?;
    let mut built_in = Prefab::built_in(editor.game()).into_iter();
    let prefab = match built_in.find(|it| it.name.eq_ignore_ascii_case(&name)) {
        Some(prefab) => prefab,
        None => Prefab::open(Path::new(&name), editor.game())?,
    };
    let offset = match point {
        Some(point) => {
            point - editor.grid.snap_point(prefab.bounds.center()).with_z(prefab.bounds.min.z)
        }
        None => editor.resting_offset(&editor.pointer(), prefab.bounds),
    };
    editor.edit(&format!("Place {}", prefab.name), |edit| prefab.place(edit, offset))
}
