"""How torch trains on this processor."""

import torch


def mixed_precision() -> torch.autocast:
    """bfloat16 where the processor multiplies it natively, which is about three times as fast."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
