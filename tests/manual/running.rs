//! Runs a page's commands.

use std::{
    env, fs,
    os::unix::process::CommandExt,
    path::Path,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::{
    PARLOUR, assert_none, guides,
    page::{Block, Page, ROOT},
    words,
};

/// Only a page that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(600);

/// Runs the script that is its argument. When its input closes, as it does if the test dies, it kills its process group.
const SUPERVISOR: &str = r#"exec 3<&0; (read -r _ <&3; kill -KILL 0) & sh -euc "$0" </dev/null 3<&-"#;

/// They build, install, need the trainer, or use the network.
const LEFT_TO_OTHERS: &str = "apt-get cargo curl docker git micromamba npm pip ray sbatch sudo wget";
const SUBCOMMANDS_LEFT_TO_OTHERS: &str = "detect exploit serve train";

/// What a page's commands left behind.
#[derive(Debug)]
pub struct Ran {
    pub folder: TempDir,
    /// Their output and their errors together.
    pub printed: String,
}

pub fn run(page: &Page) -> Result<Ran, String> {
    let blocks: Vec<_> = page.blocks.iter().filter(|block| block.is_run_here()).collect();
    for block in &blocks {
        if let Some(word) = obstacle(block) {
            return Err(page.at(block.line, format!("`{word}` is not run here; mark the block `run by` or `not run`")));
        }
    }
    let (folder, log) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    for (name, block) in page.blocks.iter().filter_map(|block| Some((block.marked("file")?, block))) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, &block.text)).unwrap();
    }
    // A failure before an `&&` does not stop a shell, so each block's own status is looked at too.
    let announced = |block: &&Block| format!("echo; echo @block {}\n{}[ $? = 0 ]\n", block.line, block.text);
    let has_passed = shell(&blocks.iter().map(announced).collect::<String>(), folder.path(), log.as_file());
    let printed = String::from_utf8_lossy(&fs::read(log.path()).unwrap()).into_owned();
    if has_passed {
        return Ok(Ran { folder, printed });
    }
    let (line, output) = printed.rsplit_once("\n@block ").and_then(|(_, last)| last.split_once('\n')).unwrap();
    let end = &output[output.ceil_char_boundary(output.len().saturating_sub(600))..];
    Err(page.at(line.parse().unwrap(), format!("the block failed:\n{end}")))
}

/// The first word that asks for more than `parlour` and an empty folder.
fn obstacle(block: &Block) -> Option<String> {
    let is_in = |list: &str, word: &&String| list.split(' ').any(|listed| listed == *word);
    words::commands(&block.text).iter().find_map(|command| {
        let subcommand = words::parlour_arguments(command).and_then(<[_]>::first);
        let program = command.iter().find(|word| is_in(LEFT_TO_OTHERS, word) || word.contains("://"));
        let only_walks = command.iter().any(|word| word == "--exact");
        program.or(subcommand.filter(|word| is_in(SUBCOMMANDS_LEFT_TO_OTHERS, word) && !only_walks)).cloned()
    })
}

/// Whether `script` succeeded. Nothing that it started outlives it.
fn shell(script: &str, folder: &Path, log: &fs::File) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = Path::new(PARLOUR).parent().map(Path::to_owned).into_iter().chain(env::split_paths(&path));
    let mut command = Command::new("sh");
    command.args(["-c", SUPERVISOR, script]).current_dir(folder).process_group(0);
    command.env("PATH", env::join_paths(path).unwrap()).env("HOME", folder);
    command.stdin(Stdio::piped()).stdout(log.try_clone().unwrap()).stderr(log.try_clone().unwrap());
    let (mut child, start) = (command.spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        sleep(Duration::from_millis(20));
    }
    drop(child.stdin.take());
    child.wait().unwrap().success()
}

fn run_text(text: &str) -> Result<Ran, String> {
    run(&Page::parse("a.md", text))
}

#[test]
fn every_page_runs_in_an_empty_folder() {
    // Those guides have tests of their own.
    let pages = Page::all().into_iter().filter(|page| ![guides::LEADERBOARD, guides::SEASON].contains(&&*page.name));
    assert_none(pages.filter_map(|page| run(&page).err()));
}

#[test]
fn what_is_said_to_run_a_block_exists() {
    assert_none(Page::all().iter().flat_map(|page| {
        let runners = page.blocks.iter().filter_map(|block| Some((block.line, block.marked("run by")?)));
        let words = runners.flat_map(|(line, what)| what.split([' ', ',', ';', '`']).map(move |word| (line, word)));
        let missing = words.filter(|(_, word)| word.contains('/') && !Path::new(ROOT).join(word).exists());
        missing.map(|(line, path)| page.at(line, format!("there is no {path}")))
    }));
}

#[test]
fn blocks_share_a_shell_and_the_files_that_the_page_shows() {
    let text = "```sh\ncd in\n```\n<!-- not run: it fails -->\n```sh\nfalse\n```\n```sh\ncat quiz.csv\n```\n\
        <!-- file: in/quiz.csv -->\n```csv\nPeru?,Lima\n```\n";
    assert!(run_text(text).unwrap().printed.ends_with("Peru?,Lima\n"));
}

#[test]
fn a_block_that_fails_or_cannot_be_run_here_is_named() {
    for (block, problem) in [
        ("```sh\nparlour match --game whist\ntrue", "a.md:4: the block failed:\nerror: unknown game `whist`"),
        ("```sh\nfalse && true", "a.md:4: the block failed"),
        ("<!-- not run: -->\n```sh\nfalse", "a.md:5: the block failed"),
        ("```sh\nexit 1\nparlour serve", "a.md:4: `serve` is not run here"),
    ] {
        let found = run_text(&format!("```sh\ntrue\n```\n{block}\n```\n```sh\ntrue\n```\n")).unwrap_err();
        assert!(found.starts_with(problem), "{found}");
    }
}

#[test]
fn nothing_that_a_page_starts_is_left_running() {
    let ran = run_text("```sh\nsleep 1000 &\necho $!\n```\n").unwrap();
    let stat = format!("/proc/{}/stat", ran.printed.lines().last().unwrap());
    let is_running = || fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z "));
    let start = Instant::now();
    while is_running() {
        assert!(start.elapsed() < Duration::from_secs(60));
        sleep(Duration::from_millis(20));
    }
}
