//! A document to bytes. Whatever still has its text is copied; the rest is printed.

use std::io::{self, Write};

use glam::DVec3;
use jamb_formats::map::Printer;
use jamb_formats::text::Stored;

use crate::source::FileSource;
use crate::{Document, Entity, EntityId, Primitive, Property, radiant_layers, syntax};

/// Text is encoded and handed on in pieces of about this size.
const BUFFER_BYTES: usize = 256 << 10;

impl Document {
    /// Buffers by itself.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.file.encoding.byte_order_mark())?;
        let mut writer = Writer {
            document: self,
            file: &self.file,
            printer: Printer {
                dialect: self.dialect(),
                line_end: self.file.line_end,
                always_has_tail: self.always_has_tail(),
            },
            out,
            text: self.file.header.clone(),
            unclosed_braces: 0,
            radiant_layer: radiant_layers::are_defined(&self.file.header)
                .then(|| radiant_layers::after(&self.file.header, 0)),
        };
        for (number, (id, entity)) in self.entities().enumerate() {
            writer.write_entity(number, id, entity)?;
        }
        writer.text.push_str(&self.file.footer);
        writer.flush()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("writing to memory cannot fail");
        bytes
    }

    /// For the clipboard. [`Self::from_text`] reads it back with every byte.
    pub fn to_text(&self) -> String {
        Stored::read(&self.to_bytes()).expect("what was just encoded is sound").text
    }
}

struct Writer<'a> {
    document: &'a Document,
    file: &'a FileSource,
    printer: Printer,
    out: &'a mut dyn Write,
    text: String,
    /// Braces that the damaged text just written left open. They stay so unless new text follows.
    unclosed_braces: u8,
    /// The NetRadiant-custom layer that the text so far leaves in force, in a file that has them.
    radiant_layer: Option<u32>,
}

impl Writer<'_> {
    fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.file.encoding.encode(&self.text))?;
        self.text.clear();
        Ok(())
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with(['\n', '\r'])
    }

    fn push_old(&mut self, text: &str) {
        if !text.trim_start().is_empty() {
            self.unclosed_braces = 0;
        }
        self.text.push_str(text);
    }

    fn push_line(&mut self, line: &str) {
        self.start_new_text();
        self.text.extend([line, self.file.line_end]);
    }

    fn start_new_text(&mut self) {
        if !self.is_at_line_start() {
            self.text.push_str(self.file.line_end);
        }
        for _ in 0..std::mem::take(&mut self.unclosed_braces) {
            self.text.extend(["}", self.file.line_end]);
        }
    }

    /// Names the layer that an object is `wanted` in, unless its own comments or earlier ones do.
    fn keep_radiant_layer(&mut self, comments: &str, wanted: Option<u32>) {
        let Some(current) = self.radiant_layer else { return };
        let stated = radiant_layers::after(comments, current);
        if let Some(wanted) = wanted.filter(|&wanted| wanted != stated) {
            self.push_line(&radiant_layers::comment(wanted));
        }
        self.radiant_layer = wanted.or(Some(stated));
    }

    fn write_entity(&mut self, number: usize, id: EntityId, entity: &Entity) -> io::Result<()> {
        self.keep_radiant_layer(
            entity.source.as_ref().map_or("", |source| source.open.as_str()),
            self.document.is_point_entity(id).then_some(entity.radiant_layer),
        );
        match &entity.source {
            Some(source) => self.push_old(source.open.as_str()),
            None => {
                self.write_number("entity", number);
                self.push_line("{");
            }
        }
        let equations_from =
            self.printer.dialect.is_idtech4().then(|| self.document.file_origin(id));
        let mut properties = entity.properties().iter().peekable();
        for (number, (id, primitive)) in self.document.primitives_of(id).enumerate() {
            while let Some(property) = properties.next_if(|property| property.follows() < Some(id))
            {
                self.write_property(property);
            }
            self.write_primitive(number, primitive, equations_from);
            if self.text.len() > BUFFER_BYTES && self.is_at_line_start() {
                self.flush()?;
            }
        }
        properties.for_each(|property| self.write_property(property));
        match &entity.source {
            Some(source) if source.is_closed => self.push_old(source.close.as_str()),
            Some(source) => {
                self.text.push_str(source.close.as_str());
                self.unclosed_braces = self.unclosed_braces.saturating_add(1);
            }
            None => self.push_line("}"),
        }
        Ok(())
    }

    fn write_number(&mut self, noun: &str, number: usize) {
        if self.file.numbers_objects {
            self.push_line(&format!("// {noun} {number}"));
        }
    }

    fn write_property(&mut self, property: &Property) {
        let Some(source) = &property.source else {
            return self.push_line(&format!("\"{}\" \"{}\"", property.key(), property.value()));
        };
        let old = source.span.as_str();
        self.push_old(&old[..source.key.start]);
        self.text.extend([
            property.key(),
            &old[source.key.end..source.value.start],
            property.value(),
            &old[source.value.end..],
        ]);
    }

    fn write_primitive(
        &mut self,
        number: usize,
        primitive: &Primitive,
        equations_from: Option<DVec3>,
    ) {
        let comments = primitive.source.as_ref().map(|it| &it.span.as_str()[..it.brace as usize]);
        self.keep_radiant_layer(comments.unwrap_or_default(), Some(primitive.radiant_layer));
        let needs_printing = primitive.source.as_ref().is_none_or(|source| !source.is_current);
        let printable =
            needs_printing.then(|| syntax::from_shape(&primitive.shape, equations_from)).flatten();
        match (&primitive.source, printable) {
            (Some(source), None) => {
                self.push_old(source.span.as_str());
                self.unclosed_braces = source.unclosed_braces;
            }
            (Some(source), Some(printable)) => {
                self.unclosed_braces = 0;
                let (comments, body) = source.span.as_str().split_at(source.brace as usize);
                self.text.push_str(comments);
                self.printer.reprint(&mut self.text, body, &printable);
            }
            (None, Some(printable)) => {
                self.write_number(
                    if equations_from.is_some() { "primitive" } else { "brush" },
                    number,
                );
                self.start_new_text();
                self.printer.print(&mut self.text, &printable);
                self.text.push_str(self.file.line_end);
            }
            (None, None) => {}
        }
    }
}
