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
