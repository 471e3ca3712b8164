//! Why a file was refused.

use super::MAX_FILE_SIZE;
use crate::error::Error;
use std::fmt::{Arguments, Display};

/// Messages quote the file, which may hold a name of any length.
const MAX_MESSAGE_LENGTH: usize = 480;
/// Begins the text of a JSON error that names its field.
const FIELD_MARK: char = '@';

/// Notes that an error arose within `step`, such as `.rings` or `[3]`. serde_json takes its line and column back from the text.
#[cold]
#[inline(never)]
pub fn within<Failure: serde::de::Error>(step: Arguments, error: Failure) -> Failure {
    let text = error.to_string();
    match text.strip_prefix(FIELD_MARK) {
        Some(rest) => Failure::custom(format_args!("{FIELD_MARK}{step}{rest}")),
        None => Failure::custom(format_args!("{FIELD_MARK}{step}: {text}")),
    }
}

/// Why a file was refused. It prints as one line, with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FileError {
    /// [`Error::BrokenFile`], [`Error::NewerFile`], [`Error::TooMany`] or [`Error::OutOfMemory`].
    pub kind: Error,
    message: String,
}

impl FileError {
    pub(super) fn new(kind: Error, message: impl Display) -> FileError {
        let whole = message.to_string();
        let printable = whole.chars().map(|letter| if letter.is_control() { char::REPLACEMENT_CHARACTER } else { letter });
        FileError { kind, message: printable.take(MAX_MESSAGE_LENGTH).collect() }
    }

    pub(crate) fn check_size(size: usize) -> Result<(), FileError> {
        crate::error::check_count(size, MAX_FILE_SIZE)
            .map_err(|kind| FileError::new(kind, format_args!("the file is larger than the limit of {MAX_FILE_SIZE} bytes")))
    }

    pub(super) fn broken(message: impl Display) -> FileError {
        FileError::new(Error::BrokenFile, message)
    }

    pub(super) fn of_json(error: serde_json::Error) -> FileError {
        let (text, line, column) = (error.to_string(), error.line(), error.column());
        let text = text.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&text);
        let (field, cause) = match text.strip_prefix(FIELD_MARK).and_then(|rest| rest.split_once(": ")) {
            Some((field, cause)) => (format!(", in {}", field.trim_start_matches('.')), cause),
            None => (String::new(), text),
        };
        // serde carries the errors of our own checks as text alone.
        let kind = [Error::TooMany, Error::OutOfMemory].into_iter().find(|kind| cause.starts_with(&kind.to_string()));
        let cause = match cause {
            _ if cause.starts_with("EOF ") => "the file ends too soon",
            "key must be a string" | "expected value" | "expected `,` or `}`" | "expected `,` or `]`" => {
                &format!("{cause} (JSON has no comments, single quotes, NaN or Infinity)")
            }
            _ => cause,
        };
        FileError::new(kind.unwrap_or(Error::BrokenFile), format_args!("line {line}, column {column}{field}: {cause}"))
    }
}

impl From<Error> for FileError {
    fn from(error: Error) -> FileError {
        FileError::new(error, error)
    }
}
