//! The Greek keywords. Each has an English twin, and the two may be mixed in one program.
//!
//! Words that give a statement its shape become their twins as they are read. The names of functions and
//! values stay as they are, since a program may use one for a variable.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::keywords::word_kind;
use super::lexer::{Kind, Token};

/// These are the same wherever they stand.
const RESERVED: &str = "\
    λαμδα=lambda λαμδα$=lambda$ αυτο=this οχι=not δεν=not αξια=value αξια$=value$ αν$=if$ \
    τοτε=then αλλιωσ=else αλλιωσ.αν=else.if μεχρι=until οσο=when παντα=always #τελ=#end \
    #εκφρ=#eval #εκφρ$=#eval$ #ανοιγμα=#expanse #φιλτρο=#filter #πακ=#fold #πακ$=#fold$ \
    #εχει=#have #αντ=#map #μαζι=#mat #μεγ=#max #μεγ$=#max$ #μικ=#min #μικ$=#min$ \
    #δενεχει=#nothave #θεση=#pos #μαζεψε=#reduce #αναπ=#rev #μεροσ=#slice #ταξινομηση=#sort \
    #αρχη=#start #γραφη$=#str$ #υλικο=#stuff #αθρ=#sum #τιμη=#val #τιμη$=#val$";

/// These follow a value.
const JOINING: &str = "\
    και=and η=or απο=xor δια=div δια#=div# υπολ=mod υπολοιπο=mod υπολ#=mod# εωσ=to στο=to στη=to \
    ανα=step ωσ=as ειναι=is με=with προσ=goto διαμεσου=gosub";

/// These begin a statement, or a member of a group.
const STATEMENTS: &str = "\
    τυπωσε=print αναφορα=report δεκαεξ=hex εισαγωγη=input οθονη=cls πενα=pen φορμα=form \
    τυποσ=mode δρομεασ=cursor ανανεωση=refresh κυλιση=scroll γραμμη=line γραμματοσειρα=font \
    φαρδια=bold πλαγια=italic διαστιχο=linespace διπλα=double κανονικα=normal τιτλοσ=title \
    αναψε=show λατινικα=latin τοπικο=locale προχειρο=clipboard πληκτρολογιο=keyboard \
    αναμονη=wait αναλυτησ=profiler διαφυγη=escape αν=if επιλεξε=select με=case για=for \
    επομενο=next ενω=while επαναλαβε=do επανελαβε=do καθε=every εξοδοσ=exit συνεχισε=continue \
    διεκοψε=break κυκλικα=loop ξεκινα=restart τελοσ=end προσ=goto διαμεσου=gosub απο=on \
    επιστροφη=return δεσ=try λαθοσ=error αξιωση=assert διακοπη=stop τμημα=module \
    συναρτηση=function ρουτινα=sub καλεσε=call κανε=def διαβασε=read ενθεση=inline \
    πρωτοτυπο=prototype θεσε=set στη=let στην=let στο=let γενικη=global γενικο=global \
    γενικεσ=global τοπικη=local τοπικεσ=local τοπικα=local σταθερη=const σταθερεσ=const \
    στατικη=static στατικεσ=static μεταβλητη=var μεταβλητεσ=var ενωσε=link αλλαξε=swap \
    καθαρο=clear λιστα=list τμηματα=modules πινακασ=dim πινακεσ=dim βαση=base στοκ=stock \
    κατασταση=inventory προσθηκη=append αφαιρεση=delete ταξινομηση=sort εγγραφο=document \
    παρεμβολη=insert καταχωρηση=overwrite διαρθρωση=buffer δομη=structure απαρ=enum \
    απαριθμηση=enum σωροσ=stack βαλε=push σειρα=data πανω=over πετα=drop φερε=shift \
    φερεπισω=shiftback αδειασε=flush ομαδα=group κλαση=class υπερκλαση=superclass γεγονοσ=event \
    γεγονοτα=events ιδιοτητα=property τελεστησ=operator διαγραφη=remove ιδιωτικο=private \
    δημοσιο=public μοναδικο=unique τελικη=final τελικο=final";

