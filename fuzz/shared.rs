//! What several targets need.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use inducta::{Data, Format, Model, Options, ReadOptions};
use tempfile::TempDir;

/// The one folder that this process writes to.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    FOLDER.path()
}

/// A file of that folder that holds `bytes`.
pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

/// Reads and types a table. A theory learned from it must open again, and is applied to it.
pub fn read_table(name: &str, bytes: &[u8]) {
    let (path, read) = (file(name, bytes), ReadOptions::default());
    let options = Options { threads: Some(1), ..Options::default() };
    let Ok(data) = Data::load(&path, &read, &options) else { return };
    _ = data.check();
    // Learning is far slower than reading, so only some inputs go on to it.
    if bytes.len().is_multiple_of(8)
        && let Ok(learned) = data.learn(&options)
    {
        let model = Model::from_json(&learned.model.to_json()).unwrap();
        show(&model);
        _ = model.predict(&path, &read, &options);
    }
}

/// Writes a model out in every format that suits it.
pub fn show(model: &Model) {
    _ = model.size();
    Format::ALL.into_iter().for_each(|format| _ = model.show(format));
}
