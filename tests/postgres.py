"""A throwaway PostgreSQL cluster on loopback."""

import importlib.util
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

# It needs quoting in a URL, and is easy to look for where it must not appear.
PASSWORD = "Kolat/p@ss"


def _programs():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        pytest.skip("PostgreSQL is not installed")
    if not importlib.util.find_spec("psycopg"):
        pytest.skip("PostgreSQL's driver is not installed: it is in the `postgres` extra")
    return Path(found).resolve().parent


class Cluster:
    """The role `rollseal` owns its databases and has no other privilege, as on a real host."""

    def __init__(self, programs, folder):
        self._programs, self._folder, self.data = programs, folder, folder / "data"
        self._numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--no-sync", "--auth=reject", "--username=admin", "--encoding=UTF8", "--locale=C")
        (self.data / "pg_hba.conf").write_text(
            "host all admin 127.0.0.1/32 trust\nhost all rollseal 127.0.0.1/32 scram-sha-256\n"
        )
        # Without fsync a commit still survives anything but the machine's own crash.
        (self.data / "postgresql.auto.conf").write_text(
            f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = off\n"
        )

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self.data, *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        if not (self.data / "postmaster.pid").exists():
            self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log")

    def stop(self, mode="fast"):
        """The mode `immediate` is a crash."""
        if (self.data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def administer(self, sql):
        import psycopg

        with psycopg.connect(f"postgresql://admin@127.0.0.1:{self.port}/postgres", autocommit=True) as admin:
            cursor = admin.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, options=""):
        """The URL of an empty one."""
        name = f"dice{next(self._numbers)}"
        self.start()
        self.administer(f"CREATE DATABASE {name} OWNER rollseal {options}")
        return f"postgresql://rollseal:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/{name}"


@contextmanager
def running_cluster():
    # Not under pytest's folder, which the user `postgres` may not enter.
    with tempfile.TemporaryDirectory(prefix="rollseal-postgres-") as folder:
        cluster = Cluster(_programs(), Path(folder))
        try:
            cluster.start()
            cluster.administer(f"CREATE ROLE rollseal LOGIN PASSWORD '{PASSWORD}'")
            yield cluster
        finally:
            cluster.stop("immediate")
