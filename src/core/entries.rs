//! The syntax of the guides, heists and captions under `assets/`. `# ` opens a section and `## ` an entry in it. Either may be followed by
//! `name: value` fields, and then by prose.

use std::str::FromStr;

/// A mistake in such a file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EntryError {
    #[error("there is no section `{0}`")]
    NoSection(&'static str),
    #[error("line {line}: the field `{name}` is missing")]
    NoField { line: usize, name: &'static str },
    #[error("line {line}: `{value}` will not do for `{name}`")]
    BadField { line: usize, name: &'static str, value: &'static str },
}

#[derive(Default)]
pub struct Entry {
    line: usize,
    pub title: &'static str,
    fields: Vec<(&'static str, &'static str)>,
    pub prose: String,
}

impl Entry {
    /// Every value of a field that may be given more than once.
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &'static str> {
        self.fields.iter().filter(move |field| field.0 == name).map(|field| field.1)
    }

    pub fn each<T: FromStr>(&self, name: &'static str) -> Result<Vec<T>, EntryError> {
        let bad = |value| EntryError::BadField { line: self.line, name, value };
        self.all(name).map(|value| value.parse().or(Err(bad(value)))).collect()
    }

    pub fn optional<T: FromStr>(&self, name: &'static str) -> Result<Option<T>, EntryError> {
        Ok(self.each(name)?.pop())
    }

    pub fn text(&self, name: &'static str) -> Result<&'static str, EntryError> {
        self.all(name).next().ok_or(EntryError::NoField { line: self.line, name })
    }

    pub fn value<T: FromStr>(&self, name: &'static str) -> Result<T, EntryError> {
        self.optional(name)?.ok_or(EntryError::NoField { line: self.line, name })
    }
}

/// A section's own fields and prose, and its entries.
pub fn section(
    guide: &'static str,
    title: &'static str,
) -> Result<(Entry, Vec<Entry>), EntryError> {
    let mut lines = (1..).zip(guide.lines());
    let heading = lines.find(|(_, line)| line.strip_prefix("# ") == Some(title));
    let (line, _) = heading.ok_or(EntryError::NoSection(title))?;
    let (mut head, mut entries) = (Entry { line, title, ..Entry::default() }, Vec::new());
    for (line, text) in lines.take_while(|(_, text)| !text.starts_with("# ")) {
        if let Some(title) = text.strip_prefix("## ") {
            entries.push(Entry { line, title, ..Entry::default() });
            continue;
        }
        let entry = entries.last_mut().unwrap_or(&mut head);
        let is_name = |name: &str| name.bytes().all(|letter| letter.is_ascii_lowercase());
        match text.split_once(": ") {
            Some(field) if entry.prose.is_empty() && is_name(field.0) => entry.fields.push(field),
            _ if text.is_empty() => {}
            _ if entry.prose.is_empty() => entry.prose += text,
            _ => entry.prose += &format!(" {text}"),
        }
    }
    Ok((head, entries))
}

#[test]
fn fields_come_before_prose_and_a_mistake_is_placed() {
    let guide = "# A\nyear: soon\n\n## One\nat: 1\nat: 2\nSome words,\nthen: more.\n# B\n## Two";
    let (head, entries) = section(guide, "A").unwrap();
    assert_eq!((entries.len(), entries[0].each("at")), (1, Ok(vec![1, 2])));
    assert_eq!(entries[0].prose, "Some words, then: more.");
    let mistakes = [head.value::<u16>("year"), entries[0].value("year")];
    assert_eq!(
        mistakes.map(|mistake| mistake.unwrap_err().to_string()),
        ["line 1: `soon` will not do for `year`", "line 4: the field `year` is missing"]
    );
    assert_eq!(section(guide, "C").err(), Some(EntryError::NoSection("C")));
}
