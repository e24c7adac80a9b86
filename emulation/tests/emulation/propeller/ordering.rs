//! Cogs run ahead of each other and post their writes, yet all happens in order of time.

use proptest::prelude::*;

use super::*;

const PIECES: [&str; 20] = [
    " add x, cnt\n rol x, #7",
    " test x, #$55 wc\n if_c xor x, y",
    " wrlong x, par",
    " wrbyte x, par",
    " rdlong y, par\n add x, y",
    " mov outa, x",
    " xor outa, #3",
    " test x, #1 wz\n if_z xor outa, y",
    " mov dira, x",
    " add x, ina",
    " mov y, ina\n and y, #3\n waitpne y, #3",
    " mov ctra, counter\n mov frqa, #1\n add x, phsa",
    " mov y, x\n and y, #$3F\n add y, #1\n djnz y, #$",
    " test x, #$FF wz\n if_z cogstop x",
    " movs $ + 2, x\n nop\n add x, #0-0",
    " movs $ + 1, x\n add x, #0-0",
    " xor $ + 2, flip\n nop\n add x, #1\n rol x, #3",
    " mov ctrb, counter\n mov frqb, #4\n mov phsb, par\n rdbyte y, phsb\n add x, y",
    " max outa, x",
    " mov dira, pin\n xor outa, pin",
];

fn cog(number: usize, pieces: &[usize]) -> String {
    let body: Vec<_> = pieces.iter().map(|&piece| PIECES[piece]).collect();
    let code = format!(
        " org\nentry mov dira, #7\n:again\n{}\n add sum, x\n wrlong sum, own\n jmp #:again
x long {number}\ny long 5\nsum long 0\nown long OUT + 4 + 4 * {number}\ncounter long %01000 << 26
flip long ( x ^ y ) << 9\npin long 8 << {number}\n",
        body.join("\n")
    );
    // Each cog has its own copy of the names.
    let names = ["entry", "x", "y", "sum", "own", "counter", "flip", "pin"];
    let rename = |word: &str| match word.trim_end_matches([' ', ',', '\n']) {
        name if names.contains(&name) => word.replacen(name, &format!("{name}{number}"), 1),
        _ => word.to_owned(),
    };
    code.split_inclusive([' ', '\n']).map(rename).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    /// A run of one clock leaves no room to get ahead in.
    #[test]
    fn a_run_is_the_same_whole_as_a_clock_at_a_time(
        cogs in prop::collection::vec(prop::collection::vec(0..PIECES.len(), 1..7), 2..7),
    ) {
        let starts: String = (0..cogs.len()).map(|n| format!("  cognew(@entry{n}, OUT)\n")).collect();
        let code: String = cogs.iter().enumerate().map(|(n, pieces)| cog(n, pieces)).collect();
        let mut whole = boot(&format!("PUB main | x\n{starts}  repeat\n    long[OUT][7] += long[OUT] + ina\nDAT\n{code}")).on_bench();
        let mut sliced = whole.clone();
        run(&mut whole, 40_000);
        (0..40_000).for_each(|_| run(&mut sliced, 1));
        prop_assert_eq!(longs::<8>(&whole), longs::<8>(&sliced));
        prop_assert_eq!(whole.registers(), sliced.registers());
        prop_assert_eq!(whole.text(), sliced.text());
    }
}

#[test]
fn a_pin_is_high_while_any_cog_holds_it_so() {
    // Each is high for 8 clocks in 32, and the third overlaps the second by half.
    let mut propeller = boot(
        "PUB main | start\n  start := cnt + 100_000\n  launch(start)\n  launch(start + 16)\n  launch(start + 20)
PRI launch(time)\n  begin := time\n  cognew(@entry, 0)\n  waitcnt(10_000 + cnt)
DAT\nentry mov dira, #1\n waitcnt begin, #0\n:again mov outa, #1\n nop\n mov outa, #0\n nop\n nop\n nop\n nop
 djnz laps, #:again\n:end jmp #:end\nbegin long 0\nlaps long 100_000",
    )
    .on_bench();
    propeller.run_for(0.03);
    let state = propeller.text().unwrap().remove(0);
    assert!(
        ["62%", "63%"].iter().any(|share| state.starts_with(&format!("[P0: high {share}"))),
        "{state}"
    );
    propeller.run_for(0.05);
    assert_eq!(propeller.text().unwrap(), ["[P0: low, after 400000 changes]"]);
}

#[test]
fn a_byte_follows_the_head_of_its_queue_as_closely_as_under_the_rom() {
    let program = "VAR byte head, queue[3]\nPUB main\n  cognew(@entry, @head)\n  waitcnt(20_000 + cnt)
  queue[head++] := 7\nDAT\nentry rdbyte x, par wz\n if_z jmp #entry\n add at, par\n add y, cnt\n waitcnt y, #0
 rdbyte x, at\n wrlong x, to_out\n cogid x\n cogstop x\nx long 0\ny long 280\nat long 1\nto_out long OUT";
    assert_eq!(results(program), [7]);
}

/// The figures are what the same program gives with Parallax's ROM.
#[test]
fn on_the_bench_spin_reaches_its_variables_when_the_rom_would() {
    let read = |variable| format!("  x := cnt\n  y := {variable}\n  put(y - x)\n");
    let write =
        |statement| format!("  x := cnt\n  {statement}\n  waitcnt(1000 + cnt)\n  put(seen - x)\n");
    let reads = ["clock", "long[@clock]"].map(read).concat();
    let writes = ["flag := 1", "long[@flag] := 1", "flag++"].map(write).concat();
    let mut propeller = on_bench(&format!(
        "VAR long clock, flag, seen\nPUB main | x, y\n  cognew(@tick, @clock)\n  cognew(@watch, @flag)
  waitcnt(20_000 + cnt)\n{reads}{writes}DAT\n org\ntick mov a, cnt\n wrlong a, par\n jmp #tick\na long 0
 org\nwatch rdlong b, par wz\n if_z jmp #watch\n mov b, cnt\n mov c, par\n wrlong zero, c\n add c, #4
 wrlong b, c\n jmp #watch\nb long 0\nc long 0\nzero long 0"
    ));
    run(&mut propeller, 5 * MILLISECOND);
    assert_eq!(longs(&propeller), [310, 534, 504, 728, 552]);
}
