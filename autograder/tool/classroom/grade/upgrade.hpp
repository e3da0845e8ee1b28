// Opens a results folder of format 1, which kept neither its options nor the class's work.
#pragma once

#include "classroom/class_export.hpp"
#include "classroom/results_folder.hpp"

namespace gpulab::classroom {

/// Adds what later runs need to the folder and its ledger, and changes nothing that was there. It
/// may be repeated.
void upgrade_folder(const ResultsFolder& results, const grading::Lab& lab, Ledger& ledger);

/// Whether the export, read without a mapping, is not as format 1 graded it.
bool seems_mapped(const Ledger& ledger, const ClassExport& unmapped);

}  // namespace gpulab::classroom
