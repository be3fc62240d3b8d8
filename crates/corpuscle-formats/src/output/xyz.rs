//! Extended XYZ, as ASE and OVITO read it.

use std::io::{self, Write};

use corpuscle::Simulation;

use super::{Format, Options, push_numbers};

pub const FORMAT: Format = Format {
    name: "XYZ trajectory",
    extensions: &["xyz", "extxyz"],
    begin: |_, _| Ok(()),
    sample,
    packing: None,
};

const PROPERTIES: &str = "species:S:1:pos:R:3:velo:R:3:masses:R:1:radius:R:1:id:I:1:name:S:1";

fn sample(sim: &mut Simulation, _: &Options, out: &mut dyn Write) -> io::Result<()> {
    let particles = sim.particles();
    writeln!(
        out,
        "{}\nProperties={PROPERTIES} Time={:?}{}",
        particles.len(),
        sim.time(),
        cell(sim)
    )?;
    let mut line = String::new();
    for index in 0..particles.len() {
        // X is the element of a particle that is no atom.
        line.replace_range(.., "X");
        for vectors in [&particles.position, &particles.velocity] {
            push_numbers(&mut line, ' ', <[f64; 3]>::from(vectors.get(index)));
        }
        push_numbers(&mut line, ' ', [particles.mass[index], particles.radius[index]]);
        let name = sim.name(index).filter(|name| !name.is_empty()).unwrap_or("-");
        let word = name.replace(|c: char| c.is_whitespace() || c.is_control() || c == '"', "_");
        writeln!(out, "{line} {} {word}", particles.id[index])?;
    }
    Ok(())
}

/// The box, if there is one. A flat box is given unit depth, since readers invert the cell.
fn cell(sim: &Simulation) -> String {
    let Some(bounds) = &sim.scene().bounds else { return String::new() };
    let is_flat = sim.dimensions() == 2;
    let ([width, height, depth], [x, y, z]) = (bounds.size().into(), bounds.min.vec3().into());
    let (depth, z) = if is_flat { (1.0, -0.5) } else { (depth, z) };
    let periodic = match sim.scene().wrap() {
        Some(_) if is_flat => "T T F",
        Some(_) => "T T T",
        None => "F F F",
    };
    format!(
        r#" Lattice="{width:?} 0 0 0 {height:?} 0 0 0 {depth:?}" Origin="{x:?} {y:?} {z:?}" pbc="{periodic}""#
    )
}
