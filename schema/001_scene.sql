-- Format 1: scenes. Cards are written as in "10S QH joker joker2", and a seat is a place in the order of play, from 0.

-- A scene's title, prose, round and audience are its event's.
CREATE TABLE scene (
    id       INTEGER PRIMARY KEY,
    event    INTEGER NOT NULL REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    action   INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    pile     TEXT NOT NULL, -- the top card first
    in_play  TEXT NOT NULL,
    discards TEXT NOT NULL,
    together TEXT           -- JSON: the collective action under way
) STRICT;
CREATE INDEX scene_event ON scene (event);
CREATE INDEX scene_action ON scene (action) WHERE action IS NOT NULL;

CREATE TABLE scene_part (
    id      INTEGER PRIMARY KEY, -- in the order of seats
    event   INTEGER NOT NULL REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    person  INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED, -- null once removed: the seat stays
    entered INTEGER NOT NULL,    -- how many turns had been played
    opening TEXT NOT NULL,
    aim     TEXT NOT NULL,
    place   TEXT NOT NULL,
    present INTEGER NOT NULL
) STRICT;
CREATE INDEX scene_part_event ON scene_part (event);
CREATE INDEX scene_part_person ON scene_part (person);

-- In order of id. A scene's last turn is the one still to be closed.
CREATE TABLE scene_turn (
    id          INTEGER PRIMARY KEY,
    event       INTEGER NOT NULL REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    seat        INTEGER NOT NULL,
    place       TEXT NOT NULL,
    together    INTEGER NOT NULL,
    intent      TEXT NOT NULL,
    "check"     TEXT,          -- JSON
    draws       TEXT NOT NULL, -- JSON
    keywords    TEXT NOT NULL, -- JSON
    outcome     TEXT,
    victim      INTEGER,
    resisted_by INTEGER,
    favoured_by INTEGER,
    overruled   INTEGER NOT NULL,
    telling     TEXT NOT NULL
) STRICT;
CREATE INDEX scene_turn_event ON scene_turn (event);

-- A person with no row has rank D in all three.
CREATE TABLE scene_ranks (
    id           INTEGER PRIMARY KEY,
    person       INTEGER NOT NULL REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    first_round  INTEGER NOT NULL,
    intelligence TEXT NOT NULL,
    strength     TEXT NOT NULL,
    luck         TEXT NOT NULL,
    standing     TEXT NOT NULL -- the character rank
) STRICT;
CREATE INDEX scene_ranks_person ON scene_ranks (person);

-- Gains and losses of points, each known to those who know its cause.
CREATE TABLE scene_points (
    id          INTEGER PRIMARY KEY,
    person      INTEGER NOT NULL REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    first_round INTEGER NOT NULL,
    cause       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    by_gm       INTEGER NOT NULL, -- otherwise it counts only while its cause stands
    redraws     INTEGER NOT NULL, -- set back to 0 when a game session starts
    misfortune  INTEGER NOT NULL,
    fortune     INTEGER NOT NULL
) STRICT;
CREATE INDEX scene_points_person ON scene_points (person);
CREATE INDEX scene_points_cause ON scene_points (cause) WHERE cause IS NOT NULL;
