"""An engine for tests: `mock_engine.py ANSWER [PID_FILE]`, in either protocol.

It gives ANSWER as its move, unless that names a misbehaviour.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

answer = sys.argv[1]
if answer == "wrap":  # as a launch script does
    sys.exit(subprocess.call([sys.executable, __file__, "hang", *sys.argv[2:]]))
if answer == "no-data":
    sys.exit("Cannot open data/eval.dat")


def think(prefix):
    pid = os.getpid()
    if answer.startswith("leave-child"):
        pid = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(120)"]).pid
    for file in sys.argv[2:]:
        draft = Path(f"{file}.draft")
        draft.write_text(str(pid))
        draft.replace(file)
    match answer:
        case "die":
            sys.exit("out of cheese")
        case "die-silently" | "leave-child-and-die":
            sys.exit(3)
        case "crash":
            os.kill(pid, 9)
        case "hang":
            time.sleep(120)
        case "chatter":
            sys.stderr.write("searching\n" * 100_000)
    while answer == "babble":
        print("status thinking")
    return f"{prefix} {'f5' if answer in ('leave-child', 'spin', 'chatter') else answer}\n"


sys.stdout.buffer.write(b"Mock \xff 1.0\n")
print("Error: Mock expected an older protocol", file=sys.stderr, flush=True)  # as Edax greets
for line in sys.stdin:
    match line.split():
        case ["quit"]:
            break
        case ["ping", number]:
            print("pong", number)
        case ["go"]:
            print(think("==="))
        case ["genmove", _]:
            print(think("?" if answer == "refuse" else "="))
        case [word, *_] if word not in ("nboard", "set"):
            print("=\n")
    sys.stdout.flush()
if answer == "spin":  # Egaroucid ignores the end of its input
    time.sleep(120)
