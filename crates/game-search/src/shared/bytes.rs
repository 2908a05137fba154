//! What all our files have in common, in every version: a magic number, a version, a length, a body
//! and a checksum.
#![allow(missing_docs, clippy::missing_errors_doc, reason = "it is public only for this workspace")]

/// Why bytes are not a whole file of the expected kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    OtherKind,
    UnknownVersion(u32),
    Truncated,
    Damaged,
}

#[derive(Debug)]
pub struct Format {
    pub magic: [u8; 8],
    pub version: u32,
}

impl Format {
    pub fn wrap(&self, body: &[u8]) -> Vec<u8> {
        let length = (body.len() as u64).to_le_bytes();
        let mut file = [&self.magic, &self.version.to_le_bytes()[..], &length, body].concat();
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    /// The file's version, which may be an earlier one, and its body.
    pub fn unwrap<'a>(&self, file: &'a [u8]) -> Result<(u32, Reader<'a>), Flaw> {
        if file.is_empty() || !file.iter().zip(self.magic).all(|(&byte, magic)| byte == magic) {
            return Err(Flaw::OtherKind);
        }
        let mut reader = Reader(file);
        reader.take(self.magic.len()).ok_or(Flaw::Truncated)?;
        let version = reader.u32().ok_or(Flaw::Truncated)?;
        let length = reader.u64().and_then(|length| length.try_into().ok());
        let body = length.and_then(|length| reader.take(length)).ok_or(Flaw::Truncated)?;
        let checksum = reader.u32().ok_or(Flaw::Truncated)?;
        if !reader.0.is_empty() || checksum != crc32fast::hash(&file[..file.len() - 4]) {
            return Err(Flaw::Damaged);
        }
        // This comes last, so that damage does not pass for another version.
        if !(1..=self.version).contains(&version) {
            return Err(Flaw::UnknownVersion(version));
        }
        Ok((version, Reader(body)))
    }
}

/// The bytes that are left. Numbers are little-endian.
#[derive(Clone, Debug)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    #[inline]
    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    #[inline]
    pub fn u64(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// Unsigned LEB128.
    #[inline]
    pub fn varint(&mut self) -> Option<usize> {
        let mut number = 0u64;
        for shift in (0..63).step_by(7) {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().ok();
            }
        }
        None
    }
}

#[inline]
pub fn push_varint(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
