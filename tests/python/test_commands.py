"""The functions give the program's own answers, errors and warnings."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from kernels import PROGRAMS, copy

import halfwarp
from halfwarp._program import program

TRANSPOSE = PROGRAMS / "transpose4.asm"


def printed(*words):
    return subprocess.run([program(), *words], capture_output=True, text=True, check=True).stdout


def test_run_gives_what_the_program_does():
    result = halfwarp.run(TRANSPOSE, define={"PAD": 1}, set={"shared.banks": 2}, save="out")
    flags = ["run", TRANSPOSE, "-D", "PAD=1", "--set", "shared.banks=2"]
    data = json.loads(printed(*flags, "--json", "-"))
    assert result.data == data
    assert str(result) == printed(*flags).strip()
    assert result.counters["shared.loads.passes"] == data["launches"][0]["shared"]["loads"]["passes"]
    assert result.counters["warp_cycles"] == data["launches"][0]["warp_cycles"]
    assert pd.DataFrame(result.lines)["warp_instructions"].sum() == result.counters["warp_instructions"]
    assert result["out"].size == 16
    assert f"{result.cycles} cycles" in repr(result)
    with pytest.raises(KeyError, match=r"did you mean 'shared\.loads\.passes'"):
        result.counters["shared.load.passes"]


def test_a_whole_launch_leaves_out_the_launch_file():
    a = np.arange(100)
    result = halfwarp.run(PROGRAMS / "vector_add.asm", grid=(4, 1), block=np.int64(32), args=[a, a, a * 0, 100])
    assert np.array_equal(result[2], 2 * a)
    with pytest.raises(KeyError, match="'n' is not one of the arrays"):
        result[3]


def test_several_launches_have_no_single_counters():
    result = halfwarp.run(PROGRAMS / "reduction.asm")
    assert sum(launch["cycles"] for launch in result.launches) == result.cycles
    with pytest.raises(halfwarp.InputError, match="2 launches"):
        _ = result.counters


def test_errors_are_exceptions_with_the_programs_message():
    with pytest.raises(halfwarp.KernelError, match=r"^kernel\.asm:4: out-of-range .* at source\[1\]") as fault:
        halfwarp.run(copy("f32"), block=2, args=[[1], [0, 0]])
    assert (fault.value.status, fault.value.data["thread"]["lane"]) == ("fault", 1)
    with pytest.raises(halfwarp.KernelError, match="wrong result") as mismatch:
        halfwarp.run(copy("f32"), block=1, args=[[1], [0]], expect={"out": [2]})
    assert mismatch.value.result["out"].tolist() == [1]
    with pytest.raises(halfwarp.KernelError, match="race"):
        halfwarp.run(copy("f32").replace("out[%tid.x]", "out[0]"), block=64, args=[range(64), [0]], check=True)
    with pytest.raises(halfwarp.InputError, match="does not fit") as refusal:
        halfwarp.run(TRANSPOSE, block=4096)
    assert refusal.value.status == "refused"
    with pytest.raises(halfwarp.InputError, match="did you mean '--block'"):
        halfwarp.run(TRANSPOSE, blok=4)
    with pytest.raises(halfwarp.InputError, match=r"missing\.cu"):
        halfwarp.run("missing.cu", block=1, args=[[1]])


def test_printf_is_shown_and_warnings_are_pythons(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("word.h").write_text('#define WORD "warning: héllo"\n')
    source = '#include "word.h"\n#warning mind\n__global__ void k() { printf(WORD " %d\\n", threadIdx.x); }'
    with pytest.warns(halfwarp.HalfwarpWarning) as caught:
        result = halfwarp.run(source, block=2, define={"UNUSED": 1})
    assert capsys.readouterr() == ("warning: héllo 0\nwarning: héllo 1\n", "")
    assert "héllo 0" in result.output
    assert str(result).startswith("k on gt200")
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert "kernel.cu:2:2: warning: mind" in result.warnings[0]
    assert result.warnings[1] == "nothing uses the constant 'UNUSED'"


def test_text_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "--help $(touch made); {é}.asm"
    Path(name).write_text(copy("i32"))
    assert halfwarp.run(name, block=1, args=[[7], [0]])["out"] == 7
    with pytest.raises(halfwarp.InputError, match="'--help'"):
        halfwarp.run(name, block=1, kernel="--help")
    assert os.listdir() == [name]


def test_explain_gives_a_row_for_each_problem():
    explanation = halfwarp.explain(TRANSPOSE)
    first = json.loads(printed("explain", TRANSPOSE, "--json", "-"))["launches"][0]["findings"][0]
    row = pd.DataFrame(explanation).iloc[0]
    assert (row["cause"], row["speed_up"], row["where.line"]) == (
        first["cause"],
        first["speed_up"],
        first["where"]["line"],
    )


def test_compare_gives_a_row_for_each_run():
    table = pd.DataFrame(halfwarp.compare(TRANSPOSE, vary={"PAD": iter([0, 1])}))
    assert table["PAD"].tolist() == [0, 1]
    assert table["cycles"].tolist() == [halfwarp.run(TRANSPOSE, define={"PAD": pad}).cycles for pad in (0, 1)]
    assert table["speed"][1] == pytest.approx(table["cycles"][0] / table["cycles"][1])
    assert table["shared.loads.passes"].tolist() == [16, 4]


def test_compare_gives_the_same_arguments_to_each_source():
    sources = {"plain": copy("f32"), "renamed": copy("f32").replace("out", "to").replace("source", "out")}
    launch = {"block": 2, "args": [[1, 2], [0, 0]]}
    rows = halfwarp.compare(sources, gpu=["toy", "fermi"], **launch).rows
    assert [(row["gpu"], row["program"]) for row in rows] == [
        (gpu, f"{name}.asm") for gpu in ("toy", "fermi") for name in sources
    ]
    with pytest.raises(halfwarp.InputError, match="cannot be both"):
        halfwarp.compare(copy("f32"), copy("i32"), **launch)


def test_an_axis_may_not_change_the_type_of_an_array():
    with pytest.raises(halfwarp.InputError, match=r"both float\* and double\*"):
        halfwarp.compare("__global__ void k(T* x) { *x = 1; }", vary={"T": ["float", "double"]}, block=1, args=[[0]])


def test_sweep_keeps_the_points_that_cannot_run():
    sweep = halfwarp.sweep(TRANSPOSE, vary={"PAD": range(2), "block": [(4, 4), 4096]})
    table = pd.DataFrame(sweep.rows)
    assert table["status"].tolist() == ["ok", "refused"] * 2
    assert table["block"].tolist() == ["4x4", 4096] * 2
    assert table["cycles"].isna().tolist() == [False, True] * 2
    assert "does not fit" in table["error"][1]


def test_exec_runs_a_whole_program(capsys):
    source = r"""
    #include <cstdio>
    __global__ void twice(int* x) { *x *= 2; }
    int main(int argc, char** argv) {
      int* x; cudaMallocManaged(&x, 4);
      if (scanf("%d", x) != 1) return 3;
      twice<<<1, 1>>>(x); cudaDeviceSynchronize();
      printf("%s %d\n", argv[1], *x); fprintf(stderr, "error: its own\n");
    }"""
    result = halfwarp.exec(source, args=["--gpu $HOME"], input="21", gpu="t4")
    assert capsys.readouterr() == ("--gpu $HOME 42\n", "error: its own\n")
    assert (result.output, result.gpu, result.counters["kernel"]) == ("--gpu $HOME 42\n", "t4", "twice")
    assert str(result).startswith("twice on t4")
    with pytest.raises(halfwarp.InputError, match="page=True"):
        _ = result.html
    with pytest.raises(halfwarp.KernelError, match="the program returned 3"):
        halfwarp.exec(source)


def test_a_page_is_made_from_the_run_as_it_was(tmp_path):
    path = tmp_path / "copy.asm"
    path.write_text(copy("f32"))
    data = np.ones(4, np.float32)
    result, stale = (halfwarp.run(path, block=4, args=[data, np.zeros(4)]) for _ in range(2))
    data.resize(1, refcheck=False)
    assert result.html == halfwarp.run(path, block=4, args=[np.ones(4), np.zeros(4)], page=True).html
    assert 'sandbox="allow-scripts allow-downloads"' in result._repr_html_()
    path.write_text(copy("f32").replace("  exit", "  add.f32 v, v, v\n  exit"))
    with pytest.raises(halfwarp.InputError, match="has changed"):
        _ = stale.html


def test_threads_do_not_share_files():
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda i: halfwarp.run(copy("i32"), block=1, args=[[i], [-1]]), range(8))
        assert [result["out"][0] for result in results] == list(range(8))


def test_ctrl_c_stops_the_program():
    launch = {"grid": (256, 256), "block": (16, 16), "define": {"N": 4096}, "args": ["zeros:f32:N*N"] * 3}
    # Python ignores Ctrl-C if the tests were started as a script's background job.
    script = "import halfwarp, signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    script += f"halfwarp.run({str(PROGRAMS / 'matmul_tiled.asm')!r}, **{launch})"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True) as python:
        try:
            child = _child_that_runs(python)
        finally:
            python.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in python.communicate()[1]
    assert not child.exists()


def _child_that_runs(parent):
    while parent.poll() is None:
        for process in Path("/proc").glob("[0-9]*"):
            try:
                is_child = f"PPid:\t{parent.pid}\n" in (process / "status").read_text()
                if is_child and b"\0run\0" in (process / "cmdline").read_bytes():
                    return process
            except OSError:  # it has just ended
                continue
        time.sleep(0.05)
    raise AssertionError(parent.communicate()[1])


def test_the_examples_in_the_docs_run(capsys):
    examples = re.findall(r"```python\n(.*?)```", (PROGRAMS.parent / "docs/python.md").read_text(), re.DOTALL)
    exec("\n".join(examples), {})
    assert "occupancy.fraction" in capsys.readouterr().out
