//! The one-pass compiler's state: the code so far, and the names in it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::code::{
    Address, Code, Holds, Name, NameInfo, Op, Origin, Place, Routine, Target, Temporary, Vocabulary,
};
use super::commands::for_switch;
use super::control::Block;
use super::cursor::bracket_ends;
use super::greek;
use super::jumps::{Jumps, label};
use super::lexer::{Kind, Token, is_update, lex};
use super::library::Function;
use super::recovery::MAX_MISTAKES;
use super::{Mistake, Source, need};

pub(super) type Parse<T = ()> = Result<T, Mistake>;

#[derive(Default)]
pub(super) struct Compiler {
    pub text: String,
    pub tokens: Vec<Token>,
    pub bracket_ends: HashMap<usize, usize>,
    /// The index of the next token.
    pub at: usize,
    /// The first token of the latest statement.
    pub head: usize,
    pub code: Code,
    /// The routine being compiled, and the blocks open in it.
    pub routine: usize,
    pub blocks: Vec<Block>,
    pub jumps: Jumps,
    /// Whether an Else on a line of its own belongs to a Select or a long If that is open.
    pub else_is_claimed: bool,
    /// The modules' names, found first, since only they tell a call from an unknown statement.
    pub modules: HashSet<String>,
    /// The subs' names, found first, since one may be a command's.
    pub subs: HashSet<String>,
    /// The functions' names, found first, since one may be a built-in one's.
    pub functions: HashSet<String>,
    /// Found first, since a parameter may name one that comes later.
    pub structures: HashSet<String>,
    /// Whether a call names an argument, found first, since any parameter may be given it.
    pub has_named_arguments: bool,
    /// What Goto and Gosub name, found first, since a label looks like a statement and a colon.
    pub targets: HashSet<String>,
    /// The variables that are given an Each, found first, since `k^` is then no power.
    pub iterators: HashSet<String>,
    names: HashMap<String, Name>,
    defined: HashSet<Name>,
    /// Each name used, with its token.
    used: Vec<(Name, usize)>,
    pub nesting: usize,
    /// The modules that are members of groups, which hide no statement.
    pub methods: HashSet<String>,
    /// Found first, since a parameter may name one that comes later.
    pub classes: HashSet<String>,
    pub superclasses: HashSet<String>,
    /// What Const has named so far.
    pub constants: HashSet<String>,
    /// What Document has named so far.
    pub documents: HashSet<String>,

    pub enumerations: HashSet<String>,
    /// Whether a group has an operator such as `+=`, found first, since any variable may hold it.
    pub has_own_updates: bool,
    /// Whether the program may switch to a For that can run no times.
    pub has_basic_for: bool,
    /// Whether a group has a Remove, found first, since any statement may set it off.
    pub has_remove: bool,
    /// Found first, since any variable may be given a member of one.
    pub has_enumerations: bool,
    /// Whether there is an Inline, which may define any name.
    pub has_inline: bool,
    /// The modules being compiled, the innermost last.
    pub enclosing: Vec<String>,
    /// The names of the groups of the open For blocks, the outermost first. `For This` has none
    /// outside a group.
    pub owners: Vec<Option<String>>,
    /// How many definitions of groups are open.
    pub open_groups: usize,
    /// The iterators of the Whiles that are open.
    pub stepping: Vec<String>,
    /// Where Group, Inventory and the like put what they make.
    pub declaring: Target,
    /// The lowest index of an array whose Dim does not say.
    pub base: f64,
    pub mistakes: Vec<Mistake>,
    /// The words of the statements that are at fault.
    pub excused: HashSet<String>,
}

/// The names of the modules that stand by themselves, and of those that are members of groups.
fn modules(tokens: &[Token]) -> [HashSet<String>; 2] {
    let mut found = [HashSet::new(), HashSet::new()];
    // For each open brace, whether it is a group's.
    let (mut braces, mut is_group) = (Vec::new(), false);
    for (index, token) in tokens.iter().enumerate() {
        match token.spelling() {
            "group" | "class" => is_group = true,
            "superclass" => is_group = index == 0 || tokens[index - 1].spelling() != "for",
            "{" => braces.push(std::mem::take(&mut is_group)),
            "}" => _ = braces.pop(),
            ":" | "=" => is_group = false,
            "module" => {
                let mut words = tokens[index + 1..].iter().map(Token::spelling);
                let name = words.find(|&word| word != "global" && word != "final");
                found[usize::from(braces.last() == Some(&true))].extend(name.map(str::to_owned));
            }
            _ => {}
        }
    }
    found
}

