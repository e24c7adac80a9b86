//! A few moves of each game, which work on either face and can be repeated for ever.

pub const PLAYS: &[(&str, &str)] = &[
    ("guess", "type 5; wait 30; type 2; wait 30; type 7; wait 90; key Enter; wait 20"),
    ("craps", "settle; pad South; wait 50; settle; pad South; wait 110"),
    (
        "hilo",
        "pad DPadUp; wait 30; pad DPadRight; wait 30; pad South; settle; wait 60; pad South; wait 30",
    ),
    (
        "chess",
        "pad South; wait 15; pad DPadUp; wait 15; pad South; wait 15; settle; wait 40;
         pad DPadDown; wait 15; pad East; wait 15; settle",
    ),
    ("blast", "pad South; pad DPadUp 45; pad DPadDown 45; pad DPadUp 45; pad DPadDown 45"),
];
