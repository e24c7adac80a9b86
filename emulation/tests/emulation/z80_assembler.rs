//! The Z80 assembler: pasmo's syntax and bytes, its errors, and its listings in a page.

use std::fs;

use flipside_emulation::reader::Language;
use flipside_emulation::toolchain::{Diagnostics, IncludeError, Program, Source, asmz80};
use proptest::prelude::*;

use crate::command_line::{emu, folder_with};
use crate::hex;
use crate::support::{cases, find};

fn assemble(text: &str) -> Result<Program, Diagnostics> {
    asmz80::assemble_with(&Source::new("main.asm", text), &|name| match name {
        "lib/a-1.asm" => Ok("; a library\nhelper: ret".to_owned()),
        "broken" => Ok("\n\n ld a,".to_owned()),
        "loop" => Ok("include \"loop\"".to_owned()),
        _ => Err(IncludeError::NoSuchFile),
    })
}

fn bytes(text: &str) -> String {
    hex(assemble(text).unwrap_or_else(|why| panic!("{why}")).bytes())
}

/// Each source, with the bytes that SjASMPlus 1.23.1 gave for it at $8000.
fn assert_sjasm(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(bytes(&format!(" device none\n org $8000\n{source}")), *expected, "{source}");
    }
}

#[test]
fn sjasmplus_values_and_data_are_its_own() {
    assert_sjasm(&[
        (
            " db %1111'0000,1_0,$f_f,abs(2-5)+1\n dw $10000-1,'AB'\n dd $12345678",
            "f00aff04ffff424178563412",
        ),
        (
            " db \"a\\e\\d\\0\\b\\N\\\\e\"\n dg ..##..## --xx__11\n dh \"0102 ff\"\n abytez 2 \"ab\",1",
            "611b7f00080a5c6533330102ff63640300",
        ),
        (
            " display \"привет\"\n define+ size 1\n define+ size 2\n .(size + 1) db size\n .2 ldi",
            "020202eda0eda0",
        ),
    ]);
}

#[test]
fn sjasmplus_labels_may_hold_an_exclamation_mark_or_name_a_register() {
    assert_sjasm(&[
        ("go!_on nop\nstop!: dw go!_on,stop!", "0000800180"),
        ("A: nop\n dw A\nB: db B&255\n ld a,B", "0000800378"),
        ("hl nop\n ld de,hl\n dw hl+1", "00545d0180"),
    ]);
}

#[test]
fn an_exclamation_mark_after_a_keyword_or_before_equals_is_an_operator() {
    assert_eq!(bytes("size equ 0\n if!size\n db 1 and!size,low(size!=1)\n endif"), "01ff");
}

#[test]
fn sjasmplus_conditions_may_rest_on_later_lines() {
    assert_sjasm(&[
        (
            " if 0\n db 1\n elseif 1\n db 2\n elseif 1\n db 3\n else\n db 4\n endif\n ifn 1-1\n db 5\n endif",
            "0205",
        ),
        (
            " ds last-first,9\nfirst nop\n nop\nlast\n if size\n db 1\n endif\nsize equ 1",
            "0909000001",
        ),
    ]);
}

#[test]
fn sjasmplus_modules_structures_and_moved_code_get_its_addresses() {
    assert_sjasm(&[
        (
            "top nop\n module one\n jp top\n.in jp .in\n jp other\n jp @top\ntop ret\n endmodule\nother jp one.top",
            "00c30d80c30480c30e80c30080c9c30d80",
        ),
        (
            " struct pt\nx byte 1\ny word 2\nz block 2,7\n ends\n db pt,pt.y\none pt\ntwo pt 3,4\n pt {,9}\n dw two.y\nfar pt = $9000\n dw far.z",
            "050101020007070304000707010900070708800390",
        ),
        (
            " struct pt\nx byte 1\n ends\n struct ln,1\nfrom pt\nto pt 5\n ends\n db ln,ln.to.x\n ln",
            "0302000105",
        ),
        (" nop\n disp $c000\nagain jr again\n jp again\n ent\n dw $", "0018fec300c00680"),
    ]);
}

