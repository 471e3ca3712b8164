//! Bytes to text.

use super::FileError;
use crate::error::Error;
use std::borrow::Cow;

/// Reads UTF-8, or the UTF-16 that a byte-order mark announces. The mark is left out.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    FileError::check_size(bytes.len())?;
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(FileError::broken("the file is UTF-32; save it as UTF-8")),
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        [0, _, ..] | [_, 0, ..] => {
            Err(FileError::broken("the file is not text, or is UTF-16 with no byte-order mark; save it as UTF-8"))
        }
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map(Cow::Borrowed).map_err(|error| invalid_after(&rest[..error.valid_up_to()], "UTF-8"))
        }
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, FileError> {
    let ((pairs, odd_byte), mut text) = (bytes.as_chunks(), String::new());
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.try_reserve(size_of::<char>()).map_err(Error::from)?;
        text.push(letter.map_err(|_| invalid_after(text.as_bytes(), "UTF-16"))?);
    }
    if odd_byte.is_empty() { Ok(text.into()) } else { Err(invalid_after(text.as_bytes(), "UTF-16")) }
}

fn invalid_after(valid: &[u8], encoding: &str) -> FileError {
    let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
    FileError::broken(format_args!("line {line}: the text is not valid {encoding}; save the file as UTF-8"))
}
