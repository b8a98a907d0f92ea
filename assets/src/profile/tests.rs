//! Profiles as their users meet them: loading, extending, and reading and writing swings.

use std::collections::BTreeMap;

use glam::DVec3;

use super::*;

type Pairs = BTreeMap<String, String>;

fn pairs(list: &[(&str, &str)]) -> Pairs {
    list.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect()
}

fn lookup<'a>(pairs: &'a Pairs) -> impl Fn(&str) -> Option<&'a str> {
    |key| pairs.get(key).map(String::as_str)
}

fn door(game: &str) -> MoverClass {
    Profile::load(game).unwrap().hinged_class().unwrap().1.clone()
}

fn load_text(text: &str) -> Result<Profile, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mod.toml");
    std::fs::write(&path, text).unwrap();
    Profile::load(path).map_err(|error| error.to_string())
}

#[test]
fn every_built_in_profile_loads_and_only_some_have_hinged_doors() {
    for &name in Profile::built_in_names() {
        let profile = Profile::load(name).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(profile.name, name);
        let has_none = ["openarena", "doom3"].contains(&name);
        assert_eq!(profile.hinged_class().is_err(), has_none, "{name}");
    }
}

#[test]
fn a_mod_states_only_its_differences() {
    let text = "extends = 'quake3'\n[movers.func_door_rotating]\nspeed.default = 45\n";
    let profile = load_text(text).unwrap();
    let class = profile.hinged_class().unwrap().1;
    assert_eq!(profile.name, "mod");
    assert_eq!(class.speed.as_ref().unwrap().read(&lookup(&Pairs::new())), 45.0);
    assert_eq!(class.mask(Effect::Reverse), 8);
    assert!(profile.header_names.is_empty());
}

#[test]
fn faults_name_file_line_and_cause() {
    for (text, place, cause) in [
        ("extends = 'quake3'\n\n[movers.func_door]\nsped = 3\n", "mod.toml:4:", "sped"),
        ("extends = 'quake3'\ndialect = 'quake9'\n", "mod.toml:2:", "quake9"),
        ("\nextends = 'quack'\n", "mod.toml:2:", "no game is called `quack`"),
        ("extends = 'mod.toml'\n", "mod.toml:1:", "circle"),
        ("extends = 'quake3'\nhinged_door = 'func_door'\n", "mod.toml:2:", "hinged-door"),
        ("extends = 'quake3'\ntitle = \n", "mod.toml:2:", ""),
    ] {
        let message = load_text(text).unwrap_err();
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
}

#[test]
fn the_same_bits_mean_different_swings_in_different_games() {
    let keys = pairs(&[("spawnflags", "72"), ("distance", "45.9")]);
    let swing = |game| door(game).swing(&lookup(&keys)).map(|swing| (swing.axis, swing.degrees));
    assert_eq!(swing("quake3"), Some((DVec3::Y, -45.9)));
    assert_eq!(swing("quake2"), Some((DVec3::X, 45.0)));
    assert_eq!(swing("tremulous"), Some((DVec3::Y, -90.0)));
    assert_eq!(swing("et"), Some((DVec3::Y, 90.0)));
}

#[test]
fn any_door_can_be_given_any_axial_swing() {
    let starts = [
        pairs(&[]),
        pairs(&[("speed", "-50"), ("spawnflags", "255")]),
        pairs(&[("distance", "-30"), ("degrees", "-30"), ("angle", "90")]),
    ];
    for game in Profile::built_in_names().iter().filter_map(|name| Profile::built_in(name)) {
        let Ok((_, class)) = game.hinged_class() else { continue };
        for start in &starts {
            for axis in [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::Z, DVec3::NEG_Z] {
                for degrees in [90.0, -90.0, 30.0, -135.0] {
                    let wanted = Swing { axis, degrees };
                    let mut keys = start.clone();
                    for change in class.keys_for_swing(&lookup(start), wanted).unwrap() {
                        keys.remove(&change.key);
                        keys.extend(change.value.map(|value| (change.key, value)));
                    }
                    let got = class.swing(&lookup(&keys)).unwrap();
                    // A two-way door of Smokin' Guns or Half-Life has no direction of its own.
                    let is_two_way = ["smokinguns", "halflife"].contains(&game.name.as_str())
                        && !class.has(Effect::OneWay, &lookup(&keys));
                    let turn = got.axis * got.degrees;
                    let turn = if is_two_way {
                        turn.with_z(turn.z.copysign(axis.z * degrees))
                    } else {
                        turn
                    };
                    assert_eq!(turn, axis * degrees, "{} {keys:?}", game.name);
                    assert_eq!(class.keys_for_swing(&lookup(&keys), wanted), Ok(Vec::new()));
                }
            }
        }
    }
}

#[test]
fn reversing_uses_the_flag_where_there_is_one() {
    let reversed = |game| {
        let wanted = Swing { axis: DVec3::Z, degrees: -90.0 };
        let changes = door(game).keys_for_swing(&lookup(&Pairs::new()), wanted).unwrap();
        let [KeyChange { key, value }] = &changes[..] else { panic!("{changes:?}") };
        format!("{key} {}", value.as_ref().unwrap())
    };
    assert_eq!(reversed("quake3"), "spawnflags 8");
    assert_eq!(reversed("quake2"), "spawnflags 2");
    assert_eq!(reversed("reaction"), "distance -90");
    assert_eq!(reversed("darkmod"), "rotate 0 -90 0");
}

#[test]
fn a_turn_that_the_game_cannot_make_is_refused() {
    let refusal = |game, axis, degrees| {
        door(game).keys_for_swing(&lookup(&Pairs::new()), Swing { axis, degrees }).unwrap_err()
    };
    assert_eq!(refusal("quake3", DVec3::new(1.0, 1.0, 0.0), 90.0), SwingRefusal::SlantedAxis);
    assert_eq!(refusal("quake3", DVec3::Z, 0.0), SwingRefusal::NoTurn);
    assert_eq!(refusal("darkmod", DVec3::Z, 270.0), SwingRefusal::TooFar);
    assert!(matches!(refusal("quake2", DVec3::Z, 22.5), SwingRefusal::NotWhole { .. }));
}

#[test]
fn numbers_read_as_in_c() {
    let read = ["12abc", " -.5", "1e2x", "1e", "abc", "", "1e99", "3-4"].map(read_number);
    assert_eq!(read, [12.0, -0.5, 100.0, 1.0, 0.0, 0.0, 0.0, 3.0]);
}

#[test]
fn a_profile_that_lost_part_of_any_line_loads_or_names_its_file() {
    let whole = include_str!("../../builtin/games/tremulous.toml");
    for line in whole.lines().filter(|line| !line.is_empty()) {
        for kept in ["", &line[..line.len() / 2]] {
            if let Err(message) = load_text(&whole.replacen(line, kept, 1)) {
                assert!(message.contains("mod.toml"), "{message}");
            }
        }
    }
}

#[test]
fn a_profile_may_have_any_line_ends() {
    for line_end in ["\r", "\r\n"] {
        let text = ["extends = \"quake3\"", "title = \"Mine\""].join(line_end);
        assert_eq!(load_text(&text).unwrap().title, "Mine");
    }
}

#[test]
fn a_file_too_large_to_be_a_profile_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(17 << 20).unwrap();
    assert!(Profile::load(file.path()).unwrap_err().to_string().contains("limit of 16 MiB"));
}
