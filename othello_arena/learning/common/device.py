"""Where torch computes, and how precisely."""

from typing import NamedTuple

import torch

from othello_arena.games.encoding import encode
from othello_arena.games.game import Game
from othello_arena.games.rules import Boards

BATCH_STEP = 16


class Device(NamedTuple):
    device: torch.device
    use_bf16: bool
    """Whether to multiply in bfloat16, which is far slower unless the processor has it."""

    def precision(self) -> torch.autocast:
        return torch.autocast("cpu", torch.bfloat16, enabled=self.use_bf16)

    def images(self, game: Game, boards: Boards) -> torch.Tensor:
        """Padded with blanks to one of few lengths, because torch builds new code for each."""
        step = min(1 << (len(boards) - 1).bit_length(), BATCH_STEP)
        padded = encode(game, boards, len(boards) + -len(boards) % step)
        return torch.from_numpy(padded).to(self.device)


CPU = Device(torch.device("cpu"), use_bf16=False)


def training_device(allow_gpu: bool) -> Device:
    if allow_gpu and torch.cuda.is_available():
        return Device(torch.device("cuda"), use_bf16=False)
    if allow_gpu and torch.backends.mps.is_available():
        return Device(torch.device("mps"), use_bf16=False)
    return quickest_cpu()


def quickest_cpu() -> Device:
    capabilities = torch.cpu.get_capabilities()
    return CPU._replace(
        use_bf16=any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    )
