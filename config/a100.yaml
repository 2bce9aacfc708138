# NVIDIA GA100 (Ampere), as on the A100 SXM4 40GB (2020), compute capability 8.0.
# docs/settings.md explains each key. Times are shader clocks. This preset has never been compared with a card.
# Whatever it does not set is as on hopper, and is an estimate.
#
# Sources   guide      CUDA C++ Programming Guide 13.1, on compute capabilities and on the rates of instructions
#           sheet      the card's published specifications
#           benches    the results for this card in gpu-benches, from RRZE-HPC
#           estimate   widely quoted or our own choice, and not confirmed from a source
format: 1
extends: hopper
description: A100 SXM4 40GB (Ampere, 2020)

clusters: 54                   # sheet: 108 SMs
shader_mhz: 1410               # benches

sm:
  sps: 64                      # guide
  dpus: 32                     # guide

shared:
  size: 164 KB                 # guide

memory:
  size: 40 GB                  # sheet
  latency: 552                 # benches
  mhz: 1215                    # sheet: 1555 GB/s

dram:
  row_cycle: 55                # estimate: 45 ns
  row_interval: 4              # estimate
  turn_round: 14               # estimate
  refresh: 0.09                # benches: a copy reaches 89% of the pins
  refresh_interval: 4700       # estimate: 3.9 us

l1:
  latency: 33                  # benches
  shared_sizes: 8 KB / 16 KB / 32 KB / 64 KB / 100 KB / 132 KB / 164 KB  # guide: 192 KB with L1

l2:
  size: 40 MB                  # sheet
  latency: 206                 # benches

host:
  capability_major: 8          # guide
  capability_minor: 0          # guide
  copy_gb_per_second: 25       # estimate: PCIe 4.0

# Integers have 64 units of their own.
instructions:
  integer:        {unit: alu}                # guide
  multiply:       {slots: 1}                 # guide
  multiply_add:   {slots: 1}                 # guide
  multiply_high:  {slots: 2}                 # estimate
  divide:         {slots: 20}                # estimate
  float_divide:   {slots: 9}                 # estimate
  library:        {slots: 18}                # estimate
  double_convert: {slots: 2}                 # guide
  half:           {slots: 0.5}               # guide: 256 results a clock
  tensor:         {slots: 2, latency: 19}    # sheet: 312 TFLOP/s, and 156 in tf32
  branch:         {unit: alu}                # estimate
  barrier:        {unit: alu}                # estimate

# Hopper's figures would be wrong for this card, so it has no estimate of energy.
energy: {constant_watts: 0, issue_pj: 0, integer_pj: 0, float_pj: 0, double_pj: 0,     # none
         special_pj: 0, tensor_pj: 0, shared_pass_pj: 0, l1_byte_pj: 0, l2_byte_pj: 0, # none
         dram_byte_pj: 0}                                                              # none
