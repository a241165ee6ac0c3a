"""The longest that another table waits for its scoreboard while one phone asks for much."""

import io
import json
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from referee.store.export import export_table
from referee.store.export_file import MAX_FILE_BYTES
from referee.store.store import Store
from tests.benchmarks import years
from tests.benchmarks.client import Phone
from tests.benchmarks.report import report
from tests.hosting.wire import phone_at
from tests.server import Server

PHOTO = (Path(__file__).parents[1] / "photo" / "scenes" / "every-face.jpg").read_bytes()


def largest_export(folder):
    store = Store(folder)
    table = json.loads(export_table(store, years.build(store, 20)))
    store.database.close()
    small = json.dumps(table | {"games": table["games"][:1]}).encode()
    table["games"] = table["games"][:20]
    tight = {"separators": (",", ":")}
    table["games"] *= MAX_FILE_BYTES // len(json.dumps(table, **tight))
    return small, json.dumps(table, **tight).encode()


def measure(other, what, work):
    done, waits = threading.Event(), []

    def watch():
        while not done.wait(0.02):
            began = time.perf_counter()
            other.get(other.table)
            waits.append(time.perf_counter() - began)

    began = time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(watch)
        try:
            found = work()
            took = time.perf_counter() - began
            time.sleep(0.05)
        finally:
            done.set()
        watching.result()
    report(what, max(waits) * 1000, "ms", 500, f"it took {took:.1f} s")
    return found


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        small, large = largest_export(Path(folder) / "built")
        other, busy = Phone(server.port), phone_at(server, patience=300)
        other.start()
        other.get(other.table)
        busy.deal()

        def send(address, phone=busy, **files):
            sent = {name: (io.BytesIO(content), name) for name, content in files.items()}
            page = phone.post(address, sent)
            assert page.status == 200, page.text
            return page.path

        def photos():
            with ThreadPoolExecutor(3) as pool:
                list(pool.map(lambda _: send(f"{busy.table}/score/photo", photo=PHOTO), range(3)))

        def imports():
            with ThreadPoolExecutor(1) as pool:
                table = pool.submit(send, "/import", file=large)
                time.sleep(2)
                began = time.perf_counter()
                send("/import", phone_at(server), file=small)
                report("a one-game import, beside the largest", time.perf_counter() - began, "s")
                return table.result()

        names = "\n".join(f"n{number}" for number in range(7500))
        measure(other, "the first question", lambda: busy.open("/ask?q=who+goes+first"))
        measure(other, "7,500 names", lambda: busy.post("/new", players=names))
        measure(other, "three photos at once", photos)
        table = measure(other, f"an import of {len(large) / 2**20:.0f} MiB", imports)
        for page in ("records?when=all", "export", "export.json", "export.csv"):
            measure(other, f"that table's {page}", lambda at=page: busy.client.get(f"{table}/{at}"))
        measure(other, "deleting it", lambda: busy.post(f"{table}/host/delete"))


if __name__ == "__main__":
    main()
