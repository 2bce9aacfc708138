"""Triton's usual teaching kernels give NumPy's answers."""

import numpy as np
import pytest
import triton
import triton.language as tl

import halfwarp

RANDOM = np.random.default_rng(1)


def floats(*shape, dtype=np.float32):
    return RANDOM.standard_normal(shape).astype(dtype)


def steps(array):
    return [stride // array.itemsize for stride in array.strides]


@triton.jit
def softmax(out, x, row_step, column_step, columns, BLOCK: tl.constexpr):
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    values = tl.load(x + row * row_step + at * column_step, mask=at < columns, other=-float("inf"))
    powers = tl.exp(values - tl.max(values, axis=0))
    tl.store(out + row * columns + at, powers / tl.sum(powers, axis=0), mask=at < columns)


def softmax_of(x):
    powers = np.exp(x - x.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("gpu", ["t4", "a100", "hopper"])
def test_softmax(gpu):
    x, out = floats(12, 781), np.zeros((12, 781), np.float32)
    halfwarp.launch(softmax, gpu=gpu, check=True)[(12,)](out, x, *steps(x), 781, BLOCK=1024, num_warps=8)
    np.testing.assert_allclose(out, softmax_of(x), rtol=1e-5)


@pytest.mark.parametrize("view", [lambda x: x.T, lambda x: x[3:9, 1:40:3], lambda x: x[::-2, ::-1]])
def test_a_view_keeps_its_strides(view):
    x = view(floats(20, 50))
    out = np.zeros(x.shape, np.float32)
    result = halfwarp.run(softmax, grid=len(x), args=[out, x, *steps(x), x.shape[1]], BLOCK=64)
    np.testing.assert_allclose(result["out"], softmax_of(x), rtol=1e-5)
    np.testing.assert_array_equal(result["x"], x)
    assert not out.any()


def test_the_costs_of_library_functions_are_on_the_lines_that_call_them():
    x = floats(4, 256)
    result = halfwarp.run(softmax, grid=4, args=[np.zeros_like(x), x, 256, 1, 256, 256], gpu="t4")
    assert {line["file"] for line in result.lines} == {__file__}
    reducing = [line["text"] for line in result.lines if line.get("shared.stores.requests")]
    assert len(reducing) == 2
    assert "tl.max" in reducing[0]
    assert "tl.sum" in reducing[1]


@triton.jit
def matmul(a, b, c, m, n, k, a_row, a_column, b_row, b_column, TILE: tl.constexpr, DEPTH: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)
    total = tl.zeros((TILE, TILE), tl.float32)
    for step in range(tl.cdiv(k, DEPTH)):
        inner = step * DEPTH + tl.arange(0, DEPTH)
        left = tl.load(a + rows[:, None] * a_row + inner * a_column, (rows[:, None] < m) & (inner < k), 0.0)
        right = tl.load(b + inner[:, None] * b_row + columns * b_column, (inner[:, None] < k) & (columns < n), 0.0)
        total = tl.dot(left, right, total)
    tl.store(c + rows[:, None] * n + columns, total, (rows[:, None] < m) & (columns < n))


def multiply(gpu, dtype, tolerance, tile=64):
    a, b, c = floats(80, 96, dtype=dtype), floats(112, 96, dtype=dtype).T, np.zeros((80, 112), np.float32)
    launch = halfwarp.launch(matmul, gpu=gpu)[lambda meta: (triton.cdiv(80, meta["TILE"]), triton.cdiv(112, tile))]
    result = launch(a, b, c, 80, 112, 96, *steps(a), *steps(b), TILE=tile, DEPTH=32, num_stages=3)
    np.testing.assert_allclose(c, a.astype(float) @ b.astype(float), atol=tolerance)
    return result


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float16, 1e-4), (np.float32, 0.1)])
def test_matmul_uses_the_tensor_cores(dtype, tolerance):
    assert multiply("a100", dtype, tolerance).counters["flops.tensor"] > 0


def test_matmul_on_hopper_warns_that_the_card_would_use_wgmma():
    with pytest.warns(halfwarp.HalfwarpWarning, match="would use wgmma"):
        result = multiply("hopper", np.float16, 1e-4)
    assert "would use wgmma" in result.warnings[0]


@triton.jit
def dropout(x, out, n, chance, seed, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    is_kept = tl.rand(seed, at) > chance
    tl.store(out + at, tl.where(is_kept, tl.load(x + at, at < n) / (1 - chance), 0.0), at < n)


def philox(seed, counters):
    """The first word of Philox 4x32 with ten rounds (Salmon and others, 2011)."""
    low = np.uint64(0xFFFFFFFF)
    a, b, c, d = counters.astype(np.uint64), *np.zeros((3, len(counters)), np.uint64)
    for turn in range(10):
        keys = (seed + turn * 0x9E3779B9) & 0xFFFFFFFF, (turn * 0xBB67AE85) & 0xFFFFFFFF
        first, second = a * np.uint64(0xD2511F53), c * np.uint64(0xCD9E8D57)
        a, b, c, d = second >> 32 ^ b ^ keys[0], second & low, first >> 32 ^ d ^ keys[1], first & low
    return a.astype(np.uint32)


def test_dropout_keeps_the_elements_that_philox_chooses():
    x, out = floats(1000), np.zeros(1000, np.float32)
    result = halfwarp.launch(dropout)[(4,)](x, out, 1000, 0.25, 123, BLOCK=256)
    uniform = np.abs(philox(123, np.arange(1000)).view(np.int32).astype(float)) / 2**31
    np.testing.assert_allclose(out, np.where(uniform > 0.25, x / 0.75, 0), rtol=1e-6)
    assert {line["file"] for line in result.lines} == {__file__}


@triton.jit
def layer_norm(x, out, weights, sums, lock, columns, epsilon=1e-5, BLOCK: tl.constexpr = 128):
    at = tl.arange(0, BLOCK)
    inside = at < columns
    row = tl.program_id(0) * columns
    values = tl.load(x + row + at, inside, 0.0).to(tl.float32)
    centred = tl.where(inside, values - tl.sum(values) / columns, 0.0)
    normal = centred / tl.sqrt(tl.sum(centred * centred) / columns + epsilon)
    tl.store(out + row + at, normal * tl.load(weights + at, inside), inside)
    while tl.atomic_cas(lock, 0, 1) == 1:
        pass
    tl.store(sums + at, tl.load(sums + at, inside) + normal, inside)
    tl.debug_barrier()
    tl.atomic_xchg(lock, 0)


def test_layer_norm_with_sums_under_a_lock():
    x, weights = floats(6, 100, dtype=np.float16), floats(100)
    out, sums = np.zeros_like(x), np.zeros(100, np.float32)
    halfwarp.launch(layer_norm)[(6,)](x, out, weights, sums, np.zeros(1, np.int32), columns=100)
    exact = x.astype(float)
    normal = (exact - exact.mean(1, keepdims=True)) / np.sqrt(exact.var(1, keepdims=True) + 1e-5)
    np.testing.assert_allclose(out, normal * weights, rtol=1e-3, atol=1e-4)
    np.testing.assert_allclose(sums, normal.sum(0), atol=1e-5)
