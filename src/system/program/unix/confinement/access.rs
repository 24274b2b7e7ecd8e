//! The Landlock rules: which files a confined program can open.

use crate::system::program::openings::Opening;
use crate::system::program::restraints::{Confinement, Mounts, SHARED_MEMORY};
use anyhow::{Result, ensure};
use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, Scope, path_beneath_rules,
};
use std::path::Path;

/// Before this version, which came with Linux 6.2, a confined program could still empty any file.
const OLDEST_LANDLOCK: ABI = ABI::V3;
/// We ask for all that this version can forbid. An older kernel forbids what it can.
const NEWEST_LANDLOCK: ABI = ABI::V10;

pub fn is_supported() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset
        .handle_access(AccessFs::from_all(OLDEST_LANDLOCK))
        .and_then(Ruleset::create)
        .is_ok()
}

pub fn restrict_thread(scratch_folder: &Path, confinement: &Confinement) -> Result<()> {
    let mut ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST_LANDLOCK))?
        .handle_access(AccessNet::from_all(NEWEST_LANDLOCK))?
        .scope(Scope::from_all(NEWEST_LANDLOCK))?
        .create()?;
    for (path, access) in rights(scratch_folder, confinement) {
        ruleset = ruleset.add_rules(path_beneath_rules([path], access))?;
    }
    let status = ruleset.restrict_self()?;
    ensure!(
        status.ruleset != RulesetStatus::NotEnforced,
        "the kernel did not confine the program"
    );
    Ok(())
}

/// Each path with what may be done to it and to all that is below it.
fn rights<'a>(
    scratch_folder: &'a Path,
    confinement: &'a Confinement,
) -> Vec<(&'a Path, BitFlags<AccessFs>)> {
    let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    let of_own_folder = AccessFs::from_all(NEWEST_LANDLOCK) & !devices;
    let mut rights = vec![
        (scratch_folder, of_own_folder),
        (Path::new("/dev/null"), AccessFs::from_file(NEWEST_LANDLOCK)),
    ];
    for opening in &confinement.openings {
        rights.push(match opening {
            Opening::Whole(path) => (path.as_ref(), AccessFs::from_read(NEWEST_LANDLOCK)),
            Opening::Names(path) => (path.as_ref(), AccessFs::ReadDir.into()),
        });
    }
    match confinement.mounts {
        Mounts::Own => rights.push((SHARED_MEMORY.as_ref(), of_own_folder)),
        // Semaphores have random names. A program that cannot list the folder cannot find those of another.
        Mounts::Shared => {
            let to_use_files = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
            let access = to_use_files | AccessFs::MakeReg | AccessFs::RemoveFile;
            rights.push((SHARED_MEMORY.as_ref(), access));
        }
        Mounts::WithoutSharedMemory => {}
    }
    rights
}
