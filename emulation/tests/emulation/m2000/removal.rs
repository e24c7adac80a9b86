//! Remove, which a group's last pointer sets off.

use super::limits::fails;
use super::*;

fn with_boxes(text: &str) -> String {
    format!(
        "Class Box {{\nn, inner=Pointer()\nRemove {{Print -.n}}\nClass:\nModule Box (.n) {{}}\n}}\n{text}"
    )
}

#[test]
fn it_is_called_as_the_last_pointer_goes() {
    prints(&with_boxes("a->Box(1) : b=a\na->0 : Print 5\nb->Box(2) : Print 6"), "5 -1 6 -2");
    prints(&with_boxes("Function F {a->Box(1) : b->Box(2) : =7}\nPrint F()"), "-2 -1 7");
    prints(&with_boxes("Function F {=Pointer(Box(1))}\nx=F().n : Print x"), "-1 1");
    prints(&with_boxes("For This {a->Box(1) : Print 5}\nPrint 6"), "5 -1 6");
    prints(&with_boxes("a->Box(1) : a=>inner->Box(2)\nClear a : Print 5"), "-1 -2 5");
}

#[test]
fn a_ring_or_a_named_group_is_not_removed_but_by_clear() {
    prints(&with_boxes("a->Box(1) : a=>inner=a\na->0 : Print 5"), "5");
    prints(&with_boxes("a=Box(1) : p->a : p->0 : b=Box(2) : Clear b : Print 5"), "-2 5");
}

#[test]
fn what_has_no_known_order_stops() {
    fails(
        &with_boxes("a=(Pointer(Box(1)), Pointer(Box(2)))\na=(,)"),
        "test:8: not supported: the order of Remove",
    );
    fails(
        &with_boxes("Dim a(2)=Box(1)"),
        "test:7: not supported: a group with a Remove in a container",
    );
}
