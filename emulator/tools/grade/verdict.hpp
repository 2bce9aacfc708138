// What a submission got on each case. It is plain text and numbers, so that it can come from another process.
#pragma once

#include "emulator/tools/grade/marking.hpp"

namespace halfwarp {

/// One thing that is wrong, in words. Notes with the same key tell of the same mistake, though their numbers differ.
struct Note {
  std::string key;
  std::string text;
};

struct Verdict {
  Marking marking;
  Status status = Status::ok;
  std::string reason{};  // of a failure
  Location where{};      // the same
  std::vector<Note> notes{};
  std::vector<std::string> warnings{};
  std::uint64_t cycles = 0;
  bool has_run_to_end = false;
  std::string details = "{}";  // further keys for its JSON

  bool passed() const { return status == Status::ok; }
  double score() const { return passed() ? marking.points : 0; }

  /// Gives it the error's status and reason, but no note.
  void fail(const Error& error);
};

struct Grades {
  std::vector<Verdict> verdicts;
  std::string compiler{};

  std::size_t passed() const;
  double score() const;
  double out_of() const;

  /// Those of its verdicts, each once.
  std::vector<std::string> warnings() const;

  /// A `failed` Error, unless every case passed.
  std::optional<Error> failure() const;

  /// Of a hidden case, this keeps only its points and whether it passed.
  Grades for_student() const;
};

/// The start of a text that a submission can make as long as it likes.
std::string abridged(std::string_view text);

}  // namespace halfwarp
