"""Kernels that several tests share. Most are assembly, which needs no compiler and so is quick."""

from pathlib import Path

PROGRAMS = Path(__file__).resolve().parents[2] / "programs"


def copy(type_name: str) -> str:
    return f"""
.kernel copy(source, out: {type_name}*)
.reg v: {type_name}
  ld.global.{type_name} v, source[%tid.x]
  st.global.{type_name} out[%tid.x], v
  exit
"""


def store(type_name: str) -> str:
    return f"""
.kernel store(value: {type_name}, out: {type_name}*)
  st.global.{type_name} out[0], value
  exit
"""
