//! The finishes that stars open for the remakes' tables and the machines' monitors. Each is stored
//! by the id of its reward, and one that this version does not know is taken as the classic.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TableFinish {
    Midnight,
    Claret,
    Gilt,
    #[default]
    #[serde(other)]
    Classic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MonitorFinish {
    Charcoal,
    Cherry,
    Brass,
    #[default]
    #[serde(other)]
    Classic,
}

impl TableFinish {
    /// In the order that they open.
    pub const ALL: [Self; 4] = [Self::Classic, Self::Midnight, Self::Claret, Self::Gilt];

    pub fn is_classic(&self) -> bool {
        *self == Self::Classic
    }
}

impl MonitorFinish {
    /// In the order that they open.
    pub const ALL: [Self; 4] = [Self::Classic, Self::Charcoal, Self::Cherry, Self::Brass];

    pub fn is_classic(&self) -> bool {
        *self == Self::Classic
    }
}
