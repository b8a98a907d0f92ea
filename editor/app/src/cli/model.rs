//! `jamb model`: what is in a model or a sprite.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use jamb_assets::models::{self, Format, Model, Surface, Variant};
use serde_json::{Value, json};

use super::common::{Verdict, print_json, report_output};

#[derive(clap::Args)]
pub struct Options {
    /// An MDL, sprite, item box, MD2, MD3, MDC, ASE, OBJ, LWO, MD5 mesh, IQM or glTF file
    file: PathBuf,
    /// The skin to read
    #[arg(long, value_name = "N", default_value_t = 0)]
    skin: usize,
    /// The frame to read; for a studio model, the sequence
    #[arg(long, value_name = "N", default_value_t = 0)]
    frame: usize,
    /// The body of a studio model to read
    #[arg(long, value_name = "N", default_value_t = 0)]
    body: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: Options) -> Result<Verdict> {
    let Options { file, skin, frame, body, json } = options;
    let model = models::read_file(&file, Variant { skin, frame, body })?;
    let counts = model.counts;
    for (what, wanted, count) in [
        ("skin", skin, counts.skins),
        ("frame", frame, counts.frames),
        ("body", body, counts.bodies),
    ] {
        let last = count.saturating_sub(1);
        anyhow::ensure!(wanted <= last, "{}: its last {what} is number {last}", file.display());
    }
    if json {
        print_json(&describe(&model))?;
    } else {
        print(&model)?;
    }
    Ok(Verdict::Passed)
}

/// A sprite turns with the view, and so has none.
fn bounds(model: &Model) -> Option<[[f64; 3]; 2]> {
    // Adding 0 turns -0 into 0.
    let rounded = |part: f32| (f64::from(part) * 1e4).round() / 1e4 + 0.0;
    let is_sprite = matches!(model.format, Format::Sprite(_));
    (!is_sprite).then(|| model.bounds().map(|corner| corner.map(rounded)))
}

fn describe(model: &Model) -> Value {
    let surface = |surface: &Surface| {
        json!({
            "name": surface.name,
            "material": surface.material,
            "embedded": surface.texture.is_some(),
            "triangles": surface.triangles.len(),
        })
    };
    json!({
        "format": model.format.name(),
        "triangles": model.triangle_count(),
        "mins": bounds(model).map(|[mins, _]| mins),
        "maxs": bounds(model).map(|[_, maxs]| maxs),
        "skins": model.counts.skins,
        "frames": model.counts.frames,
        "bodies": model.counts.bodies,
        "surfaces": Vec::from_iter(model.surfaces.iter().map(surface)),
    })
}

fn print(model: &Model) -> io::Result<()> {
    let out = &mut report_output();
    writeln!(out, "format     {}", model.format.name())?;
    writeln!(out, "triangles  {}", model.triangle_count())?;
    if let Some(corners) = bounds(model) {
        let [mins, maxs] = corners.map(|[x, y, z]| format!("{x} {y} {z}"));
        writeln!(out, "bounds     {mins} to {maxs}")?;
    }
    writeln!(out, "skins      {}", model.counts.skins)?;
    writeln!(out, "frames     {}", model.counts.frames)?;
    writeln!(out, "bodies     {}", model.counts.bodies)?;
    for surface in &model.surfaces {
        let size = surface.texture.as_ref().and_then(|texture| texture.size().ok());
        let size = size.map(|[width, height]| format!(", embedded, {width} x {height}"));
        // Quoted and escaped, since the name is the file's and could hold a terminal's codes.
        let (material, count) = (&surface.material, surface.triangles.len());
        writeln!(out, "surface    {material:?}: {count} triangles{}", size.unwrap_or_default())?;
    }
    Ok(())
}
