#include "engine/state/motion.hpp"

#include "engine/paths/route_finder.hpp"

namespace cohort::engine {

RouteScratch::RouteScratch() = default;
RouteScratch::RouteScratch(const RouteScratch& /*other*/) {}
RouteScratch::RouteScratch(RouteScratch&& other) noexcept = default;
RouteScratch& RouteScratch::operator=(RouteScratch&& other) noexcept = default;
RouteScratch::~RouteScratch() = default;

RouteScratch& RouteScratch::operator=(const RouteScratch& /*other*/) {
    return *this;
}

RouteFinder& RouteScratch::finder() {
    if (!finder_) {
        finder_ = std::make_unique<RouteFinder>();
    }
    return *finder_;
}

} // namespace cohort::engine
