//! The directives that place code, read files and set options.

use std::rc::Rc;

use super::blocks::Kind;
use super::pass::{Leaving, MAX_NESTING, Pass};
use super::text::{Fields, is_in_name, lines, quoted, split, words};
use super::{Outcome, unsupported};
use crate::toolchain::include::MAX_INCLUDES;
use crate::toolchain::scan::extent;
use crate::toolchain::xex::{INITAD, RUNAD};
use crate::toolchain::{Content, IncludeError, Source};

impl Pass<'_, '_> {
    /// `None` if the word is no directive.
    pub fn directive(&mut self, word: &str, operand: &str) -> Option<Outcome> {
        Some(match word {
            "org" => self.origin(operand),
            "run" => self.vector(RUNAD, operand),
            "ini" => self.vector(INITAD, operand),
            ".ds" => self.unsigned(operand).map(|count| self.reserve(count)),
            ".align" => self.align(operand),
            "opt" => self.options(operand),
            "icl" => self.include(operand),
            "ins" => self.part_of_file(operand).and_then(|it| self.write(&it, Content::Data)),
            "end" | ".en" => self.leave(Leaving::File),
            ".get" => self.get_file(operand),
            ".put" => self.put_values(operand),
            ".sav" => self.save_buffer(operand),
            ".link" => self.link(operand),
            ".define" => self.define_text(operand),
            ".undef" => self.undefine_text(operand),
            "#if" | ".test" => self.open_flow(false, operand),
            "#while" | ".while" => self.open_flow(true, operand),
            "#else" => self.otherwise(),
            "#end" | ".endt" | ".tend" | ".endw" | ".wend" => self.close_flow(),
            ".use" | ".using" => self.use_scopes(operand),
            ".segdef" => self.define_segment(operand),
            ".segment" => self.switch_segment(Some(operand)),
            ".endseg" => self.switch_segment(None),
            ".exit" | ".exitm" => self.leave(Leaving::Macro),
            "ert" | ".error" => self.check(operand),
            ".def" => self.define(operand),
            ".var" => self.declare_variables(operand, false),
            ".zpvar" => self.declare_variables(operand, true),
            ".endp" | ".pend" => self.close_block(word, Some(Kind::Procedure)),
            ".endl" | ".lend" => self.close_block(word, Some(Kind::Local)),
            ".ends" | ".send" => self.close_block(word, Some(Kind::Structure)),
            ".ende" | ".eend" => self.close_block(word, Some(Kind::Enumeration)),
            ".pages" | ".endpg" | ".pgend" => {
                self.pages =
                    if word == ".pages" { self.pages + 1 } else { self.pages.saturating_sub(1) };
                Ok(())
            }
            ".end" if self.pages > 0 => self.directive(".endpg", "")?,
            ".end" if !self.flows.is_empty() => self.close_flow(),
            ".end" => self.close_block(word, None),
            // The last line of a body is walked too, for its label.
            ".endm" | ".mend" | ".endr" | ".rend" => Ok(()),
            // These only tell the programmer, or a linker, something.
            ".public" | ".global" | ".globl" | ".print" | ".echo" => Ok(()),
            _ => {
                let bytes = self.data(word, operand)?;
                bytes
                    .and_then(|bytes| self.write(&bytes, Content::Data))
                    .and_then(|()| self.end_skip())
            }
        })
    }

    fn leave(&mut self, what: Leaving) -> Outcome {
        self.leaving = what;
        Ok(())
    }

    fn define(&mut self, operand: &str) -> Outcome {
        let (name, rest) = operand.split_at(extent(operand, |c| c == ':' || is_in_name(c)));
        let Fields { word, operand, .. } = Fields::of_statement(rest);
        self.has_named_place = operand.is_empty() || operand.starts_with('*');
        let value = match word.as_str() {
            "" if operand.is_empty() => self.output.here(),
            "=" | "equ" | "+=" | "-=" | "++" | "--" => self.assigned(name, &word, operand)?,
            _ => return Err("expected a name, and then `=`".to_owned()),
        };
        let name = self.names.outside_macros(name);
        self.names.set(&name, value, &self.line);
        if !self.has_named_place {
            self.names.mark_constant(&name);
        }
        Ok(())
    }

    /// Those that were declared outside any block.
    fn place_loose_variables(&mut self) -> Outcome {
        if self.blocks.is_empty() { self.place_variables(0) } else { Ok(()) }
    }

