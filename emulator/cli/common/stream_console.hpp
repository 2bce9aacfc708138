// The console that writes to streams: reports to one, warnings, errors and progress to another.
#pragma once

#include <memory>

#include "emulator/cli/common/command.hpp"
#include "emulator/cli/common/input.hpp"
#include "emulator/cli/common/progress.hpp"

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming)
}

namespace halfwarp::cli {

class StreamConsole final : public Console {
 public:
  StreamConsole(std::ostream& out, std::ostream& err, Terminal terminal, Input input, const std::string& prefix = {});

  void send_json_to(const std::string& path) { json_path_ = path; }

  void report(const std::function<std::string(const Terminal&)>& text,
              const std::function<std::string()>& json) override;
  void report_in_pieces(const std::function<std::string(const Terminal&)>& text,
                        const std::function<Pieces()>& json) override;
  void say(const std::function<std::string(const Terminal&)>& text) override;
  std::optional<std::string> read_line() override;
  bool is_interactive() const override { return input_.is_terminal && json_path_ != "-"; }
  void show(const Progress& progress) override;
  void warn(const std::string& message) override;
  int fail(const Error& error) override;

  /// For a failure that comes in place of the report.
  int abort(const Error& error);

 private:
  std::ostream& out_;
  std::shared_ptr<spdlog::logger> log_;
  Terminal terminal_;
  Input input_;
  ProgressLine progress_;
  std::string json_path_;
};

/// The colours and width of what a file descriptor writes to.
Terminal terminal_at(int descriptor);

}  // namespace halfwarp::cli
