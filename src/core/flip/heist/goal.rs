//! A test on one field of the machine's position: `FIELD = JSON`, or `FIELD >= NUMBER`.

use std::str::FromStr;

use serde_json::Value;

pub(super) struct Condition {
    field: String,
    test: Test,
}

enum Test {
    Is(Value),
    AtLeast(i64),
}

impl FromStr for Condition {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (field, test) = match (text.split_once(" = "), text.split_once(" >= ")) {
            (Some((field, value)), _) => (field, Test::Is(value.parse().or(Err(()))?)),
            (_, Some((field, least))) => (field, Test::AtLeast(least.parse().or(Err(()))?)),
            _ => return Err(()),
        };
        Ok(Self { field: field.to_owned(), test })
    }
}

impl Condition {
    pub fn holds(&self, position: &Value) -> bool {
        let found = &position[&self.field];
        match &self.test {
            Test::Is(value) => found == value,
            Test::AtLeast(least) => found.as_i64().is_some_and(|found| found >= *least),
        }
    }
}
