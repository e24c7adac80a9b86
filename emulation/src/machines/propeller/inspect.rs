//! The Propeller, to a debugger. Each cog is a core. The address of a PASM instruction is that of
//! the long in the hub which it was loaded from.

use super::hub::Hub;
use super::schedule::{COGS, NEVER};
use super::{Processor as Running, Propeller, disassemble_bytecode};
use crate::cpu::cog::register::PAR;
use crate::cpu::cog::{Bus, Cog, LOAD_CLOCKS};
use crate::disassembly::{Flow, Instruction, Names, cog};
use crate::machines::probe::{
    CogView, Place, Probe, Processor, Reached, Stepping, USUAL_BYTES, Until, Value, Variable, View,
};
use crate::machines::{Machine, Stop};

/// A cog that is started takes longer than this to reach its first instruction.
const LONGEST_STRIDE: u64 = LOAD_CLOCKS / 2;

impl Propeller {
    fn assembly(&self, cog: usize) -> Option<&Cog<Hub>> {
        if let Running::Assembly(cog) = self.cogs.get(cog)? { Some(cog) } else { None }
    }

    fn could_stop(&self, cog: usize, until: &Until) -> bool {
        let loaded = usize::from(self.origins[cog])..usize::from(self.origins[cog]) + 4 * PAR;
        match self.cogs[cog] {
            Running::Stopped => false,
            _ if until.stepping.includes(cog) => true,
            Running::Spin(_) => !until.breakpoints.is_empty(),
            Running::Assembly(_) => until.breakpoints.iter().any(|at| loaded.contains(at)),
        }
    }

    /// The soonest that a cog can be ready. One that waits on pins is woken by what others do.
    fn soonest(&self, cog: usize) -> u64 {
        let due = self.schedule.due(cog);
        let waits = match &self.cogs[cog] {
            Running::Stopped => false,
            Running::Spin(spin) => spin.is_busy(),
            Running::Assembly(cog) => cog.is_busy(),
        };
        if waits { due.min(self.schedule.first().1 + 1) } else { due }
    }

    /// Runs what is due now, noting which cogs then wait for the hub in mid-instruction.
    fn tick(&mut self) -> Stop {
        let asking = std::array::from_fn::<_, COGS, _>(|number| {
            let cog = self.assembly(number).filter(|cog| cog.needs_hub() && self.is_ready(number));
            cog.map(Cog::pc)
        });
        let stop = self.run(self.now + 1, &[]);
        for (number, pc) in asking.into_iter().enumerate() {
            if pc.is_some() && pc == self.assembly(number).map(Cog::pc) {
                self.hub_turns[number] = self.schedule.due(number);
            }
        }
        stop
    }
}

impl Probe for Propeller {
    fn processor(&self, core: usize) -> Option<Processor> {
        match self.cogs[core] {
            Running::Stopped => None,
            Running::Assembly(_) => Some(Processor::Pasm),
            Running::Spin(_) => Some(Processor::Spin),
        }
    }

    fn main_core(&self) -> usize {
        (0..COGS).find(|&cog| self.processor(cog).is_some()).unwrap_or(0)
    }

    fn pc(&self, core: usize) -> usize {
        match &self.cogs[core] {
            Running::Stopped => 0,
            Running::Assembly(cog) => usize::from(self.origins[core]) + 4 * usize::from(cog.pc()),
            Running::Spin(spin) => spin.pcurr.into(),
        }
    }

    fn is_ready(&self, core: usize) -> bool {
        let is_between = match &self.cogs[core] {
            Running::Stopped => false,
            Running::Assembly(cog) => !cog.is_busy() && self.hub_turns[core] != self.now,
            Running::Spin(spin) => !spin.is_busy(),
        };
        is_between && self.schedule.due(core) == self.now
    }

    fn late_writer(&self, since: u64) -> Option<usize> {
        self.hub.late_store.filter(|&(time, _)| time >= since).map(|(_, cog)| cog)
    }

    fn depth(&self, core: usize) -> usize {
        if let Running::Spin(spin) = &self.cogs[core] { spin.dbase.into() } else { 0 }
    }

