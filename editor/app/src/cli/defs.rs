//! `jamb defs`: what entity definition files declare.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use jamb_assets::definitions::{Definitions, EntityClass};
use serde_json::{Value, json};

use super::common::{Verdict, plain, print_json, report_output, tell};

#[derive(clap::Args)]
pub struct Options {
    /// QUAKED .def, Radiant .ent, .fgd or Doom 3 .def files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: Options) -> Result<Verdict> {
    let definitions = Definitions::from_files(&options.files).map_err(plain)?;
    let warnings = definitions.warnings().iter().map(ToString::to_string);
    if options.json {
        let classes = Vec::from_iter(definitions.classes().iter().map(describe));
        print_json(&json!({ "classes": classes, "warnings": Vec::from_iter(warnings) }))?;
        return Ok(Verdict::Passed);
    }
    warnings.for_each(|warning| tell(format_args!("warning: {warning}")));
    let out = &mut report_output();
    for class in definitions.classes() {
        writeln!(out, "{} ({})", class.name, class.kind.name())?;
        for key in &class.keys {
            writeln!(out, "  key   {} ({})", key.name, key.key_type.name())?;
        }
        for flag in &class.flags {
            writeln!(out, "  flag  {} ({})", flag.name, flag.mask)?;
        }
    }
    Ok(Verdict::Passed)
}

fn describe(class: &EntityClass) -> Value {
    let flags = class.flags.iter().map(|flag| json!({ "name": flag.name, "mask": flag.mask }));
    let keys =
        class.keys.iter().map(|key| json!({ "name": key.name, "type": key.key_type.name() }));
    json!({
        "name": class.name,
        "kind": class.kind.name(),
        "flags": Vec::from_iter(flags),
        "keys": Vec::from_iter(keys),
    })
}
