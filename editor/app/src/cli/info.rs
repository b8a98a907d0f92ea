//! `jamb info`: what is in a map.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use glam::DVec3;
use jamb_document::{format_number, format_vector};
use jamb_formats::map::PrimitiveKind;
use jamb_sim::Level;
use jamb_workspace::{GameRequest, OpenedMap};
use serde_json::json;

use super::common::{Verdict, open, print_json, report_output};

#[derive(clap::Args)]
pub struct Options {
    /// The map to read
    map: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let OpenedMap { document, game, .. } = open(&options.map, request)?;
    let count = |kind| document.primitives().filter(|(_, it)| it.shape().kind() == kind).count();
    let (brushes, patches) = (count(PrimitiveKind::Brush), count(PrimitiveKind::Patch));
    let solids = document.primitives().filter_map(|(_, primitive)| primitive.brush());
    let volume = solids.fold(0.0, |sum, brush| sum + brush.volume());
    let level = Level::excerpt(&document, &game, document.entities().map(|(id, _)| id));
    let (dialect, entities) = (document.dialect().name(), document.entity_count());
    if options.json {
        // Adding zero turns -0 into 0.
        let numbers = |vector: DVec3| (vector + 0.0).to_array();
        let doors = level.hinged_doors().map(|door| {
            json!({
                "entity": door.entity,
                "class": door.class,
                "hinge": numbers(door.hinge),
                "axis": numbers(door.axis),
                "degrees": door.degrees + 0.0,
                "duration_ms": door.duration_ms,
            })
        });
        print_json(&json!({
            "dialect": dialect,
            "game": game.profile.name,
            "entities": entities,
            "brushes": brushes,
            "patches": patches,
            "volume": volume,
            "doors": Vec::from_iter(doors),
        }))?;
        return Ok(Verdict::Passed);
    }
    let out = &mut report_output();
    writeln!(out, "game      {} ({})", game.profile.name, game.profile.title)?;
    writeln!(out, "dialect   {dialect}\nentities  {entities}\nbrushes   {brushes}")?;
    writeln!(out, "patches   {patches}\nvolume    {volume:.0}")?;
    for door in level.hinged_doors() {
        writeln!(
            out,
            "door      entity {}, {}: {} degrees about ({}) through ({}) in {} ms",
            door.entity,
            door.class,
            format_number(door.degrees),
            format_vector(door.axis),
            format_vector(door.hinge),
            door.duration_ms
        )?;
    }
    Ok(Verdict::Passed)
}
