#include "bench/study/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab::study {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Kernel, name, title, about, bytes, flops, ceiling)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Platform, name, title, about, rival, host_lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sample, side, setup, upload, kernel, download, spread, runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sweep, platform, kernel, status, message, cure, device, kind,
                                   detail, host, date, work, lines, samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Results, lab, title, kernels, platforms, sweeps)

namespace {

void require_sound(const std::vector<Sample>& samples) {
  int previous = 0;
  for (const Sample& sample : samples) {
    if (sample.side <= previous)
      throw std::invalid_argument("its sides are not in increasing order");
    if (sample.kernel <= 0 || std::min({sample.setup, sample.upload, sample.download}) < 0) {
      throw std::invalid_argument("a time is negative, or a kernel's is zero");
    }
    previous = sample.side;
  }
}

}  // namespace

const Sweep* Results::find(const Platform& platform, const Kernel& kernel) const {
  for (const Sweep& sweep : sweeps) {
    if (sweep.platform == platform.name && sweep.kernel == kernel.name) return &sweep;
  }
  return nullptr;
}

const Sweep* Results::measured(const Platform& platform, const Kernel& kernel) const {
  const Sweep* sweep = find(platform, kernel);
  return sweep != nullptr && !sweep->samples.empty() ? sweep : nullptr;
}

std::vector<Kernel> Results::compared_kernels() const {
  std::vector<Kernel> compared = kernels;
  std::erase_if(compared, [&](const Kernel& kernel) {
    const auto has_it = [&](const Platform& platform) { return measured(platform, kernel); };
    return !kernel.ceiling.empty() || std::ranges::none_of(platforms, has_it);
  });
  return compared;
}

std::vector<Platform> Results::measured_platforms() const {
  std::vector<Platform> present = platforms;
  std::erase_if(present, [&](const Platform& platform) {
    return std::ranges::none_of(kernels,
                                [&](const Kernel& kernel) { return measured(platform, kernel); });
  });
  return present;
}

void Results::put(const Sweep& sweep) {
  std::erase_if(sweeps, [&](const Sweep& old) {
    return old.platform == sweep.platform && old.kernel == sweep.kernel;
  });
  sweeps.push_back(sweep);
}

void read_records(const std::string& lines, Sweep& sweep) {
  try {
    for (const std::string& line : tool::split_lines(lines.substr(0, lines.rfind('\n') + 1))) {
      const auto record = nlohmann::json::parse(tool::printable(line));
      const auto text = [&](const char* key) {
        return std::string(tool::trim(record.value(key, "")));
      };
      const auto number = [&](const char* key) { return record.value(key, 0.0); };
      if (record.contains("device")) {
        sweep.device = text("device");
        sweep.kind = text("kind");
        sweep.detail = text("detail");
      } else if (record.contains("status")) {
        sweep.status = text("status");
        sweep.message = text("message");
      } else {
        sweep.samples.push_back({record.value("side", 0), number("setup_seconds"),
                                 number("upload_seconds"), number("kernel_seconds"),
                                 number("download_seconds"), number("spread"),
                                 record.value("runs", 0)});
      }
    }
    require_sound(sweep.samples);
  } catch (const std::exception& error) {
    sweep.status = "crash";
    sweep.message = fmt::format("its program wrote a bad record: {}", error.what());
  }
  // Code that is wrong at one size is not to be trusted at another.
  if (sweep.status != "ok") sweep.samples.clear();
}

std::string results_json(const Results& results) {
  nlohmann::json json = results;
  json["format"] = 1;
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

Results load_results(const fs::path& file) {
  const std::string text = tool::read_file(file);
  try {
    const auto json = nlohmann::json::parse(text);
    if (json.at("format") != 1) throw std::invalid_argument("its format is not 1");
    const auto results = json.get<Results>();
    for (const Kernel& kernel : results.kernels) {
      if (!is_plain_name(kernel.name) || kernel.bytes <= 0) {
        throw std::invalid_argument("a kernel has a bad name, or moves no bytes");
      }
    }
    for (const Sweep& sweep : results.sweeps) require_sound(sweep.samples);
    return results;
  } catch (const std::exception& error) {
    throw tool::Error(fmt::format("{} is not a study's results, or is damaged: {}",
                                  tool::display_path(file), error.what()));
  }
}

}  // namespace gpulab::study
