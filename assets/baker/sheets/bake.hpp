#pragma once

#include "assets/baker/sheets/cache.hpp"
#include "assets/baker/sheets/model.hpp"

namespace cohort::baker {

/// Told of each model that had to be traced, and of the share of all frames now done.
using Progress = std::function<void(const Model& model, int percent)>;

/// Writes each model's sheet into `folder`, tracing on every core what the cache lacks. Gives the
/// number of frames traced, or why a sheet could not be written.
[[nodiscard]] tl::expected<int, std::string> bake(const Models& models,
                                                  const std::filesystem::path& folder,
                                                  const ClipCache& cache, const Progress& progress);

} // namespace cohort::baker
