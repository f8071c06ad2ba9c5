-- Format 1: the search index. It can be rebuilt from the other tables, and stays out of the undo log and of dumps.
--
-- SQLite cannot fold every accent, so triggers only queue the key of each row whose words change, and Annals indexes the
-- queue before it commits. Keys sort names first, then by round: names << 60 | round << 36 | id << 3 | table.

CREATE VIRTUAL TABLE search_index USING fts5 (grams, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
CREATE TABLE search_queue (key INTEGER PRIMARY KEY) STRICT;

CREATE TRIGGER search_event_added AFTER INSERT ON event
WHEN NEW.title || NEW.prose || NEW.cover <> '' OR NEW.incidentals <> '[]' OR NEW.kind IN ('disaster', 'happening')
BEGIN INSERT OR IGNORE INTO search_queue VALUES (NEW.round << 36 | (NEW.id << 3)); END;
CREATE TRIGGER search_event_removed AFTER DELETE ON event
WHEN OLD.title || OLD.prose || OLD.cover <> '' OR OLD.incidentals <> '[]' OR OLD.kind IN ('disaster', 'happening')
BEGIN INSERT OR IGNORE INTO search_queue VALUES (OLD.round << 36 | (OLD.id << 3)); END;
CREATE TRIGGER search_event_changed AFTER UPDATE ON event
WHEN (OLD.round, OLD.topic, OLD.title, OLD.prose, OLD.cover, OLD.incidentals)
    IS NOT (NEW.round, NEW.topic, NEW.title, NEW.prose, NEW.cover, NEW.incidentals)
BEGIN
    INSERT OR IGNORE INTO search_queue VALUES (OLD.round << 36 | (OLD.id << 3));
    INSERT OR IGNORE INTO search_queue VALUES (NEW.round << 36 | (NEW.id << 3));
END;

CREATE TRIGGER search_thread_added AFTER INSERT ON thread
BEGIN INSERT OR IGNORE INTO search_queue VALUES (NEW.first_round << 36 | (NEW.id << 3) | 1); END;
CREATE TRIGGER search_thread_removed AFTER DELETE ON thread
BEGIN INSERT OR IGNORE INTO search_queue VALUES (OLD.first_round << 36 | (OLD.id << 3) | 1); END;
CREATE TRIGGER search_thread_changed AFTER UPDATE ON thread
WHEN (OLD.first_round, OLD.text)
    IS NOT (NEW.first_round, NEW.text)
BEGIN
    INSERT OR IGNORE INTO search_queue VALUES (OLD.first_round << 36 | (OLD.id << 3) | 1);
    INSERT OR IGNORE INTO search_queue VALUES (NEW.first_round << 36 | (NEW.id << 3) | 1);
END;

CREATE TRIGGER search_trait_added AFTER INSERT ON trait
BEGIN INSERT OR IGNORE INTO search_queue VALUES (NEW.first_round << 36 | (NEW.id << 3) | 2); END;
CREATE TRIGGER search_trait_removed AFTER DELETE ON trait
BEGIN INSERT OR IGNORE INTO search_queue VALUES (OLD.first_round << 36 | (OLD.id << 3) | 2); END;
CREATE TRIGGER search_trait_changed AFTER UPDATE ON trait
WHEN (OLD.first_round, OLD.name)
    IS NOT (NEW.first_round, NEW.name)
BEGIN
    INSERT OR IGNORE INTO search_queue VALUES (OLD.first_round << 36 | (OLD.id << 3) | 2);
    INSERT OR IGNORE INTO search_queue VALUES (NEW.first_round << 36 | (NEW.id << 3) | 2);
END;

CREATE TRIGGER search_person_added AFTER INSERT ON person
BEGIN INSERT OR IGNORE INTO search_queue VALUES (1 << 60 | (NEW.first_round << 36) | (NEW.id << 3) | 3); END;
CREATE TRIGGER search_person_removed AFTER DELETE ON person
BEGIN INSERT OR IGNORE INTO search_queue VALUES (1 << 60 | (OLD.first_round << 36) | (OLD.id << 3) | 3); END;
CREATE TRIGGER search_person_changed AFTER UPDATE ON person
WHEN (OLD.first_round, OLD.name, OLD.notes)
    IS NOT (NEW.first_round, NEW.name, NEW.notes)
BEGIN
    INSERT OR IGNORE INTO search_queue VALUES (1 << 60 | (OLD.first_round << 36) | (OLD.id << 3) | 3);
    INSERT OR IGNORE INTO search_queue VALUES (1 << 60 | (NEW.first_round << 36) | (NEW.id << 3) | 3);
END;

CREATE TRIGGER search_fact_added AFTER INSERT ON fact
WHEN NEW.key IN ('name', 'style', 'agency')
BEGIN INSERT OR IGNORE INTO search_queue VALUES (1 << 60 | (NEW.first_round << 36) | (NEW.id << 3) | 4); END;
CREATE TRIGGER search_fact_removed AFTER DELETE ON fact
WHEN OLD.key IN ('name', 'style', 'agency')
BEGIN INSERT OR IGNORE INTO search_queue VALUES (1 << 60 | (OLD.first_round << 36) | (OLD.id << 3) | 4); END;
CREATE TRIGGER search_fact_changed AFTER UPDATE ON fact
WHEN (OLD.first_round, OLD.value)
    IS NOT (NEW.first_round, NEW.value)
BEGIN
    INSERT OR IGNORE INTO search_queue VALUES (1 << 60 | (OLD.first_round << 36) | (OLD.id << 3) | 4);
    INSERT OR IGNORE INTO search_queue VALUES (1 << 60 | (NEW.first_round << 36) | (NEW.id << 3) | 4);
END;

CREATE TRIGGER search_scene_turn_added AFTER INSERT ON scene_turn
BEGIN INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = NEW.event; END;
CREATE TRIGGER search_scene_turn_removed AFTER DELETE ON scene_turn
BEGIN INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = OLD.event; END;
CREATE TRIGGER search_scene_turn_changed AFTER UPDATE ON scene_turn
WHEN (OLD.intent, OLD.telling)
    IS NOT (NEW.intent, NEW.telling)
BEGIN
    INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = OLD.event;
    INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = NEW.event;
END;

CREATE TRIGGER search_duel_added AFTER INSERT ON duel
BEGIN INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = NEW.event; END;
CREATE TRIGGER search_duel_removed AFTER DELETE ON duel
BEGIN INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = OLD.event; END;
CREATE TRIGGER search_duel_changed AFTER UPDATE ON duel
WHEN (OLD.stakes, OLD.opening)
    IS NOT (NEW.stakes, NEW.opening)
BEGIN
    INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = OLD.event;
    INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = NEW.event;
END;

CREATE TRIGGER search_duel_move_added AFTER INSERT ON duel_move
BEGIN INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = NEW.event; END;
CREATE TRIGGER search_duel_move_removed AFTER DELETE ON duel_move
BEGIN INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = OLD.event; END;
CREATE TRIGGER search_duel_move_changed AFTER UPDATE ON duel_move
WHEN (OLD.detail)
    IS NOT (NEW.detail)
BEGIN
    INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = OLD.event;
    INSERT OR IGNORE INTO search_queue SELECT round << 36 | (id << 3) FROM event WHERE id = NEW.event;
END;
