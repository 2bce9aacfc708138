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
  - ruff
  - mypy
  - scikit-build-core
  # For making PTX with no GPU.
  - triton=3.6
  - numba
  - cuda-nvvm-impl
  - cuda-nvvm-tools
