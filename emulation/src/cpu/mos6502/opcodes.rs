//! The opcode matrix, which the CPU and the assembler share.

macro_rules! operations {
    (documented: $($documented:ident)*; undocumented: $($undocumented:ident)*) => {
        /// What an instruction does. Undocumented ones go by their most common names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Operation {
            $($documented,)*
            $($undocumented,)*
        }

        impl Operation {
            const DOCUMENTED: &[(&str, Self)] = &[$((stringify!($documented), Self::$documented),)*];

            const fn is_documented(self) -> bool {
                matches!(self, $(Self::$documented)|*)
            }
        }
    };
}

// `Ign` is every undocumented NOP, which reads an operand and ignores it. `Usb` is SBC's twin at $EB.
operations! {
    documented:
        Adc And Asl Bcc Bcs Beq Bit Bmi Bne Bpl Brk Bvc Bvs Clc Cld Cli Clv Cmp Cpx Cpy Dec Dex Dey
        Eor Inc Inx Iny Jmp Jsr Lda Ldx Ldy Lsr Nop Ora Pha Php Pla Plp Rol Ror Rti Rts Sbc Sec Sed
        Sei Sta Stx Sty Tax Tay Tsx Txa Txs Tya;
    undocumented:
        Alr Anc Ane Arr Dcp Ign Isc Jam Las Lax Lxa Rla Rra Sax Sbx Sha Shx Shy Slo Sre Tas Usb
}

impl Operation {
    /// The documented operation with this mnemonic, in any letter case.
    pub(crate) fn from_mnemonic(word: &str) -> Option<Self> {
        let found = Self::DOCUMENTED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, operation)| operation)
    }

    pub(crate) fn opcode(self, mode: Mode) -> Option<u8> {
        (0..=u8::MAX).find(|&opcode| decode(opcode) == (self, mode))
    }
}

/// Where an instruction finds its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Implied.
    Imp,
    /// `A`
    Acc,
    /// `#$12`
    Imm,
    /// `$12`
    Zpg,
    /// `$12,X`
    Zpx,
    /// `$12,Y`
    Zpy,
    /// `$1234`
    Abs,
    /// `$1234,X`
    Abx,
    /// `$1234,Y`
    Aby,
    /// `($1234)`
    Ind,
    /// `($12,X)`
    Izx,
    /// `($12),Y`
    Izy,
    /// A branch's signed offset.
    Rel,
}

impl Mode {
    /// How many bytes follow the opcode.
    pub(crate) const fn operand_len(self) -> usize {
        match self {
            Self::Imp | Self::Acc => 0,
            Self::Abs | Self::Abx | Self::Aby | Self::Ind => 2,
            _ => 1,
        }
    }
}

pub(crate) const fn decode(opcode: u8) -> (Operation, Mode) {
    MATRIX[opcode as usize]
}

/// Whether the opcode is one of the 151 in the MOS programming manual.
pub(crate) const fn is_documented(opcode: u8) -> bool {
    decode(opcode).0.is_documented()
}

macro_rules! matrix {
    ($($operation:ident $mode:ident,)*) => { [$((Operation::$operation, Mode::$mode),)*] };
}

