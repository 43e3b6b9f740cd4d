#pragma once

#include <functional>
#include <optional>
#include <string>

#include "assets/baker/tracing/camera.hpp"

namespace cohort::baker {

/// Which picture of a clip is wanted.
struct Shot {
    int facing = 0; ///< Or the variant.
    int frame = 0;
    double phase = 0;    ///< For loops: from 0 to just short of 1.
    double progress = 0; ///< For what plays once: from 0 to 1.
};

/// How to make a clip.
struct ClipPlan {
    std::string name;
    std::function<void(Mesh&, const Shot&)> build;
    Look look;
    int facings = 1;
    int frames = 1;
    int duration_ms = 0;
    int strike_frame = 0;
    std::optional<Focus> icon; ///< Set for an icon.

    [[nodiscard]] Mesh mesh(int facing, int frame) const;
    [[nodiscard]] sprites::Frame picture(int facing, int frame) const;
};

/// How to make a sheet.
struct Model {
    std::string name;
    std::vector<ClipPlan> clips;

    /// The height for health bars, in tile edges. With none, that of the first picture.
    std::optional<double> height;
};

using Models = std::vector<Model>;

} // namespace cohort::baker
