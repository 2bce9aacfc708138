# NVIDIA AD102 (Ada), as on the GeForce RTX 4090 (2022), compute capability 8.9.
# docs/settings.md explains each key. Times are shader clocks. This preset has never been compared with a card.
# Whatever it does not set is as on hopper, and is an estimate.
#
# Sources   guide      CUDA C++ Programming Guide 13.1, on compute capabilities and on the rates of instructions
#           query      published output of NVIDIA's deviceQuery on this card
#           sheet      the card's published specifications
#           benches    the results in gpu-benches, from RRZE-HPC, for the L40, which has the same chip
#           estimate   widely quoted or our own choice, and not confirmed from a source
format: 1
extends: hopper
description: GeForce RTX 4090 (Ada, 2022)

clusters: 64                   # query: 128 SMs
shader_mhz: 2520               # query

sm:
  dpus: 2                      # guide
  lsus: 16                     # estimate
  max_blocks: 24               # guide
  max_warps: 48                # guide
  max_threads: 1536            # guide
  divides_units: false         # estimate: there are fewer DPUs than schedulers

shared:
  size: 100 KB                 # guide

memory:
  size: 24 GB                  # query
  latency: 625                 # benches
  partitions: 48               # estimate
  partition_bits: 8            # query: 384 in all
  mhz: 10501                   # query

network:
  partition_reply_rate: 54     # benches: L2 gives 5.2 TB/s

dram:
  banks: 16                    # estimate
  row_cycle: 470               # estimate: 45 ns
  row_interval: 48             # estimate
  turn_round: 120              # estimate
  refresh: 0.1                 # estimate: with all other losses
  refresh_interval: 0          # estimate
  shortest_write: 64           # estimate

l1:
  latency: 34                  # benches
  shared_sizes: 8 KB / 16 KB / 32 KB / 64 KB / 100 KB  # guide: 128 KB with L1

l2:
  size: 72 MB                  # query
  latency: 274                 # benches
  copies: 1                    # estimate

texture:
  size: 64 KB                  # estimate: its share of L1

compiler:
  register_budget: 40          # estimate: what full occupancy allows

host:
  capability_major: 8          # query
  capability_minor: 9          # query
  copy_gb_per_second: 25       # estimate: PCIe 4.0

instructions:
  double:         {latency: 48}              # estimate
  double_convert: {slots: 1}                 # guide
  half:           {slots: 2}                 # guide: 128 results a clock
  tensor:         {slots: 8, latency: 10}    # sheet: 165 TFLOP/s
  tensor_half:    {slots: 4, latency: 12}    # estimate: twice that, with sums in f16
  tensor_integer: {slots: 4, latency: 12}    # estimate: four times that

# Hopper's figures would be wrong for this card, so it has no estimate of energy.
energy: {constant_watts: 0, issue_pj: 0, integer_pj: 0, float_pj: 0, double_pj: 0,     # none
         special_pj: 0, tensor_pj: 0, shared_pass_pj: 0, l1_byte_pj: 0, l2_byte_pj: 0, # none
         dram_byte_pj: 0}                                                              # none
