//! Times editing in the whole window, drawn without a display, and prints the figures as JSON.
//! `tests/benchmark/run` calls it as `benchmark MAP GAME_DIR` on maps that `bigmap` made.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui_wgpu::{RenderState, RendererOptions, WgpuConfiguration};
use eframe::wgpu;
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use glam::{DVec2, DVec3};
use jamb::{App, Start};
use jamb_document::Selection;
use jamb_scene::{Content, Gpu, Scene, SceneCache, Target, ViewParams, Visibility};
use jamb_sim::{Level, Timeline};
use jamb_tools::{Action, CommandTable, SharedPreferences, Workbench};
use jamb_view::camera::{Camera, View};
use jamb_workspace::{GameRequest, Home, MapFile};
use serde_json::{Value, json};

const ROUNDS: usize = 61;
/// The floor of the first room, which is brush 0 of the world.
const FLOOR: &str = "select brush 0 0";

struct Window {
    ctx: egui::Context,
    render_state: RenderState,
    app: App,
    opened_at: Instant,
}

impl Window {
    fn open(map: &Path, game_dir: PathBuf, home: &Path) -> Self {
        let configuration = WgpuConfiguration::default();
        let render_state = pollster::block_on(async {
            let instance = configuration.wgpu_setup.new_instance().await;
            RenderState::create(&configuration, &instance, None, RendererOptions::default()).await
        });
        let (render_state, ctx) =
            (render_state.expect("a graphics adapter"), egui::Context::default());
        let request = GameRequest { game_dirs: vec![game_dir], ..GameRequest::default() };
        let start = Start::new(Home::at(home), vec![map.into()], request);
        let app = App::on(ctx.clone(), Some(render_state.clone()), start);
        let mut window = Self { ctx, render_state, app, opened_at: Instant::now() };
        window.settle();
        window
    }

    /// Milliseconds until everything is handed to the graphics driver.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 900.0)));
        let time = Some(self.opened_at.elapsed().as_secs_f64());
        let input = RawInput { screen_rect, time, events, ..RawInput::default() };
        let milliseconds = timed(|| {
            let mut output = self.ctx.run_ui(input, |ui| self.app.frame(ui));
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point);
        });
        self.render_state.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        milliseconds
    }

    /// Runs frames until no thread has work left: loading, pictures, checks.
    fn settle(&mut self) {
        loop {
            self.frame(Vec::new());
            let before = processor_ticks();
            std::thread::sleep(Duration::from_millis(700));
            let is_decoding = self.app.scene().is_some_and(|scene| scene.progress().is_some());
            if processor_ticks() == before && !self.app.is_busy() && !is_decoding {
                self.frame(Vec::new());
                return;
            }
        }
    }

    /// The time of the frame that runs a command and shows its result.
    fn run(&mut self, line: &str) -> f64 {
        timed(|| self.app.run_line(line).unwrap()) + self.frame(Vec::new())
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.frame(vec![Event::PointerButton { pos, button, pressed, modifiers }])
    }
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn median(rounds: usize, measure: impl FnMut(usize) -> f64) -> f64 {
    let mut times: Vec<_> = (0..rounds).map(measure).collect();
    times.sort_by(f64::total_cmp);
    times[rounds / 2]
}

fn process_figures(file: &str) -> Vec<u64> {
    let text = std::fs::read_to_string(format!("/proc/self/{file}")).expect("Linux's /proc");
    text.split(' ').map(|word| word.parse().unwrap_or(0)).collect()
}

fn processor_ticks() -> u64 {
    process_figures("stat")[13..15].iter().sum()
}

fn resident_mib() -> f64 {
    process_figures("statm")[1] as f64 / 256.0
}

/// Looks down at the first room's floor, so that every size of map shows the same.
fn small_edits(window: &mut Window) -> Value {
    let start = window.app.editor().views[0].camera.position;
    window.app.map_mut().workbench.editor.views[0].camera =
        Camera::perspective(start + DVec3::Z * 120.0, 45.0, 80.0);
    for line in ["panel outliner", "panel problems", "grid 1", FLOOR] {
        window.run(line);
    }
    window.settle();
    let grip = egui::pos2(700.0, 380.0);
    window.frame(vec![Event::PointerMoved(grip)]);
    let pick = median(ROUNDS, |_| {
        window.run("select none");
        // Too late to be a double click.
        window.opened_at -= Duration::from_secs(1);
        window.button(grip, true) + window.button(grip, false)
    });
    assert_eq!(window.app.editor().selection().objects().len(), 1);
    window.button(grip, true);
    let step = |round: usize| Event::PointerMoved(grip + vec2(10.0 + 4.0 * round as f32, 0.0));
    let drag_step = median(ROUNDS, |round| window.frame(vec![step(round)]));
    window.button(grip, false);
    assert!(window.app.editor().history().is_modified());
    let undo = median(ROUNDS, |_| window.run("undo") + window.run("redo")) / 2.0;
    window.run("undo");
    window.run("select entity 1");
    let key_edit = median(ROUNDS, |round| window.run(&format!("set speed {}", 100 + round)));
    json!({ "drag_step_ms": drag_step, "pick_ms": pick, "undo_ms": undo, "key_edit_ms": key_edit })
}

