#include "handout/front_page.hpp"

#include <fmt/format.h>

namespace gpulab::handout {
namespace {

constexpr const char* front_page_text = R"(# GPU programming labs

These labs can be done on any Linux computer, with or without a GPU. On Debian 12 or 13, or
Ubuntu 24.04:

```sh
./gpulab list               # the labs, and your progress
./gpulab check {0} --watch   # score your work each time you save
./gpulab hint {0}            # one more hint, at no cost
./gpulab notes              # the lectures and labs as a site that opens from disk
```

The first command lists the packages that are missing, installs them (through `sudo`, asking first),
and builds the tool. If unpacking has left you with "Permission denied", run
`chmod +x gpulab cmake/*.sh` first. For Windows, a Mac or a machine where you have no root, see
[Installing](docs/installing.md).

Begin with [the opening lecture](lectures/00-introduction.md).

| Lab | Topic | Read first |
|---|---|---|
{1}
Each task is one file in its lab's folder: fill in the TODOs.

## Handing in

```sh
./gpulab pack {0} --author YOUR_ID    # add another --author for a partner
```

This checks the lab and writes `{2}.zip`, which is the file to hand in.

## New labs and fixes

```sh
./gpulab update NEW_HANDOUT    # a folder or an archive
```

Run it here. Do not unpack a new handout over this folder: that would overwrite your work, and
`update` never does.

## Help

[students.md](docs/students.md) explains each command and the scoring, and
[findings.md](docs/findings.md) each fault that a check can report. `./gpulab doctor` says what works
on this machine, and [the glossary](lectures/glossary.md) what the words mean. MIT licence: see
[LICENSE](LICENSE).
)";

}  // namespace

std::string front_page(const std::vector<tool::Lab>& labs) {
  std::string rows;
  for (const tool::Lab& lab : labs) {
    rows += fmt::format("| [{0}](labs/{0}/README.md) | {1} | [lecture]({2}) |\n", lab.name,
                        lab.title, lab.lecture);
  }
  return fmt::format(front_page_text, labs.front().short_name(), rows, labs.front().name);
}

}  // namespace gpulab::handout
