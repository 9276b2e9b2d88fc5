-- Messages and forms that were open when their seat signed out. Local, like drafts.
CREATE TABLE unfinished (
    teacher_id INTEGER REFERENCES teachers ON DELETE CASCADE,  -- NULL if the student typed it
    student_id INTEGER REFERENCES students ON DELETE CASCADE,  -- who typed it, or whom it is about
    place TEXT NOT NULL,
    title TEXT NOT NULL,
    typed TEXT NOT NULL,  -- JSON, by the fields' labels
    announced INTEGER NOT NULL DEFAULT 0
);
