"""Plays an entry of each real language and runtime in the sandbox, installed from the real registries.

Usage: python3 check.py PARLOUR PYTORCH_PREFIX TOOLS [CASE...]

TOOLS is a conda environment with .NET, and with Java and Node where the system lacks them.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

HERE = Path(__file__).parent
PARLOUR, PYTORCH, TOOLS = (Path(argument).resolve() for argument in sys.argv[1:4])
DOTNET = TOOLS / "lib/dotnet"

PYTHON = """
from parlour_agent import Agent
class First(Agent):
    def act(self, turn): return turn.legal[0]
First.run()
"""

ADAM = """
import numpy, torch
weights = torch.from_numpy(numpy.ones((200, 200)) @ numpy.ones(200)).requires_grad_()
optimiser = torch.optim.Adam([weights])
weights.sum().backward()
optimiser.step()
"""

NODE = """
require("fs").writeFileSync("debug.log", String(require("is-number")(1)));
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { type, legal } = JSON.parse(line);
  const replies = { hello: { type: "ready", protocol: 1 }, act: { type: "action", action: legal?.[0] } };
  console.log(JSON.stringify(replies[type] ?? { type: "ok" }));
});
"""


def write(home: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)


def scikit_learn(home: Path) -> Path:
    fit = "from sklearn.linear_model import LogisticRegression\nLogisticRegression().fit([[0], [1]], [0, 1])"
    write(home, {"agent.py": fit + PYTHON, "requirements.txt": "scikit-learn"})
    return Path(sys.base_prefix)


def pytorch(home: Path) -> Path:
    """The runtime has what it requires, so nothing is installed."""
    write(home, {"agent.py": ADAM + PYTHON, "requirements.txt": "numpy\ntorch"})
    return PYTORCH


def node(home: Path, start: str = "node bot.js") -> Path:
    """Neither its script nor its own registry, which does not exist, may come into play."""
    scripts = {"start": start, "preinstall": "exit 1", "prepare": "exit 1"}
    package = json.dumps({"scripts": scripts, "dependencies": {"is-number": "^7"}})
    write(home, {"bot.js": NODE, "package.json": package, ".npmrc": "registry=file:///nowhere"})
    return TOOLS


def npm_start(home: Path) -> Path:
    return node(home, "true && node bot.js")


def npm_scripts(home: Path) -> Path:
    """A registry on loopback offers a package whose scripts, and those of its dependency in git, would leave a mark."""
    registry, mark = home.with_name("registry"), home.with_name("mark")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=str(registry)))
    Thread(target=server.serve_forever, daemon=True).start()
    os.environ["NPM_CONFIG_REGISTRY"] = address = f"http://127.0.0.1:{server.server_port}"
    os.environ["NPM_CONFIG_CACHE"] = str(registry / "cache")
    scripts = dict.fromkeys(["preinstall", "install", "postinstall", "prepare"], f"touch {mark}")
    write(registry / "sly", {"package.json": json.dumps({"name": "sly", "version": "1.0.0", "scripts": scripts})})
    commit = "git init -q && git add . && git -c user.name=a -c user.email=a@localhost commit -qm sly"
    subprocess.run(commit, shell=True, cwd=registry / "sly", check=True)
    in_git = {"sly": f"git+file://{registry}/sly"}
    package = {"name": "is-number", "version": "7.0.0", "scripts": scripts, "optionalDependencies": in_git}
    write(registry / "package", {"package.json": json.dumps(package), "index.js": "module.exports = isFinite"})
    shutil.make_archive(f"{registry}/package", "gztar", registry, "package")
    versions = {"7.0.0": {**package, "dist": {"tarball": f"{address}/package.tar.gz"}}}
    write(registry, {"is-number": json.dumps({"name": "is-number", "versions": versions})})
    return node(home)


def java(home: Path) -> Path:
    write(home, {"src/main/java/course/bots/First.java": (HERE / "First.java").read_text(), "pom.xml": "<project/>"})
    return TOOLS


def java_on_a_large_machine(home: Path) -> Path:
    write(home, {"entry.toml": 'command = "java -XX:MaxRAM=1024g -cp out course.bots.First"'})
    return java(home)


def rust(home: Path) -> Path:
    subprocess.run([PARLOUR, "plugin", "new", "--lang", "rust", home], check=True, stdout=subprocess.DEVNULL)
    (home / "entry.toml").unlink()
    # Optimising would double the time, and show nothing more.
    write(home, {"Cargo.toml": (home / "Cargo.toml").read_text() + "\n[profile.release]\nopt-level = 0\n"})
    return TOOLS


def dotnet(home: Path) -> Path:
    """.NET is handed in built."""
    compiler = next(DOTNET.glob("sdk/*/Roslyn/bincore/csc.dll"))
    libraries = next(DOTNET.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*"))
    framework = {"name": "Microsoft.NETCore.App", "version": libraries.name.removeprefix("net") + ".0"}
    settings = json.dumps({"runtimeOptions": {"framework": framework}})
    write(home, {"entry.toml": f'command = "{DOTNET}/dotnet First.dll"', "First.runtimeconfig.json": settings})
    command = [str(DOTNET / "dotnet"), str(compiler), "-nologo", f"-out:{home}/First.dll", str(HERE / "First.cs")]
    subprocess.run(command + [f"-r:{library}" for library in libraries.glob("*.dll")], check=True)
    return TOOLS


CASES: list[Callable[[Path], Path]] = [
    scikit_learn,
    pytorch,
    node,
    npm_start,
    java,
    java_on_a_large_machine,
    rust,
    dotnet,
    npm_scripts,  # Last, since it leaves npm pointed at its own registry.
]


def main() -> None:
    for case in (case for case in CASES if case.__name__ in sys.argv[4:] or not sys.argv[4:]):
        with tempfile.TemporaryDirectory() as desk:
            runtime = case(Path(desk, "entry"))
            shutil.make_archive(f"{desk}/entries/entry", "zip", desk, "entry")
            command = [str(PARLOUR), "tournament", "--game", "leduc", "--agent", "random", "--games", "20"]
            command += ["--entries", f"{desk}/entries", "--runtime", str(runtime), "--start-limit", "60"]
            results = json.loads(
                subprocess.check_output([*command, "--reuse-processes", "--threads", "1", "--format", "json"])
            )
            if Path(desk, "mark").exists():
                sys.exit(f"{case.__name__}: installing ran a script")
        if (results["games"], results["forfeited"]) != (20, 0):
            sys.exit(f"{case.__name__}: {results['forfeited']} of {results['games']} games were forfeited")
        print(f"{case.__name__}: ok", flush=True)


if __name__ == "__main__":
    main()
