// Runs squares.cu, from the working directory, on an emulated GPU, and watches it with a listener.
#include <halfwarp/halfwarp.hpp>
#include <iostream>
#include <numeric>

using namespace halfwarp;

// Counts the loads and stores that leave some lanes of a warp idle.
struct PartialAccesses final : Listener {
  void on_issue(const IssueEvent& event) override {
    if (event.access != nullptr && count(event.lanes) < 32) ++seen;
  }

  unsigned seen = 0;
};

int main() try {
  Device device(load_gpu("fermi", {{"sm.scheduler", "lrr"}}));
  const Program program = load_program("squares.cu", device.gpu());

  std::vector<float> values(1000);
  std::iota(values.begin(), values.end(), 0.0F);
  const Buffer& in = upload(device, "in", values);
  const Buffer& out = allocate<float>(device, "out", values.size());

  PartialAccesses partial;
  const Launch launch = make_launch(device, program.kernel("squares"), {4}, {256}, {out, in, 0.5F, values.size()});
  const LaunchResult result = device.launch(launch, {.listeners = {&partial}});

  std::cout << "out[998] = " << download<float>(out).at(998) << '\n'
            << result.counts.cycles << " cycles, " << result.totals.global.loads.requests << " loads, " << partial.seen
            << " partial accesses\n";
} catch (const Error& error) {
  std::cerr << "error: " << error.what() << '\n';
  return exit_code(error.status());
}
