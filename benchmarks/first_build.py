"""The CPU time of a first `cargo run --release -- tournament`, beside that of the last release. Fetching is not timed.

Usage: python benchmarks/first_build.py SOURCES LAST_RELEASE_SOURCES
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from ours import cost_of


def cpu_minutes(sources: Path) -> float:
    manifest = f"--manifest-path={sources / 'Cargo.toml'}"
    subprocess.run(["cargo", "fetch", "--quiet", "--locked", manifest], check=True)
    with tempfile.TemporaryDirectory() as empty:
        build = ["run", "--frozen", "--release", manifest, f"--target-dir={empty}"]
        return cost_of(Path("cargo"), *build, "--", "tournament", "--format=json").cpu_seconds / 60


def main() -> None:
    now, then = (cpu_minutes(Path(sources)) for sources in sys.argv[1:3])
    print(f"The first run takes {now:.1f} CPU-minutes, and the last release's {then:.1f}: a ratio of {now / then:.2f}.")


if __name__ == "__main__":
    main()
