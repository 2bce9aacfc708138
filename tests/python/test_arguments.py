"""Each argument either means what its owner expects, or is refused."""

import array
import math

import numpy as np
import pandas as pd
import pytest
from kernels import copy, store

import halfwarp

GRID = np.arange(6, dtype=np.float32).reshape(2, 3)


class Tensor:
    """As PyTorch's is, while it records gradients."""

    def __init__(self, requires_grad):
        self.requires_grad = requires_grad

    def detach(self):
        return Tensor(False)

    def __array__(self, dtype=None, copy=None):
        if self.requires_grad:
            raise RuntimeError("detach it first")
        return GRID


class OnlyDlpack:
    def __dlpack__(self, **options):
        return GRID.__dlpack__(**options)


def copied(value, type_name="f32"):
    return halfwarp.run(copy(type_name), block=6, args=[value, np.zeros(6)])["out"]


@pytest.mark.parametrize(
    "value",
    [
        GRID,
        GRID.astype(np.float64),
        GRID.astype(np.int64),
        GRID.astype(np.uint8),
        GRID.astype(np.float16),
        GRID.astype(">f4"),
        np.asfortranarray(GRID),
        np.repeat(GRID, 2)[::2],
        np.arange(5.0, -1, -1)[::-1],
        np.broadcast_to(GRID, GRID.shape),
        [[0, 1, 2], [3, 4, 5]],
        range(6),
        bytes(range(6)),
        array.array("d", range(6)),
        pd.Series(range(6)),
        Tensor(True),
        OnlyDlpack(),
        "iota:f32:6",
    ],
    ids=lambda value: f"{type(value).__name__} {getattr(value, 'dtype', '')}",
)
def test_the_kernel_sees_the_values_row_by_row(value):
    out = copied(value)
    assert out.dtype == np.float32
    assert out.tolist() == [0, 1, 2, 3, 4, 5]


def test_integers_keep_every_digit():
    large = [2**64 - 1, 2**63 + 1, 1, 0, 2**53 + 1, 7]
    assert copied(large, "u64").tolist() == large
    assert copied(np.arange(6) - 3, "i32").tolist() == [-3, -2, -1, 0, 1, 2]
    assert copied(np.arange(6) % 2 == 0, "i32").tolist() == [1, 0, 1, 0, 1, 0]


@pytest.mark.parametrize(
    ("value", "type_name", "message"),
    [
        (np.array([0, 2**31]), "i32", r"cannot hold 2147483648, at \[1\]"),
        (np.array([-1], np.int32), "u32", "cannot hold -1"),
        (np.array([2**63], np.uint64), "i64", "cannot hold 9223372036854775808"),
        (np.array([2.0**63]), "i64", "cannot hold"),
        ([2**70], "u64", "cannot hold"),
        ([1, 2.5], "i32", "cannot hold 2.5"),
        (np.array([np.nan]), "i32", "cannot hold nan"),
        ([1e300], "f32", r"cannot hold 1e\+300"),
        ([1j], "f32", "complex"),
        ([], "f32", "is empty"),
        ([[1, 2], [3]], "f32", "does not convert"),
        (["1"], "f32", "must hold numbers"),
        ({1, 2}, "f32", "must hold numbers, but it is set"),
        (np.ma.array([1, 2], mask=[0, 1]), "f32", "masked"),
        (np.zeros(6, "i4,f4"), "f32", "records"),
        (np.zeros(6, "u1,f4"), "f32", "align=True"),
        (6, "f32", "is a pointer"),
    ],
)
def test_an_array_that_would_change_is_refused(value, type_name, message):
    with pytest.raises(halfwarp.InputError, match=f"'source'.*{message}"):
        copied(value, type_name)


@pytest.mark.parametrize(
    ("value", "type_name"),
    [
        (3, "f32"),
        (0.1, "f64"),
        (np.float32(0.1), "f32"),
        (5e-324, "f64"),
        (-0.0, "f32"),
        (-math.inf, "f32"),
        (math.nan, "f64"),
        (4.0, "i32"),
        (True, "i32"),
        (np.array(-5), "i32"),
        (2**64 - 1, "u64"),
        (-(2**63), "i64"),
    ],
)
def test_a_number_takes_its_parameters_type(value, type_name):
    out = halfwarp.run(store(type_name), block=1, args=[value, [0]])["out"]
    assert out.tobytes() == np.array(value).astype(out.dtype).tobytes()


@pytest.mark.parametrize(("value", "type_name"), [(2.5, "i32"), (2**31, "i32"), (-1, "u64"), ([1, 2], "i32")])
def test_a_number_that_does_not_fit_is_refused(value, type_name):
    with pytest.raises(halfwarp.InputError, match="'value' takes"):
        halfwarp.run(store(type_name), block=1, args=[value, [0]])


def test_the_callers_arrays_do_not_change():
    out = np.zeros((2, 3), np.float32)
    result = halfwarp.run(copy("f32"), block=6, args={"out": out, "source": GRID})
    assert not out.any()
    assert np.array_equal(result["out"], GRID)


