//! Opens the window, or says what the system lacks for one.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use jamb_workspace::{GameRequest, Home};

use crate::app::{App, Start};
use crate::logging;

const NO_DISPLAY: &str = "no display could be opened. Start Jamb from a desktop, or set DISPLAY or \
    WAYLAND_DISPLAY. On Debian or Ubuntu a window also needs `sudo apt install libx11-6 \
    libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0`. The subcommands in `jamb --help` need no display";

const ICON: &[u8] = include_bytes!("../desktop/jamb.png");

pub fn run(maps: Vec<PathBuf>, request: GameRequest) -> Result<()> {
    for path in &maps {
        std::fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
    }
    logging::install();
    // The maps are read while the window and the graphics adapter are being opened.
    let start = Start::new(Home::locate(), maps, request);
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
            app.keep_work_when_killed();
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
