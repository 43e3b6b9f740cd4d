#pragma once

#include <memory>

namespace cohort::engine {
struct Rules;
}

namespace cohort::game {

class Art;

/// The town that goes about its day behind the menus.
class Backdrop {
public:
    /// The art must outlive it. Without rules that can play the town, it is a plain dark ground.
    Backdrop(Art& art, const std::shared_ptr<const engine::Rules>& rules);
    Backdrop(const Backdrop&) = delete;
    Backdrop& operator=(const Backdrop&) = delete;
    ~Backdrop();

    /// Fills the window, and moves the town on by the time since the last frame.
    void draw();

private:
    struct Town;
    std::unique_ptr<Town> town_;
};

} // namespace cohort::game
