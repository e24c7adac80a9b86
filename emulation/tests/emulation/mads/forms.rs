//! The rarer forms. Each expected file is the one that MADS 2.1.8 gave.

use super::*;

#[test]
fn a_define_stands_for_its_text() {
    assert_files(&[
        (
            " .define q 1+2\n .define r q+1\n dta q*2,r,c'q'\n .undef q\n .define q 9\n dta q",
            "032005047109",
        ),
        (
            " .define poke mva #%%2 %%1\n poke(712,100)\n .ifdef poke\n nop\n .fi",
            "0520a9648dc802ea",
        ),
    ]);
}

#[test]
fn lines_are_joined_and_commented() {
    assert_files(&[(
        " dta 1,\\ ; one\n 2\n| a remark\nl:2 nop\n :(1 + 1) :2 inx\n n set 3\n dta n",
        "08200102eaeae8e8e8e803",
    )]);
}

#[test]
fn text_and_numbers_have_their_rarer_spellings() {
    assert_files(&[
        (
            " dta 'ab'^,d'ab'*^,0q123,m($123456),g($01020304)\n lda ^$123456\n mwa #'ab' zp\n .he 'a' 1",
            "122061e2e1621b1201a912a9628580a96185816101",
        ),
        (" .word a(ab),'a',sin(0,100,4)\n dta rnd(3,3,2)", "0c203412610000640000009cff0303"),
        (" dop #1\n dop zp\n top ab\n npo", "0720800144800c34121a"),
    ]);
}

#[test]
fn a_star_is_the_address_of_its_own_item_or_instruction() {
    assert_files(&[
        (" dta a(*,*),l(*,*)\n .by <* <*", "07200020022004050607"),
        (
            " mva * *+1\n add *\n inw *+1\n jne *+200",
            "1620ad00208d0420186d0720ee0b20d003ee1120f0034cdc20",
        ),
    ]);
}

#[test]
fn an_operand_may_have_a_label() {
    assert_files(&[(
        " .local\n lda one:: #0\n .endl\n add two:#0\n mva three:#0 four:ab\n dta a(one,two,three,four)",
        "1120a900186900a9008d34120120042006200820",
    )]);
}

#[test]
fn macros_take_arguments_as_in_mads() {
    assert_files(&[
        (" .macro m\n .if :1<0\n nop\n .endif\n .endm\n m\n m 1", "0020ea"),
        (" .macro m a\n dta c':ab'\n .endm\n m z\n m \"z\"", "03205a627a62"),
        (" .macro m\n dta :1\n .endm\n :2 m 1+#\n .rept 2\n m 1+#\n .endr", "032001010102"),
        (
            " .rept 2 #\n .rept 2,#\n dta :1\n .endr\n .endr\n .rept 2\n nop\n .end",
            "052000010001eaea",
        ),
        (
            " .macro m\n nop\n nop\n .endm\n seq:m\n seq\n m\n .ifdef m\n rts\n .endif",
            "0820f002eaeaf001eaea60",
        ),
        (" .local a\nl nop\n .macro m\n lda l\n .endm\n .endl\nl nop\n a.m", "0420eaeaad0020"),
        (" .macro m\n .proc :1\n rts\n .endp\n .endm\n m q\n jsr q", "032060200020"),
    ]);
}

#[test]
fn procedures_are_called_as_in_mads() {
    assert_files(&[
        (" .proc p()\n rts\n .endp\n p()\n seq:p", "082060200020f003200020"),
        (
            " .proc p,$600 (.byte x,y) .reg\n rts\n .endp\n p @,#1\n p #2\n p \"zp,y\"",
            "102060aaa001200006a202200006b680200006",
        ),
        (
            " .proc p (.byte zp .word v+1) .var\nv lda ab\n .endp\n p #1 \"ab,x\"",
            "1520ad3412a9018580bd34128d0120bd35128d0220200020",
        ),
        (
            " .proc p (.dword v) .var\n .var v .dword\n .endp\n p #$1020304\n p ab",
            "352000000000a9048d0020a9038d0120a9028d0220a9018d0320200020ad34128d0020ad35128d0120ad36128d0220ad37128d0320200020",
        ),
    ]);
}

#[test]
fn declarations_have_counts_and_dimensions() {
    assert_files(&[
        (" .zpvar v :2 .byte w .word\n dta w,.zpvar\n .var u = 5 .byte", "0220828405"),
        (
            " .array t [2][3] .byte\n [1][0] = 4,5\n .enda\n lda t[1][1]\nu = $600 .array [4] [3] .word\n lda u[1][1]\n dta .len u,.len zp",
            "0d20000000040500ad0420ad08061800",
        ),
        (" .array t [3]\n :2 1\n .enda\n .by -1 2 3", "04200101000102"),
        (" .enum e\na=1 b=3\n .ende\n dta e.b", "002003"),
    ]);
}