#[test]
fn sjasmplus_fake_instructions_are_the_same_real_ones() {
    assert_sjasm(&[
        (
            " ld de,(hl)\n ld (hl),bc\n ld bc,(ix+1)\n ld (iy),hl\n ld ix,de\n ld hl,ix",
            "5e23562b7123702bdd4e01dd4602fd7500fd7401dd62dd6bdde5e1",
        ),
        (
            " ldi a,(hl)\n ldd (de),a\n sub hl,de\n add de,hl\n rl hl\n sla hl\n sla bc\n srl de",
            "7e23121bb7ed52eb19ebcb15cb1429cb21cb10cb3acb1b",
        ),
        (" opt --syntax=abfw\n sub a,b\n opt reset\n sub a,b", "909790"),
    ]);
}

#[test]
fn sjasmplus_numbered_labels_are_values_too_and_no_errors_are_counted() {
    assert_sjasm(&[
        ("1 nop\n ld hl,1_b\n ld hl,1_f\n1 nop\n ld a,1b", "00210080210780003e01"),
        (" macro skip to\n jr to\n endm\n skip 1f\n nop\n1 db _ERRORS", "18010000"),
        (" macro skip to\n jr to\n endm\n1 nop\n skip 1b", "0018fd"),
    ]);
}

#[test]
fn a_sjasmplus_macro_reaches_its_callers_dotted_labels_after_its_own() {
    let source = " macro two\n jr .own\n.own jr .outer\n endm\nmain two\n.own nop\n.outer nop";
    assert_sjasm(&[(source, "180018010000")]);
}

#[test]
fn sjasmplus_comments_and_unseen_macros_do_not_cut_a_file_short() {
    let source = "// This is where it starts.\n device zxspectrum48\n include \"macros.asm\"\n\n\
        // Here we draw the picture.\n\n SET_COLOUR Blue\nPlayer SPRITE 1,2\n\n/*\nThat is all.\n*/\n ld a,b";
    assert_eq!(Vec::from_iter(find(Language::Z80, source).iter().map(Source::text)), [source]);
}

#[test]
fn a_wordy_call_of_an_included_macro_does_not_cut_a_file_short() {
    let source =
        " org $8000\nfirst ld a,b\n ret\n include tape.asm\n MakeTape name, first, size, last";
    assert_eq!(Vec::from_iter(find(Language::Z80, source).iter().map(Source::text)), [source]);
}

#[test]
fn endr_alone_shows_a_source_to_be_sjasmpluss() {
    assert_eq!(bytes(" REPT 2\n rrca\n ENDR\n ret"), "0f0fc9");
}

#[test]
fn a_numbered_label_or_a_macro_without_a_comma_shows_a_source_to_be_sjasmpluss() {
    assert_eq!(bytes("23296:\n nop\n jr 23296b\n db -1+2"), "0018fd01");
    let source = " macro pair a1,a2\n.at: db a1,a2,$-.at\n endm\n pair 1,2\n pair -1+2,4";
    assert_eq!(bytes(source), "010200010400");
}

#[test]
fn a_wide_number_is_cut_short_only_where_pasmo_and_sjasmplus_agree() {
    assert_eq!(bytes("t defw 69888, 12345h*2\n ld bc,65536-3"), "00118a4601fdff");
    for source in [" dw 69888/2", " ld a,65536=0", "frame equ 69888"] {
        let shown = assemble(source).expect_err(source).to_string();
        assert!(shown.contains("pasmo cuts it short, and SjASMPlus"), "{shown}");
        assert!(assemble(&format!(" device none\n{source}")).is_ok(), "{source}");
    }
}

