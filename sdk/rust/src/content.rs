use crate::{FlowFile, Result, Session, abi};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;

const STREAM_BUFFER: usize = 64 << 10;

impl<'s> FlowFile<'s> {
    #[inline]
    pub fn size(&self) -> u64 {
        abi::content_size(self.handle) as u64
    }

    /// Reads the whole content, unless it is over `limit` bytes.
    #[inline]
    pub fn bytes(&self, limit: usize) -> io::Result<Vec<u8>> {
        let size = self.size();
        if size > limit.min(isize::MAX as usize) as u64 {
            let reason = format!("the content is {size} bytes, over the limit of {limit}");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
        }
        abi::fetch_sized(size as usize, |out| abi::content_get(self.handle, out)).map(Option::unwrap_or_default)
    }

    /// Reads the whole content, if it is UTF-8 and within `limit` bytes.
    pub fn text(&self, limit: usize) -> io::Result<String> {
        String::from_utf8(self.bytes(limit)?)
            .map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "the content is not UTF-8 text"))
    }

    pub fn set_bytes(&mut self, content: impl AsRef<[u8]>) -> io::Result<()> {
        abi::check(abi::content_set(self.handle, content)).map(drop)
    }

    /// Narrows the content, without a copy.
    pub fn slice(&mut self, offset: u64, length: u64) {
        abi::content_slice(self.handle, offset as i64, length as i64);
    }

    /// Opens the content as it is now. Each read is a call to the host.
    pub fn reader(&self) -> Reader<'s> {
        Reader { handle: abi::reader_open(self.handle), offset: 0, size: self.size(), session: PhantomData }
    }

    /// Starts new content. Each write is a call to the host.
    pub fn writer(&mut self) -> Writer<'_> {
        Writer { handle: abi::writer_open(self.handle), file: PhantomData }
    }

    /// Replaces the content with all that `source` gives.
    pub fn import(&mut self, mut source: impl Read) -> Result {
        self.rewrite(|_, to| Ok(io::copy(&mut source, to).map(drop)?))
    }

    /// Streams content of any size through `work`. An error leaves it as it was.
    pub fn rewrite<T>(
        &mut self,
        work: impl FnOnce(&mut BufReader<Reader>, &mut BufWriter<Writer>) -> Result<T>,
    ) -> Result<T> {
        let reader = self.reader();
        // A read buffer is zeroed first, so a small content gets a small one.
        let mut from = BufReader::with_capacity(reader.size.min(STREAM_BUFFER as u64) as usize, reader);
        let mut to = BufWriter::with_capacity(STREAM_BUFFER, self.writer());
        let result = work(&mut from, &mut to)?;
        to.into_inner().map_err(io::Error::from)?.finish()?;
        Ok(result)
    }
}

/// A content, as it was when it was opened.
#[derive(Debug)]
pub struct Reader<'s> {
    handle: i32,
    offset: u64,
    size: u64,
    session: PhantomData<&'s Session>,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.offset >= self.size {
            return Ok(0);
        }
        let count = abi::check(abi::reader_read(self.handle, self.offset as i64, buffer.into()))?;
        self.offset += count as u64;
        Ok(count as usize)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(delta) => self.offset.checked_add_signed(delta),
            SeekFrom::End(delta) => self.size.checked_add_signed(delta),
        };
        self.offset = offset.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "seek outside the content"))?;
        Ok(self.offset)
    }
}

/// New content, which counts only once it is finished.
#[derive(Debug)]
#[must_use = "a writer changes nothing until it is finished"]
pub struct Writer<'f> {
    handle: i32,
    file: PhantomData<&'f mut ()>,
}

impl Writer<'_> {
    /// Makes it the FlowFile's content.
    pub fn finish(self) -> io::Result<()> {
        abi::check(abi::writer_close(self.handle)).map(drop)
    }
}

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        abi::check(abi::writer_write(self.handle, bytes)).map(|_| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
