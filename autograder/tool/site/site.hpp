// Turns the contents into a site, with MkDocs, and puts that into a folder.
#pragma once

#include "handout/files.hpp"
#include "site/contents.hpp"

namespace gpulab::site {

/// Throws an Error if MkDocs fails, or KaTeX is not found.
handout::Files build_site(const Contents& contents);

/// Throws an Error unless the folder is new, is empty, or holds an earlier site.
void require_own_folder(const fs::path& folder);

/// Replaces the earlier site's files, and leaves those that someone has added.
void save_site(const handout::Files& site, const fs::path& folder);

}  // namespace gpulab::site
