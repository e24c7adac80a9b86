//! The 6520 PIA, whose two ports read the four joysticks. Its interrupt lines are not modelled.

/// In a control register: the port's address gives its data, not its direction register.
const DATA_SELECTED: u8 = 0x04;

/// Which of a joystick's switches are closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Joystick {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
}

impl Joystick {
    fn grounded_lines(self) -> u8 {
        [self.right, self.left, self.down, self.up]
            .into_iter()
            .fold(0, |bits, closed| bits << 1 | u8::from(closed))
    }
}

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
                let [low, high] =
                    [0, 1].map(|jack| self.joysticks[2 * index + jack].grounded_lines());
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
