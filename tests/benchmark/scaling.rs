//! Runs every editor command on 500 and on 5,000 selected objects, and compares the processor time.
//!
//! `cargo run --release -p jamb-tools --example scaling [COMMAND]...` prints a line for each, and
//! fails if one grows much faster than its job. A command that takes arguments needs a line in
//! [`LINES`], so none can be left out.

use std::fmt::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ProcessTime;
use jamb_assets::Game;
use jamb_document::{Document, FaceId, Selection};
use jamb_tools::{Action, CommandTable, SharedPreferences, Workbench};

const SIZES: [usize; 2] = [500, 5_000];
/// Ten for the size, and the rest for sorted sets and for caches that the larger map outgrows.
const MOST_GROWTH: f64 = 20.0;
/// Below this on the larger map, a ratio is mostly noise.
const NEGLIGIBLE: Duration = Duration::from_millis(5);
/// The quickest of this many runs counts. A first pair that grows by no more than 13 is enough.
const RUNS: usize = 3;
const CLEARLY_LINEAR: f64 = 13.0;

/// What each command is run with. Lines before the last prepare for it, and are not timed.
#[rustfmt::skip]
const LINES: &[&str] = &[
    "translate 8 0 0; undo", "translate 8 0 0; undo; redo", "translate 8 0 0; repeat",
    "translate 8 0 0; history 0", "translate 8 0 0", "rotate z 30", "tool rotate; rotate centre 0 0 0", "flip x",
    "scale 2 1 1", "resize 4096 4096 64", "shear z 8 0 0", "rename group other",
    "layer new a; layer move a", "layer new a; layer rename b a", "layer new a; layer current a",
    "layer new a; layer move a; layer remove a", "layer new a; layer new b; layer up b",
    "layer new a; layer new b; layer down a", "select entity 1", "select add entity 1",
    "select brush 0 0", "select add brush 0 0", "select face 0 0 0", "select add face 0 0 0",
    "select matching light", "hide; show all", "lock; unlock all", "enter group; leave group",
    "group all; duplicate linked",
    "camera 0 0 0", "grid 0.5", "box 0 0 0 8 8 8", "draw 0 0 0 8 8 8", "room 0 0 0 256 256 256",
    "hull 0 0 0 8 0 0 0 8 0 0 0 8", "push 4", "extrude 4", "stamp 4", "hollow 4",
    "clip 0 0 8 0 8 8 8 0 8 both", "vertex pick 0 0 0",
    "tool vertex; vertex pick 0 0 0; vertex move 1 1 1", "tool vertex; vertex pick 0 0 0; vertex remove",
    "material jamb/plaster", "material replace jamb/stone_blocks jamb/plaster", "face flag detail on",
    "texture shift 4 4", "texture scale 2 2", "texture rotate 15", "texture shear 0.1 0",
    "texture set rotation 5", "select face 0 0 0; texture copy",
    "select face 0 0 0; texture copy; select all; texture paste",
    "select face 0 0 0; texture copy; select all; texture paste wrapped",
    "patch size 5 5", "patch subdivisions 4 4", "patch point 0 0 0 0 8",
    "patch add columns; patch remove columns", "patch add rows; patch remove rows",
    "place light 0 0 0", "make func_static", "set message hi", "unset target", "flag 1 on",
    "rename other", "retarget lamp_1 other", "bind; unbind", "swing about x 45", "hinge 0 0 0",
    "hinge edge 0 0 0 0 0 32", "door 0 0 0 32 16 32", "preview run; preview at 100",
    "darkradiant new layer a",
    "darkradiant new layer a; darkradiant select layer a",
    "darkradiant new layer a; darkradiant add layer a",
    "darkradiant new layer a; darkradiant add layer a; darkradiant take layer a",
    "darkradiant new layer a; darkradiant rename layer a b",
    "darkradiant new layer a; darkradiant remove layer a",
    "darkradiant new layer a; darkradiant move a",
    "darkradiant new layer a; darkradiant active a",
    "darkradiant new layer a; darkradiant hide a",
    "darkradiant new layer a; darkradiant nest a",
    "preview speed 2", "fix missing-target", "prefab place tests/cases/linked-pair.map 0 0 128",
];

/// A kind of map. `object` gives the text of its `n`th object.
struct Scene {
    name: &'static str,
    game: &'static str,
    /// The class of one entity that holds all the objects, if they are brushes or patches.
    holder: Option<&'static str>,
    object: fn(usize) -> String,
    selects_faces: bool,
}

