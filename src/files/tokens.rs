//! The tokeniser of every reader. Each token is a slice of the text, and so knows where it is.

use alloc::{format, string::String, string::ToString};
use core::{fmt::Display, iter, str::FromStr};

/// What is wrong, and the slice of the text being read that is to blame.
pub(super) struct Fault<'a> {
    pub(super) at: &'a str,
    pub(super) cause: String,
}

impl<'a> Fault<'a> {
    pub(super) fn new(at: &'a str, cause: impl Display) -> Self {
        Self { at, cause: cause.to_string() }
    }

    /// Blames the place just past `text`, where something is missing.
    pub(super) fn after(text: &'a str, cause: impl Display) -> Self {
        Self::new(&text[text.len()..], cause)
    }

    pub(super) fn expected(what: impl Display, found: &'a str) -> Self {
        let shown: String = found.chars().take(24).collect();
        let more = if shown.len() < found.len() { "..." } else { "" };
        match found {
            "" => Self::new(found, format!("expected {what}, found nothing")),
            _ => Self::new(found, format!("expected {what}, found {shown:?}{more}")),
        }
    }
}

pub(super) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Lines that end in LF, CRLF or CR, and whatever follows the last of those, even if it is empty.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (line, ending) = text.split_at(end.unwrap_or(text.len()));
        rest = ending.strip_prefix("\r\n").or_else(|| ending.get(1..));
        Some(line)
    })
}

/// The lines that have something left after `trim`, less the `sep=;` that Excel may put first.
pub(super) fn filled_lines(text: &str, trim: fn(&str) -> &str) -> impl Iterator<Item = &str> {
    let mut lines = lines(text).map(trim).filter(|line| !line.is_empty()).peekable();
    lines.next_if_eq(&"sep=");
    lines
}

/// Each character as a token.
pub(super) fn characters(row: &str) -> impl Iterator<Item = &str> {
    row.split_inclusive(|_| true)
}

/// Whether a character may stand between fields.
pub(super) fn is_gap(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}

/// A line without the spaces round it, or the empty fields that spreadsheets add at its end.
pub(super) fn trim_fields(line: &str) -> &str {
    line.trim_start().trim_end_matches(is_gap)
}

/// The fields of a trimmed line, without their quotes.
///
/// A line has one kind of separator, so that the decimal commas of `1,5;2,5` are not taken for more.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    let separator = [';', '\t', ','].into_iter().find(|&separator| line.contains(separator));
    line.split(move |character: char| match separator {
        Some(separator) => character == separator,
        None => character.is_whitespace(),
    })
    .filter(move |field| separator.is_some() || !field.is_empty())
    .map(|field| field.trim().trim_matches(['"', '\'']).trim())
}

pub(super) fn number<'a, N: FromStr>(token: &'a str, what: &str) -> Result<N, Fault<'a>> {
    token.parse().map_err(|_| Fault::expected(what, token))
}

/// A number from 0 to 255. Numeric tools save these as `3.0` or `3.000e+00`.
pub(super) fn byte(token: &str) -> Option<u8> {
    let value: f64 = token.parse().ok()?;
    (f64::from(value as u8) == value).then_some(value as u8)
}
