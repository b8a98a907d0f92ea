//! Random gestures and commands, after which every brush must be sound, the saved map must open to
//! the same geometry, and undoing everything must give back the original bytes.
//!
//! For a long run, name a folder of maps and the number of actions for each:
//! `JAMB_RANDOM_MAPS=maps JAMB_RANDOM_ACTIONS=2000 cargo test -p jamb-tools random_run -- --nocapture`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, DVec3};
use jamb_assets::{Game, samples};
use jamb_document::{Document, Selection};
use jamb_geometry::shapes::ShapeKind;
use jamb_geometry::tolerance::SAME_VERTEX;
use jamb_geometry::{Aabb, Brush};
use jamb_tools::action::Placing;
use jamb_tools::input::{Button, Modifiers, PointerEvent};
use jamb_view::overlay::Overlay;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::mapper::Mapper;

/// `P` is a point near the selection, `V` an offset, `F` three factors, `N` a number, `A` an axis.
const LINES: &str = "box P P; draw P P; hull P P P P P P; translate V; rotate A N; flip A; scale F; \
    shear z N N 0; duplicate; delete; repeat; clip P P P; clip P P P both; subtract; merge; \
    intersect; hollow 3; snap grid; snap integers; push N; extrude N; stamp N; vertex move V; \
    vertex weld; vertex remove; clip apply; clip side; hull; detail; structural; uv lock; \
    texture lock; nudge left; duplicate up; yaw left; flip horizontally; select touching; \
    select inside; select coplanar; select none; undo; redo; escape; grid finer; grid coarser";
const TOOLS: [&str; 12] = [
    "select", "select", "vertex", "vertex", "edge", "face", "clip", "hull", "rotate", "scale",
    "shear", "marquee",
];
/// Keeps one action from taking minutes on a large map.
const MOST_SELECTED: usize = 24;

struct Monkey {
    mapper: Mapper,
    random: TestRng,
    /// What it did last, for a failure's message.
    action: String,
}

impl Monkey {
    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    /// From -1 to 1.
    fn share(&mut self) -> f64 {
        self.below(2001) as f64 / 1000.0 - 1.0
    }

    fn shares(&mut self) -> DVec3 {
        DVec3::new(self.share(), self.share(), self.share())
    }

    fn focus(&self) -> Aabb {
        let first = Aabb::around(DVec3::ZERO, DVec3::splat(64.0));
        self.mapper.workbench.editor.last_selection_bounds().unwrap_or(first).grown(16.0)
    }

    fn word(&mut self, word: &str) -> String {
        let vector = match word {
            "P" => self.focus().center() + self.shares() * self.focus().size() / 2.0,
            "V" => self.shares() * 40.0,
            "F" => self.shares() * 0.6 + 1.0,
            "N" => return (self.share() * 50.0).to_string(),
            "A" => return ["x", "y", "z"][self.below(3)].into(),
            _ => return word.into(),
        };
        format!("{:.3} {:.3} {:.3}", vector.x, vector.y, vector.z)
    }

    /// A refusal is as good an end as any.
    fn run(&mut self, line: &str) {
        self.action = line.split_whitespace().map(|it| self.word(it)).collect::<Vec<_>>().join(" ");
        self.mapper.workbench.run_command(&self.action).ok();
    }

    fn select_something(&mut self) {
        let all =
            Vec::from_iter(Selection::all(self.mapper.workbench.editor.document()).primitives());
        if !all.is_empty() {
            let (first, count) = (self.below(all.len()), 1 + self.below(3));
            self.mapper
                .workbench
                .editor
                .select(Selection::of(all.into_iter().skip(first).take(count)));
        }
    }

    fn overlay(&self) -> Overlay {
        let mut overlay = self.mapper.workbench.overlay();
        self.mapper.workbench.add_view_marks(self.mapper.view, &mut overlay);
        overlay
    }

    /// Mostly on a handle or a ring, if the tool shows any.
    fn aim(&mut self) -> DVec2 {
        let (overlay, view) =
            (self.overlay(), self.mapper.workbench.editor.views[self.mapper.view]);
        let mut grips: Vec<_> = overlay.handles.iter().map(|it| it.position).collect();
        grips.extend(overlay.gizmo.iter().map(|line| line.ends[0]));
        let grip = grips.get(self.below(grips.len() * 4 / 3 + 1));
        let anywhere = (self.shares().truncate() * 0.3 + 0.5) * view.size;
        grip.and_then(|&grip| view.project(grip)).unwrap_or(anywhere)
    }

    fn use_mouse(&mut self) {
        let (focus, turn) = (self.focus(), self.shares());
        self.mapper.view = self.below(6).saturating_sub(2);
        self.mapper.workbench.editor.views[0].camera.turn(turn.x * 90.0, turn.y * 30.0);
        self.mapper.workbench.editor.views[self.mapper.view].frame(focus);
        let [ctrl, alt, shift] = [(); 3].map(|()| self.below(4) == 0);
        self.mapper.modifiers = Modifiers { ctrl, alt, shift };
        self.action = format!(
            "{} with {:?}",
            self.mapper.workbench.tools.active().name(),
            self.mapper.modifiers
        );
        let mut position = self.aim();
        self.mapper.send(PointerEvent::Moved(position));
        self.mapper.send(PointerEvent::Pressed(Button::Left));
        for _ in 0..self.below(4) {
            position += self.shares().truncate() * 90.0;
            self.mapper.send(PointerEvent::Moved(position));
            self.overlay();
        }
        if self.below(10) == 0 {
            self.run("escape");
        }
        self.mapper.release();
    }

