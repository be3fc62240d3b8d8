//! The constants of the scheme, worked out at compile time from its eight nodes.
//!
//! Over a step, with s from 0 to 1, the acceleration is a₀ + Σ bₖ·s^(k+1). In Newton's form it is
//! a₀ + Σ gₖ·s·(s − s₁)···(s − sₖ), where each gₖ needs the forces at the nodes up to k + 1 only.

pub(super) const ORDER: usize = 7;
type Matrix = [[f64; ORDER]; ORDER];

/// The Gauss–Radau nodes after 0: the roots of P₇ + P₈, moved from −1…1 to 0…1.
pub(super) const NODES: [f64; ORDER] = [
    0.056_262_560_536_922_15,
    0.180_240_691_736_892_36,
    0.352_624_717_113_169_6,
    0.547_153_626_330_555_4,
    0.734_210_177_215_410_5,
    0.885_320_946_839_095_8,
    0.977_520_613_561_287_5,
];

macro_rules! matrix {
    (|$table:ident, $row:ident, $column:ident| $entry:expr) => {{
        let mut $table: Matrix = [[0.0; ORDER]; ORDER];
        let mut place = 0;
        while place < ORDER * ORDER {
            let ($row, $column) = (place / ORDER, place % ORDER);
            $table[$row][$column] = $entry;
            place += 1;
        }
        $table
    }};
}

/// `[k][j]`: the coefficient of s^(j+1) in the k-th Newton polynomial. So bⱼ = Σₖ gₖ·`[k][j]`.
pub(super) const NEWTON_TO_POWER: Matrix = matrix!(|table, k, j| match (k, j) {
    (0, 0) => 1.0,
    (0, _) => 0.0,
    (_, 0) => -NODES[k - 1] * table[k - 1][0],
    _ => table[k - 1][j - 1] - NODES[k - 1] * table[k - 1][j],
});

/// The inverse: gₖ = Σⱼ bⱼ·`[j][k]`.
pub(super) const POWER_TO_NEWTON: Matrix = matrix!(|table, j, k| match (j, k) {
    (0, 0) => 1.0,
    (0, _) => 0.0,
    (_, 0) => NODES[0] * table[j - 1][0],
    _ => table[j - 1][k - 1] + NODES[k] * table[j - 1][k],
});

/// `[n][k]`: 1 over the distance from node n back to 0 (k = 0) or to node k − 1.
pub(super) const RECIPROCAL: Matrix = matrix!(|table, n, k| if k > n {
    0.0
} else {
    1.0 / (NODES[n] - if k == 0 { 0.0 } else { NODES[k - 1] })
});

/// `[n][k]`: the k-th Newton polynomial integrated once, and twice, from 0 to node n.
pub(super) const ONCE: Matrix = matrix!(|table, n, k| integral(k, NODES[n], false));
pub(super) const TWICE: Matrix = matrix!(|table, n, k| integral(k, NODES[n], true));

/// `[j][k]`: the coefficient of s^(k+1) in (1 + s)^(j+1), which carries a polynomial into the next step.
pub(super) const BINOMIAL: Matrix = matrix!(|table, j, k| match (j, k) {
    (_, 0) => (j + 1) as f64,
    (0, _) => 0.0,
    _ => table[j - 1][k - 1] + table[j - 1][k],
});

const fn integral(k: usize, s: f64, twice: bool) -> f64 {
    let (mut sum, mut j) = (0.0, ORDER);
    while j > 0 {
        j -= 1;
        sum = sum * s + NEWTON_TO_POWER[k][j] / ((j + 2) * if twice { j + 3 } else { 1 }) as f64;
    }
    sum * s * s * if twice { s } else { 1.0 }
}
