-- Format 2: faiths and movements, and their following in each society.

CREATE TABLE faith (
    id                INTEGER PRIMARY KEY,
    name              TEXT NOT NULL,
    kind              TEXT NOT NULL, -- faith or movement
    cradle            INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED, -- where it arose
    parent            INTEGER REFERENCES faith DEFERRABLE INITIALLY DEFERRED,   -- what it split from
    first_round       INTEGER NOT NULL,
    cause             INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED,
    known_to          TEXT NOT NULL,
    revealed          INTEGER,
    prepared          INTEGER NOT NULL
) STRICT;
CREATE INDEX faith_cause ON faith (cause) WHERE cause IS NOT NULL;
CREATE INDEX faith_cause_consequence ON faith (cause_consequence) WHERE cause_consequence IS NOT NULL;

-- The rows with one faith and society add up, in the order of their rounds and ids.
CREATE TABLE following (
    id                INTEGER PRIMARY KEY,
    faith             INTEGER NOT NULL REFERENCES faith DEFERRABLE INITIALLY DEFERRED,
    society           INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    sway              TEXT NOT NULL, -- 'to' a level, 'arrives' at a level, or 'by' some steps
    amount            INTEGER,       -- that level or those steps. 'to' null leaves no following
    first_round       INTEGER NOT NULL,
    cause             INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED,
    known_to          TEXT NOT NULL,
    revealed          INTEGER,
    prepared          INTEGER NOT NULL
) STRICT;
CREATE INDEX following_pair ON following (faith, society, first_round);
CREATE INDEX following_cause ON following (cause) WHERE cause IS NOT NULL;
CREATE INDEX following_cause_consequence ON following (cause_consequence) WHERE cause_consequence IS NOT NULL;
CREATE INDEX following_prepared ON following (id) WHERE prepared;

-- The faith that an event is about.
ALTER TABLE event ADD COLUMN faith INTEGER REFERENCES faith DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX event_faith ON event (faith) WHERE faith IS NOT NULL;
