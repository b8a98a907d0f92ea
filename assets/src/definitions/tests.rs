//! The built-in definitions against the profiles, and users' and games' files over them.

use super::*;

fn profiles() -> impl Iterator<Item = Profile> {
    Profile::built_in_names().iter().map(|name| Profile::built_in(name).unwrap())
}

fn flags(class: &EntityClass) -> Vec<(&str, u32)> {
    class.flags.iter().map(|flag| (flag.name.as_str(), flag.mask)).collect()
}

/// Quake III's definitions, with `game_files` in its folder and one file of the user's.
fn load(game_files: &[(&str, &str)], user_text: &str) -> Definitions {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in game_files.iter().chain([&("mine.def", user_text)]) {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let profile = Profile::built_in("quake3").unwrap();
    let files = Files::index(&profile.assets, &[folder.path().into()]).unwrap();
    Definitions::load(&profile, &files, &[folder.path().join("mine.def")]).unwrap()
}

#[test]
fn every_game_documents_its_world_starts_lights_triggers_and_movers() {
    for profile in profiles() {
        let definitions = Definitions::built_in(&profile);
        assert_eq!(definitions.warnings(), [], "{}", profile.name);
        let basics = ["worldspawn", "light", "trigger_multiple"].into_iter();
        let named = profile.player_starts.iter().chain(profile.movers.keys());
        for name in basics.chain(named.map(String::as_str)) {
            assert!(definitions.class(name).is_some(), "{} lacks {name}", profile.name);
        }
        for class in definitions.classes() {
            let keys = class.keys.iter().map(|key| (&key.name, &key.help));
            let flags = class.flags.iter().map(|flag| (&flag.name, &flag.help));
            for (name, help) in keys.chain(flags).chain([(&class.name, &class.help)]) {
                assert!(
                    !help.is_empty(),
                    "{}: {} has no help for {name}",
                    profile.name,
                    class.name
                );
            }
        }
        let has_door = definitions.class("func_door_rotating").is_some();
        assert_eq!(has_door, profile.mover("func_door_rotating").is_some(), "{}", profile.name);
    }
}

#[test]
fn the_exported_file_reads_back_as_the_built_in_classes() {
    let built_in = Definitions::built_in(&Profile::built_in("quake3").unwrap());
    let text = built_in.to_quaked();
    assert!(text.contains(
        "func_door_rotating (0 0.5 0.8) ? START_OPEN - CRUSHER REVERSE - X_AXIS Y_AXIS\n"
    ));
    for (before, after) in built_in.classes().iter().zip(load(&[], &text).classes()) {
        assert!(after.declared_at.file.ends_with("mine.def"));
        let mut expected = EntityClass {
            declared_at: after.declared_at.clone(),
            ancestors: Vec::new(),
            ..before.clone()
        };
        expected.keys.iter_mut().for_each(|key| key.label.clone_from(&key.name));
        // The file names the model that the rules give for no keys.
        expected.model_rules.clear();
        assert_eq!(&expected, after);
    }
}

#[test]
fn the_patchs_wrong_header_loads_warns_and_sets_the_games_bits() {
    let header = "\n/*QUAKED func_door_rotating (0 .5 .8) START_OPEN CRUSHER REVERSE TOGGLE X_AXIS Y_AXIS\n\
        \"speed\" how fast (100 default)\n*/";
    let definitions = load(&[], header);
    let door = definitions.class("FUNC_DOOR_ROTATING").unwrap();
    let tested = [
        ("START_OPEN", 1),
        ("CRUSHER", 4),
        ("REVERSE", 8),
        ("TOGGLE", 16),
        ("X_AXIS", 32),
        ("Y_AXIS", 64),
    ];
    assert_eq!(flags(door), tested);
    assert!(door.flag("toggle").unwrap().help.starts_with("Does nothing"));
    assert_eq!(door.key("speed").unwrap().default.as_deref(), Some("120"));
    assert_eq!(door.key("distance").unwrap().key_type, KeyType::Number);
    let warning = definitions.warnings().last().unwrap().to_string();
    assert!(
        warning.contains("mine.def:2: ") && warning.contains("REVERSE is 8, not 4"),
        "{warning}"
    );
}

#[test]
fn a_users_own_labels_and_extra_flags_are_kept() {
    let definitions = load(&[], "/*QUAKED func_door (0 0 0) ? AJAR MODDED */");
    assert_eq!(
        flags(definitions.class("func_door").unwrap()),
        [("AJAR", 1), ("MODDED", 2), ("CRUSHER", 4)]
    );
    assert_eq!(definitions.warnings(), []);
}

#[test]
fn the_users_files_win_over_the_games_and_those_over_the_built_in_ones() {
    let game_files = [
        (
            "scripts/Entities.DEF",
            "/*QUAKED light (0 0 0) ?\ngame*/ /*QUAKED lamp (0 0 0) ?\ngame*/",
        ),
        ("def/a.def", "entityDef torch {\n\"editor_usage\" \"first\" }"),
        ("def/b.def", "entityDef torch {\n\"editor_usage\" \"second\" }"),
        ("def/empty.def", ""),
    ];
    let definitions = load(&game_files, "/*QUAKED lamp (0 0 0) ?\nuser*/");
    let help = |name| definitions.class(name).unwrap().help.as_str();
    assert_eq!([help("light"), help("lamp"), help("torch")], ["game", "user", "first"]);
    assert_eq!(definitions.warnings(), []);
}

#[test]
fn a_missing_file_is_named() {
    let error = Definitions::from_files(&["no/such.fgd".into()]).unwrap_err();
    assert!(error.to_string().starts_with("no/such.fgd: cannot read"));
    let profile =
        Profile { definitions: vec!["typo.def".into()], ..Profile::built_in("quake").unwrap() };
    assert!(Definitions::built_in(&profile).warnings()[0].message.contains("typo.def"));
}

#[test]
fn the_games_built_on_quake3_have_their_own_classes_and_flags() {
    let of = |game| Definitions::built_in(&Profile::built_in(game).unwrap());
    for (game, lacked, own) in [
        ("et", "target_score", "trigger_once"),
        ("reaction", "shooter_rocket", "target_activate"),
        ("smokinguns", "trigger_teleport", "trigger_escape"),
        ("padman", "team_CTF_redspawn", "shooter_betty"),
        ("unvanquished", "target_laser", "ctrl_relay"),
    ] {
        assert!(of("quake3").class(lacked).is_some() && of(game).class(lacked).is_none(), "{game}");
        assert!(of("quake3").class(own).is_none() && of(game).class(own).is_some(), "{game}");
    }
    let reaction = of("reaction");
    let door = reaction.class("func_door").unwrap();
    let wanted =
        [("START_OPEN", 1), ("CRUSHER", 2), ("AUTO_OPEN", 4), ("TOGGLE", 8), ("LOOK_AT", 64)];
    assert_eq!(flags(door), wanted);
    assert!(door.key("wait").unwrap().help.contains("for good"));
}
