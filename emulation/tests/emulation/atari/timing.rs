//! Events that fall on exact cycles.

use super::*;

/// Code that takes this many cycles, which must not be one.
fn delay(cycles: usize) -> String {
    "bit $00\n".repeat(cycles % 2) + &"nop\n".repeat((cycles - 3 * (cycles % 2)) / 2)
}

/// Code after which a load or a store falls on this cycle, counted from the start of an odd line.
/// It clears NMIST on the way.
fn until(line: usize, cycle: usize) -> String {
    let vcount = line / 2;
    format!(
        "@before: ldx $d40b\ncpx #{}\nbne @before\n@wait: ldx $d40b\ncpx #{vcount}\nbne @wait\n\
         sta $d40f\nsta $d40a\nsta $d40a\n{}",
        vcount - 1,
        delay(cycle - 107)
    )
}

#[test]
fn vcount_steps_on_cycle_111_and_overshoots_before_it_wraps() {
    for (line, cycle, vcount) in
        [(41, 110, 20), (41, 111, 21), (261, 110, 130), (261, 111, 131), (261, 112, 0)]
    {
        let atari = bare(&[], &format!("{}lda $d40b\nsta $80", until(line, cycle)));
        assert_eq!(atari.peek(0x80), vcount, "line {line}, cycle {cycle}");
    }
}

#[test]
fn an_interrupt_is_flagged_on_cycle_7_and_cannot_be_cleared_until_8() {
    let (read, clear) = ("lda $d40f", "sta $d40f\nlda $d40f");
    for (access, cycle, flag) in [(read, 6, 0), (read, 7, 0x40), (clear, 7, 0x40), (clear, 8, 0)] {
        let code = format!("{}{access}\nsta $80", until(247, 114 + cycle));
        assert_eq!(bare(&[], &code).peek(0x80) & 0x40, flag, "{access} on cycle {cycle}");
    }
}

#[test]
fn an_interrupt_must_be_enabled_by_cycle_7() {
    for (cycle, count) in [(6, 1), (7, 1), (8, 0)] {
        let code = format!(
            "ldy #0\nlda #$40\n{}sta $d40e\nnop\nsty $d40e\njmp idle\n*=$2800\ninc $80\njmp $e462",
            until(247, 114 + cycle)
        );
        let atari = bare(&[(0x0222, &HANDLER.to_le_bytes())], &code);
        assert_eq!(atari.peek(0x80), count, "cycle {cycle}");
    }
}

#[test]
fn a_timer_first_fires_a_fixed_time_after_it_is_started() {
    // STIMER starts a timer on the machine's clock, and the end of reset one on the 64 kHz clock.
    for (control, divider, start, cycles) in [(0x40, 20, "$d209", 28), (0x00, 0, "$d20f", 25)] {
        for (wait, status) in [(cycles - 1, 1), (cycles, 0)] {
            let code = format!(
                "lda #3\n{}sta {start}\nsta $d20e\n{}lda $d20e\nsta $80",
                until(41, 107),
                delay(wait - 8)
            );
            let atari = bare(&[(0xD20F, &[0]), (0xD200, &[divider]), (0xD208, &[control])], &code);
            assert_eq!(atari.peek(0x80) & 1, status, "{wait} cycles after {start}");
        }
    }
}
