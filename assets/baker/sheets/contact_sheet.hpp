#pragma once

#include <string_view>

#include "assets/baker/sheets/model.hpp"

namespace cohort::baker {

/// Traces the pictures that `request` names, for a look at a model without baking it.
/// MODEL gives a summary of each clip, and MODEL:CLIP the whole clip; :CLIP gives one picture of
/// that clip from every model.
[[nodiscard]] std::vector<sprites::Frame> trace_preview(const Models& models,
                                                        std::string_view request);

/// Lays frames out in rows on grass, in blue.
[[nodiscard]] sprites::Image contact_sheet(const std::vector<sprites::Frame>& frames);

} // namespace cohort::baker