    fn origin(&mut self, operand: &str) -> Outcome {
        self.place_loose_variables()?;
        let parts = split(operand, |c| c == ',');
        let header = parts[0].trim().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let header = header.filter(|it| parts.len() > 1 && it.contains(['(', ',']));
        if let Some(header) = header {
            if !self.output.is_headless {
                return unsupported("`org` with a header of its own, except after `opt h-`,");
            }
            self.directive("dta", header).transpose()?;
        }
        let (runs_at, loads_at) = match parts[usize::from(header.is_some())..] {
            [only] if let Some(address) = only.strip_prefix("r:").or(only.strip_prefix("R:")) => {
                self.output.end_block();
                (self.unsigned(address)?, self.output.here() as u16)
            }
            [only] => self.unsigned(only).map(|address| (address, address))?,
            [runs_at, loads_at] => (self.unsigned(runs_at)?, self.unsigned(loads_at)?),
            _ => return Err("`org` takes one address or two".to_owned()),
        };
        self.output.move_to(runs_at, loads_at);
        Ok(())
    }

    fn vector(&mut self, address: u16, operand: &str) -> Outcome {
        let target = self.unsigned(operand)?;
        self.place_loose_variables()?;
        self.spend(0);
        self.output.write_vector(address, target, &self.line)
    }

    fn use_scopes(&mut self, operand: &str) -> Outcome {
        if !words(operand).into_iter().all(|scope| self.names.look_in(scope)) {
            self.abandon(format!("at most {MAX_NESTING} scopes can be in use"));
        }
        Ok(())
    }

    /// `.segdef name address length`
    fn define_segment(&mut self, operand: &str) -> Outcome {
        let [name, address, _, ..] = words(operand)[..] else {
            return Err("expected a name, an address and a length".to_owned());
        };
        let address = self.unsigned(address)?;
        self.segments.insert(name.to_ascii_uppercase(), address);
        Ok(())
    }

    /// Leaves any open segment, and enters the one named.
    fn switch_segment(&mut self, name: Option<&str>) -> Outcome {
        let mut address = self.output.here() as u16;
        if let Some((open, outside)) = self.segment.take() {
            self.segments.insert(open, std::mem::replace(&mut address, outside));
        }
        if let Some(name) = name {
            let key = name.to_ascii_uppercase();
            let next =
                self.segments.get(&key).ok_or_else(|| format!("`{name}` has no `.segdef`"))?;
            self.segment = Some((key, std::mem::replace(&mut address, *next)));
        }
        self.output.move_to(address, address);
        Ok(())
    }

    /// Outside any block this is `org *+count`, which forgets a second address.
    fn reserve(&mut self, count: u16) {
        if self.blocks.is_empty() && self.output.displacement != 0 {
            let here = self.output.here() as u16;
            self.output.move_to(here, here);
        }
        self.output.skip(count);
    }

    fn align(&mut self, operand: &str) -> Outcome {
        let (size, fill) = operand.split_once(',').map_or((operand, None), |(a, b)| (a, Some(b)));
        let size = if size.is_empty() { 0x100 } else { self.unsigned(size)? };
        let gap = (-self.output.here()).rem_euclid(size.max(1).into()) as u16;
        let Some(fill) = fill else {
            self.output.skip(gap);
            return Ok(());
        };
        let fill = self.evaluate(fill)?;
        let bytes = self.fitted(fill, 1).repeat(gap.into());
        self.write(&bytes, Content::Data)
    }

    fn options(&mut self, operand: &str) -> Outcome {
        let letters = operand.to_ascii_lowercase().replace([' ', '\t', ','], "");
        for option in letters.as_bytes().chunks(2) {
            match *option {
                [b'h', sign @ (b'+' | b'-')] => self.output.is_headless = sign == b'-',
                [b'o', sign @ (b'+' | b'-')] => self.output.is_muted = sign == b'-',
                [b'f', sign @ (b'+' | b'-')] => self.output.is_filled = sign == b'+',
                [b'r', b'+'] => _ = self.held.get_or_insert_default(),
                [b'r', b'-'] => self.held = None,
                [b'?', b'+'] => _ = self.names.owner.get_or_insert_default(),
                [b'?', b'-'] => self.names.owner = None,
                // `c+` allows a 65816's instructions, each of which is refused where it stands.
                [b'b' | b'c' | b'l' | b'm' | b's' | b't', b'+' | b'-'] => {}
                _ => return unsupported(&format!("`opt {}`", String::from_utf8_lossy(option))),
            }
        }
        Ok(())
    }

