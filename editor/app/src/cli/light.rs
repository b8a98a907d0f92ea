//! `jamb light`: bake a map's lightmaps, or print the light at given points.

use std::borrow::Borrow;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use glam::DVec3;
use jamb_assets::profile::Profile;
use jamb_checks::ExtraCheck;
use jamb_document::Document;
use jamb_formats::text::decode;
use jamb_light::{Baker, Focus, Summary, dark_door_check};
use jamb_workspace::GameRequest;

use super::common::{Verdict, open, tell};

const COLUMNS: [&str; 7] = ["entity", "x", "y", "z", "nx", "ny", "nz"];

#[derive(clap::Args)]
pub struct Options {
    /// The map to light
    map: PathBuf,
    /// Print the light at each row of this CSV file, whose columns start entity,x,y,z,nx,ny,nz
    #[arg(long, value_name = "FILE")]
    samples: Option<PathBuf>,
    /// Follow this build preset's light stage. Without it: no arguments, or q3map2's -fast -patchshadows
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
}

struct Row<'a> {
    line: usize,
    /// As they were written.
    fields: Vec<&'a str>,
    entity: usize,
    point: DVec3,
    normal: DVec3,
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let opened = open(&options.map, request)?;
    let mut stage = light_stage(&opened.game.profile, options.preset.as_deref(), &options.map)?;
    if options.preset.is_none() {
        stage = jamb_light::Options::plain(stage.compiler).for_map(Some(&options.map));
    }
    let needs_bake = options.samples.is_none() || stage.bounces > 0 || stage.compiler.is_classic();
    let start = Instant::now();
    let never = AtomicBool::new(false);
    let mut baker = Baker::new(Arc::new(opened.game), stage);
    baker.follow(&opened.document, &never)?;
    tell_ignored(&baker.ignored_keys());
    if needs_bake {
        baker.bake(Focus::default(), &never, drop)?;
    }
    let summary = baker.summary();
    if summary.is_unlit {
        tell("warning: the map has no lights");
    }
    match &options.samples {
        Some(path) => print_samples(&baker, &opened.document, path)?,
        None => {
            let out = &mut io::stdout().lock();
            let Summary { lights, lightmaps, luxels, .. } = summary;
            writeln!(out, "lights     {lights}\nlightmaps  {lightmaps}\nluxels     {luxels}")?;
            writeln!(out, "seconds    {:.2}", start.elapsed().as_secs_f64())?;
        }
    }
    Ok(Verdict::Passed)
}

/// The light stage of a build preset, or of the game's first. Says what a bake does not follow.
pub(super) fn light_stage(
    profile: &Profile,
    name: Option<&str>,
    map: &Path,
) -> Result<jamb_light::Options> {
    let mut stage = jamb_light::Options::of_game(profile, Some(map))?;
    if let Some(name) = name {
        let mut presets = profile.build.presets.iter();
        let names = Vec::from_iter(presets.clone().map(|preset| preset.name.as_str())).join(", ");
        let preset = presets.find(|preset| preset.name == name);
        let preset =
            preset.with_context(|| format!("no such preset: {} has {names}", profile.title))?;
        stage = jamb_light::Options::of_preset(preset, Some(map))?;
    }
    tell_ignored(&stage.ignored);
    Ok(stage)
}

pub(super) fn tell_ignored(ignored: &[impl Borrow<str>]) {
    if !ignored.is_empty() {
        tell(format_args!("warning: the light does not follow {}", ignored.join(" ")));
    }
}

/// For a game that bakes its light, in that of its first preset.
pub(super) fn door_check(profile: &Profile, map: Option<&Path>) -> Option<ExtraCheck> {
    jamb_light::Options::of_game(profile, map).ok().map(dark_door_check)
}

fn print_samples(baker: &Baker, document: &Document, path: &Path) -> Result<()> {
    let file = path.display();
    let text = decode(&std::fs::read(path).with_context(|| format!("cannot read {file}"))?);
    let rows = parse(&text).map_err(|error| anyhow!("{file}:{error}"))?;
    let entities = Vec::from_iter(document.entities().map(|(id, _)| id));
    let probe = baker.probe().context("the map was not lit")?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{},r,g,b", COLUMNS.join(","))?;
    let mut off_grid = 0;
    for Row { line, fields, entity, point, normal } in &rows {
        let luxel = entities.get(*entity).and_then(|&id| probe.at(id, *point, *normal));
        let [red, green, blue] = luxel.as_ref().map_or([0; 3], |luxel| luxel.bytes);
        match luxel {
            Some(luxel) => off_grid += usize::from(!luxel.is_on_grid),
            None => tell(format_args!(
                "warning: {file}:{line}: entity {entity} has no flat, lightmapped face there"
            )),
        }
        writeln!(out, "{},{red},{green},{blue}", fields.join(","))?;
    }
    if off_grid > 0 {
        let count = rows.len();
        tell(format_args!(
            "note: {off_grid} of {count} rows lie between luxels and were lit in place"
        ));
    }
    Ok(out.flush()?)
}

/// An error starts with its line number.
fn parse(text: &str) -> Result<Vec<Row<'_>>> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let mut records = lines.map(|(line, text)| {
        let fields = text.split(',').map(|field| field.trim().trim_matches('"'));
        (line, Vec::from_iter(fields.take(COLUMNS.len())))
    });
    let (line, header) = records.next().unwrap_or((1, Vec::new()));
    let wanted = COLUMNS.join(",");
    ensure!(
        header.join(",").eq_ignore_ascii_case(&wanted),
        "{line}: the header must start {wanted}"
    );
    let row = |(line, fields): (usize, Vec<_>)| {
        let field = |column: usize| fields.get(column).copied().unwrap_or_default();
        let number = |column: usize| {
            let number = str::parse::<f64>(field(column)).ok().filter(|it| it.is_finite());
            number.with_context(|| format!("{line}: `{}` must be a number", COLUMNS[column]))
        };
        let entity = str::parse(field(0)).ok();
        let entity = entity.with_context(|| format!("{line}: `entity` must be a whole number"))?;
        let point = DVec3::new(number(1)?, number(2)?, number(3)?);
        let normal = DVec3::new(number(4)?, number(5)?, number(6)?);
        Ok(Row { line, fields, entity, point, normal })
    };
    records.map(row).collect()
}
