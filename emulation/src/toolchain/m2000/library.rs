//! The built-in functions and commands: their names, and how many arguments each takes.

use std::ops::RangeInclusive;

const MANY: usize = usize::MAX;

macro_rules! library {
    ($(#[$doc:meta])* $kind:ident { $($entry:ident $($name:literal)|+ => $arguments:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $kind { $($entry,)* }

        impl $kind {
            pub fn named(name: &str) -> Option<Self> {
                match name { $($($name)|+ => Some(Self::$entry),)* _ => None }
            }

            /// # Errors
            /// If it does not take `count` arguments.
            pub fn check(self, count: usize) -> Result<(), String> {
                let (name, allowed): (_, RangeInclusive<usize>) =
                    match self { $(Self::$entry => ([$($name),+][0], $arguments),)* };
                if allowed.contains(&count) {
                    return Ok(());
                }
                let plural = if count == 1 { "" } else { "s" };
                Err(format!("not supported: `{name}` with {count} argument{plural}"))
            }
        }
    };
}

library! {
    /// A function or, without brackets, a read-only variable.
    Function {
        True "true" => 0..=0,
        False "false" => 0..=0,
        Pi "pi" => 0..=0,
        Abs "abs()" => 1..=1,
        Sgn "sgn()" => 1..=1,
        Floor "int()" | "floor()" => 1..=1,
        Exp "exp()" => 1..=1,
        Bank "bank()" => 1..=2,
        Compare "compare()" => 2..=2,
        Converted "val(->)" => 2..=2,
        TypeName "type$()" => 1..=1,
        Version "version" => 0..=0,
        Revision "revision" => 0..=0,
        Locale "locale" => 0..=0,
        Clipboard "clipboard$" => 0..=0,
        Omitted "?" => 0..=0,
        Copy "copy of" => 1..=1,
        Pointer "->" => 1..=1,
        Finish "end class" => 1..=1,
        Buffer "new buffer" => 3..=3,
        Dimension "dimension()" => 1..=3,
        Sum "#sum()" => 1..=1,
        Least "#min()" | "#min$()" => 1..=1,
        Greatest "#max()" | "#max$()" => 1..=1,
        Reversed "#rev()" => 1..=1,
        Sorted "#sort()" => 1..=2,
        Slice "#slice()" => 2..=3,
        Joined "#str$()" => 1..=3,
        Find "#pos()" => 3..=MANY,
        Has "#have()" => 3..=MANY,
        Lacks "#nothave()" => 3..=MANY,
        OrIfEmpty "or if empty" => 2..=2,
        Match "match()" => 1..=1,
        Envelope "envelope$()" => 0..=0,
        Resume "each again" => 1..=1,
        Hex "hex$()" => 1..=2,
        LastInstr "rinstr()" => 2..=2,
        Insert "insert text" => 4..=4,
        Paragraphs "doc.par()" => 1..=1,
        Paragraph "paragraph$()" => 2..=2,
        BinaryAdd "binary.add()" => 2..=MANY,
        BinaryRotate "binary.rotate()" => 2..=2,
        Unsigned "uint()" => 1..=1,
        Signed "sint()" => 1..=1,
        Ceil "ceil()" => 1..=1,
        Frac "frac()" => 1..=1,
        Round "round()" => 1..=2,
        Sqrt "sqrt()" => 1..=1,
        Ln "ln()" => 1..=1,
        Log "log()" => 1..=1,
        Sin "sin()" => 1..=1,
        Cos "cos()" => 1..=1,
        Tan "tan()" => 1..=1,
        Atn "atn()" => 1..=1,
        Min "min()" | "min.data()" | "min.data$()" => 1..=MANY,
        Max "max()" | "max.data()" | "max.data$()" => 1..=MANY,
        BinaryAnd "binary.and()" => 2..=2,
        BinaryOr "binary.or()" => 2..=2,
        BinaryXor "binary.xor()" => 2..=2,
        BinaryNot "binary.not()" | "binary.neg()" => 1..=1,
        BinaryShift "binary.shift()" => 2..=2,
        Color "color()" => 3..=3,
        Len "len()" | "doc.len()" => 1..=1,
        Item "array()" | "#val()" => 1..=MANY,
        ItemText "array$()" | "#val$()" => 1..=MANY,
        Top "array" | "group" => 0..=0,
        StackType "stacktype$()" => 0..=2,
        FoundAt "eval(!)" => 1..=1,
        FoundKey "eval$(!)" => 1..=1,
        HexItem "hex item" => 1..=1,
        Title "title$()" => 1..=1,
        Cons "cons()" => 1..=MANY,
        Car "car()" => 1..=1,
        Cdr "cdr()" => 1..=1,
        Exist "exist()" => 2..=2,
        Eval "eval()" => 1..=3,
        EvalText "eval$()" => 1..=3,
        Stack "stack" => 0..=MANY,
        MergeStacks "stack()" => 1..=MANY,
        TakeStack "[]" => 0..=0,
        Spread "!" => 1..=1,
        Inventory "list" => 0..=0,
        Queue "queue" => 0..=0,
        Each "each()" => 1..=3,
        Advance "while iterator" => 1..=1,
        Position "^" => 1..=1,
        ErrorNumber "error" => 0..=0,
        ErrorText "error$" => 0..=0,
        Left "left$()" => 2..=2,
        Right "right$()" => 2..=2,
        Mid "mid$()" => 2..=3,
        Instr "instr()" => 2..=3,
        Upper "ucase$()" => 1..=1,
        Lower "lcase$()" => 1..=1,
        Trim "trim$()" => 1..=1,
        TrimLeft "ltrim$()" => 1..=1,
        TrimRight "rtrim$()" => 1..=1,
        Reverse "strrev$()" => 1..=1,
        Repeat "string$()" => 2..=2,
        Replace "replace$()" => 3..=3,
        Filter "filter$()" => 2..=2,
        Piece "piece$()" => 2..=3,
        LeftPart "leftpart$()" => 2..=2,
        RightPart "rightpart$()" => 2..=2,
        Field "field$()" => 2..=2,
        Quote "quote$()" => 1..=MANY,
        Chr "chr$()" | "chrcode$()" => 1..=1,
        Asc "asc()" | "chrcode()" => 1..=1,
        Val "val()" => 1..=3,
        Str "str$()" => 1..=2,
        Format "format$()" => 1..=MANY,
        Random "random()" => 1..=2,
        Rnd "rnd" => 0..=0,
        Number "number" => 0..=0,
        Letter "letter$" => 0..=0,
        Empty "empty" => 0..=0,
        IsNum "isnum" => 0..=0,
        IsLet "islet" => 0..=0,
        StackSize "stack.size" => 0..=0,
        StackItem "stackitem()" | "stackitem$()" => 0..=2,
        Keypress "keypress()" => 1..=1,
        Inkey "inkey$" => 0..=0,
        Key "key$" => 0..=0,
        Timecount "timecount" => 0..=0,
        Width "width" => 0..=0,
        Height "height" => 0..=0,
        Pos "pos" => 0..=0,
        Row "row" => 0..=0,
        Tab "tab" => 0..=0,
        Pen "pen" => 0..=0,
    }
}

library! {
    /// A statement that is a word and a list of values, or a step of Print, which no word names.
    Command {
        Push "push" => 1..=MANY,
        Data "data" => 1..=MANY,
        Over "over" => 0..=2,
        Drop "drop" => 0..=1,
        Shift "shift" => 1..=2,
        ShiftBack "shiftback" => 1..=2,
        Flush "flush" => 0..=0,
        Cls "cls" => 0..=2,
        Pen "pen" => 1..=1,
        Mode "mode" => 1..=1,
        Form "form" => 1..=2,
        Cursor "cursor" => 1..=2,
        Report "report" => 1..=2,
        Refresh "refresh" => 0..=1,
        Profiler "profiler" => 0..=0,
        Wait "wait" => 1..=1,
        Error "error" => 0..=1,
        FlushError "flush error" => 0..=0,
        Append "append" => 2..=3,
        Replace "return" => 3..=4,
        Delete "delete" => 2..=2,
        Clear "clear" => 1..=1,
        Locale "locale" => 1..=1,
        Ignored "font" | "bold" | "italic" => 0..=1,
        Clipboard "clipboard" => 1..=1,
        Keyboard "keyboard" => 1..=MANY,
        Sort "sort container" => 2..=3,
        ShowStack "show stack" => 0..=1,
        Channel "print #" => 1..=1,
        ClearRow "print over" => 0..=0,
        Style "$()" => 1..=2,
        At "@()" => 1..=5,
        Column "print ," => 0..=1,
        Join "print ;" => 1..=1,
        NewLine "print" => 0..=0,
        GetStyle "get style" => 0..=0,
    }
}
