//! Turns a web page into the lines that a browser would show.

use scraper::{Html, Node};

const HIDDEN: [&str; 6] = ["head", "script", "style", "template", "noscript", "svg"];
const BLOCKS: [&str; 14] = [
    "p",
    "div",
    "li",
    "tr",
    "td",
    "dt",
    "dd",
    "section",
    "article",
    "header",
    "footer",
    "nav",
    "blockquote",
    "figcaption",
];
/// Blocks that a reader sees as standing apart, which keeps a heading out of the listing under it.
const SET_APART: [&str; 9] = ["pre", "textarea", "hr", "h1", "h2", "h3", "h4", "h5", "h6"];

/// Whether the text opens with a tag. A listing never does, though it may hold `#<label`.
pub(super) fn is_html(text: &str) -> bool {
    let opens_tag = |next: char| next.is_ascii_alphabetic() || matches!(next, '!' | '?');
    text.trim_start().strip_prefix('<').is_some_and(|rest| rest.starts_with(opens_tag))
}

enum Step<N> {
    Visit { node: N, keep_spacing: bool },
    EndLines(usize),
}

pub(super) fn visible_text(html: &str) -> String {
    let document = Html::parse_document(html);
    let mut text = String::new();
    // A stack in place of recursion, since pages nest without limit.
    let mut steps = vec![Step::Visit { node: document.tree.root(), keep_spacing: false }];
    while let Some(step) = steps.pop() {
        let (node, mut keep_spacing) = match step {
            Step::Visit { node, keep_spacing } => (node, keep_spacing),
            Step::EndLines(count) => {
                end_lines(&mut text, count);
                continue;
            }
        };
        match node.value() {
            Node::Text(run) if keep_spacing => text.push_str(run),
            Node::Text(run) => flow(&mut text, run),
            Node::Element(element) => {
                let name = element.name();
                if HIDDEN.contains(&name) {
                    continue;
                }
                if name == "br" {
                    text.push('\n');
                }
                keep_spacing |= matches!(name, "pre" | "textarea")
                    || element.attr("style").is_some_and(keeps_spacing)
                    || name == "code"
                        && node.first_child().is_some_and(|first| {
                            first.value().as_text().is_some_and(|run| run.contains('\n'))
                        });
                let breaks =
                    if SET_APART.contains(&name) { 2 } else { BLOCKS.contains(&name).into() };
                end_lines(&mut text, breaks);
                steps.push(Step::EndLines(breaks));
            }
            _ => {}
        }
        steps.extend(node.children().rev().map(|node| Step::Visit { node, keep_spacing }));
    }
    text
}

fn keeps_spacing(style: &str) -> bool {
    let style = style.replace(' ', "");
    style.contains("white-space:pre") || style.contains("white-space-collapse:preserve")
}

/// Appends text with each run of HTML white space made one space, or none at the start of a line.
fn flow(text: &mut String, run: &str) {
    for character in run.chars() {
        if !character.is_ascii_whitespace() {
            text.push(character);
        } else if !text.is_empty() && !text.ends_with([' ', '\n']) {
            text.push(' ');
        }
    }
}

/// Makes the text end in at least `count` line ends.
fn end_lines(text: &mut String, count: usize) {
    while !text.is_empty() && !text.ends_with(&"\n\n"[..count]) {
        text.push('\n');
    }
}
