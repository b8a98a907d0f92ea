//! The window's state: the open maps, and what they share.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use glam::DVec2;
use jamb_job::Wake;
use jamb_scene::{Gpu, Scene, SceneCache};
use jamb_sound::{Audio, OpenDevice};
use jamb_tools::input::MouseBindings;
use jamb_tools::input::Preset;
use jamb_tools::keymap::Keymap;
use jamb_tools::{Editor, SharedPreferences};
use jamb_workspace::{
    AUTOSAVE_DELAY, Autosaves, GameRequest, Home, OutputGuard, Recovered, Settings,
};

use crate::action::{ActionQueue, ExportOptions, Question};
use crate::commands::{Table, command_table};
use crate::context::Context;
use crate::dialogs::Dialog;
use crate::dialogs::preferences::INTERFACE_SCALES;
use crate::dialogs::progress::Loading;
use crate::dialogs::recovery::RecoveryOffers;
use crate::keys::Keys;
use crate::map::{MapServices, MapSource, OpenMap, Sample, blank_map};
use crate::panels::PanelStates;
use crate::session::{MapSession, SessionSetup, Sessions};
use crate::shell::{Clipboard, Dock, NativeWindow};
use crate::sound::Sound;
use crate::termination::{self, Termination};
use crate::theme::Theme;
use crate::thumbnails::Thumbnails;
use crate::views::{Blitter, Graphics, PointerRouter, Viewports};

/// Stands in for the 3D view's size until the window has been laid out.
const FIRST_VIEW_SIZE: DVec2 = DVec2::new(1280.0, 720.0);

type Rendering = (Blitter, SceneCache);

/// What the window starts from. Making one starts reading the maps.
pub struct Start {
    home: Home,
    pub(crate) settings: Settings,
    request: GameRequest,
    warning: Option<String>,
    loading: Vec<Loading>,
}

impl Start {
    /// With no map: the sample, or an empty map if a game is asked for.
    pub fn new(home: Home, maps: Vec<PathBuf>, request: GameRequest) -> Self {
        let (settings, warning) = Settings::load(&home);
        let mut sources: Vec<_> = maps.into_iter().map(MapSource::File).collect();
        if sources.is_empty() {
            let has_game = request.game.is_some();
            sources.push(if has_game {
                MapSource::Empty
            } else {
                MapSource::Sample(Sample::Manor)
            });
        }
        let loading = sources.into_iter().map(|it| Loading::new(it, &request, &settings)).collect();
        Self { home, settings, request, warning, loading }
    }
}

pub struct App {
    pub sessions: Sessions,
    /// Written to disk when the window closes, and by [`Self::save_settings`].
    pub settings: Settings,
    pub home: Home,
    /// What the command line asked for, which holds for every map of this run.
    pub request: GameRequest,
    pub(crate) services: MapServices,
    pub(crate) ctx: egui::Context,
    pub(crate) wake: Wake,
    pub(crate) commands: Table,
    pub(crate) keymap: Keymap,
    pub(crate) actions: ActionQueue,
    pub(crate) dock: Dock,
    /// Only the last is shown.
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    pub(crate) keys: Keys,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) window: NativeWindow,
    pub(crate) termination: Termination,
    pub(crate) clipboard: Clipboard,
    pub(crate) sound: Sound,
    /// As the Export dialog was last left.
    pub(crate) export_options: ExportOptions,
    /// Until the first map is read, there is nothing else to show.
    pub(crate) is_starting: bool,
    pointer: PointerRouter,
    rendering: Option<Rendering>,
    /// What `wake` wakes. Jobs outlive a window whose graphics device is lost.
    woken: Arc<egui::mutex::Mutex<egui::Context>>,
}

/// The window taken apart, so that each piece can be changed while the context is read.
pub(crate) struct Parts<'a> {
    pub cx: Context<'a>,
    pub panels: &'a mut PanelStates,
    pub views: &'a mut Viewports,
    pub dock: &'a mut Dock,
    pub keys: &'a mut Keys,
    pub pointer: &'a mut PointerRouter,
}

impl App {
    pub fn new(creation: &eframe::CreationContext<'_>, start: Start) -> Self {
        Self::on(creation.egui_ctx.clone(), creation.wgpu_render_state.clone(), start)
    }

