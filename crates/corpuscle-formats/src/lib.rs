//! Tables of bodies in; trajectories, ledgers and pages out. Nothing here touches a file system.

pub mod gallery;
pub mod output;
pub mod page;
mod spreadsheet;
pub mod table;
