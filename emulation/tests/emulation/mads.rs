//! MADS source: the same executable as MADS, or a message that names what is missing.

use flipside_emulation::toolchain::xex::Xex;
use flipside_emulation::toolchain::{Diagnostics, IncludeError, Program, Source, mads};
use proptest::prelude::*;

use crate::command_line::{emu, folder_with};
use crate::hex;

mod forms;

fn assemble(text: &str) -> Result<Program, Diagnostics> {
    let source = Source::new("main.asm", format!("zp equ $80\nab = $1234\n org $2000\n{text}"));
    let text = |name: &str| match name {
        "lib/one.asm" => Ok(" icl 'two'".to_owned()),
        "lib/two.asm" => Ok("helper rts".to_owned()),
        "lib/user.asm" => Ok(" second".to_owned()),
        "ended.asm" => Ok(" nop\n end\n brk".to_owned()),
        "loop.asm" => Ok(" icl 'loop'".to_owned()),
        _ => Err(IncludeError::NoSuchFile),
    };
    mads::assemble(&source, &text, &|_| Ok(vec![1, 2, 3, 4]))
}

/// The file, after its mark and its first address.
fn executable(text: &str) -> String {
    hex(&Xex::from(&assemble(text).unwrap_or_else(|why| panic!("{why}"))).to_bytes()[4..])
}

#[test]
fn sources_give_the_files_that_mads_2_1_7_gave() {
    for (source, file) in [
        (
            " lda $0080\n lda later\n lda.w $80\n lda $80,y\n lda ($80),y\n jmp ($80)\n asl @\nlater equ $90",
            "0f20a580a590ad8000b98000b1806c80000a",
        ),
        (
            " lda #<ab+1\n lda >ab+256\n lda #[1+2]*3\n lda #1+2&2\n lda #\"A\"\n lda #'A'*\n lda #2>1",
            "0d20a935a913a909a903a921a9c1a901",
        ),
        (
            " mva #1 zp\n mwa #$1212 zp\n mwx #ab ab\n mwa ab,y (zp),y\n mva:rne ab,x zp,x+",
            "2620a9018580a91285808581a2348e3412a2128e3512b934129180c8b934129180bd34129580e8d0f8",
        ),
        (
            " inw zp\n dew ab\n adw zp #40\n sbw zp ab\n adw zp #1 ab\n cpw zp #ab\n adb zp #1\n sub #1",
            "4d20e680d002e681ad3412d003ce3512ce341218a580692885809002e68138a580ed34128580a581ed3512858118a58069018d3412a58169008d3512a581c912d004a580c934a580186901858038e901",
        ),
        (
            " phr\n seq:inx\n scc\n mwa #1 zp\n lda:cmp:req 20\nback jeq back\n jne $3000\n plr",
            "2320488a489848f001e89008a9018580a9008581a514c514f0fcf0fef0034c003068a868aa68",
        ),
        (
            " dta 1,a(ab,2),l(ab),h(ab),c'it''s',d'Aa'*,\"A\",f(1),b(sin(10,7,5))",
            "16200134120200341269742773a1e121010000000a110e0603",
        ),
        (
            " .byte \"A\",'A',-1\n .word ab\n .by +1 'A' 1\n .sb 'Aa'\n .cb 'Aa'\n .he 1 ff\n .fl 1.5 -0.001",
            "18202141ff34124202216141e101ff400150000000be1000000000",
        ),
        (
            ":3 dta #*2\n .rept 2,#+5\n dta :1,#\n .endr\n dta {lda #},{nop}",
            "082000020405000601a9ea",
        ),
        ("@ dex\n bne @+\n bne @-\n@ bne @-1", "0620cad002d0fbd0f9"),
        (
            " main\n dta .len main\n .proc main\nloop jmp loop\n jmp io.loop\n .endp\n .local io\nloop rts\n .endl",
            "0a20200420064c04204c0a2060",
        ),
        (
            " put 1 zp\n put #3 ab\n .macro put what,where\nagain lda :what\n sta :2\n bne again\n dta :0\n .endm",
            "0e20a5018580d0fa02a9038d3412d0f902",
        ),
        (
            " .if zp=1\n dta 1\n .elseif .def ab\n dta 2\n .else\n dta 3\n .endif\n ift !zp\n dta 4\n eif",
            "002002",
        ),
        (
            "?n = 1\n dta ?n\n?n += 2\n dta ?n // a comment\n* another\n dta /* and */ 4 \\ dta 5",
            "032001030405",
        ),
        (
            " .zpvar p q .word\n .var v=7 .byte\n lda q\n lda v\n .enum hue\n red,blue=5\n .ende\n dta hue.blue",
            "0620a582ad06200507",
        ),
        (
            " nop\n .ds 2\n nop\n .align 8,$ff\n ini $2000\n org $80,$3000\nz jmp z\n run $2000",
            "0020ea03200720eaffffffffe202e3020020003002304c8000e002e1020020",
        ),
        (
            " dta 5*7/2*3,20-6&3,1+6|3,2*6&3,64>>1<<2,!0+1\n .ifdef hue\n dta 1\n .endif\n ldx hue: #4\nold org *+2\n .byte a(old)",
            "082005160804040201a2040b200c200920",
        ),
        (
            " .var r .byte\n .proc one (.byte a,x) .reg\n .endp\n .proc two (.word yx .byte a) .reg\n .endp\n \
             .proc three (.word p .byte q) .var\np dta a(0)\nq dta 0\n .endp\n one @ #3\n two #ab zp\n three #ab r",
            "2420000000a203200020a012a234a580200020a9348d0020a9128d0120ad24208d022020002000",
        ),
        (
            " dta %1000 0001\n .rept 2,#\n:2 dta :1\n .endr\n dta a(.adr low)\n org 0,*\nlow = *",
            "062081000001010720",
        ),
    ] {
        assert_eq!(executable(source), file, "{source}");
    }
}

