//! `grade`: points, expected verdicts, and what each student is told.
