#pragma once

#include <array>
#include <atomic>
#include <map>
#include <string>
#include <string_view>

namespace cohort::test {

/// What the monkey has done in one round. It holds no pointer, so it can lie in memory that
/// outlives the round's process.
class Journal {
public:
    void count_input(std::string_view screen);
    /// Keeps the last few of these, and is a sign of life.
    void note(std::string_view action);

    [[nodiscard]] int inputs() const { return inputs_; }
    [[nodiscard]] int notes() const { return notes_; }
    [[nodiscard]] std::map<std::string, int> inputs_by_screen() const;
    /// One a line, the oldest first.
    [[nodiscard]] std::string last_actions() const;

private:
    using Line = std::array<char, 96>;
    struct Tally {
        Line screen{};
        int inputs = 0;
    };

    std::array<Tally, 128> tallies_{};
    std::array<Line, 16> actions_{};
    int inputs_ = 0;
    std::atomic<int> notes_ = 0;
};

} // namespace cohort::test
