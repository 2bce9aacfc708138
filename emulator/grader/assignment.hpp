// All the cases of a launch file. Whatever a submission does is a verdict; a mistake in the file or in its reference
// program is an error.
#pragma once

#include "emulator/grader/prepared_case.hpp"

namespace halfwarp {

class Assignment {
 public:
  /// For a class, this runs the reference on every case, and keeps what it gives for all the submissions.
  Assignment(Request request, LaunchFile file, GradingOptions options);

  /// For a class, a submission may be a folder, and `on_progress` replaces that of the options.
  Grades grade(const std::string& submission, const std::function<void(const Progress&)>& on_progress) const;

  const std::vector<Marking>& markings() const { return markings_; }

  // Of a class.
  const std::vector<PreparedCase>& cases() const { return cases_; }
  std::vector<std::string> warnings() const;

 private:
  LaunchFile file_of(std::size_t index) const;
  PreparedCase prepare(std::size_t index, ProgramJudges& judges) const;
  std::optional<SecretFiles> secrets_from(const PreparedCase& test, const std::string& submission) const;
  void keep_apart_from_lecturer(Verdict& verdict, const PreparedCase& test) const;

  Request request_;
  LaunchFile file_;
  GradingOptions options_;
  std::string launch_path_;
  std::vector<Marking> markings_;
  bool has_secrets_;
  std::vector<PreparedCase> cases_;
};

}  // namespace halfwarp
