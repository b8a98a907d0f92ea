//! `jamb export`: the map as a compiler should get it, or as a model.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use glam::DVec3;
use jamb_assets::Game;
use jamb_document::export::{Export, Part, Region};
use jamb_formats::map::Dialect;
use jamb_geometry::Aabb;
use jamb_tools::command::parse_number;
use jamb_tools::{SharedPreferences, Workbench};
use jamb_workspace::{GameRequest, OpenedMap, write_export};

use super::common::{Verdict, guard_for, not_written, open, tell};

#[derive(clap::Args)]
pub struct Options {
    /// The map to read
    map: PathBuf,
    /// Where to write. A name that ends in .glb or .obj gives a model with its materials
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// quake, valve220, quake2, quake2-valve, quake3, quake3-bp, quake3-valve, hexen2, doom3 or quake4
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Replace an OBJ's .mtl file and pictures even if Jamb did not write them
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    part: PartOptions,
}

#[derive(clap::Args)]
pub struct PartOptions {
    /// Only what `select WHAT` selects, such as "entity 3" or "brush 0 12"; repeatable
    #[arg(long, value_name = "WHAT", conflicts_with = "region")]
    select: Vec<String>,
    /// Only what touches this box, walled in and given a player start
    #[arg(long, value_name = "X0 Y0 Z0 X1 Y1 Z1", value_parser = parse_box, allow_hyphen_values = true)]
    region: Option<Aabb>,
}

fn parse_box(text: &str) -> Result<Aabb, &'static str> {
    let numbers: Option<Vec<_>> = text.split_whitespace().map(parse_number).collect();
    let Some(&[x0, y0, z0, x1, y1, z1]) = numbers.as_deref() else {
        return Err("write six numbers in quotes");
    };
    Ok(Aabb::new(DVec3::new(x0, y0, z0), DVec3::new(x1, y1, z1)))
}

pub struct Exported {
    pub export: Export,
    pub part: Part,
    pub game: Arc<Game>,
}

impl PartOptions {
    pub fn export(&self, opened: OpenedMap, dialect: Option<Dialect>) -> Result<Exported> {
        let mut workbench =
            Workbench::new(opened.document, Arc::new(opened.game), SharedPreferences::default());
        workbench.editor.change_visibility(|visibility| visibility.shows_hidden_layers = true);
        let mut selection = workbench.editor.selection().clone();
        for what in &self.select {
            let selected = workbench.run_command(&format!("select {what}"));
            selected.map_err(|reason| anyhow!("--select {what}: {reason}"))?;
            selection.extend(workbench.editor.selection().objects().iter().copied());
        }
        let part = match self.region {
            Some(bounds) => Part::Region(Region { bounds, start: None }),
            None if self.select.is_empty() => Part::Whole,
            None => Part::Selection(selection),
        };
        let export =
            Export::new(workbench.editor.document(), workbench.editor.game(), &part, dialect)?;
        export.notes.iter().for_each(|note| tell(format_args!("warning: {note}")));
        Ok(Exported { export, part, game: workbench.editor.game().clone() })
    }
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let opened = open(&options.map, request)?;
    let Exported { export, game, .. } = options.part.export(opened, options.dialect)?;
    let guard = guard_for(&options.map).with_game(&game).overwriting(options.overwrite);
    for note in write_export(&export, &game, &options.output, &guard).map_err(not_written)? {
        tell(format_args!("warning: {note}"));
    }
    Ok(Verdict::Passed)
}
