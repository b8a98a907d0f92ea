//! TrenchBroom's `GameConfig.cfg`.

use jamb_formats::defs::ScaleRule;
use jamb_formats::game_config::{GameConfig, TagMatch};
use jamb_formats::map::Dialect;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const NINE: &str = r#"// Written by hand.
{
    version: 9, name: "Tide" + 'pool',
    "fileformats": [{ "format": "Doom3" }, { "format": "Quake3" }, { format: "Valve" },],
    "filesystem": { "searchpath": ".\\assets\\", "packageformat": { "extension": ".ZIP" } },
    "materials": { "root": "./art/", "extensions": [".PNG", "jpg", ".D"], "excludes": ["*_n"] },
    "entities": {
        "definitions": ["tide.fgd"],
        "scale": {{ scale == undefined -> (1 << 5), scale }} // units a metre
    },
    "tags": {
        "brush": [{ "name": "Area", "match": "classname", "pattern": "area*", "material": "air" }],
        "brushface": [
            { "name": "Wet", "attribs": ["transparent"], "match": "material", "pattern": "\**" },
            { "name": "Ice", "match": "surfaceflag", "flags": ["ice", "unheard of"] }
        ]
    },
    "faceattribs": {
        "defaults": { "scale": [1 / 4, 0.25] },
        "surfaceflags": [{ "name": "mud" }, { "unused": true }, { "name": "ice" }]
    }
}
"#;

#[test]
fn version_nine_is_read_with_its_expressions() {
    let config = GameConfig::parse(NINE).unwrap();
    assert_eq!(config.name, "Tidepool");
    let formats = [("Quake3".to_owned(), Dialect::Quake3), ("Valve".into(), Dialect::Valve220)];
    assert_eq!(config.formats, formats);
    assert_eq!([config.search_path, config.materials.root], ["assets", "art"]);
    assert_eq!(config.archive_extensions, ["zip"]);
    assert_eq!(config.materials.extensions, ["png", "jpg"]);
    assert!(config.materials.reads_wads);
    assert_eq!(config.texture_scale, Some(0.25));
    let matches = Vec::from_iter(config.tags.iter().map(|tag| &tag.matches));
    let area = TagMatch::Class { pattern: "area*".into(), material: Some("air".into()) };
    assert_eq!(matches, [&area, &TagMatch::Material("\\**".into()), &TagMatch::SurfaceFlags(4)]);
    let scale = ScaleRule::parse(&config.model_scale.unwrap()).unwrap();
    assert_eq!(scale.scale(&|_| None), Some([32.0; 3]));
    assert_eq!(scale.scale(&|_| Some("2")), Some([2.0; 3]));
}

#[test]
fn older_versions_keep_their_materials_under_other_keys() {
    let materials = |version: u8, textures: &str| {
        let text = format!(
            "{{ version: {version}, name: 'Old', fileformats: [{{ format: 'Standard' }}], \
             filesystem: {{ searchpath: '.' }}, entities: {{ }}, textures: {textures} }}"
        );
        let found = GameConfig::parse(&text).unwrap().materials;
        (found.root, found.extensions.join(" "), found.reads_wads)
    };
    let in_wads = "{ package: { type: 'file' }, format: { extension: 'D', format: 'idmip' } }";
    assert_eq!(materials(3, in_wads), ("textures".into(), String::new(), true));
    let in_folder = "{ package: { root: 'art' }, format: { extensions: ['png', 'tga'] } }";
    assert_eq!(materials(4, in_folder), ("art".into(), "png tga".into(), false));
    let rooted = "{ root: 'art', format: { extension: 'png' } }";
    assert_eq!(materials(7, rooted), ("art".into(), "png".into(), false));
    assert_eq!(materials(8, "{ root: '', extensions: ['.png'] }").1, "png");
}

#[test]
fn a_fault_is_reported_on_its_line() {
    for (good, bad, line, words) in [
        ("version: 9", "version: 10", 3, "versions 3 to 9"),
        ("\"Tide\" + 'pool'", "Tide", 3, "text in quotes for `name`"),
        ("\"Tide\" + 'pool'", "\"Tide\npool\"", 3, "one line"),
        ("\"*_n\"] },", "\"*_n\"] }", 7, "expected `,` or `}`"),
        ("[\"tide.fgd\"]", "[\"tide.fgd]", 8, "no closing quote"),
        ("\"definitions\":", "\"definitions\"", 8, "expected `:`"),
        ("(1 << 5)", "(1 <<", 9, "an expression"),
        ("\"materials\"", "\"materails\"", 2, "`materials` is missing"),
        ("\"surfaceflag\",", "\"colour\",", 15, "not by \"colour\""),
        ("1 / 4", "0", 19, "cannot be 0"),
        ("    }\n}\n", "    }\n", 2, "ends before"),
        ("    }\n}\n", "    }\n}\n}", 23, "has ended"),
    ] {
        let fault = GameConfig::parse(&NINE.replace(good, bad)).unwrap_err();
        assert!(fault.line == line && fault.message.contains(words), "{bad}: {fault}");
    }
    let deep = GameConfig::parse(&format!("{{ a: {}", "[".repeat(100_000))).unwrap_err();
    assert!(deep.message.contains("nests"));
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_damage_gives_a_configuration_or_a_line_of_the_file(
        at in 0..NINE.len(),
        length in 0..12_usize,
        put in "[\\[\\]{}\"',:\\\\é0-9 ]{0,3}",
    ) {
        let text = format!("{}{put}{}", &NINE[..at], &NINE[(at + length).min(NINE.len())..]);
        match GameConfig::parse(&text) {
            Ok(config) => {
                prop_assert!(config.model_scale.is_none_or(|it| ScaleRule::parse(&it).is_some()));
            }
            Err(fault) => prop_assert!(fault.line <= text.lines().count() + 1),
        }
    }
}
