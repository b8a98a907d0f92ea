//! A pretend mapper: a mouse that aims at places in the world, and a keyboard.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::{Document, Entity};
use jamb_geometry::Aabb;
use jamb_tools::CommandTable;
use jamb_tools::action::{ClipboardAction, Placing};
use jamb_tools::input::{Button, Modifiers, PointerEvent};
use jamb_tools::keymap::Keymap;
use jamb_tools::{Notice, Outcome, SharedPreferences, Workbench};

pub struct Mapper {
    pub workbench: Workbench,
    pub table: CommandTable,
    pub modifiers: Modifiers,
    pub view: usize,
}

pub fn bounds(min: [i32; 3], max: [i32; 3]) -> Aabb {
    Aabb::new(point(min), point(max))
}

pub fn point(coordinates: [i32; 3]) -> DVec3 {
    coordinates.map(f64::from).into()
}

impl Mapper {
    /// An empty Quake III map after these commands.
    pub fn new(lines: &str) -> Self {
        Self::in_game("quake3", lines)
    }

    pub fn in_game(game: &str, lines: &str) -> Self {
        let game = Game::built_in(game).unwrap();
        let document = Document::new(game.profile.dialect, None);
        let mut workbench = Workbench::new(document, Arc::new(game), SharedPreferences::default());
        workbench.editor.now = Some(0.0);
        let mut mapper =
            Self { workbench, table: CommandTable::new(&[]), modifiers: Modifiers::NONE, view: 0 };
        mapper.run(lines);
        mapper
    }

    /// Commands, with `;` between them.
    pub fn run(&mut self, lines: &str) {
        for line in lines.split(';') {
            self.workbench.run_command(line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
        }
    }

    pub fn refusal_of(&mut self, line: &str) -> String {
        self.workbench.run_command(line).unwrap_err().0
    }

    pub fn press_key(&mut self, chord: &str) {
        let keymap = Keymap::new(&self.table, &BTreeMap::new()).0;
        let entry = keymap
            .resolve(&self.table, &self.workbench, &chord.parse().unwrap(), false)
            .expect(chord);
        self.workbench.apply(entry.parse([]).unwrap()).unwrap();
    }

    pub fn paste(&mut self, text: &str, placing: Placing) -> Outcome {
        self.workbench.apply(ClipboardAction::Paste { text: text.into(), placing, source: None })
    }

    pub fn wait(&mut self, seconds: f64) {
        self.workbench.editor.now = self.workbench.editor.now.map(|now| now + seconds);
        self.workbench.advance_preview(seconds);
    }

    pub fn send(&mut self, event: PointerEvent) {
        self.workbench.handle_pointer(self.view, event, self.modifiers);
        self.workbench.update_hover();
    }

    pub fn on_screen(&self, world: [i32; 3]) -> DVec2 {
        self.workbench.editor.views[self.view].project(point(world)).unwrap()
    }

    pub fn point_at(&mut self, world: [i32; 3]) {
        self.send(PointerEvent::Moved(self.on_screen(world)));
    }

    pub fn press_at(&mut self, world: [i32; 3]) {
        self.point_at(world);
        self.send(PointerEvent::Pressed(Button::Left));
    }

    pub fn release(&mut self) {
        self.send(PointerEvent::Released(Button::Left));
    }

    pub fn click(&mut self, world: [i32; 3]) {
        self.wait(1.0);
        self.press_at(world);
        self.release();
    }

    pub fn drag(&mut self, from: [i32; 3], to: [i32; 3]) {
        self.press_at(from);
        self.point_at(to);
        self.release();
    }

    pub fn holding(&mut self, modifiers: Modifiers, action: impl FnOnce(&mut Self)) {
        self.modifiers = modifiers;
        action(self);
        self.modifiers = Modifiers::NONE;
    }

    /// Of every primitive, in order.
    pub fn boxes(&self) -> Vec<Aabb> {
        self.workbench
            .editor
            .document()
            .primitives()
            .filter_map(|(_, primitive)| primitive.bounds())
            .collect()
    }

    pub fn entity(&self, number: usize) -> &Entity {
        self.workbench.editor.document().entities().nth(number).unwrap().1
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.workbench.editor.document().to_bytes()).unwrap()
    }

    pub fn steps(&self) -> usize {
        self.workbench.editor.history().applied()
    }

    pub fn last_refusal(&mut self) -> Option<String> {
        self.workbench
            .editor
            .take_notices()
            .into_iter()
            .rev()
            .find_map(|it| if let Notice::Refused(reason) = it { Some(reason) } else { None })
    }
}