fn names_after(tokens: &[Token], keyword: &str) -> HashSet<String> {
    let pairs = tokens.windows(2).filter(|pair| pair[0].spelling() == keyword);
    pairs.filter_map(|pair| label(&pair[1])).collect()
}

/// A compiler at the start of `source`, which will add to `code`.
pub(super) fn start(source: &Source, code: Code) -> Compiler {
    let tokens = lex(source);
    let [modules, methods] = modules(&tokens);
    // The labels after On Goto have commas between them.
    let lists = tokens.split(|token| token.kind == Kind::Newline || token.spelling() == ":");
    let listed = lists.filter(|it| it.iter().any(|token| token.spelling() == "on")).flatten();
    let jumps = tokens.windows(2).filter(|pair| matches!(pair[0].spelling(), "goto" | "gosub"));
    let is_each = |run: &&[Token]| run[1..].iter().map(Token::spelling).eq(["=", "each", "("]);
    let iterators = tokens.windows(4).filter(is_each).filter_map(|run| label(&run[0]));
    let is_update = |pair: &[Token]| {
        pair[0].spelling() == "operator" && matches!(&pair[1].kind, Kind::Text(it) if is_update(it))
    };
    let names_class = |run: &&[Token]| {
        run[0].spelling() == "class" || run[0].spelling() == "type" && run[1].spelling() == ":"
    };
    let classes = tokens.windows(3).filter(names_class);
    let classes =
        classes.filter_map(|run| label(&run[1 + usize::from(run[0].spelling() == "type")]));
    let known = &code.vocabulary;
    let names = code.names.iter().enumerate().map(|(name, info)| (info.spelling.clone(), name));
    Compiler {
        targets: jumps.map(|pair| &pair[1]).chain(listed).filter_map(label).collect(),
        iterators: iterators.chain(known.iterators.iter().cloned()).collect(),
        modules: &modules | &known.modules,
        methods: &methods | &known.methods,
        classes: classes.chain(known.classes.iter().cloned()).collect(),
        enumerations: known.enumerations.clone(),
        has_own_updates: known.has_own_updates || tokens.windows(2).any(is_update),
        has_basic_for: known.has_basic_for || tokens.iter().any(|it| for_switch(it).is_some()),
        has_remove: known.has_remove
            || tokens.windows(2).any(|pair| pair.iter().map(Token::spelling).eq(["remove", "{"])),
        subs: names_after(&tokens, "sub"),
        functions: names_after(&tokens, "function"),
        structures: names_after(&tokens, "structure"),
        has_named_arguments: tokens.iter().any(|it| it.spelling() == "%"),
        has_enumerations: !known.enumerations.is_empty()
            || tokens.iter().any(|it| matches!(it.spelling(), "enum" | "enumeration")),
        names: names.collect(),
        defined: (0..code.names.len()).collect(),
        text: source.text.clone(),
        bracket_ends: bracket_ends(&tokens),
        tokens,
        code,
        ..Compiler::default()
    }
}

pub(super) fn compile(source: &Source) -> Result<Code, Vec<Mistake>> {
    let code = Code { routines: vec![Routine::default()], ..Code::default() };
    let mut compiler = start(source, code);
    compiler.statements();
    while compiler.token().kind != Kind::End {
        compiler.recovering(|this| this.fail(format!("this `{}` closes nothing", this.peek())));
        compiler.statements();
    }
    compiler.emit(Op::End);
    compiler.resolve_labels();
    compiler.finish()
}

impl Compiler {
    pub fn finish(mut self) -> Result<Code, Vec<Mistake>> {
        if !self.has_inline {
            self.check_names();
        }
        self.mistakes.sort_by_key(|mistake| mistake.span.start);
        let vocabulary = Vocabulary {
            modules: self.modules,
            methods: self.methods,
            classes: self.classes,
            enumerations: self.enumerations,
            iterators: self.iterators,
            has_own_updates: self.has_own_updates,
            has_basic_for: self.has_basic_for,
            has_remove: self.has_remove,
        };
        let code = Code { vocabulary: Arc::new(vocabulary), ..self.code };
        if self.mistakes.is_empty() { Ok(code) } else { Err(self.mistakes) }
    }

    pub fn constant_text(&mut self, text: &str) {
        self.code.texts.push(text.into());
        self.emit(Op::Text(self.code.texts.len() - 1));
    }

    /// Adds an instruction whose errors point at the last token taken.
    pub fn emit(&mut self, op: Op) -> Address {
        self.emit_at(self.at.saturating_sub(1), op)
    }

