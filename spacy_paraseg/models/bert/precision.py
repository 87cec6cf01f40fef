"""Training runs the encoder in bfloat16 where the hardware has it, which is about three times as fast on a CPU."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel


@contextmanager
def training_precision(device: torch.device) -> Iterator[None]:
    """Scoring keeps full precision, so that every machine and batch agree."""
    if not (torch.is_grad_enabled() and _has_bfloat16(device)):
        yield
        return
    # The fused kernels are slower on rows as short as ours, or make a new plan for each shape.
    with torch.autocast(device.type, torch.bfloat16), sdpa_kernel(SDPBackend.MATH):
        yield


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    can_tell = device.type == "cpu" and hasattr(torch.cpu, "get_capabilities")
    return can_tell and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
