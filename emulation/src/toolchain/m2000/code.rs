//! The bytecode. Instructions work on a stack of operands, which is not the language's own stack.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::library::{Command, Function};
use super::number::{Number, Type};

/// An index into [`Code::names`].
pub type Name = usize;
/// An index into [`Code::ops`].
pub type Address = usize;
/// A hidden variable of the running routine, such as a loop's limit.
pub type Temporary = usize;

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// One for each instruction.
    pub places: Vec<Place>,
    pub texts: Vec<Arc<str>>,
    pub names: Vec<NameInfo>,
    /// The program itself is the first.
    pub routines: Vec<Routine>,
    pub handlers: Vec<Handler>,
    /// Whether the program uses Keypress.
    pub reads_key_levels: bool,

    /// If the program has groups, the variables for a method's own group and for that one's owner.
    pub this: Option<[Name; 2]>,
    pub vocabulary: Arc<Vocabulary>,
}

/// The program's words that change how a string is compiled while it runs.
#[derive(Debug, Default)]
pub struct Vocabulary {
    pub modules: HashSet<String>,
    pub methods: HashSet<String>,
    pub classes: HashSet<String>,
    pub enumerations: HashSet<String>,
    pub iterators: HashSet<String>,
    pub has_own_updates: bool,
    pub has_basic_for: bool,
    pub has_remove: bool,
}

/// Where a Try or a Valid goes on after an error.
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub address: Address,
    /// Valid is part of an expression, and keeps here how many operands that had.
    pub depth: Option<Temporary>,
    /// Whether it is a Try that has a variable.
    pub has_flag: bool,
}

/// What a string is run as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fragment {
    Expression,
    /// Expressions with commas between, which take the call's place in a list.
    List,
    /// A function's name, or its body in braces.
    Function,
    Statements,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub line: usize,
    pub span: Range<usize>,
    /// The innermost Try around it, as an index into [`Code::handlers`].
    pub guard: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct NameInfo {
    /// `a` is a variable, `a()` an array or a function, `module a` a module and `sub a` a sub.
    pub spelling: String,
    /// For `a()`, the variable `a`, which may hold a lambda.
    pub variable: Option<Name>,
    /// For `a()` and `a$()`, the variable `a`, which may hold an inventory.
    pub stem: Option<Name>,
    /// What it means where the program has given it no meaning.
    pub built_in: Option<Function>,
    pub holds: Holds,
    pub origin: Origin,
}

/// What a name stands for where no variable has it.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Variable,
    /// `#3` is the routine's third temporary.
    Temporary(Temporary),
    /// `a.b` is the member `b` of the group in `a`.
    Member {
        owner: Name,
        /// A group whose Value is a string is in `a$`.
        text_owner: Name,
        member: Name,
    },
}

/// Who may see a group's member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Public,
    Private,
    /// Only the constructor, after which it is dropped.
    Class,
}

/// What a name's last character promises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Anything,
    Text,
    Integer,
}

/// The program, or a module, function, lambda or sub.
#[derive(Clone, Debug, Default)]
pub struct Routine {
    pub entry: Address,
    pub temporaries: usize,
    pub captures: Vec<Name>,
    /// The subs written in it, which exist from its start.
    pub subs: Vec<(Name, usize)>,
    /// A sub sees its caller's variables.
    pub is_sub: bool,
    /// Its variables are its caller's, and outlast it.
    pub is_inline: bool,
    /// It sees the variables of the routine that made it, whoever calls it.
    pub is_lazy: bool,
    pub returns_text: bool,
    /// A module's name, for the errors that leave it.
    pub module: Option<Arc<str>>,
}

/// What an array's items are declared to be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ItemType {
    #[default]
    Any,
    Text,
    Big,
    Number(Type),
}

/// Why a routine is called, where that changes what it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A class gives its members to one that inherits them, and does not construct.
    Base,
    /// A module's variables are its caller's.
    Inline,
}

/// What follows a field of Input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Line,
    /// Another field, to which a typed comma goes on too.
    Comma,
    Nothing,
}

/// Which variable a store goes to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Target {
    /// The module's own, which is made if need be.
    #[default]
    Own,
    /// Like Own, but a group takes another without calling its Set, as Read has it.
    Taken,
    /// Like Own, but one that exists is left as it is.
    Missing,
    /// Like Own, but it must not exist yet.
    Fresh,
    /// The one in sight, or else a new one of the module's own.
    Nearest,
    /// The one in sight, which may be global.
    Visible,
    /// The variable in sight, but a document is replaced and not added to.
    Updated,
    /// The variable in sight, which takes the value as it is, type and all.
    Swapped,
    /// A new one, until the running routine ends.
    Local,
    /// A new variable, in sight of all that the running routine calls, until it ends.
    Global,
    /// Like Local, but nothing can be stored in it again.
    Constant,
    GlobalConstant,
}

impl Target {
    /// Where a declaration goes if it gives a value.
    pub fn with_value(self) -> Self {
        if self == Self::Missing { Self::Own } else { self }
    }

