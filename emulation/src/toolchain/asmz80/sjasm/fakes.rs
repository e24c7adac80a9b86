//! What SjASMPlus makes of operands that no one instruction takes.

use super::Syntax;
use crate::toolchain::asmz80::encode::Part;
use crate::toolchain::asmz80::opcodes::{SHIFTS, instruction};
use crate::toolchain::asmz80::operand::Operand::{self, At, Indexed, Register as Reg};
use crate::toolchain::asmz80::operand::Register::{self, Af, Byte, Pair, ShadowAf};
use crate::toolchain::assembly::expression::{Binary, Expression, Term};

type Step<'a> = (&'a str, &'a [Operand]);

fn all(steps: &[Step]) -> Option<Vec<Part>> {
    let parts = steps.iter().map(|(mnemonic, operands)| instruction(mnemonic, operands));
    Some(parts.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

/// The high half of a pair, and the low.
fn halves(operand: &Operand) -> Option<[Operand; 2]> {
    let &Reg(Pair(pair @ 0..=2, prefix)) = operand else { return None };
    Some([0, 1].map(|low| Reg(Byte(2 * pair + low, prefix))))
}

/// `None` where SjASMPlus does as pasmo does.
pub(in crate::toolchain::asmz80) fn fake(
    mnemonic: &str,
    operands: &[Operand],
    syntax: Syntax,
) -> Option<Vec<Part>> {
    let one = |operands: &[Operand]| {
        single(mnemonic, operands).or_else(|| instruction(mnemonic, operands))
    };
    let joined = |parts: Option<Vec<Vec<Part>>>| parts.map(|parts| parts.concat());
    let each = |size| joined(operands.chunks(size).map(one).collect());
    match (mnemonic, operands) {
        ("pop", _) if syntax.reverses_pop => {
            joined(operands.rchunks(1).map(one).collect()).filter(|it| !it.is_empty())
        }
        ("push" | "pop" | "inc" | "dec", [_, _, ..]) => each(1),
        ("sub", [Reg(Pair(..)), _]) => single(mnemonic, operands),
        // `sub a,b` is `sub a` and then `sub b`.
        ("sub" | "and" | "or" | "xor" | "cp", [_, _, ..]) if syntax.lists_operands => each(1),
        (_, [Reg(_) | At(Register::HL), _, ..]) if SHIFTS.contains(&mnemonic) => each(1),
        (_, [_, _, _, _, ..]) => each(2),
        _ => single(mnemonic, operands),
    }
}

fn single(mnemonic: &str, operands: &[Operand]) -> Option<Vec<Part>> {
    let exchange: Step = ("ex", &[Reg(Register::DE), Reg(Register::HL)]);
    let clear_carry: Step = ("or", &[Reg(Register::A)]);
    match (mnemonic, operands) {
        ("sub", [Reg(Register::HL), Reg(Pair(..))]) => all(&[clear_carry, ("sbc", operands)]),
        ("add" | "adc" | "sub" | "sbc", &[Reg(Register::DE), Reg(other)]) => {
            let exchanged = match other {
                Register::DE => Register::HL,
                Register::HL => Register::DE,
                other => other,
            };
            let operands = &[Reg(Register::HL), Reg(exchanged)];
            match mnemonic {
                "sub" => all(&[clear_carry, exchange, ("sbc", operands), exchange]),
                _ => all(&[exchange, (mnemonic, operands), exchange]),
            }
        }
        ("ld", [to, from]) => load_pair(to, from),
        ("ldi" | "ldd", [to, from]) => {
            load_and_step(if mnemonic == "ldi" { "inc" } else { "dec" }, to, from)
        }
        ("ex", &[Reg(pair), At(Register::SP)]) => instruction("ex", &[At(Register::SP), Reg(pair)]),
        ("sla", [Reg(Register::HL)]) => instruction("add", &[Reg(Register::HL), Reg(Register::HL)]),
        ("rl" | "sla" | "sll", [pair @ Reg(Pair(_, None))]) => {
            let [high, low] = halves(pair)?;
            all(&[(mnemonic, &[low]), ("rl", &[high])])
        }
        ("rr" | "sra" | "srl", [pair @ Reg(Pair(_, None))]) => {
            let [high, low] = halves(pair)?;
            all(&[(mnemonic, &[high]), ("rr", &[low])])
        }
        ("ex", [Reg(Af)] | [Reg(Af), Reg(Af)]) => instruction("ex", &[Reg(Af), Reg(ShadowAf)]),
        ("ex", [Reg(Register::HL), Reg(Register::DE)]) => all(&[exchange]),
        ("jp", &[Reg(pair)]) => instruction("jp", &[At(pair)]),
        _ => None,
    }
}

/// LDI or LDD with operands: each byte's load is followed by a step of the pointer.
fn load_and_step(step: &str, to: &Operand, from: &Operand) -> Option<Vec<Part>> {
    let pointer = [to, from].into_iter().find_map(|operand| match *operand {
        At(pointer) => Some(pointer),
        Indexed(prefix, _) => Some(Pair(2, Some(prefix))),
        _ => None,
    })?;
    let one = |to: &Operand, from: &Operand| {
        all(&[("ld", &[to.clone(), from.clone()]), (step, &[Reg(pointer)])])
    };
    match (halves(to), halves(from)) {
        (None, None) => one(to, from),
        _ if step == "dec" => None,
        (Some([high, low]), _) => Some([one(&low, from)?, one(&high, from)?].concat()),
        (_, Some([high, low])) => Some([one(to, &low)?, one(to, &high)?].concat()),
    }
}

fn load_pair(to: &Operand, from: &Operand) -> Option<Vec<Part>> {
    match (to, from) {
        // No instruction names halves of two of HL, IX and IY.
        (&Reg(to @ Pair(2, _)), &Reg(from @ Pair(2, _))) if to != from => {
            all(&[("push", &[Reg(from)]), ("pop", &[Reg(to)])])
        }
        (Reg(_), Reg(_)) => {
            let ([to_high, to_low], [from_high, from_low]) = (halves(to)?, halves(from)?);
            all(&[("ld", &[to_high, from_high]), ("ld", &[to_low, from_low])])
        }
        (pair @ Reg(Pair(_, None)), memory) | (memory, pair @ Reg(Pair(_, None))) => {
            let [high, low] = halves(pair)?;
            let is_load = matches!(to, Reg(_));
            let pass = |half, byte| if is_load { [half, byte] } else { [byte, half] };
            let pointer = [Reg(Register::HL)];
            match *memory {
                At(Register::HL) if !matches!(pair, Reg(Register::HL)) => all(&[
                    ("ld", &pass(low, At(Register::HL))),
                    ("inc", &pointer),
                    ("ld", &pass(high, At(Register::HL))),
                    ("dec", &pointer),
                ]),
                _ => all(&[
                    ("ld", &pass(low, indexed(memory, 0)?)),
                    ("ld", &pass(high, indexed(memory, 1)?)),
                ]),
            }
        }
        _ => None,
    }
}

/// `(ix+d)`, so many bytes further on.
fn indexed(memory: &Operand, more: i64) -> Option<Operand> {
    let (prefix, offset) = match *memory {
        Indexed(prefix, ref offset) => (prefix, offset.clone()),
        At(Pair(_, Some(prefix))) => (prefix, Expression::number(0, 0..0)),
        _ => return None,
    };
    let span = offset.span.clone();
    let term =
        Term::Binary(Binary::Add, Box::new([offset, Expression::number(more, span.clone())]));
    Some(Indexed(prefix, Expression { term, span }))
}
