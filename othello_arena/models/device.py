"""Where torch computes, and how precisely."""

from typing import NamedTuple

import torch


class Device(NamedTuple):
    place: torch.device
    quick: bool
    """Whether to multiply in bfloat16, which is far slower unless the processor has it."""

    def precision(self) -> torch.autocast:
        return torch.autocast("cpu", torch.bfloat16, enabled=self.quick)


CPU = Device(torch.device("cpu"), quick=False)


def training_device(allow_gpu: bool) -> Device:
    if allow_gpu and torch.cuda.is_available():
        return Device(torch.device("cuda"), quick=False)
    if allow_gpu and torch.backends.mps.is_available():
        return Device(torch.device("mps"), quick=False)
    capabilities = torch.cpu.get_capabilities()
    return CPU._replace(quick=any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16")))