/// Builds the first of these files, and gives its bytes or the message.
fn built(files: &[(&str, &[u8])]) -> Result<String, String> {
    let folder = folder_with(files);
    let out = folder.path().join("out.bin");
    emu("build", &folder.path().join(files[0].0), &["-o", out.to_str().unwrap()])?;
    Ok(hex(&fs::read(out).unwrap()))
}

#[test]
fn strings_in_a_code_page_keep_the_bytes_of_their_file() {
    let main = b" org $8000\n ex af,af' ; \xe4\xe0'\n ld a,'\xdf'\n db \"\xcc\xe8\xf0\\n1\"\n include more.asm";
    let more = b" db '\xe4\xe0''\"\\' ; \xef\xf0\xe8\xe2\xe5\xf2";
    let expected = "083edfcce8f00a31e4e027225c";
    assert_eq!(built(&[("main.asm", main), ("more.asm", more)]).unwrap(), expected);
    let main = [b" device none\n", &main[..]].concat();
    assert_eq!(built(&[("main.asm", &main), ("more.asm", more)]).unwrap(), expected);
}

#[test]
fn a_dash_is_kept_among_a_code_pages_letters_and_mended_among_ascii() {
    let letters: &[u8] = b" org $8000\n ld a,b\n db \"\x96 \xcc\xe8\xf0\"";
    assert_eq!(built(&[("main.asm", letters)]).unwrap(), "789620cce8f0");
    let including = [("main.asm", &b" ld a,b\n include text.asm"[..]), ("text.asm", letters)];
    assert!(built(&including).unwrap().ends_with("789620cce8f0"));
    let ascii = b" org $8000\n ld a,b\n db \"a \x96 b\"";
    assert_eq!(built(&[("main.asm", ascii)]).unwrap(), "7861202d2062");
}

#[test]
fn strings_in_unicode_keep_their_utf_8() {
    let unicode = " org $8000\n ld a,b\n db \"М\"\n ret".as_bytes();
    assert_eq!(built(&[("main.asm", unicode)]).unwrap(), "78d09cc9");
    assert!(assemble(" db \"М\"").unwrap_err().to_string().contains("'М' is not an ASCII"));
}

#[test]
fn an_assertion_may_have_a_message() {
    assert_eq!(bytes(" device none\n assert ',' == 44, Keep these in order\n nop"), "00");
    assert!(assemble(" device none\n assert 1 == 2, Keep these in order\n nop").is_err());
}

#[test]
fn each_call_of_a_macro_has_its_own_underscore_labels() {
    let source = "again macro\n_a: nop\n jr _a\n endm\none: nop\n_a: nop\n again\n again\n jr _a";
    assert_eq!(bytes(source), "00000018fd0018fd18f7");
}

#[test]
fn a_constant_may_name_the_underscore_label_before_it() {
    assert_eq!(
        bytes("one: nop\n_a: nop\nback equ _a\n dw back\ntwo: nop\n_a: nop"),
        "000001000000"
    );
}

#[test]
fn a_comment_may_follow_a_numbered_label_that_a_macro_is_given() {
    let source = " device none\n macro skip to\n jr to\n endm\n skip 2f ; ahead\n nop\n2 ret";
    assert_eq!(bytes(source), "180100c9");
}

#[test]
fn a_repeated_underscore_label_makes_each_local_to_the_last_ordinary_one() {
    assert_eq!(bytes("one: jr _a\n_a: nop\ntwo: nop\n_a: jr _a"), "1800000018fe");
    assert_eq!(bytes("_a: nop\ntwo: jr _a"), "0018fd");
    assert!(assemble("one: nop\n_a: nop\n_a: nop").is_err());
}

#[test]
fn the_cases_give_the_bytes_that_pasmo_gave() {
    for (path, recorded) in cases("cases", "asm", 4) {
        assert_eq!(bytes(&fs::read_to_string(&path).unwrap()), recorded["bytes"], "{path:?}");
    }
}

