//! The last few fields of what went to one display. It is decoded only when someone looks.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::machines::propeller::schedule::COGS;
use crate::machines::propeller::video::{Frame, Port};

/// Long enough to hold two whole fields of PAL, wherever it starts.
const KEPT_SECONDS: f64 = 0.065;
const FRAMES_IN_A_CHUNK: usize = 1024;
/// Where two cogs take turns they leave gaps, which no display notices below this.
const SHORTEST_PULSE_SECONDS: f64 = 0.3e-6;
/// How far into its step a sample is taken. A simple fraction could fall on the edges of pixels.
const SAMPLE_PHASE: f64 = 0.37;
/// The track of what reaches the pins other than in frames, such as OUTA.
pub(super) const LEVELS: usize = COGS;

/// Times, in clocks.
pub(super) type Span = Range<f64>;

/// What one source has sent: frames, each shown from its time until the next one's.
#[derive(Clone, Default)]
struct Track {
    /// Clones of the machine share these.
    chunks: VecDeque<Arc<Vec<(f64, Frame)>>>,
    latest: Vec<(f64, Frame)>,
}

impl Track {
    fn push(&mut self, from: f64, frame: Frame, clock_hz: u32) {
        if self.latest.len() == FRAMES_IN_A_CHUNK {
            let full = std::mem::replace(&mut self.latest, Vec::with_capacity(FRAMES_IN_A_CHUNK));
            self.chunks.push_back(Arc::new(full));
            let oldest = from - KEPT_SECONDS * f64::from(clock_hz);
            while self.chunks.get(1).is_some_and(|next| next[0].0 < oldest) {
                self.chunks.pop_front();
            }
        }
        self.latest.push((from, frame));
    }

    /// Calls `visit` with each frame that shows `during` a span, and the part for which it does.
    #[inline]
    fn visit(&self, during: &Span, mut visit: impl FnMut(Span, &Frame)) {
        let skipped = self.chunks.partition_point(|chunk| chunk[0].0 <= during.start);
        let chunks = self.chunks.iter().skip(skipped.saturating_sub(1)).map(|chunk| &chunk[..]);
        let mut frames = chunks.chain([&self.latest[..]]).flatten().peekable();
        while let Some((from, frame)) = frames.next_if(|(from, _)| *from < during.end) {
            let until = frames.peek().map_or(during.end, |(next, _)| next.min(during.end));
            if until > from.max(during.start) {
                visit(from.max(during.start)..until, frame);
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Recording {
    pub port: Port,
    /// One for each cog, and [`LEVELS`]. The display gets them all, ORed.
    tracks: [Track; COGS + 1],
}

impl Recording {
    pub fn new(port: Port) -> Self {
        Self { port, tracks: Default::default() }
    }

    pub fn push(&mut self, track: usize, from: f64, frame: Frame, clock_hz: u32) {
        self.tracks[track].push(from, frame, clock_hz);
    }

    pub fn bytes(&self) -> usize {
        let chunks: usize = self.tracks.iter().map(|track| track.chunks.len()).sum();
        chunks * FRAMES_IN_A_CHUNK * size_of::<(f64, Frame)>()
    }

    pub fn window(now: u64, clock_hz: u32) -> Span {
        (now as f64 - KEPT_SECONDS * f64::from(clock_hz)).max(0.0)..now as f64
    }

    /// When any of a colour's `bits` were set.
    pub fn spans(&self, during: &Span, bits: u8, clock_hz: u32) -> Vec<Span> {
        let shortest = SHORTEST_PULSE_SECONDS * f64::from(clock_hz);
        let add = |spans: &mut Vec<Span>, span: Span| match spans.last_mut() {
            Some(last) if span.start < last.end + shortest => last.end = last.end.max(span.end),
            _ => spans.push(span),
        };
        let mut all = Vec::new();
        for track in &self.tracks {
            let mut spans = Vec::new();
            track.visit(during, |span, frame| {
                let used = if frame.has_four_colours { 4 } else { 2 };
                match frame.colours[..used].iter().filter(|&colour| colour & bits != 0).count() {
                    0 => {}
                    set if set == used => add(&mut spans, span),
                    _ => (runs(span, frame).filter(|(_, colour)| colour & bits != 0))
                        .for_each(|(run, _)| add(&mut spans, run)),
                }
            });
            all.extend(spans);
        }
        all.sort_by(|a, b| a.start.total_cmp(&b.start));
        let mut merged = Vec::new();
        all.into_iter().for_each(|span| add(&mut merged, span));
        merged.retain(|span| span.end - span.start >= shortest);
        merged
    }

    /// The shortest that a pixel lasts in the frames that have detail.
    pub fn pixel_time(&self, during: &Span) -> Option<f64> {
        let mut shortest = f32::MAX;
        for track in &self.tracks {
            track.visit(during, |span, frame| {
                let has_pixels = span.end - span.start > 1.5 * f64::from(frame.pixel_time);
                if has_pixels && frame.pixels != 0 {
                    shortest = shortest.min(frame.pixel_time);
                }
            });
        }
        (shortest < f32::MAX).then_some(shortest.into())
    }

    /// Rows of `width` colours, a `step` apart. Each row begins at one of `starts`, which ascend.
    pub fn sample(&self, starts: &[f64], step: f64, width: usize) -> Vec<u8> {
        let mut rows = vec![0; starts.len() * width];
        let (Some(&first), Some(&last)) = (starts.first(), starts.last()) else { return rows };
        let length = step * width as f64;
        for track in &self.tracks {
            let mut row = 0;
            track.visit(&(first..last + length), |span, frame| {
                while starts.get(row).is_some_and(|start| start + length <= span.start) {
                    row += 1;
                }
                let reached = starts[row..].iter().take_while(|&&start| start < span.end);
                for (&start, colours) in reached.zip(rows[row * width..].chunks_mut(width)) {
                    paint(colours, start + SAMPLE_PHASE * step, step, &span, frame);
                }
            });
        }
        rows
    }
}

/// The gaps between spans.
pub(super) fn gaps(spans: &[Span]) -> Vec<Span> {
    spans.windows(2).map(|pair| pair[0].end..pair[1].start).collect()
}

fn runs(span: Span, frame: &Frame) -> impl Iterator<Item = (Span, u8)> {
    let edge = move |pixel: u32| frame.start + f64::from(pixel) * f64::from(frame.pixel_time);
    (0..=frame.last()).filter_map(move |pixel| {
        let end = if pixel == frame.last() { span.end } else { edge(pixel + 1).min(span.end) };
        let run = edge(pixel).max(span.start)..end;
        (!run.is_empty()).then(|| (run, frame.colour(pixel)))
    })
}

/// ORs a frame into the samples that fall within `span`, of which the first is at `origin`.
#[inline]
fn paint(samples: &mut [u8], origin: f64, step: f64, span: &Span, frame: &Frame) {
    const ONE: f64 = (1_u64 << 32) as f64;
    let index = |time: f64| (((time - origin) / step + 1.0) as usize).min(samples.len());
    let (first, end) = (index(span.start), index(span.end));
    let samples = &mut samples[first..end];
    if frame.pixels == 0 {
        return samples.iter_mut().for_each(|sample| *sample |= frame.colours[0]);
    }
    let fixed = |time: f64| ((time / f64::from(frame.pixel_time)).min(32.0) * ONE) as u64;
    let (mut pixel, stride) = (fixed(origin + first as f64 * step - frame.start), fixed(step));
    for sample in samples {
        *sample |= frame.colour((pixel >> 32) as u32);
        pixel += stride;
    }
}
