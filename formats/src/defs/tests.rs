//! Each format through the public reader: what it yields, what damage costs, and mutated input.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const QUAKED: &str = r#"// /*QUAKED func_ghost (0 0 0) ? */
/*QUAKED Named
targetname : its name.
*/
/*QUAKED func_hatch (0 .5 .8) ? OPEN x - UNUSED3 FAST
{ base("Named"); choice "style" ( (0,"plain") (1,"barred") ); }
A café hatch.
Note: this is no key.

FAST	doubles the rate
"rate"   turns a second (3 default)
"wait" - seconds, default = 1.5, -1 = never
"sounds"
1) metal
2) wood
-------- KEYS --------
tint OR glow : a triple (default 1 0 .5).
angle : where it goes; -1 is up, -2 down.
notbot : when set to 1, bots ignore it.
finish (material) : its look (default: wood/oak).
-------- NOTES --------
lip : only a remark.
*/
/*QUAKED info_peg (1 0 0)(-8 -4 0) (8 4 16) HIGH
4: HIGH - sits high
model="models/peg.md3"
*/
"#;

const ENT: &str = r#"<?xml version="1.0"?>
<classes>
<!-- <point name="info_ghost"/> -->
<list name="finish"><item name="Oak" value="0"/><item name="Ash" value="1"/></list>
<group name="func_hatch" color="0 .5 .8">A café hatch &amp; lid.
<real key="rate" name="Rate" value="3">turns if > 0 & set</real> <finish key="type" name="Finish"/>
<flag key="FAST" name="Fast" bit="2">quick</flag></group>
<point name="info_peg" color="1 0 0" box="-8 -4 0 8 4 16" model="models/peg.md3"/>
</classes>
"#;

const FGD: &str = r#"// @PointClass = info_ghost []
@Main = [ x: "y" ]
@baseclass color(255 0 0) = Func_Hatch [
  rate(integer) : "Rate" : 1
  targetname(target_source) : "Name"
  spawnflags(Flags) = [ 1 : "Open" : 0  4 : "Slow" : 0 ]
]
@SolidClass base(Func_Hatch) = func_hatch : "A café " + "hatch." [
  rate(float) readonly : "Rate" : "3" : "turns"
  input Open(void) : "opens it"
  type(choices) : "Finish" : : "wood" = [ 0 : "Oak" "b" : "Ash" ]
  spawnflags(flags) = [ 4 : "Fast" : 1 : "quick" ]
]
@PointClass size(-8 -4 0, 8 4 16) model({{ skin == "a.b" -> { "path": ":big.md3", "skin": 1 },
  ":models/peg.md3" }}) = info_peg []
"#;

const ENTITY_DEF: &str = r#"model hatch { mesh a.md5mesh anim idle b.md5anim { frame 1 sound c } }
/*
entityDef info_ghost { }
*/
entityDef func_hatch {
  "inherit" "info_peg"
  "editor_mins" "?"
  "editor_maxs" "?"
  "editor_usage" "A café " \ "hatch."
  "rate" "3" // faster
}
ENTITYDEF info_peg {
  "editor_color" "1 0 0"
  "editor_mins" "-8 -4 0"  "editor_maxs" "8 4 16"
  "editor_usage" "A peg."  "editor_usage1" "It holds coats."
  "editor_float rate" "turns"
  "editor_setKeyValue locked" "0"
  "rate" "1"
  "model" "models/peg.md3"
}
"#;

const SAMPLES: [&str; 4] = [QUAKED, ENT, FGD, ENTITY_DEF];

struct Loaded {
    classes: Vec<EntityClass>,
    warnings: Vec<String>,
}

impl Loaded {
    fn class(&self, name: &str) -> &EntityClass {
        self.classes.iter().find(|class| class.name == name).expect(name)
    }

    fn names(&self) -> Vec<&str> {
        self.classes.iter().map(|class| class.name.as_str()).collect()
    }

    /// Each key as `name type default`.
    fn keys(&self, class: &str) -> Vec<String> {
        let describe = |key: &Key| {
            format!(
                "{} {} {}",
                key.name,
                key.key_type.name(),
                key.default.as_deref().unwrap_or("-")
            )
        };
        self.class(class).keys.iter().map(describe).collect()
    }

    fn flags(&self, class: &str) -> Vec<(&str, u32)> {
        self.class(class).flags.iter().map(|flag| (flag.name.as_str(), flag.mask)).collect()
    }

