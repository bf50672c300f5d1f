//! Files under the folder policy. Paths are absolute; a leading `~` is the home folder.

use super::wire;

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum FileRequest {
        #[serde(rename = "file.list")]
        List { path: String },
        /// Answered with `file.opened`, the bytes as raw frames, and `ok`.
        #[serde(rename = "file.read")]
        Read {
            path: String,
            #[ts(optional)]
            offset: Option<u64>,
            /// To the end when absent.
            #[ts(optional)]
            length: Option<u64>,
            /// Refuses with `FILE_CHANGED` unless the file is still this version, for resuming.
            #[ts(optional)]
            version: Option<String>,
        },
        /// Exactly `size` bytes follow as raw frames. Answered with `file.progress`, at once and as
        /// they arrive, then `file.written`. The file appears whole or not at all.
        #[serde(rename = "file.write")]
        Write {
            path: String,
            size: u64,
            /// Without it, a name that is taken is refused with `FILE_EXISTS`.
            #[ts(optional)]
            replace: Option<bool>,
        },
        #[serde(rename = "file.makeFolder")]
        MakeFolder { path: String },
    }

    #[serde(tag = "type")]
    pub enum FileReply {
        #[serde(rename = "file.listed")]
        Listed {
            /// Canonical.
            path: String,
            /// Null where browsing may not go further up.
            parent: Option<String>,
            /// Folders first, then by name.
            entries: Vec<FileEntry>,
            /// Entries beyond the limit, or whose names are not UTF-8.
            omitted: usize,
        },
        #[serde(rename = "file.opened")]
        Opened { file: FileInfo },
        #[serde(rename = "file.progress")]
        Progress { received: u64 },
        #[serde(rename = "file.written")]
        Written { file: FileInfo },
    }

    pub struct FileEntry {
        pub name: String,
        /// Of the target, for a link.
        pub kind: FileKind,
        pub is_link: bool,
        /// Bytes; null for anything but a file.
        pub size: Option<u64>,
    }

    #[derive(Copy, Eq)]
    pub enum FileKind {
        Folder,
        File,
        /// A pipe, socket or device, or a link to nothing.
        Special,
        /// The policy keeps it closed.
        Denied,
    }

    pub struct FileInfo {
        /// Canonical.
        pub path: String,
        pub size: u64,
        /// Differs whenever the contents may.
        pub version: String,
    }
}
