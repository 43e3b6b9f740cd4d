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
    /// A plain dark ground, until there is a town.
    Backdrop();
    Backdrop(const Backdrop&) = delete;
    Backdrop& operator=(const Backdrop&) = delete;
    ~Backdrop();

    /// The art must outlive the backdrop. Nothing changes if these rules cannot play the town.
    void show_town(Art& art, const std::shared_ptr<const engine::Rules>& rules);
    /// Fills the window, and moves the town on by the time since the last frame.
    void draw();

private:
    struct Town;
    std::unique_ptr<Town> town_;
};

} // namespace cohort::game
