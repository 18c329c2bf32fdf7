//! `grade`: folders, zips, and source as students save it.
