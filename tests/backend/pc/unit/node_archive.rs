//! What Node's archive may hold.

use flate2::{Compression, write::GzEncoder};
use regy::infrastructure::tools::install::unpack;
use tar::{Builder, EntryType, Header};

/// Each entry is a path, a type, a link's target and a size that it claims.
fn unpacked(entries: &[(&str, EntryType, &str, u64)]) -> Result<(), String> {
    let mut archive = Builder::new(GzEncoder::new(Vec::new(), Compression::none()));
    for (path, kind, target, size) in entries {
        let mut header = Header::new_gnu();
        // The builder's own setters refuse such paths.
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_link_name_literal(target).unwrap();
        header.set_entry_type(*kind);
        header.set_mode(0o755);
        header.set_size(*size);
        header.set_cksum();
        archive.append(&header, std::io::empty()).unwrap();
    }
    let bytes = archive.into_inner().unwrap().finish().unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let staging = scratch.path().join("staging");
    std::fs::create_dir(&staging).unwrap();
    let outcome = unpack(bytes.as_slice(), &staging, "node").map(drop).map_err(|error| error.to_string());
    assert_eq!(
        scratch.path().read_dir().unwrap().count(),
        1,
        "something was written beside the staging folder"
    );
    outcome
}

#[test]
fn files_folders_and_inward_links_are_unpacked() {
    let entries = [
        ("node/bin/", EntryType::Directory, "", 0),
        ("node/bin/npm", EntryType::Symlink, "../lib/cli.js", 0),
        ("node/lib/cli.js", EntryType::Regular, "", 0),
    ];
    assert_eq!(unpacked(&entries), Ok(()));
}

#[test]
fn nothing_else_is() {
    let way_out = ("node/out", EntryType::Symlink, "../..", 0);
    let cases: [(&[_], _); 7] = [
        (&[("other/file", EntryType::Regular, "", 0)], "outside `node`"),
        (&[("node/../../file", EntryType::Regular, "", 0)], "outside `node`"),
        (&[("node/pipe", EntryType::Fifo, "", 0)], "no file, folder or link"),
        (&[("node/big", EntryType::Regular, "", (512 << 20) + 1)], "512 MiB"),
        (&[way_out], "leads to none of its files"),
        (
            &[("node/here", EntryType::Symlink, ".", 0), ("node/up", EntryType::Symlink, "here/..", 0)],
            "leads to none",
        ),
        (&[way_out, ("node/out/file", EntryType::Regular, "", 0)], "cannot be unpacked"),
    ];
    for (entries, complaint) in cases {
        let error = unpacked(entries).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}
