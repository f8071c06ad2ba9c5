-- Format 1: the sum of the public permanent steps on each attribute, so that reading a value does not add up a thousand
-- rounds. Triggers keep it. Like the search index, it stays out of the undo log and of dumps.

CREATE TABLE effect_total (
    subject   INTEGER NOT NULL, -- a society's id, or a person's with a minus
    attribute TEXT NOT NULL,
    total     INTEGER NOT NULL,
    PRIMARY KEY (subject, attribute)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER effect_total_added AFTER INSERT ON effect
WHEN NEW.last_round IS NULL AND NEW.known_to = 'all' AND NEW.prepared = 0
BEGIN
    INSERT INTO effect_total VALUES (coalesce(NEW.society, -NEW.person), NEW.attribute, NEW."by")
    ON CONFLICT DO UPDATE SET total = total + excluded.total;
END;

CREATE TRIGGER effect_total_removed AFTER DELETE ON effect
WHEN OLD.last_round IS NULL AND OLD.known_to = 'all' AND OLD.prepared = 0
BEGIN
    UPDATE effect_total SET total = total - OLD."by"
    WHERE subject = coalesce(OLD.society, -OLD.person) AND attribute = OLD.attribute;
END;

CREATE TRIGGER effect_total_changed AFTER UPDATE ON effect
BEGIN
    UPDATE effect_total SET total = total - OLD."by"
    WHERE subject = coalesce(OLD.society, -OLD.person) AND attribute = OLD.attribute
    AND OLD.last_round IS NULL AND OLD.known_to = 'all' AND OLD.prepared = 0;
    INSERT INTO effect_total SELECT coalesce(NEW.society, -NEW.person), NEW.attribute, NEW."by"
    WHERE NEW.last_round IS NULL AND NEW.known_to = 'all' AND NEW.prepared = 0
    ON CONFLICT DO UPDATE SET total = total + excluded.total;
END;
