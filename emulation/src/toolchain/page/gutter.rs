//! Takes line numbers away from the code that they stand beside, above or among.
//!
//! Counting lines are not always a gutter: Forth has `1 CONSTANT A`, `2 CONSTANT B`, and prose has
//! lists. So they go only if what is left of those lines is a listing by itself.

use std::collections::HashSet;

use super::Braces;
use crate::toolchain::scan::is_blank;

const FEWEST_LINES: usize = 2;
/// A count that does not start at 1 has to go on for longer.
const FEWEST_IN_EXCERPT: usize = 5;
const MARKS: [char; 6] = [':', '|', '.', ')', '│', ']'];

#[derive(Default)]
pub(super) struct Gutters {
    pub numbers: usize,
    /// Places where the count jumps, and so lines may be missing.
    pub gaps: usize,
    /// Whether any code is now on another line.
    pub moved: bool,
}

pub(super) fn strip(lines: &mut [String], is_listing: impl Fn(String) -> bool) -> Gutters {
    let (mut gutters, mut at) = (Gutters::default(), 0);
    let (mut after_case, mut braces) = (false, Braces::default());
    while at < lines.len() {
        let (rest, mut end) = (&lines[at..], at + 1);
        if !braces.are_open()
            && let Some((first, beside)) = leading_number(&rest[0])
        {
            let is_arm = after_case && beside.trim_start().starts_with(':');
            let run = on_their_own(rest, first).unwrap_or_else(|| Run::beside(rest, first));
            let fewest = if first == 1 { FEWEST_LINES } else { FEWEST_IN_EXCERPT };
            end = at + run.lines;
            let is_label =
                (fewest..FEWEST_IN_EXCERPT).contains(&run.numbers) && is_jumped_to(lines, first);
            if run.numbers >= fewest && !is_arm && !is_label && is_listing(run.code.join("\n")) {
                lines[at..end].fill(String::new());
                lines[end - run.code.len()..end].clone_from_slice(&run.code);
                gutters.numbers += run.numbers;
                gutters.gaps += run.gaps;
                gutters.moved |= run.moves;
            }
        } else {
            let word = rest[0].split_whitespace().next().unwrap_or_default();
            after_case |= word.eq_ignore_ascii_case("case");
        }
        lines[at..end].iter().for_each(|line| braces.pass(line));
        at = end;
    }
    gutters
}

/// Whether a line names this number as SjASMPlus does a numbered label, as in `djnz 1b`.
fn is_jumped_to(lines: &[String], number: usize) -> bool {
    let names = ["b", "f", "_b", "_f"].map(|way| format!("{number}{way}"));
    lines.iter().map(|line| line.to_ascii_lowercase()).any(|line| {
        let mut words = line.split([' ', '\t', ',']);
        words.any(|it| matches!(it, "jr" | "jp" | "djnz"))
            && words.any(|it| names.iter().any(|name| name == it))
    })
}

/// Lines that count up, and the code among them.
#[derive(Default)]
struct Run {
    lines: usize,
    numbers: usize,
    gaps: usize,
    code: Vec<String>,
    moves: bool,
}

fn leading_number(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((line[..line.len() - rest.len()].parse::<u32>().ok()? as usize, rest))
}

/// What follows a line's number. Code that starts with a digit may be run together with it.
fn after_number(line: &str, number: usize) -> Option<&str> {
    let padded = line.trim_start();
    let digits = if number == 0 { padded } else { padded.trim_start_matches('0') };
    digits.strip_prefix(&number.to_string())
}

