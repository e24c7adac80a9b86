//! Strings as bytes.

use super::limits::fails;
use super::prints;

#[test]
fn an_ansi_string_has_two_characters_to_a_unit() {
    prints(r#"s$=Str$("tré") : Print Len(s$);" ";Len(s$+s$);" ";Chr$(s$+Str$("s"))"#, "1.5 3 trés");
    let parts =
        r#"s$=Str$(" pear") : Print Chr$(Mid$(s$, 3, 2 As Byte));"/";Chr$(Trim$(s$ As Byte))"#;
    prints(parts, "ea/pear");
    prints(r#"Print Instr(Str$("pear"), Str$("r") As Byte)"#, "4");
    prints(
        "Buffer b As Byte*3\nReturn b, 0:=Str$(\"abc\")\nPrint Eval(b, 2);Chr$(Eval$(b))",
        "99abc",
    );
    fails(r#"Print Str$("abc")"#, "test:1: not supported: this use of a string that is not UTF-16");
    fails(r#"s$=Str$("λ")"#, "test:1: not supported: `str$()` of letters outside");
}

#[test]
fn strings_go_to_utf_8_and_back() {
    prints(r#"u$=String$("a€" As UTF8enc) : Print Len(u$), String$(u$ As UTF8dec)="a€""#, "2 True");
}

#[test]
fn a_character_beyond_16_bits_is_two_units() {
    prints(r#"s$="😀z" : Print Len(s$), Instr(s$, "z"), Left$(s$, 1)+Mid$(s$, 2)=s$"#, "3 3 True");
    prints(r#"Print Format$("\uD83D\uDE00\u0041")="😀A", Len.Disp(Format$("e\u0301"))"#, "True 1");
}
