// Reads the input as LLVM's IR.
#include "isa/llvm/llvm.hpp"
#include "tests/fuzz/run_ptx.hpp"

void halfwarp::fuzz::try_input(std::string_view input) {
  run_ptx(llvm::translate(SourceFile::from_text("input.ll", input)).ptx);
}
