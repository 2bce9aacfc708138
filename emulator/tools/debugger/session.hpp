// A conversation with the debugger: a line goes in, and an answer comes out.
#pragma once

#include "emulator/tools/debugger/debugger.hpp"

namespace halfwarp::debug {

class Session {
 public:
  Session(Job& job, const RunOptions& options, const std::atomic<bool>& interrupted,
          std::shared_ptr<const Program> with_variables = {})
      : debugger_(job, options, interrupted, std::move(with_variables)) {}

  /// A wrong line is answered with a Mistake, which names `where` as its place.
  Answer execute(const std::string& line, const Location& where = {});

  /// As `print`, even if one of the kernel's names hides the buffer's.
  Answer show_buffer(const Buffer& buffer) const;

  /// What an empty line at the prompt stands for: the last command if that was a move, else nothing.
  const std::string& repeatable() const { return repeatable_; }

  /// The words that the line's last word could become.
  std::vector<std::string> completions(const std::string& line) const;

  bool has_quit() const { return has_quit_; }
  const Debugger& debugger() const { return debugger_; }

 private:
  View run(const std::string& line);

  Debugger debugger_;
  std::string repeatable_;
  bool has_quit_ = false;
};

}  // namespace halfwarp::debug