    /// Without a render state, as in most tests, the views take input but stay blank.
    pub fn on(ctx: egui::Context, render_state: Option<RenderState>, start: Start) -> Self {
        let Start { home, settings, request, warning, loading } = start;
        Theme::install(&ctx);
        let woken = Arc::new(egui::mutex::Mutex::new(ctx.clone()));
        let wake: Wake = Arc::new({
            let woken = woken.clone();
            move || egui::Context::clone(&woken.lock()).request_repaint()
        });
        let (rendering, thumbnails) = start_drawing(&ctx, render_state, &wake);
        let services = MapServices {
            preferences: SharedPreferences::default(),
            autosaves: Autosaves::new(&home, AUTOSAVE_DELAY, wake.clone()),
            maps_opened: Cell::new(0),
        };
        let filters = settings.filters.iter().map(|name| name.to_ascii_lowercase());
        services.preferences.set_filters(filters.collect());
        let setup = SessionSetup {
            services: &services,
            graphics: new_graphics(rendering.as_ref()),
            wake: wake.clone(),
            shared_game: None,
            view_size: FIRST_VIEW_SIZE,
        };
        let mut app = Self {
            sessions: Sessions::new(MapSession::new(blank_map(), setup).0),
            dock: Dock::restore(settings.layout.as_deref()),
            thumbnails,
            settings,
            home,
            request,
            services,
            ctx,
            wake,
            commands: command_table(),
            keymap: Keymap::default(),
            actions: ActionQueue::default(),
            dialogs: Vec::new(),
            keys: Keys::default(),
            window: NativeWindow::default(),
            termination: Termination::default(),
            clipboard: Clipboard::default(),
            sound: Sound::default(),
            export_options: ExportOptions::default(),
            is_starting: true,
            pointer: PointerRouter::default(),
            rendering,
            woken,
        };
        app.apply_settings();
        let recovered = Recovered::find(&app.home);
        if !recovered.is_empty() {
            app.open_dialog(RecoveryOffers::new(recovered));
        }
        if let Some(warning) = warning {
            app.open_dialog(Question::message("Settings", warning));
        }
        for loading in loading.into_iter().rev() {
            app.open_dialog(loading);
        }
        app
    }

    /// Goes on in another window, with another graphics device. Maps, histories and jobs stay.
    pub(crate) fn move_to(&mut self, ctx: egui::Context, render_state: Option<RenderState>) {
        Theme::install(&ctx);
        (self.rendering, self.thumbnails) = start_drawing(&ctx, render_state, &self.wake);
        for session in self.sessions.all_mut() {
            session.map.workbench.cancel_gesture();
            session.map.workbench.preview.rest();
            session.views.draw_with(new_graphics(self.rendering.as_ref()));
        }
        *self.woken.lock() = ctx.clone();
        self.ctx = ctx;
        self.window = NativeWindow::default();
        self.keys = Keys::default();
        self.pointer = PointerRouter::default();
        self.apply_settings();
        self.map_mut().say("The graphics device was opened again");
    }

    /// The loss is noticed as any other, and the window is then opened again.
    pub(crate) fn give_up_device(&self) {
        if let Some((_, cache)) = &self.rendering {
            cache.gpu().device.destroy();
            cache.gpu().flush();
        }
    }

    /// Makes a panic, a signal or a lost display write the unsaved work first. This holds for the whole process.
    pub(crate) fn keep_work_when_killed(&mut self) {
        self.services.autosaves.flush_on_panic();
        termination::flush_at_exit(self.services.autosaves.clone());
        #[cfg(unix)]
        match Termination::listen(self.services.autosaves.clone(), &self.wake) {
            Ok(termination) => self.termination = termination,
            Err(cause) => log::error!("signals are not handled: {cause}"),
        }
    }

    /// Until this is called the window is silent. The device is opened when there is something to hear.
    pub fn play_sound_on(&mut self, device: OpenDevice) {
        self.sound.audio = Some(Audio::new(device, &self.wake));
    }

    /// The map in front.
    pub fn map(&self) -> &OpenMap {
        &self.sessions.active().map
    }

    pub fn map_mut(&mut self) -> &mut OpenMap {
        &mut self.sessions.active_mut().map
    }

    pub fn editor(&self) -> &Editor {
        self.map().editor()
    }

    /// Of the map in front. `None` without a render state.
    pub fn scene(&self) -> Option<&Scene> {
        self.sessions.active().views.scene()
    }

