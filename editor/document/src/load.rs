//! Bytes to a document. Primitives are parsed and built on all cores.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use jamb_formats::file::read_limited;
use jamb_formats::map::{
    self, Dialect, EntityOutline, FaceSyntax, MAX_FILE_BYTES, Outline, PrimitiveOutline,
};
use jamb_formats::text::{self, Diagnostic, Encoding, Stored};
use rayon::prelude::*;

use crate::source::{EntitySource, FileSource, PrimitiveSource, PropertySource, Span, Tails};
use crate::{Broken, Document, Entity, EntityId, Primitive, PrimitiveId, Property, Shape, syntax};

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("{}: cannot be read: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}:{diagnostic}", path.display())]
    NotAMap { path: PathBuf, diagnostic: Diagnostic },
}

impl Document {
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let bytes = read_limited(path, MAX_FILE_BYTES)
            .map_err(|cause| LoadError::Unreadable { path: path.to_owned(), cause })?;
        Self::from_bytes(bytes)
            .map_err(|diagnostic| LoadError::NotAMap { path: path.to_owned(), diagnostic })
    }

    /// Fails only when this is no map at all. Damaged parts are kept, and listed by
    /// [`Self::damage`] and [`Primitive::broken`].
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Diagnostic> {
        let stored = Stored::take(bytes.into())?;
        Self::from_stored(stored)
    }

    /// Reads what [`Self::to_text`] or another editor has put on the clipboard.
    pub fn from_text(text: String) -> Result<Self, Diagnostic> {
        Self::from_stored(Stored { text, encoding: Encoding::default() })
    }

    fn from_stored(Stored { text, encoding }: Stored) -> Result<Self, Diagnostic> {
        let text = Arc::new(text);
        let mut outline = map::outline(&text)?;
        let first_comments = outline.entities.first().map(|first| &text[first.open.clone()]);
        let file = FileSource {
            header: text[outline.header.clone()].to_owned(),
            footer: text[outline.footer.clone()].to_owned(),
            encoding,
            line_end: text::line_end_of(&text),
            numbers_objects: first_comments.is_none_or(|comments| comments.contains("// entity")),
            damage: std::mem::take(&mut outline.diagnostics),
            tails: Tails::AsTheDialectHas,
        };
        let mut document = Self::without_entities(map::guess_dialect(&text, &outline), file);
        let pending = document.add_entities(&text, &outline);
        let primitives: Vec<_> =
            pending.par_iter().with_min_len(64).map(|it| Arc::new(it.build(&text))).collect();
        for primitive in primitives {
            document.push_primitive(primitive);
        }
        Arc::make_mut(&mut document.file).tails = document.habit_of_tails();
        Ok(document)
    }

    fn habit_of_tails(&self) -> Tails {
        if self.dialect().face_syntax() != FaceSyntax::Valve || self.has_flagged_face() {
            Tails::AsTheDialectHas
        } else if map::header_value(&self.file.header, "Format")
            == Dialect::Valve220.header_format()
        {
            Tails::Never
        } else {
            Tails::WhereNeeded
        }
    }

    fn add_entities<'o>(
        &mut self,
        text: &Arc<String>,
        outline: &'o Outline<'_>,
    ) -> Vec<PendingPrimitive<'o>> {
        match world_position(outline, self.dialect().is_idtech4()) {
            Some(position) => self.world = EntityId(position as u32),
            None => {
                self.add_world();
                self.world_is_implied = true;
            }
        }
        let (mut counted_until, mut line) = (0, 1);
        let mut line_at = |offset: usize| {
            line += text::count_line_ends(&text.as_bytes()[counted_until..offset]) as u32;
            counted_until = offset;
            line
        };
        let layers = Arc::clone(&self.radiant_layers);
        let mut layer = layers.number_after(&self.file.header, 0);
        let mut layer_after = |comments: std::ops::Range<usize>| {
            if !layers.is_empty() {
                layer = layers.number_after(&text[comments], layer);
            }
            layer
        };
        let mut pending = Vec::new();
        for written in &outline.entities {
            let first_primitive = self.primitives.next_slot() + pending.len() as u32;
            let owner = self.add_entity(Entity {
                radiant_layer: Some(layer_after(written.open.clone())),
                ..read_entity(text, written, line_at(written.brace), first_primitive)
            });
            let origin = self.file_origin(owner);
            pending.extend(written.primitives.iter().map(|outline| PendingPrimitive {
                outline,
                owner,
                origin,
                line: line_at(outline.brace),
                radiant_layer: layer_after(outline.span.start..outline.brace),
            }));
        }
        pending
    }
}

/// Quake compilers take the first entity's brushes for the world, whatever its class.
fn world_position(outline: &Outline<'_>, goes_by_class: bool) -> Option<usize> {
    let is_worldspawn = |entity: &EntityOutline<'_>| {
        entity.properties.iter().any(|it| {
            it.key.eq_ignore_ascii_case("classname") && it.value.eq_ignore_ascii_case("worldspawn")
        })
    };
    let first_has_primitives = !outline.entities.first()?.primitives.is_empty();
    outline
        .entities
        .iter()
        .position(is_worldspawn)
        .or((first_has_primitives && !goes_by_class).then_some(0))
}

fn read_entity(
    text: &Arc<String>,
    written: &EntityOutline<'_>,
    line: u32,
    first_primitive: u32,
) -> Entity {
    let properties = written.properties.iter().map(|property| {
        let within = |start: usize, part: &str| {
            start - property.span.start..start - property.span.start + part.len()
        };
        let source = PropertySource {
            span: Span::new(text, property.span.clone()),
            key: within(property.key_start, property.key),
            value: within(property.value_start, property.value),
            follows: property
                .primitives_before
                .checked_sub(1)
                .map(|index| PrimitiveId(first_primitive + index as u32)),
        };
        Property::new(property.key, property.value, Some(source))
    });
    let (open, close) =
        (Span::new(text, written.open.clone()), Span::new(text, written.close.clone()));
    let source = EntitySource { open, close, is_closed: written.is_closed, line };
    Entity { properties: properties.collect(), source: Some(source), ..Entity::default() }
}

struct PendingPrimitive<'o> {
    outline: &'o PrimitiveOutline,
    owner: EntityId,
    origin: DVec3,
    line: u32,
    radiant_layer: u32,
}

impl PendingPrimitive<'_> {
    fn build(&self, text: &Arc<String>) -> Primitive {
        let body = &text[self.outline.brace..self.outline.span.end];
        let broken = |offset: usize, message: String, is_syntax_error: bool| {
            let mut diagnostic = Diagnostic::at(body, offset, message);
            diagnostic.line += self.line as usize - 1;
            Shape::Broken(Box::new(Broken { kind: self.outline.kind, is_syntax_error, diagnostic }))
        };
        let (shape, flaw) = match map::parse_primitive(body) {
            Ok(parsed) => syntax::to_shape(&parsed, self.origin)
                .unwrap_or_else(|cause| (broken(0, cause.to_string(), false), None)),
            Err(error) => (broken(error.offset, error.message, true), None),
        };
        let span = Span::new(text, self.outline.span.clone());
        let source = PrimitiveSource {
            span,
            brace: (self.outline.brace - self.outline.span.start) as u32,
            line: self.line,
            is_current: true,
            unclosed_braces: self.outline.unclosed,
            flaw,
        };
        Primitive {
            owner: self.owner,
            shape,
            source: Some(source),
            radiant_layer: self.radiant_layer,
            membership: None,
        }
    }
}