    fn warned_places(&self) -> Vec<&str> {
        self.warnings.iter().map(|warning| warning.split_once(": ").unwrap().0).collect()
    }
}

/// Reads the first `count` of `files`; the others are there to be included.
fn load_files(files: &[(&str, &[u8])], count: usize) -> Result<Loaded, Error> {
    let open = |path: &Path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == without_dots(path));
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    let mut reader = Reader::default();
    files[..count].iter().try_for_each(|(name, _)| reader.read(Path::new(name), &open))?;
    let (classes, warnings) = reader.finish();
    Ok(Loaded { classes, warnings: warnings.iter().map(Warning::to_string).collect() })
}

fn load(text: impl AsRef<[u8]>) -> Loaded {
    load_files(&[("f", text.as_ref())], 1).unwrap()
}

#[test]
fn every_format_gives_the_same_kinds_boxes_and_models() {
    for sample in SAMPLES {
        let loaded = load(sample);
        assert_eq!(loaded.warnings, [""; 0]);
        assert_eq!(loaded.names(), ["func_hatch", "info_peg"]);
        let (hatch, peg) = (loaded.class("func_hatch"), loaded.class("info_peg"));
        assert_eq!((hatch.kind, peg.kind), (ClassKind::Brush, ClassKind::Point));
        assert!(hatch.help.starts_with("A café hatch"), "{}", hatch.help);
        assert_eq!(peg.bounds, [[-8.0, -4.0, 0.0], [8.0, 4.0, 16.0]]);
        assert_eq!(peg.model.as_deref(), Some("models/peg.md3"));
        assert!(loaded.keys("func_hatch").contains(&"rate number 3".into()));
    }
}

#[test]
fn quaked_prose_becomes_typed_keys_and_placeholders_keep_their_bits() {
    let loaded = load(QUAKED);
    let keys = [
        "rate number 3",
        "wait number 1.5",
        "sounds choice -",
        "tint vector 1 0 .5",
        "glow vector 1 0 .5",
        "angle direction -",
        "notbot boolean -",
        "finish material wood/oak",
        "style choice -",
        "targetname targetname -",
    ];
    assert_eq!(loaded.keys("func_hatch"), keys);
    assert_eq!(loaded.flags("func_hatch"), [("OPEN", 1), ("FAST", 16)]);
    let hatch = loaded.class("func_hatch");
    assert_eq!(hatch.help, "A café hatch.\nNote: this is no key.\n\nlip : only a remark.");
    assert_eq!(hatch.flags[1].help, "doubles the rate");
    assert_eq!(
        hatch.key("sounds").unwrap().choices[1],
        Choice { value: "2".into(), label: "wood".into() }
    );
    assert_eq!(loaded.class("info_peg").flags[0].help, "sits high");
}

#[test]
fn defaults_are_found_however_they_are_worded() {
    for help in [
        "(default 3)",
        "(3 default)",
        "(default: 3)",
        "default = 3",
        "Default is 3.",
        "defaults to \"3\", 5 is fast",
        "(float, def: 3)",
    ] {
        assert_eq!(infer::default_in(help).as_deref(), Some("3"), "{help}");
    }
    assert_eq!(infer::default_in("returns to its default state after 3 seconds"), None);
}

#[test]
fn damaged_quaked_comments_cost_only_what_is_damaged() {
    let loaded = load(
        "/*QUAKED a (0 0 1) OPEN x FAST\n*/\n/*QUAKED b (red) (1 2) (3) UP\n\
         /*QUAKED (0 0 0) ?\n*/\n/*QUAKED A (0 0 0) ? OTHER\n*/\n/*QUAKED c (0 0 0) ?\n*/",
    );
    assert_eq!(loaded.names(), ["a", "b", "c"]);
    assert_eq!(loaded.flags("a"), [("OPEN", 1), ("FAST", 4)]);
    assert_eq!(loaded.flags("b"), [("UP", 1)]);
    assert_eq!(loaded.warned_places(), ["f:1", "f:3", "f:3", "f:3", "f:4", "f:6"]);
}

#[test]
fn written_quaked_reads_back_with_the_same_keys_and_flags() {
    let (before, after) = (load(QUAKED), load(write_quaked(&load(QUAKED).classes)));
    for (mut before, after) in before.classes.into_iter().zip(after.classes) {
        before.declared_at = after.declared_at.clone();
        assert_eq!(before, after);
    }
}

