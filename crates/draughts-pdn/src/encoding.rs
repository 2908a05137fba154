use std::fmt;
use std::str::FromStr;

use crate::diagnostic::excerpt;

/// A character encoding, for [`Reader::encoding`](crate::Reader::encoding).
///
/// It is parsed from a label of the WHATWG Encoding Standard, in any case, such as `utf-8`,
/// `utf-16le`, `latin1`, `windows-1250`, `cp866` or `koi8-r`. It prints as its standard name.
///
/// ```
/// use draughts_pdn::Encoding;
///
/// assert_eq!("CP1251".parse::<Encoding>()?.to_string(), "windows-1251");
/// assert!("morse".parse::<Encoding>().is_err());
/// # Ok::<(), draughts_pdn::UnknownEncoding>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias("charset", "code page"))]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| UnknownEncoding(label.into()))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is not a known encoding; try a label such as utf-8, utf-16le, latin1 or windows-1251",
    excerpt(.0)
)]
pub struct UnknownEncoding(String);
