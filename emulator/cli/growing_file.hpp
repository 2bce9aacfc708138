// A file that gains text just before its fixed tail, in one write, so that it is whole whenever the process is killed.
#pragma once

#include <string>

namespace halfwarp::cli {

class GrowingFile {
 public:
  /// The file must exist, and end with the tail.
  GrowingFile(std::string path, std::string tail);
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;
  ~GrowingFile();

  /// If it cannot, it leaves the file as it was, and throws.
  void add(const std::string& text);

  /// False for a pipe, a device or a stream such as /dev/stdout, which can be written only once.
  static bool is_possible_at(const std::string& path);

 private:
  std::string path_;
  std::string tail_;
  int file_;
};

}  // namespace halfwarp::cli
