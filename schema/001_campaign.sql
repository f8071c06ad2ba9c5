-- Format 1: the campaign's dated facts, and the undo log.
--
-- known_to  'all', 'gm', or the ids of the players who know, with spaces between
-- revealed  the round in which a secret comes out to everybody
-- prepared  1 while the GM has made it ready but not shown it
-- cause     the event that brought it about; voiding the event takes it back
--
-- Undo restores rows by id and in any order, so every key is deferred, nothing cascades, and nothing but an id is unique.

CREATE TABLE campaign (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    title     TEXT NOT NULL,
    subtitle  TEXT NOT NULL,
    seed      INTEGER NOT NULL,
    round     INTEGER NOT NULL CHECK (round >= 1),
    phase     TEXT NOT NULL,
    drafted   INTEGER, -- the last round whose events have been rolled
    preparing INTEGER NOT NULL,
    calendar  TEXT NOT NULL, -- JSON
    templates TEXT NOT NULL
) STRICT;

CREATE TABLE ruleset (
    id          INTEGER PRIMARY KEY,
    first_round INTEGER NOT NULL,
    rules       TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE player (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL
) STRICT;

CREATE TABLE session (
    id    INTEGER PRIMARY KEY,
    date  TEXT NOT NULL,
    round INTEGER NOT NULL,
    notes TEXT NOT NULL
) STRICT;

CREATE TABLE age (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL,
    first_round INTEGER NOT NULL
) STRICT;

CREATE TABLE chapter (
    id      INTEGER PRIMARY KEY,
    round   INTEGER NOT NULL,
    title   TEXT NOT NULL,
    opening TEXT NOT NULL
) STRICT;

CREATE TABLE society (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    arms        TEXT NOT NULL, -- JSON
    notes       TEXT NOT NULL,
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;

CREATE TABLE person (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL,
    kind        TEXT NOT NULL,
    pronoun     TEXT NOT NULL,
    society     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    first_round INTEGER NOT NULL,
    born        INTEGER,
    died        INTEGER,
    last_round  INTEGER,
    ended_by    INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    notes       TEXT NOT NULL,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX person_last ON person (last_round);
CREATE INDEX person_hidden ON person (id) WHERE known_to <> 'all' OR prepared;
CREATE INDEX person_prepared ON person (id) WHERE prepared;
CREATE INDEX person_ended_by ON person (ended_by) WHERE ended_by IS NOT NULL;

CREATE TABLE event (
    id          INTEGER PRIMARY KEY,
    round       INTEGER NOT NULL,
    phase       TEXT NOT NULL,
    position    INTEGER NOT NULL, -- the order of play within the round
    year        INTEGER,
    kind        TEXT NOT NULL,
    topic       TEXT NOT NULL, -- the key of its preset, disaster or milestone; a juncture's causes
    society     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    person      INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    target      INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    status      TEXT NOT NULL,
    slots       INTEGER NOT NULL,
    attempt     INTEGER NOT NULL, -- how often it has been rerolled
    prominence  TEXT NOT NULL,
    told_at     INTEGER, -- the place that the GM gave it in its chapter
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL,
    title       TEXT NOT NULL,
    prose       TEXT NOT NULL,
    cover       TEXT NOT NULL,
    incidentals TEXT NOT NULL, -- JSON, like the rest
    "check"     TEXT,
    verdict     TEXT,
    changes     TEXT NOT NULL,
    amendments  TEXT NOT NULL  -- the GM's own edits to its consequences, which outlast a reroll or a reopening
) STRICT;
CREATE INDEX event_round ON event (round);
CREATE INDEX event_society ON event (society, round) WHERE society IS NOT NULL;
CREATE INDEX event_person ON event (person, round) WHERE person IS NOT NULL;
CREATE INDEX event_target ON event (target, round) WHERE target IS NOT NULL;
CREATE INDEX event_pending ON event (round) WHERE status IN ('draft', 'declared', 'rolled');
CREATE INDEX event_hidden ON event (round) WHERE known_to <> 'all' OR prepared;
CREATE INDEX event_revealed ON event (revealed) WHERE revealed IS NOT NULL;
CREATE INDEX event_prepared ON event (id) WHERE prepared;

-- Names, ruling agencies, orientations and the like: for each subject and key, the latest holds.
CREATE TABLE fact (
    id          INTEGER PRIMARY KEY,
    society     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    person      INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    first_round INTEGER NOT NULL,
    key         TEXT NOT NULL,
    value       ANY,
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL,
    CHECK ((society IS NULL) <> (person IS NULL))
) STRICT;
CREATE INDEX fact_subject ON fact (person, society, key, first_round);
CREATE INDEX fact_hidden ON fact (first_round) WHERE known_to <> 'all' OR prepared;
CREATE INDEX fact_prepared ON fact (id) WHERE prepared;
CREATE INDEX fact_cause ON fact (cause) WHERE cause IS NOT NULL;

CREATE TABLE rating (
    id          INTEGER PRIMARY KEY,
    society     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    person      INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    attribute   TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    level       INTEGER NOT NULL CHECK (level BETWEEN -4 AND 4),
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL,
    CHECK ((society IS NULL) <> (person IS NULL))
) STRICT;
CREATE INDEX rating_subject ON rating (person, society, first_round);
CREATE INDEX rating_cause ON rating (cause) WHERE cause IS NOT NULL;
CREATE INDEX rating_public ON rating (person, society, attribute, first_round) WHERE known_to = 'all' AND prepared = 0;
CREATE INDEX rating_hidden ON rating (person, society) WHERE known_to <> 'all' OR prepared;
CREATE INDEX rating_prepared ON rating (id) WHERE prepared;

CREATE TABLE effect (
    id           INTEGER PRIMARY KEY,
    society      INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    person       INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    attribute    TEXT NOT NULL,
    "by"         INTEGER NOT NULL,
    first_round  INTEGER NOT NULL,
    last_round   INTEGER, -- null when permanent
    label        TEXT NOT NULL,
    under_rating INTEGER NOT NULL, -- 1 if a rating of the same round supersedes this permanent step
    cause        INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL,
    CHECK ((society IS NULL) <> (person IS NULL))
) STRICT;
CREATE INDEX effect_span ON effect (last_round, first_round);
-- With all that a chart needs, so that drawing a thousand rounds reads no row.
CREATE INDEX effect_subject
    ON effect (person, society, attribute, first_round, last_round, "by", under_rating, known_to, revealed, prepared);
CREATE INDEX effect_steps ON effect (person, society, attribute, first_round, "by", under_rating)
    WHERE last_round IS NULL AND known_to = 'all' AND prepared = 0;
CREATE INDEX effect_hidden ON effect (last_round) WHERE known_to <> 'all' OR prepared;
CREATE INDEX effect_prepared ON effect (id) WHERE prepared;
CREATE INDEX effect_cause ON effect (cause) WHERE cause IS NOT NULL;

CREATE TABLE relation (
    id          INTEGER PRIMARY KEY,
    society     INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    other       INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    first_round INTEGER NOT NULL,
    phase       TEXT NOT NULL,
    level       INTEGER NOT NULL CHECK (level BETWEEN -4 AND 4),
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL,
    CHECK (society < other)
) STRICT;
CREATE INDEX relation_pair ON relation (society, other, first_round);
CREATE INDEX relation_hidden ON relation (id) WHERE known_to <> 'all' OR prepared;
CREATE INDEX relation_prepared ON relation (id) WHERE prepared;
CREATE INDEX relation_cause ON relation (cause) WHERE cause IS NOT NULL;

CREATE TABLE treaty (
    id          INTEGER PRIMARY KEY,
    kind        TEXT NOT NULL,
    society     INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    other       INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    name        TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    last_round  INTEGER,
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    ended_by    INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX treaty_last ON treaty (last_round);
CREATE INDEX treaty_society ON treaty (society);
CREATE INDEX treaty_other ON treaty (other);
CREATE INDEX treaty_named ON treaty (id) WHERE name <> '';
CREATE INDEX treaty_cause ON treaty (cause) WHERE cause IS NOT NULL;
CREATE INDEX treaty_hidden ON treaty (id) WHERE known_to <> 'all' OR prepared;
CREATE INDEX treaty_prepared ON treaty (id) WHERE prepared;
CREATE INDEX treaty_ended_by ON treaty (ended_by) WHERE ended_by IS NOT NULL;

CREATE TABLE flag (
    id          INTEGER PRIMARY KEY,
    kind        TEXT NOT NULL,
    society     INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    other       INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    round       INTEGER NOT NULL,
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX flag_round ON flag (round);
CREATE INDEX flag_cause ON flag (cause) WHERE cause IS NOT NULL;
CREATE INDEX flag_hidden ON flag (id) WHERE known_to <> 'all' OR prepared;
CREATE INDEX flag_prepared ON flag (id) WHERE prepared;

CREATE TABLE office (
    id          INTEGER PRIMARY KEY,
    person      INTEGER NOT NULL REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    society     INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    title       TEXT NOT NULL,
    rules       INTEGER NOT NULL,
    first_round INTEGER NOT NULL,
    first_year  INTEGER NOT NULL,
    last_round  INTEGER,
    last_year   INTEGER,
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    ended_by    INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX office_person ON office (person);
CREATE INDEX office_society ON office (society, last_round);
CREATE INDEX office_cause ON office (cause) WHERE cause IS NOT NULL;
CREATE INDEX office_hidden ON office (id) WHERE known_to <> 'all' OR prepared;
CREATE INDEX office_prepared ON office (id) WHERE prepared;
CREATE INDEX office_ended_by ON office (ended_by) WHERE ended_by IS NOT NULL;

CREATE TABLE kin (
    id          INTEGER PRIMARY KEY,
    person      INTEGER NOT NULL REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    kind        TEXT NOT NULL,
    relative    INTEGER NOT NULL REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    first_round INTEGER NOT NULL,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX kin_person ON kin (person);
CREATE INDEX kin_relative ON kin (relative);
CREATE INDEX kin_hidden ON kin (id) WHERE known_to <> 'all' OR prepared;
CREATE INDEX kin_prepared ON kin (id) WHERE prepared;

CREATE TABLE trait (
    id          INTEGER PRIMARY KEY,
    person      INTEGER NOT NULL REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    kind        TEXT NOT NULL,
    name        TEXT NOT NULL,
    dots        INTEGER NOT NULL,
    first_round INTEGER NOT NULL,
    last_round  INTEGER,
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX trait_person ON trait (person);
CREATE INDEX trait_cause ON trait (cause) WHERE cause IS NOT NULL;
CREATE INDEX trait_hidden ON trait (id) WHERE known_to <> 'all' OR prepared;
CREATE INDEX trait_prepared ON trait (id) WHERE prepared;

CREATE TABLE thread (
    id          INTEGER PRIMARY KEY,
    society     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    person      INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    text        TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    last_round  INTEGER,
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX thread_last ON thread (last_round);
CREATE INDEX thread_cause ON thread (cause) WHERE cause IS NOT NULL;
CREATE INDEX thread_hidden ON thread (id) WHERE known_to <> 'all' OR prepared;
CREATE INDEX thread_prepared ON thread (id) WHERE prepared;

-- The undo log. `swap` holds the rows that undo (or, once undone, redo) puts in place of the present ones.
CREATE TABLE step (
    id     INTEGER PRIMARY KEY,
    name   TEXT NOT NULL,
    merge  TEXT, -- the next step with the same key becomes part of this one
    undone INTEGER NOT NULL,
    swap   TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX step_undone ON step (id) WHERE undone;