/// These follow As, or begin a declaration.
const TYPES: &str = "\
    λογικοσ=boolean ψηφιο=byte ακεραιοσ=integer μακρυσ=long απλοσ=single διπλοσ=double \
    λογιστικο=currency λογιστικοσ=currency αριθμοσ=decimal ημερομηνια=date γραμμα=string \
    ατυποσ=variant αντικειμενο=object μεγαλοσακεραιοσ=biginteger";

/// Each of these follows the keyword before its colon.
const SEQUELS: &str = "\
    end:αν=if end:επιλογησ=select end:ενω=while end:ρουτινασ=sub end:συναρτησησ=function \
    exit:για=for exit:ρουτινασ=sub exit:συναρτησησ=function continue:για=for select:με=case \
    else:με=case print:πανω=over print:μεροσ=part print:υπο=under line:εισαγωγησ=input \
    scroll:χωρισμα=split stack:νεοσ=new stack:πανω=up stack:ανω=up stack:κατω=down σωροσ:πανω=up \
    σωροσ:ανω=up σωροσ:κατω=down flush:λαθοσ=error flush:σκουπιδια=garbage read:νεο=new read:νεα=new \
    read:απο=from dim:βαση=base call:κενη=void call:τοπικα=local call:συναρτηση=function \
    void:συναρτηση=function call:γεγονοσ=event call:τελεστη=operator inventory:ουρα=queue \
    buffer:κενη=clear sort:αυξουσα=ascending sort:φθινουσα=descending link:γονικο=parent \
    link:ισχνη=weak inline:κωδικα=code module:γενικο=global function:γενικη=global \
    module:τελικο=final function:τελικη=final operator:μοναδιαιοσ=unary is:τυπου=type \
    is:τυποσ=type set:γρηγορα=fast set:αργα=slow set:διακοπτεσ=switches escape:ναι=on \
    escape:οχι=off as:πινακασ=array as:σωροσ=stack as:κατασταση=inventory as:λιστα=list \
    as:ουρα=queue as:ομαδα=group as:δεικτησ=pointer as:διαρθρωση=buffer as:κειμενο=text";

