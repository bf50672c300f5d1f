-- A version is "<git object id> <mode in octal> <size>"; NULL is no file.

-- The workspace as it was last seen. A file that is not recorded has no version.
CREATE TABLE files (
    path TEXT PRIMARY KEY,
    version TEXT,
    fingerprint INTEGER,
    inode INTEGER NOT NULL
) WITHOUT ROWID;

-- One row, once the whole workspace has been seen.
CREATE TABLE baseline (at INTEGER NOT NULL);

CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('turn', 'outside', 'undo', 'revert')),
    at INTEGER NOT NULL,
    chat_id TEXT,
    row_id TEXT,
    prompt TEXT NOT NULL,
    undoes INTEGER,
    -- An undo is 'applying' from before its first write until after its last.
    state TEXT NOT NULL DEFAULT 'whole' CHECK (state IN ('whole', 'applying', 'cut')),
    -- JSON; NULL until someone asks for it.
    summary TEXT,
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX steps_by_chat ON steps (chat_id, row_id);
CREATE INDEX steps_by_undone ON steps (undoes) WHERE undoes IS NOT NULL;

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
    path TEXT NOT NULL,
    before TEXT,
    after TEXT,
    is_uncertain INTEGER NOT NULL
);
CREATE INDEX changes_by_step ON changes (step);
CREATE INDEX changes_by_path ON changes (path);

CREATE TABLE skipped (
    step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
    path TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (step, path)
) WITHOUT ROWID;
