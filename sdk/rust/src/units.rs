//! Durations and data sizes as NiFi spells them.

use std::time::Duration;

fn split(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    Some((number.parse().ok()?, unit.trim().to_ascii_lowercase()))
}

/// Reads a [`crate::Kind::Duration`], such as `30 sec` or `1.5 hours`.
pub fn duration(text: &str) -> Option<Duration> {
    let (number, unit) = split(text)?;
    let nanoseconds = match unit.as_str() {
        "ns" | "nano" | "nanos" | "nanosecond" | "nanoseconds" => 1.0,
        "ms" | "milli" | "millis" | "millisecond" | "milliseconds" => 1e6,
        "s" | "sec" | "secs" | "second" | "seconds" => 1e9,
        "m" | "min" | "mins" | "minute" | "minutes" => 60e9,
        "h" | "hr" | "hrs" | "hour" | "hours" => 3_600e9,
        "d" | "day" | "days" => 86_400e9,
        "w" | "wk" | "wks" | "week" | "weeks" => 604_800e9,
        _ => return None,
    };
    Some(Duration::from_nanos((number * nanoseconds).round() as u64))
}

/// Reads a [`crate::Kind::DataSize`], such as `10 MB`, in bytes. A KB is 1,024.
pub fn size(text: &str) -> Option<u64> {
    let (number, unit) = split(text)?;
    let power = ["b", "kb", "mb", "gb", "tb"].iter().position(|&known| known == unit)?;
    Some((number * (1u64 << (10 * power)) as f64) as u64)
}

#[test]
fn spellings() {
    assert_eq!(duration(" 1.5 Hours "), Some(Duration::from_secs(5400)));
    assert_eq!(duration("1000000 days"), Some(Duration::from_nanos(u64::MAX)));
    assert_eq!([size("1.5KB"), size("2 tb")], [Some(1536), Some(2 << 40)]);
    for bad in ["", "5", "-1 s", "1.2.3 b", "5 é"] {
        assert_eq!((duration(bad), size(bad)), (None, None));
    }
}