impl Scene {
    const fn new(
        name: &'static str,
        holder: Option<&'static str>,
        object: fn(usize) -> String,
    ) -> Self {
        Self { name, game: "quake3", holder, object, selects_faces: false }
    }
}

const SCENES: &[Scene] = &[
    Scene::new("brushes", Some("worldspawn"), brush),
    Scene { selects_faces: true, ..Scene::new("faces", Some("worldspawn"), brush) },
    Scene::new("patches", Some("worldspawn"), patch),
    Scene::new("one entity", Some("func_door"), brush),
    Scene::new("lights", None, light),
    Scene::new("doors", None, |n| {
        entity("func_door_rotating", &[("targetname", format!("door_{n}"))], &brush(n))
    }),
    Scene::new("groups", None, |n| group(n, &[])),
    Scene::new("linked groups", None, linked_group),
    Scene { game: "quake", ..Scene::new("Quake doors", None, quake_door) },
    Scene {
        game: "doom3",
        ..Scene::new("Doom 3 lights", None, |n| light(n).replace("targetname", "name"))
    },
];

/// Objects lie side by side in rows, each touching the next.
fn place(n: usize) -> [usize; 2] {
    [n % 50 * 32, n / 50 * 32]
}

fn brush(n: usize) -> String {
    let [x, y] = place(n);
    let [right, back] = [x + 32, y + 32];
    let planes = [
        format!("( {x} 0 0 ) ( {x} 1 0 ) ( {x} 0 1 )"),
        format!("( {right} 0 0 ) ( {right} 0 1 ) ( {right} 1 0 )"),
        format!("( 0 {y} 0 ) ( 0 {y} 1 ) ( 1 {y} 0 )"),
        format!("( 0 {back} 0 ) ( 1 {back} 0 ) ( 0 {back} 1 )"),
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )".to_owned(),
        "( 0 0 32 ) ( 0 1 32 ) ( 1 0 32 )".to_owned(),
    ];
    format!("{{\n{}}}\n", planes.map(|plane| plane + " jamb/stone_blocks 0 0 0 1 1\n").concat())
}

fn patch(n: usize) -> String {
    let [x, y] = place(n);
    let column = |across: usize| {
        let height = across % 2 * 16;
        let points = [0, 1, 2].map(|along| {
            format!("( {} {} {height} {across} {along} ) ", x + across * 16, y + along * 16)
        });
        format!("( {})\n", points.concat())
    };
    format!(
        "{{\npatchDef2\n{{\njamb/stone_blocks\n( 3 3 0 0 0 )\n(\n{})\n}}\n}}\n",
        [0, 1, 2].map(column).concat()
    )
}

fn entity(class: &str, keys: &[(&str, String)], brushes: &str) -> String {
    let mut text = format!("{{\n\"classname\" \"{class}\"\n");
    for (key, value) in keys {
        writeln!(text, "\"{key}\" \"{value}\"").expect("a String takes any text");
    }
    text + brushes + "}\n"
}

fn origin(n: usize) -> (&'static str, String) {
    let [x, y] = place(n);
    ("origin", format!("{x} {y} 16"))
}

/// Every other one targets a name that nothing has.
fn light(n: usize) -> String {
    let keys =
        [origin(n), ("targetname", format!("lamp_{}", 2 * n)), ("target", format!("lamp_{n}"))];
    entity("light", &keys, "")
}

fn group(n: usize, more: &[(&str, String)]) -> String {
    let keys = [
        ("_tb_type", "_tb_group".into()),
        ("_tb_name", "part".into()),
        ("_tb_id", (n + 1).to_string()),
    ];
    entity("func_group", &[&keys, more].concat(), &brush(n))
}

/// In pairs.
fn linked_group(n: usize) -> String {
    let [x, y] = place(n);
    let placement = format!("1 0 0 {x} 0 1 0 {y} 0 0 1 0 0 0 0 1");
    group(
        n,
        &[("_tb_linked_group_id", format!("{{{}}}", n / 2)), ("_tb_transformation", placement)],
    )
}

