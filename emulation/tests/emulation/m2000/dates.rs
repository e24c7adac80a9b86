//! Dates and times.

use super::limits::fails;
use super::prints;

#[test]
fn a_date_is_visual_basics_count_of_days() {
    prints(r#"Print Val(Date("2000-1-1")->Double), Val(Date("1899-12-30")->Double)"#, "36526 0");
    prints(
        "Date a=\"2024-2-28\", b=\"1 March 2024\"\nPrint b-a, Type$(a+1);\" \";a+1",
        "2Date 2/29/2024",
    );
}

#[test]
fn each_day_of_a_leap_century_and_a_common_one_reads_back() {
    let each = "For d=0 To 800\nn=first+d\nIf Date(Str$(n, \"yyyy-mm-dd\"))<>n Then Print d\nNext\nPrint Str$(n, \"d mmm yyyy\")";
    prints(&format!("first=Date(\"1899-1-1\")\n{each}"), "12 Mar 1901");
    prints(&format!("first=Date(\"1999-1-1\")\n{each}"), "11 Mar 2001");
}

#[test]
fn patterns_name_days_months_and_hours() {
    let check = |text: &str, expected| {
        prints(&format!("Date d=\"July 20 1969 8:17pm\"\nPrint {text}"), expected)
    };
    check(r#"Date$(d, 1033, "long date")"#, "Sunday, July 20, 1969");
    check(r#"Str$(d, "w q y yy hh:mm:ss")"#, "1 3 201 69 20:17:00");
    check(r#"Time$(CTime(d, 4, 0, 5), 1033, "h:mm:ss tt")"#, "12:17:05 AM");
    check("Date$(CDate(d, 0, 6, 12))", "2/1/1970");
    check("Locale$(42);Locale$(79)", "MondayDec");
}

#[test]
fn a_date_that_depends_on_the_locale_is_not_guessed() {
    fails(r#"Print Date("2/3/2020")"#, "test:1: not supported: a date in this form");
    prints(r#"Print Date("2/3/2020", 1033);" ";Date("25/3/2020")"#, "2/3/2020 3/25/2020");
    fails(r#"Print Date("2021-2-29")"#, "test:1: not supported: a date in this form");
    fails(r#"Print Str$(1e9, "yyyy")"#, "test:1: overflow");
}

#[test]
fn months_are_added_to_any_day_that_the_last_of_them_has() {
    prints("Print Date$(CDate(0, 101, 0, 2))", "1/1/2001");
    prints("Print Date$(CDate(Date(\"2020-1-31\"), 0, 2, 0))", "3/31/2020");
    fails("Print CDate(0, 100, 2, 0)", "test:1: not supported: `cdate()` to a month that lacks");
}
