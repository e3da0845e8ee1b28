// Splits a Markdown page into blocks and clauses, and reads the numbers in them.
#pragma once

#include <string>
#include <vector>

namespace gpulab::tool {

/// A sentence or a table's cell, or its part up to a semicolon or a number in brackets.
struct Clause {
  std::vector<std::string> words = {};  ///< In lower case, with those of its column's heading.
  std::vector<double> numbers = {};     ///< Every way to read those that are not points.
  std::vector<double> points = {};      ///< "20 points", "points: 20", or in a column of points.
  std::vector<double> bracketed = {};   ///< "(5)" or "(5 points)".
  std::string limit = {};  ///< The last number that follows "at most", "≥" or the like.
};

/// A heading, a paragraph, an item of a list or a row of a table.
struct Block {
  int line = 0;
  int depth = 0;  ///< It is part of the nearest block before it that has a smaller depth.
  std::vector<std::string> lead = {};  ///< The words with which it may name its subject.
  std::vector<Clause> clauses = {};
  bool continues = false;  ///< It is a row whose first cell is empty.
};

/// The words, numbers and signs of a text, in lower case. A file's name is one word.
std::vector<std::string> words_of(const std::string& text);

std::vector<Block> markdown_blocks(const std::string& page);

}  // namespace gpulab::tool