/// Each source, with the file that MADS 2.1.8 gave for it.
fn assert_files(cases: &[(&str, &str)]) {
    for (source, file) in cases {
        assert_eq!(executable(source), *file, "{source}");
    }
}

#[test]
fn types_and_arrays_are_laid_out_as_by_mads() {
    assert_files(&[
        (
            " .enum hue\nred=1\nblue=4\n .ende\nblue=2\n dta hue(red|blue),hue(blue)+1,.len hue",
            "0220050501",
        ),
        (
            " .struct pt\nx .byte\ny .word\n .ends\nu dta pt [2] (1,2) (3,4)\n lda u[1].y\n dta .len u\nw pt\n lda w.y",
            "0c20010200030400030400ad04200910201220ad0e20",
        ),
        (
            " .struct pt\nx .byte\ny .word\n .ends\n .struct ln\nn .byte\nto pt\n .ends\n .zpvar z ln\n .var v pt\n lda z.to\n lda #ln.to.y\n lda v.y",
            "0620a581a902ad0820",
        ),
        (" .zpvar p .word q .byte\n .var .word r=1 .byte s=2\n dta p,q,a(s)", "062080820620010002"),
        (
            " .array t .byte\n 1,3\n [3]:[6] = 9,\"A\"\n 4\n .enda\nu .array [3] .word = $ff\n 1\n .enda\n dta .len t\n lda u[2],x",
            "12200103000921000921040100ff00ff0009bd0d20",
        ),
        (
            " .dbyte ab,1\n .word\n dta 1 0,b(cos(10,7,5))\n cmp #{jmp a:}\n lda ab,x+'A'",
            "10201234000100000a110c04040cc94cbd7512",
        ),
    ]);
}

#[test]
fn tests_and_loops_become_the_branches_that_mads_makes() {
    assert_files(&[
        (
            " #if .byte zp>#1\n nop\n #else\n #if .byte @\n brk\n #end\n #end",
            "0e20a580c9019006f004ea4c0f20f00100",
        ),
        (
            " #while .word zp<=#$1234\n inw zp\n #end\n #if .word zp = #$100\n nop\n #end",
            "2120a581c912d004a580c934f002b009e680d002e6814c0020a581c901d002a580d001ea",
        ),
        (
            " #if .byte zp<>#0 .or .byte ab<#2 .and .byte zp>=ab,x\n nop\n #end",
            "3620a580dd34129004a901d002a9008d3120ad3412c902b004a901d002a9002d31208d3120a580f004a901d002a9008d3320a9000900f001ea",
        ),
        (
            " .zpvar v .word\n #if v>#1\n .ds 124\n #end\n nop",
            "1020a581c900d004a580c901b0034c8d20f07c8d208d20ea",
        ),
        (
            " inl zp\n ded zp\n cpl zp #1\n cpb @ #1",
            "2f20e680d006e681d002e682a580d00ea581d008a582d002c683c682c681c680a582c900d00aa581c900d004a580c901c901",
        ),
    ]);
}

#[test]
fn options_act_as_in_mads() {
    assert_files(&[
        (
            " opt r+\n mwa #$100 zp\n mvx #1 ab\n mva #1 ab\n nop\n mva #1 zp\nagain\n mva #1 ab\n mva zp ab\n mva #1 zp",
            "2220a9008580a9018581a2018e34128d3412eaa9018580a9018d3412a5808d3412a9018580",
        ),
        (
            " opt f+\n nop\n org $2004\n nop\n .ds 2\n nop\n run $2000\n org $2010\n nop",
            "0720eaffffffeaffffeae002e102002010201020ea",
        ),
        (
            " opt ?+\none nop\n?l jmp ?l\ntwo nop\n jmp ?l\n?l jmp one.?l",
            "0a20ea4c0120ea4c08204c0120",
        ),
    ]);
}

