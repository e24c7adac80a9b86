//! The `#` functions that call no lambda, Dimension, and sorting.

use std::cmp::Ordering;
use std::mem;
use std::sync::Arc;

use super::arithmetic::order;
use super::containers::tuple;
use super::format::by_pattern;
use super::heap::Object;
use super::memory::{VALUE_BYTES, size};
use super::printing::shown;
use super::value::{Array, Value, check_count, check_length};
use super::{M2000, Outcome, big};
use crate::toolchain::m2000::code::{Operator, Temporary};
use crate::toolchain::m2000::library::Function;

/// How many pairs of items one search may compare, so that no instruction takes long.
pub(super) const MAX_COMPARISONS: usize = 10_000_000;

/// Numbers come before strings. Anything else counts as an empty string.
pub(super) fn ranking(left: &Value, right: &Value) -> Ordering {
    match (left.numeric(), right.numeric()) {
        (Ok(left), Ok(right)) => order(left, right),
        _ if left.is_number() && right.is_number() => big::order(left, right),
        (Err(_), _) if left.is_number() => Ordering::Less,
        (_, Err(_)) if right.is_number() => Ordering::Greater,
        (Ok(_), Err(_)) => Ordering::Less,
        (Err(_), Ok(_)) => Ordering::Greater,
        _ => left.text().unwrap_or_default().cmp(right.text().unwrap_or_default()),
    }
}

impl M2000 {
    /// `None` if the function is not one of these.
    pub(super) fn of_sequences(
        &mut self,
        function: Function,
        arguments: &[Value],
    ) -> Outcome<Option<Value>> {
        use Function::*;
        let is_ours = matches!(
            function,
            Sum | Least
                | Greatest
                | Reversed
                | Sorted
                | Slice
                | Joined
                | Find
                | Has
                | Lacks
                | Updated
                | Expanded
        );
        let (array, rest) = match (function, arguments) {
            (Dimension, [array, rest @ ..]) => return dimension(array, rest).map(Some),
            (OrIfEmpty, [found, Value::Omitted]) if self.length_of(found)? == 0 => {
                return Err("`#filter()` has found nothing".into());
            }
            (OrIfEmpty, [found, otherwise]) => {
                return Ok(Some(
                    if self.length_of(found)? == 0 { otherwise } else { found }.clone(),
                ));
            }
            (_, [array, rest @ ..]) if is_ours => (array, rest),
            _ => return Ok(None),
        };
        let mut items = self.items_of(array)?;
        let given = |index: usize| rest.get(index).filter(|it| !matches!(it, Value::Omitted));
        Ok(Some(match function {
            Sum => {
                let mut numbers = items.into_iter().filter(Value::is_number);
                let first = numbers.next().unwrap_or(Value::Number(0.0));
                numbers.try_fold(first, |sum, next| sum.combine(Operator::Add, &next))?
            }
            Least | Greatest => {
                // Strings count only where there are no numbers.
                let has_numbers = items.iter().any(Value::is_number);
                let items =
                    items.into_iter().enumerate().filter(|it| it.1.is_number() == has_numbers);
                let sorted =
                    self.sorted(items.collect(), function == Greatest, |it| it.1.clone())?;
                let (position, best) = sorted.into_iter().next().ok_or("the array has no items")?;
                if let [Value::Reference(to)] = rest {
                    self.put(to.0, position.into())?;
                }
                best
            }
            Updated => {
                let update = |item: Value| updated(item, rest[0].text()?, rest.get(1));
                tuple(items.into_iter().map(update).collect::<Outcome<_>>()?)?
            }
            Reversed => selected(array, items.into_iter().rev().collect())?,
            Sorted => {
                let is_descending = given(0).map_or(Ok(0), Value::integer)? != 0;
                let first = given(1).map_or(Ok(0), Value::count)?;
                let end =
                    given(2).map_or(Ok(items.len()), |last| last.count().map(|last| last + 1))?;
                let run = items.get(first..end).ok_or("this range is outside the array")?.to_vec();
                items.splice(first..end, self.sorted(run, is_descending, Value::clone)?);
                selected(array, items)?
            }
            Slice => {
                items.truncate(given(1).map_or(Ok(usize::MAX), Value::count)?.saturating_add(1));
                selected(
                    array,
                    items.into_iter().skip(given(0).map_or(Ok(0), Value::count)?).collect(),
                )?
            }
            Expanded => {
                let (length, fill) = (rest[0].count()?, given(1).cloned().unwrap_or(Value::Unset));
                check_count(length)?;
                if length < items.len() || fill.items().is_some() || fill.handle().is_some() {
                    return Err(
                        "not supported: `#expanse()` to fewer items, or with objects".into()
                    );
                }
                items.resize(length, fill);
                like(array, items)?
            }
            Joined => {
                let between =
                    given(0).map_or(Ok(if rest.is_empty() { " " } else { "," }), Value::text)?;
                let mut text = String::new();
                for (index, item) in items.iter().enumerate() {
                    text += if index == 0 { "" } else { between };
                    text += &match given(1).filter(|_| item.is_number()) {
                        Some(pattern) => by_pattern(item.numeric()?, pattern.text()?)?,
                        None => shown(item)?,
                    };
                    check_length(text.len())?;
                }
                text.as_str().into()
            }
            Find => self.search(&items, rest)?.map_or(Value::Number(-1.0), Value::from),
            _ => Value::boolean(self.search(&items, rest)?.is_some() == (function == Has)),
        }))
    }

