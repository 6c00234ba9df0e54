"""Chooses the device and the precision that torch computes in."""

import textwrap
from typing import NamedTuple

import torch
from torch.nn import functional

from othello_arena.games.encoding import encode
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards
from othello_arena.i18n import _
from othello_arena.learning.common.optimisers import adam, muon

BATCH_MULTIPLE = 16
MAX_CAUSE_LENGTH = 80


class Device(NamedTuple):
    device: torch.device
    use_bf16: bool
    """Whether to multiply in bfloat16, which is far slower unless the processor supports it."""

    def autocast(self) -> torch.autocast:
        return torch.autocast("cpu", torch.bfloat16, enabled=self.use_bf16)

    def padded_planes(self, game: Game, boards: Boards) -> torch.Tensor:
        """Encode boards as booleans of shape (at least len(boards), PLANES, rows, columns).

        Zeros pad the batch to one of a few sizes, because torch generates new code for each size.
        """
        multiple = min(1 << (len(boards) - 1).bit_length(), BATCH_MULTIPLE)
        padded = encode(game, boards, len(boards) + -len(boards) % multiple)
        return torch.from_numpy(padded).to(self.device)


CPU = Device(torch.device("cpu"), use_bf16=False)


def fastest_cpu() -> Device:
    capabilities = torch.cpu.get_capabilities()
    return CPU._replace(
        use_bf16=any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    )


def training_device(allow_gpu: bool) -> tuple[Device, str | None]:
    """Return a GPU that works, or else the processor; and a notice if a listed GPU failed.

    torch also lists GPUs that it cannot use, such as an old card or that of a virtual Mac.
    """
    if not allow_gpu or (gpu := _listed_gpu()) is None:
        return fastest_cpu(), None
    try:
        _trial_update(gpu)
    except Exception as error:  # noqa: BLE001 - each backend fails with exceptions of its own
        cause = textwrap.shorten(str(error).partition("\n")[0], MAX_CAUSE_LENGTH, placeholder="…")
        notice = _("The GPU cannot be used ({cause}), so training runs on the processor.")
        return fastest_cpu(), notice.format(cause=cause or type(error).__name__)
    return Device(gpu, use_bf16=False), None


def _listed_gpu() -> torch.device | None:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps") if torch.backends.mps.is_available() else None


def _trial_update(device: torch.device) -> None:
    """Run each kind of operation that training needs, on a tiny network."""
    weight = torch.ones(8, 9, device=device, requires_grad=True)
    features = functional.conv2d(weight.new_ones(2, 1, 5, 5), weight.view(8, 1, 3, 3))
    functional.linear(features.flatten(2), weight).sum().backward()  # type: ignore[no-untyped-call]
    adam([weight]).step()
    muon([weight]).step()  # type: ignore[no-untyped-call]
    weight.cpu()  # a GPU runs asynchronously, and reports an error only when a result is read
