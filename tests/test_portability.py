"""A host may run Windows, so the product names nothing that only POSIX has."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
POSIX_ONLY = re.compile(
    r"""(curses|fcntl|grp|posix|pty|pwd|readline|resource|syslog|termios|tty|gunicorn
    |os\.(fchmod|[fl]?chown|chroot|fork\w*|register_at_fork|[gs]ete?[ugs]id|[gs]etpgid|killpg|nice|uname|mkfifo
        |f?statvfs|fdatasync|sync|lockf|pread|pwrite|pipe2|sendfile|wait[34]?|getloadavg|sysconf|(posix|sched)_\w+
        |O_(DIRECTORY|NOFOLLOW|NONBLOCK|CLOEXEC|D?SYNC|TMPFILE))
    |signal\.(alarm|pause|setitimer|SIG(ALRM|CHLD|HUP|KILL|PIPE|QUIT|STOP|USR\d|WINCH|XFSZ))
    |socket\.(AF_UNIX|SO_REUSEPORT)|select\.e?poll|time\.(tzset|clock_gettime)|shutil\.chown)(\..*)?""",
    re.VERBOSE,
)


def posix_only(source):
    """The imports, and the attributes of imported modules, that Windows lacks."""
    nodes = list(ast.walk(ast.parse(source)))
    imports = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules = {alias.asname or alias.name: alias.name for alias in imports}
    names = list(modules.values())
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            names.append(f"{modules[node.value.id]}.{node.attr}")
    return [name for name in names if POSIX_ONLY.fullmatch(name)]


@pytest.mark.parametrize(
    "source", ["import fcntl", "from pwd import getpwuid", "import os as o; o.fchmod", "from os import fork"]
)
def test_the_search_finds_what_windows_lacks(source):
    assert posix_only(source)


def test_the_product_needs_nothing_that_windows_lacks():
    files = [ROOT / "wsgi.py", *ROOT.glob("server/**/*.py"), *ROOT.glob("cli/**/*.py")]
    found = {str(file): names for file in files if (names := posix_only(file.read_bytes()))}
    assert len(files) > 100
    assert not found
