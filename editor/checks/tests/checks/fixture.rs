//! Small maps as text, and ways to check and fix them.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_checks::{Checker, Problem};
use jamb_document::edit::Edit;
use jamb_document::{Document, Selection, State};

pub const STONE: &str = "jamb/stone_blocks";

/// A box from `[x0, y0, z0, x1, y1, z1]`, eight lines long.
pub fn brush(corners: [impl Into<f64>; 6], material: &str) -> String {
    let [x0, y0, z0, x1, y1, z1] = corners.map(Into::into);
    let faces = [
        format!("( {x0} 0 0 ) ( {x0} 1 0 ) ( {x0} 0 1 )"),
        format!("( {x1} 0 0 ) ( {x1} 0 1 ) ( {x1} 1 0 )"),
        format!("( 0 {y0} 0 ) ( 0 {y0} 1 ) ( 1 {y0} 0 )"),
        format!("( 0 {y1} 0 ) ( 1 {y1} 0 ) ( 0 {y1} 1 )"),
        format!("( 0 0 {z0} ) ( 1 0 {z0} ) ( 0 1 {z0} )"),
        format!("( 0 0 {z1} ) ( 0 1 {z1} ) ( 1 0 {z1} )"),
    ];
    let faces = faces.map(|points| format!("{points} {material} 0 0 0 0.5 0.5 0 0 0\n"));
    format!("{{\n{}}}\n", faces.concat())
}

pub fn entity(class: &str, keys: &[(&str, &str)], brushes: &str) -> String {
    let keys: String = keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{keys}{brushes}}}\n")
}

/// The floor, ceiling and four walls of a room from -256 to 256 across and 0 to 256 high.
pub fn walls() -> [String; 6] {
    [
        [-272, -272, -16, 272, 272, 0],
        [-272, -272, 256, 272, 272, 272],
        [-272, -272, 0, -256, 272, 256],
        [256, -272, 0, 272, 272, 256],
        [-256, -272, 0, 256, -256, 256],
        [-256, 256, 0, 256, 272, 256],
    ]
    .map(|corners| brush(corners, STONE))
}

/// A sealed room with a player start, and then these world brushes and entities.
pub fn room(brushes: &str, entities: &str) -> String {
    let start = entity("info_player_deathmatch", &[("origin", "-128 -128 32")], "");
    entity("worldspawn", &[], &(walls().concat() + brushes)) + &start + entities
}

pub struct Checked {
    pub game: Arc<Game>,
    pub document: Document,
    pub problems: Vec<Problem>,
}

pub fn check(text: &str) -> Checked {
    check_as("quake3", text)
}

pub fn check_as(game: &str, text: impl AsRef<[u8]>) -> Checked {
    let game = Arc::new(Game::built_in(game).unwrap());
    let mut document = Document::from_bytes(text.as_ref()).unwrap();
    document.adopt_game_dialect(game.profile.dialect);
    Checked::new(game, document)
}

impl Checked {
    pub fn new(game: Arc<Game>, document: Document) -> Self {
        let problems = Checker::new(game.clone(), None).check(&document).problems;
        Self { game, document, problems }
    }

    pub fn codes(&self) -> Vec<&'static str> {
        self.problems.iter().map(|problem| problem.code).collect()
    }

    /// The only problem with this code.
    #[track_caller]
    pub fn the(&self, code: &str) -> &Problem {
        let found: Vec<_> = self.problems.iter().filter(|it| it.code == code).collect();
        assert_eq!(found.len(), 1, "{code} in {:#?}", self.problems);
        found[0]
    }

    /// Applies that problem's fix, and checks again.
    #[track_caller]
    pub fn fixed(&self, code: &str) -> Self {
        let state = State { document: self.document.clone(), selection: Selection::default() };
        let mut edit = Edit::new(&self.game, &state);
        self.the(code).apply_fix(&mut edit).unwrap();
        Self::new(self.game.clone(), edit.finish().unwrap().0.document)
    }
}
