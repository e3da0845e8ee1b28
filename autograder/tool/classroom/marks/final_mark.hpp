// One student's mark for the term, from their labs.
#pragma once

#include <optional>
#include <vector>

namespace gpulab::classroom {

struct LabShare {
  double share = 0;  ///< Of the lab's maximum.
  double weight = 1;
  bool excused = false;
  bool droppable = true;
};

struct FinalMark {
  std::optional<double> percent;  ///< Nothing, if every lab is excused.
  std::vector<bool> dropped;      ///< For each lab.
};

/// The weighted mean of the labs that are not excused, without the `drops` whose loss raises it
/// most. With unequal weights those need not be the lowest. One lab always stays.
FinalMark final_mark(const std::vector<LabShare>& labs, int drops);

}  // namespace gpulab::classroom
