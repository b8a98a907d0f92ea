//! Damaged leak trails and portal files.

use jamb_formats::compiled::{read_leak_trail, read_portals};
use jamb_formats::text::decode;

use crate::for_mutations_of;

#[test]
fn a_damaged_trail_or_portal_file_is_safe_to_draw_or_an_error() {
    let is_finite = |points: &[[f64; 3]]| points.as_flattened().iter().all(|it| it.is_finite());
    for_mutations_of(b"1 2 3\n-4.5 0 1e19\n", |bytes| {
        assert!(is_finite(&read_leak_trail(&decode(&bytes)).unwrap_or_default()));
    });
    for_mutations_of(b"PRT1\n2\n1\n1\n3 0 1 1 (0 0 0 ) (8 0 0 ) (0 8e19 0)\n", |bytes| {
        for portal in read_portals(&decode(&bytes)).unwrap_or_default() {
            assert!(portal.corners.len() >= 3 && is_finite(&portal.corners));
        }
    });
}
