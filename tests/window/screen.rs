//! A private display with a window manager and one Jamb on it.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::TempDir;

use crate::sway::Sway;

/// Only keeps a failure from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

/// Software rendering takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Screen {
    display: String,
    window: String,
    /// In the order that they were started.
    processes: Vec<Child>,
    pub sway: Option<Sway>,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    /// The desktop's file dialog is a stand-in that always answers `chosen.map`.
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_with(arguments, &[])
    }

    pub fn start_with(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let mut screen = Self::empty();
        let mut jamb = screen.jamb_command(arguments);
        screen.processes.push(jamb.envs(environment.iter().copied()).spawn().unwrap());
        screen.find_window();
        screen
    }

    /// The compositor is a window of the private display, so xdotool reaches it as a tablet would.
    pub fn start_on_wayland(arguments: &[&str], scale: f32) -> Self {
        let mut screen = Self::empty();
        let sway = Sway::new(scale);
        screen.processes.push(sway.spawn(screen.command("sway")));
        screen.wait_for("the compositor", |screen| {
            sway.is_up() && !screen.xdotool("getactivewindow").is_empty()
        });
        screen.window = screen.xdotool("getactivewindow");
        let mut jamb = screen.jamb_command(arguments);
        jamb.env_remove("DISPLAY").env("WAYLAND_DISPLAY", sway.socket());
        screen.processes.push(jamb.spawn().unwrap());
        screen.sway = Some(sway);
        screen.wait_for("the first frame", |screen| screen.title().ends_with(" - Jamb"));
        screen.rest();
        screen
    }

    pub fn empty() -> Self {
        let _turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1500x1000x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (display, folder) = (format!(":{number}"), TempDir::new().unwrap());
        let mut screen = Self {
            display,
            window: String::new(),
            processes: vec![server],
            sway: None,
            folder,
            _turn,
        };

        let zenity = screen.path("zenity");
        std::fs::write(&zenity, "#!/bin/sh\necho \"$PWD/chosen.map\"\n").unwrap();
        std::fs::set_permissions(zenity, PermissionsExt::from_mode(0o755)).unwrap();
        let manager =
            screen.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        screen.processes.push(manager);
        // Openbox names its desktops before it listens, and a window that opens then stays hidden.
        screen.wait_for("the window manager", |screen| {
            screen.xdotool("set_num_desktops 1");
            screen.xdotool("get_num_desktops") == "1"
        });
        screen
    }

    pub fn jamb_command(&self, arguments: &[&str]) -> Command {
        let program = std::env::var("JAMB_UNDER_TEST");
        let mut jamb = self.command(program.as_deref().unwrap_or(env!("CARGO_BIN_EXE_jamb")));
        jamb.args(arguments).env("PATH", self.folder.path());
        jamb
    }

    fn jamb(&self) -> &Child {
        self.processes.last().unwrap()
    }

    /// Waits for an X11 window of Jamb's other than the one known, and for it to come to rest.
    pub fn find_window(&mut self) {
        let search = format!("search --onlyvisible --pid {}", self.jamb().id());
        self.wait_for("the window", |screen| {
            let found = screen.xdotool(&search);
            !found.is_empty() && found.lines().all(|window| window != screen.window)
        });
        self.window = self.xdotool(&search);
        self.xdotool(&format!("windowactivate --sync {}", self.window));
        self.wait_for("the first frame", |screen| screen.title().ends_with(" - Jamb"));
        self.rest();
    }

    fn command(&self, program: &str) -> Command {
        let (mut command, home) = (Command::new(program), self.folder.path());
        command.current_dir(home).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.envs(["HOME", "JAMB_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home)));
        // The sound server is then sought in that folder, where there is none.
        command.env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH");
        // No portal of the user's own desktop must answer.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn window(&self) -> &str {
        &self.window
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `line` is split at spaces.
    pub fn xdotool(&self, line: &str) -> String {
        let output = self.command("timeout").args(["60", "xdotool"]).args(line.split(' ')).output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
    }

    pub fn title(&self) -> String {
        match &self.sway {
            Some(sway) => sway.title(),
            None => self.xdotool(&format!("getwindowname {}", self.window)),
        }
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// The processor time that Jamb has used, in clock ticks.
    pub fn ticks(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.jamb().id()));
        status.unwrap().split(' ').skip(13).take(2).map(|it| it.parse::<u64>().unwrap()).sum()
    }

    /// Waits until Jamb uses no processor time, which is when it has dealt with all input.
    #[track_caller]
    pub fn rest(&self) {
        self.wait_for("the window to fall idle", |screen| {
            let before = screen.ticks();
            std::thread::sleep(Duration::from_millis(400));
            screen.ticks() == before
        });
    }

    /// A chord as xdotool writes it, such as `ctrl+s`.
    pub fn press(&self, chord: &str) {
        self.xdotool(&format!("key {chord}"));
        self.rest();
    }

    /// Types a line into the palette.
    pub fn run(&self, line: &str) {
        self.xdotool("key ctrl+shift+p");
        assert!(self.command("xdotool").args(["type", "--", line]).status().unwrap().success());
        self.press("Return");
    }

    pub fn is_visible(&self) -> bool {
        !self.xdotool(&format!("search --onlyvisible --pid {}", self.jamb().id())).is_empty()
    }

    pub fn minimise(&self) {
        self.xdotool(&format!("windowminimize {}", self.window));
        self.wait_for("the window to go", |screen| !screen.is_visible());
        self.rest();
    }

    /// As a task bar does.
    pub fn ask_to_close(&self) {
        assert!(
            self.command("wmctrl").args(["-i", "-c", &self.window]).status().unwrap().success()
        );
    }

    /// Sends SIGTERM, and waits for Jamb to end.
    pub fn terminate(&mut self) {
        ask_to_end(self.jamb());
        self.wait_for_exit();
    }

    /// Ends the X server, as a log-out may before it signals anything.
    pub fn take_display_away(&mut self) {
        ask_to_end(&self.processes[0]);
        self.wait_for_exit();
    }

    pub fn wait_for_exit(&mut self) {
        let start = Instant::now();
        while self.processes.last_mut().unwrap().try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "waited in vain for Jamb to end");
            std::thread::sleep(Duration::from_millis(100));
        }
        self.processes.pop();
    }

    pub fn point_at(&self, [x, y]: [f32; 2]) {
        self.xdotool(&format!("mousemove --window {} {x:.0} {y:.0}", self.window));
        self.rest();
    }

    /// Button 1 is the left one, and 3 the right.
    pub fn click(&self, place: [f32; 2], button: u8) {
        self.point_at(place);
        self.xdotool(&format!("click {button}"));
        self.rest();
    }

    pub fn drag(&self, from: [f32; 2], to: [f32; 2]) {
        self.point_at(from);
        self.xdotool("mousedown 1");
        self.point_at(to);
        self.xdotool("mouseup 1");
        self.rest();
    }

    /// How many pixels of the window now differ from an earlier picture of it.
    pub fn pixels_unlike(&self, earlier: &RgbImage) -> usize {
        self.picture().pixels().zip(earlier.pixels()).filter(|(now, then)| now != then).count()
    }

    pub fn picture(&self) -> RgbImage {
        let mut import = self.command("timeout");
        let png = import.args(["60", "import", "-window", &self.window, "png:-"]).output().unwrap();
        image::load_from_memory(&png.stdout).unwrap().into_rgb8()
    }
}

fn ask_to_end(process: &Child) {
    let _ = Command::new("sh").args(["-c", "kill $0", &process.id().to_string()]).status();
}

impl Drop for Screen {
    fn drop(&mut self) {
        for process in self.processes.iter_mut().rev() {
            // Xvfb removes its socket only when it is asked to end.
            ask_to_end(process);
            let _ = process.wait();
        }
    }
}
