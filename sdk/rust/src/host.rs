//! Clocks, random bytes and the environment, which the standard library lacks on this target.

use crate::abi;
use std::time::{Duration, SystemTime};

const REAL_CLOCK: i32 = 0;
const MONOTONIC_CLOCK: i32 = 1;

fn read_clock(clock: i32) -> Duration {
    let mut nanoseconds = 0;
    assert_eq!(abi::clock_time_get(clock, 0, &mut nanoseconds), 0);
    Duration::from_nanos(nanoseconds)
}

pub fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + read_clock(REAL_CLOCK)
}

/// Gives a time that never goes back, to compare with another of this instance's.
pub fn monotonic() -> Duration {
    read_clock(MONOTONIC_CLOCK)
}

/// Waits, which counts toward the call's time.
pub fn sleep(time: Duration) {
    // WASI's subscription: user data, the kind (a clock), the clock, the timeout, its precision and flags.
    let subscription = [0, 0, MONOTONIC_CLOCK as u64, time.as_nanos().min(i64::MAX as u128) as u64, 0, 0];
    assert_eq!(abi::poll_oneoff(&subscription, &mut [0; 4], 1, &mut 0), 0);
}

/// Fills a buffer with cryptographic random bytes.
pub fn random(buffer: &mut [u8]) {
    assert_eq!(abi::random_get(buffer.into()), 0);
}

/// Gives an environment variable. One that is not granted is absent: see [`crate::Need::Env`].
pub fn env(name: &str) -> Option<String> {
    abi::lookup(|out| abi::getenv(name, out))
}

/// Says whether the processor has been told to stop, after which it has 250 ms.
pub fn stopping() -> bool {
    abi::stopping() != 0
}
