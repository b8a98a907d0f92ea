//! `jamb pack`: gather a built map and what it needs into one archive.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use jamb_workspace::build::pack::PackRequest;
use jamb_workspace::{GameRequest, Home};

use super::common::{Verdict, guard_for, open, plain, report_output};
use crate::map::pack_map;

#[derive(clap::Args)]
pub struct Options {
    /// The map, with its .bsp beside it
    map: PathBuf,
    /// The archive to write. It is written even if files are missing, and the status is then 1
    #[arg(short, long, value_name = "OUT.pk3")]
    output: PathBuf,
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let opened = open(&options.map, request)?;
    let request = PackRequest {
        game: opened.game.into(),
        map_path: &options.map,
        document: &opened.document,
        output: &options.output,
        guard: guard_for(&options.map),
        home: &Home::locate(),
    };
    let report = pack_map(request, None).map_err(plain)?;
    write!(report_output(), "{report}")?;
    Ok(if report.missing.is_empty() { Verdict::Passed } else { Verdict::Failed })
}
