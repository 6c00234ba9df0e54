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


def think(prefix):
    for file in sys.argv[2:]:
        draft = Path(f"{file}.draft")
        draft.write_text(str(os.getpid()))
        draft.replace(file)
    if answer == "die":
        sys.exit("out of cheese")
    if answer == "hang":
        time.sleep(60)
    while answer == "babble":
        print("status thinking")
    return f"{prefix} {answer}\n"


sys.stdout.buffer.write(b"Mock \xff 1.0\n")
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