    fn check(&mut self, operand: &str) -> Outcome {
        if let Some((message, _)) = quoted(operand) {
            return Err(message);
        }
        let (value, message) = self.evaluate_start(operand)?;
        if value == 0 { Ok(()) } else { Err(format!("the source's own check fails{message}")) }
    }

    /// A file's name from the main file's folder, and the rest of the operand.
    fn file_name<'t>(&self, operand: &'t str) -> Outcome<(String, &'t str)> {
        let (name, rest) = quoted(operand).ok_or("expected a file name in quotes")?;
        let within = &self.included;
        let folder = within.rfind(['/', '\\']);
        Ok((format!("{}{name}", folder.map_or("", |end| &within[..=end])), rest.trim()))
    }

    /// Looks beside the including file, and then beside the main one.
    fn read<T>(
        &self,
        name: &str,
        operand: &str,
        read: impl Fn(&str) -> Result<T, IncludeError>,
    ) -> Outcome<(String, T)> {
        let written = quoted(operand).unwrap_or_default().0;
        let found = match self.lasting.sources.len() + self.lasting.binaries.len() {
            MAX_INCLUDES.. => Err(IncludeError::TooMany),
            _ => read(name).map(|contents| (name.to_owned(), contents)),
        };
        found
            .or_else(|why| match why {
                _ if why.is_missing() && written != name => {
                    read(&written).map(|contents| (written.clone(), contents))
                }
                _ => Err(why),
            })
            .map_err(|why| format!("cannot include {written}: {why}"))
    }

    fn include(&mut self, operand: &str) -> Outcome {
        let (name, _) = self.file_name(operand)?;
        if !self.lasting.sources.contains_key(&name) {
            let has_extension =
                name.rsplit(['/', '\\']).next().is_some_and(|last| last.contains('.'));
            let read = |extension: &str| {
                let read = |name: &str| (self.lasting.read_text)(&format!("{name}{extension}"));
                let (name, text) = self.read(&name, operand, read)?;
                Ok(lines(&Source::new(name + extension, text)))
            };
            let file: Outcome<_> = match has_extension {
                true => read(""),
                false => read(".asm").or_else(|why| read("").or(Err(why))),
            };
            self.lasting.sources.insert(name.clone(), file);
        }
        match self.lasting.sources[&name].clone() {
            Ok(file) => {
                let found =
                    file.first().map(|line| line.place.file.to_string()).unwrap_or_default();
                let outer = std::mem::replace(&mut self.included, found);
                self.walk(&file);
                self.included = outer;
            }
            // Whatever the file defines would be reported missing too.
            Err(cause) => self.abandon(cause),
        }
        if self.leaving == Leaving::File {
            self.leaving = Leaving::Nothing;
        }
        self.place_variables_of_block()
    }

    /// The file that `operand` starts by naming, and the rest of the operand.
    pub fn binary<'t>(&mut self, operand: &'t str) -> Outcome<(Rc<[u8]>, &'t str)> {
        let (name, rest) = self.file_name(operand)?;
        if !self.lasting.binaries.contains_key(&name) {
            let file = self.read(&name, operand, self.lasting.read_bytes);
            self.lasting.binaries.insert(name.clone(), file.map(|(_, bytes)| Rc::from(bytes)));
        }
        Ok((self.lasting.binaries[&name].clone()?, rest))
    }

    /// `'file'[*][+addend][,offset[,length]]`
    pub fn part_of_file(&mut self, operand: &str) -> Outcome<Vec<u8>> {
        let (file, rest) = self.binary(operand)?;
        let parts = split(rest, |c| c == ',');
        let offset = parts.get(1).map_or(Ok(0), |text| self.evaluate(text))?;
        let start = if offset < 0 { file.len() as i64 + offset } else { offset };
        let mut bytes = usize::try_from(start).ok().and_then(|start| file.get(start..));
        if let Some(length) = parts.get(2) {
            let length = self.evaluate(length)?.try_into().unwrap_or(usize::MAX);
            bytes = bytes.and_then(|bytes| bytes.get(..length));
        }
        let bytes = bytes.ok_or_else(|| format!("the file has only {} bytes", file.len()))?;
        self.altered(bytes.to_vec(), parts[0])
    }
}
