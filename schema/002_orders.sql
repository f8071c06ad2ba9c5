-- Format 2: a player's order and the GM's reply, secret results, aid, conditions and projects.

ALTER TABLE event ADD COLUMN "order" TEXT NOT NULL DEFAULT '';
ALTER TABLE event ADD COLUMN reply TEXT NOT NULL DEFAULT '';
ALTER TABLE event ADD COLUMN sender INTEGER REFERENCES player DEFERRABLE INITIALLY DEFERRED;

-- JSON: who knows how it came out. Null if that is whoever knows the event.
ALTER TABLE event ADD COLUMN result_secrecy TEXT;
CREATE INDEX event_result_apart ON event (round) WHERE result_secrecy IS NOT NULL;

ALTER TABLE event ADD COLUMN supports INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX event_supports ON event (supports) WHERE supports IS NOT NULL;

ALTER TABLE event ADD COLUMN condition TEXT; -- 'succeeds', 'fails' or 'words'
ALTER TABLE event ADD COLUMN condition_event INTEGER REFERENCES event DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE event ADD COLUMN condition_words TEXT;
CREATE INDEX event_condition ON event (condition_event) WHERE condition_event IS NOT NULL;

-- A project is the actions that share its number, one for each round of work.
ALTER TABLE event ADD COLUMN project INTEGER;
ALTER TABLE event ADD COLUMN project_part INTEGER;
ALTER TABLE event ADD COLUMN project_of INTEGER;
ALTER TABLE event ADD COLUMN project_before INTEGER; -- the totals of the earlier parts, added up
ALTER TABLE event ADD COLUMN project_stage TEXT;
CREATE INDEX event_project ON event (project, round, position, status, project_part, project_of, project_stage, known_to, prepared)
WHERE project IS NOT NULL;

CREATE TRIGGER search_order_added AFTER INSERT ON event WHEN NEW."order" || NEW.reply <> ''
BEGIN INSERT OR IGNORE INTO search_queue VALUES (NEW.round << 36 | (NEW.id << 3)); END;
CREATE TRIGGER search_order_removed AFTER DELETE ON event WHEN OLD."order" || OLD.reply <> ''
BEGIN INSERT OR IGNORE INTO search_queue VALUES (OLD.round << 36 | (OLD.id << 3)); END;
CREATE TRIGGER search_order_changed AFTER UPDATE ON event WHEN (OLD."order", OLD.reply) IS NOT (NEW."order", NEW.reply)
BEGIN INSERT OR IGNORE INTO search_queue VALUES (NEW.round << 36 | (NEW.id << 3)); END;