/// pasmo 0.5.3 gives the same for each of these.
const AS_IN_PASMO: [(&str, &str); 22] = [
    (
        " db #ff,&fe,&hfd,&o17,&x11,17o,17q,10d,1$0,%101,11b,0bh,$c,0x0d",
        "fffefd0f030f0f0a0a05030b0c0d",
    ),
    (" db -1+2, -2*3, not 1+2, high 1234h+1, low 1234h+100h, ~1 and 3, !0, !5", "fdfafc123402ff00"),
    (" db 1<2, 1=1, 1!=1, 2 ge 3, 1 shl 2+1, 1+2<<1, 7 mod 4, 7 % 4, 9/2", "ffff00000505030304"),
    (" db 1|2 & 4, 1 xor 3 or 1, 2&&3, 0||0, 1 ? 2 : 3, 0 ? 2 : 3\n dw (-4)/2", "0103ff000203fe7f"),
    (r#" db "a;\n\x41\101\"", 'a''b\', "a"+1"#, "613b0a4141226127625c62"),
    (" nop\n dw $,$\n ds 2\n defs 1,7\n defm 'x'", "000100010000000778"),
    ("nop\n10 nop\n x: nop\n y nop\nz1\n db x,y,z1", "00000000020304"),
    ("a$b equ 1\n?c@.d: equ 2\n db ab,?c@.d", "0102"),
    ("x org 5\n dw x", "0500"),
    (" LD A,[5]\n ld a,[ix+1]\n ld a,+(5)\n ex af,af'", "3a0500dd7e013e0508"),
    (" ld a,(ix-1+2)\n ld a,(iy)\n ld (ix+255),-1", "dd7efdfd7e00dd36ffff"),
    ("v defl 1\n db v\nv defl v+1\n db v", "0102"),
    (" if 1\n if 0\n junk junk\n else\n db 1\n endif\n else\n db 2\n endif", "01"),
    (" if defined x\n db 1\n endif\nx:\n if defined x\n db 2\n endif", "02"),
    (" rept 2\n rept 2\n db $\n endm\n endm", "00010203"),
    (" rept 3,n,1,2\n db n\n endm", "010305"),
    (" irp n,1,2+3\n db n*2\n endm", "0208"),
    ("wait macro n\n local go\n ld b,n\ngo: djnz go\n endm\n wait 1\n wait 2", "060110fe060210fe"),
    (" macro opt,x,y\n db x\n if nul y\n exitm\n endif\n db y\n endm\n opt 1\n opt 2,3", "010203"),
    ("mark macro n\nat_##n: db 1\n endm\n mark one\n mark two\n db at_two", "010101"),
    ("x: nop\n proc\n local x\n jr x\nx: nop\n endp\n jr x", "0018000018fa"),
    (" nop\n end\n not assembled", "00"),
];

#[test]
fn sources_give_their_bytes() {
    let additions = [
        (" db x\nx equ y+1\ny equ 3", "04"),
        (" db 2*-1+3, 2^3, 1==1, 1<>1\n ld a,(1+2)*3", "0101ff003e09"),
        (" db 7&12, 7%10", "0407"),
        (" add b\n sub a,b", "8090"),
        (" in f,(c)\n out (c),0\n rlc (ix+1),b\n set 7,(iy-1),a", "ed70ed71ddcb0100fdcbffff"),
        (" ifdef x\n db 1\n else\n db 2\n endif\n ifndef x\n db 3\n endif", "0203"),
        (" call helper\n include lib/a-1.asm ; no quotes", "cd0300c9"),
        ("all macro x\n if !nul x\n db x\n .shift\n db x\n endif\n endm\n all 1,2", "0102"),
    ];
    for (source, expected) in AS_IN_PASMO.into_iter().chain(additions) {
        assert_eq!(bytes(source), expected, "{source}");
    }
}

#[test]
fn sjasmplus_sources_give_the_bytes_that_it_gave() {
    for (source, expected) in [
        (
            " db -1+2, high $1234+1, 1<<2+1, not 0, 1<2, 1|2^3, 0b101\nk = -4\n dw k/2",
            "011308ffff0105feff",
        ),
        ("one nop\n.l djnz .l\ntwo:\n.l jr .l : jr one.l\n.end", "0010fe18fe18fa"),
        ("1 nop\n jr 1B\n jr nz,1f\n1: djnz 1b", "0018fd200010fe"),
        (
            " push af,bc : pop bc,af // two each\n ld hl,de /* a\n b */ exa\n sub a,b\n ld a,xh\n jp hl",
            "f5c5c1f1626b089790dd7ce9",
        ),
        (
            " byte 1\n .dw 2\n block 2,3\n align 8\n dz \"a:b\"\n dc \"cd\"\n dup 2\n db $\n edup",
            "0102000303000000613a620063e40e0f",
        ),
        (
            " macro wait n,m\n ld b,n+m\n.go djnz .go\n endm\n wait 1,2\n wait 3,4",
            "060310fe060710fe",
        ),
        (
            " define SIZE 2+1\n ifdef SIZE\n db SIZE*2\n endif\nx\n ifdef x\n db 9\n endif\n assert x==1",
            "04",
        ),
    ] {
        assert_eq!(bytes(&format!(" device zxspectrum48\n{source}")), expected, "{source}");
    }
    let saved = assemble(" org 9\n nop\ngo ret\n savesna \"a.sna\",go\n nop").unwrap();
    assert_eq!((saved.entry(), saved.bytes().len()), (10, 2));
}

#[test]
fn incbin_places_a_file_or_a_part_of_one() {
    assert_eq!(bytes(" incbin broken\n incbin \"broken\",3,2\nx: db x"), "0a0a206c6420612c6c640a");
}

#[test]
fn one_build_reports_the_mistakes_of_both_passes_and_no_echoes() {
    let source = " jp nowhere\nk equ 1+\n ld a,k\n ldz a,1\n ld a,256";
    let mistakes = assemble(source).unwrap_err();
    assert_eq!(Vec::from_iter(mistakes.all().iter().map(|one| one.place.line)), [1, 2, 4, 5]);
}

#[test]
fn a_program_knows_its_entry_symbols_and_lines() {
    let source = " org $8000\nv defl 1\nv defl 2\n db 0\nstart: proc\n local x\nx: ret\n endp\n";
    assert_eq!(assemble(source).unwrap().entry(), 0x8000);
    let program = assemble(&format!("{source} end start")).unwrap();
    assert_eq!((program.origin(), program.entry()), (0x8000, 0x8001));
    assert_eq!(program.symbols().collect::<Vec<_>>(), [("start", 0x8001), ("v", 2)]);
    assert_eq!(program.source_line(0x8001).unwrap().line, 7);
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (source, message) in [
        (" nop\n jp nowhere", "main.asm:2: unknown label or constant `nowhere`"),
        ("x: nop\nx: nop", "main.asm:2: `x` is already defined, at main.asm:1"),
        ("x equ 1\nx defl 2", "`x` is already defined"),
        ("x equ y\ny equ x", "depends on itself"),
        (" ldz a,1", "unknown instruction `ldz`"),
        ("loop ldz", "unknown instruction `ldz`"),
        ("hl: nop", "`hl` is a register"),
        (" ld a,256", "256 does not fit in a byte"),
        (" ld b,(5)", "LD cannot take these operands"),
        (" ld ixh,iyl", "LD cannot take these operands"),
        (" jr po,$", "JR cannot take these operands"),
        (" ld a,(ix-129)", "-129 does not fit in an index register's offset"),
        (" jr far\n ds 128\nfar:", "128 bytes away"),
        (" bit 8,a", "a bit number from 0 to 7"),
        (" rst 1", "a multiple of 8"),
        (" dw $10000", "at most 16 bits"),
        (" db 'open", "no closing quote"),
        (" db 1/0", "divides by zero"),
        (" ds later\nlater:", "here it must be defined first"),
        (" nop\n org 0\n nop", "$0000 has already been filled"),
        (" org $ffff\n dw 0", "past the end of memory"),
        (" nop\n if 1", "main.asm:2: this IF has no ENDIF"),
        (" if 1\n else\n else\n endif", "main.asm:3: this ELSE has no IF"),
        (" proc", "this PROC has no ENDP"),
        (" rept 2\n nop", "this REPT has no ENDM"),
        (" endm", "belongs to no MACRO"),
        (" local x", "LOCAL belongs inside"),
        (" .error can't go on", ".error can't go on"),
        (" include broken", "broken:3: expected a value"),
        (" incbin \"broken\",5,9", "the file has only 8 bytes"),
        (" incbin absent.scr", "cannot include absent.scr: no such file"),
        (" page 1", "this page needs a 128K"),
        (" device none\n lua", "not supported: SjASMPlus's LUA"),
        (" device none\n define x x+1\n db x", "replaced without end"),
        (" device none\n while 1\n endw", "expand to over 8 MB"),
        (" device none\n opt --zxnext", "not supported: SjASMPlus's OPT --zxnext"),
        (" device none\n ds never", "main.asm:2: unknown label or constant `never`"),
        (" device none\n ds after+1\nafter", "have not settled"),
        (" device none\n struct open", "this STRUCT has no ENDS"),
        (" device none\n struct one\n db 0\n ends\n one 1,2", "more values than fields"),
        (" device none\n ent", "this has no DISP"),
        (" device none\n dh 123", "each byte takes 2 characters"),
        (" device none\n dup 9\n module deep\n edup", "nest at most 8 deep"),
        (" device zxspectrumnext", "SjASMPlus's device zxspectrumnext is not a 48K"),
        (" device none\n assert 1==2", "this does not hold"),
        (" ld hl,de", "LD cannot take these operands"),
        (" include loop", "it includes itself"),
        ("again macro\n again\n endm\n again", "nest at most 100 deep"),
        ("grow macro x\n grow x x x\n endm\n grow 1", "expand to over 8 MB"),
        (" rept 65535\n rept 65535\n endm\n endm", "expand to over 8 MB"),
        (" rept 65535\n org 0\n ds 65535\n endm", "larger than 64K"),
    ] {
        let shown = assemble(source).expect_err(source).to_string();
        assert!(shown.contains(message), "{source}\ngave\n{shown}");
    }
}

#[test]
fn each_assembler_finds_only_its_own_listings() {
    let z80 = "twice macro\n inc a\n dec b\n and c\n endm\nstart\n ld hl,$4000\n twice\n ret";
    let mos = "start: lda #1\n inc count\n dec count\n and mask\n sta $0200\n rts";
    let found = |text: &str| {
        [find(Language::Z80, text), find(Language::Asm6502, text)]
            .map(|listings| listings.iter().map(Source::text).collect::<Vec<_>>().join("|"))
    };
    assert_eq!(found(z80), [z80, ""]);
    assert_eq!(found(mos), ["", mos]);
    let prose = "If you compare the two of them, this one is the shorter.";
    assert_eq!(
        found(&format!("Ports\n\n{prose}\n\n{z80}\n\n{prose}\n\n{mos}\n\n{prose}")),
        [z80, mos]
    );
}

proptest! {
    #[test]
    fn no_source_panics(source in "((x:? )?(ld|jr|db|ds|if|else|endif|macro|rept|irp|endm|proc|endp|local|equ|defl|include|incbin|dup|define|align|struct|ends|module|disp|elseif|dg|abyte|while|defarray|ifused|savetap|mmu|x\\+\\*|\\.2|=|x)? \
        (a|x|ix|nul|defined|##|[-+,()<>{}_\\[\\]$?:'\"\\\\&%é19 ]){0,6}\n){0,8}") {
        if let Err(mistakes) = assemble(&source) {
            prop_assert!(mistakes.to_string().contains("main.asm:"));
        }
    }
}
