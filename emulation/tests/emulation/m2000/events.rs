//! Events, as objects and in groups.

use super::prints;

#[test]
fn an_event_calls_each_of_its_functions() {
    let bell = "Event Bell {\nRead n, &sum\nFunction {sum+=n}\n}\nFunction Tenfold (n, &sum) {sum+=10*n}\nt=0\n";
    let check = |text: &str, expected| prints(&format!("{bell}{text}\nPrint t"), expected);
    check("Call Event Bell, 2, &t", "2");
    check("Event Bell New &Tenfold()\nCall Event Bell, 2, &t", "22");
    check("Event Bell Hold\nCall Event Bell 2, &t\nEvent Bell Release\nCall Event Bell 3, &t", "3");
    check("Event Bell Clear\nEvent Bell New Tenfold()\nCall Event Bell, 2, &t", "20");
}

#[test]
fn a_groups_event_runs_in_the_routine_that_listens() {
    let door = "Class Door {\nEvents \"open\", \"shut\"\n\
        Module Use {count=50 : Call Event \"open\", 2 : Call Event \"shut\"}\n}\n\
        count=0\nFunction d_open (New n) {count+=n}\n";
    prints(&format!("{door}Group WithEvents d=Door()\nd.Use : d.Use\nPrint count"), "4");
    prints(&format!("{door}d=Door()\nd.Use\nPrint count"), "0");
}
