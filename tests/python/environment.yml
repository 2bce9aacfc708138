# What the Python package's tests, notebooks and linters need. run.sh installs it with micromamba.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pip
  - numpy
  - pandas
  - pytest
  - ipython
  - ipykernel
  - nbclient
  - ruff=0.16 # since another release may format or judge differently
  - mypy=1.20
  - scikit-build-core
  - triton=3.6
  - numba=0.68
  # What Numba needs to make PTX with no GPU: NVVM, libdevice, and the runtime, which it asks for the version.
  - cuda-nvvm-impl
  - cuda-nvvm-tools
  - cuda-cudart
  - cuda-version=12.9
