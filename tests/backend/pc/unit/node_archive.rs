//! What Node's archive may hold.

use std::io::{self, Read};

use flate2::{Compression, read::GzEncoder};
use regy::infrastructure::tools::install::unpack;
use tar::{EntryType, Header};

/// A path, a type, a link's target and a size.
type Entry<'a> = (&'a str, EntryType, &'a str, u64);

fn header_of((path, kind, target, size): &Entry) -> Header {
    let mut header = Header::new_gnu();
    // The header's own setters refuse such paths.
    header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
    header.set_link_name_literal(target).unwrap();
    header.set_entry_type(*kind);
    header.set_mode(0o755);
    header.set_size(*size);
    header.set_cksum();
    header
}

fn unpacked(entries: &[Entry]) -> Result<(), String> {
    let headers: Vec<_> = entries.iter().map(|entry| *header_of(entry).as_bytes()).collect();
    unpacked_from(headers.as_flattened())
}

/// Zeros follow the headers: the last entry's content, and the archive's end.
fn unpacked_from(headers: &[u8]) -> Result<(), String> {
    let archive = GzEncoder::new(headers.chain(io::repeat(0)), Compression::fast());
    let scratch = tempfile::tempdir().unwrap();
    let staging = scratch.path().join("staging");
    std::fs::create_dir(&staging).unwrap();
    let outcome = unpack(archive, &staging, "node").map(drop).map_err(|error| error.to_string());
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
    let cases: [(&[_], _); 6] = [
        (&[("other/file", EntryType::Regular, "", 0)], "outside `node`"),
        (&[("node/../../file", EntryType::Regular, "", 0)], "outside `node`"),
        (&[("node/pipe", EntryType::Fifo, "", 0)], "no file, folder or link"),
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

#[test]
fn it_holds_100000_entries_and_512_mib() {
    let folder = header_of(&("node/", EntryType::Directory, "", 0));
    let of_entries = |count| unpacked_from(&folder.as_bytes().repeat(count));
    assert_eq!(of_entries(100_000), Ok(()));
    assert!(of_entries(100_001).unwrap_err().contains("100000 entries"));

    let of_bytes = |size| unpacked(&[("node/big", EntryType::Regular, "", size)]);
    assert_eq!(of_bytes(512 << 20), Ok(()));
    assert!(of_bytes((512 << 20) + 1).unwrap_err().contains("512 MiB"));
}
