#include "tests/e2e/monkey/journal.hpp"

#include <algorithm>
#include <cassert>

#include "game/base/text/utf8.hpp"

namespace cohort::test {

void Journal::count_input(std::string_view screen) {
    auto* const tally = std::ranges::find_if(tallies_, [&](const Tally& kept) {
        return kept.inputs == 0 || kept.screen.data() == screen;
    });
    assert(tally != tallies_.end());
    screen.copy(tally->screen.data(), tally->screen.size() - 1);
    ++tally->inputs;
    ++inputs_;
}

void Journal::note(std::string_view action) {
    Line& line = actions_[notes_++ % actions_.size()] = {};
    game::cut_to(action, line.size() - 1).copy(line.data(), line.size());
}

std::map<std::string, int> Journal::inputs_by_screen() const {
    std::map<std::string, int> counts;
    for (const Tally& tally : tallies_) {
        if (tally.inputs > 0) {
            counts[tally.screen.data()] = tally.inputs;
        }
    }
    return counts;
}

std::string Journal::last_actions() const {
    std::string lines;
    for (int index = std::max<int>(0, notes_ - std::ssize(actions_)); index < notes_; ++index) {
        lines += "  " + std::string{actions_[index % actions_.size()].data()} + "\n";
    }
    return lines;
}

} // namespace cohort::test
