-- Format 1. A later format adds a migration; what is stored here must still open.

CREATE TABLE hearings (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    opened_at TEXT NOT NULL,
    seat TEXT,              -- A student's place in a class. Null for a single hearing.
    request TEXT NOT NULL,
    rubric_name TEXT NOT NULL,
    bench TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'waiting',
    stage TEXT NOT NULL DEFAULT 'reading',
    stage_since TEXT NOT NULL,
    owner TEXT,             -- The process that is running it.
    error TEXT NOT NULL DEFAULT '',
    filing TEXT,
    -- Hearings that share either key are hearings of the same work, and share corrections.
    asked_key TEXT,
    pinned_key TEXT,
    scorecard TEXT
);
CREATE INDEX hearings_by_seat ON hearings (seat);
CREATE INDEX hearings_by_asked_key ON hearings (asked_key);
CREATE INDEX hearings_by_pinned_key ON hearings (pinned_key);

-- The large parts of a hearing, each stored once however many hearings hold it.
CREATE TABLE blobs (
    digest TEXT PRIMARY KEY,
    data BLOB NOT NULL
);
CREATE TABLE parts (
    hearing_id TEXT NOT NULL REFERENCES hearings (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    digest TEXT NOT NULL REFERENCES blobs,
    PRIMARY KEY (hearing_id, role)
);
CREATE INDEX parts_by_digest ON parts (digest);
CREATE TRIGGER drop_deleted_part AFTER DELETE ON parts BEGIN
    DELETE FROM blobs WHERE digest = old.digest AND NOT EXISTS (SELECT 1 FROM parts WHERE digest = old.digest);
END;
CREATE TRIGGER drop_replaced_part AFTER UPDATE ON parts BEGIN
    DELETE FROM blobs WHERE digest = old.digest AND NOT EXISTS (SELECT 1 FROM parts WHERE digest = old.digest);
END;

-- Each judge's standing opinion or abstention.
CREATE TABLE votes (
    hearing_id TEXT NOT NULL REFERENCES hearings (id) ON DELETE CASCADE,
    criterion_id TEXT NOT NULL,
    judge TEXT NOT NULL,
    fingerprint TEXT,
    body TEXT NOT NULL,
    PRIMARY KEY (hearing_id, criterion_id, judge)
);

-- Every valid answer from a model, under a hash of the model, its settings and the prompt.
CREATE TABLE answers (
    hearing_id TEXT NOT NULL REFERENCES hearings (id) ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (hearing_id, fingerprint)
);
CREATE INDEX answers_by_fingerprint ON answers (fingerprint);

-- Append-only. An entry holds for the hearing it was made on, and for later hearings of the same work.
CREATE TABLE corrections (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    made_on INTEGER NOT NULL,
    asked_key TEXT NOT NULL,
    pinned_key TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX corrections_by_asked_key ON corrections (asked_key);
CREATE INDEX corrections_by_pinned_key ON corrections (pinned_key);
CREATE VIEW corrected_hearings AS
    SELECT corrections.number, corrections.body, hearings.id AS hearing_id
    FROM corrections JOIN hearings
        ON hearings.asked_key = corrections.asked_key OR hearings.pinned_key = corrections.pinned_key
    WHERE hearings.number >= corrections.made_on;

-- A class, with the rubric and the bench that all its students are heard by.
CREATE TABLE dockets (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    opened_at TEXT NOT NULL,
    terms TEXT NOT NULL,
    rubric TEXT NOT NULL,
    starter_fingerprints BLOB,
    owner TEXT,             -- The process that is running it.
    running_since TEXT,
    pausing INTEGER NOT NULL DEFAULT 0
);

-- A student's place in a class. It outlives the student's row on the roster, and so do the corrections made on it.
CREATE TABLE seats (
    id TEXT PRIMARY KEY,
    docket_id TEXT NOT NULL REFERENCES dockets (id) ON DELETE CASCADE,
    position INTEGER,       -- On the roster. Null once taken off it.
    entry TEXT NOT NULL,
    stamp TEXT NOT NULL,
    problem TEXT NOT NULL,
    hearing_id TEXT REFERENCES hearings (id) ON DELETE SET NULL
);
CREATE INDEX seats_by_docket ON seats (docket_id, position);
CREATE INDEX seats_by_hearing ON seats (hearing_id);

-- A submission's token fingerprints, kept for as long as its source is.
CREATE TABLE fingerprints (
    digest TEXT PRIMARY KEY REFERENCES blobs ON DELETE CASCADE,
    body BLOB NOT NULL
);
