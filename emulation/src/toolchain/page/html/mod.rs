//! Turns a web page into the lines that a browser would show.

mod simplify;
mod tags;

use std::collections::HashSet;
use std::ops::Range;

use scraper::{ElementRef, Html, Node};

use super::PageError;
pub(super) use simplify::{MAX_DEPTH, MAX_ELEMENTS};

const BLOCKS: [&str; 3] = ["div", "tr", "td"];
/// Blocks that a reader sees as standing apart, which keeps a heading out of the listing under it.
const SET_APART: [&str; 4] = ["pre", "textarea", "hr", "h1"];
/// How highlighters' classes for line numbers begin.
const GUTTER_CLASSES: [&str; 6] = ["gutter", "lineno", "linenum", "line-num", "ln", "blob-num"];

/// A page's text, and what its markup said about that.
#[derive(Default)]
pub(super) struct Visible {
    pub text: String,
    /// The bytes of each `<pre>`. Those with nothing between them are one.
    blocks: Vec<Range<usize>>,
    pub line_numbers: usize,
}

enum Step<N> {
    Visit { node: N, keep_spacing: bool },
    EndLines(usize),
    EndBlock { start: usize },
}

impl Visible {
    pub fn of(html: &str, keep_spacing: bool) -> Result<Self, PageError> {
        let document = Html::parse_document(&simplify::simplify(html)?);
        let is_gutter = gutters(&document);
        let mut page = Self::default();
        // A stack in place of recursion, since pages nest deeply.
        let mut steps = vec![Step::Visit { node: document.tree.root(), keep_spacing }];
        while let Some(step) = steps.pop() {
            let (node, mut keep_spacing) = match step {
                Step::Visit { node, keep_spacing } => (node, keep_spacing),
                Step::EndLines(count) => {
                    end_lines(&mut page.text, count);
                    continue;
                }
                Step::EndBlock { start } => {
                    page.end_block(start);
                    continue;
                }
            };
            match (node.value(), ElementRef::wrap(node)) {
                (Node::Text(run), _) if keep_spacing => page.text.push_str(run),
                (Node::Text(run), _) => flow(&mut page.text, run),
                (_, Some(element)) if is_gutter(element) => {
                    page.line_numbers += element.text().flat_map(str::split_whitespace).count();
                    continue;
                }
                (Node::Element(tag), Some(element)) => {
                    let name = tag.name();
                    if name == "br" {
                        page.text.push('\n');
                    }
                    keep_spacing |= is_preformatted(element, &is_gutter);
                    let breaks =
                        if SET_APART.contains(&name) { 2 } else { BLOCKS.contains(&name).into() };
                    end_lines(&mut page.text, breaks);
                    if name == "pre" {
                        steps.push(Step::EndBlock { start: page.text.len() });
                    }
                    steps.push(Step::EndLines(breaks));
                }
                _ => {}
            }
            steps.extend(node.children().rev().map(|node| Step::Visit { node, keep_spacing }));
        }
        Ok(page)
    }

    fn end_block(&mut self, mut start: usize) {
        let joins = |last: &mut Range<usize>, start: usize| {
            self.text.get(last.end..start).is_none_or(|gap| gap.trim_end().is_empty())
        };
        while let Some(last) = self.blocks.pop_if(|last| joins(last, start)) {
            // What lies before an earlier block has been looked at already.
            if last.start <= start {
                start = last.start;
                break;
            }
        }
        self.blocks.push(start..self.text.len());
    }

    /// The lines of each `<pre>`.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        let ends: Vec<usize> = self.text.match_indices('\n').map(|(at, _)| at).collect();
        let line = |offset: usize| ends.partition_point(|&end| end < offset);
        self.blocks.iter().map(|block| line(block.start)..line(block.end)).collect()
    }
}

/// Tells what holds only numbers, and is a row's first cell or is named for them.
fn gutters(document: &Html) -> impl Fn(ElementRef) -> bool {
    let is_numbering = |c: char| c.is_ascii_digit() || c.is_whitespace() || ":.|".contains(c);
    let mut wordy = HashSet::new();
    for node in document.tree.nodes() {
        if node.value().as_text().is_some_and(|text| !text.chars().all(is_numbering)) {
            _ = node.ancestors().find(|ancestor| !wordy.insert(ancestor.id()));
        }
    }
    move |element| {
        let is_first_cell = element.value().name() == "td"
            && !element.prev_siblings().any(|node| node.value().is_element())
            && element.next_siblings().any(|node| node.value().is_element());
        let is_named = |class: &str| GUTTER_CLASSES.iter().any(|start| class.starts_with(start));
        let mut classes = element.attr("class").unwrap_or_default().split_ascii_whitespace();
        (is_first_cell || classes.any(is_named)) && !wordy.contains(&element.id())
    }
}

fn is_preformatted(element: ElementRef, is_gutter: impl Fn(ElementRef) -> bool) -> bool {
    let breaks_lines = |child: ElementRef| {
        let name = child.value().name();
        name == "br" || BLOCKS.contains(&name) || SET_APART.contains(&name)
    };
    let is_inline = || !element.child_elements().any(breaks_lines);
    match element.value().name() {
        _ if element.attr("style").is_some_and(keeps_spacing) => true,
        "pre" | "textarea" => true,
        // This stands for `code`. The style sheet that says so is seldom saved with the page.
        "samp" => is_inline(),
        "td" => {
            element.prev_siblings().find_map(ElementRef::wrap).is_some_and(is_gutter) && is_inline()
        }
        _ => false,
    }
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
