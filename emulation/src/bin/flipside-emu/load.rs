//! Gets a program out of the file that the user named.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use flipside_emulation::reader::{Built, Contents, Listing, MachineKind, ReadError, Reader};
use flipside_emulation::toolchain::page::Mend;

use crate::Failure;
use crate::files::read;

/// A forum thread may hold hundreds of scraps.
const LISTINGS_SHOWN: usize = 9;

#[derive(Args)]
pub struct Input {
    /// Source, a saved article (text, HTML or Markdown), or a machine's own format; it may be a pipe
    pub file: PathBuf,
    /// The machine that it is for [default: worked out from the files]
    #[arg(long, value_enum)]
    machine: Option<MachineKind>,
    /// Which of a page's listings to take, counting from the longest [default: 1]
    #[arg(long, value_name = "N")]
    listing: Option<NonZeroUsize>,
    /// A folder that the program may include from, searched after its own and before FLIPSIDE_SPIN_LIBRARY; may be repeated
    #[arg(short = 'L', long, value_name = "FOLDER", value_parser = parse_folder)]
    library: Vec<PathBuf>,
}

impl Input {
    /// 6502 code suits two machines; unless the user has said which, it is for `likely`.
    pub fn load(&self, likely: MachineKind) -> Result<Built, Failure> {
        let reader =
            Reader::new(&self.file, self.machine).preferring(likely).with_library(&self.library);
        let listings = match reader
            .read_bytes(&read(&self.file)?)
            .map_err(|cause| self.describe_failure(cause))?
        {
            Contents::Built(built) => return Ok(built),
            Contents::Listings(listings) => listings,
        };
        let listing = self.choose(&listings)?;
        if let Some(mended) = Mend::list(&listing.mended) {
            eprintln!("note: {}: mended {mended}", self.file.display());
        }
        let built = reader.build(listing).map_err(|cause| self.describe_failure(cause))?;
        for warning in built.program().iter().flat_map(|program| program.warnings()) {
            eprintln!("warning: {warning}");
        }
        if let Some(note) = built.program().and_then(|program| program.library_note()) {
            eprintln!("note: {}: {note} -L can supply theirs.", self.file.display());
        }
        Ok(built)
    }

    fn choose<'a>(&self, listings: &'a [Listing]) -> Result<&'a Listing, Failure> {
        let (name, count) = (self.file.display(), listings.len());
        if count > 1 && self.listing.is_none() {
            eprintln!("note: {name} holds {count} listings; taking the longest (see --listing)");
            for (listing, number) in listings.iter().zip(1..=LISTINGS_SHOWN) {
                let (first, last) = listing.source.line_numbers().into_inner();
                eprintln!("  {number}: lines {first}-{last}, {}", listing.language);
            }
        }
        let number = self.listing.map_or(1, NonZeroUsize::get);
        let missing = || format!("{name}: there is no listing {number}; it holds {count}").into();
        listings.get(number - 1).ok_or_else(missing)
    }

    pub fn describe_failure(&self, cause: ReadError) -> Failure {
        match cause {
            ReadError::Mistakes(mistakes) => mistakes.into(),
            _ => format!("{}: {cause}", self.file.display()).into(),
        }
    }

    /// Refuses an output path that would destroy the input.
    pub fn check_output(&self, output: &Path) -> Result<(), Failure> {
        match (dunce::canonicalize(output), dunce::canonicalize(&self.file)) {
            (Ok(output), Ok(input)) if output == input => {
                Err(format!("{}: the output would overwrite it", self.file.display()).into())
            }
            _ => Ok(()),
        }
    }
}

fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