    /// Where a run of values first is. `arguments` are those values, or an array, and the start.
    fn search(&mut self, items: &[Value], arguments: &[Value]) -> Outcome<Option<usize>> {
        let (start, wanted) = arguments.split_last().ok_or("there is nothing to look for")?;
        let wanted = if let [Value::Array(array)] = wanted { array.items.values() } else { wanted };
        let work = items.len().saturating_mul(wanted.iter().map(|it| 1 + size(it) / 256).sum());
        if work > MAX_COMPARISONS {
            return Err(format!("a search makes at most {MAX_COMPARISONS} comparisons"));
        }
        self.spend(work as u64);
        let is_same = |(left, right): (&Value, &Value)| {
            left.handle() == right.handle() && ranking(left, right).is_eq()
        };
        let (start, runs) = (start.count()?, items.windows(wanted.len().max(1)).enumerate());
        Ok(runs.skip(start).find(|(_, run)| run.iter().zip(wanted).all(is_same)).map(|(at, _)| at))
    }

    /// Items that rank alike keep their order.
    pub(super) fn sorted<T>(
        &mut self,
        items: Vec<T>,
        is_descending: bool,
        key: impl Fn(&T) -> Value,
    ) -> Outcome<Vec<T>> {
        let is_big = |item: &T| matches!(key(item), Value::Big(_));
        if items.iter().any(is_big) && !items.iter().all(is_big) {
            return Err("not supported: sorting big integers among other values".into());
        }
        let mut keyed: Vec<_> = items.into_iter().map(|item| (key(&item), item)).collect();
        let bytes: usize = keyed.iter().map(|(key, _)| VALUE_BYTES + size(key)).sum();
        if bytes > super::memory::MAX_STEP_BYTES {
            return Err(format!("a sort takes at most {} MB", super::memory::MAX_STEP_BYTES >> 20));
        }
        self.charge(bytes);
        // Doubles that differ may equal the same Decimal, which would be no order to sort by.
        let rank = |left: &Value, right: &Value| match (left.number(), right.number()) {
            (Ok(near), Ok(far)) if near != far => near.total_cmp(&far),
            _ => ranking(left, right),
        };
        keyed.sort_by(
            |(left, _), (right, _)| {
                if is_descending { rank(right, left) } else { rank(left, right) }
            },
        );
        Ok(keyed.into_iter().map(|(_, item)| item).collect())
    }

    /// Moves what the lambda of `#Map` has left to the bottom of the stack, under the earlier results,
    /// and yields whether it left any.
    pub(super) fn keep_mapped(&mut self, iterator: Temporary) -> Outcome {
        let iterator = self.temporary(iterator).clone();
        let Some(Object::Iterator(cursor)) = self.heap.get_mut(&iterator) else {
            return Err(iterator.is_not("an iterator"));
        };
        let earlier = mem::replace(&mut cursor.mapped, self.stack.len());
        let made = self.stack.len().checked_sub(earlier);
        let made =
            made.ok_or("not supported: a lambda of `#map()` that takes more than its item")?;
        self.charge(VALUE_BYTES * made);
        for _ in 0..made {
            let result = self.take().and_then(|top| self.unshared(top))?;
            self.stack.push_back(result);
        }

        self.operands.push((made > 0).into());
        Ok(())
    }
}

/// The number of dimensions; or for 0 the base; or a dimension's length, or its first or last index.
fn dimension(array: &Value, arguments: &[Value]) -> Outcome<Value> {
    let Value::Array(array) = array else { return Err(array.is_not("an array")) };
    let Some(which) = arguments.first().map(Value::count).transpose()? else {
        return Ok(array.bounds.len().into());
    };
    let &(low, length) =
        array.bounds.get(which.saturating_sub(1)).ok_or("the array has no such dimension")?;
    Ok(Value::Number(match (which, arguments.get(1).map(Value::integer).transpose()?) {
        (0, _) | (_, Some(0)) => low as f64,
        (_, None) => length as f64,
        (_, Some(_)) => low as f64 + length as f64 - 1.0,
    }))
}

/// What `#Mat` makes of an item.
fn updated(item: Value, sign: &str, right: Option<&Value>) -> Outcome<Value> {
    let one = &Value::Number(1.0);
    let (operator, right) = match (sign, right.filter(|it| it.is_number())) {
        ("=", None) if let Some(text @ Value::Text(_)) = right => return Ok(text.clone()),
        ("=", Some(right)) => return Ok(right.clone()),
        ("++", _) => (Operator::Add, one),
        ("--", _) => (Operator::Subtract, one),
        ("+=", Some(right)) => (Operator::Add, right),
        ("-=", Some(right)) => (Operator::Subtract, right),
        ("*=", Some(right)) => (Operator::Multiply, right),
        ("/=", Some(right)) => (Operator::Divide, right),
        _ => return Err("not supported: `#mat()` with this operator or value".into()),
    };
    if item.is_number() { item.combine(operator, right) } else { Ok(item) }
}

/// An array of these items, which is a tuple unless Dim made `model`.
fn like(model: &Value, items: Vec<Value>) -> Outcome<Value> {
    let is_tuple = !matches!(model, Value::Array(array) if !array.is_tuple);
    Ok(Value::Array(Arc::new(Array { is_tuple, ..Array::tuple(items)? })))
}

/// An array of some of another's items, which keeps the type that they were declared to have.
fn selected(from: &Value, items: Vec<Value>) -> Outcome<Value> {
    let mut selected = like(from, items)?;
    if let (Value::Array(from), Value::Array(array)) = (from, &mut selected) {
        Arc::make_mut(array).kind = from.kind;
    }
    Ok(selected)
}
