//! What compilers leave beside a map: leak trails (`.lin`, `.pts`) and portals (`.prt`).

use crate::text::Diagnostic;

/// The points of a leak trail. q3map2 starts outside the map, and ericw-tools at the entity.
pub fn read_leak_trail(text: &str) -> Result<Vec<[f64; 3]>, Diagnostic> {
    let mut points = Vec::new();
    for line in lines(text) {
        // The Half-Life compilers write a segment on each line of a `.lin`.
        for end in line.split(" - ") {
            points.push(point(end).ok_or_else(|| error(text, line, "expected three numbers"))?);
        }
    }
    points.dedup();
    if points.is_empty() {
        return Err(Diagnostic::at(text, 0, "the leak trail has no points"));
    }
    Ok(points)
}

/// An opening between two of the compiler's regions of visibility.
#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    pub is_hint: bool,
    pub corners: Vec<[f64; 3]>,
}

/// The portals of a `PRT1`, `PRT1-AM` or `PRT2` file. What follows them is not read.
pub fn read_portals(text: &str) -> Result<Vec<Portal>, Diagnostic> {
    let mut lines = lines(text).peekable();
    let magic = lines.next().unwrap_or(text);
    let portal_count_index = match magic {
        "PRT1" | "PRT1-AM" => 1,
        "PRT2" => 2,
        _ => return Err(error(text, magic, "not a portal file: expected PRT1 or PRT2")),
    };
    let counts = std::iter::from_fn(|| lines.next_if(|line| line.parse::<usize>().is_ok()));
    let counts: Vec<usize> = counts.flat_map(str::parse).collect();
    let &count = counts
        .get(portal_count_index)
        .ok_or_else(|| error(text, magic, "the counts are missing"))?;
    let portals = lines.take(count).map(|line| {
        portal(line).ok_or_else(|| {
            error(text, line, "expected a corner count, two clusters and the corners")
        })
    });
    let portals = portals.collect::<Result<Vec<_>, _>>()?;
    if portals.len() < count {
        let message = format!("the file ends after {} of its {count} portals", portals.len());
        return Err(Diagnostic::at(text, text.len(), message));
    }
    Ok(portals)
}

fn portal(line: &str) -> Option<Portal> {
    const HINT: u32 = 1;
    let mut parts = line.split('(');
    let numbers = parts.next()?.split_whitespace().map(|word| word.parse().ok());
    let [corner_count, _, _, ref flags @ ..] = numbers.collect::<Option<Vec<u32>>>()?[..] else {
        return None;
    };
    let corners =
        parts.map(|part| point(part.trim_end().strip_suffix(')')?)).collect::<Option<Vec<_>>>()?;
    let is_hint = flags.first().is_some_and(|flags| flags & HINT != 0);
    (corners.len() >= 3 && corners.len() == corner_count as usize)
        .then_some(Portal { is_hint, corners })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

fn point(text: &str) -> Option<[f64; 3]> {
    let numbers = text
        .split_whitespace()
        .map(|word| word.parse().ok().filter(|number: &f64| number.is_finite()));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// `line` is a slice of `text`.
fn error(text: &str, line: &str, message: &str) -> Diagnostic {
    Diagnostic::at(text, line.as_ptr().addr() - text.as_ptr().addr(), message)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNERS: &str = "(0 0 0 ) (8 0 0 ) (0 8.5 0)";

    #[test]
    fn a_trail_is_its_points_and_a_bad_line_is_named() {
        assert_eq!(
            read_leak_trail("1 2 3\r\n\r\n-4.5 0 1e1"),
            Ok(vec![[1.0, 2.0, 3.0], [-4.5, 0.0, 10.0]])
        );
        assert_eq!(read_leak_trail("1 2 3\r1 nan 3").unwrap_err().line, 2);
        assert!(read_leak_trail("").is_err());
        assert_eq!(
            read_leak_trail("0 0 0 - 1 -2 3\n1 -2 3 - -4 5 6\n"),
            Ok(vec![[0.0; 3], [1.0, -2.0, 3.0], [-4.0, 5.0, 6.0]])
        );
    }

    #[test]
    fn each_compilers_portal_file_is_read() {
        let files = [
            (format!("PRT1\n2\n1\n1\n3 0 1 1 {CORNERS}\n3 0 {CORNERS}\n"), true),
            (format!("PRT1\n2\n1\n3 0 1 {CORNERS}\n"), false),
            (format!("PRT2\n5\n2\n1\n3 0 1 {CORNERS}\n0 1 -1\n"), false),
        ];
        for (text, is_hint) in files {
            let corners = vec![[0.0; 3], [8.0, 0.0, 0.0], [0.0, 8.5, 0.0]];
            assert_eq!(read_portals(&text), Ok(vec![Portal { is_hint, corners }]));
        }
    }

    #[test]
    fn a_portal_file_cut_short_anywhere_is_refused() {
        let text = format!("PRT1\n2\n2\n3 0 1 {CORNERS}\n3 1 0 {CORNERS}");
        assert_eq!(read_portals(&text).unwrap().len(), 2);
        for length in 0..text.len() {
            assert!(read_portals(&text[..length]).is_err(), "{length}");
        }
    }
}
