"""The notebooks that ship, and %%halfwarp, in a real Jupyter kernel."""

import shutil

import nbformat
import pytest
from kernels import PROGRAMS, copy
from nbclient import NotebookClient


@pytest.fixture
def execute(tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # so that a user's own kernels and settings play no part
        monkeypatch.setenv(variable, str(tmp_path))

    def outputs_of(notebook, **options):
        NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}, **options).execute()
        return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]

    return outputs_of


def shipped(name):
    notebook = nbformat.read(PROGRAMS / "notebooks" / name, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    return notebook


def text_of(*cells):
    return "".join(each.get("text") or each.get("data", {}).get("text/plain", "") for cell in cells for each in cell)


def pages_in(*cells):
    return sum("<iframe" in each.get("data", {}).get("text/html", "") for cell in cells for each in cell)


def test_the_tour(execute):
    cells = execute(shipped("tour.ipynb"))
    text = text_of(*cells)
    assert pages_in(*cells) == 4
    assert "Warning" not in text
    for words in ("bank_conflict", "out-of-range", "128 threads are odd", "225"):
        assert words in text


def test_predict_then_measure(execute):
    text = text_of(*execute(shipped("predict_then_measure.ipynb")))
    assert "Warning" not in text
    times = dict(line.split(",") for line in text.splitlines()[1:4])
    assert float(times["naive"]) > float(times["tiled"]) > float(times["padded"])
    if not shutil.which("nvidia-smi"):
        assert "Nothing was measured: this computer has no NVIDIA card" in text
        assert "us on" not in text


def test_the_magic(execute):
    launch = "--block 2 --arg iota:f32:2 --arg zeros:f32:2"
    sources = [
        "%load_ext halfwarp",
        f"%%halfwarp {launch} --print out{copy('f32')}",
        "_.counters['global.stores.bytes_used']",
        f"%%halfwarp compare {launch} --gpu 'toy,GTX 480'{copy('f32')}",
        f"%%halfwarp {launch.replace('2', '3', 1)}{copy('f32')}",
        "%%halfwarp --gpu fermi,t4 -- x\n__global__ void k() {}\nint main(int n, char**) { k<<<1, n>>>(); }",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    _, run, counter, table, fault, programs = execute(notebook, allow_errors=True)
    assert pages_in(run, table) == 2
    assert text_of(counter) == "8"
    assert "GTX 480" in text_of(table)
    assert fault[0].traceback[0].startswith("KernelError: kernel.asm:4: out-of-range")
    assert "fermi" in text_of(programs)
    assert "t4" in text_of(programs)
