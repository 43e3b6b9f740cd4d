#pragma once

#include <map>
#include <string>
#include <string_view>

struct SDL_Cursor;

namespace cohort::game::ui {

/// Mouse cursors made from glyphs. It must not outlive the window.
class Cursors {
public:
    Cursors() = default;
    Cursors(const Cursors&) = delete;
    Cursors& operator=(const Cursors&) = delete;
    ~Cursors();

    /// Shows the pointer, with that glyph beside it unless the name is empty.
    void show(std::string_view glyph = {});

private:
    void forget();

    float scale_ = 0;
    std::map<std::string, SDL_Cursor*, std::less<>> made_;
};

} // namespace cohort::game::ui
