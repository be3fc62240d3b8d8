//! Springs that are listed one by one, put in the order of their particles.

use super::{Coil, Law, World};
use crate::Vectors;
use crate::forces::partners::{PairLaw, Partners};
use crate::real::Real;

#[derive(Clone, Default)]
pub(super) struct Listed {
    pairs: Vec<[u32; 2]>,
    partners: Partners,
    laws: Laws,
}

#[derive(Clone, Default)]
struct Laws {
    /// Each term of the law, for each place in the table; or just once, if all springs share it.
    columns: [Vec<f64>; 4],
    linear: bool,
}

impl Listed {
    pub fn lay_out<'a>(&mut self, coils: impl Iterator<Item = &'a Coil> + Clone) {
        self.pairs.clear();
        self.pairs.extend(coils.clone().map(|coil| [coil.a as u32, coil.b as u32]));
        self.partners.lay_out(&self.pairs);
        let terms = coils
            .map(|Coil { law, .. }| [law.rest_length, law.stiffness, law.quadratic, law.cubic]);
        let Some(first) = terms.clone().next() else { return };
        for (term, column) in self.laws.columns.iter_mut().enumerate() {
            let shared = terms.clone().all(|terms| terms[term] == first[term]);
            column.clear();
            column.resize(if shared { 1 } else { self.partners.places() }, first[term]);
        }
        self.laws.linear = self.laws.columns[2..].iter().all(|column| column == &[0.0]);
        for (&[a, b], terms) in self.pairs.iter().zip(terms) {
            for place in [self.partners.add(a, b), self.partners.add(b, a)] {
                let columns = self.laws.columns.iter_mut().zip(terms);
                columns
                    .filter(|entry| entry.0.len() > 1)
                    .for_each(|(column, term)| column[place] = term);
            }
        }
    }

    pub fn accelerate(&mut self, world: &World, acceleration: &mut Vectors) {
        self.partners.accelerate(&self.laws, world, acceleration);
    }
}

impl PairLaw for Laws {
    #[inline(always)]
    fn pull<R: Real>(&self, place: usize, squared: R) -> R {
        let mut terms = [squared; 4];
        for (term, column) in terms.iter_mut().zip(&self.columns) {
            *term = if let [shared] = column[..] {
                squared.constant(shared)
            } else {
                squared.read(column, place)
            };
        }
        let [rest_length, stiffness, quadratic, cubic] = terms;
        Law { rest_length, stiffness, quadratic, cubic }.pull(squared, self.linear)
    }
}
