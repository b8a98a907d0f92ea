//! A failed save loses nothing, and an outside change is never overwritten unasked.

use std::{fs, io};

use jamb_workspace::{MapFile, OutsideChange, SaveError};
use tempfile::tempdir;

use crate::{document, map_text, names_in, put, save_atomically, text};

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_litter() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "a.map", "old");
    let error = save_atomically(&path, |out| {
        out.write_all(&[b'x'; 200_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(error.unwrap_err().to_string().contains("a.map"));
    assert_eq!(text(&path), "old");
    assert_eq!(names_in(folder.path()), ["a.map"]);
}

#[test]
fn a_read_only_file_a_folder_and_a_missing_folder_are_refused() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "a.map", "old");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(matches!(
        save_atomically(&path, |out| out.write_all(b"new")),
        Err(SaveError::ReadOnly(_))
    ));
    assert_eq!(text(&path), "old");
    for path in [folder.path().into(), folder.path().join("gone/a.map")] {
        assert!(matches!(save_atomically(&path, |_| Ok(())), Err(SaveError::Failed { .. })));
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    let mode = |path: &std::path::Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let (link, real) = (folder.path().join("link.map"), folder.path().join("карты/real.map"));
    let usual_mode = mode(&put(folder.path(), "карты/other", ""));
    symlink("карты/real.map", &link).unwrap();
    save_atomically(&link, |out| out.write_all(b"first")).unwrap();
    assert_eq!(mode(&real), usual_mode);

    fs::set_permissions(&real, fs::Permissions::from_mode(0o660)).unwrap();
    save_atomically(&link, |out| out.write_all(b"second")).unwrap();
    assert_eq!((text(&real).as_str(), mode(&real), link.is_symlink()), ("second", 0o660, true));

    let twin = folder.path().join("twin.map");
    fs::hard_link(&real, &twin).unwrap();
    for content in ["a longer third", "4th"] {
        save_atomically(&link, |out| out.write_all(content.as_bytes())).unwrap();
        assert_eq!(text(&twin), content);
    }
    assert_eq!(names_in(real.parent().unwrap()), ["other", "real.map"]);
}

#[test]
fn an_outside_change_blocks_saving_until_the_user_overwrites() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "a.map", map_text("one"));
    let mut file = MapFile::of_loaded(&path, &document("one"));
    file.save(&document("two")).unwrap();
    put(folder.path(), "a.map", map_text("two"));
    assert_eq!(file.outside_change(), None);

    put(folder.path(), "a.map", map_text("owt"));
    assert!(matches!(file.save(&document("three")), Err(SaveError::ChangedOutside(_))));
    assert_eq!(text(&path), map_text("owt"));

    file = MapFile::save_as(&path, &document("three")).unwrap();
    fs::remove_file(&path).unwrap();
    assert_eq!(file.outside_change(), Some(OutsideChange::Deleted));
    file.save(&document("four")).unwrap();
    assert_eq!(text(&path), map_text("four"));
}
