import subprocess
import sys
from pathlib import Path

import pytest


def offered(line, tmp_path):
    """What bash offers at the end of `line`, in a new process: nothing has been imported beforehand."""
    script = """
        eval "$(_ROLLSEAL_COMPLETE=bash_source rollseal)"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _rollseal_completion rollseal
        echo "${COMPREPLY[@]}"
    """
    env = {"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin", "ROLLSEAL_HOME": str(tmp_path / "home")}
    command = ["bash", "-c", script, "bash", *line.split(" ")]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs bash 4.4 or later")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rollseal doc", ["doctor"]),
        ("rollseal skirmish gra", ["grapple"]),
        ("rollseal call cl", ["close"]),
        ("rollseal serve --d", ["--demo"]),
        ("rollseal skirmish summary 1 --format m", ["markdown"]),
    ],
)
def test_bash_completes_commands_flags_and_choices(line, words, tmp_path):
    assert offered(line, tmp_path) == words
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_get_a_script(shell, cli):
    assert f"_ROLLSEAL_COMPLETE={shell}_complete" in cli.but(_ROLLSEAL_COMPLETE=f"{shell}_source").text()