    fn flow(&self, core: usize) -> Flow {
        match &self.cogs[core] {
            Running::Spin(spin) => super::spin::disassemble::flow(self.peek(spin.pcurr)),
            _ => (self.disassemble(core, self.pc(core), &Names::default()))
                .map_or(Flow::Onward, |instruction| instruction.flow),
        }
    }

    fn run_until(&mut self, until: &Until) -> Reached {
        let is_free = until.stepping == Stepping::Nobody && until.breakpoints.is_empty();
        loop {
            let stoppable = (0..COGS).filter(|&cog| self.could_stop(cog, until));
            let stops = |&cog: &usize| {
                (self.now, cog) > until.after
                    && self.is_ready(cog)
                    && (until.stepping.includes(cog) || until.breakpoints.contains(&self.pc(cog)))
            };
            if self.now >= until.deadline {
                return Reached::Deadline;
            } else if let Some(cog) = stoppable.clone().find(stops) {
                return Reached::Instruction(cog);
            }
            let stride = if is_free { NEVER } else { self.now + LONGEST_STRIDE };
            let next = stoppable.map(|cog| self.soonest(cog)).fold(stride, u64::min);
            let stop = match next <= self.now {
                true => self.tick(),
                false => self.run(next.min(until.deadline), &[]),
            };
            if let Stop::Halted(halt) = stop {
                return Reached::End(halt);
            }
        }
    }

    fn disassemble(&self, core: usize, address: usize, names: &Names) -> Option<Instruction> {
        let peek = |at| self.peek(at);
        match &self.cogs[core] {
            Running::Stopped => None,
            Running::Spin(spin) => {
                address.try_into().ok().map(|at| disassemble_bytecode(&peek, at, Some(spin), names))
            }
            Running::Assembly(cog) => {
                let origin = self.origins[core];
                let offset = address.checked_sub(origin.into()).filter(|offset| offset % 4 == 0)?;
                let register = (offset / 4).try_into().ok()?;
                Some(cog::disassemble(cog.long(register)?, origin, register, names))
            }
        }
    }

    fn core_registers(&self, core: usize) -> Vec<(&'static str, u32)> {
        let mut registers = self.cogs[core].registers().unwrap_or_default();
        let (count, directions) = (self.hub.count(self.now), self.hub.pins.dira[core]);
        registers.extend([("CNT", count), ("INA", self.pins()), ("DIRA", directions)]);
        registers
    }

    /// A PASM cog's named registers that are not instructions.
    fn variables(&self, core: usize, names: &Names) -> Vec<Variable> {
        let named = (0..PAR as u16).filter_map(|number| {
            let name = names.data_register(self.origins[core], number)?;
            Variable::read(self, name.to_owned(), Place::Register { cog: core, number })
        });
        if self.assembly(core).is_some() { named.collect() } else { Vec::new() }
    }

    fn read(&self, place: &Place) -> Option<Value> {
        let &Place::Register { cog, number } = place else { return None };
        Some(Value::Integer { bits: self.assembly(cog)?.long(number)?, len: 4 })
    }

    fn write(&mut self, place: &Place, value: f64) {
        if let &Place::Register { cog, number } = place
            && let Some(Running::Assembly(cog)) = self.cogs.get_mut(cog)
        {
            cog.set_long(number, value as i64 as u32);
        }
    }

    fn bytes(&self) -> usize {
        USUAL_BYTES + self.hub.pins.board.bench.as_ref().map_or(0, |bench| bench.recorded_bytes())
    }

    fn pins(&self) -> u32 {
        self.hub.pins.levels(self.now)
    }

    fn view(&self, names: &Names) -> View {
        let cog = |cog| {
            let (processor, pc) = (self.processor(cog), self.pc(cog));
            let within = processor.and_then(|_| names.within(pc.try_into().ok()?));
            let instruction = self.disassemble(cog, pc, names).unwrap_or_default().text;
            let outputs = self.hub.pins.dira[cog];
            CogView { processor, within: within.map(str::to_owned), instruction, outputs }
        };
        View::Cogs((0..COGS).map(cog).collect())
    }
}
