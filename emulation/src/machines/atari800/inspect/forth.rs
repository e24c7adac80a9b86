//! Reads a running Forth's stacks, dictionary and threads.

use std::sync::LazyLock;

use super::super::Atari800;
use super::super::forth::{Header, symbol};
use crate::disassembly::{Flow, Instruction, InstructionBytes, Names};
use crate::firmware::FORTH;
use crate::machines::Machine;
use crate::machines::probe::{ForthView, ForthWord, Place, Variable};

/// The addresses that are needed at every step.
pub(super) struct Kernel {
    pub next: u16,
    pub do_colon: u16,
    exit: u16,
    pub new_words: u16,
    ip: u16,
    w: u16,
    do_does: u16,
    execute: u16,
    literal: u16,
    byte_literal: u16,
    branches: [u16; 4],
    strings: [u16; 2],
    return_address: [u16; 2],
    count: u16,
}

pub(super) static KERNEL: LazyLock<Kernel> = LazyLock::new(|| Kernel {
    next: symbol("NEXT"),
    do_colon: symbol("do_colon"),
    exit: symbol("EXIT"),
    new_words: symbol("FREE_SPACE"),
    ip: symbol("IP"),
    w: symbol("W"),
    do_does: symbol("do_does"),
    execute: symbol("EXECUTE"),
    literal: symbol("LIT"),
    byte_literal: symbol("CLIT"),
    branches: ["BRANCH", "ZERO_BRANCH", "RUN_LOOP", "RUN_PLUS_LOOP"].map(symbol),
    strings: ["RUN_DOT_QUOTE", "RUN_STRING"].map(symbol),
    return_address: ["R_FROM", "R"].map(symbol),
    count: symbol("COUNT"),
});

/// A code field that does nothing, which this dialect has no word for: the operand of a jump to NEXT.
pub(crate) fn no_operation() -> u16 {
    const JMP: u8 = 0x4C;
    static FIELD: LazyLock<u16> = LazyLock::new(|| {
        let [low, high] = KERNEL.next.to_le_bytes();
        let mut operands = (FORTH.origin() + 1..).zip(FORTH.bytes().windows(3));
        // The 6502 cannot jump through an address that lies across two pages.
        let found = operands.find(|(at, code)| **code == [JMP, low, high] && *at as u8 != u8::MAX);
        found.expect("primitives end with a jump to NEXT").0
    });
    *FIELD
}

/// So many bytes of NEXT tell our Forth from any other program.
const SIGNATURE_LEN: usize = 32;
/// The lowest address that the data stack can reach.
const STACK_LIMIT: u16 = 0x80;
const STACK_PAGE: u16 = 0x0100;

impl Atari800 {
    pub(super) fn runs_forth(&self) -> bool {
        let ours = &FORTH.bytes()[usize::from(KERNEL.next - FORTH.origin())..][..SIGNATURE_LEN];
        self.forth_source.is_some() || self.board.memory[KERNEL.next.into()..].starts_with(ours)
    }

    /// The cell that NEXT is about to take, or the one whose machine code is running.
    pub(super) fn running_cell(&self) -> u16 {
        let ip = self.peek_word(KERNEL.ip);
        let last = ip.wrapping_sub(2);
        let is_within =
            self.cpu.pc != KERNEL.next && self.peek_word(last) == self.peek_word(KERNEL.w);
        if is_within { last } else { ip }
    }

    /// What the word in a cell does to the flow of control.
    pub(super) fn word_flow(&self, cell: u16) -> Flow {
        let word = self.peek_word(cell);
        let nests = [KERNEL.do_colon, KERNEL.do_does].contains(&self.peek_word(word));
        match word {
            _ if word == KERNEL.exit => Flow::Return,
            _ if nests || word == KERNEL.execute => Flow::Call,
            _ => Flow::Onward,
        }
    }

    pub(super) fn name(&self, word: &Header) -> String {
        self.spelling(word).map(printable).collect()
    }

