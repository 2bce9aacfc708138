// Reads the input as PTX.
#include "tests/fuzz/run_ptx.hpp"

void halfwarp::fuzz::try_input(std::string_view input) { run_ptx(input); }