def test_one_array_given_twice_is_one_buffer():
    shift = copy("f32").replace("out[%tid.x]", "out[%tid.x + 1]")
    data = np.arange(4.0)
    result = halfwarp.run(shift, block=3, args=[data, data[:]])
    assert result["source"].tolist() == result["out"].tolist() == [0, 0, 1, 2]
    assert halfwarp.run(shift, block=1, args=[data[:2], data[2:]])["out"].tolist() == [2, 0]
    with pytest.raises(halfwarp.InputError, match="'source' and 'out' share memory"):
        halfwarp.run(shift, block=2, args=[data[:3], data[1:]])


def test_arguments_must_match_the_parameters():
    with pytest.raises(halfwarp.InputError, match=r"args has 1, but the parameters are copy\(source, out\)"):
        halfwarp.run(copy("f32"), block=1, args=[GRID])
    with pytest.raises(halfwarp.InputError, match="no parameter 'sauce'"):
        halfwarp.run(copy("f32"), block=1, args={"sauce": GRID, "out": [0]})
    with pytest.raises(halfwarp.InputError, match="args is a list"):
        halfwarp.run(copy("f32"), block=1, args=GRID)


@pytest.mark.parametrize("linkage", ["", 'extern "C"'])
def test_the_types_of_cuda_come_from_the_source(linkage):
    source = f"""
    #include <cuda_bf16.h>
    #include <cuda_fp16.h>
    struct Pair {{ char tag; float value; }};
    __constant__ float weights[2];
    __device__ int total;
    {linkage} __global__ void all(float* f, unsigned* u, long long* l, bool* b, __half* h, __nv_bfloat16* bf, float2* z,
        Pair* pairs, int* none, Pair pair, float2 point, __half half, size_t size, short small, bool flag, float x) {{
      f[0] = f[1] + pair.value + point.y + weights[1] + x; u[0] = u[1] + 1; l[0] = size + small; b[0] = flag && !none;
      h[0] = half; bf[0] = bf[1]; z[0].y = z[1].x; pairs[0] = pairs[1]; total = pair.tag;
    }}"""
    pairs = np.array([(1, 1.5), (2, 2.5)], np.dtype("i1,>f4", align=True))
    arrays = [[0, 0.5], [0, 2**31], [0], [False], np.zeros(1), [0, 1.001], [0j, 3], pairs, None]
    numbers = [pairs[1], (1, 10), 1.5, 2**40, -3, True, 1000]
    weights = {"weights": [0, 100]}
    result = halfwarp.run(source, block=1, args=arrays + numbers, gpu="a100", symbols=weights, save="total")
    firsts = {name: array.tolist()[0] for name, array in result.arrays.items()}
    wanted = {"f": 1113, "u": 2**31 + 1, "l": 2**40 - 3, "b": True, "h": 1.5, "bf": 1, "z": 3j, "pairs": (2, 2.5)}
    assert firsts == wanted | {"total": 2}
    assert [result[name].dtype for name in "fulbhz"] == ["f4", "u4", "i8", "?", "f2", "c8"]


def test_ptx_has_no_types_so_nothing_is_guessed():
    ptx = """
    .version 7.0
    .target sm_70
    .address_size 64
    .entry k(.param .u64 out, .param .b32 bits) {
      .reg .b64 %p; .reg .b32 %v;
      ld.param.u64 %p, [out]; ld.param.b32 %v, [bits]; st.global.b32 [%p], %v; ret;
    }"""
    assert halfwarp.run(ptx, block=1, args=[np.zeros(1, "f4"), np.float32(2)])[0].tolist() == [2]
    with pytest.raises(halfwarp.InputError, match=r"numpy\.float32"):
        halfwarp.run(ptx, block=1, args=[np.zeros(1, "f4"), 2.0])
    with pytest.raises(halfwarp.InputError, match="give a NumPy array"):
        halfwarp.run(ptx, block=1, args=[[0.0], 2])
    with pytest.warns(halfwarp.HalfwarpWarning, match="'out' holds float64"):
        halfwarp.run(ptx, block=1, args=[np.zeros(1), 2])


def test_opencl():
    source = """__kernel void k(__global float* f, __global uint* u, __local float* tile, long n, float x) {
      int i = get_global_id(0); tile[i] = x; f[i] += tile[i]; u[i] += n; }"""
    result = halfwarp.run(source, global_size=2, local_size=2, args=[[1, 2], np.uint32([3, 4]), 8, 5, 2])
    assert (result["f"].tolist(), result["u"].tolist()) == ([3, 4], [8, 9])


def test_bytes_for_a_structure_of_unknown_layout_get_a_warning():
    source = "struct P { float x, y; };\n__global__ void add(P* p) { p->x += p->y; }"
    with pytest.warns(halfwarp.HalfwarpWarning, match="layout is not known"):
        halfwarp.run(source, block=1, args=[np.array([1, 2], dtype=np.int32)])
    with pytest.warns(halfwarp.HalfwarpWarning, match="may need float32"):
        result = halfwarp.run(source, block=1, args=[np.zeros(1, dtype=[("x", float), ("y", float)])])
    assert result[np.int64(0)] is result["p"]
