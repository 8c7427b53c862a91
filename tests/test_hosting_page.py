"""The nginx configuration of docs/hosting.md, with only its ports and paths changed."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

PAGE = Path(__file__).parents[1] / "docs/hosting.md"
ROLLSEAL = Path(sys.executable).with_name("rollseal")
CERTIFICATE = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
# One process, since workers would run as a user who cannot enter the test's folder.
MAIN = """daemon off; master_process off; user root; pid nginx.pid; error_log error.log; events {}
http { client_body_temp_path b; proxy_temp_path p; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
access_log access.log; %s }"""


@contextmanager
def running(command, port, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if process.poll() is not None or not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.05)
            assert process.poll() is None
            yield process
        finally:
            process.terminate()


def free_ports(count):
    with ExitStack() as held:
        return [
            held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


def nginx_command(folder, plain, secure, inner):
    site = re.search(r"```nginx\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    for written, here in {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        ":8000": f":{inner}",
        "/etc/letsencrypt/live/dice.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert written in site
        site = site.replace(written, here)
    (folder / "nginx.conf").write_text(MAIN % site)
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([*CERTIFICATE.split(), *files], cwd=folder, check=True, capture_output=True)
    return ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"]


@pytest.mark.skipif(not (shutil.which("nginx") and shutil.which("openssl")), reason="needs nginx and openssl")
def test_the_pages_nginx_serves_https_takes_audits_and_logs_no_token(tmp_path):
    plain, secure, inner = free_ports(3)
    url, certificate = f"https://127.0.0.1:{secure}", str(tmp_path / "fullchain.pem")
    env = {name: value for name, value in os.environ.items() if not name.startswith("ROLLSEAL_")}
    env |= {"ROLLSEAL_HOME": str(tmp_path / "home"), "ROLLSEAL_URL": url, "ROLLSEAL_PROXIES": "1"}

    def host(*args, **more):
        return json.loads(
            subprocess.run([ROLLSEAL, *args, "--json"], env=env | more, capture_output=True).stdout
        )

    link = host("game", "new", "jade")["sign_in_link"]
    token = link.rpartition("/")[2]
    with (
        running(nginx_command(tmp_path, plain, secure, inner), secure),
        httpx.Client(base_url=url, verify=ssl.create_default_context(cafile=certificate), timeout=30) as web,
    ):
        assert web.get(link).status_code == 502
        assert web.get(f"http://127.0.0.1:{plain}/in/{token}").headers["Location"].startswith("https://")
        with running([ROLLSEAL, "serve", "--port", str(inner)], inner, env=env):
            assert host("doctor", SSL_CERT_FILE=certificate)["ok"]
            assert "CERTIFICATE_VERIFY_FAILED" in host("doctor")["checks"][-1]["message"]

            csrf = re.search(r'name="csrf_token" value="([^"]+)"', web.get(link).text)[1]
            signed_in = web.post(link, data={"csrf_token": csrf}, headers={"Referer": link})
            assert "Secure" in signed_in.headers["Set-Cookie"]
            assert web.get(signed_in.headers["Location"], headers={"Referer": link}).status_code == 200
            web.get(f"/join/{token}")

            # A stranger's upload gets past nginx, to be refused by Rollseal.
            upload = web.post("/api/v1/games/jade/threads/1/audit", content=bytes(99_000_000))
            assert upload.json()["error"]["code"] == "unauthorized"
            assert web.post("/api/v1/login", content=bytes(2_000_000)).status_code == 413

    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "GET /in/TOKEN 502" in logs
    assert token not in logs
