// cuBLAS, cuRAND, Thrust, CUB and libcu++ in whole programs, and the libraries that stay out.
#include <cmath>
#include <cstring>
#include <map>
#include <sstream>

#include "emulator/cuda/include/curand_kernel.h"
#include "emulator/toolchain/absent/absent_parts.hpp"
#include "tests/cuda/exec.hpp"

namespace halfwarp {
namespace {

using namespace testing;

std::string library_file(const std::string& name) { return "tests/cuda/libraries/" + name; }

Executed run_with_libraries(const std::string& program, const std::string& flags = "", const std::string& setup = "") {
  const Scratch scratch;
  const Output output = run_shell(setup + "halfwarp exec " + library_file(program + ".cu") + " --report " +
                                  scratch.path("report") + " --json " + scratch.path("json") + ' ' + flags);
  INFO(output.err);
  REQUIRE(file_exists(scratch.path("report")));
  return {output, read_file(scratch.path("report")), Json::parse(read_file(scratch.path("json")))};
}

TEST_CASE("cuBLAS agrees with plain loops, and its time is marked as an estimate", "[libraries][programs]") {
  const Executed run = run_with_libraries("blas", "--check");
  CHECK(run.out == "83 claims hold\n");
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.report, "are roofline estimates");
  const Json& first = run.json.at("library_calls").at(0);
  CHECK(first.at("call") == "cublasCdotc");
  CHECK(first.at("estimated") == true);
  CHECK(first.at("seconds").get<double>() > 0);
}

TEST_CASE("the libraries' times are near an H100's", "[libraries][programs]") {
  const auto times_of = [](const std::string& text) {
    std::map<std::pair<std::string, int>, double> times;
    std::istringstream lines(text);
    for (std::pair<std::string, int> call; lines >> call.first >> call.second;) lines >> times[call];
    return times;
  };
  const auto card = times_of(read_file(library_file("blas_times.h100.txt")));
  const auto ours = times_of(run_with_libraries("blas_times", "-- 2048 1").out);
  CHECK(ours.size() == 35);
  for (const auto& [call, time] : ours) {
    INFO(call.first << ' ' << call.second);
    CHECK(time > 0.55 * card.at(call));
    CHECK(time < 1.7 * card.at(call));  // the card keeps middling vectors in L2
  }
}

TEST_CASE("a mistake in a library's call is named, with its line", "[libraries][programs]") {
  const Executed run = run_with_libraries("scenarios", "--check -- mistakes");
  CHECK(run.out == "7 7 7 0 103 104\n");
  CHECK_CONTAINS(run.err, "scenarios.cu:47: cublasSgemm: A is a host pointer");
  CHECK_CONTAINS(run.err, "the program is given CUBLAS_STATUS_INVALID_VALUE");
  CHECK_CONTAINS(run.err, "20 bytes overrun C, which is the 16 bytes allocated");
  CHECK_CONTAINS(run.err, "cublasSscal: alpha is a device pointer");
  CHECK_CONTAINS(run.err, "has no Mersenne twister");
  CHECK_CONTAINS(run.err, "20 bytes overrun the output");
  CHECK_CONTAINS(run.report, "a library's call reads 16 bytes that nothing has written");
}

TEST_CASE("kernels see what cuBLAS wrote, and its BLAS is loaded only when needed", "[libraries][programs]") {
  const Executed run = run_with_libraries("scenarios", "--check -- products");
  CHECK(run.out == "loaded 0; 6 8; loaded 1\n");
  CHECK(run.json.at("defects").empty());
  CHECK(run_with_libraries("scenarios", "--gpu gtx1080 -- products").out == "loaded 0; 6 6; loaded 1\n");

  const Executed without = run_with_libraries("scenarios", "-- products", "export HALFWARP_BLAS=/none.so; ");
  CHECK_CONTAINS(without.err, "cannot load /none.so: install OpenBLAS");
  CHECK(without.status == 1);
}

TEST_CASE("cuBLASXt takes the host's matrices, and a routine that is left out stops the program",
          "[libraries][programs][long]") {
  const Executed run = run_with_libraries("scenarios", "--check -- staged");
  CHECK(run.out == "1 15 31 -1 41 65");
  CHECK_CONTAINS(run.err, "cuBLASXt's copies do not overlap its product");
  CHECK_CONTAINS(run.err, "scenarios.cu:80: cublasSsyrk is one of the calls that halfwarp leaves out");
  CHECK(run.status == 1);
}

TEST_CASE("a large memset clears its bytes and no others", "[libraries][programs]") {
  CHECK(run_with_libraries("scenarios", "-- clearing").out == "0 0 3\n");
}

TEST_CASE("cuRAND gives the numbers that it gave on an H100", "[libraries][programs]") {
  const Executed run = run_with_libraries("random", "--functional");
  CHECK(run.out == read_file(library_file("random.h100.txt")));
  CHECK(times_in(run.err, "curand_init skips ahead with halfwarp's own code") == 1);
}

TEST_CASE("Sobol's numbers are those of NVIDIA's library", "[libraries][programs][long]") {
  CHECK(run_shell("halfwarp exec " + library_file("sobol.c")).out == read_file(library_file("sobol.curand.txt")));
}

TEST_CASE("libcu++'s semaphores compile, and let one block in at a time", "[libraries][programs][long]") {
  CHECK(run_with_libraries("semaphores").out == "6 0\n");
}

TEST_CASE("XORWOW's table of jumps follows from its steps", "[libraries]") {
  using __halfwarp::polynomial;
  for (int unit = 0; unit < 2; ++unit) {
    polynomial stride = {{2}};
    for (int i = 0; i < 67 * unit; ++i) stride = times(stride, stride);
    for (int place = 0; place < 3; ++place) {
      polynomial power = {{1}};
      for (unsigned digit = 0; digit < 128; ++digit, power = times(power, stride))
        REQUIRE(std::ranges::equal(power.words, __halfwarp::xorwow_jump(unit, place, digit).words));
      stride = power;
    }
  }
  constexpr unsigned kSteps = (1U << 21U) + 12'345;
  curandState stepped;
  curandState jumped;
  curand_init(9, 3, 0, &stepped);
  curand_init(9, 3, kSteps, &jumped);
  for (unsigned i = 0; i < kSteps; ++i) curand(&stepped);
  CHECK(curand(&stepped) == curand(&jumped));
}

TEST_CASE("Poisson numbers have the mean and the variance that are asked for", "[libraries]") {
  constexpr int kDraws = 40'000;
  for (const double lambda : {0.5, 63.0, 64.0, 5'000.0}) {
    curandState state;
    curand_init(1, 0, 0, &state);
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < kDraws; ++i) {
      const double off = curand_poisson(&state, lambda) - lambda;
      sum += off;
      squares += off * off;
    }
    CHECK(std::abs(sum / kDraws) < 4 * std::sqrt(lambda / kDraws));
    CHECK(std::abs(squares / kDraws / lambda - 1) < 0.04);
  }
}

TEST_CASE("Thrust, CUB and libcu++ run, and their kernels have short names", "[libraries][programs]") {
  const Scratch scratch;
  const Executed run = run_with_libraries("templates", "--check --capture " + scratch.path("launches"));
  CHECK(run.out == "sorted 1 1000, sum 523776\natomics 523776 8 1023 4\nscanned 5050\n");
  CHECK_CONTAINS(run.report, "\n  cub::DeviceScanKernel ");
  CHECK_CONTAINS(run.report, "checks: 0 errors");
  CHECK(run.json.at("launches").at(0).at("kernel") == "thrust::uninitialized_fill");
  CHECK(run.json.at("launches").at(1).at("kernel") == "thrust::tabulate");
  CHECK_CONTAINS(read_file(scratch.path("launches/0001-thrust_tabulate.yaml")), "thrust::tabulate");
}

TEST_CASE("a library that stays out stops only the program that calls it", "[libraries][programs]") {
  const Executed run = run_with_libraries("scenarios", "-- transform");
  CHECK(run.out.empty());
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.err, "cufftPlan1d is part of cuFFT, which halfwarp leaves out");
  CHECK_CONTAINS(run.err, "halfwarp run FILE.cu");

  const Scratch scratch;
  write_file(scratch.path("a.cu"), "#include <cudnn.h>\nint main() { cudnnTensorFormat_t a; cudnnMathType_t b; }\n");
  const Output refused = run_shell("halfwarp exec " + scratch.path("a.cu"));
  CHECK(refused.status == 2);
  CHECK_CONTAINS(refused.err, "cudnnTensorFormat_t is part of cuDNN");
  CHECK(times_in(refused.err, "unknown type name") == 1);
}

TEST_CASE("a header that is not found gets advice that fits it", "[libraries]") {
  const auto advice = [](const std::string& header) {
    return absent_name_in("a.cu:1:10: fatal error: '" + header + "' file not found\n").value_or(AbsentName{}).advice;
  };
  CHECK_CONTAINS(advice("torch/extension.h"), "part of PyTorch");
  CHECK_CONTAINS(advice("GL/glut.h"), "part of graphics");
  CHECK_CONTAINS(advice("thrust/sort.h"), "apt-get install libthrust-dev libcub-dev libcu++-dev");
  CHECK_CONTAINS(advice("helper_cuda.h"), "NVIDIA's samples");
  CHECK(advice("mine.h").empty());
}

}  // namespace
}  // namespace halfwarp
