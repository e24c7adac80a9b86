//! The mnemonics that stand for several instructions, such as `mwa` and `jne`.

use super::instructions::{Operand, choose};
use super::pass::Pass;
use super::text::split;
use super::{Outcome, unsupported};
use crate::cpu::mos6502::opcodes::Mode;
use crate::cpu::mos6502::opcodes::Operation::{self, *};

const WORDS: [&str; 24] = [
    "mva", "mvx", "mvy", "mwa", "mwx", "mwy", "add", "sub", "inw", "dew", "adw", "sbw", "adb",
    "sbb", "cpw", "cpb", "phr", "plr", "inl", "ind", "del", "ded", "cpl", "cpd",
];
/// Each condition beside its opposite.
const CONDITIONS: [(&str, Operation); 8] = [
    ("eq", Beq),
    ("ne", Bne),
    ("cs", Bcs),
    ("cc", Bcc),
    ("mi", Bmi),
    ("pl", Bpl),
    ("vs", Bvs),
    ("vc", Bvc),
];

pub(super) fn branch_of(condition: &str) -> Option<Operation> {
    CONDITIONS.iter().find(|known| known.0 == condition).map(|known| known.1)
}

pub(super) fn is_shorthand(word: &str) -> bool {
    WORDS.contains(&word) || word.strip_prefix(['j', 'r', 's']).and_then(branch_of).is_some()
}

pub(super) fn is_move(word: &str) -> bool {
    WORDS[..6].iter().any(|known| word.split(':').next() == Some(known))
}

type Step = (Operation, Operand);

impl Operand {
    fn low(self) -> Self {
        Self { value: if self.mode == Mode::Imm { self.value & 0xFF } else { self.value }, ..self }
    }

    /// One byte of a longer number, counting from the lowest.
    fn byte(self, index: usize) -> Self {
        let value = match self.mode {
            Mode::Imm if let (1, Some(byte)) = (index, self.next_byte) => byte,
            Mode::Imm => self.value >> (8 * index) & 0xFF,
            _ => self.value.saturating_add(index as i64),
        };
        Self { value, ..self }
    }

    /// With `moves_y`, an `iny` has come between the two bytes.
    fn high(self, moves_y: bool) -> Self {
        let value = match self.mode {
            Mode::Imm => self.next_byte.unwrap_or(self.value >> 8 & 0xFF),
            Mode::Izy | Mode::Aby if moves_y => self.value,
            _ => self.value.saturating_add(1),
        };
        Self { value, ..self }
    }
}

/// The bytes that `inw`, `cpl` and their kin work on.
fn width_in(word: &str) -> usize {
    "bwld".find(&word[2..]).map_or(1, |at| at + 1)
}

/// The steps, with a BNE after each group but the last that leads to the end of them all.
fn until_nonzero(groups: &[Vec<Step>]) -> Outcome<Vec<Step>> {
    let mut steps = Vec::new();
    for group in groups.iter().rev() {
        steps = if steps.is_empty() {
            group.clone()
        } else {
            [group.clone(), over(Bne, steps)?].concat()
        };
    }
    Ok(steps)
}

/// A branch over the steps, whose operand is the distance, and then the steps.
fn over(branch: Operation, mut steps: Vec<Step>) -> Outcome<Vec<Step>> {
    let mut length = 0;
    for &(operation, operand) in &steps {
        let mode =
            if operand.mode == Mode::Rel { Mode::Rel } else { choose(operation, operand)?.1 };
        length += 1 + mode.operand_len() as i64;
    }
    steps.insert(0, (branch, Operand::new(Mode::Rel, length)));
    Ok(steps)
}

fn implied(operations: &[Operation]) -> Vec<Step> {
    operations.iter().map(|&operation| (operation, Operand::NONE)).collect()
}

