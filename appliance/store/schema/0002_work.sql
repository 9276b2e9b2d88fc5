-- A teacher's acts become rows of their own, and comments become a thread of messages.
-- What is made from an old row takes its identity from that row, so two copies of one store still merge.

DROP VIEW results;
ALTER TABLE marks RENAME TO old_marks;
DROP INDEX marks_by_attempt;
DROP TRIGGER marks_stand;

-- `number` counts one student's marks and messages at one lesson together. Their order is number, time, uid.
CREATE TABLE marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    attempt_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    teacher TEXT NOT NULL,
    time INTEGER NOT NULL,
    act TEXT NOT NULL,
    grade REAL,
    detail TEXT NOT NULL DEFAULT 'null'
);
CREATE INDEX marks_by_attempt ON marks (attempt_id, number);
CREATE TRIGGER marks_stand BEFORE UPDATE ON marks BEGIN SELECT RAISE(ABORT, 'append only'); END;

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    attempt_id INTEGER REFERENCES attempts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    teacher TEXT NOT NULL,  -- empty if the student wrote it
    time INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX messages_by_student ON messages (student_id, lesson_id, number);
CREATE INDEX messages_by_attempt ON messages (attempt_id);
CREATE TRIGGER messages_stand BEFORE UPDATE ON messages BEGIN SELECT RAISE(ABORT, 'append only'); END;

-- The highest ids that a student has read. It is local, so whatever a merge brings is new to them.
CREATE TABLE readings (
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    last_message INTEGER NOT NULL,
    last_mark INTEGER NOT NULL,
    PRIMARY KEY (student_id, lesson_id)
) WITHOUT ROWID;

-- An old row restated the whole mark, so the act is what it changed. All take the number 0. Their times never go
-- back and their uids start with the old number, which keeps each attempt's order whatever the clock did.
CREATE TEMP TABLE changes AS
SELECT printf('%06d-%s', number, uid) AS uid, attempt_id, teacher, max(time) OVER so_far AS time,
    outcome, grade, released, comment,
    outcome IS NOT lag(outcome) OVER so_far OR grade IS NOT lag(grade) OVER so_far AS judges,
    released AND NOT lag(released, 1, 0) OVER so_far AS releases,
    comment != lag(comment, 1, '') OVER so_far AS comments
FROM old_marks WINDOW so_far AS (PARTITION BY attempt_id ORDER BY number, uid);

INSERT INTO marks (uid, attempt_id, number, teacher, time, act, grade)
SELECT uid, attempt_id, 0, teacher, time,
    CASE WHEN grade NOT NULL THEN 'grade' WHEN outcome = 'passed' THEN 'pass'
         WHEN outcome NOT NULL THEN 'send-back' ELSE 'clear' END, grade
FROM changes WHERE judges
UNION ALL SELECT uid || '-release', attempt_id, 0, teacher, time, 'release', NULL FROM changes WHERE releases;

-- Only the comment that stood. One that its teacher had replaced or taken back is not shown to the student again.
INSERT INTO messages (uid, student_id, lesson_id, attempt_id, number, teacher, time, text)
SELECT stood.uid, student_id, lesson_id, attempt_id, 0, teacher, stood.time, comment
FROM (SELECT max(uid) AS uid, attempt_id, teacher, time, comment FROM changes WHERE comments GROUP BY attempt_id) AS stood
JOIN attempts ON attempts.id = attempt_id WHERE comment != '';

INSERT INTO messages (uid, student_id, lesson_id, attempt_id, number, teacher, time, text)
SELECT uid || '-' || length(note), student_id, lesson_id, attempt_id, 0, '',
    coalesce((SELECT time FROM attempts WHERE id = attempt_id), 0), note
FROM flags WHERE reason = 'help' AND note != '';

INSERT INTO readings SELECT student_id, lesson_id, 0, max(marks.id)
FROM marks JOIN attempts ON attempts.id = attempt_id GROUP BY student_id, lesson_id;

DROP TABLE changes;
DROP TABLE old_marks;

-- Work that the box read without judging was stored as work to revise.
DROP TRIGGER analyses_stand;
UPDATE analyses SET outcome = 'unmarked' WHERE outcome = 'revise' AND score IS NULL;
CREATE TRIGGER analyses_stand BEFORE UPDATE ON analyses BEGIN SELECT RAISE(ABORT, 'append only'); END;

-- Each attempt with its latest analysis.
CREATE VIEW results AS
SELECT attempts.*, analyses.pack, analyses.outcome AS model_outcome, analyses.score, analyses.detail,
    EXISTS (SELECT 1 FROM queue WHERE attempt_id = attempts.id) AS waiting
