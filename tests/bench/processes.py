"""Real processes, and what they cost. CPU time and memory are read as Linux gives them."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from subprocess import DEVNULL, PIPE

ROLLSEAL = str(Path(sys.executable).with_name("rollseal"))


@dataclass(frozen=True)
class Cost:
    wall: float = 0
    cpu: float = 0

    def __add__(self, other):
        return Cost(self.wall + other.wall, self.cpu + other.cpu)


def environment(home):
    """Bytecode is cached, as in an installed package. The rate limit is counted but never reached."""
    ours = ("ROLLSEAL_", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
        "ROLLSEAL_HOME": str(home),
        "ROLLSEAL_RATE_LIMIT": "1000000/minute",
        "PYTHONPYCACHEPREFIX": str(Path(os.environ.get("BENCH_GAMES", home.parent), "bytecode")),
    }


def run(home, *command):
    """The cost of a command from start to exit, and its peak memory in MB.

    A child's peak starts at its parent's size, so a small process stands between.
    """
    timer = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    done = subprocess.run(
        [sys.executable, "-c", timer, *command], env=environment(home), capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(f"{command} failed: {done.stderr}")
    wall, cpu, peak = map(float, done.stdout.split())
    return Cost(wall, cpu), peak * 1024 / 1e6


@dataclass(frozen=True)
class Server:
    pid: int
    address: str

    def cpu(self):
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self):
        return (
            int(Path(f"/proc/{self.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
        )

    def send(self, requests):
        """Each is a method, a path, a body and headers. Returns the answers, which must all be successes."""
        answers = []
        with closing(HTTPConnection(self.address)) as connection:
            for request in requests:
                connection.request(*request)
                response = connection.getresponse()
                answers.append(response.read())
                if response.status not in (200, 201):
                    raise SystemExit(f"{request[1]} answered {response.status}: {answers[-1][:500]}")
        return answers

    def cost(self, requests, clients=1):
        cpu, wall = self.cpu(), time.perf_counter()
        with ThreadPoolExecutor(clients) as pool:
            list(pool.map(self.send, (requests[first::clients] for first in range(clients))))
        return Cost(time.perf_counter() - wall, self.cpu() - cpu)


@contextmanager
def serving(home, *command):
    with subprocess.Popen(command, env=environment(home), stdout=PIPE, stderr=DEVNULL) as process:
        try:
            if not (started := process.stdout.readline()):
                raise SystemExit(f"{command} did not start.")
            yield Server(process.pid, json.loads(started)["url"].removeprefix("http://"))
        finally:
            process.terminate()
