//! NetRadiant-custom's layers. The header lists them, and a `//@$& layer N` comment holds for every
//! primitive and point entity after it. Each object remembers its layer, and a save says it again
//! where needed.

use std::borrow::Cow;
use std::collections::BTreeMap;

const DEFINITION: &str = "//@$& layerdef ";
const MARKER: &str = "//@$& layer ";
const NO_COLOUR: &str = "0 0 0";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RadiantLayer {
    pub name: String,
    pub parent: Option<u32>,
    /// The rest of its line: its colour, and whatever a later version adds.
    tail: String,
}

impl RadiantLayer {
    pub(crate) fn new(name: String) -> Self {
        Self { name, parent: None, tail: NO_COLOUR.into() }
    }

    pub fn colour(&self) -> Option<[u8; 3]> {
        let mut numbers = self.tail.split_whitespace().map(|word| word.parse().ok());
        let colour = [numbers.next()??, numbers.next()??, numbers.next()??];
        (colour != [0; 3]).then_some(colour)
    }

    /// `text` follows the keyword. A parent is always listed before the layers in it.
    fn read(text: &str, number: u32) -> Self {
        let text = text.trim();
        let quoted = text.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (name, rest) = quoted.or_else(|| text.split_once(' ')).unwrap_or((text, ""));
        let rest = rest.trim_start();
        let (parent, tail) = rest.split_once(char::is_whitespace).unwrap_or((rest, NO_COLOUR));
        let parent = parent.parse().ok().filter(|&parent| parent < number);
        Self { name: name.into(), parent, tail: tail.into() }
    }
}

/// By an id that lasts while the map is open. It starts as the layer's number in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RadiantLayers(pub(crate) BTreeMap<u32, RadiantLayer>);

impl RadiantLayers {
    pub(crate) fn read(header: &str) -> Self {
        let lines = header.split(['\n', '\r']);
        let definitions = lines.filter_map(|line| line.trim_start().strip_prefix(DEFINITION));
        Self((0..).zip(definitions).map(|(id, text)| (id, RadiantLayer::read(text, id))).collect())
    }

    pub fn get(&self, id: u32) -> Option<&RadiantLayer> {
        self.0.get(&id)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// That layer, or the first if it is gone. `None` in a map without layers.
    pub fn or_first(&self, id: u32) -> Option<u32> {
        if self.0.contains_key(&id) { Some(id) } else { self.0.keys().next().copied() }
    }

    /// Each id with its depth, and right after it the layers inside it.
    pub fn depth_first(&self) -> Vec<(u32, usize)> {
        let mut children = BTreeMap::<Option<u32>, Vec<u32>>::new();
        for (&id, layer) in self.0.iter().rev() {
            children.entry(layer.parent).or_default().push(id);
        }
        let mut under = |parent, depth| {
            children.remove(&parent).into_iter().flatten().map(move |id| (id, depth))
        };
        let mut pending = Vec::from_iter(under(None, 0));
        let mut order = Vec::new();
        while let Some((id, depth)) = pending.pop() {
            order.push((id, depth));
            pending.extend(under(Some(id), depth + 1));
        }
        order
    }

    /// A layer and all that are inside it.
    pub fn with_descendants(&self, id: u32) -> Vec<u32> {
        let mut rest = self.depth_first().into_iter().skip_while(|&(other, _)| other != id);
        let Some((_, depth)) = rest.next() else { return Vec::new() };
        let inside = rest.take_while(|&(_, inner)| inner > depth).map(|(inner, _)| inner);
        [id].into_iter().chain(inside).collect()
    }

    /// The number in force after these comments, when `current` was before them. One that names no
    /// layer means the first.
    pub(crate) fn number_after(&self, comments: &str, current: u32) -> u32 {
        let Some((_, rest)) = comments.rsplit_once(MARKER) else { return current };
        let number = rest.split_whitespace().next().and_then(|word| word.parse().ok());
        number.filter(|&number| (number as usize) < self.len()).unwrap_or(0)
    }
}

/// Keeps a file's markers right as it is written.
pub(crate) struct MarkerWriter<'a> {
    layers: &'a RadiantLayers,
    /// By id. Adding, moving or removing a layer changes the others' numbers.
    numbers: BTreeMap<u32, u32>,
    /// Whether the layers differ from the file's, so that its own markers may name others or none.
    is_renumbered: bool,
    /// The number that the text so far leaves in force.
    current: u32,
    line_end: &'static str,
}

impl<'a> MarkerWriter<'a> {
    /// Also returns the header, which lists the layers as they are now.
    pub fn new(layers: &'a RadiantLayers, header: &str, line_end: &'static str) -> (Self, String) {
        let current = layers.number_after(header, 0);
        if RadiantLayers::read(header) == *layers {
            let numbers = layers.0.keys().map(|&id| (id, id)).collect();
            return (
                Self { layers, numbers, is_renumbered: false, current, line_end },
                header.to_owned(),
            );
        }
        let order = Vec::from_iter(layers.depth_first().into_iter().map(|(id, _)| id));
        let numbers = BTreeMap::from_iter(order.iter().copied().zip(0..));
        let definition = |id| {
            let RadiantLayer { name, parent, tail } = &layers.0[id];
            let parent = parent.map_or(-1, |parent| i64::from(numbers[&parent]));
            format!("{DEFINITION}\"{name}\" {parent} {tail}{line_end}")
        };
        let mut definitions = String::from_iter(order.iter().map(definition));
        let mut text = String::new();
        for line in header.split_inclusive(line_end) {
            if line.trim_start().starts_with(DEFINITION) {
                text += &std::mem::take(&mut definitions);
            } else {
                text += line;
            }
        }
        (Self { layers, numbers, is_renumbered: true, current, line_end }, text + &definitions)
    }

    /// The text before an object's brace, or up to and with it, changed if need be to put the
    /// object in `layer`. It never holds two markers, since NetRadiant-custom would stop at them.
    pub fn mark<'t>(&mut self, text: &'t str, layer: Option<u32>) -> Cow<'t, str> {
        if self.layers.is_empty() {
            return text.into();
        }
        let before = self.current;
        let stated = self.layers.number_after(text, before);
        self.current = layer.map_or(stated, |id| self.numbers.get(&id).copied().unwrap_or(0));
        if self.current == stated && !(self.is_renumbered && text.contains(MARKER)) {
            return text.into();
        }
        let line_end = self.line_end;
        let without_marker = |line: &'t str| match line.split_once(MARKER) {
            Some((start, _)) if start.trim().is_empty() => None,
            Some((start, _)) => Some(Cow::Owned(format!("{start}{line_end}"))),
            None => Some(Cow::Borrowed(line)),
        };
        let mut lines = Vec::from_iter(text.split_inclusive(line_end).filter_map(without_marker));
        if self.current != before {
            let is_comment = |line: &&Cow<str>| {
                line.ends_with(line_end)
                    && (line.trim().is_empty() || line.trim().starts_with("//"))
            };
            let place = lines.iter().take_while(is_comment).count();
            lines.insert(place, format!("{MARKER}{}{line_end}", self.current).into());
        }
        lines.concat().into()
    }
}