    pub(crate) fn parts(&mut self) -> Parts<'_> {
        let map_count = self.sessions.all().len();
        let MapSession { map, views, panels, .. } = self.sessions.active_mut();
        let cx = Context {
            map,
            settings: &mut self.settings,
            home: &self.home,
            theme: Theme::of(&self.ctx),
            commands: &self.commands,
            keymap: &self.keymap,
            thumbnails: &self.thumbnails,
            shown_panels: self.dock.shown_panels(),
            map_count,
            actions: &self.actions,
        };
        let dock = &mut self.dock;
        let keys = &mut self.keys;
        let pointer = &mut self.pointer;
        Parts { cx, panels, views, dock, keys, pointer }
    }

    /// Whether the command of this name is a switch that is on; `None` if it is no switch.
    pub fn is_checked(&mut self, name: &str) -> Option<bool> {
        let command = self.commands.find(name)?;
        self.parts().cx.is_checked(command)
    }

    pub(crate) fn session_setup(&self) -> SessionSetup<'_> {
        SessionSetup {
            services: &self.services,
            graphics: new_graphics(self.rendering.as_ref()),
            wake: self.wake.clone(),
            shared_game: None,
            view_size: self.editor().views[0].size,
        }
    }

    /// Guards every open map, and whatever each is shown with.
    pub(crate) fn output_guard(&self) -> OutputGuard {
        self.sessions.all().iter().fold(OutputGuard::new(&self.home), |guard, session| {
            let map = &session.map;
            guard.with_map(map.path()).with_scripts(map.scripts.sources()).with_game(map.game())
        })
    }

    pub(crate) fn open_dialog(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
    }

    pub(crate) fn load(&mut self, source: MapSource) {
        self.open_dialog(Loading::new(source, &self.request, &self.settings));
    }

    pub fn dialog_title(&self) -> Option<String> {
        self.dialogs.last().map(|dialog| dialog.title())
    }

    /// Whether a dialog is waiting for a job, or keys for a dialog.
    pub fn is_busy(&self) -> bool {
        self.dialogs.last().is_some_and(|dialog| dialog.is_work()) || self.keys.has_waiting()
    }

    pub(crate) fn apply_settings(&mut self) {
        let settings = &self.settings;
        Theme::choose(&self.ctx, &settings.theme);
        let [smallest, .., largest] = INTERFACE_SCALES;
        self.ctx.set_zoom_factor(settings.interface_scale.clamp(smallest, largest));
        let preset = Preset::named(settings.keymap.as_deref());
        let mouse_preset = Preset::named(settings.mouse_preset.as_deref());
        let (mouse, mouse_problems) = MouseBindings::new(mouse_preset, &settings.mouse_overrides);
        self.services.preferences.update(|preferences| {
            let navigation = &mut preferences.navigation;
            let upward = if settings.inverts_look { -1.0 } else { 1.0 };
            navigation.look_scale = DVec2::new(1.0, upward) * settings.look_speed;
            navigation.fly_speed = settings.fly_speed;
            navigation.is_level = settings.flies_level;
            preferences.mouse = mouse;
        });
        let mut chords = preset.overrides(&self.commands);
        chords.extend(settings.key_overrides.clone());
        let (keymap, problems) = Keymap::new(&self.commands, &chords);
        self.keymap = keymap;
        for problem in problems.into_iter().chain(mouse_problems) {
            self.map_mut().warn(problem);
        }
    }

    /// Takes in the preferences that commands and the wheel change.
    pub(crate) fn note_preferences(&mut self) {
        let navigation = self.services.preferences.get().navigation;
        self.settings.fly_speed = navigation.fly_speed;
        self.settings.flies_level = navigation.is_level;
        self.settings.filters = self.services.preferences.filters().into_iter().collect();
    }

    pub fn save_settings(&mut self) {
        self.settings.layout = self.dock.to_text();
        if let Err(error) = self.settings.save(&self.home) {
            self.map_mut().warn(error.to_string());
        }
    }
}

fn start_drawing(
    ctx: &egui::Context,
    render_state: Option<RenderState>,
    wake: &Wake,
) -> (Option<Rendering>, Thumbnails) {
    let gpu = render_state.as_ref().map(|it| Gpu::new(it.device.clone(), it.queue.clone()));
    let cache = gpu.clone().map(|gpu| {
        let wake = wake.clone();
        let cache = SceneCache::new(gpu).with_waker(move || wake());
        cache.warm_up();
        cache
    });
    (
        render_state.as_ref().map(Blitter::new).zip(cache),
        Thumbnails::new(ctx.clone(), wake.clone(), gpu),
    )
}

fn new_graphics(rendering: Option<&Rendering>) -> Option<Graphics> {
    rendering.map(|(blitter, cache)| Graphics::new(blitter.clone(), cache.clone()))
}