impl Pass<'_, '_> {
    pub fn shorthand(&mut self, word: &str, text: &str) -> Outcome {
        let texts = match word {
            "phr" | "plr" => Vec::new(),
            _ if word.starts_with('j')
                || matches!(word, "add" | "sub")
                || matches!(&word[..2], "in" | "de") =>
            {
                vec![text]
            }
            _ => split(text, char::is_whitespace),
        };
        let (mut operands, mut starts_with_place) = (Vec::<Operand>::new(), false);
        for text in texts.into_iter().filter(|it| !it.is_empty()) {
            let text = match (word, &operands[..]) {
                ("add" | "sub", _) => self.label_operand(text, 2)?,
                ("mva", []) => self.label_operand(text, 1)?,
                ("mva", &[from]) => {
                    let load =
                        1 + choose(Lda, from)?.1.operand_len() + usize::from(from.step.is_some());
                    self.label_operand(text, load as i64 + 1)?
                }
                _ => text,
            };
            self.has_named_place = false;
            operands.push(self.operand(text)?);
            starts_with_place |= self.has_named_place && operands.len() == 1;
        }
        let moves_y = operands.iter().any(|operand| operand.mode == Mode::Izy);
        let is_awkward =
            |it: &Operand| it.step.is_some() || matches!(it.mode, Mode::Izx | Mode::Ind);
        if (word.contains('w')
            || matches!(&word[..2], "in" | "de")
            || matches!(word, "cpl" | "cpd"))
            && (operands.iter().any(is_awkward)
                || moves_y && !matches!(&word[..2], "mw" | "ad" | "sb"))
        {
            return unsupported(&format!("`{word}` with such an operand"));
        }
        let between = implied(if moves_y { &[Iny] } else { &[] });
        let (load, store) = match word.as_bytes()[2] {
            b'x' => (Ldx, Stx),
            b'y' => (Ldy, Sty),
            _ => (Lda, Sta),
        };
        let (prepare, combine) = if word.starts_with('a') { (Clc, Adc) } else { (Sec, Sbc) };
        let prepare = (prepare, Operand::NONE);
        match (word, &operands[..]) {
            ("phr", _) => self.emit_all(&implied(&[Pha, Txa, Pha, Tya, Pha])),
            ("plr", _) => self.emit_all(&implied(&[Pla, Tay, Pla, Tax, Pla])),
            ("add" | "sub", &[it]) => self.emit_all(&[prepare, (combine, it)]),
            ("mva" | "mvx" | "mvy", &[from, to]) => {
                // Only a number after `#` is remembered.
                self.move_byte((load, from), (store, to), text.starts_with('#'))
            }
            ("mwa" | "mwx" | "mwy", &[from, to]) => {
                self.move_byte((load, from.low()), (store, to), text.starts_with('#'))?;
                self.keeping_registers(&between)?;
                let (from_high, to) = (from.high(moves_y), (store, to.high(moves_y)));
                // Equal bytes share one load, but not a label's, since that would move it.
                if from.mode == Mode::Imm
                    && !starts_with_place
                    && from.next_byte.is_none()
                    && from.low().value == from_high.value
                {
                    return self.keeping_registers(&[to]);
                }
                self.move_byte((load, from_high), to, text.starts_with('#'))
            }
            ("inw" | "inl" | "ind", &[it]) => {
                let groups: Vec<_> =
                    (0..width_in(word)).map(|at| vec![(Inc, it.byte(at))]).collect();
                self.emit_all(&until_nonzero(&groups)?)
            }
            ("dew" | "del" | "ded", &[it]) => {
                let mut steps = vec![(Dec, it.byte(width_in(word) - 1))];
                for byte in (0..width_in(word) - 1).rev().map(|at| it.byte(at)) {
                    steps = [vec![(Lda, byte)], over(Bne, steps)?, vec![(Dec, byte)]].concat();
                }
                self.emit_all(&steps)
            }
            ("cpb" | "cpw" | "cpl" | "cpd", &[left, right]) => {
                self.compare(left, right, width_in(word), false)
            }
            (
                "adb" | "sbb",
                &[left @ Operand { mode: Mode::Imm, .. }, right @ to]
                | &[left @ to, right]
                | &[left, right, to],
            ) => self.emit_all(&[(Lda, left), prepare, (combine, right), (Sta, to)]),
            ("adw" | "sbw", &[it, right])
                if right.mode == Mode::Imm
                    && right.next_byte.is_none()
                    && (-0xFF..=0xFF).contains(&right.value)
                    && !moves_y =>
            {
                self.emit_all(&[prepare, (Lda, it), (combine, right), (Sta, it)])?;
                let (branch, carry) = if word == "adw" { (Bcc, Inc) } else { (Bcs, Dec) };
                self.branch_over(branch, &[(carry, it.high(false))])
            }
            ("adw" | "sbw", &[left @ to, right] | &[left, right, to]) => {
                self.emit_all(&[prepare, (Lda, left.low()), (combine, right.low()), (Sta, to)])?;
                self.emit_all(&between)?;
                let [left, right, to] = [left, right, to].map(|it| it.high(moves_y));
                self.emit_all(&[(Lda, left), (combine, right), (Sta, to)])
            }
            (_, &[target]) if word.starts_with('j') => self.jump_if(&word[1..], target),
            _ => Err(format!("`{word}` has the wrong number of operands")),
        }
    }

