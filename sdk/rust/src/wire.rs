//! The ABI's records.

#[derive(Default)]
pub struct Record(pub Vec<u8>);

impl Record {
    pub fn number(mut self, number: i64) -> Self {
        self.0.extend(number.to_le_bytes());
        self
    }

    fn text(mut self, text: &str) -> Self {
        self.0.extend((text.len() as u32).to_le_bytes());
        self.0.extend(text.as_bytes());
        self
    }

    pub fn pairs(self, pairs: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let counted = self.number(pairs.len() as i64);
        pairs.iter().fold(counted, |record, (name, value)| record.text(name.as_ref()).text(value.as_ref()))
    }
}

/// What is left to read of a record that the host wrote.
pub struct Fields<'a>(pub &'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let (first, rest) = self.0.split_first_chunk().expect("the host's record is whole");
        self.0 = rest;
        *first
    }

    pub fn number(&mut self) -> i64 {
        i64::from_le_bytes(self.take())
    }

    pub fn text(&mut self) -> String {
        let length = u32::from_le_bytes(self.take());
        let (text, rest) = self.0.split_at(length as usize);
        self.0 = rest;
        String::from_utf8_lossy(text).into_owned()
    }

    /// Reads a number, and that many items.
    pub fn list<T, C: FromIterator<T>>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> C {
        (0..self.number()).map(|_| item(self)).collect()
    }

    pub fn pairs<C: FromIterator<(String, String)>>(&mut self) -> C {
        self.list(|fields| (fields.text(), fields.text()))
    }

    /// Reads numbers to the end.
    pub fn numbers(mut self) -> impl Iterator<Item = i64> {
        std::iter::from_fn(move || (!self.0.is_empty()).then(|| self.number()))
    }
}