FROM attempts
LEFT JOIN analyses ON analyses.id = (
    SELECT id FROM analyses WHERE attempt_id = attempts.id ORDER BY number DESC, uid DESC LIMIT 1
);

-- A `stale` row is worked out afresh whenever it is read, until the worker has rewritten it.
ALTER TABLE progress RENAME COLUMN honest TO counted;
ALTER TABLE progress ADD COLUMN best INTEGER;
ALTER TABLE progress ADD COLUMN percent INTEGER;
ALTER TABLE progress ADD COLUMN stale INTEGER NOT NULL DEFAULT 1;
CREATE INDEX progress_by_lesson ON progress (lesson_id);
CREATE INDEX progress_stale ON progress (stale) WHERE stale;
CREATE TRIGGER settings_change AFTER INSERT ON versions
BEGIN UPDATE progress SET stale = 1 WHERE lesson_id = new.lesson_id; END;
CREATE TRIGGER tries_change AFTER UPDATE OF tries ON lessons WHEN new.tries != old.tries
BEGIN UPDATE progress SET stale = 1 WHERE lesson_id = new.id; END;

-- What waits for a teacher may be about the box, and so about no student or lesson.
ALTER TABLE flags RENAME TO old_flags;
CREATE TABLE flags (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    revision INTEGER NOT NULL DEFAULT 0,
    student_id INTEGER REFERENCES students ON DELETE CASCADE,
    lesson_id INTEGER REFERENCES lessons,
    attempt_id INTEGER REFERENCES attempts ON DELETE CASCADE,
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    done INTEGER NOT NULL DEFAULT 0
);
INSERT INTO flags SELECT * FROM old_flags;
DROP TABLE old_flags;
CREATE INDEX flags_by_student ON flags (student_id, lesson_id);
CREATE INDEX flags_by_attempt ON flags (attempt_id);
CREATE INDEX flags_waiting ON flags (student_id, lesson_id) WHERE NOT done;

-- The year in which a class closed, which tells past classes of one name apart. 0 if it is open or not known.
ALTER TABLE classes ADD COLUMN closed_in INTEGER NOT NULL DEFAULT 0;
UPDATE classes SET closed_in = coalesce((
    SELECT strftime('%Y', max(time), 'unixepoch') FROM enrolments JOIN assignments USING (class_id)
    JOIN attempts USING (student_id, lesson_id) WHERE class_id = classes.id
), 0) WHERE archived;

-- A book is now known by its box and its title, so a second run of sections 1, 2... takes a title of its own.
UPDATE lessons SET book = book || ' (' || run || ')', revision = revision + 1
FROM (
    SELECT id AS found, sum(starts) OVER (PARTITION BY box, book, archived ORDER BY id) AS run
    FROM (SELECT *, coalesce(section = 1 AND lead(section) OVER added = 2, 0) OR row_number() OVER added = 1 AS starts
          FROM lessons WHERE book != '' WINDOW added AS (PARTITION BY box, book, archived ORDER BY id))
) WHERE id = found AND run > 1 AND NOT archived;
-- A chapter that was added late took the number of the one that should follow it.
UPDATE lessons SET section = place, revision = revision + 1
FROM (
    SELECT id AS found, row_number() OVER (PARTITION BY box, book ORDER BY section, id DESC) AS place FROM lessons
    WHERE NOT archived AND (box, book) IN (
        SELECT box, book FROM lessons WHERE book != '' AND NOT archived GROUP BY box, book, section HAVING count(*) > 1
    )
) WHERE id = found AND section != place;

-- The worker reads each lesson again, for its main ideas and the places of its sentences.
DELETE FROM preparations;

-- `follows` has the uids of the latest entries that this one was written knowing of, by which a merge finds conflicts.
ALTER TABLE marks ADD COLUMN follows TEXT NOT NULL DEFAULT '';
ALTER TABLE versions ADD COLUMN follows TEXT NOT NULL DEFAULT '';
DROP TRIGGER marks_stand;
DROP TRIGGER versions_stand;
UPDATE marks SET follows = previous FROM (
    SELECT marks.id AS found,
        lag(marks.uid, 1, '') OVER (PARTITION BY student_id, lesson_id ORDER BY marks.time, marks.uid) AS previous
    FROM marks JOIN attempts ON attempts.id = attempt_id
) WHERE id = found;
UPDATE versions SET follows = previous FROM (
    SELECT id AS found, lag(uid, 1, '') OVER (PARTITION BY lesson_id ORDER BY number, uid) AS previous FROM versions
) WHERE id = found;
CREATE TRIGGER marks_stand BEFORE UPDATE ON marks BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER versions_stand BEFORE UPDATE ON versions BEGIN SELECT RAISE(ABORT, 'append only'); END;