    pub(super) fn decompile(&self, address: u16, names: &Names) -> Instruction {
        let peek = |at| self.peek(at);
        let mut code_bytes = InstructionBytes::new(&peek, address);
        let code = code_bytes.word();
        let known = self.forth_words().find(|word| word.code == code).map(|word| self.name(&word));
        let name = known.unwrap_or_else(|| names.address(address, code, 4));
        let text = match code {
            _ if code == KERNEL.literal => (code_bytes.word() as i16).to_string(),
            _ if code == KERNEL.byte_literal => code_bytes.byte().to_string(),
            _ if KERNEL.branches.contains(&code) => {
                format!("{name} ${:04X}", code_bytes.here().wrapping_add(code_bytes.word()))
            }
            _ if KERNEL.strings.contains(&code) => {
                let text: String =
                    (0..code_bytes.byte()).map(|_| printable(code_bytes.byte())).collect();
                format!("{} {text}\"", if code == KERNEL.strings[0] { ".\"" } else { "FILE\"" })
            }
            _ if code == no_operation() => "·".to_owned(),
            _ if self.takes_inline_text(code) => {
                let text: String =
                    (0..code_bytes.byte()).map(|_| printable(code_bytes.byte())).collect();
                format!("{name} {text}\"")
            }
            _ => name,
        };
        code_bytes.finish(text, None, Flow::Onward)
    }

    /// Whether a definition begins by taking the counted string at its return address.
    fn takes_inline_text(&self, code: u16) -> bool {
        let [field, first, second] =
            [0, 2, 4].map(|offset| self.peek_word(code.wrapping_add(offset)));
        field == KERNEL.do_colon && KERNEL.return_address.contains(&first) && second == KERNEL.count
    }

    /// X indexes the stack, but is put by while the OS runs.
    fn stack_pointer(&self) -> u16 {
        let is_in_forth = (FORTH.origin()..KERNEL.new_words).contains(&self.cpu.pc);
        if is_in_forth { self.cpu.x } else { self.peek(symbol("KEPT_X")) }.into()
    }

    pub(super) fn forth_registers(&self) -> Vec<(&'static str, u32)> {
        let values = [
            ("IP", self.peek_word(KERNEL.ip)),
            ("W", self.peek_word(KERNEL.w)),
            ("SP", self.stack_pointer()),
            ("RP", STACK_PAGE | u16::from(self.cpu.s)),
            ("HERE", self.peek_word(symbol("user_dp"))),
        ];
        values.map(|(name, value)| (name, value.into())).into()
    }

    /// Oldest first. One with more space allotted to it is a table.
    pub(super) fn forth_variables(&self) -> Vec<Variable> {
        let (do_variable, mut end) = (symbol("do_variable"), self.peek_word(symbol("user_dp")));
        let mut variables = Vec::new();
        for word in self.forth_words().take_while(|word| word.name >= KERNEL.new_words) {
            if self.peek_word(word.code) == do_variable {
                let address = word.code.wrapping_add(2);
                let place = Place::Memory { address, len: end.saturating_sub(address).max(2) };
                variables.extend(Variable::read(self, self.name(&word), place));
            }
            end = word.name;
        }
        variables.reverse();
        variables
    }

    pub(super) fn forth_view(&self) -> ForthView {
        let kinds = [
            ("do_colon", ":"),
            ("do_variable", "VARIABLE"),
            ("do_constant", "CONSTANT"),
            ("do_user", "USER"),
            ("do_does", "DOES>"),
        ];
        let kinds = kinds.map(|(routine, kind)| (symbol(routine), kind));
        let entry = |word: Header| {
            let kind = kinds.iter().find(|kind| kind.0 == self.peek_word(word.code));
            ForthWord {
                name: self.name(&word),
                body: word.code.wrapping_add(2),
                kind: kind.map_or("CODE", |kind| kind.1),
                is_built_in: word.name < KERNEL.new_words,
            }
        };
        let words: Vec<_> = self.forth_words().map(entry).collect();
        let cells = self.stack_pointer().max(STACK_LIMIT)..symbol("STACK_EMPTY");
        let stack = cells.step_by(2).map(|at| self.peek_word(at) as i16).collect();
        ForthView { stack, running: self.running(&words), words }
    }

    /// The return stack also holds loop counts, and the 6502's own calls. A return address is
    /// known by the cell before it, which names a definition.
    fn running(&self, words: &[ForthWord]) -> Vec<String> {
        let here = self.peek_word(symbol("user_dp"));
        let owner = |cell: u16| {
            let word = words.iter().find(|word| word.body <= cell)?;
            (word.kind == ":" && cell < here).then(|| word.name.clone())
        };
        let cell = self.running_cell();
        let stacked = (STACK_PAGE + u16::from(self.cpu.s) + 1..2 * STACK_PAGE - 1)
            .map(|at| self.peek_word(at).wrapping_sub(2));
        let calls = stacked.filter(|&cell| self.word_flow(cell) == Flow::Call);
        let owners = [cell].into_iter().chain(calls).filter_map(owner);
        [self.decompile(cell, &Names::default()).text].into_iter().chain(owners).collect()
    }
}

fn printable(byte: u8) -> char {
    if matches!(byte, b' '..=b'~') { byte.into() } else { '.' }
}
