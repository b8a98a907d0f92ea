//! Entity definitions: QUAKED comments, Radiant XML, FGD and Doom 3 entityDef.
//!
//! Each reader turns a file into declarations and skips only what it cannot read. [`Reader`]
//! gathers files, follows includes, and resolves inheritance across all of them at the end.

mod class;
pub(crate) mod cursor;
mod ent;
mod entity_def;
pub(crate) mod expression;
mod fgd;
mod infer;
mod inherit;
mod model_rule;
mod numbers;
mod prose;
mod quaked;
mod source;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

pub use class::{Choice, ClassKind, EntityClass, Flag, Key, KeyType, Place, Warning};
pub use expression::Keys;
pub use model_rule::{ModelChoice, ModelRule, ScaleRule};
pub use quaked::write_quaked;
pub use source::MAX_FILE_BYTES;
use source::{Declaration, Item, Source};

use crate::file::{in_any_case, read_limited};
use crate::text::{decode, with_line_feeds};

pub const MAX_INCLUDE_DEPTH: usize = 16;

/// A file that gave nothing at all.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: cannot read entity definitions: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}: larger than the {} MiB that a definition file may be", .0.display(), MAX_FILE_BYTES >> 20)]
    TooLarge(PathBuf),
    #[error("{}:1: no entity definitions here; expected QUAKED comments, Radiant XML, FGD or entityDef", .0.display())]
    WrongKind(PathBuf),
    #[error("{} includes itself; skipped", .0.display())]
    IncludesItself(PathBuf),
    #[error("includes nest deeper than {MAX_INCLUDE_DEPTH}; skipped")]
    NestedTooDeep,
}

/// Gives the bytes of a file, by the path that was read or included.
pub type Open<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// Gathers definition files. A class in a later file replaces its namesake in an earlier one.
#[derive(Default)]
pub struct Reader {
    declarations: Vec<Declaration>,
    warnings: Vec<Warning>,
}

impl Reader {
    /// Reads a file from disk, with those it includes, in whatever letter case they are named.
    pub fn read_file(&mut self, path: &Path) -> Result<(), Error> {
        self.read(path, &|path| read_limited(&in_any_case(path), MAX_FILE_BYTES as u64))
    }

    /// Reads a file from wherever `open` looks, with those it includes.
    pub fn read(&mut self, path: &Path, open: Open) -> Result<(), Error> {
        self.read_nested(path, open, &mut Includes::default())
    }

    fn read_nested(
        &mut self,
        path: &Path,
        open: Open,
        includes: &mut Includes,
    ) -> Result<(), Error> {
        let bytes = open(path).map_err(|cause| Error::Unreadable { path: path.into(), cause })?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::TooLarge(path.into()));
        }
        let text = with_line_feeds(&decode(&bytes));
        let read_items = reader_for(&text).ok_or_else(|| Error::WrongKind(path.into()))?;
        let mut source = Source::new(path.display().to_string(), &text);
        read_items(&mut source);
        let (items, warnings) = source.finish();
        self.warnings.extend(warnings);

        includes.seen.push(without_dots(path));
        includes.open.push(without_dots(path));
        for item in items {
            match item {
                Item::Class(declaration) => self.declarations.push(*declaration),
                Item::Include { name, place } => {
                    let included = path.with_file_name("").join(name.replace('\\', "/"));
                    if let Err(cause) = self.include(&included, open, includes) {
                        self.warnings.push(Warning { place, message: cause.to_string() });
                    }
                }
            }
        }
        includes.open.pop();
        Ok(())
    }

    fn include(&mut self, path: &Path, open: Open, includes: &mut Includes) -> Result<(), Error> {
        let identity = without_dots(path);
        if includes.open.contains(&identity) {
            Err(Error::IncludesItself(path.into()))
        } else if includes.open.len() > MAX_INCLUDE_DEPTH {
            Err(Error::NestedTooDeep)
        } else if includes.seen.contains(&identity) {
            Ok(())
        } else {
            self.read_nested(path, open, includes)
        }
    }

    /// The classes, sorted by lower-case name, and everything that was skipped or guessed.
    pub fn finish(mut self) -> (Vec<EntityClass>, Vec<Warning>) {
        let classes = inherit::resolve(&self.declarations, &mut self.warnings);
        (classes, self.warnings)
    }
}

#[derive(Default)]
struct Includes {
    /// The chain of files that led here.
    open: Vec<PathBuf>,
    seen: Vec<PathBuf>,
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.iter().filter(|&part| part != ".") {
        if part == ".." && plain.file_name().is_some() {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// Two formats share the extension `.def`, so the content decides.
fn reader_for(text: &str) -> Option<fn(&mut Source)> {
    let any_line = |test: fn(&str) -> bool| text.lines().map(str::trim_start).any(test);
    if text.trim_start().starts_with('<') && text.contains("<classes") {
        Some(ent::read)
    } else if any_line(fgd::starts_section) {
        Some(fgd::read)
    } else if any_line(|line| entity_def::starts_with_word(line, "entityDef")) {
        Some(entity_def::read)
    } else if text.contains(quaked::OPENER) {
        Some(quaked::read)
    } else if any_line(entity_def::starts_other_declaration)
        || entity_def::starts_bare_declaration(text)
    {
        Some(entity_def::read)
    } else {
        None
    }
}
