//! Builds, with a shell script that stands in for q3map2 and for the game.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::export::Part;
use jamb_workspace::build::{
    BuildError, BuildPlan, BuildRequest, Event, Outcome, Preset, Step, presets,
};
use jamb_workspace::{Home, Settings};
use tempfile::{TempDir, tempdir};

use crate::{map_text, put, text, waker};

struct Fixture {
    folder: TempDir,
    settings: Settings,
    map: PathBuf,
}

impl Fixture {
    /// In `script`, `$stem` is the last argument without its extension.
    fn new(script: &str) -> Self {
        let folder = tempdir().unwrap();
        let source = put(
            folder.path(),
            "my tools/source",
            format!("#!/bin/sh\nfor last; do :; done\nstem=${{last%.*}}\n{script}\n"),
        );
        let program = source.with_file_name("stand-in");
        // Another test's child could inherit a file that this process writes, and make it busy.
        assert!(Command::new("install").arg(&source).arg(&program).status().unwrap().success());
        let mut settings = Settings::default();
        settings.programs.extend(["q3map2", "ioquake3"].map(|name| (name.into(), program.clone())));
        let map = put(folder.path(), "my maps/it's $a {mod}.map", "the mapper's own");
        Self { folder, settings, map }
    }

    fn plan(&self, preset: Option<&str>) -> Result<BuildPlan, BuildError> {
        let game = Arc::new(Game::built_in("quake3").unwrap());
        BuildPlan::new(
            BuildRequest {
                game,
                map_path: &self.map,
                part: &Part::Whole,
                preset,
                may_overwrite: false,
                bots: 0,
            },
            &self.settings,
            &Home::at(self.folder.path().join("home")),
        )
    }

    /// The outcome, and how many steps were started.
    fn build(&self) -> (Outcome, usize) {
        let build = self.plan(None).unwrap().start(map_text("exported").into(), waker().0);
        let mut events: Vec<_> = build.wait_for_events().collect();
        let Some(Event::Finished(outcome)) = events.pop() else { panic!("{events:?}") };
        (outcome, events.iter().filter(|event| matches!(event, Event::StepStarted { .. })).count())
    }
}

#[test]
fn the_compiler_gets_a_copy_by_awkward_paths_and_the_result_lands_beside_the_map() {
    let fixture = Fixture::new(r#"cat "$(basename "$stem").map" >> "$stem.bsp""#);
    for _ in 0..2 {
        let bsp = fixture.map.with_extension("bsp");
        assert_eq!(fixture.build(), (Outcome::Built { bsp: bsp.clone() }, 3));
        assert_eq!(text(bsp), map_text("exported").repeat(3));
    }
    assert_eq!(text(&fixture.map), "the mapper's own");
    let light = fixture.plan(None).unwrap().commands()[2].to_string();
    assert!(
        light.contains("/my tools/stand-in' -game quake3 ") && light.contains(" -super 2 "),
        "{light}"
    );
    assert!(light.ends_with(r"/maps/it'\''s $a {mod}.bsp'"), "{light}");
}

#[test]
fn a_leak_stops_the_build_although_the_compiler_exits_with_0() {
    let fixture = Fixture::new(
        r#"echo '******* leaked *******'; printf '0 0 9\n1 2 3\n' > "$stem.lin"; : > "$stem.bsp""#,
    );
    assert_eq!(
        fixture.build(),
        (Outcome::Leaked { trail: vec![[0.0, 0.0, 9.0], [1.0, 2.0, 3.0]] }, 1)
    );
    assert!(!fixture.map.with_extension("bsp").exists());
}

#[test]
fn each_kind_of_failure_says_why() {
    let cases = [
        ("printf 'WARNING: ParseEntity: EOF without closing brace'", "cut short", 1),
        (
            "echo '************ ERROR ************'; echo 'Line 9 is incomplete' >&2; exit 1",
            "BSP: Line 9 is incomplete",
            1,
        ),
        ("exit 3", "exit status: 3", 1),
        ("true", "no .bsp", 3),
    ];
    for (script, cause, steps) in cases {
        let (outcome, started) = Fixture::new(script).build();
        assert!(
            matches!(&outcome, Outcome::Failed { reason } if reason.contains(cause)),
            "{outcome}"
        );
        assert_eq!(started, steps);
    }
}

#[test]
fn output_streams_while_the_compiler_runs_and_cancel_ends_it() {
    let fixture = Fixture::new("echo $$; printf 0...1...; exec sleep 600");
    let build = fixture.plan(None).unwrap().start(map_text("").into(), waker().0);
    let events: Vec<_> = build.wait_for_events().take(3).collect();
    let [_, Event::Line(process), Event::Progress { percent: 20 }] = &events[..] else {
        panic!("{events:?}")
    };
    build.cancel();
    assert_eq!(build.wait_for_events().last(), Some(Event::Finished(Outcome::Cancelled)));
    let probe = Command::new("sh").args(["-c", "kill -0 \"$0\"", &process.text]).output().unwrap();
    assert!(!probe.status.success());
}

#[test]
fn a_missing_compiler_or_preset_says_what_to_do() {
    let mut fixture = Fixture::new("");
    assert!(fixture.plan(Some("quick")).err().unwrap().to_string().contains("normal, fast"));
    fixture.settings.programs.insert("q3map2".into(), fixture.folder.path().join("gone"));
    assert!(fixture.plan(None).err().unwrap().to_string().contains("NetRadiant"));
}

#[test]
fn a_users_preset_replaces_its_namesake() {
    let mut fixture = Fixture::new("");
    let step = Step {
        name: "Mine".into(),
        program: "q3map2".into(),
        arguments: vec!["{name}:{odd}".into()],
        ..Step::default()
    };
    fixture
        .settings
        .game_mut("quake3")
        .build_presets
        .push(Preset { name: "normal".into(), steps: vec![step] });
    assert_eq!(fixture.plan(None).unwrap().commands()[0].arguments, ["it's $a {mod}:{odd}"]);
    let profile = Profile::built_in("quake3").unwrap();
    assert_eq!(presets(&profile, &fixture.settings).len(), profile.build.presets.len());
}

#[test]
fn the_game_starts_in_its_own_folder_on_the_map() {
    let fixture = Fixture::new(r#"printf %s "$last" > started"#);
    let started = fixture.folder.path().join("my tools/started");
    assert!(Command::new("mkfifo").arg(&started).status().unwrap().success());
    let line = fixture.plan(None).unwrap().launch(&fixture.settings).unwrap();
    assert_eq!(line.folder, started.parent().unwrap());
    assert_eq!(text(started), "it's $a {mod}");
}

#[test]
fn a_map_in_the_build_folder_is_not_overwritten_even_by_way_of_a_link() {
    let mut fixture = Fixture::new("");
    let folder = fixture.folder.path();
    fixture.map = put(folder, "real/build/quake3/baseq3/maps/a.map", "the mapper's own");
    std::os::unix::fs::symlink("real", folder.join("home")).unwrap();
    let (outcome, steps) = fixture.build();
    assert!(outcome.to_string().contains("move it somewhere else"), "{outcome}");
    assert_eq!((steps, text(&fixture.map).as_str()), (0, "the mapper's own"));
}
