//! A shader as it is written, with the files that the game loads for it.

use crate::material::blocks::{self, Block, Kind, Token};

/// Each takes one image. The last seven are Daemon's.
const IMAGE_KEYWORDS: [&str; 12] = [
    "map",
    "clampmap",
    "implicitmap",
    "implicitmask",
    "implicitblend",
    "diffusemap",
    "normalmap",
    "normalheightmap",
    "heightmap",
    "specularmap",
    "physicalmap",
    "glowmap",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShaderSource {
    pub name: String,
    /// From its name to its closing brace, which is supplied if the script lacks it.
    pub text: String,
    pub images: Vec<String>,
    /// Each is the start of six images' names.
    pub sky_boxes: Vec<String>,
    pub videos: Vec<String>,
}

/// The shaders of `script` whose names are wanted, in its order.
pub fn sources(script: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<ShaderSource> {
    let mut sources = Vec::new();
    blocks::for_each(script, |block| {
        if is_wanted(block.name.text) {
            let mut source = ShaderSource {
                name: block.name.text.to_owned(),
                text: text_of(&block, script),
                ..ShaderSource::default()
            };
            let is_same_line = |word: &Token<'_>, next: &Token<'_>| {
                word.line == next.line && next.kind == Kind::Word
            };
            for line in block.body.chunk_by(is_same_line) {
                source.read_line(&Vec::from_iter(line.iter().map(|token| token.text)));
            }
            sources.push(source);
        }
    });
    sources
}

fn text_of(block: &Block<'_>, script: &str) -> String {
    let Some(last) = block.body.last() else { return format!("{}\n{{\n}}\n", block.name.text) };
    let next = blocks::tokens(&script[last.offset..]).nth(1);
    let end = next.map_or(script.len(), |next| last.offset + next.offset);
    let count = |kind| block.body.iter().filter(|token| token.kind == kind).count();
    let unclosed = (1 + count(Kind::Open)).saturating_sub(count(Kind::Close));
    format!("{}\n{}", script[block.name.offset..end].trim_end(), "}\n".repeat(unclosed))
}

impl ShaderSource {
    fn read_line(&mut self, words: &[&str]) {
        let is_path = |word: &&&str| **word != "-" && !word.starts_with(['$', '*']);
        for (index, word) in words.iter().enumerate() {
            let keyword = word.to_ascii_lowercase();
            let rest = &words[index + 1..];
            match (keyword.as_str(), rest) {
                ("animmap" | "clampanimmap", [_, frames @ ..]) => {
                    self.images.extend(frames.iter().filter(is_path).map(|&it| it.to_owned()));
                    return;
                }
                ("skyparms", _) => {
                    let boxes = rest.iter().take(3).step_by(2).filter(is_path);
                    self.sky_boxes.extend(boxes.map(|&it| it.to_owned()));
                }
                ("videomap", [path, ..]) if path.contains(['/', '\\']) => {
                    self.videos.push((*path).to_owned());
                }
                ("videomap", [name, ..]) => self.videos.push(format!("video/{name}")),
                ("implicitmap" | "implicitmask" | "implicitblend", [] | ["-", ..]) => {
                    self.images.push(self.name.clone());
                }
                (keyword, [path, ..]) if IMAGE_KEYWORDS.contains(&keyword) && is_path(&path) => {
                    self.images.push((*path).to_owned());
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shader_keeps_its_text_and_names_only_what_the_game_loads() {
        let sky = "a/sky // mine\n{\n qer_editorimage a/e.tga\n skyParms env/far 512 -\n \
            { map $lightmap }\n { rgbGen identity clampMap \"a/b.tga\" }\n \
            {\n animMap 4 a/1.tga a/2.tga\n }\n { videoMap intro.roq }\n}\n";
        let script = format!("a/other {{ implicitMap - }}\n{sky}a/cut {{ {{ map a/c.tga // no end");
        let [other, found, cut] = &sources(&script, |_| true)[..] else { panic!() };
        assert_eq!(other.images, ["a/other"]);
        assert_eq!(found.text, sky);
        assert_eq!(found.images, ["a/b.tga", "a/1.tga", "a/2.tga"]);
        assert_eq!(found.sky_boxes, ["env/far"]);
        assert_eq!(found.videos, ["video/intro.roq"]);
        assert_eq!(cut.text, "a/cut { { map a/c.tga // no end\n}\n}\n");
    }
}
