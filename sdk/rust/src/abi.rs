//! The host's functions, as docs/abi.md gives them, and their ways of answering.

use std::io;

/// Lets an import take `[x]` as one parameter, which it passes as two.
macro_rules! imports {
    ($module:literal: $($name:ident($($parameters:tt)*) $(-> $result:ty)?;)*) => {
        $(imports!(@one $module $name [$($result)?] [] [] [] $($parameters)*,);)*
    };
    (@one $module:tt $name:tt $result:tt [$($outer:tt)*] [$($raw:tt)*] [$($pass:tt)*] [$p:ident], $($rest:tt)*) => {
        imports!(@one $module $name $result [$($outer)* $p: impl AsRef<[u8]>,] [$($raw)* _: *const u8, _: usize,]
            [$($pass)* $p.as_ref().as_ptr(), $p.as_ref().len(),] $($rest)*);
    };
    (@one $module:tt $name:tt $result:tt [$($outer:tt)*] [$($raw:tt)*] [$($pass:tt)*] [mut $p:ident], $($rest:tt)*) => {
        imports!(@one $module $name $result [$($outer)* $p: Out,] [$($raw)* _: *mut u8, _: usize,]
            [$($pass)* $p.start, $p.capacity,] $($rest)*);
    };
    (@one $module:tt $name:tt $result:tt [$($outer:tt)*] [$($raw:tt)*] [$($pass:tt)*] $p:ident: $t:ty, $($rest:tt)*) => {
        imports!(@one $module $name $result [$($outer)* $p: $t,] [$($raw)* _: $t,] [$($pass)* $p,] $($rest)*);
    };
    (@one $module:literal $name:ident [$($result:ty)?] [$($outer:tt)*] [$($raw:tt)*] [$($pass:tt)*] $(,)?) => {
        #[cfg(target_family = "wasm")]
        #[inline]
        pub fn $name($($outer)*) $(-> $result)? {
            #[link(wasm_import_module = $module)]
            unsafe extern "C" {
                fn $name($($raw)*) $(-> $result)?;
            }
            // SAFETY: the host touches only the ranges given, which are borrowed for the call.
            unsafe { $name($($pass)*) }
        }

        #[cfg(not(target_family = "wasm"))]
        pub fn $name($($outer)*) $(-> $result)? {
            let _ = ($($pass)*);
            panic!("this works only in a plugin; see runnel::testing")
        }
    };
}

imports! { "runnel_v1":
    result([mut out]) -> i32;
    declare([json]);
    config([mut out]) -> i32;
    fail([reason]);
    reject([property], [reason], unsupported: i32);
    abort([reason]);
    stopping() -> i32;
    log_enabled(level: i32) -> i32;
    log(level: i32, [message], [pairs]);
    compile([text]) -> i32;
    is_predicate(expression: i32) -> i32;
    evaluate(expression: i32, file: i32, [inputs], [mut out]) -> i32;
    getenv([name], [mut out]) -> i32;

    next() -> i32;
    create([parents]) -> i32;
    clone(file: i32) -> i32;
    transfer(file: i32, [relationship]);
    requeue(file: i32);
    remove(file: i32);
    hold(file: i32, [bin]);
    bins([mut out]) -> i32;
    release([bin], [mut out]) -> i32;
    park(file: i32, until: i64);
    wake_at(at: i64);
    has_room([relationship]) -> i32;
    is_source() -> i32;
    settle();
    report(file: i32, [kind], [uri], [details]);
    count([name], delta: i64);
    after(token: i64);
    r#yield();
    unfinished();

    state_open(scope: i32);
    state_get(scope: i32, [key], [mut out]) -> i32;
    state_set(scope: i32, [key], [value]);
    state_delete(scope: i32, [key]);
    state_all(scope: i32, [mut out]) -> i32;

    attribute_get(file: i32, [name], [mut out]) -> i32;
    attribute_set(file: i32, [name], [value]);
    attribute_delete(file: i32, [name]);
    attribute_all(file: i32, [mut out]) -> i32;
    info(file: i32, [mut out]) -> i32;
    penalize(file: i32);
    content_size(file: i32) -> i64;
    content_get(file: i32, [mut out]) -> i32;
    content_set(file: i32, [bytes]) -> i32;
    content_slice(file: i32, offset: i64, length: i64);
    reader_open(file: i32) -> i32;
    reader_read(reader: i32, offset: i64, [mut out]) -> i32;
    writer_open(file: i32) -> i32;
    writer_write(writer: i32, [bytes]) -> i32;
    writer_close(writer: i32) -> i32;

    regex_groups([pattern], [mut out]) -> i32;
    regex_match([pattern], [text], whole: i32) -> i32;
    regex_find([pattern], [text], limit: i32, [mut out]) -> i32;
    regex_replace([pattern], [text], [replacement], limit: i32, [mut out]) -> i32;

    json_check([path]) -> i32;
    json_open([text]) -> i32;
    json_open_content(file: i32) -> i32;
    json_read(document: i32, [path], form: i32, [mut out]) -> i32;
    json_close(document: i32);

    http_open([method], [url], [headers], timeout: i32) -> i32;
    http_write(exchange: i32, [bytes]) -> i32;
    http_send(exchange: i32, [bytes]) -> i32;
    http_send_content(exchange: i32, file: i32) -> i32;
    http_headers(exchange: i32, [mut out]) -> i32;
    http_read(exchange: i32, [mut out]) -> i32;
    http_read_content(exchange: i32, file: i32) -> i32;
    http_close(exchange: i32);
}

