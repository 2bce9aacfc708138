"""Numba's usual teaching kernels give NumPy's answers, and its arguments arrive as they would on a card."""

import math
import sys

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from numba import cuda, float32, int32
from numba.cuda.cuda_paths import get_cuda_paths

import halfwarp
import halfwarp.numba

RANDOM = np.random.default_rng(1)
TILE = 16


def floats(*shape):
    return RANDOM.standard_normal(shape).astype(np.float32)


def test_nvvm_is_the_one_in_the_python_environment():
    assert all(get_cuda_paths()[part].info.startswith(sys.prefix) for part in ("nvvm", "libdevice"))


@cuda.jit
def reduce(values, total):
    partial = cuda.shared.array(0, np.int64)
    thread = cuda.threadIdx.x
    partial[thread] = 0
    for at in range(cuda.grid(1), values.size, cuda.gridsize(1)):
        partial[thread] += values[at]
    half = cuda.blockDim.x // 2
    while half > 0:
        cuda.syncthreads()
        if thread < half:
            partial[thread] += partial[thread + half]
        half //= 2
    if thread == 0:
        cuda.atomic.add(total, 0, partial[0])


@pytest.mark.parametrize("gpu", ["gtx1080", "t4", "hopper"])
def test_reduction(gpu):
    values, total = RANDOM.integers(-1000, 1000, 5000, np.int32), np.zeros(1, np.int64)
    halfwarp.launch(reduce, gpu=gpu, check=True)[6, 128, 0, 128 * 8](values, total)
    assert total[0] == values.sum()


@cuda.jit(fastmath=True)
def matmul(a, b, c):
    left, right = cuda.shared.array((TILE, TILE), float32), cuda.shared.array((TILE, TILE), float32)
    column, row = cuda.grid(2)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    total = float32(0)
    for start in range(0, a.shape[1], TILE):
        left[y, x] = a[row, start + x] if row < a.shape[0] and start + x < a.shape[1] else 0
        right[y, x] = b[start + y, column] if column < b.shape[1] and start + y < b.shape[0] else 0
        cuda.syncthreads()
        for k in range(TILE):
            total += left[y, k] * right[k, x]
        cuda.syncthreads()
    if row < c.shape[0] and column < c.shape[1]:
        c[row, column] = total


def test_tiled_matmul_on_arrays_of_any_order_and_stride():
    a, b, whole = np.asfortranarray(floats(20, 40)), floats(80, 30)[::-2], np.zeros((20, 60), np.float32)
    halfwarp.launch(matmul, gpu="t4")[(2, 2), (TILE, TILE)](a, b, whole[:, 1::2])
    np.testing.assert_allclose(whole[:, 1::2], a @ b, atol=1e-4)
    assert not whole[:, ::2].any()


@cuda.jit(device=True)
def bin_of(value, low, high, bins):
    return min(max(int32(math.floor((value - low) / (high - low) * bins)), 0), bins - 1)


@cuda.jit
def histogram(values, limits, counts):
    at = cuda.grid(1)
    if at < len(values):
        cuda.atomic.add(counts, bin_of(values[at], limits[0], limits[1], len(counts)), 1)


def test_a_shared_array_has_its_python_name():
    with pytest.raises(halfwarp.KernelError, match=r"partial\[32\]"):
        halfwarp.launch(reduce)[1, 64, 0, 32 * 8](np.zeros(64, np.int32), np.zeros(1, np.int64))


def test_histogram_has_costs_on_the_lines_of_its_device_function():
    values = floats(1000)
    result = halfwarp.run(histogram, grid=8, block=128, args=[values, (-8.0, 8.0), np.zeros(32, np.int32)])
    np.testing.assert_array_equal(result["counts"], np.histogram(values, 32, (-8, 8))[0])
    assert {line["file"] for line in result.lines} == {__file__}
    assert any("math.floor" in line["text"] for line in result.lines)
    assert ["atomic.add" in line["text"] for line in result.lines if line.get("global.atomics.requests")] == [True]


