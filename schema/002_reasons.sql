-- Format 2: why the app chose a non-player event. Null if somebody else chose it, or chance alone.

ALTER TABLE event ADD COLUMN reason TEXT;
