#pragma once

#include <span>

#include "game/ui/tutorial/steps.hpp"

namespace cohort::game::tutorial {

/// One thing to learn.
struct Lesson {
    const char* title; ///< In English.
    std::string (*about)(const LessonContext&);
    NextStep (*next_step)(const LessonContext&);
};

/// In order. One that the player has already done on their own is passed over.
[[nodiscard]] std::span<const Lesson> lessons();

/// What is said when they are all done.
[[nodiscard]] std::string farewell(const LessonContext& context);

} // namespace cohort::game::tutorial