def test_stencil_in_three_dimensions_with_a_local_array():
    @cuda.jit
    def smooth(field, out, weight):
        z, y, x = cuda.grid(3)
        near = cuda.local.array(3, np.float64)
        if 0 < x < field.shape[2] - 1:
            for step in range(3):
                near[(x + step) % 3] = field[z, y, x + step - 1]
            out[z, y, x] = weight * math.sin(near[0] + near[1] + near[2])

    field, out = floats(8, 2, 4).transpose(1, 2, 0), np.zeros((2, 4, 8))
    halfwarp.launch(smooth)[1, (2, 4, 8)](field, out, 0.5)
    exact = field.astype(float)
    np.testing.assert_allclose(out[..., 1:-1], 0.5 * np.sin(exact[..., :-2] + exact[..., 1:-1] + exact[..., 2:]))


def test_scalars_records_and_empty_arrays():
    @cuda.jit
    def record(out, small, flag, single, number, zero, points, empty):
        out[0], out[1], out[2], out[3] = small, flag, single, number
        out[4], out[5] = math.atan2(zero, -1.0), empty.size
        points[1].y = points[0].x

    out, points = np.zeros(6, complex), np.array([(3, 0), (0, 0)], np.dtype([("x", "i2"), ("y", "f8")], align=True))
    halfwarp.launch(record)[1, 1](out, np.int8(-3), True, np.float32(0.1), 1 - 2j, -0.0, points, np.zeros(0))
    assert out.tolist() == [-3, 1, float(np.float32(0.1)), 1 - 2j, -math.pi, 0]
    assert points.tolist() == [(3, 0), (0, 3)]


def test_a_signature_converts_scalars_and_refuses_other_arrays():
    halfwarp.numba.allow_signatures()

    @cuda.jit(["void(float32[:], float32)", "void(int32[:], int32)"])
    def fill(out, value):
        out[cuda.grid(1)] = max(value, -9)

    assert halfwarp.run(fill, block=2, args=[floats(2), 3])["out"].tolist() == [3, 3]
    assert halfwarp.run(fill, block=2, args=[np.zeros(2, np.int32), -4])["out"].tolist() == [-4, -4]
    with pytest.raises(halfwarp.InputError, match="fill takes"):
        halfwarp.run(fill, block=2, args=[np.zeros(2), 3])


def positive(x):
    if x[cuda.threadIdx.x] < 0:
        raise ValueError("it is negative")
    x[cuda.threadIdx.x] += 1


def test_an_exception_is_raised_in_debug_mode_and_warned_of_otherwise():
    debugged = cuda.jit(debug=True, opt=False)(positive)
    assert halfwarp.run(debugged, block=2, args=[np.array([1, 2])])["x"].tolist() == [2, 3]
    with pytest.raises(ValueError, match=r"test_numba.py:\d+: in block \(0, 0, 0\), thread \(1, 0, 0\): it is neg"):
        halfwarp.run(debugged, block=2, args=[np.array([1, -2])])
    with pytest.warns(halfwarp.HalfwarpWarning, match="only ends its thread"):
        assert halfwarp.run(cuda.jit(positive), block=2, args=[np.array([1, -2])])["x"].tolist() == [2, -2]


def test_explain_and_sweep_take_a_kernel_from_a_cell():
    shell = InteractiveShell()
    cell = "from numba import cuda\n@cuda.jit\ndef gather(x, out):\n    i = cuda.grid(1)\n    out[i] = x[i, 0]\n"
    shell.run_cell(cell).raise_error()
    launch = {"grid": 64, "args": [floats(16384, 32), floats(16384)], "gpu": "t4"}
    worst = halfwarp.explain(shell.user_ns["gather"], block=256, **launch)[0]
    assert (worst["where.file"], worst["where.line"]) == ("cell.py", 5)
    table = halfwarp.sweep(shell.user_ns["gather"], block=32, vary={"block": [32, 64]}, **launch)
    assert [(row["block"], row["global.stores.bytes_used"]) for row in table] == [(32, 8192), (64, 8192)]
