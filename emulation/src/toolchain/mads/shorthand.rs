//! The mnemonics that stand for several instructions, such as `mwa` and `jne`.

use super::instructions::{Operand, choose};
use super::pass::Pass;
use super::text::split;
use super::{Outcome, unsupported};
use crate::cpu::mos6502::opcodes::Mode;
use crate::cpu::mos6502::opcodes::Operation::{self, *};

const WORDS: [&str; 18] = [
    "mva", "mvx", "mvy", "mwa", "mwx", "mwy", "add", "sub", "inw", "dew", "adw", "sbw", "adb",
    "sbb", "cpw", "cpb", "phr", "plr",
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

type Step = (Operation, Operand);

impl Operand {
    fn low(self) -> Self {
        Self { value: if self.mode == Mode::Imm { self.value & 0xFF } else { self.value }, ..self }
    }

    /// With `moves_y`, an `iny` has come between the two bytes.
    fn high(self, moves_y: bool) -> Self {
        let value = match self.mode {
            Mode::Imm => self.value >> 8 & 0xFF,
            Mode::Izy | Mode::Aby if moves_y => self.value,
            _ => self.value.saturating_add(1),
        };
        Self { value, ..self }
    }
}

fn implied(operations: &[Operation]) -> Vec<Step> {
    operations.iter().map(|&operation| (operation, Operand::NONE)).collect()
}

impl Pass<'_, '_> {
    pub fn shorthand(&mut self, word: &str, text: &str) -> Outcome {
        let texts = match word {
            "phr" | "plr" => Vec::new(),
            _ if word.starts_with('j') || matches!(word, "add" | "sub" | "inw" | "dew") => {
                vec![text]
            }
            _ => split(text, char::is_whitespace),
        };
        let operands = texts.into_iter().filter(|it| !it.is_empty()).map(|it| self.operand(it));
        let operands = operands.collect::<Outcome<Vec<_>>>()?;
        let moves_y = operands.iter().any(|operand| operand.mode == Mode::Izy);
        let is_awkward =
            |it: &Operand| it.step.is_some() || matches!(it.mode, Mode::Izx | Mode::Ind);
        if word.contains('w')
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
            ("mva" | "mvx" | "mvy", &[from, to]) => self.emit_all(&[(load, from), (store, to)]),
            ("mwa" | "mwx" | "mwy", &[from, to]) => {
                self.emit_all(&[(load, from.low()), (store, to)])?;
                self.emit_all(&between)?;
                if from.mode != Mode::Imm || from.low().value != from.high(false).value {
                    self.emit(load, from.high(moves_y))?;
                }
                self.emit(store, to.high(moves_y))
            }
            ("inw", &[it]) => {
                self.emit(Inc, it)?;
                self.branch_over(Bne, &[(Inc, it.high(false))])
            }
            ("dew", &[it]) => {
                self.emit(Lda, it)?;
                self.branch_over(Bne, &[(Dec, it.high(false))])?;
                self.emit(Dec, it)
            }
            ("cpb", &[left, right]) => self.emit_all(&[(Lda, left), (Cmp, right)]),
            ("cpw", &[left, right]) => {
                self.emit_all(&[(Lda, left.high(false)), (Cmp, right.high(false))])?;
                self.branch_over(Bne, &[(Lda, left.low()), (Cmp, right.low())])
            }
            ("adb" | "sbb", &[left @ to, right] | &[left, right, to]) => {
                self.emit_all(&[(Lda, left), prepare, (combine, right), (Sta, to)])
            }
            ("adw" | "sbw", &[it, right])
                if right.mode == Mode::Imm && (-0xFF..=0xFF).contains(&right.value) && !moves_y =>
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

    /// A branch if that reaches, and else the opposite branch round a jump.
    fn jump_if(&mut self, condition: &str, target: Operand) -> Outcome {
        let index = CONDITIONS.iter().position(|known| known.0 == condition).expect("it is a jump");
        match i8::try_from(target.value.saturating_sub(self.output.here() + 2)) {
            Ok(_) if target.mode == Mode::Abs => self.emit(CONDITIONS[index].1, target),
            _ => self.branch_over(CONDITIONS[index ^ 1].1, &[(Jmp, target)]),
        }
    }

    fn branch_over(&mut self, branch: Operation, steps: &[Step]) -> Outcome {
        let mut end = self.output.here() + 2;
        for &(operation, operand) in steps {
            end += 1 + choose(operation, operand)?.1.operand_len() as i64;
        }
        self.emit(branch, Operand::new(Mode::Abs, end))?;
        self.emit_all(steps)
    }

    fn emit_all(&mut self, steps: &[Step]) -> Outcome {
        steps.iter().try_for_each(|&(operation, operand)| self.emit(operation, operand))
    }
}
