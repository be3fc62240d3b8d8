//! How a quantity is spread over the particles that are free to move.

use super::{Chart, Plot, kinetic};
use corpuscle::{Hold, Simulation};
use std::f64::consts::PI;

const BINS: usize = 32;

/// `None` if the plot is not a histogram.
pub(super) fn of(sim: &Simulation, plot: Plot) -> Option<Chart> {
    let p = sim.particles();
    let (name, measure): (&str, &dyn Fn(usize) -> f64) = match plot {
        Plot::Speeds => ("speed", &|i| p.velocity.get(i).length()),
        Plot::Energies => ("kinetic", &|i| kinetic(p.mass[i], p.velocity.get(i))),
        Plot::Masses => ("mass", &|i| p.mass[i]),
        Plot::Heights => ("y", &|i| p.position[1][i]),
        _ => return None,
    };
    let free = || (0..p.len()).filter(|&index| p.hold[index] == Hold::Free);
    let values: Vec<f64> = free().map(measure).collect();
    let count = values.len() as f64;
    let low =
        if plot == Plot::Heights { values.iter().copied().fold(f64::MAX, f64::min) } else { 0.0 };
    let usual = (values.iter().map(|value| value * value).sum::<f64>() / count).sqrt();
    // Room for the fastest that chance brings, or the axis would jump about.
    let least_high = if plot == Plot::Speeds { 3.0 * usual } else { low };
    let width =
        round_up((values.iter().copied().fold(least_high, f64::max) - low) / (BINS - 1) as f64);
    let start = if values.is_empty() { 0.0 } else { (low / width).floor() * width };
    let mut counts = vec![0.0; BINS];
    values
        .iter()
        .for_each(|value| counts[(((value - start) / width) as usize).min(BINS - 1)] += 1.0);
    let middles: Vec<f64> = (0..BINS).map(|bin| start + (bin as f64 + 0.5) * width).collect();

    let mut columns = vec![(name.to_owned(), middles.clone()), ("particles".to_owned(), counts)];
    if plot == Plot::Speeds && usual > 0.0 && meets(sim) {
        let (masses, dimensions) =
            (free().map(|index| p.mass[index]).collect::<Vec<_>>(), sim.dimensions());
        let energy: f64 = free().map(|i| kinetic(p.mass[i], p.velocity.get(i))).sum();
        let temperature = 2.0 * energy / (count * dimensions as f64);
        let kinds = masses.chunk_by(|a, b| a == b);
        let expected = |&speed: &f64| {
            let of_kind = |kind: &[f64]| {
                kind.len() as f64 * maxwell(speed, kind[0] / temperature, dimensions)
            };
            width * kinds.clone().map(of_kind).sum::<f64>()
        };
        columns.push(("maxwell".to_owned(), middles.iter().map(expected).collect()));
    }
    Some(Chart { columns })
}

/// Whether particles share their energy by meeting, so that Maxwell's law is to be expected.
pub(super) fn meets(sim: &Simulation) -> bool {
    sim.scene().collisions.is_some() || sim.scene().lennard_jones.is_some()
}

/// The density of speeds, where `a` is m / kT.
fn maxwell(speed: f64, a: f64, dimensions: usize) -> f64 {
    let plane = a * speed * libm::exp(-0.5 * a * speed * speed);
    if dimensions == 2 { plane } else { plane * speed * (2.0 * a / PI).sqrt() }
}

fn round_up(width: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(width).floor());
    let steps = [1.0, 1.5, 2.0, 2.5, 4.0, 5.0, 7.5, 10.0].map(|step| step * power);
    steps.into_iter().find(|&step| step >= width && step.is_normal()).unwrap_or(1.0)
}
