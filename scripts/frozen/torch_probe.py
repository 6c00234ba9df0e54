"""Uses torch as the program does, and prints the modules and source files that this took.

It runs in a process of its own, so that nothing else has been imported.
"""

import io
import json
import linecache
import sys

from othello_arena.learning.common.torch_loader import load_torch


def use_torch() -> None:
    load_torch(to_learn=True)
    import torch
    from torch import nn

    from othello_arena.learning.common.device import training_device
    from othello_arena.learning.common.optimisers import adam, muon

    device, _notice = training_device(allow_gpu=True)
    network = nn.Sequential(nn.Conv2d(1, 2, 3), nn.Flatten(), nn.Linear(2, 2)).to(device.device)
    for optimiser in (adam(network.parameters()), muon([network[-1].weight])):
        with device.autocast():
            outputs = network(torch.ones(2, 1, 3, 3, device=device.device))
        outputs.sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
    # A student's player may keep its weights in torch's own format.
    torch.save(network.state_dict(), file := io.BytesIO())
    network.load_state_dict(torch.load(io.BytesIO(file.getvalue())))


if __name__ == "__main__":
    use_torch()
    print(json.dumps({"modules": list(sys.modules), "sources": list(linecache.cache)}))
