//! A pretend mapper: a mouse that aims at places in the world, and a keyboard.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::{Document, Entity};
use jamb_geometry::Aabb;
use jamb_tools::command::CommandTable;
use jamb_tools::input::{Button, Modifiers, PointerEvent};
use jamb_tools::keymap::Keymap;
use jamb_tools::{Editor, Notice};

pub struct Mapper {
    pub editor: Editor,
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
        let mut editor = Editor::new(Document::new(game.profile.dialect, None), Arc::new(game));
        editor.now = Some(0.0);
        let mut mapper =
            Self { editor, table: CommandTable::new(&[]), modifiers: Modifiers::NONE, view: 0 };
        mapper.run(lines);
        mapper
    }

    /// Commands, with `;` between them.
    pub fn run(&mut self, lines: &str) {
        for line in lines.split(';') {
            self.table
                .run(&mut self.editor, line)
                .unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
        }
    }

    pub fn refusal_of(&mut self, line: &str) -> String {
        self.table.run(&mut self.editor, line).unwrap_err().0
    }

    pub fn press_key(&mut self, chord: &str) {
        let keymap = Keymap::new(&self.table, &BTreeMap::new()).0;
        let entry =
            keymap.resolve(&self.table, &self.editor, &chord.parse().unwrap(), false).expect(chord);
        entry.run(&mut self.editor, []).unwrap();
    }

    pub fn wait(&mut self, seconds: f64) {
        self.editor.now = self.editor.now.map(|now| now + seconds);
        self.editor.advance_preview(seconds);
    }

    pub fn send(&mut self, event: PointerEvent) {
        self.editor.handle_pointer(self.view, event, self.modifiers);
        self.editor.update_hover();
    }

    pub fn on_screen(&self, world: [i32; 3]) -> DVec2 {
        self.editor.views[self.view].project(point(world)).unwrap()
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
        self.editor
            .document()
            .primitives()
            .filter_map(|(_, primitive)| primitive.bounds())
            .collect()
    }

    pub fn entity(&self, number: usize) -> &Entity {
        self.editor.document().entities().nth(number).unwrap().1
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.editor.document().to_bytes()).unwrap()
    }

    pub fn steps(&self) -> usize {
        self.editor.history().applied()
    }

    pub fn last_refusal(&mut self) -> Option<String> {
        self.editor
            .take_notices()
            .into_iter()
            .rev()
            .find_map(|it| if let Notice::Refused(reason) = it { Some(reason) } else { None })
    }
}
