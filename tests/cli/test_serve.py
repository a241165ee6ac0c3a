import io
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import click
import colorama
import ifaddr
import pytest
from click.testing import CliRunner

from referee.cli import commands, options
from referee.cli.greeting import greet
from referee.cli.qr import code_lines
from referee.cli.serve import serve
from referee.store.database import FILE_NAME, Database
from tests.hosting.wire import free_port, open_socket, phone_at, stream
from tests.server import Server

pytestmark = pytest.mark.slow

# Permissions do not bind root, so the child gives root up once it has read the program.
UNPRIVILEGED = """
import os, encodings.idna
from referee.cli import commands, serve
if os.getuid() == 0:
    os.setuid(65534)
commands()
"""


def serving(program=("-m", "referee")):
    return [sys.executable, *program, "serve", "--host", "127.0.0.1", "--port", "0"]


def fake_interfaces(monkeypatch, interfaces):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def refusal(data, *options, program=("-m", "referee")):
    """The one line with which the server declines to start."""
    command = [*serving(program), "--data", data, *options]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert len(ended.stderr.splitlines()) == 1, ended.stderr
    return ended.stderr


def test_it_prints_its_address_and_a_qr_code_and_answers_there(tmp_path):
    with Server(tmp_path) as server:
        assert server.greeting == f"UNO Referee is at {server.url}\n"
        assert phone_at(server).json("/health") == {"status": "ok"}
        server.process.terminate()
        assert server.process.stdout.read().splitlines()[-1] == code_lines(server.url)[-1]


def test_a_host_link_is_never_printed_where_a_log_could_keep_it(tmp_path):
    with Server(tmp_path) as server:
        phone_at(server).start()
        server.stop()
        server.start()
        server.process.terminate()
        printed = server.process.stdout.read()
        server.stop()
    assert "Ctrl-C" in printed
    assert not re.search("/j/|/own/", printed)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_it_stops_cleanly_with_streams_open(tmp_path, how):
    # Under nohup the server would inherit that a hang-up is to be ignored.
    hearing = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with Server(tmp_path, preexec_fn=hearing) as server, ExitStack() as held:
        host = phone_at(server)
        host.start()
        streams = [held.enter_context(stream(server, host)) for _ in range(50)]
        held.enter_context(open_socket(server))
        held.enter_context(open_socket(server)).sendall(b"GET / HTTP/1.1\r\nHost: half")
        assert all(events.readline().startswith(b"data:") for events in streams)
        server.stop(how)
        assert (server.process.returncode, server.log) == (0, "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backups", FILE_NAME, "secret-key"]


def test_a_port_in_use_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", str(port))
    assert not list(tmp_path.iterdir())


def test_a_damaged_database_gets_one_clear_line(tmp_path):
    (tmp_path / FILE_NAME).write_text("scribbles " * 100)
    assert "is damaged" in refusal(tmp_path)


@pytest.mark.parametrize("has_database", [False, True])
def test_a_read_only_data_folder_gets_one_clear_line(has_database):
    # Not under tmp_path, which another user cannot enter.
    data = Path(tempfile.mkdtemp())
    try:
        if has_database:
            Database(data).close()
            (data / FILE_NAME).chmod(0o444)
        data.chmod(0o555)
        assert "read-only" in refusal(data, program=("-c", UNPRIVILEGED))
    finally:
        data.chmod(0o700)
        shutil.rmtree(data)


def test_a_disk_that_is_full_at_the_first_start_gets_one_clear_line_and_spoils_nothing(tmp_path):
    cramped = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (5000, 5000));" + (
        "from referee.cli import commands; commands()"
    )
    assert "full" in refusal(tmp_path, program=("-B", "-c", cramped))
    with Server(tmp_path) as server:
        assert phone_at(server).start().status == 200


@pytest.mark.parametrize(
    "url", ["uno.test", "ftp://uno.test", "https://uno.test/uno", "https://uno.test?a", "http://["]
)
def test_an_address_that_phones_could_not_use_is_refused(tmp_path, url):
    result = CliRunner().invoke(commands, ["tables", "--data", str(tmp_path), "--url", url])
    assert result.exit_code == 2
    assert "such as https://uno.example.org" in result.output


def test_settings_come_from_the_environment(tmp_path):
    chosen = {
        "REFEREE_URL": "https://uno.test/",
        "REFEREE_TABLES_PER_HOUR": "1",
        "REFEREE_SECRET_KEY": "k" * 32,
        "REFEREE_LOG": "1",
    }
    with Server(tmp_path, port=free_port(), env=os.environ | chosen) as server:
        host = phone_at(server)
        host.start()
        assert host.link().startswith("https://uno.test/j/")
        assert host.start("Eve, Fay").status == 429
        server.stop()
        assert "POST /new 303" in server.log
    assert not (tmp_path / "secret-key").exists()