    fn act(&mut self) {
        let lines: Vec<_> = LINES.split(';').collect();
        match self.below(40) {
            _ if self.mapper.workbench.editor.selection().objects().len() > MOST_SELECTED => {
                self.select_something()
            }
            0..4 => self.select_something(),
            4..8 => {
                let tool = TOOLS[self.below(TOOLS.len())];
                self.run(&format!("tool {tool}"));
            }
            8 => {
                let form = ShapeKind::ALL[self.below(ShapeKind::ALL.len())];
                self.run(&format!("shape {} axis A thickness 4", form.name()));
            }
            9 => {
                self.action = "paste".into();
                let copied = self.mapper.workbench.editor.copy();
                copied.and_then(|text| self.mapper.paste(&text, Placing::AtPointer)).ok();
            }
            10..24 => self.use_mouse(),
            _ => {
                let line = lines[self.below(lines.len())];
                self.run(line);
            }
        }
        self.mapper.wait(0.3);
        self.mapper.workbench.editor.take_notices();
    }
}

fn is_sound(brush: &Brush) -> bool {
    let is_convex = brush.faces().iter().all(|it| brush.reach(it.plane()).1 < 2.0 * SAME_VERTEX);
    is_convex && brush.is_watertight() && brush.volume() > 0.0
}

fn brushes_in_file_order(document: &Document) -> Vec<&Brush> {
    let primitives = document.entities().flat_map(|(id, _)| document.primitives_of(id));
    primitives.filter_map(|(_, primitive)| primitive.brush()).collect()
}

/// Returns how many actions changed the map.
fn run(name: &str, document: Document, game: &str, seed: u8, actions: usize) -> usize {
    let mut mapper = Mapper::new("");
    let original = document.to_bytes();
    // What was unsound in the file stays so when it is moved or copied.
    let is_flawless = brushes_in_file_order(&document).into_iter().all(is_sound);
    let flawed: Vec<_> = document
        .primitives()
        .filter(|(_, it)| it.brush().is_some_and(|it| !is_sound(it)))
        .collect();
    let flawed = Selection::of(flawed.into_iter().map(|(id, _)| id));
    let game = Arc::new(Game::built_in(game).unwrap());
    mapper.workbench = jamb_tools::Workbench::new(document, game, Default::default());
    mapper.workbench.editor.now = Some(0.0);
    if !is_flawless {
        mapper.workbench.editor.select(flawed);
        mapper.run("delete");
    }
    let floor = mapper.steps();
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let (mut monkey, mut edits) = (Monkey { mapper, random, action: String::new() }, 0);
    for number in 0..actions {
        let before = monkey.mapper.workbench.editor.document().clone();
        monkey.act();
        if monkey.mapper.steps() < floor {
            monkey.run("redo");
        }
        let after = monkey.mapper.workbench.editor.document();
        let changed = after.changes_since(&before).primitives;
        edits += usize::from(!changed.is_empty());
        for brush in changed.iter().filter_map(|&id| after.primitive(id)?.brush()) {
            assert!(is_sound(brush), "{name}, seed {seed}, action {number}: {}", monkey.action);
        }
    }

    let editor = &mut monkey.mapper.workbench.editor;
    let reopened = Document::from_bytes(editor.document().to_bytes()).unwrap();
    let [edited, reopened] = [editor.document(), &reopened].map(brushes_in_file_order);
    assert_eq!(edited.len(), reopened.len(), "{name}, seed {seed}");
    for (edited, reopened) in edited.into_iter().zip(reopened) {
        assert_eq!(edited.faces().len(), reopened.faces().len());
        for (index, face) in edited.visible_faces() {
            let plane = reopened.faces()[index].plane();
            let drift = edited.corners(index).map(|it| plane.distance_to(face.plane().project(it)));
            assert!(drift.map(f64::abs).all(|it| it < 1e-5), "{name}, seed {seed}: {face:?}");
        }
    }
    while editor.undo().is_ok() {}
    assert!(editor.document().to_bytes() == original, "{name}, seed {seed}: undo left a change");
    edits
}

fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { maps_in(&path) } else { vec![path] }).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "map"));
    paths.sort();
    paths
}

#[test]
fn any_run_of_edits_stays_sound_reopens_alike_and_undoes_to_the_same_bytes() {
    let setting = |name| std::env::var(name).ok();
    let actions = setting("JAMB_RANDOM_ACTIONS").map_or(250, |it| it.parse().unwrap());
    let seed = setting("JAMB_RANDOM_SEED").map_or(1, |it| it.parse().unwrap());
    let Some(folder) = setting("JAMB_RANDOM_MAPS") else {
        let manor = Document::from_bytes(samples::MANOR).unwrap();
        assert!(run("the manor", manor, "quake3", seed, actions) > actions / 10);
        for game in ["quake", "halflife", "doom3"] {
            let start =
                Mapper::in_game(game, "room 0 0 0 256 192 128").workbench.editor.document().clone();
            assert!(run(game, start, game, seed, actions) > actions / 10);
        }
        return;
    };
    for (index, path) in maps_in(folder.as_ref()).into_iter().enumerate() {
        let document = Document::open(&path).unwrap();
        let game = if document.dialect().is_idtech4() { "doom3" } else { "quake3" };
        let (name, seed) = (path.display().to_string(), seed.wrapping_add(index as u8));
        println!("{name}: {} edits", run(&name, document, game, seed, actions));
    }
}
