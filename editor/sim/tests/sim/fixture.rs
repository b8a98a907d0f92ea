//! Small maps written in place, and ways to run them.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::Game;
use jamb_document::Document;
use jamb_sim::{Level, LogKind, MoverView, Player, Timeline, parse_events};

pub fn brush([x0, y0, z0]: [i32; 3], [x1, y1, z1]: [i32; 3], material: &str) -> String {
    let faces = [
        format!("( {x0} 0 0 ) ( {x0} 1 0 ) ( {x0} 0 1 )"),
        format!("( {x1} 0 0 ) ( {x1} 0 1 ) ( {x1} 1 0 )"),
        format!("( 0 {y0} 0 ) ( 0 {y0} 1 ) ( 1 {y0} 0 )"),
        format!("( 0 {y1} 0 ) ( 1 {y1} 0 ) ( 0 {y1} 1 )"),
        format!("( 0 0 {z0} ) ( 1 0 {z0} ) ( 0 1 {z0} )"),
        format!("( 0 0 {z1} ) ( 0 1 {z1} ) ( 1 0 {z1} )"),
    ];
    format!("{{\n{}}}\n", faces.map(|face| format!("{face} {material} 0 0 0 1 1\n")).concat())
}

/// `keys` is `key=value` pairs, separated by commas.
pub fn entity(class: &str, keys: &str, brushes: &str) -> String {
    let pairs = keys.split(',').filter_map(|pair| pair.trim().split_once('='));
    let pairs: String = pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{pairs}{brushes}}}\n")
}

/// A floor whose top is at 0, and more world brushes.
pub fn world(brushes: &str) -> String {
    entity("worldspawn", "", &(brush([-512, -512, -16], [512, 512, 0], "stone") + brushes))
}

/// A leaf from a hinge at `x` 0 56 to 64 along +X. By default it swings towards +Y.
pub fn door_at(game: &str, x: i32, keys: &str) -> String {
    let origin = Game::built_in(game).unwrap().profile.tool_materials.origin;
    let hinge = brush([x - 4, -4, 52], [x + 4, 4, 60], &origin);
    entity("func_door_rotating", keys, &(brush([x, -4, 0], [x + 64, 4, 112], "wood") + &hinge))
}

pub fn door(game: &str, keys: &str) -> String {
    door_at(game, 0, keys)
}

pub fn level(game: &str, entities: &[String]) -> Arc<Level> {
    let document = Document::from_bytes(entities.concat()).unwrap();
    Arc::new(Level::compile(&document, &Game::built_in(game).unwrap()))
}

pub struct Run(pub Timeline);

impl Run {
    /// `events` are separated by semicolons.
    pub fn new(game: &str, entities: &[String], events: &str) -> Self {
        let events = parse_events(&events.replace(';', "\n"), entities.len()).unwrap();
        Self(Timeline::new(level(game, entities), events))
    }

    pub fn mover(&mut self, entity: usize, time_ms: i32) -> MoverView {
        self.0.seek(f64::from(time_ms));
        self.0.movers().into_iter().find(|view| view.entity == entity).unwrap()
    }

    /// The turn of entity 1, to a tenth of a degree.
    pub fn degrees(&mut self, time_ms: i32) -> f64 {
        (self.mover(1, time_ms).degrees * 10.0).round() / 10.0
    }

    pub fn player(&mut self, time_ms: i32) -> Player {
        self.0.seek(f64::from(time_ms));
        self.0.simulation().world().player.clone().unwrap()
    }

    pub fn origin(&mut self, time_ms: i32) -> Vec3 {
        self.player(time_ms).origin
    }

    /// The times at which this has happened, as far as the run has been taken.
    pub fn times_of(&self, kind: LogKind) -> Vec<i32> {
        self.0.log().iter().filter(|it| it.kind == kind).map(|it| it.time_ms).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        let warnings = self.0.log().iter().filter(|it| matches!(it.kind, LogKind::Warning(_)));
        warnings.map(|warning| warning.describe(self.0.level())).collect()
    }
}

pub fn solid(class: &str, keys: &str, min: [i32; 3], max: [i32; 3]) -> String {
    entity(class, keys, &brush(min, max, "a"))
}

pub fn point(class: &str, keys: &str) -> String {
    entity(class, keys, "")
}
