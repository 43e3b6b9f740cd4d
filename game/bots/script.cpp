#include "game/bots/script.hpp"

#include <algorithm>

#include "engine/rules/limits.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/bots/own_scripts.hpp"

namespace cohort::game {

Result<BotScript> find_bot(const std::string& level_or_path) {
    if (std::ranges::find(kBotLevels, level_or_path) != kBotLevels.end()) {
        return BotScript{level_or_path, {}};
    }
    if (!level_or_path.ends_with(".lua") && !level_or_path.ends_with(".LUA")) {
        return fail(tr("there is no bot '{}': choose easy, normal, hard, idle or a .lua file",
                       level_or_path));
    }
    auto source = read_text_file(to_path(level_or_path), engine::limits::kScriptBytes);
    if (!source) {
        return tl::unexpected{source.error()};
    }
    if (source->empty()) {
        return fail(tr("{} is empty: a bot defines think(view, orders)", level_or_path));
    }
    note_own_script(*source);
    return BotScript{to_utf8(to_path(level_or_path).filename()), std::move(*source)};
}

} // namespace cohort::game
