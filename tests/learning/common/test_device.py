import numpy as np
import pytest
import torch

from othello_arena.learning.common import device
from tests.learning.practice import Practice

TINY = {"channels": 4, "hidden": 8, "batch": 16}


@pytest.fixture(params=[torch.cuda, torch.backends.mps], ids=["cuda", "mps"])
def _unusable_gpu(request, monkeypatch):
    """torch lists a GPU that is not there, so its first real use fails."""
    if torch.accelerator.is_available():
        pytest.skip("this machine has a GPU")
    monkeypatch.setattr(request.param, "is_available", lambda: True)


@pytest.mark.usefixtures("_unusable_gpu")
@pytest.mark.parametrize("method", ["dqn", "alphazero"])
def test_a_gpu_that_cannot_be_used_gives_way_to_the_processor_with_a_notice(method):
    fallback, asked = (Practice(method, "connect3", gpu=on, **TINY).run(20) for on in (True, False))
    assert fallback.step.notice.endswith("so training runs on the processor.")
    assert asked.step.notice is None
    assert fallback.learner.state()["step/0"] > 0
    np.testing.assert_equal(fallback.learner.state(), asked.learner.state())


def test_a_gpu_that_fails_only_when_it_computes_is_noticed_with_the_cause(monkeypatch):
    def no_kernel(*_arguments):
        raise RuntimeError("CUDA error: no kernel image is available\nCompile with more checks.")

    monkeypatch.setattr(device, "_listed_gpu", lambda: torch.device("cpu", 0))
    monkeypatch.setattr(torch.nn.functional, "conv2d", no_kernel)
    chosen, notice = device.training_device(allow_gpu=True)
    assert chosen == device.fastest_cpu()
    assert "(CUDA error: no kernel image is available)" in notice


def test_a_listed_device_that_works_is_used(monkeypatch):
    stand_in = torch.device("cpu", 0)
    monkeypatch.setattr(device, "_listed_gpu", lambda: stand_in)
    assert device.training_device(allow_gpu=True) == (device.Device(stand_in, False), None)


def test_having_no_gpu_needs_no_notice(monkeypatch):
    for backend in (torch.cuda, torch.backends.mps):
        monkeypatch.setattr(backend, "is_available", lambda: False)
    assert device.training_device(allow_gpu=True) == (device.fastest_cpu(), None)
