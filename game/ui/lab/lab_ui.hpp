#pragma once

#include <memory>

namespace cohort::engine {
struct Rules;
}

namespace cohort::game {

class Art;
class Lab;
class Window;

/// The lockstep lab: two to four peers side by side, on a network that the player can stop and
/// harm.
class LabUi {
public:
    /// The art must outlive it.
    LabUi(Art& art, std::shared_ptr<const engine::Rules> rules);
    LabUi(const LabUi&) = delete;
    LabUi& operator=(const LabUi&) = delete;
    ~LabUi();

    /// Runs and draws one frame, over the whole window. False once the player wants to leave.
    [[nodiscard]] bool draw(const Window& window);

    [[nodiscard]] const Lab& lab() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace cohort::game
