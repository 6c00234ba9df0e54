import os

import psutil
import pytest

from othello_arena.errors import UserError
from othello_arena.lab.worker import NICENESS, Worker


def test_a_worker_outlives_noise_and_errors_and_its_death_is_an_error(tmp_path, monkeypatch):
    def noisy(emit):
        os.write(1, b"noise")
        emit(os.read(0, 1))
        return os.getcwd()  # noqa: PTH109

    def refuse(_emit):
        raise UserError("No.")

    monkeypatch.chdir(tmp_path)
    received = []
    with Worker(in_background=True) as worker:
        assert worker.call(lambda _emit: psutil.Process().nice()) >= NICENESS
        with pytest.raises(UserError, match=r"^No\.$"):
            worker.call(refuse)
        assert tmp_path.samefile(worker.call(noisy, received.append))
        assert received == [b""]
        with pytest.raises(UserError, match="status 3"):
            worker.call(lambda _emit: os._exit(3))
        assert not worker.alive
