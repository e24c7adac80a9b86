//! Z80 source that was written for other assemblers, as it is built from a file.

use flipside_emulation::toolchain::tap::Tap;
use flipside_emulation::toolchain::{IncludeError, Program, Source, asmz80};

use crate::command_line::{emu, folder_with};
use crate::hex;

/// With `|` for a new line.
fn assemble(text: &str) -> Program {
    let binary = |name: &str| match name {
        "six" => Ok(vec![1, 2, 3, 4, 5, 6]),
        "tune.$c" => Ok([&[0; 11][..], &[2, 0, 0, 1, 0, 0, 7, 8], &[0; 254]].concat()),
        _ => Err(IncludeError::NoSuchFile),
    };
    let source = Source::new("main.asm", text.replace('|', "\n"));
    let built =
        asmz80::assemble_with_binaries(&source, &|_| Err(IncludeError::NoSuchFile), &binary);
    built.unwrap_or_else(|why| panic!("{why}"))
}

/// Each source, with the bytes that SjASMPlus 1.23.1 gave for it at $8000.
fn assert_bytes(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let program = assemble(&format!(" device none| org $8000|{source}"));
        assert_eq!(hex(program.bytes()), *expected, "{source}");
    }
}

#[test]
fn numbered_labels_are_counted_as_macros_and_repeats_expand() {
    assert_bytes(&[
        (" macro wait|1 djnz 1b| jr 1f| nop|1| endm| wait| wait", "10fe18010010fe180100"),
        (" dup 2| jr 1_f|1 dw 1_b+1| edup", "1800038018000780"),
    ]);
}

#[test]
fn arguments_and_definitions_replace_parts_of_words() {
    assert_bytes(&[
        (
            " macro put n|at_n db 1|.n_x jr .n_x| endm| put one| put two| dw at_two",
            "0118fe0118fe0380",
        ),
        (" define w v| define v 1| define+ v 2| db w", "02"),
        (" macro m p,q| db p _ q| endm| m 1,2| m q=3,p=4", "0c2b"),
        (" macro bytes l| db l| endm| bytes <1,2 !> 1,\"a,b\">", "01ff612c62"),
        (" defarray odd 1,3| defarray+ odd 5| dup odd[#],i| db odd[i]| edup", "010305"),
        (" opt --syntax=s| define k 1|k_2 db k| dw k_2", "010080"),
    ]);
}

#[test]
fn a_macro_may_take_an_instructions_name_or_precede_a_colon() {
    assert_bytes(&[
        (" macro djnz to| dec c| @djnz to| endm| djnz $", "0d10fe"),
        (" macro two| db 2| endm| two: two", "0202"),
    ]);
}

#[test]
fn unused_code_is_left_out_and_loops_run_while_they_hold() {
    assert_bytes(&[
        (
            " call one|one ifused| call two| endif| ifused two|two ret| endif| ifnused three| db 3| endif",
            "cd0380cd0680c903",
        ),
        ("n=1| while n<9| db n|n=n*2| endw", "01020408"),
        (" dw last|last=1|last=2| db exist last,exist none", "0200ff00"),
    ]);
}

#[test]
fn labels_may_name_an_operand_or_own_nothing() {
    assert_bytes(&[
        ("one+1 ld a,5|two+*: ld ix,7| dw one,two", "3e05dd21070001800480"),
        ("main nop|!aside nop|.in dw main.in", "00000280"),
        (
            " macro m|@.out nop|.own nop|inner nop| endm|main m|.then dw main.out,inner.then",
            "00000000800380",
        ),
        ("old org $8000| dw old", "0080"),
    ]);
}

#[test]
fn values_have_32_bits_and_data_has_more_forms() {
    assert_bytes(&[
        (" db -8>>>28,1<?2,1>?2,$ffffffff==-1| dd \"abcd\"| d24 $123456", "0f0102ff64636261563412"),
        (
            " db \"ab\"Z,\"cd\"C| dc 'a',\"a\"| abytec 1 \"ab\"| dp \"xyz\"| ds 4,1,2",
            "61620063e461e162e30378797a01020202",
        ),
        (" .2 .2 nop| if $10000| db 1| endif", "0000000001"),
    ]);
}

#[test]
fn structures_take_text_and_nested_braces() {
    assert_bytes(&[(
        " struct in|p db 1|q d24 2| ends| struct out|t text 3,{\"a\"}| align 4|i in|w dw 5| ends| out {{\"x\"},{,7},9}| out {|  {\"yz\"}|  3,4| }",
        "78616100010700000900797a6100030400000500",
    )]);
}

