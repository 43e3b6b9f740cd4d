#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "game/records/plan.hpp"
#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// Saving a match by name or by a key, and telling the player how that went.
class Saving {
public:
    /// What the player did with the dialog.
    enum class Choice { Stay, Close, Leave };

    /// With `then_leave`, the player leaves the match once it is safe on disk.
    void open(const Hud& hud, bool then_leave);
    [[nodiscard]] Choice draw_dialog(const Hud& hud);

    void quick_save(const Hud& hud);
    /// Nothing if that cannot be done, which the player is then told.
    [[nodiscard]] std::optional<Plan> quick_load(const Hud& hud);

    /// Call it in every frame.
    void draw_outcome(const Hud& hud);

private:
    void save(const Hud& hud, const std::filesystem::path& file, std::string name);
    void tell(const Hud& hud, std::string text, bool failure);
    void draw_earlier_names();

    std::string name_;
    std::vector<std::string> earlier_names_;
    bool then_leave_ = false;
    bool just_opened_ = false;

    std::future<Result<>> pending_;
    std::string pending_name_;
    bool saved_ = false; ///< Since the dialog was opened.
    std::string outcome_;
    bool failed_ = false;
    float outcome_until_s_ = 0;
};

} // namespace cohort::game
