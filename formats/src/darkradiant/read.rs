//! Text to [`Contents`].

use std::collections::BTreeMap;
use std::iter::successors;

use super::records::{Block, Contents, DEFAULT_LAYER, InfoFile, Layer, Position, QUOTE};
use crate::text::{Diagnostic, Stored};

const HEADER: &str = "DarkRadiant Map Information File Version 2";
/// Far more than a mapper can use.
const MAX_LAYERS: usize = 4096;

type Result<T> = std::result::Result<T, Diagnostic>;

impl InfoFile {
    pub fn read(bytes: &[u8]) -> Result<(Self, Contents)> {
        let stored = Stored::read(bytes)?;
        let mut reader = Reader { text: &stored.text, ..Reader::default() };
        for word in HEADER.split(' ') {
            if reader.next().ok() != Some(word) {
                return Err(reader.fault(format!("the first line is not `{HEADER}`")));
            }
        }
        reader.expect("{")?;
        let mut blocks = Vec::new();
        while let Some(name) = reader.until("}")? {
            let start = reader.token_start;
            reader.expect("{")?;
            match Block::ALL.into_iter().find(|block| block.name() == name) {
                Some(block) => {
                    reader.block(block)?;
                    blocks.push((block, start..reader.offset));
                }
                None => reader.skip_block()?,
            }
        }
        let end = reader.token_start;
        let contents = reader.finish();
        Ok((Self { stored, blocks, end }, contents))
    }
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    offset: usize,
    token_start: usize,
    contents: Contents,
    /// These wait for the end, since the blocks may come in any order.
    parents: BTreeMap<u64, u64>,
    hidden: Vec<u64>,
}

