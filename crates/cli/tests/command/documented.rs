//! The manual's commands run, and print what it says that they print.
//!
//! In a `console` block, a line that starts with `$ ` is run, and the lines below it must appear in
//! what it prints, in order. A line `...` stands for any others. `cat` of a file that is not there
//! yet makes it, from the lines shown.

use crate::{Folder, root};

/// Each command of a page, with the lines shown below it.
fn transcript(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    let blocks = page.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push((command, Vec::new())),
            None => {
                commands.last_mut().expect("a console block starts with a command").1.push(line)
            }
        }
    }
    commands
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    let pages = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages
        .chain([root().join("README.md")])
        .filter(|path| path.extension() == Some("md".as_ref()))
    {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), Folder::new());
        for (command, shown) in transcript(&text) {
            if let Some(name) =
                command.strip_prefix("cat ").filter(|name| !folder.0.path().join(name).exists())
            {
                folder.write(name, &(shown.join("\n") + "\n"));
            }
            let output = folder.output(&format!("exec 2>&1; {command}"));
            let mut printed = output.lines();
            for line in shown.into_iter().filter(|&line| line != "...") {
                assert!(
                    printed.any(|printed| printed == line),
                    "{}: `{command}` does not print\n{line}\nbut\n{output}",
                    page.display()
                );
            }
            commands += 1;
        }
    }
    assert!(commands >= 2);
}
