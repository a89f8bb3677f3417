-- The tables' new shape. migration.py then fills the new columns.

CREATE TEMPORARY TABLE held AS SELECT hearing_id, number FROM corrected_hearings;
DROP VIEW corrected_hearings;
CREATE TABLE corrected_hearings (
    hearing_id TEXT NOT NULL REFERENCES hearings (id) ON DELETE CASCADE,
    correction INTEGER NOT NULL REFERENCES corrections,
    PRIMARY KEY (hearing_id, correction)
);
CREATE INDEX corrected_hearings_by_correction ON corrected_hearings (correction);
INSERT INTO corrected_hearings SELECT DISTINCT * FROM held;
DROP TABLE held;

DROP INDEX corrections_by_asked_key;
DROP INDEX corrections_by_pinned_key;
ALTER TABLE corrections DROP COLUMN made_on;
ALTER TABLE corrections DROP COLUMN asked_key;
ALTER TABLE corrections DROP COLUMN pinned_key;

DROP INDEX hearings_by_asked_key;
DROP INDEX hearings_by_pinned_key;
ALTER TABLE hearings DROP COLUMN asked_key;
ALTER TABLE hearings DROP COLUMN pinned_key;
ALTER TABLE hearings ADD COLUMN whose TEXT;
ALTER TABLE hearings ADD COLUMN rubric_id TEXT NOT NULL DEFAULT '';
CREATE INDEX hearings_by_whose ON hearings (whose, rubric_id);

-- A saved rubric was known by its name, and must stay the same rubric when that is edited.
UPDATE rubrics SET document = json_set(
    document,
    '$.rubric_metadata.rubric_id',
    coalesce(nullif(trim(json_extract(document, '$.rubric_metadata.rubric_name')), ''), 'Rubric')
);

ALTER TABLE dockets ADD COLUMN before_regrade TEXT;
ALTER TABLE seats ADD COLUMN team_key TEXT;
ALTER TABLE seats ADD COLUMN late_hearing_id TEXT REFERENCES hearings (id) ON DELETE SET NULL;
ALTER TABLE seats ADD COLUMN details TEXT NOT NULL DEFAULT '{}';
CREATE INDEX seats_by_late_hearing ON seats (late_hearing_id);
CREATE TABLE hand_ins (
    seat_id TEXT NOT NULL REFERENCES seats (id) ON DELETE CASCADE,
    source TEXT NOT NULL,   -- The link, the commit and the deadline that were asked for.
    pinned_commit TEXT,     -- Null for a folder or a zip.
    read_at REAL,           -- In seconds since 1970. Null until it is first read.
    hearing_id TEXT REFERENCES hearings (id) ON DELETE SET NULL,
    PRIMARY KEY (seat_id, source)
);
CREATE INDEX hand_ins_by_hearing ON hand_ins (hearing_id);

DROP TRIGGER drop_deleted_part;
DROP TRIGGER drop_replaced_part;
ALTER TABLE parts RENAME TO earlier_parts;
CREATE TABLE parts (
    holder_id TEXT NOT NULL,  -- A hearing, a class, or a seat, which keeps the report that it was given.
    role TEXT NOT NULL,
    digest TEXT NOT NULL REFERENCES blobs,
    PRIMARY KEY (holder_id, role)
);
INSERT INTO parts SELECT * FROM earlier_parts;
DROP TABLE earlier_parts;
CREATE INDEX parts_by_digest ON parts (digest);
CREATE TRIGGER drop_deleted_part AFTER DELETE ON parts BEGIN
    DELETE FROM blobs WHERE digest = old.digest AND NOT EXISTS (SELECT 1 FROM parts WHERE digest = old.digest);
END;
CREATE TRIGGER drop_replaced_part AFTER UPDATE ON parts BEGIN
    DELETE FROM blobs WHERE digest = old.digest AND NOT EXISTS (SELECT 1 FROM parts WHERE digest = old.digest);
END;
CREATE TRIGGER drop_hearings_parts AFTER DELETE ON hearings BEGIN
    DELETE FROM parts WHERE holder_id = old.id;
END;
CREATE TRIGGER drop_seats_parts AFTER DELETE ON seats BEGIN
    DELETE FROM parts WHERE holder_id = old.id;
END;
CREATE TRIGGER drop_dockets_parts AFTER DELETE ON dockets BEGIN
    DELETE FROM parts WHERE holder_id = old.id;
END;
