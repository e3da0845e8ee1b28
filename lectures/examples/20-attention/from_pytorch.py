"""Makes log_sum_exp.cu an operator of PyTorch. It needs a GPU, nvcc and PyTorch 2.4 or later."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import torch


def build_library() -> ctypes.CDLL:
    here = Path(__file__).resolve().parent
    common = here.parents[2] / "common"
    command = ["nvcc", "-O3", "-std=c++20", "-arch=native", "-shared", "-Xcompiler", "-fPIC"]
    command += [f"-I{common}/include", f"-I{common}/support/include", f"{here}/log_sum_exp.cu"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*command, "-o", f"{folder}/kernels.so"], check=True)
        return ctypes.CDLL(f"{folder}/kernels.so")


launch = build_library().log_sum_exp
launch.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int, ctypes.c_int, ctypes.c_void_p]
launch.restype = ctypes.c_char_p


@torch.library.custom_op("gpulab::log_sum_exp", mutates_args=(), device_types="cuda")
def log_sum_exp(logs: torch.Tensor) -> torch.Tensor:
    if logs.dtype != torch.float32 or logs.dim() != 2 or logs.numel() > 2**30:
        raise ValueError("expected a matrix of at most 2^30 float32 values")
    logs = logs.contiguous()
    rows, cols = logs.shape
    totals = logs.new_empty(rows)
    with torch.cuda.device(logs.device):
        stream = torch.cuda.current_stream().cuda_stream
        error = launch(logs.data_ptr(), totals.data_ptr(), rows, cols, stream)
    if error:
        raise RuntimeError(error.decode())
    return totals


@log_sum_exp.register_fake
def result_shape(logs: torch.Tensor) -> torch.Tensor:
    return logs.new_empty(logs.shape[0])


def main() -> None:
    logs = torch.randn(65536, 1024, device="cuda") - 1000
    logs[0] = -torch.inf
    torch.library.opcheck(log_sum_exp, (logs[:8],))
    with torch.cuda.stream(torch.cuda.Stream()):
        other = torch.randn(100, 37, device="cuda").T  # a view whose rows are not contiguous
        torch.testing.assert_close(log_sum_exp(other), torch.logsumexp(other, dim=1))
    torch.testing.assert_close(log_sum_exp(logs), torch.logsumexp(logs, dim=1))

    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}: the results agree")
    for name, work in [("ours", log_sum_exp), ("torch.logsumexp", lambda x: x.logsumexp(dim=1))]:
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        start.record()
        for _ in range(100):
            work(logs)
        end.record()
        end.synchronize()
        print(f"{name}: {start.elapsed_time(end) / 100:.2f} ms")


if __name__ == "__main__":
    main()