#[test]
fn ent_bits_are_indices_and_lists_are_choices() {
    let loaded = load(ENT);
    assert_eq!(loaded.flags("func_hatch"), [("FAST", 4)]);
    let hatch = loaded.class("func_hatch");
    assert_eq!(hatch.help, "A café hatch & lid.");
    assert_eq!(hatch.keys[0].help, "turns if > 0 & set");
    assert_eq!(hatch.keys[1].choices[1], Choice { value: "1".into(), label: "Ash".into() });
}

#[test]
fn damaged_ent_elements_cost_only_themselves() {
    let loaded = load(
        "<classes>\n<point name='a' box='1 2'>\n<flag key='F' bit='40'/>\n<real key='r'/>\n\
         <group color='1 1 1'></group>\n<group name='b'><odd key='k'/></group></classes>",
    );
    assert_eq!(loaded.keys("a"), ["r number -"]);
    assert_eq!(loaded.keys("b"), ["k text -"]);
    assert_eq!(loaded.warned_places(), ["f:2", "f:2", "f:3", "f:5", "f:6"]);
}

#[test]
fn fgd_classes_override_keys_and_merge_flags_bit_by_bit() {
    let loaded = load(FGD);
    assert_eq!(
        loaded.keys("func_hatch"),
        ["rate number 3", "type choice -", "targetname targetname -"]
    );
    assert_eq!(loaded.flags("func_hatch"), [("Open", 1), ("Fast", 4)]);
    let hatch = loaded.class("func_hatch");
    assert_eq!(hatch.color, [1.0, 0.0, 0.0]);
    assert!(hatch.flags[1].is_on_by_default);
    assert_eq!(hatch.keys[1].choices[1].value, "b");
}

#[test]
fn damaged_fgd_entries_cost_only_themselves() {
    let loaded = load(
        "@PointClass size(1 2) = a [\n bad : \"no type\" = [\n 0 : \"x\" ]\n open(string) : \"no end\n\
         good(integer) : \"Good\" : 2\n]\n@AutoVisGroup = \"x\" [ ]\n@PointClass base(a = broken []\n\
         @SolidClass base(missing) = b [\n k(float)\n@PointClass = c []",
    );
    assert_eq!(loaded.names(), ["a", "b", "c"]);
    assert_eq!(loaded.keys("a"), ["good integer 2"]);
    assert_eq!(loaded.keys("b"), ["k number -"]);
    assert_eq!(loaded.warned_places(), ["f:1", "f:2", "f:4", "f:7", "f:8", "f:10", "f:9"]);
}

#[test]
fn includes_are_relative_and_cycles_end() {
    let files: [(&str, &[u8]); 2] = [
        (
            "game/a.fgd",
            b"@include \"sub/b.fgd\"\n@include \"gone.fgd\"\n@PointClass base(B) = a []",
        ),
        ("game/sub/b.fgd", b"@include \"../a.fgd\"\n@BaseClass base(a) = B [ k(integer) ]"),
    ];
    let loaded = load_files(&files, 1).unwrap();
    assert_eq!(loaded.keys("a"), ["k integer -"]);
    let places = loaded.warned_places().join(" ").replace('\\', "/");
    assert_eq!(places, "game/sub/b.fgd:1 game/a.fgd:2 game/sub/b.fgd:2");
}

#[test]
fn endless_includes_stop_at_the_depth_limit() {
    let mut reader = Reader::default();
    reader.read(Path::new("a.fgd"), &|_| Ok(b"@include \"deeper/a.fgd\"".into())).unwrap();
    let (_, warnings) = reader.finish();
    assert_eq!(warnings[0].place.file.matches("deeper").count(), MAX_INCLUDE_DEPTH);
}

#[test]
fn entity_defs_inherit_across_files_and_later_files_win() {
    let child = b"entityDef lid { \"inherit\" \"func_hatch\" \"inherit2\" \"info_peg\" }\n\
        entityDef info_peg { \"inherit\" \"info_peg\" \"editor_color\" \"0 1 0\" }";
    let loaded = load_files(&[("a", ENTITY_DEF.as_bytes()), ("b", child)], 2).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    assert_eq!(loaded.keys("lid"), ["rate number 3"]);
    let lid = loaded.class("lid");
    assert_eq!(
        (lid.kind, lid.color, lid.help.as_str()),
        (ClassKind::Brush, [0.0, 1.0, 0.0], "A café hatch.")
    );
    assert_eq!(lid.initial_keys, [("locked".into(), "0".into())]);
}