    pub fn emit_all(&mut self, ops: impl IntoIterator<Item = Op>) {
        ops.into_iter().for_each(|op| _ = self.emit(op));
    }

    /// Yields an empty string, or zero.
    pub fn blank(&mut self, is_text: bool) {
        self.code.texts.extend(is_text.then(|| "".into()));
        self.emit(if is_text { Op::Text(self.code.texts.len() - 1) } else { Op::Number(0.0) });
    }

    pub fn emit_at(&mut self, token: usize, op: Op) -> Address {
        let Token { span, line, .. } = &self.tokens[token];
        self.code.places.push(Place { line: *line, span: span.clone(), guard: self.jumps.guard });
        self.code.ops.push(op);
        self.here() - 1
    }

    pub fn here(&self) -> Address {
        self.code.ops.len()
    }

    /// Points earlier jumps at the next instruction.
    pub fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            if let Op::Jump(to) | Op::JumpUnless(to) | Op::JumpIfStacked(to) =
                &mut self.code.ops[jump]
            {
                *to = here;
            }
        }
    }

    /// Reserves `count` temporaries in a row.
    pub fn temporaries(&mut self, count: usize) -> Temporary {
        let total = &mut self.code.routines[self.routine].temporaries;
        *total += count;
        *total - count
    }

    fn name(&mut self, spelling: &str) -> Name {
        if let Some(&name) = self.names.get(spelling) {
            return name;
        }
        let stem = spelling.strip_suffix("()");
        let variable = stem.map(|stem| self.name(stem));
        let holds = match stem.unwrap_or(spelling).chars().next_back() {
            Some('$') => Holds::Text,
            Some('%') => Holds::Integer,
            _ => Holds::Anything,
        };
        let stem = stem.map(|stem| self.name(stem.trim_end_matches('$')));
        let built_in = match spelling.strip_suffix("()") {
            Some(word) => Function::named(&format!("{}()", greek::value(word, true))),
            None => Function::named(greek::value(spelling, false)),
        };
        self.code.reads_key_levels |= built_in == Some(Function::Keypress);

        let (kind, path) = spelling.split_at(spelling.find(' ').map_or(0, |space| space + 1));
        let origin = match (path.rsplit_once('.'), path.strip_prefix('#').map(str::parse)) {
            (Some((owner, member)), _) if built_in.is_none() => Origin::Member {
                owner: self.name(owner),
                text_owner: self.name(&format!("{}$", owner.trim_end_matches('$'))),
                member: self.name(&format!("{kind}{member}")),
            },
            (_, Some(Ok(temporary))) => Origin::Temporary(temporary),
            _ => Origin::Variable,
        };
        self.code.names.push(NameInfo {
            spelling: spelling.to_owned(),
            variable,
            stem,
            built_in,
            holds,
            origin,
        });
        self.names.insert(spelling.to_owned(), self.code.names.len() - 1);
        self.code.names.len() - 1
    }

    pub fn define(&mut self, spelling: &str) -> Name {
        let name = self.name(spelling);
        self.defined.insert(name);
        name
    }

    pub fn is_defined(&self, spelling: &str) -> bool {
        self.names.get(spelling).is_some_and(|name| self.defined.contains(name))
    }

    pub fn refer(&mut self, spelling: &str, token: usize) -> Name {
        let name = self.name(spelling);
        self.used.push((name, token));
        name
    }

    /// A name that the program defines nowhere is a slip, or a part of M2000 that we lack.
    fn check_names(&mut self) {
        let mut reported = HashSet::new();
        for (name, token) in std::mem::take(&mut self.used) {
            let word = self.tokens[token].spelling();
            let is_excused = self.excused.contains(word) || self.mistakes.len() >= MAX_MISTAKES;
            if !self.is_known(name) && !is_excused && reported.insert(name) {
                let info = &self.code.names[name];
                let spelling = if info.spelling.contains('#') { word } else { &info.spelling };
                let need = need(spelling).unwrap_or_default();
                let cause =
                    format!("not supported, and not defined in the program: `{spelling}`{need}");
                self.note(Mistake { span: self.tokens[token].span.clone(), cause });
            }
        }
    }

    fn is_known(&self, name: Name) -> bool {
        let info = &self.code.names[name];
        let is_defined = |name: &Name| self.defined.contains(name);
        info.built_in.is_some()
            || [Some(name), info.variable, info.stem].iter().flatten().any(is_defined)
            || matches!(info.origin, Origin::Member { owner, text_owner, member } if self.code.this.is_some()
                && self.is_known(member)
                && (self.is_known(owner) || is_defined(&text_owner)))
    }
}
