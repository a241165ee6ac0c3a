"""Run every benchmark, or only those named: `make bench ARGS="latency live"`."""

import os
import platform
import subprocess
import sys

BENCHMARKS = (
    "startup",
    "latency",
    "live",
    "waits",
    "phone",
    "ask",
    "photo",
    "years",
    "imports",
    "pocket",
)


def main():
    chosen = sys.argv[1:] or BENCHMARKS
    if unknown := [name for name in chosen if name not in BENCHMARKS]:
        sys.exit(f"No benchmark called {unknown[0]}. There are: {', '.join(BENCHMARKS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failed = []
    for name in chosen:
        print(f"\n== {name} (load average {os.getloadavg()[0]:.1f})", flush=True)
        # A process each, so that none inherits another's caches or gevent's patches.
        command = [sys.executable, "-m", f"tests.benchmarks.{name}"]
        if subprocess.run(command, check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
