//! Opens the window, opens it again if its graphics device is lost, or says what the system lacks.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};
use eframe::wgpu::{Backends, InstanceFlags};
use jamb_scene::Gpu;
use jamb_workspace::{GameRequest, Home};

use crate::app::{App, Start};
use crate::host::{FIRST_SIZE, Host, Stage};
use crate::logging;

const NO_DISPLAY: &str = "no display could be opened. Start Jamb from a desktop, or set DISPLAY or \
    WAYLAND_DISPLAY. On Debian or Ubuntu a window also needs `sudo apt install libx11-6 \
    libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0`, or under Wayland `libwayland-client0 \
    libxkbcommon0`. The subcommands in `jamb --help` need no display";
const NOT_REBUILT: &str = "the graphics device was lost, and could not be opened again. Unsaved \
    work is kept, and Jamb offers it at its next start";

const ICON: &[u8] = include_bytes!("../desktop/jamb.png");

/// A device that is lost this often, each time within `SHORT_LIFE` of its opening, is given up.
const MOST_QUICK_LOSSES: u32 = 3;
const SHORT_LIFE: Duration = Duration::from_secs(10);

pub fn run(maps: Vec<PathBuf>, request: GameRequest) -> Result<()> {
    for path in maps.iter().chain(&request.game_dirs) {
        std::fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
    }
    #[cfg(windows)]
    if crate::console::start_without_console()? {
        return Ok(());
    }
    #[cfg(windows)]
    crate::console::show_panics();
    logging::install();
    // The maps are read while the window and the graphics adapter are being opened.
    let mut stage = Stage::Starting(Box::new(Start::new(Home::locate(), maps, request)));
    let mut quick_losses = 0;
    let result = loop {
        let opened = Instant::now();
        let result = open_on_best_backend(&mut stage);
        let Stage::Lost(app, loss) = &mut stage else { break result };
        let was_quick = !loss.is_deliberate && opened.elapsed() < SHORT_LIFE;
        quick_losses = if was_quick { quick_losses + 1 } else { 0 };
        if result.is_err() || quick_losses >= MOST_QUICK_LOSSES {
            <App as eframe::App>::on_exit(app);
            break Err(anyhow!(NOT_REBUILT));
        }
    };
    #[cfg(windows)]
    if let Err(error) = &result {
        crate::console::show_error(error);
    }
    result
}

fn open_on_best_backend(stage: &mut Stage) -> Result<()> {
    for tier in Gpu::backends_in_turn() {
        match open(stage, tier) {
            Ok(()) => return Ok(()),
            Err(eframe::Error::Wgpu(cause)) => log::warn!("{tier:?}: {cause}"),
            Err(_) => return Err(anyhow!(NO_DISPLAY)),
        }
    }
    Err(jamb_scene::Error::NoAdapter.into())
}

fn open(stage: &mut Stage, backends: Backends) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Jamb")
        .with_app_id("jamb")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size(FIRST_SIZE)
        .with_min_inner_size([800.0, 500.0]);
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.backends = backends;
    // Jamb draws nothing indirectly, and the check has shaders of its own to compile.
    setup.instance_descriptor.flags -= InstanceFlags::VALIDATION_INDIRECT_CALL;
    let options = eframe::NativeOptions {
        viewport: stage.place(viewport),
        dithering: false,
        clipboard_shortcuts: false,
        wgpu_options: WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() },
        ..Default::default()
    };
    eframe::run_native(
        "Jamb",
        options,
        Box::new(|creation| Ok(Box::new(Host::new(creation, stage)))),
    )
}
