#include "emulator/gpu/memory/replacement/bimodal_insertion.hpp"
#include "emulator/gpu/memory/replacement/first_in_first_out.hpp"
#include "emulator/gpu/memory/replacement/least_recently_used.hpp"
#include "emulator/gpu/memory/replacement/random_victim.hpp"
#include "emulator/gpu/memory/replacement/rereference_prediction.hpp"

namespace halfwarp {

std::unique_ptr<Replacement> make_replacement(const std::string& name) {
  if (name == "lru") return std::make_unique<LeastRecentlyUsed>();
  if (name == "fifo") return std::make_unique<FirstInFirstOut>();
  if (name == "random") return std::make_unique<RandomVictim>();
  if (name == "bip") return std::make_unique<BimodalInsertion>();
  if (name == "srrip") return std::make_unique<RereferencePrediction>();
  throw InputError("unknown replacement policy '" + name + "'");
}

}  // namespace halfwarp