/// The functions, each with its opening bracket, and the values that can only be read.
const VALUES: &str = "\
    αληθεσ=true αληθησ=true ψευδεσ=false ψευδησ=false πι=pi απειρο=infinity τυχαιοσ=rnd \
    τιμη=number αριθμοσ=number γραμμα$=letter$ κενο=empty ειναρ=isnum εινγρ=islet \
    μεγεθοσ.σωρου=stack.size κομ$=key$ ενκομ$=inkey$ φορτοσ=timecount πλατοσ=width υψοσ=height \
    θεση=pos γραμμη=row στηλη=tab πενα=pen τυποσ=mode τοπικο=locale λαθοσ=error λαθοσ$=error$ \
    εκδοση=version αναθεωρηση=revision προχειρο$=clipboard$ λιστα=list ουρα=queue σωροσ=stack \
    ομαδα=group πινακασ=array απολ(=abs σημ(=sgn ακ(=int δαπεδ(=floor οροφ(=ceil δεκ(=frac \
    στρογγ(=round τραπ(=bank ριζα(=sqrt εκθ(=exp λφ(=ln λογ(=log ημ(=sin συν(=cos εφαπ(=tan \
    τοξ.εφ(=atn αημ(=rsin ασυν(=rcos αεφαπ(=rtan ατοξ.εφ(=ratn μικρο(=min μεγαλο(=max \
    μικρο.σειρασ(=min.data μεγαλο.σειρασ(=max.data μικρο.σειρασ$(=min.data$ \
    μεγαλο.σειρασ$(=max.data$ συγκρινε(=compare τυχαιοσ(=random μεγαλοσακεραιοσ(=biginteger \
    υποδυν(=modpow υπολ(=mod δυαδικο.και(=binary.and δυαδικο.η(=binary.or \
    δυαδικο.απο(=binary.xor δυαδικο.οχι(=binary.not δυαδικο.αντι(=binary.neg \
    δυαδικο.ολισθηση(=binary.shift δυαδικη.περιστροφη(=binary.rotate \
    δυαδικο.προσθεση(=binary.add δυαδικο.αφαιρεση(=binary.sub δυαδικο.εχει(=binary.test \
    δυαδικο.βαλε(=binary.set δυαδικο.βγαλε(=binary.reset δυαδικο.ακεραιο(=uint \
    ακεραιο.δυαδικο(=sint δυαδικο(=usgn πανωμισο(=highword κατωμισο(=lowword δυομισα(=hilowword \
    μηκοσ(=len μηκοσ.εμφ(=len.disp αρισ$(=left$ αρισ(=left δεξι$(=right$ δεξι(=right μεσ$(=mid$ \
    μεσ(=mid θεση(=instr θεσηδεξια(=rinstr κεφ$(=ucase$ κεφ(=ucase πεζ$(=lcase$ πεζ(=lcase \
    αποκ$(=trim$ αποκ(=trim αποκ.αρ$(=ltrim$ αποκ.δε$(=rtrim$ αναπ$(=strrev$ επαν$(=string$ \
    αλλαγη$(=replace$ αλλαγη(=replace φιλτρο$(=filter$ φιλτρο(=filter μεροσ$(=piece$ \
    αριστερομεροσ$(=leftpart$ δεξιμεροσ$(=rightpart$ πεδιο$(=field$ παραθεση$(=quote$ χαρ$(=chr$ \
    χαρ(=chr χαρκωδ$(=chrcode$ χαρκωδ(=chrcode κωδ(=asc τιμη(=val γραφη$(=str$ γραφη(=str \
    μορφη$(=format$ μορφη(=format δεκαεξ$(=hex$ δεκαεξ(=hex τιτλοσ$(=title$ ταξη(=order \
    ενωση.σειρασ$(=union.data$ παραγραφοσ$(=paragraph$ εγγραφου.μηκοσ(=doc.len \
    εγγραφου.παρ(=doc.par πινακασ(=array πινακασ$(=array$ διασταση(=dimension ενωση(=cons \
    πρωτο(=car επομενα(=cdr αντιγραφο.πιν(=copy.arr υπαρχει(=exist εκφρ(=eval εκφρ$(=eval$ \
    σωροσ(=stack τιμησωρου(=stackitem τιμησωρου$(=stackitem$ σωρουτυποσ$(=stacktype$ \
    ταυτιση(=match φακελοσ$(=envelope$ διαρθρωση(=buffer τυποσ$(=type$ τυποσ(=type εγκυρο(=valid \
    δεικτησ(=pointer ομαδα(=group ομαδα$(=group$ τμημα(=module συναρτηση(=function \
    συναρτηση$(=function$ οκν$(=lazy$ ισχνη$(=weak$ παραμ(=param παραμ$(=param$ χρωμα(=color \
    στηλη(=tab πατημενο(=keypress ημερα(=date χρονοσ(=time χρονοσ$(=time$ υπμερ(=cdate \
    υπωρα(=ctime τοπικο$(=locale$";

/// The letters that Match takes, and those that they stand for.
const KINDS: [&str; 2] = ["ΣΑΟΕΔΚΠΛΓ", "CNGEBIAFS"];

type Twins = HashMap<&'static str, &'static str>;

struct Tables {
    reserved: Twins,
    joining: Twins,
    statements: Twins,
    types: Twins,
    sequels: Twins,
    values: Twins,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let [reserved, joining, statements, types, sequels, values] =
        [RESERVED, JOINING, STATEMENTS, TYPES, SEQUELS, VALUES]
            .map(|pairs| pairs.split(' ').filter_map(|pair| pair.split_once('=')).collect());
    Tables { reserved, joining, statements, types, sequels, values }
});

