use std::fmt;

use crate::Place;

/// A name and a value from a game's header, such as `[Event "Club night"]`.
///
/// ```
/// use draughts_pdn::Tag;
///
/// let tag = Tag::new("Event", r#"The "Old 14th" match"#)?;
/// assert_eq!(tag.to_string(), r#"[Event "The \"Old 14th\" match"]"#);
/// assert!(Tag::new("two words", "").is_err());
/// # Ok::<(), draughts_pdn::TagNameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tag {
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) place: Place,
}

impl Tag {
    /// A tag with any value. Its line ends become `\n`, as the reader gives them.
    ///
    /// # Errors
    /// Unless the name is a capital letter followed by letters, digits and `_`.
    pub fn new(name: &str, value: impl Into<String>) -> Result<Self, TagNameError> {
        if is_standard_name(name) {
            Ok(Self::standard(name, value.into().replace("\r\n", "\n").replace('\r', "\n")))
        } else {
            Err(TagNameError(name.into()))
        }
    }

    /// A tag whose name is known to be valid.
    pub(crate) fn standard(name: &str, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into(), place: Place::default() }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value, with no escapes.
    pub fn value(&self) -> &str {
        &self.value
    }

    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// The value of the first tag called `name`.
pub(crate) fn value_of<'a>(tags: &'a [Tag], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.is(name)).map(Tag::value)
}

/// Where the first tag called `name` is that has a value: `?` stands for an unknown one.
pub(crate) fn known(tags: &[Tag], name: &str) -> Option<usize> {
    tags.iter().position(|tag| tag.is(name) && !matches!(tag.value.trim(), "" | "?" | "-"))
}

/// Replaces the value of the first tag of that name, or adds the tag.
pub(crate) fn put(tags: &mut Vec<Tag>, tag: Tag) {
    match tags.iter_mut().find(|old| old.is(&tag.name)) {
        Some(old) => old.value = tag.value,
        None => tags.push(tag),
    }
}

pub(crate) fn is_standard_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.value) == (&other.name, &other.value)
    }
}

impl Eq for Tag {}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} \"{}\"]", self.name, self.value.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

/// A name that PDN does not allow for a tag.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} cannot name a tag: it must be a capital letter followed by letters, digits and _")]
pub struct TagNameError(String);

impl TagNameError {
    /// A stable error code for programs to act on: `bad-tag`.
    ///
    /// ```
    /// use draughts_pdn::Tag;
    ///
    /// assert_eq!(Tag::new("two words", "").unwrap_err().code(), "bad-tag");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-tag"
    }
}