-- Each change to one field of a box, a student, a class or a lesson. `record` is its table and uid: `students/1f…`.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    student_id INTEGER REFERENCES students ON DELETE CASCADE,
    record TEXT NOT NULL,
    field TEXT NOT NULL,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    follows TEXT NOT NULL,
    was NOT NULL,
    value NOT NULL,
    checksum INTEGER
);
CREATE INDEX edits_by_record ON edits (record, field, number);
CREATE INDEX edits_by_student ON edits (student_id);
CREATE TRIGGER edits_stand BEFORE UPDATE ON edits BEGIN SELECT RAISE(ABORT, 'append only'); END;

-- Older rows have none, and are checked by reading them.
ALTER TABLE attempts ADD COLUMN checksum INTEGER;
ALTER TABLE analyses ADD COLUMN checksum INTEGER;
ALTER TABLE marks ADD COLUMN checksum INTEGER;
ALTER TABLE messages ADD COLUMN checksum INTEGER;
ALTER TABLE versions ADD COLUMN checksum INTEGER;
ALTER TABLE preparations ADD COLUMN checksum INTEGER;

-- Short digests of the words of names that are gone, so that pseudonyms still hide them.
CREATE TABLE former_names (digest INTEGER PRIMARY KEY);

-- From an erasure until the file has been rebuilt, its unused space may still hold the student.
ALTER TABLE this_box ADD COLUMN needs_rebuilding INTEGER NOT NULL DEFAULT 0;
UPDATE this_box SET needs_rebuilding = EXISTS (SELECT 1 FROM erasures);

-- The public keys that backups are encrypted for. Until a teacher's secret is next typed, its hash serves to make one.
ALTER TABLE teachers ADD COLUMN password_key TEXT;
ALTER TABLE teachers ADD COLUMN code_key TEXT;
ALTER TABLE teachers DROP COLUMN wrong_guesses;
ALTER TABLE students DROP COLUMN wrong_guesses;

-- What the school's own systems call a student. Until now nothing recorded whether the box had made a username up,
-- so one that is an initial and a piece of the name is taken to be the box's.
ALTER TABLE students ADD COLUMN pupil_number TEXT NOT NULL DEFAULT '';
ALTER TABLE students ADD COLUMN school_username TEXT NOT NULL DEFAULT '';
UPDATE students SET school_username = username
WHERE NOT instr(replace(replace(name_key, '-', ''), '''', ''), rtrim(substr(username_key, 2), '0123456789'))
    OR length(rtrim(username_key, '0123456789')) < 2;

-- Notes are NULL until they have been worked out, or brought by a merge, and `null` if that failed.
CREATE TABLE proofreadings (attempt_id INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE, notes TEXT);
CREATE INDEX proofreadings_waiting ON proofreadings (attempt_id) WHERE notes IS NULL;
CREATE TRIGGER attempts_arrive AFTER INSERT ON attempts BEGIN INSERT INTO proofreadings VALUES (new.id, NULL); END;
INSERT INTO proofreadings SELECT id, NULL FROM attempts;
ALTER TABLE classes ADD COLUMN proofreading INTEGER NOT NULL DEFAULT 1;

-- The school's grades as JSON, each with its lowest percentage. None means the usual ones.
ALTER TABLE boxes ADD COLUMN bands TEXT NOT NULL DEFAULT '[]';

CREATE TABLE home_comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    number INTEGER NOT NULL,
    teacher TEXT NOT NULL,
    time INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX home_comments_by_student ON home_comments (student_id, number);
CREATE TRIGGER home_comments_stand BEFORE UPDATE ON home_comments BEGIN SELECT RAISE(ABORT, 'append only'); END;

-- Texts that a teacher tries out. Local, like the queue.
CREATE TABLE trials (id INTEGER PRIMARY KEY AUTOINCREMENT, request TEXT NOT NULL, reply TEXT);

-- The uid of the reading that a quick check belongs to.
ALTER TABLE lessons ADD COLUMN part_of TEXT NOT NULL DEFAULT '';

-- Each person's theme and text size. It is local, as readings is.
CREATE TABLE displays (
    student_id INTEGER UNIQUE REFERENCES students ON DELETE CASCADE,
    teacher_id INTEGER UNIQUE REFERENCES teachers ON DELETE CASCADE,
    theme TEXT NOT NULL,
    text_size INTEGER NOT NULL
);