#[test]
fn damaged_entity_defs_cost_only_themselves() {
    let loaded = load(
        "entityDef a {\n\"lonely\"\n\"editor_int k\" \"help\"\n\"open\" \"end\n\"k\" \"2\"\n\
         entityDef {\n}\nentityDef b { \"editor_color\" \"red\" }",
    );
    assert_eq!(loaded.names(), ["a", "b"]);
    assert_eq!(loaded.keys("a"), ["k integer 2"]);
    assert_eq!(loaded.warned_places(), ["f:2", "f:4", "f:5", "f:6", "f:8"]);
}

#[test]
fn files_of_another_kind_or_size_are_refused() {
    let refusal = |bytes: &[u8]| load_files(&[("f", bytes)], 1).err().unwrap().to_string();
    assert!(
        refusal(b"{\n\"classname\" \"worldspawn\"\n}").starts_with("f:1: no entity definitions")
    );
    assert!(refusal(b"\x89PNG\0\xFF").starts_with("f:1: no entity definitions"));
    assert!(refusal(&vec![b' '; MAX_FILE_BYTES + 1]).contains("16 MiB"));
}

#[test]
fn files_as_people_save_them_read_as_the_clean_file() {
    for sample in SAMPLES {
        let windows = sample.replace('\n', "\r\n");
        let saved = [
            format!("\u{FEFF}{sample}").into_bytes(),
            format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            sample.replace('\n', "\r").into_bytes(),
        ];
        for bytes in saved {
            assert_eq!(load(bytes).classes, load(sample).classes);
        }
        let latin1: Vec<_> = sample.trim_end().chars().map(|latin1| latin1 as u8).collect();
        assert_eq!(load(latin1).classes, load(sample.replace('é', "\u{FFFD}")).classes);
    }
}

#[test]
fn dots_hold_the_place_of_unused_flags() {
    let loaded = load("/*QUAKED a (0 0 1) ? ONE . ... EIGHT\n*/");
    let flags = loaded.classes[0].flags.iter().map(|flag| (flag.name.as_str(), flag.mask));
    assert_eq!(Vec::from_iter(flags), [("ONE", 1), ("EIGHT", 8)]);
}

#[test]
fn an_include_is_found_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Sub")).unwrap();
    for (name, text) in [
        ("game.fgd", "@include \"sub\\common.fgd\"\n@PointClass base(Lit) = lamp []"),
        ("Sub/Common.FGD", "@include \"../SUB/LIT.fgd\""),
        ("Sub/lit.fgd", "@BaseClass = Lit [ light(integer) : \"Brightness\" ]"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut reader = Reader::default();
    reader.read_file(&folder.path().join("game.fgd")).unwrap();
    let (classes, warnings) = reader.finish();
    assert!(warnings.is_empty(), "{warnings:?}");
    assert!(classes[0].key("light").is_some());
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mutated_files_give_sound_classes_and_real_lines(
        sample in prop::sample::select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<usize>(), 0..12_usize, prop::sample::select(
            &["", "\"", "(", ")", "[", "]", "{", "}", "<", ">", "@", ":", "=", "\n", "/*", "*/", "//", "é", "\u{2003}", "\\", "&#", "1e999", "/*QUAKED"][..]
        )), 1..6),
    ) {
        let mut text = sample.to_owned();
        for (at, removed, inserted) in edits {
            let start = text.floor_char_boundary(at % text.len());
            text.replace_range(start..text.floor_char_boundary(start + removed), inserted);
        }
        let mut reader = Reader::default();
        if reader.read(Path::new("f"), &|_| Ok(text.clone().into_bytes())).is_ok() {
            let (classes, warnings) = reader.finish();
            for warning in warnings {
                prop_assert!((1..=text.lines().count() + 1).contains(&warning.place.line));
            }
            for class in classes {
                prop_assert!((0..3).all(|axis| class.bounds[0][axis] <= class.bounds[1][axis]));
                prop_assert!(class.flags.is_sorted_by(|low, high| low.mask < high.mask));
            }
        }
    }
}
