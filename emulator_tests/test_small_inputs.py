"""Small inputs on which a tool can give a wrong result and say nothing, with the right results.

A case has `files` (text, or `hex`), the commands to `run` in their folder, the last one's exit
`status`, and patterns that their output `shows` or `never` shows.
"""

import json
import re
import shlex
from pathlib import Path

import pytest

from zxmines_tap.tests.helpers import zxtap

CASES = json.loads((Path(__file__).parent / "small_inputs.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_right_result(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, contents in case["files"].items():
        is_text = isinstance(contents, str)
        Path(name).write_bytes(contents.encode() if is_text else bytes.fromhex(contents["hex"]))
    results = [zxtap(*shlex.split(command)) for command in case["run"]]
    output = "".join(result.output for result in results)
    assert results[-1].exit_code == case.get("status", results[-1].exit_code), output
    assert re.search(case.get("shows", ""), output, re.MULTILINE), output
    assert "never" not in case or not re.search(case["never"], output, re.MULTILINE), output
