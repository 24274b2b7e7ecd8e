//! What stands for `confinement/` where there is no Landlock, or no seccomp filter for the processor.

use crate::system::program::restraints::{Confinement, Restraints};
use anyhow::{Result, bail};

pub fn can_confine() -> bool {
    false
}

pub fn take_own_mounts(_restraints: &Restraints) -> Result<()> {
    bail!("this system cannot confine programs")
}

pub fn confine_thread(_restraints: &Restraints, _confinement: &Confinement) -> Result<()> {
    bail!("this system cannot confine programs")
}