    /// Compares from the highest byte down. A `left` of `@` is already in A.
    pub fn compare(
        &mut self,
        left: Operand,
        right: Operand,
        width: usize,
        skips_zero: bool,
    ) -> Outcome {
        let is_plain = |it: Operand| {
            it.step.is_none() && !matches!(it.mode, Mode::Imp | Mode::Izx | Mode::Izy | Mode::Ind)
        };
        if width > 4 || width > 1 && !(is_plain(left) && is_plain(right)) {
            return unsupported("comparison of several bytes with such an operand");
        }
        let group = |at: usize| {
            let [left, right] = [left, right].map(|it| if width > 1 { it.byte(at) } else { it });
            let is_needless = skips_zero && right.mode == Mode::Imm && right.value == 0;
            let steps = [
                (left.mode != Mode::Imp).then_some((Lda, left)),
                (!is_needless).then_some((Cmp, right)),
            ];
            steps.into_iter().flatten().collect()
        };
        self.emit_all(&until_nonzero(&(0..width).rev().map(group).collect::<Vec<_>>())?)
    }

    /// Under `opt r+`, a number that the register still holds is not loaded again.
    fn move_byte(&mut self, load: Step, store: Step, is_number: bool) -> Outcome {
        let (Some(mut held), true) = (self.held, is_number) else {
            return self.emit_all(&[load, store]);
        };
        let register = [Ldx, Ldy].iter().position(|&it| it == load.0).map_or(0, |at| at + 1);
        let value = Some(load.1.value as u8);
        let is_held = std::mem::replace(&mut held[register], value) == value;
        self.held = Some(held);
        self.keeping_registers(&[load, store][usize::from(is_held)..])
    }

    fn keeping_registers(&mut self, steps: &[Step]) -> Outcome {
        let (held, outcome) = (self.held, self.emit_all(steps));
        self.held = held;
        outcome
    }

    pub fn forget_registers(&mut self) {
        self.held = self.held.map(|_| [None; 3]);
    }

    /// A branch if that reaches, and else the opposite branch round a jump.
    pub fn jump_if(&mut self, condition: &str, target: Operand) -> Outcome {
        let index = CONDITIONS.iter().position(|known| known.0 == condition).expect("it is a jump");
        match i8::try_from(target.value.saturating_sub(self.output.here() + 2)) {
            Ok(_) if target.mode == Mode::Abs => self.emit(CONDITIONS[index].1, target),
            _ => self.branch_over(CONDITIONS[index ^ 1].1, &[(Jmp, target)]),
        }
    }

    fn branch_over(&mut self, branch: Operation, steps: &[Step]) -> Outcome {
        self.emit_all(&over(branch, steps.to_vec())?)
    }

    fn emit_all(&mut self, steps: &[Step]) -> Outcome {
        steps.iter().try_for_each(|&(operation, operand)| match operand.mode {
            Mode::Rel => {
                let target = self.output.here() + 2 + operand.value;
                self.emit(operation, Operand::new(Mode::Abs, target))
            }
            _ => self.emit(operation, operand),
        })
    }
}
