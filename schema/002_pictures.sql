-- Format 2: pictures of societies, persons, events and articles.

-- Of the rows with one owner and name, the latest holds.
CREATE TABLE illustration (
    id          INTEGER PRIMARY KEY,
    society     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED, -- exactly one of these owners is given
    person      INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    event       INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED,
    article     INTEGER REFERENCES article DEFERRABLE INITIALLY DEFERRED,
    name        TEXT NOT NULL, -- what an article's text calls it; empty for the owner's own picture
    "full"      TEXT NOT NULL REFERENCES blob (digest) DEFERRABLE INITIALLY DEFERRED, -- PNG or JPEG
    small       TEXT NOT NULL REFERENCES blob (digest) DEFERRABLE INITIALLY DEFERRED,
    caption     TEXT NOT NULL,
    credit      TEXT NOT NULL,
    first_round INTEGER NOT NULL,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL
) STRICT;
CREATE INDEX illustration_society ON illustration (society) WHERE society IS NOT NULL;
CREATE INDEX illustration_person ON illustration (person) WHERE person IS NOT NULL;
CREATE INDEX illustration_event ON illustration (event) WHERE event IS NOT NULL;
CREATE INDEX illustration_article ON illustration (article) WHERE article IS NOT NULL;
CREATE INDEX illustration_prepared ON illustration (id) WHERE prepared;