/// As `jamb edit` runs it, with no window.
fn commands(app: &App) -> Value {
    /// Enough that memory which was freed earlier cannot hide what they take.
    const EDITS: usize = 30_000;
    let editor = app.editor();
    let mut workbench = Workbench::new(
        editor.document().clone(),
        editor.game().clone(),
        SharedPreferences::default(),
    );
    let table = CommandTable::<Action, ()>::new(&[]);
    workbench.run_command(FLOOR).unwrap();
    let before = resident_mib();
    let translate = median(EDITS, |round| {
        let line = ["translate 1 0 0", "translate -1 0 0"][round % 2];
        timed(|| workbench.apply(table.parse(line).unwrap().unwrap()).unwrap())
    });
    json!({ "translate_ms": translate, "history_mib": (resident_mib() - before) * 1000.0 / EDITS as f64 })
}

/// Each save is followed by a plain copy, so that both meet the same disk.
fn saving(app: &App, map: &Path, folder: &Path) -> Value {
    let mut file = MapFile::save_as(&folder.join("saved.map"), app.editor().document()).unwrap();
    let (copy, mut copies) = (folder.join("copy.map"), Vec::new());
    let save = median(7, |_| {
        copies.push(timed(|| {
            std::fs::copy(map, &copy).unwrap();
            std::fs::File::open(&copy).unwrap().sync_all().unwrap();
        }));
        timed(|| file.save(app.editor().document()).unwrap())
    });
    json!({ "save_ms": save, "copy_ms": median(7, |round| copies[round]) })
}

/// From the middle of the map, at eye level, in eight directions.
fn drawing(window: &Window) -> Value {
    let RenderState { device, queue, .. } = window.render_state.clone();
    let (document, game) = (window.app.editor().document(), window.app.editor().game());
    let (mut scene, mut target) =
        (Scene::new(SceneCache::new(Gpu::new(device.clone(), queue))), Target::default());
    let selection = &Selection::default();
    scene.sync(&Content { document, game, selection, visibility: Visibility::ALL });
    let frames = (0..8).map(|turn| {
        let camera =
            Camera::perspective(DVec3::new(384.0, 384.0, 58.0), f64::from(turn) * 45.0, 0.0);
        let shot = ViewParams::new(View { camera, size: DVec2::new(712.0, 444.0) });
        scene.draw_within(&mut target, &shot, std::time::Duration::MAX);
        median(9, |_| {
            timed(|| {
                scene.draw(&mut target, &shot);
                device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            })
        })
    });
    json!({ "frame_ms": frames.sum::<f64>() / 8.0 })
}

fn doors(window: &mut Window) -> Value {
    /// They are all in mid-swing for this long.
    const RUN_MS: i32 = 700;
    let level =
        Arc::new(Level::compile(window.app.editor().document(), window.app.editor().game()));
    let ids: Vec<_> = level.hinged_doors().map(|door| door.id).collect();
    let simulating = median(5, |_| {
        let mut timeline = Timeline::new(level.clone(), level.use_events(ids.clone(), 0));
        let milliseconds = timed(|| timeline.seek(RUN_MS.into()));
        assert!(timeline.movers().iter().all(|door| door.degrees != 0.0));
        milliseconds
    });
    window.run("select class func_door_rotating");
    let meshed = |window: &Window| window.app.scene().unwrap().objects_meshed();
    let before = meshed(window);
    window.run("swing");
    for _ in 0..20 {
        window.frame(Vec::new());
    }
    let rebuilt = meshed(window) - before;
    window.run("escape");
    json!({ "doors": ids.len(), "times_real_time": f64::from(RUN_MS) / simulating, "meshes_rebuilt": rebuilt })
}

fn main() {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [map, game_dir] = &arguments[..] else { return eprintln!("benchmark MAP GAME_DIR") };
    let folder = tempfile::tempdir_in(map.with_file_name(".")).unwrap();
    let mut window = Window::open(map, game_dir.clone(), folder.path());
    let eye_level = window.app.editor().views[0].camera;
    let mut parts = vec![commands(&window.app), drawing(&window), small_edits(&mut window)];
    window.settle();
    parts.extend([saving(&window.app, map, folder.path()), doors(&mut window)]);
    window.app.map_mut().workbench.editor.views[0].camera = eye_level;
    window.settle();
    let [select, shift, undo] = ["select all", "translate 16 0 0", "undo"].map(|it| window.run(it));
    parts.push(json!({ "select_all_ms": select, "move_all_ms": shift, "undo_all_ms": undo }));
    let figures = parts.into_iter().flat_map(|part| part.as_object().cloned().unwrap_or_default());
    println!("{}", Value::Object(figures.collect()));
}
