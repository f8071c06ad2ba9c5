-- Format 1: duels. Each is an event of the kind 'duel', whose person is the hero.

CREATE TABLE duel (
    id              INTEGER PRIMARY KEY,
    event           INTEGER NOT NULL REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    linked          INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    against         INTEGER NOT NULL,
    antagonist      INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    antagonist_name TEXT NOT NULL,
    sitters         TEXT NOT NULL, -- JSON: protagonist, antagonist, Nemesis
    strengths       TEXT NOT NULL,
    stakes          TEXT NOT NULL,
    opening         TEXT NOT NULL,
    setup           TEXT NOT NULL, -- JSON: the size of the pools and of the dice
    game            TEXT NOT NULL, -- JSON: the position after the last move
    outcome         TEXT
) STRICT;
CREATE INDEX duel_event ON duel (event);
CREATE INDEX duel_linked ON duel (linked) WHERE linked IS NOT NULL;

-- A row with no move is one of the winner's closing details.
CREATE TABLE duel_move (
    id     INTEGER PRIMARY KEY,
    event  INTEGER NOT NULL REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    number INTEGER NOT NULL,
    seat   TEXT NOT NULL,
    move   TEXT,
    dice   TEXT,    -- the faces that captured
    loser  TEXT,    -- the seat that lost a die, or conceded
    face   INTEGER, -- the die taken, rerolled or held out
    rolled TEXT NOT NULL,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX duel_move_event ON duel_move (event, number);
