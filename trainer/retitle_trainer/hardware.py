"""What this machine can do, and how much of it at once."""

import torch
from accelerate import Accelerator

# A CPU gains no speed from more tokens at once, and only takes more memory.
CPU_TOKENS = 4096


def has_gpu() -> bool:
    return bool(torch.cuda.is_available() or torch.backends.mps.is_available())


def has_fast_bf16() -> bool:
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())


def start_accelerator() -> Accelerator:
    # cuDNN plans attention anew for each shape, and shapes change at every step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    torch.set_float32_matmul_precision("high" if torch.cuda.is_available() else "highest")
    # T5 overflows in fp16, so it is bf16 or full precision.
    return Accelerator(cpu=not has_gpu(), mixed_precision="bf16" if has_fast_bf16() else "no")


def tokens_at_once(device: torch.device, bytes_per_token: float, bytes_taken: int) -> int:
    if device.type != "cuda":
        return CPU_TOKENS
    free = torch.cuda.get_device_properties(device).total_memory - bytes_taken
    return max(CPU_TOKENS, int(0.7 * free / bytes_per_token))