/// A table copied as text gives all its numbers first, or each on the line above its code.
fn on_their_own(lines: &[String], first: usize) -> Option<Run> {
    let is_only = |at: usize, number| {
        lines.get(at).and_then(|line| after_number(line, number)).is_some_and(is_blank)
    };
    let column = (0..).take_while(|&at| is_only(at, first + at)).count();
    if column > FEWEST_LINES {
        let start = column + lines[column..].iter().take_while(|line| is_blank(line)).count();
        let end = lines.len().min(start + column);
        let code = lines[start..end].to_vec();
        return Some(Run { lines: end, numbers: column, code, ..Run::default() });
    }
    let (mut code, mut at) = (Vec::new(), 0);
    while is_only(at, first + code.len()) {
        let next = first + code.len() + 1;
        let is_code = |line: &&String| after_number(line, next).is_none() || is_only(at + 2, next);
        let line = lines.get(at + 1).filter(is_code);
        at += 1 + usize::from(line.is_some());
        code.push(line.cloned().unwrap_or_default());
    }
    (code.len() > FEWEST_LINES).then_some(Run {
        lines: at,
        numbers: code.len(),
        gaps: 0,
        code,
        moves: true,
    })
}

impl Run {
    /// Each number is at the start of its line. Blank lines need not have one.
    fn beside(lines: &[String], first: usize) -> Self {
        let (mut rests, mut next, mut numbers, mut gaps) = (Vec::new(), first, 0, 0);
        for (at, line) in lines.iter().enumerate() {
            if is_blank(line) {
                rests.push("");
                continue;
            }
            let may_jump = numbers >= FEWEST_IN_EXCERPT && !is_blank(&lines[at - 1]);
            let jumped = || leading_number(line).filter(|&(later, _)| may_jump && later > next);
            let counted = after_number(line, next).map(|rest| (next, rest));
            let Some((number, rest)) = counted.or_else(jumped) else { break };
            rests.push(rest);
            gaps += usize::from(number > next);
            (next, numbers) = (number + 1, numbers + 1);
        }
        strip_mark(&mut rests);
        let width = |(line, rest): (&String, &&str)| line.chars().count() - rest.chars().count();
        let widths: Vec<_> = lines.iter().zip(&rests).map(width).collect();
        let code = without_padding(&rests, &widths);
        Self { lines: rests.len().max(1), numbers, gaps, code, moves: false }
    }
}

/// Takes away the colon or bar that follows every number, if there is one.
fn strip_mark(rests: &mut [&str]) {
    for mark in MARKS {
        // After a space, a colon or a dot is Forth.
        let is_bar = matches!(mark, '|' | '│');
        let after =
            |rest| str::strip_prefix(if is_bar { str::trim_start(rest) } else { rest }, mark);
        if rests.iter().all(|rest| is_blank(rest) || after(rest).is_some()) {
            for rest in rests {
                *rest = after(rest).unwrap_or_default();
            }
            return;
        }
    }
}

/// Numbers may be padded on their right, so that the code lines up, or not. Spin depends on which;
/// the wrong reading shifts the code as the numbers get longer, and so gives more different indents.
fn without_padding(rests: &[&str], widths: &[usize]) -> Vec<String> {
    let indent = |rest: &str| rest.chars().take_while(|c| c.is_whitespace()).count();
    let rows = || rests.iter().zip(widths);
    let indents = |padded: bool| -> HashSet<usize> {
        let filled = rows().filter(|(rest, _)| !is_blank(rest));
        filled.map(|(rest, width)| indent(rest) + width * usize::from(padded)).collect()
    };
    let fits = |margin: usize| rows().all(|(rest, &width)| is_blank(rest) || width < margin);
    let (if_padded, if_not) = (indents(true), indents(false));
    let padded = if_padded.len() <= if_not.len()
        && if_padded.iter().min().is_some_and(|&margin| fits(margin))
        && !rests.iter().any(|rest| rest.starts_with('\t'));
    let margin = if padded { if_padded } else { if_not }.into_iter().min().unwrap_or(0);
    let skipped = |width: usize| margin.saturating_sub(width * usize::from(padded));
    rows().map(|(rest, &width)| rest.chars().skip(skipped(width)).collect()).collect()
}
