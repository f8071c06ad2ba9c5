-- Format 2: fields of the GM's own. Of the rows with one owner and name, the latest holds.

CREATE TABLE own_field (
    id          INTEGER PRIMARY KEY,
    society     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED, -- one of these three is its owner
    person      INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    article     INTEGER REFERENCES article DEFERRABLE INITIALLY DEFERRED,
    name        TEXT NOT NULL,
    value       TEXT NOT NULL, -- empty once it is cleared
    first_round INTEGER NOT NULL,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX own_field_owner ON own_field (society, person, article, first_round);
CREATE INDEX own_field_name ON own_field (name);
