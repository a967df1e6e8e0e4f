//! HTTP through the host, which follows redirects. It takes [`crate::Need::Connect`]
//! and a grant; a refusal is [`io::ErrorKind::PermissionDenied`].

use crate::exports::CALLS;
use crate::wire::{Fields, Record};
use crate::{FlowFile, abi};
use std::io::{self, BufRead, BufReader, Read};
use std::time::Duration;

#[derive(Clone)]
#[must_use]
pub struct Request {
    method: String,
    url: String,
    headers: Vec<(String, String)>,
    timeout_milliseconds: i32,
}

impl Request {
    pub fn new(method: &str, url: &str) -> Self {
        Request { method: method.into(), url: url.into(), headers: Vec::new(), timeout_milliseconds: 0 }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Bounds any one wait, in place of 30 seconds.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout_milliseconds = timeout.as_millis().clamp(1, i32::MAX as u128) as i32;
        self
    }

    /// Sends it with a body, which may be empty. Any status is a success.
    pub fn send(&self, body: impl AsRef<[u8]>) -> io::Result<Response> {
        self.open()?.answer(|handle| abi::http_send(handle, body))
    }

    /// Sends a content of any size, which never enters the plugin's memory.
    pub fn send_content(&self, file: &FlowFile) -> io::Result<Response> {
        self.open()?.answer(|handle| abi::http_send_content(handle, file.handle))
    }

    /// Streams a body, in chunks unless there is a `Content-Length` header.
    pub fn send_stream(&self, body: impl Read) -> io::Result<Response> {
        const ENDED_EARLY: i32 = 1;
        let (exchange, mut body) = (self.open()?, BufReader::with_capacity(64 << 10, body));
        loop {
            let piece = body.fill_buf()?;
            let length = piece.len();
            if length == 0 || abi::check(abi::http_write(exchange.handle, piece))? == ENDED_EARLY {
                return exchange.answer(|handle| abi::http_send(handle, []));
            }
            body.consume(length);
        }
    }

    fn open(&self) -> io::Result<Exchange> {
        let headers = Record::default().pairs(&self.headers);
        let handle = abi::check(abi::http_open(&self.method, &self.url, headers.0, self.timeout_milliseconds))?;
        Ok(Exchange { handle, call: CALLS.get() })
    }
}

struct Exchange {
    handle: i32,
    call: u64,
}

impl Exchange {
    fn answer(self, send: impl FnOnce(i32) -> i32) -> io::Result<Response> {
        let status = abi::check(send(self.handle))? as u16;
        let head = abi::fetch_sure(|out| abi::http_headers(self.handle, out));
        let mut fields = Fields(&head);
        Ok(Response { status, url: fields.text(), headers: fields.pairs(), exchange: self })
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if self.call == CALLS.get() {
            abi::http_close(self.handle);
        }
    }
}

/// Reading it gives the body, until the host's call ends.
pub struct Response {
    pub status: u16,
    /// The one that answered, after any redirects.
    pub url: String,
    pub headers: Vec<(String, String)>,
    exchange: Exchange,
}

impl Response {
    /// Gives a header's values, of which there may be any number.
    pub fn header_values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Makes the rest of the body a FlowFile's content. A failure leaves that as it was.
    pub fn save_to(self, file: &mut FlowFile) -> io::Result<()> {
        abi::check(abi::http_read_content(self.exchange.handle, file.handle)).map(drop)
    }
}

impl Read for Response {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        abi::check(abi::http_read(self.exchange.handle, buffer.into())).map(|count| count as usize)
    }
}
