//! A document to bytes. Whatever still has its text is copied; the rest is printed.

use std::io::{self, Write};

use glam::DVec3;
use jamb_formats::map::Printer;
use jamb_formats::text::Stored;

use crate::radiant_layers::MarkerWriter;
use crate::source::FileSource;
use crate::{Document, Entity, EntityId, Primitive, Property, syntax};

/// Text is encoded and handed on in pieces of about this size.
const BUFFER_BYTES: usize = 256 << 10;

impl Document {
    /// Buffers by itself.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.file.encoding.byte_order_mark())?;
        let (markers, header) =
            MarkerWriter::new(&self.radiant_layers, &self.file.header, self.file.line_end);
        let mut writer = Writer {
            document: self,
            file: &self.file,
            printer: Printer {
                dialect: self.dialect(),
                line_end: self.file.line_end,
                always_has_tail: self.always_has_tail(),
            },
            out,
            text: header,
            unclosed_braces: 0,
            markers,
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
    markers: MarkerWriter<'a>,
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

    fn write_entity(&mut self, number: usize, id: EntityId, entity: &Entity) -> io::Result<()> {
        let layer = self.document.radiant_layer_of(id.into());
        match &entity.source {
            Some(source) => {
                let open = self.markers.mark(source.open.as_str(), layer);
                self.push_old(&open);
            }
            None => {
                self.write_opening_comments("entity", number, layer);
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

    /// For an object that has no text of its own.
    fn write_opening_comments(&mut self, noun: &str, number: usize, layer: Option<u32>) {
        if self.file.numbers_objects {
            self.push_line(&format!("// {noun} {number}"));
        }
        self.start_new_text();
        self.text += &self.markers.mark("", layer);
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
        let layer = self.document.radiant_layers.or_first(primitive.radiant_layer);
        let needs_printing = primitive.source.as_ref().is_none_or(|source| !source.is_current);
        let printable =
            needs_printing.then(|| syntax::from_shape(&primitive.shape, equations_from)).flatten();
        match (&primitive.source, printable) {
            (Some(source), None) => {
                let (comments, body) = source.span.as_str().split_at(source.brace as usize);
                self.text += &self.markers.mark(comments, layer);
                self.push_old(body);
                self.unclosed_braces = source.unclosed_braces;
            }
            (Some(source), Some(printable)) => {
                self.unclosed_braces = 0;
                let (comments, body) = source.span.as_str().split_at(source.brace as usize);
                self.text += &self.markers.mark(comments, layer);
                self.printer.reprint(&mut self.text, body, &printable);
            }
            (None, Some(printable)) => {
                let noun = if equations_from.is_some() { "primitive" } else { "brush" };
                self.write_opening_comments(noun, number, layer);
                self.printer.print(&mut self.text, &printable);
                self.text.push_str(self.file.line_end);
            }
            (None, None) => {}
        }
    }
}
