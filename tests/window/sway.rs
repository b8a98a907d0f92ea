//! A private Wayland compositor.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// sway does not run as root, so root starts it as this user.
const NOBODY: u32 = 65534;

pub struct Sway {
    folder: TempDir,
}

impl Sway {
    pub fn new(scale: f32) -> Self {
        // Another user may not be able to reach the folder that `TMPDIR` names.
        let folder = TempDir::new_in("/tmp").unwrap();
        let config = format!(
            "xwayland disable\nswaybg_command -\ndefault_border none\n\
             output * mode --custom 1320x810 scale {scale}\n"
        );
        std::fs::write(folder.path().join("config"), config).unwrap();
        Self { folder }
    }

    pub fn spawn(&self, mut sway: Command) -> Child {
        let folder = self.folder.path();
        if folder.metadata().unwrap().uid() == 0 {
            for path in [folder, &folder.join("config")] {
                chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            }
            sway.uid(NOBODY).gid(NOBODY);
        }
        sway.args(["-c", "config"]).current_dir(folder).env("SWAYSOCK", folder.join("ipc"));
        sway.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder)));
        sway.env("WLR_BACKENDS", "x11").env("WLR_RENDERER", "pixman");
        sway.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join("wayland-1")
    }

    pub fn is_up(&self) -> bool {
        self.socket().exists() && self.tree().is_object()
    }

    /// A program that is a client of this compositor.
    pub fn client(&self, program: &str) -> Command {
        let mut client = Command::new("timeout");
        client.args(["60", program]).env("WAYLAND_DISPLAY", self.socket());
        client.env("SWAYSOCK", self.folder.path().join("ipc"));
        client
    }

    /// Of the window that the compositor knows as Jamb's.
    pub fn title(&self) -> String {
        let tree = self.tree();
        let mut nodes = vec![&tree];
        while let Some(node) = nodes.pop() {
            if node["app_id"] == "jamb" {
                return node["name"].as_str().unwrap_or_default().into();
            }
            nodes.extend(node["nodes"].as_array().into_iter().flatten());
        }
        String::new()
    }

    fn tree(&self) -> Value {
        let output = self.client("swaymsg").args(["-t", "get_tree"]).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_default()
    }
}
