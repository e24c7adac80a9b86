//! The 6520 PIA, whose two ports read the four joysticks. Its interrupt lines are not modelled.

use crate::machines::Joystick;
use crate::machines::input::port_bits;

/// In a control register: the port's address gives its data, not its direction register.
const DATA_SELECTED: u8 = 0x04;

#[derive(Clone, Copy, Default)]
struct Port {
    output: u8,
    direction: u8,
    control: u8,
}

#[derive(Clone, Default)]
pub(super) struct Pia {
    pub joysticks: [Joystick; 4],
    ports: [Port; 2],
}

impl Pia {
    pub fn read(&self, register: u16) -> u8 {
        let index = usize::from(register & 1);
        let Port { output, direction, control } = self.ports[index];
        match register {
            2 | 3 => control,
            _ if control & DATA_SELECTED == 0 => direction,
            _ => {
                let [low, high] = [0, 1].map(|jack| {
                    let Joystick { up, down, left, right, .. } = self.joysticks[2 * index + jack];
                    port_bits([right, left, down, up])
                });
                (output | !direction) & !(high << 4 | low)
            }
        }
    }

    pub fn write(&mut self, register: u16, value: u8) {
        let port = &mut self.ports[usize::from(register & 1)];
        match register {
            2 | 3 => port.control = value & 0x3F,
            _ if port.control & DATA_SELECTED == 0 => port.direction = value,
            _ => port.output = value,
        }
    }
}
