//! How the time to read and to build grows with ten times the input.

use std::path::Path;
use std::time::Duration;

use flipside_emulation::reader::{Contents, Reader};

use crate::harness::{race, row, time};

const SIZES: [usize; 2] = [500, 5000];
const RUNS: usize = 7;
/// A step that is quicker than this has next to nothing to do, so its growth means nothing.
const SHORTEST: Duration = Duration::from_micros(100);

/// A name, a start, and a part to repeat with a new number for each `@`.
const SHAPES: [(&str, &str, &str); 18] = [
    ("6502 labels", "", "define c@ 1\nl@: lda #c@\n"),
    ("6502 errors", "", "lda unknown@\n"),
    ("6502, one line", "dcb 1", ",1"),
    ("Z80 labels", "", "c@ equ 1\nl@: ld a,c@\n"),
    ("Z80 macros", "", "m@ macro n\n local x\nx: ld b,n\n endm\n m@ 1\n"),
    ("Spin constants", "PUB main\nCON\n", "  c@ = @\n"),
    ("Spin data", "PUB main\nDAT\n", "l@ byte 1\n"),
    ("Spin statements", "PUB main | x\n", "  if x\n    x++\n"),
    ("M2000 variables", "Print 1\n", "v@=@\n"),
    ("M2000 modules", "", "Module m@ {x=1}\nm@\n"),
    ("Forth", "", ": W@ DUP ;\n"),
    ("prose", "", "This is line @ of the article.\n\n"),
    ("many listings", "", "Here is one.\n\nlda #1\nsta 2\nrts\n\n"),
    ("fences", "", "Here is one.\n```\nlda #1\n```\n"),
    ("a gutter", "", "@: lda #1\n"),
    ("HTML spans", "<pre>", "<span class=k>lda</span> #&lt;1\n"),
    ("HTML rows", "<table>", "<tr><td>@<td>lda #1"),
    ("HTML blocks", "", "<pre>lda #1</pre>"),
];

/// A shape's name, and its times at the two sizes.
type Timing = (&'static str, [Duration; 2]);

fn growth(&(_, [small, large]): &Timing) -> f64 {
    large.div_duration_f64(small)
}

fn report(step: &str, mut timings: Vec<Timing>) {
    timings.retain(|(_, [_, large])| *large >= SHORTEST);
    timings.sort_by(|a, b| growth(a).total_cmp(&growth(b)));
    let (least, most) = (&timings[0], &timings[timings.len() - 1]);
    row(
        &format!("{step} ten times the input, in {} shapes", timings.len()),
        &format!("{:.0} to {:.0} times as long (most: {})", growth(least), growth(most), most.0),
    );
}

pub fn measure() {
    let reader = Reader::new(Path::new("page"), None);
    let (mut reading, mut building) = (Vec::new(), Vec::new());
    for (name, start, part) in SHAPES {
        let [small, large] = SIZES.map(|count| {
            let parts = (1..=count).map(|number| part.replace('@', &number.to_string()));
            start.to_owned() + &parts.collect::<String>()
        });
        let read = |text: &str| reader.read_bytes(text.as_bytes());
        reading.push((name, race(RUNS, [&|| time(|| read(&small)), &|| time(|| read(&large))])));
        if let (Ok(Contents::Listings(small)), Ok(Contents::Listings(large))) =
            (read(&small), read(&large))
        {
            let build = |listing| time(|| reader.build(listing));
            building.push((name, race(RUNS, [&|| build(&small[0]), &|| build(&large[0])])));
        }
    }
    report("reading", reading);
    report("building", building);
}
