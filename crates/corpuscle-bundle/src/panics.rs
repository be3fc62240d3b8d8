//! Takes the wording of panics out of a wasm module.

use walrus::{FunctionKind, Module};

/// Parts of the names, mangled or not, of the standard library's functions that only panic.
const PANICS: [&str; 7] = [
    "4core9panicking",
    "core::panicking::",
    "slice_error_fail",
    "slice_index_fail",
    "len_mismatch_fail",
    "unwrap_failed",
    "expect_failed",
];

/// Makes each of them trap at once. In wasm a panic prints nothing and ends in that same trap, so
/// the code that words its message is dead weight, which `wasm-opt` can then remove.
pub fn silence(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let panics = function
            .name
            .as_ref()
            .is_some_and(|name| PANICS.iter().any(|part| name.contains(part)));
        if let (true, FunctionKind::Local(local)) = (panics, &mut function.kind) {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}
