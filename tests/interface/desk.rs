//! A window in a temporary home, and a mapper's hands on it.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use glam::DVec3;
use jamb::{App, Start};
use jamb_tools::keymap::Chord;
use jamb_workspace::{GameRequest, Home, Settings};
use tempfile::TempDir;

pub const FRAME_SECONDS: f32 = 0.05;

pub struct Desk {
    pub harness: Harness<'static, App>,
    pub folder: TempDir,
}

impl Desk {
    /// As Jamb starts with no map named.
    pub fn sample() -> Self {
        Self::start(TempDir::new().unwrap(), None, None, false)
    }

    /// An empty Quake III map, after these commands.
    pub fn after(lines: &[&str]) -> Self {
        let mut desk = Self::start(TempDir::new().unwrap(), None, Some("quake3"), false);
        lines.iter().for_each(|line| desk.run(line));
        desk
    }

    /// `test.map` with this text.
    pub fn with_map(text: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("test.map"), text).unwrap();
        Self::start(folder, Some("test.map"), None, false)
    }

    /// `map` is a name in `folder`. Drawing the views needs a graphics adapter.
    pub fn start(folder: TempDir, map: Option<&str>, game: Option<&str>, draws: bool) -> Self {
        Self::start_with(folder, map.as_slice(), game, draws)
    }

    pub fn start_with(folder: TempDir, maps: &[&str], game: Option<&str>, draws: bool) -> Self {
        let home = Home::at(folder.path().join("home"));
        if !home.settings_file().exists() {
            Settings { use_built_in_file_browser: true, ..Settings::default() }
                .save(&home)
                .unwrap();
        }
        let request = GameRequest { game: game.map(str::to_owned), ..GameRequest::default() };
        let start =
            Start::new(home, maps.iter().map(|name| folder.path().join(name)).collect(), request);
        let builder = Harness::builder().with_size([1440.0, 900.0]).with_step_dt(FRAME_SECONDS);
        let builder = if draws { builder.wgpu() } else { builder };
        let harness = builder.build_eframe(|creation| App::new(creation, start));
        let mut desk = Self { harness, folder };
        desk.settle();
        // The map may have arrived in the last of those frames, and some panels wait for two more.
        desk.harness.run_steps(2);
        desk
    }

    /// Closes the window, and opens a new one in the same home.
    pub fn restart(mut self, map: Option<&str>) -> Self {
        eframe::App::on_exit(self.harness.state_mut());
        drop(self.harness);
        Self::start(self.folder, map, None, false)
    }

    /// Closes the window without a question, as a kill does, and opens one that offers this many maps.
    pub fn after_a_crash(self, count: usize) -> Self {
        let mut desk = self.restart(None);
        // The old window's locks go with its autosave threads, a moment later.
        for _ in 0..1000 {
            if desk.harness.query_all_by_label("Restore").count() == count {
                return desk;
            }
            desk.press("Escape");
            desk.harness.state().queue_line("recover").unwrap();
            desk.settle();
        }
        panic!("the work was not offered");
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Lets queued events, what they start, and any work behind a dialog finish.
    pub fn settle(&mut self) {
        self.harness.run_steps(3);
        while self.app().is_busy() {
            self.wait_until(|desk| !desk.app().is_busy());
            self.harness.run_steps(3);
        }
    }

    /// For work on other threads. The limit only keeps a failure from hanging.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..6000 {
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        panic!("waited in vain; the dialog is {:?}", self.app().dialog_title());
    }

    pub fn pass(&mut self, seconds: f32) {
        self.harness.run_steps((seconds / FRAME_SECONDS).round() as usize);
    }

    /// For setting a scene. What is under test should go through keys and clicks.
    #[track_caller]
    pub fn run(&mut self, line: &str) {
        self.harness.state_mut().run_line(line).unwrap();
        self.settle();
    }

    /// A chord as the keymap writes it, such as `Ctrl+Shift+P`.
    pub fn press(&mut self, chord: &str) {
        let Chord { modifiers: held, key } = chord.parse().unwrap();
        let (ctrl, alt, shift) = (held.ctrl, held.alt, held.shift);
        let modifiers = Modifiers { ctrl, command: ctrl, alt, shift, mac_cmd: false };
        self.harness.key_press_modifiers(modifiers, Key::from_name(&key).unwrap());
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    pub fn has(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    /// The topmost control of this name. A submenu's name ends in an arrow, which may be left out.
    #[track_caller]
    pub fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        let rank = |node: &Node| {
            let node = node.accesskit_node();
            let mut around = std::iter::successors(node.parent(), |parent| parent.parent());
            let is_on_top = around.any(|it| matches!(it.role(), Role::Menu | Role::Dialog));
            (is_on_top, !matches!(node.role(), Role::Tab | Role::Label))
        };
        let exact = self.harness.query_all_by_label(label).max_by_key(rank);
        exact.unwrap_or_else(|| self.harness.get_by_label_contains(label))
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.control(label).click();
        self.settle();
    }

    /// Clicks through a menu: `["File", "Save"]`.
    #[track_caller]
    pub fn menu(&mut self, path: &[&str]) {
        self.harness.query_all_by_role_and_label(Role::Button, path[0]).next().unwrap().click();
        self.settle();
        path[1..].iter().for_each(|label| self.click(label));
    }

    /// Replaces a field's text, without leaving the field.
    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, label).click();
        self.settle();
        self.press("Ctrl+A");
        self.type_text(text);
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.type_into(label, text);
        self.press("Enter");
    }

    /// Where the 3D view shows a point of the world.
    pub fn at(&self, world: [f64; 3]) -> Pos2 {
        self.in_view(0, world)
    }

    /// Views go by number: 3D, top, front and side.
    pub fn in_view(&self, view: usize, world: [f64; 3]) -> Pos2 {
        let point = self.app().editor().views[view].project(DVec3::from(world)).unwrap();
        let name = ["3D view", "Top view", "Front view", "Side view"][view];
        self.control(name).rect().min + egui::vec2(point.x as f32, point.y as f32)
    }

    /// Presses at the first place, passes the others, and lets go. One place makes a click.
    pub fn pointer(&mut self, button: PointerButton, modifiers: Modifiers, places: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.harness.hover_at(places[0]);
        self.harness.event(event(places[0], true));
        places[1..].iter().for_each(|&place| self.harness.hover_at(place));
        self.harness.event(event(places[places.len() - 1], false));
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    pub fn click_at(&mut self, world: [f64; 3]) {
        self.pointer(PointerButton::Primary, Modifiers::NONE, &[self.at(world)]);
    }

    pub fn drag(&mut self, from: [f64; 3], to: [f64; 3]) {
        self.pointer(PointerButton::Primary, Modifiers::NONE, &[self.at(from), self.at(to)]);
    }

    /// The map as a save would write it.
    pub fn text(&self) -> String {
        String::from_utf8(self.app().editor().document().to_bytes()).unwrap()
    }

    pub fn selected_count(&self) -> usize {
        self.app().editor().selection().objects().len()
    }

    /// A key of the first selected entity.
    pub fn key(&self, key: &str) -> Option<&str> {
        let editor = self.app().editor();
        editor.document()[editor.selection().owners(editor.document())[0]].get(key)
    }

    pub fn last_message(&self) -> String {
        format!("{:?}", self.app().map().messages.all.back())
    }
}
