//! States, trajectories, orbits and ledgers as CSV.

use std::fmt::Write as _;
use std::io::{self, Write};

use corpuscle::{Ledger, Simulation};

use super::{Format, Options, push_numbers};
use crate::spreadsheet;

const STATE_HEADER: &str = "id,name,mass,radius,x,y,z,vx,vy,vz";

/// A row for each particle at each time.
pub const TRAJECTORY: Format = Format {
    name: "CSV trajectory",
    extensions: &["csv"],
    begin: |_, out| writeln!(out, "time,{STATE_HEADER}"),
    sample: |sim, _, out| {
        write_rows(sim, &format!("{},", zmij::Buffer::new().format(sim.time())), out)
    },
    packing: None,
};

/// A row for each particle but the one at the focus, at each time.
pub const ORBITS: Format = Format {
    name: "table of orbits",
    extensions: &["csv"],
    begin: |_, out| {
        let angles = "inclination,ascending_node,periapsis,true_anomaly";
        writeln!(out, "time,id,name,around,semi_major_axis,eccentricity,{angles},period")
    },
    sample: write_orbits,
    packing: None,
};

/// A row for each time.
pub const LEDGER: Format = Format {
    name: "ledger",
    extensions: &["csv"],
    begin: |sim, out| {
        let names: Vec<String> =
            ledger_entries(&sim.ledger()).into_iter().map(|entry| entry.0).collect();
        writeln!(out, "time,particles,{}", names.join(","))
    },
    sample: |sim, _, out| {
        let mut line =
            format!("{},{}", zmij::Buffer::new().format(sim.time()), sim.particles().len());
        push_numbers(
            &mut line,
            ',',
            ledger_entries(&sim.ledger()).into_iter().map(|entry| entry.1),
        );
        writeln!(out, "{line}")
    },
    packing: None,
};

/// The particles as they are now, in a table that [`crate::table::read`] reads back exactly.
pub fn write_state(sim: &Simulation, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{STATE_HEADER}")?;
    write_rows(sim, "", out)
}

fn write_rows(sim: &Simulation, prefix: &str, out: &mut dyn Write) -> io::Result<()> {
    let particles = sim.particles();
    let mut line = String::new();
    for index in 0..particles.len() {
        line.clear();
        write!(line, "{prefix}{},", particles.id[index]).expect("a string takes any text");
        push_text(&mut line, sim.name(index).unwrap_or_default());
        push_numbers(&mut line, ',', [particles.mass[index], particles.radius[index]]);
        for vectors in [&particles.position, &particles.velocity] {
            push_numbers(&mut line, ',', <[f64; 3]>::from(vectors.get(index)));
        }
        line.push('\n');
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}

/// Once a named focus is gone, there are no orbits about it.
fn write_orbits(sim: &mut Simulation, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let p = sim.particles();
    let focus = match &options.around {
        Some(target) => sim.find(target).ok().and_then(|found| found.first().copied()),
        None => (0..p.len()).rev().max_by(|&a, &b| p.mass[a].total_cmp(&p.mass[b])),
    };
    let Some(focus) = focus else { return Ok(()) };
    for index in (0..p.len()).filter(|&index| index != focus) {
        let mut line = format!("{},{},", zmij::Buffer::new().format(sim.time()), p.id[index]);
        push_text(&mut line, sim.name(index).unwrap_or_default());
        line += &format!(",{}", p.id[focus]);
        let orbit = sim.orbit(index, focus);
        let shape = [orbit.semi_major_axis, orbit.eccentricity];
        let angles = [orbit.inclination, orbit.ascending_node, orbit.periapsis, orbit.true_anomaly];
        push_numbers(&mut line, ',', shape.into_iter().chain(angles).chain([orbit.period]));
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Semicolons and tabs are quoted too, since a spreadsheet may be set to split there.
fn push_text(line: &mut String, text: &str) {
    let guard = if spreadsheet::needs_guard(text) { "'" } else { "" };
    if text.contains([',', ';', '\t', '"', '#', '\n', '\r']) {
        line.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
    } else {
        line.extend([guard, text]);
    }
}

/// The ledger's figures by name, with each potential and flow that the engine knows.
pub fn ledger_entries(ledger: &Ledger) -> Vec<(String, f64)> {
    let totals = [
        ("kinetic", ledger.kinetic),
        ("potential", ledger.potential),
        ("total", ledger.total),
        ("remainder", ledger.remainder),
        ("error", ledger.error),
    ];
    let mut entries = Vec::from(totals.map(|(name, value)| (name.to_owned(), value)));
    entries.extend(
        ledger.potentials.entries().map(|(name, energy)| (format!("potential_{name}"), energy)),
    );
    entries.extend(ledger.flows.entries().map(|(name, energy)| (format!("flow_{name}"), energy)));
    for (name, vector) in
        [("momentum", ledger.momentum), ("angular_momentum", ledger.angular_momentum)]
    {
        entries.extend(
            ["x", "y", "z"]
                .iter()
                .enumerate()
                .map(|(axis, letter)| (format!("{name}_{letter}"), vector[axis])),
        );
    }
    entries
}
