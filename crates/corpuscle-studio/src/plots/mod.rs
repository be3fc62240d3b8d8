//! Quantities over time and across particles, as tables of numbers.

mod histogram;
mod modes;
mod record;

pub(crate) use record::Record;

use crate::Studio;
use corpuscle::scene::Shape;
use corpuscle::{Simulation, Value, Vec3};
use record::{Motion, Sample};
use serde::{Deserialize, Serialize};

/// What can be plotted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Plot {
    Energy,
    /// Each potential, and where energy came from and went.
    Ledger,
    Error,
    Momentum,
    AngularMomentum,
    Count,
    /// The energy in the lowest standing waves of the scene's first chain.
    Modes,
    /// How far the ghost's particles are from their twins.
    Separation,
    /// These are of the selected particle.
    Position,
    Velocity,
    Speed,
    KineticEnergy,
    /// These are histograms of all particles now.
    Speeds,
    Energies,
    Masses,
    Heights,
}

/// Named columns of equal length. The first is the time, or the middle of a bin. NaN is a gap.
#[derive(Debug, Default, Serialize)]
pub struct Chart {
    pub columns: Vec<(String, Vec<f64>)>,
}

impl Chart {
    /// Numbers read back exactly, and a gap is an empty cell.
    pub fn csv(&self) -> String {
        let names: Vec<&str> = self.columns.iter().map(|column| column.0.as_str()).collect();
        let cell = |x: f64| if x.is_finite() { Value::from(x).to_string() } else { String::new() };
        let rows = (0..self.columns.first().map_or(0, |column| column.1.len())).map(|row| {
            self.columns.iter().map(|column| cell(column.1[row])).collect::<Vec<_>>().join(",")
                + "\n"
        });
        names.join(",") + "\n" + &rows.collect::<String>()
    }
}

/// Standing waves on a chain have their modes, and a gas its speeds.
pub(crate) fn featured(sim: &Simulation) -> Option<Plot> {
    let scene = sim.scene();
    let waves = scene.lattices.first().is_some_and(|chain| !chain.modes.is_empty());
    let gas = scene.clouds.iter().any(|cloud| cloud.shape == Shape::Gas);
    let modes = (waves && modes::energies(sim).is_some()).then_some(Plot::Modes);
    modes.or((gas && histogram::meets(sim)).then_some(Plot::Speeds))
}

type Reading<'a> = Box<dyn Fn(&Sample) -> f64 + 'a>;

impl Studio {
    /// A plot's numbers: those within so many seconds of play from now, thinned to at most `rows`.
    pub fn chart(&self, plot: Plot, seconds: f64, rows: usize) -> Chart {
        if let Some(chart) = histogram::of(self.sim(), plot) {
            return chart;
        }
        let (now, span) = (self.sim().time(), seconds * self.sim().speed() * self.player.rate);
        let near = |sample: &&Sample| (sample.time - now).abs() <= span;
        let samples: Vec<&Sample> = self.record.samples().filter(near).collect();
        let stride = samples.len().div_ceil(rows).next_power_of_two();
        let samples: Vec<&Sample> = samples.into_iter().step_by(stride).collect();
        let column =
            |read: &dyn Fn(&Sample) -> f64| samples.iter().map(|&sample| read(sample)).collect();
        let mut columns = vec![("time".to_owned(), column(&|sample| sample.time))];
        columns.extend(self.readings(plot).into_iter().map(|(name, read)| (name, column(&*read))));
        let used = |values: &Vec<f64>| match plot {
            Plot::Ledger => values.iter().any(|&value| value != 0.0),
            _ => values.iter().any(|value| value.is_finite()),
        };
        columns.retain(|(name, values)| name == "time" || used(values));
        Chart { columns }
    }

    fn readings(&self, plot: Plot) -> Vec<(String, Reading<'_>)> {
        let named =
            |name: &str, read: fn(&Sample) -> f64| (name.to_owned(), Box::new(read) as Reading);
        let id = self.player.selection.last().copied();
        let own = move |name: &str, read: Box<dyn Fn(&Motion) -> f64>| {
            let read =
                move |sample: &Sample| id.and_then(|id| sample.motion(id)).map_or(f64::NAN, &read);
            (name.to_owned(), Box::new(read) as Reading)
        };
        let axes = ["x", "y", "z"].into_iter().take(self.sim().dimensions()).enumerate();
        match plot {
            Plot::Energy => vec![
                named("kinetic", |sample| sample.ledger.kinetic),
                named("potential", |sample| sample.ledger.potential),
                named("total", |sample| sample.ledger.total),
                named("ghost_total", |sample| sample.ghost_energy),
            ],
            Plot::Ledger => {
                let entry = |place: usize| {
                    move |sample: &Sample| entries(sample).nth(place).map_or(0.0, |entry| entry.1)
                };
                let names = self.record.samples().take(1).flat_map(entries).enumerate();
                names
                    .map(|(place, (name, _))| (name.to_owned(), Box::new(entry(place)) as Reading))
                    .collect()
            }
            Plot::Error => vec![named("error", |sample| sample.ledger.error)],
            Plot::Momentum => axes
                .map(|(i, axis)| {
                    (
                        format!("p{axis}"),
                        Box::new(move |s: &Sample| s.ledger.momentum[i]) as Reading,
                    )
                })
                .collect(),
            Plot::AngularMomentum => {
                let about = ["x", "y", "z"]
                    .into_iter()
                    .enumerate()
                    .skip(if self.sim().dimensions() == 2 { 2 } else { 0 });
                about
                    .map(|(i, axis)| {
                        (
                            format!("L{axis}"),
                            Box::new(move |s: &Sample| s.ledger.angular_momentum[i]) as Reading,
                        )
                    })
                    .collect()
            }
            Plot::Count => vec![named("particles", |sample| sample.count as f64)],
            Plot::Modes => (0..modes::MODES)
                .map(|k| {
                    (format!("mode_{}", k + 1), Box::new(move |s: &Sample| s.modes[k]) as Reading)
                })
                .collect(),
            Plot::Separation => vec![named("separation", |sample| sample.separation)],
            Plot::Position => {
                axes.map(|(i, axis)| own(axis, Box::new(move |m| m.position[i]))).collect()
            }
            Plot::Velocity => axes
                .map(|(i, axis)| own(&format!("v{axis}"), Box::new(move |m| m.velocity[i])))
                .collect(),
            Plot::Speed => vec![own("speed", Box::new(|m| m.velocity.length()))],
            Plot::KineticEnergy => vec![own("kinetic", Box::new(|m| kinetic(m.mass, m.velocity)))],
            Plot::Speeds | Plot::Energies | Plot::Masses | Plot::Heights => Vec::new(),
        }
    }
}

fn kinetic(mass: f64, velocity: Vec3) -> f64 {
    0.5 * mass * velocity.length_squared()
}

/// The ledger's lines, with their names.
fn entries(sample: &Sample) -> impl Iterator<Item = (&'static str, f64)> + use<> {
    let ledger = &sample.ledger;
    let held = [("kinetic", ledger.kinetic)].into_iter().chain(ledger.potentials.entries());
    held.chain(ledger.flows.entries()).chain([("remainder", ledger.remainder)])
}
