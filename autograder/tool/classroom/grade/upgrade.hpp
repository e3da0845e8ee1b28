// Opens a results folder of format 1, which kept neither its options nor the class's work.
#pragma once

#include "classroom/grade/results_folder.hpp"
#include "classroom/import/class_export.hpp"

namespace gpulab::classroom {

/// Adds what later runs need to the folder and its class state, and changes nothing that was there.
/// It may be repeated.
void upgrade_folder(const ResultsFolder& results, const tool::Lab& lab, ClassState& state);

/// Whether the export, read without a mapping, is not as format 1 graded it.
bool seems_mapped(const ClassState& state, const ClassExport& unmapped);

}  // namespace gpulab::classroom
