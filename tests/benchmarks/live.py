"""200 tables of 5 phones, every phone with its stream open and doing what a browser would."""

import random
import re
import resource
import sys
import tempfile
import time
from statistics import median

import gevent
from gevent import monkey
from gevent.lock import Semaphore

from tests.benchmarks.client import Phone
from tests.benchmarks.report import p95, report
from tests.server import Server

TABLES, PHONES, SECONDS = 200, 5, 40
# The history that each table has before the clock starts.
EARLIER_ROUNDS = 10


class Table:
    def __init__(self, port, language):
        self.phones = [Phone(port, language) for _ in range(PHONES)]
        host, *guests = self.phones
        host.start("Ana, Ben, Cy, Dee, Eve")
        for guest in guests:
            guest.join(host)
        for number in range(1, EARLIER_ROUNDS + 1):
            host.save(number, PHONES)
        # When each round's Save was pressed, and how long each other screen took to show it.
        self.saved_at, self.delays = {}, []
        self.greenlets = []
        # A phone has one connection for its requests, and remembers the stamp of its own last save.
        self.free = {phone: Semaphore() for phone in self.phones}
        self.own_stamp = {}

    def open_screen(self, phone):
        phone.get(phone.table)
        self.greenlets.append(gevent.spawn(self._watch, phone, EARLIER_ROUNDS))

    def play(self, begin, gap, rounds):
        for turn in range(rounds):
            gevent.sleep(max(begin + turn * gap - time.perf_counter(), 0))
            # The phones take turns. Whoever scores gets the board in the answer.
            number = EARLIER_ROUNDS + len(self.saved_at) + 1
            self.saved_at[number] = time.perf_counter()
            phone = self.phones[number % PHONES]
            with self.free[phone]:
                self.own_stamp[phone] = phone.save(number, PHONES)

    def _watch(self, phone, shown):
        stamps = phone.stamps()
        last = next(stamps)
        for stamp in stamps:
            with self.free[phone]:
                if stamp == last or stamp == self.own_stamp.get(phone):
                    last = stamp
                    continue
                last, board = stamp, phone.get(phone.table, {"HX-Request": "true"}).text
            newest = int(re.search(r"<h1>\w+ (\d+)", board)[1]) - 1
            now = time.perf_counter()
            theirs = (
                n for n in range(shown + 1, newest + 1) if self.phones[n % PHONES] is not phone
            )
            self.delays += [now - self.saved_at[n] for n in theirs]
            shown = newest


def measure(tables, gap, most=None):
    chance, begin, rounds = random.Random(1), time.perf_counter(), SECONDS // gap
    plays = [gevent.spawn(t.play, begin + chance.uniform(0, gap), gap, rounds) for t in tables]
    gevent.joinall(plays, timeout=SECONDS + 30)
    gevent.sleep(1)
    errors = sum(not play.successful() for play in plays)
    errors += sum(each.exception is not None for table in tables for each in table.greenlets)
    delays = [delay * 1000 for table in tables for delay in table.delays]
    gevent.killall(plays)
    for table in tables:
        table.delays.clear()
    print(f"a round every {gap} s at each table: {TABLES * rounds:,} saves in {SECONDS} s")
    report("errors", errors, "", most=0)
    report("updates that never arrived", TABLES * rounds * (PHONES - 1) - len(delays), "", most=0)
    report("save to another screen, median", median(delays), "ms")
    report("save to another screen, p95", p95(delays), "ms", most, f"worst {max(delays):.0f} ms")


def main():
    monkey.patch_socket()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_240, most), most))
    # Here all the phones share one address.
    options = ("--streams-per-address", "5000")
    with tempfile.TemporaryDirectory() as folder, Server(folder, *options) as server:
        tables = [Table(server.port, ("en", "ru")[number % 2]) for number in range(TABLES)]
        for table in tables:
            # So that memory counts what Ask and the rulebook load.
            table.phones[0].get(f"{table.phones[0].table}/ask?q=can+I+stack")
            for phone in table.phones:
                table.open_screen(phone)
        gevent.sleep(2)
        measure(tables, gap=10, most=250)
        # Twice the load, to show how much room there is.
        measure(tables, gap=5)
        gevent.killall([screen for table in tables for screen in table.greenlets])
        server.stop()
        assert not server.log, server.log
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    report(
        "server's peak memory", peak * (1 if sys.platform == "darwin" else 1024) / 1e6, "MB", 300
    )


if __name__ == "__main__":
    main()
