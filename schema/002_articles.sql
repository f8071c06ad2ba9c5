-- Format 2: articles of lore.

-- The own article of a society, person, faith, province or war points at that, and takes its title from it.
CREATE TABLE article (
    id           INTEGER PRIMARY KEY,
    society      INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    person       INTEGER REFERENCES person DEFERRABLE INITIALLY DEFERRED,
    faith        INTEGER REFERENCES faith DEFERRABLE INITIALLY DEFERRED,
    province     INTEGER REFERENCES province DEFERRABLE INITIALLY DEFERRED,
    attacker     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    defender     INTEGER REFERENCES society DEFERRABLE INITIALLY DEFERRED,
    war_round    INTEGER,
    title        TEXT NOT NULL,
    other_names  TEXT NOT NULL, -- JSON
    kind         TEXT NOT NULL,
    about        TEXT NOT NULL, -- JSON: names, which are looked up as links are
    in_gazetteer INTEGER NOT NULL,
    first_round  INTEGER NOT NULL,
    known_to     TEXT NOT NULL,
    revealed     INTEGER,
    prepared     INTEGER NOT NULL
) STRICT;
CREATE INDEX article_own ON article (id) WHERE title = '';
CREATE INDEX article_prepared ON article (id) WHERE prepared;

-- The sections of one article and round are one text. The latest text that a reader knows any of holds.
CREATE TABLE article_section (
    id          INTEGER PRIMARY KEY,
    article     INTEGER NOT NULL REFERENCES article DEFERRABLE INITIALLY DEFERRED,
    first_round INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    known_to    TEXT NOT NULL,
    revealed    INTEGER,
    prepared    INTEGER NOT NULL,
    text        TEXT NOT NULL -- Markdown
) STRICT;
CREATE INDEX article_section_article ON article_section (article, first_round, position);
CREATE INDEX article_section_prepared ON article_section (id) WHERE prepared;

-- The words of each article, and the names that it links to. Like the other search tables, these can be rebuilt, and
-- stay out of the undo log and of dumps. Triggers queue an article, and Annals indexes the queue before it commits.
CREATE VIRTUAL TABLE search_article USING fts5 (grams, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
CREATE TABLE search_link (name TEXT NOT NULL, article INTEGER NOT NULL, PRIMARY KEY (name, article)) STRICT, WITHOUT ROWID;
CREATE INDEX search_link_article ON search_link (article);
CREATE TABLE search_article_queue (article INTEGER PRIMARY KEY) STRICT;

CREATE TRIGGER search_article_added AFTER INSERT ON article
BEGIN INSERT OR IGNORE INTO search_article_queue VALUES (NEW.id); END;
CREATE TRIGGER search_article_removed AFTER DELETE ON article
BEGIN INSERT OR IGNORE INTO search_article_queue VALUES (OLD.id); END;
CREATE TRIGGER search_article_changed AFTER UPDATE ON article
BEGIN INSERT OR IGNORE INTO search_article_queue VALUES (NEW.id); END;

CREATE TRIGGER search_section_added AFTER INSERT ON article_section
BEGIN INSERT OR IGNORE INTO search_article_queue VALUES (NEW.article); END;
CREATE TRIGGER search_section_removed AFTER DELETE ON article_section
BEGIN INSERT OR IGNORE INTO search_article_queue VALUES (OLD.article); END;
CREATE TRIGGER search_section_changed AFTER UPDATE ON article_section
WHEN (OLD.article, OLD.text) IS NOT (NEW.article, NEW.text)
BEGIN INSERT OR IGNORE INTO search_article_queue VALUES (OLD.article), (NEW.article); END;