impl<'a> Reader<'a> {
    fn fault(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.text, self.token_start, message)
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest = self.text[self.offset..].trim_start();
            let comment = if rest.starts_with("//") {
                rest.find(['\n', '\r']).unwrap_or(rest.len())
            } else if rest.starts_with("/*") {
                rest.find("*/").map_or(rest.len(), |end| end + 2)
            } else {
                0
            };
            self.offset = self.text.len() - rest.len() + comment;
            if comment == 0 {
                return;
            }
        }
    }

    /// A quoted string keeps its quotes, so that it is never taken for a bracket.
    fn next(&mut self) -> Result<&'a str> {
        self.skip_blanks();
        self.token_start = self.offset;
        let rest = &self.text[self.offset..];
        let is_bracket = |character| matches!(character, '{' | '}' | '(' | ')');
        let length = match rest.chars().next() {
            None => return Err(self.fault("the file ends inside a block")),
            Some('"') => {
                rest[1..].find('"').ok_or_else(|| self.fault("this quote is never closed"))? + 2
            }
            Some(first) if is_bracket(first) => 1,
            Some(_) => {
                rest.find(|it| is_bracket(it) || char::is_whitespace(it)).unwrap_or(rest.len())
            }
        };
        self.offset += length;
        Ok(&rest[..length])
    }

    /// The next token, or `None` once `end` has been read.
    fn until(&mut self, end: &str) -> Result<Option<&'a str>> {
        let token = self.next()?;
        Ok((token != end).then_some(token))
    }

    fn expect(&mut self, wanted: &str) -> Result<()> {
        if self.next()? == wanted {
            Ok(())
        } else {
            Err(self.fault(format!("expected `{wanted}`")))
        }
    }

    /// `None` for a negative one, which stands for nothing.
    fn parse(&self, token: &str) -> Result<Option<u64>> {
        let number = token.parse::<i128>().map_err(|_| self.fault("expected a whole number"))?;
        Ok(number.try_into().ok())
    }

    fn number(&mut self) -> Result<u64> {
        let token = self.next()?;
        self.parse(token)?.ok_or_else(|| self.fault("this number cannot be negative"))
    }

    fn numbers_until(&mut self, end: &str) -> Result<Vec<u64>> {
        let mut numbers = Vec::new();
        while let Some(token) = self.until(end)? {
            numbers.extend(self.parse(token)?);
        }
        Ok(numbers)
    }

    fn braced_numbers(&mut self) -> Result<Vec<u64>> {
        self.expect("{")?;
        self.numbers_until("}")
    }

    /// After its opening bracket.
    fn position(&mut self) -> Result<Position> {
        match self.numbers_until(")")?[..] {
            [entity] => Ok(Position { entity, primitive: None }),
            [entity, primitive] => Ok(Position { entity, primitive: Some(primitive) }),
            _ => Err(self.fault("expected an entity's number, and perhaps a primitive's")),
        }
    }

    /// The text between two braces, as it is written.
    fn braced_text(&mut self) -> Result<&'a str> {
        self.expect("{")?;
        let mut start = None;
        let mut end = 0;
        while self.until("}")?.is_some() {
            start.get_or_insert(self.token_start);
            end = self.offset;
        }
        Ok(start.map_or("", |start| &self.text[start..end]))
    }

    fn quoted_name(&mut self) -> Result<String> {
        Ok(self.braced_text()?.trim_matches('"').replace(QUOTE, "\""))
    }

    fn skip_block(&mut self) -> Result<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            match self.next()? {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn block(&mut self, block: Block) -> Result<()> {
        while let Some(word) = self.until("}")? {
            match (block, word) {
                (Block::Layers, "Layer") => self.layer()?,
                (Block::LayerProperties, "ActiveLayer") => {
                    let number = self.braced_numbers()?.pop();
                    self.contents.catalog.active_layer = number.unwrap_or(DEFAULT_LAYER);
                }
                (Block::LayerProperties, "HiddenLayers") => self.hidden = self.braced_numbers()?,
                (Block::LayerHierarchy, "Layer") => {
                    let layer = self.number()?;
                    self.expect("Parent")?;
                    let parent = self.braced_numbers()?.pop();
                    self.parents.extend(parent.map(|parent| (layer, parent)));
                }
                (Block::NodeLayers, "Node") => {
                    let layers = self.braced_numbers()?;
                    self.contents.node_layers.push(layers);
                }
                (Block::Groups, "SelectionGroup") => {
                    let number = self.number()?;
                    let name = self.quoted_name()?;
                    self.contents.catalog.groups.entry(number).or_insert(name);
                }
                (Block::NodeGroups, "Node") => self.node_groups()?,
                (Block::Sets, "SelectionSet") => self.set()?,
                // An entry of a later version. DarkRadiant passes over what it does not know, too.
                (_, "{") => self.skip_block()?,
                _ => {}
            }
        }
        Ok(())
    }

    fn layer(&mut self) -> Result<()> {
        let number = self.number()?;
        let name = self.braced_text()?.to_owned();
        if self.contents.catalog.layers.len() >= MAX_LAYERS {
            return Err(self.fault(format!("there are more than {MAX_LAYERS} layers")));
        }
        self.contents.catalog.layers.entry(number).or_insert(Layer { name, ..Layer::default() });
        Ok(())
    }

    fn node_groups(&mut self) -> Result<()> {
        self.expect("{")?;
        self.expect("(")?;
        let position = self.position()?;
        self.expect("(")?;
        let groups = self.numbers_until(")")?;
        self.contents.node_groups.entry(position).or_default().extend(groups);
        self.expect("}")
    }

    fn set(&mut self) -> Result<()> {
        // The number that is written only counts the lines.
        self.number()?;
        let number = self.contents.catalog.sets.len() as u64;
        let name = self.quoted_name()?;
        self.contents.catalog.sets.insert(number, name);
        self.expect("{")?;
        while let Some(token) = self.until("}")? {
            if token != "(" {
                return Err(self.fault("expected `(`"));
            }
            let position = self.position()?;
            let sets = self.contents.node_sets.entry(position).or_default();
            if sets.last() != Some(&number) {
                sets.push(number);
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Contents {
        let catalog = &mut self.contents.catalog;
        let layers = &mut catalog.layers;
        layers.entry(DEFAULT_LAYER).or_insert(Layer { name: "Default".into(), ..Layer::default() });
        for number in self.hidden {
            layers.entry(number).and_modify(|layer| layer.is_hidden = true);
        }
        for (number, parent) in self.parents {
            if layers.contains_key(&parent)
                && successors(Some(parent), |it| layers[it].parent).all(|above| above != number)
            {
                layers.entry(number).and_modify(|layer| layer.parent = Some(parent));
            }
        }
        if !layers.contains_key(&catalog.active_layer) {
            catalog.active_layer = DEFAULT_LAYER;
        }
        self.contents
    }
}
