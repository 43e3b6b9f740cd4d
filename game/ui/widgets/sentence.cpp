#include "game/ui/widgets/sentence.hpp"

#include <algorithm>

#include "game/base/text/text.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {

std::string as_sentence(std::string_view message) {
    std::string sentence = ui::one_line(message);
    if (sentence.empty()) {
        return sentence;
    }
    // A file's name or an address keeps its spelling.
    const bool word =
        sentence.find_first_of("./\\") >= std::min(sentence.find(' '), sentence.size());
    if (word && sentence.front() >= 'a' && sentence.front() <= 'z') {
        sentence.front() = static_cast<char>(sentence.front() - 'a' + 'A');
    }
    return sentence.ends_with('.') || sentence.ends_with('?') || sentence.ends_with("。")
               ? sentence
               : tr("{}.", sentence);
}

} // namespace cohort::game