    pub fn constant(self) -> Self {
        if self == Self::Global { Self::GlobalConstant } else { Self::Constant }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Or,
    Xor,
    And,
    Equal,
    NearlyEqual,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Remainder,
    Power,
    EuclidQuotient,
    EuclidRemainder,
    /// `<=>`, which gives -1, 0 or 1.
    Order,
    Like,
    /// Whether two pointers lead to one object.
    Is,
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// A statement starts on this line.
    Statement(usize),
    Number(f64),
    /// A number that is written with a suffix.
    Typed(Number),
    Text(usize),
    Tuple(usize),
    /// Makes a routine into a value, with its captures, which are operands.
    Close(usize),
    Load(Name),
    /// Like Load, but a variable that does not exist is blank.
    Capture(Name),
    /// Like Capture, but yields an array itself and not its items, and a group and not its Value.
    Share(Name),
    Exists(Name),
    Store(Name, Target),
    /// Like Store, but a number becomes a string.
    StoreText(Name, Target),
    Reference(Name),
    /// Makes the name stand for the variable that the operand refers to.
    Alias(Name),
    Get(Temporary),
    Set(Temporary),
    /// Repeats this many operands.
    Duplicate(usize),
    Discard,
    /// Like Discard, but Call takes any result but 0 or an empty string for an error.
    DiscardBlank,
    /// Ends a statement in a program that has a Remove: empties this many temporaries from the first,
    /// and calls the Remove of a group that has lost its last pointer.
    Release(Temporary, usize),
    /// Moves the top of the language's stack to the operands.
    Take,
    /// Like Take, but from an empty stack, or a value left out, a variable that exists keeps its own.
    TakeFor(Name),
    /// Like Take, and then Convert.
    TakeAs(Type),
    /// Makes the operand an argument for the parameter of this name.
    Label(Name),
    /// Brings the argument of this name to the top of the stack. If the top is named for another
    /// parameter, this one is left out.
    Pick(Name),
    Binary(Operator),
    /// Like Binary, but moves a member of an enumeration to its neighbour.
    Step(Operator),
    /// `/=`, which drops the remainder if what it divides is of a whole type.
    DivideInPlace,
    /// Yields how many operands there are.
    Depth,
    /// Compiles the string that is under this many arguments, and calls it.
    Run(Fragment, usize),
    Negate,
    Not,
    Jump(Address),
    JumpUnless(Address),
    /// Jumps unless the language's stack is empty.
    JumpIfStacked(Address),
    Gosub(Address),
    /// Returns from a Gosub.
    ComeBack,
    /// Sets the language's stack aside, for the stack object that is the operand.
    Park,
    /// Brings stacks back until this many of the routine's are set aside.
    Unpark(usize),
    /// Takes the start, limit and step into three temporaries, and yields the start.
    ForStart(Temporary),
    /// Yields whether the counter starts within the limit, as it always does but for BASIC's For.
    ForRuns(Temporary),
    /// Yields whether to leave the loop, and above that the counter's next value.
    ForStep(Temporary),
    /// Keeps what the lambda of `#Map` has left on the stack, and yields whether there was any.
    /// The temporary holds its iterator.
    Mapped(Temporary),
    /// Takes two bounds a dimension, then the first value of every item if `filled`.
    Dim {
        name: Name,
        dimensions: usize,
        filled: bool,
        kind: ItemType,
        target: Target,
    },
    /// Yields an array for square brackets, from the last index of each of this many dimensions.
    Cells(ItemType, usize),
    /// Lets a variable take values of any type from now on.
    Variant(Name),
    /// Stores values in the indexed item and those after it.
    StoreItem {
        name: Name,
        indices: usize,
        values: usize,
    },
    /// Yields whether the array has an item at the offset in the temporary.
    HasItem(Name, Temporary),
    /// Stores at the offset in the temporary, and steps it on.
    FillItem(Name, Temporary),
    Convert(Type),
    /// Makes the name stand for a variable that outlives the call. Takes its first value.
    Static(Name),
    /// Starts a block whose variables are its own, and keeps the outer one's start in the temporary.
    OpenScope(Temporary),
    CloseScope(Temporary),
    /// Gives the block's latest variables their access as members.
    Seal(Access),
    /// Forgets the variables that the running routine has made.
    ClearAll,
    /// Yields a group of the block's variables.
    Gather,
    /// Makes a string variable add what it is given to its end from now on.
    Document(Name),
    /// Calls a function whatever names the program has defined.
    BuiltIn(Function, usize),
    /// Reads an inventory by position.
    ItemAt(Name),
    /// Reads an item or calls a function, which has a new stack unless `shared`.
    Apply {
        name: Name,
        arguments: usize,
        shared: bool,
    },
    /// Like Apply, but of an array it yields a reference to the item.
    Locate(Name, usize),
    /// Like Apply, but refuses an inventory.
    CallItem(Name, usize),
    /// Calls a function or a module that sees its caller's variables.
    ApplyLocal(Name, usize),
    ApplyAs(Name, Role),
    /// Calls the running lambda again.
    Recurse(usize),
    SetResult,
    Return,
    /// Returns from the running subs, and from the routine that called them.
    LeaveModule,
    End,
    Command(Command, usize),
    /// Waits for a line from the keyboard.
    Input {
        text: bool,
        /// If this variable holds a string, the line is one.
        into: Option<Name>,
        ending: Ending,
    },
    /// Takes a period into two temporaries: itself, and when the next pass is due.
    EveryStart(Temporary),
    AwaitPass(Temporary),
    BeginPass,
    EndPass(Temporary),
}
