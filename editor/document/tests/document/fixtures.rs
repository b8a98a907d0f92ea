//! Small maps with the habits of real ones, and ways to edit and compare them.

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::edit::{Edit, Outcome};
use jamb_document::*;
use jamb_geometry::shapes::{ShapeKind, ShapeParams};
use jamb_geometry::{Aabb, Axis, MaterialName};

pub const CUBE: &str = "{
( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) base/top -0 0 0 0.500000 .5 0 0 0
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) {fence 0 0 0 0.5 0.5 134217728 0 0 // underside
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) \"with space\" 0 0 0 0.5 0.5 0 0 0
( 6.4e1 0 0 ) ( 64 0 1 ) ( +64 1 0 ) *water 0 0 0 0.5 0.5
(0 0 0) (0 0 1) (1 0 0) 128 0 0 0 0.5 0.5 0 0 0
( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) base/side 0 0 0 0.5 0.5 0 0 0
}
";

pub const PATCH: &str = "{
patchDef2
{
base/curve
( 3 3 0 0 0 )
(
( ( 0 0 0 0 0 ) ( 0 32 0 0 0.50 ) ( 0 64 0 0 1 ) )
( ( 32 0 16 0.5 0 ) ( 32 32 16 0.5 0.5 ) ( 32 64 16 0.5 1 ) )
( ( 64 0 0 1 0 ) ( 64 32 0 1 0.5 ) ( 64 64 0 1 1 ) )
)
}
}
";

pub fn quirky_map() -> String {
    format!(
        "// my map\n// entity 0\n{{\n\"classname\" \"worldspawn\"\n\t\"message\"   \"caf\u{e9} // not a comment\"\n\
         // brush 7\n{CUBE}/* a }} curve */\n{PATCH}\"late\" \"key\"\n}}\n\
         ; lamp\n{{\n\"classname\" \"light\"\n\"origin\" \"8.0 8 8\"\n\"light\" \"1\"\n\"light\" \"2\"\n\
         \"path\" \"c:\\maps\\\"\n\"say\" \"a \\\"b\\\" c\"\n\"poem\" \"two\nlines\"\n}}"
    )
}

pub fn open(text: &str) -> State {
    State { document: Document::from_bytes(text).unwrap(), selection: Selection::default() }
}

pub fn new_map(game: &Game) -> State {
    State { document: Document::new(game.profile.dialect, None), selection: Selection::default() }
}

pub fn game(name: &str) -> Game {
    Game::built_in(name).unwrap()
}

pub fn text(state: &State) -> String {
    String::from_utf8(state.document.to_bytes()).unwrap()
}

pub fn edited<T>(
    game: &Game,
    state: &State,
    change: impl FnOnce(&mut Edit<'_>) -> Outcome<T>,
) -> State {
    let mut edit = Edit::new(game, state);
    change(&mut edit).unwrap();
    edit.finish().unwrap().0
}

pub fn add_box(edit: &mut Edit<'_>, bounds: Aabb, material: MaterialName) -> Outcome {
    let unused = ShapeParams {
        sides: 4,
        axis: Axis::Z,
        thickness: 1.0,
        step_height: 1.0,
        heading: DVec3::X,
    };
    edit::add_shape(edit, ShapeKind::Box, bounds, unused, material)
}

pub fn entity(document: &Document, number: usize) -> EntityId {
    document.entities().nth(number).unwrap().0
}

pub fn primitive(document: &Document, number: usize) -> PrimitiveId {
    document.primitives().nth(number).unwrap().0
}

pub fn bounds(min: [f64; 3], max: [f64; 3]) -> Aabb {
    Aabb::new(DVec3::from(min), DVec3::from(max))
}

/// What is left of each text without the start and the end that they share, in whole lines.
pub fn difference(before: &str, after: &str) -> (String, String) {
    let [mut before, mut after] =
        [before, after].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let start = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    while before.len() > start && after.len() > start && before.last() == after.last() {
        before.pop();
        after.pop();
    }
    (before[start..].concat(), after[start..].concat())
}

/// A map of entities written as `CLASS key=value, key=value`. One that starts with `#` gets the box
/// from 0 0 0 to 64 32 16. All is selected.
pub fn entities(game: &Game, lines: &[&str]) -> State {
    edited(game, &new_map(game), |edit| {
        for line in lines {
            let (class, keys) = line.split_once(' ').unwrap_or((line, ""));
            let mut entity = Entity::new(class.trim_start_matches('#'))?;
            for (key, value) in keys.split(", ").filter_map(|pair| pair.split_once('=')) {
                entity.set(key, value)?;
            }
            let id = edit.document.add_entity(entity);
            if class.starts_with('#') {
                add_box(edit, bounds([0.0; 3], [64.0, 32.0, 16.0]), "wood".into())?;
                let brush = edit.selection.primitives().next().unwrap();
                edit.document.move_primitive(brush, id);
            }
        }
        edit.selection = Selection::all(&edit.document);
        Ok(())
    })
}

/// An entity's keys as [`entities`] takes them, without its class or an origin of zero.
pub fn keys_of(document: &Document, number: usize) -> String {
    let pairs = document[entity(document, number)].properties()[1..].iter();
    let pairs = pairs.map(|it| format!("{}={}", it.key(), it.value()));
    Vec::from_iter(pairs.filter(|pair| pair != "origin=0 0 0")).join(", ")
}
