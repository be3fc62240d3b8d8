//! What a run says of itself at its end.

use corpuscle::Simulation;
use serde_json_lenient::json;

pub fn json(sim: &mut Simulation, seconds: f64) -> String {
    let ledger = sim.ledger();
    let summary = json!({
        "time": sim.time(),
        "steps": sim.steps(),
        "particles": sim.particles().len(),
        "hash": sim.hash().to_string(),
        "seconds": seconds,
        "solver": sim.solver(),
        "momentum": ledger.momentum,
        "angular_momentum": ledger.angular_momentum,
        "energy": {
            "kinetic": ledger.kinetic,
            "potential": ledger.potential,
            "total": ledger.total,
            "error": ledger.error,
            "remainder": ledger.remainder,
            "potentials": ledger.potentials,
            "flows": ledger.flows,
        },
    });
    summary.to_string()
}

pub fn text(sim: &mut Simulation, seconds: f64) -> String {
    let ledger = sim.ledger();
    let [time, total, kinetic, potential] =
        [sim.time(), ledger.total, ledger.kinetic, ledger.potential].map(short);
    let mut lines = vec![
        format!("time       {time}, after {} steps in {seconds:.2} s", sim.steps()),
        format!("particles  {}", sim.particles().len()),
        format!(
            "energy     {total} (kinetic {kinetic}, potential {potential}), error {:.1e}",
            ledger.error
        ),
        format!("hash       {}", sim.hash()),
    ];
    if let Some(solver) = sim.solver() {
        let error = (solver.error > 0.0).then(|| format!(", force error {:.1e}", solver.error));
        lines.insert(2, format!("gravity    {}{}", solver.name, error.unwrap_or_default()));
    }
    lines.join("\n")
}

/// To nine significant digits, with an exponent only where it helps.
pub fn short(number: f64) -> String {
    let rounded: f64 = format!("{number:.8e}").parse().unwrap_or(number);
    if rounded == 0.0 || (1e-4..1e9).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