#[test]
fn every_fake_and_list_of_operands_is_known() {
    assert_bytes(&[
        (
            " ldi bc,(hl)| ldi (ix+1),de| ldd (iy),5| sub de,bc| adc de,hl| sli hl| ex hl,(sp)| ret ns",
            "4e234623dd7301dd23dd7201dd23fd360005fd2bb7ebed42ebebed5aebcb35cb14e3f0",
        ),
        (
            " add a,b,a,c| rl b,c| set 1,a,2,b| opt push --syntax=a --reversepop| ld a,1,,b,2| pop bc,de| opt pop| pop bc,de",
            "8081cb10cb11cbcfcbd03e010602d1c1c1d1",
        ),
    ]);
}

#[test]
fn a_files_part_may_be_counted_from_its_end() {
    let source = " device zxspectrum128| page 0| define file \"six\"| incbin file,-2| incbin six ,,1\
                  | incbin <six>,1,-4| inchob \"tune.$c\"";
    assert_eq!(hex(assemble(source).bytes()), "050601020708");
}

#[test]
fn what_the_other_assemblers_let_pass_is_built_with_a_warning() {
    for (source, bytes, warning) in [
        (" ld a,300", "3e2c", "does not fit in a byte"),
        (" ld b,(5)", "0605", "a value here, not an address"),
        (" ld a,1| org 1| nop", "3e00", "$0001 has already been filled"),
        (" dw 69888/2", "8008", "pasmo cuts it short"),
        (" ld hl,de| db -1+2", "626b01", "read as SjASMPlus's"),
        (" device none| sub a,b", "9790", "two instructions"),
    ] {
        let program = assemble(source);
        assert_eq!(hex(program.bytes()), bytes, "{source}");
        assert!(program.warnings()[0].to_string().contains(warning), "{source}");
    }
}

#[test]
fn a_source_that_pasmo_would_refuse_does_not_get_its_loose_sign() {
    assert_eq!(hex(assemble(" add a,b| db -1+2").bytes()), "80fd");
    assert_eq!(hex(assemble(" add b| db -1+2| sub a,b").bytes()), "800190");
}

#[test]
fn a_picture_below_the_code_is_not_where_it_starts() {
    assert_eq!(assemble(" org $4000| db 1| org $8000| db 0| ret").entry(), 0x8000);
}

/// `10 LOAD "" CODE: RANDOMIZE USR VAL "32768"`, and code that leaves 42 at $C000.
const OWN_LOADER: &str = " device zxspectrum48| org $8000|go ld a,42| ld ($C000),a| di| halt|last\
    | org $5C00|basic db 0,10| dw done-line|line db $EF,'\"\"',$AF,':',$F9,$C0,$B0,'\"32768\"',13|done\
    | savetap \"x.tap\",BASIC,\"game\",basic,done-basic,10| savetap \"x.tap\",CODE,\"go\",go,last-go";

#[test]
fn a_source_that_lays_out_a_tape_runs_from_that() {
    let folder = folder_with(&[("main.asm", OWN_LOADER.replace('|', "\n").as_bytes())]);
    let dumped = emu("run", &folder.path().join("main.asm"), &["--dump", "0xC000:1"]);
    assert_eq!(dumped.as_deref(), Ok("2a\n"));
}

#[test]
fn a_tapes_blocks_are_the_ones_that_sjasmplus_writes() {
    let more = "| savetap \"x.tap\",HEADLESS,go,2,7| tapout \"x.tap\"| db 5| tapend";
    let tape = Tap::from(&assemble(&format!("{OWN_LOADER}{more}")));
    let expected = "1300000067616d6520202020202014000a001400041600ff000a1000ef2222af3af9c0b02233\
        32373638220d2313000003676f20202020202020200700008000800c0900ff3e2a3200c0f376\
        9c0400073e2a130300ff05fa";
    assert_eq!(hex(&tape.to_bytes()), expected);
}

#[test]
fn numbered_labels_in_a_row_are_not_taken_for_line_numbers() {
    let source = b" device none\n org $8000\n jr 1f\n1 ld e,a\n2 ld b,4\n djnz 2b\n di\n halt";
    let folder = folder_with(&[("main.asm", source)]);
    let dumped = emu("run", &folder.path().join("main.asm"), &["--dump", "0x8005:2"]);
    assert_eq!(dumped.as_deref().map(|it| it.replace(' ', "")), Ok("10fc\n".to_owned()));
}
