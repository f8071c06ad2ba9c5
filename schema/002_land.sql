-- Format 2: the map, and who holds it.

-- Pictures and terrain, named by their content. A row never changes, and the undo log holds none of them.
CREATE TABLE blob (
    id     INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE, -- SHA-256, in hexadecimal
    bytes  BLOB NOT NULL
) STRICT;

CREATE TABLE map (
    id          INTEGER PRIMARY KEY,
    terrain     TEXT NOT NULL REFERENCES blob (digest) DEFERRABLE INITIALLY DEFERRED,
    picture     TEXT REFERENCES blob (digest) DEFERRABLE INITIALLY DEFERRED,
    first_round INTEGER NOT NULL,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;

CREATE TABLE province (
    id    INTEGER PRIMARY KEY,
    name  TEXT NOT NULL,
    cells TEXT NOT NULL -- JSON: the numbers of its cells in the terrain
) STRICT;

ALTER TABLE event ADD COLUMN place INTEGER REFERENCES province DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX event_place ON event (place) WHERE place IS NOT NULL;

-- Here and below, "through" is a secret society that had a hand in the fact, which is hidden for as long as that one is.
CREATE TABLE holding (
    id                INTEGER PRIMARY KEY,
    province          INTEGER NOT NULL REFERENCES province DEFERRABLE INITIALLY DEFERRED,
    society           INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED, -- null for nobody
    capital           INTEGER NOT NULL,
    first_round       INTEGER NOT NULL,
    through           INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    cause             INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED,
    known_to          TEXT NOT NULL,
    revealed          INTEGER,
    prepared          INTEGER NOT NULL
) STRICT;
CREATE INDEX holding_province ON holding (province, first_round);
CREATE INDEX holding_society ON holding (society, first_round);
CREATE INDEX holding_cause ON holding (cause) WHERE cause IS NOT NULL;
CREATE INDEX holding_cause_consequence ON holding (cause_consequence) WHERE cause_consequence IS NOT NULL;
CREATE INDEX holding_prepared ON holding (id) WHERE prepared;

CREATE TABLE claim (
    id                INTEGER PRIMARY KEY,
    province          INTEGER NOT NULL REFERENCES province DEFERRABLE INITIALLY DEFERRED,
    society           INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    first_round       INTEGER NOT NULL,
    last_round        INTEGER NOT NULL,
    through           INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    cause             INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED,
    known_to          TEXT NOT NULL,
    revealed          INTEGER,
    prepared          INTEGER NOT NULL
) STRICT;
CREATE INDEX claim_last_round ON claim (last_round);
CREATE INDEX claim_cause ON claim (cause) WHERE cause IS NOT NULL;
CREATE INDEX claim_cause_consequence ON claim (cause_consequence) WHERE cause_consequence IS NOT NULL;
CREATE INDEX claim_prepared ON claim (id) WHERE prepared;

CREATE TABLE province_name (
    id          INTEGER PRIMARY KEY,
    province    INTEGER NOT NULL REFERENCES province DEFERRABLE INITIALLY DEFERRED,
    name        TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;

-- Towns and labels.
CREATE TABLE landmark (
    id                INTEGER PRIMARY KEY,
    kind              TEXT NOT NULL,
    name              TEXT NOT NULL,
    x                 REAL NOT NULL,
    y                 REAL NOT NULL,
    people            INTEGER NOT NULL,
    first_round       INTEGER NOT NULL,
    through           INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    cause             INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED,
    known_to          TEXT NOT NULL,
    revealed          INTEGER,
    prepared          INTEGER NOT NULL
) STRICT;
CREATE INDEX landmark_cause ON landmark (cause) WHERE cause IS NOT NULL;
CREATE INDEX landmark_cause_consequence ON landmark (cause_consequence) WHERE cause_consequence IS NOT NULL;
CREATE INDEX landmark_prepared ON landmark (id) WHERE prepared;

CREATE INDEX treaty_vassalage ON treaty (id) WHERE kind = 'vassalage';
