//! Runs `jamb` in a temporary folder that holds the sample as `manor.map`.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// Quake III's programs, without the second that it takes to paint the built-in textures.
#[cfg(unix)]
pub const QUICK_PROFILE: &str = "extends = 'quake3'\nassets.style = 'quake2-wal'";

pub struct Shell {
    folder: TempDir,
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Shell {
    pub fn new() -> Self {
        let shell = Self { folder: TempDir::new().unwrap() };
        shell.write("manor.map", jamb_assets::samples::MANOR);
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// A shell script, in which `$stem` is the last argument without its extension.
    #[cfg(unix)]
    pub fn write_program(&self, name: &str, script: &str) {
        self.write(
            "source",
            format!("#!/bin/sh\nfor last; do :; done\nstem=${{last%.*}}\n{script}\n"),
        );
        // Another test's child could inherit a file that this process writes, and make it busy.
        let mut install = Command::new("install");
        install.arg("-D").args(["source", name].map(|it| self.path(it)));
        assert!(install.status().unwrap().success());
    }

    /// Writes a sealed room with a player start.
    #[cfg(unix)]
    pub fn write_room(&self, name: &str) {
        self.write(name, "");
        self.ok(&format!(
            "edit -e 'room 0 0 0 256 256 128' -e 'place info_player_start 64 64 32' -o '{name}'"
        ));
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as the palette splits a command. There is no display.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jamb"));
        command.args(jamb_tools::command::split_words(line).unwrap());
        command.current_dir(self.folder.path()).env("JAMB_HOME", self.path("home"));
        command.env("TRENCHBROOM_HOME", self.path("trenchbroom"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        finish(&mut self.command(line))
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.errors);
        ran.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// The run must end with status 2 and a message that holds `words`.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &str) {
        let ran = self.run(line);
        assert!(ran.status == 2 && ran.errors.contains(words), "{line}: {ran:?}");
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let status = output.status.code().unwrap();
    Ran { status, out: text(&output.stdout), errors: text(&output.stderr) }
}
