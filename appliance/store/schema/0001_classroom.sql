-- `id` is local to one store and is never reused. `uid` names a record in every store that it reaches.
-- `revision` counts a record's edits and `number` orders a history, so nothing depends on a clock.

CREATE TABLE boxes (
    uid TEXT PRIMARY KEY DEFAULT (lower(hex(randomblob(16)))),
    revision INTEGER NOT NULL DEFAULT 0,
    name TEXT NOT NULL
);
INSERT INTO boxes (name) VALUES ('Classroom');

CREATE TABLE this_box (
    uid TEXT NOT NULL REFERENCES boxes,
    idle_minutes INTEGER NOT NULL DEFAULT 15,
    latest_time INTEGER NOT NULL DEFAULT 0,
    worker_fault TEXT NOT NULL DEFAULT '',
    -- Drawn afresh by a restore, after which an `id` that a running process remembers may name another record.
    era INTEGER NOT NULL DEFAULT 0
);
INSERT INTO this_box (uid) SELECT uid FROM boxes;

CREATE TABLE teachers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    secret_hash TEXT NOT NULL,
    recovery_hash TEXT NOT NULL,
    wrong_guesses INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    revision INTEGER NOT NULL DEFAULT 0,
    box TEXT NOT NULL REFERENCES boxes,
    username TEXT NOT NULL,
    username_key TEXT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    email TEXT NOT NULL DEFAULT '',
    may_paste INTEGER NOT NULL DEFAULT 0,
    archived INTEGER NOT NULL DEFAULT 0,
    secret_hash TEXT,
    wrong_guesses INTEGER NOT NULL DEFAULT 0
);
-- Not unique: stores that are merged may hold a username twice. The roster keeps a box's own apart.
CREATE INDEX students_by_username ON students (username_key);
CREATE INDEX students_by_name ON students (name_key);

CREATE TABLE erasures (student_uid TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    revision INTEGER NOT NULL DEFAULT 0,
    box TEXT NOT NULL REFERENCES boxes,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE enrolments (
    class_id INTEGER NOT NULL REFERENCES classes,
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    revision INTEGER NOT NULL DEFAULT 0,
    active INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (class_id, student_id)
) WITHOUT ROWID;
CREATE INDEX enrolments_by_student ON enrolments (student_id);

CREATE TABLE lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    revision INTEGER NOT NULL DEFAULT 0,
    box TEXT NOT NULL REFERENCES boxes,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    book TEXT NOT NULL DEFAULT '',
    section INTEGER NOT NULL DEFAULT 1,
    tries INTEGER NOT NULL DEFAULT 3,
    archived INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    word_count INTEGER NOT NULL,
    blocks TEXT NOT NULL
);

CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    number INTEGER NOT NULL,
    text_id INTEGER NOT NULL REFERENCES texts,
    settings TEXT NOT NULL
);
CREATE INDEX versions_by_lesson ON versions (lesson_id, number, uid);

-- Files that a version's settings name by digest, under "attachments": an ontology, for one.
CREATE TABLE attachments (
    digest TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    content BLOB NOT NULL
);

-- Marked answers that a teacher imported. They belong to no student.
CREATE TABLE examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    revision INTEGER NOT NULL DEFAULT 0,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    text TEXT NOT NULL,
    grade REAL NOT NULL,
    active INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX examples_by_lesson ON examples (lesson_id);

CREATE TABLE assignments (
    class_id INTEGER NOT NULL REFERENCES classes,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    revision INTEGER NOT NULL DEFAULT 0,
    active INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (class_id, lesson_id)
) WITHOUT ROWID;

CREATE TABLE drafts (
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    text TEXT NOT NULL,
    PRIMARY KEY (student_id, lesson_id)
);

-- A student's themes and their answers to reflective questions, as JSON.
CREATE TABLE reflections (
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    revision INTEGER NOT NULL DEFAULT 0,
    detail TEXT NOT NULL,
    PRIMARY KEY (student_id, lesson_id)
);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    version_id INTEGER NOT NULL REFERENCES versions,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX attempts_by_student ON attempts (student_id, lesson_id, number);

CREATE TABLE analyses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    attempt_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    pack TEXT NOT NULL,
    outcome TEXT NOT NULL,
    score REAL,
    detail TEXT NOT NULL
);
CREATE INDEX analyses_by_attempt ON analyses (attempt_id, number, uid);

CREATE TABLE marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    attempt_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    teacher TEXT NOT NULL,
    time INTEGER NOT NULL,
    outcome TEXT,
    grade REAL,
    released INTEGER NOT NULL,
    comment TEXT NOT NULL
);
CREATE INDEX marks_by_attempt ON marks (attempt_id, number, uid);

CREATE TABLE flags (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    revision INTEGER NOT NULL DEFAULT 0,
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    attempt_id INTEGER REFERENCES attempts ON DELETE CASCADE,
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    done INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX flags_by_student ON flags (student_id, lesson_id);
CREATE INDEX flags_by_attempt ON flags (attempt_id);
CREATE INDEX flags_waiting ON flags (student_id, lesson_id) WHERE NOT done;

-- The next tables can be worked out again from the others.

CREATE TABLE queue (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    attempt_id INTEGER NOT NULL UNIQUE REFERENCES attempts ON DELETE CASCADE,
    crashes INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE preparations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text_id INTEGER NOT NULL REFERENCES texts,
    kind TEXT NOT NULL,
    pack TEXT NOT NULL,
    detail TEXT NOT NULL,
    vectors BLOB NOT NULL,
    UNIQUE (text_id, kind, pack)
);

-- What the box has learnt about a lesson from its teachers' marks. `basis` tells when it is out of date.
CREATE TABLE learnt (
    lesson_id INTEGER PRIMARY KEY REFERENCES lessons,
    basis TEXT NOT NULL,
    detail TEXT NOT NULL,
    model BLOB NOT NULL
);

CREATE TABLE progress (
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    honest INTEGER NOT NULL,
    PRIMARY KEY (student_id, lesson_id)
) WITHOUT ROWID;

CREATE VIEW current_lessons AS
SELECT lessons.*, versions.id AS version_id, versions.text_id, texts.word_count
FROM lessons
JOIN versions ON versions.id = (
    SELECT id FROM versions WHERE lesson_id = lessons.id ORDER BY number DESC, uid DESC LIMIT 1
)
JOIN texts ON texts.id = versions.text_id;

-- Each attempt with its latest analysis and its latest mark.
CREATE VIEW results AS
SELECT attempts.*, analyses.pack, analyses.outcome AS model_outcome, analyses.score, analyses.detail,
    marks.teacher, marks.outcome AS teacher_outcome, marks.grade, marks.released, marks.comment,
    EXISTS (SELECT 1 FROM queue WHERE attempt_id = attempts.id) AS waiting
FROM attempts
LEFT JOIN analyses ON analyses.id = (
    SELECT id FROM analyses WHERE attempt_id = attempts.id ORDER BY number DESC, uid DESC LIMIT 1
)
LEFT JOIN marks ON marks.id = (
    SELECT id FROM marks WHERE attempt_id = attempts.id ORDER BY number DESC, uid DESC LIMIT 1
);

CREATE TRIGGER texts_stand BEFORE UPDATE ON texts BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER versions_stand BEFORE UPDATE ON versions BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER attempts_stand BEFORE UPDATE ON attempts BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER analyses_stand BEFORE UPDATE ON analyses BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER marks_stand BEFORE UPDATE ON marks BEGIN SELECT RAISE(ABORT, 'append only'); END;