#[test]
fn tests_and_scopes_follow_mads() {
    assert_files(&[
        (
            " .proc a\n nop\n .endp\n .local +a\n nop\n nop\n .endl\n dta a(a),.len a",
            "0520eaeaea002001",
        ),
        (
            " .ifdef (zp)\n nop\n .endif\n .if .def :zp\n inx\n .endif\n .if .def zp .and 1\n iny\n .endif",
            "0120eae8",
        ),
        (" .ifndef guard\n .def guard\nr = gone\ns = 5\ns = 6\n .endif\n dta s", "002006"),
        (" .local a\n nop\n .endl\n .local a\n nop\n .endl\n dta a(a)", "0320eaea0120"),
        (
            " .while .byte zp<#5\n .test .byte ab\n inc zp\n .endt\n .endw",
            "0f20a580c905b00aad3412f002e6804c0020",
        ),
        (" nop\n org r:$80\n nop\n org r:$90\nl lda l", "0020ea01200120ea81008200a590"),
    ]);
}

#[test]
fn a_source_with_no_instruction_of_its_own_is_known_for_mads() {
    let folder =
        folder_with(&[("main.asm", b" org $600\n ins 'code'\n run $600\n"), ("code", &[0x60])]);
    let dump = emu("run", &folder.path().join("main.asm"), &["--dump", "0x600:1"]);
    assert_eq!(dump.unwrap().trim(), "60");
}

#[test]
fn any_number_of_calls_may_be_joined() {
    let source = format!(" .macro m\n nop\n .endm\n {}m", "m:".repeat(9_999));
    assert_eq!(assemble(&source).unwrap().bytes(), [0xEA; 10_000]);
}

#[test]
fn an_object_file_is_linked() {
    // From this source, between `.reloc` and the three `blk update` lines:
    //     .proc put (.word yx) .reg / stx port / lda #>table / ldy #<table / jmp put / .endp
    //     table dta a(put)
    let object = "ffff00000a004d5200010000000000008600a901a0094c00000000efff5704000300050007000900eeff4201000400504f52540100edff02005750030050555400009c52010057575605005441424c450900";
    let byte = |at| u8::from_str_radix(&object[at..at + 2], 16).unwrap();
    let object: Vec<_> = (0..object.len()).step_by(2).map(byte).collect();
    let source = Source::new(
        "main.asm",
        " org $2000\nport = $90\n put #table\n org $20FA\n .link 'lib.obx'",
    );
    let program =
        mads::assemble(&source, &|_| Err(IncludeError::NoSuchFile), &|_| Ok(object.clone()));
    let file = Xex::from(&program.unwrap()).to_bytes();
    assert_eq!(hex(&file[4..]), "0620a021a20320fa20fa2004218690a9fbc0036dfa20fa20");
}

#[test]
fn only_mad_pascals_output_loses_the_procedures_that_it_never_calls() {
    let code = " jsr used\n .ifdef spare\n brk\n .endif\n .proc spare\n jsr gone\n jsr also\n .endp\n .proc also\n nop\n .endp\n .proc used\n jmp inner.l\n .endp\n .proc inner\nl rts\n .endp";
    assert_eq!(executable(&format!("; Mad Pascal Compiler\n{code}")), "06202003204c062060");
    assert!(assemble(code).unwrap_err().to_string().contains("`gone`"));
}

#[test]
fn random_numbers_fill_their_range_and_are_the_same_in_every_build() {
    let bytes = || assemble(" dta rnd(3,6,200)").unwrap().bytes().to_vec();
    assert_eq!(bytes().into_iter().collect::<std::collections::BTreeSet<_>>(), [3, 4, 5, 6].into());
    assert_eq!((bytes().len(), bytes()), (200, bytes()));
}

#[test]
fn files_give_their_own_bytes_to_strings_and_end_with_their_variables() {
    let main: &[u8] = b" org $600 ; \xB3\r\n dta c'\xE9\xA0\x85',\"\xC1\"\r\n icl 'part'\r\n \
        dta <v,.fileexists('part'),.fileexists 'gone'\r\ngo lda #'\x92'\r\n rts\r\n run go\r\n";
    let folder =
        folder_with(&[("main.asm", main), ("part", " .var v=7 .byte\n dta c'\u{e9}'".as_bytes())]);
    let dump = emu("run", &folder.path().join("main.asm"), &["--dump", "0x600:12"]);
    assert_eq!(dump.unwrap().trim(), "e9a085a1c3a907060100a992");
}

#[test]
fn a_word_of_equal_bytes_is_loaded_once_unless_it_is_a_place() {
    assert_files(&[
        (
            " mwa #f zp\n :24 nop\nf nop",
            "2020a9208580a9208581eaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaea",
        ),
        (
            " :24 nop\nf mwa #f zp\ng equ f-$18+$20\n mwa #g zp\n mwa #f-f zp",
            "2f20eaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeaa9188580a9208581a9208580a9208581a9008580a9008581",
        ),
        (
            "k equ $1010\n .def d=k\n .enum e\n none\n .ende\n mwa #k zp\n mwa #d zp\n mwa #e.none zp\n mwa #late zp\nlate equ $303",
            "1720a91085808581a91085808581a90085808581a90385808581",
        ),
    ]);
}

#[test]
fn a_name_may_have_a_space_and_a_sum_may_start_with_its_number() {
    assert_files(&[(
        " jsr move up\nmoveup adb #2 zp\n sbb #2 ab",
        "1220200320a9021865808580a90238ed34128d3412",
    )]);
}