#[rustfmt::skip]
const MATRIX: [(Operation, Mode); 256] = matrix![
    /* 00 */ Brk Imp, Ora Izx, Jam Imp, Slo Izx, Ign Zpg, Ora Zpg, Asl Zpg, Slo Zpg,
    /* 08 */ Php Imp, Ora Imm, Asl Acc, Anc Imm, Ign Abs, Ora Abs, Asl Abs, Slo Abs,
    /* 10 */ Bpl Rel, Ora Izy, Jam Imp, Slo Izy, Ign Zpx, Ora Zpx, Asl Zpx, Slo Zpx,
    /* 18 */ Clc Imp, Ora Aby, Ign Imp, Slo Aby, Ign Abx, Ora Abx, Asl Abx, Slo Abx,
    /* 20 */ Jsr Abs, And Izx, Jam Imp, Rla Izx, Bit Zpg, And Zpg, Rol Zpg, Rla Zpg,
    /* 28 */ Plp Imp, And Imm, Rol Acc, Anc Imm, Bit Abs, And Abs, Rol Abs, Rla Abs,
    /* 30 */ Bmi Rel, And Izy, Jam Imp, Rla Izy, Ign Zpx, And Zpx, Rol Zpx, Rla Zpx,
    /* 38 */ Sec Imp, And Aby, Ign Imp, Rla Aby, Ign Abx, And Abx, Rol Abx, Rla Abx,
    /* 40 */ Rti Imp, Eor Izx, Jam Imp, Sre Izx, Ign Zpg, Eor Zpg, Lsr Zpg, Sre Zpg,
    /* 48 */ Pha Imp, Eor Imm, Lsr Acc, Alr Imm, Jmp Abs, Eor Abs, Lsr Abs, Sre Abs,
    /* 50 */ Bvc Rel, Eor Izy, Jam Imp, Sre Izy, Ign Zpx, Eor Zpx, Lsr Zpx, Sre Zpx,
    /* 58 */ Cli Imp, Eor Aby, Ign Imp, Sre Aby, Ign Abx, Eor Abx, Lsr Abx, Sre Abx,
    /* 60 */ Rts Imp, Adc Izx, Jam Imp, Rra Izx, Ign Zpg, Adc Zpg, Ror Zpg, Rra Zpg,
    /* 68 */ Pla Imp, Adc Imm, Ror Acc, Arr Imm, Jmp Ind, Adc Abs, Ror Abs, Rra Abs,
    /* 70 */ Bvs Rel, Adc Izy, Jam Imp, Rra Izy, Ign Zpx, Adc Zpx, Ror Zpx, Rra Zpx,
    /* 78 */ Sei Imp, Adc Aby, Ign Imp, Rra Aby, Ign Abx, Adc Abx, Ror Abx, Rra Abx,
    /* 80 */ Ign Imm, Sta Izx, Ign Imm, Sax Izx, Sty Zpg, Sta Zpg, Stx Zpg, Sax Zpg,
    /* 88 */ Dey Imp, Ign Imm, Txa Imp, Ane Imm, Sty Abs, Sta Abs, Stx Abs, Sax Abs,
    /* 90 */ Bcc Rel, Sta Izy, Jam Imp, Sha Izy, Sty Zpx, Sta Zpx, Stx Zpy, Sax Zpy,
    /* 98 */ Tya Imp, Sta Aby, Txs Imp, Tas Aby, Shy Abx, Sta Abx, Shx Aby, Sha Aby,
    /* A0 */ Ldy Imm, Lda Izx, Ldx Imm, Lax Izx, Ldy Zpg, Lda Zpg, Ldx Zpg, Lax Zpg,
    /* A8 */ Tay Imp, Lda Imm, Tax Imp, Lxa Imm, Ldy Abs, Lda Abs, Ldx Abs, Lax Abs,
    /* B0 */ Bcs Rel, Lda Izy, Jam Imp, Lax Izy, Ldy Zpx, Lda Zpx, Ldx Zpy, Lax Zpy,
    /* B8 */ Clv Imp, Lda Aby, Tsx Imp, Las Aby, Ldy Abx, Lda Abx, Ldx Aby, Lax Aby,
    /* C0 */ Cpy Imm, Cmp Izx, Ign Imm, Dcp Izx, Cpy Zpg, Cmp Zpg, Dec Zpg, Dcp Zpg,
    /* C8 */ Iny Imp, Cmp Imm, Dex Imp, Sbx Imm, Cpy Abs, Cmp Abs, Dec Abs, Dcp Abs,
    /* D0 */ Bne Rel, Cmp Izy, Jam Imp, Dcp Izy, Ign Zpx, Cmp Zpx, Dec Zpx, Dcp Zpx,
    /* D8 */ Cld Imp, Cmp Aby, Ign Imp, Dcp Aby, Ign Abx, Cmp Abx, Dec Abx, Dcp Abx,
    /* E0 */ Cpx Imm, Sbc Izx, Ign Imm, Isc Izx, Cpx Zpg, Sbc Zpg, Inc Zpg, Isc Zpg,
    /* E8 */ Inx Imp, Sbc Imm, Nop Imp, Usb Imm, Cpx Abs, Sbc Abs, Inc Abs, Isc Abs,
    /* F0 */ Beq Rel, Sbc Izy, Jam Imp, Isc Izy, Ign Zpx, Sbc Zpx, Inc Zpx, Isc Zpx,
    /* F8 */ Sed Imp, Sbc Aby, Ign Imp, Isc Aby, Ign Abx, Sbc Abx, Inc Abx, Isc Abx,
];
