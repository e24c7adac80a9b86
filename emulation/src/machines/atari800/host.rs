//! An expansion board at $D600 that serves the files handed to the machine, and nothing else.
//!
//! No Atari had one. Its ROM, `firmware/atari800/host.6502`, describes the registers and is the H: handler.

use std::collections::BTreeMap;
use std::sync::Arc;

const COMMAND: u16 = 0;
const CHANNEL: u16 = 1;
const DATA: u16 = 2;

const OPEN: u8 = 1;
const LONGEST_NAME: usize = 255;

// CIO's own status codes.
const SUCCESS: u8 = 1;
const NOT_OPEN: u8 = 133;
const END_OF_FILE: u8 = 136;
const NOT_FOUND: u8 = 170;

#[derive(Clone, Default)]
pub(super) struct Host {
    files: BTreeMap<Vec<u8>, Arc<[u8]>>,
    /// For each of CIO's channels, its file and how much has been read.
    open: [Option<(Arc<[u8]>, usize)>; 8],
    channel: usize,
    name: Vec<u8>,
    status: u8,
}

impl Host {
    pub fn add_file(&mut self, name: &str, contents: Arc<[u8]>) {
        self.files.insert(name.to_ascii_uppercase().into(), contents);
    }

    /// What a channel has read of its file, if it is open.
    pub fn consumed(&self, channel: usize) -> Option<&[u8]> {
        self.open.get(channel)?.as_ref().map(|(file, read)| &file[..*read])
    }

    pub fn read(&mut self, register: u16) -> u8 {
        if register != DATA {
            return self.status;
        }
        let byte = self.open[self.channel].as_mut().ok_or(NOT_OPEN).and_then(|(file, read)| {
            let byte = *file.get(*read).ok_or(END_OF_FILE)?;
            *read += 1;
            Ok(byte)
        });
        self.status = byte.err().unwrap_or(SUCCESS);
        byte.unwrap_or(0)
    }

    pub fn write(&mut self, register: u16, value: u8) {
        match (register, value) {
            (CHANNEL, _) => {
                self.channel = usize::from(value >> 4 & 7);
                self.name.clear();
            }
            (DATA, _) if self.name.len() < LONGEST_NAME => {
                self.name.push(value.to_ascii_uppercase())
            }
            (COMMAND, OPEN) => {
                let name = self.name.splitn(2, |&byte| byte == b':').last().unwrap_or_default();
                self.open[self.channel] = self.files.get(name).map(|file| (file.clone(), 0));
                self.status = if self.open[self.channel].is_some() { SUCCESS } else { NOT_FOUND };
            }
            (COMMAND, _) => (self.open[self.channel], self.status) = (None, SUCCESS),
            _ => {}
        }
    }
}
