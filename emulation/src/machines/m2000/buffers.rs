//! Buffers: memory as unsigned items of one, two or four bytes. They have no addresses here.

use super::Outcome;
use super::encodings::{bytes_of, string_of};
use super::value::{Value, check_count};

#[derive(Clone)]
pub(super) struct Buffer {
    pub bytes: Vec<u8>,
    item: usize,
}

impl Buffer {
    /// One that is made again keeps its bytes.
    pub fn new(item: usize, count: usize, old: Option<&Self>) -> Outcome<Self> {
        check_count(count)?;
        let mut bytes = old.map(|old| old.bytes.clone()).unwrap_or_default();
        bytes.resize(item * count, 0);
        Ok(Self { bytes, item })
    }

    /// With a size of its own, an item's index counts bytes.
    fn extent(&self, index: &Value, size: Option<&Value>) -> Outcome<(usize, usize)> {
        Ok(match size {
            Some(size) => (index.count()?, size.count()?.min(size_of::<u32>())),
            None => (index.count()?.saturating_mul(self.item), self.item),
        })
    }

    fn range(&self, start: usize, length: usize) -> Outcome<std::ops::Range<usize>> {
        let end = start.checked_add(length).filter(|&end| end <= self.bytes.len());
        Ok(start..end.ok_or("this is outside the buffer")?)
    }

    pub fn read(&self, index: &Value, size: Option<&Value>) -> Outcome<Value> {
        let (start, size) = self.extent(index, size)?;
        let bytes = self.bytes[self.range(start, size)?].iter().rev();
        Ok(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)).into())
    }

    /// All of it, or so many bytes from an item, as a string.
    pub fn text(&self, part: &[Value]) -> Outcome<Value> {
        let range = match part {
            [index, length] => self.range(self.extent(index, None)?.0, length.count()?)?,
            [] => 0..self.bytes.len(),
            _ => return Err("not supported: `eval$()` of a buffer with no length".into()),
        };
        string_of(&self.bytes[range])
    }

    pub fn write(&mut self, index: &Value, value: &Value, size: Option<&Value>) -> Outcome {
        let (start, size) = self.extent(index, size)?;
        let bytes: Vec<u8> = match value {
            Value::Text(_) | Value::Bytes(_) => bytes_of(value)?,
            _ => value.integer()?.to_le_bytes()[..size].to_vec(),
        };
        let range = self.range(start, bytes.len())?;
        self.bytes[range].copy_from_slice(&bytes);
        Ok(())
    }
}
