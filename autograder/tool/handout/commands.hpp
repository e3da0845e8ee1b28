// The commands of gpulab-handout. Each returns the exit status, or throws an Error for status 2.
// cli/handout_commands.cpp describes their options.
#pragma once

#include <string>
#include <vector>

namespace gpulab::handout {

struct ReleaseOptions {
  std::string target;                ///< A folder, or a name that ends in .zip.
  std::vector<std::string> labs;     ///< Names and ranges. None: as last time, or else "all".
  std::vector<std::string> allowed;  ///< Files to hand out though they look like answers.
  bool force = false;
};

struct UpdateOptions {
  std::string source;  ///< Empty: this handout if `into` is set, or else as last time.
  std::string into;    ///< Empty: the current course.
  bool dry_run = false;
  bool force = false;
};

struct PackOptions {
  std::string lab;
  std::vector<std::string> authors;  ///< None: as last time for this lab.
  std::string out;
  bool check = true;
};

struct NewLabOptions {
  std::string name;
  std::string from;  ///< The lab to copy. Empty: the scaffold.
  std::string title;
};

int init_command(const std::string& folder);
int release_command(const ReleaseOptions& options);
int update_command(const UpdateOptions& options);
int pack_command(const PackOptions& options);
int new_lab_command(const NewLabOptions& options);

}  // namespace gpulab::handout
