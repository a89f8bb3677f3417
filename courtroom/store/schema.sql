-- Format 2. A later format adds a migration; what is stored here must still open.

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
    scorecard TEXT,
    -- A new hearing takes over the decisions of those that share both of these.
    whose TEXT,             -- The seat, or else a digest of the student and the hand-in, once that is read.
    rubric_id TEXT NOT NULL DEFAULT ''
);
CREATE INDEX hearings_by_seat ON hearings (seat);
CREATE INDEX hearings_by_whose ON hearings (whose, rubric_id);

-- The large parts of a hearing, each stored once however many hearings hold it.
CREATE TABLE blobs (
    digest TEXT PRIMARY KEY,
    data BLOB NOT NULL
);
CREATE TABLE parts (
    holder_id TEXT NOT NULL,  -- A hearing, a class, or a seat, which keeps the report that it was given.
    role TEXT NOT NULL,
    digest TEXT NOT NULL REFERENCES blobs,
    PRIMARY KEY (holder_id, role)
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

-- The instructor's decisions, which are only ever added to, and the hearings that each holds for.
CREATE TABLE corrections (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL
);
CREATE TABLE corrected_hearings (
    hearing_id TEXT NOT NULL REFERENCES hearings (id) ON DELETE CASCADE,
    correction INTEGER NOT NULL REFERENCES corrections,
    PRIMARY KEY (hearing_id, correction)
);
CREATE INDEX corrected_hearings_by_correction ON corrected_hearings (correction);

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
    pausing INTEGER NOT NULL DEFAULT 0,
    before_regrade TEXT     -- What the class goes back to, should the bench fail before a regrade is through.
);

-- A student or a team in a class. It outlives its row on the roster, and so do the corrections made on it.
CREATE TABLE seats (
    id TEXT PRIMARY KEY,
    docket_id TEXT NOT NULL REFERENCES dockets (id) ON DELETE CASCADE,
    position INTEGER,       -- On the roster. Null once taken off it.
    entry TEXT NOT NULL,
    stamp TEXT NOT NULL,
    problem TEXT NOT NULL,
    hearing_id TEXT REFERENCES hearings (id) ON DELETE SET NULL,
    team_key TEXT,          -- The row of the team whose hand-in gives this student's grade.
    late_hearing_id TEXT REFERENCES hearings (id) ON DELETE SET NULL,
    details TEXT NOT NULL DEFAULT '{}'
);
CREATE INDEX seats_by_docket ON seats (docket_id, position);
CREATE INDEX seats_by_hearing ON seats (hearing_id);
CREATE INDEX seats_by_late_hearing ON seats (late_hearing_id);

CREATE TRIGGER drop_hearings_parts AFTER DELETE ON hearings BEGIN
    DELETE FROM parts WHERE holder_id = old.id;
END;
CREATE TRIGGER drop_seats_parts AFTER DELETE ON seats BEGIN
    DELETE FROM parts WHERE holder_id = old.id;
END;
CREATE TRIGGER drop_dockets_parts AFTER DELETE ON dockets BEGIN
    DELETE FROM parts WHERE holder_id = old.id;
END;

-- What a student had at each source that the roster has named for them.
CREATE TABLE hand_ins (
    seat_id TEXT NOT NULL REFERENCES seats (id) ON DELETE CASCADE,
    source TEXT NOT NULL,   -- The link, the commit and the deadline that were asked for.
    pinned_commit TEXT,     -- Null for a folder or a zip.
    read_at REAL,           -- In seconds since 1970. Null until it is first read.
    hearing_id TEXT REFERENCES hearings (id) ON DELETE SET NULL,
    PRIMARY KEY (seat_id, source)
);
CREATE INDEX hand_ins_by_hearing ON hand_ins (hearing_id);

-- A submission's token fingerprints, kept for as long as its source is.
CREATE TABLE fingerprints (
    digest TEXT PRIMARY KEY REFERENCES blobs ON DELETE CASCADE,
    body BLOB NOT NULL
);

-- The instructor's own rubrics, saved at every edit. One may be unfinished, so it is kept as written.
CREATE TABLE rubrics (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    document TEXT NOT NULL
);

-- Scores that the instructor gave without seeing the court's. They change no verdict.
CREATE TABLE blind_grades (
    hearing_id TEXT PRIMARY KEY REFERENCES hearings (id) ON DELETE CASCADE,
    body TEXT NOT NULL
);
