-- Format 2: assets, further armies and fleets, the sides of a war, and joint reigns.

CREATE TABLE asset (
    id                INTEGER PRIMARY KEY,
    society           INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED, -- whose it was at first
    name              TEXT NOT NULL,
    "by"              INTEGER NOT NULL,
    helps             TEXT NOT NULL, -- JSON: the keys of presets
    serves            TEXT NOT NULL,
    province          INTEGER REFERENCES province DEFERRABLE INITIALLY DEFERRED,
    first_round       INTEGER NOT NULL,
    last_round        INTEGER,
    cause             INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED,
    known_to          TEXT NOT NULL,
    revealed          INTEGER,
    prepared          INTEGER NOT NULL
) STRICT;
CREATE INDEX asset_last_round ON asset (last_round);
CREATE INDEX asset_cause ON asset (cause) WHERE cause IS NOT NULL;
CREATE INDEX asset_cause_consequence ON asset (cause_consequence) WHERE cause_consequence IS NOT NULL;
CREATE INDEX asset_prepared ON asset (id) WHERE prepared;

-- An army or fleet. Of the rows with one society and name, the latest holds.
CREATE TABLE formation (
    id                INTEGER PRIMARY KEY,
    society           INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    name              TEXT NOT NULL,
    strength          TEXT, -- JSON: Force and Size. Null once it is disbanded
    first_round       INTEGER NOT NULL,
    cause             INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED,
    known_to          TEXT NOT NULL,
    revealed          INTEGER,
    prepared          INTEGER NOT NULL
) STRICT;
CREATE INDEX formation_cause ON formation (cause) WHERE cause IS NOT NULL;
CREATE INDEX formation_cause_consequence ON formation (cause_consequence) WHERE cause_consequence IS NOT NULL;
CREATE INDEX formation_prepared ON formation (id) WHERE prepared;

-- What a war is fought over, in the GM's words.
ALTER TABLE treaty ADD COLUMN grounds TEXT NOT NULL DEFAULT '';

-- A society joins or leaves a war. The war is named by how it began, since its row in `treaty` is made anew whenever
-- that event is reopened. Of the rows with one war and society, the latest holds.
CREATE TABLE stance (
    id                INTEGER PRIMARY KEY,
    attacker          INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    defender          INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    war_round         INTEGER NOT NULL,
    society           INTEGER NOT NULL REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    side              TEXT, -- attackers or defenders; null once it has left
    first_round       INTEGER NOT NULL,
    cause             INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED,
    known_to          TEXT NOT NULL,
    revealed          INTEGER,
    prepared          INTEGER NOT NULL
) STRICT;
CREATE INDEX stance_war ON stance (war_round);
CREATE INDEX stance_cause ON stance (cause) WHERE cause IS NOT NULL;
CREATE INDEX stance_cause_consequence ON stance (cause_consequence) WHERE cause_consequence IS NOT NULL;
CREATE INDEX stance_prepared ON stance (id) WHERE prepared;

-- 1 for a reign that began beside the one before, and did not end it.
ALTER TABLE office ADD COLUMN beside INTEGER NOT NULL DEFAULT 0;

-- 1 for a society's last reign, if the GM means the throne to stay empty.
ALTER TABLE office ADD COLUMN left_vacant INTEGER NOT NULL DEFAULT 0;
