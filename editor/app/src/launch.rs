//! Opens the window, or says what the system lacks for one.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow};
use jamb_workspace::{GameRequest, Home};

use crate::{App, Start};

const NO_DISPLAY: &str = "no display could be opened. Start Jamb from a desktop, or set DISPLAY or \
    WAYLAND_DISPLAY. On Debian or Ubuntu a window also needs `sudo apt install libx11-6 \
    libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0`. The subcommands in `jamb --help` need no display";

const ICON: &[u8] = include_bytes!("../desktop/jamb.png");

static DESKTOP_DIALOG_FAILED: AtomicBool = AtomicBool::new(false);

/// Whether rfd has found no file dialog since the last call. It says so only in its log.
pub fn take_desktop_dialog_failure() -> bool {
    DESKTOP_DIALOG_FAILED.swap(false, Ordering::Relaxed)
}

struct Logger {
    is_verbose: bool,
}

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        // zenity is rfd's last resort, after the portal.
        if record.target().starts_with("rfd")
            && record.level() == log::Level::Error
            && record.args().to_string().to_lowercase().contains("zenity")
        {
            DESKTOP_DIALOG_FAILED.store(true, Ordering::Relaxed);
        }
        if self.is_verbose {
            eprintln!("{} {}: {}", record.level(), record.target(), record.args());
        }
    }

    fn flush(&self) {}
}

pub fn run(map: Option<PathBuf>, request: GameRequest) -> Result<()> {
    if let Some(path) = &map {
        std::fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
    }
    let is_verbose = std::env::var_os("JAMB_LOG").is_some();
    if log::set_logger(Box::leak(Box::new(Logger { is_verbose }))).is_ok() {
        log::set_max_level(if is_verbose {
            log::LevelFilter::Info
        } else {
            log::LevelFilter::Error
        });
    }
    // The map is read while the window and the graphics adapter are being opened.
    let start = Start::new(Home::locate(), map, request);
    let viewport = egui::ViewportBuilder::default()
        .with_title("Jamb")
        .with_app_id("jamb")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_maximized(start.settings.is_maximised)
        .with_min_inner_size([800.0, 500.0]);
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        clipboard_shortcuts: false,
        ..Default::default()
    };
    eframe::run_native(
        "Jamb",
        options,
        Box::new(|creation| {
            let mut app = App::new(creation, start);
            crate::features::recovery::write_on_panic(&mut app);
            Ok(Box::new(app))
        }),
    )
    .map_err(|error| match error {
        eframe::Error::Wgpu(cause) => {
            log::error!("{cause}");
            jamb_scene::Error::NoAdapter.into()
        }
        eframe::Error::AppCreation(cause) => anyhow!("{cause}"),
        _ => anyhow!(NO_DISPLAY),
    })
}
