//! Scrubbing, recording and replaying give the same run whichever way it is reached.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_sim::{Action, Event, Input, Level, Timeline, parse_events, write_events};

use crate::fixture::{Run, brush, door, door_at, entity, world};

fn assert_same_moment(timeline: &Timeline, other: &Timeline) {
    assert_eq!(timeline.simulation().world().player, other.simulation().world().player);
    assert_eq!((timeline.movers(), timeline.eye()), (other.movers(), other.eye()));
}

#[test]
fn between_frames_a_door_is_drawn_on_its_exact_line() {
    let mut run = Run::new("quake3", &[world(""), door("quake3", "distance=87")], "0 use 1");
    assert_eq!([25, 75, 770, 785].map(|time_ms| run.degrees(time_ms)), [0.0, 3.0, 86.4, 87.0]);
    let mut snapping = Run::new("quake3", &[world(""), door("quake3", "")], "0 use 1; 300 use 1");
    assert_eq!([299, 300].map(|time_ms| snapping.degrees(time_ms)), [29.9, 90.0]);
    let mut quake2 = Run::new("quake2", &[world(""), door("quake2", "")], "0 use 1");
    assert_eq!([100, 150, 200].map(|time_ms| quake2.degrees(time_ms)), [0.0, 5.0, 10.0]);
}

#[test]
fn a_rider_is_carried_smoothly_between_frames() {
    let lift = entity(
        "func_door",
        "angle=-1, speed=100, targetname=l",
        &brush([-32, -32, 0], [32, 32, 100], "a"),
    );
    let mut run = Run::new("quake3", &[world(""), lift], "0 place 0 0 124.125 0; 0 use 1");
    let mut height = |time_ms| {
        run.0.seek(time_ms);
        run.0.eye().unwrap().position.z
    };
    assert!((height(337.5) - height(312.5) - 2.5).abs() < 0.01);
}

#[test]
fn a_live_run_scrubs_saves_and_replays_exactly() {
    let map = [world(""), door("quake3", ""), door_at("quake3", 200, "health=1")];
    let mut live = Run::new("quake3", &map, "0 spawn 32 -200 25 90").0;
    let mut random = fastrand::Rng::with_seed(1);
    for frame in 0..12_000 {
        // Now and then, play on from an earlier moment.
        let step = if frame % 1000 == 999 { -1500.0 } else { random.f64() * 30.0 };
        live.seek(live.time_ms() + step);
        let origin = live.simulation().world().player.as_ref().unwrap().origin;
        let yaw = (-origin.y).atan2(32.0 - origin.x).to_degrees() + random.f32() * 90.0;
        live.record(match random.u8(..10) {
            0 => Action::AimedShot,
            _ => Action::Input(Input {
                forward: 127,
                up: random.i8(-20..20),
                yaw,
                ..Input::default()
            }),
        });
    }
    let saved = write_events("", 0, live.events());
    let replay = || Timeline::new(Arc::clone(live.level()), parse_events(&saved, 3).unwrap());
    let (end_ms, mut whole) = (live.time_ms(), replay());
    whole.seek(end_ms);
    assert_same_moment(&live, &whole);
    assert_eq!((live.log(), live.trail()), (whole.log(), whole.trail()));
    assert!(end_ms > 130_000.0 && live.log().len() > 10);

    let mut forwards = replay();
    for time_ms in [0.0, 999.5, 1000.0, 64_000.0, 77_777.7] {
        live.seek(end_ms);
        live.seek(time_ms);
        forwards.seek(time_ms);
        assert_same_moment(&live, &forwards);
    }
    assert_eq!(live.log(), whole.log());
}

#[test]
fn an_event_can_be_added_in_the_past_and_taken_out_again() {
    let mut run = Run::new("tremulous", &[world(""), door("tremulous", "")], "2000 use 1");
    assert_eq!(run.degrees(2550), 60.0);
    let log = run.0.log().to_vec();
    run.0.insert(Event { time_ms: 2400, action: Action::Use(1) });
    assert_eq!(run.degrees(2550), 24.0);
    run.0.remove(1);
    assert_eq!((run.degrees(2550), run.0.log()), (60.0, &log[..]));
    let (mut sampler, mut samples) = (run.0.sampler(&[1]), Vec::new());
    for until_ms in [1020, 3000] {
        run.0.sample(&mut sampler, until_ms, |time_ms, view| samples.push((time_ms, view)));
    }
    let (time_ms, view) = samples[samples.len() - 1];
    assert!(samples.is_sorted_by_key(|(time_ms, _)| *time_ms));
    assert_eq!((time_ms, view.degrees), (3000, 90.0));
}

#[test]
fn an_edit_in_mid_swing_replays_against_the_same_door() {
    let game = Game::built_in("quake3").unwrap();
    let map = [world(""), entity("light", "", ""), door("quake3", "")];
    let mut document = Document::from_bytes(map.concat()).unwrap();
    let level = Arc::new(Level::compile(&document, &game));
    let [light, door] = [1, 2].map(|number| level.id_of(number).unwrap());
    let mut timeline = Timeline::new(Arc::clone(&level), level.use_events([door], 0));
    timeline.seek(550.0);
    assert_eq!(timeline.movers()[0].degrees, 60.0);
    document.remove_entity(light);
    document.update_entity(door, |keys| keys.set("speed", "60")).unwrap();
    timeline.set_level(Arc::new(Level::compile(&document, &game)));
    assert_eq!((timeline.movers()[0].id, timeline.movers()[0].degrees), (door, 30.0));
}

#[test]
fn a_mutated_events_file_is_refused_by_line_or_reads_back_the_same() {
    let clean =
        "# until 900\n0 spawn 32 -200 24 90\n100 input 127 0 0 90 0\n300 use 1\n700 use-key\n";
    let pieces = ["-", "9999999999", "e99", ".", " ", "\n", "\r", "#", "nan", "é", ""];
    let (mut random, mut refused) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..2000 {
        let (mut text, at) = (clean.to_owned(), random.usize(..clean.len() - 3));
        text.replace_range(at..at + random.usize(..4), pieces[random.usize(..pieces.len())]);
        match parse_events(&text, 2) {
            Ok(events) => assert_eq!(parse_events(&write_events("", 0, &events), 2), Ok(events)),
            Err(error) => {
                assert!((1..=7).contains(&error.line), "{text:?}: {error}");
                refused += 1;
            }
        }
    }
    assert!((100..1900).contains(&refused), "{refused}");
}
