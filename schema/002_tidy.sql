-- Format 2: the columns of an event that have become rows go, and the search index no longer looks for them.

DROP TRIGGER search_event_added;
DROP TRIGGER search_event_removed;
DROP TRIGGER search_event_changed;

ALTER TABLE event DROP COLUMN changes;
ALTER TABLE event DROP COLUMN amendments;
ALTER TABLE event DROP COLUMN cover;

CREATE TRIGGER search_event_added AFTER INSERT ON event
WHEN NEW.title || NEW.prose <> '' OR NEW.incidentals <> '[]' OR NEW.kind IN ('disaster', 'happening')
BEGIN INSERT OR IGNORE INTO search_queue VALUES (NEW.round << 36 | (NEW.id << 3)); END;
CREATE TRIGGER search_event_removed AFTER DELETE ON event
WHEN OLD.title || OLD.prose <> '' OR OLD.incidentals <> '[]' OR OLD.kind IN ('disaster', 'happening')
BEGIN INSERT OR IGNORE INTO search_queue VALUES (OLD.round << 36 | (OLD.id << 3)); END;
CREATE TRIGGER search_event_changed AFTER UPDATE ON event
WHEN (OLD.round, OLD.topic, OLD.title, OLD.prose, OLD.incidentals)
    IS NOT (NEW.round, NEW.topic, NEW.title, NEW.prose, NEW.incidentals)
BEGIN
    INSERT OR IGNORE INTO search_queue VALUES (OLD.round << 36 | (OLD.id << 3));
    INSERT OR IGNORE INTO search_queue VALUES (NEW.round << 36 | (NEW.id << 3));
END;

-- A new event goes after the last of its round. The sign keeps SQLite from using this to sort by, at the cost of a better index.
DROP INDEX event_round;
CREATE INDEX event_round ON event (round, -position);