#[test]
fn names_are_found_as_mads_finds_them() {
    assert_files(&[
        (" ift .def later\n dta 1\n eif\n ift 1\nlater nop\n eif", "012001ea"),
        (" .ifndef size\nsize = 5\n .endif\n dta size", "002005"),
        (" .macro count\n .def ?n ++\n .endm\n .def ?n = 1\n count\n count\n dta ?n", "002003"),
        (
            " .local one\nx nop\n .endl\n .local two\n .local +one\ny jmp x\n .endl\n .use one\n jmp y\n .endl",
            "0620ea4c00204c0120",
        ),
        (
            "copy .macro ' '\n lda :1\n sta :2\n .endm\n copy ab,x zp,x\nmodes .macro \" \"\n dta :0,:1,:2,:3,:4\n .endm\n modes #1 zp",
            "0920bd341295800423012080",
        ),
        (
            " .segdef far $3000 $100\n nop\n .segment far\n rts\n .endseg\n nop\n .segment far\n brk\n .endseg",
            "0020ea003000306001200120ea0130013000",
        ),
        (
            " .get [2] 'data',1,2\n .put [0] = 9,8\n .sav [1] 3\n dta .get[3],a(.wget[0])",
            "0520080203030908",
        ),
    ]);
}

#[test]
fn code_goes_on_after_run_or_ini_from_where_it_was() {
    assert_files(&[
        (" nop\n run $2000\n:\nl jmp l", "0020eae002e1020020012003204c0120"),
        (" org $80,$3000\n nop\n ini $2000\nl jmp l", "0030eae202e3020020810083004c8100"),
    ]);
}

#[test]
fn end_leaves_only_its_own_file() {
    assert_eq!(executable(" icl 'ended'\n rts\n end\n brk"), "0120ea60");
}

#[test]
fn files_are_included_and_lines_traced_into_them() {
    assert_eq!(executable(" ins 'data'\n ins 'data'*,1,2\n ins 'data'+1,-1"), "062001020304828305");
    assert_eq!(executable(" dta .filesize 'data'-1"), "002003");
    let program = assemble("Main jsr HELPER\n icl 'lib/one'\n run main").unwrap();
    assert_eq!((program.symbol("Main"), program.entry()), (Some(0x2000), 0x2000));
    assert_eq!(&*program.source_line(0x2003).unwrap().file, "lib/two.asm");
}

#[test]
fn mistakes_and_missing_forms_are_named_at_their_line() {
    for (source, message) in [
        (" jmp gone", "main.asm:4: unknown label or constant `gone`"),
        ("a nop\nA nop", "main.asm:5: `A` is already defined, at main.asm:4"),
        (" lda #256", "256 does not fit in a byte"),
        (" bne *+200", "198 bytes away"),
        (" inx 1", "INX cannot be used"),
        (" lda #1 one", "`;` before a comment"),
        (" .if 1", "no `.endif`"),
        (" .proc open", "never ended"),
        (" .macro open", "has no `.endm`"),
        (" ert *>1", "own check fails"),
        (" icl 'gone'", "cannot include gone: no such file"),
        (" ins 'data',3,2", "only 4 bytes"),
        (" .reloc", "MADS's `.reloc` is not supported"),
        (" #cycle #7", "MADS's `#cycle` is not supported"),
        (" #if .byte zp>#1", "never ended"),
        (" #if zp>#1\n #end", "needs .byte or .word"),
        (" #while .byte zp\n #else", "`#else` has no `#if`"),
        ("t .array [2]\n 1,2,3\n .enda", "main.asm:5: this runs past the end of the array"),
        (" lda ab[1]", "`ab` is not an array"),
        (" .var v", "`v` has no type"),
        (" .put [65535] = 1,2", "past the end of the buffer"),
        (" .sav 'file',1", "`.sav` to a file is not supported"),
        (" opt f+\n nop\n org 0\n nop", "cannot go back"),
        (" opt c+\n phx", "`phx` is an instruction of the 65816"),
        (" .link 'data'", "cut short or damaged"),
        (" .define a a a\n dta a", "at most 4096 characters"),
        (" *=$3000", "`org`"),
        // Limits.
        ("a equ a+1", "`a` has not settled"),
        (" icl 'loop'", "nest at most 64 deep"),
        (" .macro m\n m\n m\n .endm\n m", "nest at most 64 deep"),
        (" .macro m\n m :1:1:1:1\n .endm\n m 1", "at most 4096 characters"),
        (" .rept $7fffffff\n .endr", "at most 32 MB"),
        (" .rept 40\n org 0\n .align 1\n nop\n .align $8000,0\n .endr", "at most 1 MB"),
        (&format!(" dta {}1", "(".repeat(100_000)), "nests at most 64 deep"),
    ] {
        let first = assemble(source).expect_err(source).all()[0].to_string();
        assert!(first.contains(message), "{source:.80} gave {first:.200}");
    }
    assert_eq!(assemble(" ldz\n jmp gone\n lda #999").unwrap_err().all().len(), 3);
}