/// A name as it is compared: in lower case, with no Greek accents and one form of sigma.
pub(super) fn folded(name: &str) -> String {
    const MARKED: &str = "άέήίϊΐόύϋΰώς";
    const PLAIN: &str = "αεηιιιουυυωσ";
    let name = name.to_lowercase();
    if name.is_ascii() {
        return name;
    }
    let plain = |letter| {
        MARKED
            .chars()
            .zip(PLAIN.chars())
            .find(|pair| pair.0 == letter)
            .map_or(letter, |pair| pair.1)
    };
    name.chars().map(plain).collect()
}

/// The English name of a function, if it `is_applied`, or else of a value; or the word as it is.
pub(super) fn value(word: &str, is_applied: bool) -> &str {
    if word.is_ascii() {
        return word;
    }
    let key = if is_applied { format!("{word}(") } else { word.to_owned() };
    TABLES.values.get(key.as_str()).unwrap_or(&word)
}

pub(crate) fn kind_letter(letter: char) -> char {
    KINDS[0]
        .chars()
        .zip(KINDS[1].chars())
        .find(|pair| pair.0 == letter)
        .map_or(letter, |pair| pair.1)
}

/// The keyword that a word stands for, between these tokens and this text.
pub(super) fn keyword(word: &str, before: &[Token], after: &str) -> Option<String> {
    if word.is_ascii() {
        return None;
    }
    if let Some(member) = word.strip_prefix("αυτο.") {
        return Some(format!("this.{member}"));
    }
    let (tables, previous) = (&*TABLES, before.last().map_or("", Token::spelling));
    let (is_applied, next) = (after.starts_with('('), after.trim_start_matches([' ', '\t']));
    let is_changed = ["=", "<=", "+=", "-=", "*=", "/=", "++", "--", "->"]
        .iter()
        .any(|sign| next.starts_with(sign));
    let names_type =
        previous == "as" || previous == "long" || previous == "->" && next.starts_with(')');
    let twin = match word {
        _ if let Some(twin) =
            tables.sequels.get(format!("{previous}:{word}").as_str()).filter(|_| !is_applied) =>
        {
            *twin
        }
        _ if let Some(twin) = tables.reserved.get(word) => twin,
        _ if names_type => tables.types.get(word)?,
        "αν" if is_applied => "if",
        "καθε" if is_applied => "each",
        "σημ" if !is_applied && !is_changed && starts_statement(before) => "rem",
        "τυποσ" if next.starts_with(':') && starts_statement(before) => "type",
        _ if starts_statement(before) => {
            let declared = tables.types.get(word).filter(|_| next.starts_with(char::is_alphabetic));
            let twin = *tables.statements.get(word).or(declared)?;
            // It may be an array's name, a sub's or a member's.
            let takes_brackets = matches!(twin, "print" | "while" | "case");
            let is_name = is_applied && !takes_brackets
                || is_changed && twin != "case"
                || next.starts_with(',') && twin != "cls";
            (!is_name).then_some(twin)?
        }
        _ if ends_value(before) => tables.joining.get(word)?,
        _ => return None,
    };
    Some(twin.to_owned())
}

fn starts_statement(before: &[Token]) -> bool {
    match before {
        [] | [.., Token { kind: Kind::Newline, .. }] => true,
        [start @ .., Token { kind: Kind::Number(_), .. }] => {
            start.last().is_none_or(|it| it.kind == Kind::Newline)
        }
        [.., last] => matches!(
            last.spelling(),
            ":" | "{" | "}" | "then" | "else" | "global" | "local" | "def" | "var"
        ),
    }
}

fn ends_value(before: &[Token]) -> bool {
    before.last().is_some_and(|last| match &last.kind {
        Kind::Word(word) => word_kind(word).is_none(),
        Kind::Symbol(symbol) => matches!(*symbol, ")" | "]" | "[]"),
        _ => true,
    })
}
