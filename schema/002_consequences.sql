-- Format 2: each change of an event is a row, and each fact points at the change that made it or ended it.
-- After this script, src/store/upgrade/ fills the new rows and columns from those that 002_tidy.sql then drops.

CREATE TABLE consequence (
    id       INTEGER PRIMARY KEY,
    event    INTEGER NOT NULL REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    position INTEGER,          -- null once a new result has dropped it: it is kept for the GM's edits
    change   TEXT NOT NULL,    -- JSON
    proposed TEXT,             -- JSON: what the rules proposed, if the GM has changed it or struck it out
    added    INTEGER NOT NULL, -- 1 if the GM added it, so that it stays whatever the result
    known_to TEXT,             -- these three are null if it is known to whoever knows the event
    revealed INTEGER,
    prepared INTEGER,
    edits    TEXT              -- JSON: what had become of its fact when that was last taken back
) STRICT;
CREATE INDEX consequence_event ON consequence (event, position);
CREATE INDEX consequence_apart ON consequence (id) WHERE known_to IS NOT NULL;

-- A cover story is a note. It is a draft for as long as the secret that it covers is not part of history.
ALTER TABLE event ADD COLUMN covers INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX event_covers ON event (covers) WHERE covers IS NOT NULL;

-- A step moves the level that the public knew. Its echoes move each secret level, for those who know both.
ALTER TABLE relation ADD COLUMN step INTEGER;
ALTER TABLE relation ADD COLUMN echo INTEGER NOT NULL DEFAULT 0;

-- effect.under_rating is now the id of the first rating that supersedes a permanent step of the same round, or 0.
-- Format 1's 1 still means any rating.

-- The last round that a treaty was to have had, if an event cut it short.
ALTER TABLE treaty ADD COLUMN term INTEGER;

ALTER TABLE society ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX society_cause_consequence ON society (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE fact ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX fact_cause_consequence ON fact (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE rating ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX rating_cause_consequence ON rating (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE effect ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX effect_cause_consequence ON effect (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE relation ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX relation_cause_consequence ON relation (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE treaty ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX treaty_cause_consequence ON treaty (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE flag ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX flag_cause_consequence ON flag (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE office ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX office_cause_consequence ON office (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE trait ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX trait_cause_consequence ON trait (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE thread ADD COLUMN cause_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX thread_cause_consequence ON thread (cause_consequence) WHERE cause_consequence IS NOT NULL;
ALTER TABLE person ADD COLUMN ended_by_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX person_ended_by_consequence ON person (ended_by_consequence) WHERE ended_by_consequence IS NOT NULL;
ALTER TABLE treaty ADD COLUMN ended_by_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX treaty_ended_by_consequence ON treaty (ended_by_consequence) WHERE ended_by_consequence IS NOT NULL;
ALTER TABLE office ADD COLUMN ended_by_consequence INTEGER REFERENCES consequence DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX office_ended_by_consequence ON office (ended_by_consequence) WHERE ended_by_consequence IS NOT NULL;
