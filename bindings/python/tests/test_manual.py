import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("python.md", "solve.md"))
EXAMPLES = re.findall(r"^```python\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)
assert EXAMPLES


@pytest.mark.parametrize("source", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_runs_by_itself(source, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(compile(source, "the manual", "exec"), {"__name__": "manual"})
    assert capsys.readouterr().out
