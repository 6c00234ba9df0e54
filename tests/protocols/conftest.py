import io
import sys

import pytest


@pytest.fixture
def serve(cli, monkeypatch):
    """Pipes a script to `serve`. Returns GTP's replies, or NBoard's lines."""

    def run(protocol, *lines, spec="count-stone", seed=0):
        typed = io.BytesIO("\r\n".join(lines).encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(typed))
        status, output, error = cli("serve", spec, "--protocol", protocol, "--seed", seed)
        assert (status, error) == (0, "")
        if protocol == "gtp":
            return [answer.strip() for answer in output.split("\n\n")[:-1]]
        return output.splitlines()

    return run