/// One of a door's four parts.
fn quake_door(n: usize) -> String {
    let [leaf, pivot, door] = ["leaf", "pivot", "door"].map(|it| format!("{it}_{}", n / 4));
    match n % 4 {
        0 => entity("rotate_object", &[("targetname", leaf), ("target", pivot)], &brush(n)),
        1 => entity("func_movewall", &[("targetname", leaf)], &brush(n - 1)),
        2 => entity("info_rotate", &[("targetname", pivot), origin(n - 2)], ""),
        _ => {
            let keys = [
                ("targetname", door),
                ("target", leaf),
                ("angles", "0 90 0".into()),
                origin(n - 3),
            ];
            entity("func_rotate_door", &keys, "")
        }
    }
}

/// A scene at both sizes.
struct Maps {
    scene: &'static Scene,
    game: Arc<Game>,
    documents: [Document; 2],
}

impl Maps {
    fn new(scene: &'static Scene) -> Self {
        let game = Arc::new(Game::built_in(scene.game).expect("a built-in game"));
        let documents = SIZES.map(|size| {
            let objects: String = (0..size).map(scene.object).collect();
            let text = match scene.holder {
                Some("worldspawn") => entity("worldspawn", &[], &objects),
                Some(class) => entity("worldspawn", &[], "") + &entity(class, &[], &objects),
                None => entity("worldspawn", &[], "") + &objects,
            };
            let version = game.profile.dialect.version().map(|it| format!("Version {it}\n"));
            let text = version.unwrap_or_default() + &text;
            let mut document = Document::from_bytes(text).expect("a sound map");
            document.adopt_game_dialect(game.profile.dialect);
            document
        });
        Self { scene, game, documents }
    }

    /// `None` when a line is refused.
    fn time(&self, size: usize, lines: &str) -> Option<Duration> {
        let document = &self.documents[size];
        let mut bench =
            Workbench::new(document.clone(), self.game.clone(), SharedPreferences::default());
        // As in `jamb edit`, a command that needs the checks runs them itself.
        bench.editor.now = None;
        bench.editor.select(if self.scene.selects_faces {
            Selection::of_faces(document.primitives().map(|(brush, _)| FaceId { brush, face: 5 }))
        } else {
            Selection::all(document)
        });
        let mut took = None;
        for line in lines.split("; ") {
            let start = ProcessTime::now();
            bench.run_command(line).ok()?;
            took = Some(start.elapsed());
        }
        took
    }

    fn measure(&self, lines: &str) -> Option<Measurement> {
        let mut best = Measurement { scene: self.scene.name, times: [Duration::MAX; 2] };
        for _ in 0..RUNS {
            for size in 0..SIZES.len() {
                best.times[size] = best.times[size].min(self.time(size, lines)?);
            }
            if best.growth() <= CLEARLY_LINEAR {
                break;
            }
        }
        Some(best)
    }
}

struct Measurement {
    scene: &'static str,
    times: [Duration; 2],
}

impl Measurement {
    /// 0 for a command whose time is negligible.
    fn growth(&self) -> f64 {
        let [small, large] = self.times;
        if large < NEGLIGIBLE { 0.0 } else { large.div_duration_f64(small) }
    }
}

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let table = CommandTable::<Action, ()>::new(&[]);
    let command_of = |lines: &str| {
        let (entry, _) = table.find_line(lines.rsplit("; ").next()?).ok()??;
        Some(entry.about().name)
    };
    let all_maps: Vec<_> = SCENES.iter().map(Maps::new).collect();
    let mut has_failed = false;
    for about in table.entries().map(|entry| entry.about()) {
        if !wanted.is_empty() && !wanted.iter().any(|name| name == about.name) {
            continue;
        }
        let listed = LINES.iter().find(|lines| command_of(lines) == Some(about.name));
        if listed.is_none() && !about.usage.is_empty() && !about.usage.starts_with('[') {
            println!("{:<28} has no line in this benchmark", about.name);
            has_failed = true;
            continue;
        }
        let measured =
            all_maps.iter().filter_map(|maps| maps.measure(listed.unwrap_or(&about.name)));
        match measured.max_by(|one, other| one.growth().total_cmp(&other.growth())) {
            None => println!("{:<28} refused in every scene", about.name),
            Some(worst) if worst.growth() == 0.0 => println!("{:<28} negligible", about.name),
            Some(worst) => {
                let [small, large] = worst.times.map(|it| it.as_secs_f64() * 1000.0);
                let (growth, scene) = (worst.growth(), worst.scene);
                println!("{:<28} {growth:5.1}× {small:8.1} ms {large:9.1} ms  {scene}", about.name);
                has_failed |= growth > MOST_GROWTH;
            }
        }
    }
    if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
