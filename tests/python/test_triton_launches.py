"""What a launch of a Triton kernel does with its arguments, its decorators and the other commands."""

import array
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import triton
import triton.language as tl
from IPython.core.interactiveshell import InteractiveShell

import halfwarp


@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr = 512):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + at, tl.load(x + at, at < n) + tl.load(y + at, at < n), at < n)


def blocks(meta):
    return (triton.cdiv(meta["n"], meta["BLOCK"]),)


def iota(n=1024):
    return np.arange(n, dtype=np.float32)


def test_importing_halfwarp_imports_neither_framework():
    code = "import sys, halfwarp; sys.exit('triton' in sys.modules or 'numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(halfwarp.__file__).parents[1], check=True)


def test_loads_are_wide_only_if_a_card_would_know_them_to_be_aligned():
    def requests(x, n):
        result = halfwarp.run(add, grid=blocks, args=[x, x, np.zeros(1024, np.float32), np.int64(n)])
        np.testing.assert_array_equal(result["out"][:n], 2 * x[:n])
        return result.counters["global.loads.requests"]

    assert requests(iota(), 1024) == requests(iota(1028)[4:], 1024) == 16
    assert requests(iota(), 1023) == requests(iota(1025)[1:], 1024) == 64


def test_arguments_that_overlap_share_their_memory():
    @triton.jit
    def pass_on(first, second, out):
        tl.store(first + 2, 42.0)
        tl.debug_barrier()
        tl.store(out, tl.load(second))

    whole, out = iota(8), array.array("f", [0])
    halfwarp.launch(pass_on)[(1,)](whole, whole[2:], out)
    assert whole[2] == out[0] == 42


def test_scalars_tuples_and_none():
    @triton.jit
    def record(out, pair, flag, large, nothing):
        tl.store(out + 0, pair[0])
        tl.store(out + 1, tl.load(pair[1]))
        tl.store(out + 2, flag)
        tl.store(out + 3, large)
        tl.store(out + 4, nothing is None)

    out = np.zeros(5)
    halfwarp.launch(record)[(1,)](out, (-np.inf, np.array([-7], np.int8)), True, -(2**40), None)
    assert out.tolist() == [-np.inf, -7, 1, -(2**40), 1]


def test_a_write_that_cannot_reach_the_caller_is_not_lost_in_silence():
    launch = halfwarp.launch(add)[blocks]
    with pytest.raises(halfwarp.InputError, match="wrote to 'out'"):
        launch(iota(4), iota(4), [0.0] * 4, 4)
    with pytest.warns(halfwarp.HalfwarpWarning, match="outside the elements of 'out'"):
        launch(iota(4), iota(4), iota(8)[::2], 4)


def test_an_overrun_names_the_array_and_the_python_line():
    with pytest.raises(halfwarp.KernelError, match=r"(?s)launches.py:\d+: out-of-range .* y has 1000 .*tl.store"):
        halfwarp.run(add, grid=2, args=[iota(), iota(1000), iota(), 1024])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"block": 64}, "give num_warps"),
        ({"grid": None}, "needs a grid"),
        ({"args": [iota()]}, "missing a required argument: 'y'"),
        ({"args": {"z": 1}}, "no parameter 'z'"),
        ({"args": [iota().astype(">f4"), iota(), iota(), 1]}, "a GPU cannot read"),
        ({"num_ctas": 2, "gpu": "hopper"}, "clusters are not emulated"),
        ({"gpu": "t4,a100"}, "one kernel on one GPU"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(halfwarp.InputError, match=message):
        halfwarp.run(add, **{"grid": 2, "args": [iota(), iota(), iota(), 1024]} | changes)


def test_the_autotuner_takes_the_fastest_configuration_and_adds_only_once():
    @triton.autotune([triton.Config({"BLOCK": size}, num_warps=1) for size in (1, 256, 3)], key=["n"])
    @triton.heuristics({"STEPS": lambda given: given["n"] // given["BLOCK"]})
    @triton.jit
    def increment(x, n, BLOCK: tl.constexpr, STEPS: tl.constexpr):
        tl.static_assert(BLOCK != 3)
        for step in range(STEPS):
            at = step * BLOCK + tl.arange(0, BLOCK)
            tl.store(x + at, tl.load(x + at) + 1)

    x = iota(512)
    with pytest.warns(halfwarp.HalfwarpWarning, match="this is BLOCK=256, num_warps=1"):
        halfwarp.launch(increment)[(1,)](x, 512)
    np.testing.assert_array_equal(x, iota(512) + 1)


def test_compare_compiles_for_each_gpu_and_metaparameter():
    args = [iota(), iota(), iota(), 1024]
    table = halfwarp.compare(add, grid=blocks, args=args, gpu=["t4", "a100"], vary={"BLOCK": [128, 512]})
    assert [(row["gpu"], row["BLOCK"]) for row in table] == [("t4", 128), ("t4", 512), ("a100", 128), ("a100", 512)]
    assert table[2]["cycles"] == halfwarp.run(add, grid=blocks, args=args, gpu="a100", BLOCK=128).cycles


def test_a_kernel_in_a_cell_has_the_lines_of_the_cell():
    shell = InteractiveShell()
    cell = "import triton, triton.language as tl\n@triton.jit\ndef mark(x):\n    tl.store(x, 7.0)  # from a cell\n"
    shell.run_cell(cell).raise_error()
    result = halfwarp.run(shell.user_ns["mark"], grid=1, args=[iota(1)])
    [line] = [line for line in result.lines if line.get("global.stores.requests")]
    assert (line["file"], line["line"]) == ("cell.py", 4)
    assert "# from a cell" in result.html


def test_the_example_in_the_docs(tmp_path, capsys):
    page = (Path(__file__).parents[2] / "docs/triton-numba.md").read_text()
    (tmp_path / "example.py").write_text(page.split("```python\n")[1].split("```")[0])
    assert (runpy.run_path(str(tmp_path / "example.py"))["out"] == 4).all()
    assert "example.py:12" in capsys.readouterr().out
