//! The 6520 PIA, whose two ports read the four joysticks.
//!
//! Nothing is on the serial bus to drive its interrupt lines, so only a port's own second control
//! line can raise one, when it is turned from an output into an input.

use crate::machines::Joystick;
use crate::machines::input::port_bits;

/// The bits of a control register.
mod control {
    /// The port's address gives its data, not its direction register.
    pub const DATA_SELECTED: u8 = 0x04;
    pub const LINE_MODE: u8 = 0x38;
    /// These two are for when the line is an input.
    pub const IRQ_ENABLED: u8 = 0x08;
    pub const ON_RISE: u8 = 0x10;
    pub const HANDSHAKE: u8 = 0x20;
    pub const PULSE: u8 = 0x28;
    pub const LOW: u8 = 0x30;
    pub const HIGH: u8 = 0x38;
    pub const FLAG: u8 = 0x40;
}

/// What the control line has done as an output.
#[derive(Clone, Copy, Default, PartialEq)]
enum Edge {
    #[default]
    None,
    Fell,
    FellAndRose,
}

#[derive(Clone, Copy, Default)]
struct Port {
    output: u8,
    direction: u8,
    control: u8,
    edge: Edge,
}

impl Port {
    /// The two ports' control lines are wired differently inside the chip.
    fn set_control(&mut self, value: u8, is_port_a: bool) {
        let mut flag = 0;
        self.edge = match (value & control::LINE_MODE, self.edge) {
            (control::LOW, _) => Edge::Fell,
            (control::HIGH, Edge::Fell) => Edge::FellAndRose,
            (control::HIGH | control::HANDSHAKE, edge) => edge,
            (control::PULSE, _) => Edge::None,
            (_, edge) => {
                let is_seen = match is_port_a {
                    true => edge != Edge::None && value & control::ON_RISE != 0,
                    false => edge == Edge::FellAndRose,
                };
                flag = if is_seen { control::FLAG } else { self.control & control::FLAG };
                Edge::None
            }
        };
        self.control = value & 0x3F | flag;
    }
}

#[derive(Clone, Default)]
pub(super) struct Pia {
    pub joysticks: [Joystick; 4],
    ports: [Port; 2],
}

impl Pia {
    pub fn read(&mut self, register: u16) -> u8 {
        let index = usize::from(register & 1);
        let Port { output, direction, control, .. } = self.ports[index];
        match register {
            2 | 3 => control,
            _ if control & control::DATA_SELECTED == 0 => direction,
            _ => {
                self.ports[index].control &= !control::FLAG;
                let [low, high] = [0, 1].map(|jack| {
                    let Joystick { up, down, left, right, .. } = self.joysticks[2 * index + jack];
                    port_bits([right, left, down, up])
                });
                (output | !direction) & !(high << 4 | low)
            }
        }
    }

    pub fn irq(&self) -> bool {
        let raised = control::FLAG | control::IRQ_ENABLED;
        self.ports.iter().any(|port| port.control & raised == raised)
    }

    /// Whether a write to port B would go nowhere, all its lines being inputs.
    pub fn ignores_port_b(&self) -> bool {
        self.ports[1].control & control::DATA_SELECTED != 0 && self.ports[1].direction == 0
    }

    pub fn write(&mut self, register: u16, value: u8) {
        let port = &mut self.ports[usize::from(register & 1)];
        match register {
            2 | 3 => port.set_control(value, register == 2),
            _ if port.control & control::DATA_SELECTED == 0 => port.direction = value,
            _ => port.output = value,
        }
    }
}