imports! { "wasi_snapshot_preview1":
    clock_time_get(clock: i32, precision: i64, time: &mut u64) -> i32;
    random_get([mut out]) -> i32;
    poll_oneoff(subscription: &[u64; 6], event: &mut [u64; 4], count: i32, done: &mut u32) -> i32;
}

/// A buffer for the host to fill, which need not be initialised.
pub struct Out<'a> {
    start: *mut u8,
    capacity: usize,
    borrowed: std::marker::PhantomData<&'a mut [u8]>,
}

impl<'a> From<&'a mut [u8]> for Out<'a> {
    fn from(buffer: &'a mut [u8]) -> Self {
        Out { start: buffer.as_mut_ptr(), capacity: buffer.len(), borrowed: std::marker::PhantomData }
    }
}

const ABSENT: i32 = -1;
const FAILED: i32 = -2;

/// Turns −2 into the host's reason.
#[inline]
pub fn check(status: i32) -> io::Result<i32> {
    if status == FAILED { Err(failure()) } else { Ok(status) }
}

#[cold]
pub fn failure() -> io::Error {
    let reason = text(fetch_sure(result));
    let kind = if reason.contains("not granted: ") { io::ErrorKind::PermissionDenied } else { io::ErrorKind::Other };
    io::Error::new(kind, reason)
}

/// Gives a call's result, of which `expected` bytes fit without a second call.
#[inline]
pub fn fetch_sized(expected: usize, call: impl FnOnce(Out) -> i32) -> io::Result<Option<Vec<u8>>> {
    fn spare(bytes: &mut Vec<u8>) -> Out<'_> {
        Out { start: bytes.as_mut_ptr(), capacity: bytes.capacity(), borrowed: std::marker::PhantomData }
    }
    let mut bytes = Vec::with_capacity(expected);
    let length = match check(call(spare(&mut bytes)))? {
        ABSENT => return Ok(None),
        length => length as usize,
    };
    if length > bytes.capacity() {
        bytes = Vec::with_capacity(length);
        assert_eq!(result(spare(&mut bytes)) as usize, length);
    }
    // SAFETY: the host has written that many bytes.
    unsafe { bytes.set_len(length) };
    Ok(Some(bytes))
}

pub fn fetch_optional(call: impl FnOnce(Out) -> i32) -> io::Result<Option<Vec<u8>>> {
    fetch_sized(256, call)
}

/// For a call that never gives −1.
pub fn fetch(call: impl FnOnce(Out) -> i32) -> io::Result<Vec<u8>> {
    fetch_optional(call).map(Option::unwrap_or_default)
}

/// For a call that never gives −1 or −2.
pub fn fetch_sure(call: impl FnOnce(Out) -> i32) -> Vec<u8> {
    fetch(call).expect("the host cannot fail here")
}

/// For a call that never gives −2.
pub fn lookup(call: impl FnOnce(Out) -> i32) -> Option<String> {
    fetch_optional(call).expect("the host cannot fail here").map(text)
}

pub fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned())
}
