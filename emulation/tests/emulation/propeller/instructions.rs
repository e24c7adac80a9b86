//! One cog: results, flags and clocks.

use super::*;

/// The result, C and Z of an instruction that starts with C set and Z clear.
fn outcome(mnemonic: &str, d: i32, s: i32) -> (i32, bool, bool) {
    let [value, flags] = results(&cog_of(&format!(
        " mov x, d\n cmp y, #1 wc, wz\n {mnemonic} x, s wc, wz\n call #emit
 mov x, #0\n muxc x, #2\n muxz x, #1\n call #emit\n jmp #done\nd long {d}\ns long {s}\ndone"
    )));
    (value, flags & 2 != 0, flags & 1 != 0)
}

fn clocks(setup: &str, instructions: &str) -> i32 {
    let timed = format!("{setup}\n neg x, cnt\n{instructions}\n add x, cnt\n call #emit");
    results::<1>(&cog_of(&timed))[0] - 4
}

#[test]
fn results_and_flags_are_the_manuals() {
    const MIN: i32 = i32::MIN;
    for (mnemonic, d, s, expected) in [
        ("shl", MIN + 1, 36, (16, true, false)),
        ("shr", 0x81, 4, (8, true, false)),
        ("shr", 2, 2, (0, false, true)),
        ("sar", -32, 35, (-4, false, false)),
        ("rcl", 1, 3, (15, false, false)),
        ("rcr", 1, 2, (-1 << 30, true, false)),
        ("rev", 0b1101, 28, (0b1011, true, false)),
        ("and", 0b1111, 0b0111, (7, true, false)),
        ("xor", 0b0101, 0b0110, (3, false, false)),
        ("min", 3, 10, (10, true, false)),
        ("max", -1, 10, (10, false, false)),
        ("maxs", -1, 0, (-1, true, true)),
        ("add", -1, 1, (0, true, true)),
        ("addx", -1, 0, (0, true, false)),
        ("adds", i32::MAX, 1, (MIN, true, false)),
        ("subx", 5, 5, (-1, true, false)),
        ("sumc", 5, 7, (-2, false, false)),
        ("addabs", 5, -7, (12, true, false)),
        ("absneg", 0, 7, (-7, false, false)),
        ("cmps", -1, 1, (-1, true, false)),
        ("cmpsub", 7, 7, (0, true, true)),
        ("cmpsub", 6, 7, (6, false, false)),
        ("movd", 0, 0x3FF, (0x1FF << 9, true, false)),
    ] {
        assert_eq!(outcome(mnemonic, d, s), expected, "{mnemonic} {d}, {s}");
    }
}

#[test]
fn an_instruction_takes_four_clocks_unless_its_jump_falls_through() {
    assert_eq!(clocks("", " add y, #1"), 4);
    assert_eq!(clocks("", " if_never rdlong y, #0"), 4);
    assert_eq!(clocks("", " jmp #$+1"), 4);
    assert_eq!(clocks(" mov y, #2", " djnz y, #$+1"), 4);
    assert_eq!(clocks(" mov y, #1", " djnz y, #$+1"), 8);
    assert_eq!(clocks("", " tjz y, #$+1"), 4);
    assert_eq!(clocks("", " tjnz y, #$+1"), 8);
    assert_eq!(clocks("", " waitpeq y, #0"), 6);
}

#[test]
fn the_hub_comes_round_every_sixteen_clocks() {
    for (between, expected) in [(0, 12), (1, 8), (2, 20), (3, 16), (4, 12)] {
        let setup = format!(" rdlong y, #0{}", "\n nop".repeat(between));
        assert_eq!(clocks(&setup, " rdlong y, #0"), expected, "{between} instructions between");
    }
}

#[test]
fn waitcnt_needs_nine_clocks_and_a_miss_costs_a_whole_turn_of_cnt() {
    let ends_at = |ahead: u32| {
        let mut propeller =
            boot(&cog_of(&format!(" mov y, cnt\n add y, #{ahead}\n waitcnt y, #0")));
        assert_eq!(propeller.run(u64::MAX, &[]), Stop::Halted(Halt::Stopped));
        propeller.cycles()
    };
    assert_eq!(ends_at(8) - ends_at(9), 1 << 32);
    let [step] = results(&cog_of(
        " mov y, cnt\n add y, #99\n neg x, y\n waitcnt y, #321\n add x, y\n call #emit",
    ));
    assert_eq!(step, 321);
}

#[test]
fn the_next_instruction_is_fetched_before_the_result_is_written() {
    let program = cog_of(
        " movs early, #2\nearly mov x, #1\n call #emit
 movs late, #2\n nop\nlate mov x, #1\n call #emit",
    );
    assert_eq!(results(&program), [1, 2]);
}

#[test]
fn live_registers_are_shadow_ram_as_destinations() {
    let program = cog_of(
        " mov x, par\n call #emit
 mov par, #5\n mov cnt, #6\n mov ina, #7\n mov phsa, #8\n mov frqa, #1\n movi ctra, #%11111_000
 wrlong par, next_out\n add next_out, #4\n wrlong cnt, next_out\n add next_out, #4
 wrlong ina, next_out\n add next_out, #4\n wrlong phsa, next_out\n add next_out, #4
 mov x, par\n call #emit\n mov x, ina\n call #emit",
    );
    assert_eq!(results(&program), [0x1234, 5, 6, 7, 8, 0x1234, 0]);
}

#[test]
fn a_limit_that_spares_a_special_registers_ram_still_reaches_its_hardware() {
    let look = " mov x, ina\n call #emit\n mov x, dira\n call #emit\n mov x, outa\n call #emit";
    let program =
        cog_of(&format!(" max dira, #$F\n max outa, #6\n{look}\n cmpsub outa, #3\n{look}"));
    assert_eq!(results(&program), [6, 0, 0, 0xD, 0, 0]);
}

#[test]
fn a_phase_is_read_two_clocks_in_even_by_an_instruction_that_waits_for_the_hub() {
    for padding in 0..4 {
        let program = cog_of(&format!(
            " mov x, #77\n wrbyte x, there\n movi ctrb, #%11111_000\n mov frqb, #100{}
 mov phsb, before\n rdbyte x, phsb\n call #emit\n mov phsb, #1\n mov x, phsb\n call #emit
 jmp #done\nthere long $6000\nbefore long $6000 - 200\ndone",
            "\n nop".repeat(padding)
        ));
        // A second busy cog makes the first give up its turn as it waits.
        let busy = program.replace("$1237)", "$1237)\n  repeat 1000");
        assert_eq!([results(&program), results(&busy)], [[77, 201]; 2]);
    }
}
