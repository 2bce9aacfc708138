// Every combination of the values of some axes, numbered so that the last axis changes fastest.
#pragma once

#include <map>

#include "emulator/launch/job.hpp"
#include "emulator/tools/sweep/axis.hpp"

namespace halfwarp {

/// Throws if there are more than `most`.
std::size_t count_points(const std::vector<Axis>& axes, std::size_t most);

/// For each axis, which of its values the point has.
std::vector<std::size_t> position_of(const std::vector<Axis>& axes, std::size_t point);
std::vector<std::string> values_at(const std::vector<Axis>& axes, std::size_t point);

/// What sets the point apart from the others, such as "fermi, gto, PAD=1".
std::string label_of(const std::vector<Axis>& axes, std::size_t point, std::optional<std::size_t> without_axis = {});

/// What all the points have in common, such as "l1_thrash on fermi". They ran on these GPUs.
std::string title_of(const std::vector<Axis>& axes, const std::vector<std::string>& gpus);

/// How far apart two points are that have neighbouring values of this axis, and are otherwise alike.
std::size_t stride_of(const std::vector<Axis>& axes, std::size_t axis);

/// Turns points into requests, on any thread. Each launch file is read once.
class Points {
 public:
  Points(Request base, std::vector<Axis> axes, std::size_t most);

  std::size_t size() const { return size_; }
  const Request& base() const { return base_; }
  const std::vector<Axis>& axes() const { return axes_; }

  /// By the path of the program.
  const std::map<std::string, std::shared_ptr<const LaunchFile>>& launch_files() const { return files_; }

  /// Where the block varies, the launch file's grids change with it, so that they hold the same threads.
  /// The constants that this takes are added to `wanted`.
  Request request(std::size_t point, Constants& wanted) const;

  /// Throws if an axis is a constant that is not wanted, and returns a warning for each such `-D`.
  std::vector<std::string> check_constants(const Constants& wanted) const;

 private:
  Request base_;
  std::vector<Axis> axes_;
  std::size_t size_;
  std::map<std::string, std::shared_ptr<const LaunchFile>> files_;
};

/// Programs differ in their constants, so a name is unused only if none of them wants it.
void add_wanted(Constants& wanted, const Constants& more);

}  // namespace halfwarp
