//! A folder with a file for each table, so that a long run can be resumed.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;

/// Makes the files that are not there yet.
pub fn fill(
    folder: &Path,
    ending: &str,
    seeds: Range<u64>,
    make: impl Fn(u64) -> Result<Vec<u8>> + Sync,
) -> Result<()> {
    fs::create_dir_all(folder)?;
    seeds.par_bridge().try_for_each(|seed| {
        let file = folder.join(format!("{seed}{ending}"));
        if !file.exists() {
            fs::write(file, make(seed)?)?;
        }
        Ok(())
    })
}

/// What a `command` has put there for the `wanted` tables, in their order.
pub fn read<T: Send>(
    folder: &Path,
    command: &str,
    wanted: fn(u64) -> bool,
    parse: fn(&[u8]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let files = fs::read_dir(folder).with_context(|| format!("`{command}` has not filled {}", folder.display()))?;
    let numbered =
        |file: PathBuf| Some((file.file_prefix()?.to_str()?.parse().ok().filter(|&table| wanted(table))?, file));
    let files = files.map(|file| Ok(numbered(file?.path()))).collect::<Result<Vec<_>>>()?;
    let files: BTreeMap<u64, PathBuf> = files.into_iter().flatten().collect();
    let tables: Vec<Vec<T>> = files.par_iter().map(|(_, file)| parse(&fs::read(file)?)).collect::<Result<_>>()?;
    Ok(tables.into_iter().flatten().collect())
}
