//! A folder with a file for each table, so that a long run can be resumed.

use std::fs;
use std::ops::Range;
use std::path::Path;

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

/// Everything that a `command` has put there, in the order of its tables.
pub fn read<T: Send>(
    folder: &Path,
    command: &str,
    parse: fn(&[u8]) -> Result<Vec<T>>,
    table_of: fn(&T) -> u64,
) -> Result<Vec<T>> {
    let files = fs::read_dir(folder).with_context(|| format!("`{command}` has not filled {}", folder.display()))?;
    let mut tables: Vec<Vec<T>> =
        files.par_bridge().map(|file| parse(&fs::read(file?.path())?)).collect::<Result<_>>()?;
    tables.sort_by_key(|table| table.first().map(table_of));
    Ok(tables.into_iter().flatten().collect())
}
