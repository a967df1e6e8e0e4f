use runnel::Result;
use runnel::json::Quoted;
use std::borrow::Cow;
use std::io::{BufRead, Read, Write};

const MAX_LINE: usize = 1 << 20;

/// A key, and its value unless it stands alone.
type Pair<'a> = (&'a str, Option<Cow<'a, str>>);

/// Gives the number of records. Blank lines make none.
pub fn lines(mut from: impl BufRead, mut to: impl Write) -> Result<u64> {
    let (mut line, mut records) = (Vec::new(), 0);
    for number in 1u64.. {
        line.clear();
        if from.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let mut pairs = parse(&line).map_err(|reason| format!("line {number}: {reason}"))?;
        if !pairs.is_empty() {
            pairs.sort_by_key(|(key, _)| *key);
            write_object(&pairs, &mut to)?;
            records += 1;
        }
    }
    Ok(records)
}

fn is_gap(c: char) -> bool {
    c.is_ascii_whitespace()
}

fn parse(line: &[u8]) -> Result<Vec<Pair<'_>>> {
    if line.len() > MAX_LINE {
        return Err("it is over the limit of 1 MiB".into());
    }
    let text = str::from_utf8(line).ok().filter(|text| !text.contains('\0')).ok_or("it is not UTF-8 text")?;
    let (mut rest, mut pairs) = (text.trim_start_matches('\u{feff}').trim_ascii(), Vec::new());
    if rest.contains('\r') {
        return Err("it has a carriage return, and lines must end with a line feed".into());
    }
    while !rest.is_empty() {
        let (key, after) = rest.split_at(rest.find(|c| c == '=' || c == '"' || is_gap(c)).unwrap_or(rest.len()));
        if key.is_empty() {
            return Err("a value has no key".into());
        }
        let (value, after) = match after.strip_prefix('=') {
            Some(value) => read_value(value).map(|(value, after)| (Some(value), after))?,
            None => (None, after),
        };
        pairs.push((key, value));
        rest = after.trim_ascii_start();
    }
    Ok(pairs)
}

/// Gives a value and what follows it. An unknown escape stays as it is written.
fn read_value(text: &str) -> Result<(Cow<'_, str>, &str)> {
    let Some(mut rest) = text.strip_prefix('"') else {
        let (value, after) = text.split_at(text.find(is_gap).unwrap_or(text.len()));
        return Ok((value.into(), after));
    };
    let mut value = String::new();
    loop {
        let at = rest.find(['"', '\\']).ok_or("a quote is not closed")?;
        value += &rest[..at];
        let (c, length) = match rest.as_bytes()[at..] {
            [b'"', ..] => return Ok((value.into(), &rest[at + 1..])),
            [_, b'n', ..] => ('\n', 2),
            [_, b'r', ..] => ('\r', 2),
            [_, b't', ..] => ('\t', 2),
            [_, mark @ (b'"' | b'\\'), ..] => (mark.into(), 2),
            [_, b'u', ..] => rest.get(at + 2..at + 6).and_then(code_point).map_or(('\\', 1), |c| (c, 6)),
            _ => ('\\', 1),
        };
        value.push(c);
        rest = &rest[at + length..];
    }
}

fn code_point(hex: &str) -> Option<char> {
    char::from_u32(hex.chars().try_fold(0, |code, digit| Some(code * 16 + digit.to_digit(16)?))?)
}

fn write_object(sorted: &[Pair], to: &mut impl Write) -> std::io::Result<()> {
    for (i, same) in sorted.chunk_by(|a, b| a.0 == b.0).enumerate() {
        let (open, close) = if same.len() > 1 { ("[", "]") } else { ("", "") };
        write!(to, "{}{}:", if i == 0 { '{' } else { ',' }, Quoted(same[0].0))?;
        for (j, (_, value)) in same.iter().enumerate() {
            to.write_all(if j == 0 { open } else { "," }.as_bytes())?;
            match value {
                Some(text) => write!(to, "{}", Quoted(text))?,
                None => to.write_all(b"true")?,
            }
        }
        to.write_all(close.as_bytes())?;
    }
    to.write_all(b"}\n")
}
