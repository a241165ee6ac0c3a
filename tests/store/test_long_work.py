import subprocess
import sys

# Patching cannot be undone, so it gets a process of its own.
SCRIPT = """
from gevent import monkey
monkey.patch_all()
import gevent
from referee.store.long_work import paced
from referee.web.core.server import in_real_thread

answered = []

def work():
    # Each of these loops ends only if another greenlet runs meanwhile.
    while len(answered) < 2:
        pass
    raise ValueError("refused")

gevent.spawn_later(0.01, answered.append, True)
for _ in paced(iter(lambda: len(answered), 1)):
    pass
gevent.spawn_later(0.01, answered.append, True)
try:
    in_real_thread(work)
except ValueError as error:
    print(error)
"""


def test_the_server_goes_on_during_long_work_and_its_refusal_is_not_printed():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, timeout=60)
    assert (run.stdout, run.stderr) == ("refused\n", "")
