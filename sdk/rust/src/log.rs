//! The processor's log. `println!` goes nowhere on this target.

use crate::abi;
use crate::wire::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Debug = -4,
    Info = 0,
    Warning = 4,
    Error = 8,
}

pub fn enabled(level: Level) -> bool {
    abi::log_enabled(level as i32) != 0
}

/// Logs a message with names and values.
pub fn record(level: Level, message: &str, pairs: &[(&str, &str)]) {
    abi::log(level as i32, message, Record::default().pairs(pairs).0);
}

pub fn debug(message: &str) {
    record(Level::Debug, message, &[]);
}

pub fn info(message: &str) {
    record(Level::Info, message, &[]);
}

pub fn warn(message: &str) {
    record(Level::Warning, message, &[]);
}

pub fn error(message: &str) {
    record(Level::Error, message, &[]);
}