#[test]
fn the_dialect_is_told_from_the_labs_and_from_other_assemblers() {
    let mads = "* Sets a byte\n org $2000\n\nstart\n mva #7 $600\nstay jmp stay\n run start\n";
    let plain = " org $2000\n lda #7\n sta $600\n jmp *\n";
    let article = format!("Here is a first program.\n\n```\n{mads}```\n\nRun it, and see.\n");
    let atasm = " *=$2000\nstart lda text\n sta $600\n rts\ntext .byte \"A\"\n .word start\n";
    let run = |text: &str, machine: &[&str]| {
        let folder = folder_with(&[("main.asm", text.as_bytes())]);
        let options = [&["--seconds", "0.1", "--dump", "0x600:1"], machine].concat();
        emu("run", &folder.path().join("main.asm"), &options)
    };
    let (atari, lab) = (["--machine", "atari800"], ["--machine", "lab6502"]);
    // Too little of it is 6502 code to tell it from prose, and the Atari's usual language is Forth.
    assert!(run(" org $2000\n jmp nowhere\n", &atari).unwrap_err().contains("label"));
    for outcome in [run(mads, &[]), run(&article, &[]), run(plain, &atari)] {
        assert_eq!(outcome.as_deref(), Ok("07\n"));
    }
    for outcome in [run(mads, &lab), run(plain, &[]), run(atasm, &atari)] {
        let failure = outcome.unwrap_err();
        assert!(failure.contains("MADS") && failure.contains("ATasm"), "{failure}");
    }
}

const WORDS: &str = "lda|bne|mwa|adw|jeq|seq|rne:dex|dta|\\.byte|\\.sb|\\.fl|\\.ds|\\.align|org|run|ins|opt|\
    equ|\\.if|\\.else|\\.endif|\\.proc|\\.local|\\.end|\\.struct|\\.enum|\\.macro|\\.endm|\\.rept|\\.endr|\
    \\.define|\\.link|\\.word|\\.var|\\.zpvar|\\.def|a|:2|\
    #if|#else|#end|\\.array|\\.enda|\\.ends|\\.put|\\.sav|\\.use|cpd|del";
const PIECES: &str = "a|zp|@|:1|\\.len|\\.word|sin\\(|rnd\\(|%%1|\\.array|a\\(|o-|h-|[rf?]\\+|\\.get| \\.or |\
    ,[xy]|\\$7fffffffffffffff|[-+#()<>,*/=\"'$ 019é{}\\[\\]]";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(6502),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1500)
    })]

    #[test]
    fn nonsense_is_assembled_or_blamed_on_a_real_line(
        source in prop::string::string_regex(&format!("((a|@|\\?b)? ({WORDS}) ({PIECES}){{0,6}}\n){{1,5}}")).unwrap()
    ) {
        match assemble(&source) {
            Ok(program) => prop_assert!(usize::from(program.origin()) + program.bytes().len() <= 0x1_0000),
            Err(mistakes) => {
                prop_assert!(mistakes.all().iter().all(|one| one.place.line <= 3 + source.lines().count()));
                prop_assert!(mistakes.to_string().contains('^'), "{mistakes}");
            }
        }
    }
}

#[test]
fn a_small_negative_address_is_in_zero_page() {
    assert_eq!(
        executable(" lda 2-$74,x\n lda zp-$17F\n lda zp-$180,x\n lda zp-$F4,y"),
        "0920b58ea501bd00ffb98cff"
    );
}

#[test]
fn a_macro_names_files_from_where_it_is_used() {
    assert_eq!(executable(" .macro second\n icl 'two'\n .endm\n icl 'lib/user'"), "002060");
}

#[test]
fn a_source_may_write_the_whole_file_itself() {
    let source = b" opt h-\n org $2000\n dta a($FFFF,$2000,$2004)\n lda #7\n sta $80\n rts";
    let folder = folder_with(&[("own.asm", source)]);
    let dump = emu("run", &folder.path().join("own.asm"), &["--dump", "0x80:1"]);
    assert_eq!(dump.unwrap().trim(), "07");
    assert_eq!(assemble(" opt h-\n dta a($FFFF,$3000,$3000),$60").unwrap().bytes(), [0x60]);
}