def test_a_passphrase_of_only_spaces_is_refused(tmp_path):
    result = CliRunner().invoke(serve, ["--data", str(tmp_path), "--passphrase", " "])
    assert result.exit_code == 2
    assert "only spaces" in result.output


def test_tables_prints_a_link_that_makes_a_phone_the_host(app, host, phone):
    data = str(app.extensions["settings"].data)
    result = CliRunner().invoke(commands, ["tables", "--data", data, "--url", "http://localhost"])
    assert "Ana, Ben, Cy, Dee" in result.output
    phone.open(re.search(r"http\S+", result.output)[0])
    assert phone.open(f"{host.table}/host").status == 200


def test_tables_creates_nothing_in_an_empty_folder(tmp_path):
    result = CliRunner().invoke(commands, ["tables", "--data", str(tmp_path)])
    assert "No tables yet" in result.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("interfaces", "printed"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.5"}, "10.0.0.5"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "192.168.1.7"}, "192.168.1.7"),
        ({"utun3": "10.8.0.2", "en0": "172.20.10.2", "en5": "169.254.3.3"}, "172.20.10.2"),
        ({"bridge100": "192.168.64.1", "en0": "10.0.0.5"}, "10.0.0.5"),
        ({"wg0": "10.0.0.2", "eth0": "10.1.1.9"}, "10.1.1.9"),
        ({"lo": "127.0.0.1"}, "127.0.0.1"),
    ],
)
def test_the_printed_address_is_the_one_that_phones_can_reach(monkeypatch, interfaces, printed):
    fake_interfaces(monkeypatch, interfaces)
    assert options.own_address(options.EVERY_INTERFACE, 8000) == f"http://{printed}:8000"


def test_by_default_it_prints_each_address_that_a_phone_might_reach(monkeypatch, tmp_path):
    asked = []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setattr("referee.cli.serve.listen", lambda *at: asked.append(at) or listener)
        monkeypatch.setattr("referee.cli.serve.run", lambda app, listener, start, *_: start())
        fake_interfaces(monkeypatch, {"wlan0": "192.168.1.7", "eth0": "10.0.0.5"})
        printed = CliRunner().invoke(serve, ["--data", str(tmp_path)]).output
        port = listener.getsockname()[1]
    assert asked == [("0.0.0.0", 8000)]
    assert printed.startswith(f"UNO Referee is at http://192.168.1.7:{port}\n")
    assert f"try http://10.0.0.5:{port}" in printed


def test_a_terminal_shows_only_the_public_code_last_and_in_24_rows(app, host):
    data = app.extensions["settings"].data
    screen, terminal = os.openpty()
    command = [*serving(), "--data", data, "--passphrase", "four words of mine"]
    with subprocess.Popen(command, stdout=terminal) as process, os.fdopen(screen) as lines:
        os.close(terminal)
        printed = [lines.readline()]
        address = printed[0].split()[-1]
        phone = phone_at(SimpleNamespace(port=int(address.rpartition(":")[2])))
        assert phone.json("/health")
        os.set_blocking(screen, False)
        printed = "".join([*printed, *lines]).splitlines()
        own = phone.open(re.search(r"/own/\S+", "\n".join(printed))[0])
        process.terminate()
    code = code_lines(address)
    assert printed[-len(code) :] == code
    assert not re.search("█|/j/", "".join(printed[: -len(code)]))
    assert sum(-(-len(click.unstyle(line)) // 80) for line in printed) < 24
    assert own.html.select_one("details a")["href"].endswith(host.link("host").rpartition("/")[2])


def test_a_console_is_asked_to_show_colors(monkeypatch, capsys):
    monkeypatch.setattr(colorama, "just_fix_windows_console", lambda: print("asked"))
    greet("http://192.168.1.7:8000", [])
    assert capsys.readouterr().out.startswith("asked")


def test_a_camera_that_cannot_load_is_said_once_and_breaks_nothing(tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    with Server(tmp_path / "data", env=os.environ | {"PYTHONPATH": str(tmp_path)}) as server:
        host = phone_at(server)
        host.deal()
        for _ in range(2):
            answer = host.post(f"{host.table}/score/photo", photo=(io.BytesIO(b"photo"), "p.jpg"))
            assert (answer.status, "cannot read photos" in answer.text) == (422, True)
        server.process.terminate()
        assert (server.process.stdout.read() + server.log).count("No camera: ") == 1


def test_it_starts_on_a_console_that_has_no_blocks_and_no_cyrillic(tmp_path):
    with Server(tmp_path / "партии", env=os.environ | {"PYTHONIOENCODING": "cp1252"}) as server:
        assert phone_at(server).json("/health") == {"status": "ok"}
        server.process.terminate()
        printed = server.process.stdout.read()
        server.stop()
    assert "Ctrl-C" in printed
