-- Format 2: a mark that a campaign keeps when its file is moved, renamed or copied, by which it finds its backups.
-- It is no part of the history, so undo, a restore and the dump leave it alone.

CREATE TABLE identity (
    mark TEXT NOT NULL
) STRICT;

INSERT INTO identity VALUES (lower(hex(randomblob(8))));
